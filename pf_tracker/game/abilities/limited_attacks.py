"""Keeping count of the attacks that recharge or have a number of uses."""

from collections.abc import Iterator
from functools import partial

from pf_tracker.dice import Expression
from pf_tracker.fight.model import Combatant
from pf_tracker.game.abilities.ability import MonsterAbility
from pf_tracker.game.play import Play, Use
from pf_tracker.monsters.attack_record import RECHARGE_DIE
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.stat_blocks import StatBlock, block_of


class LimitedAttacks(MonsterAbility):
    def is_in(self, block: StatBlock) -> bool:
        return bool(block.gauges)

    def uses(self, bearer: Combatant) -> Iterator[tuple[str, Use]]:
        for attack in block_of(bearer).attacks:
            if attack.recharge or attack.uses:
                on_menu = attack.is_narrated and bearer.left(attack.word) > 0
                yield attack.word, Use(attack.note or "spend it with no target", partial(self._spend, attack), on_menu)

    def _spend(self, attack: Attack, play: Play, bearer: Combatant) -> None:
        play.require_able(bearer)
        play.spend(bearer, attack.word)
        play.tell(bearer, f"uses its {attack.name}.", explains=attack.word)

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        for attack in block_of(bearer).attacks:
            if attack.recharge and bearer.up and not bearer.left(attack.word):
                face = play.throw(Expression((RECHARGE_DIE,)), f"its {attack.name} to recharge", bearer, attack.word)
                if recharges := face >= attack.recharge:
                    play.refill(bearer, [attack.word])
                news = f"has its {attack.name} again." if recharges else f"does not get its {attack.name} back yet."
                play.tell(bearer, news, secret=not bearer.by_player, explains=attack.word)

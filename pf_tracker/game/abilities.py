"""The abilities that every game shares: those that a stat block gives as data, and lingering conditions."""

from collections.abc import Iterator, Sequence
from functools import partial

from pf_tracker.dice import Expression
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Mark, Sheet, opposite
from pf_tracker.game.conditions import Lingering
from pf_tracker.game.draft import Adjustments, Blow, Check
from pf_tracker.game.play import Ability, Play, Use
from pf_tracker.monsters.attacks import RECHARGE_DIE, Attack
from pf_tracker.monsters.stat_blocks import MAGIC, StatBlock, block_of

_REGENERATION_STOPPED = Mark("regeneration-stopped", "fight")
_MIRRORED = {"attack": "defense", "defense": "attack"}


def common_abilities(sheet: Sheet) -> list[Ability]:
    if not isinstance(sheet, StatBlock):
        return [Lingering()]
    given = {
        Resistance: sheet.immune or sheet.resists or sheet.vulnerable or sheet.hurt_only_by,
        Regeneration: sheet.regenerates,
        LimitedAttacks: sheet.gauges,
        Edge: sheet.advantage or sheet.disadvantage,
    }
    return [Lingering(), *(ability() for ability, has_it in given.items() if has_it)]


class Resistance(Ability):
    def before_blow(self, play: Play, bearer: Combatant, blow: Blow) -> Blow:
        block, counts_as = block_of(bearer), {blow.type, MAGIC} if blow.magic else {blow.type}

        def is_among(types: Sequence[str]) -> bool:
            """`non-magic` is every other type, and none."""
            others = (name.removeprefix("non-") for name in types if name.startswith("non-"))
            return blow.type in types or any(name not in counts_as for name in others)

        if is_among(block.immune) or (block.hurt_only_by and counts_as.isdisjoint(block.hurt_only_by)):
            return blow.rescaled(0, "immune")
        if is_among(block.resists):
            blow = blow.rescaled(blow.amount // 2, "resisted")
        return blow.rescaled(2 * blow.amount, "×2 vulnerable") if is_among(block.vulnerable) else blow


class Regeneration(Ability):
    def after_blow(self, play: Play, bearer: Combatant, blow: Blow, damaged: e.Damaged) -> None:
        if damaged.type in block_of(bearer).stopped_by and damaged.amount > damaged.stopped:
            play.mark(bearer, _REGENERATION_STOPPED)

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        if bearer.marked(_REGENERATION_STOPPED):
            play.mark(bearer, _REGENERATION_STOPPED, 0)
            play.tell(bearer, "does not regenerate.")
        elif bearer.up and bearer.hp < bearer.max_hp:
            play.heal(bearer, Expression((), block_of(bearer).regenerates), "regeneration")


class LimitedAttacks(Ability):
    def uses(self, bearer: Combatant) -> Iterator[tuple[str, Use]]:
        for attack in block_of(bearer).attacks:
            if attack.recharge or attack.uses:
                on_menu = attack.is_narrated and bearer.left(attack.word) > 0
                yield attack.word, Use(attack.note or "spend it with no target", partial(self._spend, attack), on_menu)

    def _spend(self, attack: Attack, play: Play, bearer: Combatant) -> None:
        play.require_able(bearer)
        play.spend(bearer, attack.word)
        play.tell(bearer, f"uses its {attack.name}.")

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        for attack in block_of(bearer).attacks:
            if attack.recharge and bearer.up and not bearer.left(attack.word):
                face = play.throw(Expression((RECHARGE_DIE,)), f"its {attack.name} to recharge", bearer, attack.word)
                if recharges := face >= attack.recharge:
                    play.refill(bearer, [attack.word])
                news = f"has its {attack.name} again." if recharges else f"does not get its {attack.name} back yet."
                play.tell(bearer, news, secret=not bearer.by_player)


class Edge(Ability):
    """Where the monster rolls instead, what makes it hard to hit gives it advantage in defense, and so on."""

    def rolled_against(self, play: Play, bearer: Combatant, check: Check) -> None:
        names = {check.kind, check.stat or check.score_name.lower()}
        if not names.isdisjoint(block_of(bearer).advantage):
            check.advantages.append(bearer.kind)
        if not names.isdisjoint(block_of(bearer).disadvantage):
            check.disadvantages.append(bearer.kind)

    def before_check(self, play: Play, bearer: Combatant, check: Check) -> None:
        if _MIRRORED.get(check.kind) in block_of(bearer).disadvantage:
            check.advantages.append(bearer.kind)
        if _MIRRORED.get(check.kind) in block_of(bearer).advantage:
            check.disadvantages.append(bearer.kind)


def initiative_edge(play: Play, combatant: Combatant) -> Adjustments:
    """What the opponents' stat blocks do to this combatant's initiative."""
    helping, hindering = dict[str, None](), dict[str, None]()
    for other in play.fight.standing(opposite(combatant.side)):
        if isinstance(block := other.sheet, StatBlock) and (block.advantage or block.disadvantage):
            helping |= {other.kind: None} if "initiative" in block.advantage else {}
            hindering |= {other.kind: None} if "initiative" in block.disadvantage else {}
    return Adjustments({}, {}, tuple(helping), tuple(hindering))

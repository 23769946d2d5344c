"""RBF's answers to the tracker's questions. The rules themselves are in the other modules."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import cast

from pf_tracker.fight.events import Event, Offered
from pf_tracker.fight.fields import Field, Values
from pf_tracker.fight.game import DICE_SETTING, Game, Place, Rows, StatBlock, Topic, Use
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.play import Blow, Play
from pf_tracker.fight.verbs import Option, Verb
from pf_tracker.rules.rbf import (
    actions,
    attacks,
    characters,
    clock,
    conditions,
    defense,
    describe,
    downtime,
    foes,
    harm,
    offers,
    order,
    tactics,
    verbs,
)
from pf_tracker.rules.rbf.book import Book
from pf_tracker.rules.rbf.sheets import ACTIONS, Character, Foe, block_of


class Rbf(Game):
    id = "rbf"
    title = "RBF"
    rating_name = "TN"
    settings = (
        DICE_SETTING,
        Field("critical_margin", help="house rule: how far from the TN a critical is", default=5, low=1),
    )
    character_sheet = Character
    stat_block = Foe
    monster_fields = foes.FIELDS
    book_type = Book
    book: Book

    def character_fields(self) -> Sequence[Field]:
        return characters.fields(self.book)

    def character(self, play: Play, name: str, values: Values) -> Combatant:
        return characters.create(self.book, name, values)

    def character_values(self, character: Combatant) -> Values:
        return characters.values_of(character)

    def muster(self, play: Play, block: StatBlock, join: Callable[[Combatant], Combatant]) -> None:
        join(foes.rolled(play, cast(Foe, block)))

    def carry_over(self, character: Combatant) -> Combatant:
        return clock.carry_over(self.book, character)

    def verbs(self) -> Sequence[Verb]:
        return verbs.verbs(lambda: self.book)

    def initiative(self, play: Play, combatant: Combatant) -> Place:
        return order.initiative(play, combatant)

    def can_act(self, combatant: Combatant) -> bool:
        return not conditions.helpless(self.book, combatant)

    def begin_turn(self, play: Play, combatant: Combatant) -> None:
        clock.begin_turn(play, combatant)

    def end_turn(self, play: Play, combatant: Combatant) -> None:
        order.reseat(play, combatant)

    def end_fight(self, play: Play, character: Combatant) -> None:
        clock.end_fight(play, character)

    def attack_words(self, fight: Fight, actor: Combatant, target: Combatant) -> Mapping[str, str]:
        if actor.side == "party":
            return attacks.words(self.book, actor)
        return defense.words(self.book, target) if target.side == "party" else {}

    def attack(self, play: Play, actor: Combatant, targets: Sequence[Combatant], words: Collection[str]) -> None:
        conditions.require_able(play, actor)
        for target in targets:
            conditions.require_up(target)
        (attacks if actor.side == "party" else defense).attack(play, actor, targets, words)

    def harm(self, play: Play, target: Combatant, blow: Blow) -> None:
        harm.hit(play, target, blow)

    def recover(self, play: Play, combatant: Combatant) -> None:
        downtime.forget_healed_wounds(play, combatant)
        super().recover(play, combatant)

    def afflict(self, play: Play, target: Combatant, name: str, rounds: int | None, by: Combatant | None) -> None:
        conditions.afflict(play, target, name, rounds, by)

    def settle(self, play: Play, changed: Collection[int]) -> None:
        clock.settle(play)

    def conditions(self) -> Mapping[str, str]:
        return {name: effect.text for name, effect in self.book.conditions.items()}

    def uses(self, fight: Fight, combatant: Combatant) -> Mapping[str, Use]:
        return actions.uses(self.book, combatant)

    def options(self, fight: Fight, combatant: Combatant) -> list[Option]:
        return list(offers.options(self.book, combatant))

    def follow_ups(self, fight: Fight, events: Sequence[Event]) -> list[Option]:
        return list(offers.follow_ups(self.book, fight, events))

    def downtime(self, fight: Fight) -> list[Option]:
        return list(offers.between_fights(self.book, fight))

    def act(self, play: Play, combatant: Combatant) -> None:
        tactics.act(play, combatant)

    def reacts(self, offer: Offered) -> bool:
        return offer.name == defense.TO_EP

    def has_actions_left(self, combatant: Combatant) -> bool:
        return combatant.left(ACTIONS) > 0

    def caption(self, combatant: Combatant) -> str:
        return describe.caption(combatant)

    def sheet_rows(self, combatant: Combatant) -> Rows:
        if combatant.side == "party":
            return describe.character_rows(combatant)
        return describe.foe_rows(block_of(combatant), block_of(combatant).damage)

    def block_rows(self, block: StatBlock) -> Rows:
        return describe.block_rows(self.book, cast(Foe, block))

    def block_numbers(self, block: StatBlock) -> Values:
        foe = cast(Foe, block)
        return {"tn": foe.tn, "hp": str(foes.hit_points(self.book, foe)), "damage": str(foes.damage(self.book, foe))}

    def topics(self) -> list[Topic]:
        return list(describe.topics(self.book))

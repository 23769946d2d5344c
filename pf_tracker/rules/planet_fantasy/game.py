"""Planet Fantasy's answers to the tracker's questions. The rules themselves are in the other modules."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import ClassVar, cast

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Event, Offered
from pf_tracker.fight.fields import Field, Values
from pf_tracker.fight.game import DICE_SETTING, Game, Place, Rows, StatBlock, Topic, Use
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.play import Blow, Play
from pf_tracker.fight.verbs import Option, Verb
from pf_tracker.rules.planet_fantasy import (
    alchemy,
    attacks,
    characters,
    checks,
    clock,
    defense,
    describe,
    harm,
    monsters,
    offers,
    rage,
    tactics,
    uses,
    verbs,
)
from pf_tracker.rules.planet_fantasy.book import Book
from pf_tracker.rules.planet_fantasy.sheets import MOST_HD, Character, Monster, block_of


class PlanetFantasy(Game):
    id = "planet-fantasy"
    title = "Planet Fantasy"
    rating_name = "HD"
    armor_name = "AP"
    armor_is_usual = True
    bands: ClassVar = {"before": "Before the foes", "foes": "Foes", "after": "After the foes"}
    settings = (
        DICE_SETTING,
        Field("monster_damage", "choice", "flat takes the bracketed number", "roll", ("roll", "flat")),
        Field("critical", "choice", "triple the total, or only the dice", "total", ("total", "dice")),
        Field(
            "armor_wear", "choice", "when-hit rolls only armor that stopped damage", "always", ("always", "when-hit")
        ),
    )
    character_sheet = Character
    stat_block = Monster
    monster_fields = (
        Field("hd", help="Hit Dice; the rest follows from it", high=MOST_HD),
        Field("hp", "dice", "a number or dice, in place of a d8 for each HD", low=1),
        Field("ap", help="in place of HD - 1"),
        Field("damage", "dice", "in place of the damage table"),
        Field("attacks", "list", "claws 2d4, sting d6 save might or poison-a"),
        Field("pack", "dice", "how many come together", low=1),
        Field("notes", "text"),
    )
    book_type = Book
    book: Book

    def character_fields(self) -> Sequence[Field]:
        return characters.fields(self.book)

    def character(self, play: Play, name: str, values: Values) -> Combatant:
        return characters.create(play, name, values)

    def character_values(self, character: Combatant) -> Values:
        return characters.values_of(character)

    def muster(self, play: Play, block: StatBlock, join: Callable[[Combatant], Combatant]) -> None:
        monsters.muster(play, cast(Monster, block), join)

    def complete(self, block: StatBlock) -> StatBlock:
        return monsters.complete(self.book, cast(Monster, block))

    def carry_over(self, character: Combatant) -> Combatant:
        return clock.carry_over(self.book, character)

    def verbs(self) -> Sequence[Verb]:
        return verbs.verbs(lambda: self.book)

    def initiative(self, play: Play, combatant: Combatant) -> Place:
        return clock.initiative(play, combatant)

    def can_act(self, combatant: Combatant) -> bool:
        return not checks.helpless(self.book, combatant)

    def begin_turn(self, play: Play, combatant: Combatant) -> None:
        clock.begin_turn(play, combatant)

    def end_turn(self, play: Play, combatant: Combatant) -> None:
        rage.end_turn(play, combatant)

    def end_fight(self, play: Play, character: Combatant) -> None:
        clock.end_fight(play, character)

    def attack_words(self, fight: Fight, actor: Combatant, target: Combatant) -> Mapping[str, str]:
        return attacks.words(self.book, actor) if actor.side == "party" else defense.words(self.book, actor, target)

    def attack(self, play: Play, actor: Combatant, targets: Sequence[Combatant], words: Collection[str]) -> None:
        checks.require_able(play, actor)
        (attacks if actor.side == "party" else defense).attack(play, actor, targets, words)

    def harm(self, play: Play, target: Combatant, blow: Blow) -> None:
        harm.take(play, target, blow, defended=True)

    def recover(self, play: Play, combatant: Combatant) -> None:
        play.clear(combatant, "undefeatable")
        super().recover(play, combatant)

    def afflict(self, play: Play, target: Combatant, name: str, rounds: int | None, by: Combatant | None) -> None:
        """Poison on a foe needs a player to roll for it: whoever is acting, unless named."""
        acting = play.fight.acting
        if by is None and acting and acting.side != target.side and target.side == "foes" and name in self.book.poisons:
            by = acting
        super().afflict(play, target, name, rounds, by)

    def require_liftable(self, target: Combatant, name: str) -> None:
        if name == "encumbered" and harm.OVERLOADED in target.marks:
            raise Refused(f"{target.name} is encumbered by the gear and items on the sheet. `drop` lightens the load.")

    def lift(self, play: Play, target: Combatant, name: str) -> None:
        if name == "raging" and target.side == "party" and target.has(name):
            rage.end(play, target)
        super().lift(play, target, name)
        if name.startswith(alchemy.ADDICTED):
            alchemy.feel_cravings(play, target)

    def set_armor(self, play: Play, combatant: Combatant, ap: int) -> None:
        play.mark(combatant, harm.AP_BY_HAND, ap - harm.armor_points(self.book, play, combatant))
        play.settle(combatant)

    def settle(self, play: Play, changed: Collection[int]) -> None:
        harm.settle(play, changed)

    def conditions(self) -> Mapping[str, str]:
        return {name: each.text for name, each in (self.book.conditions | self.book.poisons).items()}

    def uses(self, fight: Fight, combatant: Combatant) -> Mapping[str, Use]:
        return uses.uses(self.book, combatant) if combatant.side == "party" else {}

    def options(self, fight: Fight, combatant: Combatant) -> list[Option]:
        return list(offers.options(self.book, combatant))

    def follow_ups(self, fight: Fight, events: Sequence[Event]) -> list[Option]:
        return list(offers.follow_ups(self.book, fight, events))

    def downtime(self, fight: Fight) -> list[Option]:
        return list(offers.between_fights(self.book, fight))

    def act(self, play: Play, combatant: Combatant) -> None:
        tactics.act(play, combatant)

    def reacts(self, offer: Offered) -> bool:
        return offer.name in tactics.REACTIONS and (offer.name == "determination" or offer.worth > 0)

    def caption(self, combatant: Combatant) -> str:
        return describe.caption(combatant)

    def sheet_rows(self, combatant: Combatant) -> Rows:
        if combatant.side == "party":
            return describe.character_rows(combatant)
        return describe.foe_rows(self.book, block_of(combatant))

    def block_rows(self, block: StatBlock) -> Rows:
        return describe.block_rows(self.book, cast(Monster, block))

    def block_numbers(self, block: StatBlock) -> Values:
        monster = cast(Monster, block)
        if monster.hd is None:
            return {"hd": None, "ap": monster.ap}
        damage = monsters.damage_of(self.book, monster, monsters.attacks(monster)[0])
        numbers = {"hd": monster.hd, "ap": monsters.base_armor(self.book, monster), "damage": str(damage)}
        return numbers | {"estimated": bool(monsters.estimates(self.book, monster))}

    def topics(self) -> list[Topic]:
        return list(describe.topics(self.book))

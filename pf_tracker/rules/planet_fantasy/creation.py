"""Making characters and monsters."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from attrs import evolve as replace
from attrs import fields

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fields import Advice, Field, Values
from pf_tracker.fight.model import Combatant
from pf_tracker.game.abilities import ability_fields
from pf_tracker.game.draft import Draft
from pf_tracker.game.sheets import Picks, Sheets
from pf_tracker.rules.planet_fantasy import characters, monsters
from pf_tracker.rules.planet_fantasy.book import Book
from pf_tracker.rules.planet_fantasy.sheets import MOST_HD, Character, Creature, Monster, sheet_of
from pf_tracker.text import quoted

if TYPE_CHECKING:
    from pf_tracker.game.rolling_up import RollingUp


class Creation(Sheets[Book, Monster]):
    character_sheet = Character
    stat_block = Monster
    monster_fields = (
        Field("hd", help="Hit Dice; the rest follows from it", high=MOST_HD),
        Field("hp", "dice", "a number or dice, in place of a d8 for each HD", low=1),
        Field("ap", help="in place of HD - 1"),
        Field("damage", "dice", "in place of the damage table"),
        *ability_fields(Monster.scores),
    )

    def character_fields(self) -> Sequence[Field]:
        return characters.fields(self.book)

    def character_advice(self, values: Values) -> Mapping[str, Advice]:
        from pf_tracker.rules.planet_fantasy import picks

        return characters.advice(self.book, values) | picks.advice(self.book, values)

    def rolling_up(self) -> "RollingUp":
        from pf_tracker.rules.planet_fantasy.rolling_up import ByTheBook

        return ByTheBook(self.book)

    def picks(self, values: Values) -> Sequence[Picks]:
        from pf_tracker.rules.planet_fantasy.picks import picks

        return picks(self.book, characters.sheet_from(self.book, values))

    def character(self, draft: Draft, name: str, values: Values) -> Combatant:
        return characters.create(self.book, draft, name, values)

    def character_values(self, character: Combatant) -> Values:
        return characters.values_of(self.book, character)

    def character_json(self, character: Combatant) -> Values:
        ranks = {skill: characters.skill_rank(self.book, sheet_of(character), skill) for skill in self.book.skills}
        skills = {skill: characters.RANKS[rank].lower() for skill, rank in ranks.items() if rank}
        return {"gear": list(sheet_of(character).gear), "items": list(sheet_of(character).items), "skills": skills}

    def usual_hp(self, block: Monster) -> Expression:
        return monsters.hit_dice(self.book, block)

    def usual_damage(self, block: Monster) -> Expression:
        return monsters.table_damage(self.book, block)

    def muster(self, draft: Draft, block: Monster, join: Callable[[Combatant], Combatant]) -> None:
        body = join(self.monster(draft, block))
        for part in block.parts:
            alone = Monster(**{field.name: getattr(part, field.name) for field in fields(Creature) if field.init})
            marks = (replace(monsters.GUARDS, value=part.guards),) if part.guards else ()
            for _ in range(part.count):
                join(self.monster(draft, alone).but(part_of=body.id, marks=marks))

    def monster(self, draft: Draft, block: Monster) -> Combatant:
        if block.hd is None:
            raise Refused(f"{block.name} has no numbers. Give its HD: add {quoted(block.name)} hd=3")
        return super().monster(draft, block).but(ap=monsters.base_armor(self.book, block), band="foes")

    def complete(self, block: Monster) -> Monster:
        estimates = monsters.estimates(self.book, block).items()
        missing = {name: value for name, value in estimates if getattr(block, name) is None}
        return replace(block, **missing) if missing else block  # type: ignore[arg-type]

    def block_numbers(self, block: Monster) -> Values:
        if block.hd is None:
            return {"hd": None, "ap": block.ap}
        numbers = {"hd": block.hd, "ap": monsters.base_armor(self.book, block)}
        damage = block.damage_of(block.every_attack[0]) or self.usual_damage(block)
        return numbers | {"damage": str(damage), "estimated": bool(monsters.estimates(self.book, block))}

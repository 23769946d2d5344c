"""Making characters and foes, and what characters carry."""

from collections.abc import Mapping, Sequence

from attrs import asdict

from pf_tracker import limits
from pf_tracker.dice import Expression, parse_dice
from pf_tracker.fields import Advice, Field, Values
from pf_tracker.fight.model import Combatant, Gauge, Mark
from pf_tracker.game.abilities import ability_fields
from pf_tracker.game.draft import Draft
from pf_tracker.game.play import Ability, Play
from pf_tracker.game.sheets import Sheets
from pf_tracker.rules.snow_hack.book import Book, book_of
from pf_tracker.rules.snow_hack.sheets import (
    DEATH_BOXES,
    HIGHEST_DC,
    HIGHEST_STAT,
    OVERLOADED,
    STATS,
    Character,
    Foe,
    sheet_of,
)
from pf_tracker.text import counted

_ITEMS = Field("items", "list", "everything carried, one entry each")

_EXTRA_POINTS = Mark("extra-points", "lasting")
"""How far the stats were from the starting total when the GM was last told."""
_LOAD_MARKED = Mark("load-marked", "lasting")
"""The present overload has cost its death box."""


class Creation(Sheets[Book, Foe]):
    character_sheet = Character
    stat_block = Foe
    monster_fields = (
        Field("dc", help="to hit it, and to defend against it", low=1, high=HIGHEST_DC),
        Field("hp", "dice", "a number or dice", low=1),
        Field("damage", "dice", "a number or dice"),
        Field("defense", "choice", "the stat that its target defends with", choices=STATS, descriptions=STATS),
        Field("inflicts", "text", "a condition that its hit leaves; save ends"),
        *ability_fields(Foe.scores),
    )

    def character_fields(self) -> Sequence[Field]:
        numbers = self.book.numbers
        share = f"of {numbers.stat_points} points in all"
        hp = f"the maximum; {numbers.base_hp} + PHY if left out; d{numbers.hp_die} rolls and adds PHY"
        return [
            *(
                Field(stat, help=f"{name}, {share}", default=0, high=HIGHEST_STAT, label=stat.upper())
                for stat, name in STATS.items()
            ),
            Field("hp", "dice", hp, low=1),
            Field("weapon", "dice", "its damage", str(self.book.defaults.weapon), low=1),
            _ITEMS,
            Field("languages", "list", "besides the common tongue"),
        ]

    def character_advice(self, values: Values) -> Mapping[str, Advice]:
        numbers = self.book.numbers
        points = Advice(note=f"{sum(values[stat] for stat in STATS)} of {numbers.stat_points} points")
        return dict.fromkeys(STATS, points) | {
            "hp": Advice(note=f"usually {numbers.base_hp + values['phy']}"),
            "items": Advice(picks=numbers.base_inventory + values["phy"]),
        }

    def character(self, draft: Draft, name: str, values: Values) -> Combatant:
        given = {key: value for key, value in values.items() if key != "hp"}
        sheet = Character(**{**given, "weapon": parse_dice(values["weapon"])})
        hp = self._max_hp(draft, name, sheet, parse_dice(values["hp"]) if "hp" in values else None)
        return Combatant(name, "party", hp, hp, sheet, resources={DEATH_BOXES: Gauge(0, self.book.numbers.death_boxes)})

    def _max_hp(self, draft: Draft, name: str, sheet: Character, given: Expression | None) -> int:
        if given is None:
            return self.book.numbers.base_hp + sheet.phy
        if not given.dice:
            return given.bonus
        rolled = draft.throw(given._replace(bonus=given.bonus + sheet.phy), f"{name}'s HP", subject="hp")
        return max(1, min(rolled, limits.NUMBER))

    def character_values(self, character: Combatant) -> Values:
        """The usual maximum HP is left out, so that it follows PHY when the sheet is edited."""
        sheet = sheet_of(character)
        values = asdict(sheet, recurse=False, filter=lambda _, value: value != ()) | {"weapon": str(sheet.weapon)}
        is_usual = character.max_hp == self.book.numbers.base_hp + sheet.phy
        return values if is_usual else values | {"hp": str(character.max_hp)}

    def usual_hp(self, block: Foe) -> Expression:
        return self.book.defaults.foe_hp

    def usual_damage(self, block: Foe) -> Expression:
        return self.book.defaults.foe_damage


def capacity(book: Book, sheet: Character) -> int:
    return book.numbers.base_inventory + sheet.phy


class Bookkeeping(Ability):
    def settle(self, play: Play, bearer: Combatant) -> None:
        _settle_points(play, bearer)
        _settle_load(play, bearer)


def _settle_points(play: Play, character: Combatant) -> None:
    """Another total is pointed out and not refused, since the GM may have granted it."""
    points, usual = sheet_of(character).points, book_of(play).numbers.stat_points
    if points != usual and points - usual != character.marked(_EXTRA_POINTS):
        play.tell(character, f"has {counted(points, 'stat point')}; a new character has {usual}.", secret=True)
    play.mark(character, _EXTRA_POINTS, points - usual)


def _settle_load(play: Play, character: Combatant) -> None:
    sheet = sheet_of(character)
    overloaded = len(sheet.items) > capacity(book_of(play), sheet)
    if not overloaded:
        play.clear(character, OVERLOADED)
    elif not character.has(OVERLOADED):
        play.afflict(character, OVERLOADED)
    if overloaded and not character.marked(_LOAD_MARKED):
        play.adjust(character, DEATH_BOXES, 1)
    play.mark(character, _LOAD_MARKED, int(overloaded))

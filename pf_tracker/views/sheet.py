"""A character's whole sheet, for the screen, the phone, the shell and paper. It is plain words, to be sent anywhere."""

from collections.abc import Callable
from operator import attrgetter

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.dice import NoDice, first_ask
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Condition, Fight
from pf_tracker.forecast.odds import need
from pf_tracker.game import picking
from pf_tracker.game.play import Play
from pf_tracker.game.ruleset import Game
from pf_tracker.game.whole_sheet import SheetLine, SheetSection
from pf_tracker.views.charts import aligned
from pf_tracker.views.state import condition_terms, condition_text, need_text


@frozen
class SheetEntry:
    label: str
    roll: str
    """What passes, such as `≤11 adv`."""
    text: str


@frozen
class Section:
    heading: str
    entries: tuple[SheetEntry, ...]
    in_columns: bool


@frozen
class WholeSheet:
    name: str
    caption: str
    hp: str
    armor: str
    resources: tuple[str, ...]
    sections: tuple[Section, ...]

    @property
    def summary(self) -> str:
        return " · ".join(filter(None, (self.caption, self.hp, self.armor, *self.resources)))


def whole_sheet(
    game: Game, fight: Fight, character: Combatant, name_of: Callable[[Condition], str] = attrgetter("name")
) -> WholeSheet:
    """With all that the GM knows. Anything that a player may see comes from `players_sheet`."""
    shown, play = game.presentation, Play(game.rules, fight, NoDice())
    to_choose = [SheetLine(picks.field.title(), str(picks.left)) for picks in picking.unspent(game.sheets, character)]
    conditions = [
        SheetLine(condition_text(replace(condition, name=name_of(condition))), condition_terms(game, fight, condition))
        for condition in character.conditions
    ]
    sections = (
        SheetSection("Still to choose", to_choose, in_columns=True),
        SheetSection("Conditions", conditions),
        *shown.sheet_sections(play, character),
    )

    def entry(line: SheetLine) -> SheetEntry:
        return SheetEntry(line.label, _what_passes(game, fight, line.check) if line.check else "", line.text)

    return WholeSheet(
        character.name,
        shown.caption(character),
        f"{character.hp}/{character.max_hp} HP",
        f"{shown.armor_name} {character.ap}" if character.ap or shown.armor_is_usual else "",
        tuple(shown.meter(name, gauge).text for name, gauge in character.resources.items()),
        tuple(Section(heading, tuple(map(entry, lines)), columns) for heading, lines, columns in sections if lines),
    )


def _what_passes(game: Game, fight: Fight, check: Callable[[Play], object]) -> str:
    try:
        ask = first_ask(lambda dice: check(Play(game.rules, fight, dice)))
    except Refused:
        return "cannot"
    return need_text(needed) if ask and (needed := need(ask)) else ""


def sheet_text(sheet: WholeSheet) -> str:
    lines = [f"{sheet.name} · {sheet.summary}"]
    for section in sheet.sections:
        labels, rolls = (aligned([getattr(entry, part) for entry in section.entries]) for part in ("label", "roll"))
        rows = zip(labels, rolls, (entry.text for entry in section.entries), strict=True)
        lines += ["", section.heading, *(f"  {'  '.join(filter(None, row))}".rstrip() for row in rows)]
    return "\n".join(lines)

"""An entry's text as a stat block. Whatever is not understood goes into the notes."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from attrs import fields_dict

from pf_tracker.errors import Refused, at
from pf_tracker.fields import Field, Values
from pf_tracker.game.abilities import TYPE_LISTS
from pf_tracker.game.ruleset import Game
from pf_tracker.importing.entries import Cell, Entry
from pf_tracker.importing.labels import ATTACKS, DAMAGE, FOREIGN, HIT_DICE, HIT_POINTS, NOTES, STAT_LINE, Labels
from pf_tracker.importing.stats import numbers
from pf_tracker.importing.stats.abilities import (
    ABILITY_KEYS,
    abilities_in,
    damage_types,
    ends_in_a_condition,
    limits_in,
    unread_defenses,
    unread_rules,
    without_abilities,
)
from pf_tracker.importing.stats.attacks import (
    UNNAMED,
    Attacks,
    at_its_least_size,
    attacks_in_prose,
    distinct,
    listed_attacks,
)
from pf_tracker.importing.stats.lines import StatLines
from pf_tracker.importing.stats.numbers import Reading
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.records import Table, structure
from pf_tracker.text import as_name

_NOTHING = ("", "-", "--", "–", "—", "n/a", "na", "#n/a", "null")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"[0-9]{{1,2}}[-. ]+{_MONTH}(?:-[0-9]{{2,4}})?|{_MONTH}-[0-9]{{1,2}}"
    r"|(?:[0-9]{1,2}[-/.]){2}[0-9]{4}|[0-9]{4}(?:[-/.][0-9]{1,2}){2}(?:[ T][0-9:]+)?",
    re.IGNORECASE,
)
_SHORT_DATE = re.compile(r"(?:[0-9]{1,2}[-/.]){2}[0-9]{2}")
"""As damage, `1/2/12` may be three blows."""
_QUALIFIED = re.compile(r"\([^()]*\b(?!hps?\b|hit\b|points?\b)[a-z]{3}[^()]*\)", re.IGNORECASE)
"""A word in brackets, as in `3 (front)`, says that the number does not always hold."""
_REMEMBERED = 4096


class Monster(NamedTuple):
    block: StatBlock
    unread: tuple[str, ...]
    """What was not understood of its stats and attacks. The text that they are part of is in its notes."""
    noted: tuple[str, ...]
    """The labels that mean nothing in this game, such as AC. They are in its notes too."""


class BlockReader:
    def __init__(self, game: Game, labels: Labels) -> None:
        self.game, self.labels, self.stat_lines = game, labels, StatLines(labels)
        self.keys = fields_dict(game.sheets.stat_block)
        saves = tuple(game.sheets.stat_block.scores)
        self.listed_attacks = lru_cache(_REMEMBERED)(lambda attacks, damage: listed_attacks(attacks, damage, saves))
        self.attacks_in_prose = lru_cache(_REMEMBERED)(lambda text: attacks_in_prose(text, saves))
        self.value = lru_cache(_REMEMBERED)(self._value)

    def read(self, entry: Entry) -> Monster:
        """Attacks that the game will not take, such as too many of them, cost the monster only those."""
        table = (draft := _Draft(self, entry)).table()
        try:
            block = structure(table, self.game.sheets.stat_block)
        except Refused:
            draft = _Draft(self, entry, reads_attacks=False)
            block = structure(draft.table(), self.game.sheets.stat_block)
        return Monster(block, tuple(draft.unread), tuple(dict.fromkeys(draft.noted)))

    def _value(self, meaning: str, text: str) -> tuple[object, Reading]:
        field = self.labels.fields[meaning]
        if not (reading := self._reading(field, text)):
            cause = " It looks as if a spreadsheet made a date of it; format the column as text and type it again."
            is_date = _DATE.fullmatch(text) or _SHORT_DATE.fullmatch(text)
            raise Refused(f"'{text[:40]}' is not a number.{cause if is_date else ''}")
        return field.read(reading.value), reading

    def _reading(self, field: Field, text: str) -> Reading | None:
        if field.name in TYPE_LISTS:
            return Reading(",".join(types)) if (types := damage_types(text)) else None
        if field.kind not in ("number", "dice"):
            return Reading(text)
        units = "|".join(re.escape(word) for word, meaning in self.labels.spellings.items() if meaning == field.name)
        bare = re.sub(rf"^(?:{units}):? ?(?=[0-9])| ?(?<![a-z])(?:{units})\b", "", numbers.plain_figures(text).lower())
        if field.name == HIT_DICE:
            return numbers.read_hit_dice(bare)
        return numbers.read_number(bare) if field.kind == "number" else numbers.read_dice(bare)


class _Draft:
    def __init__(self, reader: BlockReader, entry: Entry, reads_attacks: bool = True) -> None:
        self._reader, self._labels, self._entry = reader, reader.labels, entry
        self._reads_attacks = reads_attacks
        self._values: Values = {}
        self._from_hit_dice: Values = {}
        self._attacks: list[Table] = []
        self._notes: list[str] = []
        self.unread: list[str] = []
        self.noted: list[str] = []

    def table(self) -> Values:
        if self._entry.problem:
            raise Refused(self._entry.problem)
        if not (name := self._entry.name.strip("*†‡ ")):
            raise Refused("no name.")
        cells = list(self._tidy(self._entry.cells))
        for cell in [cell for cell in cells if self._is_a_date(cell)]:
            cells.remove(cell)
            self._notes.append(str(cell))
            self.unread.append(f"{cell}, which a spreadsheet seems to have made a date")
        listed, damage = self._meaning(cells, ATTACKS), self._meaning(cells, DAMAGE)
        if self._reads_attacks:
            self._take_attacks(self._sized(listed, self._meaning(cells, HIT_DICE)), damage)
        else:
            self._keep_unread(*listed, *damage)
        is_armed = bool(self._attacks) or not self._reads_attacks
        for before, cell in pairwise([Cell("", ""), *cells]):
            if self._is_limited_by(before, cell):
                self._keep_unread(Cell("", f"{before.text}, {cell.label} {cell.text}"))
            else:
                self._take(cell, is_armed)
        self._keep_unread(*self._entry.strays)
        if self._labels.key == HIT_DICE and HIT_DICE not in self._values:
            self._take_dice_of_hit_points(self._meaning(cells, HIT_POINTS))
        if any(note.lower().startswith("prime requisite") for note in self._notes):
            raise Refused("a character class, not a monster.")
        if self._labels.key not in self._values:
            raise Refused(f"no {self._labels.key_title}.")
        for trait in self._entry.traits:
            self._values["traits"] = [*self._values.get("traits", ()), {"name": trait.label, "text": trait.text}]
            self._values = abilities_in(trait.text) | self._values
        prose = [*self._notes, *(trait.text for trait in self._entry.traits)]
        if not ABILITY_KEYS.isdisjoint(self._values):
            self.unread += [limit for limit in limits_in(prose) if not any(limit in said for said in self.unread)]
        for part in self._entry.parts:
            self._take_part(part)
        values = self._from_hit_dice | self._attack_keys() | self._values
        return {"name": as_name(name), **values, NOTES: _joined(self._notes)}

    def _tidy(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        for label, text, remark, is_doubtful in cells:
            if (text := " ".join(text.split())).lower() in _NOTHING:
                continue
            if self._labels.meaning(label) == STAT_LINE and (line := self._reader.stat_lines.read(text)).meanings:
                yield from self._tidy([Cell("", line.lead.rstrip(" :,(")), *line.cells, Cell("", line.rest)])
            else:
                yield Cell(label, text, remark, is_doubtful)

    def _is_limited_by(self, before: Cell, cell: Cell) -> bool:
        is_prose = not before.label or self._labels.meaning(before.label) == NOTES
        return is_prose and self._labels.meaning(cell.label) in ABILITY_KEYS and ends_in_a_condition(before.text)

    def _is_a_date(self, cell: Cell) -> bool:
        is_rolled = self._labels.meaning(cell.label) in (ATTACKS, DAMAGE, HIT_POINTS, "pack")
        return is_rolled and _DATE.fullmatch(cell.text) is not None

    def _meaning(self, cells: list[Cell], meaning: str) -> list[Cell]:
        return [cell for cell in cells if self._labels.meaning(cell.label) == meaning]

    def _take(self, cell: Cell, is_armed: bool) -> None:
        meaning = self._labels.meaning(cell.label)
        if cell.is_doubtful:
            self._keep_unread(cell)
        elif meaning == NOTES or not cell.label:
            self._take_prose(cell.text, is_armed)
        elif meaning in self._labels.fields and meaning not in (ATTACKS, DAMAGE, *self._values):
            self._take_value(meaning, cell)
        elif meaning not in (ATTACKS, DAMAGE) and cell.text != str(self._values.get(meaning or "", "")):
            self._notes.append(str(cell))
            self.noted.append(cell.label)
            if meaning == FOREIGN:
                self._values = abilities_in(cell.text) | self._values

    def _take_prose(self, text: str, is_armed: bool) -> None:
        """A monster whose attacks are listed gets no more from its description."""
        self._values = abilities_in(text) | self._values
        attacks = Attacks() if is_armed else self._reader.attacks_in_prose(text)
        self._attacks += attacks.tables
        if attacks.tables:
            self.unread += filter(None, map(without_abilities, attacks.unread))
        else:
            self.unread += unread_defenses(text) if is_armed else unread_rules(text)
        if attacks.unread or not attacks.tables:
            self._notes.append(attacks.rest or text)

    def _take_value(self, meaning: str, cell: Cell) -> None:
        try:
            with at(cell.label):
                self._values[meaning], reading = self._reader.value(meaning, cell.text)
        except Refused:
            if meaning == self._labels.key:
                raise
            self._notes.append(str(cell))
            self.noted += [cell.label] if meaning == "pack" else []
            sentence = f"{meaning} {cell.text}"  # The label may be the first word of a sentence about an ability.
            self._values = abilities_in(sentence) | self._values
            self.unread += [str(cell)] if meaning != "pack" and without_abilities(sentence) else []
            return
        if reading.hp and HIT_POINTS in self._reader.keys:
            self._from_hit_dice[HIT_POINTS] = reading.hp
        if reading.die and "hit_die" in self._reader.keys:
            self._from_hit_dice["hit_die"] = reading.die
        is_qualified = not reading.whole and meaning != "pack" and _QUALIFIED.search(cell.text)
        if not reading.is_understood or is_qualified:
            self._keep_unread(cell)
        elif not reading.whole:
            self._notes.append(str(cell))

    def _take_dice_of_hit_points(self, cells: list[Cell]) -> None:
        """Later games give Hit Dice only as in `Hit Points 9 (2d8)`."""
        for cell in cells:
            if found := re.fullmatch(r"[0-9]+ \(([0-9]+)d[0-9 +-]+\)", cell.text):
                self._take_value(HIT_DICE, Cell(cell.label, found[1]))

    def _keep_unread(self, *cells: Cell) -> None:
        self._notes += map(str, cells)
        self.unread += map(str, cells)

    def _sized(self, listed: list[Cell], hit_dice: list[Cell]) -> list[Cell]:
        sizes = hit_dice[0].text if hit_dice else ""
        sized = [cell._replace(text=at_its_least_size(cell.text, sizes)) for cell in listed]
        self._notes += (str(cell) for cell in listed if cell not in sized)
        return sized

    def _take_attacks(self, listed: list[Cell], damage: list[Cell]) -> None:
        """Damage on a line of its own goes with all the attacks. Without one, each cell is complete."""
        listed = [cell for cell in listed if cell.text.lower() not in ("none", "nil", "0")]
        groups = [(listed, damage)] if damage else [([cell], []) for cell in listed]
        for attacks, dealt in groups:
            read = self._reader.listed_attacks(*(", ".join(cell.text for cell in cells) for cells in (attacks, dealt)))
            remark = " ".join(cell.remark for cell in attacks).strip()
            for table in read.tables:
                note = _joined([table.get("note", ""), remark])
                self._attacks.append(table | {"note": note} if note else table)
            self.unread += read.unread
            self._notes += map(str, (*attacks, *dealt)) if read.unread or _has_a_bonus(attacks) else ()
            if remark and not read.tables:
                self._notes.append(remark)

    def _attack_keys(self) -> Values:
        """Damage alone, with no attack named, is the monster's own."""
        attacks = distinct(self._attacks)
        if len(attacks) == 1 and attacks[0]["name"] == UNNAMED and attacks[0].keys() <= {"name", DAMAGE}:
            return {DAMAGE: attacks[0][DAMAGE]} if DAMAGE in attacks[0] else {}
        return {ATTACKS: attacks} if attacks else {}

    def _take_part(self, part: Entry) -> None:
        """`Tentacles: 3 HD, 10 tentacles` is ten parts, each called Tentacle."""
        if "parts" not in self._reader.keys:
            self._keep_unread(Cell(part.name, ", ".join(map(str, part.cells))))
            return
        with at(part.name):
            table = _Draft(self._reader, part).table()
        notes = table.pop(NOTES)
        if count := re.search(rf"\b([0-9]{{1,3}}) {re.escape(part.name)}\b[.,]? ?", notes, re.IGNORECASE):
            table |= {"name": table["name"].removesuffix("s"), "count": int(count[1])}
            notes = notes.replace(count[0], "", 1).strip()
        self._values.setdefault("parts", []).append(table)
        self._notes.append(notes)


def _has_a_bonus(attacks: list[Cell]) -> bool:
    """To hit, as in `bite +2 (1d4)`. No game here uses one."""
    return any(re.search(r"[a-z] [-+][0-9]{1,2} ?\(", cell.text) for cell in attacks)


def _joined(notes: list[str]) -> str:
    """As sentences, since notes are shown on one line."""
    *earlier, last = list(dict.fromkeys(filter(None, notes))) or [""]
    return " ".join([*(note if note[-1] in ".!?:" else f"{note}." for note in earlier), last])

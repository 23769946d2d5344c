"""JSON and YAML: lists of monsters, however they are wrapped, and Foundry VTT's packs and actors."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from pf_tracker.errors import Refused
from pf_tracker.importing.entries import Cell, Entry, Found, Headings, on_line
from pf_tracker.importing.formats.tables import Row, read_table
from pf_tracker.importing.labels import ATTACKS, DAMAGE, HIT_POINTS, NAME, NOTES, STAT_LINE, Labels
from pf_tracker.records import Table

_OPENS_AS_JSON = re.compile(r'(?://.*\n)*\s*(?:\[\s*){0,2}(?:\{\s*["}]|\]\s*$)|\s*\[\s*\[\s*"')
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|span|strong)\b[^<>]*>")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}|\[\[/\w+ ([^\[\]]*)\]\]")
_MACHINERY = re.compile(r"_.*|roll[-_].*|id|img|image|layout|statblock|slug|obsidian.*|cssclass.*|aliases|tags", re.I)
_SHEET_LAYOUT = re.compile(r"pattern|equipped|container.?id|sort|flags", re.I)
_HOLDERS_OF_STATS = {"stats", "statistics", "attributes", "system", "details"}
_ABOUT_THE_FILE = ("_meta", "meta", "metadata")
_LISTS_OF_PAIRS = ("traits", "actions", "reactions")
"""Obsidian's plug-in takes `[name, text]` for an item of these."""
_PROSE_KEYS = ("desc", "description", "text", "notes", "effect", "special")
_NAME_KEYS, _COUNT_KEYS = ("name", "weapon", "type"), ("count", "counter", "number")
_LEAVES_DICE_ALONE = re.compile(r"(?:to.?)?hit|(?:attack|hit).?bonus|thac0|range|reach|(?:damage.?)?type", re.I)
_UNTOUCHED_HIT_POINTS = {"max": 5, "value": 5}
"""What Foundry's creature template holds until someone types a number, whatever the Hit Dice."""
_UNROLLED_HIT_POINTS = {"max": 20, "value": 20}
"""The same in the system that keeps the Hit Dice beside them."""
_DEEPEST_STAT, _DEEPEST_LIST, _DEEPEST_YAML = 3, 6, 30


def is_json(text: str) -> bool:
    return _OPENS_AS_JSON.match(text) is not None


def read_json(labels: Labels, text: str) -> Found:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if len(lines) > 1 and all(line.startswith("{") and len(line.strip()) > 1 for _, line in lines[:2]):
        return _read_pack(labels, lines)
    document = _parse_json(text, 1)
    if isinstance(document, list) and document and all(isinstance(row, list) for row in document):
        rows = [Row(f"row {number}", list(map(_text, row))) for number, row in enumerate(document, 1)]
        return read_table(labels, rows)
    return _Reader(labels, text, 1).read(document)


def read_yaml(labels: Labels, text: str, first_line: int = 1) -> Found:
    import yaml

    # The base loader leaves every value as text, so that `1-2` is no date and `no` is not false.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST_YAML or isinstance(event, yaml.AliasEvent):
                raise Refused("not YAML that can be read: it is nested too deeply, or repeats a part with *.")
        documents = list(yaml.load_all(text, loader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" on line {first_line + mark.line}" if mark else ""
        raise Refused(f"not valid YAML{where}: {getattr(error, 'problem', 'a character is not allowed')}.") from None
    return _Reader(labels, text, first_line).read(documents)


def _read_pack(labels: Labels, lines: list[tuple[int, str]]) -> Found:
    """A pack is a log: a later line replaces, or deletes, an earlier one with the same id."""
    latest: dict[str, Found] = {}
    for number, line in lines:
        try:
            document = _parse_json(line, number)
        except Refused as refusal:
            latest[on_line(number)] = Found([Entry(on_line(number), "", problem=str(refusal))])
            continue
        keys = document if isinstance(document, dict) else {}
        is_bookkeeping = any(key.startswith("$$") for key in keys)
        found = Found() if is_bookkeeping else _Reader(labels, "", number).read(document)
        latest[str(keys.get("_id") or on_line(number))] = found
    headings = [headings for found in latest.values() for headings in found.headings]
    return Found([entry for found in latest.values() for entry in found.entries], headings[:1])


def _parse_json(text: str, first_line: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise Refused(f"not valid JSON: {error.msg.removesuffix(' at')} at {where}.") from None
    except (ValueError, RecursionError):
        raise Refused("not JSON that can be read: a number is too long, or the nesting too deep.") from None


class _Reader:
    def __init__(self, labels: Labels, text: str, first_line: int) -> None:
        self._labels, self._source, self._line = labels, text, first_line
        self._position = self._misses = 0
        self._found = Found(lack="the list is empty, or holds only words and numbers.")

    def read(self, document: object) -> Found:
        for name, record in self._records(document, "", 0):
            self._found.entries.append(self._entry(name, record))
            if not self._found.headings and (cells := list(self._cells(record | _system(record)))):
                names, examples = tuple(cell.label for cell in cells), tuple(cell.text for cell in cells)
                self._found.headings.append(Headings(self._found.entries[0].place, names, examples))
        return self._found

    def _records(self, value: object, name: str, depth: int) -> Iterator[tuple[str, Table]]:
        """Each table that describes one monster, with the name or key that it is filed under."""
        if depth > _DEEPEST_LIST:
            return
        if isinstance(value, list):
            yield from (record for child in value for record in self._records(child, name, depth + 1))
        if not isinstance(value, dict):
            return
        own_name = self._name(value)
        if self._is_monster(value, bool(own_name or (name and _HOLDERS_OF_STATS & value.keys()))):
            yield own_name or name, value
            return
        inside: list[tuple[str, Table]] = []
        for key, child in value.items():
            if key in _ABOUT_THE_FILE:
                continue
            filed_under = key if isinstance(child, dict) and not key.isdigit() else own_name
            inside += self._records(child, filed_under, depth + 1)
        is_wrapper = any(self._is_monster(record, True) for _, record in inside)
        if is_wrapper or (inside and not own_name):
            yield from inside
        elif own_name or (depth and len(value) > 1):
            yield own_name, value

    def _is_monster(self, table: Table, is_named: bool) -> bool:
        def keys_in(cells: Iterator[Cell]) -> int:
            return sum(self._labels.meaning(cell.label) == self._labels.key for cell in cells)

        if keys_in(self._cells(table, _DEEPEST_STAT)):
            return True
        return is_named and (
            "system" in table or {"data", "items"} <= table.keys() or 0 < keys_in(self._cells(table)) <= 1
        )

    def _name(self, table: Table) -> str:
        names = {key.lower(): _text(value) for key, value in table.items() if self._labels.meaning(key) == NAME}
        return names.get(NAME) or next(filter(None, names.values()), "") or _text(table.get("title"))

    def _place(self, name: str) -> str:
        """The parsers keep no line numbers, so the name is looked for from where the last one was."""
        if name and self._source and self._misses < 100:
            as_value = re.compile(rf"(?:^|[:\"'-]) *(?:{re.escape(name)}|{re.escape(json.dumps(name)[1:-1])})", re.M)
            if found := as_value.search(self._source, self._position):
                self._line += self._source.count("\n", self._position, found.end())
                self._position = found.end()
                return on_line(self._line)
            self._misses += 1
        return f"entry {len(self._found.entries) + 1}" if self._source else on_line(self._line)

    def _entry(self, name: str, record: Table) -> Entry:
        entry, system = Entry(self._place(name), name), _system(record)
        if record.get("type") == "character":
            entry.problem = "a player's character, not a monster."
        is_actor = system is not record
        stats = {key: value for key, value in system.items() if not (is_actor and value == _UNTOUCHED_HIT_POINTS)}
        if is_actor and isinstance(hp := stats.get("hp"), dict) and hp.items() > _UNROLLED_HIT_POINTS.items():
            stats["hp"] = {"hd": hp["hd"]} if "hd" in hp else hp
        entry.cells = [cell for cell in self._cells(stats) if cell.text != name]
        for key, value in [*system.items(), *([("items", record.get("items"))] if is_actor else [])]:
            items = [value] if isinstance(value, dict) and self._labels.meaning(key) == ATTACKS else value
            for item in items if isinstance(items, list) else ():
                if isinstance(item, dict):
                    self._take_item(entry, key, item)
                elif isinstance(item, list) and item and key.lower() in _LISTS_OF_PAIRS:
                    self._take_item(entry, key, {"name": item[0], "text": item[1:]})
        return entry

    def _take_item(self, entry: Entry, kind: str, item: Table) -> None:
        """One of a list of attacks, actions, traits or Foundry items."""
        facts = item | _system(item)
        name = next(filter(None, (_text(item.get(key)) for key in _NAME_KEYS)), "")
        prose = " ".join(dict.fromkeys(filter(None, (_text(facts.get(key)) for key in _PROSE_KEYS))))
        damage = next((_text(value) for key, value in facts.items() if self._labels.meaning(key) == DAMAGE), "")
        count = next(filter(None, (_text(facts.get(key)) for key in _COUNT_KEYS)), "")
        is_foundrys = _system(item) is not item
        read = {name, damage, count if damage and count.isdigit() else ""}
        if unread := self._unread_keys(_filled_in(_system(item)) if is_foundrys else item, read):
            said = ", ".join(f"{key}: {text}" for key, text in unread.items())
            # Foundry rolls an item's damage as it stands, whatever else its sheet holds.
            if damage and not is_foundrys and not all(map(_LEAVES_DICE_ALONE.fullmatch, unread)):
                times = f"{count} × " * (count.isdigit() and int(count) > 1)
                entry.strays.append(Cell(name or "Attack", f"{times}{damage}, {said}"))
                entry.cells.append(Cell(self._labels.columns.get(ATTACKS, "Attack"), times + (name or "attack"), prose))
                return
            entry.strays.append(Cell(name or kind, said))
        if damage:
            text = f"{count} × " * (count.isdigit() and int(count) > 1) + f"{name} ({damage})".strip()
            entry.cells.append(Cell(self._labels.columns.get(ATTACKS, "Attack"), text, prose))
        elif self._labels.meaning(kind) == ATTACKS or kind.lower() == "actions" or not (name and prose):
            if text := ": ".join(filter(None, (name, prose))):
                entry.cells.append(Cell("", text))
        else:
            entry.traits.append(Cell(name, prose))

    def _unread_keys(self, item: Table, read: set[str]) -> dict[str, str]:
        """The keys of an item, with their values as written, that say more than the texts that were read."""
        unread = {}
        for key, value in item.items():
            text = _text(value)
            is_known = key in (*_NAME_KEYS, *_COUNT_KEYS) or self._labels.meaning(key) == DAMAGE
            is_read = bool(text) and (key in _PROSE_KEYS or (is_known and text in read))
            if not (is_read or value in (None, "", [], {}) or _MACHINERY.fullmatch(key)):
                unread[key] = text if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        return unread

    def _cells(self, table: Table, depth: int = 1) -> Iterator[Cell]:
        """Below the top, only known keys are taken: the rest is a character sheet's machinery."""
        for key, value in table.items():
            meaning = self._labels.meaning(key)
            if meaning or (depth == 1 and not _MACHINERY.fullmatch(key)):
                if meaning in (NOTES, ATTACKS) and isinstance(value, list):
                    yield from (Cell(key, text) for item in value if isinstance(item, str) and (text := _text(item)))
                elif text := _text(value):
                    yield Cell(key, text)
            may_hold_stats = isinstance(value, dict) and meaning in (None, HIT_POINTS, STAT_LINE)
            if may_hold_stats and depth < _DEEPEST_STAT and (key in _HOLDERS_OF_STATS or not _is_a_list(value)):
                yield from self._cells(value, depth + 1)


def _filled_in(system: Table) -> Table:
    """A Foundry item has every key of its template, so those that are blank, or only lay out its sheet, say nothing."""
    return {key: value for key, value in system.items() if not (_is_blank(value) or _SHEET_LAYOUT.fullmatch(key))}


def _is_blank(value: object) -> bool:
    return not any(value.values()) if isinstance(value, dict) else not value


def _is_a_list(table: Table) -> bool:
    """Of monsters filed by name."""
    return all(isinstance(value, dict) for value in table.values())


def _system(document: Table) -> Table:
    """The game's own part of a Foundry document: `system` since Foundry 10, `data` before."""
    return next((document[key] for key in ("system", "data") if isinstance(document.get(key), dict)), document)


def _text(value: object) -> str:
    if isinstance(value, dict) and value.keys() - {"mod"} in ({"count", "die"}, {"number", "size"}):
        count, die = value.get("count", value.get("number")), value.get("die", value.get("size"))
        bonus = f"+{value['mod']}".replace("+-", "-") if value.get("mod") else ""
        value = f"{count}d{str(die).removeprefix('d')}{bonus}"
    if isinstance(value, dict):
        value = value.get("max") or value.get("value") or value.get("d")
    if isinstance(value, list):
        value = ", ".join(str(item) for item in value if isinstance(item, str | int | float))
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    text = str(value)
    if "<" in text or "&" in text or "[" in text:
        text = html.unescape(_TAG.sub(" ", _INLINE_TAG.sub("", _LINK.sub(r"\1\2", text))))
    return " ".join(text.split())

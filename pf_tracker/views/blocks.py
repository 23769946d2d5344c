"""Stat blocks, and finding them."""

import re
from collections.abc import Sequence

from pf_tracker.fight.fields import Values
from pf_tracker.fight.game import Game, Rows, StatBlock
from pf_tracker.records import unstructure
from pf_tracker.text import containing, near

_FILTER = re.compile(r"(?<!\S)(\w+)[:=](\S*)")
_RANGE = re.compile(r"([0-9]{1,6})(\+|-[0-9]{0,6})?")


def block_rows(game: Game, block: StatBlock) -> Rows:
    return [*game.block_rows(block), *([("Source", block.source)] if block.source else [])]


def one_line(game: Game, block: StatBlock) -> str:
    rows = (row for row in game.block_rows(block) if row[0] not in ("Notes", "Temper"))
    return ", ".join(f"{label} {text.partition('  ~')[0]}{'~' * ('  ~' in text)}" for label, text in rows)


def block_text(game: Game, block: StatBlock) -> str:
    rows = block_rows(game, block)
    width = max(len(label) for label, _ in rows)
    return "\n".join([block.name, *(f"  {label:<{width}}  {text}" for label, text in rows)])


def block_json(game: Game, block: StatBlock) -> Values:
    return unstructure(block) | game.block_numbers(block)


def filtered(game: Game, query: str, blocks: Sequence[StatBlock]) -> tuple[str, Sequence[StatBlock]]:
    """Apply `hd:3`, `hd:2-4`, `hd:5+` and `source:name`, and give what is left of the query."""
    for found in _FILTER.finditer(query):
        key, value = found[1].lower(), found[2].casefold()
        if key == "source":
            blocks = [each for each in blocks if value in each.source.casefold()]
        elif key == game.rating_name.lower():
            if bounds := _RANGE.fullmatch(value):
                low = int(bounds[1])
                high = int(bounds[2][1:] or 10**9) if bounds[2] else low
                blocks = [each for each in blocks if each.rating is not None and low <= each.rating <= high]
        else:
            continue
        query = query.replace(found[0], "", 1)
    return query.strip(), blocks


def ranked(query: str, names: Sequence[str], texts: Sequence[str]) -> list[int]:
    """Matches in names, then in texts; typos of names count when no name matches as typed."""
    by_name = [index for tier in containing(query, names) for index in tier]
    wanted, seen = query.casefold(), set(by_name)
    by_text = [index for index, text in enumerate(texts) if index not in seen and wanted in text.casefold()]
    typos = [] if by_name or len(query) < 3 else near(query, names, 20)
    return list(dict.fromkeys([*by_name, *by_text, *typos]))


def find_monsters(game: Game, query: str, blocks: Sequence[StatBlock]) -> list[StatBlock]:
    query, blocks = filtered(game, query, blocks)
    return [blocks[index] for index in ranked(query, [each.name for each in blocks], [each.text for each in blocks])]

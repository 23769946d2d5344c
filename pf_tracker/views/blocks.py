"""Stat blocks in words and as JSON."""

from pf_tracker.fight.fields import Values
from pf_tracker.fight.game import Game, Rows, StatBlock
from pf_tracker.records import unstructure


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

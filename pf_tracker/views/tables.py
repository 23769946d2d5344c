"""Random tables, as look-up finds and shows them."""

from collections.abc import Iterable

from pf_tracker.game.presentation import Topic
from pf_tracker.game.tables import RandomTable


def table_topics(tables: Iterable[RandomTable]) -> list[Topic]:
    return [Topic(table.name, f"{table.dice} table", _text(table), is_table=True) for table in tables]


def _text(table: RandomTable) -> str:
    rows = (f"{row.totals}: {row.text}" for row in table.in_order())
    return "\n".join([table.notes, *rows] if table.notes else rows)

"""Bringing the tables of an older file up to date, one format at a time. No other code knows those formats."""

from collections.abc import Sequence
from types import ModuleType

from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import Step
from pf_tracker.records import Table

FORMAT = 3


def _from(version: int) -> ModuleType:
    from pf_tracker.storage.upgrades import format_1, format_2

    return {1: format_1, 2: format_2}[version]


def upgrade_header(header: Table, version: int, data: bytes) -> Table:
    """`data` is the whole file."""
    for old in range(version, FORMAT):
        header = _from(old).upgrade_header(header, data)
    return header | {"notebook": {"unread": True}} if version < FORMAT else header


def upgrade_step(step: Table, version: int, rules: str) -> Table:
    for old in range(version, FORMAT):
        step = _from(old).upgrade_step(step, rules)
    return step


def upgrade_line(steps: Sequence[Step], before: Fight) -> list[Step]:
    """What upgraded steps lack that only those after them can tell. They run from `before` to their line's end."""
    from pf_tracker.storage.upgrades.hindsight import with_hindsight

    return with_hindsight(steps, before)


def upgrade_tracked(tracked: Table) -> Table:
    """The `tracked` table of an exported character, whose marks the first release wrote as a table."""
    from pf_tracker.storage.upgrades import format_1

    marks = tracked.get("marks")
    return tracked | {"marks": format_1.upgrade_marks(marks)} if isinstance(marks, dict) else tracked

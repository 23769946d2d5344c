"""What a change to the past would do, before it is made."""

from pf_tracker.commands.session.fixing import Correction
from pf_tracker.commands.session.session import Session
from pf_tracker.ui.toolkit.rows import Row, Span, wrapped
from pf_tracker.ui.widgets.log import entry_rows
from pf_tracker.views.changes import changes
from pf_tracker.views.log import Entry, entries


def first_step_of(session: Session, correction: Correction) -> list[Entry]:
    scratch = session.history.up_to(correction.start)
    scratch.add(correction.steps[0])
    return entries(session.game, scratch.fight, correction.steps[0])


def correction_rows(session: Session, correction: Correction, becomes: list[Entry], width: int) -> list[Row]:
    now = changes(session.game, correction.before, correction.after) or ["Everyone stands as they did."]
    totals = list(map(str, correction.lost_totals))
    lost = [f"{step.number}: {step.command}. {step.reason}" for step in correction.dropped]
    return [
        *section("It becomes", [row for entry in becomes for row in entry_rows(entry, width, whole=True)]),
        *section("That changes", _listed(now, width, "strong") + _listed(totals, width, "warn")),
        *section("These later steps fall away", _listed(lost, width, "warn")),
    ]


def section(title: str, rows: list[Row]) -> list[Row]:
    return [[], [Span(title, "cool strong")], *rows] if rows else []


def _listed(lines: list[str], width: int, role: str) -> list[Row]:
    return [[Span(" "), *row] for line in lines for row in wrapped(line, width - 1, role, indent=2)]

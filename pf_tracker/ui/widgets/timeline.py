"""A fight from its first step to its last: each side's losses and tracks of figures, over its rounds and marks."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.steps import Step
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row, Span
from pf_tracker.views.charts import column, curve
from pf_tracker.views.timeline import timeline

_LABEL_WIDTH, _SET_UP_COLUMNS = 13, 2


class Landmark(NamedTuple):
    sign: str
    name: str
    role: str


FALL, CUE, CRITICAL = MARKS = (
    Landmark("✗", "fall", "bad strong"),
    Landmark("!", "cue", "odd strong"),
    Landmark("★", "critical", "warn"),
)
"""Where two share a column, the first is shown."""


class Track(NamedTuple):
    """A curve in the chart. Both functions take a position: a number of steps."""

    label: str
    role: str
    share: Callable[[int], float | None]
    """The curve's height, from 0 to 1, or None while that is not known."""
    figure: Callable[[int], str]
    """Up to five characters to go beside the label."""


class _SideHp(NamedTuple):
    label: str
    role: str
    hp: Sequence[int]
    """The side's total at each position."""

    def lost(self, first: int, last: int) -> int:
        """Healing between the two positions does not hide a blow."""
        return sum(max(0, before - after) for before, after in pairwise(self.hp[first : last + 1]))


def _mark_of(step: Step) -> Landmark | None:
    found = set()
    for event in step.events:
        match event:
            case e.Changed(status="down" | "dead"):
                found.add(FALL)
            case e.CueClosed(taken=True):
                found.add(CUE)
            case e.Checked(kind="attack", outcome="critical") | e.Checked(kind="defense", outcome="fumble"):
                found.add(CRITICAL)
    return min(found, key=MARKS.index, default=None)


class Timeline(Panel):
    """A click on it is a `Panel.Picked` whose target is the position."""

    def __init__(self, history: History) -> None:
        super().__init__(self._rows, "chart")
        self.tracks: list[Track] = []
        self.show(history)

    def show(self, history: History) -> None:
        """The history is at its last step now, and is moved about afterwards. Tracks that were added are dropped."""
        self.history, self.last, self.moments = history, history.position, timeline(history)
        self.start = next((index for index, moment in enumerate(self.moments) if moment.round), min(1, self.last))
        """The position at which round 1 begins."""
        standing = (index for index in range(self.last) if not history.amended(index, self.last))
        self.marks = {index + 1: mark for index in standing if (mark := _mark_of(history.steps[index]))}
        party, foes = [moment.party_hp for moment in self.moments], [moment.foes_hp for moment in self.moments]
        self._sides = _SideHp("Party", "good", party), _SideHp("Foes", "bad", foes)
        self.tracks = []

    def add(self, track: Track) -> None:
        self.tracks.append(track)
        self.fit()

    def fit(self) -> None:
        self.styles.height = (len(self._sides) + len(self.tracks)) * self._track_rows + 2

    @property
    def _track_rows(self) -> int:
        return 2 if self.app.size.height > 30 else 1

    def positions(self) -> list[int]:
        """The position that each column shows. Set-up gets a sliver, however many steps it took."""
        columns = max(2, (self.size.width or self.app.size.width) - _LABEL_WIDTH - 1 - _SET_UP_COLUMNS)
        steps = self.last - self.start
        fighting = [self.start + index * (steps + 1) // columns for index in range(columns - 1)]
        return [*(index * self.start // _SET_UP_COLUMNS for index in range(_SET_UP_COLUMNS)), *fighting, self.last]

    def _rows(self, width: int, height: int) -> list[Row]:
        positions, now = self.positions(), self.history.position
        rows = self._loss_rows(positions)
        for track in self.tracks:
            drawing = curve([track.share(position) for position in positions], self._track_rows)
            rows += self._labelled(drawing, track.label, track.figure(now), track.role, positions)
        return [*rows, self._round_row(positions), self._mark_row(positions)]

    def _loss_rows(self, positions: Sequence[int]) -> list[Row]:
        """Both sides share a scale, so that their spikes can be compared. What set-up changed is left out."""
        stretches = list(pairwise(max(self.start, position) for position in [0, *positions]))
        losses = [[side.lost(first, last) for first, last in stretches] for side in self._sides]
        most, tall, rows = max(1, *map(max, losses)), self._track_rows, list[Row]()
        for side, lost in zip(self._sides, losses, strict=True):
            drawing = [[column(hp, most, level, tall) for hp in lost] for level in reversed(range(tall))]
            for index, (first, last) in enumerate(stretches):
                if not lost[index] and side.hp[last] > side.hp[first]:
                    drawing[-1][index] = "+"
            rows += self._labelled(drawing, side.label, str(side.hp[self.history.position]), side.role, positions)
        return rows

    def _labelled(
        self, drawing: Sequence[Sequence[str]], label: str, figure: str, role: str, positions: Sequence[int]
    ) -> list[Row]:
        now, rows = self.history.position, list[Row]()
        for number, signs in enumerate(drawing, 1):
            lead = f" {label:<5} {figure:>5}" if number == len(drawing) else ""
            cells = (Span(sign, role + " dim" * (at > now), at) for sign, at in zip(signs, positions, strict=True))
            rows.append([Span(lead.ljust(_LABEL_WIDTH), role), *cells])
        return rows

    def _round_row(self, positions: Sequence[int]) -> Row:
        signs, previous = "", 0
        for index, position in enumerate(positions):
            number = self.moments[position].round
            fits = len(signs) <= index <= len(positions) - len(str(number))
            if number != previous and fits and signs[-1:] in ("", "─"):
                signs, previous = signs + str(number), number
            signs = signs.ljust(index + 1, "─")
        spans = [Span(sign, "dim" if sign == "─" else "cool", at) for sign, at in zip(signs, positions, strict=False)]
        here = bisect_left(positions, positions[bisect_right(positions, self.history.position) - 1])
        spans[here] = Span("▲", "key", positions[here])
        return [Span(" Round".ljust(_LABEL_WIDTH), "cool"), *spans]

    def _mark_row(self, positions: Sequence[int]) -> Row:
        spans = [Span(" ", "", position) for position in positions]
        for position, mark in sorted(self.marks.items(), key=lambda item: -MARKS.index(item[1])):
            spans[bisect_left(positions, position)] = Span(mark.sign, mark.role, position)
        here = self.marks.get(self.history.position)
        lead = Span((f" {here.sign} {here.name}" if here else "").ljust(_LABEL_WIDTH), here.role if here else "")
        return [lead, *spans]

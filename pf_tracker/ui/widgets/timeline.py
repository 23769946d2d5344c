"""A fight from its first step to its last: each side's losses and the chance of winning, over its rounds and marks."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.steps import Step
from pf_tracker.text import percent
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row, Span
from pf_tracker.views.charts import column, scale_for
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


class WinLine(NamedTuple):
    """The party's chance of winning, as far as it has been worked out."""

    at: Callable[[int], float | None]
    """After a number of steps, or None where that is not known."""
    is_rough: bool


class _Track(NamedTuple):
    drawing: list[Row]
    """Each span is one column, and has its position as its target."""
    leads: Callable[[int], Sequence[str]]
    """What stands to the left of each row, at a position."""
    role: str


class _Drawn(NamedTuple):
    """What stays the same from step to step."""

    size: tuple[int, int]
    positions: list[int]
    tracks: list[_Track]
    axis: Row


class _SideHp(NamedTuple):
    label: str
    role: str
    hp: Sequence[int]
    """The side's total at each position."""
    changes: Sequence[Sequence[int]]
    """Its wounds and healing in the step that leads to each position."""

    def leads(self, rows: int, position: int) -> list[str]:
        return [*[""] * (rows - 1), _lead(self.label, str(self.hp[position]))]

    def lost(self, first: int, last: int) -> int:
        """Healing between the two positions does not hide a blow."""
        return -sum(change for changes in self.changes[first + 1 : last + 1] for change in changes if change < 0)

    def was_healed(self, first: int, last: int) -> bool:
        return any(change > 0 for changes in self.changes[first + 1 : last + 1] for change in changes)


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
        self.show(history)

    def show(self, history: History) -> None:
        """The history is at its last step now, and is moved about afterwards. The chances are dropped."""
        self.history, self.last, self.moments = history, history.position, timeline(history)
        self.start = next((index for index, moment in enumerate(self.moments) if moment.round), min(1, self.last))
        """The position at which round 1 begins."""
        standing = (index for index in range(self.last) if not history.amended(index, self.last))
        self.marks = {index + 1: mark for index in standing if (mark := _mark_of(history.steps[index]))}
        party, foes = [moment.party_hp for moment in self.moments], [moment.foes_hp for moment in self.moments]
        of_party, of_foes = (
            [[change for whose, change in moment.changes if whose == side] for moment in self.moments]
            for side in ("party", "foes")
        )
        self._sides = _SideHp("Party", "good", party, of_party), _SideHp("Foes", "bad", foes, of_foes)
        self.show_chances(None)

    def show_chances(self, chances: WinLine | None) -> None:
        self._chances = chances
        self._drawn: _Drawn | None = None

    def fit(self) -> None:
        self.styles.height = len(self._sides) * self._loss_height + self._win_height + 1

    @property
    def _loss_height(self) -> int:
        return 2 if self.app.size.height > 30 else 1

    @property
    def _win_height(self) -> int:
        return self._loss_height + 1 if self._chances else 0

    def positions(self) -> list[int]:
        """The position that each column shows. Set-up gets a sliver, however many steps it took."""
        columns = max(2, (self.size.width or self.app.size.width) - _LABEL_WIDTH - 1 - _SET_UP_COLUMNS)
        steps = self.last - self.start
        fighting = [self.start + index * (steps + 1) // columns for index in range(columns - 1)]
        return [*(index * self.start // _SET_UP_COLUMNS for index in range(_SET_UP_COLUMNS)), *fighting, self.last]

    def _rows(self, width: int, height: int) -> list[Row]:
        if not self._drawn or self._drawn.size != (width, height):
            positions = self.positions()
            win = [self._win_track(self._chances, positions)] if self._chances else []
            tracks = [*self._loss_tracks(positions), *win]
            self._drawn = _Drawn((width, height), positions, tracks, self._axis(positions))
        now, positions, tracks = self.history.position, self._drawn.positions, self._drawn.tracks
        reached = bisect_right(positions, now)
        rows = [
            [Span(lead.ljust(_LABEL_WIDTH), track.role), *row[:reached], *map(_dimmed, row[reached:])]
            for track in tracks
            for lead, row in zip(track.leads(now), track.drawing, strict=True)
        ]
        axis, here, mark = list(self._drawn.axis), bisect_left(positions, positions[reached - 1]), self.marks.get(now)
        axis[here] = Span("▲", "key", positions[here])
        lead = Span(f" {mark.sign} {mark.name}", mark.role) if mark else Span(" Round", "cool")
        return [*rows, [lead._replace(text=lead.text.ljust(_LABEL_WIDTH)), *axis]]

    def _loss_tracks(self, positions: Sequence[int]) -> Iterator[_Track]:
        """Both sides share a scale, so that their spikes can be compared. What set-up changed is left out."""
        stretches = list(pairwise(max(self.start, position) for position in [0, *positions]))
        losses = [[side.lost(first, last) for first, last in stretches] for side in self._sides]
        most, tall = max(1, *map(max, losses)), self._loss_height
        for side, lost in zip(self._sides, losses, strict=True):
            signs = [[column(hp, most, level, tall) for hp in lost] for level in reversed(range(tall))]
            for index, (first, last) in enumerate(stretches):
                if not lost[index] and side.was_healed(first, last):
                    signs[-1][index] = "+"
            drawing = [[Span(sign, side.role, at) for sign, at in zip(row, positions, strict=True)] for row in signs]
            yield _Track(drawing, partial(side.leads, tall), side.role)

    def _win_track(self, line: WinLine, positions: Sequence[int]) -> _Track:
        """Most fights stay between 80% and 100%, so the scale fits the fight."""
        chances, tall = [line.at(position) for position in positions], self._win_height
        known = [chance for chance in chances if chance is not None]
        low, high = scale_for(known) if known else (0, 1)
        # The shape is filled from the nearer edge, or a lost fight would be one solid block.
        cell = _rising if sum(known) < len(known) / 2 else _hanging
        drawing = [
            [
                cell(None if chance is None else (high - chance) / (high - low), row, tall)._replace(target=at)
                for chance, at in zip(chances, positions, strict=True)
            ]
            for row in range(tall)
        ]
        scale = f"{low * 100:.0f}–{high:.0%}" if known else ""
        scale = ("rough…" if known else "working…") if line.is_rough else scale

        def leads(position: int) -> list[str]:
            figure = "" if (chance := line.at(position)) is None else "~" * line.is_rough + percent(chance)
            return [_lead("Win", figure), *[""] * (tall - 2), f" {scale:>11}"]

        return _Track(drawing, leads, "cool")

    def _axis(self, positions: Sequence[int]) -> Row:
        """The marks, and each round's number at the first place in that round where it touches no other sign."""
        spans = [Span("─", "dim", position) for position in positions]
        for position, mark in sorted(self.marks.items(), key=lambda item: -MARKS.index(item[1])):
            spans[bisect_left(positions, position)] = Span(mark.sign, mark.role, position)
        written = 0
        for index, position in enumerate(positions):
            number = self.moments[position].round
            end = index + len(str(number))
            is_clear = all(span.text == "─" for span in spans[max(0, index - 1) : end + 1])
            if number != written and end < len(spans) and is_clear:
                spans[index:end] = (Span(digit, "cool", position) for digit in str(number))
                written = number
        return spans


def _lead(label: str, figure: str) -> str:
    return f" {label:<5} {figure:>5}"


def _dimmed(span: Span) -> Span:
    return Span(span.text, f"{span.role} dim", span.target)


def _rising(depth: float | None, row: int, rows: int) -> Span:
    """One cell of a shape that stands on the floor, with its top that share of the way down."""
    eighths = 0 if depth is None else max(1, round((1 - depth) * rows * 8))
    return Span(column(eighths, 8 * rows, rows - 1 - row, rows), "cool")


def _hanging(depth: float | None, row: int, rows: int) -> Span:
    """One cell of a shape that hangs by that share. Fonts lack upper blocks, so lower ones are reversed."""
    eighths = 0 if depth is None else max(1, round(depth * rows * 8)) - 8 * row
    if 1 < eighths < 8:
        return Span(column(8 - eighths, 8), "cool chosen")
    return Span(" " if eighths < 1 else "▔" if eighths == 1 else "█", "cool")

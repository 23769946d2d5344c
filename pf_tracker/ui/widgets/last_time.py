"""Where the campaign stands, in the room of an empty Foes pane."""

from collections.abc import Sequence

from rich.cells import cell_len

from pf_tracker.text import clean
from pf_tracker.ui.toolkit.rows import Row, Run, Span, clipped, wrapped
from pf_tracker.views.last_time import Matter, Point


def matter_rows(matters: Sequence[Matter], width: int, height: int) -> list[Row]:
    """Every matter has a row. They take turns at the spare ones, so that a long one crowds out no other."""
    column = max(cell_len(matter.label) for matter in matters) + 2
    room = max(1, width - column)
    wanted = [len(_in_full(matter.points[:height], room)) if matter.weight else 1 for matter in matters]
    turns = sorted((row / matters[place].weight, place) for place, rows in enumerate(wanted) for row in range(1, rows))
    extra = [place for _, place in turns[: max(0, height - len(matters))]]
    return [
        [Span(f" {'' if number else matter.label}".ljust(column), "warn" if matter.pressing else "cool"), *row]
        for place, matter in enumerate(matters)
        for number, row in enumerate(_fitted(matter, room, 1 + extra.count(place)))
    ]


def _in_full(points: Sequence[Point], width: int) -> list[Row]:
    return [row for point in points for row in _wrapped(point, width)]


def _wrapped(point: Point, width: int) -> list[Row]:
    return wrapped(point.text, width, target=Run(point.command) if point.command else None, indent=1)


def _fitted(matter: Matter, width: int, height: int) -> list[Row]:
    """As many points as there are rows, with a count of the rest. The first ones get any rows that are left."""
    shown, hidden = matter.points[:height], len(matter.points) - height
    spare, rows = height - len(shown), list[Row]()
    for place, point in enumerate(shown, 1):
        more = f" ({hidden} more)" if hidden > 0 and place == height else ""
        whole = _wrapped(point, width)
        kept, rest = whole[: min(spare, len(whole) - 1)], whole[min(spare, len(whole) - 1) :]
        words = " ".join("".join(span.text for span in row).strip() for row in rest)
        last = " " * bool(kept) + clipped(clean(words), width - len(more) - bool(kept))
        rows += [*kept, [Span(last, "", rest[0][-1].target), Span(more, "dim")]]
        spare -= len(kept)
    return rows

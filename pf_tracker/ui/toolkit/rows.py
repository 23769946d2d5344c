"""Rows of styled text. Nothing is parsed as markup, so a name can hold any character."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.style import Style
from textual.color import Color

from pf_tracker.game.presentation import Fact
from pf_tracker.text import clean


class Span(NamedTuple):
    """A piece of text in one style, as Rich's `Segment` is. A row is a list of them."""

    text: str
    role: str = ""
    """Names from `Palette`, separated by spaces."""
    target: object = None
    """What a click on it means."""


class News(NamedTuple):
    """What a screen says at its foot, until the next key."""

    text: str = ""
    role: str = ""


class Run(NamedTuple):
    """As a span's target on the tracker's screen: a click on it starts this command."""

    command: str


Row = list[Span]

_BREAKS = re.compile(r"(?<![→@]) (?!→|[AH]P\b)")
"""Spaces that a line may break at: `9 → 4 HP` stays whole."""


class Palette(dict[str, Style]):
    """The style of each role under a theme. Roles combine: `bad strong`."""

    def __init__(self, theme: Mapping[str, str], base: Style) -> None:
        def colour(name: str) -> Style:
            return Style(color=Color.parse(theme[name]).rich_color)

        self._base = base
        self._roles = {
            "strong": Style(bold=True),
            "dim": Style(dim=True),
            "chosen": Style(reverse=True),
            "struck": Style(strike=True),
            "lit": Style(bgcolor=Color.parse(theme["panel"]).rich_color),
            "odd": colour("text-secondary"),
            "good": colour("text-success"),
            "warn": colour("text-warning"),
            "bad": colour("text-error"),
            "cool": colour("text-primary"),
            "accent": colour("text-accent"),
        }
        self._roles["key"] = self._roles["accent"] + self._roles["strong"]

    def __missing__(self, role: str) -> Style:
        self[role] = Style.combine([self._base, *(self._roles[name] for name in role.split())])
        return self[role]


def width_of(row: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in row)


def clipped(text: str, width: int) -> str:
    """With an ellipsis for the words that do not fit. A number at the end is kept: it tells copies apart."""
    if cell_len(text) <= width:
        return text
    number = None if "," in text else re.search(r" ×?[0-9]+$", text)
    tail = f"…{number[0].lstrip()}" if number and len(number[0]) < width - 1 else "…"
    room = width - len(tail)
    whole_words = set_cell_size(text, max(0, room + 1)).rpartition(" ")[0].rstrip()
    return (whole_words or set_cell_size(text, room).rstrip()) + tail if width > 0 else ""


def clipped_apart(names: list[str], width: int) -> list[str]:
    """Names that would be clipped alike lose their first words instead."""

    def told_apart(name: str) -> str:
        alike = {other for other in names if clipped(other, width) == clipped(name, width)}
        shared = zip(*(other.split()[:-1] for other in alike), strict=False)
        dropped = len(list(takewhile(lambda words: len(set(words)) == 1, shared))) if len(alike) > 1 else 0
        return clipped("…" + " ".join(name.split()[dropped:]) if dropped else name, width)

    return list(map(told_apart, names))


def padded(text: str, width: int) -> str:
    """Clipped or filled out to exactly that width."""
    return set_cell_size(clipped(text, width), max(0, width))


def spread(left: Row, right: Row, width: int) -> Row:
    """One row, with these at its two ends."""
    return [*left, Span(" " * max(1, width - width_of(left) - width_of(right))), *right]


def wrapped(text: str, width: int, role: str = "", target: object = None, indent: int = 0) -> list[Row]:
    """Text broken between words. Rows after the first are indented."""
    return flowed((Span(word, role, target) for word in _BREAKS.split(clean(text))), width, indent=indent)


def flowed(
    items: Iterable[Span | Row], width: int, gap: int = 1, indent: int = 0, lead: Sequence[Span] = ()
) -> list[Row]:
    """Items side by side, going on to a new row when one is full. `lead` begins the first row."""
    indent = min(indent, width // 2)
    rows, used, fresh = [list(lead)], width_of(lead), True
    for item in _no_wider_than(items, max(2, width - indent)):
        size = width_of(item)
        if used + size + (0 if fresh else gap) > width and (used > indent or not fresh):
            rows.append([Span(" " * indent)])
            used, fresh = indent, True
        for span in item if fresh else [Span(" " * gap, item[0].role.replace("chosen", ""), item[0].target), *item]:
            _append(rows[-1], span)
        used, fresh = used + size + (0 if fresh else gap), False
    return rows


def _append(row: Row, span: Span) -> None:
    if row and row[-1][1:] == span[1:]:
        row[-1] = Span(row[-1].text + span.text, span.role, span.target)
    else:
        row.append(span)


def _no_wider_than(items: Iterable[Span | Row], width: int) -> Iterator[Row]:
    for item in items:
        if not isinstance(item, Span):
            yield item
        elif cell_len(item.text) <= width:
            yield [item]
        else:
            yield from ([item._replace(text=part)] for part in chop_cells(item.text, width))


def labelled(facts: Sequence[tuple[str, str] | Fact], width: int, column: bool = True) -> list[Row]:
    """A sheet or stat block. With `column`, the texts line up beside their labels."""
    label_width = min(max((cell_len(fact[0]) for fact in facts), default=0), width // 3)
    rows = []
    for label, text, _, estimate, _ in (Fact(*fact) for fact in facts):
        lead = f"{padded(label, label_width)}  " if column else f"{clipped(label, width // 2)} ".lstrip()
        marked = f"~ estimate: {clean(estimate)}" if estimate else ""
        words = [*map(Span, clean(text).split(" ")), *(Span(word, "warn") for word in marked.split())]
        rows += flowed(words, width, indent=label_width + 2 if column else 1, lead=[Span(lead, "cool")])
    return rows


def lit(row: Row, width: int = 0) -> Row:
    """The row on a lighter background, filled out to that width."""
    return [span._replace(role=f"lit {span.role}") for span in (*row, Span(" " * (width - width_of(row))))]

"""Frames of a terminal as one looping SVG, with no script and no font of its own, so that an <img> plays it."""

import re
from collections import defaultdict
from html import escape
from itertools import accumulate, groupby
from typing import NamedTuple

from textual.strip import Strip

_WIDTH, _HEIGHT, _BASELINE = 9, 18, 14
_FONTS = "Menlo,Consolas,'DejaVu Sans Mono',monospace"
_STROKES = {"│": "m4.5 0v18", "╭": "m4.5 18v-9h4.5", "╮": "m0 9h4.5v9", "╰": "m4.5 0v9h4.5", "╯": "m0 9h4.5v-9"}
"""Borders are drawn, since a reader's font may leave gaps between them."""
_PIECES = re.compile(r"[!-~]+(?: [!-~]+)*|(\S)\1*")
"""Any other character may come from a font of another width, so it does not share a piece with words."""


class Frame(NamedTuple):
    rows: list[Strip]
    seconds: float


def animated_svg(frames):
    """Each distinct row is written once, with the times at which it shows. Unanimated, it is the first frame."""
    *starts, total = accumulate((frame.seconds for frame in frames), initial=0)
    showings = defaultdict(set)
    for number, frame in enumerate(frames):
        for y, row in enumerate(frame.rows):
            showings[y, _drawn(row)].add(number)
    groups = []
    for (y, drawing), numbers in showings.items():
        states = ("visible" if number in numbers else "hidden" for number in range(len(frames)))
        changes = [next(run) for _, run in groupby(zip(states, starts, strict=True), lambda pair: pair[0])]
        values, times = ";".join(state for state, _ in changes), ";".join(f"{at / total:.4f}" for _, at in changes)
        groups.append(
            f'<g transform="translate(0 {y * _HEIGHT})" visibility="{changes[0][0]}">'
            f'<animate attributeName="visibility" values="{values}" keyTimes="{times}" calcMode="discrete" '
            f'dur="{total:.1f}s" repeatCount="indefinite"/>{drawing}</g>'
        )
    width, height = frames[0].rows[0].cell_length * _WIDTH, len(frames[0].rows) * _HEIGHT
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="{_FONTS}" font-size="15"><style>rect{{shape-rendering:crispEdges}}path{{fill:none}}</style>'
    )
    return "\n".join([head, *groups, "</svg>\n"])


def _colours(style):
    ink, paper = ((colour.get_truecolor().hex if colour else "none") for colour in (style.color, style.bgcolor))
    return (paper, ink) if style.reverse else (ink, paper)


def _drawn(row):
    papers, marks, column = [], [], 0
    for segment in row.simplify():
        ink, paper = _colours(segment.style)
        papers += [paper] * len(segment.text)
        for piece in _PIECES.finditer(segment.text):
            marks.append(_mark(piece[0], (column + piece.start()) * _WIDTH, ink, segment.style.bold))
        column += len(segment.text)
    grounds, x = [], 0
    for paper, cells in groupby(papers):
        width = len(list(cells)) * _WIDTH
        grounds.append(f'<rect x="{x}" width="{width}" height="{_HEIGHT}" fill="{paper}"/>')
        x += width
    return "".join([*grounds, *marks])


def _mark(text, x, ink, is_bold):
    width = len(text) * _WIDTH
    if text[0] == "─":
        return f'<path d="M{x} 9h{width}" stroke="{ink}"/>'
    if text[0] in _STROKES:
        strokes = "".join(f"M{left} 0{_STROKES[text[0]]}" for left in range(x, x + width, _WIDTH))
        return f'<path d="{strokes}" stroke="{ink}"/>'
    if text[0] == "■":
        return f'<rect x="{x}" y="5" width="{width}" height="9" fill="{ink}"/>'
    weight = ' font-weight="bold"' if is_bold else ""
    return f'<text x="{x}" y="{_BASELINE}" textLength="{width}" fill="{ink}"{weight}>{escape(text, quote=False)}</text>'

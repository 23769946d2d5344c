"""The rows at the foot of the tracker: news and offers at rest, and the preview while a command is made."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pf_tracker.game.verbs import Option
from pf_tracker.ui.toolkit.hints import Hint, Press, key_hints
from pf_tracker.ui.toolkit.rows import News, Row, Span, clipped, flowed, spread, width_of, wrapped
from pf_tracker.ui.widgets.composer import Composer

HEIGHT = 3
_CANCEL = Hint("escape", "cancel")
_MOST_ROWS = 8


class Notice(NamedTuple):
    """Something that stays in the bar for as long as it holds."""

    lead: Row
    text: str
    tail: Sequence[Span] = ()


def _notice_rows(notice: Notice, width: int) -> list[Row]:
    words = [Span(word, "strong") for word in clipped(notice.text, max(1, width * 2 - 50)).split()]
    return flowed([*words, *([list(notice.tail)] if notice.tail else [])], width, 1, 3, [Span(" "), *notice.lead])


def _text_rows(text: str, role: str, width: int) -> list[Row]:
    rows = wrapped(text[: width * _MOST_ROWS], width - 2, role) if text else []
    return [[Span(" "), *row] for row in rows[: _MOST_ROWS - 2]]


def _stacked(rows: list[Row], foot: Row) -> list[Row]:
    return [*rows, *[[]] * (HEIGHT - 1 - len(rows)), foot]


def resting_rows(
    news: News, notices: Sequence[Notice], offers: Mapping[str, Option], hints: Sequence[Hint], width: int
) -> list[Row]:
    chips = []
    for digit, offer in offers.items():
        label = clipped(f"{offer.label} ({offer.note})" if offer.note else offer.label, width - 6)
        chips.append([Span(f" {digit} ", "key chosen", Press(digit)), Span(f" {label}", "strong", Press(digit))])
    offered = flowed(chips, width, 2, 1, [Span(" ")]) if chips else []
    noticed = [row for notice in notices for row in _notice_rows(notice, width)]
    rows = [*_text_rows(*news, width), *noticed]
    if len(rows) >= HEIGHT - 1 and len(offered) == 1 and width_of([*rows[-1], *offered[0]]) + 2 <= width:
        offered = [[*rows.pop(), Span("  "), *offered[0]]]  # A taller bar would move everything above it.
    return _stacked([*rows, *offered], key_hints(hints, width, last=3))


def composing_rows(composer: Composer, outlook: News, width: int) -> list[Row]:
    rows = _text_rows(*outlook, width)
    if outlook.role == "dim":
        rows = rows[:1] if composer.completions else rows[:2]
    if composer.mode == "picking":
        rows = [*rows[:1], [Span(" Press a tag, click, or move with ↑↓ and Enter. Tab types a name instead.", "dim")]]
    elif composer.completions and len(rows) < 2:
        rows.append(_completion_row(composer, width))
    prompt = Span(" › ", "key")
    line = [prompt, *composer.editor.row(width - len(prompt.text))]
    if composer.mode == "picking":
        line[2] = Span(f"{composer.tag_so_far}who?", "key chosen")
    hints = key_hints([_CANCEL] if composer.mode == "picking" else [Hint("enter", "do it"), _CANCEL], width)
    return _stacked(rows, spread(line, hints, width) if width_of(line) + width_of(hints) < width else line)


def rolling_rows(news: News, sheet: list[Row], entry: Row, width: int, height: int) -> list[Row]:
    """It does not shrink while the sheet is open, since each new height repaints the whole screen."""
    rows = [*sheet, *_text_rows(*news, width)]
    return [*[[]] * (height - 1 - len(rows)), *rows, entry]


def _completion_row(composer: Composer, width: int) -> Row:
    """What the chosen one means comes ahead of the others' names."""
    index, completions = composer.completion_index, composer.completions
    hint = completions[index or 0].hint if index is not None or len(completions) == 1 else ""
    row = [Span(" Tab ", "key", Press("tab"))]
    for number in range(max(0, (index or 0) - (0 if hint else 2)), len(completions)):
        label = completions[number].label
        if number != (index or 0) and width_of(row) + len(label) + len(hint) + 4 > width:
            row.append(Span("…" if hint else " …", "dim"))
            break
        row += [Span(" "), Span(label, "chosen" if number == index else "cool", number), Span(" ")]
    return [*row, Span(clipped(f" {hint}", width - width_of(row)), "dim")] if hint else row

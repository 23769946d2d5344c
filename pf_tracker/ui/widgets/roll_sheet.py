"""The rolls that a command waits for, as rows of the bar."""

from collections.abc import Callable

from pf_tracker.dice import Ask, Roll
from pf_tracker.fight.model import Fight
from pf_tracker.ui.toolkit.hints import Hint, key_hints
from pf_tracker.ui.toolkit.rows import Row, Span, clipped, lit, spread, width_of, wrapped
from pf_tracker.ui.widgets.waiting_rolls import WaitingRolls
from pf_tracker.views.prompts import outcome_word, purpose, request


def sheet_rows(fight: Fight, rolls: WaitingRolls, elsewhere: Callable[[Ask], bool], width: int, most: int) -> list[Row]:
    """Those answered, then those to come, which have their place as target. The current one is given in full."""
    current, asks = rolls.current, rolls.sheet.asks
    done = [_answered_row(fight, ask, roll, width) for ask, roll in rolls.sheet.answered]
    first = max(0, asks.index(current) - most + 1)
    rows = []
    for place, ask in list(enumerate(asks))[first : first + most]:
        lead = [Span(" ▶" if ask is current else "  ", "key", place), Span(_tag(fight, ask), "key", place)]
        remark = Span("  on their phone" if elsewhere(ask) else "", "cool")
        text, room = request(fight, ask), width - width_of([*lead, remark])
        if ask is current:
            head, *rest = wrapped(text, room, "strong", place)
            whole = [[*lead, *head, remark], *([Span(" " * width_of(lead), "", place), *row] for row in rest)]
            rows += [lit(row, width) for row in whole]
        else:
            rows.append([*lead, Span(clipped(text, room), "", place), remark])
    return [*done[max(0, len(done) + len(rows) - most) :], *rows]


def _tag(fight: Fight, ask: Ask) -> str:
    return " " if ask.who is None else f"{fight[ask.who].tag} "


def _answered_row(fight: Fight, ask: Ask, roll: Roll, width: int) -> Row:
    name = "" if ask.who is None else fight[ask.who].name
    text = f"  ✓ {name} {purpose(fight, ask)}: {' '.join(map(str, roll.said))}"
    outcome = Span(f"  {outcome_word(ask, roll)}", "strong")
    return [Span(clipped(text, width - len(outcome.text)), "dim"), outcome]


def entry_row(rolls: WaitingRolls, width: int) -> Row:
    ask, waiting = rolls.current, len(rolls.sheet.asks)
    prompt = Span(f" {ask.pool} › ", "key")
    line = [prompt, *rolls.editor.row(width - len(prompt.text))]
    hints = [Hint("enter", "take it" if rolls.editor.text else "app rolls")]
    hints += [Hint("tab", f"app rolls all {waiting}")] if waiting > 1 else []
    hints += [Hint("+", "pass"), Hint("-", "fail")] if ask.judge else []
    hints += [Hint("down", "or a tag: another", "↑↓")] if waiting > 1 else []
    return spread(line, key_hints([*hints, Hint("escape", "cancel")], width - width_of(line) - 1, last=1), width)

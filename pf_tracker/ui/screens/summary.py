"""A fight's summary."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant
from pf_tracker.game.ruleset import Game
from pf_tracker.text import listed
from pf_tracker.ui.toolkit.panel import Draw
from pf_tracker.ui.toolkit.reader import Reader
from pf_tracker.ui.toolkit.rows import Row, Span, padded, wrapped
from pf_tracker.ui.widgets.log import entry_rows
from pf_tracker.views.log import entries
from pf_tracker.views.state import phase_text
from pf_tracker.views.tally import COLUMNS, tallies


class _Summary(Reader):
    """It opens unasked, so it gives way to a command that the GM goes on to type."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("colon", "command", show=False)]

    def __init__(self, title: str, draw: Draw, begin_a_command: Callable[[], None]) -> None:
        super().__init__(title, draw)
        self._begin_a_command = begin_a_command

    def action_command(self) -> None:
        self.action_close()
        self._begin_a_command()


def summary(game: Game, history: History, begin_a_command: Callable[[], None] = lambda: None) -> Reader:
    """What the end of the fight rolled, if it has ended, then everyone's figures."""
    fight, counted = history.fight, tallies(history, history.position)
    steps = history.in_effect(0, history.position)
    endings = [step for step in steps if any(isinstance(event, e.Ended) for event in step.events)]
    aftermath = [entry for step in endings for entry in entries(game, fight, step) if entry.kind != "turn"]
    dead = [member.name for member in fight.party() if member.status == "dead"]

    def health(each: Combatant) -> str:
        return f"{each.hp}/{each.max_hp}" if each.up else game.presentation.status_word(each)

    columns = ("HP", *COLUMNS)
    table = [(tally.combatant, [health(tally.combatant), *tally.cells]) for tally in counted]
    sizes = [max(5, *map(len, column)) + 1 for column in zip(columns, *(cells for _, cells in table), strict=True)]

    def draw(width: int, _: int) -> list[Row]:
        rows = wrapped(f"Dead: {listed(dead)}.", width, "bad strong") if dead else []
        rows += [row for entry in aftermath for row in entry_rows(entry, width, whole=True)]
        name_width = max(6, width - sum(sizes))
        rows += [[]] if rows else []
        rows.append([Span(" " * name_width + "".join(map(str.rjust, columns, sizes)), "cool strong")])
        for each, cells in table:
            name = Span(padded(each.name, name_width), "strong" if each.stays else "")
            rows.append([name, Span("".join(map(str.rjust, cells, sizes)), "" if each.up else "dim")])
        return rows

    return _Summary(phase_text(fight), draw, begin_a_command)

"""The players' view, for a second terminal. It only reads."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.live import LiveFight
from pf_tracker.commands.session.on_show import view_of
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.toolkit.panel import Box, Panel
from pf_tracker.ui.toolkit.rows import Row, Span, clipped, flowed, padded, spread, width_of, wrapped
from pf_tracker.ui.toolkit.view import View
from pf_tracker.views.players.view import OUT, Figure

_LOOK_EVERY = 0.2
_WOUND_ROLES = ("good", "good", "warn", "bad", "bad strong", "dim")
_SIDE_ROLES = {"party": "good", "foes": "bad"}
_WIDEST_BAR, _FRAME = 20, 2


class Watch(View):
    DEFAULT_CSS = """
    Watch #turn { height: 4; padding: 0 1; }
    Watch #sides { layout: horizontal; height: 8; }
    Watch #party, Watch #foes { padding: 0 1; }
    Watch #story { height: 1fr; padding: 0 1; border: round $primary 40%; border-title-color: $text-primary; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "close", "quit")]

    def __init__(self, campaign: Campaign, file: FightFile | None) -> None:
        super().__init__()
        self._campaign, self._live = campaign, LiveFight(campaign, file)
        self._view = view_of(campaign, self._live.file)
        self._sides = Box(
            Panel(lambda width, height: _figure_rows(self._view.party, width, height), "party", "Party"),
            Panel(lambda width, height: _figure_rows(self._view.foes, width, height), "foes", "Foes"),
            id="sides",
        )

    def compose(self) -> ComposeResult:
        self._fit()
        yield Panel(self._heading_rows, "heading")
        yield Panel(self._turn_rows, "turn")
        yield self._sides
        yield Panel(self._story_rows, "story", "What just happened")

    def on_mount(self) -> None:
        self.set_interval(_LOOK_EVERY, self._look)

    def on_resize(self) -> None:
        self._fit()

    def _look(self) -> None:
        if self._live.poll():
            self._view = view_of(self._campaign, self._live.file)
            self._fit()
            self.redraw()

    def _fit(self) -> None:
        """The sides get a blank row between figures if that still leaves the story half the screen."""
        height = self.app.size.height
        rows = max(map(_rows_needed, (self._view.party, self._view.foes)))
        airy = rows + max(len(self._view.party), len(self._view.foes)) - 1
        self._sides.styles.height = max(1, min(airy if airy < height // 2 - 2 else rows, height - 12)) + _FRAME

    def _heading_rows(self, width: int, _: int) -> list[Row]:
        view = self._view
        title = Span(clipped(view.title, max(0, width - cell_len(view.phase) - 14)))
        return [spread([Span(f" {view.phase}  ", "strong"), title], [Span("q quits ", "dim")], width)]

    def _turn_rows(self, width: int, _: int) -> list[Row]:
        view, turn = self._view, list[Span]()
        if view.acting:
            turn += [Span(f" ▶ {clipped(view.acting, width // 2)}'s turn ", "accent strong chosen"), Span("   ")]
        elif not view.order:
            turn.append(Span(f" {view.phase} ", "accent strong chosen"))
        if view.up_next:
            turn += [Span("Next: ", "dim"), Span(view.up_next, "strong")]
        places = [
            Span(place.name, f"{_SIDE_ROLES[place.side]} {'strong chosen' * place.acting}") for place in view.order
        ]
        order = flowed(([Span("› ", "dim"), place] if index else place for index, place in enumerate(places)), width)
        acting = next((y for y, row in enumerate(order) if any("chosen" in span.role for span in row)), 0)
        return [[], turn, *order[max(0, min(acting, len(order) - 2)) :][:2]]

    def _story_rows(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        for line in self._view.story:
            role = f"{line.tone.replace('plain', '')} {'strong' if line.latest else ''}"
            lead = Span("▌" if line.latest else " ", "accent")
            rows += [[lead, *row] for row in wrapped(line.text, width - 1, role, indent=2)]
        return rows[:height]


def _rows_needed(figures: Sequence[Figure]) -> int:
    return sum(1 + bool(figure.conditions) for figure in figures)


def _figure_rows(figures: Sequence[Figure], width: int, height: int) -> list[Row]:
    """Nobody is there to scroll, so those who do not fit are counted."""
    name_width = min(max((cell_len(figure.name) for figure in figures), default=0), width // 2)
    hp_width = max((len(f"{figure.hp}/{figure.max_hp}") for figure in figures if figure.max_hp), default=0)
    line = partial(_figure_line, width=width, name_width=name_width, hp_width=hp_width)
    needed, rows = _rows_needed(figures), list[Row]()
    for figure in figures:
        conditions = ", ".join(figure.conditions)
        if needed > height and conditions:
            row = line(figure, with_bar=False)
            rows.append([*row, Span(clipped(f"  {conditions}", width - width_of(row)), "warn")])
        else:
            rows += [line(figure), *[[Span(clipped(f"    {conditions}", width), "warn")]] * bool(conditions)]
        rows += [[]] * (needed + len(figures) - 1 <= height)
    if len(figures) > height:
        rows[height - 1 :] = [[Span(f"  and {len(figures) - height + 1} more", "dim")]]
    return rows[:height]


def _figure_line(figure: Figure, width: int, name_width: int, hp_width: int, with_bar: bool = True) -> Row:
    role = _WOUND_ROLES[figure.wound]
    name = Span(padded(figure.name, name_width) + "  ", "dim" if figure.wound == OUT else "strong")
    row = [Span("▶ " if figure.acting else "  ", "accent"), name]
    if figure.hp is None or figure.max_hp is None or figure.wound == OUT:
        return [*row, Span(figure.word, role)]
    row.append(Span(f"{figure.hp}/{figure.max_hp}".rjust(hp_width), f"{role} strong"))
    cells = min(_WIDEST_BAR, width - width_of(row) - 1) * with_bar
    filled = -(-cells * figure.hp // figure.max_hp)
    return [*row, Span(" " + "■" * filled, role), Span("·" * (cells - filled), "dim")] if cells > 0 else row

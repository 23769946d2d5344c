"""The panels of a fight, laid out for the room there is. Live play and replay share them."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Size
from textual.message import Message

from pf_tracker.fight.history import History
from pf_tracker.fight.model import Side
from pf_tracker.ui.toolkit.panel import Box, Draw, Panel
from pf_tracker.ui.toolkit.rows import Row, Span, clipped, spread, width_of
from pf_tracker.ui.widgets import cards
from pf_tracker.ui.widgets.detail import detail_rows
from pf_tracker.ui.widgets.log import LogPanel
from pf_tracker.ui.widgets.order import order_rows, ribbon_row
from pf_tracker.ui.widgets.picture import Picture
from pf_tracker.views.state import phase_text

_LEAST_BELOW, _LEAST_UNDER_A_TALL_BAR, _A_CROWD = 8, 6, 20
_ROOM_FOR_THE_ORDER, _STAND_IN_ROWS = 110, 22


class StandIn(NamedTuple):
    """What the Foes pane shows while it has no foes."""

    title: str
    draw: Draw


class Board(Box):
    class CombatantPicked(Message):
        def __init__(self, who: int) -> None:
            super().__init__()
            self.who = who

    class StepPicked(Message):
        """A line of the log was clicked. `position` counts the steps up to and including its own."""

        def __init__(self, position: int) -> None:
            super().__init__()
            self.position = position

    def __init__(self, picture: Picture, history: History) -> None:
        super().__init__()
        self.picture, self.history = picture.after(history.last), history
        self._details: tuple[object, object, list[Row]] = (None, None, [])
        self._tallest: dict[Size, int] = {}
        """For each size of the terminal. A bar that grows for a moment takes its room from the log alone."""
        self._beside: tuple[Draw, str] | None = None
        self.in_place_of_foes: StandIn | None = None
        """It takes effect at the next `show`."""
        self.order = Panel(lambda *size: order_rows(self.picture, *size), "order", "Initiative")
        self.ribbon = Panel(lambda width, _: [ribbon_row(self.picture, width)], "ribbon")
        self.party = Panel(lambda *size: cards.side_rows(self.picture, "party", *size), "party")
        self.foes = Panel(self._foes_rows, "foes")
        self.detail = Panel(self._detail_rows, "detail")
        self.log_panel = LogPanel(self.picture, history)
        self._upper, self._lower = Box(self.order, self.party, self.foes, id="upper"), Box(id="lower")

    def compose(self) -> ComposeResult:
        self.show(self.picture, self.history)
        yield self.ribbon
        yield self._upper
        with self._lower:
            yield self.detail
            yield self.log_panel

    def show(self, picture: Picture, history: History) -> None:
        self.log_panel.follow_fight(picture, history)
        if self._subject(picture) != self._subject(self.picture):
            self.detail.top = 0
        self.picture, self.history = picture.after(history.last), history
        self.order.follow = picture.fight.active
        self.party.follow = self.foes.follow = self._subject(picture)
        self._set_titles()
        self._share_room()

    def show_beside_log(self, draw: Draw | None, title: str = "") -> None:
        """Put something else, which needs more room, where the detail pane is."""
        self._beside = (draw, title) if draw else None
        self.set_class(draw is not None, "-wide-detail")
        self._set_titles()
        self._share_room()

    def on_panel_picked(self, picked: Panel.Picked) -> None:
        if isinstance(picked.target, int):
            picked.stop()
            self.post_message(
                (self.StepPicked if picked.panel is self.log_panel else self.CombatantPicked)(picked.target)
            )

    def on_mount(self) -> None:
        self._share_room()

    def on_resize(self) -> None:
        self._share_room()

    def _height(self) -> int:
        """Known before the first layout too, which then need not be done twice."""
        if self.size.height or not self.is_attached:
            return self.size.height
        others = (sibling.styles.height for sibling in self.siblings if sibling.display)
        return self.app.size.height - sum(int(height.value) for height in others if height)

    def _share_room(self) -> None:
        """The upper panels get what the combatants need, and the log the rest. A change repaints the whole screen."""
        if not self.is_attached:
            return
        picture, wide = self.picture, self.app.size.width >= _ROOM_FOR_THE_ORDER
        self.order.display, self.ribbon.display = wide, not wide
        actual = self._height() - (not wide)
        height = self._tallest[self.app.size] = max(actual, self._tallest.get(self.app.size, 0))
        party, foes = (picture.fight.present(side) for side in ("party", "foes"))
        self.set_class(len(foes) >= _A_CROWD, "-crowded")
        self.detail.display = bool(picture.fight.order or self._beside)
        per_card, kinds = 3 if height >= 30 else 2, len({foe.kind for foe in foes})
        needed = 1 + max(
            per_card * len(party),
            _STAND_IN_ROWS if self.in_place_of_foes else 0,
            (len(foes) + kinds + 4) // 4 * 4,
            (len(party) + (len(foes) if wide else kinds) + 8) // 4 * 4,
        )
        below = len(party) + 6 if self._beside else max(_LEAST_BELOW, height * 2 // 5)
        upper = min(max(needed, height * 2 // 5), max(0 if self._beside else height // 2, height - below))
        upper = max(3, min(upper, actual - min(_LEAST_UNDER_A_TALL_BAR, height - upper)))
        if self._upper.styles.height is None or self._upper.styles.height.value != upper:
            self._upper.styles.height = upper

    def _set_titles(self) -> None:
        picture, who = self.picture, self._subject(self.picture)
        self.detail.set_title(self._beside[1] if self._beside else picture.fight[who].name if who else "")
        self.party.set_title(_side_title(picture, "party"))
        self.foes.set_title(self.in_place_of_foes.title if self.in_place_of_foes else _side_title(picture, "foes"))
        self.foes.set_class(self.in_place_of_foes is not None, "-no-foes")

    @staticmethod
    def _subject(picture: Picture) -> int | None:
        return picture.selected or picture.fight.active or next(iter(picture.fight.order), None)

    def _foes_rows(self, width: int, height: int) -> list[Row]:
        if self.in_place_of_foes:
            return self.in_place_of_foes.draw(width, height)
        return cards.side_rows(self.picture, "foes", width, height)

    def _detail_rows(self, width: int, height: int) -> list[Row]:
        if self._beside:
            return self._beside[0](width, height)
        who = self._subject(self.picture)
        fight, drawn_for, _ = self._details
        if fight is not self.picture.fight or drawn_for != (who, width, height):
            rows = detail_rows(self.picture, self.picture.fight[who], width, height) if who else []
            self._details = self.picture.fight, (who, width, height), rows
        return self._details[2]


def _side_title(picture: Picture, side: Side) -> str:
    members = [member for member in picture.fight.present(side) if not member.benched]
    standing = sum(member.up for member in members)
    return side.title() + (f" · {standing} of {len(members)} up" if standing < len(members) else "")


def heading(picture: Picture, name: str, right: Row, width: int) -> Row:
    """The top line: the round and whose turn it is come first, since the GM only glances."""
    fight = picture.fight
    left = [Span(f" {phase_text(fight)} ", "key chosen")]
    if fight.acting:
        left.append(Span(f" ▶ {clipped(fight.acting.name, width // 2)} ", "key"))
    if picture.up_next and width >= _ROOM_FOR_THE_ORDER:
        left.append(Span(f" ▷ {clipped(fight[picture.up_next].name, width // 4)} ", "dim"))
    room = width - width_of(left) - width_of(right) - 4
    return spread(left, [Span(f"{clipped(name, room)}  "), *right, Span(" ")], width)

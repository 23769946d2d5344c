"""The one widget that everything is drawn in: it asks a function for rows, and repaints those that changed."""

from collections.abc import Callable
from itertools import groupby, zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from pf_tracker.ui.toolkit.cursor import ListCursor, scrolled_to
from pf_tracker.ui.toolkit.hints import Press
from pf_tracker.ui.toolkit.rows import Palette, Row

Draw = Callable[[int, int], list[Row]]
"""Takes the width and height. Rows past the height are scrolled to."""

_ROWS_A_NOTCH = 2


class Box(Widget):
    """A widget that Textual never scrolls, so that a new size need not cost a second layout and a second paint."""

    virtual_size = Reactive(Size(), repaint=False)


class Panel(Box):
    """It shows the rows that `draw` gives, and is placed and framed by the stylesheet like any other widget."""

    ALLOW_SELECT = False

    class Picked(Message):
        """A span that has a target was clicked."""

        def __init__(self, panel: "Panel", target: object) -> None:
            super().__init__()
            self.panel, self.target = panel, target

        @property
        def control(self) -> "Panel":
            return self.panel

    def __init__(self, draw: Draw, id: str, title: str = "") -> None:
        super().__init__(id=id)
        self.rows: list[Row] = []
        self.top = 0
        self.follow: object = None
        """A target that is kept in view, until the GM scrolls away."""
        self._draw = draw
        self._shown: list[Row] = []
        self._palette: Palette | None = None
        self._titles = ("", "")
        self._drawn_for = Size()
        self.set_title(title)

    def set_title(self, title: str, subtitle: str | None = None) -> None:
        titles = (title, self._titles[1] if subtitle is None else subtitle)
        if titles != self._titles:
            self._titles = titles
            self.border_title, self.border_subtitle = map(Content, titles)

    def redraw(self) -> None:
        """Ask for the rows again. This takes the place of `refresh` and `update`."""
        self._drawn_for = width, height = self.size
        if width < 1 or height < 1:
            return
        self.rows = self._draw(width, height)
        if self.follow is not None and len(self.rows) > height:
            found = [y for y, row in enumerate(self.rows) if any(span.target == self.follow for span in row)]
            if found:
                self.top = scrolled_to(range(found[0] - 1, found[-1] + 1), self.top, height, len(self.rows))
        self._show()

    def _show(self) -> None:
        width, height = self.size
        self.top = max(0, min(self.top, len(self.rows) - height))
        below = len(self.rows) - self.top - height
        more = [f"↑{self.top}"] if self.top else []
        self.set_title(self._titles[0], " ".join([*more, f"↓{below}"] if below > 0 else more))
        shown = self.rows[self.top : self.top + height]
        changed = [y for y, (old, new) in enumerate(zip_longest(self._shown, shown)) if old != new]
        self._shown = shown
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    @property
    def was_resized(self) -> bool:
        """Since it was last drawn."""
        return self._drawn_for != self.size

    def scroll_rows(self, by: int) -> None:
        self.top += by
        self._show()

    def render_line(self, y: int) -> Strip:
        if self._palette is None:
            self._palette = Palette(self.app.theme_variables, self.rich_style)
        palette, row = self._palette, self._shown[y] if y < len(self._shown) else []
        runs = groupby((span for span in row if span.text), lambda span: span.role)
        strip = Strip([Segment("".join(span.text for span in run), palette[role]) for role, run in runs])
        return strip.adjust_cell_length(self._drawn_for.width, palette[""])

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._palette = None

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-_ROWS_A_NOTCH)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(_ROWS_A_NOTCH)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._shown):
            return
        x, target = offset.x, None
        for span in self._shown[offset.y]:
            target = span.target if span.target is not None and (x >= 0 or target is None) else target
            x -= cell_len(span.text)
        if isinstance(target, Press):
            self.app.simulate_key(target.key)
        elif target is not None:
            self.post_message(self.Picked(self, target))


class ListPanel(Panel):
    """A panel that draws what its cursor has `on_show`. The wheel moves the cursor."""

    def __init__(self, draw: Draw, cursor: ListCursor, id: str, title: str = "") -> None:
        super().__init__(draw, id, title)
        self.cursor = cursor

    def scroll_rows(self, by: int) -> None:
        self.cursor.move(by // _ROWS_A_NOTCH)
        for panel in self.screen.query(Panel):
            panel.redraw()

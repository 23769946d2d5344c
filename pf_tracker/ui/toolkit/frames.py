"""Each change is painted in one frame. Whatever leans on Textual's private names is here.

Left to itself, Textual paints a layout before its widgets have drawn for their new sizes, and paints a screen that
opens or is uncovered a second time, a sixtieth of a second later.
"""

from typing import Self, TypeVar, cast

from textual import events
from textual.app import App
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.widget import Widget

from pf_tracker.ui.toolkit.panel import Panel

T = TypeVar("T")

_MOST_LAYOUTS = 3


class OneFrameScreen(Screen[None], inherit_bindings=False):
    _is_laying_out = False

    def redraw(self) -> None:
        """The application calls this after a key or a paste. Call it yourself after a click or a timer."""
        for panel in self.walk_children(Panel):
            if panel.display:
                panel.redraw()

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """A layout finds by itself what has moved, so asking for one does not repaint the rest."""
        return super().refresh(*regions, repaint=repaint and not layout, layout=layout, recompose=recompose)

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        event.prevent_default()
        self.stack_updates += 1
        self._update_auto_focus()
        if self.is_attached and self.is_active:
            self.redraw()
            self._set_dirty()
            for behind in self.app._background_screens:
                cast(OneFrameScreen, behind)._count_as_painted()
            self._refresh_layout(self.app.size)
            self._repaint_required = False

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        """A panel that draws for a new size may ask for yet another."""
        widgets, self._is_laying_out = self.walk_children(Widget), True
        self._pass_on_requests(widgets)
        for _ in range(_MOST_LAYOUTS):
            super()._refresh_layout(size, scroll)
            for widget in widgets:
                if isinstance(widget, Panel) and widget.was_resized:
                    widget.redraw()
            if not self._pass_on_requests(widgets):
                break
        self._is_laying_out = False
        if self.is_current and not self.app._batch_count:  # Textual itself paints once a batch is over.
            self._compositor_refresh()

    @staticmethod
    def _pass_on_requests(widgets: list[Widget]) -> bool:
        """Says whether any wants a new layout. Each would otherwise ask only once it is idle."""
        asking = [widget for widget in widgets if widget._layout_required]
        for widget in asking:
            widget._check_refresh()
        return bool(asking)

    def _compositor_refresh(self) -> None:
        if not self._is_laying_out:
            self._gather_changes()
            if self.is_current and not self.is_active:
                self._show_through_screens_between()
            super()._compositor_refresh()
            if not self.is_active:  # Otherwise it would have whatever is in front repainted at its every tick.
                self._count_as_painted()

    def _show_through_screens_between(self) -> None:
        """Each keeps a copy of what is behind it, and Textual tells only the one in front that this has changed."""
        if changed := self._compositor._dirty_regions:
            stack = self.app.screen_stack
            for between in stack[stack.index(self) + 1 : -1]:
                between._set_dirty(*changed)

    def _gather_changes(self) -> None:
        """Textual forgets those of the widgets when a screen behind has also changed."""
        self._compositor.update_widgets(set(self._compositor.visible_widgets))

    def _count_as_painted(self) -> None:
        self._gather_changes()
        self._compositor._dirty_regions.clear()
        self._repaint_required = False

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """There are no tooltips or toasts, so no widgets are mounted for them."""


class OneFrameApp(App[None]):
    def on_mount(self) -> None:
        """A program that was suspended comes back to an empty terminal, which Textual leaves as it is."""
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh())

    async def _replace_screen(self, screen: Screen[T]) -> Screen[T]:
        """The screen that is uncovered paints itself, so it is not asked to before and after this one is removed."""
        self.capture_mouse(None)
        await self._prune(screen)
        return screen

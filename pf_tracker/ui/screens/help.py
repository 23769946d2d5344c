"""The keys and commands. A click on one does it."""

from collections.abc import Callable

from pf_tracker.commands.language.command import usage
from pf_tracker.commands.session.session import Session
from pf_tracker.game.verbs import Verb
from pf_tracker.ui.applicable import why_not
from pf_tracker.ui.keymap import Keymap
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.reader import Reader
from pf_tracker.ui.toolkit.rows import Row, Span, labelled, wrapped

_BASICS = (
    ("Pick by tag", "After a or d, the letter by a name. A comma picks another."),
    ("The app rolls", "a, tag, Enter. On a foe's turn, that is the defense roll."),
    ("Players roll", "a, tag, then their faces, 11 5, or a result: hit, miss, crit."),
    ("", "To be asked for every die of theirs, press , and set dice to table."),
    ("'I hit for 6'", "d, tag, 6, Enter. Armor comes off by itself."),
    ("1 to 9", "Take an offer, or just carry on."),
    ("Arrows", "Select someone. Esc goes back to whoever is acting."),
    ("Mouse", "Click a key, a name or a line of the log. The wheel scrolls."),
)


class Help(Reader):
    def __init__(self, session: Session, keymap: Keymap, invoke: Callable[[Verb], None]) -> None:
        super().__init__("Help", self._rows)
        self._session, self._keymap, self._invoke = session, keymap, invoke
        self._drawn: dict[int, list[Row]] = {}

    def _rows(self, width: int, _: int) -> list[Row]:
        if width not in self._drawn:
            self._drawn[width] = [*labelled(_BASICS, width), [], *self._key_rows(width), [], *self._command_rows(width)]
        return self._drawn[width]

    def _key_rows(self, width: int) -> list[Row]:
        """In columns. Those that can do nothing now are dim."""
        keyed = [(key, name) for name in self._session.verbs if (key := self._keymap.shown_for(name))]
        key_width, name_width = (max(map(len, column), default=0) for column in zip(*keyed, ("", ""), strict=True))
        across = max(1, width // (key_width + name_width + 2))
        rows: list[Row] = [[] for _ in range(-(-len(keyed) // across))]
        for index, (key, name) in enumerate(keyed):
            idle = why_not(name, self._session.history)
            rows[index % len(rows)] += [
                Span(key.rjust(key_width), "dim" if idle else "key", name),
                Span(f" {name:<{name_width}} ", "dim" if idle else "", name),
            ]
        return rows

    def _command_rows(self, width: int) -> list[Row]:
        typing, palette = map(self._keymap.name_of, ("command", "palette"))
        rows = wrapped(f"Commands, typed after {typing} or searched with {palette} or .", width, "cool strong")
        for name, verb in sorted(self._session.verbs.items()):
            rows += wrapped(usage(verb), width, "strong", name, indent=4)
            rows += [[Span("  "), *row] for row in wrapped(verb.help, width - 2, "dim")]
        return rows

    def on_panel_picked(self, picked: Panel.Picked) -> None:
        self.stack.close(then=lambda: self._invoke(self._session.verbs[str(picked.target)]))

"""The keys and commands: what applies now, the rest by goal, and a search. A click on one does it."""

from collections.abc import Callable
from itertools import islice
from typing import ClassVar

from textual.binding import Binding, BindingType

from pf_tracker.commands.language.command import usage
from pf_tracker.commands.session.session import Session
from pf_tracker.game.verbs import Verb
from pf_tracker.ui.applicable import why_not, worth_showing
from pf_tracker.ui.goals import by_goal, found
from pf_tracker.ui.keymap import Keymap
from pf_tracker.ui.toolkit.dialog import Dialog
from pf_tracker.ui.toolkit.editor import Editor
from pf_tracker.ui.toolkit.hints import Hint, key_hints
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row, Span, flowed, labelled, lit, padded, spread, width_of, wrapped

_BASICS = (
    ("Pick by tag", "After {attack} or {damage}, the letter by a name. A comma picks another."),
    ("The app rolls", "{attack}, tag, Enter. On a foe's turn, that is the defense roll."),
    ("Players roll", "{attack}, tag, then their faces, 6 4, or a result: hit, miss, crit."),
    ("'I hit for 6'", "{attack}, tag, hit for 6, Enter. Armor comes off by itself."),
)
_FINER_POINTS = (
    ("Table dice", "To be asked for the players' dice, press {settings} and set dice to table."),
    ("1 to 9", "Take an offer, or just carry on."),
    ("Arrows", "Select someone. Esc goes back to whoever is acting."),
    ("Mouse", "Click a key, a name or a line of the log. The wheel scrolls."),
    ("Commands", "Type them after {command}."),
)
_LABEL_WIDTH, _HEIGHT, _MOST_NOW = 15, 21, 4


class Help(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "switch"),
        Binding("enter", "choose"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
        Binding("pagedown", f"move({_HEIGHT - 1})"),
        Binding("pageup", f"move({1 - _HEIGHT})"),
    ]

    def __init__(self, session: Session, keymap: Keymap, invoke: Callable[[Verb], None]) -> None:
        super().__init__("Help")
        self._session, self._keymap, self._invoke = session, keymap, invoke
        self._typed, self._found, self._chosen = Editor(), list[Verb](), 0
        self._lists_all = False
        self._full_lists: dict[int, list[Row]] = {}

    def body_rows(self, width: int, height: int) -> list[Row]:
        if self._typed.text.strip():
            return self._results(width)
        if not self._lists_all:
            return self._overview(width)
        if width not in self._full_lists:
            self._full_lists[width] = self._full_list(width)
        return self._full_lists[width]

    def body_height(self, rows: list[Row]) -> int:
        return _HEIGHT

    def foot_rows(self, width: int) -> list[Row]:
        prompt = "" if self._typed.text else "type what you want to do"
        hints = [Hint("enter", "do it")] if self._found else []
        hints += [Hint("tab", "overview" if self._lists_all else "full list"), Hint("escape", "close")]
        typed = [Span(" › ", "key"), *self._typed.row(width // 3), Span(prompt, "dim")]
        return [spread(typed, key_hints(hints, width // 2 + 2), width)]

    def _results(self, width: int) -> list[Row]:
        rows = [
            lit(row, width) if index == self._chosen else row
            for index, verb in enumerate(self._found)
            for row in self._verb_rows(verb, verb.help, width)
        ]
        key = self._keymap.name_of("lookup")
        return rows or wrapped(f"No command matches. Outside help, {key} looks up rules and monsters.", width, "dim")

    def _overview(self, width: int) -> list[Row]:
        verbs = self._session.verbs
        now = islice((verbs[name] for name in worth_showing(self._session.history) if name in verbs), _MOST_NOW)
        gists = (row for verb in now for row in self._verb_rows(verb, verb.help.partition(";")[0], width))
        rows = [[Span("Now", "cool strong")], *gists, []]
        for goal, group in by_goal(verbs).items():
            lead = [Span(padded(goal, _LABEL_WIDTH), "cool")]
            rows += flowed(map(self._named, group), width, gap=2, lead=lead)[:1]
        return [*rows, [], *self._tips(_BASICS, width)]

    def _full_list(self, width: int) -> list[Row]:
        rows = self._tips(_FINER_POINTS, width)
        for goal, group in by_goal(self._session.verbs).items():
            rows += [[], [Span(goal, "cool strong")]]
            for verb in group:
                key = self._keymap.shown_for(verb.name)
                lead = [Span(f"{key} ", "key", verb.name)] if key else []
                words = (Span(word, "strong", verb.name) for word in usage(verb).split())
                rows += flowed(words, width, indent=4, lead=lead)
                rows += [[Span("  "), *row] for row in wrapped(verb.help, width - 2, "dim")]
        return rows

    def _tips(self, tips: tuple[tuple[str, str], ...], width: int) -> list[Row]:
        keys = {name: self._keymap.name_of(name) for name in ("attack", "damage", "settings", "command")}
        return labelled([(label, text.format_map(keys)) for label, text in tips], width)

    def _named(self, verb: Verb) -> Row:
        """Its key and name, or else how it is typed. It is dim if it can do nothing now."""
        key, idle = self._keymap.shown_for(verb.name), why_not(verb.name, self._session.history)
        return [
            Span(f"{key} " if key else ":", "dim" if idle else "key", verb.name),
            Span(verb.name, "dim" if idle else "", verb.name),
        ]

    def _verb_rows(self, verb: Verb, description: str, width: int) -> list[Row]:
        named = self._named(verb)
        lead = [*named, Span(" " * max(1, _LABEL_WIDTH - width_of(named)), "", verb.name)]
        words = (Span(word, "dim", verb.name) for word in description.split())
        return flowed(words, width, indent=_LABEL_WIDTH, lead=lead)

    def typing_into(self) -> Editor:
        return self._typed

    def edited(self) -> None:
        if self._typed.text == self._keymap.shown_for("help") != "":
            self.stack.close()
        else:
            self._show_anew()

    def _show_anew(self) -> None:
        self._found, self._chosen = found(self._typed.text, self._session.verbs), 0
        self.body.top, self.body.follow = 0, None
        self.redraw()

    def action_switch(self) -> None:
        self._typed, self._lists_all = Editor(), not self._lists_all
        self._show_anew()

    def action_move(self, by: int) -> None:
        if self._found:
            self._chosen = max(0, min(self._chosen + by, len(self._found) - 1))
            self.body.follow = self._found[self._chosen].name
            self.redraw()
        else:
            self.body.scroll_rows(by)

    def action_choose(self) -> None:
        if self._found:
            self._do(self._found[self._chosen])
        elif not self._typed.text:
            self.stack.close()

    def on_panel_picked(self, picked: Panel.Picked) -> None:
        self._do(self._session.verbs[str(picked.target)])

    def _do(self, verb: Verb) -> None:
        self.stack.close(then=lambda: self._invoke(verb))

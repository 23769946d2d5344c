"""A command being put together in the bar: picking by tag, typing, completing, recalling."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from pf_tracker.commands.language.completion import Completion, complete
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import FacesNeeded
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.steps import PARTY_ARRIVES
from pf_tracker.game.tokens import faces_in
from pf_tracker.game.verbs import Number, Text, Verb, Who
from pf_tracker.text import quoted
from pf_tracker.ui.toolkit.editor import Editor

Mode = Literal["idle", "picking", "typing"]

BLANK = "_"
_LONGEST_SHOUT = 4


def template_for(verb: Verb, someone_acting: bool) -> str:
    """The verb, with a blank for each combatant that it begins with."""
    words = [verb.name]
    for param in verb.params:
        if not isinstance(param, Who) or (param.optional and not param.acting):
            break
        if not (param.acting and someone_acting):
            words.append(BLANK)
    return " ".join(words) + " "


def is_open(command: str) -> bool:
    """Whether it is left for the GM to finish."""
    return command.endswith(" ") or bool(_split_at_blank(command)[1])


class Composer:
    def __init__(self, session: Callable[[], Session]) -> None:
        self._session = session
        self.mode: Mode = "idle"
        self.editor = Editor()
        self.tag_so_far = ""
        self.completions: list[Completion] = []
        self.completion_index: int | None = None
        self._after_pick = self._after_completion = ""
        self._last_pick: tuple[str, str, str] | None = None
        """The text before the last pick, the name picked, and what followed it."""
        self._recalled = -1

    def close(self) -> None:
        self.mode, self.completions, self._last_pick = "idle", [], None
        self.editor.set("")

    def open(self, template: str = "", selected: tuple[int, int] | None = None) -> None:
        """Start from a line. Each lone `_` in it is a combatant to pick."""
        self.close()
        self._recalled = -1
        self._continue("", template)
        if selected:
            self.editor.set(self.editor.text, selected)
            self.completions = []

    def _continue(self, done: str, rest: str) -> None:
        before, blank, after = _split_at_blank(rest)
        self.mode, self.tag_so_far, self._after_pick = "picking" if blank else "typing", "", after
        self.editor.set(done + before)
        self._find_completions()

    def pick(self, combatant: Combatant) -> None:
        before, after, acting = self.editor.text, self._after_pick, self._session().fight.acting
        verb = self._session().verbs.get(before.strip())
        has_actor = verb is not None and any(isinstance(param, Who) and param.acting for param in verb.params)
        if has_actor and BLANK not in after and acting and acting.side == combatant.side:
            after = f" {BLANK}{after}"
        self._continue(before + quoted(combatant.name), after.rstrip() + " ")
        self._last_pick = before, quoted(combatant.name), after
        self._fill_in_the_only_choice()

    def _fill_in_the_only_choice(self) -> None:
        """It comes selected, so typing replaces it."""
        typed = self.editor.text
        words = [found for found in self.completions if found.line.startswith(typed) and "=" not in found.label]
        if len(words) == 1 and not self._is_whole(typed) and self._is_whole(words[0].line):
            self.editor.set(words[0].line, (len(typed), len(words[0].line)))
            self.completions = []

    @property
    def line(self) -> str:
        """What Enter runs. Words at the end that can only be a shout, as in `crit, six`, get their `@`."""
        text = self.editor.text
        if "@" in text or self._is_whole(text):
            return text
        for word in list(re.finditer(r"(?<= )\S", text))[-_LONGEST_SHOUT:]:
            command, shout = text[: word.start()], text[word.start() :]
            with suppress(Refused):
                if faces_in(shout) and not shout[0].isdecimal() and self._is_whole(command):
                    return f"{command}@ {shout}"
        return text

    def _is_whole(self, line: str) -> bool:
        try:
            self._session().parser(line).parse()
        except Refused:
            return False
        return True

    def press(self, key: str) -> None:
        """Any key but Enter, Escape and those that pick."""
        last_pick, self._last_pick = self._last_pick, None
        if last_pick and key == ",":
            self._continue(f"{last_pick[0]}{last_pick[1]},", f" {BLANK}{last_pick[2]}")
        elif last_pick and key == "backspace":
            self._continue(last_pick[0].rstrip(), f" {BLANK}{last_pick[2].removeprefix(f' {BLANK}')}")
        elif key in ("tab", "shift+tab") and self.mode == "typing":
            self._cycle(-1 if key == "shift+tab" else 1)
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif key == "backspace" and (self.mode == "picking" or not self.editor.text):
            self.close()
        else:
            self._before_text(key)
            if not (key == " " and self.editor.text.endswith(" ") and self.editor.cursor == len(self.editor.text)):
                self.editor.press(key)
            self._find_completions()

    def paste(self, text: str) -> None:
        self._last_pick = None
        self._before_text(text.strip()[:1])
        self.editor.paste(text)
        self._find_completions()

    def _before_text(self, first: str) -> None:
        """Whether it is typed or pasted, a number that can only be a face gets its `@`."""
        self._start_typing()
        if first.isdecimal() and self._would_be_a_face():
            self.editor.insert("@ ")

    def _start_typing(self) -> None:
        """Words that were to follow the pick, such as a move, go after the cursor."""
        if self.mode == "picking" and (words := [word for word in self._after_pick.split() if word != BLANK]):
            typed = self.editor.text
            self.editor.set(" ".join([typed, *words]), (len(typed), len(typed)))
        self.mode = "typing"

    def _would_be_a_face(self) -> bool:
        """After a command that is ready to roll, a number that it has no other use for is what the player rolled."""
        session, text = self._session(), self.editor.text
        if not text.endswith(" ") or "@" in text or "=" in text or self.editor.cursor < len(text):
            return False
        try:
            command = session.parser(text).parse()
            if not command.verb.step or any(
                isinstance(param, Number | Text) and not param.keyed for param in command.verb.params
            ):
                return False
            session.decide(command, session.table_dice(command, lambda ask: True))
        except Refused as refusal:
            return isinstance(refusal, FacesNeeded)
        return False

    def _find_completions(self) -> None:
        self.completion_index = None
        before, self._after_completion = self.editor.text[: self.editor.cursor], self.editor.text[self.editor.cursor :]
        between_words = self._after_completion[:1] in ("", " ")
        session = self._session()
        self.completions = complete(session, session.fight, before) if self.mode == "typing" and between_words else []

    def _cycle(self, by: int) -> None:
        if self.completions:
            start = self.completion_index if self.completion_index is not None else -1 if by > 0 else 0
            self.take_completion((start + by) % len(self.completions))

    def take_completion(self, index: int) -> None:
        self.completion_index = index
        line = self.completions[index].line
        line = line.rstrip() if self._after_completion else line
        self.editor.set(line + self._after_completion, (len(line), len(line)))
        if len(self.completions) == 1:
            self._find_completions()

    def _recall(self, by: int) -> None:
        """The history is the fight's own commands, so it outlives a restart."""
        typed = reversed(self._session().history.steps[-500:])
        history = list(dict.fromkeys(step.command for step in typed if step.verb != PARTY_ARRIVES))
        self._recalled = max(-1, min(len(history) - 1, self._recalled + by))
        self.editor.set(history[self._recalled] if self._recalled >= 0 else "")
        self.mode, self.completions = "typing", []


def _split_at_blank(text: str) -> tuple[str, str, str]:
    """As `partition`, at the first blank that is a word of its own and outside quotes."""
    for index, character in enumerate(text):
        alone = character == BLANK and text[index - 1 : index] == " " and text[index + 1 : index + 2] in ("", " ")
        if alone and not text.count('"', 0, index) % 2:
            return text[:index], BLANK, text[index + 1 :]
    return text, "", ""

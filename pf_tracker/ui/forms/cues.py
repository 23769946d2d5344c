"""The form for one of a monster's cues, which also leads to its second phase."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import evolve as replace

from pf_tracker.commands.session.session import Session
from pf_tracker.commands.verbs.cue_verbs import require_sound
from pf_tracker.errors import at
from pf_tracker.fields import Advice, Field, Values, read_fields
from pf_tracker.fight.cues import Cue, as_written, read_cue
from pf_tracker.game.cue_words import in_words, is_a_whole_cue, read_either_way
from pf_tracker.game.presentation import Fact
from pf_tracker.text import as_name, slug
from pf_tracker.ui.forms.subject import PartForm, Subject

NewMonster = Callable[[str, Callable[[str], None]], Subject]
"""Gives the form for a monster. It takes a name to begin with, and what to call with the name that is saved."""

_MOMENTS = {
    "below-half": "It is under half its HP, and still up.",
    "below": "It is under a number of HP.",
    "down": "It falls.",
    "first-down": "The first of the foes is no longer up.",
    "half-down": "Half of the foes are no longer up.",
    "round": "A round that you name begins.",
    "each-round": "Any round begins.",
}
_ACTIONS = {
    "say": "Show you a reminder.",
    "do": "Offer you a command, which one key takes.",
    "become": "A second phase: it takes another stat block.",
}
_MOMENT = Field("moment", "choice", "or all of it at once", None, _MOMENTS, label="When", descriptions=_MOMENTS)
_BECOME = "become self "


def cue_part(session: Session, new_monster: NewMonster) -> PartForm:
    return PartForm(
        "a cue or phase",
        "something to say, do or become when a moment comes",
        lambda written, keep: CueForm(session, new_monster, written, keep),
        lambda written: in_words(read_cue(written)),
    )


class CueForm(Subject):
    def __init__(
        self, session: Session, new_monster: NewMonster, written: str | None, keep: Callable[[str], None]
    ) -> None:
        self._session, self._new_monster, self._keep = session, new_monster, keep
        self._before = read_cue(written) if written else None
        known = dict.fromkeys((block.name for block in session.library.monsters), "")
        fields = [
            replace(_MOMENT, kind="text", choices=(), required=True),
            Field("number", help="the round, or the HP", low=1, required=True),
            Field("action", "choice", "", "say", _ACTIONS, label="Then", descriptions=_ACTIONS),
            Field("text", "text", "the reminder; or a command such as flee self, or add 2 rat", required=True),
            Field("monster", "text", "a new name opens a form for it", required=True, descriptions=known),
            Field("aside", "text", "what you say as it happens", label="Also say"),
        ]
        initial: dict[str, Any] = {}
        if cue := self._before:
            initial = {name: getattr(cue, name) or "" for name in ("moment", "number", "action", "text", "aside")}
            if phase := _phase_of(cue):
                initial |= {"action": "become", "text": "", "monster": phase}
        super().__init__(f"{'Edit' if initial else 'New'} cue", fields, initial)

    def advice(self, values: Values) -> Mapping[str, Advice]:
        moment, action = values.get("moment", ""), values.get("action")
        applies = {
            "number": slug(moment) in ("below", "round"),
            "action": True,
            "text": action != "become",
            "monster": action == "become",
            "aside": action != "say",
        }
        return {name: Advice(is_asked and not is_a_whole_cue(moment)) for name, is_asked in applies.items()}

    def _cue(self, changes: Values) -> Cue:
        given = {name: value for name, value in (self.initial | changes).items() if value != ""}
        if is_a_whole_cue(given["moment"]):
            cue = read_either_way(given["moment"])
        else:
            moment = read_fields([_MOMENT], {"moment": given["moment"]})["moment"]
            action = given.get("action", "say")
            text = _BECOME + given["monster"] if action == "become" else given["text"]
            cue = Cue(0, moment, "say" if action == "say" else "do", text, int(given.get("number", 0)))
            cue = replace(cue, aside=given.get("aside", ""), called=self._before.called if self._before else "")
        with at("text", field=True):
            require_sound(self._session, self._session.fight, cue)
        return read_cue(as_written(cue))

    def _unmade_phase(self, cue: Cue) -> str:
        phase = _phase_of(cue)
        return as_name(phase) if phase and not self._session.library.monster(phase) else ""

    def preview(self, changes: Values) -> Sequence[Fact]:
        phase = self._unmade_phase(cue := self._cue(changes))
        return [Fact("Cue", in_words(cue)), *([Fact("Next", f"The stat block of {phase}.")] if phase else [])]

    def save(self, changes: Values) -> None:
        """A cue for a phase that is yet to be made is kept only once that is."""
        if phase := self._unmade_phase(cue := self._cue(changes)):
            self.leads_to = self._new_monster(
                phase, lambda name: self._keep(as_written(replace(cue, text=_BECOME + name)))
            )
        else:
            self._keep(as_written(cue))


def _phase_of(cue: Cue) -> str:
    """The monster that it turns its own into, if that is what it does."""
    return cue.text.removeprefix(_BECOME).strip('"') if cue.action == "do" and cue.text.startswith(_BECOME) else ""

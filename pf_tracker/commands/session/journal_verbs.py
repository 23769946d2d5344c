"""Crossing off a note that was pinned to the party, in this fight or in another."""

from attrs import frozen

from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.commands.verbs.content_verbs import pick
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.notebook import CROSS_OFF
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import Text, Verb
from pf_tracker.text import search


@frozen(eq=False, repr=False)
class _Pin:
    id: str
    text: str


def journal_verbs(opened: OpenFight) -> list[Verb]:
    def pins() -> dict[str, _Pin]:
        """By their words. Of two that say the same, the older is crossed off first."""
        from pf_tracker.campaign.journal import Journal

        pinned = Journal(opened.campaign.saved, opened.file).pinned(opened.game.id)
        return {entry.text: _Pin(entry.note.pin, entry.text) for entry in reversed(pinned)}

    def named(words: str) -> _Pin:
        if not (pinned := pins()):
            raise Refused("No note is pinned to the party. `note party: TEXT` pins one.")
        texts = list(pinned)
        return pinned.get(words) or pinned[texts[pick("pinned note", words, texts)]]

    def suggest(typed: str) -> dict[str, str]:
        texts = list(pins())
        return {texts[index]: "pinned" for index in search(typed, texts)}

    def cross_off(play: Play, note: str) -> None:
        pin = play.consult(f"pin {note}", _Pin, lambda: named(note))
        play.emit(e.CrossedOff(pin.id, pin.text))

    words = Text("note", suggest, verbatim=True)
    return [Verb(CROSS_OFF, "Cross off a note that is pinned to the party", cross_off, (words,), can_be_prepared=False)]

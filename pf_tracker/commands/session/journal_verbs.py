"""Pinning a note to the party and crossing it off, whichever fight it was written in."""

from typing import TYPE_CHECKING

from attrs import frozen

from pf_tracker.campaign.saves import Listing
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.commands.verbs.content_verbs import pick
from pf_tracker.commands.verbs.fight_verbs import next_pin
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.notebook import CROSS_OFF, PIN
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import Text, Verb
from pf_tracker.text import folded, listed, search

if TYPE_CHECKING:
    from pf_tracker.campaign.journal import JournalNote

_SHOWN_OF_AN_ID = 6


@frozen(eq=False, repr=False)
class _Note:
    id: str
    text: str


def reference(note_id: str, text: str) -> str:
    """What names one note in a command, though others may say the same."""
    return f"#{note_id[:_SHOWN_OF_AN_ID]} {text}"


class _KeptNotes:
    """The journal's notes. They are asked for at every key, so they are kept until some fight changes."""

    def __init__(self, opened: OpenFight) -> None:
        self._opened = opened
        self._listing: Listing | None = None
        self._state: object = None
        self._notes: list[tuple[_Note, JournalNote]] = []

    def now(self) -> "list[tuple[_Note, JournalNote]]":
        from pf_tracker.campaign.journal import Journal

        saves, file = self._opened.campaign.saved, self._opened.file
        listing, state = saves.last_listing(), (file.history, file.history.version)
        if listing is not self._listing or state != self._state:
            self._notes = [(_Note(entry.id, entry.text), entry) for entry in Journal(saves, file, listing).notes]
            self._listing, self._state = listing, state
        return self._notes


def journal_verbs(opened: OpenFight) -> list[Verb]:
    kept = _KeptNotes(opened)

    def notes(pinned: bool, of_any_game: bool = False) -> list[_Note]:
        rules = opened.game.id
        return [
            note for note, entry in kept.now() if entry.is_pinned == pinned and (of_any_game or entry.rules == rules)
        ]

    def by_words(pinned: bool) -> dict[str, _Note]:
        """Of two that say the same, the older is taken."""
        return {note.text: note for note in reversed(notes(pinned))}

    def named(words: str, pinned: bool) -> _Note:
        if words.startswith("#"):
            for note in notes(pinned, of_any_game=True):
                if words.split()[0] == reference(note.id, "").strip():
                    return note
        if not (found := by_words(pinned)):
            lack = "No note is pinned to the party." if pinned else "There is no note to pin."
            raise Refused(f"{lack} `note party: TEXT` pins a new one.")
        texts = list(found)
        holding = [text for text in texts if folded(words) in folded(text)]
        if len(holding) > 1 and words not in found:  # That a note begins with the words is no reason to prefer it.
            raise Refused(f"'{words[:60]}' could be {listed(holding)}.")
        return found.get(words) or found[texts[pick("pinned note" if pinned else "unpinned note", words, texts)]]

    def parameter(pinned: bool) -> tuple[Text]:
        def suggest(typed: str) -> dict[str, str]:
            texts = list(by_words(pinned))
            return {texts[index]: "pinned" if pinned else "note" for index in search(typed, texts)}

        return (Text("note", suggest, verbatim=True),)

    def pin(play: Play, note: str) -> None:
        found = play.consult(f"note {note}", _Note, lambda: named(note, pinned=False))
        play.emit(e.Noted(found.text, pin=next_pin(play), pins=found.id))

    def cross_off(play: Play, note: str) -> None:
        found = play.consult(f"pin {note}", _Note, lambda: named(note, pinned=True))
        play.emit(e.CrossedOff(found.id, found.text))

    return [
        Verb(PIN, "Pin a note of the journal to the party", pin, parameter(False), can_be_prepared=False),
        Verb(
            CROSS_OFF, "Cross off a note that is pinned to the party", cross_off, parameter(True), can_be_prepared=False
        ),
    ]

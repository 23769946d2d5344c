"""Finding what a campaign holds: its notes, fights and encounters, and the foes in those."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.journal import FightPage, Journal, JournalNote
from pf_tracker.campaign.library import Library
from pf_tracker.text import containing, folded
from pf_tracker.views.search import beginning_words, misspelt

EVERYTHING = "source:journal"


class KnownFoe(NamedTuple):
    """One that the bestiary does not have under that name."""

    name: str
    fights: list[FightPage]
    encounters: list[Encounter]


Finding = JournalNote | FightPage | Encounter | KnownFoe


def notes_matching(query: str, notes: Sequence[JournalNote]) -> list[JournalNote]:
    """In their order, those whose words or fight hold every word of the query."""
    texts = [folded(f"{entry.text} {entry.fight.header.name}") for entry in notes]
    return [notes[index] for index in beginning_words(folded(query).split(), texts)]


class JournalIndex:
    """One game's part of a campaign, ready to be searched at every key."""

    def __init__(self, journal: Journal, library: Library) -> None:
        fights = [fight for fight in journal.fights if fight.header.rules == library.game.id]
        encounters = list(library.encounters.values())
        foes = [foe for foe in _foes_in(fights, encounters) if not library.monster(foe.name)]
        self._named: list[Finding] = [*foes, *encounters, *fights]
        self._names = [foe.name for foe in foes] + [encounter.name for encounter in encounters]
        self._names += [fight.header.name for fight in fights]
        texts = [*(foe.name for foe in foes), *map(_encounter_text, encounters), *map(_fight_text, fights)]
        self._texts = list(map(folded, texts))
        self._notes = sorted(journal.notes, key=lambda entry: entry.is_pinned)[::-1]
        self._note_texts = [folded(entry.text) for entry in self._notes]

    def find(self, query: str, guessing: bool = True) -> list[Finding]:
        """Names, then notes, then other mentions. If `guessing` and there are none, names that may be misspelt."""
        if not (words := folded(query).split()):
            return [*self._notes, *self._named]
        named = [index for tier in containing(query, self._names) for index in tier]
        mentions = sorted({*beginning_words(words, self._texts)} - {*named})
        notes = [self._notes[index] for index in beginning_words(words, self._note_texts)]
        if guessing and not (named or notes or mentions):
            named = misspelt(query, self._names)
        return [*(self._named[index] for index in named), *notes, *(self._named[index] for index in mentions)]


def _foes_in(fights: Iterable[FightPage], encounters: Iterable[Encounter]) -> Iterable[KnownFoe]:
    foes: dict[str, KnownFoe] = {}
    for fight in fights:
        for name in fight.notebook.met:
            foes.setdefault(name, KnownFoe(name, [], [])).fights.append(fight)
    for encounter in encounters:
        for name in dict.fromkeys(group.values.get("name", group.monster) for group in encounter.foes):
            foes.setdefault(name, KnownFoe(name, [], [])).encounters.append(encounter)
    return foes.values()


def _encounter_text(encounter: Encounter) -> str:
    lines = (*encounter.foes, *encounter.setup, *encounter.cues, *encounter.treasure)
    return " ".join([encounter.name, encounter.notes, *map(str, lines)])


def _fight_text(fight: FightPage) -> str:
    return " ".join([fight.header.name, *fight.header.summary.foes, *fight.notebook.met])

"""Keeping an encounter's set-up, cues and notes with their foes when a change gives the foes other names."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker.campaign.encounters import Encounter, Foes, PreparedCue, SetUp
from pf_tracker.commands.language.names import Names
from pf_tracker.commands.session.session import Session
from pf_tracker.commands.verbs.content_verbs import add, most_of, set_up
from pf_tracker.commands.verbs.cue_verbs import step_parser
from pf_tracker.dice import Expression, RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight.cues import Mention, mentions_in
from pf_tracker.fight.model import Combatant
from pf_tracker.game.play import Play
from pf_tracker.game.roster import names_when_alone
from pf_tracker.text import quoted

_GONE = "\0"
_CAN_BE_SPARED = re.compile(rf"{_GONE}\s*,\s*|\s*,\s*{_GONE}|\s+(?:by|until)\s*=\s*{_GONE}", re.IGNORECASE)
"""A command holds for the rest of a list, and a condition without whoever caused it."""


class Changed(NamedTuple):
    encounter: Encounter
    dropped: tuple[SetUp | PreparedCue, ...] = ()
    """The lines that were about foes who are no longer in it."""


class _Seat(NamedTuple):
    """Who a foe is, whatever it is called."""

    line: int
    place: int
    """Among the line's bodies, or among its parts of that kind."""
    part: str


def renumbered(party: Session, before: Encounter, after: Encounter, origins: Sequence[int]) -> Changed:
    """`after` still calls the foes what `before` did. `origins` has the index that each of its foe lines had there."""
    if before.foes == after.foes or not (after.setup or after.cues or after.notes):
        return Changed(after)
    play = party.play(RandomDice(Random(0)))
    old = _muster(party, play, before.foes, range(len(before.foes)))
    new = _muster(party, party.play(RandomDice(Random(0))), after.foes, origins)
    names = dict(zip(new, _names(new), strict=True))
    aliases = {name: foe.id for name, foe in zip(_names(old), old.values(), strict=True)}
    changes = {foe.id: names.get(seat) for seat, foe in old.items() if aliases.get(names.get(seat, "")) != foe.id}
    rewriter = _Rewriter(party, play, aliases, changes)
    setup = [(line, rewriter.set_up(line)) for line in after.setup]
    cues = [(line, rewriter.cue(line)) for line in after.cues]
    encounter = replace(
        after,
        setup=tuple(line for _, line in setup if line),
        cues=tuple(line for _, line in cues if line),
        notes=rewriter.note(after.notes),
    )
    return Changed(encounter, (*(was for was, line in setup if not line), *(was for was, line in cues if not line)))


def _muster(party: Session, play: Play, lines: Sequence[Foes], indexes: Sequence[int]) -> dict[_Seat, Combatant]:
    """Bring in as many as can come. A line that does not load is stood in for, so that it can be mended."""
    seats: dict[_Seat, Combatant] = {}
    rating = party.game.sheets.monster_fields[0].name
    for index, foes in zip(indexes, lines, strict=True):
        known = len(play.fight.roster)
        for attempt in (foes, Foes(foes.monster, foes.count, {rating: "10"})):
            with suppress(Refused):
                most = Expression((), most_of(party.library, play, attempt))
                add(party.library, party, play, attempt, most)
                break
        places: dict[str, int] = {}
        for foe in list(play.fight.roster.values())[known:]:
            part = foe.kind if foe.part_of else ""
            places[part] = places.get(part, 0) + 1
            seats[_Seat(index, places[part], part)] = foe
    return seats


def _names(seats: Mapping[_Seat, Combatant]) -> list[str]:
    return names_when_alone([foe.kind for foe in seats.values()])


class _Rewriter:
    """It reads each line as loading would, in a scratch fight of the foes as they were. None is a line that goes."""

    def __init__(self, party: Session, play: Play, aliases: dict[str, int], changes: dict[int, str | None]) -> None:
        self._party, self._play, self._aliases, self._changes = party, play, aliases, changes
        self._numbered = {name: who for name, who in aliases.items() if name != play.fight[who].kind}
        self._first_names = {who: play.fight[who].name for who in changes}

    def set_up(self, line: SetUp) -> SetUp | None:
        if line.verb == "note":
            about = self._name(line.about, Names(self._play.fight, self._aliases).exactly(line.about))
            return None if about is None else replace(line, about=about, words=self.note(line.words))
        command = self._command(str(line))
        if line.verb == "rename":
            with suppress(Refused):  # Later lines may use the name that it gives.
                set_up(self._party, self._play, line, self._aliases)
        return None if command is None else replace(line, words=command.partition(" ")[2])

    def cue(self, cue: PreparedCue) -> PreparedCue | None:
        watched = None
        with suppress(Refused):
            watched = Names(self._play.fight, self._aliases, [cue.who] * cue.whole).one(cue.who)[0]
        who, do = self._name(cue.who, watched), cue.do and self._command(cue.do)
        named = self._numbered | ({cue.who: watched.id} if watched else {})
        say = self._put(cue.say, mentions_in(cue.say, named))
        return None if who is None or do is None or _GONE in say else replace(cue, who=who, do=do, say=say)

    def note(self, text: str) -> str:
        staying = {name: who for name, who in self._numbered.items() if self._changes.get(who)}
        return self._put(text, mentions_in(text, staying))

    def _name(self, written: str, foe: Combatant | None) -> str | None:
        if foe is None or foe.id not in self._changes:
            return written
        was_given = written.casefold() == foe.name.casefold() != self._first_names[foe.id].casefold()
        return written if was_given and self._changes[foe.id] else self._changes[foe.id]

    def _command(self, text: str) -> str | None:
        try:
            parser = step_parser(self._party, text, self._play.fight, self._aliases)
            parser.parse()
            mentions = parser.mentions(partial=True)
        except Refused:  # It may also name someone who is not in this party, or is yet to arrive.
            found = mentions_in(text, self._aliases)
            mentions = tuple(
                mention
                for mention in found
                if mention.who in self._numbered.values() or not re.match(r" [0-9]", text[mention.end :])
            )
        text, spared = self._put(text, mentions, in_command=True), 1
        while spared:
            text, spared = _CAN_BE_SPARED.subn("", text, count=1)
        return None if _GONE in text else text

    def _put(self, text: str, mentions: Sequence[Mention], in_command: bool = False) -> str:
        for mention in reversed(mentions):
            written, rest = text[mention.start : mention.end], text[mention.end :]
            name = self._name(written.strip('"'), self._play.fight[mention.who])
            if name is None:
                written = _GONE
            elif name != written.strip('"'):
                is_plain = name.replace(" ", "").isalnum() and not re.match(r"\s+[^\s=]+(\s|$)", rest)
                written = f'"{name}"' if '"' in written else quoted(name) if in_command and not is_plain else name
            text = text[: mention.start] + written + rest
        return text

"""What was played on two laptops, and what follows for a folder that holds some of it. It imports no product code."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple


class Arrival(NamedTuple):
    step: tuple
    source: str
    party: tuple


class Seen(NamedTuple):
    """A fight as the GM sees it."""

    line: tuple = ()
    """The steps in effect."""
    steps: frozenset = frozenset()
    """Also those that are undone or set aside."""
    party: tuple = ()
    started: bool = False
    arrival: Arrival | None = None
    """The last one in effect."""
    has_had_characters: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Save:
    """One fight at one moment."""

    fight: str
    seen: Seen = field(default_factory=Seen)
    what_if: bool = False
    choice: object = None
    cut: bool = False
    moves: frozenset = frozenset()
    """A token for each undo, redo, restore, fix and choice that led here."""
    sources: dict = field(default_factory=dict)
    """For each arrival, the saves that it came from."""
    set_aside: frozenset = frozenset()
    saves: frozenset = frozenset()
    """A token for each time that it has been written."""

    def __repr__(self):
        marks = [name for name in ("what_if", "choice", "cut", "borrowed") if getattr(self, name)]
        return f"<{self.fight[:4]} {len(self.seen.line)}/{len(self.seen.steps)} {self.party} {' '.join(marks)}>"

    @property
    def party(self):
        return self.seen.party

    @property
    def borrowed(self):
        if self.choice:
            return False
        if arrival := self.seen.arrival:
            return not self.seen.started and self.party == arrival.party
        return not self.seen.has_had_characters

    @property
    def has_a_party(self):
        return bool(self.seen.arrival or self.seen.has_had_characters)

    @property
    def state(self):
        return self.fight, _source(self.seen), self.choice, self.party

    @property
    def knows_its_source(self):
        return _source(self.seen) in self.sources

    @property
    def lenders(self):
        return self.sources.get(_source(self.seen), ())

    @cached_property
    def past(self):
        return with_their_past(self.lenders) | self.set_aside

    def then(self, seen, moved=False):
        moves = self.moves | {object()} if moved else self.moves
        choice = self.choice if _source(seen) == _source(self.seen) else None
        return replace(self, seen=seen, cut=False, choice=choice, moves=moves, saves=self.saves | {object()})

    def taking(self, seen, holders):
        return replace(self, sources=self.sources | {_source(seen): holders})

    def cut_to(self, seen):
        return replace(self, seen=seen, cut=True, choice=self.choice if _source(seen) == _source(self.seen) else None)

    def chosen_over(self, others):
        return replace(self, what_if=False, choice=object(), set_aside=self.set_aside | with_their_past(others))

    def has_all_of(self, other):
        if self.fight != other.fight or not other.seen.steps <= self.seen.steps:
            return False
        return other.moves <= self.moves or (other.cut and other.seen.steps < self.seen.steps)

    def went_on_from(self, other):
        past = self.set_aside if self.borrowed else self.past
        return self.fight != other.fight and any(save.has_all_of(other) or save.state == other.state for save in past)


def _source(seen):
    return seen.arrival and (seen.arrival.source, seen.arrival.party)


def with_their_past(saves):
    return frozenset(saves).union(*(save.past for save in saves))


class Folder:
    """`files` has the save in each file, or None if it cannot be read. The notes have seen the saves in `noted`."""

    def __init__(self, files, noted):
        self.files, self.noted = files, noted
        saves = {save for save in files.values() if save}
        self.latest = [
            save for save in saves if not any(other.has_all_of(save) and not save.has_all_of(other) for other in saves)
        ]
        self.fights = [save for save in self.latest if not save.what_if and (save.has_a_party or not save.cut)]
        self.played = [save for save in self.fights if not save.borrowed]

    def ends(self):
        """The states of the party that nothing here has gone on from."""
        return self._not_over(self.played)

    def stand_ins(self, prepared=None):
        """States whose own files are gone, and which a prepared fight may speak for."""
        lent = {source for save in self.fights if save.borrowed for source in save.lenders}
        lent = lent.union(*prepared.sources.values()) if prepared else lent
        whole = [save for save in self.latest if not save.cut]
        return self._not_over([source for source in lent if not any(save.has_all_of(source) for save in whole)])

    def _not_over(self, saves):
        return [save for save in saves if not any(other.went_on_from(save) for other in self.fights)]

    def came_back(self, end):
        """Whether, by another way, it has come to the very party that a fight once took from it."""
        taken = (save for fight in self.played if fight is not end for save in fight.past)
        return not end.choice and any((save.fight, save.party) == (end.fight, end.party) for save in taken)

    def givers_of(self, party, prepared=None):
        """The states that this party, given without a question, stands for. None if it leaves a rival behind."""
        ends = self.seen_from(prepared)
        ends = [end for end in ends if end.party == party or not self.came_back(end)] or ends
        if {party} == {end.party for end in ends}:
            return ends
        for source in self.stand_ins(prepared):
            if source.party == party and all(source.has_all_of(end) or source.went_on_from(end) for end in ends):
                return [source]
        return None if party or ends else [save for save in self.fights if not save.has_a_party]

    def seen_from(self, prepared):
        """The ends that matter to one fight: a party made from scratch elsewhere is no rival to its own."""
        if not (prepared and prepared.sources):
            return self.ends()
        groups = [{save.fight, *(earlier.fight for earlier in save.past)} for save in (prepared, *self.fights)]
        related = {prepared.fight}
        for _ in groups:
            related = related.union(*(group for group in groups if group & related))
        return [end for end in self.ends() if end.fight in related] or self.ends()

    def copies_that_differ(self, fight):
        copies = [save for save in self.latest if save.fight == fight]
        return [save for save in copies if not all(map(save.has_all_of, copies))]

    def is_whole(self):
        if not all(save and not save.cut for save in self.files.values()):
            return False
        return all(map(self._accounts_for, with_their_past(self.noted).union(*(save.past for save in self.fights))))

    def _accounts_for(self, known):
        if copies := [save for save in self.files.values() if save.fight == known.fight]:
            return any(known.saves <= save.saves for save in copies)
        return any(save.went_on_from(known) for save in self.played)

    def worth_noting(self):
        """The fights that the tracker may miss if they go."""
        return set(self.played if self.ends() and not self.stand_ins() else self.fights)

    def files_like(self, wanted):
        """The files that would give that party."""

        def gives(save):
            return save.party == wanted.party and wanted.fight in {link.fight for link in (save, *save.lenders)}

        return [path for path, save in self.files.items() if save and gives(save)]

"""The party's line of fights, worked out from their headers. Each function takes the fights of one game.

As in git, each state of the party has a mark, and names those that it came after. No clock decides.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pf_tracker.campaign.upgrades import set_aside_by_older_choices
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.header import Header, Source


def ends(fights: Sequence[Entry]) -> list[Entry]:
    """The fights whose party no other has played on with or set aside. More than one is a fork."""
    fights = [entry for entry in fights if not entry.lost_its_party]
    played = [entry for entry in fights if entry.header.party.played]
    over = _marks_set_aside(fights)
    over.update(*(came_after(entry.header) for entry in played if not entry.cut_off))
    # One that is cut off may show a party that it only borrowed, before the one that it played with.
    over.update(*[came_after(entry.header) for entry in played if entry.cut_off and entry.whole_mark not in over])
    found = [entry for entry in played if over.isdisjoint((entry.header.party.mark, entry.whole_mark))]
    by_mark = {entry.header.party.mark: entry for entry in reversed(found)}
    for entry, took in _standing_in(fights, over):
        if not found or any(end.header.id == took.fight or end.header.party.mark in took.before for end in found):
            by_mark.setdefault(took.mark, entry)
    return sorted(by_mark.values(), key=lambda entry: entry.header.saved, reverse=True) or _never_played(fights)


def set_aside(fights: Sequence[Entry]) -> list[Entry]:
    """The fights that a choice turned down, unless a later choice has led the party through them after all."""
    if not (marks := _marks_set_aside(fights)):
        return []
    in_line = _in_line(fights)
    return [entry for entry in fights if entry.header.party.mark in marks and entry.header.id not in in_line]


def left_sooner(fights: Sequence[Entry]) -> dict[str, str]:
    """By id, the mark with which the party left each fight whose later steps a choice turned down."""
    if not (marks := _marks_set_aside(fights)):
        return {}
    in_line, headers = _in_line(fights), (entry.header for entry in fights)
    return {header.id: mark for header in headers if header.party.mark in marks and (mark := in_line.get(header.id))}


def _marks_set_aside(fights: Sequence[Entry]) -> set[str]:
    return set_aside_by_older_choices(fights).union(*(entry.header.party.sets_aside for entry in fights))


def _in_line(fights: Sequence[Entry]) -> dict[str, str]:
    """By id, the fights that the party came through, each with the mark that it left with, if it has left."""
    sources = {entry.header.id: took for entry in fights if (took := entry.header.party.took)}
    in_line: dict[str, str] = {}
    for end in ends(fights):
        source = Source(end.header.id)
        while source.fight and source.fight not in in_line:
            in_line[source.fight] = source.mark
            source = sources.get(source.fight) or Source()
    return in_line


def came_after(header: Header) -> Iterable[str]:
    took = header.party.took
    return (took.mark, *took.before) if took and took.mark else took.before if took else ()


def before_deleted_fights(fights: Sequence[Entry], headers: Iterable[Header]) -> set[str]:
    """The marks that the party had before any fight which is gone, and from which one of these took it."""
    ids, sources = {entry.header.id for entry in fights}, (header.party.took for header in headers)
    return {mark for took in sources if took and took.fight not in ids for mark in took.before}


def _standing_in(fights: Sequence[Entry], over: set[str]) -> Iterator[tuple[Entry, Source]]:
    """The prepared fights that have borrowed a party which its own fight no longer shows."""
    borrowers = [
        (entry, took) for entry in fights if (took := entry.header.party.took) and not entry.header.party.played
    ]
    copies = defaultdict(list)
    for entry in fights if borrowers else ():
        copies[entry.header.id].append(entry)
    borrowers = [
        (entry, took)
        for entry, took in borrowers
        if took.mark and took.mark not in over and not any(_went_on_from(copy, took) for copy in copies[took.fight])
    ]
    passed = {mark for _, took in borrowers for mark in took.before}
    return ((entry, took) for entry, took in borrowers if took.mark not in passed)


def _went_on_from(source: Entry, took: Source) -> bool:
    """Whether that party was changed or undone in its own fight, rather than lost or handed on."""
    is_as_new = took.saved is None or source.header.includes_save(took.saved, took.writer)
    return is_as_new and not source.cut_off and took.mark not in came_after(source.header)


def _never_played(fights: Sequence[Entry]) -> list[Entry]:
    """When no fight has a party of its own: one that lent a party and then undid it, or else the newest borrower."""
    borrowers = [entry for entry in fights if entry.header.party.took]
    sources = {took.fight for entry in borrowers if (took := entry.header.party.took)}
    return [*(entry for entry in fights if entry.header.id in sources and entry not in borrowers), *borrowers][:1]


def family(fights: Sequence[Entry], header: Header) -> set[str]:
    """The ids of the fights that this one is linked to, however distantly. The set also holds the linking marks."""
    ids, sources = {entry.header.id for entry in fights}, (entry.header.party.took for entry in fights)
    if any(took and took.before and took.fight not in ids for took in sources):
        return ids  # A fight that is gone may have been the link between any two.
    if any(entry.header.party.sets_aside for entry in fights):
        return ids  # So may a choice, since what it set aside may have changed.
    links = defaultdict(list)
    for member in (header, *(entry.header for entry in fights)):
        party = member.party
        source = [party.took.fight] if party.took else []
        for other in (*source, *filter(None, [party.mark]), *came_after(member)):
            links[member.id].append(other)
            links[other].append(member.id)
    found, waiting = set(), [header.id]
    while waiting:
        if (fight := waiting.pop()) not in found:
            found.add(fight)
            waiting += links[fight]
    return found

"""An evening's fights in a few lines each, for the group's chat."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant, Fight, Side, Status
from pf_tracker.game.piles import spelling
from pf_tracker.text import counted
from pf_tracker.views.events import loot_of
from pf_tracker.views.players.secrets import known_events, redacted
from pf_tracker.views.players.story import Beat, closing_step, opening_step, passages
from pf_tracker.views.players.words import named

LONGEST = 1_999
"""Characters in all. Chats commonly stop a message at 2,000."""

_MOST_BLOWS, _MOST_NAMES, _LONGEST_LOOT = 5, 6, 240
_WEIGHT_OF_A_DEFECTION = 2
"""About that of a hard blow that fells a character."""
_RESULTS = {"victory": "victory", "defeat": "defeat", "retreat": "retreat", "ended": "over", None: "still going"}
_LOOK_ALIKES = str.maketrans("*_~`|\\", "∗＿∼ˋ∣⧵")
"""A backslash would not do, since only some chats hide it."""
_BEFORE_MARKUP = re.compile(r"^(?=[#>-])|(?<=@)|(?<=\])(?=\()|(?<=<)(?=#|\S*:)")


class Count(NamedTuple):
    fell: int
    """With those who died."""
    died: int
    finds: int


class Account(NamedTuple):
    """One fight."""

    heading: str
    sides: str
    blows: list[str]
    """In the order of the fight."""
    ranks: list[int]
    """Each blow's rank, 0 for the one that mattered most."""
    aftermath: list[str]
    totals: Count
    """It stands in for the aftermath where there is no room."""

    def lines(self, detail: int) -> list[str]:
        """`detail` is how many blows to tell. At -1 the sides are left out too, and at -2 the rest is counted."""
        blows = [f"• {blow}" for blow, rank in zip(self.blows, self.ranks, strict=True) if rank < detail]
        ending = self.aftermath if detail >= -1 else [_in_all([self.totals])]
        return [self.heading, *[self.sides] * (detail >= 0), *blows, *ending]


def recap(accounts: Sequence[Account]) -> str:
    """As much of each fight as lets them all fit in one message."""
    for detail in range(_MOST_BLOWS, -3, -1):
        fights = ["\n".join(map(_as_text, filter(None, account.lines(detail)))) for account in accounts]
        if _length(text := "\n\n".join(fights)) < LONGEST:
            return text + "\n"
    kept = next(kept for kept in reversed(range(len(fights))) if _length("\n".join(fights[:kept])) < LONGEST - 100)
    rest = f"And {counted(len(fights) - kept, 'more fight')}. {_in_all(account.totals for account in accounts[kept:])}"
    return "\n".join([*fights[:kept], rest.strip()]) + "\n"


def _in_all(counts: Iterable[Count]) -> str:
    fell, died, finds = map(sum, zip(*counts, strict=True))
    parts = [f"{fell:,} fell"] * bool(fell) + [f"{died:,} died"] * bool(died) + [counted(finds, "find")] * bool(finds)
    return f"In all: {', '.join(parts)}." if parts else ""


def account_of(history: History, title: str) -> Account:
    fight, round_number, told = redacted(history.fight), 0, list[tuple[int, Beat]]()
    beats: list[Beat] = []
    for passage in reversed(list(passages(history, fight, {}))):
        round_number = passage.round or round_number
        beats += passage.beats
        if not passage.is_after_the_end:
            told += [(round_number, beat) for beat in passage.beats]
    fought = _who_fought(history, fight, [beat for _, beat in told])
    gains = _gains_before_the_start(history, fight) + [beat.gain for beat in beats if beat.gain]
    finds = _found_once(history, [gain for gain in gains if isinstance(gain, e.Gained)])
    defections = {beat.target.id: beat for beat in reversed(beats) if beat.target and beat.kind == "defection"}
    party, foes = _by_side(fought, defections)
    affected = {one.id for one in fought} | {beat.target.id for beat in beats if beat.target and beat.status}
    fates = _fates(*_by_side([one for one in fight.roster.values() if one.id in affected], defections), beats)
    blows = [(number, beat) for number, beat in told if _may_be_turning(beat, defections)]
    turning = _turning([beat for _, beat in blows])
    in_order = sorted(turning)
    return Account(
        _heading(fight, title),
        f"{_named(party)} against {_named(foes)}." if party and foes else "",
        [f"Round {blows[index][0]}: " * bool(blows[index][0]) + blows[index][1].text for index in in_order],
        [turning.index(index) for index in in_order],
        [fates, _loot(fight, finds), _levels(fight, gains)],
        Count(
            len(_who_became(beats, "down", "dead")),
            len(_who_became(beats, "dead")),
            sum(len(loot_of(find)) for find in finds),
        ),
    )


def _who_fought(history: History, known: Fight, beats: Sequence[Beat]) -> list[Combatant]:
    """Whoever was in it in the players' view, even if they have since been removed, benched or hidden."""
    start, end = opening_step(history), closing_step(history)
    at_last = history.fight if end is None else history.at(end + 1)
    events = (event for step in history.in_effect(0, history.position) for event in step.events)
    had_a_turn = {event.who for event in events if isinstance(event, e.TurnBegan)}
    before = history.fight if start is None else history.at(start)
    took_part = {beat.target.id for beat in beats if beat.target and not beat.gain}

    def fought(combatant: Combatant) -> bool:
        if (then := at_last.roster.get(combatant.id)) is None:
            return False
        if (combatant.hidden or then.hidden) and combatant.id not in at_last.seen:
            return False
        if at_first := before.roster.get(combatant.id):
            is_out = at_first.status == "dead" or not (at_first.up or at_first.is_character)
            if is_out or at_first.id not in before.order:
                return False
        if then.hidden:
            then = known[then.id] if combatant.hidden else at_last.last_seen.get(then.id, then)
        was_seen = then.id in at_last.seen and not (at_first and at_first.benched)
        return not then.benched or was_seen or then.id in had_a_turn

    return [combatant for who, combatant in known.roster.items() if who in took_part or fought(combatant)]


def _gains_before_the_start(history: History, known: Fight) -> list[e.Gained | e.Advanced]:
    """Those of whoever then went into the fight, and was not hidden."""
    if (start := opening_step(history)) is None:
        return []
    there = {member.id for member in history.at(start).present() if not (member.hidden and known[member.id].hidden)}
    events = (event for step in history.in_effect(0, start) for event in known_events(step))
    return [event for event in events if isinstance(event, e.Gained | e.Advanced) and event.who in there]


def _found_once(history: History, finds: Sequence[e.Gained]) -> list[e.Gained]:
    """What is dropped and then given again counts only the second time. What is just spent was still found."""
    kept: list[e.Gained] = []
    dropped: list[e.Dropped] = []
    for step in history.in_effect(0, history.position):
        events = list(known_events(step))
        gifts = [event for event in events if isinstance(event, e.Gained) and event in finds]
        shares = [gift.money for gift in gifts]
        sums = [sum(shares)] if any(drop.money == sum(shares) for drop in dropped) else shares
        for given in (*(spelling(thing) for gift in gifts for thing in gift.things), *filter(None, sums)):
            if drop := next((drop for drop in dropped if given == (spelling(drop.thing) or drop.money)), None):
                dropped.remove(drop)
                _take_back(kept, drop)
        kept += gifts
        dropped += (event for event in events if isinstance(event, e.Dropped))
    return kept


def _take_back(kept: list[e.Gained], drop: e.Dropped) -> None:
    thing, money = drop.thing, drop.money
    for index, find in reversed(list(enumerate(kept))):
        if find.who == drop.who and thing in find.things:
            at, thing = find.things.index(thing), ""
            kept[index] = replace(find, things=find.things[:at] + find.things[at + 1 :])
        elif find.who == drop.who and money and find.money:
            left, money = max(0, find.money - money), max(0, money - find.money)
            kept[index] = replace(find, money=left, currency=find.currency if left else "")


def _by_side(
    everyone: Sequence[Combatant], first_defections: Mapping[int, Beat]
) -> tuple[list[Combatant], list[Combatant]]:
    party, foes = ([one for one in everyone if _own_side(one, first_defections) == side] for side in ("party", "foes"))
    return party, foes


def _own_side(combatant: Combatant, first_defections: Mapping[int, Beat]) -> Side | None:
    """The side that they began on, whatever a charm has made of them since."""
    if combatant.is_character:
        return "party"
    return first_defections[combatant.id].old_side if combatant.id in first_defections else combatant.side


def _may_be_turning(beat: Beat, first_defections: Mapping[int, Beat]) -> bool:
    if beat.kind == "defection":
        return any(beat is first for first in first_defections.values())
    return bool(beat.damage or beat.fells)


def _heading(fight: Fight, title: str) -> str:
    rounds = f" after {counted(fight.round, 'round')}" if fight.round else ""
    return f"{title or 'A fight'}: {_RESULTS[fight.result]}{rounds}."


def _named(combatants: Sequence[Combatant]) -> str:
    return named(combatants, _MOST_NAMES)


def _turning(blows: Sequence[Beat]) -> list[int]:
    """The indexes of the blows that mattered most, best first. It goes by nothing that the players did not see."""
    hardest = max((blow.damage for blow in blows), default=0) or 1
    last_fall = max((index for index, blow in enumerate(blows) if blow.fells), default=None)

    def weight(index: int) -> float:
        if (blow := blows[index]).kind == "defection":
            return _WEIGHT_OF_A_DEFECTION
        fells_a_character = blow.fells and blow.target is not None and blow.target.is_character
        return blow.damage / hardest + 0.5 * blow.critical + 0.5 * blow.fells + fells_a_character + (index == last_fall)

    return sorted(range(len(blows)), key=weight, reverse=True)[:_MOST_BLOWS]


def _who_became(beats: Sequence[Beat], *statuses: Status) -> set[int]:
    return {beat.target.id for beat in beats if beat.target and beat.status in statuses}


def _fates(party: Sequence[Combatant], foes: Sequence[Combatant], beats: Sequence[Beat]) -> str:
    everyone, fell, died = (*party, *foes), _who_became(beats, "down", "dead"), _who_became(beats, "dead")
    defeated = {foe.id for foe in foes if foe.status in ("down", "dead")}
    groups = {
        "Defeated": [foe for foe in foes if foe.id in defeated],
        "Fled": [member for member in everyone if member.status == "fled"],
        "Surrendered": [member for member in everyone if member.status == "surrendered"],
        "Felled but rose again": [foe for foe in foes if foe.id in fell - defeated],
        "Went down": [member for member in party if member.id in fell - died],
        "Died": [member for member in party if member.id in died],
        "Came back": [member for member in party if member.id in died and member.status != "dead"],
    }
    return " ".join(f"{label}: {_named(members)}." for label, members in groups.items() if members)


def _loot(fight: Fight, finds: Sequence[e.Gained]) -> str:
    hauls: dict[int, list[str]] = {}
    room, untold = _LONGEST_LOOT, 0
    for find in finds:
        for thing in loot_of(find):
            cost = len(f"{thing}, " if find.who in hauls else f"{fight[find.who].name} gets {thing}; ")
            if cost > room:
                untold += 1
            else:
                room -= cost
                hauls.setdefault(find.who, []).append(thing)
    parts = [f"{fight[who].name} gets {', '.join(things)}" for who, things in hauls.items()]
    parts += [counted(untold, "more find" if hauls else "find")] * bool(untold)
    return f"Loot: {'; '.join(parts)}." if parts else ""


def _levels(fight: Fight, gains: Sequence[e.Gained | e.Advanced]) -> str:
    reached = {gain.who: gain.level for gain in gains if isinstance(gain, e.Advanced)}
    return " ".join(
        f"Reached level {level}: {_named([fight[who] for who in reached if reached[who] == level])}."
        for level in sorted(set(reached.values()))
    )


def _as_text(line: str) -> str:
    """So that no name is read as a chat's markup, or calls on everyone in it."""
    return _BEFORE_MARKUP.sub("\u200b", line.translate(_LOOK_ALIKES))


def _length(text: str) -> int:
    """As chats count it, in UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2

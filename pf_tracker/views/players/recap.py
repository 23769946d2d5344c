"""An evening's fights in a few lines each, for the group's chat."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant, Fight, Side
from pf_tracker.text import counted, listed
from pf_tracker.views.players.secrets import redacted
from pf_tracker.views.players.story import Beat, packs, passages

LONGEST = 1_999
"""Characters in all. Chats commonly stop a message at 2,000."""

_MOST_BLOWS, _MOST_NAMES, _LONGEST_LOOT = 5, 6, 240
_WEIGHT_OF_A_DEFECTION = 2
"""About that of a hard blow that fells a character."""
_RESULTS = {"victory": "victory", "defeat": "defeat", "retreat": "retreat", "ended": "over", None: "still going"}
_CHAT_MARKUP = re.compile(r"[\\*_~`|<>\[\]]|^[#-]")


class Account(NamedTuple):
    """One fight."""

    heading: str
    sides: str
    blows: list[str]
    """In the order of the fight."""
    ranks: list[int]
    """Each blow's rank, 0 for the one that mattered most."""
    aftermath: list[str]

    def lines(self, detail: int) -> list[str]:
        """`detail` is how many blows to tell. At -1 the sides are left out too, and at -2 all but the heading."""
        blows = [f"• {blow}" for blow, rank in zip(self.blows, self.ranks, strict=True) if rank < detail]
        return [self.heading, *[self.sides] * (detail >= 0), *blows, *self.aftermath * (detail >= -1)]


def recap(accounts: Sequence[Account]) -> str:
    """As much of each fight as lets them all fit in one message."""
    for detail in range(_MOST_BLOWS, -3, -1):
        fights = ["\n".join(map(_as_text, filter(None, account.lines(detail)))) for account in accounts]
        if _length(text := "\n\n".join(fights)) < LONGEST:
            return text + "\n"
    kept = next(kept for kept in reversed(range(len(fights))) if _length("\n".join(fights[:kept])) < LONGEST - 40)
    return "\n".join([*fights[:kept], f"And {counted(len(fights) - kept, 'more fight')}."]) + "\n"


def account_of(history: History, title: str) -> Account:
    fight, round_number, told = redacted(history.fight), 0, list[tuple[int, Beat]]()
    for passage in reversed(list(passages(history, fight))):
        round_number = passage.round or round_number
        told += [(round_number, beat) for beat in passage.beats]
    struck = {beat.target.id for _, beat in told if beat.target and beat.kind != "loot"}
    fought = [
        combatant
        for who, combatant in fight.roster.items()
        if who in struck or (combatant.hidden and who in fight.seen) or (who in fight.order and not combatant.benched)
    ]
    defections = {beat.target.id: beat for _, beat in reversed(told) if beat.target and beat.kind == "defection"}
    party, foes = ([one for one in fought if _own_side(one, defections) == side] for side in ("party", "foes"))
    blows = [(number, beat) for number, beat in told if _may_be_turning(beat, defections)]
    turning = _turning([beat for _, beat in blows])
    in_order = sorted(turning)
    return Account(
        _heading(fight, title),
        f"{_named(party)} against {_named(foes)}." if party and foes else "",
        [f"Round {blows[index][0]}: " * bool(blows[index][0]) + blows[index][1].text for index in in_order],
        [turning.index(index) for index in in_order],
        _aftermath(party, foes, [beat for _, beat in told]),
    )


def _own_side(combatant: Combatant, first_defections: Mapping[int, Beat]) -> Side | None:
    """The side that they began on, whatever a charm has made of them since."""
    if combatant.is_character:
        return "party"
    return first_defections[combatant.id].old_side if combatant.id in first_defections else combatant.side


def _may_be_turning(beat: Beat, first_defections: Mapping[int, Beat]) -> bool:
    if beat.kind == "defection":
        return any(beat is first for first in first_defections.values())
    return beat.kind == "blow" and bool(beat.damage or beat.fells)


def _heading(fight: Fight, title: str) -> str:
    rounds = f" after {counted(fight.round, 'round')}" if fight.round else ""
    return f"{title or 'A fight'}: {_RESULTS[fight.result]}{rounds}."


def _named(combatants: Sequence[Combatant]) -> str:
    return listed(packs(combatants), _MOST_NAMES)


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


def _aftermath(party: Sequence[Combatant], foes: Sequence[Combatant], beats: Sequence[Beat]) -> list[str]:
    fell = {beat.target.id for beat in beats if beat.fells and beat.target}
    groups = {
        "Defeated": [foe for foe in foes if foe.status in ("down", "dead")],
        "Fled": [member for member in (*party, *foes) if member.status == "fled"],
        "Surrendered": [member for member in (*party, *foes) if member.status == "surrendered"],
        "Went down": [member for member in party if member.id in fell and member.status != "dead"],
        "Died": [member for member in party if member.id in fell and member.status == "dead"],
    }
    fates = " ".join(f"{label}: {_named(members)}." for label, members in groups.items() if members)
    return [fates, _loot(beats)]


def _loot(beats: Sequence[Beat]) -> str:
    hauls: dict[str, list[str]] = {}
    for beat in beats:
        if beat.loot and beat.target:
            hauls.setdefault(beat.target.name, []).append(beat.loot)
    loot = "; ".join(f"{name} gets {', '.join(things)}" for name, things in hauls.items())
    if len(loot) > _LONGEST_LOOT:
        return f"Loot: {loot[:_LONGEST_LOOT].rpartition(' ')[0]} …"
    return loot and f"Loot: {loot}."


def _as_text(line: str) -> str:
    """So that no name is read as a chat's markup, or calls on everyone in it."""
    return _CHAT_MARKUP.sub(r"\\\g<0>", line).replace("@", "@\u200b")


def _length(text: str) -> int:
    """As chats count it, in UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2

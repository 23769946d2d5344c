"""A step's beats cut to fit a small screen, with what matters first."""

from collections.abc import Sequence

from pf_tracker.views.players.story import Beat
from pf_tracker.views.players.words import named

_READ_AT_A_GLANCE, _MOST_NAMES = 2, 4
_FATES = {"dead": "Dead", "down": "Down", "up": "Back up", "fled": "Fled", "surrendered": "Surrendered"}
_RANKS = {"result": 0, "defection": 3, "loot": 4, "level": 4, "miss": 7, "wear": 8}


def in_brief(beats: Sequence[Beat], most: int) -> list[Beat]:
    """At most that many. Whoever fell in a beat that has no room is named in the last one."""
    beats = _with_misses_in_one(beats)
    if len(beats) > _READ_AT_A_GLANCE:
        beats.sort(key=_rank)
    if not any(beat.status for beat in beats[most:]):
        return beats[:most]
    return [*beats[: most - 1], _fates(beats[most - 1 :])]


def _rank(beat: Beat) -> int:
    """All that becomes of one combatant has one rank, so that a fall and a rise keep their order."""
    if beat.status and beat.target:
        return 1 if beat.target.is_character else 2
    return _RANKS.get(beat.kind, 5 if beat.critical else 6)


def _with_misses_in_one(beats: Sequence[Beat]) -> list[Beat]:
    misses = [beat for beat in beats if beat.kind == "miss"]
    if len(misses) < 2:
        return list(beats)
    attackers = named((miss.attacker for miss in misses if miss.attacker), _MOST_NAMES)
    source = f" by {attackers}" if all(miss.attacker for miss in misses) else ""
    targets = named((miss.target for miss in misses if miss.target), _MOST_NAMES)
    in_one = Beat(f"{len(misses)} attacks{source} miss {targets}.", kind="miss")
    return [*(beat for beat in beats if beat.kind != "miss"), in_one]


def _fates(beats: Sequence[Beat]) -> Beat:
    last = {beat.target.id: beat for beat in beats if beat.status and beat.target}.values()
    groups = {
        label: [beat.target for beat in last if beat.target and beat.status == fate] for fate, label in _FATES.items()
    }
    tones = {beat.tone for beat in last}
    text = " ".join(f"{label}: {named(members, _MOST_NAMES)}." for label, members in groups.items() if members)
    return Beat(text, tones.pop() if len(tones) == 1 else "plain")

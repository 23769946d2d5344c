"""What earlier releases left in a campaign's folder, as today's code wants it."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from pf_tracker.records import Table
from pf_tracker.storage.disk import stamp
from pf_tracker.storage.fight_list import Entry

_SETS_A_CONDITION = (
    r'(?P<start>condition [^=]*? "?(?P<name>[a-z]+)"?(?: [0-9]+)?)(?P<rest>(?: secret)?(?: [a-z]+ ?=.*)?)'
)


def set_aside_by_older_choices(fights: Sequence[Entry]) -> set[str]:
    """In format 2, a choice set aside every party from before it. That now reaches only states from that time."""
    inherited = [entry.header.party.inherited for entry in fights if entry.header.party.inherited]
    horizon = max((party.horizon for party in inherited if party.horizon), default=None)
    return {party.mark for party in inherited if horizon and party.changed < horizon}


def with_conditions_as_reminders(encounter: Table, house_conditions: Callable[[], Collection[str]]) -> Table:
    """An encounter that was kept without a `format` is from before conditions had house rules."""

    def as_reminder(line: object) -> object:
        found = re.fullmatch(_SETS_A_CONDITION, line, re.IGNORECASE) if isinstance(line, str) else None
        if found and found["name"].lower() in house_conditions():
            return f"{found['start']} reminder{found['rest']}"
        return line

    setup = encounter.get("setup")
    return encounter | {"setup": list(map(as_reminder, setup))} if isinstance(setup, list) else encounter


def listed_elsewhere(home: Path) -> list[Path]:
    """The first release listed the fights outside saves/ by their full paths, in saves/elsewhere.txt."""
    try:
        lines = (home / "saves" / "elsewhere.txt").read_bytes().splitlines()
    except OSError:
        return []
    return [_within(home, os.fsdecode(line)) for line in lines if line.strip() and b"\0" not in line]


def _within(home: Path, listed: str) -> Path:
    """This campaign's own file, if the path was inside the folder before that was moved or copied."""
    parts = listed.replace("\\", "/").split("/")
    for start in range(1, len(parts)):
        own, old_home = home.joinpath(*parts[start:]), Path("/".join(parts[:start]) + "/")
        if stamp(own) and (not stamp(Path(listed)) or stamp(old_home / "saves")):
            return own
    return Path(listed)

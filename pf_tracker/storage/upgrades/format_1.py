"""A fight of format 1 as format 2 has it. Format 1 kept a game's state in strings, which are taken apart here."""

import re
from datetime import datetime
from typing import Any
from zlib import crc32

from pf_tracker.fight.steps import PARTY_ARRIVES
from pf_tracker.records import Table
from pf_tracker.text import digest

_MARKS = {
    "fight:used": ("used", "lasting"),
    "fight:due": ("due", "lasting"),
    "fight:armor-struck": ("armor-struck", "lasting"),
    "fight:raging-on-razorleaf": ("raging-on-razorleaf", "fight"),
    "fight:rage-is-a-technick": ("rage-is-a-technick", "fight"),
    "fight:calmed": ("calmed", "turn"),
    "fight:battle-strike": ("strike-dice", "fight"),
    "day:doses": ("doses", "day"),
    "day:rested": ("rested", "day"),
    "day:contacts": ("contacts-called", "day"),
    "round": ("used-this-round", "round"),
    "ap": ("ap-by-hand", "lasting"),
    "initiative": ("own-initiative", "fight"),
}
"""The rest keep their names, and last."""
_ACTED_WITH_PACK = "acted-with-pack"
_CODES = {
    "is open to a free attack from {other}.": "open-to-attack",
    "must roll Meditation to keep concentrating.": "concentration-threatened",
    "also suffers a severe condition of the GM's choosing.": "severely-hurt",
}
_LOOT = ("now carries ", "picks up ")
_ARRIVAL = "(the party from "
_AGAIN = ", again"
_COATING = re.compile(r"(\S+?)-on-(\S+)")
_ADDICTED = "addicted-to-"


def upgrade_header(header: Table, data: bytes) -> Table:
    """Format 1 had no ids, so copies are known by when they began. Nor did it say when or whence the party changed.

    So its mark covers the whole file, and the summary of a fight that has not started is left to be worked out.
    """
    created = header.get("created")
    moment = created.isoformat() if isinstance(created, datetime) else ""
    kind = crc32(f"{header.get('rules')} {header.get('branch_of', '')}".encode(errors="replace"))
    mark = digest(moment, crc32(data.replace(b"\r\n", b"\n")))
    party = {"changed": created, "follows": {"changed": created}, "mark": mark, "arrived": _ARRIVAL.encode() in data}
    summary = header.get("summary")
    summary = summary if isinstance(summary, dict) and "outcome" in summary else {}
    return {
        **header,
        "id": f"{crc32(moment.encode()):08x}{kind:08x}",
        "saved": created,
        "party": party,
        "summary": summary,
    }


def upgrade_step(step: Table, rules: str) -> Table:
    """It reads no content and needs no other step. Whatever is malformed is left for the reader to refuse."""
    command, events = str(step.get("command", "")), step.get("events")
    step = step | {"verb": PARTY_ARRIVES if command.startswith(_ARRIVAL) else command.partition(" ")[0]}
    if isinstance(events, list):
        step["events"] = [_event(event, rules) if isinstance(event, dict) else event for event in events]
    return step


def upgrade_marks(marks: Table) -> list[Table]:
    return [_mark(name, value) for name, value in marks.items() if name != _ACTED_WITH_PACK and value]


def _mark(old: str, value: Any) -> Table:
    prefix = next((prefix for prefix in _MARKS if f"{old}:".startswith(f"{prefix}:")), old)
    name, lasts = _MARKS.get(prefix, (old, "lasting"))
    # A round's mark held the round's number, where it now lapses by itself.
    return {"name": name, "lasts": lasts, "about": old[len(prefix) + 1 :], "value": 1 if lasts == "round" else value}


def _event(event: Table, rules: str) -> Table:
    match event:
        case {"is": "marked", "who": who, "name": str(name)}:
            if name == _ACTED_WITH_PACK:
                return {"is": "turn-ended", "who": who}
            return {"is": "marked", "who": who, "mark": _mark(name, event.get("value", 0))}
        case {"is": "joined", "combatant": dict(combatant)}:
            return event | {"combatant": _combatant(combatant, rules)}
        case {"is": "condition-set", "condition": condition}:
            return event | {"condition": _condition(condition, rules)}
        case {"is": "checked", "what": str(what)} if what.endswith(_AGAIN):
            return event | {"what": what.removesuffix(_AGAIN), "again": True}
        case {"is": "told", "text": str(text)} if text in _CODES or text.startswith(_LOOT):
            return event | {"code": _CODES.get(text, "loot")}
    return event


def _combatant(combatant: Table, rules: str) -> Table:
    if isinstance(marks := combatant.get("marks"), dict):
        combatant = combatant | {"marks": upgrade_marks(marks)}
    if isinstance(conditions := combatant.get("conditions"), list):
        combatant = combatant | {"conditions": [_condition(condition, rules) for condition in conditions]}
    return combatant


def _condition(condition: Any, rules: str) -> Any:
    if (
        rules != "planet-fantasy"
        or not isinstance(condition, dict)
        or not isinstance(name := condition.get("name"), str)
    ):
        return condition
    if name.startswith(_ADDICTED):
        return condition | {"rule": "addiction", "about": name.removeprefix(_ADDICTED)}
    if coating := _COATING.fullmatch(name):
        return condition | {"rule": "coating", "about": coating[1], "on": coating[2]}
    return condition

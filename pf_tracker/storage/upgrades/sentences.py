"""What format 2 kept in sentences and strings, as the events of format 3 have it."""

import re
from typing import Any

from pf_tracker.records import Table
from pf_tracker.text import slug

_THINGS = re.compile(r"(?:now carries|picks up) (.*)\.")
_MONEY = re.compile(r"gains ([0-9][0-9,]{0,15}) (\w+)\.")
_DRAIN = re.compile(r"is drained of ([0-9]{1,9}) (.+), to (-?[0-9]{1,9})\.")


def typed_events(events: list[Any], verb: object) -> list[Any]:
    """Whatever is malformed is left for the reader to refuse."""
    resources = [event for event in events if isinstance(event, dict) and event.get("is") == "resource-set"]
    return [_typed(event, verb, resources) if isinstance(event, dict) else event for event in events]


def _typed(event: Table, verb: object, resources: list[Table]) -> Table:
    if isinstance(secret := event.get("secret"), bool):
        event = _without(event, "secret") | ({"audience": "secret"} if secret else {})
    match event:
        case {"is": "placed"} if verb in ("move", "band"):
            return event | {"by_hand": True}
        case {"is": "damaged", "scaled": str(scaled)} if scaled.endswith("immune"):
            return event | {"immune": True}
        case {"is": "checked", "edges": list(edges)}:
            advantages = [str(edge).removeprefix("adv: ") for edge in edges if not str(edge).startswith("dis: ")]
            disadvantages = [str(edge).removeprefix("dis: ") for edge in edges if str(edge).startswith("dis: ")]
            return _without(event, "edges") | {"advantages": advantages, "disadvantages": disadvantages}
        case {"is": "told", "text": str(text), "who": _}:
            return _told(event, text, resources)
    return event


def _told(told: Table, text: str, resources: list[Table]) -> Table:
    code, bare = told.get("code"), _without(told, "text", "code")
    if code == "loot" and (found := _THINGS.fullmatch(text)):
        return bare | {"is": "gained", "things": found[1].split(", ")}
    if code == "loot" and (found := _MONEY.fullmatch(text)):
        return bare | {"is": "gained", "money": int(found[1].replace(",", "")), "currency": found[2]}
    if code:
        return bare | {"is": "called-for", "what": code, "text": text}
    if found := _DRAIN.fullmatch(text):
        what = "max-hp" if found[2] == "maximum HP" else slug(found[2])
        return bare | {"is": "drained", "amount": int(found[1]), "what": what, "left": int(found[3])}
    names = (str(event.get("name")) for event in resources if event.get("who") == told["who"])
    explains = next((name for name in names if f"-{slug(name)}-" in f"-{slug(text)}-"), "")
    return bare | {"text": text, "explains": explains}


def _without(table: Table, *keys: str) -> Table:
    return {key: value for key, value in table.items() if key not in keys}

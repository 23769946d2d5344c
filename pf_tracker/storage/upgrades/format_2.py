"""A fight of format 2 as format 3 has it. Format 2 knew a state of the party by when it changed."""

import re
from datetime import datetime
from typing import Any

from attrs import asdict

from pf_tracker.errors import Refused
from pf_tracker.fight.cues import mentions_in
from pf_tracker.fight.game_time import HOUR
from pf_tracker.records import Table
from pf_tracker.storage.upgrades.sentences import typed_events
from pf_tracker.text import digest

_ENTRY = re.compile(r'(?:"[^"]*"?|(?<=[0-9]),(?=[0-9]{3}(?![0-9]))|[^,;])+')
_WAS_AN_ITEM = re.compile(r"(?:[0-9]+ )?\+[0-9].*|[0-9, ]*[dx×*+-][0-9dx×*+, -]*tals?|.*\seach", re.IGNORECASE)
_COUNT_OF_ONE_LOT = re.compile(
    r"(^|[,;])\s*[1-9][0-9]? (?=(?:arrow|irradium.bolt|irradium.slug|thrown|dart|chakram|chirurgeon'?s.kit|fresh.food"
    r"|glow.oil|ration|torch|torche|wineskin)s?\s*(?:[,;]|$))",
    re.IGNORECASE,
)
"""Format 2 gave one lot of a supply with a Use Die, whatever the count."""
_LINE_NUMBER = re.compile(rb"\n\[\[line\]\]\s*number = ([0-9]+)")


def upgrade_header(header: Table, data: bytes) -> Table:
    try:
        return header | {"party": _lineage(header), "moves": _last_move(data)}
    except (KeyError, AttributeError, TypeError):
        raise Refused("its [party] table is missing or damaged.") from None


def _mark(fight: str, changed: object) -> str:
    return digest(fight, changed.timestamp()) if fight and isinstance(changed, datetime) else ""


def _lineage(header: Table) -> Table:
    party, summary = header["party"], header.get("summary", {})
    follows, replaces = party.get("follows"), party.get("replaces", [])
    mark = party.get("mark") or _mark(header["id"], party["changed"])
    is_its_own = summary.get("outcome", "setup") != "setup" or party.get("chosen") or not party.get("untouched")
    has_a_party = summary.get("party") or party.get("arrived") or (follows and follows.get("fight"))
    horizons = [source["changed"] for source in replaces if "fight" not in source]
    inherited = {"mark": mark, "changed": party["changed"]} | ({"horizon": max(horizons)} if horizons else {})
    lineage: Table = {
        "mark": mark,
        "played": bool(has_a_party and is_its_own),
        "choice": mark if party.get("chosen") else "",
        "sets_aside": " ".join(_mark(source.get("fight", ""), source.get("changed")) for source in replaces),
        "inherited": inherited,
    }
    if follows:
        fight = follows.get("fight", "")
        lineage["took"] = {"fight": fight, "mark": _mark(fight, follows.get("changed"))}
        lineage["took"] |= {"saved": follows["changed"]} if fight and "changed" in follows else {}
    return lineage


def _last_move(data: bytes) -> str:
    """Undo and restore left no record, but the file shows whether they are still in effect."""
    lines = [int(number) for number in _LINE_NUMBER.findall(data)] or [1]
    is_moved = b"\n[[undone]]" in data or lines[0] != max(lines)
    return digest(lines[0], data.count(b"\n[[step]]")) if is_moved else ""


def upgrade_step(step: Table, rules: str) -> Table:
    """Whatever is malformed is left for the reader to refuse."""
    step = _with_what_it_read(step) | {"inherited": True}
    if rules == "snow-hack" and isinstance(rolls := step.get("rolls"), dict):
        step["rolls"] = {key.replace(" death", ""): roll for key, roll in rolls.items()}
    match step:
        case {"verb": "give", "arguments": {"who": who, "items": str(things)} | {"who": who, "things": str(things)}}:
            things = _COUNT_OF_ONE_LOT.sub(r"\1", things) if rules == "planet-fantasy" else things
            step = step | {"arguments": {"who": who, "things": _ENTRY.sub(_still_an_item, things)}}
        case {"verb": "drop", "arguments": {"who": who, "item": thing}}:
            step = step | {"arguments": {"who": who, "things": f'"{thing}"'}}
        case {"verb": "damage", "command": str(typed), "arguments": {"by": _} as given} if "by=" not in typed.lower():
            step = step | {"arguments": {**given, "implied": ["by"]}}
    if isinstance(events := step.get("events"), list):
        upgraded = typed_events([_event(event) for event in events], step.get("verb"))
        return step | {"events": [*upgraded, *_time_of_day(events)]}
    return step


def _time_of_day(events: list[Any]) -> list[Table]:
    """Each member of the party had a mark for the hours of the day that had gone by. Nothing counted the days."""
    marks = []
    for event in events:
        match event:
            case {"is": "marked", "mark": mark}:
                marks.append(mark)
            case {"is": "joined", "combatant": {"marks": list(brought)}}:
                marks += brought
    hours = [mark.get("value", 1) for mark in marks if isinstance(mark, dict) and mark.get("name") == "hours"]
    if not (hours := [number for number in hours if isinstance(number, int)]):
        return []
    return [{"is": "clock-set", "clock": {"minutes": max(hours) * HOUR}}]


def _still_an_item(found: re.Match[str]) -> str:
    """In quotes, so that a fix does not turn what was an item into a weapon or a roll for money."""
    entry = found[0].strip()
    return f'"{entry}"' if '"' not in entry and _WAS_AN_ITEM.fullmatch(entry) else found[0]


def _with_what_it_read(step: Table) -> Table:
    """`add` did not record its stat block, but the first monster that it brought has it."""
    match step:
        case {"verb": "add", "arguments": {"monster": str(name)} as arguments, "events": list(events)}:
            for event in events:
                match event:
                    case {"is": "joined", "combatant": {"sheet": dict(sheet)}}:
                        block = {key: value for key, value in sheet.items() if key != "is"}
                        return step | {"arguments": {**arguments, "read": {f"monster {name.casefold()}": block}}}
    return step


def _with_mentions(cue: Table) -> Table:
    """A cue listed the names that it used, and they were looked for in its text whenever it was shown."""
    text, names = cue.get("text"), cue.get("names", {})
    if not (isinstance(text, str) and isinstance(names, dict)):
        return cue
    mentions = mentions_in(text, names | ({"self": cue["who"]} if "who" in cue else {}))
    return {key: value for key, value in cue.items() if key != "names"} | {"mentions": list(map(asdict, mentions))}


def _event(event: Any) -> Any:
    match event:
        case {"is": "joined", "combatant": {"side": "party", "name": str(name)} as member}:
            # From fight to fight, a member of the party was known by name.
            return event | {"combatant": {**member, "lasting_id": digest(name)}}
        case {"is": "cue-set", "cue": dict(cue)}:
            return event | {"cue": _with_mentions(cue)}
    return event

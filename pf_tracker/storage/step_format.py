"""One step as TOML text, and back. Each event is written on a line, with its kind under `is`."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

import cattrs
import tomli_w
from attrs import Factory, frozen

from pf_tracker.dice import Roll
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.events import Event
from pf_tracker.fight.model import Setting, Sheet
from pf_tracker.fight.steps import Step
from pf_tracker.game.ruleset import Ruleset
from pf_tracker.records import Records, Table
from pf_tracker.text import as_name, unknown

T = TypeVar("T")

EVENTS: dict[str, type[Event]] = {
    "joined": e.Joined,
    "left": e.Left,
    "arrived": e.Arrived,
    "changed": e.Changed,
    "edited": e.Edited,
    "dropped": e.Dropped,
    "placed": e.Placed,
    "turn-began": e.TurnBegan,
    "turn-ended": e.TurnEnded,
    "delayed": e.Delayed,
    "ended": e.Ended,
    "checked": e.Checked,
    "rolled": e.Rolled,
    "damaged": e.Damaged,
    "healed": e.Healed,
    "condition-set": e.ConditionSet,
    "condition-cleared": e.ConditionCleared,
    "use-die-set": e.UseDieSet,
    "resource-set": e.ResourceSet,
    "marked": e.Marked,
    "offered": e.Offered,
    "told": e.Told,
    "called-for": e.CalledFor,
    "gained": e.Gained,
    "advanced": e.Advanced,
    "drained": e.Drained,
    "noted": e.Noted,
    "crossed-off": e.CrossedOff,
    "table-rolled": e.TableRolled,
    "stashed": e.Stashed,
    "unstashed": e.Unstashed,
    "cue-set": e.CueSet,
    "cue-due": e.CueDue,
    "cue-closed": e.CueClosed,
    "clock-set": e.ClockSet,
    "timer-ran-out": e.TimerRanOut,
    "wandering-table-set": e.WanderingTableSet,
    "setting-changed": e.SettingChanged,
}
"""The stored names. A class may be renamed freely; a name here changes only with an upgrade."""

_EVENT_NAMES = {kind: name for name, kind in EVENTS.items()}
_LARGEST_NUMBER = 10**12


@frozen(eq=False, repr=False)
class _StoredStep:
    command: str
    events: Any
    amends: bool = False
    verb: str = ""
    arguments: Any = None
    """`intents` checks them, if the step is ever decided again."""
    rolls: dict[str, Roll] = Factory(dict)
    by: str = ""
    planned: str = ""
    title: str = ""
    inherited: bool = False


def write_step(step: Step, game: Ruleset[Any]) -> str:
    """The bracket that closes the events comes last, as the sign that the step is whole."""
    records = _records(game)
    lines = [f"command = {_inline(step.command)}"]
    if step.verb:
        lines.append(f"verb = {_inline(step.verb)}")
    if step.arguments is not None:
        lines.append(f"arguments = {_inline(step.arguments)}")
    if step.rolls:
        lines.append(f"rolls = {_inline({key: str(roll) for key, roll in step.rolls.items()})}")
    if step.by:
        lines.append(f"by = {_inline(step.by)}")
    if step.planned:
        lines.append(f"planned = {_inline(step.planned)}")
    if step.title:
        lines.append(f"title = {_inline(step.title)}")
    if step.inherited:
        lines.append("inherited = true")
    if step.amends:
        lines.append("amends = true")
    events = (_inline(_event_table(event, records)) for event in step.events)
    return "\n".join([*lines, "events = [", *(f"  {event}," for event in events), "]", ""])


def _event_table(event: Event, records: Records) -> Table:
    """What every event has comes last, after what tells this one apart."""
    values = records.unstructure(event)
    common: Table = {key: values.pop(key) for key in ("exchange", "audience") if key in values}
    return {"is": _EVENT_NAMES[type(event)], **values, **common}


def _inline(value: object) -> str:
    """tomli-w chooses inline tables by their length, so only keys and plain values are left to it."""
    if isinstance(value, dict):
        pairs = (_key(key) + _inline(child) for key, child in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return _plain(value)


@lru_cache(maxsize=1024)
def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix("0\n")


@lru_cache(maxsize=1024, typed=True)
def _plain(value: object) -> str:
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def read_step(table: Table, game: Ruleset[Any]) -> Step:
    records = _records(game)
    stored = records.structure(table, _StoredStep)
    if not isinstance(stored.events, list):
        raise Refused("events: expected a list in [brackets].")
    if not isinstance(stored.arguments, dict | None):
        raise Refused("arguments: expected a table of keys and values.")
    events: list[Event] = []
    try:
        for stored_event in stored.events:
            kind, values = _tagged(stored_event, EVENTS, "event")
            events.append(records.structure(values, kind))
    except Refused as refusal:
        raise Refused(f"event {len(events) + 1}: {refusal}") from None
    return Step(
        stored.command,
        tuple(events),
        stored.amends,
        stored.verb,
        stored.arguments,
        stored.rolls,
        stored.by,
        stored.inherited,
        planned=stored.planned,
        title=stored.title and as_name(stored.title),
    )


def _tagged(table: object, kinds: Mapping[str, type[T]], what: str) -> tuple[type[T], Table]:
    if not isinstance(table, dict):
        raise Refused("expected a table of keys and values.")
    values = dict(table)
    if "is" not in values:
        raise Refused(f"`is`, which names the {what}, is missing.")
    if (tag := str(values.pop("is"))) not in kinds:
        raise unknown(what, tag, kinds)
    return kinds[tag], values


@cache
def _records(game: Ruleset[Any]) -> Records:
    return Records(partial(_add_hooks, game))


def _add_hooks(game: Ruleset[Any], converter: cattrs.Converter) -> None:
    sheets = {"character": game.sheets.character_sheet, "monster": game.sheets.stat_block}
    whole_number = converter.get_structure_hook(int)

    def read_number(value: object, _: object) -> int:
        if type(value) is int and abs(value) <= _LARGEST_NUMBER:
            return value
        whole_number(value, int)
        raise Refused(f"a number in a fight is at most {_LARGEST_NUMBER:,}.")

    def read_sheet(table: object, _: object) -> Sheet:
        kind, values = _tagged(table, sheets, "kind of sheet")
        return converter.structure(values, kind)

    def write_sheet(sheet: Sheet) -> Table:
        kind = "monster" if isinstance(sheet, game.sheets.stat_block) else "character"
        return {"is": kind, **converter.unstructure(sheet, sheets[kind])}

    converter.register_structure_hook(int, read_number)
    # `verify` holds a setting to what the game allows.
    converter.register_structure_hook(Setting, lambda value, _: value)
    converter.register_structure_hook_func(lambda kind: kind is Sheet, read_sheet)
    converter.register_unstructure_hook_func(lambda kind: kind is Sheet, write_sheet)

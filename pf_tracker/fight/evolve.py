"""The fold: how each event changes a fight. Playing and loading both go through here."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import asdict
from attrs import evolve as replace

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Fight

T = TypeVar("T")


def evolve(fight: Fight, event: e.Event) -> None:
    """Apply the event to a working copy. Events that only explain change nothing."""
    if apply := _APPLY.get(type(event)):
        apply(fight, event)


def _update(fight: Fight, who: int, **values: Any) -> None:
    fight.roster[who] = replace(fight.roster[who], **values)


def _with(table: dict[str, T], key: str, value: T | None) -> dict[str, T]:
    if value is None:
        return {name: each for name, each in table.items() if name != key}
    return {**table, key: value}


def _joined(fight: Fight, event: e.Joined) -> None:
    fight.roster[event.combatant.id] = event.combatant
    fight.order.append(event.combatant.id)


def _left(fight: Fight, event: e.Left) -> None:
    fight.order.remove(event.who)
    if fight.active == event.who:
        fight.active = None


def _changed(fight: Fight, event: e.Changed) -> None:
    _update(fight, **asdict(event, recurse=False, filter=lambda _, value: value is not None))


def _placed(fight: Fight, event: e.Placed) -> None:
    _update(fight, event.who, band=event.band, initiative=event.initiative)
    fight.order.remove(event.who)
    fight.order.insert(len(fight.order) if event.other is None else fight.order.index(event.other), event.who)


def _turn_began(fight: Fight, event: e.TurnBegan) -> None:
    if event.round != fight.round:
        fight.begun, fight.done = set(), set()
    conditions = fight[event.who].conditions
    if event.who not in fight.begun and any(each.rounds and not each.counting for each in conditions):
        counting = (replace(each, counting=each.rounds is not None) for each in conditions)
        _update(fight, event.who, conditions=tuple(counting))
    fight.phase, fight.round, fight.active = "running", event.round, event.who
    fight.begun.add(event.who)


def _turn_ended(fight: Fight, event: e.TurnEnded) -> None:
    fight.done.add(event.who)


def _ended(fight: Fight, event: e.Ended) -> None:
    fight.phase, fight.result, fight.active = "ended", event.result, None
    fight.begun, fight.done = set(), set()


def _hp_changed(fight: Fight, event: e.Damaged | e.Healed) -> None:
    if event.after != fight[event.who].hp:
        _update(fight, event.who, hp=event.after)


def _condition_set(fight: Fight, event: e.ConditionSet) -> None:
    by_name = {each.name: each for each in (*fight[event.who].conditions, event.condition)}
    _update(fight, event.who, conditions=tuple(by_name.values()))


def _condition_cleared(fight: Fight, event: e.ConditionCleared) -> None:
    kept = (each for each in fight[event.who].conditions if each.name != event.name)
    _update(fight, event.who, conditions=tuple(kept))


def _use_die_set(fight: Fight, event: e.UseDieSet) -> None:
    _update(fight, event.who, use_dice=_with(fight[event.who].use_dice, event.what, event.die))


def _resource_set(fight: Fight, event: e.ResourceSet) -> None:
    _update(fight, event.who, resources=_with(fight[event.who].resources, event.name, event.gauge))


def _marked(fight: Fight, event: e.Marked) -> None:
    _update(fight, event.who, marks=_with(fight[event.who].marks, event.name, event.value or None))


def _noted(fight: Fight, event: e.Noted) -> None:
    if event.who is not None:
        _update(fight, event.who, notes=(*fight[event.who].notes, event.text))


def _setting_changed(fight: Fight, event: e.SettingChanged) -> None:
    fight.settings = {**fight.settings, event.name: event.value}


_APPLY: dict[type, Callable[[Fight, Any], None]] = {
    e.Joined: _joined,
    e.Left: _left,
    e.Changed: _changed,
    e.Placed: _placed,
    e.TurnBegan: _turn_began,
    e.TurnEnded: _turn_ended,
    e.Ended: _ended,
    e.Damaged: _hp_changed,
    e.Healed: _hp_changed,
    e.ConditionSet: _condition_set,
    e.ConditionCleared: _condition_cleared,
    e.UseDieSet: _use_die_set,
    e.ResourceSet: _resource_set,
    e.Marked: _marked,
    e.Noted: _noted,
    e.SettingChanged: _setting_changed,
}

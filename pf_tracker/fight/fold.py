"""The fold: how each event changes a fight. Playing and loading both go through here."""

from collections.abc import Callable
from typing import Any, TypeVar

from attrs import evolve as replace
from attrs import fields, fields_dict

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Fight, Lifetime

T = TypeVar("T")

_CHANGEABLE = [field.name for field in fields(e.Changed) if field.name not in ("who", *fields_dict(e.Happening))]


def evolve(fight: Fight, event: e.Event) -> None:
    """Apply the event to a working copy. Events that only explain change nothing."""
    if apply := APPLY.get(type(event)):
        apply(fight, event)


def _with(table: dict[str, T], key: str, value: T | None) -> dict[str, T]:
    if value is None:
        return {name: held for name, held in table.items() if name != key}
    return {**table, key: value}


def _without(ids: tuple[int, ...], gone: int) -> tuple[int, ...]:
    return tuple(other for other in ids if other != gone) if ids else ids


def _expire(fight: Fight, who: int, lifetime: Lifetime) -> None:
    combatant = fight.roster[who]
    for mark in combatant.marks:
        if mark.lasts == lifetime:
            fight.roster[who] = combatant.but(
                marks=tuple(other for other in combatant.marks if other.lasts != lifetime)
            )
            return


def _joined(fight: Fight, event: e.Joined) -> None:
    fight.roster[event.combatant.id] = event.combatant
    fight.order.append(event.combatant.id)
    fight.sides = None
    fight.last_id = max(fight.last_id, event.combatant.id)


def _left(fight: Fight, event: e.Left) -> None:
    fight.order.remove(event.who)
    fight.sides = None
    fight.delayed = _without(fight.delayed, event.who)
    if fight.active == event.who:
        fight.active = None


def _changed(fight: Fight, event: e.Changed) -> None:
    fight.roster[event.who] = fight.roster[event.who].but(
        **{name: value for name in _CHANGEABLE if (value := getattr(event, name)) is not None}
    )
    if event.status:
        _witnessed(fight, event)
    if event.hidden and event.audience == "all":
        fight.last_seen = fight.last_seen | {event.who: fight.roster[event.who]}
    if event.status or event.side or event.benched is not None:
        fight.sides = None


def _placed(fight: Fight, event: e.Placed) -> None:
    if (fight.roster[event.who].band, fight.roster[event.who].initiative) != (event.band, event.initiative):
        fight.roster[event.who] = fight.roster[event.who].but(band=event.band, initiative=event.initiative)
    fight.order.remove(event.who)
    fight.order.insert(len(fight.order) if event.other is None else fight.order.index(event.other), event.who)
    if event.by_hand:
        band = [who for who in fight.order if fight.roster[who].band == event.band]
        in_its_order, members = iter(band), set(band)
        fight.given_order = tuple(next(in_its_order) if who in members else who for who in fight.precedence())
    fight.sides = None


def _turn_began(fight: Fight, event: e.TurnBegan) -> None:
    if event.round != fight.round:
        fight.begun, fight.done, fight.delayed, fight.acted = set(), set(), (), frozenset()
        for who in fight.order:
            if fight.roster[who].marks:
                _expire(fight, who, "round")
    elif fight.delayed:
        fight.delayed = _without(fight.delayed, event.who)
    conditions = fight.roster[event.who].conditions
    if (
        conditions
        and event.who not in fight.begun
        and any(condition.rounds and not condition.counting for condition in conditions)
    ):
        counting = (replace(condition, counting=condition.rounds is not None) for condition in conditions)
        fight.roster[event.who] = fight.roster[event.who].but(conditions=tuple(counting))
    fight.phase, fight.round, fight.active = "running", event.round, event.who
    fight.begun.add(event.who)


def _turn_ended(fight: Fight, event: e.TurnEnded) -> None:
    fight.done.add(event.who)
    if fight.roster[event.who].marks:
        _expire(fight, event.who, "turn")


def _delayed(fight: Fight, event: e.Delayed) -> None:
    fight.delayed = (*fight.delayed, event.who)


def _ended(fight: Fight, event: e.Ended) -> None:
    fight.phase, fight.result, fight.active = "ended", event.result, None
    fight.result_as_seen = event.looks_like or event.result
    fight.begun, fight.done, fight.delayed = set(), set(), ()
    fight.due = tuple(due for due in fight.due if fight.cues[due].moment == "rolled")  # Those foes may come next.
    fight.acted = frozenset()


def _witnessed(fight: Fight, event: e.Checked | e.Damaged | e.Healed | e.Told | e.Changed) -> None:
    if event.audience in e.PLAYERS_KNOW and fight.phase != "setup":
        in_view = e.involved(event) if event.audience == "all" else e.involved(event)[:1]
        if not fight.seen.issuperset(in_view):
            fight.seen = fight.seen.union(in_view)


def _rewarded(fight: Fight, event: e.Gained | e.Advanced) -> None:
    """The players know what a character came by, even before the start."""
    if event.audience == "all":
        fight.seen |= {event.who}


def _checked(fight: Fight, event: e.Checked) -> None:
    _witnessed(fight, event)
    if event.kind in ("attack", "defense", "check"):
        _acts(fight, event.other if event.kind == "defense" else event.who)


def _acts(fight: Fight, who: int | None) -> None:
    if who is not None and who == fight.active and who not in fight.acted:
        fight.acted |= {who}


def _hp_changed(fight: Fight, event: e.Damaged | e.Healed) -> None:
    if type(event) is e.Damaged and event.other != event.who:
        _acts(fight, event.other)
    if event.audience != "gm":
        _witnessed(fight, event)
    if event.after != fight.roster[event.who].hp:
        fight.roster[event.who] = fight.roster[event.who].but(hp=event.after)
    if type(event) is e.Damaged and event.absorbed:
        fight.roster[event.who] = fight.roster[event.who].but(temp_hp=fight.roster[event.who].temp_hp - event.absorbed)


def _condition_set(fight: Fight, event: e.ConditionSet) -> None:
    by_name = {condition.name: condition for condition in (*fight.roster[event.who].conditions, event.condition)}
    fight.roster[event.who] = fight.roster[event.who].but(conditions=tuple(by_name.values()))


def _condition_cleared(fight: Fight, event: e.ConditionCleared) -> None:
    kept = (condition for condition in fight.roster[event.who].conditions if condition.name != event.name)
    fight.roster[event.who] = fight.roster[event.who].but(conditions=tuple(kept))


def _use_die_set(fight: Fight, event: e.UseDieSet) -> None:
    fight.roster[event.who] = fight.roster[event.who].but(
        use_dice=_with(fight.roster[event.who].use_dice, event.what, event.die)
    )


def _resource_set(fight: Fight, event: e.ResourceSet) -> None:
    fight.roster[event.who] = fight.roster[event.who].but(
        resources=_with(fight.roster[event.who].resources, event.name, event.gauge)
    )


def _marked(fight: Fight, event: e.Marked) -> None:
    new = event.mark
    others = [mark for mark in fight.roster[event.who].marks if mark.name != new.name or mark.about != new.about]
    fight.roster[event.who] = fight.roster[event.who].but(marks=(*others, new) if new.value else tuple(others))


def _cue_set(fight: Fight, event: e.CueSet) -> None:
    fight.cues, fight.last_id = fight.cues | {event.cue.id: event.cue}, max(fight.last_id, event.cue.id)


def _cue_due(fight: Fight, event: e.CueDue) -> None:
    fight.cues = fight.cues | {event.id: replace(fight.cues[event.id], fell_in=fight.round)}
    fight.due = (*fight.due, event.id)


def _cue_closed(fight: Fight, event: e.CueClosed) -> None:
    cue, fight.due = fight.cues[event.id], _without(fight.due, event.id)
    others = {key: other for key, other in fight.cues.items() if key != cue.id}
    comes_again = cue.moment == "each-round" and not event.withdrawn
    fight.cues = fight.cues | {cue.id: replace(cue, fell_in=fight.round)} if comes_again else others


def _noted(fight: Fight, event: e.Noted) -> None:
    if event.who is not None:
        fight.roster[event.who] = fight.roster[event.who].but(notes=(*fight.roster[event.who].notes, event.text))
    elif event.of_encounter or (fight.phase == "setup" and not event.pin):
        fight.notes = (*fight.notes, event.text)


def _stashed(fight: Fight, event: e.Stashed) -> None:
    fight.treasure = (*fight.treasure, event.find)


def _unstashed(fight: Fight, event: e.Unstashed) -> None:
    if all(find.id != event.find.id for find in fight.treasure):
        fight.taken_from_earlier = (*fight.taken_from_earlier, event.find)
    after = (event.left if find.id == event.find.id else find for find in fight.treasure)
    fight.treasure = tuple(filter(None, after))


def _clock_set(fight: Fight, event: e.ClockSet) -> None:
    fight.clock = event.clock


def _wandering_table_set(fight: Fight, event: e.WanderingTableSet) -> None:
    fight.wandering_table = event.name


def _setting_changed(fight: Fight, event: e.SettingChanged) -> None:
    fight.settings = {**fight.settings, event.name: event.value}


APPLY: dict[type, Callable[[Fight, Any], None]] = {
    e.Joined: _joined,
    e.Left: _left,
    e.Changed: _changed,
    e.Placed: _placed,
    e.TurnBegan: _turn_began,
    e.TurnEnded: _turn_ended,
    e.Delayed: _delayed,
    e.Ended: _ended,
    e.CueSet: _cue_set,
    e.CueDue: _cue_due,
    e.CueClosed: _cue_closed,
    e.Told: _witnessed,
    e.Gained: _rewarded,
    e.Advanced: _rewarded,
    e.Checked: _checked,
    e.Damaged: _hp_changed,
    e.Healed: _hp_changed,
    e.ConditionSet: _condition_set,
    e.ConditionCleared: _condition_cleared,
    e.UseDieSet: _use_die_set,
    e.ResourceSet: _resource_set,
    e.Marked: _marked,
    e.Noted: _noted,
    e.Stashed: _stashed,
    e.Unstashed: _unstashed,
    e.ClockSet: _clock_set,
    e.WanderingTableSet: _wandering_table_set,
    e.SettingChanged: _setting_changed,
}

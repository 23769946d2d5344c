"""Audiences and exchanges for the steps of formats 1 and 2, which had neither.

Those formats kept from the players whatever was secret then or later, and so must an upgraded fight.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve as replace

from pf_tracker.fight import events as e
from pf_tracker.fight.audiences import audience_of
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.steps import Step
from pf_tracker.text import slug


def with_hindsight(steps: Sequence[Step], before: Fight) -> list[Step]:
    """`steps` run from that state to the end of their line. They have not been checked yet."""
    secrets = _Secrets(before, steps)
    return [secrets.settled(replace(step, events=tuple(_in_exchanges(step.events)))) for step in steps[::-1]][::-1]


def _in_exchanges(events: Sequence[e.Event]) -> Iterator[e.Event]:
    """A blow goes with the attack of whoever dealt it, or with a save against something of its name."""
    count, current, attacker, dangers = 0, 0, None, set[str]()
    for event in events:
        match event:
            case e.TurnBegan():
                current, attacker, dangers = 0, None, set()
            case e.Checked(kind="attack" | "defense", again=False):
                current = count = count + 1
                attacker, dangers = event.who if event.kind == "attack" else event.other, set()
            case e.Checked(kind="save"):
                if not current:
                    current = count = count + 1
                dangers.add(event.what.removeprefix("the "))
            case e.Damaged() if attacker is None and event.what.removeprefix("the ") not in dangers:
                yield event
                continue
        yield replace(event, exchange=current) if current and isinstance(event, e.IN_EXCHANGES) else event


class _Secrets:
    """Goes from the last step back. Its roster has as hidden whoever was hidden at that point or after it."""

    def __init__(self, before: Fight, steps: Sequence[Step]) -> None:
        self._fight = before.copy()
        self._fight.seen = frozenset()
        roster = self._fight.roster
        self._conditions = {pair for combatant in roster.values() for pair in _secret_conditions(combatant)}
        for event in (event for step in steps for event in step.events):
            match event:
                case e.Joined(combatant):
                    roster[combatant.id] = combatant
                    self._conditions.update(_secret_conditions(combatant))
                case e.Changed(who) if who in roster:
                    hidden = roster[who].hidden if event.hidden is None else event.hidden
                    roster[who] = roster[who].but(hidden=hidden, side=event.side or roster[who].side)
                case e.ConditionSet(who, condition) if condition.secret:
                    self._conditions.add((who, slug(condition.name)))

    def settled(self, step: Step) -> Step:
        roster = self._fight.roster
        everyone = {who for event in step.events for who in e.involved(event)}
        if not everyone <= roster.keys():
            return step
        has_unseen, events = any(roster[who].hidden for who in everyone), []
        for event in reversed(step.events):
            if isinstance(event, e.Changed) and event.side and not roster[event.who].is_character:
                roster[event.who] = roster[event.who].but(side="foes")
            audience = self._audience(event, has_unseen)
            events.append(event if audience == event.audience else replace(event, audience=audience))
            if isinstance(event, e.Changed) and event.hidden is False:
                roster[event.who] = roster[event.who].but(hidden=True)
        return replace(step, events=tuple(events[::-1]))

    def _audience(self, event: e.Event, has_unseen: bool) -> e.Audience:
        if event.audience == "secret":
            return "secret"
        audience = audience_of(self._fight, event, has_unseen)
        match event:
            case e.Joined(combatant) if self._fight[combatant.id].hidden:
                return "gm"
            case e.Changed(who) if self._fight[who].hidden:
                return "gm"
            case e.Drained() if has_unseen:
                return "gm"
            case e.Gained(who, things) if self._names_a_secret(who, " ".join(things)):
                return "gm"
            case e.Told(text, int(who)) | e.CalledFor(who, text=text):
                gives_a_number = not self._fight[who].by_player and any(map(str.isdigit, text))
                return "gm" if gives_a_number or self._names_a_secret(who, text) else audience
            case e.Checked() | e.Damaged() if audience == "all" and self._names_a_secret(event.who, event.what):
                return "partly"
        return audience

    def _names_a_secret(self, who: int, text: str) -> bool:
        return any(bearer == who and name in slug(text) for bearer, name in self._conditions)


def _secret_conditions(combatant: Combatant) -> Iterator[tuple[int, str]]:
    return ((combatant.id, slug(condition.name)) for condition in combatant.conditions if condition.secret)

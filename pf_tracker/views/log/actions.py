"""Sorting a step's events into actions: a roll, with the damage and the effects that came of it."""

from collections.abc import Iterable
from types import UnionType
from typing import Literal

from attrs import Factory, define

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import Step
from pf_tracker.views.events import Remark
from pf_tracker.views.exchanges import Exchanges, are_one_blow, attempt_of
from pf_tracker.views.log.effects import Effect, Effects

Form = Literal["effect", "heading", "said", "roll", "joining", "initiative"]

_SAID = (
    Remark
    | e.Noted
    | e.TableRolled
    | e.CrossedOff
    | e.Stashed
    | e.Unstashed
    | e.CueSet
    | e.CueDue
    | e.CueClosed
    | e.SettingChanged
)


@define(eq=False, repr=False)
class Action:
    form: Form
    events: list[e.Event] = Factory(list)
    """Every event of the step is in just one action."""
    subject: int | None = None
    """Whom it happened to."""
    check: e.Checked | None = None
    effects: list[Effect] = Factory(list)
    acting: int | None = None
    """Whose turn it was."""
    main: e.Event | None = None
    """For a heading, or something said: the event whose sentence it is."""

    @property
    def attacker(self) -> int | None:
        attempt = attempt_of(self.check) if self.check else None
        return attempt.attacker if attempt else None

    @property
    def blows(self) -> list[e.Damaged]:
        return [effect for effect in self.effects if isinstance(effect, e.Damaged)]


def actions(fight: Fight, step: Step, effects: Effects) -> list[Action]:
    sorter = _Sorter(fight, step, effects)
    for event in step.events:
        sorter.add(event)
    return sorter.finished()


class _Sorter:
    def __init__(self, fight: Fight, step: Step, effects: Effects) -> None:
        self.exchanges, self.effects = Exchanges(step.events), effects
        self.actions: list[Action] = []
        self.placed = {event.who for event in step.events if isinstance(event, e.Placed)}
        turns = (event for event in step.events if isinstance(event, e.TurnEnded | e.Delayed | e.TurnBegan))
        first = next(turns, None)
        self.acting = fight.active if first is None else None if isinstance(first, e.TurnBegan) else first.who
        self.waiting: list[e.Event] = []
        """Rolls and reactions, which belong to whatever comes of them."""
        self.current: Action | None = None
        self.latest: dict[int, Action] = {}
        """The last thing that happened to each combatant in this turn."""
        self.felling: Action | None = None
        """The hit that has taken someone to 0 HP, until their fall is placed."""
        self.folds: dict[str, Action] = {}

    def add(self, event: e.Event) -> None:
        match event:
            case e.TurnBegan() | e.Ended():
                self.flush()
                self.acting = event.who if isinstance(event, e.TurnBegan) else None
                self.current, self.felling, self.latest = None, None, {}
                self.put(self.begin("heading", event), event)
            case e.Checked(kind="initiative"):
                self.put(self.fold("initiative"), event)
            case e.Rolled(who=int(who)) if who in self.placed:
                self.put(self.fold("initiative"), event)
            case e.Joined():
                self.put(self.fold("joining"), event)
            case e.Rolled() | e.Offered(taken=True):
                self.waiting.append(event)
            case e.Checked():
                self.add_check(event)
            case e.CueSet(cue) if cue.moment == "rolled":
                pass
            case e.CueSet() if self.effects.joined:
                self.put(self.fold("joining"), event)
            case e.Placed(by_hand=True) | e.TimerRanOut():
                self.put(self.begin("said", event), event)
            case _ if isinstance(event, _SAID):
                self.put(self.begin("said", event), event)
            case e.ResourceSet() if self.effects.is_explained(event):
                is_said = self.actions and self.actions[-1].form == "said" and not self.waiting
                (self.actions[-1].events if is_said else self.waiting).append(event)
            case _ if isinstance(event, Effect) and self.effects.is_news(event):
                action = self.place_for(event)
                action.effects.append(event)
                self.put(action, event)
            case _:
                (self.actions[-1].events if self.actions and not self.waiting else self.waiting).append(event)

    def add_check(self, check: e.Checked) -> None:
        if check.again and self.current and self.current.check:
            self.current.check = check
            self.put(self.current, check)
            return
        self.flush()
        self.felling = None
        subject = check.other if check.kind == "attack" and check.other else check.who
        self.put(self.begin_effect(subject, check), check)

    def place_for(self, effect: Effect) -> Action:
        current, own = self.current, self.latest.get(effect.who)
        if not isinstance(effect, e.Damaged | e.Healed):
            is_a_cost = isinstance(effect, e.UseDieSet | e.ResourceSet)
            if current and is_a_cost and effect.who == current.attacker:
                return current
            if (hit := self.felling) and isinstance(effect, e.Changed) and effect.status and effect.who == hit.subject:
                self.felling = None
                return hit
            return own or self.begin_effect(effect.who)
        if isinstance(effect, e.Healed):
            return own if own and not _has(own.effects, e.Damaged | e.Healed) else self.begin_effect(effect.who)
        if (attack := self.exchanges.attack_behind(effect)) and (hit := self.action_of(attack)):
            return self.place_in(hit, effect)
        is_a_further_part = own and own.blows and are_one_blow(own.blows[-1], effect)
        return (
            own
            if own and (is_a_further_part or (own.attacker is None and not own.effects))
            else self.begin_effect(effect.who)
        )

    def action_of(self, check: e.Checked) -> Action | None:
        return next((action for action in reversed(self.actions) if action.check is check), None)

    def place_in(self, hit: Action, blow: e.Damaged) -> Action:
        """A hit's save is rolled before it lands. What follows goes with the save if that failed, but for the fall."""
        if not hit.blows:  # Another may have stepped in to take it.
            if hit.subject != blow.who:
                self.latest.pop(hit.subject or 0, None)
            hit.subject = blow.who
        if hit.subject != blow.who:
            hit = self.begin_effect(blow.who, hit.check)
        own = self.latest.get(blow.who)
        save = own.check if own and own.check and own.check.kind == "save" else None
        if not save or save.passed or save.exchange != blow.exchange:
            self.current = self.latest[blow.who] = hit
        self.felling = hit if blow.before and not blow.after else self.felling
        return hit

    def begin(self, form: Form, main: e.Event | None = None) -> Action:
        self.actions.append(Action(form, acting=self.acting, main=main))
        return self.actions[-1]

    def begin_effect(self, who: int, check: e.Checked | None = None) -> Action:
        action = self.current = self.latest[who] = self.begin("effect")
        action.subject, action.check = who, check
        return action

    def fold(self, form: Literal["joining", "initiative"]) -> Action:
        if form not in self.folds:
            self.folds[form] = self.begin(form)
        return self.folds[form]

    def put(self, action: Action, event: e.Event) -> None:
        action.events += [*self.waiting, event]
        self.waiting = []

    def flush(self) -> None:
        """Rolls that led to nothing stand by themselves."""
        if _has(self.waiting, e.Rolled):
            self.begin("roll").events, self.waiting = self.waiting, []

    def finished(self) -> list[Action]:
        self.flush()
        if self.waiting:
            (self.actions[-1] if self.actions else self.begin("said")).events += self.waiting
        return self.actions


def _has(events: Iterable[e.Event], kind: type | UnionType) -> bool:
    return any(isinstance(event, kind) for event in events)

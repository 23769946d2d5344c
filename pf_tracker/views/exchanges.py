"""Which roll each blow of a step came of. The log, the story and the tally all go by this."""

from collections.abc import Iterable
from typing import NamedTuple

from pf_tracker.fight import events as e


class Attempt(NamedTuple):
    """An attack, whoever rolled for it."""

    attacker: int | None
    target: int | None
    lands: bool
    critical: bool


def attempt_of(check: e.Checked) -> Attempt | None:
    if check.kind == "attack":
        return Attempt(check.who, check.other, check.passed, check.outcome == "critical")
    if check.kind == "defense":
        return Attempt(check.other, check.who, not check.passed, check.outcome == "fumble")
    return None


def with_whole_blows(events: Iterable[e.Event]) -> list[e.Event]:
    """The events, with the parts of each blow summed into one."""
    whole: list[e.Event] = []
    for event in events:
        last = whole[-1] if whole else None
        if isinstance(event, e.Damaged) and isinstance(last, e.Damaged) and are_one_blow(last, event):
            whole[-1] = e.as_one(last, event)
        else:
            whole.append(event)
    return whole


def are_one_blow(first: e.Damaged, second: e.Damaged) -> bool:
    return bool(first.exchange) and (first.exchange, first.who, first.what) == (
        second.exchange,
        second.who,
        second.what,
    )


class Exchanges:
    """One step's events, grouped. Ask about the very objects that it was given, since two blows may be equal."""

    def __init__(self, events: Iterable[e.Event]) -> None:
        self.checks: list[e.Checked] = []
        """Those that stand, so not one that a reaction had rolled again."""
        self._attacks: dict[int, e.Checked] = {}
        self._saves: dict[int, e.Checked] = {}
        attacks: dict[int, e.Checked] = {}
        open_saves: dict[tuple[int, int], e.Checked] = {}
        for event in events:
            match event:
                case e.Checked():
                    if event.again and self.checks:
                        self.checks.pop()
                    self.checks.append(event)
                    if attempt_of(event):
                        attacks[event.exchange] = event
                    elif event.kind == "save":
                        open_saves[event.exchange, event.who] = event
                case e.ConditionSet() | e.ConditionCleared():
                    open_saves.pop((event.exchange, event.who), None)
                case e.Damaged() if event.exchange:
                    if save := open_saves.pop((event.exchange, event.who), None):
                        self._saves[id(event)] = save
                    attack = attacks.get(event.exchange)
                    if attack and (attempt := attempt_of(attack)) and attempt.attacker == event.other != event.who:
                        self._attacks[id(event)] = attack

    @property
    def attempts(self) -> list[Attempt]:
        return [attempt for check in self.checks if (attempt := attempt_of(check))]

    def attack_behind(self, blow: e.Damaged) -> e.Checked | None:
        """The attack or defense roll that let it through. One roll may be behind several blows."""
        return self._attacks.get(id(blow))

    def save_against(self, blow: e.Damaged) -> e.Checked | None:
        return self._saves.get(id(blow))

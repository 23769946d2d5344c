"""One step being decided: the rules' way to roll dice and to say what happened."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import Factory, define
from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.dice import Ask, Dice, Expression, Pool, Roll
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.evolve import evolve
from pf_tracker.fight.model import Combatant, Condition, Fight, Gauge, Status, UseDie, id_of
from pf_tracker.text import title

if TYPE_CHECKING:
    from pf_tracker.fight.game import Game

_UNSETTLING = frozenset({e.Joined, e.Left, e.Changed, e.ConditionSet, e.ConditionCleared, e.UseDieSet, e.ResourceSet})


@define
class Check:
    """A roll against a score, being put together. The fields are those of `Checked`."""

    who: Combatant
    kind: str
    what: str
    score: int
    score_name: str = ""
    other: Combatant | None = None
    modifiers: e.Modifiers = Factory(dict)
    score_modifiers: e.Modifiers = Factory(dict)
    advantages: list[str] = Factory(list)
    disadvantages: list[str] = Factory(list)

    @property
    def edge(self) -> int:
        """1 for advantage, -1 for disadvantage. Any of each cancel."""
        return bool(self.advantages) - bool(self.disadvantages)

    @property
    def to_beat(self) -> int:
        """The score as the dice alone must compare with it."""
        return self.score + sum(self.score_modifiers.values()) - sum(self.modifiers.values())

    def declare(self, words: Collection[str]) -> None:
        """Take the `adv` and `dis` that the GM gave."""
        if "adv" in words:
            self.advantages.append("GM")
        if "dis" in words:
            self.disadvantages.append("GM")


class Blow(NamedTuple):
    """Damage on its way, before armor."""

    amount: int
    what: str = ""
    by: int | None = None
    roll: Roll | None = None
    modifiers: e.Modifiers | None = None
    scaled: str = ""
    pierce: bool = False


class Play:
    """A working copy of the fight. Each event applies at once, so later rules see earlier results.

    Combatants are snapshots: after something has happened to one, `now` gives the current one.
    """

    def __init__(
        self, game: "Game", fight: Fight, dice: Dice, takes: Callable[[e.Offered], bool] | None = None
    ) -> None:
        self.game, self.fight, self.dice = game, fight.copy(), dice
        self.events: list[e.Event] = []
        self._takes = takes
        self._offers: dict[tuple[int, str, str, int | None], int] = {}
        self._unsettled: set[int] = set()

    def now(self, combatant: Combatant) -> Combatant:
        return self.fight.roster[combatant.id]

    def emit(self, event: e.Event) -> None:
        self.events.append(event)
        evolve(self.fight, event)
        if type(event) in _UNSETTLING:
            self._unsettled.add(e.involved(event)[0])

    def settle(self, *also: Combatant) -> None:
        """Let the game bring up to date whatever follows from the changes so far, and for those named."""
        for combatant in also:
            self._unsettled.add(combatant.id)
        while changed := self._unsettled:
            self._unsettled = set()
            self.game.settle(self, changed)

    def change(self, who: Combatant, **values: Any) -> None:
        """Set any of the values of `Changed`."""
        current = self.now(who)
        if changes := {name: value for name, value in values.items() if getattr(current, name) != value}:
            self.emit(e.Changed(who.id, **changes))

    def tell(self, who: Combatant | None, text: str, other: Combatant | None = None, secret: bool = False) -> None:
        self.emit(e.Told(text, id_of(who), id_of(other), secret))

    def roll(self, pool: Pool, what: str, who: Combatant | None, kind: str = "") -> Roll:
        """Roll for an event that will hold the result under the same `what` and `who`."""
        return self.dice.roll(Ask(pool, what, id_of(who), who is not None and who.side == "party", kind=kind))

    def throw(self, dice: Expression, what: str, who: Combatant | None = None) -> int:
        """Roll, put the roll in the log by itself, and give the total."""
        if not dice.dice:
            return dice.bonus
        roll = self.roll(Pool(dice.dice), what, who)
        self.emit(e.Rolled(what, roll, id_of(who), dice.bonus))
        return roll.total + dice.bonus

    def check(self, check: Check, pool: Pool, judge: Callable[[int], e.Outcome]) -> e.Checked:
        """Roll a check. The outcome must follow from `judge` alone: odds are worked out from it."""
        who = check.who
        roll = self.dice.roll(Ask(pool, check.what, who.id, who.side == "party", judge, check.kind, id_of(check.other)))
        edges = [f"adv: {each}" for each in check.advantages] + [f"dis: {each}" for each in check.disadvantages]
        checked = e.Checked(
            who.id, check.kind, check.what, roll, judge(roll.total), check.score, check.score_name,
            id_of(check.other), _nonzero(check.modifiers), _nonzero(check.score_modifiers),
            tuple(edges),
        )  # fmt: skip
        self.emit(checked)
        return checked

    def offer(self, who: Combatant, name: str, what: str, other: Combatant | None, worth: int = 0) -> bool:
        """Record that a reaction is open here. True if this is the step decided again with it taken."""
        key = (who.id, name, what, id_of(other))
        nth = self._offers[key] = self._offers.get(key, -1) + 1
        offered = e.Offered(*key, nth, worth)
        taken = self._takes is not None and self._takes(offered)
        self.emit(e.Offered(*key, nth, worth, taken) if taken else offered)
        return taken

    def blow(self, dice: Expression, what: str, by: Combatant | None, pierce: bool = False) -> Blow:
        """Roll plain damage."""
        if not dice.dice:
            return Blow(dice.bonus, what, id_of(by), pierce=pierce)
        roll = self.roll(Pool(dice.dice), what, by, "damage")
        return Blow(max(0, roll.total + dice.bonus), what, id_of(by), roll, {"": dice.bonus}, pierce=pierce)

    def wound(self, target: Combatant, blow: Blow, armor: int) -> e.Damaged:
        """Take the blow, less armor, off HP. What 0 HP means is the game's to say."""
        before = self.now(target).hp
        stopped = 0 if blow.pierce else min(armor, blow.amount)
        damaged = e.Damaged(
            target.id, blow.amount, before, max(0, before - blow.amount + stopped), stopped,
            blow.by, blow.what, blow.roll, _nonzero(blow.modifiers or {}), blow.scaled,
        )  # fmt: skip
        self.emit(damaged)
        return damaged

    def heal(self, target: Combatant, dice: Expression, what: str = "") -> int:
        """Heal, and give the HP really restored."""
        target = self.now(target)
        if target.status == "dead":
            raise Refused(f"{target.name} is dead. `revive` brings them back.")
        roll = self.roll(Pool(dice.dice), what, target) if dice.dice else None
        amount = max(0, dice.bonus + (roll.total if roll else 0))
        after = min(target.max_hp, target.hp + amount)
        self.emit(e.Healed(target.id, amount, target.hp, after, what, roll))
        if amount:
            self.game.recover(self, self.now(target))
        return after - target.hp

    def set_status(self, who: Combatant, status: Status) -> None:
        self.change(who, status=status, **({"hp": 0} if status in ("down", "dead") else {}))
        self.settle()

    def afflict(
        self, who: Combatant, name: str, rounds: int | None = None, by: int | None = None, hours: int | None = None
    ) -> None:
        self.emit(e.ConditionSet(who.id, Condition(name, rounds, by, hours)))

    def clear(self, who: Combatant, *names: str) -> None:
        for name in names:
            if self.now(who).has(name):
                self.emit(e.ConditionCleared(who.id, name))

    def pass_hours(self, who: Combatant, hours: int) -> None:
        """Conditions timed in hours run down, and any timed in rounds are long over."""
        for condition in self.now(who).conditions:
            if condition.hours and condition.hours > hours:
                self.emit(e.ConditionSet(who.id, replace(condition, hours=condition.hours - hours), ticked=True))
            elif condition.hours or condition.rounds:
                self.clear(who, condition.name)

    def mark(self, who: Combatant, name: str, value: int = 1) -> None:
        if self.now(who).marks.get(name, 0) != value:
            self.emit(e.Marked(who.id, name, value))

    def set_die(self, who: Combatant, name: str, die: UseDie | None) -> None:
        if self.now(who).use_dice.get(name) != die:
            self.emit(e.UseDieSet(who.id, name, die))

    def set_gauge(self, who: Combatant, name: str, gauge: Gauge | None) -> None:
        if self.now(who).resources.get(name) != gauge:
            self.emit(e.ResourceSet(who.id, name, gauge))

    def adjust(self, who: Combatant, name: str, by: int) -> None:
        """Move a resource, within its range."""
        gauge = self.now(who).resources[name]
        self.set_gauge(who, name, Gauge(max(0, min(gauge.full, gauge.value + by)), gauge.full))

    def spend(self, who: Combatant, name: str) -> None:
        if not self.now(who).left(name):
            raise Refused(f"{who.name} has no {title(name)} left.")
        self.adjust(who, name, -1)

    def refill(self, who: Combatant, names: Sequence[str]) -> None:
        for name in names:
            if name in who.resources:
                self.adjust(who, name, limits.NUMBER)


def _nonzero(modifiers: e.Modifiers) -> e.Modifiers:
    return {source: amount for source, amount in modifiers.items() if amount}

"""A step in the making: the rules' way to roll dice and to say what happened. It knows no game."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.dice import Ask, Dice, Expression, Pool, QuickDice, Roll
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.audiences import audience_of
from pf_tracker.fight.fold import APPLY
from pf_tracker.fight.model import Combatant, Condition, Fight, Gauge, Lifetime, Mark, Side, UseDie, id_of
from pf_tracker.game.blow import Blow
from pf_tracker.game.check import Check, Judge, shows_a_critical
from pf_tracker.game.precedent import Precedent
from pf_tracker.records import Table, structure, unstructure
from pf_tracker.text import slug, title

T = TypeVar("T")
_UNSETTLING = frozenset({e.Joined, e.Left, e.Changed, e.ConditionSet, e.ConditionCleared, e.UseDieSet, e.ResourceSet})
_NO_PRECEDENT = Precedent()
_KEPT_SECRET = frozenset({e.Checked, e.Damaged, e.Healed, e.Told, e.CalledFor, e.Offered})
_ID_IN_A_KEY = re.compile(r"(?<![#0-9])[0-9]+")


class Draft:
    """A working copy of the fight. Each event applies at once, so later rules see earlier results.

    Combatants are snapshots: after something has happened to one, `now` gives the current one.

    With `QuickDice`, nobody will read it, so it keeps only the events that change the fight or call for something.
    """

    def __init__(self, fight: Fight, dice: Dice, takes: Callable[[e.Offered], bool] | None = None) -> None:
        self.fight, self.dice = fight.copy(), dice
        self.events: list[e.Event] = []
        self.rolls: dict[str, Roll] = {}
        self.read: dict[str, Table] = {}
        self.precedent = _NO_PRECEDENT
        self.title = ""
        """The name of the encounter that this sets up, if the fight had no foes yet."""
        self.said_critical: bool | None = None
        """Whether the table took this exchange's blow for a critical, as a total would. None if nothing says."""
        self.blow_die: tuple[str, int] | None = None
        """The kind and the face of this blow's attack or defense roll, if a die was rolled for it."""
        self.own_damage: dict[str, Roll] = {}
        """The first roll of damage in each blow that one combatant has aimed at another."""
        self._brought: list[str] = []
        self._bringing = ""
        self._takes = takes
        self._quick = dice if isinstance(dice, QuickDice) else None
        self.is_read = self._quick is None
        self._seen: dict[object, int] = defaultdict(int)
        self._exchange = self._exchanges = 0
        self._key_prefix = ""
        self._secret = self._has_unseen_cause = self._has_attack_roll = False
        self._unsettled: set[int] = set()

    def now(self, combatant: Combatant) -> Combatant:
        return self.fight.roster[combatant.id]

    def emit(self, event: e.Event) -> None:
        """Its audience and its exchange are settled here. One that is given as `secret` stays so."""
        if self.is_read:
            event = self._settled(event)
        self.events.append(event)
        if apply := APPLY.get(kind := type(event)):
            apply(self.fight, event)
            if kind in _UNSETTLING:
                self._unsettled.add(e.subject(event))

    def new_id(self, kind: str) -> int:
        return self.precedent.id_for(kind) or self.fight.last_id + 1

    def consult(self, key: str, kind: type[T], read: Callable[[], T]) -> T:
        """Content that the step needs. The step records it, so that deciding it again reads no file."""
        if key in self.precedent.read:
            self.read[key] = self.precedent.read[key]
            return structure(self.read[key], kind)
        record = read()
        if self.is_read:
            self.read[key] = unstructure(record)
        return record

    @contextmanager
    def bringing(self, name: str) -> Iterator[None]:
        """The rolls inside stay with that kind of monster, however many of an earlier kind there turn out to be."""
        self._brought.append(name)
        self._bringing = "" if len(self._brought) == 1 else f"{slug(name)}#{self._brought.count(name)}"
        yield
        self._bringing = ""

    def change(self, who: Combatant, **values: Any) -> None:
        """Set any of the values of `Changed`."""
        current = self.now(who)
        if changes := {name: value for name, value in values.items() if getattr(current, name) != value}:
            self.emit(e.Changed(who.id, **changes))

    def tell(
        self, who: Combatant | None, text: str, other: Combatant | None = None, secret: bool = False, explains: str = ""
    ) -> None:
        """A line that nothing reads back. The players may hear it, so one that names a secret must say `secret`."""
        if self.is_read:
            self.emit(e.Told(text, id_of(who), id_of(other), explains, audience="secret" if secret else "gm"))

    def call_for(self, who: Combatant, what: str, text: str, other: Combatant | None = None) -> None:
        self.emit(e.CalledFor(who.id, what, text, id_of(other)))

    # Audiences and exchanges

    def _settled(self, event: e.Event) -> e.Event:
        if event.audience == "secret" or (self._secret and type(event) in _KEPT_SECRET):
            audience: e.Audience = "secret"
        else:
            audience = audience_of(self.fight, event, self._has_unseen_cause)
        if not self._exchange and isinstance(event, e.Told) and event.who and self.fight[event.who].hidden:
            self._has_unseen_cause = True
        exchange = self._exchange if isinstance(event, e.IN_EXCHANGES) else 0
        if (audience, exchange) == (event.audience, event.exchange):
            return event
        return replace(event, audience=audience, exchange=exchange)

    @contextmanager
    def in_secret(self, secret: bool = True) -> Iterator[None]:
        """The rolls, blows and lines inside are kept from the players. They still see who falls."""
        was_secret = self._secret
        self._secret |= secret
        yield
        self._secret = was_secret

    @contextmanager
    def effect_of(self, condition: Condition) -> Iterator[None]:
        """What a condition does in one turn is an exchange, as secret as the condition."""
        was_secret = self._secret
        self._secret |= condition.secret
        self.begin_area(None)
        yield
        self.end_exchange()
        self._secret = was_secret

    def begin_exchange(self, attacker: Combatant, target: Combatant) -> None:
        """What follows belongs to one blow. Its rolls stay with it if other blows come or go."""
        self.blow_die = None
        if self.is_read:
            self.begin_area(attacker)
            self._key_prefix = self._numbered(f"{attacker.id}>{target.id}")

    def begin_area(self, source: Combatant | None) -> None:
        """What follows belongs to one danger, which may catch several and has no attack roll."""
        if self.is_read:
            self._count_exchange()
            self._key_prefix, self._has_unseen_cause = "", source is not None and self.now(source).hidden

    def end_exchange(self) -> None:
        self._exchange, self._key_prefix, self._has_unseen_cause = 0, "", False
        self.said_critical = None

    def _count_exchange(self) -> None:
        self._exchange = self._exchanges = self._exchanges + 1
        self._has_attack_roll, self.said_critical = False, None

    def _make_room_for(self, check: Check) -> None:
        """An attack, a defense or a save is always in an exchange, and no exchange has two attack rolls."""
        if check.kind in ("attack", "defense"):
            if self._has_attack_roll or not self._exchange:
                self._count_exchange()
            self._has_attack_roll = True
        elif check.kind == "save" and not self._exchange:
            self._count_exchange()

    # Dice

    def _numbered(self, key: str) -> str:
        self._seen[key] += 1
        return key if self._seen[key] == 1 else f"{key}#{self._seen[key]}"

    def _ask(self, ask: Ask, subject: str) -> Roll:
        key = self._numbered(
            " ".join(filter(None, (self._bringing, self._key_prefix, ask.kind, str(ask.who or ""), subject))) or "roll"
        )
        roll = self.dice.roll(ask._replace(key=key, secret=self._secret, critical=self.said_critical))
        if ask.kind == "damage" and self._key_prefix:
            self.own_damage.setdefault(self._key_prefix, roll)
        if ask.pool.dice or roll.is_total:
            self.rolls[key] = roll
        return roll

    def roll(
        self, pool: Pool, what: str, who: Combatant | None, kind: str = "", subject: str = "", by_player: bool = False
    ) -> Roll:
        """Roll for an event that will hold the result. `subject` is as a check's."""
        if self._quick:
            return Roll(self._quick.total(pool))
        return self._ask(Ask(pool, what, id_of(who), who.by_player if who else by_player, kind=kind), subject)

    def roll_damage(self, pool: Pool, what: str, by: Combatant | None, subject: str = "") -> Roll | None:
        """None if there are no dice, unless a total was called."""
        if pool.dice:
            return self.roll(pool, what, by, "damage", subject)
        if self._quick or not self._exchange:
            return None
        roll = self.roll(pool, what, by, "damage", f"flat {subject}".strip())
        return roll if roll.is_total else None

    def throw(
        self, dice: Expression, what: str, who: Combatant | None = None, subject: str = "", by_player: bool = False
    ) -> int:
        """Roll, put the roll in the log by itself, and give the total. `by_player` is for someone not yet joined."""
        if not dice.dice:
            return dice.bonus
        roll = self.roll(Pool(dice.dice), what, who, subject=subject, by_player=by_player)
        if self.is_read:
            self.emit(e.Rolled(what, roll, id_of(who), dice.bonus))
        return roll.total + dice.bonus

    def roll_check(self, check: Check, pool: Pool, judge: Judge, again: bool = False) -> e.Outcome:
        """The bare roll, which no ability hears of. Odds are worked out from `judge` alone."""
        if self._quick and not check.called:
            face = self._quick.total(pool)
            if check.kind in ("attack", "defense"):
                self.blow_die = check.kind, face
            return judge(face)
        who, other = check.who, id_of(check.other)
        if check.called and not again:
            roll = Roll(0, called=check.called)
        else:
            edges = (*check.advantages, *check.disadvantages)
            ask = Ask(pool, check.what, who.id, who.by_player, judge, check.kind, other, note=check.note, edges=edges)
            roll = self._ask(ask, check.subject)
        check.called, check.rolled = roll.called, roll
        outcome = check.as_called if roll.called else judge(roll.total)
        if not again:
            self._make_room_for(check)
        if check.kind in ("attack", "defense"):
            self.said_critical = shows_a_critical(check.kind, roll, outcome)
            self.blow_die = None if roll.called else (check.kind, roll.total)
        self.emit(e.Checked(
            who.id, check.kind, check.what, roll, outcome, check.score, check.score_name,
            other, _nonzero(check.modifiers), _nonzero(check.score_modifiers),
            (*check.advantages, *check.extra_dice), tuple(check.disadvantages), again,
        ))  # fmt: skip
        return outcome

    def offer(
        self, who: Combatant, name: str, what: str, other: Combatant | None, worth: int = 0, once: bool = False
    ) -> bool:
        """Record that a reaction is open here. True if this is the step decided again with it taken.

        It has as many uses as the resource of its name, if there is one. Otherwise it has no limit, unless `once`.
        """
        key = (who.id, name, what, id_of(other))
        offered = e.Offered(*key, self._seen[key], worth)
        self._seen[key] += 1
        taken = self._takes is not None and self._takes(offered)
        if self.is_read:
            self.emit(replace(offered, taken=True, last=once or self.now(who).left(name) == 1) if taken else offered)
        return taken

    # Hit points

    def blow(
        self, dice: Expression, what: str, by: Combatant | None, pierce: bool = False, type: str = "", subject: str = ""
    ) -> Blow:
        """Roll plain damage."""
        if (roll := self.roll_damage(Pool(dice.dice), what, by, subject)) is None:
            return Blow(dice.bonus, what, id_of(by), pierce=pierce, type=type)
        if roll.is_total:
            return Blow(roll.total, what, id_of(by), roll, pierce=pierce, type=type)
        return Blow(max(0, roll.total + dice.bonus), what, id_of(by), roll, {"": dice.bonus}, pierce=pierce, type=type)

    def wound(self, target: Combatant, part: Blow) -> e.Damaged:
        """Take one part that has met armor off temporary HP and HP, and nothing more. Rules call `harm.deal`."""
        target, through = self.fight.roster[target.id], part.amount - part.stopped
        absorbed = target.temp_hp and min(target.temp_hp, through)
        damaged = e.Damaged(
            target.id, part.amount, target.hp, max(0, target.hp - through + absorbed), part.stopped,
            part.by, part.what, part.roll, _nonzero(part.modifiers) if part.modifiers else {}, part.scaled,
            part.type, absorbed, part.immune, part.blocked, part.magic,
        )  # fmt: skip
        self.emit(damaged)
        return damaged

    # Conditions and marks

    def afflict(self, who: Combatant, condition: Condition | str) -> None:
        """Apply it just so. `conditions.apply` is for one that a GM or a monster names."""
        self.emit(e.ConditionSet(who.id, Condition(condition) if isinstance(condition, str) else condition))

    def clear(self, who: Combatant, *names: str) -> None:
        for name in names:
            for condition in self.fight.roster[who.id].conditions:
                if condition.name == name:
                    self.emit(e.ConditionCleared(who.id, name, audience="secret" if condition.secret else "gm"))
                    if condition.turned_from:
                        self.turn_to(who, condition.turned_from, condition.secret)

    def turn_to(self, body: Combatant, side: Side, secret: bool) -> None:
        """Put someone on that side for a condition's sake, with any parts of theirs."""
        for combatant in self.fight.present():
            if body.id in (combatant.id, combatant.part_of) and combatant.side != side:
                self.emit(e.Changed(combatant.id, side=side, audience="secret" if secret else "gm"))

    def mark(self, who: Combatant, kind: Mark, value: int = 1, about: str = "") -> None:
        """A value of 0 takes the mark off."""
        if self.fight.roster[who.id].marked(kind, about) != value:
            self.emit(e.Marked(who.id, Mark(kind.name, kind.lasts, about, value)))

    def expire(self, who: Combatant, lifetime: Lifetime) -> None:
        for mark in self.now(who).marks:
            if mark.lasts == lifetime:
                self.mark(who, mark, 0, mark.about)

    # Use Dice and resources

    def set_die(self, who: Combatant, name: str, die: UseDie | None) -> None:
        if self.now(who).use_dice.get(name) != die:
            self.emit(e.UseDieSet(who.id, name, die))

    def set_gauge(self, who: Combatant, name: str, gauge: Gauge | None) -> None:
        if self.now(who).resources.get(name) != gauge:
            self.emit(e.ResourceSet(who.id, name, gauge))

    def adjust(self, who: Combatant, name: str, by: int) -> None:
        """Move a resource, within its range."""
        gauge = self.now(who).resources[name]
        self.set_gauge(who, name, Gauge(max(gauge.least, min(gauge.full, gauge.value + by)), gauge.full, gauge.least))

    def spend(self, who: Combatant, name: str) -> None:
        if not self.now(who).left(name):
            raise Refused(f"{who.name} has no {title(name)} left.")
        self.adjust(who, name, -1)

    def refill(self, who: Combatant, names: Iterable[str]) -> None:
        for name in names:
            if name in who.resources:
                self.adjust(who, name, limits.NUMBER)


def with_stand_ins(rolls: Mapping[str, Roll], stand_ins: Mapping[int, int]) -> dict[str, Roll]:
    """A step's rolls under the keys that they would have had with those combatants in the others' places."""

    def stand_in(found: re.Match[str]) -> str:
        return str(stand_ins.get(int(found[0]), found[0]))

    return {_ID_IN_A_KEY.sub(stand_in, key): roll for key, roll in rolls.items()}


def _nonzero(modifiers: e.Modifiers) -> e.Modifiers:
    return {source: amount for source, amount in modifiers.items() if amount}

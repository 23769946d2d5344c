"""What happened. Events hold outcomes, so folding them rolls nothing and decides nothing.

In every event `who` and `other` are combatants' ids. Field names are the save format.
"""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, Literal

from attrs import Factory, asdict, evolve, fields, frozen

from pf_tracker.dice import Roll
from pf_tracker.fight.cues import Cue
from pf_tracker.fight.game_time import Clock
from pf_tracker.fight.model import (
    Combatant,
    Condition,
    Find,
    Gauge,
    Mark,
    Result,
    Setting,
    Sheet,
    Side,
    Status,
    UseDie,
)

Outcome = Literal["critical", "success", "failure", "fumble"]
Audience = Literal["gm", "secret", "partly", "all"]
"""Who may know of an event.

`gm` and `secret` are both the GM's alone; the log marks the second, which the GM might otherwise read out. `partly` is
for what the players feel or see without its particulars: who or what dealt a blow, or how much a foe healed.
"""
PLAYERS_KNOW = ("partly", "all")
PASSES = ("critical", "success")
Modifiers = dict[str, int]
"""Each amount under the name of its source."""


@cache
def _reader_of_values(kind: Any) -> Callable[[object], object]:
    return attrgetter(*(attribute.name for attribute in fields(kind)))


@frozen(kw_only=True, eq=False, repr=False)
class Happening:
    """What every event has. `Draft.emit` settles both."""

    audience: Audience = "gm"
    exchange: int = 0
    """Events of one step that share a number are one blow or one area, with its rolls and its effects. 0 is none."""

    def __eq__(self, other: object) -> bool:
        """Events share this and `__repr__`, and have no hash, since generating them for each kind slows the launch."""
        if type(other) is not type(self):
            return NotImplemented
        kind: type = type(self)
        values_of = _reader_of_values(kind)
        return values_of(self) == values_of(other)

    def __repr__(self) -> str:
        values = (f"{name}={value!r}" for name, value in asdict(self, recurse=False).items())
        return f"{type(self).__name__}({', '.join(values)})"


@frozen(eq=False, repr=False)
class Joined(Happening):
    combatant: Combatant


@frozen(eq=False, repr=False)
class Left(Happening):
    who: int


@frozen(eq=False, repr=False)
class Arrived(Happening):
    """The party here is now the one that another fight, by its id, gave under that mark."""

    fight: str
    mark: str


@frozen(eq=False, repr=False)
class Changed(Happening):
    """Plain values that were set. Those left as None stay as they were."""

    who: int
    name: str | None = None
    hp: int | None = None
    max_hp: int | None = None
    ap: int | None = None
    status: Status | None = None
    hidden: bool | None = None
    benched: bool | None = None
    sheet: Sheet | None = None
    side: Side | None = None
    temp_hp: int | None = None
    guest: bool | None = None


STAT_BLOCK = "stat block"
"""What is `Edited` when a monster becomes another."""


@frozen(eq=False, repr=False)
class Edited(Happening):
    """A value that the GM set, as text for the log. Other events make the change."""

    who: int
    what: str
    before: str
    after: str


@frozen(eq=False, repr=False)
class Placed(Happening):
    """A place in the order: just ahead of `other`, or last."""

    who: int
    band: str | None = None
    initiative: int | None = None
    other: int | None = None
    by_hand: bool = False


@frozen(eq=False, repr=False)
class TurnBegan(Happening):
    who: int
    round: int


@frozen(eq=False, repr=False)
class TurnEnded(Happening):
    who: int
    missed: bool = False
    """The turn went by without being taken."""


@frozen(eq=False, repr=False)
class Delayed(Happening):
    """Whoever was acting puts their turn off until the others have had theirs."""

    who: int


@frozen(eq=False, repr=False)
class Ended(Happening):
    result: Result
    looks_like: Result | None = None
    """The result without whoever is hidden, if that is another."""


@frozen(eq=False, repr=False)
class Checked(Happening):
    """A roll against a score. `kind` is attack, defense, save, initiative or check."""

    who: int
    kind: str
    what: str
    roll: Roll
    outcome: Outcome
    score: int
    score_name: str = ""
    other: int | None = None
    modifiers: Modifiers = Factory(dict)
    score_modifiers: Modifiers = Factory(dict)
    advantages: tuple[str, ...] = ()
    """The source of each, as of each of the `disadvantages`, though they may have cancelled."""
    disadvantages: tuple[str, ...] = ()
    again: bool = False
    """A reaction had it rolled a second time, and this one stands."""

    @property
    def passed(self) -> bool:
        return self.outcome in PASSES


@frozen(eq=False, repr=False)
class Rolled(Happening):
    what: str
    roll: Roll
    who: int | None = None
    bonus: int = 0


@frozen(eq=False, repr=False)
class Damaged(Happening):
    """`amount` is the blow before armor, `stopped` what armor took off it, `absorbed` what temporary HP did.

    A hit of several parts has one of these for each, one straight after another.
    """

    who: int
    amount: int
    before: int
    after: int
    stopped: int = 0
    other: int | None = None
    what: str = ""
    roll: Roll | None = None
    modifiers: Modifiers = Factory(dict)
    scaled: str = ""
    type: str = ""
    absorbed: int = 0
    immune: bool = False
    blocked: bool = False
    """It was not armor that stopped it, but something such as a shield given up."""
    magic: bool = False
    """It was magic as well as any type that it had."""


def as_one(first: Damaged, next_part: Damaged) -> Damaged:
    """The parts of a blow so far, summed."""
    return evolve(
        first,
        amount=first.amount + next_part.amount,
        after=next_part.after,
        stopped=first.stopped + next_part.stopped,
        absorbed=first.absorbed + next_part.absorbed,
        immune=first.immune and next_part.immune,
        blocked=first.blocked and next_part.blocked,
    )


@frozen(eq=False, repr=False)
class Healed(Happening):
    who: int
    amount: int
    before: int
    after: int
    what: str = ""
    roll: Roll | None = None


@frozen(eq=False, repr=False)
class ConditionSet(Happening):
    who: int
    condition: Condition
    ticked: bool = False
    """Only its time changed."""


@frozen(eq=False, repr=False)
class ConditionCleared(Happening):
    who: int
    name: str


@frozen(eq=False, repr=False)
class UseDieSet(Happening):
    """A Use Die's new state, and the roll that led to it. No die means that it is gone."""

    who: int
    what: str
    die: UseDie | None = None
    roll: Roll | None = None


@frozen(eq=False, repr=False)
class ResourceSet(Happening):
    who: int
    name: str
    gauge: Gauge | None = None


@frozen(eq=False, repr=False)
class Marked(Happening):
    """A mark with a value of 0 is taken off."""

    who: int
    mark: Mark


@frozen(eq=False, repr=False)
class Offered(Happening):
    """A reaction that could amend this step or, if `taken`, did."""

    who: int
    name: str
    what: str = ""
    other: int | None = None
    nth: int = 0
    """Tells apart offers that are otherwise the same."""
    worth: int = 0
    taken: bool = False
    last: bool = False
    """It was taken, and left no other use of that reaction."""


@frozen(eq=False, repr=False)
class Told(Happening):
    """A line for the log, read after `who`'s name. `{other}` in it stands for `other`'s name."""

    text: str
    who: int | None = None
    other: int | None = None
    explains: str = ""
    """One of `who`'s resources, whose change in this step needs no line of its own beside this one."""


@frozen(eq=False, repr=False)
class CalledFor(Happening):
    """The rules call for something more, which the game then offers by `what`. `text` is as a `Told`'s."""

    who: int
    what: str
    text: str
    other: int | None = None


@frozen(eq=False, repr=False)
class Gained(Happening):
    """Loot. Other events put it on the sheet and in the purse."""

    who: int
    things: tuple[str, ...] = ()
    money: int = 0
    currency: str = ""
    """The resource that holds the money, if there was any."""


@frozen(eq=False, repr=False)
class Dropped(Happening):
    """A thing or money was given up, not used up. Other events tell of it and make the change."""

    who: int
    thing: str = ""
    money: int = 0


@frozen(eq=False, repr=False)
class Advanced(Happening):
    """A level was gained. Other events make the change."""

    who: int
    level: int


@frozen(eq=False, repr=False)
class Drained(Happening):
    """A score, a level or maximum HP was lost for good. Other events make the change."""

    who: int
    what: str
    """An id, such as `might`, `level` or `max-hp`."""
    amount: int
    left: int


@frozen(eq=False, repr=False)
class Noted(Happening):
    """The GM's own words."""

    text: str
    who: int | None = None
    of_encounter: bool = False
    pin: str = ""
    """An id, if it stays with the party from fight to fight until it is crossed off."""
    pins: str = ""
    """The id of the journal's note that this pins, if it is not a new one."""
    first_words: str = ""
    """What it said before `fix` first reworded it. The journal's id for it comes from them."""
    former_pin: str = ""
    """The `pin` that it had until `fix` made it a plain note, and gets back if another fix pins it."""


@frozen(eq=False, repr=False)
class CrossedOff(Happening):
    """A pinned note, from this fight or another, is done with."""

    pin: str
    text: str


@frozen(eq=False, repr=False)
class TableRolled(Happening):
    """What a roll on a random table came to, with any other tables in its row filled in."""

    table: str
    text: str


@frozen(eq=False, repr=False)
class Stashed(Happening):
    """Something was added to the treasure."""

    find: Find


@frozen(eq=False, repr=False)
class Unstashed(Happening):
    """It left the treasure, of this fight or of an earlier one. If it was `given`, other events say to whom."""

    find: Find
    given: bool = False
    left: Find | None = None
    """The rest, if `find` is only a part."""


@frozen(eq=False, repr=False)
class CueSet(Happening):
    cue: Cue


@frozen(eq=False, repr=False)
class CueDue(Happening):
    id: int


@frozen(eq=False, repr=False)
class CueClosed(Happening):
    """A cue was taken or dropped. One that comes each round stays, unless it is `withdrawn`."""

    id: int
    text: str
    taken: bool = False
    withdrawn: bool = False


@frozen(eq=False, repr=False)
class ClockSet(Happening):
    """`minutes` and `dawns` are what went by. There are none if a timer was set, or the party brought the time."""

    clock: Clock
    minutes: int = 0
    dawns: int = 0


@frozen(eq=False, repr=False)
class TimerRanOut(Happening):
    name: str


@frozen(eq=False, repr=False)
class WanderingTableSet(Happening):
    name: str


@frozen(eq=False, repr=False)
class SettingChanged(Happening):
    name: str
    value: Setting


Event = (
    Joined | Left | Changed | Placed | TurnBegan | TurnEnded | Ended | Checked | Rolled | Damaged | Healed
    | ConditionSet | ConditionCleared | UseDieSet | ResourceSet | Marked | Offered | Told | Noted | CrossedOff
    | SettingChanged | Edited | Delayed | CueSet | CueDue | CueClosed | Arrived | Gained | Drained | CalledFor
    | Stashed | Unstashed | TableRolled
    | ClockSet | TimerRanOut | WanderingTableSet
    | Advanced | Dropped
)  # fmt: skip
IN_EXCHANGES = (Checked, Damaged, Healed, Changed, ConditionSet, ConditionCleared, Drained, CalledFor, Told)
"""The kinds that are given an exchange's number. The others only keep the books."""


def involved(event: Event) -> list[int]:
    """The ids of everyone that an event speaks of."""
    if type(event) is Joined:
        return [event.combatant.id]
    ids = [getattr(event, "who", None), getattr(event, "other", None)]
    if type(event) is ConditionSet:
        ids += [event.condition.by, event.condition.until]
    elif type(event) is CueSet:
        ids.append(event.cue.who)
    return [who for who in ids if who is not None]


def subject(event: Any) -> int:
    """The id of whom an event that has a `who` or a `combatant` is about."""
    who: int = event.combatant.id if type(event) is Joined else event.who
    return who

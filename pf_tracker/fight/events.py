"""What happened. Events hold outcomes, so folding them rolls nothing and decides nothing.

In every event `who` and `other` are combatants' ids. Field names are the save format.
"""

from typing import Any, Literal

from attrs import Factory, frozen

from pf_tracker.dice import Roll
from pf_tracker.fight.model import Combatant, Condition, Cue, Gauge, Mark, Result, Setting, Sheet, Side, Status, UseDie

Outcome = Literal["critical", "success", "failure", "fumble"]
LOOT = "loot"
"""The code of a `Told` that says what someone was given: one of `LOOT_VERBS`, the things, and a full stop."""
LOOT_VERBS = ("now carries ", "picks up ", "gains ")
PASSES = ("critical", "success")
Modifiers = dict[str, int]
"""Each amount under the name of its source."""


@frozen
class Joined:
    combatant: Combatant


@frozen
class Left:
    who: int


@frozen
class Arrived:
    """The party here is now the one that another fight, by its id, gave under that mark."""

    fight: str
    mark: str


@frozen
class Changed:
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


@frozen
class Edited:
    """A value that the GM set, as text for the log. Other events make the change."""

    who: int
    what: str
    before: str
    after: str


@frozen
class Placed:
    """A place in the order: just ahead of `other`, or last."""

    who: int
    band: str | None = None
    initiative: int | None = None
    other: int | None = None


@frozen
class TurnBegan:
    who: int
    round: int


@frozen
class TurnEnded:
    who: int
    missed: bool = False
    """The turn went by without being taken."""


@frozen
class Delayed:
    """Whoever was acting puts their turn off until the others have had theirs."""

    who: int


@frozen
class Ended:
    result: Result


@frozen
class Checked:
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
    edges: tuple[str, ...] = ()
    """Why there was more than the usual number of dice, or why that cancelled."""
    again: bool = False
    """A reaction had it rolled a second time, and this one stands."""
    secret: bool = False
    """It comes of a secret condition, as may a `Damaged` or a `Healed`. The players are not told of it."""

    @property
    def passed(self) -> bool:
        return self.outcome in PASSES


@frozen
class Rolled:
    what: str
    roll: Roll
    who: int | None = None
    bonus: int = 0


@frozen
class Damaged:
    """`amount` is the blow before armor, `stopped` what armor took off it, `absorbed` what temporary HP did."""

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
    secret: bool = False


@frozen
class Healed:
    who: int
    amount: int
    before: int
    after: int
    what: str = ""
    roll: Roll | None = None
    secret: bool = False


@frozen
class ConditionSet:
    who: int
    condition: Condition
    ticked: bool = False
    """Only its time changed."""


@frozen
class ConditionCleared:
    who: int
    name: str
    secret: bool = False


@frozen
class UseDieSet:
    """A Use Die's new state, and the roll that led to it. No die means that it is gone."""

    who: int
    what: str
    die: UseDie | None = None
    roll: Roll | None = None


@frozen
class ResourceSet:
    who: int
    name: str
    gauge: Gauge | None = None


@frozen
class Marked:
    """A mark with a value of 0 is taken off."""

    who: int
    mark: Mark


@frozen
class Offered:
    """A reaction that could amend this step or, if `taken`, did."""

    who: int
    name: str
    what: str = ""
    other: int | None = None
    nth: int = 0
    """Tells apart offers that are otherwise the same."""
    worth: int = 0
    taken: bool = False


@frozen
class Told:
    """A line for the log, read after `who`'s name. `{other}` in it stands for `other`'s name."""

    text: str
    who: int | None = None
    other: int | None = None
    secret: bool = False
    code: str = ""
    """Says what happened to the game's own rules, which never go by the text."""


@frozen
class Noted:
    """The GM's own words."""

    text: str
    who: int | None = None


@frozen
class CueSet:
    cue: Cue


@frozen
class CueDue:
    id: int


@frozen
class CueClosed:
    """A cue was taken or dropped. One that comes each round stays, unless it is `withdrawn`."""

    id: int
    text: str
    taken: bool = False
    withdrawn: bool = False


@frozen
class SettingChanged:
    name: str
    value: Setting


Event = (
    Joined | Left | Changed | Placed | TurnBegan | TurnEnded | Ended | Checked | Rolled | Damaged | Healed
    | ConditionSet | ConditionCleared | UseDieSet | ResourceSet | Marked | Offered | Told | Noted
    | SettingChanged | Edited | Delayed | CueSet | CueDue | CueClosed | Arrived
)  # fmt: skip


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

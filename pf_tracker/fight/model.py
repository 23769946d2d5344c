"""The state of a fight. Only `evolve` changes it."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, Self

from attrs import Factory, define, frozen

Side = Literal["party", "foes"]
Status = Literal["up", "down", "dead", "fled"]
Phase = Literal["setup", "running", "ended"]
Result = Literal["victory", "defeat", "ended"]
Setting = str | int


@frozen
class Sheet:
    """What a game knows about a combatant beyond the shared numbers."""


@frozen
class Condition:
    name: str
    rounds: int | None = None
    by: int | None = None
    hours: int | None = None
    """For what outlasts a fight: hours of game time left."""
    counting: bool = False
    """Whether a turn of the bearer's has begun since it was applied."""


@frozen
class UseDie:
    sides: int
    """0 when spent."""
    full: int

    def __str__(self) -> str:
        return f"d{self.sides}" if self.sides else "spent"


@frozen
class Gauge:
    value: int
    full: int


@frozen
class Combatant:
    name: str
    side: Side
    hp: int
    max_hp: int
    sheet: Sheet
    id: int = 0
    tag: str = ""
    ap: int = 0
    status: Status = "up"
    band: str | None = None
    initiative: int | None = None
    kind: str = ""
    """For a foe, the name that its pack shares."""
    number: int = 0
    part_of: int | None = None
    """For one part of a larger foe, the body's id."""
    conditions: tuple[Condition, ...] = ()
    use_dice: dict[str, UseDie] = Factory(dict)
    resources: dict[str, Gauge] = Factory(dict)
    marks: dict[str, int] = Factory(dict)
    """A game's own bookkeeping, such as a shield that was used. Never shown."""
    notes: tuple[str, ...] = ()
    hidden: bool = False
    benched: bool = False

    @property
    def up(self) -> bool:
        return self.status == "up"

    @property
    def is_numbered(self) -> bool:
        """Whether it goes by its pack's name and its number, as it does until renamed."""
        return self.name == f"{self.kind} {self.number}"

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def has(self, name: str) -> bool:
        return self.condition(name) is not None

    def left(self, resource: str) -> int:
        return self.resources[resource].value if resource in self.resources else 0

    def die(self, name: str) -> int:
        """The sides of a Use Die; 0 if it is spent or not there."""
        return self.use_dice[name].sides if name in self.use_dice else 0


@define
class Fight:
    """Combatants are immutable and shared between copies, so a copy is cheap."""

    settings: dict[str, Setting]
    roster: dict[int, Combatant] = Factory(dict)
    """Everyone who ever joined, so that the log can still name those who were removed."""
    order: list[int] = Factory(list)
    """Those who are present, in turn order."""
    phase: Phase = "setup"
    result: Result | None = None
    round: int = 0
    active: int | None = None
    begun: set[int] = Factory(set)
    """Those whose turn has begun this round."""
    done: set[int] = Factory(set)
    """Those whose turn has ended, or gone by, this round."""

    def copy(self) -> Self:
        return type(self)(
            self.settings, dict(self.roster), list(self.order), self.phase, self.result,
            self.round, self.active, set(self.begun), set(self.done),
        )  # fmt: skip

    def __getitem__(self, who: int) -> Combatant:
        return self.roster[who]

    @property
    def acting(self) -> Combatant | None:
        return None if self.active is None else self.roster[self.active]

    def present(self, side: Side | None = None) -> list[Combatant]:
        """In joining order, with those who sit this fight out."""
        everyone = map(self.roster.__getitem__, sorted(self.order))
        return [each for each in everyone if side in (None, each.side)]

    def in_order(self) -> Iterator[Combatant]:
        return (each for each in map(self.roster.__getitem__, self.order) if not each.benched)

    def both_stand(self) -> bool:
        """Whether each side still has someone up."""
        first = None
        for who in self.order:
            each = self.roster[who]
            if each.status == "up" and not each.benched:
                if first and each.side != first:
                    return True
                first = each.side
        return False

    def standing(self, side: Side) -> list[Combatant]:
        everyone = map(self.roster.__getitem__, self.order)
        return [each for each in everyone if each.side == side and each.status == "up" and not each.benched]


def id_of(combatant: Combatant | None) -> int | None:
    return combatant.id if combatant else None


def opposite(side: Side) -> Side:
    return "foes" if side == "party" else "party"


@frozen
class Summary:
    """A fight at a glance. Each save holds one, so that listing fights need read no steps."""

    party: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    rounds: int = 0
    outcome: str = "setup"


def summarize(fight: Fight) -> Summary:
    foes = Counter(each.kind for each in fight.present("foes"))
    return Summary(
        tuple(each.name for each in fight.present("party")),
        tuple(f"{kind} ×{count}" if count > 1 else kind for kind, count in foes.items()),
        fight.round,
        fight.result or fight.phase,
    )

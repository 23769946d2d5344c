"""The state of a fight. Only `evolve` changes it."""

from collections.abc import Iterator
from typing import Any, Literal, Self

from attrs import Factory, define, field, frozen

from pf_tracker.dice import Expression
from pf_tracker.fight.cues import Cue
from pf_tracker.fight.game_time import HOUR, Clock
from pf_tracker.text import slug

Side = Literal["party", "foes"]
Status = Literal["up", "down", "dead", "fled", "surrendered"]
Phase = Literal["setup", "running", "ended"]
Result = Literal["victory", "defeat", "retreat", "ended"]
Lifetime = Literal["turn", "round", "fight", "day", "lasting"]
Setting = str | int


@frozen
class Sheet:
    """What a game knows about a combatant beyond the shared numbers."""

    @property
    def rating(self) -> int | None:
        """The one number that says how strong a monster is."""
        return None


@frozen
class CharacterSheet(Sheet):
    """The sheet of a player's character. Every other sheet is a monster's."""


@frozen
class ConditionEffect:
    """What a house rule makes of a condition's name. It is copied in as the condition is applied."""

    hindered: tuple[Literal["attack", "defense"], ...] = ()
    """In the bearer's own attacks, or when the bearer is attacked, whoever rolls."""
    cannot_act: bool = False
    changes_side: bool = False
    ends_with_fight: bool = False
    no_healing: bool = False


@frozen
class Condition:
    name: str
    """What it is shown as and cleared by. A combatant bears at most one of each name."""
    rounds: int | None = None
    by: int | None = None
    hours: int | None = None
    """For what outlasts a fight: hours of game time left."""
    counting: bool = False
    """Whether a turn of the bearer's has begun since it was applied."""
    rule: str = field(default=Factory(lambda condition: condition.name, takes_self=True))
    """Which of the game's rules it follows. With none, it is only a reminder, whatever its name."""
    about: str = ""
    """What it is a case of, such as the drug of an addiction. Immunity to that is immunity to it."""
    on: str = ""
    """The item that it is on."""
    rating: int | None = None
    """How strong its source was, once that has been left behind in an earlier fight."""
    damage: Expression | None = None
    type: str = ""
    heal: Expression | None = None
    save: str = ""
    """The score whose save, at the start of the bearer's turn, ends it."""
    until: int | None = None
    """It ends when this combatant's next turn begins."""
    secret: bool = False
    effect: ConditionEffect | None = None
    hindered: bool = False
    helped: bool = False
    """These two are the GM's ruling from the bearer's side, on every attack by them or on them."""
    adv: tuple[str, ...] = ()
    dis: tuple[str, ...] = ()
    """These two describe the player's roll, in the words of a stat block's `advantage`."""
    once: bool = False
    """It ends after the first roll that it touches."""
    turned_from: Side | None = None
    """The side that its bearer goes back to when it ends."""
    minutes: int | None = None
    """What is left besides the `hours`."""
    days: int | None = None
    """It ends when this many new days have begun."""

    @property
    def minutes_left(self) -> int:
        return (self.hours or 0) * HOUR + (self.minutes or 0)

    @property
    def is_on_the_clock(self) -> bool:
        """Whether the passing of game time will end it."""
        return bool(self.hours or self.minutes or self.days)

    @property
    def is_timed(self) -> bool:
        """Whether the passing of turns will end it."""
        return self.rounds is not None or self.until is not None

    @property
    def ends_with_the_fight(self) -> bool:
        return self.is_timed or bool(self.effect and self.effect.ends_with_fight and not self.is_on_the_clock)

    @property
    def touches_rolls(self) -> bool:
        return bool(self.hindered or self.helped or self.adv or self.dis or (self.effect and self.effect.hindered))

    @property
    def acts(self) -> bool:
        """Whether a house rule or the GM's ruling gives it an effect, besides any that its `rule` has."""
        return self.touches_rolls or bool(self.turned_from or (self.effect and self.effect.cannot_act))


@frozen
class Mark:
    """Something that the rules keep count of and never show, such as doses taken today.

    Declare each once, as a constant. Those of a turn and of a round lapse by themselves, those of a fight are dropped
    when it ends, and a game says when a day is over.
    """

    name: str
    lasts: Lifetime
    about: str = ""
    """Tells apart marks of one name, such as the doses of each drug."""
    value: int = 1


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
    least: int = 0
    """Below zero for a purse that is in debt."""


@frozen(slots=False)
class Combatant:
    name: str
    side: Side
    """Whom they fight for now. What they are is told by `sheet`, and who rolls for them by `by_player`."""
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
    """For a monster, the name that its pack shares."""
    number: int = 0
    part_of: int | None = None
    """For one part of a larger monster, the body's id."""
    temp_hp: int = 0
    conditions: tuple[Condition, ...] = ()
    use_dice: dict[str, UseDie] = Factory(dict)
    resources: dict[str, Gauge] = Factory(dict)
    marks: tuple[Mark, ...] = ()
    notes: tuple[str, ...] = ()
    hidden: bool = False
    benched: bool = False
    guest: bool = False
    """An ally who came for this fight only."""
    lasting_id: str = ""
    """Who a member of the party is from fight to fight, whatever they are called. `id` holds within one fight."""

    def but(self, **values: Any) -> Self:
        """A changed copy. The fold makes one for most events, and this is five times as quick as `attrs.evolve`."""
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", self.__dict__ | values)
        return copy

    @property
    def up(self) -> bool:
        return self.status == "up"

    @property
    def has_withdrawn(self) -> bool:
        """Whether they are out of the fight without having fallen."""
        return self.status in ("fled", "surrendered")

    @property
    def state(self) -> str:
        """For a refusal: `is down`, or `has fled`."""
        return f"{'has' if self.has_withdrawn else 'is'} {self.status}"

    @property
    def is_character(self) -> bool:
        return isinstance(self.sheet, CharacterSheet)

    @property
    def by_player(self) -> bool:
        """Whether a player rolls their dice: a charmed character's too, and an ally's."""
        return self.side == "party" or isinstance(self.sheet, CharacterSheet)

    @property
    def stays(self) -> bool:
        """Whether they go on to the next fight."""
        return self.is_character or (self.own_side == "party" and not self.guest)

    @property
    def charms(self) -> list[Condition]:
        """The conditions that have put them on another side."""
        return [condition for condition in self.conditions if condition.turned_from]

    @property
    def own_side(self) -> Side:
        """Whom they fight for when they are not charmed."""
        for condition in self.conditions:
            if condition.turned_from:
                return condition.turned_from
        return self.side

    @property
    def stunned_by(self) -> str | None:
        """The name of a condition whose house rule keeps them from acting."""
        for condition in self.conditions:
            if condition.effect and condition.effect.cannot_act:
                return condition.name
        return None

    @property
    def is_numbered(self) -> bool:
        """Whether it goes by its pack's name and its number, as it does until renamed."""
        return self.name == f"{self.kind} {self.number}"

    def as_if_alone(self) -> Self:
        """The first of a kind has its number only because a second has joined."""
        return self.but(name=self.kind) if self.number == 1 and self.is_numbered else self

    @property
    def healing_blocks(self) -> list[Condition]:
        """The conditions under which they regain no HP."""
        return [condition for condition in self.conditions if condition.effect and condition.effect.no_healing]

    def named(self, name: str) -> Condition | None:
        """The condition that is shown under that name."""
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def condition(self, rule: str) -> Condition | None:
        """The first condition that follows that rule."""
        for condition in self.conditions:
            if condition.rule == rule:
                return condition
        return None

    def has(self, rule: str) -> bool:
        return bool(self.conditions) and self.condition(rule) is not None

    def marked(self, kind: Mark, about: str = "") -> int:
        """The mark's value; 0 if it is not there."""
        for mark in self.marks:
            if mark.name == kind.name and mark.about == about:
                return mark.value
        return 0

    def marked_about(self, kind: Mark) -> list[str]:
        return [mark.about for mark in self.marks if mark.name == kind.name]

    def left(self, resource: str) -> int:
        return self.resources[resource].value if resource in self.resources else 0

    def die(self, name: str) -> int:
        """The sides of a Use Die; 0 if it is spent or not there."""
        return self.use_dice[name].sides if name in self.use_dice else 0


@frozen(cache_hash=True)
class Thing:
    kind: str = ""
    """The id of the gear whose rules it follows. An item has none."""
    name: str = ""
    """The word or name that it was given by, if that is not its kind."""
    plus: int = 0
    wear: UseDie | None = None
    """Its Use Die as it stands. Without one it is new, or does not wear."""

    @property
    def entry(self) -> str:
        """Its id in a list of gear, such as `great+1`."""
        return self.kind + f"+{self.plus}" * bool(self.plus)

    @property
    def label(self) -> str:
        """Such as `sword+1`, or for a name of its own `Skullsplitter +1`."""
        if not self.plus:
            return self.name or self.kind
        return f"{self.name or self.kind}{' ' * (self.name != slug(self.name))}+{self.plus}"


@frozen(repr=False)
class Money:
    """An amount that may still have to be rolled, such as 3d6x10."""

    dice: Expression
    times: int = 1


@frozen(repr=False)
class Find:
    """A part of the treasure that nobody has been given yet. It is either things or money."""

    id: str
    """No other fight has it, so a later one can hand the find out."""
    words: str
    """As the GM wrote it, to show and to write into an encounter."""
    things: tuple[Thing, ...] = ()
    money: Money | None = None


_FIRST_DAWN = Clock()


@define
class Fight:
    """Combatants are immutable and shared between copies, so a copy is cheap."""

    settings: dict[str, Setting]
    roster: dict[int, Combatant] = Factory(dict)
    """Everyone who ever joined, in that order, so that the log can still name those who were removed."""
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
    delayed: tuple[int, ...] = ()
    """Those who have put off this round's turn."""
    cues: dict[int, Cue] = Factory(dict)
    """Replaced, never changed in place."""
    due: tuple[int, ...] = ()
    """The cues that are due, the one that has waited longest first."""
    last_id: int = 0
    """The highest id that a combatant or a cue has had."""
    id: str = field(default="", eq=False)
    """It makes the lasting ids of those who first join here unlike any other fight's."""
    seen: frozenset[int] = frozenset()
    """Those who have acted, been attacked or fallen in the players' view since the start, or gained loot or a level."""
    last_seen: dict[int, Combatant] = Factory(dict)
    """Each of those who was then hidden, as they were at that moment. Replaced, never changed in place."""
    acted: frozenset[int] = frozenset()
    """Those who have attacked, dealt damage or tried something in their turn this round."""
    given_order: tuple[int, ...] = ()
    """Everyone as the GM has ranked them by moving some. It breaks ties when initiative is rolled again."""
    notes: tuple[str, ...] = ()
    """The GM's notes on the scene: an encounter's, and any other from before the start."""
    result_as_seen: Result | None = None
    """The result that the players are told."""
    treasure: tuple[Find, ...] = ()
    taken_from_earlier: tuple[Find, ...] = ()
    """What was handed out or forgone here of the treasure that earlier fights left."""
    clock: Clock = _FIRST_DAWN
    wandering_table: str = ""
    """The one that `wander` last named. Like the clock, it goes with the party from fight to fight."""
    sides: dict[Side, list[int]] | None = field(default=None, init=False, eq=False, repr=False)
    """Those who are up on each side, in order, once that has been asked. The fold drops it when it may have changed."""

    def copy(self) -> Self:
        return type(self)(
            self.settings, dict(self.roster), list(self.order), self.phase, self.result, self.round, self.active,
            set(self.begun), set(self.done), self.delayed, self.cues, self.due, self.last_id, self.id,
            self.seen, self.last_seen,
            self.acted, self.given_order, self.notes, self.result_as_seen, self.treasure, self.taken_from_earlier,
            self.clock, self.wandering_table,
        )  # fmt: skip

    def __getitem__(self, who: int) -> Combatant:
        return self.roster[who]

    @property
    def acting(self) -> Combatant | None:
        return None if self.active is None else self.roster[self.active]

    @property
    def had_foes(self) -> bool:
        # A foe who was won over has no lasting id until the fight is left behind.
        return any(who.side == "foes" or not (who.is_character or who.lasting_id) for who in self.roster.values())

    @property
    def fight_or_scene(self) -> str:
        """What the GM's messages call it. One that has not begun and holds nothing may yet get its foes."""
        is_blank = self.phase == "setup" and not (self.notes or self.cues or self.treasure)
        return "fight" if is_blank or self.had_foes else "scene"

    @property
    def treasure_won(self) -> tuple[Find, ...]:
        """It is the party's after a victory, or an end with neither side beaten."""
        return self.treasure if self.result in ("victory", "ended") else ()

    @property
    def treasure_to_take(self) -> tuple[Find, ...]:
        """What a later fight may draw on: that which was won, even if `end` was forgotten, or that no foe guarded."""
        if self.result:
            return self.treasure_won
        is_won = self.phase != "setup" and self.standing("party") and not self.standing("foes")
        return self.treasure if is_won or not self.had_foes else ()

    def present(self, side: Side | None = None) -> list[Combatant]:
        """In joining order, with those who sit this fight out."""
        here = set(self.order)
        return [combatant for who, combatant in self.roster.items() if who in here and side in (None, combatant.side)]

    def precedence(self) -> list[int]:
        """The order among equals: as they joined, until the GM moves someone."""
        return list(dict.fromkeys((*self.given_order, *self.roster)))

    def characters(self) -> list[Combatant]:
        """In joining order, on either side."""
        return [combatant for combatant in self.present() if combatant.is_character]

    def party(self) -> list[Combatant]:
        """Those who go on to the next fight, in joining order. Parts go with their body, even a charmed one."""
        return [member for member in self.present() if self.roster.get(member.part_of or member.id, member).stays]

    def in_order(self) -> Iterator[Combatant]:
        return (combatant for combatant in map(self.roster.__getitem__, self.order) if not combatant.benched)

    def _count_sides(self) -> dict[Side, list[int]]:
        self.sides = {"party": [], "foes": []}
        for who in self.order:
            if (combatant := self.roster[who]).status == "up" and not combatant.benched:
                self.sides[combatant.side].append(who)
        return self.sides

    def both_stand(self) -> bool:
        """Whether each side still has someone up."""
        sides = self.sides or self._count_sides()
        return bool(sides["party"] and sides["foes"])

    def standing(self, side: Side) -> list[Combatant]:
        return list(map(self.roster.__getitem__, (self.sides or self._count_sides())[side]))

    def known_side(self, combatant: Combatant) -> Side:
        """The side that the players take them to be on: a secret charm does not show, on a body or its parts."""
        charms = self.roster[combatant.part_of or combatant.id].conditions
        return next((charm.turned_from for charm in charms if charm.secret and charm.turned_from), combatant.side)

    def is_gone(self, combatant: Combatant) -> bool:
        return not combatant.up or combatant.id not in self.order


def id_of(combatant: Combatant | None) -> int | None:
    return combatant.id if combatant else None


def opposite(side: Side) -> Side:
    return "foes" if side == "party" else "party"


def target_defends(attacker: Combatant, target: Combatant) -> bool:
    """Whether an attack is its target's defense roll. In every other case the attacker rolls to hit."""
    return attacker.side == "foes" and target.side == "party"

"""What a monster's stat block holds in every game. Its fields are part of the save format and of GMs' files."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import ClassVar, Literal, get_args

from attrs import field, frozen

from pf_tracker import limits
from pf_tracker.dice import Expression
from pf_tracker.errors import Refused, at
from pf_tracker.fight import events as e
from pf_tracker.fight.cues import read_cue
from pf_tracker.fight.model import Combatant, Fight, Gauge, Sheet
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.vocabulary import damage_type
from pf_tracker.records import Table, between
from pf_tracker.text import unknown

Occasion = Literal["turn", "attacked", "hurt", "down"]
Numbers = Literal["", "book", "estimate", "ours"]
MAGIC = "magic"

ROLLS = {
    "attack": "Attacks on it.",
    "defense": "Defense against its attacks.",
    "save": "Saves against what it does.",
    "initiative": "Its opponents' initiative.",
}
_PLAIN = Attack("attack")
_TRAIT = re.compile(rf"([^:]+?)(?: \(when ({'|'.join(get_args(Occasion))})\))?: *(.+)", re.IGNORECASE)


@frozen
class Trait:
    """What is the GM's to narrate. It is shown `when` it matters."""

    name: str
    text: str = ""
    when: Occasion = "turn"

    @staticmethod
    def parse(text: str) -> Table:
        if found := _TRAIT.fullmatch(text.strip()):
            return {"name": found[1], "when": found[2] or "turn", "text": found[3]}
        return {"name": text.strip()}

    def __str__(self) -> str:
        when = "" if self.when == "turn" else f" (when {self.when})"
        return f"{self.name}{when}: {self.text}" if self.text else self.name


def _types(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, (damage_type(name) for entry in names for name in entry.split(","))))


@frozen(kw_only=True)
class StatBlock(Sheet):
    """A bestiary entry. It is copied in as the sheet of each monster made from it.

    A game's subclass sets `scores`, adds a field for its rating, and overrides `rating` to give that field.
    """

    scores: ClassVar[Sequence[str]] = ()
    """What a save can be made with in this game, and so what can be drained."""

    name: str
    hp: Expression | None = None
    damage: Expression | None = None
    """If given, every attack deals this, except a special one that has dice of its own."""
    usual_damage: Expression | None = None
    """In a fight: what an attack without dice deals, as the book had it when the monster joined."""
    attacks: tuple[Attack, ...] = ()
    regenerates: int = field(default=0, validator=between(0, limits.NUMBER))
    stopped_by: tuple[str, ...] = field(default=(), converter=_types)
    immune: tuple[str, ...] = field(default=(), converter=_types)
    resists: tuple[str, ...] = field(default=(), converter=_types)
    vulnerable: tuple[str, ...] = field(default=(), converter=_types)
    hurt_only_by: tuple[str, ...] = field(default=(), converter=_types)
    advantage: tuple[str, ...] = field(default=(), converter=_types)
    """The rolls against it that have advantage: by their kind, or by the score that is rolled."""
    disadvantage: tuple[str, ...] = field(default=(), converter=_types)
    traits: tuple[Trait, ...] = ()
    cues: tuple[str, ...] = ()
    """Each as `when` takes it. With nobody named, it watches the monster."""
    pack: Expression | None = None
    fights: str = ""
    """How it fights, in a line."""
    found: tuple[str, ...] = field(default=(), converter=_types)
    """Where it is met."""
    notes: str = ""
    source: str = ""
    numbers: Numbers = field(default="", eq=False)
    """Whose the numbers of a built-in monster are. The library sets it, from the `source` in a built-in file."""

    def __attrs_post_init__(self) -> None:
        if sum(attack.count for attack in self.attacks) > limits.ATTACKS:
            raise Refused(f"attacks: a monster has at most {limits.ATTACKS}.", field="attacks")
        if self.stopped_by and not self.regenerates:
            raise Refused("stopped_by: it has no regeneration to stop. Give `regenerates` too.", field="stopped_by")
        for attack in self.attacks:
            with at("attacks", field=True), at(attack.name):
                for clause in attack.clauses:
                    clause.check_scores(attack, self.scores)
        for key in ("advantage", "disadvantage"):
            for roll in getattr(self, key):
                if roll not in ROLLS and roll not in self.scores:
                    with at(key, field=True):
                        raise unknown("roll", roll, (*ROLLS, *self.scores))
        for cue in self.cues:
            with at("cues", field=True):
                read_cue(cue)

    @property
    def text(self) -> str:
        """What a search looks through besides the name."""
        abilities = [f"{attack.name} {attack.type} {attack.effect}" for attack in self.attacks]
        abilities += [*map(str, self.traits), "regenerates" * bool(self.regenerates)]
        return " ".join([self.notes, self.fights, *self.found, *abilities])

    @property
    def with_parts(self) -> "tuple[StatBlock, ...]":
        """Itself, and each kind of part that joins a fight with it, in a game that has those."""
        return (self,)

    @property
    def every_attack(self) -> tuple[Attack, ...]:
        return self.attacks or (_PLAIN,)

    @cached_property
    def routines(self) -> tuple[tuple[Attack, ...], ...]:
        """The sets of attacks that it can make in a turn, the usual one first."""
        routines: list[list[Attack]] = [[]]
        for attack in self.every_attack:
            if attack.alternative:
                routines.append([])
            if not attack.is_special:
                routines[-1].append(attack)
        return tuple(tuple(routine) for routine in routines if routine) or (self.every_attack[:1],)

    @property
    def gauges(self) -> dict[str, Gauge]:
        """A fresh one's uses of each attack that is limited."""
        limited = (attack for attack in self.attacks if attack.recharge or attack.uses)
        return {attack.word: Gauge(attack.uses or 1, attack.uses or 1) for attack in limited}

    def damage_of(self, attack: Attack) -> Expression | None:
        """None if it goes by the book, and this block has no record of what that said."""
        if attack.no_defense and attack.damage is None:
            return Expression()
        if self.damage and not (attack.damage and attack.is_special):
            return self.damage
        return attack.damage or self.usual_damage


def block_of(monster: Combatant) -> StatBlock:
    assert isinstance(monster.sheet, StatBlock)
    return monster.sheet


def traits_that_matter(fight: Fight, events: Sequence[e.Event]) -> Iterator[tuple[Combatant, Trait]]:
    """The traits to put before the GM after these events, once for each kind of monster."""
    seen: set[tuple[str, Trait]] = set()
    for who, occasion in _occasions(events):
        if isinstance(block := fight[who].sheet, StatBlock):
            for trait in block.traits:
                if trait.when == occasion and (block.name, trait) not in seen:
                    seen.add((block.name, trait))
                    yield fight[who], trait


def _occasions(events: Sequence[e.Event]) -> Iterator[tuple[int, Occasion]]:
    for event in events:
        match event:
            case e.TurnBegan(who):
                yield who, "turn"
            case e.Checked(kind="attack", other=int(target)):
                yield target, "attacked"
            case e.Damaged(who):
                yield who, "attacked"
                if event.after < event.before:
                    yield who, "hurt"
            case e.Changed(who, status="down" | "dead"):
                yield who, "down"

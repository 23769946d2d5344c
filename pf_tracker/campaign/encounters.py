"""A prepared encounter, and the words in which a GM writes its lines."""

import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from attrs import asdict, field, frozen

from pf_tracker.dice import Expression, parse_dice
from pf_tracker.errors import Refused
from pf_tracker.fields import Field
from pf_tracker.fight.cues import Cue, Moment, as_written, read_cue
from pf_tracker.game.tokens import dice_end, starts_as_dice, tokenize
from pf_tracker.records import Table, structure, unstructure
from pf_tracker.text import as_name, quoted

NO_FACES = "Dice are rolled when the command is taken, so it has no faces after @."
SIDE = Field("side", "choice", "party makes it an ally", choices=("party", "foes"))


def _with_lists(table: Table) -> Table:
    """A file gives lists where a record gave tuples, and the two must compare equal."""
    import json

    plain: Table = json.loads(json.dumps(table, default=str))
    return plain


def _as_typed(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, int) else value


@frozen(repr=False)
class Foes:
    """Some monsters of one kind. In words, it is what follows `add`."""

    monster: str
    count: Expression | None = None
    values: dict[str, str] = field(factory=dict, hash=False)
    """What `add` takes as KEY=VALUE."""
    stats: dict[str, Any] = field(factory=dict, hash=False, converter=_with_lists)
    """Fields that replace the stat block's, as a bestiary's file has them. An empty text takes one off."""

    @staticmethod
    def parse(text: str) -> Table:
        line = tokenize(f"add {text}", keyed=True)
        if line.faces:
            raise Refused(NO_FACES)
        table: Table = {"values": {}}
        first = 1
        if line.words[1:] and starts_as_dice(line.words[1]):
            first = dice_end(line.words, 1)
            table["count"] = parse_dice(line.text(1, first))
        if first == len(line.words):
            raise Refused(f"'{text[:40]}' names no monster.")
        for key, value in line.pairs:
            if (name := key.text.lower()) in table["values"]:
                raise Refused(f"{name}= is given twice.")
            table["values"][name] = value
        return table | {"monster": line.text(first, len(line.words))}

    @staticmethod
    def tidy(table: Table) -> Table:
        """By hand, a value may be a number, or true or false."""
        if not isinstance(values := table.get("values"), dict):
            return table
        return table | {"values": {key: _as_typed(value) for key, value in values.items()}}

    @property
    def are_allies(self) -> bool:
        with suppress(Refused):  # Loading the encounter says what is wrong with it.
            return str(SIDE.read(self.values.get(SIDE.name, "foes"))) == "party"
        return False

    def __str__(self) -> str:
        """Its `stats` have no words."""
        monster = self.monster if self.monster.replace(" ", "").isalpha() else f'"{self.monster}"'
        pairs = (f"{key}={quoted(value)}" for key, value in self.values.items())
        return " ".join([*([] if self.count is None else [str(self.count)]), monster, *pairs])


@frozen(repr=False)
class SetUp:
    """A command that is run once the foes have joined. Whom its words name can be known only then."""

    verb: str
    words: str = ""
    about: str = ""
    """The name that a note begins with, which pins it to them."""

    @staticmethod
    def parse(text: str) -> Table:
        verb, _, words = text.strip(" ").lstrip(": ").partition(" ")
        about, _, note = words.partition(":")
        if verb.lower() == "note" and about.strip() and note.strip():
            return {"verb": "note", "words": note.strip(), "about": about.strip()}
        return {"verb": verb.lower(), "words": words.strip()}

    @property
    def may_bring_foes(self) -> bool:
        """`side` counts, as it may turn an ally against the party."""
        if self.verb == "add":
            with suppress(Refused):  # Loading the encounter says what is wrong with it.
                return not structure(self.words, Foes).are_allies
        return self.verb in ("add", "encounter", "side")

    def __str__(self) -> str:
        return " ".join(filter(None, (self.verb, self.about and f"{self.about}:", self.words)))


@frozen(repr=False)
class PreparedCue:
    """A cue that is not in a fight yet, so it knows people by name. In words, it is what follows `when`."""

    moment: Moment
    number: int = 0
    """The round, or the HP."""
    who: str = ""
    say: str = ""
    do: str = ""
    whole: bool = False
    """Whether `who` is a whole name, and never a part of another's. In words, it is in quotes."""

    def __attrs_post_init__(self) -> None:
        if not (self.say or self.do):
            raise Refused("A cue needs something to say or something to do.")

    @classmethod
    def of(cls, cue: Cue, who: str, text: str, whole: bool, aside: str) -> "PreparedCue":
        say, do = (text, "") if cue.action == "say" else (aside, text)
        return cls(cue.moment, cue.number, who, say, do, whole)

    @classmethod
    def parse(cls, text: str) -> Table:
        cue = read_cue(text)
        whole = re.match(r'\s*(when |on )?"[^"]+"', text, re.IGNORECASE)
        return asdict(cls.of(cue, cue.called, cue.text, bool(whole), cue.aside))

    def as_cue(self) -> Cue:
        """As `read_cue` would give it."""
        if self.do:
            return Cue(0, self.moment, "do", self.do, self.number, called=self.who, aside=self.say)
        return Cue(0, self.moment, "say", self.say, self.number, called=self.who)

    def __str__(self) -> str:
        return as_written(self.as_cue(), f'"{self.who}"' if self.whole else self.who)


@frozen(repr=False)
class Encounter:
    """Its set-up and cues call its foes by the names that they would have in a fight of their own."""

    name: str = field(converter=as_name)
    foes: tuple[Foes, ...] = ()
    """A scene, such as a trap or a parley, has none."""
    notes: str = ""
    setup: tuple[SetUp, ...] = ()
    cues: tuple[PreparedCue, ...] = ()
    treasure: tuple[str, ...] = ()
    """Money and things, as `give` takes them."""

    @cached_property
    def has_a_fight(self) -> bool:
        """Whether it has foes, or may bring some."""
        if not all(foes.are_allies for foes in self.foes):
            return True
        return any(command.may_bring_foes for command in self.commands)

    @cached_property
    def commands(self) -> tuple[SetUp, ...]:
        """Those of its set-up and of its cues."""
        return (*self.setup, *(structure(cue.do, SetUp) for cue in self.cues if cue.do))

    @property
    def foes_in_words(self) -> str:
        return ", ".join(map(str, self.foes)) or "a scene without foes"

    def as_written(self) -> Table:
        """For a file that a GM may edit."""
        lines: Table = {"foes": self.foes, "setup": self.setup, "cues": self.cues}
        return unstructure(self) | {key: list(map(_written, own)) for key, own in lines.items() if own}


def _written(line: Foes | SetUp | PreparedCue) -> str | Table:
    """In words if those say all of it, and otherwise as a table."""
    try:
        has_words = structure(str(line), type(line)) == line
    except Refused:
        has_words = False
    return str(line) if has_words else unstructure(line)

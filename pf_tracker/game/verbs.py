"""How a command is declared. One declaration feeds parsing, completion, keys, help and the manual."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from attrs import field, frozen

from pf_tracker import limits
from pf_tracker.fields import Field, Values
from pf_tracker.fight.model import Combatant, Fight

Choices = Callable[[Fight, Values], Mapping[str, str]]
"""Given the arguments so far: each word that may come next, with a hint."""


@frozen(eq=False, repr=False)
class Param:
    """The verb's function gets it under `name` (`class_` for a keyword), unless it was left out."""

    name: str
    optional: bool = field(default=False, kw_only=True)
    keyed: bool = field(default=False, kw_only=True)
    """Typed as `name=value`, after the rest."""


class Group(NamedTuple):
    """Those whom a parameter can name."""

    name: str
    holds: Callable[[Combatant], bool]


ANYONE = Group("", lambda combatant: True)
CHARACTERS = Group("characters", lambda combatant: combatant.is_character)
MONSTERS = Group("monsters", lambda combatant: not combatant.is_character)
PARTY = Group("party", lambda combatant: combatant.by_player)
"""Characters and allies."""


@frozen(eq=False, repr=False)
class Who(Param):
    """A `Combatant`, or a list of them."""

    among: Group = ANYONE
    many: bool = False
    acting: bool = False
    """Left out, it is whoever's turn it is."""
    opposes: str = ""
    """If that earlier parameter was left to whoever is acting, these must be on the other side."""


@frozen(eq=False, repr=False)
class Amount(Param):
    """An `Expression`."""

    signed: bool = False


@frozen(eq=False, repr=False)
class Number(Param):
    low: int = 0
    high: int = limits.NUMBER
    if_dice: str = ""
    """What to tell someone who gives dice here, with `{dice}` for them."""


@frozen(eq=False, repr=False)
class Word(Param):
    """One of the choices as text, or a list of them. If `free`, the choices only complete."""

    choices: Choices | Mapping[str, str] = field(factory=dict)
    many: bool = False
    free: bool = False
    weaker: Choices | None = None
    """More choices, which give way to a name that fits."""
    repeats: bool = False
    """Among many, a word that is given twice counts twice."""

    def options(self, fight: Fight, arguments: Values) -> Mapping[str, str]:
        return self.choices(fight, arguments) if callable(self.choices) else self.choices

    def weaker_options(self, fight: Fight, arguments: Values) -> Mapping[str, str]:
        return self.weaker(fight, arguments) if self.weaker else {}


@frozen(eq=False, repr=False)
class Text(Param):
    """All the words up to the first `key=value`, or to the end if the verb takes none."""

    suggest: Callable[[str], Mapping[str, str]] | None = None
    """Given what has been typed: texts that it might become, each with a hint."""
    verbatim: bool = False
    """The rest of the line exactly, `@` included. If it is one word in quotes, it loses them."""
    keeps_quotes: bool = False
    ends_at_faces: bool = False
    """Though verbatim, it stops at an `@`, as most commands do."""
    record: type | None = None
    """A screen that builds the command may give one of these in place of words. The step keeps it as a table."""


@frozen(eq=False, repr=False)
class Pairs(Param):
    """Every other `key=value`, as a dict of text for `read_fields`."""

    fields: Callable[[Fight, Values], Sequence[Field]] = lambda fight, arguments: ()


@frozen(eq=False, repr=False)
class Verb:
    name: str
    help: str
    run: Callable[..., Any]
    """Takes the `Play`, then each argument by name."""
    params: tuple[Param, ...] = ()
    key: str = ""
    instant: bool = False
    """Its key runs it at once, rather than opening the command bar."""
    step: bool = True
    """False if it acts on the session or on files. `run` then takes no `Play`, and gives a message."""
    players_dice: bool = False
    """Typed faces are all the players'. The GM cannot know beforehand which foes will roll damage."""
    preview: Callable[..., str] | None = None
    """Takes the fight, then the arguments. Without it, the preview is the command's own dry run."""
    resolve: Callable[[Fight, Values], Values] | None = None
    """Given the arguments as typed: those that were left to the moment, such as who acts. The step records them."""
    require_one_hit: Callable[[Values], None] | None = None
    """Given the arguments of a command with `hit for N`: it refuses if that could mean any of several attacks."""
    takes_dice: bool = False
    """It is no step, but `run` takes a source of dice before its arguments."""
    is_action: bool = False
    """Whoever does it on their own turn has acted, so a forecast does not give them that turn again."""
    for_players: Literal["never", "on their turn", "on their turn or when offered"] = "never"
    """When a player's phone may list it. What is offered is a follow-up to the last step, on anyone's turn."""
    passes_turn: bool = False
    """It does no more than move on to whoever is next."""
    can_be_prepared: bool = True
    """Whether a step may be written beforehand at all: in a cue, an encounter or the plan."""
    in_encounter: bool = True
    """Whether it may be part of an encounter."""
    between_fights: bool = True
    """Whether the plan may have it between two encounters."""

    @property
    def is_attack(self) -> bool:
        """Whether it is aimed at the other side."""
        return any(isinstance(param, Who) and param.opposes for param in self.params)


class Option(NamedTuple):
    """Something to offer on the screen.

    In the command, a lone `_` is a combatant for the GM to pick. One that ends in a space is left to finish.
    """

    label: str
    command: str
    note: str = ""
    gm_gives: str = ""
    """What the command lacks, such as "its cost". A player who picks it asks the GM, and is not shown the note."""
    heals: bool = False
    """Its target is most likely a friend who is hurt."""


GROUPS = {
    "party": "everyone living on the party's side",
    "foes": "every foe still up",
    "fallen": "every foe who is down",
}
EDGE_WORDS = {"adv": "the player rolls with advantage", "dis": "the player rolls with disadvantage"}
BLOW_WORDS = {"hit": "it hit: no roll is asked for", "miss": "it missed", "crit": "it was a critical hit"}
ROLL_WORDS = EDGE_WORDS | {"pass": "it passed: no roll is asked for", "fail": "it failed"}
REPLACE = Word("words", {"replace": "save over what has that name"}, many=True, optional=True)

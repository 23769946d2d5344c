"""A roll against a score, as the rules put it together."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from attrs import Factory, define, field, setters

from pf_tracker.dice import RESULTS, Roll
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant

Judge = Callable[[int], e.Outcome]
"""The outcome that a total would have."""

_AS_CALLED: dict[str, e.Outcome] = {"pass": "success", "fail": "failure", "fumble": "fumble"}
_AS_A_BLOW: dict[str, tuple[e.Outcome, e.Outcome]] = {
    "hit": ("success", "failure"),
    "miss": ("failure", "success"),
    "crit": ("critical", "fumble"),
}
"""These describe the blow, so each means the opposite in defense."""


PLAIN_DAMAGE = "the damage"
"""What a save is against when nothing more is known of it."""


class Danger(NamedTuple):
    """What a save is against."""

    what: str
    source: Combatant | None = None
    rating: int | None = None
    """How strong the source was, if it is no longer here."""
    condition: str = ""
    """The condition that a pass avoids or ends."""
    words: Collection[str] = ()
    pierces: bool = False
    """Its damage is dealt exactly as it is."""


class Adjustments(NamedTuple):
    """What something does to a check, each under its source. A game can work these out once and keep them."""

    modifiers: e.Modifiers
    score_modifiers: e.Modifiers
    advantages: tuple[str, ...] = ()
    disadvantages: tuple[str, ...] = ()


@define(eq=False, repr=False, on_setattr=setters.NO_OP)
class Check:
    """A roll against a score, being put together."""

    who: Combatant
    kind: str
    """One of attack, defense, save, initiative and check."""
    what: str
    """For the log: the weapon, the attack or the danger."""
    score: int
    """What the roll is compared with: a target number, or the roller's own score."""
    score_name: str = ""
    other: Combatant | None = None
    words: Collection[str] = ()
    """What the GM said of it. `adv`, `dis` and a result need nothing more from a game."""
    tags: tuple[str, ...] = ()
    """The game's own words for what sort of roll it is, which its abilities go by."""
    subject: str = ""
    """An id that tells it from other rolls of its kind that the roller may make in one step."""
    stakes: int = 0
    """Ranks it among the checks of a step that one reaction could go to."""
    modifiers: e.Modifiers = Factory(dict)
    """Added to the dice, as `score_modifiers` are to the score."""
    score_modifiers: e.Modifiers = Factory(dict)
    advantages: list[str] = Factory(list)
    disadvantages: list[str] = Factory(list)
    note: str = field(default="", kw_only=True)
    """For whoever is asked to roll it: the score that it tests, or what it costs."""
    extra_dice: list[str] = Factory(list)
    """What adds a die beyond any advantage."""
    at_best: e.Outcome = "critical"
    at_worst: e.Outcome = "fumble"
    called: str = ""
    """The result that was called out in place of its faces."""
    rolled: Roll | None = None
    """What came up, once it has been rolled in a step that will be read."""
    stat: str = ""
    """The id of the score or skill that is rolled, where `score_name` names something else."""
    uses_up: tuple[tuple[Combatant, str], ...] = ()
    """The conditions that end once it has been rolled, each after its bearer."""
    damage_type: str = ""
    """That of the attack, for what deals damage even on a miss."""
    rolled_for: Combatant | None = None
    """Whose blow it is, if not the roller's own. What helps or hinders either of them counts."""

    @property
    def edge(self) -> int:
        """1 for advantage, -1 for disadvantage. Any of each cancel."""
        return bool(self.advantages) - bool(self.disadvantages)

    @property
    def names(self) -> set[str]:
        """The words by which a stat block or a ruling can pick it out."""
        return {self.kind, self.stat or self.score_name.lower()}

    @property
    def to_beat(self) -> int:
        """The score as the dice alone must compare with it."""
        return self.score + sum(self.score_modifiers.values()) - sum(self.modifiers.values())

    def adjust(self, by: Adjustments) -> None:
        self.modifiers |= by.modifiers
        self.score_modifiers |= by.score_modifiers
        self.advantages += by.advantages
        self.disadvantages += by.disadvantages

    def hear(self) -> None:
        """Take what every game shares from the words."""
        if "adv" in self.words:
            self.advantages.append("GM")
        if "dis" in self.words:
            self.disadvantages.append("GM")
        for word in self.words:
            if word in RESULTS:
                if self.called:
                    raise Refused(f"Name one result, not {self.called} and {word}.")
                self.called = word

    @property
    def as_called(self) -> e.Outcome:
        """A blow that is called a hit is still a critical where the rules allow it to be nothing less."""
        outcome = _AS_CALLED.get(self.called) or _AS_A_BLOW[self.called][self.kind == "defense"]
        if self.kind == "attack":
            return "critical" if (outcome, self.at_worst) == ("success", "critical") else outcome
        return "fumble" if (outcome, self.at_best) == ("failure", "fumble") else outcome


def shows_a_critical(kind: str, roll: Roll, outcome: e.Outcome) -> bool:
    """For an attack or a defense. One that is called a hit does not, whatever the rules then make of it."""
    if kind == "defense":
        return roll.called in ("crit", "fumble") if roll.called else outcome == "fumble"
    return roll.called == "crit" if roll.called else outcome == "critical"

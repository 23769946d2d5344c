"""What a clause of an attack, such as `drains d4 might`, has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, Literal, Protocol

from pf_tracker.dice import Expression
from pf_tracker.fields import Field, Values
from pf_tracker.fight.model import Combatant, Condition
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.vocabulary import GameWords
from pf_tracker.records import Table

YES_OR_NO = ("no", "yes")
HasRules = Callable[[str], bool]
"""Whether a condition of that name does anything by itself in this game."""


def flag(name: str, label: str, help: str) -> Field:
    return Field(name, "choice", help, "no", YES_OR_NO, label=label)


class Hit(Protocol):
    """What a clause can do to someone whom its attack has reached. `game/hits.py` carries it out."""

    def throw(self, dice: Expression, what: str, key: str) -> int:
        """Roll dice. `what` names them in a prompt, and `key` tells them from the hit's other rolls."""

    def add_damage(self, dice: Expression, what: str, type: str) -> None:
        """Deal damage apart from any hit, which armor does not meet again."""

    def afflict(self, condition: Condition) -> None:
        """Leave a condition, as the monster's doing."""

    def fell(self, status: Literal["down", "dead"]) -> None:
        """Take the victim to 0 HP without damage."""

    def drain(self, what: str, amount: int) -> None:
        """Take from a score, `level` or `max-hp` for good."""


class Clause(ABC):
    """One thing that an attack can say. Its values are fields of `AttackRecord`, and it holds no state itself.

    Methods that take an attack are called only for one that has the clause, apart from `check`.
    """

    patterns: ClassVar[Sequence[str]]
    """Its words, as regular expressions. Each named group is a field of the attack."""
    is_imported: ClassVar[bool] = True
    """Whether those words mean the same in other people's lists, so that the importer may read them."""

    @abstractmethod
    def is_in(self, attack: AttackRecord) -> bool: ...

    @abstractmethod
    def fields(self, game: GameWords) -> Sequence[Field]:
        """Its lines in the attack form, named as the attack's fields."""

    @abstractmethod
    def words(self, attack: AttackRecord) -> str:
        """The clause as `patterns` read it."""

    @abstractmethod
    def sentence(self, attack: AttackRecord) -> str:
        """The clause in the stat block, with no capital or full stop. It may be empty."""

    def values(self, table: Table) -> Table:
        """Given all that was read of an attack, the values that should not stay as the text that was matched."""
        return {}

    def check(self, attack: AttackRecord) -> None:
        """Raise `Refused` for values that do not go together."""
        return

    def check_scores(self, attack: AttackRecord, scores: Sequence[str]) -> None:
        """Raise `Refused` if it names a score that the game does not have."""
        return

    def applies(self, values: Values) -> Mapping[str, bool]:
        """Which of its lines the form shows, given those filled in so far. One that is left out is always shown."""
        return {}

    def after_hit(self, attack: AttackRecord, natural: int, hit: Hit) -> None:
        """One blow has landed on someone who is still up. `natural` is as `Rules.natural` gives it, or 0 for no die."""
        return

    def after_blows(self, attack: AttackRecord, hits: int, hit: Hit) -> None:
        """All of the attack's blows at one target have been made, and that target is still up."""
        return

    def unplayed(self, attack: AttackRecord, has_rules: HasRules) -> str:
        """What the forecast leaves out of it, in a few words, if anything."""
        return ""


class Consequence(Clause):
    """What follows a hit, unless a save avoids it. Its `sentence` follows "they" or "save or": `lose d4 Might`."""

    patterns_after_a_save: ClassVar[Sequence[str]]
    """As `patterns`, for what follows `save might or`."""
    comes_last: ClassVar[bool] = False
    """It lands, and is told, after the others."""

    @abstractmethod
    def words_after_a_save(self, attack: AttackRecord) -> str: ...

    def adds(self, attack: AttackRecord) -> tuple[Expression, str] | None:
        """The dice and type of a part that it adds to the hit's blow."""
        return None

    def land(self, attack: AttackRecord, hit: Hit) -> None:
        """The blow has landed. The victim has not saved, and may be down but is not dead."""

    @abstractmethod
    def worth(self, attack: AttackRecord, has_rules: HasRules) -> tuple[Expression | None, bool]:
        """For the forecast's choice of attack: the damage that it adds, and whether it does lasting harm."""

    def matters_to(self, attack: AttackRecord, victim: Combatant) -> bool:
        """If no consequence matters, no save is rolled."""
        return True


class Limit(Clause):
    """What keeps an attack from being made every time."""

    @abstractmethod
    def refusal(self, attack: AttackRecord, monster: Combatant) -> str:
        """Why the monster cannot make the attack now, as a sentence. Empty if it can."""

"""What a form is about."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pf_tracker.fields import Advice, Field, Values
from pf_tracker.game.presentation import Fact

NAME = Field("name", "text", required=True)


class Subject(ABC):
    """`changes` has each field that differs from `initial`: as records, or as text, which is empty if cleared."""

    takes_signs = False
    """Whether `+2` and `-2` change a number. `preview` must then check them."""
    keeps_to_the_book = False
    """Whether typing, too, finds only the choices that the advice allows."""
    begun: Mapping[str, str] = {}
    """Answers that were given on the form before this one. They count as changes."""
    leads_to: "Subject | None" = None
    """`save` may set it to a form that opens in this one's place."""

    def __init__(
        self, title: str, fields: Sequence[Field], initial: Values, parts: Mapping[str, "PartForm"] | None = None
    ) -> None:
        """`parts` names the fields that are lists of records."""
        self.title, self.fields, self.initial, self.parts = title, fields, initial, parts or {}

    def require_free(self, name: str) -> None:
        """Refuse a name that is taken. It is asked before the rest is filled in."""
        return

    def advice(self, values: Values) -> Mapping[str, Advice]:
        """`values` has the defaults, and whatever can be read so far."""
        return {}

    def can_roll(self, changes: Values) -> bool:
        """Whether there are scores that the form could roll."""
        return False

    def rolled(self, changes: Values) -> "Subject":
        """The form that takes this one's place once they are rolled. It may raise `Refused`."""
        return self

    @abstractmethod
    def preview(self, changes: Values) -> Sequence[Fact]:
        """What saving would make. It raises what `save` would, naming the field if it can, and changes nothing."""

    @abstractmethod
    def save(self, changes: Values) -> None:
        """It may raise `Refused`, which leaves the form open."""


class PartForm(NamedTuple):
    """A kind of record that has a form of its own, such as a monster's attack."""

    noun: str
    help: str
    subject: Callable[[Any, Callable[[Any], None]], Subject]
    """Takes the record, or None for a new one, and what to call with it once it is saved."""
    shown: Callable[[Any], str] = str

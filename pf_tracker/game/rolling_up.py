"""The part of a game that makes a character by its book, for a form in which the scores are seen as they are rolled."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from pf_tracker.dice import Expression
from pf_tracker.fields import Advice, Field, Values


class RollingUp(ABC):
    """`values` are the defaults of `fields`, and whatever has been read so far."""

    verb: ClassVar[str]
    """The command that makes the character. It takes a `name`, and the answers to `fields` as `values`."""

    @abstractmethod
    def fields(self) -> Sequence[Field]:
        """What the form asks besides the name, in order."""

    @abstractmethod
    def next_roll(self, values: Values) -> tuple[str, Expression] | None:
        """The first score that has not been rolled, and its dice."""

    @abstractmethod
    def advice(self, values: Values) -> Mapping[str, Advice]:
        """For the form, by field."""

    @abstractmethod
    def final_values(self, values: Values) -> Values:
        """What complete answers come to, as `Sheets.character` takes them."""

"""The one error that users see."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refused(Exception):
    """Input was turned down and nothing changed. As text, it is a message written for the GM.

    `advice` says what to type instead, and is kept from players, who type nothing.
    `field` is the key or form field at fault, and `suggestion` what was probably meant. `places` leads from the file
    down to the fault.
    """

    def __init__(
        self, reason: str, *, advice: str = "", field: str = "", suggestion: str = "", places: tuple[str, ...] = ()
    ) -> None:
        super().__init__(reason)
        self.advice = advice
        self.reason, self.field, self.suggestion, self.places = reason, field, suggestion, places

    @property
    def with_advice(self) -> str:
        return f"{self.reason} {self.advice}" if self.advice else self.reason

    def __str__(self) -> str:
        return ": ".join([*self.places, self.with_advice])


@contextmanager
def at(place: object, *, field: bool = False) -> Iterator[None]:
    """Name the place (a file, a line or, with `field`, a field) in any refusal raised inside."""
    try:
        yield
    except Refused as refusal:
        refusal.places = (str(place), *refusal.places)
        if field:
            refusal.field = str(place)
        raise

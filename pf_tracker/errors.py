"""The one error that users see."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refused(Exception):
    """Input was turned down and nothing changed. The message is written for the GM."""


@contextmanager
def at(place: object) -> Iterator[None]:
    """Name the place (a file, a line, a field) in any refusal raised inside."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{place}: {refusal}") from None

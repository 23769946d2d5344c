"""What only the GM can settle. The screen asks; the shell refuses with the same words."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pf_tracker.errors import Refused


class Answer(NamedTuple):
    label: str
    note: str
    act: Callable[[], object]
    """Once this has run, whatever raised the question can be tried again. It gives any fight that it kept."""


class Undecided(Refused):
    def __init__(
        self,
        title: str,
        lines: Sequence[str],
        answers: Sequence[Answer],
        locate: Callable[[Path], object] | None = None,
    ) -> None:
        """`locate` is for a missing fight: it takes the file to which that has been moved."""
        super().__init__("\n".join([title, *lines]))
        self.title, self.lines, self.answers, self.locate = title, lines, answers, locate

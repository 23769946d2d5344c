"""Where faces come from. The rules ask a source and never know which one answered."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple, Protocol

from pf_tracker.dice.rolls import Face, Pool, Roll, possible
from pf_tracker.errors import Refused, at


class Ask(NamedTuple):
    """A roll that the rules need."""

    pool: Pool
    what: str
    who: int | None = None
    """Whose dice they are."""
    by_player: bool = False
    judge: Callable[[int], str] | None = None
    """For a check: the outcome that each total would have."""
    kind: str = ""
    """A check's kind, or `damage`."""
    other: int | None = None
    """For a check: whom it is against."""


class Dice(Protocol):
    def roll(self, ask: Ask, /) -> Roll: ...


class RandomDice:
    def __init__(self, random: Random) -> None:
        self._random = random.random

    def roll(self, ask: Ask) -> Roll:
        return ask.pool.roll(self.throw)

    def throw(self, dice: Sequence[int]) -> list[Face]:
        return [Face(sides, int(self._random() * sides) + 1) for sides in dice]


class FacesNeeded(Refused):
    """A player has dice to roll. Run the command again with `so_far` and their faces."""

    def __init__(self, ask: Ask, dice: Sequence[int], so_far: Sequence[Face]) -> None:
        self.ask, self.dice, self.so_far = ask, tuple(dice), tuple(so_far)
        self.prompt = ""
        """The question in the GM's words, filled in by whoever knows the fight."""
        super().__init__(f"The table rolls {Pool(self.dice)} for {ask.what}: add the faces after @.")

    def answered(self, values: Sequence[int], dice: RandomDice) -> list[Face]:
        """The faces to run the command with next. No values means that the app is to roll these dice."""
        return [*self.so_far, *([Face(0, value, typed=True) for value in values] or dice.throw(self.dice))]


class TableDice:
    """Faces that were called out, in order. Past them it rolls, or asks where `must_ask` says so."""

    def __init__(
        self, called: Iterable[Face], fallback: RandomDice, must_ask: Callable[[Ask], bool], players_only: bool = False
    ) -> None:
        self._called, self._fallback, self._must_ask = deque(called), fallback, must_ask
        self._players_only = players_only
        self._used: list[Face] = []

    def roll(self, ask: Ask) -> Roll:
        return ask.pool.roll(lambda dice: self._throw(ask, dice))

    def _throw(self, ask: Ask, dice: Sequence[int]) -> list[Face]:
        start = len(self._used)
        for index, sides in enumerate(dice):
            if self._called and (ask.by_player or not (self._players_only and self._called[0].typed)):
                with at(f"Face {len(self._used) + 1}, for {ask.what}"):
                    self._used.append(possible(self._called.popleft()._replace(sides=sides)))
            elif self._must_ask(ask):
                raise FacesNeeded(ask, dice[index:], self._used)
            else:
                self._used += self._fallback.throw([sides])
        return self._used[start:]

"""Where faces come from. The rules ask a source and never know which one answered."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol

from pf_tracker.dice.rolls import Face, Pool, Roll, Said, Total, possible
from pf_tracker.errors import Refused, at

Call = Face | str | Total
"""What a player calls out: a face, one of `RESULTS` in place of a check's faces, or a total in place of damage's."""


class Ask(NamedTuple):
    """A roll that the rules need."""

    pool: Pool
    """It is empty for damage that has no dice, which is asked for only in case a total was called."""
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
    key: str = ""
    """Tells it from the step's other rolls, and is the same whenever the step is decided again."""
    secret: bool = False
    """It comes of something that the players do not know of, so only the GM is to be asked."""
    critical: bool | None = None
    """For damage: whether the roll before it showed a critical or was called one. None if there was no such roll."""
    note: str = ""
    """For a check: as `Check.note`."""
    edges: tuple[str, ...] = ()
    """For a check: what gives it advantage or disadvantage. It may be a secret."""


TotalTest = Callable[[int, Ask], bool]


class Dice(Protocol):
    def roll(self, ask: Ask, /) -> Roll: ...


def typed(values: Iterable[Said]) -> list[Call]:
    """Faces as they were typed. Each learns its die when it is used."""
    return [Face(0, value, typed=True) if isinstance(value, int) else value for value in values]


class RandomDice:
    def __init__(self, random: Random) -> None:
        self._random = random.random

    def roll(self, ask: Ask) -> Roll:
        return ask.pool.roll(self.throw)

    def throw(self, dice: Sequence[int]) -> list[Face]:
        return [Face(sides, int(self._random() * sides) + 1) for sides in dice]


class QuickDice(RandomDice):
    """For fights that nobody reads. From one seed it gives the totals that `RandomDice` does, but keeps no faces."""

    def total(self, pool: Pool) -> int:
        random, total = self._random, 0
        if len(pool.dice) == 2 and abs(pool.keep) == 1:
            first, second = int(random() * pool.dice[0]) + 1, int(random() * pool.dice[1]) + 1
            return max(first, second) if pool.keep > 0 else min(first, second)
        if pool.keep or pool.reroll:
            return pool.roll(self.throw).total
        for sides in pool.dice:
            total += int(random() * sides) + (1 if sides > 0 else -1)
        return total


class NoDice:
    """They stop a play at its first roll. Damage that has no dice is no roll."""

    def roll(self, ask: Ask) -> Roll:
        if ask.pool.dice:
            raise FacesNeeded(ask, ask.pool.dice, ())
        return Roll(0)


def first_ask(decide: Callable[[Dice], object]) -> Ask | None:
    """The roll that a play would begin with, or None if it needs none. A refusal before that roll is raised."""
    try:
        decide(NoDice())
    except FacesNeeded as needed:
        return needed.ask
    return None


class FacesNeeded(Refused):
    """A player has dice to roll. Run the command again with `so_far` and their faces."""

    def __init__(self, ask: Ask, dice: Sequence[int], so_far: Sequence[Call]) -> None:
        self.ask, self.dice, self.so_far = ask, tuple(dice), tuple(so_far)
        self.prompt = ""
        """The question in the GM's words, filled in by whoever knows the fight."""
        super().__init__(f"The table rolls {Pool(self.dice)} for {ask.what}: add the faces after @.")

    def answered(self, values: Sequence[Said], dice: RandomDice) -> list[Call]:
        """The faces to run the command with next. No values means that the app is to roll these dice."""
        return [*self.so_far, *(typed(values) or dice.throw(self.dice))]


class TableDice:
    """Faces and results that were called out, in order. Past them it rolls, or asks where `must_ask` says so."""

    def __init__(
        self,
        called: Iterable[Call],
        fallback: RandomDice,
        must_ask: Callable[[Ask], bool] = lambda ask: False,
        players_only: bool = False,
    ) -> None:
        self._called, self._fallback, self._must_ask = deque(called), fallback, must_ask
        self._players_only = players_only
        self._used: list[Call] = []

    def answers(self, ask: Ask) -> bool:
        """Whether the next call is for this roll."""
        if not self._called:
            return False
        if isinstance(call := self._called[0], Total) and ask.kind == "damage":
            return True
        is_a_players = not isinstance(call, Face) or call.typed
        return ask.by_player or not (self._players_only and is_a_players)

    @property
    def has_a_total_next(self) -> bool:
        return bool(self._called) and isinstance(self._called[0], Total)

    def replaces_faces(self, ask: Ask) -> bool:
        """Whether the next call is a result or a total that stands for the whole of this roll."""
        if not self.answers(ask):
            return False
        if isinstance(self._called[0], Total):
            return ask.kind == "damage"
        return ask.judge is not None and isinstance(self._called[0], str)

    def roll(self, ask: Ask) -> Roll:
        if self.replaces_faces(ask):
            self._used.append(call := self._called.popleft())
            return call.roll if isinstance(call, Total) else Roll(0, called=str(call))
        return ask.pool.roll(lambda dice: self._throw(ask, dice))

    def _throw(self, ask: Ask, dice: Sequence[int]) -> list[Face]:
        faces: list[Face] = []
        for index, sides in enumerate(dice):
            if self.answers(ask):
                faces.append(self._next_face(ask, sides))
            elif self._must_ask(ask):
                raise FacesNeeded(ask, dice[index:], self._used)
            else:
                faces += self._fallback.throw([sides])
            self._used.append(faces[-1])
        return faces

    def _next_face(self, ask: Ask, sides: int) -> Face:
        with at(f"Face {len(self._used) + 1}{ask.what and f', for {ask.what}'}"):
            if not isinstance(call := self._called.popleft(), Face):
                kind = "a total of damage" if isinstance(call, Total) else "a result"
                raise Refused(f"'{call}' is {kind}, and this takes the face of a d{sides}.")
            return possible(call._replace(sides=sides))


class KeptDice:
    """Gives a step's rolls again by their keys, die by die, and turns to `fresh` only for what is new.

    A total is given again only if it `still_holds` for the blow that now asks.
    """

    def __init__(self, rolls: Mapping[str, Roll], fresh: Dice, still_holds: TotalTest | None = None) -> None:
        self._rolls, self._fresh, self._still_holds = dict(rolls), fresh, still_holds

    def roll(self, ask: Ask) -> Roll:
        kept = self._take(ask)
        if kept and kept.is_total and self._still_holds and not self._still_holds(kept.total, ask):
            return self._fresh.roll(ask)
        if kept is None or (kept.called and not ask.judge):
            return self._fresh.roll(ask) if ask.pool.dice else Roll(0)
        if kept.called or kept.is_total:
            return kept
        faces = list(kept.faces)
        return ask.pool.roll(lambda dice: [_pop(faces, sides) or _one_die(self._fresh, ask, sides) for sides in dice])

    def _take(self, ask: Ask) -> Roll | None:
        return self._rolls.pop(ask.key, None)


class CorrectedDice(KeptDice):
    """For a step that is being reworded: the `corrections` come first, and then its old faces, die by die.

    If it is now `another_act`, its rolls have other keys, and each takes the first old roll of the same dice.
    """

    def __init__(
        self,
        rolls: Mapping[str, Roll],
        fresh: Dice,
        corrections: TableDice,
        another_act: bool,
        still_holds: TotalTest | None = None,
    ) -> None:
        super().__init__(rolls, fresh, still_holds)
        self._corrections, self._another_act = corrections, another_act

    def roll(self, ask: Ask) -> Roll:
        if not self._corrections.answers(ask) or not (ask.pool.dice or self._corrections.replaces_faces(ask)):
            return super().roll(ask)
        kept = self._take(ask)
        if self._corrections.replaces_faces(ask):
            return self._corrections.roll(ask)
        if kept and kept.is_total and self._leaves_standing(kept.total, ask):
            return kept
        faces = list(kept.faces if kept else ())

        def face_of(sides: int) -> Face:
            old = _pop(faces, sides)
            if self._corrections.answers(ask):
                return _one_die(self._corrections, ask, sides)
            return old or _one_die(self._fresh, ask, sides)

        return ask.pool.roll(lambda dice: list(map(face_of, dice)))

    def _leaves_standing(self, total: int, ask: Ask) -> bool:
        """A face is for a die that was rolled after the total. Only if there was none does it replace the total."""
        has_later_dice = any(roll.faces or (roll.called and not roll.is_total) for roll in self._rolls.values())
        return has_later_dice and (not self._still_holds or self._still_holds(total, ask))

    def _take(self, ask: Ask) -> Roll | None:
        if ask.key in self._rolls or not self._another_act:
            return super()._take(ask)
        return self._rolls.pop(next((key for key, roll in self._rolls.items() if _fits(roll, ask)), ""), None)


def _pop(faces: list[Face], sides: int) -> Face | None:
    index = next((index for index, face in enumerate(faces) if face.sides == sides), None)
    return None if index is None else faces.pop(index)._replace(dropped=False)


def _one_die(dice: Dice, ask: Ask, sides: int) -> Face:
    return dice.roll(ask._replace(pool=Pool((sides,)), judge=None)).faces[0]


def _fits(roll: Roll, ask: Ask) -> bool:
    if roll.called:
        return ask.judge is not None
    if roll.is_total:
        return ask.kind == "damage"
    return bool(roll.faces and ask.pool.dice) and roll.faces[0].sides == abs(ask.pool.dice[0])

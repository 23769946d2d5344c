"""What the fights came to, how far the figures can be trusted, and the verdict."""

from collections import Counter
from collections.abc import Callable
from math import sqrt
from typing import Literal, NamedTuple, get_args

from attrs import Factory, define, fields

from pf_tracker.forecast.fights import Trial, WayOut
from pf_tracker.game.tactics import STYLES, Style

Verdict = Literal["easy", "fair", "hard", "deadly", "hopeless", "stalemate"]

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
"""From the mildest."""


class Limits(NamedTuple):
    """The shares of fights within which a verdict holds."""

    least_wins: float
    most_deaths: float

    def allow(self, wins: float, deaths: float) -> bool:
        return wins >= self.least_wins and deaths < self.most_deaths


FAIR, HARD = Limits(0.95, 0.1), Limits(0.8, 0.4)

_Z = 1.96
"""In standard errors: chance goes further once in 20."""
_Z_FOR_MANY_LOOKS = 2.5
"""Chance goes further about once in 20 at any of a survey's looks, taken together."""
_ENOUGH_FOR_EXAMPLES = 200


@define
class Figures:
    """Sums over the fights played so far. The party's members are keyed by name."""

    fights: int = 0
    wins: int = 0
    stalemates: int = 0
    with_a_fall: int = 0
    with_a_death: int = 0
    with_only_a_loss: int = 0
    """Those in which nobody died, but someone was lost to the party, as the petrified are."""
    breaks: int = 0
    """Those in which the party had its first death, loss or defeat of the evening."""
    hp_left: int = 0
    """The party's own, without that of allies who came with the encounter."""
    hp_when_whole: int = 0
    """That of the same members, and of those who died earlier in the evening."""
    rounds: Counter[int] = Factory(Counter)
    down: Counter[str] = Factory(Counter)
    dead: Counter[str] = Factory(Counter)
    lost: Counter[str] = Factory(Counter)
    hp_lost: Counter[str] = Factory(Counter)
    spent: Counter[tuple[str, str]] = Factory(Counter)
    """By member and thing."""
    cues: Counter[tuple[str, bool]] = Factory(Counter)
    """By text, and whether it could be taken."""
    cut_short: Counter[str] = Factory(Counter)
    """The cues, by text, and the conditions, by name, that had no end and stopped with a scene."""
    attacks: Counter[tuple[str, str, bool]] = Factory(Counter)
    """By the kind of monster, the attack's name, and whether it was made."""
    ways_out: Counter[WayOut] = Factory(Counter)
    foregone: int = 0
    """Those that were decided before anything was rolled."""

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(Figures)))

    @property
    def with_someone_gone(self) -> int:
        """Dead or lost."""
        return self.with_a_death + self.with_only_a_loss

    @property
    def got_through(self) -> int:
        """The fights that the party won, or that a cue ended while it still fought."""
        return self.wins + self.ways_out["called_off"]

    @property
    def gone(self) -> Counter[str]:
        return self.dead + self.lost

    def share(self, count: int) -> float:
        return count / self.fights

    def interval(self, count: int, errors: float = _Z) -> tuple[float, float]:
        """Where the true share lies, within so many standard errors: Wilson's interval."""
        share, weight = self.share(count), errors**2 / self.fights
        centre = (share + weight / 2) / (1 + weight)
        reach = errors * sqrt((share * (1 - share) + weight / 4) / self.fights) / (1 + weight)
        return centre - reach, centre + reach

    def margin(self, count: int) -> float:
        """How far the true share may be from this one: the wider side of `interval`."""
        return max(abs(bound - self.share(count)) for bound in self.interval(count))

    @property
    def mean_rounds(self) -> float:
        return self.share(sum(number * count for number, count in self.rounds.items()))

    @property
    def verdict(self) -> Verdict:
        wins, falls, deaths = map(self.share, (self.got_through, self.with_a_fall, self.with_someone_gone))
        if 2 * self.stalemates > self.fights:
            return "stalemate"
        return verdict_of(wins, falls, deaths)

    @property
    def could_be(self) -> list[Verdict]:
        """The other verdicts that more fights might give. If there are any, it is too close to call."""
        return self._other_verdicts(_Z)

    @property
    def is_clear_enough_to_stop(self) -> bool:
        """It asks more than `could_be`, since each look is another chance for a run of luck to seem clear."""
        return not self._other_verdicts(_Z_FOR_MANY_LOOKS)

    def would_be_clear_after(self, fights: int) -> bool:
        """Whether it would be clear enough to stop by then, if the shares stayed as they are."""
        return not self._other_verdicts(_Z_FOR_MANY_LOOKS * sqrt(self.fights / fights))

    def _other_verdicts(self, errors: float) -> list[Verdict]:
        counts = (self.got_through, self.with_a_fall, self.with_someone_gone, self.stalemates)
        wins, falls, deaths, stalemates = (self.interval(count, errors) for count in counts)
        if self.foregone == self.fights:  # Only the fate of the fallen is left to chance.
            wins, falls, stalemates = (
                (self.share(count), self.share(count))
                for count in (self.got_through, self.with_a_fall, self.stalemates)
            )
            deaths = deaths if self.with_a_fall else falls
        mildest, worst = verdict_of(wins[1], falls[0], deaths[0]), verdict_of(wins[0], falls[1], deaths[1])
        possible = [*VERDICTS[VERDICTS.index(mildest) : VERDICTS.index(worst) + 1]] if stalemates[0] <= 0.5 else []
        if stalemates[1] > 0.5:
            possible.append("stalemate")
        return [verdict for verdict in possible if verdict != self.verdict]


def verdict_of(wins: float, falls: float, deaths: float) -> Verdict:
    """From the shares of fights that were won, in which someone fell, and in which someone died or was lost."""
    if FAIR.allow(wins, deaths):
        return "easy" if falls < 0.1 else "fair"
    if HARD.allow(wins, deaths):
        return "hard"
    return "deadly" if wins >= 0.25 else "hopeless"


class Sample(NamedTuple):
    """How one trial went for the characters. They sort from the best to the worst."""

    lost: bool
    deaths: int
    falls: int
    hp_lost: int
    trial: Trial


def _merged(*lists: list[str]) -> list[str]:
    """Trials differ in who takes part, and the fullest list sets the order."""
    distinct = (list(dict.fromkeys(listed)) for listed in lists)
    fewer, more = sorted(distinct, key=lambda listed: (len("".join(listed)), listed))
    return list(dict.fromkeys([*more, *fewer]))


@define
class Forecast:
    by_style: dict[Style, Figures] = Factory(lambda: {style: Figures() for style in STYLES})
    samples: list[Sample] = Factory(list)
    left_out: list[str] = Factory(list)
    allies: set[str] = Factory(set)
    """Those who come with the encounter and fight for the party."""
    noted: list[str] = Factory(list)
    """The kinds of monster whose notes are left out."""

    def __add__(self, other: "Forecast") -> "Forecast":
        by_style = {style: self.by_style[style] + other.by_style[style] for style in STYLES}
        both = Forecast(by_style, self.samples + other.samples, self.left_out, self.allies | other.allies, self.noted)
        both.leave_out(other.left_out, other.noted)
        return both

    def leave_out(self, things: list[str], noted: list[str]) -> None:
        self.left_out, self.noted = _merged(self.left_out, things), _merged(self.noted, noted)

    @property
    def fights(self) -> int:
        return sum(figures.fights for figures in self.by_style.values())

    @property
    def overall(self) -> Figures:
        return sum(self.by_style.values(), Figures())

    def span(self, count: Callable[[Figures], int]) -> tuple[float, float]:
        """The lowest and the highest mean among the styles that were played."""
        means = [figures.share(count(figures)) for figures in self.by_style.values() if figures.fights]
        return min(means), max(means)

    @property
    def has_examples(self) -> bool:
        """Whether enough have been played for `typical` and `disaster` to mean what they say."""
        return len(self.samples) >= _ENOUGH_FOR_EXAMPLES

    @property
    def typical(self) -> Trial:
        """Half went better."""
        return sorted(self.samples)[len(self.samples) // 2].trial

    @property
    def disaster(self) -> Trial:
        """One in twenty went worse."""
        return sorted(self.samples)[len(self.samples) * 19 // 20].trial

"""What the fights came to, and how far the figures can be trusted."""

from collections import Counter
from math import sqrt

from attrs import Factory, define, fields

from pf_tracker.fight.model import Combatant

_Z = 1.96


@define
class Forecast:
    """Counts over the fights played so far. Characters are keyed by id."""

    fights: int = 0
    wins: int = 0
    stalemates: int = 0
    rounds: Counter[int] = Factory(Counter)
    down: Counter[int] = Factory(Counter)
    dead: Counter[int] = Factory(Counter)
    armor_lost: Counter[tuple[int, int]] = Factory(Counter)
    """By character and points lost."""

    def __add__(self, other: "Forecast") -> "Forecast":
        return Forecast(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(Forecast)))

    def share(self, count: int) -> float:
        return count / self.fights

    def margin(self, count: int) -> float:
        """How far the true share may be from this one, 19 times in 20: the wider side of Wilson's interval."""
        share, weight = self.share(count), _Z**2 / self.fights
        centre = (share + weight / 2) / (1 + weight)
        return abs(centre - share) + _Z * sqrt((share * (1 - share) + weight / 4) / self.fights) / (1 + weight)

    def losses_of(self, character: Combatant) -> Counter[int]:
        return Counter({points: count for (who, points), count in self.armor_lost.items() if who == character.id})


def mean_and_margin(counts: Counter[int]) -> tuple[float, float]:
    total = counts.total() or 1
    mean = sum(value * count for value, count in counts.items()) / total
    variance = sum((value - mean) ** 2 * count for value, count in counts.items()) / total
    return mean, _Z * sqrt(variance / total)

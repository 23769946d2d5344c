"""The conditions that have the same rules in every game, as a book holds them."""

from collections.abc import Mapping

from attrs import frozen

from pf_tracker.fight.model import ConditionEffect


@frozen(eq=False, repr=False)
class HouseCondition:
    text: str
    effect: ConditionEffect


def texts(conditions: Mapping[str, HouseCondition]) -> dict[str, str]:
    return {name: condition.text for name, condition in conditions.items()}

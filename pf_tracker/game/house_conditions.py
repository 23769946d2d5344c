"""The conditions that have the same rules in every game, as a book holds them."""

from collections.abc import Iterator, Mapping

from attrs import frozen

from pf_tracker.fight.model import ConditionEffect
from pf_tracker.game.presentation import Topic
from pf_tracker.text import title


@frozen(eq=False, repr=False)
class HouseCondition:
    text: str
    effect: ConditionEffect


def texts(conditions: Mapping[str, HouseCondition]) -> dict[str, str]:
    return {name: condition.text for name, condition in conditions.items()}


def topics(conditions: Mapping[str, HouseCondition]) -> Iterator[Topic]:
    for name, condition in conditions.items():
        ending = " It ends with the fight." * condition.effect.ends_with_fight
        yield Topic(title(name), "condition", f"House rule. {condition.text}{ending}")

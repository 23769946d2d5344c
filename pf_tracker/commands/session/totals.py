"""Whether a total that was called out still stands when its step is decided again."""

from collections.abc import Collection
from contextlib import suppress
from random import Random
from typing import NamedTuple

from pf_tracker.commands.language import intents
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.session.inherited import with_intent
from pf_tracker.dice import Ask, KeptDice, RandomDice
from pf_tracker.dice.sources import TotalTest
from pf_tracker.errors import Refused
from pf_tracker.fight.history import History
from pf_tracker.game import reactions, turns
from pf_tracker.game.play import Play
from pf_tracker.game.precedent import Precedent


class _CalledBlow(NamedTuple):
    total: int
    dealer: int | None
    weapon: str
    critical: bool

    @classmethod
    def of(cls, total: int, ask: Ask, words: Collection[str]) -> "_CalledBlow":
        return cls(total, ask.who, ask.what, "crit" in words if ask.critical is None else ask.critical)


def for_the_same_blow(
    language: Language, history: History, index: int, words: Collection[str] | None = None
) -> TotalTest:
    """A total has its dealer's bonuses, its weapon and any critical in it, so it holds only while those are the same.

    The events do not say what the dice showed when each was called, so the step at `index` is played through to see.
    `words` are those of a command that takes its place.
    """
    blows, old_words = set[_CalledBlow](), list[str]()

    def note(total: int, ask: Ask) -> bool:
        blows.add(_CalledBlow.of(total, ask, old_words))
        return True

    if any(roll.is_total for roll in history.steps[index].rolls.values()):
        with suppress(Refused):
            step, origin = with_intent(language, history, index), history.origin(index)
            before = history.at(origin)
            command = intents.recalled(language.verbs, with_intent(language, history, origin), before)
            old_words += command.arguments.get("words", ())
            dice = KeptDice(step.rolls, RandomDice(Random(0)), note)
            play = Play(language.game.rules, before, dice, reactions.taking(step))
            play.turns_taken.extend(turns.turns_in(step.events))
            play.precedent = Precedent.of(step)
            play.precedent.names = {member.name: member.id for member in before.present()}
            command.call(command.verb.run, play)
    return lambda total, ask: _CalledBlow.of(total, ask, old_words if words is None else words) in blows

"""From a command to the step that it would be. Nothing here changes a fight."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random

from attrs import evolve as replace

from pf_tracker.commands.language import intents
from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.language import Language
from pf_tracker.dice import Ask, Dice, FacesNeeded, KeptDice, RandomDice, Roll
from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.steps import Step
from pf_tracker.game import reactions
from pf_tracker.game.play import Play, Turn
from pf_tracker.views.prompts import prompt


def decide(
    language: Language,
    history: History,
    command: Command,
    dice: Dice,
    turns_taken: Iterable[Turn] = (),
    ids: Iterator[int] | None = None,
    aims: Mapping[int, int] | None = None,
) -> tuple[Step, Play]:
    """The step that would follow the history. `turns_taken`, `ids` and `aims` are as a `Play`'s."""
    rules, decided = language.game.rules, command
    offer = _reaction(history, command)
    if offer:
        last = with_intent(language, history, history.position - 1)
        origin = history.origin(history.position - 1)
        before = history.at(origin)
        decided = intents.recalled(language.verbs, with_intent(language, history, origin), before)
        play = Play(rules, before, KeptDice(last.rolls, dice), reactions.taking(last, offer))
        aims = aims_in(last)
    else:
        play = Play(rules, history.fight, dice)
    play.turns_taken.extend(turns_taken)
    play.ids, play.aims = ids or play.ids, aims or {}
    try:
        decided.call(decided.verb.run, play)
        play.settle()
    except FacesNeeded as needed:
        needed.prompt = prompt(language.game, play.fight, Step(command.text, tuple(play.events)), needed.ask)
        raise
    return as_step(command, play, amends=offer is not None), play


def as_step(command: Command, play: Play, amends: bool) -> Step:
    return Step(command.text, tuple(play.events), amends, command.verb.name, intents.recorded(command), play.rolls)


def aims_in(step: Step) -> dict[int, int]:
    """Whom each attacker went for first."""
    aims: dict[int, int] = {}
    for event in step.events:
        match event:
            case e.Checked(who, kind="attack", other=int(target)):
                aims.setdefault(who, target)
            case e.Checked(who, kind="defense", other=int(attacker)) | e.Damaged(who, other=int(attacker)):
                aims.setdefault(attacker, who)
    return aims


def _reaction(history: History, command: Command) -> e.Offered | None:
    if command.verb.name != "use":
        return None
    given = command.arguments
    for offer in reactions.on_offer(history.last):
        fits = "whom" not in given or offer.other == given["whom"].id
        if fits and (offer.who, offer.name) == (given["who"].id, given["thing"]):
            return offer
    return None


def with_intent(language: Language, history: History, index: int) -> Step:
    """The step at that index. One of format 1 recorded no intent, so it is read and played once more to find it."""
    step = history.steps[index]
    if step.arguments is not None:
        return step
    origin = history.origin(index)
    before = history.at(origin)
    command = language.parser(history.steps[origin].command, before).parse()
    play = Play(language.game.rules, before, dice := _AsRolled(step), reactions.taking(step))
    command.call(command.verb.run, play)
    play.settle()
    own = language.parser(step.command, history.at(index)).parse() if step.amends else command
    return replace(step, verb=own.verb.name, arguments=intents.recorded(own), rolls=dice.found)


class _AsRolled:
    """The rolls that a step's events show, in order, each for the first ask of the same dice."""

    def __init__(self, step: Step) -> None:
        shown = (getattr(event, "roll", None) for event in step.events)
        self._rolls: list[Roll] = [roll for roll in shown if roll]
        self.found: dict[str, Roll] = {}
        """By key. A roll that only today's rules ask for is not among them."""

    def roll(self, ask: Ask) -> Roll:
        sides = [abs(die) for die in ask.pool.dice]
        for index, roll in enumerate(self._rolls):
            if [face.sides for face in roll.faces[: len(sides)]] == sides:
                self.found[ask.key] = self._rolls.pop(index)
                return roll
        return RandomDice(Random(0)).roll(ask)

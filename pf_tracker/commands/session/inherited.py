"""Deciding again a step that was recorded under earlier rules, or without its intent. It is never guessed at."""

from attrs import evolve as replace

from pf_tracker.commands.language import intents
from pf_tracker.commands.language.language import Language
from pf_tracker.dice import Ask, Dice, KeptDice, Roll
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import Step
from pf_tracker.game import reactions, turns
from pf_tracker.game.play import Play
from pf_tracker.game.precedent import Precedent


class Unfaithful(Refused):
    """Today's rules and content do not make of a step what was recorded."""


def with_intent(language: Language, history: History, index: int) -> Step:
    """The step at that index, once playing it again where it stood has given what it gave then."""
    step = history.steps[index]
    if not step.inherited:
        return step
    origin = history.origin(index)
    before, first = history.at(origin), history.steps[origin]
    shown = _AsShown(step)
    dice: Dice = shown if step.arguments is None else KeptDice(step.rolls, _AsShown(Step("", ())))
    try:
        if first.arguments is None:
            command = language.parser(first.command, before).parse()
        else:
            command = intents.recalled(language.verbs, first, before)
        play = Play(language.game.rules, before, dice, reactions.taking(step))
        play.precedent = Precedent.of(step)
        play.turns_taken.extend(turns.turns_in(step.events))
        command.call(command.verb.run, play)
        play.settle()
        if shown.unused and step.arguments is None:
            raise Refused("It had a roll that they no longer make.")
        if _outcome(play.fight) != _outcome(history.at(index + 1)):
            raise Refused("It would turn out differently.")
        own = language.parser(step.command, history.at(index)).parse() if step.amends else command
    except Refused as refusal:
        why = f"was played in an earlier version, and today's rules cannot repeat it. {refusal}"
        raise Unfaithful(f"Step {index + 1} ({step.command[:40]}) {why}") from None
    return replace(step, verb=own.verb.name, arguments=intents.recorded(own, play.read), rolls=play.rolls)


def _outcome(fight: Fight) -> object:
    """Less the rules' own bookkeeping, which each version does in its own way."""
    states = [
        (member.id, member.name, member.side, member.hp, member.max_hp, member.ap, member.status, member.band,
         member.use_dice, member.resources, [(one.name, one.rule, one.rounds) for one in member.conditions])
        for member in fight.present()
    ]  # fmt: skip
    return fight.phase, fight.result, fight.round, fight.active, fight.order, states


def stands_as_recorded(step: Step, then: Fight, now: Fight) -> bool:
    """Whether everyone that it touched is just as they were, so that its events still hold."""
    joined = [event.combatant for event in step.events if isinstance(event, e.Joined)]
    touched = {who for event in step.events if not isinstance(event, e.Placed) for who in e.involved(event)}
    taken = {label.casefold() for other in now.present() for label in (other.name, other.tag)}
    taken_then = {label.casefold() for other in then.present() for label in (other.name, other.tag)}
    return (
        (then.phase, then.round, then.active) == (now.phase, now.round, now.active)
        and all(then.roster.get(who) == now.roster.get(who) for who in touched)
        and not any({new.name.casefold(), new.tag} & (taken - taken_then) for new in joined)
    )


class _AsShown:
    """The rolls that a step's events show, each for the first ask of the same dice by whoever rolled it."""

    def __init__(self, step: Step) -> None:
        self.unused: list[tuple[Roll, set[int | None], str | None]] = []
        for event in step.events:
            match event:
                case e.Checked(who, kind, _, roll):
                    self.unused.append((roll, {who}, kind))
                case e.Damaged(roll=Roll() as roll, other=dealer):
                    self.unused.append((roll, {dealer, None}, None))
                case e.Rolled(roll=roll, who=who):
                    self.unused.append((roll, {who}, None))
                case e.UseDieSet(who, roll=Roll() as roll):
                    self.unused.append((roll, {who}, None))
                case e.Healed(roll=Roll() as roll):
                    self.unused.append((roll, set(), None))

    def roll(self, ask: Ask) -> Roll:
        sides, kind = [abs(die) for die in ask.pool.dice], ask.kind if ask.judge else None
        for roll, rollers, roll_kind in self.unused:
            is_theirs = roll_kind == kind and (not rollers or ask.who in rollers)
            if is_theirs and [face.sides for face in roll.faces[: len(sides)]] == sides:
                self.unused.remove((roll, rollers, roll_kind))
                return roll
        raise Refused(f"They roll for {ask.what or 'something'}, which was not rolled then.")

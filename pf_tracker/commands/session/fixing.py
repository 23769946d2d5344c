"""Fixing the past: one step is changed or struck, and each later one is decided again with the faces that it had."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from random import Random
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker.commands.language import intents
from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.language.tokens import faces_in
from pf_tracker.commands.session.deciding import aims_in, as_step, decide, with_intent
from pf_tracker.dice import CorrectedDice, Dice, Expression, FacesNeeded, KeptDice, RandomDice, Roll, TableDice, typed
from pf_tracker.errors import Refused, at
from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import PARTY_ARRIVES, Step
from pf_tracker.fight.verify import check_event
from pf_tracker.game import harm, roster, turns
from pf_tracker.game.draft import Blow, with_stand_ins
from pf_tracker.game.play import Place, Play, Turn
from pf_tracker.text import counted

_PASSING_THE_TURN = ("next", "skip")


class Dropped(NamedTuple):
    """A later step that can no longer happen."""

    number: int
    command: str
    reason: str


class Correction(NamedTuple):
    """A fix that has been worked out, and can be shown before it is made."""

    start: int
    steps: list[Step]
    """They replace every step from index `start` on."""
    dropped: list[Dropped]
    before: Fight
    after: Fight


def correct(language: Language, history: History, number: int, line: str | None, dice: Dice) -> Correction:
    """With step `number` as `line` has it, or struck if there is none. `dice` roll only what is new.

    A line of only `@` and faces keeps the step's command. Faces that are not given stay as they were.
    """
    if not 1 <= number <= history.position:
        raise Refused(f"There is no step {number}: the fight has {counted(history.position, 'step')}.")
    if history.steps[number - 1].verb == PARTY_ARRIVES:
        raise Refused("That is where the party arrived. `set` changes a character, and `remove` takes one out.")
    replay = _Replay(language, history, number - 1, dice)
    if line is not None:
        with at(f"Step {number}"):
            replay.reword(line)
    for index in range(number, history.position):
        replay.take_again(index)
    steps = replay.line.steps[number - 1 :]
    return Correction(number - 1, steps, replay.dropped, history.fight, replay.line.fight)


class _Replay:
    def __init__(self, language: Language, history: History, index: int, dice: Dice) -> None:
        self._language, self._old, self._index, self._dice = language, history, index, dice
        self.line, self.dropped = history.up_to(index), list[Dropped]()
        self._fresh_ids = count(history.fight.last_id + 1)
        later = range(index + 1, history.position)
        self._last_to_pass = next((each for each in reversed(later) if turns.turns_in(history.steps[each].events)), -1)
        self._owed_rolls: Mapping[str, Roll] = {}
        """Those of a `next` that was dropped. The turn that it ended is ended by a later step."""
        self._cause = history.origin(index - 1) if index else -1
        """The old index of the step that a reaction would now amend."""

    def reword(self, line: str) -> None:
        language, fight, old = self._language, self.line.fight, self._old.steps[self._index]
        try:
            old = with_intent(language, self._old, self._index)
        except Refused:
            if line.lstrip().startswith("@"):
                raise
        if line.lstrip().startswith("@"):
            command = intents.recalled(language.verbs, old, fight)._replace(faces=faces_in(line))
        else:
            command = language.parser(line, fight).parse()
        if not command.verb.step:
            raise Refused(f"`{command.verb.name}` is not a step of the fight, so it cannot stand in for one.")
        corrections = TableDice(typed(command.faces), RandomDice(Random()), players_only=command.verb.players_dice)
        taken = turns.turns_in(old.events) if command.verb.name == old.verb else []
        before = intents.named(command.verb, old.arguments or {})
        now = intents.named(command.verb, intents.recorded(command))
        another_act = command.verb.name != old.verb or before.get("actor") != now.get("actor")
        rolls = with_stand_ins(old.rolls, _stand_ins(before, now))
        dice = CorrectedDice(rolls, self._dice, corrections, another_act)
        self._add(old, command, dice, taken, aims_in(old) if before == now else {})
        if not (self.line.last and self.line.last.amends):
            self._cause = self._index

    def take_again(self, index: int) -> None:
        old = self._old.steps[index]
        if old.verb == PARTY_ARRIVES and self.line.fight.party() != self._old.at(index).party():
            raise Refused(f"The party arrived afresh at step {index + 1}, so it cannot be changed before that.")
        taken = [turn for turn in turns.turns_in(old.events) if old.amends or not self._is_current(turn)]
        try:
            if old.amends and self._old.origin(index) != self._cause:
                raise Refused("The step that it amends is gone.")
            if old.verb == PARTY_ARRIVES or any(isinstance(event, e.Joined) for event in old.events):
                self._join_again(old)
            else:
                old = with_intent(self._language, self._old, index)
                if old.verb in _PASSING_THE_TURN:
                    self._require_a_turn_to_pass(index, taken)
                command = intents.recalled(self._language.verbs, old, self.line.fight)
                self._add(old, command, self._kept(old), taken, aims_in(old))
            self._cause = self._old.origin(index)
        except FacesNeeded:
            raise
        except Refused as refusal:
            self.dropped.append(Dropped(index + 1, old.command, str(refusal)))
            if old.verb in _PASSING_THE_TURN:
                self._owed_rolls = {**self._owed_rolls, **old.rolls}
            elif taken and not old.amends:
                self._pass_the_turn_instead(index, old, taken)

    def _kept(self, old: Step) -> Dice:
        return KeptDice({**self._owed_rolls, **old.rolls}, self._dice)

    def _is_current(self, turn: Turn) -> bool:
        return (turn.round, turn.who) == (self.line.fight.round, self.line.fight.active)

    def _require_a_turn_to_pass(self, index: int, taken: Sequence[Turn]) -> None:
        """A turn that its taker can no longer have is left out, unless the fight would be left waiting on it."""
        fight = self.line.fight
        if not taken:
            raise Refused("That turn has begun already.")
        if index < self._last_to_pass and not any(
            turns.can_take(self._language.game.rules, fight, each) for each in taken
        ):
            taker = fight.roster.get(taken[-1].who)
            is_here = taker and taker.id in fight.order
            raise Refused(f"{taker.name} is {taker.status}." if taker and is_here else "Whoever had that turn is gone.")

    def _pass_the_turn_instead(self, index: int, old: Step, taken: Sequence[Turn]) -> None:
        """The step also began a turn, and that much of it can still happen."""
        try:
            self._require_a_turn_to_pass(index, taken)
            self._add(old, self._language.parser("next", self.line.fight).parse(), self._kept(old), taken, {})
        except FacesNeeded:
            raise
        except Refused:
            return

    def _add(self, old: Step, command: Command, dice: Dice, taken: Sequence[Turn], aims: Mapping[int, int]) -> None:
        ids = chain(_ids_in(old), self._fresh_ids)
        step, play = decide(self._language, self.line, command, dice, taken, ids, aims)
        if play.turns_taken:
            while play.turns_taken:
                turns.next_turn(play)
            step = as_step(command, play, step.amends)
        if not step.events:
            raise Refused("That would change nothing.")
        if taken:
            self._owed_rolls = {}
        self.line.add(replace(step, by=old.by))

    def _join_again(self, old: Step) -> None:
        """Its events are taken as recorded, so everyone keeps their sheet and no file is read."""
        game, line = self._language.game, self.line
        if old.amends and not (line.last and set(_ids_in(line.last)) == set(_ids_in(old))):
            raise Refused("The step that it amends has changed.")
        play = Play(game.rules, line.at(line.origin(line.position - 1)) if old.amends else line.fight, self._dice)
        fight, at_other_hp = play.fight, set[int]()
        for event in old.events:
            match event:
                case e.Damaged(who) | e.Healed(who) if who in fight.order and fight[who].hp != event.before:
                    at_other_hp.add(who)
                    _change_hp_again(play, event)
                case e.Changed(who, status="down" | "up") if who in at_other_hp:
                    continue
                case e.Joined(combatant):
                    check_event(game.ruleset.bounds, fight, event)
                    roster.rejoin(play, combatant)
                case e.Placed(who, band, initiative, int(other)) if who in fight.order and other not in fight.order:
                    turns.seat(play, fight[who], Place(band, initiative))
                case e.Changed(who, name=str(name)) if not _can_rename(fight, who, name):
                    continue
                case e.CueClosed(id=cue) if cue not in fight.due:
                    raise Refused("That cue is not due at that point.")
                case e.CueDue():
                    continue
                case _:
                    check_event(game.ruleset.bounds, fight, event)
                    play.emit(event)
        play.settle()
        line.add(replace(old, events=tuple(play.events)))


def _stand_ins(before: Mapping[str, list[int]], now: Mapping[str, list[int]]) -> dict[int, int]:
    """Who is named in the place of each who no longer is."""
    stand_ins: dict[int, int] = {}
    for name, ids in before.items():
        gone, come = (who for who in ids if who not in now[name]), (who for who in now[name] if who not in ids)
        stand_ins |= zip(gone, come, strict=False)
    return stand_ins


def _change_hp_again(play: Play, event: e.Damaged | e.Healed) -> None:
    """By the recorded amount, from the HP that they now have."""
    who = play.fight[event.who]
    if isinstance(event, e.Healed):
        if who.status != "dead":
            play.heal(who, Expression((), event.amount), event.what)
    elif not harm.is_past_harm(play, who):
        working = event.what, event.other, event.roll, event.modifiers, event.scaled
        harm.land(play, who, Blow(event.amount, *working, type=event.type, armor=event.stopped))


def _can_rename(fight: Fight, who: int, name: str) -> bool:
    """A second of its kind numbers a lone monster, if that is still the one that was there."""
    is_free = all(other.name.casefold() != name.casefold() for other in fight.present())
    return who in fight.order and is_free and name.startswith(fight[who].name)


def _ids_in(step: Step) -> Iterator[int]:
    for event in step.events:
        if isinstance(event, e.Joined | e.CueSet):
            yield event.combatant.id if isinstance(event, e.Joined) else event.cue.id

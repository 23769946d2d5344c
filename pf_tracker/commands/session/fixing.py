"""Fixing the past: a step is changed, struck or inserted, and each later one is decided again with its own faces."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker.commands.language import intents
from pf_tracker.commands.language.command import ONE_HIT, Command
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.session.deciding import as_step, decide
from pf_tracker.commands.session.inherited import Unfaithful, stands_as_recorded, with_intent
from pf_tracker.commands.session.totals import for_the_same_blow
from pf_tracker.dice import RESULTS, CorrectedDice, Dice, FacesNeeded, KeptDice, RandomDice, Roll, TableDice, typed
from pf_tracker.errors import Refused, at
from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import PARTY_ARRIVES, Step
from pf_tracker.fight.verify import add_checked
from pf_tracker.game import roster, turns
from pf_tracker.game.draft import with_stand_ins
from pf_tracker.game.play import Play
from pf_tracker.game.precedent import Precedent, Turn, aims_in
from pf_tracker.game.tokens import faces_in
from pf_tracker.text import counted


class Dropped(NamedTuple):
    """A later step, or one attack in it, that can no longer happen."""

    number: int
    command: str
    reason: str


class LostTotal(NamedTuple):
    """A total that was called out in a step, and is no longer used."""

    number: int
    total: int

    def __str__(self) -> str:
        return f"The total of {self.total} that was called in step {self.number} no longer counts."


class Correction(NamedTuple):
    """A fix that has been worked out, and can be shown before it is made."""

    start: int
    steps: list[Step]
    """They replace every step from index `start` on."""
    dropped: list[Dropped]
    lost_totals: list[LostTotal]
    before: Fight
    after: Fight


def correct(
    language: Language, history: History, number: int, line: str | None, dice: Dice, inserting: bool = False
) -> Correction:
    """With step `number` as `line` has it, or struck if there is none, or else with `line` inserted before it.

    A line of only `@` and faces keeps the step's command. Faces that are not given stay as they were, and `dice` roll
    only what is new.
    """
    if not 1 <= number <= history.position + inserting:
        raise Refused(f"There is no step {number}: the fight has {counted(history.position, 'step')}.")
    if not inserting and history.steps[number - 1].verb == PARTY_ARRIVES:
        raise Refused("That is where the party arrived. `set` changes a character, and `remove` takes one out.")
    replay = _Replay(language, history, number - 1, dice)
    if line is not None:
        with at(f"Step {number}"):
            replay.insert(line) if inserting else replay.reword(line)
    replay.take_again_from(number - inserting)
    steps = replay.line.steps[number - 1 :]
    return Correction(number - 1, steps, replay.dropped, replay.lost_totals, history.fight, replay.line.fight)


class _Replay:
    def __init__(self, language: Language, history: History, index: int, dice: Dice) -> None:
        self._language, self._old, self._index, self._dice = language, history, index, dice
        self.line, self.dropped = history.up_to(index), list[Dropped]()
        self.lost_totals: list[LostTotal] = []
        self._spare_ids = count(history.fight.last_id + 1)
        later = range(index, history.position)
        self._last_to_pass = next(
            (place for place in reversed(later) if turns.turns_in(history.steps[place].events)), -1
        )
        self._owed_rolls: Mapping[str, Roll] = {}
        """Those of a `next` that was dropped. The turn that it ended is ended by a later step."""
        self._cause = history.origin(index - 1) if index else -1
        """The old index of the step that a reaction would now amend."""

    def insert(self, line: str) -> None:
        if line.lstrip().startswith("@"):
            raise Refused("Give the command to insert, then any faces.")
        command = self._parse(line)
        self._add(Step("", ()), command, CorrectedDice({}, self._dice, _faces_of(command), False), [], Precedent())
        follows = self._old.steps[self._index : self._old.position]
        if follows and follows[0].amends and not (self.line.last and self.line.last.amends):
            raise Refused("That would come between a step and its reaction. Put it before them both, or after.")

    def reword(self, line: str) -> None:
        old, only_faces = self._old.steps[self._index], line.lstrip().startswith("@")
        try:
            old = with_intent(self._language, self._old, self._index)
        except Unfaithful as refusal:
            if only_faces:
                raise Refused(f"{refusal} Give the whole command to replace it.") from None
        if only_faces:
            command = intents.recalled(self._language.verbs, old, self.line.fight)._replace(faces=faces_in(line))
        else:
            command = self._parse(line)
        taken = self._turns_of(old) if command.verb.name == old.verb else []
        before = intents.named(command.verb, old.arguments or {})
        now = intents.named(command.verb, intents.recorded(command))
        if command.verb.name == old.verb and before != now and not command.faces:
            command = self._with_the_result_of(old, command)
        another_act = command.verb.name != old.verb or before.get("actor") != now.get("actor")
        rolls = with_stand_ins(old.rolls, _stand_ins(before, now))
        precedent = Precedent.of(old) if command.verb.name == old.verb else replace(Precedent.of(old), joined={})
        precedent = replace(
            precedent, is_reworded=True, is_as_typed=True, written=(), aims=precedent.aims if before == now else {}
        )
        if not only_faces:
            precedent.reminders, precedent.is_inherited = frozenset(), False
        still_holds = for_the_same_blow(self._language, self._old, self._index, command.arguments.get("words", ()))
        dice = CorrectedDice(rolls, self._dice, _faces_of(command), another_act, still_holds)
        self._add(old, command, dice, taken, precedent)
        self._list_lost_attacks(self._index, command, precedent)
        self._list_lost_totals(self._index)
        if not (self.line.last and self.line.last.amends):
            self._cause = self._index

    def _with_the_result_of(self, old: Step, command: Command) -> Command:
        """A result that was called as a word stands for faces, so it too stays when only the people change."""
        recorded = old.arguments or {}
        called = [
            word for word in RESULTS if isinstance(words := recorded.get("words"), list | tuple) and word in words
        ]
        if not called or not set(RESULTS).isdisjoint(command.arguments.get("words", ())):
            return command
        command = self._parse(f"{command.text} {called[0]}")
        return command._replace(arguments={**command.arguments, ONE_HIT: True}) if recorded.get(ONE_HIT) else command

    def _parse(self, line: str) -> Command:
        if not (command := self._language.parser(line, self.line.fight).parse()).verb.step:
            raise Refused(f"`{command.verb.name}` is not a step of the fight, so it cannot stand among them.")
        return command

    def take_again_from(self, start: int) -> None:
        """Once the fight stands as it did, the remaining steps stand too."""
        as_it_was, steps = self._old.up_to(start), self._old.steps[: self._old.position]
        for index in range(start, len(steps)):
            if not steps[index].amends and self.line.fight == as_it_was.fight:
                for step in steps[index:]:
                    self.line.add(step)
                return
            then = as_it_was.fight
            as_it_was.add(steps[index])
            if steps[index].verb == PARTY_ARRIVES:
                self._arrive_again(index, then, as_it_was.fight)
            else:
                self._take_again(index, then, as_it_was)

    def _arrive_again(self, index: int, before: Fight, after: Fight) -> None:
        if [member.as_if_alone() for member in self.line.fight.party()] != [
            member.as_if_alone() for member in before.party()
        ]:
            raise Refused(f"The party arrived afresh at step {index + 1}, so it cannot be changed before that.")
        old, play = self._old.steps[index], Play(self._language.game.rules, self.line.fight, self._dice)
        play.precedent = replace(Precedent.of(old), joined={}, spare_ids=self._spare_ids)
        roster.seat_party(play, after.party())
        brought = (e.Noted, e.Arrived, e.ClockSet, e.WanderingTableSet)
        remarks = (event for event in old.events if isinstance(event, brought))
        self.line.add(replace(old, events=(*play.events, *remarks)))

    def _take_again(self, index: int, then: Fight, as_it_was: History) -> None:
        old = self._old.steps[index]
        taken = [turn for turn in turns.turns_in(old.events) if old.amends or not self._is_current(turn)]
        passes_turn = old.verb in self._language.verbs and self._language.verbs[old.verb].passes_turn
        try:
            if old.amends and self._old.origin(index) != self._cause:
                raise Refused("The step that it amends is gone.")
            old = with_intent(self._language, as_it_was, index)
            if passes_turn:
                self._require_a_turn_to_pass(index, taken)
            command, precedent = intents.recalled(self._language.verbs, old, self.line.fight), Precedent.of(old)
            precedent.names = {member.name: member.id for member in then.present()}
            self._add(old, command, self._kept(index, old), taken if self._turns_of(old) else [], precedent)
            self._list_lost_attacks(index, command, precedent)
            self._list_lost_totals(index)
        except Unfaithful as refusal:
            self._keep_as_recorded(index, as_it_was, refusal)
        except FacesNeeded:
            raise
        except Refused as refusal:
            self.dropped.append(Dropped(index + 1, old.command, str(refusal)))
            if passes_turn:
                self._owed_rolls = {**self._owed_rolls, **old.rolls}
            elif taken and not old.amends:
                self._pass_the_turn_instead(index, old, taken)
            return
        self._cause = self._old.origin(index)

    def _keep_as_recorded(self, index: int, as_it_was: History, why: Unfaithful) -> None:
        old, line = self._old.steps[index], self.line
        then = as_it_was.at(as_it_was.origin(index))
        with suppress(Refused):
            if stands_as_recorded(old, then, line.at(line.origin(line.position - 1)) if old.amends else line.fight):
                add_checked(line, old, self._language.game.ruleset.bounds)
                return
        raise Refused(f"{why} This change would reach it, so nothing was done. `set` can put the present right.")

    def _list_lost_attacks(self, index: int, command: Command, precedent: Precedent) -> None:
        assert self.line.last
        fight, aims = self.line.fight, aims_in(self.line.last)
        for attacker, target in precedent.aims.items() if command.verb.players_dice else ():
            gone = next((who for who in (attacker, target) if who in fight.roster and fight.is_gone(fight[who])), None)
            if attacker not in aims and gone and attacker in fight.roster:
                reason = f"{fight[gone].name} {fight[gone].state if gone in fight.order else 'is gone'}."
                self.dropped.append(Dropped(index + 1, f"{fight[attacker].name}'s attack in {command.text}", reason))

    def _list_lost_totals(self, index: int) -> None:
        """One that the fix gives a new total for is not lost. A reaction repeats those of the step that it amends."""
        assert self.line.last
        old, new = self._old.steps[index].rolls, self.line.last.rolls
        were, are = (Counter(roll.total for roll in rolls.values() if roll.is_total) for rolls in (old, new))
        for total in list((were - are).elements())[(are - were).total() :]:
            if (lost := LostTotal(self._old.origin(index) + 1, total)) not in self.lost_totals:
                self.lost_totals.append(lost)

    def _kept(self, index: int, old: Step) -> Dice:
        return KeptDice(
            {**self._owed_rolls, **old.rolls}, self._dice, for_the_same_blow(self._language, self._old, index)
        )

    def _turns_of(self, step: Step) -> list[Turn]:
        """Those that stay with who took them. One that came of initiative does not, if nobody has acted since."""
        taken, last = turns.turns_in(step.events), self._old.fight
        rolls_initiative = not any(isinstance(event, e.Joined) for event in step.events) and any(
            isinstance(event, e.Placed) and not event.by_hand for event in step.events
        )
        is_open = turns.is_untouched(last) and [(turn.round, turn.who) for turn in taken] == [(last.round, last.active)]
        return [] if rolls_initiative and is_open else taken

    def _is_current(self, turn: Turn) -> bool:
        return (turn.round, turn.who) == (self.line.fight.round, self.line.fight.active)

    def _require_a_turn_to_pass(self, index: int, taken: Sequence[Turn]) -> None:
        """A turn that its taker can no longer have is left out, unless the fight would be left waiting on it."""
        fight = self.line.fight
        if not taken:
            raise Refused("That turn has begun already.")
        if index < self._last_to_pass and not any(
            turns.can_take(self._language.game.rules, fight, turn) for turn in taken
        ):
            taker = fight.roster.get(taken[-1].who)
            is_here = taker and taker.id in fight.order
            raise Refused(f"{taker.name} {taker.state}." if taker and is_here else "Whoever had that turn is gone.")

    def _pass_the_turn_instead(self, index: int, old: Step, taken: Sequence[Turn]) -> None:
        """The step also began a turn, and that much of it can still happen."""
        try:
            self._require_a_turn_to_pass(index, taken)
            self._add(
                old, self._language.parser("next", self.line.fight).parse(), self._kept(index, old), taken, Precedent()
            )
        except FacesNeeded:
            raise
        except Refused:
            return

    def _add(self, old: Step, command: Command, dice: Dice, taken: Sequence[Turn], precedent: Precedent) -> None:
        precedent.spare_ids = self._spare_ids
        step, play = decide(self._language, self.line, command, dice, taken, precedent)
        if play.turns_taken:
            while play.turns_taken:
                turns.next_turn(play)
            step = as_step(command, play, step.amends)
        if not step.events:
            raise Refused("That would change nothing.")
        if taken:
            self._owed_rolls = {}
        self.line.add(replace(step, by=old.by, planned=old.planned if step.verb == old.verb else ""))


def _stand_ins(before: Mapping[str, list[int]], now: Mapping[str, list[int]]) -> dict[int, int]:
    """Who is named in the place of each who no longer is."""
    stand_ins: dict[int, int] = {}
    for name, ids in before.items():
        gone, come = (who for who in ids if who not in now[name]), (who for who in now[name] if who not in ids)
        stand_ins |= zip(gone, come, strict=False)
    return stand_ins


def _faces_of(command: Command) -> TableDice:
    return TableDice(typed(command.faces), RandomDice(Random()), players_only=command.verb.players_dice)

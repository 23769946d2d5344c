"""Preparing encounters and evenings against the present party. It saves no fight until one is started."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Literal, NamedTuple

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.campaign.evening import cross_off
from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.library import Encounter
from pf_tracker.commands.planning.rehearsal import Rehearsal
from pf_tracker.commands.session import opening
from pf_tracker.commands.session.session import Session
from pf_tracker.commands.verbs.content_verbs import find_encounter, load_encounter, pack_of, spelt_out
from pf_tracker.commands.verbs.cue_verbs import step_parser
from pf_tracker.dice import Expression, RandomDice
from pf_tracker.errors import Refused, at
from pf_tracker.fight import events as e
from pf_tracker.fight.steps import Step
from pf_tracker.forecast.fights import Setup, Stage, command_move
from pf_tracker.game.play import Play
from pf_tracker.game.tactics import Move
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.text import clean, quoted

Part = Literal["foes", "setup", "cues", "notes"]

MOST_STAGES = 30
_VERBS: dict[Part, str] = {"foes": "add ", "setup": "", "cues": "when ", "notes": "note "}


class Line(NamedTuple):
    """One line of an encounter."""

    part: Part
    text: str

    @property
    def command(self) -> str:
        return _VERBS[self.part] + self.text


def lines_of(encounter: Encounter) -> list[Line]:
    notes = (encounter.notes,) if encounter.notes else ()
    texts = (encounter.foes, encounter.setup, encounter.cues, notes)
    return [Line(part, text) for part, own in zip(_VERBS, texts, strict=True) for text in own]


def made_of(name: str, lines: Sequence[Line]) -> Encounter:
    foes, setup, cues, notes = (tuple(line.text for line in lines if line.part == part) for part in _VERBS)
    if not foes:
        raise Refused("An encounter needs at least one foe.")
    return Encounter(name, foes, " ".join(notes), setup, cues)


def step_for(encounter: Encounter) -> str:
    return f"encounter {quoted(encounter.name)}"


def _load(rehearsal: Rehearsal, encounter: Encounter, play: Play, _: str) -> None:
    load_encounter(rehearsal.language, play, encounter)


class Workbench:
    def __init__(self, campaign: Campaign, rules: str | None = None, at_hand: FightFile | None = None) -> None:
        """Finding the party may raise `Undecided`."""
        self.party = opening.new_fight(campaign, rules, at_hand=at_hand)
        """The next fight as it would begin. It is never saved."""
        self.campaign, self.library, self.game = campaign, self.party.library, self.party.game
        self.uses_the_sample = not any(member.status != "dead" for member in self.party.fight.party())
        if self.uses_the_sample:
            self.party = Session(campaign, campaign.new_fight(self.game.id))
            self.party.run("party sample", ask_table=False)

    def encounters(self) -> list[Encounter]:
        """The GM's own first."""
        own, known = self.library.own_encounters(), self.library.encounters
        return [known[key] for key in sorted(known, key=lambda key: (key not in own, key))]

    # Changing an encounter

    def staged(self, encounter: Encounter | None) -> Session:
        """A scratch fight with the party and one throw of the encounter, in which to try a command."""
        file = self.party.file
        session = Session(self.campaign, file.branch(file.path, file.header, file.history.up_to(file.history.position)))
        if encounter:
            play = session.play(RandomDice(Random(0)))
            load_encounter(session, play, encounter)
            play.settle()
            session.history.add(Step(step_for(encounter), tuple(play.events)))
        return session

    def read_line(self, staged: Session, typed: str) -> Line:
        """A command as the line of an encounter that it stands for."""
        parser = step_parser(staged, typed, staged.fight, {})
        parsed = parser.parse()
        verb, typed = parsed.verb.name, clean(typed).strip(": ")
        if not parsed.verb.in_encounter:
            raise Refused(f"`{verb}` cannot be part of an encounter.")
        step, _ = staged.decide(parsed, RandomDice(Random(0)))
        if verb == "add":
            typed = spelt_out(self.library, staged.fight, parser)
        elif verb == "when":
            typed = self._with_whole_names(staged, typed, step)
        is_pinned = any(isinstance(event, e.Noted) and event.who is not None for event in step.events)
        for part, prefix in _VERBS.items():
            if prefix == f"{verb} " and not (verb == "note" and is_pinned):
                return Line(part, typed[len(prefix) :].strip())
        return Line("setup", typed)

    def _with_whole_names(self, staged: Session, typed: str, step: Step) -> str:
        """A cue that brings in a monster or an encounter."""
        cue = next(event.cue for event in step.events if isinstance(event, e.CueSet))
        if cue.action != "do" or cue.text.lower().split()[0] not in ("add", "encounter"):
            return typed
        command = spelt_out(self.library, staged.fight, step_parser(staged, cue.text, staged.fight, {}))
        return command.join(typed.rsplit(cue.text, 1))

    def describe(self, foes: str) -> str:
        """What a line of foes brings, with their numbers."""
        parsed = self.party.parser(f"add {foes}").parse()
        assert parsed.verb.preview
        return str(parsed.call(parsed.verb.preview, self.party.fight))

    def count_of(self, foes: str) -> tuple[Expression | None, str]:
        """How many a line of foes asks for, if it says, and the rest of the line."""
        count: Expression | None = self.party.parser(f"add {foes}").parse().arguments.get("count")
        if count is None and (pack := pack_of(self.library, foes)):
            return None, pack
        return count, foes.strip().partition(" ")[2] if count else foes

    def with_count(self, encounter: Encounter, index: int, count: int) -> Encounter:
        return _with_foes(encounter, index, f"{count} {self.count_of(encounter.foes[index])[1]}")

    def with_more(self, encounter: Encounter, index: int, more: int) -> Encounter:
        """A count in dice keeps them, and changes its bonus."""
        count, rest = self.count_of(encounter.foes[index])
        count = count or Expression((), 1)
        count = Expression(count.dice, count.bonus + more)
        if count.lowest < 1 and more < 0:
            raise Refused("That is as few as there can be. Remove the line to have none.")
        if count.highest > limits.COMBATANTS:
            raise Refused(f"A fight holds at most {limits.COMBATANTS:,} combatants.")
        return _with_foes(encounter, index, f"{count} {rest}")

    # Forecasts

    def setup(self, encounter: Encounter) -> Setup:
        """Each trial rolls the encounter's numbers and HP afresh."""
        rehearsal = self._rehearsal()
        return Setup(self.party.fight, commands=rehearsal, stages=(_fight_with(rehearsal, encounter),))

    def setups_by_count(self, encounter: Encounter, index: int) -> Callable[[int], Setup]:
        """With any number on that line of foes. It may be called from another thread."""
        rehearsal, fight, rest = self._rehearsal(), self.party.fight, self.count_of(encounter.foes[index])[1]

        def setup_with(count: int) -> Setup:
            stage = _fight_with(rehearsal, _with_foes(encounter, index, f"{count} {rest}"))
            return Setup(fight, commands=rehearsal, stages=(stage,))

        return setup_with

    def as_step(self, words: str) -> str:
        """A command as it is. Anything else, or an encounter's whole name, stands for that encounter."""
        is_command = words.partition(" ")[0].lower() in self.party.verbs
        if is_command and words.casefold() not in self.library.encounters:
            return words
        return step_for(find_encounter(self.library, words))

    def evening(self, steps: Sequence[str]) -> Setup:
        if not 1 <= len(steps) <= MOST_STAGES:
            raise Refused(f"An evening has from 1 to {MOST_STAGES} encounters and rests.")
        rehearsal, stages = self._rehearsal(), []
        for number, step in enumerate(steps, 1):
            with at(f"Step {number} of the evening"):
                if encounter := self.encounter_in(step):
                    stages.append(_fight_with(rehearsal, encounter))
                else:
                    stages.append(Stage(step, command_move(rehearsal, step), is_fight=False))
        return Setup(self.party.fight, commands=rehearsal, stages=tuple(stages))

    def encounter_in(self, step: str) -> Encounter | None:
        """The one that a step of an evening fights, or None if it is something that the party does in between."""
        parsed = step_parser(self.party, step, self.party.fight, {}).parse()
        if not parsed.verb.between_fights:
            raise Refused(f"`{parsed.verb.name}` belongs in an encounter, not between two.")
        return find_encounter(self.library, parsed.arguments["name"]) if parsed.verb.name == "encounter" else None

    def _rehearsal(self) -> Rehearsal:
        return Rehearsal(self.campaign.first.home, self.game.id)


def _with_foes(encounter: Encounter, index: int, foes: str) -> Encounter:
    return replace(encounter, foes=(*encounter.foes[:index], foes, *encounter.foes[index + 1 :]))


def _fight_with(rehearsal: Rehearsal, encounter: Encounter) -> Stage:
    return Stage(encounter.name, Move("encounter", partial(_load, rehearsal, encounter), (quoted(encounter.name),)))


def begin(campaign: Campaign, rules: str, encounter: Encounter, at_hand: FightFile | None = None) -> Session:
    """The campaign's next fight, with the encounter's foes and name."""
    session = opening.new_fight(campaign, rules, encounter.name, at_hand=at_hand)
    with session.saving():
        session.run(step_for(encounter), ask_table=False)
    with suppress(Refused):  # An evening that cannot be read does not hold up the fight.
        cross_off(campaign, rules, step_for(encounter))
    return session

"""Preparing encounters and the plan against the present party. It saves no fight until one is started."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.campaign.encounters import Encounter, Foes, PreparedCue, SetUp
from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.plan import PlannedFight, PlannedStep, read_step
from pf_tracker.commands.language.names import Names
from pf_tracker.commands.planning.lines import EncounterLine, Notes, Treasure, command_for, lines_of, made_of
from pf_tracker.commands.planning.rehearsal import Rehearsal
from pf_tracker.commands.planning.renumbering import Changed, renumbered
from pf_tracker.commands.session import opening
from pf_tracker.commands.session.session import Session
from pf_tracker.commands.verbs.content_verbs import (
    describe_foes,
    find_encounter,
    load_encounter,
    pack_of,
    with_whole_name,
)
from pf_tracker.commands.verbs.cue_verbs import step_parser
from pf_tracker.dice import Expression, RandomDice
from pf_tracker.errors import Refused, at
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import Step
from pf_tracker.forecast.fights import Playout, Setup, Stage, Trial, command_move
from pf_tracker.game.play import Play
from pf_tracker.game.tactics import END, Move
from pf_tracker.records import structure
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.text import quoted

MOST_STAGES = 30


def _load(rehearsal: Rehearsal, encounter: Encounter, play: Play, _: str) -> None:
    load_encounter(rehearsal.language.library, rehearsal.language, play, encounter)


def _with_the_party_quoted(staged: Session, typed: str) -> str:
    """Quotes keep a whole name from falling on a longer one in another party."""
    parser = step_parser(staged, typed, staged.fight, {})
    for mention in reversed(parser.mentions() if parser.readings() else ()):
        if (member := staged.fight[mention.who]).stays:
            typed = f'{typed[: mention.start]}"{member.name}"{typed[mention.end :]}'
    return typed


class Workbench:
    def __init__(self, campaign: Campaign, rules: str | None = None, at_hand: FightFile | None = None) -> None:
        """Finding the party may raise `Undecided`."""
        party = opening.new_fight(campaign, rules, at_hand=at_hand)
        self.campaign, self.library, self.plan, self._line = campaign, party.library, party.plan, party.party_line
        self._take(party)
        self._ends = self._party_ends()
        self._stamps = self.library.stamps_but_of_kept_encounters()

    def _take(self, party: Session) -> None:
        self.party = party
        """The next fight as it would begin. It is never saved."""
        self.game = party.game
        self.uses_the_sample = not any(member.status != "dead" for member in party.fight.party())
        if self.uses_the_sample:
            self.party = Session(self.campaign, self.campaign.new_fight(self.game.id))
            self.party.run("party sample", ask_table=False)

    def _party_ends(self) -> list[object]:
        return [(end.path, end.header.party) for end in self._line.ends()]

    def catch_up(self) -> bool:
        """Take the party, the bestiary and the book as they now are, and say whether any of them has changed."""
        self.library.refresh()
        ends, stamps = self._party_ends(), self.library.stamps_but_of_kept_encounters()
        if (ends, stamps) == (self._ends, self._stamps):
            return False
        self._take(opening.new_fight(self.campaign, self.game.id))
        self._ends, self._stamps = ends, stamps
        return True

    def encounters(self) -> list[Encounter]:
        """The GM's own first."""
        own, known = self.library.own_encounters(), self.library.encounters
        return [known[key] for key in sorted(known, key=lambda key: (key not in own, key))]

    def brought_by(self, encounter: Encounter) -> set[Encounter]:
        """The encounters that its commands may bring, and that theirs may. A roll on a table may bring any."""
        found, commands = set[Encounter](), list(encounter.commands)
        for command in commands:
            if command.verb == "roll":
                return set(self.library.encounters.values())
            if command.verb == "encounter":
                with suppress(Refused):  # Its forecast says what is wrong with it.
                    name = step_parser(self.party, str(command), self.party.fight, {}).parse().arguments["name"]
                    if (other := find_encounter(self.library, name)) not in found:
                        found.add(other)
                        commands += other.commands
        return found

    # Changing an encounter

    def staged(self, encounter: Encounter | None) -> Session:
        """A scratch fight with the party and one throw of the encounter, in which to try a command."""
        file = self.party.file
        session = Session(self.campaign, file.branch(file.path, file.header, file.history.up_to(file.history.position)))
        if encounter:
            play = session.play(RandomDice(Random(0)))
            load_encounter(self.library, session, play, encounter)
            play.settle()
            session.history.add(Step(PlannedFight(encounter.name).command, tuple(play.events)))
        return session

    def read_line(self, staged: Session, typed: str) -> EncounterLine:
        """A command as the line of an encounter that it stands for."""
        command = step_parser(staged, typed, staged.fight, {}).parse()
        if not command.verb.in_encounter:
            raise Refused(f"`{command.verb.name}` cannot be part of an encounter.")
        step, _ = staged.decide(command, RandomDice(Random(0)))
        match command.verb.name, step.events:
            case "add", _:
                return with_whole_name(self.library, staged.fight, Foes(**command.arguments))
            case "when", _:
                cue = structure(command.arguments["cue"], PreparedCue)
                if (watched := Names(staged.fight).exactly(cue.who)) and watched.stays:
                    cue = replace(cue, who=watched.name, whole=True)
                return replace(cue, do=self._with_whole_names(staged, cue.do)) if cue.do else cue
            case "treasure", _:
                return Treasure(command.arguments["things"])
            case "note", (e.Noted(text=text, who=None, pin=""), *_):
                return Notes(text)
        return structure(_with_the_party_quoted(staged, command.text), SetUp)

    def _with_whole_names(self, staged: Session, typed: str) -> str:
        """A cue's command, which may bring in a monster or an encounter."""
        parser = step_parser(staged, typed, staged.fight, {})
        if parser.verb.name == "add":
            return command_for(with_whole_name(self.library, staged.fight, Foes(**parser.parse().arguments)))
        if parser.verb.name == "encounter":
            return PlannedFight(find_encounter(self.library, parser.parse().arguments["name"]).name).command
        return _with_the_party_quoted(staged, typed)

    def describe(self, foes: Foes) -> str:
        """What a line of foes brings, with their numbers."""
        return describe_foes(self.library, self.party.fight, foes)

    def _to_be_counted(self, foes: Foes) -> Foes:
        """A count takes the place of the word `pack`."""
        pack = None if foes.count else pack_of(self.library, foes.monster)
        return replace(foes, monster=pack) if pack else foes

    def with_line(self, encounter: Encounter, index: int, line: EncounterLine | None) -> Changed:
        """With that line in place of the one at the index, which may be just past the last. None removes one."""
        lines = dict(enumerate(lines_of(encounter))) | {index: line}
        after = made_of(encounter.name, [line for line in lines.values() if line])
        origins = [place for place, line in lines.items() if isinstance(line, Foes)]
        return renumbered(self.party, encounter, after, origins)

    def with_count(self, encounter: Encounter, index: int, count: int) -> Changed:
        foes = self._to_be_counted(encounter.foes[index])
        return self.with_line(encounter, index, replace(foes, count=Expression((), count)))

    def with_more(self, encounter: Encounter, index: int, more: int) -> Changed:
        """A count in dice keeps them, and changes its bonus."""
        foes = self._to_be_counted(encounter.foes[index])
        count = foes.count or Expression((), 1)
        count = Expression(count.dice, count.bonus + more)
        if count.lowest < 1 and more < 0:
            raise Refused("That is as few as there can be. Remove the line to have none.")
        if count.highest > limits.COMBATANTS:
            raise Refused(f"A fight holds at most {limits.COMBATANTS:,} combatants.")
        return self.with_line(encounter, index, replace(foes, count=count))

    # Forecasts

    def setup(self, encounter: Encounter) -> Setup:
        """Each trial rolls the encounter's numbers and HP afresh."""
        rehearsal = self._rehearsal()
        return Setup(self.party.fight, commands=rehearsal, stages=(_fight_with(rehearsal, encounter),))

    def setups_by_count(self, encounter: Encounter, index: int) -> Callable[[int], Setup]:
        """With any number on that line of foes. It may be called from another thread."""
        if encounter.foes[index].are_allies:
            raise Refused(f"{encounter.foes[index].monster} is an ally, and no number of allies makes a fight hard.")
        rehearsal, fight = self._rehearsal(), self.party.fight

        def setup_with(count: int) -> Setup:
            stage = _fight_with(rehearsal, self.with_count(encounter, index, count).encounter)
            return Setup(fight, commands=rehearsal, stages=(stage,))

        return setup_with

    def as_step(self, words: str) -> PlannedStep:
        """A command as it is. Anything else, or an encounter's whole name, stands for that encounter."""
        step = read_step(words)
        is_command = step.command.partition(" ")[0].lower() in self.party.verbs
        if is_command and words.casefold() not in self.library.encounters:
            return step
        return PlannedFight(find_encounter(self.library, words).name)

    def evening(self, steps: Sequence[PlannedStep]) -> Setup:
        if not 1 <= len(steps) <= MOST_STAGES:
            raise Refused(f"A plan has from 1 to {MOST_STAGES} encounters and rests.")
        rehearsal, stages = self._rehearsal(), []
        for number, step in enumerate(steps, 1):
            with at(f"Step {number} of the plan"):
                self.check(step, steps[: number - 1])
                stages.append(self._stage(rehearsal, step))
        return Setup(self.party.fight, commands=rehearsal, stages=tuple(stages))

    def _stage(self, rehearsal: Rehearsal, step: PlannedStep) -> Stage:
        if encounter := self.encounter_in(step):
            return _fight_with(rehearsal, encounter)
        return Stage(step.name, command_move(rehearsal, step.command), kind="lull")

    def encounter_in(self, step: PlannedStep) -> Encounter | None:
        """The one that a step of the plan fights, or None if it is something that the party does in between."""
        return find_encounter(self.library, step.name) if isinstance(step, PlannedFight) else None

    def check(self, step: PlannedStep, earlier: Sequence[PlannedStep]) -> None:
        """Refuse a command that fits neither the party as it is, nor as the earlier steps would leave it."""
        if isinstance(step, PlannedFight):
            return
        try:
            verb = step_parser(self.party, step.command, self.party.fight, {}).parse().verb
        except Refused:
            verb = step_parser(self.party, step.command, self._party_after(earlier), {}).parse().verb
        if not verb.between_fights:
            raise Refused(f"`{verb.name}` belongs in an encounter, not between two.")

    def _party_after(self, steps: Sequence[PlannedStep]) -> Fight:
        """With each encounter set up and left without a blow."""
        rehearsal = self._rehearsal()
        playout = Playout(self.game, Setup(self.party.fight), Trial.numbered(0, None))
        for step in steps:
            with suppress(Refused):  # The plan's forecast says what is wrong with it.
                stage = self._stage(rehearsal, step)
                assert stage.opening
                playout.attempt(stage.opening)
                if stage.kind != "lull":
                    playout.attempt(END)
                    playout.move_on()
        return playout.play.fight

    def _rehearsal(self) -> Rehearsal:
        return Rehearsal(self.campaign.first.home, self.game.id)


def _fight_with(rehearsal: Rehearsal, encounter: Encounter) -> Stage:
    opening = Move("encounter", partial(_load, rehearsal, encounter), (quoted(encounter.name),))
    return Stage(encounter.name, opening, "fight" if encounter.has_a_fight else "scene")

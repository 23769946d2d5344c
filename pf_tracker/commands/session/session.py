"""An open fight with its commands: a line comes in, and is decided."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.grammar import Parser
from pf_tracker.commands.language.names import Aliases
from pf_tracker.commands.session.deciding import decide
from pf_tracker.commands.session.file_verbs import file_verbs
from pf_tracker.commands.session.fix_verbs import fix_verbs
from pf_tracker.commands.session.import_verbs import import_verbs
from pf_tracker.commands.session.journal_verbs import journal_verbs
from pf_tracker.commands.session.keeping import keeping_verbs
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.commands.session.plan import Plan
from pf_tracker.commands.verbs.registry import StepLanguage
from pf_tracker.dice import Ask, Call, Dice, TableDice, typed
from pf_tracker.errors import Refused
from pf_tracker.fight.events import Joined
from pf_tracker.fight.model import Fight, Find
from pf_tracker.fight.steps import Step
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import Verb
from pf_tracker.rules import GAME_IDS


class Done(NamedTuple):
    """What a command came to: a step, or for the others a message."""

    step: Step | None = None
    message: str = ""


def _is_for_a_new_fight(step: Step) -> bool:
    """A foe that the GM adds by hand is not, since it may be a prisoner or someone to roll against."""
    joined = (event.combatant for event in step.events if isinstance(event, Joined))
    brings_foes = any(newcomer.side == "foes" and not newcomer.part_of for newcomer in joined)
    return step.verb == "encounter" or (step.verb == "cue" and brings_foes)


class Session(OpenFight, StepLanguage):
    @property
    def plan(self) -> Plan:
        return Plan(self, self)

    def declared_verbs(self) -> Iterable[Verb]:
        own = [*fix_verbs(self, self), *keeping_verbs(self), *import_verbs(self), *file_verbs(self)]
        own += journal_verbs(self)
        own += [Verb("last-time", "Tell of the last evening, the plan and the loose ends", self._last_time, step=False)]
        return [*super().declared_verbs(), *own]

    def left_earlier(self, play: Play) -> Sequence[Find]:
        from pf_tracker.commands.session.untaken import left_earlier

        return left_earlier(self, self.plan, play)

    def _last_time(self) -> str:
        from pf_tracker.commands.session.last_time import last_time_text

        if not self.file.is_written and (self.file.on_disk or self.fight.phase != "setup"):
            self._save()  # The evening is read from the files, and a script saves only now and then.
        return last_time_text(self, self.plan)

    def parser(self, line: str, fight: Fight | None = None, aliases: Aliases | None = None) -> Parser:
        return super().parser(line, fight or self.fight, aliases)

    def no_such_verb(self, name: str) -> Refused:
        for other in (self.campaign.library(rules).game for rules in GAME_IDS if rules != self.game.id):
            if any(verb.name == name for verb in other.rules.verbs()):
                return Refused(f"`{name}` is a command of {other.title}, and this fight is {self.game.title}.")
        return super().no_such_verb(name)

    def run(self, line: str, called: Sequence[Call] = (), ask_table: bool = True, by: str = "") -> Done:
        """Carry out a line in memory. `called` replaces its faces when the table has been asked for more."""
        self.rejoin_party()
        command = self.parser(line).parse()
        asking = ask_table and self.fight.settings["dice"] == "table"
        dice = self.table_dice(command, lambda ask: asking and ask.by_player, called)
        if command.verb.step:
            return self.take(command, dice, by)
        return Done(message=command.call(command.verb.run, *[dice] * command.verb.takes_dice) or "")

    def take(self, command: Command, dice: Dice, by: str = "", by_a_cue: bool = False) -> Done:
        """Make a step of it, in memory. `by` is who took it, if not the GM."""
        self.require_party()
        step, _ = self.decide(command, dice)
        if not step.events:
            raise Refused("That would change nothing.")
        if self.fight.phase == "ended" and _is_for_a_new_fight(step):
            raise Refused(
                f"This {self.fight.fight_or_scene} has ended, so no encounter can join it. `undo` goes back into it.",
                advice="For the next, use `new`, or in the shell `do NEW --from OLD`.",
            )
        self.file.add(replace(step, by=by, planned=self.plan.claim(command, by_a_cue)))
        return Done(self.history.last)

    def table_dice(self, command: Command, must_ask: Callable[[Ask], bool], called: Sequence[Call] = ()) -> Dice:
        return TableDice(called or typed(command.faces), self.dice, must_ask, command.verb.players_dice)

    def decide(self, command: Command, dice: Dice) -> tuple[Step, Play]:
        """The step that a command would be. Nothing changes."""
        return decide(self, self.history, command, dice)

"""What the forecast needs of the command language, in a form that can go to another process."""

from functools import cache, cached_property
from pathlib import Path

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.library import Library
from pf_tracker.commands.verbs.registry import StepLanguage
from pf_tracker.commands.verbs.table_verbs import brings_foes, find_table
from pf_tracker.fight.history import History
from pf_tracker.forecast.fights import Setup, Trial, narrate
from pf_tracker.game.play import Play
from pf_tracker.game.ruleset import Game
from pf_tracker.storage.fight_file import FightFile


@cache
def _library_of(home: Path, rules: str) -> Library:
    return Campaign(home).library(rules)


@frozen(slots=False)
class Rehearsal:
    """Carries out commands on a play, with a campaign's content as it is when the first is given."""

    home: Path
    rules: str

    @cached_property
    def language(self) -> StepLanguage:
        (library := _library_of(self.home, self.rules)).refresh()
        return StepLanguage(library)

    def __call__(self, play: Play, line: str) -> None:
        command = self.language.parser(line, play.fight).parse()
        command.call(command.verb.run, play)

    def table_brings_foes(self, name: str) -> bool:
        if name not in self._brings_foes:
            library = self.language.library
            self._brings_foes[name] = brings_foes(library, find_table(library, name))
        return self._brings_foes[name]

    @cached_property
    def _brings_foes(self) -> dict[str, bool]:
        return {}

    def __reduce__(self) -> tuple[object, ...]:
        return Rehearsal, (self.home, self.rules)


def setup_of(campaign: Campaign, game: Game, history: History) -> Setup:
    """For the rest of a fight."""
    return Setup.of(game, history, Rehearsal(campaign.first.home, game.id))


def played_on(campaign: Campaign, file: FightFile, setup: Setup, trial: Trial, name: str) -> FightFile:
    """A copy of the fight, never saved, that goes on to its end as that trial did."""
    played = file.branch(file.path, replace(file.header, name=name), file.history.up_to(file.history.position))
    for step in narrate(campaign.library(file.header.rules).game, setup, trial):
        played.history.add(step)
    return played

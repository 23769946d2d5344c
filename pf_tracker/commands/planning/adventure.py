"""The adventure that comes with a game, and putting it into the GM's plan."""

from attrs import frozen

from pf_tracker.campaign.content_files import key_of
from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.library import ADVENTURE, Library
from pf_tracker.campaign.plan import PlannedFight, PlannedSteps, read_step
from pf_tracker.commands.planning.workbench import MOST_STAGES
from pf_tracker.commands.session.plan import Plan
from pf_tracker.errors import Refused
from pf_tracker.records import read_toml, structure


@frozen
class Adventure:
    name: str
    pitch: str
    steps: tuple[str, ...]
    encounters: tuple[Encounter, ...]

    @property
    def planned(self) -> PlannedSteps:
        return tuple(map(read_step, self.steps))

    def is_in(self, steps: PlannedSteps) -> bool:
        return any(PlannedFight(encounter.name) in steps for encounter in self.encounters)


def read_adventure(library: Library) -> Adventure:
    if not (path := library.built_in / ADVENTURE).exists():
        raise Refused(f"No adventure comes with {library.game.title}.")
    return structure(read_toml(path), Adventure)


def add_to_plan(adventure: Adventure, library: Library, plan: Plan, first: bool) -> None:
    """Before or after the steps still to play, which all stay. So does any encounter of the GM's with the same name."""
    steps, left = plan.read()
    if len(left) + len(adventure.steps) > MOST_STAGES:
        raise Refused(f"A plan holds {MOST_STAGES} steps, so yours has no room for {len(adventure.steps)} more.")
    library.refresh()
    if missing := [encounter for encounter in adventure.encounters if key_of(encounter.name) not in library.encounters]:
        library.keep(*missing)
    place = left[0] if first and left else len(steps)
    plan.write((*steps[:place], *adventure.planned, *steps[place:]))

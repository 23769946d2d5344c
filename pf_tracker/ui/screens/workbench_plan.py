"""Making the plan on the workbench."""

from functools import partial

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.plan import PlannedFight, PlannedStep, read_step
from pf_tracker.commands.planning.drafts import Drafts
from pf_tracker.commands.planning.workbench import Workbench
from pf_tracker.errors import Refused
from pf_tracker.ui.screens.workbench_bar import WorkbenchBar
from pf_tracker.ui.screens.workbench_cursor import Cursor
from pf_tracker.ui.toolkit.rows import News


class Planner:
    """It acts on the step that the cursor is at."""

    def __init__(self, bench: Workbench, drafts: Drafts, cursor: Cursor, bar: WorkbenchBar) -> None:
        self._bench, self._drafts, self._cursor, self._bar = bench, drafts, cursor, bar

    @property
    def _at(self) -> int:
        return self._cursor.at["plan"]

    def require_seen(self) -> None:
        """For a change to a step, which must be the one that the GM is looking at."""
        if self._drafts.take_in_plan():
            raise Refused("The plan was changed in its file, and has been read again. Look at it, then try again.")

    def chosen_encounter(self) -> Encounter:
        if encounter := self._bench.encounter_in(self._drafts.steps[self._at]):
            return encounter
        raise Refused("That step is no fight. The tracker offers it when the fight before it has ended.")

    def add_fight(self, encounter: Encounter) -> None:
        self._drafts.take_in_plan()
        self._put(self._next_place(), PlannedFight(encounter.name))
        self._bar.news = News("Added to the plan. Tab goes there, and shows how the whole of it goes.")

    def type_rest(self) -> None:
        self._drafts.take_in_plan()
        self._bar.open(partial(self._put_typed, self._next_place()), None, "rest", (0, len("rest")))

    def change_step(self) -> None:
        place = slice(self._at, self._at + 1)
        self._bar.open(partial(self._put_typed, place), None, self._drafts.steps[self._at].command)

    def remove_step(self) -> None:
        self.require_seen()
        steps = self._drafts.steps
        self._drafts.plan([*steps[: self._at], *steps[self._at + 1 :]])
        self._cursor.reload(self._cursor.encounter)

    def move_step(self, by: int) -> None:
        self.require_seen()
        steps, at = list(self._drafts.steps), self._at
        if 0 <= at + by < len(steps):
            steps.insert(at + by, steps.pop(at))
            self._drafts.plan(steps)
            self._cursor.lists["plan"].go_to(at + by)

    def _next_place(self) -> slice:
        """After the chosen step, or else last."""
        steps = self._drafts.steps
        at = self._at + 1 if self._cursor.pane == "plan" and steps else len(steps)
        return slice(at, at)

    def _put_typed(self, place: slice, typed: str) -> None:
        self.require_seen()
        self._bench.check(step := read_step(typed), self._drafts.steps[: place.start])
        encounter = self._bench.encounter_in(step)
        self._put(place, PlannedFight(encounter.name) if encounter else step)

    def _put(self, place: slice, step: PlannedStep) -> None:
        steps = list(self._drafts.steps)
        steps[place] = [step]
        self._drafts.plan(steps)
        self._cursor.lists["plan"].go_to(place.start)

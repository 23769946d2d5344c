"""The workbench's changes to the GM's encounters and plan. Each is saved at once, and can be taken back."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve as replace

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.plan import PlannedFight, PlannedStep
from pf_tracker.commands.planning.workbench import MOST_STAGES, Workbench
from pf_tracker.errors import Refused
from pf_tracker.text import as_name

_PLAYED_STEPS_KEPT = 10
"""So that undo can still bring them back."""


class Drafts:
    def __init__(self, bench: Workbench) -> None:
        self._bench, self._library = bench, bench.library
        self.steps = bench.plan.left()
        """The steps still to be played, as they are on show."""
        self._to_undo: list[list[Callable[[], object]]] = []

    def take_in_plan(self) -> bool:
        """Whether it was changed from elsewhere. If so, no undo may bring back what it was before."""
        before, self.steps = self.steps, self._bench.plan.left()
        if before != self.steps:
            self._to_undo.clear()
        return before != self.steps

    @property
    def can_undo(self) -> bool:
        return bool(self._to_undo)

    def undo(self) -> None:
        for act in self._to_undo[-1]:
            act()
        self._to_undo.pop()

    def _known(self, name: str) -> Encounter | None:
        return self._library.encounters.get(name.casefold())

    def free_name(self, name: str) -> str:
        if self._known(name := as_name(name)):
            raise Refused(f"There is an encounter called {name} already.")
        return name

    def save(self, encounter: Encounter) -> None:
        """Over one that is built in or written by hand, it is a copy that hides the original.

        A change that would keep it from loading is refused, unless it does not load as it is.
        """
        name, library = encounter.name, self._library
        if (problem := self._problem_with(encounter)) and not self._problem_with(self._known(name)):
            raise problem
        before = self._known(name) if library.has_kept_encounter(name) else None
        library.keep(encounter)
        self._to_undo.append([partial(library.keep, before) if before else partial(library.delete_encounter, name)])

    def _problem_with(self, encounter: Encounter | None) -> Refused | None:
        try:
            self._bench.staged(encounter)
        except Refused as refusal:
            return refusal
        return None

    def delete(self, encounter: Encounter) -> None:
        """It leaves the plan too, unless an original comes back in its place."""
        self.take_in_plan()
        self._library.delete_encounter(encounter.name)
        self._to_undo.append([partial(self._library.keep, encounter), partial(self._write, self.steps)])
        if not self._known(encounter.name):
            self._write([step for step in self.steps if step != PlannedFight(encounter.name)])

    def rename(self, encounter: Encounter, name: str) -> Encounter:
        self.take_in_plan()
        is_the_same = as_name(name).casefold() == encounter.name.casefold()
        renamed = replace(encounter, name=name if is_the_same else self.free_name(name))
        self.save(renamed)
        if not is_the_same:
            self._library.delete_encounter(encounter.name)
            self._to_undo[-1].append(partial(self._library.keep, encounter))
        self._to_undo[-1].append(partial(self._write, self.steps))
        self._write(
            [
                PlannedFight(renamed.name, step.id) if step == PlannedFight(encounter.name) else step
                for step in self.steps
            ]
        )
        return renamed

    def plan(self, steps: Sequence[PlannedStep]) -> None:
        if len(steps) > max(MOST_STAGES, len(self.steps)):
            raise Refused(f"A plan has at most {MOST_STAGES} encounters and rests.")
        before = self.steps
        self._write(steps)
        self._to_undo.append([partial(self._write, before)])

    def _write(self, steps: Sequence[PlannedStep]) -> None:
        if tuple(steps) != self.steps:
            whole, left = self._bench.plan.read()
            past = [step for place, step in enumerate(whole) if place not in left]
            self._bench.plan.write((*past[-_PLAYED_STEPS_KEPT:], *steps))
            self.steps = tuple(steps)

"""Passing a fight's `house` steps on to the campaign's settings, once they are saved."""

from pf_tracker.campaign.settings import SettingsFile
from pf_tracker.errors import Refused
from pf_tracker.fight.events import SettingChanged
from pf_tracker.fight.model import Setting
from pf_tracker.fight.step_index import has_verb
from pf_tracker.storage.fight_file import FightFile


class HouseSettings:
    def __init__(self, settings: SettingsFile) -> None:
        self._settings = settings
        self._saved: dict[str, list[Setting]] = {}
        self._problem: str | None = None

    def before_command(self, file: FightFile) -> None:
        """Steps that were read from the file were passed on by whoever took them. Unsaved ones are still waiting."""
        if not file.problem:
            self._saved = _values_in(file)

    def after_save(self, file: FightFile) -> None:
        before, self._saved = self._saved, _values_in(file)
        if before == self._saved or file.header.branch_of:
            return
        from pf_tracker.campaign.house import follow_fight

        try:
            follow_fight(self._settings, file.header.id, before, self._saved)
        except Refused as refusal:
            self._problem = f"That changed the house settings of this fight, but not of new ones. {refusal}"

    def take_problem(self) -> str | None:
        problem, self._problem = self._problem, None
        return problem


def _values_in(file: FightFile) -> dict[str, list[Setting]]:
    steps = file.history.steps_that(has_verb("house"))
    values: dict[str, list[Setting]] = {}
    for event in (event for step in steps for event in step.events):
        if isinstance(event, SettingChanged):
            values.setdefault(event.name, []).append(event.value)
    return values

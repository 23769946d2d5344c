"""How far the plan has got, and what a step in the open fight does to it."""

from contextlib import suppress

from attrs import evolve as replace

from pf_tracker.campaign.plan import (
    PlannedFight,
    PlannedStep,
    PlannedSteps,
    played_in,
    read_plan,
    still_to_play,
    write_plan,
)
from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.commands.verbs.content_verbs import find_encounter
from pf_tracker.errors import Refused
from pf_tracker.fight.step_index import has_verb
from pf_tracker.storage.header import new_id
from pf_tracker.text import digest


class Plan:
    """The campaign's plan, as it stands with the open fight's steps, saved or not."""

    def __init__(self, session: OpenFight, language: Language) -> None:
        self._session, self._language = session, language

    @property
    def is_followed(self) -> bool:
        """What is played in a what-if, or outside the campaign, does not count."""
        return self._session.in_campaign and not self._session.file.header.branch_of

    def read(self) -> tuple[PlannedSteps, list[int]]:
        """Every step, and the places of those that are still to be played."""
        session = self._session
        steps = read_plan(session.campaign, session.game.id, self._language.verbs)
        played: set[str] = set()
        if any(step.id for step in steps):
            played = played_in(session.campaign, session.game.id, leaving_out=session.file.header.id)
            played.update(session.history.planned() if self.is_followed else ())
        return steps, still_to_play(steps, played)

    def left(self) -> PlannedSteps:
        """The steps to come, the next one first. It is refused if the plan's file cannot be read."""
        steps, places = self.read()
        return tuple(steps[place] for place in places)

    def write(self, steps: PlannedSteps) -> None:
        write_plan(self._session.campaign, self._session.game.id, steps, self._language.verbs)

    @property
    def has_an_encounter(self) -> bool:
        """Whether the open fight has foes, or a scene that has none."""
        history = self._session.history
        return bool(history.places_of(has_verb("encounter")) or history.fight.present("foes"))

    def claim(self, command: Command, by_a_cue: bool = False) -> str:
        """The id of the planned step that the command plays, if any: an encounter anywhere, or the next interlude.

        What a cue brings may have come by chance, so it never skips ahead.
        """
        if command.verb.name == "cue" and not command.arguments.get("how"):
            cue = self._session.fight.cues[command.arguments["id"]]
            with suppress(Refused):
                if cue.action == "do" and not by_a_cue:
                    return self.claim(self._language.parser(cue.text, self._session.fight).parse(), by_a_cue=True)
            return ""
        if not self.is_followed or (command.verb.name != "encounter" and self._session.fight.phase == "running"):
            return ""
        with suppress(Refused):  # A plan that cannot be read or written does not hold up the fight.
            steps, places = self.read()
            for place in places if command.verb.name == "encounter" and not by_a_cue else places[:1]:
                if self._plays(command, step := steps[place]):
                    if not step.id:
                        step = replace(step, id=digest(new_id())[:8])
                        self.write((*steps[:place], step, *steps[place + 1 :]))
                    return step.id
        return ""

    def _plays(self, command: Command, step: PlannedStep) -> bool:
        library = self._session.library
        with suppress(Refused):
            if isinstance(step, PlannedFight):
                return command.verb.name == "encounter" and (
                    find_encounter(library, step.name) == find_encounter(library, command.arguments["name"])
                )
            planned = self._language.parser(step.command, self._session.fight).parse()
            return (planned.verb.name, planned.arguments) == (command.verb.name, command.arguments)
        return False

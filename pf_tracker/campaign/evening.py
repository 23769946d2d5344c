"""The evening that the GM has planned: encounters, and the rests between them. A campaign has one for each game."""

from collections.abc import Collection, Sequence

import tomli_w
from attrs import field, frozen

from pf_tracker.campaign.content_files import key_of
from pf_tracker.campaign.folder import Campaign
from pf_tracker.errors import at
from pf_tracker.records import read_toml, structure
from pf_tracker.storage.disk import write_atomically
from pf_tracker.text import containing, quoted


@frozen
class PlannedFight:
    name: str = field(eq=key_of)
    """The encounter's."""

    @property
    def command(self) -> str:
        return f"encounter {quoted(self.name)}"


@frozen
class Interlude:
    """Something that the party does between fights, such as a rest."""

    command: str

    @property
    def name(self) -> str:
        return self.command


EveningStep = PlannedFight | Interlude
Evening = tuple[EveningStep, ...]


@frozen
class _EveningFile:
    steps: tuple[str, ...] = ()


def read_step(command: str) -> EveningStep:
    verb, _, name = command.lstrip(": ").partition(" ")
    return PlannedFight(name.replace('"', "").strip()) if verb.lower() == "encounter" else Interlude(command.strip())


def read_evening(campaign: Campaign, rules: str, verbs: Collection[str] = ()) -> Evening:
    """Given the verbs, a step that is no command may be an encounter's name alone."""

    def read(words: str) -> EveningStep:
        step = read_step(words)
        verb, _, rest = step.command.lower().partition(" ")
        if not verbs or isinstance(step, PlannedFight) or (verb in verbs and not rest):
            return step
        whole, *partial = containing(step.name, list(campaign.library(rules).encounters))
        return PlannedFight(step.name) if whole or (verb not in verbs and any(partial)) else step

    path = campaign.evening_path(rules)
    with at(path):
        return tuple(map(read, structure(read_toml(path), _EveningFile).steps)) if path.exists() else ()


def write_evening(campaign: Campaign, rules: str, steps: Sequence[EveningStep]) -> None:
    text = tomli_w.dumps({"steps": [step.command for step in steps]})
    write_atomically(campaign.evening_path(rules), [text.encode()])


def after_playing(steps: Evening, played: EveningStep) -> Evening:
    """What is left of an evening. If the step was the next fight, any interlude before it has gone by too."""
    if played not in steps:
        return steps
    before, after = steps[: steps.index(played)], steps[steps.index(played) + 1 :]
    return before + after if any(isinstance(step, PlannedFight) for step in before) else after


def cross_off(campaign: Campaign, rules: str, played: EveningStep, verbs: Collection[str]) -> None:
    if played in (steps := read_evening(campaign, rules, verbs)):
        write_evening(campaign, rules, after_playing(steps, played))

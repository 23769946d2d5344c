"""The GM's plan: encounters, and the rests between them. A campaign has one for each game.

Play takes nothing out of it. A step gets an id when it is taken, and counts as played while a fight holds that id.
"""

from collections.abc import Collection, Sequence

from attrs import evolve as replace
from attrs import field, frozen

from pf_tracker.campaign.content_files import key_of
from pf_tracker.campaign.folder import Campaign
from pf_tracker.errors import at
from pf_tracker.records import Table, read_toml, structure
from pf_tracker.storage.disk import read_file, write_atomically
from pf_tracker.text import containing, quoted


@frozen(repr=False)
class PlannedFight:
    name: str = field(eq=key_of)
    """The encounter's."""
    id: str = field(default="", eq=False)

    @property
    def command(self) -> str:
        return f"encounter {quoted(self.name)}"


@frozen(repr=False)
class Interlude:
    """Something that the party does between fights, such as a rest."""

    command: str
    id: str = field(default="", eq=False)

    @property
    def name(self) -> str:
        return self.command


PlannedStep = PlannedFight | Interlude
PlannedSteps = tuple[PlannedStep, ...]


@frozen(repr=False)
class _WrittenStep:
    do: str
    id: str = ""

    @staticmethod
    def parse(text: str) -> Table:
        return {"do": text}


@frozen(repr=False)
class _PlanFile:
    steps: tuple[_WrittenStep, ...] = ()


def read_step(command: str) -> PlannedStep:
    command = command.lstrip(": ").strip()
    verb, _, name = command.partition(" ")
    return PlannedFight(name.replace('"', "").strip()) if verb.lower() == "encounter" else Interlude(command)


def _read(campaign: Campaign, rules: str, verbs: Collection[str], written: _WrittenStep) -> PlannedStep:
    step = replace(read_step(written.do), id=written.id)
    verb, _, rest = step.command.lower().partition(" ")
    if not verbs or isinstance(step, PlannedFight) or (verb in verbs and not rest):
        return step
    whole, *_ = containing(step.name, list(campaign.library(rules).encounters))
    return PlannedFight(step.name, step.id) if whole or verb not in verbs else step


def read_plan(campaign: Campaign, rules: str, verbs: Collection[str] = ()) -> PlannedSteps:
    """Played steps too. Given the verbs, a step that is no command is an encounter's name."""
    path = campaign.plan_path(rules)
    with at(path):
        written = structure(read_toml(path), _PlanFile).steps if path.exists() else ()
        return tuple(_read(campaign, rules, verbs, step) for step in written)


def write_plan(campaign: Campaign, rules: str, steps: Sequence[PlannedStep], verbs: Collection[str] = ()) -> None:
    """The GM's comments stay, and so does the wording of each step that is not changed."""
    import tomlkit

    path, before = campaign.plan_path(rules), read_plan(campaign, rules, verbs)
    with at(path):
        text = read_file(path).decode("utf-8-sig") if path.exists() else ""
    document = tomlkit.parse(text)
    if not isinstance(document.get("steps"), tomlkit.items.Array):
        document["steps"], before = tomlkit.array().multiline(True), ()
    written = document["steps"]
    assert isinstance(written, tomlkit.items.Array)
    for _, start, end, first, last in reversed(_differences(before, steps)):
        items = [tomlkit.value(_as_written(step)) for step in steps[first:last]]
        for index in reversed(range(start + len(items), end)):
            del written[index]
        for index, item in enumerate(items, start):
            if index < end:
                written[index] = item
            else:
                written.insert(index, item)
    write_atomically(path, [tomlkit.dumps(document).encode()])


def _differences(before: Sequence[PlannedStep], after: Sequence[PlannedStep]) -> list[tuple[str, int, int, int, int]]:
    from difflib import SequenceMatcher

    old, new = ([_as_written(step) for step in steps] for steps in (before, after))
    return [change for change in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if change[0] != "equal"]


def _as_written(step: PlannedStep) -> str:
    import tomlkit

    command, id = (tomlkit.string(text).as_string() for text in (step.command, step.id))
    return f"{{ do = {command}, id = {id} }}" if step.id else command


def still_to_play(steps: PlannedSteps, played: Collection[str]) -> list[int]:
    """Their places. An interlude has gone by once a later step is played, unless a fight before that still waits."""
    left: list[int] = []
    for place, step in enumerate(steps):
        if step.id not in played:
            left.append(place)
        elif not any(isinstance(steps[earlier], PlannedFight) for earlier in left):
            left = []
    return left


def played_in(campaign: Campaign, rules: str, leaving_out: str = "") -> set[str]:
    """The ids of the steps that the campaign's fights hold, as they were last listed. It reads only headers."""
    headers = (entry.header for entry in campaign.saved.last_listing().line_of(rules))
    return {step for header in headers if header.id != leaving_out for step in header.planned}

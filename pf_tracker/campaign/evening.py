"""The evening that the GM has planned: encounters, and the rests between them. A campaign has one for each game."""

from collections.abc import Sequence

import tomli_w
from attrs import frozen

from pf_tracker.campaign.folder import Campaign
from pf_tracker.errors import at
from pf_tracker.records import read_toml, structure
from pf_tracker.storage.disk import write_atomically


@frozen
class _Evening:
    steps: tuple[str, ...] = ()
    """Commands: `encounter NAME` for each fight, and any others for what happens between them."""


def is_a_fight(step: str) -> bool:
    return step.lower().startswith("encounter ")


def name_of(step: str) -> str:
    return step.partition(" ")[2].strip('" ') if is_a_fight(step) else step


def read_evening(campaign: Campaign, rules: str) -> tuple[str, ...]:
    path = campaign.evening_path(rules)
    with at(path):
        return structure(read_toml(path), _Evening).steps if path.exists() else ()


def write_evening(campaign: Campaign, rules: str, steps: Sequence[str]) -> None:
    write_atomically(campaign.evening_path(rules), [tomli_w.dumps({"steps": list(steps)}).encode()])


def cross_off(campaign: Campaign, rules: str, step: str) -> None:
    """A step has been played. If it was the next fight, any lull before it has gone by too."""
    steps = read_evening(campaign, rules)
    if step in steps:
        before, after = steps[: steps.index(step)], steps[steps.index(step) + 1 :]
        write_evening(campaign, rules, [*before, *after] if any(map(is_a_fight, before)) else after)

"""What `house` does to settings.toml, with a receipt for each change so that it can be taken back exactly.

A fight knows only its own earlier value. The file may have had another, or none, and may have been edited since.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import tomli_w
from attrs import Factory, define

from pf_tracker.campaign.settings import SettingsFile, read_settings
from pf_tracker.errors import at
from pf_tracker.fight.model import Setting
from pf_tracker.records import read_toml, structure, unstructure
from pf_tracker.storage.disk import write_atomically
from pf_tracker.text import slug

HouseValues = Mapping[str, Sequence[Setting]]
"""For each setting, the values that a fight's steps give it, in their order."""

_NOTICE = "# Written by pf-tracker, so that `undo` can put back what `house` replaced in settings.toml.\n\n"


@define
class _Receipt:
    fight: str
    value: Any
    replaced: Any = None
    """As the file had it, or None if the file did not have the setting."""


@define
class _Receipts:
    house: dict[str, list[_Receipt]] = Factory(dict)
    """For each setting, oldest first."""


def follow_fight(file: SettingsFile, fight: str, before: HouseValues, after: HouseValues) -> None:
    """Make the changes that the fight has gained, and take back those that it has lost."""
    path = file.path.with_name("house-receipts.toml")
    with at(path):
        receipts = structure(read_toml(path), _Receipts) if path.exists() else _Receipts()
    in_file = {slug(name): value for name, value in read_settings(file.path).house.items()}
    wanted = {}
    for name in {**before, **after}:
        history = receipts.house.setdefault(name, [])
        wanted[name] = _revise(history, in_file.get(slug(name)), fight, before.get(name, ()), after.get(name, ()))
    write_atomically(path, [(_NOTICE + tomli_w.dumps(unstructure(receipts))).encode()])
    for name, value in wanted.items():
        if value != in_file.get(slug(name)):
            file.write(name, value, "house")


def _revise(
    receipts: list[_Receipt], in_file: Any, fight: str, before: Sequence[Setting], after: Sequence[Setting]
) -> Any:
    """Bring one setting's receipts up to date, and give the value that the file should have.

    A change that lies under a later one alters only what that one replaced. The file is treated as the last of them.
    """
    start = _in_common(before, after)
    staying = _in_common(before[start:][::-1], after[start:][::-1])
    lost, gained = before[start : len(before) - staying], after[start : len(after) - staying]
    receipts.append(_Receipt("", None, in_file))
    own = [index for index, receipt in enumerate(receipts) if receipt.fight == fight]
    if len(own) >= staying:
        place = own[-staying] if staying else len(receipts) - 1
        for index, _ in zip(reversed(own[: len(own) - staying]), lost, strict=False):
            taken_back, place = receipts.pop(index), place - 1
            if receipts[index].replaced == taken_back.value:
                receipts[index].replaced = taken_back.replaced
        for index, value in enumerate(gained, place):
            receipts.insert(index, _Receipt(fight, value, receipts[index].replaced))
            receipts[index + 1].replaced = value
    return receipts.pop().replaced


def _in_common(ours: Sequence[Setting], theirs: Sequence[Setting]) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((index for index, (our, their) in pairs if our != their), min(len(ours), len(theirs)))

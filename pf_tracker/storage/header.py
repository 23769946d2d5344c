"""What a fight's file says of itself before its steps. The campaign is worked out from these alone."""

import os
import re
from datetime import datetime, timedelta
from typing import Any

from attrs import Factory, frozen
from attrs import evolve as replace

from pf_tracker.fight.notebook import Notebook
from pf_tracker.fight.summary import Summary

_TICK = timedelta(microseconds=1)


def new_id() -> str:
    return os.urandom(8).hex()


def time_after(latest: datetime) -> datetime:
    """Now or, if the clock is behind, just after `latest`."""
    return max(datetime.now().astimezone(), latest + _TICK)


class Marks(tuple[str, ...]):
    """A file has them in one string, which is several times as quick to read as a list."""


@frozen(repr=False)
class Source:
    """The very party that one fight gave. Whatever is not known is empty."""

    fight: str = ""
    mark: str = ""
    saved: datetime | None = None
    writer: str = ""
    """These tell whether the file at hand went on from the copy that gave the party."""
    before: Marks = Factory(Marks)
    """The states that it came after, nearest first, so that the line holds across fights that are deleted."""


@frozen(repr=False)
class Inherited:
    """What an upgrade keeps of how the party was known before, since other files may still name it so."""

    mark: str
    changed: datetime
    horizon: datetime | None = None
    stands_for: str = ""
    """The mark that the same state would have now."""


@frozen(repr=False)
class Lineage:
    """Where a fight stands in the party's line."""

    mark: str = ""
    """Names the party as this fight has it. Like a commit's hash, it covers the state that it came from."""
    took: Source | None = None
    played: bool = False
    """Whether the party is its own. A fight that is only prepared has merely borrowed it."""
    choice: str = ""
    """New each time that the GM makes this the campaign's line, so that no earlier choice can have set it aside."""
    sets_aside: Marks = Factory(Marks)
    inherited: Inherited | None = None


@frozen(kw_only=True, repr=False)
class Header:
    id: str
    """Every copy of a fight has the same one."""
    rules: str
    name: str
    automatic_name: str = ""
    """Such as "Fight 4", while it goes by an encounter's name instead."""
    created: datetime
    saved: datetime
    """It goes up with each save of the file, whatever the clock says."""
    branch_of: str = ""
    shown: bool = False
    """The GM has put it on the players' view."""
    title_shown: bool = False
    put_up: datetime | None = None
    """When the GM last showed it."""
    first_turn: datetime | None = None
    last_turn: datetime | None = None
    """When turns were taken at the table. Undoing and fixing move neither. Where one is missing, `saved` stands in."""
    moves: Marks = Factory(Marks)
    """One for each of the latest undos, redos and choices, oldest first. The steps alone do not show those."""
    writers: dict[str, datetime] = Factory(dict)
    """The last save that it has from each folder of each computer."""
    planned: tuple[str, ...] = ()
    """The ids of the steps of the GM's plan that were played in it."""
    party: Lineage = Lineage()
    settings: dict[str, Any] = Factory(dict)
    summary: Summary = Factory(Summary)
    notebook: Notebook = Factory(Notebook)

    @property
    def writer(self) -> str:
        return next((writer for writer, saved in self.writers.items() if saved == self.saved), "")

    def includes_save(self, saved: datetime, writer: str) -> bool:
        """A writer's times are compared only with its own."""
        return (last := self.writers.get(writer) if writer else self.saved) is not None and last >= saved

    def following(self, before: str, title: str) -> "Header":
        """Once its steps' title has gone from `before` to `title`. A name that the GM gave stays."""
        automatic = self.automatic_name if self.name == before else ""
        if not automatic and re.fullmatch(r"Fight \d+", self.name):
            automatic = self.name
        if not automatic:
            return self
        return replace(self, name=title or automatic, automatic_name=automatic if title else "", title_shown=False)

    @property
    def started(self) -> bool:
        return self.summary.outcome != "setup"

    @property
    def has_had_a_turn(self) -> bool:
        """One that was ended without being started has not."""
        return self.summary.rounds > 0

    @property
    def finished(self) -> bool:
        return self.summary.outcome not in ("setup", "running")


def new_header(rules: str, name: str, created: datetime, settings: dict[str, Any]) -> Header:
    return Header(id=new_id(), rules=rules, name=name, created=created, saved=created, settings=settings)

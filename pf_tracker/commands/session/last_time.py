"""Gathering where the campaign stands, for the empty Foes pane and for `last-time`."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from pf_tracker.campaign.journal import Journal
from pf_tracker.campaign.last_evening import goes_on
from pf_tracker.campaign.saves import Listing
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.commands.session.plan import Plan
from pf_tracker.commands.session.untaken import evening_in, untaken
from pf_tracker.errors import Refused
from pf_tracker.views import last_time

_MOST_NOTES = 3


class Gathered(NamedTuple):
    title: str
    matters: list[last_time.Matter]
    """Those that have any points."""
    has_begun: bool
    """Whether anything has been played, planned or noted, or any time has passed."""


def gather_last_time(opened: OpenFight, plan: Plan, listing: Listing, with_open_fight: bool = False) -> Gathered:
    rules, fight = opened.game.id, opened.fight
    evening = evening_in(opened, plan, listing, with_open_fight)
    fights = [(entry.header.name, entry.header.summary) for entry in evening]
    journal = Journal(opened.campaign.saved, opened.file, listing)
    story = [
        last_time.next_up(_planned(plan)),
        last_time.pinned([note.text for note in journal.pinned(rules)]),
        last_time.played(fights),
        last_time.latest([note.text for note in journal.latest(rules, _MOST_NOTES)]),
        last_time.game_time(fight),
    ]
    matters = [
        *story,
        *last_time.loose_ends(opened.game, fight),
        last_time.not_taken([find.words for find in untaken(opened, plan, evening, listing)]),
    ]
    is_past = evening and not goes_on(evening, datetime.now().astimezone())
    return Gathered(
        last_time.heading(evening[0].header.first_turn or evening[0].header.saved if is_past else None),
        [matter for matter in matters if matter.points],
        any(matter.points for matter in story),
    )


def _planned(plan: Plan) -> list[str]:
    with suppress(Refused):  # The workbench says what is wrong with it.
        return [step.name for step in plan.left()] if plan.is_followed else []
    return []


def last_time_text(opened: OpenFight, plan: Plan) -> str:
    title, matters, _ = gather_last_time(opened, plan, opened.campaign.saved.listing(), with_open_fight=True)
    return last_time.in_full(title, matters)

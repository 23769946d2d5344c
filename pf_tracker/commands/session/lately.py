"""Gathering where the campaign stands, for the empty Foes pane and for `last-time`."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from pf_tracker.campaign.content_files import key_of
from pf_tracker.campaign.journal import Journal
from pf_tracker.campaign.last_evening import goes_on, last_evening
from pf_tracker.campaign.saves import Listing
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.commands.session.plan import Plan
from pf_tracker.errors import Refused
from pf_tracker.game.carrying import entries
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.header import Header
from pf_tracker.views import last_time

_MOST_NOTES = 3


class Lately(NamedTuple):
    title: str
    matters: list[last_time.Matter]
    """Those that have any points."""
    has_begun: bool
    """Whether anything has been played, planned or noted, or any time has passed."""


def lately(opened: OpenFight, plan: Plan, listing: Listing, with_open_fight: bool = False) -> Lately:
    rules, fight, own = opened.game.id, opened.fight, opened.file.header

    def counts(header: Header) -> bool:
        is_in_line = plan.is_followed and header.rules == rules and not header.branch_of
        return is_in_line and header.started and (with_open_fight or header.id != own.id)

    evening = last_evening(listing, counts)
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
        last_time.not_taken(_untaken(evening, journal, rules)),
    ]
    is_past = evening and not goes_on(evening, datetime.now().astimezone())
    return Lately(
        last_time.heading(evening[0].header.first_turn or evening[0].header.saved if is_past else None),
        [matter for matter in matters if matter.points],
        any(matter.points for matter in story),
    )


def _untaken(evening: list[Entry], journal: Journal, rules: str) -> list[str]:
    """The latest fight's first, less what `give` has since handed out in the same words."""
    won = [(entry.header, words) for entry in reversed(evening) for words in entry.header.summary.treasure]
    for page in reversed(journal.fights) if won else ():
        if page.header.rules != rules:
            continue
        for thing in (key_of(thing) for things in page.notebook.given for thing in entries(things)):
            earlier = (find for find in won if _began(find[0]) <= _began(page.header))
            if handed_out := next((find for find in earlier if key_of(find[1]) == thing), None):
                won.remove(handed_out)
    return [words for _, words in won]


def _began(header: Header) -> datetime:
    return header.first_turn or header.saved


def _planned(plan: Plan) -> list[str]:
    with suppress(Refused):  # The workbench says what is wrong with it.
        return [step.name for step in plan.left()] if plan.is_followed else []
    return []


def lately_text(opened: OpenFight, plan: Plan) -> str:
    title, matters, _ = lately(opened, plan, opened.campaign.saved.listing(), with_open_fight=True)
    return last_time.in_full(title, matters)

"""Which fights were played at one sitting, worked out from their headers."""

from collections.abc import Callable
from datetime import datetime, timedelta

from pf_tracker.campaign.saves import Listing
from pf_tracker.campaign.turned_down import TurnedDown
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.header import Header

_LONGEST_BREAK = timedelta(hours=6)


def last_evening(listing: Listing, counts: Callable[[Header], bool]) -> list[Entry]:
    """The fight that last had a turn and those before it, back to a long break, in the order that they started.

    Those that a choice turned down are left out, as is any that `counts` rejects.
    """
    turned_down = TurnedDown(listing).fights
    earlier = [entry for entry in listing.fights if counts(entry.header) and entry.path not in turned_down]
    earlier.sort(key=_last_turn)
    evening = [earlier.pop()] if earlier else []
    while earlier and _last_turn(evening[-1]) - _last_turn(earlier[-1]) < _LONGEST_BREAK:
        evening.append(earlier.pop())
    return sorted(evening, key=lambda entry: entry.header.first_turn or entry.header.saved)


def goes_on(evening: list[Entry], now: datetime) -> bool:
    """Whether a fight played now would belong to it."""
    return any(now - _last_turn(entry) < _LONGEST_BREAK for entry in evening)


def _last_turn(entry: Entry) -> datetime:
    return entry.header.last_turn or entry.header.saved

"""What each combatant did and suffered."""

from collections import Counter
from typing import NamedTuple

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant
from pf_tracker.views.events import loses_a_step
from pf_tracker.views.exchanges import Exchanges

COLUMNS = ("Dealt", "Taken", "Stopped", "Hits", "Criticals", "Dice lost")


class Tally(NamedTuple):
    combatant: Combatant
    counts: Counter[str]

    @property
    def cells(self) -> list[str]:
        hits = f"{self.counts['Hits']}/{self.counts['attacks']}"
        return [hits if name == "Hits" else str(self.counts[name]) for name in COLUMNS]


def tallies(history: History, position: int) -> list[Tally]:
    """Those whom players roll for come first.

    Damage is the HP really lost, and temporary HP stop it as armor does. A foe's hit is a defense roll that failed.
    """
    fight = history.at(position)
    counts = {who: Counter[str]() for who in fight.roster}
    for step in history.in_effect(0, position):
        for attacker, _, lands, critical in Exchanges(step.events).attempts:
            if attacker is not None:
                counts[attacker]["attacks"] += 1
                counts[attacker]["Hits"] += lands
                counts[attacker]["Criticals"] += critical
        for event in step.events:
            if isinstance(event, e.Damaged):
                lost = event.before - event.after
                counts[event.who]["Taken"] += lost
                counts[event.who]["Stopped"] += event.stopped + event.absorbed
                if event.other is not None and event.other != event.who:
                    counts[event.other]["Dealt"] += lost
            elif isinstance(event, e.UseDieSet) and loses_a_step(event):
                counts[event.who]["Dice lost"] += 1
    present = {combatant.id for combatant in fight.in_order()}
    fought = (combatant for who, combatant in fight.roster.items() if +counts[who] or who in present)
    return [Tally(one, +counts[one.id]) for one in sorted(fought, key=lambda combatant: not combatant.by_player)]

"""Readings of events that the log, the tallies and the players' story share."""

from typing import Literal

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.monsters.vocabulary import score_name
from pf_tracker.text import money_text

Remark = e.Told | e.CalledFor | e.Gained | e.Advanced | e.Drained
"""The events that are a sentence by themselves, the same for the GM and the players."""


def loses_a_step(event: e.UseDieSet) -> bool:
    """Whether play wore the die down."""
    if event.die is None:
        return False
    return event.die.sides < event.roll.faces[0].sides if event.roll and event.roll.faces else not event.die.sides


def is_secret(event: e.Event) -> bool:
    return event.audience == "secret"


def remark_text(fight: Fight, remark: Remark) -> str:
    name = "" if remark.who is None else fight[remark.who].name
    match remark:
        case e.Gained(_, things):
            parts = [f"now carries {', '.join(things)}"] * bool(things)
            parts += [f"gains {money_text(remark.money, remark.currency)}"] * bool(remark.currency)
            return f"{name} {' and '.join(parts)}."
        case e.Drained(_, what, amount, left):
            return f"{name} is drained of {amount} {score_name(what)}, to {left}."
        case e.Advanced(_, level):
            return f"{name} reaches level {level}."
    other = "" if remark.other is None else fight[remark.other].name
    return f"{name} {remark.text.replace('{other}', other)}".strip()


def loot_of(loot: e.Gained) -> list[str]:
    return [*loot.things, *[money_text(loot.money, loot.currency)] * bool(loot.currency)]


def tone_for(combatant: Combatant, good_for_them: bool) -> Literal["good", "bad"]:
    """From the players' side, which a charmed character is still on."""
    return "good" if good_for_them == combatant.by_player else "bad"

"""Spending a character's picks, within the book's limits."""

from collections.abc import Sequence
from typing import Any

from pf_tracker.errors import Refused
from pf_tracker.fields import Values
from pf_tracker.fight.model import Combatant
from pf_tracker.game import editing
from pf_tracker.game.play import Play
from pf_tracker.game.sheets import Picks, Sheets
from pf_tracker.game.verbs import Option
from pf_tracker.text import listed, quoted, title

_FEW = 4


def unspent(sheets: Sheets[Any, Any], combatant: Combatant) -> list[Picks]:
    """The lists in which they have something left to choose. A monster has none."""
    if not combatant.is_character:
        return []
    return [picks for picks in sheets.picks(sheets.character_values(combatant)) if picks.left]


def in_words(unspent: Sequence[Picks]) -> str:
    """Such as `6 in skills and 2 in moves`."""
    return " and ".join(f"{picks.left} in {picks.field}" for picks in unspent)


def options(sheets: Sheets[Any, Any], combatant: Combatant) -> list[Option]:
    """The way to the screen's form, if there is anything to choose in it."""
    lists = unspent(sheets, combatant) if combatant.status != "dead" else []
    return [Option(f"{combatant.name}'s picks", f"picks {quoted(combatant.name)}", in_words(lists))] if lists else []


def require_unspent(sheets: Sheets[Any, Any], character: Combatant) -> list[Picks]:
    if not (lists := unspent(sheets, character)):
        raise Refused(f"{character.name} has nothing left to choose.", advice="`set` takes whatever you say.")
    return lists


def require_legal(sheets: Sheets[Any, Any], values: Values) -> None:
    """Refuse a new character whose lists could not have been picked one entry at a time."""
    for place, picks in enumerate(sheets.picks(values)):
        entries = values.get(picks.field, ())
        for count, name in enumerate(entries):
            if name not in (so_far := sheets.picks(values | {picks.field: entries[:count]})[place]).choices:
                raise _not_allowed(name, [so_far], picks.field)


def _not_allowed(name: str, lists: Sequence[Picks], field: str = "") -> Refused:
    legal = [choice for picks in lists for choice in picks.choices]
    instead = f"Left to choose: {in_words(lists)}" + (f", from {listed(legal)}." if len(legal) <= _FEW else ".")
    return Refused(f"The book does not allow {name} now. {instead if legal else 'No picks are left.'}", field=field)


def pick(play: Play, who: Combatant, choice: Sequence[str]) -> None:
    sheets = play.rules.sheets
    for name in choice:
        lists = require_unspent(sheets, who := play.now(who))
        if not (picks := next((picks for picks in lists if name in picks.choices), None)):
            raise _not_allowed(name, lists)
        held = sheets.character_values(who).get(picks.field, ())
        editing.rewrite(play, who, {picks.field: (*held, name)})
        play.tell(who, f"picks {title(name)}.")

"""Spending a character's picks, within the book's limits."""

from collections.abc import Sequence
from typing import Any

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.game import editing
from pf_tracker.game.play import Play
from pf_tracker.game.sheets import Picks, Sheets
from pf_tracker.text import listed, title


def unspent(sheets: Sheets[Any, Any], combatant: Combatant) -> list[Picks]:
    """The lists in which they have something left to choose. A monster has none."""
    if not combatant.is_character:
        return []
    return [picks for picks in sheets.picks(sheets.character_values(combatant)) if picks.left]


def in_words(unspent: Sequence[Picks]) -> str:
    """Such as `6 in skills and 2 in moves`."""
    return " and ".join(f"{picks.left} in {picks.field}" for picks in unspent)


def pick(play: Play, who: Combatant, choice: Sequence[str]) -> None:
    sheets = play.rules.sheets
    for name in choice:
        lists = unspent(sheets, who := play.now(who))
        if not lists:
            raise Refused(f"{who.name} has nothing left to choose.", advice="`set` takes whatever you say.")
        if not (picks := next((picks for picks in lists if name in picks.choices), None)):
            legal = [legal for picks in lists for legal in picks.choices]
            raise Refused(f"The book does not let {who.name} pick {name} now, only {listed(legal) or 'nothing'}.")
        held = sheets.character_values(who).get(picks.field, ())
        editing.rewrite(play, who, {picks.field: (*held, name)})
        play.tell(who, f"picks {title(name)}.")

"""Choosing characters' sheets, and writing them as a page to print."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.storage.disk import file_stem, unused, write_new
from pf_tracker.text import folded, listed, unknown
from pf_tracker.views.players.sheet import players_sheet
from pf_tracker.views.sheet_page import sheets_page


def characters_named(fight: Fight, words: Iterable[str]) -> list[Combatant]:
    """Each word is `party`, a name, or the start of only one. The party is those who are alive."""
    if not (characters := fight.characters()):
        raise Refused("There are no characters yet.", advice="`P` in the tracker makes one.")
    return list({one.id: one for word in words for one in _meant_by(characters, word)}.values())


def _meant_by(characters: Sequence[Combatant], word: str) -> list[Combatant]:
    if (wanted := folded(word)) == "party":
        return [character for character in characters if character.status != "dead"] or list(characters)
    fitting = [character for character in characters if folded(character.name) == wanted]
    fitting = fitting or [character for character in characters if folded(character.name).startswith(wanted)]
    if not fitting:
        raise unknown("character", word, [character.name for character in characters])
    if len(fitting) > 1:
        raise Refused(f"'{word}' could be {listed([character.name for character in fitting])}.")
    return fitting


def write_page(session: Session, characters: Sequence[Combatant]) -> Path:
    """To a new file among the campaign's."""
    stem = file_stem(characters[0].name) if len(characters) == 1 else "party"
    path = unused(session.campaign.home / "sheets" / f"{stem}.html")
    write_new(path, sheets_page([players_sheet(session.game, session.fight, character) for character in characters]))
    return path

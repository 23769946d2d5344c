"""A cue in words, with people by the names that they have now."""

from collections.abc import Callable

from pf_tracker.fight import cues
from pf_tracker.fight.cues import Cue
from pf_tracker.fight.model import Fight
from pf_tracker.game.cue_words import deed_words, moment_words
from pf_tracker.text import quoted


def _names(fight: Fight, cue: Cue, written: Callable[[str], str] = str) -> dict[int, str]:
    mentioned = (mention.who for mention in (*cue.mentions, *cue.aside_mentions))
    return {who: written(fight[who].name) for who in mentioned if who in fight.roster}


def cue_text(fight: Fight, cue: Cue) -> str:
    """Its command or its reminder. It is for reading: its command is taken as it was written."""
    return cues.text_with(cue, _names(fight, cue))


def cue_words(fight: Fight, cue: Cue) -> str:
    """All that it says and does."""
    if cue.action == "say":
        return cue_text(fight, cue)
    return deed_words(cues.text_with(cue, _names(fight, cue, quoted)), cues.aside_with(cue, _names(fight, cue)))


def cue_moment(fight: Fight, cue: Cue) -> str:
    return moment_words(cue, "" if cue.who is None else fight[cue.who].name)

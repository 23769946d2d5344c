"""A cue in words, with people by the names that they have now."""

from pf_tracker.fight import cues
from pf_tracker.fight.model import Cue, Fight


def cue_text(fight: Fight, cue: Cue) -> str:
    """What it says or does."""
    mentioned = (fight[mention.who] for mention in cue.mentions if mention.who in fight.roster)
    return cues.text_with(cue, {combatant.id: combatant.name for combatant in mentioned})


def cue_moment(fight: Fight, cue: Cue) -> str:
    return cues.moment_text(cue, "" if cue.who is None else fight[cue.who].name)

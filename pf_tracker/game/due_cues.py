"""Seeing when a cue's moment has come."""

from collections.abc import Container, Iterator

from pf_tracker.fight.cues import Cue, only_about
from pf_tracker.fight.model import Combatant, Fight


def falling_due(fight: Fight) -> Iterator[Cue]:
    for cue in fight.cues.values():
        has_fallen = cue.fell_in == fight.round if cue.moment == "each-round" else cue.fell_in is not None
        if not has_fallen and cue.id not in fight.due and _has_come(fight, cue) and not is_void(fight, cue):
            yield cue


def overtaken(fight: Fight, changed: Container[int]) -> Iterator[tuple[Cue, Combatant]]:
    """A second phase that was still waiting when the monster fell. To take it now would raise them."""
    for cue in map(fight.cues.__getitem__, fight.due):
        is_a_phase = cue.moment == "below-half" and cue.action == "do" and cue.text.lower().startswith("become ")
        changing = cue.mentions[0].who if cue.mentions else cue.who
        if is_a_phase and changing is not None and changing in changed and not fight[changing].hp:
            yield cue, fight[changing]


def is_void(fight: Fight, cue: Cue) -> bool:
    """It only does something, and to someone who has been removed, so it could never be taken."""
    return cue.action == "do" and not cue.aside and only_about(cue, fight.order) is None


def _has_come(fight: Fight, cue: Cue) -> bool:
    if cue.moment == "rolled":
        return True
    if fight.phase == "ended":
        return False
    who = None if cue.who is None else fight[cue.who]
    if who and who.id not in fight.order:
        return False
    if who and cue.own and fight.phase == "setup" and who.stays:
        return False  # An ally who arrives hurt may yet rest.
    match cue.moment:
        case "round" | "each-round":
            return fight.round >= max(1, cue.number) and not (who and not who.up)
        case "half-down" | "first-down":
            foes = [foe for foe in fight.roster.values() if foe.own_side == "foes" and not foe.benched]
            out = sum(not foe.up for foe in foes)
            return out > 0 and (cue.moment == "first-down" or out >= sum(not fight.is_gone(foe) for foe in foes))
        case "down":
            return who is not None and who.status in ("down", "dead")
        case "below-half":
            return who is not None and who.up and 2 * who.hp < who.max_hp
        case "below":
            return who is not None and who.hp < cue.number

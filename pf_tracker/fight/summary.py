"""What a save says of its fight ahead of the steps."""

from collections import Counter

from attrs import frozen

from pf_tracker.fight.model import Fight, Find


@frozen(repr=False)
class Summary:
    """A fight at a glance. Each save holds one, so that listing fights need read no steps."""

    party: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    rounds: int = 0
    outcome: str = "setup"
    treasure: tuple[Find, ...] = ()
    """What was won or found, and nobody has taken."""
    foes_due: bool = False
    """A table has given foes, who have not been brought in."""


def summarize(fight: Fight) -> Summary:
    foes = Counter(foe.kind for foe in fight.present("foes") if not foe.is_character)
    return Summary(
        tuple(member.name for member in fight.party()),
        tuple(f"{kind} ×{count}" if count > 1 else kind for kind, count in foes.items()),
        fight.round,
        fight.result or fight.phase,
        fight.treasure_to_take,
        any(fight.cues[due].moment == "rolled" for due in fight.due),
    )

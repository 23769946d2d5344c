"""A fight as one screen shows it, and the parts that all its panels draw alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.steps import Step
from pf_tracker.game import turns
from pf_tracker.game.ruleset import Game
from pf_tracker.ui.toolkit.rows import Row, Span

SMALLEST_PACK = 3
OUT_MARKS = {"down": "✗", "dead": "✗", "fled": "→", "surrendered": "⚑"}


class Picture(NamedTuple):
    game: Game
    fight: Fight
    selected: int | None = None
    picking: bool = False
    """The next key is a tag, so the tags stand out."""
    changes: Mapping[int, int] = MappingProxyType({})
    """What the last step did to each one's HP."""
    up_next: int | None = None

    def after(self, step: Step | None) -> "Picture":
        """With what follows from the fight and its last step filled in."""
        changes = Counter[int]()
        for event in step.events if step else ():
            if isinstance(event, e.Damaged | e.Healed):
                changes[event.who] += event.after - event.before
        coming = turns.up_next(self.game.rules, self.fight)
        return self._replace(changes=changes, up_next=coming.id if coming and coming.id != self.fight.active else None)

    def turns_to_come(self) -> list[Combatant]:
        """The rest of this round, then the start of the next."""
        fight = self.fight
        if fight.phase != "running":
            return []
        others = [one for one in fight.in_order() if one.id != fight.active]
        return sorted(
            filter(self.game.rules.takes_turns, others), key=lambda one: (one.id in fight.done, one.id in fight.delayed)
        )

    def tag(self, combatant: Combatant) -> Span:
        role = "key chosen" if self.picking else "key" if in_play(combatant) else "dim"
        return Span(combatant.tag, role, combatant.id)

    def name(self, combatant: Combatant) -> Span:
        role = "strong accent" if combatant.id == self.fight.active else "" if in_play(combatant) else "dim"
        chosen = " chosen" if combatant.id == self.selected else ""
        return Span(combatant.name, role + chosen, combatant.id)

    def opening(self, combatant: Combatant, tag_width: int = 0) -> Row:
        """A pointer at whoever is acting, a hollow one at whoever is next, and the tag."""
        who, tag = combatant.id, self.tag(combatant)
        pointer = "▶" if who == self.fight.active else "▷" if who == self.up_next else " "
        return [Span(pointer.ljust(1 + tag_width - len(tag.text)), "key", who), tag, Span(" ", "", who)]


def in_play(combatant: Combatant) -> bool:
    return combatant.up and not combatant.benched


def pack_name(pack: Sequence[Combatant]) -> str:
    """With how many still stand or, once none does, how many there were."""
    return f"{pack[0].kind} ×{sum(member.up for member in pack) or len(pack)}"

"""Advantage and disadvantage on the rolls against a monster."""

from collections.abc import Iterator, Sequence

from pf_tracker.fields import Field
from pf_tracker.fight.model import Combatant, opposite
from pf_tracker.game.abilities.ability import MonsterAbility
from pf_tracker.game.check import Adjustments, Check
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Fact
from pf_tracker.game.rulings import MIRRORED
from pf_tracker.monsters.stat_blocks import ROLLS, StatBlock, block_of
from pf_tracker.monsters.vocabulary import joined, score_name

_IN_A_SENTENCE = {"attack": "attacks on it", "defense": "defense against it", "save": "saves against it"}


class Edge(MonsterAbility):
    """Where the monster rolls instead, what makes it hard to hit gives it advantage in defense, and so on."""

    def is_in(self, block: StatBlock) -> bool:
        return bool(block.advantage or block.disadvantage)

    def fields(self, scores: Sequence[str]) -> Sequence[Field]:
        rolls = ROLLS | dict.fromkeys(scores, "Any roll of this against it.")
        return [
            Field(edge, "list", f"rolls against it that have {edge}", choices=rolls, descriptions=rolls)
            for edge in ("advantage", "disadvantage")
        ]

    def facts(self, block: StatBlock) -> Iterator[Fact]:
        for label, rolls in (("Advantage on", block.advantage), ("Disadvantage on", block.disadvantage)):
            if names := [_IN_A_SENTENCE.get(roll) or f"{score_name(roll)} rolls against it" for roll in rolls]:
                yield Fact(label, joined(names, "and"), "ability")

    def rolled_against(self, play: Play, bearer: Combatant, check: Check) -> None:
        names = check.names
        if not names.isdisjoint(block_of(bearer).advantage):
            check.advantages.append(bearer.kind)
        if not names.isdisjoint(block_of(bearer).disadvantage):
            check.disadvantages.append(bearer.kind)

    def before_check(self, play: Play, bearer: Combatant, check: Check) -> None:
        if MIRRORED.get(check.kind) in block_of(bearer).disadvantage:
            check.advantages.append(bearer.kind)
        if MIRRORED.get(check.kind) in block_of(bearer).advantage:
            check.disadvantages.append(bearer.kind)


def initiative_edge(play: Play, combatant: Combatant) -> Adjustments:
    """What the opponents' stat blocks and conditions do to this combatant's initiative. One for `once` is used up."""
    helping, hindering = dict[str, None](), dict[str, None]()
    for other in play.fight.standing(opposite(combatant.side)):
        if isinstance(block := other.sheet, StatBlock) and (block.advantage or block.disadvantage):
            helping |= {other.kind: None} if "initiative" in block.advantage else {}
            hindering |= {other.kind: None} if "initiative" in block.disadvantage else {}
        for condition in other.conditions:
            if "initiative" in (*condition.adv, *condition.dis) and not other.by_player:
                helping |= {condition.name: None} if "initiative" in condition.adv else {}
                hindering |= {condition.name: None} if "initiative" in condition.dis else {}
                if condition.once:
                    play.clear(other, condition.name)
    return Adjustments({}, {}, tuple(helping), tuple(hindering))

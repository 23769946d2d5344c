"""Damage types that do nothing, half or double."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from pf_tracker.fields import Field
from pf_tracker.fight.model import Combatant
from pf_tracker.game.abilities.ability import MonsterAbility
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Fact
from pf_tracker.monsters.stat_blocks import StatBlock, block_of
from pf_tracker.monsters.vocabulary import GameWords, plus_of

_HURT = "(?:hit|hurt|harmed|damaged|injured)"


class Resistance(MonsterAbility):
    phrases = (
        ("immune", "(?:immune to|unharmed by) <types>"),
        ("resists", "(?:resists|resistant to|(?:takes? )?half damage from) <types>"),
        ("vulnerable", "(?:vulnerable to|(?:takes? )?double damage from) <types>"),
        ("hurt_only_by", f"(?:(?:can )?only (?:be )?{_HURT}|{_HURT} only) by <types>"),
        ("hurt_only_by", "only <types> can (?:hit|hurt|harm|damage) (?:it|them)"),
    )
    telltales = ("immune", "harmed", "resist", "damage from", "vulnerable", "only")
    type_lists = ("immune", "resists", "vulnerable", "hurt_only_by")

    def is_in(self, block: StatBlock) -> bool:
        return bool(block.immune or block.resists or block.vulnerable or block.hurt_only_by)

    def fields(self, scores: Sequence[str]) -> Sequence[Field]:
        return (
            Field("immune", "list", "damage types, or conditions, that do nothing to it"),
            Field("resists", "list", "damage types that deal half"),
            Field("vulnerable", "list", "damage types that deal double"),
            Field("hurt_only_by", "list", "the only damage types that hurt it, such as silver, or +2 for a weapon"),
        )

    def suggestions(self, game: GameWords) -> Mapping[str, Mapping[str, str]]:
        return {**super().suggestions(game), "immune": {**game.damage_types, **game.conditions}}

    def facts(self, block: StatBlock) -> Iterator[Fact]:
        lists = {"Hurt only by": block.hurt_only_by, "Immune to": block.immune}
        for label, types in (lists | {"Half from": block.resists, "Double from": block.vulnerable}).items():
            if types:
                yield Fact(label, ", ".join(map(_type_name, types)), "ability")

    def weaknesses(self, block: StatBlock) -> Iterable[str]:
        return (*block.hurt_only_by, *block.vulnerable)

    def before_blow(self, play: Play, bearer: Combatant, blow: Blow) -> Blow:
        return blow.by_part(partial(_resisted, block_of(bearer)))


def _resisted(block: StatBlock, part: Blow) -> Blow:
    counts_as = part.types

    def is_among(types: Sequence[str]) -> bool:
        """`non-magic` is every other type, and none."""
        others = (name.removeprefix("non-") for name in types if name.startswith("non-"))
        return not counts_as.isdisjoint(types) or any(name not in counts_as for name in others)

    if is_among(block.immune) or (block.hurt_only_by and counts_as.isdisjoint(block.hurt_only_by)):
        return part.ignored()
    if is_among(block.resists):
        part = part.rescaled(part.amount // 2, "resisted")
    return part.rescaled(2 * part.amount, "×2 vulnerable") if is_among(block.vulnerable) else part


def _type_name(name: str) -> str:
    if plus_of(name):
        return f"weapons of {name} or better"
    return f"all but {name.removeprefix('non-')}" if name.startswith("non-") else name


_RESISTANCE = Resistance()


def has_resistances(combatant: Combatant) -> bool:
    return isinstance(combatant.sheet, StatBlock) and _RESISTANCE.is_in(combatant.sheet)


def share_taken(play: Play, target: Combatant, magic: bool, plus: int = 0) -> float:
    """How much of a blow with no type gets past their resistances."""
    if not has_resistances(target):
        return 1
    return _RESISTANCE.before_blow(play, target, Blow(100, magic=magic, plus=plus)).amount / 100

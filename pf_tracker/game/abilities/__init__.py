"""The abilities that a stat block gives as data in every game, one to a file."""

from collections.abc import Sequence

from pf_tracker.fields import Field
from pf_tracker.fight.model import Sheet
from pf_tracker.game.abilities.ability import MonsterAbility
from pf_tracker.game.abilities.edge import Edge
from pf_tracker.game.abilities.limited_attacks import LimitedAttacks
from pf_tracker.game.abilities.regeneration import Regeneration
from pf_tracker.game.abilities.resistance import Resistance
from pf_tracker.game.conditions import Lingering
from pf_tracker.game.play import Ability
from pf_tracker.game.rulings import Rulings
from pf_tracker.monsters.stat_blocks import StatBlock

ABILITIES: tuple[MonsterAbility, ...] = (Regeneration(), Resistance(), LimitedAttacks(), Edge())
"""In the order that they act, and that the stat block and its form show them."""
TYPE_LISTS = tuple(name for ability in ABILITIES for name in ability.type_lists)


def abilities_of(block: StatBlock) -> list[MonsterAbility]:
    return [ability for ability in ABILITIES if ability.is_in(block)]


def common_abilities(sheet: Sheet) -> list[Ability]:
    """What acts for this sheet in every game."""
    return [Lingering(), Rulings(), *(abilities_of(sheet) if isinstance(sheet, StatBlock) else ())]


def ability_fields(scores: Sequence[str]) -> Sequence[Field]:
    """What every game's `monster_fields` end with. `scores` are its stat block's."""
    return (
        Field("attacks", "list", "2 claws d6, breath 3d6 fire save SCORE for half recharge 5"),
        *(field for ability in ABILITIES for field in ability.fields(scores)),
        Field("traits", "lines", "Stench: what the GM narrates; Acid blood (when hurt): …"),
        Field("cues", "lines", "below half do flee self; down say it bursts"),
        Field("pack", "dice", "how many come together", low=1),
        Field("fights", "text", "how it fights, in a line"),
        Field("found", "list", "where it is met: canals, ruins"),
        Field("notes", "text", "anything else, in your own words"),
    )


def damage_types_named(block: StatBlock) -> list[str]:
    """Those that it deals, and those that its abilities speak of."""
    dealt = (name for attack in block.attacks for name in (attack.type, attack.plus_type, attack.extra_type) if name)
    return [*dealt, *(name.removeprefix("non-") for key in TYPE_LISTS for name in getattr(block, key))]

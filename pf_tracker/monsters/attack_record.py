"""A monster's attack as plain data. Its fields are part of the save format and of GMs' files."""

from functools import cached_property

from attrs import field, frozen
from attrs.converters import optional

from pf_tracker import limits
from pf_tracker.dice import RESULTS, Expression
from pf_tracker.records import between
from pf_tracker.text import slug

DOWN, DEAD = "down", "dead"
"""As an attack's effect, these are no conditions: they fell or kill."""
RECHARGE_DIE = 6
BEST_NATURAL = 20
_SAID_OF_ANY_ATTACK = frozenset(("adv", "dis", *RESULTS))


@frozen(init=False, repr=False, eq=False, slots=False)
class AttackRecord:
    """What the clauses read. Every real one is an `Attack`, which knows the clauses in turn."""

    name: str
    damage: Expression | None = None
    flat: int | None = None
    """The damage where it is not rolled."""
    ranged: bool = False
    count: int = field(default=1, validator=between(1, limits.ATTACKS))
    type: str = field(default="", converter=slug)
    save: str | None = field(default=None, converter=optional(slug))
    """A pass halves the damage if `half`, and avoids the `effect`, `extra` and `drain`."""
    half: bool = False
    """An area: there is no defense roll, and every target saves against one roll of the damage."""
    no_defense: bool = False
    """A gaze: there is no defense roll, and no damage unless it is given."""
    effect: str = field(default="", converter=slug)
    rounds: Expression | None = None
    ongoing: Expression | None = None
    """What the effect deals each turn."""
    save_ends: bool = False
    extra: Expression | None = None
    extra_type: str = field(default="", converter=slug)
    plus: Expression | None = None
    """More damage that the save does not avoid. Where there is no save, `extra` holds it."""
    plus_type: str = field(default="", converter=slug)
    drain: str = field(default="", converter=slug)
    drain_by: Expression = Expression((), 1)
    if_all_hit: Expression | None = None
    on_natural: int | None = field(default=None, validator=between(1, BEST_NATURAL))
    """A hit adds `on_natural_damage` from this face up, counting 20 as the monster's best in every game."""
    on_natural_damage: Expression | None = None
    targets: Expression | None = None
    """How many an area or a gaze catches."""
    sure_against: str = field(default="", converter=slug)
    """Someone with this condition is hit without a roll."""
    once_a_round: bool = False
    recharge: int | None = field(default=None, validator=between(1, RECHARGE_DIE))
    uses: int | None = field(default=None, validator=between(1, limits.NUMBER))
    alternative: bool = False
    """It begins another routine, used in place of the attacks before it."""
    note: str = ""

    @cached_property
    def word(self) -> str:
        """What names it in a command."""
        return f"{word}-attack" if (word := slug(self.name)) in _SAID_OF_ANY_ATTACK else word

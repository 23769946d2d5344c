"""A monster's attack as data. Its fields are part of the save format and of GMs' files."""

from attrs import field, frozen
from attrs.converters import optional

from pf_tracker import limits
from pf_tracker.dice import RESULTS, Expression
from pf_tracker.errors import Refused
from pf_tracker.monsters.attack_words import attack_table, may_follow_dice, split_count
from pf_tracker.records import Table, between
from pf_tracker.text import slug

DOWN, DEAD = "down", "dead"
"""As an attack's effect, these are no conditions: they fell or kill."""
RECHARGE_DIE = 6
_SAID_OF_ANY_ATTACK = frozenset(("adv", "dis", *RESULTS))


@frozen
class Attack:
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
    drain: str = field(default="", converter=slug)
    drain_by: Expression = Expression((), 1)
    if_all_hit: Expression | None = None
    sure_against: str = field(default="", converter=slug)
    """Someone with this condition is hit without a roll."""
    once_a_round: bool = False
    recharge: int | None = field(default=None, validator=between(1, RECHARGE_DIE))
    uses: int | None = field(default=None, validator=between(1, limits.NUMBER))
    alternative: bool = False
    """It begins another routine, used in place of the attacks before it."""
    note: str = ""

    def __attrs_post_init__(self) -> None:
        if self.save and not (self.half or self.effect or self.extra or self.drain):
            raise Refused("a save needs something to avoid: half, an effect, extra damage or a drain.")
        if (self.half or self.save_ends) and not self.save:
            raise Refused("name the score to save with, as in: save might for half.")
        if (self.rounds or self.ongoing or self.save_ends) and self.effect in ("", DOWN, DEAD):
            raise Refused("only a condition can last, deal damage each turn or end on a save. Name one.")
        if self.rounds and self.rounds.highest < 1:
            raise Refused("rounds must be at least 1.")
        if self.recharge and self.uses:
            raise Refused("give a recharge or a number of uses, not both.")
        if self.is_narrated and not self.is_special:
            raise Refused("with no defense it needs damage, an effect, or uses to count.")
        if self.if_all_hit and (self.half or self.no_defense):
            raise Refused("`if all hit` is for attacks that roll to hit.")

    @staticmethod
    def parse(text: str) -> Table:
        return attack_table(text)

    @staticmethod
    def tidy(table: Table) -> Table:
        """In a table too, `2 claws` is two of them, and a save `or half` is for half."""
        if isinstance(name := table.get("name"), str) and "count" not in table:
            count, name = split_count(name)
            table = table | {"name": name, "count": count}
        if table.get("effect") == "half" and table.get("save"):
            table = {key: value for key, value in table.items() if key not in ("effect", "rounds")} | {"half": True}
        return table

    @property
    def word(self) -> str:
        """What names it in a command."""
        return f"{word}-attack" if (word := slug(self.name)) in _SAID_OF_ANY_ATTACK else word

    @property
    def is_special(self) -> bool:
        """Whether it is used by name, in place of the routine."""
        return bool(self.half or self.recharge or self.uses)

    @property
    def is_narrated(self) -> bool:
        """It has nothing to roll, so only its uses are counted."""
        return self.no_defense and not (self.damage or self.effect or self.extra or self.drain)

    def __str__(self) -> str:
        """In words that read back as this attack."""
        return " ".join(filter(None, [*self._opening(), *self._consequences(), *self._limits()]))

    def terse(self, damage: str) -> str:
        """What follows its name, in short phrases. `damage` stands in if it has none of its own."""
        blow = [damage if self.damage is None else "", *self._blow()]
        phrases = (" ".join(filter(None, words)) for words in (blow, self._consequences()))
        return ", ".join(filter(None, [*phrases, *self._limits()]))

    def _opening(self) -> list[str]:
        return ["or" if self.alternative else "", str(self.count) if self.count > 1 else "", self.name, *self._blow()]

    def _blow(self) -> list[str]:
        return [
            "" if self.damage is None else str(self.damage),
            "" if self.flat is None else f"({self.flat})",
            self.type if not self.type or (self.damage and may_follow_dice(self.type)) else f"type {self.type}",
            "ranged" if self.ranged else "",
            "no defense" if self.no_defense else "",
        ]

    def _consequences(self) -> list[str]:
        lasting = [str(self.rounds or ""), f"taking {self.ongoing} a turn" if self.ongoing else ""]
        effect = " ".join(filter(None, [self.effect, *lasting, "save ends" if self.save_ends else ""]))
        extra = f"{self.extra} {self.extra_type}".rstrip() if self.extra else ""
        drain = f"{self.drain_by} {self.drain}" if self.drain else ""
        if not self.save:
            return [effect and f"causes {effect}", extra and f"plus {extra}", drain and f"drains {drain}"]
        avoided = " and ".join(filter(None, [effect, extra, drain and f"lose {drain}"]))
        return [f"save {self.save}", "for half" if self.half else "", avoided and f"or {avoided}"]

    def _limits(self) -> list[str]:
        return [
            f"if all hit {self.if_all_hit}" if self.if_all_hit else "",
            f"sure against {self.sure_against}" if self.sure_against else "",
            "once a round" if self.once_a_round else "",
            f"recharge {self.recharge}" if self.recharge else "",
            "" if not self.uses else "once a fight" if self.uses == 1 else f"{self.uses} times a fight",
            f"[{self.note}]" if self.note else "",
        ]

"""A monster's attack, put together from its clauses."""

from functools import cached_property

from attrs import frozen

from pf_tracker.errors import Refused
from pf_tracker.monsters.attack_record import AttackRecord
from pf_tracker.monsters.attack_words import attack_table, may_follow_dice, split_count
from pf_tracker.monsters.clauses import CLAUSES, CONSEQUENCES, NO_DEFENSE, PLUS, SAVE
from pf_tracker.monsters.clauses.clause import Clause, Consequence, Limit
from pf_tracker.monsters.clauses.plus import with_plus_as_extra
from pf_tracker.monsters.vocabulary import spaced
from pf_tracker.records import Table


# With slots, cached properties would make every read of a field slower.
@frozen(slots=False)
class Attack(AttackRecord):
    def __attrs_post_init__(self) -> None:
        if self.save and not (self.half or self.consequences):
            raise Refused("a save needs something to avoid: half, an effect, extra damage or a drain.")
        for clause in CLAUSES:
            clause.check(self)
        if self.no_defense and self.is_narrated and not self.is_special:
            raise Refused("with no defense it needs damage, an effect, or uses to count.")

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
        return with_plus_as_extra(table)

    def spelled_out(self) -> Table:
        """Without its count, one attack that is named `2 heads` would be read as two."""
        return {} if split_count(self.name)[1] == self.name else {"count": self.count}

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return tuple(clause for clause in CLAUSES if clause.is_in(self))

    @cached_property
    def consequences(self) -> tuple[Consequence, ...]:
        """In the order that they land."""
        return tuple(clause for clause in CONSEQUENCES if clause.is_in(self))

    @cached_property
    def limits(self) -> tuple[Limit, ...]:
        return tuple(clause for clause in self.clauses if isinstance(clause, Limit))

    @cached_property
    def closing_clauses(self) -> tuple[Clause, ...]:
        """Those that stand by themselves, after the save and its consequences."""
        return tuple(clause for clause in self.clauses if clause not in (SAVE, PLUS, NO_DEFENSE, *CONSEQUENCES))

    @property
    def is_special(self) -> bool:
        """Whether it is used by name, in place of the routine."""
        return bool(self.half or self.recharge or self.uses)

    @property
    def is_narrated(self) -> bool:
        """It has nothing to roll, so only its uses are counted."""
        return self.no_defense and not (self.damage or self.plus or self.consequences)

    def __str__(self) -> str:
        """In the words that a GM would type. A name from a table may not read back, so never parse this."""
        opening = spaced(self.alternative and "or", self.count > 1 and self.count, self.name)
        return spaced(opening, self._blow(has_dice=bool(self.damage)), self._outcome(), *self._closing())

    def terse(self, damage: str) -> str:
        """What follows its name, in short phrases. `damage` stands in if it has none of its own."""
        blow = spaced(self.damage is None and damage, self._blow(has_dice=bool(self.damage or damage)))
        return ", ".join(filter(None, [blow, self._outcome(), *self._closing()]))

    def _blow(self, has_dice: bool) -> str:
        return spaced(
            self.damage,
            self.flat is not None and f"({self.flat})",
            self.type if not self.type or (has_dice and may_follow_dice(self.type)) else f"type {self.type}",
            self.ranged and "ranged",
            NO_DEFENSE.is_in(self) and NO_DEFENSE.words(self),
        )

    def _outcome(self) -> str:
        consequences = [clause for clause in self.clauses if isinstance(clause, Consequence)]
        if not self.save:
            return spaced(*(clause.words(self) for clause in consequences))
        avoided = " and ".join(clause.words_after_a_save(self) for clause in consequences)
        return spaced(self.plus and PLUS.words(self), SAVE.words(self), avoided and f"or {avoided}")

    def _closing(self) -> list[str]:
        return [*(clause.words(self) for clause in self.closing_clauses), f"[{self.note}]" if self.note else ""]

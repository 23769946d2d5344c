"""What an ability in a stat block, such as regeneration, has to say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from pf_tracker.fields import Field, Values
from pf_tracker.game.play import Ability
from pf_tracker.game.presentation import Fact
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.monsters.vocabulary import GameWords


class MonsterAbility(Ability, ABC):
    """Its values are fields of `StatBlock`, and it acts through the hooks of `Ability`.

    The hooks, and the methods that take a block, are called only for a monster that has it.
    """

    phrases: ClassVar[Sequence[tuple[str, str]]] = ()
    """For the importer: a field, and a pattern for how other people's lists say it, in lower case.

    The pattern's one group is the value: a number, or `<types>`, which stands for a list of damage types.
    """
    telltales: ClassVar[Sequence[str]] = ()
    """Every phrase holds one of these, so that the importer can pass over other sentences quickly."""
    type_lists: ClassVar[Sequence[str]] = ()
    """Those of its fields that list damage types."""

    @abstractmethod
    def is_in(self, block: StatBlock) -> bool: ...

    def fields(self, scores: Sequence[str]) -> Sequence[Field]:
        """Its keys for `add` and `set`, which are also its lines in the monster form. `scores` are the game's."""
        return ()

    def facts(self, block: StatBlock) -> Iterable[Fact]:
        """Its lines in the stat block."""
        return ()

    def applies(self, values: Values) -> Mapping[str, bool]:
        """Which of its lines the form shows, given those filled in so far. One that is left out is always shown."""
        return {}

    def suggestions(self, game: GameWords) -> Mapping[str, Mapping[str, str]]:
        """The words that the form suggests, by field."""
        return dict.fromkeys(self.type_lists, game.damage_types)

    def weaknesses(self, block: StatBlock) -> Iterable[str]:
        """What a party could use against it. The forecast plays the hooks, but says that it leaves these out."""
        return ()

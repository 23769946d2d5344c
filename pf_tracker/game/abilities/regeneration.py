"""HP regained each turn, unless the right kind of damage has stopped it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pf_tracker.dice import Expression
from pf_tracker.fields import Field, Values
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Mark
from pf_tracker.game.abilities.ability import MonsterAbility
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Fact
from pf_tracker.monsters.stat_blocks import StatBlock, block_of
from pf_tracker.monsters.vocabulary import joined

_REGENERATION_STOPPED = Mark("regeneration-stopped", "fight")
_EACH_ROUND = "(?: (?:per|a|each|every) |/)(?:round|moment)"


class Regeneration(MonsterAbility):
    phrases = (("regenerates", "regenerates? ([0-9]{1,3})(?: ?hp| hit points?)?" + _EACH_ROUND),)
    telltales = ("regenerat",)
    type_lists = ("stopped_by",)

    def is_in(self, block: StatBlock) -> bool:
        return bool(block.regenerates)

    def fields(self, scores: Sequence[str]) -> Sequence[Field]:
        return (
            Field("regenerates", help="HP regained at the start of its turn"),
            Field("stopped_by", "list", "damage types that stop its next regeneration"),
        )

    def applies(self, values: Values) -> Mapping[str, bool]:
        return {"stopped_by": bool(values.get("regenerates"))}

    def facts(self, block: StatBlock) -> Iterator[Fact]:
        stoppers = joined(block.stopped_by, "or")
        unless = f", unless {stoppers} has hurt it since its last turn" if stoppers else ""
        text = f"{block.regenerates} HP as its turn begins{unless}."
        yield Fact("Regenerates", text, "ability", brief=str(block.regenerates))

    def weaknesses(self, block: StatBlock) -> Iterable[str]:
        return block.stopped_by

    def after_blow(self, play: Play, bearer: Combatant, blow: Blow, damaged: e.Damaged) -> None:
        stoppers = block_of(bearer).stopped_by
        if any(part.amount > part.stopped and not part.types.isdisjoint(stoppers) for part in blow.parts):
            play.mark(bearer, _REGENERATION_STOPPED)

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        if bearer.marked(_REGENERATION_STOPPED):
            play.mark(bearer, _REGENERATION_STOPPED, 0)
            play.tell(bearer, "does not regenerate.")
        elif bearer.up and bearer.hp < bearer.max_hp:
            play.heal(bearer, Expression((), block_of(bearer).regenerates), "regeneration")

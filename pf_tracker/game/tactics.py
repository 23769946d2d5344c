"""The part of a game that plays both sides for the forecast, and what every game's tactics share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any, Literal, NamedTuple

from pf_tracker.dice import Expression
from pf_tracker.fight.events import Offered
from pf_tracker.fight.model import Combatant, Fight, opposite
from pf_tracker.game import routines, turns
from pf_tracker.game.abilities import abilities_of
from pf_tracker.game.play import Play
from pf_tracker.game.sheets import Book, GamePart
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.stat_blocks import StatBlock, block_of
from pf_tracker.text import quoted

Style = Literal["spread", "focus"]
STYLES: tuple[Style, ...] = ("spread", "focus")
ARMOR = "armor"
"""Among the things that are spent: points of it."""
NOT_WORTH_A_BLOW = 10**9
"""The toughness of someone whom an attack would do nothing to."""

_BLOWS_TO_FELL = 3


class Move(NamedTuple):
    """A command that needs no parsing. `run` takes the play and the arguments, and does what the command would."""

    verb: str
    run: Callable[..., object]
    arguments: tuple[Any, ...] = ()
    """Words, combatants and lists of either, in the order that they are typed."""

    @property
    def command(self) -> str:
        return " ".join(filter(None, (self.verb, *map(_typed, self.arguments))))


def _typed(argument: Any) -> str:
    if isinstance(argument, Combatant):
        return quoted(argument.name)
    if isinstance(argument, str):
        return argument
    return ("," if any(isinstance(item, Combatant) for item in argument) else " ").join(map(_typed, argument))


START, NEXT, END = Move("start", turns.start), Move("next", turns.next_turn), Move("end", turns.end)


def attack(attacker: Combatant, targets: Sequence[Combatant], words: Sequence[str] = ()) -> Move:
    return Move("attack", _attack_with_weapon if attacker.is_character else routines.attack, (attacker, targets, words))


def _attack_with_weapon(play: Play, character: Combatant, targets: Sequence[Combatant], words: Sequence[str]) -> None:
    play.rules.attack(play, character, targets, words, "")


def use(who: Combatant, thing: str, run: Callable[[Play, Combatant], None] | None = None) -> Move:
    """Giving what it does saves looking that up among all that they can use."""
    return Move("use", (lambda play, who, _: run(play, who)) if run else Play.use, (who, thing))


def mean(dice: Expression | None) -> float:
    return (dice.lowest + dice.highest) / 2 if dice else 0


def caught_among(opponents: int) -> int:
    """There is no map, so an area or a sweep catches half of a side, and two if it can."""
    return min(opponents, max(2, (opponents + 1) // 2))


class Aim:
    """Whom blows go to in one fight. Lots are drawn apart from the dice, and never go by anyone's seat."""

    def __init__(self, style: Style, lots: Random, toughness: Callable[[Combatant], int]) -> None:
        self._spreads, self._lot, self._toughness = style == "spread", lots.random, toughness
        self._round = 0
        self._attacked: set[int] = set()

    def least(self, among: Sequence[Combatant], measure: Callable[[Combatant], int]) -> Combatant:
        if len(among) == 1:
            return among[0]
        sizes = list(map(measure, among))
        smallest = min(sizes)
        if sizes.count(smallest) == 1:
            return among[sizes.index(smallest)]
        return self._any([one for one, size in zip(among, sizes, strict=True) if size == smallest])

    def target(self, fight: Fight, opponents: Sequence[Combatant]) -> Combatant:
        """The easiest to fell. But foes who spread take anyone who has not been attacked in this round."""
        if not self._spreads or opponents[0].side == "foes":
            return self.least(opponents, self._toughness)
        spared = [one for one in opponents if one.id not in self._attacked] if fight.round == self._round else None
        if not spared:
            self._round, self._attacked = fight.round, set()
        target = self._any(spared or opponents)
        self._attacked.add(target.id)
        return target

    def area(self, fight: Fight, opponents: Sequence[Combatant]) -> list[Combatant]:
        """A target, and whoever happens to stand near."""
        target = self.target(fight, opponents)
        others = sorted((one for one in opponents if one is not target), key=lambda _: self._lot())
        return [target, *others[: caught_among(len(opponents)) - 1]]

    def _any(self, among: Sequence[Combatant]) -> Combatant:
        return among[int(self._lot() * len(among))]


class Tactics(GamePart[Book], ABC):
    """Each move is carried out before the next is asked for. None may be one that the rules would refuse.

    The play may keep no narration, so go by the fight, and by events that change it or have a code.
    """

    def turn(self, play: Play, combatant: Combatant, aim: Aim) -> Iterator[Move]:
        """The combatant is able to act, and at least one opponent is up."""
        return (self.character_turn if combatant.is_character else self.monster_turn)(play, combatant, aim)

    @abstractmethod
    def character_turn(self, play: Play, character: Combatant, aim: Aim) -> Iterator[Move]:
        """As `turn`. They may be on either side. The simplest yields one `attack`, on the `aim.target`."""

    def monster_turn(self, play: Play, monster: Combatant, aim: Aim) -> Iterator[Move]:
        """Whichever of its routines and special attacks promises the most harm, on someone whom it holds if any."""
        fight, block = play.fight, block_of(monster)
        opponents = fight.standing(opposite(monster.side))
        words: Sequence[str] = ()
        attacks: Sequence[Attack] = block.routines[0]
        if len(block.attacks) > 1:
            choices = _choices(block)
            words, attacks = max(choices, key=lambda choice: self._promise(play, monster, choice[1], len(opponents)))
        if not (ready := [attack for attack in attacks if routines.is_ready(monster, attack)]):
            return
        if ready[0].half:
            yield attack(monster, aim.area(fight, opponents), words)
            return
        held = [one for blow in ready if blow.sure_against for one in opponents if one.has(blow.sure_against)]
        yield attack(monster, [aim.target(fight, held or opponents)], words)

    def _promise(self, play: Play, monster: Combatant, attacks: Sequence[Attack], opponents: int) -> float:
        """Mean damage, with an effect counted as two usual blows. Below zero if none of them is ready."""
        block, promise = block_of(monster), -1.0
        usual = block.usual_damage or play.rules.sheets.usual_damage(block)
        for blow in attacks:
            if routines.is_ready(monster, blow):
                harm, lasts = mean(block.damage_of(blow) or usual), False
                for consequence in blow.consequences:
                    damage, is_lasting = consequence.worth(blow, self.has_rules)
                    harm, lasts = harm + mean(damage), lasts or is_lasting
                harm += 2 * mean(usual) if lasts else 0
                limited = bool(blow.recharge or blow.uses)
                promise = max(0, promise) + harm * blow.count * (caught_among(opponents) if blow.half else 1) + limited
        return promise

    def toughness(self, combatant: Combatant) -> int:
        """How hard they are to fell, for choosing among targets."""
        if isinstance(combatant.sheet, StatBlock) and combatant.sheet.hurt_only_by:
            return NOT_WORTH_A_BLOW
        return combatant.hp + combatant.temp_hp + _BLOWS_TO_FELL * combatant.ap

    def reacts(self, fight: Fight, offer: Offered) -> bool:
        """Whether to take this reaction."""
        return False

    def has_actions_left(self, combatant: Combatant) -> bool:
        """Whether someone who has attacked this turn may go on."""
        return False

    def ending(self, play: Play) -> Iterator[Move]:
        """`END`, with whatever comes just before it, and any fate that it leaves for the table to roll."""
        yield END

    def between_fights(self, play: Play) -> Iterator[Move]:
        """What the party does for itself in a lull, without a rest."""
        return iter(())

    def spent(self, before: Combatant, after: Combatant) -> Iterator[tuple[str, int]]:
        """What a fight has cost them besides HP: each thing's name, and how many."""
        if after.ap < before.ap:
            yield ARMOR, before.ap - after.ap
        for name, gauge in before.resources.items() if after.resources is not before.resources else ():
            if after.left(name) < gauge.value:
                yield name, gauge.value - after.left(name)

    def has_rules(self, condition: str) -> bool:
        """Whether a condition of that name does anything by itself."""
        return False

    def unplayed(self, combatant: Combatant) -> Iterator[str]:
        """What they have of the game's own that could matter in a fight, and that these tactics never use."""
        return iter(())

    def left_out(self, fight: Fight) -> list[str]:
        """Whatever is in this fight and not in its forecast, each as a few words."""
        things: dict[str, dict[str, None]] = {}
        for combatant in fight.in_order():
            if combatant.status in ("up", "down") and (combatant.up or combatant.by_player):
                narrated = () if combatant.is_character else self._narrated(block_of(combatant))
                found = [*self.unplayed(combatant), *narrated, *self._reminders(combatant)]
                things.setdefault(combatant.kind or combatant.name, {}).update(dict.fromkeys(found))
        owners: dict[str, list[str]] = {}
        for owner, own in things.items():
            owners.setdefault(", ".join(own), []).append(owner)
        noted = {one.kind: None for one in fight.in_order() if one.up and not one.is_character and block_of(one).notes}
        notes = [f"the notes on {', '.join(noted)}"] if noted else []
        return [*(f"{', '.join(names)}: {own}" for own, names in owners.items() if own), *notes]

    def _narrated(self, block: StatBlock) -> Iterator[str]:
        yield from (trait.name for trait in block.traits)
        for blow in block.attacks:
            yield from filter(None, (clause.unplayed(blow, self.has_rules) for clause in blow.clauses))
            if blow.note:
                yield f"the note on its {blow.name}"
        if weaknesses := dict.fromkeys(name for ability in abilities_of(block) for name in ability.weaknesses(block)):
            yield f"the party's use of {' or '.join(weaknesses)} on it"

    def _reminders(self, combatant: Combatant) -> Iterator[str]:
        for condition in combatant.conditions:
            if not (condition.damage or condition.heal or self.has_rules(condition.rule)):
                yield f"what {condition.name} does"


@lru_cache(maxsize=256)
def _choices(block: StatBlock) -> list[tuple[tuple[str, ...], Sequence[Attack]]]:
    """What it can do with a turn, each with the words that ask for it. The usual routine is first."""
    in_a_routine = {blow.word for routine in block.routines if len(routine) > 1 for blow in routine}
    words = (word for word in routines.words(block) if word not in in_a_routine)
    others = (((word,), routines.chosen(block, [word])) for word in words)
    return [((), block.routines[0]), *(choice for choice in others if tuple(choice[1]) != block.routines[0])]

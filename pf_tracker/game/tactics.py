"""The part of a game that plays both sides for the forecast, and what every game's tactics share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any, Literal, NamedTuple

from pf_tracker.fight.events import Offered
from pf_tracker.fight.model import Combatant, Condition, Fight, opposite
from pf_tracker.game import conditions, routines, turns
from pf_tracker.game.abilities import abilities_of
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play, Rules
from pf_tracker.game.promise import Prospect, mean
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

_Choice = tuple[tuple[str, ...], Sequence[Attack]]
"""Attacks, with the words that ask for them."""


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

    def area(self, fight: Fight, opponents: Sequence[Combatant], everyone: bool = False) -> list[Combatant]:
        """A target, and whoever happens to stand near. With `everyone`, the rest follow, nearest first."""
        target = self.target(fight, opponents)
        others = sorted((one for one in opponents if one is not target), key=lambda _: self._lot())
        return [target, *(others if everyone else others[: caught_among(len(opponents)) - 1])]

    def _any(self, among: Sequence[Combatant]) -> Combatant:
        return among[int(self._lot() * len(among))]


class Tactics(GamePart[Book], ABC):
    """Each move is carried out before the next is asked for. None may be one that the rules would refuse.

    The play may keep no narration, so go by the fight, and by events that change it or call for something.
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
        opponents = self.opponents(play, monster)
        words, attacks = self.choice(play, monster, opponents)
        if not (ready := [blow for blow in attacks if not blow.limits or routines.is_ready(monster, blow)]):
            return
        if (effect := ready[0].effect) and not any(mean(block.damage_of(blow)) for blow in ready):
            opponents = [one for one in opponents if not one.named(effect)] or opponents
        if ready[0].half or (ready[0].targets and len(ready) == 1):
            yield attack(monster, aim.area(fight, opponents, everyone=bool(ready[0].targets)), words)
            return
        held = [one for blow in ready if blow.sure_against for one in opponents if one.has(blow.sure_against)]
        yield attack(monster, [aim.target(fight, held or opponents)], words)

    def choice(self, play: Play, monster: Combatant, opponents: Sequence[Combatant], specials: bool = True) -> _Choice:
        """The most promising that is ready, wherever it stands in the stat block. Without `specials`, a routine."""
        block, rules = block_of(monster), play.rules
        if len(block.attacks) <= 1:
            return (), block.routines[0]
        choices = _choices(block)
        if not specials:
            choices = [choice for choice in choices if tuple(choice[1]) in block.routines]
        if len(choices) > 1:
            ready = ((words, [one for one in blows if routines.is_ready(monster, one)]) for words, blows in choices)
            choices = [(words, blows) for words, blows in ready if blows] or choices[:1]
        if len(choices) == 1:
            return choices[0]
        prospect = Prospect(
            block,
            block.usual_damage or rules.sheets.usual_damage(block),
            len(play.fight.standing(monster.side)),
            opponents,
            sum(map(rules.is_able, opponents)),
            caught_among(len(opponents)),
            partial(self._acts, rules),
            partial(self._takes_out, play, opponents[0]),
            self.wears_off,
            partial(_changes_side, play),
        )
        return max(choices, key=lambda choice: prospect.promise(choice[1]))

    def _acts(self, rules: Rules[Any], name: str) -> bool:
        return name in rules.house_conditions() or self.has_rules(name)

    def _takes_out(self, play: Play, victim: Combatant, name: str) -> bool:
        """Whether a condition of that name would cost the victim's side their turns."""
        condition = conditions.with_house_rule(play, Condition(name))
        return _changes_side(play, name) or self.disables(play.rules, victim, condition)

    def opponents(self, play: Play, combatant: Combatant) -> list[Combatant]:
        """Those who are up on the other side, less any who are spared while there are others."""
        standing = play.fight.standing(opposite(combatant.side))
        for opponent in standing:
            if opponent.conditions and self.is_no_threat(play.rules, opponent):
                return [one for one in standing if not self.is_no_threat(play.rules, one)] or standing
        return standing

    def is_no_threat(self, rules: Rules[Any], combatant: Combatant) -> bool:
        """Whether the other side can win without felling them: a friend of the party's under a charm, or the stuck."""
        return (combatant.side == "foes" and combatant.own_side == "party") or self.is_stuck(rules, combatant)

    def can_act(self, rules: Rules[Any], combatant: Combatant) -> bool:
        """It is asked only of someone who is up and has a condition."""
        return rules.is_able(combatant)

    def disables(self, rules: Rules[Any], bearer: Combatant, condition: Condition) -> bool:
        """Whether they could not act with this condition."""
        return rules.hindrance(bearer.but(conditions=(condition,))) is not None

    def wears_off(self, rule: str) -> bool:
        """Whether the game ends such a condition during a fight, though it was given no end of its own."""
        return False

    def harms(self, condition: Condition) -> bool:
        """Whether it takes HP each turn."""
        return condition.damage is not None

    def passes_in_a_scene(self, condition: Condition) -> bool:
        """Whether it ends within some rounds, by itself or through a `quiet_turn`."""
        return bool(condition.rounds or condition.save or condition.until) or self.wears_off(condition.rule)

    def passes_with_rest(self, rule: str) -> bool:
        """Whether such a condition, if it outlasts a fight, goes without a cure."""
        return False

    def is_stuck(self, rules: Rules[Any], combatant: Combatant) -> bool:
        """Whether they will not act again in this fight, whatever their HP."""
        if rules.hindrance(combatant) is None:
            return False
        return any(self._holds(rules, combatant, condition) for condition in combatant.conditions)

    def is_lost(self, rules: Rules[Any], combatant: Combatant) -> bool:
        """Whether someone who has come out of a fight will not act again without a cure, as the petrified."""
        return any(
            self._holds(rules, combatant, condition)
            for condition in combatant.conditions
            if not (condition.ends_with_the_fight or condition.is_on_the_clock or self.passes_with_rest(condition.rule))
        )

    def _holds(self, rules: Rules[Any], bearer: Combatant, condition: Condition) -> bool:
        if condition.is_timed or condition.save:
            return False
        return self.disables(rules, bearer, condition) and not self.wears_off(condition.rule)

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

    def quiet_turn(self, play: Play, combatant: Combatant) -> Iterator[Move]:
        """What someone who is able to act does while no foe is up, and the GM waits for a cue."""
        return iter(())

    def ending(self, play: Play) -> Iterator[Move]:
        """`END`, with whatever comes just before it."""
        yield END

    def aftermath(self, play: Play) -> Iterator[Move]:
        """Any fate that the end, even a cue's, has left for the table to roll."""
        return iter(())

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
        """Whether a condition of that name does anything by the game's own rules."""
        return False

    def unplayed(self, combatant: Combatant) -> Iterator[str]:
        """What they have of the game's own that could matter in a fight, and that these tactics never use."""
        return iter(())

    def weapon_plus(self, combatant: Combatant) -> int:
        """That of the best magic weapon that these tactics give them, or 0."""
        return 0

    def left_out(self, rules: Rules[Any], combatants: Sequence[Combatant]) -> list[str]:
        """Whatever they have that is not in the forecast, each as a few words."""
        used = Blow(0, plus=max(map(self.weapon_plus, combatants), default=0)).types
        things: dict[str, dict[str, None]] = {}
        for combatant in combatants:
            if combatant.status in ("up", "down") and (combatant.up or combatant.by_player):
                narrated = () if combatant.is_character else self._narrated(rules, block_of(combatant), used)
                found = [*self.unplayed(combatant), *narrated, *self._reminders(combatant)]
                things.setdefault(combatant.kind or combatant.name, {}).update(dict.fromkeys(found))
        owners: dict[str, list[str]] = {}
        for owner, own in things.items():
            owners.setdefault(", ".join(own), []).append(owner)
        return [f"{', '.join(names)}: {own}" for own, names in owners.items() if own]

    def _narrated(self, rules: Rules[Any], block: StatBlock, used: set[str]) -> Iterator[str]:
        yield from (trait.name for trait in block.traits)
        for blow in block.attacks:
            yield from filter(None, (clause.unplayed(blow, partial(self._acts, rules)) for clause in blow.clauses))
            if blow.note:
                yield f"the note on its {blow.name}"
        types = (name for ability in abilities_of(block) for name in ability.weaknesses(block))
        if weaknesses := dict.fromkeys(name for name in types if name not in used):
            yield f"the party's use of {' or '.join(weaknesses)} on it"

    def _reminders(self, combatant: Combatant) -> Iterator[str]:
        for condition in combatant.conditions:
            if not (condition.acts or condition.damage or condition.heal or self.has_rules(condition.rule)):
                yield f"what {condition.name} does"


def _changes_side(play: Play, name: str) -> bool:
    effect = conditions.with_house_rule(play, Condition(name)).effect
    return bool(effect and effect.changes_side)


@lru_cache(maxsize=256)
def _choices(block: StatBlock) -> list[_Choice]:
    """What it can do with a turn. They are sorted, so that not even a tie goes by the order written."""
    in_a_routine = {blow.word for routine in block.routines if len(routine) > 1 for blow in routine}
    words = (word for word in routines.words(block) if word not in in_a_routine)
    others = (((word,), routines.chosen(block, [word])) for word in words)
    choices = [((), block.routines[0]), *(choice for choice in others if tuple(choice[1]) != block.routines[0])]
    return sorted(choices, key=lambda choice: [str(blow).removeprefix("or ") for blow in choice[1]])

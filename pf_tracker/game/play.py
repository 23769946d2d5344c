"""Deciding a step: the part of a game that holds its rules, the hooks of its abilities, and the play that calls them.

The three name each other in their signatures, so in separate files they would make an import circle.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from pf_tracker.dice import Dice, Expression, Pool
from pf_tracker.errors import Refused
from pf_tracker.fields import Field
from pf_tracker.fight import events as e
from pf_tracker.fight.game_time import HOUR, Passage
from pf_tracker.fight.model import Combatant, Condition, Fight, Sheet, Status, Thing
from pf_tracker.game.blow import Blow
from pf_tracker.game.check import Check, Danger, Judge
from pf_tracker.game.draft import Draft
from pf_tracker.game.due_cues import falling_due, overtaken
from pf_tracker.game.goods import new_items
from pf_tracker.game.house_conditions import HouseCondition
from pf_tracker.game.precedent import Turn
from pf_tracker.game.sheets import Book, GamePart, Sheets
from pf_tracker.game.verbs import Verb
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.stat_blocks import block_of

SHARED_SETTINGS = (
    Field("dice", "choice", "app rolls what was not typed; table asks for the players' faces", "app", ("app", "table")),
    Field("initiative", "choice", "each-round rolls it again before every round", "once", ("once", "each-round")),
)
_MOST_SHEETS_REMEMBERED = 4_000


class Use(NamedTuple):
    """Something that `use` can name."""

    hint: str
    run: Callable[["Play", Combatant], None]
    on_menu: bool = True
    give: Callable[["Play", Combatant, Combatant], None] | None = None
    """Takes the giver, then the taker, if it can be used on someone else."""
    heals: bool = False


class Ability:
    """A rule that acts by itself: a talent, a monster's power, or what a game does for everyone.

    Override the hooks that it needs. Each gets its `bearer` as they are at that moment. An ability holds no state of
    its own: it keeps that in its bearer's conditions, marks and resources.
    """

    needs_a_condition: ClassVar[bool] = False
    """Besides `uses` and `settle`, it does nothing for a bearer who has no condition, and need not be asked."""

    def uses(self, bearer: Combatant) -> Iterable[tuple[str, Use]]:
        """What the bearer can do with `use`, by name."""
        return ()

    def before_check(self, play: "Play", bearer: Combatant, check: Check) -> None:
        """The bearer is about to roll. Change the check."""

    def rolled_against(self, play: "Play", bearer: Combatant, check: Check) -> None:
        """Another is about to roll against the bearer. Change the check."""

    def after_check(self, play: "Play", bearer: Combatant, check: Check, outcome: e.Outcome) -> e.Outcome:
        """The bearer has rolled. Give the outcome that stands."""
        return outcome

    def extra_damage(self, bearer: Combatant) -> tuple[str, Expression] | None:
        """What to add to the bearer's own blow, under a name for the log. A game's `attack` asks for it."""
        return None

    def guards(self, play: "Play", bearer: Combatant, ally: Combatant, blow: Blow) -> bool:
        """An opponent's blow is about to land on another of the bearer's side. True if the bearer takes it instead."""
        return False

    def before_blow(self, play: "Play", bearer: Combatant, blow: Blow) -> Blow:
        """A blow is about to land on the bearer. Give it as it then meets their armor, minding all its `parts`."""
        return blow

    def after_blow(self, play: "Play", bearer: Combatant, blow: Blow, damaged: e.Damaged) -> None:
        """It has landed, though armor may have stopped it all. `damaged` sums its parts."""

    def at_zero_hp(self, play: "Play", bearer: Combatant, damaged: e.Damaged) -> bool:
        """It has left the bearer with none. True if this ability has settled their fate; otherwise they go down."""
        return False

    def after_healing(self, play: "Play", bearer: Combatant) -> None:
        """The bearer has regained HP."""

    def turn_begins(self, play: "Play", bearer: Combatant) -> None:
        """Once a round, however often the turn is interrupted."""

    def turn_ends(self, play: "Play", bearer: Combatant) -> None:
        """Before the bearer's conditions count down."""

    def settle(self, play: "Play", bearer: Combatant) -> None:
        """The bearer's status, sheet, conditions, dice or resources changed, by play or by hand.

        Restore whatever must always hold. A second call must change nothing.
        """


class Hooks:
    """One sheet's abilities, by the hooks that they override, so that nothing is called in vain."""

    def __init__(self, abilities: Sequence[Ability], has_conditions: bool) -> None:
        awake = [ability for ability in abilities if has_conditions or not ability.needs_a_condition]

        def having(hook: Callable[..., object], always: bool = False) -> tuple[Ability, ...]:
            name, asked = hook.__name__, abilities if always else awake
            return tuple([ability for ability in asked if getattr(type(ability), name) is not hook])

        self.uses, self.settle = having(Ability.uses, always=True), having(Ability.settle, always=True)
        self.before_check, self.after_check = having(Ability.before_check), having(Ability.after_check)
        self.rolled_against = having(Ability.rolled_against)
        self.extra_damage, self.guards = having(Ability.extra_damage), having(Ability.guards)
        self.before_blow, self.after_blow = having(Ability.before_blow), having(Ability.after_blow)
        self.at_zero_hp, self.after_healing = having(Ability.at_zero_hp), having(Ability.after_healing)
        self.turn_begins, self.turn_ends = having(Ability.turn_begins), having(Ability.turn_ends)


class Place(NamedTuple):
    """A place in the order: by band, then highest initiative, then the party before the foes."""

    band: str | None = None
    initiative: int | None = None


class Rules(GamePart[Book], ABC):
    """How a game's fights go. Roll every check with `play.check`, and deal every blow with `harm.deal`."""

    currency: ClassVar[str] = ""
    """The word that follows an amount of money in `give`, if the game has money."""
    bands: ClassVar[Mapping[str, str]] = {}
    """Each band's id and heading, in turn order."""
    settings: ClassVar[Sequence[Field]] = SHARED_SETTINGS
    """Its house settings, each with a default. They begin with the shared ones."""

    def __init__(self, read_book: Callable[[], Book], sheets: Sheets[Book, Any]) -> None:
        super().__init__(read_book)
        self.sheets = sheets
        self._hooks: dict[int, tuple[Hooks, Hooks, Sheet]] = {}

    def new_things(self, play: "Play", words: Sequence[str], kind: str = "") -> list[Thing]:
        """What the entries of a typed list come to, as they are found. `kind` is what the GM gave as `as=`.

        As it is, each is an item without rules.
        """
        if kind:
            raise Refused("Things have no rules in this game, so leave out as=.")
        return new_items(play, words)

    @abstractmethod
    def abilities(self, sheet: Sheet) -> Sequence[Ability]:
        """All that act for someone with this sheet, in the order that they act. Include `common_abilities(sheet)`."""

    @abstractmethod
    def dice_for(self, play: "Play", check: Check) -> tuple[Pool, Judge]:
        """What a finished check rolls, given its `edge`, and how each total is judged against its `to_beat`.

        `Pool((6, 6))` is 2d6, and `Pool((6, 6, 6), keep=2)` the best two of three. The judge gets the total of the
        dice alone, since `to_beat` allows for the modifiers.
        """

    @abstractmethod
    def initiative(self, play: "Play", combatant: Combatant) -> Place:
        """Roll for a place in the order, for a character, an ally or a foe."""

    @abstractmethod
    def attack_words(self, actor: Combatant, target: Combatant) -> Mapping[str, str]:
        """The game's own words that this attack may take, each with a hint."""

    @abstractmethod
    def attack(
        self, play: "Play", character: Combatant, targets: Sequence[Combatant], words: Collection[str], type: str
    ) -> None:
        """A character who is able attacks, for damage of that `type`.

        Targets may be on either side: `target_defends` says who rolls, a `Check` of kind attack or defense. Give it
        the `words`, and the opponent as `other`. Begin each blow with `play.begin_exchange`. On a hit, roll `play.blow`
        and pass it to `harm.deal`, through `critical` if the attack was a critical or the defense a fumble.
        """

    @abstractmethod
    def strike(
        self, play: "Play", monster: Combatant, target: Combatant, attack: Attack, words: Collection[str]
    ) -> Combatant | None:
        """One blow of a monster's: the roll and the damage. Give whomever it hit, or None for a miss.

        As `attack`, but the exchange has begun, `monster_blow` rolls the damage, and a hit goes to `hits.deal`.
        """

    @abstractmethod
    def save(self, play: "Play", who: Combatant, score: str, danger: Danger) -> bool:
        """Whether a character or a monster saves. `score` is one of the stat block's `scores`."""

    def monster_blow(self, play: "Play", monster: Combatant, attack: Attack) -> Blow:
        """Roll the damage of a monster's attack."""
        block = block_of(monster)
        damage = block.damage_of(attack) or self.sheets.usual_damage(block)
        return play.blow(damage, attack.name, monster, type=attack.type)

    def critical(self, play: "Play", blow: Blow) -> Blow:
        return blow if blow.is_called else blow.rescaled(2 * blow.amount, "×2")

    def hindrance(self, combatant: Combatant) -> str | None:
        """The name of a condition that keeps someone who is up from acting. Include `stunned_by`."""
        return combatant.stunned_by

    def house_conditions(self) -> Mapping[str, HouseCondition]:
        """The book's `house_conditions`, less any that the game gives numbers of its own."""
        return {}

    def natural(self, kind: str, face: int) -> int:
        """The die of an attack or a defense, from 1 to 20, where 20 is the attacker's best. 0 if it is no d20."""
        return 0

    def takes_turns(self, combatant: Combatant) -> bool:
        return combatant.status == "up"

    def hurts_the_fallen(self, combatant: Combatant) -> bool:
        """Whether a blow still does something to this combatant, who is down."""
        return False

    def words_for_a_roll(self) -> Collection[str]:
        """The game's words that say only how a roll is made. A command in which nobody rolls refuses them."""
        return ()

    def words_for_a_save(self) -> Collection[str]:
        """Those of `attack_words` that still mean something when the attack has a save in place of a defense."""
        return ()

    def words_after_the_first(self, words: Collection[str]) -> Collection[str]:
        """An attack's words for its further blows: less any that spends something on one roll."""
        return words

    def condition(self, play: "Play", target: Combatant, named: Condition) -> Condition:
        """The condition that a GM or a monster's attack means by that one: its `rule`, its usual rounds."""
        return named

    def require_by_hand(self, target: Combatant, name: str, applying: bool) -> None:
        """Refuse to let the GM apply, or clear, a condition that the rules keep up themselves."""

    def lift(self, play: "Play", target: Combatant, condition: Condition) -> None:
        """End a condition that the GM cleared, or whose time has run out."""
        play.clear(target, condition.name)

    def armor_of(self, play: "Play", combatant: Combatant) -> int:
        """What their `ap` comes to. A game in which conditions change it works it out from those that they bear."""
        return combatant.ap

    def set_armor(self, play: "Play", combatant: Combatant, ap: int) -> None:
        play.change(combatant, ap=ap)

    def settle(self, play: "Play", changed: Collection[int]) -> None:
        """As `Ability.settle`, for what holds between combatants."""

    def end_fight(self, play: "Play", combatant: Combatant) -> None:
        """Called for each character and ally, benched or not, in joining order."""

    @property
    def day_length(self) -> int:
        """In minutes."""
        return 24 * HOUR

    def require_time(self, play: "Play") -> None:
        """Refuse if the party cannot `wait` now."""
        if play.fight.phase == "running":
            kind = play.fight.fight_or_scene
            raise Refused(f"There is no time for that mid-{kind}.", advice=f"`end` the {kind} first.")

    def time_passes(self, play: "Play", member: Combatant, passage: Passage) -> None:
        """Called for each living member of the party, once the clock has run down their conditions."""

    def trouble_comes(self, play: "Play") -> bool:
        """Roll for a random encounter. Only a game that has the setting `clock.WANDER_EVERY` is asked."""
        return False

    def carry_over(self, combatant: Combatant) -> Combatant:
        """A member of the party less whatever the game ends with a fight, which may have been left unfinished."""
        return combatant

    def verbs(self) -> Sequence[Verb]:
        """The game's own commands, `rest` and a `carrying.give_verb` among them.

        Their choices should be functions, so that the book is not read at launch.
        """
        return ()

    @abstractmethod
    def damage_types(self) -> Collection[str]:
        """Those that a command may name without `type=`."""

    def hooks(self, combatant: Combatant) -> Hooks:
        """Not for overriding. The sheet is held on to, so that its id stays its own."""
        if (known := self._hooks.get(id(combatant.sheet))) is None:
            if len(self._hooks) > _MOST_SHEETS_REMEMBERED:
                self._hooks.clear()
            abilities = self.abilities(sheet := combatant.sheet)
            known = self._hooks[id(sheet)] = Hooks(abilities, False), Hooks(abilities, True), sheet
        return known[1] if combatant.conditions else known[0]

    def each_use(self, combatant: Combatant) -> Iterator[tuple[str, Use]]:
        """Of two with one name, the first counts."""
        return (named for ability in self.hooks(combatant).uses for named in ability.uses(combatant))

    def uses(self, combatant: Combatant) -> dict[str, Use]:
        found: dict[str, Use] = {}
        for name, use in self.each_use(combatant):
            found.setdefault(name, use)
        return found

    def is_able(self, combatant: Combatant) -> bool:
        return combatant.status == "up" and not (combatant.conditions and self.hindrance(combatant))


class Play(Draft):
    """A draft under one game's rules. A refusal throws it away, so a command happens whole or not at all."""

    def __init__(
        self, rules: Rules[Any], fight: Fight, dice: Dice, takes: Callable[[e.Offered], bool] | None = None
    ) -> None:
        super().__init__(fight, dice, takes)
        self.rules = rules
        self.turns_taken: deque[Turn] = deque()
        """For a step that is decided again: the turns that it began, which stay with those who took them."""

    def use(self, who: Combatant, thing: str) -> None:
        """It must be among their `uses`."""
        next(use for name, use in self.rules.each_use(who) if name == thing).run(self, who)

    def require_able(self, combatant: Combatant) -> None:
        combatant = self.now(combatant)
        if not combatant.up:
            raise Refused(f"{combatant.name} {combatant.state} and cannot act.")
        if condition := self.rules.hindrance(combatant):
            raise Refused(f"{combatant.name} cannot act until {condition} ends.", advice="`clear` removes it.")

    def check(self, check: Check) -> e.Outcome:
        """Roll a check, with the abilities of whoever rolls and of whomever it is against."""
        if check.words:
            check.hear()
        hooks = self.rules.hooks(check.who)
        for ability in hooks.before_check:
            ability.before_check(self, self.now(check.who), check)
        if check.rolled_for:
            for ability in self.rules.hooks(check.rolled_for).before_check:
                ability.before_check(self, self.now(check.rolled_for), check)
        if check.other:
            for ability in self.rules.hooks(check.other).rolled_against:
                ability.rolled_against(self, self.now(check.other), check)
        outcome = self.roll_check(check, *self.rules.dice_for(self, check))
        for ability in hooks.after_check:
            outcome = ability.after_check(self, self.now(check.who), check, outcome)
        for bearer, name in check.uses_up:
            self.clear(bearer, name)
        return outcome

    def passes(self, check: Check) -> bool:
        return self.check(check) in e.PASSES

    def heal(
        self, target: Combatant, dice: Expression, what: str = "", by: Combatant | None = None, wakes: bool = False
    ) -> int:
        """Heal, and give the HP really restored. The dice are the target's to roll, unless it is `by` another.

        No condition blocks the HP with which someone `wakes` after a roll against death.
        """
        target = self.now(target)
        if target.status == "dead":
            raise Refused(f"{target.name} is dead.", advice="`revive` brings them back.")
        if not wakes and (blocks := target.healing_blocks):
            self.tell(target, f"cannot be healed while {blocks[0].name}.", secret=blocks[0].secret)
            return 0
        roll = self.roll(Pool(dice.dice), what, by or target, subject="healing") if dice.dice else None
        amount = max(0, dice.bonus + (roll.total if roll else 0))
        after = min(target.max_hp, target.hp + amount)
        self.emit(e.Healed(target.id, amount, target.hp, after, what, roll))
        if amount:
            self.recover(target)
        return after - target.hp

    def recover(self, combatant: Combatant) -> None:
        """They have just regained HP."""
        for ability in self.rules.hooks(combatant).after_healing:
            ability.after_healing(self, self.now(combatant))
        if self.now(combatant).status == "down":
            self.set_status(combatant, "up")

    def set_status(self, who: Combatant, status: Status) -> None:
        current, falls = self.now(who), status in ("down", "dead")
        if current.status != status or (falls and current.hp):
            self.emit(e.Changed(who.id, hp=0 if falls and current.hp else None, status=status))
        self.settle()

    def settle(self, *also: Combatant) -> None:
        """Bring up to date whatever follows from the changes so far, and for those named."""
        for combatant in also:
            self._unsettled.add(combatant.id)
        settled: list[int] = []
        while self._unsettled:
            changed, self._unsettled, roster = sorted(self._unsettled), set(), self.fight.roster
            settled += changed
            for who in changed:
                for ability in self.rules.hooks(roster[who]).settle if who in self.fight.order else ():
                    ability.settle(self, roster[who])
            self.rules.settle(self, changed)
        if self.fight.cues:
            for cue, fallen in overtaken(self.fight, settled):
                self.emit(e.CueClosed(cue.id, f"the next phase of {fallen.name}", withdrawn=True))
            for cue in falling_due(self.fight):
                self.emit(e.CueDue(cue.id))

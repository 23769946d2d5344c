"""A mystic's technicks: the check, the effect, then the slot."""

from collections.abc import Iterator, Sequence

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Condition, Fight, Mark
from pf_tracker.game import conditions, harm
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import Option
from pf_tracker.rules.planet_fantasy import checks, rage
from pf_tracker.rules.planet_fantasy.book import Book, Technick, at_level, book_of
from pf_tracker.rules.planet_fantasy.sheets import level_of
from pf_tracker.rules.planet_fantasy.talent import BookAbility
from pf_tracker.text import quoted, slug, title

BATTLE_STRIKE = "battle-strike"
_STRIKE_DICE = Mark("strike-dice", "fight")
_GRIPPED = Mark("gripped", "fight")
_MAY_GRIP_AGAIN = Mark("may-grip-again", "turn")
"""Both are about a technick, and their value is its target's id."""


def power_level(book: Book, mystic: Combatant) -> int:
    return at_level(book.talents["power-level"].by_level, level_of(mystic))


class Technicks(BookAbility):
    """What lasts of a technick after it is manifested."""

    def extra_damage(self, bearer: Combatant) -> tuple[str, Expression] | None:
        if not bearer.has(BATTLE_STRIKE):
            return None
        sides = self.book.technicks[BATTLE_STRIKE].strike_die
        return BATTLE_STRIKE, Expression((sides,) * (bearer.marked(_STRIKE_DICE) or 1))

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        for name in bearer.marked_about(_GRIPPED):
            play.mark(bearer, _MAY_GRIP_AGAIN, bearer.marked(_GRIPPED, name), name)
            play.mark(bearer, _GRIPPED, 0, name)


def spend_battle_strike(play: Play, character: Combatant) -> None:
    if character.has(BATTLE_STRIKE):
        play.mark(character, _STRIKE_DICE, 0)
        play.clear(character, BATTLE_STRIKE)


def grips(fight: Fight, mystic: Combatant) -> Iterator[Option]:
    for name in mystic.marked_about(_MAY_GRIP_AGAIN) if mystic.left("slots") else ():
        if (target := fight.roster.get(mystic.marked(_MAY_GRIP_AGAIN, name))) and not fight.is_gone(target):
            yield Option(
                f"{title(name)} {target.name} again", f"cast {quoted(mystic.name)} {name} {quoted(target.name)}"
            )


def cast(
    play: Play,
    who: Combatant,
    technick: str,
    target: Sequence[Combatant] = (),
    words: tuple[str, ...] = (),
    level: int | None = None,
    damage: Expression | None = None,
    causes: str = "",
    type: str = "",
) -> None:
    book = book_of(play)
    play.require_able(who)
    if not who.left("slots"):
        raise Refused(f"{who.name} has no power slots left. A night's rest restores them.")
    if level is not None and level > power_level(book, who):
        raise Refused(f"{who.name}'s Power Level is {power_level(book, who)}.")
    level, rules = level or power_level(book, who), book.technicks[technick]
    if type and not damage:
        raise Refused("type= is the type of its damage=. Give that too.")
    _require_fit(technick, rules, target, bool(damage or causes))
    foe = max((victim for victim in target if victim.side != who.side), key=level_of, default=None)
    check = checks.prepare(play, who, "check", title(technick), "reason", ("technick",), foe, words=words)
    check.modifiers["technick level"] = level
    play.mark(who, _MAY_GRIP_AGAIN, 0, technick)
    if play.passes(check):
        if rules.has_rules:
            _manifest(play, who, technick, rules, level, target[0] if target else who)
        else:
            _narrate(play, who, technick, level, target, damage, causes, slug(type))
    if (
        play.throw(Expression((book.numbers.slot_die,)), "the power slot", who, "slots")
        <= book.numbers.use_die_drops_on
    ):
        play.spend(who, "slots")


def _require_fit(name: str, rules: Technick, targets: Sequence[Combatant], has_effects: bool) -> None:
    if rules.has_rules and has_effects:
        raise Refused(f"{title(name)} has rules of its own. damage= and causes= are for a narrated technick.")
    if rules.has_rules and len(targets) > 1:
        raise Refused(f"{title(name)} takes one target.")
    if rules.heals and (not targets or targets[0].status == "dead"):
        raise Refused(f"Name someone living for {title(name)} to heal.")
    if (rules.grip_die or rules.stuns or has_effects) and not targets:
        raise Refused(f"Name the target of {title(name)}.")


def _narrate(
    play: Play,
    mystic: Combatant,
    name: str,
    level: int,
    targets: Sequence[Combatant],
    damage: Expression | None,
    causes: str,
    type: str,
) -> None:
    rest = "" if damage or causes else " The GM says what comes of it."
    play.tell(mystic, f"manifests {title(name)} at level {level}.{rest}")
    blow = damage and play.blow(damage, title(name), mystic, type=type)._replace(magic=True)
    for target in targets:
        victim = harm.deal(play, target, blow) if blow else target
        if causes and harm.takes_effects(play, victim):
            conditions.apply(play, victim, Condition(causes, by=mystic.id))


def _manifest(play: Play, mystic: Combatant, name: str, rules: Technick, level: int, target: Combatant) -> None:
    if rules.heals:
        play.clear(target, *(condition.name for condition in play.now(target).healing_blocks))
        if level > len(rules.heals) and rules.heals_all_but:
            short = play.throw(rules.heals_all_but, "the HP left unhealed", mystic)
            healing = Expression((), max(0, target.max_hp - short - target.hp))
        else:
            healing = at_level(rules.heals, level)
        if toll := play.heal(target, healing, title(name), mystic) // 2:
            harm.deal(play, mystic, Blow(toll, title(name), pierce=True))
    elif rules.strike_die:
        play.afflict(mystic, BATTLE_STRIKE)
        play.mark(mystic, _STRIKE_DICE, level)
    elif rules.rage_die:
        rage.borrow(play, mystic, rules.rage_die)
    elif rules.grip_die:
        harm.deal(
            play, target, play.blow(Expression((rules.grip_die,) * level), title(name), mystic)._replace(magic=True)
        )
        play.mark(mystic, _GRIPPED, target.id, name)
    elif rules.stuns:
        conditions.apply(play, target, Condition(rules.stuns, 1, mystic.id))
    else:
        play.afflict(mystic, Condition(name, level))

"""A mystic's technicks: the check, the effect, then the slot."""

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Blow, Play
from pf_tracker.rules.planet_fantasy import checks, harm, rage
from pf_tracker.rules.planet_fantasy.book import Book, Technick, at_level, book_of
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.text import title

STRIKE_DICE = "fight:battle-strike"


def power_level(book: Book, mystic: Combatant) -> int:
    return at_level(book.talents["power-level"].by_level, sheet_of(mystic).level)


def strike_dice(book: Book, mystic: Combatant) -> Expression:
    return Expression((book.technicks["battle-strike"].strike_die,) * mystic.marks.get(STRIKE_DICE, 1))


def cast(
    play: Play,
    who: Combatant,
    technick: str,
    target: Combatant | None = None,
    words: tuple[str, ...] = (),
    level: int | None = None,
) -> None:
    book = book_of(play)
    checks.require_able(play, who)
    if not who.left("slots"):
        raise Refused(f"{who.name} has no power slots left. A night's rest restores them.")
    if level is not None and level > power_level(book, who):
        raise Refused(f"{who.name}'s Power Level is {power_level(book, who)}.")
    level, rules = level or power_level(book, who), book.technicks[technick]
    if rules.heals and (target is None or target.status == "dead"):
        raise Refused(f"Name someone living for {title(technick)} to heal.")
    foe = target if target and target.side == "foes" else None
    check = checks.prepare(play, who, "check", title(technick), "reason", ["technick"], foe)
    check.modifiers["technick level"] = level
    if checks.roll(play, check, words).passed:
        _manifest(play, who, technick, rules, level, target or who)
    if play.throw(Expression((book.numbers.slot_die,)), "the power slot", who) <= book.numbers.use_die_drops_on:
        play.spend(who, "slots")


def _manifest(play: Play, mystic: Combatant, name: str, rules: Technick, level: int, target: Combatant) -> None:
    if rules.heals:
        if level > len(rules.heals) and rules.heals_all_but:
            short = play.throw(rules.heals_all_but, "the HP left unhealed", mystic)
            healing = Expression((), max(0, target.max_hp - short - target.hp))
        else:
            healing = at_level(rules.heals, level)
        if toll := play.heal(target, healing, title(name)) // 2:
            harm.take(play, mystic, Blow(toll, title(name), pierce=True))
    elif rules.strike_die:
        play.afflict(mystic, "battle-strike")
        play.mark(mystic, STRIKE_DICE, level)
    elif rules.rage_die:
        rage.borrow(play, mystic, rules.rage_die)
    elif rules.lasts:
        play.afflict(mystic, name, rounds=level)
    else:
        play.tell(mystic, f"manifests {title(name)} at level {level}. The GM says what comes of it.")

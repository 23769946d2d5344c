"""Rolling the damage of a blow."""

from pf_tracker.dice import Expression, Pool
from pf_tracker.fight.events import Modifiers
from pf_tracker.fight.model import Combatant
from pf_tracker.game import harm
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play
from pf_tracker.monsters.attacks import Attack
from pf_tracker.rules.planet_fantasy import gear, monsters
from pf_tracker.rules.planet_fantasy.book import book_of
from pf_tracker.rules.planet_fantasy.sheets import block_of, level_of, sheet_of


def roll(
    play: Play,
    by: Combatant,
    what: str,
    pool: Pool,
    bonuses: Modifiers,
    critical: bool,
    fixed: int = 0,
    type: str = "",
    defended: bool = False,
    working: str = "",
) -> Blow:
    """Roll, add bonuses, raise to 1, and triple a critical. `fixed` stands in for dice that are not rolled."""
    rolled = play.roll_damage(pool, what, by)
    if rolled and rolled.is_total:
        return Blow(rolled.total, what, by.id, rolled, type=type, defended=defended)
    dice, bonus = fixed + (rolled.total if rolled else 0), sum(bonuses.values())
    modifiers = {**bonuses, "": fixed + bonuses.get("", 0)} if fixed else bonuses
    blow = Blow(max(1, dice + bonus), what, by.id, rolled, modifiers, working, False, type, None, defended)
    return _tripled(play, blow, dice, bonus) if critical else blow


def critical(play: Play, blow: Blow) -> Blow:
    dice = blow.roll.total if blow.roll else blow.amount
    return _tripled(play, blow, dice, blow.amount - dice)


def _tripled(play: Play, blow: Blow, dice: int, bonus: int) -> Blow:
    if blow.is_called:
        return blow
    times = book_of(play).numbers.critical
    if play.fight.settings["critical"] == "dice":
        return blow.rescaled(max(1, dice * times + bonus), f"dice ×{times}")
    return blow.rescaled(blow.amount * times, f"×{times}")


def of_monster(play: Play, monster: Combatant, attack: Attack, critical: bool = False, defended: bool = False) -> Blow:
    block = block_of(monster)
    damage = block.damage_of(attack) or monsters.table_damage(book_of(play), block)
    dice, fixed, bonus = damage.dice, 0, damage.bonus
    if not dice:
        if not damage.bonus:
            return Blow(0, attack.name, monster.id, type=attack.type, defended=defended)
        fixed, bonus = damage.bonus, 0
    elif play.fight.settings["monster_damage"] == "flat":
        dice, (fixed, bonus) = (), monsters.flat_damage(block, attack, damage)
    bonuses = {"": bonus} if bonus else {}
    return roll(play, monster, attack.name, Pool(dice), bonuses, critical, fixed, attack.type, defended)


def by_level(play: Play, character: Combatant, foe: Combatant, move: str, weapon: str, type: str = "") -> None:
    """Deal the damage of the moves that deal the warlord's level, which is of the weapon's kind."""
    blow = play.blow(Expression((), level_of(character)), book_of(play).name(move), character, type=type)
    pluses = [thing.plus for thing in gear.things(sheet_of(character)) if weapon in (thing.kind, thing.name)]
    harm.deal(play, foe, blow._replace(magic=any(pluses), plus=max(pluses, default=0)))

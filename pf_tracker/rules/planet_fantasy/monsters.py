"""The numbers that follow from a monster's HD, and monsters that have parts."""

from pf_tracker.dice import Expression
from pf_tracker.fight.model import Combatant, Fight, Mark
from pf_tracker.game.play import Play
from pf_tracker.monsters.attacks import Attack
from pf_tracker.rules.planet_fantasy.book import Book, at_level
from pf_tracker.rules.planet_fantasy.sheets import Creature, Monster, block_of

GUARDS = Mark("guards", "lasting")
"""On a part: the AP that its body loses when it falls."""


def estimates(book: Book, monster: Monster) -> dict[str, int | Expression]:
    """The numbers that its adjectives suggest."""
    if (words := monster.adjectives) is None:
        return {}
    tables = book.estimates
    found: dict[str, int | Expression | None] = {
        "hd": tables.to_kill.get(words.to_kill),
        "ap": tables.armor.get(words.armor),
        "damage": tables.damage.get(words.damage),
    }
    return {name: value for name, value in found.items() if value is not None}


def hit_dice(book: Book, creature: Creature) -> Expression:
    return Expression((creature.hit_die or book.numbers.monster_hit_die,) * (creature.hd or 0))


def table_damage(book: Book, creature: Creature) -> Expression:
    return at_level(book.numbers.monster_damage, creature.hd or 0)


def flat_damage(creature: Creature, attack: Attack, damage: Expression) -> tuple[int, int]:
    """The bracketed number, and any bonus. The book's are all half of the dice's maximum."""
    if attack.flat is not None and damage is not creature.damage:
        return attack.flat, 0
    return sum(damage.dice) // 2, damage.bonus


def base_armor(book: Book, creature: Creature) -> int:
    if creature.ap is not None:
        return creature.ap
    return max(0, min((creature.hd or 0) - 1, book.numbers.monster_ap_at_most))


def armor_points(book: Book, fight: Fight, monster: Combatant) -> int:
    block = block_of(monster)
    if not block.parts:
        return base_armor(book, block)
    parts = [part for part in fight.roster.values() if part.part_of == monster.id]
    # The parts of an earlier shape joined first, and do not guard this one.
    own = parts[-sum(part.count for part in block.parts) :]
    return base_armor(book, block) - sum(part.marked(GUARDS) for part in own if fight.is_gone(part))


def settle_holds(play: Play) -> None:
    """Parts fall with their body, and a grab ends with its holder."""
    fight = play.fight
    for who in fight.order:
        combatant = fight.roster[who]
        if combatant.part_of and combatant.up and not (body := fight[combatant.part_of]).up:
            play.change(combatant, status=body.status, hp=combatant.hp if body.has_withdrawn else 0)
        grab = combatant.conditions and combatant.condition("grabbed")
        if grab and grab.by and fight.is_gone(fight[grab.by]):
            play.clear(combatant, grab.name)

"""Bringing monsters in, and the numbers that follow from their HD."""

from collections.abc import Callable

from attrs import evolve as replace
from attrs import fields

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.play import Play
from pf_tracker.rules.planet_fantasy.book import Book, at_level, book_of
from pf_tracker.rules.planet_fantasy.sheets import Attack, Creature, Monster, block_of
from pf_tracker.text import quoted

GUARDS = "guards"
"""A part's mark: the AP that its body loses when it falls."""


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


def complete(book: Book, monster: Monster) -> Monster:
    missing = {name: value for name, value in estimates(book, monster).items() if getattr(monster, name) is None}
    return replace(monster, **missing) if missing else monster  # type: ignore[arg-type]


def hit_points(book: Book, creature: Creature) -> Expression:
    return creature.hp or Expression((creature.hit_die or book.numbers.monster_hit_die,) * (creature.hd or 0))


def base_armor(book: Book, creature: Creature) -> int:
    if creature.ap is not None:
        return creature.ap
    return max(0, min((creature.hd or 0) - 1, book.numbers.monster_ap_at_most))


def armor_points(book: Book, fight: Fight, foe: Combatant) -> int:
    block = block_of(foe)
    if not block.parts:
        return base_armor(book, block)
    fallen = (each for each in fight.roster.values() if each.part_of == foe.id and gone(fight, each))
    return base_armor(book, block) - sum(each.marks.get(GUARDS, 0) for each in fallen)


def gone(fight: Fight, combatant: Combatant) -> bool:
    return not combatant.up or combatant.id not in fight.order


def attacks(creature: Creature) -> tuple[Attack, ...]:
    return creature.attacks or (_PLAIN,)


_PLAIN = Attack("attack")


def damage_of(book: Book, creature: Creature, attack: Attack) -> Expression:
    return creature.damage or attack.damage or at_level(book.numbers.monster_damage, creature.hd or 0)


def flat_damage(book: Book, creature: Creature, attack: Attack) -> tuple[int, int]:
    """The bracketed number, and any bonus. The book's are all half of the dice's maximum."""
    damage = damage_of(book, creature, attack)
    if attack.flat is not None and not creature.damage:
        return attack.flat, 0
    return sum(damage.dice) // 2, damage.bonus


def muster(play: Play, monster: Monster, join: Callable[[Combatant], Combatant]) -> None:
    body = join(_rolled(play, monster))
    for part in monster.parts:
        block = Monster(**{each.name: getattr(part, each.name) for each in fields(Creature)})
        for _ in range(part.count):
            join(replace(_rolled(play, block), part_of=body.id, marks={GUARDS: part.guards}))


def _rolled(play: Play, block: Monster) -> Combatant:
    if block.hd is None:
        raise Refused(f"{block.name} has no numbers. Give its HD: add {quoted(block.name)} hd=3")
    book = book_of(play)
    hp = max(1, play.throw(hit_points(book, block), f"{block.name}'s HP"))
    return Combatant(block.name, "foes", hp, hp, block, ap=base_armor(book, block), band="foes")

"""Sheets, stat blocks and rules, in words."""

from collections.abc import Iterator

from attrs import evolve as replace

from pf_tracker.fight.game import Rows, Topic
from pf_tracker.fight.model import Combatant
from pf_tracker.rules.planet_fantasy import monsters
from pf_tracker.rules.planet_fantasy.book import SCORES, Book, Item, Race
from pf_tracker.rules.planet_fantasy.sheets import Adjectives, Creature, Monster, Part, block_of, sheet_of
from pf_tracker.text import title


def caption(combatant: Combatant) -> str:
    if combatant.side == "foes":
        return f"{block_of(combatant).hd} HD"
    return f"{title(sheet_of(combatant).vocation)} {sheet_of(combatant).level}"


def character_rows(character: Combatant) -> Rows:
    sheet = sheet_of(character)
    lists = ("gear", "items", "moves", "training", "technicks", "recipes", "skills", "unproficient")
    return [
        ("", "  ".join(f"{name[:3].title()}\xa0{sheet.score(name)}" for name in SCORES)),
        ("Race", title(sheet.race)),
        *((name.title(), ", ".join(getattr(sheet, name))) for name in lists if getattr(sheet, name)),
    ]


def attack_rows(book: Book, creature: Creature) -> Rows:
    rows = []
    for attack in monsters.attacks(creature):
        flat = sum(monsters.flat_damage(book, creature, attack))
        spelt_out = replace(attack, name="", damage=monsters.damage_of(book, creature, attack), flat=flat)
        rows.append((attack.name.capitalize(), str(spelt_out)))
    return rows


def foe_rows(book: Book, monster: Monster) -> Rows:
    words = monster.adjectives
    temper = [("Temper", f"{words.attack} aggression, {words.speed} speed")] if words else []
    return attack_rows(book, monster) + temper + _note_rows(monster)


def block_rows(book: Book, monster: Monster) -> Rows:
    if monster.hd is None:
        return [("HD", "none given; adding one asks for it"), *_note_rows(monster)]
    guessed, words = monsters.estimates(book, monster), monster.adjectives or Adjectives()

    def estimate(name: str, adjective: str) -> str:
        return f"  ~ estimate: {adjective}" if name in guessed and guessed[name] == getattr(monster, name) else ""

    (first_attack, its_damage), *rest = foe_rows(book, monster)
    rows = [
        ("HD", str(monster.hd) + estimate("hd", f"{words.to_kill} to kill")),
        ("HP", str(monsters.hit_points(book, monster))),
        ("AP", str(monsters.base_armor(book, monster)) + estimate("ap", f"armor {words.armor}")),
        (first_attack, its_damage + estimate("damage", f"{words.damage} damage")),
        *rest,
        *((f"{part.name} ×{part.count}", _part_text(book, part)) for part in monster.parts),
    ]
    if monster.pack:
        rows.append(("Pack", str(monster.pack)))
    return rows


def _note_rows(monster: Monster) -> Rows:
    return [("Notes", monster.notes)] if monster.notes else []


def _part_text(book: Book, part: Part) -> str:
    facts = [f"{name.lower()} {text}" for name, text in attack_rows(book, part)]
    if part.guards:
        facts.append(f"each one lost costs the body {part.guards} AP")
    return f"{part.hd} HD, {monsters.base_armor(book, part)} AP, {'; '.join(facts)}"


def topics(book: Book) -> Iterator[Topic]:
    for name, text in book.topics.items():
        yield Topic(title(name), "rule", text)
    yield Topic("Monster Damage Table", "rule", _damage_table(book))
    for name, weapon in book.weapons.items():
        yield Topic(title(name), "weapon", f"{weapon.text} {weapon.price} tals." if weapon.price else weapon.text)
    for name, armor in book.armor.items():
        gives = f"+{armor.ap} to the score on defense" if armor.worn == "hand" else f"{armor.ap} AP"
        yield Topic(title(name), "armor", f"{gives}, Use Die d{armor.die}, {armor.price} tals.")
    for name, item in book.supplies.items():
        yield Topic(title(name), "gear", _item_text(item))
    for name, each in book.classes.items():
        dice = f"Hit Die d{each.hit_die}, weapons d{each.weapon_die}, unarmed d{each.unarmed_die}"
        yield Topic(title(name), "class", f"{dice}. {', '.join(map(book.name, each.talents))}.")
    for name, race in book.races.items():
        yield Topic(title(name), "race", _race_text(book, race))
    for name, drug in book.drugs.items():
        yield Topic(book.name(name), "drug", f"{drug.text} Lasts {drug.hours} h." if drug.hours else drug.text)
    for name, technick in book.technicks.items():
        yield Topic(title(name), "technick", technick.text)
    for name, score in book.skills.items():
        yield Topic(title(name), "skill", f"A {score.title()} check.")
    for kind, entries in (("talent", book.talents), ("move", book.moves), ("poison", book.poisons)):
        yield from (Topic(book.name(name), kind, entry.text) for name, entry in entries.items())
    yield from (Topic(title(name), "condition", entry.text) for name, entry in book.conditions.items())


def _damage_table(book: Book) -> str:
    *lower, highest = book.numbers.monster_damage
    rows = [f"{hd}: {dice}" for hd, dice in enumerate(lower, 1)] + [f"{len(lower) + 1}+: {highest}"]
    return f"By HD. {', '.join(rows)}."


def _item_text(item: Item) -> str:
    facts = []
    if item.die:
        facts.append(f"Use Die d{item.die}")
    if item.carries:
        facts.append(f"carry {item.carries} more")
    return ", ".join([*facts, f"{item.price} tals."])


def _race_text(book: Book, race: Race) -> str:
    traits = [f"{amount:+} {score.title()}" for score, amount in race.scores.items()]
    traits += map(book.name, race.talents)
    if race.hp_per_level:
        traits.append(f"+{race.hp_per_level} HP a level")
    return f"{', '.join(traits) or 'No adjustments'}."

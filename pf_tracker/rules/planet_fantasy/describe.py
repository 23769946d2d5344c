"""Sheets, stat blocks and rules, in words."""

from collections.abc import Iterator

from attrs import evolve as replace

from pf_tracker.fight.game import Rows, Topic
from pf_tracker.fight.model import Combatant
from pf_tracker.rules.planet_fantasy import monsters
from pf_tracker.rules.planet_fantasy.book import SCORES, Book
from pf_tracker.rules.planet_fantasy.sheets import Creature, Monster, block_of, sheet_of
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
    return attack_rows(book, monster) + temper + ([("Notes", monster.notes)] if monster.notes else [])


def block_rows(book: Book, monster: Monster) -> Rows:
    if monster.hd is None:
        return [("HD", "none given; adding one asks for it"), *([("Notes", monster.notes)] if monster.notes else [])]
    guessed, words = monsters.estimates(book, monster), monster.adjectives

    def estimate(name: str, adjective: str) -> str:
        return f"  ~ estimate: {adjective}" if name in guessed and guessed[name] == getattr(monster, name) else ""

    rows = [
        ("HD", f"{monster.hd}{estimate('hd', f'{words and words.to_kill} to kill')}"),
        ("HP", str(monsters.hit_points(book, monster))),
        ("AP", f"{monsters.base_armor(book, monster)}{estimate('ap', f'armor {words and words.armor}')}"),
    ]
    (first, text), *rest = foe_rows(book, monster)
    rows += [(first, text + estimate("damage", f"{words and words.damage} damage")), *rest]
    for part in monster.parts:
        strikes = "; ".join(f"{name.lower()} {text}" for name, text in attack_rows(book, part))
        guards = f"; each one lost costs the body {part.guards} AP" if part.guards else ""
        rows.append(
            (f"{part.name} ×{part.count}", f"{part.hd} HD, {monsters.base_armor(book, part)} AP, {strikes}{guards}")
        )
    return rows + ([("Pack", str(monster.pack))] if monster.pack else [])


def topics(book: Book) -> Iterator[Topic]:
    for name, text in book.topics.items():
        yield Topic(title(name), "rule", text)
    table = book.numbers.monster_damage
    by_hd = ", ".join(f"{hd}{'+' * (hd == len(table))}: {dice}" for hd, dice in enumerate(table, 1))
    yield Topic("Monster Damage Table", "rule", f"By HD. {by_hd}.")
    for name, weapon in book.weapons.items():
        yield Topic(title(name), "weapon", weapon.text + f" {weapon.price} tals." * bool(weapon.price))
    for name, armor in book.armor.items():
        gives = f"+{armor.ap} to the score on defense" if armor.worn == "hand" else f"{armor.ap} AP"
        yield Topic(title(name), "armor", f"{gives}, Use Die d{armor.die}, {armor.price} tals.")
    for name, item in book.supplies.items():
        facts = (f"Use Die d{item.die}, " * bool(item.die), f"carry {item.carries} more, " * bool(item.carries))
        yield Topic(title(name), "gear", f"{''.join(facts)}{item.price} tals.")
    for name, each in book.classes.items():
        dice = f"Hit Die d{each.hit_die}, weapons d{each.weapon_die}, unarmed d{each.unarmed_die}"
        yield Topic(title(name), "class", f"{dice}. {', '.join(map(book.name, each.talents))}.")
    for name, race in book.races.items():
        traits = [f"{amount:+} {score.title()}" for score, amount in race.scores.items()]
        traits += [*map(book.name, race.talents), *[f"+{race.hp_per_level} HP a level"] * bool(race.hp_per_level)]
        yield Topic(title(name), "race", f"{', '.join(traits) or 'No adjustments'}.")
    for name, drug in book.drugs.items():
        yield Topic(book.name(name), "drug", drug.text + f" Lasts {drug.hours} h." * bool(drug.hours))
    for name, technick in book.technicks.items():
        yield Topic(title(name), "technick", technick.text)
    for name, score in book.skills.items():
        yield Topic(title(name), "skill", f"A {score.title()} check.")
    for kind, entries in (("talent", book.talents), ("move", book.moves), ("poison", book.poisons)):
        yield from (Topic(book.name(name), kind, entry.text) for name, entry in entries.items())
    yield from (Topic(title(name), "condition", entry.text) for name, entry in book.conditions.items())

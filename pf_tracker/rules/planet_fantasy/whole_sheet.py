"""A character's whole sheet. Its rolls are those of play, against an opponent of no higher level."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from pf_tracker.dice import Expression
from pf_tracker.fight.model import Combatant, Thing
from pf_tracker.game.play import Play
from pf_tracker.game.whole_sheet import SheetLine, SheetSection
from pf_tracker.rules.planet_fantasy import attacks, checks, defense, gear, phases, pursuits, swings
from pf_tracker.rules.planet_fantasy.book import SCORES, Book, Effect, Weapon, at_level, book_of
from pf_tracker.rules.planet_fantasy.characters import PICKS, RANKS, skill_rank
from pf_tracker.rules.planet_fantasy.sheets import sheet_of, talents
from pf_tracker.text import title


def sections(play: Play, character: Combatant) -> Iterator[SheetSection]:
    book, sheet = book_of(play), sheet_of(character)

    def task(name: str, text: str) -> SheetLine:
        return SheetLine(title(name), text, partial(checks.task, who=character, name=name))

    scores = [task(score, "")._replace(label=f"{score.title()} {sheet.score(score)}") for score in SCORES]
    yield SheetSection("Scores", [*scores, SheetLine("Race", title(sheet.race))], in_columns=True)
    yield SheetSection("In a fight", [*_weapons(play, character), *_defenses(book, character)])
    yield SheetSection("Talents", list(_talents(book, character)))
    known = (name for name in sheet.technicks if name in book.technicks)
    yield SheetSection("Technicks", [SheetLine(title(name), book.technicks[name].text) for name in known])
    made: dict[str, Weapon | Effect] = {**book.weapons, **book.drugs, **book.poisons}
    recipes = [SheetLine(book.name(name), made[name].text) for name in sheet.recipes if name in made]
    yield SheetSection("Recipes", recipes)
    ranks = {skill: skill_rank(book, sheet, skill) for skill in book.skills}
    best_first = sorted(ranks, key=lambda skill: (-ranks[skill], skill))
    yield SheetSection("Skills", [task(skill, RANKS[ranks[skill]]) for skill in best_first if ranks[skill]], True)
    yield SheetSection("Belongings", list(_belongings(book, character)))
    yield SheetSection("Between fights", list(pursuits.sheet_lines(book, character)))
    story = (SheetLine("Goals", sheet.goals), SheetLine("Ties", sheet.ties))
    yield SheetSection("Goals and ties", [line for line in story if line.text])
    yield SheetSection(f"Other skills: {RANKS[0]}", [task(skill, "") for skill in best_first if not ranks[skill]], True)


def _weapons(play: Play, character: Combatant) -> Iterator[SheetLine]:
    book, sheet = book_of(play), sheet_of(character)
    if sheet.vocation not in book.classes:
        yield SheetLine("Weapons", f"The content no longer has the class {sheet.vocation}, which gives their dice.")
        return
    bombs = (name for name in gear.carried(sheet) if name in book.weapons and book.weapons[name].bursts)
    named = gear.weapon_words(book, sheet)
    for kind in dict.fromkeys((*gear.weapons(book, sheet), *bombs, "unarmed")):
        usual = gear.best(sheet, kind)
        others = {word: thing for word, thing in named.items() if thing.kind == kind and thing != usual}
        for word, thing in {kind: usual, **others}.items():
            swing = swings.declare(book, sheet, (word,))
            pool, bonuses, fixed, _ = attacks.damage_now(play, character, swing)
            facts = [f"{Expression(pool.dice, fixed + sum(bonuses.values()))} damage", *[kind] * bool(thing.name)]
            facts += ["in hand"] * (word == gear.in_hand(book, sheet) and not swing.weapon.at_hand)
            if ammunition := character.use_dice.get(swing.weapon.ammunition):
                facts.append(f"{title(swing.weapon.ammunition).lower()} {ammunition}")
            to_hit = partial(attacks.roll_to_hit, character=character, swing=swing)
            yield SheetLine(_as_a_label(thing), ", ".join(facts), to_hit)


def _as_a_label(thing: Thing) -> str:
    return thing.label[0].upper() + thing.label[1:]


def _defenses(book: Book, character: Combatant) -> Iterator[SheetLine]:
    for label, ranged in (("Melee defense", False), ("Ranged defense", True)):
        if checks.helpless(book, character):
            yield SheetLine(label, "no roll while helpless")
        else:
            yield SheetLine(label, "", partial(defense.roll_defense, target=character, ranged=ranged))
    yield SheetLine("Initiative", "", partial(phases.initiative, combatant=character))
    in_use = Counter(gear.owned(book, character)) - Counter(gear.spares(book, character))
    for thing in in_use:
        if thing.kind in book.armor and (die := thing.wear):
            yield SheetLine(_as_a_label(thing), f"Use Die {die}" + f", worn from d{die.full}" * (die.sides < die.full))


def _talents(book: Book, character: Combatant) -> Iterator[SheetLine]:
    sheet = sheet_of(character)
    for name, talent in talents(book, sheet).items():
        if gauge := character.resources.get(name):
            now = f"{gauge.value} of {gauge.full} left. "
        elif die := character.use_dice.get(name):
            now = f"Now {die}. "
        elif name == PICKS["training"] and sheet.training:
            now = f"{', '.join(map(title, sheet.training))}. "
        elif name in PICKS.values():
            continue
        else:
            now = f"Now {at_level(talent.by_level, sheet.level)}. " if talent.by_level else ""
        yield SheetLine(book.name(name), now + talent.text)


def _belongings(book: Book, character: Combatant) -> Iterator[SheetLine]:
    sheet = sheet_of(character)
    items, limit = gear.load(book, sheet)
    if carried := [*gear.in_words(book, character), *sheet.items]:
        yield SheetLine("Carried", ", ".join(carried))
    yield SheetLine("Load", f"{items} of {limit}")
    if sheet.unproficient:
        yield SheetLine("Not used to", ", ".join(sheet.unproficient))

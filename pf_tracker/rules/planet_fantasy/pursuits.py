"""What takes a character days: as choices between fights, and as lines on the sheet."""

from collections.abc import Iterator, Sequence

from pf_tracker.fight.model import Combatant
from pf_tracker.game.presentation import Fact
from pf_tracker.game.verbs import Option
from pf_tracker.rules.planet_fantasy import alchemy, detox, kohol, purse, teachers, works
from pf_tracker.rules.planet_fantasy.book import Book
from pf_tracker.rules.planet_fantasy.characters import skill_rank
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.text import counted, quoted


def facts(book: Book, character: Combatant) -> Iterator[Fact]:
    if detox.is_under_way(character):
        yield Fact("Detox", detox.progress(book, character))
    for project in works.projects(book, character):
        yield Fact("Making", f"{works.name_of(book, project)}: {works.progress(project)}")


def options(book: Book, party: Sequence[Combatant]) -> Iterator[Option]:
    for character in party:
        if character.up:
            yield from _own_options(book, character)
    if any(map(detox.is_under_way, party)):
        yield Option("Let days pass", "night ", "say how many; each is a day of detox")
    price = counted(book.supplies[kohol.KOHOL].price, "tal")
    yield Option("Drink kohol", f"use _ {kohol.KOHOL}", f"{price}, and a Might save to stay sober")


def _own_options(book: Book, character: Combatant) -> Iterator[Option]:
    name, typed, sheet = character.name, quoted(character.name), sheet_of(character)
    if alchemy.habits(character) and not detox.is_under_way(character):
        yield Option(f"{name}: begin detox", f"detox {typed} ", "Enter, or name the scores to lose first")
    projects = list(works.projects(book, character))
    for project in projects:
        label = f"{name}: work on {works.name_of(book, project)}"
        yield Option(label, f"craft {typed} {project.work}", works.progress(project))
    if sheet.recipes or skill_rank(book, sheet, "alchemy"):
        what = "a recipe, or glassteel" if sheet.recipes else "glassteel"
        yield Option(f"{name}: make something", f"craft {typed} ", what)
    if works.can_infuse(book, character) and not any(book.works[project.work].infused for project in projects):
        for thing, has in works.infusible(book, character).items():
            prices = [work.price for work in book.works.values() if work.infused and work.bonus > has]
            if prices and purse.covers(character, min(prices)):
                label = f"{name}: make the {thing} resonant"
                yield Option(label, f"craft {typed} on={quoted(thing)} ", f"from {min(prices):,} tals")
    if teachers.learnable(book, sheet):
        note = f"{teachers.fee(book, sheet):,} tals, and a Reason check"
        yield Option(f"{name}: learn from a teacher", f"learn {typed} ", note)


def craftable(book: Book, maker: Combatant, infusing: bool) -> dict[str, str]:
    """What they could make now, each with its cost."""
    found = {}
    for name in () if infusing else sheet_of(maker).recipes:
        price = alchemy.price_of_materials(book, name)
        found[name] = counted(price, "tal") if price else ""
    for name, work in book.works.items():
        if work.infused and works.can_infuse(book, maker):
            days = counted(work.bonus * work.days_a_stage, "day")
            found[name] = f"{work.price:,} tals, {days}, {counted(work.bonus, 'check')} at {work.hd} HD"
        elif not (work.infused or infusing):
            found[name] = f"{work.price:,} tals, a day and a check at {work.hd} HD for each cm="
    return found

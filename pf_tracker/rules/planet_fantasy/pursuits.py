"""What takes a character days: as choices between fights, and as lines on the sheet."""

from collections.abc import Iterator, Sequence

from pf_tracker.fight.model import Combatant
from pf_tracker.game.verbs import Option
from pf_tracker.game.whole_sheet import SheetLine
from pf_tracker.rules.planet_fantasy import alchemy, detox, kohol, purse, teachers, works
from pf_tracker.rules.planet_fantasy.book import Book, Work
from pf_tracker.rules.planet_fantasy.characters import skill_rank
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.text import counted, quoted


def sheet_lines(book: Book, character: Combatant) -> Iterator[SheetLine]:
    if detox.is_under_way(character):
        yield SheetLine("Detox", detox.progress(book, character))
    for project in works.projects(book, character):
        yield SheetLine("Making", f"{works.name_of(book, project)}: {works.progress(project)}")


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
        yield from _infusions(book, character)
    if teachers.learnable(book, sheet):
        note = f"{teachers.fee(book, sheet):,} tals, and a Reason check"
        yield Option(f"{name}: learn from a teacher", f"learn {typed} ", note)


def _infusions(book: Book, scientist: Combatant) -> Iterator[Option]:
    """Only those that the purse covers."""
    for thing in works.infusible(book, scientist):
        for name, work in book.works.items():
            if work.infused and work.bonus > thing.plus and purse.covers(scientist, work.price):
                command = f"craft {quoted(scientist.name)} {name} on={quoted(thing.label)}"
                yield Option(
                    f"{scientist.name}: make the {thing.name or thing.kind} +{work.bonus}", command, _terms(work)
                )


def craftable(book: Book, maker: Combatant) -> dict[str, str]:
    """What they know how to make, each with its cost."""
    prices = {name: alchemy.price_of_materials(book, name) for name in sheet_of(maker).recipes}
    found = {name: counted(price, "tal") if price else "" for name, price in prices.items()}
    may_infuse = works.can_infuse(book, maker)
    return found | {name: _terms(work) for name, work in book.works.items() if may_infuse or not work.infused}


def _terms(work: Work) -> str:
    if work.infused:
        return f"{work.price:,} tals, {counted(work.bonus * work.days_a_stage, 'day')}, {work.hd} HD"
    return f"{work.price:,} tals and {counted(work.days_a_stage, 'day')} for each cm=, {work.hd} HD"

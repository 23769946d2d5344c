"""Paying another mystic or scientist for a technick or a recipe."""

from pf_tracker.errors import Refused
from pf_tracker.fight.events import PASSES
from pf_tracker.fight.model import Combatant
from pf_tracker.game import editing
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import checks, purse
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.characters import concoctions
from pf_tracker.rules.planet_fantasy.sheets import Character, sheet_of, talents
from pf_tracker.text import counted


def subjects(book: Book) -> dict[str, str]:
    """All that can be taught, each with its list on the sheet. That is also the talent that it takes."""
    return dict.fromkeys(book.technicks, "technicks") | dict.fromkeys(concoctions(book), "recipes")


def learnable(book: Book, sheet: Character) -> list[str]:
    own = talents(book, sheet)
    return [name for name, key in subjects(book).items() if key in own and name not in getattr(sheet, key)]


def fee(book: Book, sheet: Character) -> int:
    return book.numbers.teacher_tals_a_level * sheet.level


def learn(play: Play, who: Combatant, subject: str, words: tuple[str, ...]) -> None:
    book, sheet = book_of(play), sheet_of(who)
    key, price = subjects(book)[subject], fee(book, sheet)
    play.require_able(who)
    if key not in talents(book, sheet):
        raise Refused(f"{who.name}'s class has no {key}.")
    if subject in getattr(sheet, key):
        raise Refused(f"{who.name} knows {book.name(subject)} already.")
    purse.require(who, price)
    play.tell(who, f"pays a teacher {counted(price, 'tal')}.", explains=purse.TALS)
    purse.pay(play, who, price)
    if checks.task(play, who, "reason", words, what=f"learning {book.name(subject)}") in PASSES:
        editing.rewrite(play, who, {key: (*getattr(sheet, key), subject), "taught": sheet.taught + 1})
        play.tell(who, f"learns {book.name(subject)}.")
    else:
        play.tell(who, "learns nothing, and the fee is spent.")

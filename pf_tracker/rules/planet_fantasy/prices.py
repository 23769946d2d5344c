"""The book's price list."""

from collections.abc import Iterator, Mapping

from pf_tracker.fight.model import Thing
from pf_tracker.game.presentation import Ware
from pf_tracker.rules.planet_fantasy.book import Armor, Book, Item, Weapon
from pf_tracker.text import title


def shelves(book: Book) -> dict[str, Mapping[str, Weapon | Armor | Item]]:
    return {"weapon": book.weapons, "armor": book.armor, "gear": book.supplies}


def wares(book: Book) -> Iterator[Ware]:
    """Whatever has a price, in the book's order. A thrown weapon is its own ammunition, and is listed once."""
    for kind, shelf in shelves(book).items():
        for name, entry in shelf.items():
            if entry.price and (kind == "weapon" or name not in book.weapons):
                also = tuple(alias for alias, meant in book.aliases.items() if meant == name)
                yield Ware(name, title(name), kind, entry.price, described(entry), also, Thing(name))


def described(entry: Weapon | Armor | Item) -> str:
    if isinstance(entry, Weapon):
        return entry.text
    if isinstance(entry, Armor):
        gives = f"+{entry.ap} to the score on defense" if entry.worn == "hand" else f"{entry.ap} AP"
        return f"{gives}, Use Die d{entry.die}."
    die = f"Use Die d{entry.die}." if entry.die else ""
    room = f"Carry {entry.carries} more." if entry.carries else ""
    return " ".join(filter(None, (entry.text, die, room)))


def price_of(book: Book, entry: str) -> int | None:
    """The book prices no items, and nothing resonant such as `great+1`."""
    found = book.weapons.get(entry) or book.armor.get(entry) or book.supplies.get(entry)
    return found.price if found and found.price else None

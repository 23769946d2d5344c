"""Sheets, stat blocks and rules, in words."""

from collections.abc import Iterator

from pf_tracker.fight.game import Rows, Topic
from pf_tracker.fight.model import Combatant
from pf_tracker.rules.snow_hack import attacks, characters, checks
from pf_tracker.rules.snow_hack.book import Book
from pf_tracker.rules.snow_hack.sheets import STATS, Foe, block_of, sheet_of
from pf_tracker.text import title


def caption(combatant: Combatant) -> str:
    if combatant.side == "foes":
        return f"DC {block_of(combatant).dc}"
    sheet = sheet_of(combatant)
    stat = attacks.usual_stat(sheet)
    return f"{stat.upper()} {sheet.stat(stat):+} {sheet.weapon}"


def sheet_rows(book: Book, combatant: Combatant) -> Rows:
    rows = _character_rows(book, combatant) if combatant.side == "party" else _foe_rows(block_of(combatant))
    return _filled([*rows, ("Save ends", ", ".join(checks.save_ends(combatant)))])


def _character_rows(book: Book, character: Combatant) -> Rows:
    sheet = sheet_of(character)
    learned = sheet.lor >= book.numbers.lore_for_a_language
    return [
        ("", "  ".join(f"{stat.upper()}\xa0{sheet.stat(stat)}" for stat in STATS)),
        ("Weapon", str(sheet.weapon)),
        ("Items", f"{len(sheet.items)}/{characters.capacity(book, sheet)}  {', '.join(sheet.items)}".rstrip()),
        ("Languages", ", ".join(sheet.languages) or ("one more to choose, for Lore" if learned else "")),
    ]


def _foe_rows(block: Foe) -> Rows:
    return [
        ("Damage", str(block.damage or "")),
        ("Defend with", block.defense.upper() if block.defense else ""),
        ("Inflicts", f"{block.inflicts} (save ends)" if block.inflicts else ""),
        ("Notes", block.notes),
    ]


def block_rows(block: Foe) -> Rows:
    return _filled([("DC", str(block.dc)), ("HP", str(block.hp)), *_foe_rows(block), ("Pack", str(block.pack or ""))])


def _filled(rows: Rows) -> Rows:
    return [(label, text) for label, text in rows if text]


def conditions(book: Book) -> dict[str, str]:
    return {name: f"{text}; save ends" for name, text in book.conditions.items()}


def topics(book: Book) -> Iterator[Topic]:
    for name, text in book.topics.items():
        yield Topic(title(name), "rule", text)
    yield Topic("Massive Damage", "rule", _massive_damage(book))
    for name, text in book.house_rules.items():
        yield Topic(title(name), "house rule", f"House rule. {text}")


def _massive_damage(book: Book) -> str:
    results, lowest = [], 1
    for fate in book.massive_damage:
        span = str(lowest) if lowest == fate.up_to else f"{lowest}-{fate.up_to}"
        results.append(f"{span} {fate.name}")
        lowest = fate.up_to + 1
    return (
        f"One blow of {book.numbers.massive_damage_times} × maximum HP, or a natural 1 that marks the last two death "
        f"boxes, rolls d{book.massive_damage[-1].up_to}: {', '.join(results)}. "
        "Whoever lives is left dying, and the GM narrates."
    )

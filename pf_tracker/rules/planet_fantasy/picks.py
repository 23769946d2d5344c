"""What a player has still to choose, and which choices the book allows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from attrs import evolve as replace

from pf_tracker.fields import Advice, Values
from pf_tracker.game.sheets import Picks
from pf_tracker.rules.planet_fantasy.book import Book, CharacterClass, Race, at_level
from pf_tracker.rules.planet_fantasy.characters import PICKS, RANKS, fields, sheet_from, skill_rank
from pf_tracker.rules.planet_fantasy.sheets import Character, talents

_SPECIALIZED = len(RANKS) - 1


def picks(book: Book, sheet: Character) -> list[Picks]:
    """Skills, and then any list that the class has, whether or not anything is left to choose in it."""
    offered, own = {field.name: field for field in fields(book)}, talents(book, sheet)
    found = [_skills(book, sheet)]
    for key in (key for key, talent in PICKS.items() if talent in own):
        field, held = offered[key], getattr(sheet, key)
        allowed, most = at_level(own[PICKS[key]].by_level, sheet.level), book.numbers.training_at_most
        allowed += sheet.taught
        legal = (name for name in field.choices if held.count(name) < (most if field.repeats else 1))
        choices = {name: field.descriptions[name] for name in legal} if len(held) < allowed else {}
        found.append(Picks(key, allowed, len(held), choices))
    return found


def advice(book: Book, values: Values) -> dict[str, Advice]:
    """A class that the book no longer has keeps all its lists."""
    is_known = values.get("class") in book.classes
    found = {key: Advice(applies=bool(values.get("class")) and not is_known) for key in PICKS}
    if is_known and values["race"] in book.races:
        for own in picks(book, sheet_from(book, values)):
            found[own.field] = Advice(picks=own.allowed, spent=own.spent, choices=own.choices)
    return found


def _skills(book: Book, sheet: Character) -> Picks:
    numbers = book.numbers
    allowed = numbers.starting_skills + numbers.skills_a_level * (sheet.level - 1)
    allowed += sum(origin.free_skills for origin in _origins(book, sheet))
    spent = sum(_cost(book, rank) for _, rank in _bought(book, sheet))
    # The sheet lists ranks in the order that they were bought, so the last of them are this level's.
    spent_this_level = numbers.skills_a_level - (allowed - spent) if sheet.level > 1 else 0
    just_raised = sheet.skills[-spent_this_level:] if spent_this_level > 0 else ()
    choices = {}
    for skill, score in book.skills.items():
        rank = skill_rank(book, sheet, skill) + 1
        raised = replace(sheet, skills=(*sheet.skills, skill))
        if rank <= _SPECIALIZED and skill not in just_raised and _is_affordable(book, raised, allowed):
            price = f", for {_cost(book, rank)} picks" * (_cost(book, rank) > 1)
            choices[skill] = f"to {RANKS[rank]}{price} ({score.title()})"
    return Picks("skills", allowed, spent, choices)


def _origins(book: Book, sheet: Character) -> list[CharacterClass | Race]:
    return [origin for origin in (book.classes.get(sheet.vocation), book.races.get(sheet.race)) if origin]


def _bought(book: Book, sheet: Character) -> Iterator[tuple[str, int]]:
    """Each rank beyond those of the class and the race, with its skill."""
    origins = _origins(book, sheet)
    for skill, count in Counter(sheet.skills).items():
        given = sum(skill in origin.skills for origin in origins)
        yield from ((skill, rank) for rank in range(given + 1, min(given + count, _SPECIALIZED) + 1))


def _cost(book: Book, rank: int) -> int:
    return book.numbers.specializing_costs if rank == _SPECIALIZED else 1


def _is_affordable(book: Book, sheet: Character, allowed: int) -> bool:
    """A pick that is kept for certain skills pays for no other, and only a level gained can pay to specialize."""
    bought = list(_bought(book, sheet))
    lower = [skill for skill, rank in bought if rank < _SPECIALIZED]
    specializing = (len(bought) - len(lower)) * book.numbers.specializing_costs
    narrow = [origin for origin in _origins(book, sheet) if origin.free_among]
    open_picks = allowed - sum(origin.free_skills for origin in narrow)
    return (
        specializing <= book.numbers.skills_a_level * (sheet.level - 1)
        and specializing + len(lower) - _most_covered(narrow, lower) <= open_picks
    )


def _most_covered(narrow: Sequence[CharacterClass | Race], ranks: Sequence[str]) -> int:
    """How many of the ranks the picks that are kept for certain skills can pay for. An origin gives a skill once."""
    fitting = [(set(origin.free_among) & set(ranks), origin.free_skills) for origin in narrow]
    ways = product(*(combinations(skills, min(count, len(skills))) for skills, count in fitting))
    return max((Counter(skill for part in way for skill in part) & Counter(ranks)).total() for way in ways)

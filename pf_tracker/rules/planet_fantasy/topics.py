"""The rules that look-up finds."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from pf_tracker.game.presentation import Topic
from pf_tracker.game.topics import heading, house_condition_topics, house_rules, with_other_words
from pf_tracker.rules.planet_fantasy import prices
from pf_tracker.rules.planet_fantasy.book import Book, Race
from pf_tracker.text import counted, title


def topics(book: Book) -> Iterator[Topic]:
    """Gear is also found by the other words that a sheet may use for it."""
    other_words = dict(book.other_words)
    for alias, name in book.aliases.items():
        other_words[name] = (*other_words.get(name, ()), alias.replace("-", " "))
    return with_other_words(chain(_rules(book), _things(book), house_rules(book.house_rules)), other_words)


def _rules(book: Book) -> Iterator[Topic]:
    tables = {
        "hit-dice": _hit_dice(book),
        "glassteel": _stages(book, "glassteel"),
        "resonance": _stages(book, "resonance"),
    }
    for name, text in book.topics.items():
        yield Topic(heading(name), "rule", f"{text} {tables[name]}" if name in tables else text)
    yield Topic("Monster Damage Table", "rule", _damage_table(book))
    yield Topic("Price List", "rule", _price_list(book), ("shop", "buy", "sell", "cost"))


def _things(book: Book) -> Iterator[Topic]:
    for kind, shelf in prices.shelves(book).items():
        for name, ware in shelf.items():
            price = f"{counted(ware.price, 'tal')}." if ware.price else ""
            yield Topic(title(name), kind, f"{prices.described(ware)} {price}".strip())
    for name, vocation in book.classes.items():
        dice = f"Hit Die d{vocation.hit_die}, weapons d{vocation.weapon_die}, unarmed d{vocation.unarmed_die}"
        talents = ", ".join(map(book.name, vocation.talents))
        yield Topic(title(name), "class", f"{dice}. {talents}.{_practiced(vocation.skills)}")
    for name, race in book.races.items():
        yield Topic(title(name), "race", _race_text(book, race) + _practiced(race.skills))
    for name, drug in book.drugs.items():
        lasts = f" Lasts {drug.hours} h." if drug.hours else ""
        yield Topic(book.name(name), "drug", f"{drug.text}{lasts} {book.numbers.drug_price} tals to make.")
    for name, technick in book.technicks.items():
        yield Topic(title(name), "technick", technick.text)
    for name, score in book.skills.items():
        yield Topic(title(name), "skill", f"{book.skill_uses.get(name, '')} Rolled with {score.title()}.".lstrip())
    for kind, entries in (("talent", book.talents), ("move", book.moves)):
        yield from (Topic(book.name(name), kind, entry.text) for name, entry in entries.items())
    for name, poison in book.poisons.items():
        yield Topic(book.name(name), "poison", f"{poison.text} A {poison.hd} HD task to make.")
    yield from house_condition_topics(book.shared_conditions)
    for name, effect in book.conditions.items():
        if name not in book.shared_conditions:
            yield Topic(title(name), "condition", effect.text)


def _hit_dice(book: Book) -> str:
    dice = (f"{title(name)} d{vocation.hit_die}" for name, vocation in book.classes.items())
    return f"{', '.join(dice)}; monsters d{book.numbers.monster_hit_die}."


def _stages(book: Book, work: str) -> str:
    grades = ((name.removeprefix(f"{work}-"), item) for name, item in book.works.items() if name.startswith(f"{work}-"))
    return " ".join(f"+{grade}: {item.price:,} tals, a {item.hd} HD task." for grade, item in grades)


def _practiced(skills: Sequence[str]) -> str:
    return f" Practiced in {', '.join(map(title, skills))}." if skills else ""


def _damage_table(book: Book) -> str:
    *lower, highest = book.numbers.monster_damage
    rows = [f"{hd}: {dice}" for hd, dice in enumerate(lower, 1)] + [f"{len(lower) + 1}+: {highest}"]
    return f"By HD. {', '.join(rows)}."


def _price_list(book: Book) -> str:
    """A line for each shelf."""
    shelves = groupby(prices.wares(book), key=lambda ware: ware.kind)
    lines = (f"{title(kind)}: {', '.join(f'{one.name} {one.price:,}' for one in wares)}." for kind, wares in shelves)
    resale = f"Prices are in tals. Selling brings {book.numbers.resale_percent}% of them, which is a house rule."
    return "\n".join([resale, *lines])


def _race_text(book: Book, race: Race) -> str:
    traits = [f"{amount:+} {score.title()}" for score, amount in race.scores.items()]
    traits += map(book.name, race.talents)
    if race.hp_per_level:
        traits.append(f"+{race.hp_per_level} HP a level")
    return f"{', '.join(traits) or 'No adjustments'}."

"""The rules that look-up finds."""

from collections.abc import Iterator

from pf_tracker.game.presentation import Topic
from pf_tracker.game.topics import heading, house_condition_topics, house_rules, with_other_words
from pf_tracker.rules.snow_hack.book import Book
from pf_tracker.text import title


def topics(book: Book) -> Iterator[Topic]:
    return with_other_words(_topics(book), book.other_words)


def _topics(book: Book) -> Iterator[Topic]:
    for name, text in book.topics.items():
        yield Topic(heading(name), "rule", text)
    yield Topic("Massive Damage", "rule", _massive_damage(book))
    yield from house_rules(book.house_rules)
    for topic in house_condition_topics(book.house_conditions):
        yield topic._replace(text=f"{topic.text} A save ends it.")
    for name, text in book.conditions.items():
        yield Topic(
            title(name), "condition", f"{text.capitalize()}. A save ends it; the GM says what it does until then."
        )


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

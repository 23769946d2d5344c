"""The rules that look-up finds."""

from collections.abc import Iterator, Sequence
from itertools import chain

from pf_tracker.dice import Expression
from pf_tracker.game.presentation import Topic
from pf_tracker.game.topics import heading, house_condition_topics, house_rules, with_other_words
from pf_tracker.rules.rbf.book import Book, Mishap, Skill
from pf_tracker.text import title


def with_range(dice: Expression) -> str:
    return f"{dice} ({dice.lowest} to {dice.highest})" if dice.dice else str(dice)


def topics(book: Book) -> Iterator[Topic]:
    return with_other_words(chain(_of_the_game(book), house_rules(book.house_rules)), book.other_words)


def _of_the_game(book: Book) -> Iterator[Topic]:
    yield from (Topic(heading(name), "rule", text) for name, text in book.topics.items())
    tiers = (f"TN {tier.tn}: {tier.damage} a hit, HP {with_range(tier.hp)}." for tier in book.tiers)
    yield Topic("Foe Tiers", "table", " ".join(tiers))
    for name, skill in book.all_skills.items():
        uses = " ".join([skill.text, *_contributions(skill), *_special_attacks(book, name)])
        examples = (f"TN {tn}: {task}." for tn, task in book.examples.get(name, {}).items())
        kind = "skill" if skill.kind == "professional" else f"{skill.kind} skill"
        yield Topic(title(name), kind, "\n".join([uses, *examples]))
        yield from _tables(book, title(name), skill)
    for name, special in book.special_attacks.items():
        skills = " or ".join(map(title, special.skills))
        yield Topic(
            title(name), "special attack", f"Made with {skills}: attack WHO FOE {name}. House rule: {special.text}"
        )
    yield from house_condition_topics(book.shared_conditions)
    for name, effect in book.conditions.items():
        if name not in book.shared_conditions:
            yield Topic(title(name), "condition", effect.text)


def _contributions(skill: Skill) -> Iterator[str]:
    gains = {"maximum HP": skill.hp, "maximum EP": skill.ep, "items carried": skill.carrying}
    if each_level := [f"{amount:+} {name}" for name, amount in gains.items() if amount]:
        yield f"Each level: {', '.join(each_level)}."
    if skill.movement:
        yield "Can set movement."
    if skill.initiative:
        yield "Can be rolled for initiative."


def _special_attacks(book: Book, skill: str) -> Iterator[str]:
    if names := [name for name, special in book.special_attacks.items() if skill in special.skills]:
        yield f"Special attacks: {', '.join(names)}."


def _tables(book: Book, name: str, skill: Skill) -> Iterator[Topic]:
    if skill.kind == "arcane":
        die = book.numbers.miscast_die
        yield Topic(f"{name} Miscasts", "table", f"The spell is still cast. {_table(skill.miscasts, die)}")
        yield Topic(f"{name} Critical Miscasts", "table", f"The spell is lost. {_table(skill.fumbles, die)}")
    elif skill.fumbles:
        yield Topic(f"{name} Fumbles", "table", _table(skill.fumbles, book.numbers.fumble_die))


def _table(entries: Sequence[Mishap], die: int) -> str:
    lines = [
        entry.text
        + f" (d{len(entry.pick)}: {', '.join(entry.pick)})" * bool(entry.pick)
        + f"; the GM {entry.the_gm}" * bool(entry.the_gm)
        for entry in entries
    ]
    lines += ["roll again (house rule)"] * (die - len(entries))
    return " ".join([f"Roll d{die}.", *(f"{face}: {line}." for face, line in enumerate(lines, 1))])

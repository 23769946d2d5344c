"""Sheets, stat blocks and rules, in words."""

from collections.abc import Iterator, Sequence

from pf_tracker.dice import Expression
from pf_tracker.fight.game import Rows, Topic
from pf_tracker.fight.model import Combatant
from pf_tracker.rules.rbf import foes
from pf_tracker.rules.rbf.book import Book, Mishap, Skill
from pf_tracker.rules.rbf.sheets import DEFENSES, Foe, block_of, sheet_of
from pf_tracker.text import title


def caption(combatant: Combatant) -> str:
    """A character is known by their best skill, defenses aside."""
    if combatant.side == "foes":
        return f"TN {block_of(combatant).tn}"
    sheet = sheet_of(combatant)
    best = max(sheet.skills, key=lambda name: (name not in DEFENSES, sheet.level(name)), default=None)
    return f"{title(best)} {sheet.level(best)}" if best else "untrained"


def character_rows(character: Combatant) -> Rows:
    sheet = sheet_of(character)
    best_first = sorted(sheet.skills, key=sheet.level, reverse=True)
    return [
        ("Skills", ", ".join(f"{title(name)}\xa0{sheet.level(name)}" for name in best_first) or "none"),
        ("Weapon", f"{sheet.weapon}, ranged {sheet.ranged}" if sheet.ranged else str(sheet.weapon)),
        ("Movement", str(sheet.movement)),
        ("Carrying", f"{sheet.carrying} items"),
        ("From skills", f"{sheet.hp_from_skills} of the HP, {sheet.ep_from_skills} of the EP"),
    ]


def foe_rows(block: Foe, damage: Expression | None) -> Rows:
    rows = [("Damage", str(damage) if damage else "by its tier")]
    if block.defense:
        rows.append(("Defense", f"{title(block.defense)} only"))
    if block.notes:
        rows.append(("Notes", block.notes))
    return rows


def block_rows(book: Book, block: Foe) -> Rows:
    rows = [("TN", str(block.tn)), ("HP", _with_range(foes.hit_points(book, block)))]
    rows += foe_rows(block, foes.damage(book, block))
    if block.pack:
        rows.append(("Pack", str(block.pack)))
    return rows


def _with_range(dice: Expression) -> str:
    return f"{dice} ({dice.lowest} to {dice.highest})" if dice.dice else str(dice)


def topics(book: Book) -> Iterator[Topic]:
    yield from (Topic(title(name), "rule", text) for name, text in book.topics.items())
    yield from (Topic(title(name), "house rule", f"House rule. {text}") for name, text in book.house_rules.items())
    tiers = (f"TN {each.tn}: {each.damage} a hit, HP {_with_range(each.hp)}." for each in book.tiers)
    yield Topic("Foe Tiers", "table", " ".join(tiers))
    for name, skill in book.all_skills.items():
        yield Topic(title(name), f"{skill.kind} skill", " ".join([skill.text, *_contributions(skill)]))
        yield from _tables(book, title(name), skill)
    yield from (Topic(title(name), "condition", effect.text) for name, effect in book.conditions.items())


def _contributions(skill: Skill) -> Iterator[str]:
    gains = {"maximum HP": skill.hp, "maximum EP": skill.ep, "items carried": skill.carrying}
    if each_level := [f"{amount:+} {name}" for name, amount in gains.items() if amount]:
        yield f"Each level: {', '.join(each_level)}."
    if skill.movement:
        yield "Can set movement."
    if skill.initiative:
        yield "Can be rolled for initiative."


def _tables(book: Book, name: str, skill: Skill) -> Iterator[Topic]:
    if skill.kind == "arcane":
        die = book.numbers.miscast_die
        yield Topic(f"{name} Miscasts", "table", f"The spell is still cast. {_table(skill.miscasts, die)}")
        yield Topic(f"{name} Critical Miscasts", "table", f"The spell is lost. {_table(skill.fumbles, die)}")
    elif skill.fumbles:
        yield Topic(f"{name} Fumbles", "table", _table(skill.fumbles, book.numbers.fumble_die))


def _table(entries: Sequence[Mishap], die: int) -> str:
    lines = [f"{each.text} (d{len(each.pick)}: {', '.join(each.pick)})" if each.pick else each.text for each in entries]
    lines += ["roll again (house rule)"] * (die - len(entries))
    return " ".join([f"Roll d{die}.", *(f"{face}: {line}." for face, line in enumerate(lines, 1))])

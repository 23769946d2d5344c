"""Making a character from the GM's numbers, and what the skills add up to."""

from pf_tracker.dice import parse_dice
from pf_tracker.fight.fields import Field, Values
from pf_tracker.fight.model import Combatant, Gauge
from pf_tracker.rules.rbf.book import Book
from pf_tracker.rules.rbf.sheets import ACTIONS, EP, KITS, Character, sheet_of


def fields(book: Book) -> list[Field]:
    skills = sorted(book.all_skills.items(), key=lambda each: each[1].kind != "combat")
    return [
        Field("hp", help="maximum HP, skills included", default=book.numbers.usual_hp, low=1),
        Field(EP, help="maximum EP, skills included; left out, what the skills give"),
        Field("armor", help="taken off each hit", default=0),
        Field("weapon", "dice", "weapon damage, before the skill", default="0"),
        Field("ranged", "dice", "ranged weapon damage, if it differs"),
        Field(KITS, help="medicine kits; left out, they are not counted"),
        *(Field(name, help=f"{skill.kind} skill", high=book.numbers.skill_at_most) for name, skill in skills),
    ]


def create(book: Book, name: str, values: Values) -> Combatant:
    sheet = _sheet(book, values)
    full = {EP: values.get(EP, sheet.ep_from_skills), ACTIONS: book.numbers.actions, KITS: values.get(KITS, 0)}
    gauges = {resource: Gauge(most, most) for resource, most in full.items() if most}
    return Combatant(name, "party", values["hp"], values["hp"], sheet, ap=values["armor"], resources=gauges)


def _sheet(book: Book, values: Values) -> Character:
    levels = {name: values[name] for name in book.all_skills if values.get(name)}
    trained = [(book.all_skills[name], level) for name, level in levels.items()]
    return Character(
        skills=levels,
        weapon=parse_dice(values["weapon"]),
        ranged=parse_dice(values["ranged"]) if "ranged" in values else None,
        movement=book.numbers.movement + max((level for skill, level in trained if skill.movement), default=0),
        carrying=book.numbers.carrying + sum(skill.carrying * level for skill, level in trained),
        hp_from_skills=sum(skill.hp * level for skill, level in trained),
        ep_from_skills=sum(skill.ep * level for skill, level in trained),
    )


def values_of(character: Combatant) -> Values:
    sheet = sheet_of(character)
    values: Values = {"hp": character.max_hp, EP: 0, "armor": character.ap, "weapon": str(sheet.weapon)}
    if sheet.ranged is not None:
        values["ranged"] = str(sheet.ranged)
    return values | {name: gauge.full for name, gauge in character.resources.items() if name != ACTIONS} | sheet.skills

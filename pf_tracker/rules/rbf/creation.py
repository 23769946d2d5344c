"""Making a character from the GM's numbers, and a foe from its TN."""

from collections.abc import Mapping, Sequence

from pf_tracker.dice import Expression, parse_dice
from pf_tracker.fields import Advice, Field, Values
from pf_tracker.fight.model import Combatant, Gauge
from pf_tracker.game.abilities import ability_fields
from pf_tracker.game.draft import Draft
from pf_tracker.game.sheets import Sheets
from pf_tracker.rules.rbf.book import Book
from pf_tracker.rules.rbf.sheets import ACTIONS, DEFENSES, EP, KITS, MOST_TN, Character, Foe, sheet_of


class Creation(Sheets[Book, Foe]):
    character_sheet = Character
    stat_block = Foe
    monster_fields = (
        Field("tn", help="to hit it and to defend against it; the rest follows from it", low=1, high=MOST_TN),
        Field("hp", "dice", "a number or dice, in place of the tier's", low=1),
        Field("damage", "dice", "a hit, in place of the tier's"),
        Field("defense", "choice", "the skill that its attack calls for", choices=DEFENSES),
        *ability_fields(Foe.scores),
    )

    def character_fields(self) -> Sequence[Field]:
        numbers = self.book.numbers
        skills = sorted(self.book.all_skills.items(), key=lambda skill: skill[1].kind != "combat")
        return [
            Field("hp", help="maximum HP, skills included", default=numbers.usual_hp, low=1),
            Field(EP, help="maximum EP, skills included; left out, what the skills give"),
            Field("armor", help="taken off each hit", default=0),
            Field("weapon", "dice", "weapon damage, before the skill", default="0"),
            Field("ranged", "dice", "ranged weapon damage, if it differs", label="Ranged weapon"),
            Field(KITS, help="medicine kits; left out, they are not counted"),
            Field("items", "list", "anything carried, parted by commas"),
            *(Field(name, help=skill.text, high=numbers.skill_at_most, group="Skills") for name, skill in skills),
        ]

    def character_advice(self, values: Values) -> Mapping[str, Advice]:
        sheet, usual = self._sheet(values), self.book.numbers.usual_hp
        return {
            "hp": Advice(note=f"skills give {sheet.hp_from_skills:+}", offered=usual + sheet.hp_from_skills),
            EP: Advice(note=f"skills give {sheet.ep_from_skills}"),
        }

    def character(self, draft: Draft, name: str, values: Values) -> Combatant:
        sheet = self._sheet(values)
        full = {EP: values.get(EP, sheet.ep_from_skills), ACTIONS: self.book.numbers.actions, KITS: values.get(KITS, 0)}
        gauges = {resource: Gauge(most, most) for resource, most in full.items() if most}
        return Combatant(name, "party", values["hp"], values["hp"], sheet, ap=values["armor"], resources=gauges)

    def _sheet(self, values: Values) -> Character:
        book = self.book
        levels = {name: values[name] for name in book.all_skills if values.get(name)}
        trained = [(book.all_skills[name], level) for name, level in levels.items()]
        return Character(
            skills=levels,
            weapon=parse_dice(values["weapon"]),
            ranged=parse_dice(values["ranged"]) if "ranged" in values else None,
            items=values.get("items", ()),
            movement=book.numbers.movement + max((level for skill, level in trained if skill.movement), default=0),
            carrying=book.numbers.carrying + sum(skill.carrying * level for skill, level in trained),
            hp_from_skills=sum(skill.hp * level for skill, level in trained),
            ep_from_skills=sum(skill.ep * level for skill, level in trained),
        )

    def character_values(self, character: Combatant) -> Values:
        sheet = sheet_of(character)
        values: Values = {"hp": character.max_hp, EP: 0, "armor": character.ap, "weapon": str(sheet.weapon)}
        if sheet.ranged is not None:
            values["ranged"] = str(sheet.ranged)
        if sheet.items:
            values["items"] = sheet.items
        maximums = {name: gauge.full for name, gauge in character.resources.items() if name != ACTIONS}
        return values | maximums | sheet.skills

    def usual_hp(self, block: Foe) -> Expression:
        return self.book.tier(block.tn).hp

    def usual_damage(self, block: Foe) -> Expression:
        return self.book.tier(block.tn).damage

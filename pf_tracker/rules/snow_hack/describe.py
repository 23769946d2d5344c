"""Sheets and stat blocks, in words."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from pf_tracker.fight.model import Combatant, Fight, Gauge
from pf_tracker.game import house_conditions
from pf_tracker.game.descriptions import monster_facts
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Fact, Holdings, Meter, Presentation, Topic
from pf_tracker.game.verbs import Option
from pf_tracker.rules.snow_hack import attacks, characters, checks, dying, offers
from pf_tracker.rules.snow_hack.allowances import CAPACITY, EXTRA_LANGUAGE
from pf_tracker.rules.snow_hack.book import Book
from pf_tracker.rules.snow_hack.sheets import DEATH_BOXES, STATS, Character, Foe, block_of, sheet_of
from pf_tracker.rules.snow_hack.topics import topics

if TYPE_CHECKING:
    from pf_tracker.game.whole_sheet import SheetSection


class Descriptions(Presentation[Book, Foe]):
    def caption(self, combatant: Combatant) -> str:
        if not isinstance(sheet := combatant.sheet, Character):
            return f"DC {sheet.rating}"
        stat = attacks.usual_stat(sheet)
        return f"{stat.upper()} {sheet.stat(stat):+} {sheet.weapon}"

    def facts(self, combatant: Combatant) -> list[Fact]:
        facts = _character_facts(combatant) if combatant.is_character else _foe_facts(block_of(combatant))
        return _filled([*facts, Fact("Save ends", ", ".join(checks.save_ends(combatant)), "note")])

    def sheet_sections(self, play: Play, character: Combatant) -> Iterator["SheetSection"]:
        from pf_tracker.rules.snow_hack.whole_sheet import sections

        return sections(play, character, _filled(_unrolled_facts(character)))

    def block_facts(self, block: Foe) -> list[Fact]:
        numbers = [Fact("DC", str(block.dc)), Fact("HP", str(block.hp or self.book.defaults.foe_hp))]
        return _filled([*numbers, *_foe_facts(block), Fact("Pack", str(block.pack or ""))])

    def meter(self, name: str, gauge: Gauge) -> Meter:
        return Meter("death", gauge, "boxes") if name == DEATH_BOXES else super().meter(name, gauge)

    status_word = staticmethod(dying.status_word)
    options = staticmethod(offers.options)
    follow_ups = staticmethod(offers.follow_ups)

    def topics(self) -> Iterator[Topic]:
        return topics(self.book)

    def condition_words(self) -> Mapping[str, str]:
        return self.book.condition_words

    def conditions(self) -> Mapping[str, str]:
        shared = house_conditions.texts(self.book.house_conditions)
        own = {name: f"{text}; save ends" for name, text in self.book.conditions.items() if name not in shared}
        return {name: f"{text} Save ends." for name, text in shared.items()} | own

    def holdings(self, character: Combatant) -> Holdings:
        held, most = super().holdings(character), characters.capacity(self.book, sheet_of(character))
        return held._replace(load=(len(held.lots), most), most=most)

    def downtime(self, fight: Fight) -> Iterator[Option]:
        return offers.between_fights(self.book, fight)


def _character_facts(character: Combatant) -> list[Fact]:
    sheet = sheet_of(character)
    stats = Fact("", "  ".join(f"{stat.upper()}\xa0{sheet.stat(stat)}" for stat in STATS))
    return [stats, Fact("Weapon", str(sheet.weapon)), *_unrolled_facts(character)]


def _unrolled_facts(character: Combatant) -> list[Fact]:
    """A fight from an earlier release has no record of the capacity."""
    sheet, capacity = sheet_of(character), character.marked(CAPACITY)
    load = f"{len(sheet.items)}/{capacity}" if capacity else str(len(sheet.items))
    unchosen = "one more to choose, for Lore" if character.marked(EXTRA_LANGUAGE) else ""
    return [
        Fact("Items", f"{load}  {', '.join(sheet.items)}".rstrip()),
        Fact("Languages", ", ".join(sheet.languages) or unchosen),
    ]


def _foe_facts(block: Foe) -> list[Fact]:
    return [
        Fact("Defense", f"Its target must roll {block.defense.upper()}." if block.defense else "", "ability"),
        Fact("Inflicts", f"A hit leaves them {block.inflicts} until they save." if block.inflicts else "", "ability"),
        *monster_facts(block),
    ]


def _filled(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if fact.text]

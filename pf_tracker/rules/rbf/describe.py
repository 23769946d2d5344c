"""Sheets and stat blocks, in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from pf_tracker.fight.events import Event, Offered
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game import house_conditions
from pf_tracker.game.descriptions import condition_facts, monster_facts
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Fact, Holdings, Presentation, Topic
from pf_tracker.game.verbs import Option
from pf_tracker.rules.rbf import offers
from pf_tracker.rules.rbf.book import Book
from pf_tracker.rules.rbf.sheets import DEFENSES, Character, Foe, block_of, sheet_of
from pf_tracker.rules.rbf.topics import topics, with_range
from pf_tracker.text import title

if TYPE_CHECKING:
    from pf_tracker.game.whole_sheet import SheetSection


class Descriptions(Presentation[Book, Foe]):
    def caption(self, combatant: Combatant) -> str:
        """A character is known by their best skill, defenses aside."""
        if not isinstance(sheet := combatant.sheet, Character):
            return f"TN {sheet.rating}"
        best = max(sheet.skills, key=lambda name: (name not in DEFENSES, sheet.level(name)), default=None)
        return f"{title(best)} {sheet.level(best)}" if best else "untrained"

    def facts(self, combatant: Combatant) -> list[Fact]:
        if not isinstance(sheet := combatant.sheet, Character):
            return _foe_facts(block_of(combatant))
        best_first = sorted(sheet.skills, key=sheet.level, reverse=True)
        return [
            Fact("Skills", ", ".join(f"{title(name)}\xa0{sheet.level(name)}" for name in best_first) or "none"),
            Fact("Weapon", f"{sheet.weapon}, ranged {sheet.ranged}" if sheet.ranged else str(sheet.weapon)),
            Fact("Movement", str(sheet.movement)),
            Fact("Carrying", f"{sheet.carrying} items"),
            *([Fact("Items", ", ".join(sheet.items))] if sheet.items else []),
            Fact("From skills", f"{sheet.hp_from_skills} of the HP, {sheet.ep_from_skills} of the EP"),
        ]

    def sheet_sections(self, play: Play, character: Combatant) -> Iterator["SheetSection"]:
        from pf_tracker.rules.rbf.whole_sheet import sections

        return sections(play, character)

    def block_facts(self, block: Foe) -> list[Fact]:
        numbers = [Fact("TN", str(block.tn)), Fact("HP", with_range(block.hp or self.book.tier(block.tn).hp))]
        pack = [Fact("Pack", str(block.pack))] if block.pack else []
        return [*numbers, *_foe_facts(block), *condition_facts(block.attacks, self.conditions()), *pack]

    def topics(self) -> Iterator[Topic]:
        return topics(self.book)

    def condition_words(self) -> Mapping[str, str]:
        return self.book.condition_words

    def conditions(self) -> Mapping[str, str]:
        own = {name: effect.text for name, effect in self.book.conditions.items()}
        shared = house_conditions.texts(self.book.shared_conditions)
        return shared | {name: text for name, text in own.items() if name not in shared}

    def options(self, fight: Fight, combatant: Combatant) -> Iterator[Option]:
        return offers.options(self.book, fight, combatant)

    def follow_ups(self, fight: Fight, events: Sequence[Event]) -> Iterator[Option]:
        return offers.follow_ups(self.book, fight, events)

    def reaction(self, offer: Offered, who: Combatant, other: Combatant | None) -> tuple[str, str]:
        return offers.reaction(offer, who, other)

    def holdings(self, character: Combatant) -> Holdings:
        held, most = super().holdings(character), sheet_of(character).carrying
        return held._replace(load=(len(held.lots), most), most=most)

    def downtime(self, fight: Fight) -> Iterator[Option]:
        return offers.between_fights(self.book, fight)


def _foe_facts(block: Foe) -> list[Fact]:
    defense = [Fact("Defense", f"Its target must roll {title(block.defense)}.", "ability")] if block.defense else []
    return [*defense, *monster_facts(block)]

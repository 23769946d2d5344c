"""Sheets and stat blocks, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from pf_tracker.dice import Expression
from pf_tracker.fight.events import Event, Offered
from pf_tracker.fight.model import Combatant, Fight, Gauge
from pf_tracker.game import house_conditions
from pf_tracker.game.descriptions import condition_facts, monster_facts
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Fact, Holdings, Meter, Presentation, Topic, Ware
from pf_tracker.game.verbs import Option
from pf_tracker.monsters.attacks import Attack
from pf_tracker.rules.planet_fantasy import gear, monsters, offers, prices, purse, trade
from pf_tracker.rules.planet_fantasy.book import SCORES, Book
from pf_tracker.rules.planet_fantasy.sheets import Adjectives, Character, Creature, Monster, Part, block_of
from pf_tracker.rules.planet_fantasy.topics import topics
from pf_tracker.text import title

if TYPE_CHECKING:
    from pf_tracker.game.whole_sheet import SheetSection

_LISTS = ("items", "moves", "training", "technicks", "recipes", "skills", "unproficient")


class Descriptions(Presentation[Book, Monster]):
    armor_name = "AP"
    armor_is_usual = True

    def caption(self, combatant: Combatant) -> str:
        sheet = combatant.sheet
        return f"{title(sheet.vocation)} {sheet.level}" if isinstance(sheet, Character) else f"{sheet.rating} HD"

    def facts(self, combatant: Combatant) -> list[Fact]:
        if not isinstance(sheet := combatant.sheet, Character):
            return _monster_facts(block_of(combatant))
        return [
            Fact("", "  ".join(f"{name[:3].title()}\xa0{sheet.score(name)}" for name in SCORES)),
            Fact("Race", title(sheet.race)),
            *([Fact("Gear", ", ".join(self._gear_labels(sheet)))] if sheet.gear else []),
            *(Fact(name.title(), _tallied(getattr(sheet, name))) for name in _LISTS if getattr(sheet, name)),
        ]

    def _gear_labels(self, sheet: Character) -> Iterator[str]:
        """The first suit is the one that is worn."""
        is_dressed = False
        for thing in gear.things(sheet):
            is_a_suit = bool(gear.suits(self.book, [thing.kind]))
            yield thing.label + " (not worn)" * (is_a_suit and is_dressed)
            is_dressed |= is_a_suit

    def sheet_sections(self, play: Play, character: Combatant) -> Iterator["SheetSection"]:
        from pf_tracker.rules.planet_fantasy.whole_sheet import sections

        return sections(play, character)

    def block_facts(self, block: Monster) -> list[Fact]:
        if block.hd is None:
            notes = [Fact("Notes", block.notes, "note")] if block.notes else []
            return [Fact("HD", "none given; adding one asks for it"), *notes]
        guessed, words = monsters.estimates(self.book, block), block.adjectives or Adjectives()

        def estimate(name: str, adjective: str) -> str:
            return adjective if name in guessed and guessed[name] == getattr(block, name) else ""

        first_attack, *rest = _monster_facts(block)
        attacks = (attack for creature in block.with_parts for attack in creature.attacks)
        return [
            Fact("HD", str(block.hd), estimate=estimate("hd", f"{words.to_kill} to kill")),
            Fact("HP", str(block.hp or monsters.hit_dice(self.book, block))),
            Fact("AP", str(monsters.base_armor(self.book, block)), estimate=estimate("ap", f"armor {words.armor}")),
            first_attack._replace(estimate=estimate("damage", f"{words.damage} damage")),
            *(fact for fact in rest if fact.kind != "note"),
            *(fact for part in block.parts for fact in self._part_facts(part)),
            *condition_facts(attacks, self.conditions()),
            *([Fact("Pack", str(block.pack))] if block.pack else []),
            *(fact for fact in rest if fact.kind == "note"),
        ]

    def _part_facts(self, part: Part) -> Iterator[Fact]:
        hp, armor = part.hp or monsters.hit_dice(self.book, part), monsters.base_armor(self.book, part)
        losses = [f"costs the body {part.guards} AP"] if part.guards else []
        losses += ["frees whoever it holds"] if any(attack.effect == "grabbed" for attack in part.attacks) else []
        sentences = [f"{part.hd} HD, {hp} HP, {armor} AP{' each' * (part.count > 1)}."]
        sentences += [f"Killing one {' and '.join(losses)}."] if losses else []
        sentences.append(f"Killing the body kills {'them all' if part.count > 1 else 'it'}.")
        yield Fact(f"{part.name} ×{part.count}", " ".join(sentences), "ability")
        for fact in monster_facts(part, _damages(part, monsters.table_damage(self.book, part))):
            yield fact._replace(label=f"{part.name} {fact.label.lower()}")

    def meter(self, name: str, gauge: Gauge) -> Meter:
        return Meter(name, gauge, "amount") if name == purse.TALS else super().meter(name, gauge)

    def topics(self) -> Iterator[Topic]:
        return topics(self.book)

    def condition_words(self) -> Mapping[str, str]:
        return self.book.condition_words

    def conditions(self) -> Mapping[str, str]:
        own = {name: effect.text for name, effect in (self.book.conditions | self.book.poisons).items()}
        shared = house_conditions.texts(self.book.shared_conditions)
        return shared | {name: text for name, text in own.items() if name not in shared}

    def options(self, fight: Fight, combatant: Combatant) -> Iterator[Option]:
        return offers.options(self.book, combatant)

    def attack_choices(self, character: Combatant) -> Mapping[str, Sequence[str]]:
        return offers.attack_choices(self.book, character)

    def follow_ups(self, fight: Fight, events: Sequence[Event]) -> Iterator[Option]:
        return offers.follow_ups(self.book, fight, events)

    def reaction(self, offer: Offered, who: Combatant, other: Combatant | None) -> tuple[str, str]:
        return offers.reaction(offer, who, other)

    def wares(self) -> Iterator[Ware]:
        return prices.wares(self.book)

    def holdings(self, character: Combatant) -> Holdings:
        return trade.holdings(self.book, character)

    def downtime(self, fight: Fight) -> Iterator[Option]:
        return offers.between_fights(self.book, fight)


def _damages(creature: Creature, usual: Expression | None = None) -> list[str]:
    """Each attack's dice, with the flat number in brackets."""

    def text(attack: Attack) -> str:
        if (damage := creature.damage_of(attack) or usual) is None:
            return f"the damage table's, for {creature.hd} HD"
        return f"{damage} ({sum(monsters.flat_damage(creature, attack, damage))})" if damage.dice else str(damage)

    return list(map(text, creature.every_attack))


def _tallied(names: Iterable[str]) -> str:
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in Counter(names).items())


def _monster_facts(monster: Monster) -> list[Fact]:
    words = monster.adjectives
    temper = [Fact("Temper", f"{words.attack} aggression, {words.speed} speed", "note")] if words else []
    return monster_facts(monster, _damages(monster)) + temper

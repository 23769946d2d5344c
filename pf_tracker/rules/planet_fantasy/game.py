"""Planet Fantasy's rules, gathered for the tracker: who has which abilities, and what a named condition means."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from attrs import evolve as replace

from pf_tracker.errors import Refused
from pf_tracker.fields import Field
from pf_tracker.fight.game_time import HOUR
from pf_tracker.fight.model import Combatant, Condition, Sheet, Thing
from pf_tracker.game.abilities import common_abilities
from pf_tracker.game.clock import WANDER_EVERY
from pf_tracker.game.house_conditions import HouseCondition
from pf_tracker.game.play import SHARED_SETTINGS, Ability, Play, Rules
from pf_tracker.game.ruleset import Ruleset
from pf_tracker.game.verbs import Verb
from pf_tracker.monsters.attack_record import BEST_NATURAL
from pf_tracker.rules.planet_fantasy import (
    alchemy,
    attacks,
    belongings,
    blows,
    checks,
    class_talents,
    defense,
    detox,
    downtime,
    equipment,
    kohol,
    monsters,
    phases,
    poisons,
    purse,
    racial_talents,
    rage,
    verbs,
)
from pf_tracker.rules.planet_fantasy.book import Book
from pf_tracker.rules.planet_fantasy.contacts import Contacts
from pf_tracker.rules.planet_fantasy.creation import Creation
from pf_tracker.rules.planet_fantasy.describe import Descriptions
from pf_tracker.rules.planet_fantasy.sheets import Character, talents
from pf_tracker.rules.planet_fantasy.talent import BookAbility, Reaction
from pf_tracker.rules.planet_fantasy.technicks import Technicks

if TYPE_CHECKING:
    from pf_tracker.rules.planet_fantasy.tactics import PlainTactics

_TALENTS: dict[str, type[BookAbility]] = {
    "alternate-identity": class_talents.AlternateIdentity,
    "blood-rage": class_talents.BloodRage,
    "collected-wisdom": racial_talents.CollectedWisdom,
    "contacts": Contacts,
    "determination": racial_talents.Determination,
    "extraordinary-luck": racial_talents.ExtraordinaryLuck,
    "flight": racial_talents.Flight,
    "sentinel": class_talents.Sentinel,
    "shield-slice": class_talents.ShieldSlice,
    "shield-sunder": class_talents.ShieldSunder,
    "stance": class_talents.Stance,
    "technicks": Technicks,
    "undefeatable": class_talents.Undefeatable,
}


class PlanetFantasy(Rules[Book]):
    currency = purse.TALS
    bands: ClassVar = {"before": "Before the foes", "foes": "Foes", "after": "After the foes"}
    settings = (
        *SHARED_SETTINGS,
        Field("monster_damage", "choice", "flat takes the bracketed number", "roll", ("roll", "flat")),
        Field("critical", "choice", "triple the total, or only the dice", "total", ("total", "dice")),
        Field(
            "armor_wear", "choice", "when-hit rolls only armor that stopped damage", "always", ("always", "when-hit")
        ),
        Field(WANDER_EVERY, "number", "real minutes between offers of the random encounter roll; 0 is never", 15),
    )

    dice_for = staticmethod(checks.dice_for)
    save = staticmethod(checks.save)
    initiative = staticmethod(phases.initiative)
    attack = staticmethod(attacks.attack)
    strike = staticmethod(defense.strike)
    words_after_the_first = staticmethod(checks.after_the_first)
    monster_blow = staticmethod(blows.of_monster)
    critical = staticmethod(blows.critical)
    set_armor = staticmethod(equipment.set_armor)
    end_fight = staticmethod(phases.end_fight)
    time_passes = staticmethod(downtime.time_passes)
    trouble_comes = staticmethod(downtime.trouble_comes)

    @property
    def day_length(self) -> int:
        return self.book.numbers.day_hours * HOUR

    def new_things(self, play: Play, words: Sequence[str], kind: str = "") -> list[Thing]:
        return belongings.new_things(play, words, kind)

    def abilities(self, sheet: Sheet) -> Sequence[Ability]:
        book = self.book
        everyones = [alchemy.Drugs(book), defense.Escaping(book), *common_abilities(sheet), poisons.Poisoned()]
        if not isinstance(sheet, Character):
            return [checks.Circumstances(), *everyones, phases.OutOfAction()]
        own = filter(None, map(self._talent, talents(book, sheet)))
        carried = [equipment.Equipment(book), poisons.Coating(book), kohol.Drinking(book)]
        return [
            *own,
            checks.Circumstances(),
            *checks.Habits.of(book, sheet),
            *everyones,
            rage.Rage(book),
            *carried,
            phases.OutOfAction(),
        ]

    def _talent(self, name: str) -> Ability | None:
        talent = self.book.abilities[name]
        by_its_data = class_talents.SelfHealing if talent.heals else class_talents.Grazing if talent.on_a_miss else None
        kind = _TALENTS.get(name) or by_its_data or (Reaction if talent.reaction else None)
        return kind(self.book, name) if kind else None

    def words_for_a_roll(self) -> Collection[str]:
        return (checks.LUCK,)

    def words_for_a_save(self) -> Collection[str]:
        return (checks.LUCK,)

    def attack_words(self, actor: Combatant, target: Combatant) -> Mapping[str, str]:
        return attacks.words(self.book, actor) if actor.is_character else defense.words(self.book, target)

    def hindrance(self, combatant: Combatant) -> str | None:
        return checks.hindrance(self.book, combatant)

    def condition(self, play: Play, target: Combatant, named: Condition) -> Condition:
        book = self.book
        if named.name in book.toxins:
            return poisons.as_toxin(play, target, named)
        if effect := book.effects.get(named.name):
            if not self._may_bear(target, effect.talent):
                return replace(named, rule="")
            if named.is_timed or named.save or named.is_on_the_clock:
                return named
            hours = book.drugs[named.name].hours if named.name in book.drugs else None
            return replace(named, rounds=1 if effect.stunned else None, hours=hours or None)
        coatings = (poisons.coating(poison, weapon) for poison in book.poisons for weapon in book.weapons)
        for known in (*map(alchemy.addiction, book.drugs), *coatings):
            if known.name == named.name:
                return replace(named, rule=known.rule, about=known.about, on=known.on)
        return named

    def _may_bear(self, target: Combatant, talent: str) -> bool:
        sheet = target.sheet
        if not talent or not isinstance(sheet, Character):
            return not talent
        has_a_rage_die = talent == rage.OWN_DIE and not target.use_dice.keys().isdisjoint((rage.OWN_DIE, rage.DRUG_DIE))
        return talent in talents(self.book, sheet) or talent in sheet.technicks or has_a_rage_die

    def require_by_hand(self, target: Combatant, name: str, applying: bool) -> None:
        if name == "encumbered" and not applying and target.marked(equipment.OVERLOADED):
            raise Refused(
                f"{target.name} is encumbered by the gear and items on the sheet.", advice="`drop` lightens the load."
            )

    def lift(self, play: Play, target: Combatant, condition: Condition) -> None:
        if condition.rule == "raging" and target.is_character:
            rage.end(play, target)
        play.clear(target, condition.name)
        if condition.rule == alchemy.ADDICTION:
            detox.end(play, target)
            alchemy.feel_cravings(play, target)

    def armor_of(self, play: Play, combatant: Combatant) -> int:
        return equipment.armor_of(play, combatant)

    def settle(self, play: Play, changed: Collection[int]) -> None:
        monsters.settle_holds(play)
        equipment.settle_armor(play, changed)

    def carry_over(self, combatant: Combatant) -> Combatant:
        return phases.carry_over(self.book, combatant)

    def natural(self, kind: str, face: int) -> int:
        return face if kind == "defense" else BEST_NATURAL + 1 - face

    def house_conditions(self) -> Mapping[str, HouseCondition]:
        return self.book.shared_conditions

    def verbs(self) -> Sequence[Verb]:
        return verbs.verbs(lambda: self.book)

    def damage_types(self) -> Collection[str]:
        return self.book.damage_types


def _tactics() -> "type[PlainTactics]":
    from pf_tracker.rules.planet_fantasy.tactics import PlainTactics

    return PlainTactics


GAME = Ruleset("planet-fantasy", "Planet Fantasy", Book, Creation, PlanetFantasy, Descriptions, _tactics)

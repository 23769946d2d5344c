"""What the screen offers, and when."""

from collections.abc import Iterator, Sequence

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.verbs import Option
from pf_tracker.rules.rbf import attacks, blows, concentration, conditions, defense, downtime, mishaps, monster_attacks
from pf_tracker.rules.rbf.book import Book
from pf_tracker.rules.rbf.sheets import EP, KITS, sheet_of
from pf_tracker.text import quoted, title

_SPELL = "its cost and effect"


def options(book: Book, fight: Fight, combatant: Combatant) -> Iterator[Option]:
    """Attacks leave the target open, as `_`."""
    name = quoted(combatant.name)
    if not combatant.is_character:
        yield from _called_defenses(book, fight, combatant)
        return
    yield from _attacks(book, fight, combatant)
    for skill, level in sheet_of(combatant).skills.items():
        if skill in book.arcane:
            note = f"{level:+}, {combatant.left(EP)} EP left. Add cost= and damage= or heal="
            yield Option(f"Cast {title(skill)}", f"cast {name} {skill} _ ", note, _SPELL)
            if book.arcane[skill].nonlethal:
                command = f"cast {name} {skill} _ {blows.NONLETHAL} "
                yield Option(f"Cast {title(skill)} to knock out", command, note.removesuffix(" or heal="), _SPELL)
    yield Option("Sneak", f"sneak {name}", "Stealth against the toughest foe")
    yield Option("Face a hazard", f"hazard {name} ", "add its damage and tn=")
    if combatant.has(conditions.CONCENTRATING):
        yield Option("Keep concentrating", f"concentrate {name} ", "Meditation; add tn= or vs=", "its TN")
        yield Option("Stop concentrating", f"clear {name} {conditions.CONCENTRATING}")
    yield from _special_attacks(book, combatant)


def _called_defenses(book: Book, fight: Fight, monster: Combatant) -> Iterator[Option]:
    """A skill that stands in for a defense is listed once a character has it."""
    known = {skill for character in fight.characters() for skill in sheet_of(character).skills}
    for skill in book.ladders if monster.side == "foes" else ():
        if skill in book.defenses or skill in known:
            command = f"attack {quoted(monster.name)} _ {skill}"
            yield Option(f"Attack against {title(skill)}", command, f"the target rolls {skill}")


def _attacks(book: Book, fight: Fight, character: Combatant) -> Iterator[Option]:
    name, sheet = quoted(character.name), sheet_of(character)
    if character.has(conditions.SHAPESHIFTED):
        yield Option("Maul", f"maul {name} _ ", "Brawl or Verdancy; add the animal's damage")
    for skill in book.attacks:
        yield Option(title(skill), f"attack {name} _ {skill}", attacks.hint(book, character, skill))
    yield Option("Attack from stealth", f"attack {name} _ sneak", book.conditions[conditions.SNEAKING].text)
    if handling := sheet.level(monster_attacks.ANIMALS):
        for animal in (ally for ally in fight.standing(character.side) if not ally.is_character):
            command = f"sic {name} {quoted(animal.name)} _"
            yield Option(f"Command {animal.name}", command, f"Animals: {handling:+} to hit and to damage")
    if piloting := sheet.level("pilot"):
        yield Option("Ram", f"ram {name} _ ", f"Pilot {piloting:+}; add the damage")


def _special_attacks(book: Book, character: Combatant) -> Iterator[Option]:
    """Those of the skills that they have."""
    attack, sheet = f"attack {quoted(character.name)} _", sheet_of(character)
    for name, special in book.special_attacks.items():
        if sheet.level(skill := attacks.best_skill(book, character, special.skills)):
            yield Option(title(name), f"{attack} {name}", f"{title(skill)} {sheet.level(skill):+}. {special.text}")
    yield Option("Knock out", f"{attack} {blows.NONLETHAL}", blows.NONLETHAL_WORD[blows.NONLETHAL])


def reaction(offer: e.Offered, who: Combatant, other: Combatant | None) -> tuple[str, str]:
    source = f" from {other.name}" if other else ""
    return f"meet {offer.worth}{source} with EP, not HP", f"{who.left(EP)} EP left"


def follow_ups(book: Book, fight: Fight, events: Sequence[e.Event]) -> Iterator[Option]:
    for event in events:
        if isinstance(event, e.Offered) and not event.taken:
            who = fight[event.who]
            command = f"use {quoted(who.name)} {event.name}"
            yield Option(f"{who.name}: take it on EP", command, f"{who.left(EP)} EP left")
        elif isinstance(event, e.CalledFor) and fight[event.who].up:
            yield from _called_for(fight, fight[event.who], event)
    if (acting := fight.acting) and acting.up and not conditions.helpless(book, acting):
        for effect in conditions.effects(book, acting).values():
            if effect.remedy:
                label = f"{acting.name}: {title(effect.remedy).lower()}"
                yield Option(label, f"use {quoted(acting.name)} {effect.remedy}", "an action")


def _called_for(fight: Fight, character: Combatant, call: e.CalledFor) -> Iterator[Option]:
    name = quoted(character.name)
    if call.what == mishaps.OPEN_TO_ATTACK and call.other is not None:
        foe = fight[call.other]
        yield Option(f"{foe.name}: free attack on {character.name}", f"attack {quoted(foe.name)} {name}")
    elif call.what == concentration.THREATENED:
        yield Option(f"{character.name}: keep concentrating", f"concentrate {name} ", "add tn= or vs=", "its TN")
    elif call.what == defense.SEVERELY_HURT:
        yield Option(f"{character.name}: severe condition", f"condition {name} ")


def between_fights(book: Book, fight: Fight) -> Iterator[Option]:
    patients = [member for member in fight.party() if downtime.needs_aid(book, member)]
    dying = [member for member in fight.party() if downtime.is_dying(book, member)]
    for medic in (character for character in fight.characters() if character.up):
        level = sheet_of(medic).level("medicine")
        if level and (KITS not in medic.resources or medic.left(KITS)) and not conditions.helpless(book, medic):
            for patient in patients:
                command = f"aid {quoted(medic.name)} {quoted(patient.name)}"
                yield Option(f"{medic.name}: first aid for {patient.name}", command, f"up to {level} HP")
            for patient in (member for member in dying if member.id != medic.id):
                command = f"surgery {quoted(medic.name)} {quoted(patient.name)} "
                yield Option(f"{medic.name}: surgery on {patient.name}", command, "name the wound, or add tn=")
    yield Option(f"Rest {book.numbers.rest_hours} hours", "rest", "HP by Resilience, EP by Meditation")

"""What the screen offers, and when."""

from collections.abc import Iterator, Sequence

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.verbs import Option
from pf_tracker.rules.planet_fantasy import alchemy, defense, downtime, gear
from pf_tracker.rules.planet_fantasy.book import Book
from pf_tracker.rules.planet_fantasy.characters import skill_rank, talents
from pf_tracker.rules.planet_fantasy.sheets import block_of, sheet_of
from pf_tracker.text import quoted, slug, title


def options(book: Book, combatant: Combatant) -> Iterator[Option]:
    """Attacks leave the target open, as `_`."""
    name = quoted(combatant.name)
    if combatant.side == "foes":
        for attack in block_of(combatant).attacks:
            yield Option(title(attack.name), f"attack {name} _ {slug(attack.name)}", str(attack))
        yield Option("Ranged attack", f"attack {name} _ ranged", "dodged with Finesse")
        return
    sheet = sheet_of(combatant)
    reach = "ranged" if book.weapons[gear.in_hand(book, sheet)].ranged else "melee"
    for key, talent in talents(book, sheet).items():
        if talent.declared and talent.needs in (None, reach) and (not talent.refresh or combatant.left(key)):
            left = f"{combatant.left(key)} left. " if talent.refresh else ""
            yield Option(book.name(key), f"attack {name} _ {key}", left + talent.text)
    for key in gear.carried(sheet):
        if key in book.weapons and book.weapons[key].bursts:
            yield Option(
                title(key), f"attack {name} _ {key}", f"{sheet.gear.count(key)} carried. {book.weapons[key].text}"
            )
    for key in sheet.technicks if combatant.left("slots") else ():
        if technick := book.technicks.get(key):
            slots = combatant.resources["slots"]
            command = f"cast {name} {key} {'_' if technick.heals else ''}"
            yield Option(title(key), command, f"{slots.value}/{slots.full} slots. {technick.text}")


def follow_ups(book: Book, fight: Fight, events: Sequence[e.Event]) -> Iterator[Option]:
    swept = any(isinstance(each, e.ResourceSet) and each.name == "destruct-o-spin" for each in events)
    rolled = any(isinstance(each, e.Checked | e.Told) for each in events)
    for event in events:
        if isinstance(event, e.Damaged) and event.other is not None and fight.phase != "ended":
            dealer, victim = fight[event.other], fight[event.who]
            if dealer.side == "party" and victim.side == "foes":
                by_weapon = (
                    event.what in book.weapons or not event.what or slug(event.what) in ("glancing-blow", "winged-him")
                )
                cleaves = "cleave" in sheet_of(dealer).moves and by_weapon and not swept and fight.standing("foes")
                if cleaves and event.before and not event.after:
                    yield Option(f"{dealer.name}: Cleave", f"attack {quoted(dealer.name)} _ cleave")
                ammunition = book.weapons[gear.in_hand(book, sheet_of(dealer))].ammunition
                yield from () if rolled else _owed(dealer, ammunition)
            elif victim.side == "party" and not rolled:
                yield from _owed(victim, gear.shield(book, victim) or "")
        elif isinstance(event, e.Marked) and event.value and event.name.startswith(alchemy.DOSES):
            user, drug = fight[event.who], event.name.removeprefix(alchemy.DOSES)
            if not user.has(alchemy.ADDICTED + drug):
                yield Option(f"{user.name}: save against addiction", f"use {quoted(user.name)} resist-{drug}")
    if (acting := fight.acting) and acting.up:
        yield from _on_this_turn(fight, acting)


def _owed(character: Combatant, die: str) -> Iterator[Option]:
    """Plain damage does not say whether a shot or a defense roll was behind it, so the GM is asked."""
    if character.up and character.die(die) and gear.USED + die not in character.marks:
        yield Option(f"{character.name} used the {die}", f"use {quoted(character.name)} {die}")


def _on_this_turn(fight: Fight, acting: Combatant) -> Iterator[Option]:
    name = quoted(acting.name)
    if acting.side == "party":
        for condition, action in (("grabbed", "escape"), ("unloaded", "reload")):
            if acting.has(condition):
                yield Option(f"{acting.name}: {action}", f"use {name} {action}")
        return
    for attack in block_of(acting).attacks:
        if attack.sure_against and defense.is_ready(fight, acting, attack):
            for held in fight.standing("party"):
                if held.has(attack.sure_against):
                    command = f"attack {name} {quoted(held.name)} {slug(attack.name)}"
                    yield Option(f"{title(attack.name)} {held.name} ({attack.sure_against})", command)


def between_fights(book: Book, fight: Fight) -> Iterator[Option]:
    party = [each for each in fight.present("party") if each.status != "dead"]
    for healer in party:
        if healer.up and skill_rank(book, sheet_of(healer), "chirurgery"):
            yield Option(
                f"Rest an hour, tended by {healer.name}",
                f"rest by={quoted(healer.name)}",
                "a Hit Die each, and Chirurgery",
            )
    yield Option("Rest an hour", "rest", "a Hit Die each, once a day")
    yield Option("Rest the night", "night", "rage, slots and daily uses return")
    yield Option("New evening of play", "evening", "racial uses return")
    for character in party:
        name = quoted(character.name)
        for armor in downtime.repairable(book, character):
            price = f"d{book.armor[armor].die} × {book.numbers.tals_per_pip} tals"
            yield Option(
                f"Repair {character.name}'s {armor}", f"repair {name} {armor} ", f"{price}; by= a crafter for half"
            )
        if low := downtime.restockable(book, character):
            yield Option(f"Restock {character.name}", f"restock {name}", ", ".join(low))
    yield Option("Gain a level", "level _", "pick a character, or type party")
    yield Option("Random encounter", "wander", f"trouble on {book.numbers.encounter_on} or less")

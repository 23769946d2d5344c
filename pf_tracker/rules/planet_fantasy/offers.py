"""What the screen offers, and when."""

from collections.abc import Iterator, Sequence

from pf_tracker.fight import events as e
from pf_tracker.fight.game_time import HOUR
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.verbs import Option
from pf_tracker.rules.planet_fantasy import alchemy, checks, contacts, downtime, gear, prices, technicks
from pf_tracker.rules.planet_fantasy.book import RANGES, Book
from pf_tracker.rules.planet_fantasy.characters import skill_rank
from pf_tracker.rules.planet_fantasy.sheets import level_of, sheet_of, talents
from pf_tracker.text import counted, quoted, slug, title


def options(book: Book, combatant: Combatant) -> Iterator[Option]:
    """Attacks leave the target open, as `_`."""
    if not checks.is_able(book, combatant):
        return
    if combatant.is_character:
        yield from _special_attacks(book, combatant)
        yield from _technicks(book, combatant)
    else:
        yield Option("Ranged attack", f"attack {quoted(combatant.name)} _ ranged", "dodged with Finesse")


def attack_choices(book: Book, character: Combatant) -> dict[str, Sequence[str]]:
    at_hand = (name for name, weapon in book.weapons.items() if weapon.at_hand)
    return {"Weapon": (*gear.weapon_choices(book, sheet_of(character)), *at_hand), "Range": RANGES}


def _special_attacks(book: Book, character: Combatant) -> Iterator[Option]:
    sheet, attack = sheet_of(character), f"attack {quoted(character.name)} _"
    reach = "ranged" if book.weapons[gear.in_hand(book, sheet)].ranged else "melee"
    for key, talent in talents(book, sheet).items():
        if talent.declared and talent.needs in (None, reach) and (not talent.refresh or character.left(key)):
            left = f"{character.left(key)} left. " if talent.refresh else ""
            yield Option(book.name(key), f"{attack} {key}", left + talent.text)
    for key in gear.carried(sheet):
        if key in book.weapons and book.weapons[key].bursts:
            yield Option(title(key), f"{attack} {key}", f"{sheet.gear.count(key)} carried. {book.weapons[key].text}")


def _technicks(book: Book, mystic: Combatant) -> Iterator[Option]:
    if not mystic.left("slots"):
        return
    slots = mystic.resources["slots"]
    for key in sheet_of(mystic).technicks:
        if technick := book.technicks.get(key):
            command = f"cast {quoted(mystic.name)} {key} {'_' if technick.takes_a_target else ''}"
            narrated = "" if technick.has_rules or "GM" in technick.text else "The GM narrates. "
            note = f"{slots.value}/{slots.full} slots. {narrated}{technick.text}"
            yield Option(title(key), command, note, heals=bool(technick.heals))


def reaction(offer: e.Offered, who: Combatant, other: Combatant | None) -> tuple[str, str]:
    """A graze's worth is not told, since it gives away the foe's AP."""
    cost = f"Spends a use: {who.left(offer.name)} left" if offer.name in who.resources else ""
    match offer.name:
        case "sentinel":
            return (
                f"take {max(0, offer.worth + other.ap - who.ap)} for {other.name}" if other else "take the blow",
                cost,
            )
        case "shield-sunder":
            return f"stop {offer.worth}" + (f" from {other.name}" if other else ""), "Breaks your shield"
        case "determination":
            return "roll again" + (f" against {other.name}" if other else ""), cost
    return f"deal {level_of(who)} to {other.name if other else 'your target'}, less armor", cost


def follow_ups(book: Book, fight: Fight, events: Sequence[e.Event]) -> Iterator[Option]:
    if fight.phase != "ended":
        blows = [event for event in events if isinstance(event, e.Damaged)]
        if not any(isinstance(event, e.ResourceSet) and event.name == "destruct-o-spin" for event in events):
            yield from _cleaves(book, fight, blows)
        if not any(isinstance(event, e.Checked | e.Told) for event in events):
            yield from _unreported_uses(book, fight, blows)
    yield from _addiction_saves(fight, events)
    yield from _helping_contacts(fight, events)
    yield from _supplies(book, fight, events)
    if (acting := fight.acting) and checks.is_able(book, acting):
        yield from _on_this_turn(fight, acting)


def _supplies(book: Book, fight: Fight, events: Sequence[e.Event]) -> Iterator[Option]:
    for passed in (event for event in events if isinstance(event, e.ClockSet)):
        living = [character for character in fight.characters() if character.status != "dead"]
        if passed.dawns:
            if any(downtime.food_of(book, character) for character in living):
                yield Option(f"Eat for {counted(passed.dawns, 'day')}", f"eat {passed.dawns}")
        elif passed.minutes > passed.clock.minutes % HOUR:
            lights = [name for name, item in book.supplies.items() if item.gives == "light"]
            for bearer in (character for character in living if checks.is_able(book, character)):
                for name in filter(bearer.die, lights):
                    yield Option(f"{bearer.name}: burn {name}", f"use {quoted(bearer.name)} {name}")


def _cleaves(book: Book, fight: Fight, blows: Sequence[e.Damaged]) -> Iterator[Option]:
    for blow in blows:
        dropped = blow.before and not blow.after and fight[blow.who].side == "foes" and blow.audience != "secret"
        if dropped and blow.other is not None and slug(blow.what) not in book.poisons and fight.standing("foes"):
            dealer = fight[blow.other]
            if (
                dealer.side == "party"
                and dealer.is_character
                and "cleave" in sheet_of(dealer).moves
                and checks.is_able(book, dealer)
            ):
                yield Option(f"{dealer.name}: Cleave", f"attack {quoted(dealer.name)} _ cleave")


def _unreported_uses(book: Book, fight: Fight, blows: Sequence[e.Damaged]) -> Iterator[Option]:
    """Plain damage does not say whether a shot or a defense roll was behind it, so the GM is asked."""
    for blow in blows:
        if blow.other is None:
            continue
        dealer, victim = fight[blow.other], fight[blow.who]
        if victim.side == "party":
            yield from _ask_if_used(victim, gear.shield(book, victim) or "")
        elif dealer.is_character:
            yield from _ask_if_used(dealer, book.weapons[gear.in_hand(book, sheet_of(dealer))].ammunition)


def _addiction_saves(fight: Fight, events: Sequence[e.Event]) -> Iterator[Option]:
    for event in events:
        if isinstance(event, e.Marked) and event.mark.value and event.mark.name == alchemy.DOSES.name:
            user, drug = fight[event.who], event.mark.about
            if drug not in alchemy.habits(user):
                yield Option(f"{user.name}: save against addiction", f"use {quoted(user.name)} resist-{drug}")


def _ask_if_used(character: Combatant, die: str) -> Iterator[Option]:
    if character.up and character.die(die) and not character.marked(gear.USED, die):
        yield Option(f"{character.name} used the {die}", f"use {quoted(character.name)} {die}")


def _helping_contacts(fight: Fight, events: Sequence[e.Event]) -> Iterator[Option]:
    for event in events:
        if isinstance(event, e.CalledFor) and event.what == contacts.WILL_HELP and fight.phase != "ended":
            command = f"add Contact side=party stays=no hd={level_of(fight[event.who])} "
            yield Option("The contact joins this fight", command)


def _on_this_turn(fight: Fight, acting: Combatant) -> Iterator[Option]:
    for condition, action in (("grabbed", "escape"), ("unloaded", "reload")):
        if acting.has(condition) and (acting.is_character or action == "escape"):
            yield Option(f"{acting.name}: {action}", f"use {quoted(acting.name)} {action}")
    yield from technicks.grips(fight, acting)


def between_fights(book: Book, fight: Fight) -> Iterator[Option]:
    from pf_tracker.rules.planet_fantasy import pursuits

    party = [member for member in fight.characters() if member.status != "dead"]
    for healer in party:
        if healer.up and skill_rank(book, sheet_of(healer), "chirurgery"):
            label = f"Rest an hour, tended by {healer.name}"
            yield Option(label, f"rest by={quoted(healer.name)}", "a Hit Die each, and Chirurgery")
    yield Option("Rest an hour", "rest", "a Hit Die each, once a day")
    yield Option("Rest the night", "night", "rage, slots and daily uses return")
    yield Option("New evening of play", "evening", "racial uses return")
    for character in party:
        name = quoted(character.name)
        for armor in downtime.repairable(book, character):
            price = f"d{book.armor[armor].die} × {book.numbers.tals_per_pip} tals"
            label, command = f"Repair {character.name}'s {armor}", f"repair {name} {armor}"
            yield Option(label, command, price)
            for crafter in (member for member in party if member.up and skill_rank(book, sheet_of(member), "crafting")):
                yield Option(
                    f"{label}, by {crafter.name}",
                    f"{command} by={quoted(crafter.name)}",
                    f"half of {price}, and a check",
                )
        if low := downtime.worth_restocking(book, character):
            cost = counted(sum(prices.price_of(book, kind) or 0 for kind in low), "tal")
            yield Option(f"Restock {character.name}", f"restock {name}", f"{cost}: {', '.join(low)}")
    yield Option("Give loot", "give _ ", "gear, tals, or anything in your own words")
    yield Option("Gain a level", "level _", "pick a character, or type party")
    yield from pursuits.options(book, party)
    yield Option("Random encounter", "wander", f"trouble on {book.numbers.encounter_on} or less")

"""Drugs and addiction, poisons and coated weapons, and making them."""

from pf_tracker.errors import Refused
from pf_tracker.fight import editing
from pf_tracker.fight.model import Combatant, UseDie
from pf_tracker.fight.play import Play
from pf_tracker.rules.planet_fantasy import checks, gear, harm, rage
from pf_tracker.rules.planet_fantasy.book import Book, Poison, book_of
from pf_tracker.rules.planet_fantasy.characters import concoctions, has_talent
from pf_tracker.rules.planet_fantasy.sheets import sheet_of

DOSES = "day:doses:"
ADDICTED = "addicted-to-"


def take_drug(play: Play, character: Combatant, name: str) -> None:
    """Doses do not stack; another one makes it last longer."""
    book = book_of(play)
    drug = book.drugs[name]
    if character.status == "dead":
        raise Refused(f"{character.name} is dead.")
    gear.consume(play, character, name)
    play.tell(character, f"takes {book.name(name)}.")
    if drug.heals:
        play.heal(character, drug.heals, book.name(name))
    if drug.hours:
        running = character.condition(name)
        hours_left = (running.hours or 0) if running else 0
        play.afflict(character, name, hours=hours_left + drug.hours)
    if drug.rage_die and not character.die(rage.DRUG_DIE):
        play.set_die(character, rage.DRUG_DIE, UseDie(drug.rage_die, drug.rage_die))
    doses = character.marks.get(DOSES + name, 0) + 1
    play.mark(character, DOSES + name, doses)
    if doses >= book.numbers.doses_to_addict and not character.has(ADDICTED + name):
        play.afflict(character, ADDICTED + name)
    feel_cravings(play, character)


def resist_addiction(play: Play, character: Combatant, name: str) -> None:
    if not checks.save(play, character, "might", "addiction"):
        play.afflict(character, ADDICTED + name)


def feel_cravings(play: Play, character: Combatant) -> None:
    character = play.now(character)
    habits = (each.name.removeprefix(ADDICTED) for each in character.conditions if each.name.startswith(ADDICTED))
    if all(DOSES + drug in character.marks for drug in habits):
        play.clear(character, "craving")
    elif not character.has("craving"):
        play.afflict(character, "craving")


def coat(play: Play, character: Combatant, poison: str) -> None:
    book = book_of(play)
    weapon = gear.in_hand(book, sheet_of(character))
    if book.weapons[weapon].irradium or book.weapons[weapon].at_hand:
        raise Refused(f"Poison needs a blade, an arrow or a thrown weapon in hand, not {weapon}.")
    gear.consume(play, character, poison)
    play.clear(character, *(f"{each}-on-{weapon}" for each in book.poisons if each != poison))
    play.afflict(character, f"{poison}-on-{weapon}")


def deliver_coating(play: Play, character: Combatant, weapon: str, foe: Combatant) -> None:
    for condition in character.conditions:
        poison = condition.name.removesuffix(f"-on-{weapon}")
        if poison != condition.name and poison in book_of(play).poisons:
            play.clear(character, condition.name)
            if play.now(foe).up:
                play.afflict(foe, poison, by=character.id)


def suffer_poisons(play: Play, victim: Combatant) -> None:
    """The roll that opens a poisoned or paralyzed turn."""
    book = book_of(play)
    for condition in victim.conditions:
        if (poison := book.poisons.get(condition.name)) is None or not play.now(victim).up:
            continue
        name, source = book.name(condition.name), play.fight[condition.by] if condition.by else None
        if not _holds(play, victim, name, poison, source if source and source.side != victim.side else None):
            play.clear(victim, condition.name)
        elif poison.ongoing:
            harm.take(play, victim, play.blow(poison.ongoing, name, source, pierce=True))


def _holds(play: Play, victim: Combatant, name: str, poison: Poison, source: Combatant | None) -> bool:
    if victim.side == "party":
        return not checks.save(play, victim, "might", name, source, poison.strength)
    if source is None:
        play.tell(victim, f"has {name} with no poisoner to roll for it, so it lasts until cleared.", secret=True)
        return True
    check = checks.prepare(play, source, "check", f"keeping {name} going", "reason", foe=victim)
    check.modifiers[name] = -poison.strength
    return checks.roll(play, check).passed


def craftable(book: Book) -> list[str]:
    return [*concoctions(book), *book.works]


def _price_of_materials(book: Book, thing: str) -> int:
    """The book gives none for poisons and bombs."""
    if thing in book.works:
        return book.works[thing].price
    return book.numbers.drug_price if thing in book.drugs else 0


def craft(play: Play, who: Combatant, thing: str, words: tuple[str, ...] = ()) -> None:
    book, sheet = book_of(play), sheet_of(who)
    checks.require_able(play, who)
    if thing not in book.works and thing not in sheet.recipes:
        raise Refused(f"{who.name} does not know the recipe for {book.name(thing)}.")
    if thing.startswith("resonance") and not has_talent(play, who, "recipes"):
        raise Refused("Only a scientist can infuse resonance.")
    made = book.poisons.get(thing) or book.weapons.get(thing) or book.works.get(thing)
    if price := _price_of_materials(book, thing):
        play.tell(who, f"works with {price} tals of materials.")
    checked = checks.task(play, who, "alchemy", words, hd=made.hd if made else 0, what=f"making {book.name(thing)}")
    if thing in book.works:
        failure = "ruins the work." if checked.outcome == "fumble" else "needs another day and another check."
        play.tell(who, "completes this stage of the work." if checked.passed else failure)
    elif checked.passed:
        editing.rewrite(play, who, {"gear": (*sheet.gear, thing)})
    else:
        play.tell(who, "blows up the workshop." if checked.outcome == "fumble" else "spoils the batch.")

"""Everything that `use` can name for a character: talents, stances, weapons, drugs and supplies."""

from collections.abc import Callable, Iterator
from functools import partial

from pf_tracker.errors import Refused
from pf_tracker.fight.game import Use
from pf_tracker.fight.model import Combatant, UseDie
from pf_tracker.fight.play import Play
from pf_tracker.rules.planet_fantasy import alchemy, checks, defense, gear, rage
from pf_tracker.rules.planet_fantasy.book import Book, at_level, book_of
from pf_tracker.rules.planet_fantasy.characters import talents
from pf_tracker.rules.planet_fantasy.sheets import sheet_of

Action = Callable[[Play, Combatant], None]
Entries = Iterator[tuple[str, Use]]

_STANCES = ("aggressive", "defensive")
_CALLED_TODAY = "day:contacts"


def uses(book: Book, character: Combatant) -> dict[str, Use]:
    able = checks.is_able(book, character)
    own = {
        name: Use(use.hint, partial(_if_able, use.run), use.on_menu and able)
        for name, use in _own_doing(book, character)
    }
    return dict(_doses(book, character)) | own


def _if_able(action: Action, play: Play, character: Combatant) -> None:
    checks.require_able(play, character)
    action(play, character)


def _own_doing(book: Book, character: Combatant) -> Entries:
    yield from _predicaments(book, character)
    yield from _talents(book, character)
    yield from _equipment(book, character)


def _predicaments(book: Book, character: Combatant) -> Entries:
    raging = character.has("raging")
    yield "escape", Use("an action and a Finesse check", defense.escape, character.has("grabbed"))
    yield "reload", Use("an action", _reload, character.has("unloaded"))
    dice = [die for die in (rage.OWN_DIE, rage.DRUG_DIE) if die in character.use_dice]
    for name, die in zip(("rage", "razorleaf-rage"), dice, strict=False):
        on_menu = bool(character.die(die)) and not raging
        yield name, Use(f"{die} die {character.use_dice[die]}", partial(rage.begin, die=die), on_menu)
    if dice or raging:
        yield "calm", Use("a Reason check to end the rage", rage.calm, raging)


def _talents(book: Book, character: Combatant) -> Entries:
    for name, talent in talents(book, sheet_of(character)).items():
        left = character.left(name)
        if talent.reaction:
            yield name, Use(f"{left} left" if talent.refresh else "", partial(_too_late, name=name), False)
        elif talent.heals:
            dice = at_level(talent.heals, sheet_of(character).level)
            yield name, Use(f"regain {dice} HP, {left} left", partial(_recover, name=name), bool(left))
        elif name in checks.READIED:
            ready = bool(left) and not character.has(checks.READIED[name])
            yield name, Use(f"for the next roll, {left} left", partial(_ready, name=name), ready)
        elif name == "stance":
            for stance in _STANCES:
                hint = book.conditions[stance].text
                yield stance, Use(hint, partial(_stand, stance=stance), not character.has(stance))
            yield "neutral", Use("no stance", partial(_stand, stance=None), any(map(character.has, _STANCES)))
        elif name == "flight":
            yield name, Use("land" if character.has("flying") else "take off", _fly)
        elif name == "alternate-identity":
            yield name, Use(talent.text, _change_identity, False)
        elif name == "contacts":
            die, ready = character.use_dice.get(name), _CALLED_TODAY not in character.marks
            yield name, Use(f"ask for help or news, {die}", _call_contacts, ready and bool(character.die(name)))
            yield "contacts-for-tals", Use(f"ask for {talent.amount} tals", partial(_call_contacts, tals=True), False)
            yield "pay-contacts", Use("raise their Use Die a step", _pay_contacts, False)


def _equipment(book: Book, character: Combatant) -> Entries:
    sheet = sheet_of(character)
    for name, die in character.use_dice.items():
        if name in book.supplies or (name in book.armor and book.armor[name].worn == "hand"):
            everyday = name in book.supplies and not book.supplies[name].ammunition
            yield name, Use(f"Use Die {die}", partial(gear.use_supply, name=name), everyday and bool(die.sides))
    in_hand = gear.in_hand(book, sheet)
    for name in gear.weapons(book, sheet):
        if name != in_hand or name not in character.use_dice:
            yield name, Use("switch to it", partial(gear.wield, weapon=name), name != in_hand)
    for name in book.poisons:
        doses = sheet.gear.count(name)
        yield name, Use(f"coat the weapon in hand, {doses} carried", partial(alchemy.coat, poison=name), bool(doses))


def _doses(book: Book, character: Combatant) -> Entries:
    """Someone else can give these, so they work on a character who is down."""
    for name, drug in book.drugs.items():
        doses = sheet_of(character).gear.count(name)
        on_menu = bool(doses) and character.status != "dead"
        yield name, Use(f"{doses} carried. {drug.text}", partial(alchemy.take_drug, name=name), on_menu)
        if alchemy.DOSES + name in character.marks:
            resist = partial(alchemy.resist_addiction, name=name)
            yield f"resist-{name}", Use("a Might save against addiction", resist, False)


def _too_late(play: Play, character: Combatant, name: str) -> None:
    book = book_of(play)
    if book.abilities[name].refresh and not character.left(name):
        raise Refused(f"{character.name} has no {book.name(name)} left.")
    raise Refused(f"{book.name(name)} does not fit the last step. It must directly follow the roll that it amends.")


def _recover(play: Play, character: Combatant, name: str) -> None:
    book = book_of(play)
    if play.fight.phase == "ended":
        raise Refused(f"{book.name(name)} works only in a fight. `rest` heals between them.")
    play.spend(character, name)
    play.heal(character, at_level(book.abilities[name].heals, sheet_of(character).level), book.name(name))


def _ready(play: Play, character: Combatant, name: str) -> None:
    if character.has(checks.READIED[name]):
        raise Refused(f"{character.name} has that ready already.")
    play.spend(character, name)
    play.afflict(character, checks.READIED[name])


def _stand(play: Play, gladiator: Combatant, stance: str | None) -> None:
    play.clear(gladiator, *(each for each in _STANCES if each != stance))
    if stance:
        play.afflict(gladiator, stance)
    else:
        play.tell(gladiator, "takes a neutral stance.")


def _reload(play: Play, character: Combatant) -> None:
    play.tell(character, "reloads.")
    play.clear(character, "unloaded")


def _fly(play: Play, sylvoi: Combatant) -> None:
    book = book_of(play)
    heavy = [name for name in gear.suits(book, gear.worn(book, sylvoi)) if not book.armor[name].minimal]
    if sylvoi.has("flying"):
        play.clear(sylvoi, "flying")
    elif heavy:
        raise Refused(f"{sylvoi.name} cannot fly in {heavy[0]}: nothing heavier than a harness.")
    else:
        play.afflict(sylvoi, "flying")


def _change_identity(play: Play, assassin: Combatant) -> None:
    checks.task(play, assassin, "presence", what="Alternate Identity")


def _call_contacts(play: Play, assassin: Combatant, tals: bool = False) -> None:
    if _CALLED_TODAY in assassin.marks:
        raise Refused(f"{assassin.name} has already called on contacts today.")
    if not assassin.die("contacts"):
        raise Refused(f"{assassin.name} cannot reach any contacts. `use pay-contacts` wins them back.")
    play.mark(assassin, _CALLED_TODAY)
    if checks.task(play, assassin, "presence", what="Contacts").passed and tals:
        play.throw(book_of(play).talents["contacts"].amount, "tals from the contacts", assassin)
    gear.roll_use_die(play, assassin, "contacts")


def _pay_contacts(play: Play, assassin: Combatant) -> None:
    numbers = book_of(play).numbers
    if assassin.die("contacts") >= numbers.contacts_at_most:
        raise Refused(f"{assassin.name}'s contacts are at d{numbers.contacts_at_most} already.")
    price = play.throw(numbers.contacts_price, "the contacts' price", assassin) * numbers.tals_per_pip
    play.tell(assassin, f"spends {price} tals on contacts.")
    grow_contacts(play, assassin)


def grow_contacts(play: Play, assassin: Combatant) -> None:
    book, die = book_of(play), play.now(assassin).use_dice["contacts"]
    sides = min(book.larger(die.sides), book.numbers.contacts_at_most)
    play.set_die(assassin, "contacts", UseDie(sides, max(sides, die.full)))

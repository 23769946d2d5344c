"""Between fights: rest, repairs, shopping and the wandering-monster roll."""

from collections.abc import Sequence

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.events import PASSES
from pf_tracker.fight.game_time import HOUR, Passage
from pf_tracker.fight.model import Combatant, Mark, UseDie
from pf_tracker.game import clock
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import alchemy, checks, detox, gear, phases, purse, rage
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.characters import refreshed_by, vocation_of
from pf_tracker.rules.planet_fantasy.racial_talents import READIED
from pf_tracker.rules.planet_fantasy.sheets import Character, block_of, level_of, sheet_of
from pf_tracker.text import counted

_RESTED = Mark("rested", "day")
_KIT = "chirurgeons-kit"


def _living(play: Play) -> list[Combatant]:
    return [member for member in play.fight.party() if member.status != "dead"]


def time_passes(play: Play, member: Combatant, passage: Passage) -> None:
    phases.wind_down(play, member)
    if not member.hp:
        phases.check_against_death(play, member)
    toxins = (condition for condition in member.conditions if condition.name in book_of(play).toxins)
    play.clear(member, *(toxin.name for toxin in toxins if not toxin.is_on_the_clock))
    if passage.dawns and play.now(member).status != "dead":
        detox.pass_days(play, member, passage.dawns)
        play.expire(member, "day")
        alchemy.feel_cravings(play, member)


def food_of(book: Book, character: Combatant) -> str | None:
    """What they would eat next. The book lists what spoils first."""
    return next((name for name, item in book.supplies.items() if item.gives == "food" and character.die(name)), None)


def eat(play: Play, days: int = 1) -> None:
    play.rules.require_time(play)
    book = book_of(play)
    eaters = [member for member in _living(play) if member.is_character]
    if not any(food_of(book, character) for character in eaters):
        raise Refused("Nobody has any food.")
    for character in eaters:
        for day in range(days):
            if not (food := food_of(book, play.now(character))):
                play.tell(character, f"has no food for {counted(days - day, 'day')}.")
                break
            gear.roll_use_die(play, character, food)


def rest(play: Play, who: Sequence[Combatant] = (), by: Combatant | None = None) -> None:
    """With nobody named, only those who are hurt spend the day's one rest."""
    clock.wait(play, 1)
    resting = who or [member for member in _living(play) if member.hp < member.max_hp and not member.marked(_RESTED)]
    for character in who:
        if play.now(character).marked(_RESTED):
            raise Refused(f"{character.name} has already rested today.", advice="`night` begins a new day.")
    if by:
        play.require_able(by)
    for character in () if who else _living(play):
        if character.hp < character.max_hp and character.marked(_RESTED):
            play.tell(character, "has already rested today, and gains nothing.")
    for character in resting:
        play.mark(character, _RESTED)
        play.heal(character, Expression((_hit_die(book_of(play), character),)), "rest")
        if by and by.id != character.id and checks.task(play, by, "chirurgery") in PASSES:
            play.heal(character, Expression((), level_of(by)), "Chirurgery")
    if by and any(member.id != by.id for member in resting):
        gear.roll_use_die(play, by, _KIT)


def _hit_die(book: Book, member: Combatant) -> int:
    if isinstance(member.sheet, Character):
        return vocation_of(book, member.sheet).hit_die
    return block_of(member).hit_die or book.numbers.monster_hit_die


def night(play: Play, days: int = 1) -> None:
    """Each night after the first comes with its whole day."""
    play.rules.require_time(play)
    book = book_of(play)
    hours = book.numbers.night_hours + (days - 1) * book.numbers.day_hours
    play.tell(None, f"{counted(days, 'day') if days > 1 else counted(hours, 'hour')} pass.")
    clock.pass_nights(play, hours * HOUR, days)
    for character in _living(play):
        play.refill(character, refreshed_by(book, "night"))
        if rage.OWN_DIE in character.use_dice:
            gear.renew(play, character, rage.OWN_DIE)


def evening(play: Play) -> None:
    play.tell(None, "A new evening of play begins.")
    for character in play.fight.characters():
        play.clear(character, *READIED)
        play.refill(character, refreshed_by(book_of(play), "evening"))


def repairable(book: Book, character: Combatant) -> list[str]:
    return [name for name in gear.worn(book, character) if character.die(name) < book.armor[name].die]


def repair(play: Play, who: Combatant, armor: str = "", by: Combatant | None = None) -> None:
    book = book_of(play)
    play.rules.require_time(play)
    armor = armor or next(iter(repairable(book, who)), "")
    if armor not in repairable(book, who):
        raise Refused(f"{who.name} has no worn {armor or 'armor'} to repair.", advice="What is spent needs `restock`.")
    die, original = who.use_dice[armor], book.armor[armor].die
    price = play.throw(Expression((original,)), "the repair's price", who) * book.numbers.tals_per_pip
    price = price // 2 if by else price
    play.tell(who, f"pays {counted(price, 'tal')} to repair the {armor}.", explains=purse.TALS)
    purse.pay(play, who, price)
    outcome = "success"
    if by:
        play.require_able(by)
        resonance = book.works.get(f"resonance-{gear.first(sheet_of(who), armor).plus}")
        outcome = checks.task(play, by, "crafting", hd=resonance.hd if resonance else 0)
    if outcome != "failure":
        sides = book.smaller(die.sides) if outcome == "fumble" else book.larger(die.sides)
        play.set_die(who, armor, UseDie(sides, die.full))


def craft(play: Play, who: Combatant, thing: str, words: tuple[str, ...] = (), on: str = "", cm: int = 0) -> None:
    from pf_tracker.rules.planet_fantasy import works

    play.rules.require_time(play)
    if thing in book_of(play).works:
        works.work_on(play, who, thing, words, on, cm)
    elif on or cm:
        raise Refused("cm= is for glassteel, and on= for resonance.")
    else:
        alchemy.brew(play, who, thing, words)


def learn(play: Play, who: Combatant, subject: str, words: tuple[str, ...] = ()) -> None:
    from pf_tracker.rules.planet_fantasy import teachers

    play.rules.require_time(play)
    teachers.learn(play, who, subject, words)


def begin_detox(play: Play, who: Combatant, first: Sequence[str] = ()) -> None:
    play.rules.require_time(play)
    detox.begin(play, who, first)


def restockable(book: Book, character: Combatant) -> list[str]:
    """Supplies that are low, and armor that is past repair."""
    not_worn = gear.suits(book, gear.carried(sheet_of(character)))[1:]
    low = {name: die for name, die in character.use_dice.items() if die.sides < die.full and name not in not_worn}
    return [name for name, die in low.items() if name in book.supplies or (name in book.armor and not die.sides)]


def worth_restocking(book: Book, character: Combatant) -> list[str]:
    return [name for name in restockable(book, character) if not gear.has_a_fresh_spare(book, character, name)]


def restock(play: Play, who: Sequence[Combatant], item: str = "") -> None:
    """What has a fresh spare is replaced only if it is named."""
    book, low = book_of(play), restockable if item else worth_restocking
    wanted = [(combatant, name) for combatant in who for name in low(book, combatant) if item in ("", name)]
    if not wanted:
        has_spares = not item and any(restockable(book, combatant) for combatant in who)
        raise Refused(f"No {item or 'supplies'} to restock.", advice="`use` takes up a spare." * has_spares)
    for character, name in wanted:
        price = (book.supplies.get(name) or book.armor[name]).price
        play.tell(character, f"buys {name} for {counted(price, 'tal')}.", explains=purse.TALS)
        purse.pay(play, character, price)
        gear.renew(play, character, name)
        if name in book.armor:
            gear.make_plain(play, character, name)


def trouble_comes(play: Play) -> bool:
    numbers = book_of(play).numbers
    return play.throw(Expression((numbers.encounter_die,)), "a random encounter") <= numbers.encounter_on

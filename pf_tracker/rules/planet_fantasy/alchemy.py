"""Drugs and addiction, and what an alchemist makes."""

from functools import partial

from pf_tracker.errors import Refused
from pf_tracker.fight.events import PASSES
from pf_tracker.fight.game_time import HOUR
from pf_tracker.fight.model import Combatant, Condition, Mark, Thing, UseDie
from pf_tracker.game import clock
from pf_tracker.game.check import Danger
from pf_tracker.game.play import Play, Use
from pf_tracker.rules.planet_fantasy import checks, gear, purse, rage
from pf_tracker.rules.planet_fantasy.book import Book, book_of
from pf_tracker.rules.planet_fantasy.characters import concoctions
from pf_tracker.rules.planet_fantasy.sheets import Character, sheet_of
from pf_tracker.rules.planet_fantasy.talent import BookAbility, Uses
from pf_tracker.text import counted

DOSES = Mark("doses", "day")
ADDICTION = "addiction"


def addiction(drug: str) -> Condition:
    return Condition(f"addicted-to-{drug}", rule=ADDICTION, about=drug)


def habits(combatant: Combatant) -> list[str]:
    return [condition.about for condition in combatant.conditions if condition.rule == ADDICTION]


class Drugs(BookAbility):
    """Someone else can give these, so they work on an ally, and on someone who is down."""

    def uses(self, bearer: Combatant) -> Uses:
        carried, found = bearer.sheet.gear if isinstance(bearer.sheet, Character) else (), Uses()
        for name, drug in self.book.drugs.items() if bearer.by_player else ():
            on_menu = name in carried and bearer.status != "dead"
            hint, take, give = f"{carried.count(name)} carried. {drug.text}", self._take, self._give
            found.append((name, Use(hint, partial(take, name), on_menu, partial(give, name), bool(drug.heals))))
            if bearer.marked(DOSES, name):
                found.append(
                    (f"resist-{name}", Use("a Might save against addiction", partial(self._resist, name), False))
                )
        return found

    def _give(self, name: str, play: Play, giver: Combatant, taker: Combatant) -> None:
        play.require_able(giver)
        if not taker.by_player:
            raise Refused(f"{taker.name} is not one of the party.")
        self._take(name, play, taker, giver)

    def _take(self, name: str, play: Play, taker: Combatant, giver: Combatant | None = None) -> None:
        """Doses do not stack; another one makes it last longer."""
        book, drug = self.book, self.book.drugs[name]
        if taker.status == "dead":
            raise Refused(f"{taker.name} is dead.")
        if (owner := giver or taker).is_character:
            gear.consume(play, owner, name)
        play.tell(taker, f"takes {book.name(name)}" + (" from {other}." if giver else "."), giver)
        if drug.heals:
            play.heal(taker, drug.heals, book.name(name), giver)
        if drug.hours:
            running = taker.condition(name)
            play.afflict(
                taker,
                clock.lasting(Condition(name), drug.hours * HOUR + (running.minutes_left if running else 0), "minutes"),
            )
        if drug.rage_die and taker.is_character and not taker.die(rage.DRUG_DIE):
            play.set_die(taker, rage.DRUG_DIE, UseDie(drug.rage_die, drug.rage_die))
        doses = taker.marked(DOSES, name) + 1
        play.mark(taker, DOSES, doses, name)
        if doses >= book.numbers.doses_to_addict and name not in habits(taker):
            play.afflict(taker, addiction(name))
        feel_cravings(play, taker)

    def _resist(self, name: str, play: Play, taker: Combatant) -> None:
        if not checks.save(play, taker, "might", Danger("addiction")):
            play.afflict(taker, addiction(name))


def feel_cravings(play: Play, combatant: Combatant) -> None:
    """A craving is as secret as the addictions that it comes of."""
    combatant = play.now(combatant)
    addictions = (condition for condition in combatant.conditions if condition.rule == ADDICTION)
    if not (unfed := [habit for habit in addictions if not combatant.marked(DOSES, habit.about)]):
        play.clear(combatant, "craving")
    elif not combatant.has("craving"):
        play.afflict(combatant, Condition("craving", secret=all(habit.secret for habit in unfed)))


def craftable(book: Book) -> list[str]:
    return [*concoctions(book), *book.works]


def price_of_materials(book: Book, thing: str) -> int:
    """The book gives none for poisons and bombs."""
    return book.numbers.drug_price if thing in book.drugs else 0


def brew(play: Play, who: Combatant, thing: str, words: tuple[str, ...] = ()) -> None:
    book, sheet = book_of(play), sheet_of(who)
    play.require_able(who)
    if thing not in sheet.recipes:
        raise Refused(f"{who.name} does not know the recipe for {book.name(thing)}.")
    made = book.poisons.get(thing) or book.weapons.get(thing)
    if price := price_of_materials(book, thing):
        play.tell(who, f"works with {counted(price, 'tal')} of materials.", explains=purse.TALS)
    purse.pay(play, who, price)
    outcome = checks.task(play, who, "alchemy", words, hd=made.hd if made else 0, what=f"making {book.name(thing)}")
    if outcome in PASSES:
        gear.own(play, who, [*gear.owned(book, play.now(who)), Thing(thing)])
    else:
        play.tell(who, "blows up the workshop." if outcome == "fumble" else "spoils the batch.")

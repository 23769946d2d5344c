"""An assassin's contacts."""

from functools import partial

from pf_tracker.errors import Refused
from pf_tracker.fight.events import PASSES
from pf_tracker.fight.model import Combatant, Mark, UseDie
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import checks, gear, purse
from pf_tracker.rules.planet_fantasy.book import book_of
from pf_tracker.rules.planet_fantasy.talent import BookAbility, Uses

WILL_HELP = "contact-will-help"
"""The code of the line that says so."""
_CALLED = Mark("contacts-called", "day")


class Contacts(BookAbility):
    def uses(self, bearer: Combatant) -> Uses:
        ready, tals = not bearer.marked(_CALLED) and bool(bearer.die(self.name)), self.book.talents[self.name].amount
        price = f"{self.book.numbers.contacts_price} × {self.book.numbers.tals_per_pip}"
        return [
            (
                self.name,
                self.action(bearer, f"ask for help or news, {bearer.use_dice.get(self.name)}", self._call, ready),
            ),
            ("contacts-for-tals", self.action(bearer, f"ask for {tals} tals", partial(self._call, tals=True), False)),
            ("pay-contacts", self.action(bearer, f"raise their Use Die a step, for {price} tals", self._pay, False)),
        ]

    def _call(self, play: Play, assassin: Combatant, tals: bool = False) -> None:
        if assassin.marked(_CALLED):
            raise Refused(f"{assassin.name} has already called on contacts today.")
        if not assassin.die(self.name):
            raise Refused(f"{assassin.name} cannot reach any contacts.", advice="`use pay-contacts` wins them back.")
        play.mark(assassin, _CALLED)
        passed = checks.task(play, assassin, "presence", what="Contacts") in PASSES
        if passed and tals:
            amount = play.throw(self.book.talents[self.name].amount, "tals from the contacts", assassin)
            if purse.TALS in assassin.resources:
                purse.receive(play, assassin, amount)
        elif passed:
            play.call_for(assassin, WILL_HELP, "gets news or a helping hand.")
        gear.roll_use_die(play, assassin, self.name)

    def _pay(self, play: Play, assassin: Combatant) -> None:
        numbers = self.book.numbers
        if assassin.die(self.name) >= numbers.contacts_at_most:
            raise Refused(f"{assassin.name}'s contacts are at d{numbers.contacts_at_most} already.")
        price = play.throw(numbers.contacts_price, "the contacts' price", assassin) * numbers.tals_per_pip
        play.tell(assassin, f"spends {price} tals on contacts.", explains=purse.TALS)
        purse.pay(play, assassin, price)
        grow_contacts(play, assassin, assassin.use_dice[self.name])


def grow_contacts(play: Play, assassin: Combatant, stood: UseDie) -> None:
    book = book_of(play)
    sides = min(book.larger(stood.sides), book.numbers.contacts_at_most)
    play.set_die(assassin, "contacts", UseDie(sides, max(sides, play.now(assassin).use_dice["contacts"].full)))

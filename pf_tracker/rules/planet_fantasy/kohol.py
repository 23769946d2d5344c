"""Strong drink."""

from pf_tracker.fight.model import Combatant, Condition
from pf_tracker.game.check import Danger
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import checks, gear, purse
from pf_tracker.rules.planet_fantasy.sheets import sheet_of
from pf_tracker.rules.planet_fantasy.talent import BookAbility, Uses
from pf_tracker.text import counted

KOHOL = "kohol"


class Drinking(BookAbility):
    def uses(self, bearer: Combatant) -> Uses:
        return [(KOHOL, self.action(bearer, "a Might save to stay sober", self._drink, _has_some(bearer)))]

    def _drink(self, play: Play, drinker: Combatant) -> None:
        if _has_some(drinker):
            gear.consume(play, drinker, KOHOL)
            play.tell(drinker, "drinks kohol.")
        else:
            price = self.book.supplies[KOHOL].price
            purse.require(drinker, price)
            play.tell(drinker, f"drinks kohol, for {counted(price, 'tal')}.", explains=purse.TALS)
            purse.pay(play, drinker, price)
        if not checks.save(play, drinker, "might", Danger(KOHOL)):
            play.afflict(drinker, Condition("drunk", hours=self.book.numbers.drunk_hours))


def _has_some(character: Combatant) -> bool:
    return KOHOL in gear.carried(sheet_of(character))

"""The races' talents."""

from pf_tracker.errors import Refused
from pf_tracker.fight.events import PASSES, Outcome
from pf_tracker.fight.model import Combatant
from pf_tracker.game.check import Check
from pf_tracker.game.play import Play, Use
from pf_tracker.rules.planet_fantasy import checks, gear
from pf_tracker.rules.planet_fantasy.talent import BookAbility, Reaction, Uses

READIED = ("lucky", "wise")
"""The conditions that show a talent readied for the next roll."""


class Determination(Reaction):
    def after_check(self, play: Play, bearer: Combatant, check: Check, outcome: Outcome) -> Outcome:
        if outcome in PASSES or not bearer.left(self.name):
            return outcome
        if not play.offer(bearer, self.name, check.what, check.other, check.stakes):
            return outcome
        play.spend(bearer, self.name)
        check.extra_dice.clear()
        return play.roll_check(check, *checks.dice_for(play, check), again=True)


class _Readied(BookAbility):
    """Its `word` puts a use on one roll. `use` readies one for the next, which takes no action."""

    word: str
    condition: str

    def uses(self, bearer: Combatant) -> Uses:
        left = bearer.left(self.name)
        on_menu = bool(left) and bearer.status != "dead" and not bearer.has(self.condition)
        return [(self.name, Use(f"for the next roll, {left} left", self._ready, on_menu))]

    def _ready(self, play: Play, bearer: Combatant) -> None:
        if bearer.status == "dead":
            raise Refused(f"{bearer.name} is dead.")
        if bearer.has(self.condition):
            raise Refused(f"{bearer.name} has that ready already.")
        play.spend(bearer, self.name)
        play.afflict(bearer, self.condition)

    def goes_on(self, play: Play, bearer: Combatant, check: Check) -> bool:
        """A result that was called out leaves a readied use alone, unless the word says that it went on this roll."""
        if bearer.has(self.condition) and (self.word in check.words or not check.called):
            play.clear(bearer, self.condition)
            return True
        if self.word in check.words:
            play.spend(bearer, self.name)
        return self.word in check.words


class ExtraordinaryLuck(_Readied):
    word, condition = checks.LUCK, "lucky"

    def before_check(self, play: Play, bearer: Combatant, check: Check) -> None:
        if self.goes_on(play, bearer, check):
            check.extra_dice.append(self.book.name(self.name))


class CollectedWisdom(_Readied):
    word, condition = "wisdom", "wise"

    def before_check(self, play: Play, bearer: Combatant, check: Check) -> None:
        if checks.TASK in check.tags and check.score_name != "Reason" and self.goes_on(play, bearer, check):
            check.score, check.score_name = checks.score_of(self.book, bearer, "reason"), "Reason"
            play.tell(bearer, "draws on Collected Wisdom.", explains=self.name)
        elif self.word in check.words:
            play.tell(bearer, "rolls Reason anyway, and keeps Collected Wisdom.", explains=self.name)


class Flight(BookAbility):
    def uses(self, bearer: Combatant) -> Uses:
        return [(self.name, self.action(bearer, "land" if bearer.has("flying") else "take off", self._fly))]

    def _fly(self, play: Play, sylvoi: Combatant) -> None:
        suits = gear.suits(self.book, gear.worn(self.book, sylvoi))
        heavy = [name for name in suits if not self.book.armor[name].minimal]
        if sylvoi.has("flying"):
            play.clear(sylvoi, "flying")
        elif heavy:
            raise Refused(f"{sylvoi.name} cannot fly in {heavy[0]}: nothing heavier than a harness.")
        else:
            play.afflict(sylvoi, "flying")

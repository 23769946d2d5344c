"""What the book allows a character, kept with them so that a replay shows their sheet as it then was."""

from pf_tracker.fight.model import Combatant, Mark
from pf_tracker.game.play import Ability, Play
from pf_tracker.rules.snow_hack.book import book_of
from pf_tracker.rules.snow_hack.characters import capacity
from pf_tracker.rules.snow_hack.sheets import sheet_of

CAPACITY = Mark("capacity", "lasting")
EXTRA_LANGUAGE = Mark("extra-language", "lasting")


class Allowances(Ability):
    def settle(self, play: Play, bearer: Combatant) -> None:
        book, sheet = book_of(play), sheet_of(bearer)
        play.mark(bearer, CAPACITY, capacity(book, sheet))
        play.mark(bearer, EXTRA_LANGUAGE, int(sheet.lor >= book.numbers.lore_for_a_language))

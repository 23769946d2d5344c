"""A character's whole sheet. Its rolls are those of play, against the usual DC."""

from collections.abc import Iterator, Sequence
from functools import partial

from pf_tracker.fight.model import Combatant
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Fact
from pf_tracker.game.whole_sheet import SheetLine, SheetSection
from pf_tracker.rules.snow_hack import attacks, checks
from pf_tracker.rules.snow_hack.book import book_of
from pf_tracker.rules.snow_hack.sheets import STATS, sheet_of


def sections(play: Play, character: Combatant, facts: Sequence[Fact]) -> Iterator[SheetSection]:
    """`facts` are those of the short sheet, which has all that is not rolled."""
    sheet, dc = sheet_of(character), book_of(play).defaults.dc

    def rolled(label: str, text: str, stat: str, kind: str = "check") -> SheetLine:
        check = partial(checks.roll_stat, who=character, kind=kind, what=label, stat=stat, foe=None, words=())
        return SheetLine(label, text, check)

    stats = [rolled(name, f"{sheet.stat(stat):+}", stat) for stat, name in STATS.items()]
    yield SheetSection(f"Stats, against DC {dc}", stats, in_columns=True)
    best = attacks.usual_stat(sheet)
    adds = f"{STATS[best]} {sheet.stat(best):+}"
    fighting = [
        rolled("Attack", f"{adds}, {sheet.weapon} damage", best, "attack"),
        rolled("Defense", adds, best, "defense"),
        SheetLine("Save", "", partial(checks.roll_save, who=character, against="")),
    ]
    yield SheetSection(f"In a fight, against DC {dc}", fighting)
    yield SheetSection("Besides", [SheetLine(fact.label, fact.text) for fact in facts])

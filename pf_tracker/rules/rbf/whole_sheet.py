"""A character's whole sheet. Its rolls are those of play, against the usual TN."""

from collections.abc import Iterator
from functools import partial

from pf_tracker.fight.model import Combatant
from pf_tracker.game.play import Play
from pf_tracker.game.whole_sheet import SheetLine, SheetSection
from pf_tracker.rules.rbf import attacks, checks
from pf_tracker.rules.rbf.book import book_of
from pf_tracker.rules.rbf.sheets import DEFENSES, sheet_of
from pf_tracker.text import title


def sections(play: Play, character: Combatant) -> Iterator[SheetSection]:
    book, sheet, usual = book_of(play), sheet_of(character), checks.opposition(play, None)

    def rolled(skill: str, text: str = "", kind: str = "check") -> SheetLine:
        check = partial(checks.roll, who=character, skill=skill, against=usual, kind=kind)
        return SheetLine(title(skill), text or f"{sheet.level(skill):+}", check)

    armed = (skill for skill, rules in book.attacks.items() if sheet.level(skill) or not rules.only_when_named)
    fighting = [rolled(skill, attacks.hint(book, character, skill), "attack") for skill in armed]
    fighting += [rolled(skill, f"{sheet.level(skill):+} to defend", "defense") for skill in DEFENSES]
    yield SheetSection(f"In a fight, against TN {usual.tn}", [*fighting, SheetLine("Movement", str(sheet.movement))])
    trained = sorted((skill for skill in sheet.skills if skill in book.all_skills), key=sheet.level, reverse=True)
    skills = [rolled(skill, f"{sheet.level(skill):+}. {book.all_skills[skill].text}") for skill in trained]
    yield SheetSection(f"Skills, against TN {usual.tn}", skills)
    untrained = (skill for skill in book.skills if not sheet.level(skill))
    yield SheetSection("Untrained", [rolled(skill) for skill in untrained], in_columns=True)
    carried = [SheetLine("Carried", ", ".join(sheet.items))] if sheet.items else []
    yield SheetSection("Belongings", [*carried, SheetLine("Load", f"{len(sheet.items)} of {sheet.carrying}")])

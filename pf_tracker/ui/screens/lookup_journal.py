"""How look-up shows a note, a fight, an encounter or a foe from the campaign."""

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.journal import FightPage, JournalNote
from pf_tracker.campaign.journal_search import Finding, KnownFoe
from pf_tracker.commands.session.journal_verbs import reference
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.fight.summary import summarize
from pf_tracker.game.presentation import Fact
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.text import listed, quoted
from pf_tracker.views.blocks import block_facts
from pf_tracker.views.journal import date_of, standing
from pf_tracker.views.listing import COLUMNS, row

_MOST_LISTED = 8


def name_and_kind(finding: Finding) -> tuple[str, str]:
    match finding:
        case JournalNote():
            return finding.text, standing(finding.note, finding.crossed_off)
        case FightPage():
            return finding.header.name, "fight"
        case KnownFoe():
            return finding.name, "foe"
    return finding.name, "encounter"


def next_move(finding: Finding) -> tuple[str, str | FightPage]:
    """What Enter is called, and the command that it writes or the fight that it replays."""
    match finding:
        case JournalNote(is_pinned=True):
            return "cross off", f"cross-off {reference(finding.id, finding.text)}"
        case JournalNote():
            return "pin", f"pin {reference(finding.id, finding.text)}"
        case FightPage():
            return "replay", finding
        case KnownFoe():
            return next_move(finding.fights[0] if finding.fights else finding.encounters[0])
    return "bring in", f"encounter {quoted(finding.name)}"


def file_of(session: Session, fight: FightPage) -> FightFile:
    return session.file if fight.path == session.file.path else FightFile.open(fight.path)


def finding_facts(session: Session, finding: Finding) -> list[Fact]:
    match finding:
        case JournalNote(note, fight):
            facts = [Fact("Note", finding.text), Fact("Written", date_of(note)), Fact("Fight", fight.header.name)]
        case FightPage(path, header, notebook):
            summary = summarize(session.fight) if path == session.file.path else header.summary
            facts = list(map(Fact, COLUMNS, row(header.name, header.created, summary)))[1:]
            facts += [Fact("Note", note.in_full) for note in notebook.notes]
        case KnownFoe():
            facts = _foe_facts(session, finding)
        case Encounter():
            lines = {"Foes": finding.foes, "Set-up": finding.setup, "Cue": finding.cues, "Treasure": finding.treasure}
            facts = [Fact(label, str(line)) for label, own in lines.items() for line in own]
            facts.append(Fact("Notes", finding.notes))
    return [fact for fact in facts if fact.text]


def _foe_facts(session: Session, foe: KnownFoe) -> list[Fact]:
    fights = (f"{fight.header.name} ({fight.header.created:%Y-%m-%d})" for fight in foe.fights)
    facts = [Fact("Fights", listed(fights, _MOST_LISTED))] if foe.fights else []
    facts += [Fact("Prepared", f"{encounter.name}: {encounter.foes_in_words}") for encounter in foe.encounters]
    try:
        roster = file_of(session, foe.fights[0]).history.fight.roster.values() if foe.fights else ()
    except Refused as refusal:
        return [*facts, Fact("Trouble", str(refusal))]
    last = next((one for one in roster if foe.name in (one.name, one.kind)), None)
    if last and isinstance(last.sheet, StatBlock):
        facts += [*block_facts(session.game, last.sheet), *(Fact("Note", note) for note in last.notes)]
    return facts

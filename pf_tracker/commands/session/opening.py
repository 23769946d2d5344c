"""Which fight to open, and how a new one begins. Any of these may raise `Undecided`."""

from pathlib import Path

from attrs import evolve as replace

from pf_tracker.campaign.choosing import WHAT_IF
from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.party_line import PartyLine
from pf_tracker.commands.language.paths import require_usable
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.fight.history import History
from pf_tracker.limits import NAME_LENGTH
from pf_tracker.rules import game_id
from pf_tracker.storage.disk import stamp
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_list import Entry
from pf_tracker.storage.header import Lineage, new_id
from pf_tracker.text import clean


def new_fight(
    campaign: Campaign,
    rules: str | None = None,
    name: str = "",
    path: Path | None = None,
    at_hand: FightFile | None = None,
) -> Session:
    """With the party as it now is. If the fight that has it is `at_hand`, that is not read again."""
    rules = game_id(rules or campaign.settings.rules)
    session = Session(campaign, campaign.new_fight(rules, name, path and require_usable(path)))
    session.in_campaign = True
    session.party_line.bring(session.file, at_hand)
    return session


def resume(campaign: Campaign, rules: str | None = None) -> Session:
    """The fight last played if it is unfinished or has foes due, or else the newest. Others were left on purpose."""
    wanted = rules and game_id(rules)
    listed = (entry for entry in campaign.saved.settled().fights if not entry.header.branch_of)
    fights = [entry for entry in listed if wanted in (None, entry.header.rules)]
    last_played = max(fights, key=lambda entry: entry.header.saved, default=None)
    for entry in filter(None, (last_played, *fights[:1])):
        if not entry.header.finished or (entry is last_played and entry.header.summary.foes_due):
            ends = PartyLine(campaign, entry.header.rules).find().ends
            left_behind = entry.header.started and entry.header.party.played and entry not in ends
            if entry is last_played or not left_behind:
                return open_listed(campaign, entry)
    return new_fight(campaign, rules)


def prepared(campaign: Campaign, rules: str) -> list[Entry]:
    """The fights that have foes and are waiting to be started, oldest first."""
    fights = reversed(campaign.saved.listing().line_of(rules))
    return [entry for entry in fights if not entry.header.started and entry.header.summary.foes]


def exists(path: Path) -> bool:
    """An empty file has nothing to lose, so it counts as a place for a new fight."""
    on_disk = stamp(path)
    return on_disk is not None and on_disk.size > 0


def open_listed(campaign: Campaign, entry: Entry) -> Session:
    file = PartyLine(campaign, entry.header.rules).losses.open(entry)
    if campaign.is_example(file.path):
        return branch(campaign, file, file.history.position)
    campaign.make_writable(file)
    return _for_the_screen(_take_up(campaign, file, in_campaign=True))


def open_fight(campaign: Campaign, path: Path, rules: str | None = None, seed: int | None = None) -> Session:
    """The fight in a file that the GM named."""
    return _for_the_screen(_open_named(campaign, path, rules, seed))


def _open_named(campaign: Campaign, path: Path, rules: str | None = None, seed: int | None = None) -> Session:
    """A shipped example opens as a copy, so that it stays as it was recorded."""
    file = FightFile.open(path)
    if rules and game_id(rules) != file.header.rules:
        raise Refused(f"{path} is a fight of {file.header.rules}, not {game_id(rules)}.")
    if campaign.is_example(file.path):
        return Session(campaign, branch(campaign, file, file.history.position).file, seed)
    if file.path.is_relative_to(campaign.saved.folder):
        campaign.make_writable(file)
    held = campaign.saved.holds(path) or campaign.saved.holds(file.path)
    held = held or PartyLine(campaign, file.header.rules).losses.is_looked_for(file.header)
    return _take_up(campaign, file, held, seed)


def _take_up(campaign: Campaign, file: FightFile, in_campaign: bool, seed: int | None = None) -> Session:
    session = Session(campaign, file, seed)
    session.in_campaign = in_campaign
    session.news = session.party_line.use_latest_copy(file) if in_campaign else None
    return session


def _for_the_screen(session: Session) -> Session:
    if session.in_campaign:
        caught_up = session.party_line.catch_up(session.file, even_without=True)
        gone = session.campaign.saved.whereabouts.gone(session.file.header.id)
        missed = f"{gone} is missing, so the fight goes on in {session.file.path.name}." if gone else None
        session.news = " ".join(filter(None, (session.news, missed, caught_up))) or None
    return session


def as_it_would_open(campaign: Campaign, file: FightFile) -> str | None:
    """For looking only: a prepared fight gets the party as it now is, and this says so."""
    if file.header.started or not (owner := campaign.owner_of(file.path)).saved.holds(file.path):
        return None
    return PartyLine(owner, file.header.rules).catch_up(file)


def name_for(path: Path) -> str:
    return clean(path.stem).replace("-", " ").replace("_", " ").strip().capitalize()[:NAME_LENGTH]


def for_the_shell(campaign: Campaign, path: Path, rules: str | None, source: Path | None, seed: int | None) -> Session:
    """The fight in that file or, if there is none, a new one that has a party only from `source`."""
    if exists(path):
        if source:
            raise Refused(f"{path} exists already, and --from is for a new fight.")
        return _open_named(campaign, path, rules, seed)
    old = _open_named(campaign, source) if source else None
    rules = rules or (old.file.header.rules if old else campaign.settings.rules)
    session = Session(campaign, campaign.new_fight(rules, name_for(path), require_usable(path)), seed)
    if old:
        _follow(session, old)
    return session


def _follow(session: Session, old: Session) -> None:
    """A party from outside the campaign's line is the new fight's own, so that the line does not replace it."""
    file, in_line = session.file, old.in_campaign and not old.file.header.branch_of
    if in_line and session.in_campaign:
        old.party_line.find(related_to=old.file.header)
        old.party_line.catch_up(old.file)
    session.bring_party(old.file)
    if file.took and not in_line:
        file.header = replace(file.header, party=Lineage(took=file.took, choice=new_id()))
    session.news = " ".join(filter(None, (old.news, old.file.warning))) or None


def branch(campaign: Campaign, file: FightFile, position: int, history: History | None = None) -> Session:
    """A what-if from that moment of the fight, or of another `history` of it."""
    header = campaign.new_header(file.header.rules, f"{WHAT_IF}{file.header.name.removeprefix(WHAT_IF)}"[:NAME_LENGTH])
    history = (history or file.history).up_to(position)
    party = Lineage(took=file.source_in(history))
    header = replace(header, branch_of=clean(file.path.name), party=party, settings=file.header.settings)
    return Session(campaign, file.branch(campaign.path_for(header), header, history))


def demo(campaign: Campaign, rules: str | None = None) -> Session:
    library = campaign.library(rules)
    script = library.demo()
    file = campaign.new_fight(library.game.id, script.name)
    scripted = Session(campaign, file, script.seed)
    with scripted.saving():
        for command in script.commands:
            scripted.run(command, ask_table=False)
    return Session(campaign, file)

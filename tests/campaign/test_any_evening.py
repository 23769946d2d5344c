"""A GM, a sync tool and a file manager do as they like. The party is the one last played, or the GM is asked."""

import os
import shutil
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.party_line import PartyLine
from pf_tracker.campaign.questions import Undecided
from pf_tracker.commands.session import opening
from pf_tracker.errors import Refused
from pf_tracker.storage.fight_file import FightFile
from tests.campaign.playing import seated

RULES, FULL = "snow-hack", 10_000
ANY = st.integers(0, 50)


def hp_in(fight):
    return next((each.hp for each in fight.present() if each.name == "Ann"), None)


def every_command(file):
    history = file.history
    return {step.command for steps in (history.steps, *(line.own for line in history.aside)) for step in steps}


class Evenings(RuleBasedStateMachine):
    """Every wound leaves Ann with HP that she has had in no other way, so HP tells which party it is."""

    @initialize()
    def first_fight(self):
        self.root = Path(mkdtemp(dir="."), "all").resolve()
        self.home, self.numbers, self.shown = self.root / "home", count(1), set()
        self.table = seated(opening.new_fight(Campaign(self.home), RULES))
        self.table.do(f"pc Ann hp={FULL}", "start")
        self.party = FULL
        """Ann's HP as last played, or ... if that party has been undone or deleted on purpose."""
        self.holder = self.table.session.file.header.id
        self.may_ask = False
        """Whether anything has happened since the last answer that could leave room for doubt."""

    def teardown(self):
        shutil.rmtree(self.root.parent)

    # What happens

    def files(self):
        found = (path for path in self.root.rglob("*.toml") if path.name not in ("whereabouts.toml", "settings.toml"))
        return sorted(found, key=lambda path: (path.name[11:], path))

    def pick(self, index):
        files = [path for path in self.files() if path.parent.name != "elsewhere"]
        return files[index % len(files)] if files else None

    def allow(self, asked):
        assert self.may_ask, f"asked for no reason: {asked}"

    def answering(self, act, choice):
        for _ in range(20):
            try:
                return act()
            except Undecided as asked:
                self.allow(asked)
                answers = [answer for answer in asked.answers if answer.label != "Look again"]
                chosen = answers[choice % len(answers)].act()
                self.party = hp_in(chosen.history.fight) if chosen else ...
                self.holder = chosen and chosen.header.id
        raise AssertionError("The answers settle nothing.")

    def take_up(self, open_it, choice):
        self.table = seated(self.answering(lambda: open_it(Campaign(self.home)), choice))

    def play(self, line, choice=0):
        self.answering(self.table.session.keep_up, choice)
        session, before = self.table.session, hp_in(self.table.fight)
        going_on = session.file.header.id == self.holder or session.file.header_now().party.untouched
        takes_back_a_fork = self.may_ask and line in ("undo", "redo", "restore")
        try:
            self.table.do(line)
        except Undecided:
            raise
        except Refused:
            return
        self.shown |= {line} if line.startswith(("set", "add")) else set()
        if session.in_campaign and not session.file.header.branch_of:
            self.may_ask |= not going_on or before != self.party or line in ("undo", "restore")
            only_prepared_again = session.file.header.party.untouched and session.file.header.id != self.holder
            if takes_back_a_fork or (only_prepared_again and hp_in(self.table.fight) != before):
                self.party, self.holder = ..., None
                return
            if hp_in(self.table.fight) != before or line in ("start", "end"):
                self.holder = session.file.header.id
            if hp_in(self.table.fight) != before:
                self.party = hp_in(self.table.fight) or ...

    @rule(choice=ANY)
    def wound(self, choice):
        self.play(f"set Ann hp={FULL - next(self.numbers)}", choice)

    @rule(line=st.sampled_from(["start", "end", "undo", "undo", "redo", "restore"]), choice=ANY)
    def command(self, line, choice):
        self.play(line, choice)

    @rule(choice=ANY)
    def prepare(self, choice):
        self.take_up(lambda campaign: opening.new_fight(campaign, RULES), choice)
        self.play(f"add Foe{next(self.numbers)} dc=10")

    @rule(choice=ANY)
    def next_fight(self, choice):
        self.prepare(choice)
        self.play("start", choice)
        self.wound(choice)

    @rule(index=ANY, choice=ANY)
    def play_in_another(self, index, choice):
        self.go_back(index, choice)
        self.wound(choice)

    @rule(choice=ANY)
    def restart(self, choice):
        self.take_up(lambda campaign: opening.resume(campaign, RULES), choice)

    @rule(index=ANY, choice=ANY)
    def go_back(self, index, choice):
        if path := self.pick(index):
            self.take_up(lambda campaign: opening.open_fight(campaign, path), choice)

    @rule(position=ANY)
    def branch(self, position):
        file = self.table.session.file
        self.table = seated(opening.branch(Campaign(self.home), file, position % (file.history.position + 1)))
        self.wound(0)

    @rule(index=ANY)
    def choose(self, index):
        if (path := self.pick(index)) and hp_in(FightFile.open(path).history.fight):
            chosen = PartyLine(Campaign(self.home), RULES).choose(path)
            self.party, self.holder = hp_in(chosen.history.fight), chosen.header.id
            self.restart(0)

    @rule()
    def save_elsewhere(self):
        self.play(f"saveas {self.root / 'stick' / f'elsewhere--{next(self.numbers)}.toml'}")

    @rule(index=ANY)
    def conflicted_copy(self, index):
        if (path := self.pick(index)) and path.parent == self.home / "saves":
            shutil.copyfile(path, path.with_stem(f"{path.stem[:25]} (copy {next(self.numbers)})"))

    @rule(index=ANY, hours=st.integers(-1000, 1000))
    def redate(self, index, hours):
        if path := self.pick(index):
            os.utime(path, (path.stat().st_mtime + hours * 3600,) * 2)

    @precondition(lambda self: not (self.root / "stick").exists())
    @rule(choice=ANY)
    def copy_the_campaign(self, choice):
        copy = shutil.copytree(self.home, self.root / f"home-{next(self.numbers)}", copy_function=shutil.copyfile)
        shutil.rmtree(self.home)
        self.home = copy
        self.restart(choice)

    @rule(index=ANY, choice=ANY)
    def delete(self, index, choice):
        if path := self.pick(index):
            held = every_command(FightFile.open(path))
            path.unlink()
            self.shown -= held - self.on_disk()
            self.may_ask = True
            self.restart(choice)

    # What must hold

    def on_disk(self):
        return {command for path in self.files() for command in every_command(FightFile.open(path))}

    @invariant()
    def the_party_is_the_one_last_played_or_the_gm_is_asked(self):
        try:
            found = hp_in(opening.new_fight(Campaign(self.home), RULES).fight)
        except Undecided as asked:
            self.allow(asked)
            return
        assert self.party in (found, ...)
        self.party, self.may_ask = found, False

    @invariant()
    def no_step_is_gone_unless_its_file_was_deleted(self):
        assert self.shown <= self.on_disk()


TestEvenings = Evenings.TestCase
TestEvenings.settings = settings(max_examples=30, stateful_step_count=25, phases=[Phase.generate])

"""Whatever two laptops do, and however late or cut short their files arrive, the next fight gets the party as it was
last played in the files that a folder holds, or the GM is asked and every rival is named.
"""

import os
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from types import SimpleNamespace

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from pf_tracker.campaign.questions import Undecided
from pf_tracker.commands.session import opening
from pf_tracker.errors import Refused
from pf_tracker.storage.fight_file import FightFile
from tests.campaign.laptop import NOTES, RULES, Laptop, seen_in

SEEDS = int(os.environ.get("PF_TRACKER_TEST_SEEDS", "2"))
FULL = 10_000
WHO, ANY = st.integers(0, 1), st.integers(0, 30)
CHOICE = st.sampled_from([0, 1, 2, None])


class TwoLaptops(RuleBasedStateMachine):
    """Every wound leaves HP that nobody has had in any other way, so parties that were played apart differ."""

    def __init__(self):
        super().__init__()
        self.root, self.numbers, self.record = Path(mkdtemp(dir=".")).resolve(), count(1), {}
        self.laptops = [Laptop(self.root / name, self.record) for name in ("one", "two")]
        self.hours_out, self.who, ticks = [0, 0], 0, count()

        class Clock(datetime):
            @staticmethod
            def now(zone=UTC):
                return datetime(2027, 1, 1, tzinfo=UTC) + timedelta(hours=self.hours_out[self.who], seconds=next(ticks))

        self.patches = pytest.MonkeyPatch()
        self.patches.setattr("pf_tracker.storage.header.datetime", Clock)
        self.patches.setattr("pf_tracker.campaign.saves.datetime", Clock)
        self.patches.setattr("pf_tracker.storage.header.os", SimpleNamespace(urandom=Random(0).randbytes))
        self.patches.setattr("os.fsync", lambda _: None)

    def teardown(self):
        self.patches.undo()
        shutil.rmtree(self.root)

    @initialize(hours=st.sampled_from([0, -100, 100]), second=st.booleans())
    def first_fight(self, hours, second):
        self.hours_out[1] = hours
        self.begin(0, 0)
        self.play(0, 0, f"pc Ann hp={FULL}", "start")
        if second:
            self.next_fight(0, 0)
        self.send_everything(1, notes=False, keep_both=False)

    def at(self, who):
        self.who = who
        return self.laptops[who]

    def open(self, who, how, choice, path=None):
        with suppress(Undecided):
            self.at(who).open(how, choice, path)

    def open_file(self, who, path, choice):
        if self.at(who).folder().files.get(path):
            self.open(who, lambda campaign: opening.open_fight(campaign, path), choice, path)

    def begin(self, who, choice, name=""):
        name = name or f"Fight {next(self.numbers)}"
        self.open(who, lambda campaign: opening.new_fight(campaign, RULES, name), choice)

    def table(self, who, choice):
        if not self.at(who).table:
            self.restart(who, choice)
        return self.at(who).table

    def play(self, who, choice, *lines):
        with suppress(Undecided):
            for line in lines:
                if self.table(who, choice):
                    self.at(who).play(line, choice)

    def someone(self, who, choice):
        table = self.table(who, choice)
        return next((member.name for member in table.fight.party()), None) if table else None

    def a_wound(self, who, choice):
        name, number = self.someone(who, choice), next(self.numbers)
        return f"set {name} hp={FULL - number} status=up" if name else f"pc Heir{number} hp={FULL}"

    def fight_file(self, who, index):
        paths = [path for path, save in self.at(who).folder().files.items() if save]
        return paths[-1 - index % len(paths)] if paths else None

    # The GM

    @rule(who=WHO, choice=CHOICE)
    def wound(self, who, choice):
        self.play(who, choice, self.a_wound(who, choice))

    @rule(who=WHO, choice=CHOICE, line=st.sampled_from(["start", "end", "undo", "redo", "restore"]))
    def command(self, who, choice, line):
        self.play(who, choice, line)

    @rule(who=WHO, choice=CHOICE, times=st.integers(1, 3), then=st.sampled_from(["redo", "restore", "start", None]))
    def undo(self, who, choice, times, then):
        self.play(who, choice, *["undo"] * times, *filter(None, [then]))

    @rule(who=WHO, choice=CHOICE, back=st.integers(0, 2), strike=st.booleans())
    def correct(self, who, choice, back, strike):
        if table := self.table(who, choice):
            step = max(1, table.session.history.position - back)
            self.play(who, choice, f"strike {step}" if strike else f"fix {step} {self.a_wound(who, choice)}")

    @rule(who=WHO, choice=CHOICE, remove=st.sampled_from([True, False]))
    def kill(self, who, choice, remove):
        if name := self.someone(who, choice):
            self.play(who, choice, f"set {name} status=dead", *[f"remove {name}"] * remove)

    @rule(who=WHO, choice=CHOICE, name=st.sampled_from(["", "", "", "Den"]))
    def prepare(self, who, choice, name):
        self.begin(who, choice, name)
        self.add_a_foe(who, choice)

    @rule(who=WHO, choice=CHOICE)
    def add_a_foe(self, who, choice):
        self.play(who, choice, f"add Foe{next(self.numbers)} dc=10")

    @rule(who=WHO, choice=CHOICE)
    def next_fight(self, who, choice):
        self.prepare(who, choice, "")
        self.play(who, choice, "start")
        self.wound(who, choice)

    @rule(who=WHO, choice=CHOICE)
    def start_while_the_other_has_played(self, who, choice):
        self.prepare(who, choice, "")
        self.next_fight(1 - who, choice)
        self.send_everything(who, notes=False, keep_both=True)
        self.play(who, choice, "start")

    @rule(who=WHO, choice=CHOICE)
    def prepare_on_both_and_start_after_another(self, who, choice):
        self.prepare(who, choice, "")
        if prepared := self.at(who).table:
            self.send_everything(1 - who, notes=False, keep_both=False)
            self.add_a_foe(who, choice)
            self.open_file(1 - who, self.at(1 - who).home / "saves" / prepared.path.name, choice)
            self.add_a_foe(1 - who, choice)
            self.next_fight(who, choice)
            self.send_everything(who, notes=False, keep_both=True)
            self.open_file(who, prepared.path, choice)
            self.play(who, choice, "start")

    @rule(who=WHO, choice=CHOICE)
    def restart(self, who, choice):
        self.open(who, lambda campaign: opening.resume(campaign, RULES), choice)

    @rule(who=WHO, choice=CHOICE, index=ANY, then=st.sampled_from(["start", "undo", "wound", None]))
    def go_back(self, who, choice, index, then):
        if path := self.fight_file(who, index):
            self.open_file(who, path, choice)
            if then:
                self.play(who, choice, self.a_wound(who, choice) if then == "wound" else then)

    @rule(who=WHO, position=ANY)
    def branch(self, who, position):
        if self.table(who, None):
            self.at(who).branch(position)
            self.wound(who, None)

    @rule(who=WHO, index=ANY)
    def choose(self, who, index):
        path = self.fight_file(who, index)
        if path and self.record[path.read_bytes()].has_a_party:
            self.at(who).choose(path)

    @rule(who=WHO, choice=ANY)
    def answer(self, who, choice):
        self.begin(who, choice)

    @rule(who=WHO, outside=st.booleans())
    def save_as(self, who, outside):
        folder = self.at(who).stick if outside else self.at(who).home / "saves"
        self.play(who, None, f"saveas {folder / f'moved-{next(self.numbers)}.toml'}")

    # The file manager, the clock and the sync tool

    @rule(who=WHO, index=ANY)
    def delete(self, who, index):
        if paths := self.at(who).paths():
            self.at(who).receive(paths[index % len(paths)], None)

    @rule(who=WHO, index=ANY, fights=st.sampled_from([2, 1, 0]))
    def play_on_and_delete_an_old_fight(self, who, index, fights):
        for _ in range(fights):
            self.next_fight(who, 0)
        folder = self.at(who).folder()
        if old := [path for path, save in folder.files.items() if save in folder.played and save not in folder.ends()]:
            self.at(who).receive(old[-1 - index % len(old)], None)

    @rule(who=WHO, hours=st.sampled_from([0, -1, 1, -1000, 1000]))
    def set_the_clock(self, who, hours):
        self.hours_out[who] = hours

    def as_a_conflict_copy(self, name):
        return name.with_stem(f"{name.stem} (conflict {next(self.numbers)})")

    @rule(to=WHO, notes=st.booleans(), keep_both=st.booleans())
    def send_everything(self, to, notes, keep_both):
        sender, receiver = self.laptops[1 - to], self.laptops[to]
        for path in sorted((sender.home / "saves").rglob("*.toml")):
            name, data = path.relative_to(sender.home), path.read_bytes()
            differs = (receiver.home / name).exists() and (receiver.home / name).read_bytes() != data
            receiver.receive(self.as_a_conflict_copy(name) if differs and keep_both else name, data)
        if notes and sender.notes():
            receiver.receive(NOTES, sender.notes())

    @rule(notes=st.booleans())
    def sync(self, notes):
        self.send_everything(0, notes, keep_both=True)
        self.send_everything(1, notes, keep_both=False)

    @rule(to=WHO, late=ANY, conflict=st.booleans(), percent=st.sampled_from([100, 100, 100, 100, 99, 90, 75, 50, 10]))
    def send_one(self, to, late, conflict, percent):
        written = self.laptops[1 - to].written
        if not written:
            return
        name, whole = written[-1 - late % len(written)]
        data = whole[: len(whole) * percent // 100]
        if name != NOTES:
            name = self.as_a_conflict_copy(name) if conflict else name
            self.record.setdefault(data, self.cut_short(self.record[whole], data))
        elif data != whole:
            self.record[data] = self.record.get(data, frozenset()) | self.record.get(whole, frozenset())
        self.laptops[to].receive(name, data)

    def cut_short(self, save, data):
        (scratch := self.root / "cut.toml").write_bytes(data)
        with suppress(Refused):
            return save and save.cut_to(seen_in(FightFile.open(scratch).history))
        return None

    @rule(to=WHO)
    def copy_the_folder(self, to):
        receiver = self.laptops[to]
        for folder in (receiver.home, receiver.stick):
            shutil.rmtree(folder, ignore_errors=True)
        self.laptops[to] = Laptop(receiver.home, self.record)
        self.send_everything(to, notes=True, keep_both=False)

    @invariant()
    def the_law_holds_in_both_folders(self):
        for who in (0, 1):
            self.at(who).check()


TestTwoLaptops = TwoLaptops.TestCase
TestTwoLaptops.settings = settings(max_examples=15 * SEEDS, stateful_step_count=20, phases=[Phase.generate])

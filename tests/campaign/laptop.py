"""A campaign folder with a GM at it. All that the tracker writes goes in the record, and is checked against it."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.party_line import PartyLine
from pf_tracker.campaign.questions import Undecided
from pf_tracker.commands.session import opening
from pf_tracker.dice import RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight.steps import PARTY_ARRIVES
from pf_tracker.storage.fight_file import FightFile
from tests.campaign.playing import seated
from tests.campaign.record import Arrival, Folder, Save, Seen

RULES, NOTES = "snow-hack", "whereabouts.toml"
MOVES = ("undo", "redo", "restore", "fix", "strike")


def party_in(fight):
    return tuple(sorted((member.name, member.hp, member.status) for member in fight.party()))


def seen_in(history):
    def numbered(steps):
        return tuple((index, repr(step)) for index, step in enumerate(steps))

    every = numbered(history.steps)
    aside = (step for index in range(len(history.aside)) for step in numbered(history.set_aside(index).steps))
    line, steps = every[: history.position], history.steps[: history.position]
    arrived = max((index + 1 for index, _ in line if steps[index].verb == PARTY_ARRIVES), default=0)
    arrival = None
    if arrived:
        step = steps[arrived - 1]
        arrival = Arrival(line[arrived - 1], f"{step.command} {step.events[-1]}", party_in(history.at(arrived)))
    return Seen(
        line,
        frozenset([*every, *aside]),
        party_in(history.fight),
        history.fight.phase != "setup",
        arrival,
        any(step.verb == "pc" for step in steps),
    )


class Laptop:
    def __init__(self, home, record):
        """`record` is shared: for the bytes of a fight it has the save, and for those of the notes what they saw."""
        self.home, self.stick, self.record = home, home.with_name(f"{home.name}-stick"), record
        self.table, self.at = None, None
        self.owed = set()
        """The steps that must still be in some file."""
        self.written = []
        """Each name and its bytes, oldest first."""

    # What the folder holds

    def notes(self):
        return (self.home / NOTES).read_bytes() if (self.home / NOTES).exists() else b""

    def paths(self):
        outside = (path for path in self.stick.glob("*.toml") if path.name.encode() in self.notes())
        return sorted([*(self.home / "saves").rglob("*.toml"), *outside])

    def folder(self):
        files = {path: self.record[path.read_bytes()] for path in self.paths()}
        return Folder(files, self.record.get(self.notes(), frozenset()))

    def steps_on_disk(self):
        saves = (self.record[path.read_bytes()] for path in [*self.paths(), *self.stick.glob("*.toml")])
        return {step for save in saves if save for step in save.seen.steps}

    def take_down(self, became, forgetting=False):
        """Record what the tracker has just written. `became` gives the save for a path and the fight in it."""
        for path in self.paths():
            if (data := path.read_bytes()) not in self.record:
                file = FightFile.open(path)
                self.record[data] = save = replace(became(path, seen_in(file.history)), fight=file.header.id)
                self.owed |= save.seen.steps
            if path.is_relative_to(self.home) and (entry := (path.relative_to(self.home), data)) not in self.written:
                self.written.append(entry)
        if notes := self.notes():
            before = next((data for name, data in reversed(self.written) if name == NOTES), b"")
            if notes != before:
                known = frozenset() if forgetting else self.record.get(before, frozenset())
                self.record[notes] = self.record.get(notes, frozenset()) | known | self.folder().worth_noting()
                self.written.append((NOTES, notes))

    def receive(self, name, data):
        """With no data, the file is deleted."""
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if data is None:
            path.unlink()
        else:
            (arriving := self.home / "arriving").write_bytes(data)
            arriving.replace(path)
        if name == NOTES:
            self.written.append((NOTES, self.notes()))
            if self.table and self.table.path.parent == self.stick and self.table.path not in self.paths():
                self.table = None
        self.owed = self.steps_on_disk()

    # What must hold

    def check_party(self, party, folder, prepared=None):
        givers = folder.givers_of(party, prepared)
        assert givers is not None, f"{party} went on unasked, not {folder.ends()}, in {folder.files}"
        return givers

    def check_question(self, asked, about=None):
        folder = self.folder()
        words = " ".join([*asked.lines, *(f"{answer.label} {answer.note}" for answer in asked.answers)])
        if is_about_a_loss(asked):
            rivals = []
        elif is_about_copies(asked):
            rivals = folder.copies_that_differ(folder.files[self.file_of(asked.answers[0])].fight)
        else:
            rivals = folder.seen_from(about)
        in_doubt = rivals if is_about_a_loss(asked) or is_about_copies(asked) else folder.ends()
        assert len(in_doubt) > 1 or not folder.is_whole(), f"asked for no reason, in {folder.files}: {asked}"
        for rival in (rival for rival in rivals if is_about_copies(asked) or not folder.came_back(rival)):
            assert any(path.name in words for path in folder.files_like(rival)), f"{rival} is not named: {asked}"

    def check(self):
        assert self.owed <= self.steps_on_disk()
        try:
            self.check_party(party_in(opening.new_fight(Campaign(self.home), RULES).fight), self.folder())
        except Undecided as asked:
            self.check_question(asked)

    # Answering

    def file_of(self, answer):
        return next(path for path in self.paths() if path.name in answer.note)

    def answering(self, act, choice, about):
        """With no choice, the GM leaves the question open."""
        for _ in range(20):
            try:
                return act()
            except Undecided as asked:
                self.check_question(asked, about())
                last = asked
                if choice is None:
                    raise
                self._answer(asked, choice, about())
        raise AssertionError(f"The answers settle nothing, in {self.folder().files}: {last}")

    def _answer(self, asked, choice, about):
        answers = [answer for answer in asked.answers if answer.label != "Look again"]
        answer = answers[choice % len(answers)]
        if is_about_a_loss(asked):
            answer.act()
            self.take_down(None, forgetting=True)
        else:
            self._keep(self.file_of(answer), answer.act, None if is_about_copies(asked) else self._named(asked, about))

    def _named(self, asked, about):
        folder, named = self.folder(), set(map(self.file_of, asked.answers))
        others = folder.ends() + folder.stand_ins()
        return folder.seen_from(about) + [save for save in others if named & set(folder.files_like(save))]

    def choose(self, path):
        folder = self.folder()
        self._keep(path, lambda: PartyLine(Campaign(self.home), RULES).choose(path), folder.ends() + folder.stand_ins())

    def _keep(self, path, act, rivals):
        """With no rivals, it is only picked from among its copies."""
        folder = self.folder()
        kept, file = folder.files[path], act()
        kept = kept if rivals is None else kept.chosen_over(rivals)

        def became(written, seen):
            if written.read_bytes() == file.data:
                return kept.then(seen, moved=True)
            copies = (save for save in folder.files.values() if save and save.fight == kept.fight)
            copy = folder.files.get(written) or next(save for save in copies if save.seen == seen)
            assert copy.fight == kept.fight, f"{written.name} is not a copy of the one chosen"
            return replace(copy.then(seen), what_if=True)

        self.take_down(became, forgetting=rivals is not None)

    # Playing

    def open(self, how, choice, path=None):
        self.table = None
        self._sit(self.answering(lambda: how(Campaign(self.home)), choice, lambda: self.folder().files.get(path)))
        self._look()
        if self.at.borrowed and not (self.at.what_if or self.at.seen.started):
            self.check_party(party_in(self.table.fight), self.folder(), self.at)

    def branch(self, position):
        session, sources = self.table.session, self.at.sources
        self._sit(opening.branch(session.campaign, session.file, position % (session.history.position + 1)))
        self.at = replace(self.at, seen=seen_in(self.table.session.history), what_if=True, sources=sources)

    def _sit(self, session):
        session.dice = RandomDice(Random(len(self.record)))
        self.table, self.at = seated(session), Save(session.file.header.id)
        self._read, self._arrival = b"", None

    def _look(self):
        """The screen may show another save than before, or a later copy, and a party that has just arrived."""
        file = self.table.session.file
        seen = seen_in(file.history)
        self.take_down(lambda _, saved: self.at.then(saved))
        if file.data != self._read:
            self._read, there = file.data, self.record.get(file.data)
            if there and not (self.at.has_all_of(there) and self.at.seen.steps <= seen.steps):
                self.at = there
        for path, save in self.folder().files.items():
            is_later = save and save is not self.at and save.has_all_of(self.at) and save.seen.steps <= seen.steps
            if is_later and FightFile.open(path).header.saved == file.header.saved:
                self.at = save
        self._watch_arrival(seen)

    def _watch_arrival(self, seen):
        if seen.arrival and seen.arrival.step not in self.at.seen.steps:
            if seen.arrival != (self._arrival and self._arrival[0].arrival):
                self._arrival = seen, self.check_party(seen.arrival.party, self.folder(), self.at)
            self.at = self.at.taking(*self._arrival)

    def keep_up(self):
        """A file that was only touched uses up one poll, so a later copy is found by the next."""
        for _ in range(1 + self.table.session.file.was_touched):
            try:
                self.table.session.keep_up()
            finally:
                self._look()

    def play(self, line, choice):
        self.answering(lambda: self._do(line, choice), choice, lambda: self.at)

    def _do(self, line, choice):
        with suppress(Undecided):
            self.answering(self.keep_up, choice, lambda: self.at)
        folder, before, verb = self.folder(), self.at, line.split()[0]
        has_arrived = seen_in(self.table.session.history).arrival

        def became(_, seen):
            retyped = seen.steps == before.seen.steps
            save = before.then(seen, moved=(verb in MOVES or retyped) and seen != before.seen)
            if seen.arrival and not save.knows_its_source:
                return save.taking(seen, self.check_party(seen.arrival.party, folder, before))
            return save

        try:
            self.table.do(line)
        except Undecided:
            assert verb not in ("undo", "redo", "restore"), f"`{line}` was held up by a question"
            raise
        except Refused as refusal:
            if "try again" in str(refusal):
                raise
        else:
            if verb not in (*MOVES, "saveas") and before.borrowed and has_arrived and not before.what_if:
                history = self.table.session.history
                self.check_party(party_in(history.at(history.position - 1)), folder, before)
        finally:
            self.take_down(became)
            if (data := self.table.session.file.data) != self._read:
                self._read, self.at = data, self.record[data]
        if self.table.session.file.problem:
            assert self.folder().files[self.table.path] is None
            self.table = None
        else:
            self._watch_arrival(seen_in(self.table.session.history))


def is_about_copies(asked):
    return str(asked).startswith("Copies of one fight differ")


def is_about_a_loss(asked):
    return any(answer.label == "Look again" for answer in asked.answers)

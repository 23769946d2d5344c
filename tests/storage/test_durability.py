"""Real processes, killed, starved of disk and raced against each other."""

import io
import itertools
import multiprocessing
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from random import Random

import pytest

from pf_tracker.cli.commands import program
from pf_tracker.errors import Refused
from pf_tracker.storage import lock
from pf_tracker.storage.fight_file import FightFile
from tests.table import Table, shell

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="starting each writer afresh is too slow")


def notes_in(path):
    file = FightFile.open(path)
    assert file.warning is None
    return [step.command.removeprefix("note ") for step in file.history.steps]


def notes_printed(output):
    return re.findall(r"^Note: (\S+)\n", output, re.MULTILINE)


def forked(target, *arguments):
    process = multiprocessing.get_context("fork").Process(target=target, args=arguments, daemon=True)
    process.start()
    return process


class EndlessNotes(io.RawIOBase):
    """Standard input that always has one more line ready."""

    def __init__(self, writer):
        self.lines = (f"note {writer}-{number}\n".encode() for number in itertools.count())

    def readable(self):
        return True

    def readinto(self, buffer):
        line = next(self.lines)
        buffer[: len(line)] = line
        return len(line)


def write_until_killed(path, writer, pipe):
    sys.stdin = io.TextIOWrapper(io.BufferedReader(EndlessNotes(writer)))
    sys.stdout = os.fdopen(pipe, "w")
    program(["do", str(path)])


@needs_fork
def test_200_kills_lose_no_step_that_was_printed(tmp_path):
    program(["do", str(tmp_path / "warm-up.toml"), "note so that each fork has its imports"], standalone_mode=False)
    instants, printed_in_all = Random(1), 0
    for fight in range(20):
        path, kept = tmp_path / f"{fight}.toml", []
        for writer in range(10):
            reading, writing = os.pipe()
            process = forked(write_until_killed, path, writer, writing)
            os.close(writing)
            with os.fdopen(reading) as output:
                # The first writer of a fight is killed around the time that it creates the file.
                first = output.readline() if writer else ""
                time.sleep(instants.uniform(0, 0.02))
                process.kill()
                process.join()
                printed = notes_printed(first + output.read())
            assert process.exitcode < 0
            assert printed or not writer, "the writer before left the fight locked"
            saved = notes_in(path) if path.exists() else []
            assert saved in ([*kept, *printed], [*kept, *printed, f"{writer}-{len(printed)}"])
            kept, printed_in_all = saved, printed_in_all + len(printed)
    assert printed_in_all >= 180


def hold_the_lock(path, held):
    with lock.writing(path):
        held.set()
        time.sleep(120)


@needs_fork
def test_a_second_writer_is_refused_until_the_first_is_gone(table, monkeypatch):
    table.do("note one")
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0.05)
    held = multiprocessing.get_context("fork").Event()
    holder = forked(hold_the_lock, table.path, held)
    try:
        assert held.wait(20)
        table.refuses("note two", "Another pf-tracker is writing")
    finally:
        holder.kill()
        holder.join()
    table.do("note three")
    assert notes_in(table.path) == ["one", "three"]


@pytest.mark.parametrize("exists", [True, False], ids=["an old file", "a new file"])
def test_two_writers_both_get_every_step_into_the_named_file(tmp_path, exists):
    path = tmp_path / "shared" / "den.toml"
    if exists:
        assert shell("do", path).returncode == 0
    command, pipe = [sys.executable, "-m", "pf_tracker", "do", str(path)], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", bufsize=1) as first,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", bufsize=1) as second,
    ):
        writers = {"a": first, "b": second}
        for number in range(40):
            for name, writer in writers.items():
                writer.stdin.write(f"note {name}{number}\n")
            for name, writer in writers.items():
                assert writer.stdout.readline() == f"Note: {name}{number}\n"
    assert (first.returncode, second.returncode) == (0, 0)
    saved = notes_in(path)
    for name in writers:
        assert [note for note in saved if note[0] == name] == [f"{name}{number}" for number in range(40)]
    assert list(path.parent.glob("*.toml")) == [path]


@contextmanager
def full_disk(room):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_on_a_full_disk_the_fight_goes_on_and_is_saved_when_there_is_room(table):
    table.do("note one")
    before = table.path.read_bytes()
    with full_disk(len(before) + 10):
        table.do("note two")
    assert "cannot be written" in table.session.file.problem
    assert table.path.read_bytes() == before
    assert not list(table.path.parent.glob(".*.tmp"))
    table.do("note three")
    assert table.session.file.problem is None
    assert notes_in(table.path) == ["one", "two", "three"]


def test_a_saveas_that_does_not_fit_is_refused_and_another_can_follow(table, tmp_path):
    table.do("note one")
    original = table.path
    with full_disk(10):
        table.do("note two")
        table.refuses("saveas rescue.toml", "cannot be written")
    assert not (tmp_path / "rescue.toml").exists()
    table.do("saveas rescue.toml", "note three")
    assert notes_in(tmp_path / "rescue.toml") == ["one", "two", "three"]
    assert notes_in(original) == ["one"]


def test_the_shell_prints_no_step_that_did_not_fit(tmp_path):
    path = tmp_path / "den.toml"
    shell("do", path, "note one")
    with full_disk(path.stat().st_size + 10):
        result = shell("do", path, "note two")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("Not saved: ")
    assert notes_in(path) == ["one"]


@pytest.mark.parametrize("what", ["file", "folder"])
def test_a_read_only_fight_goes_on_and_is_saved_elsewhere(table, tmp_path, request, what):
    table.do("note one")
    original = table.path
    closed = original if what == "file" else original.parent
    closed.chmod(0o555)
    request.addfinalizer(lambda: closed.chmod(0o755))
    if what == "folder" and os.access(closed, os.W_OK):
        pytest.skip("this user can write in any folder")
    table.do("note two")
    assert f"{original} cannot be written" in table.session.file.problem
    table.do("saveas rescue.toml", "note three")
    assert table.session.file.problem is None
    assert notes_in(tmp_path / "rescue.toml") == ["one", "two", "three"]
    assert notes_in(original) == ["one"]


def test_where_no_lock_can_be_made_the_fight_goes_on_and_is_saved_elsewhere(campaign, tmp_path):
    campaign.home.mkdir()
    campaign.saves.write_text("a file where the folder should be")
    table = Table(campaign)
    table.do("note one")
    assert "cannot be written" in table.session.file.problem
    table.do("saveas rescue.toml", "note two")
    assert notes_in(tmp_path / "rescue.toml") == ["one", "two"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_what_is_not_a_file_is_never_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.toml")
    with pytest.raises(Refused, match="it is not a file"):
        program(["do", str(path), "note one"], standalone_mode=False)
    assert path.is_fifo()

"""The real program in a real terminal, which is closed without warning."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from pf_tracker.storage.fight_file import FightFile
from tests.table import Table

fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")


def read_until(terminal, text):
    seen = b""
    while text.encode() not in seen:
        if not (more := os.read(terminal, 1 << 16)):
            raise OSError("The terminal has closed.")
        seen += more


def launch(table):
    table.do("add Brute hd=1 hp=30")
    terminal, its_end = os.openpty()
    program = subprocess.Popen(
        [sys.executable, "-m", "pf_tracker", table.path],
        stdin=its_end,
        stdout=its_end,
        stderr=its_end,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
    os.close(its_end)
    read_until(terminal, "30/30")
    return terminal, program


def test_escape_is_not_lost_when_enter_follows_at_once(table):
    terminal, program = launch(table)
    os.write(terminal, b"da7")
    read_until(terminal, "do it")
    os.write(terminal, b"\x1b")
    time.sleep(0.06)
    os.write(terminal, b"\rda5\rq")
    with suppress(OSError):
        read_until(terminal, "the end of the output")
    program.wait(30)
    os.close(terminal)
    assert FightFile.open(table.path).history.fight[1].hp == 25


def test_every_step_that_was_shown_survives(table):
    terminal, program = launch(table)
    os.write(terminal, b"da7\rda5\r")
    read_until(terminal, "18/30")
    os.close(terminal)
    program.wait(30)
    assert FightFile.open(table.path).history.fight[1].hp == 18
    assert "18 → 17" in Table(table.session.campaign, file=FightFile.open(table.path)).do("damage Brute 1")


def test_the_screen_is_painted_again_after_the_program_was_suspended(table):
    terminal, program = launch(table)
    try:
        os.write(terminal, b"da7\r")
        read_until(terminal, "23/30")
        program.send_signal(signal.SIGTSTP)
        read_until(terminal, "\x1b[?1049l")
        os.waitpid(program.pid, os.WUNTRACED)
        program.send_signal(signal.SIGCONT)
        seen = b""
        while b"23/30" not in seen and select.select([terminal], [], [], 20)[0]:
            seen += os.read(terminal, 1 << 16)
        assert b"23/30" in seen
    finally:
        program.kill()
        program.wait()
        os.close(terminal)

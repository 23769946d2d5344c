"""A program in a real pseudo-terminal, with a clock on its output. This needs POSIX; pf-tracker does not."""

import fcntl
import os
import random
import re
import select
import signal
import struct
import subprocess
import termios
import time

import psutil
import pyte

KEYBOARD_PROTOCOL = re.compile(rb"\x1b\[[<>=][0-9;]*u")
COLUMNS, ROWS = 120, 40
WITHIN_A_FRAME = 0.005
"""The longest pause, in seconds."""


def _take_the_terminal():
    """So that the program is hung up on if the benchmark is killed."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Terminal:
    def __init__(self, command, env):
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)
        self._fd, child = os.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **env}
        self._started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=child,
            stdout=child,
            stderr=child,
            env=env,
            start_new_session=True,
            preexec_fn=_take_the_terminal,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self._fd)

    @property
    def text(self):
        return "\n".join(self._screen.display)

    def _frames(self, patience, quiet):
        """Output until it pauses, with the time of each piece. It is interpreted later, off the clock."""
        pieces = []
        while select.select([self._fd], [], [], quiet if pieces else patience)[0]:
            pieces.append((os.read(self._fd, 1 << 16), time.perf_counter()))
        return pieces

    def _feed(self, data):
        self._stream.feed(KEYBOARD_PROTOCOL.sub(b"", data))

    def until(self, *texts, since=None):
        """Milliseconds from `since`, or from the launch, until all the texts are on the screen."""
        while pieces := self._frames(60, 0.04):
            shown = None
            for data, arrived in pieces:
                self._feed(data)
                if shown is None and all(text in self.text for text in texts):
                    shown = arrived
            if shown:
                return (shown - (since or self._started)) * 1000
        raise RuntimeError(f"{texts} never appeared:\n{self.text}")

    def press(self, keys, expect=""):
        """Milliseconds from the keys to the last byte of what they painted.

        Where a forecast goes on painting by itself, `expect` is a pattern for text that only the keys change.
        """
        time.sleep(random.random() / 60)  # So that keys do not lock on to the frame timer.
        if isinstance(expect, re.Pattern):
            return self._press_until_changed(keys, expect)
        before, sent = (self.text, repr(self._screen.buffer)), time.perf_counter()
        os.write(self._fd, keys.encode())
        while pieces := self._frames(20, 0.06):
            self._feed(b"".join(data for data, _ in pieces))
            if expect in self.text and (self.text != before[0] or repr(self._screen.buffer) != before[1]):
                return (pieces[-1][1] - sent) * 1000
        raise RuntimeError(f"{keys!r} did not paint {expect!r}:\n{self.text}")

    def _press_until_changed(self, keys, pattern):
        self.rest(0)
        before, sent = pattern.findall(self.text), self.send(keys)
        while pieces := self._frames(20, WITHIN_A_FRAME):
            self._feed(b"".join(data for data, _ in pieces))
            if pattern.findall(self.text) != before:
                return (pieces[-1][1] - sent) * 1000
        raise RuntimeError(f"{keys!r} did not change {pattern.pattern!r}:\n{self.text}")

    def press_while_busy(self, keys, expect):
        """For a screen that is repainting anyway: milliseconds until the text shows."""
        time.sleep(random.random() / 60)
        self.rest(0)
        sent, seen = time.perf_counter(), b""
        os.write(self._fd, keys.encode())
        while expect.encode() not in seen:
            seen += os.read(self._fd, 1 << 16)
        taken = (time.perf_counter() - sent) * 1000
        self._feed(seen)
        return taken

    def send(self, keys):
        os.write(self._fd, keys.encode())
        return time.perf_counter()

    def rest(self, seconds):
        deadline = time.perf_counter() + seconds
        while select.select([self._fd], [], [], max(0, deadline - time.perf_counter()))[0]:
            self._feed(os.read(self._fd, 1 << 16))

    def idle_share(self, seconds):
        """Percent of one core used while nothing happens."""
        process = psutil.Process(self.process.pid)
        self.rest(1.5)
        process.cpu_percent()
        self.rest(seconds)
        return process.cpu_percent()

    def megabytes(self):
        return psutil.Process(self.process.pid).memory_info().rss / 2**20

"""Running commands from the shell, one after another."""

import io
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import click

from pf_tracker import limits
from pf_tracker.cli.output import say, warn
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import Call, FacesNeeded
from pf_tracker.errors import Refused, at
from pf_tracker.game.tokens import faces_in
from pf_tracker.records import decode
from pf_tracker.storage.disk import PATIENTLY
from pf_tracker.text import clean
from pf_tracker.views.log import step_text

_CHUNK_BYTES = 2**20


def batches_of_input() -> Iterator[list[str]]:
    """As many lines as are ready, so that a long script is saved a few times and not once a line."""
    if sys.stdin is None:
        raise Refused("Give commands as arguments, or on standard input.")
    stream, pending = sys.stdin.buffer, b""
    assert isinstance(stream, io.BufferedIOBase)
    with at("standard input"):
        while chunk := stream.read1(_CHUNK_BYTES):
            ready, _, pending = (pending + chunk).rpartition(b"\n")
            yield decode(ready).splitlines()
            if len(pending) > _CHUNK_BYTES:
                raise Refused(f"A command has at most {limits.LINE_LENGTH:,} characters.")
        yield decode(pending).splitlines()


def run_batch(session: Session, lines: Iterable[str]) -> None:
    """The table is asked for its dice between saves, so that other writers need not wait for it."""
    waiting = deque(line for line in map(str.strip, lines) if line and not line.startswith("#"))
    called: list[Call] = []
    while needed := _run_until_asked(session, waiting, called):
        if not sys.stdin.isatty():
            raise Refused(f"{waiting[0][:60]}: {needed}")
        answer = click.prompt(clean(needed.prompt), "", show_default=False, err=True)
        called = needed.answered(faces_in(answer), session.dice)


def _run_until_asked(session: Session, waiting: deque[str], called: Sequence[Call]) -> FacesNeeded | None:
    """Takes lines off `waiting` as they are done. Nothing is printed as done until it is on disk."""
    said: list[str] = []
    try:
        with session.saving(create=True) as news:
            warn(news)
            while waiting:
                with at(waiting[0][:60]):
                    try:
                        step, message = session.run(waiting[0], called)
                    except FacesNeeded as needed:
                        return needed
                said += step_text(session.game, session.fight, step) if step else [message]
                waiting.popleft()
                called = ()
    finally:
        _try_again_to_save(session)
        if session.file.problem:
            raise Refused(f"Not saved: {session.file.problem}")
        if said:
            say("\n".join(said))
        warn(session.house.take_problem())
    return None


def _try_again_to_save(session: Session) -> None:
    """Antivirus or a sync tool may be holding the file."""
    deadline = time.monotonic() + PATIENTLY
    while session.file.problem and time.monotonic() < deadline:
        time.sleep(0.1)
        session.keep_up()

"""Running commands from the shell, one after another."""

import io
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import click

from pf_tracker import limits
from pf_tracker.cli.output import say, warn
from pf_tracker.commands.session.next_fight import NextFight, begun_by
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import Call, FacesNeeded
from pf_tracker.errors import Refused, at
from pf_tracker.game.tokens import faces_in
from pf_tracker.records import decode
from pf_tracker.storage.disk import PATIENTLY
from pf_tracker.text import clean
from pf_tracker.views.log import step_text

_CHUNK_BYTES = 2**20
_CURLY_QUOTES = 'Curly quotes count as letters; to quote, type straight ones (").'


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


def run_batch(session: Session, lines: Iterable[str]) -> Session:
    """Gives the fight in which the script goes on.

    The table is asked for its dice between saves, so that other writers need not wait for it.
    """
    waiting = deque(line for line in map(str.strip, lines) if line and not line.startswith("#"))
    called: list[Call] = []
    while pause := _run_until_paused(session, waiting, called):
        if not isinstance(pause, FacesNeeded):
            session, called = _go_on(pause, waiting.popleft()), []
        elif sys.stdin.isatty():
            answer = click.prompt(clean(pause.prompt), "", show_default=False, err=True)
            called = pause.answered(faces_in(answer), session.dice)
        else:
            raise Refused(f"{waiting[0][:60]}: {pause}")
    return session


def _go_on(begin: NextFight, line: str) -> Session:
    with at(line[:60]):
        following = begin()
    _require_saved(following)
    say(f"The next fight is {following.file.header.name}, in {following.file.path}.")
    if step := following.history.last:
        say("\n".join(step_text(following.game, following.fight, step)))
    return following


def _run_until_paused(session: Session, waiting: deque[str], called: Sequence[Call]) -> FacesNeeded | NextFight | None:
    """Takes lines off `waiting` as they are done. Nothing is printed as done until it is on disk."""
    said: list[str] = []
    try:
        with session.saving(create=True) as news:
            warn(news)
            while waiting:
                with at(waiting[0][:60]):
                    if begin := begun_by(session, waiting[0]):
                        return begin
                    try:
                        step, message = session.run(waiting[0], called)
                    except FacesNeeded as needed:
                        return needed
                    except Refused as refusal:
                        if "“" in waiting[0] and "“" in refusal.reason:
                            refusal.advice += f"{' ' * bool(refusal.advice)}{_CURLY_QUOTES}"
                        raise
                said += step_text(session.game, session.fight, step) if step else [message]
                waiting.popleft()
                called = ()
    finally:
        _require_saved(session)
        if said:
            say("\n".join(said))
        warn(session.house.take_problem())
    return None


def _require_saved(session: Session) -> None:
    """Antivirus or a sync tool may be holding the file, so it is tried again for a while."""
    deadline = time.monotonic() + PATIENTLY
    while session.file.problem and time.monotonic() < deadline:
        time.sleep(0.1)
        session.keep_up()
    if session.file.problem:
        raise Refused(f"Not saved: {session.file.problem}")

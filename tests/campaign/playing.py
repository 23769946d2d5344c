"""Opening a campaign's fights afresh, as after a restart."""

import os
import time

import pytest

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.questions import Undecided
from pf_tracker.commands.session import opening
from tests.table import Table


def seated(session):
    table = Table(session.campaign, file=session.file)
    table.session = session
    return table


def begin(home, **options):
    return seated(opening.new_fight(Campaign(home), **options))


def reopen(home, path):
    return seated(opening.open_fight(Campaign(home), path))


def resume(home, rules=None):
    return seated(opening.resume(Campaign(home), rules))


def question(home, launch=begin):
    with pytest.raises(Undecided) as asked:
        launch(home)
    return asked.value


def answer(asked, words):
    (chosen,) = [answer for answer in asked.answers if words in f"{answer.label} {answer.note}"]
    chosen.act()


def dated(path, hours):
    os.utime(path, (time.time() + hours * 3600,) * 2)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".pf-tracker.lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}

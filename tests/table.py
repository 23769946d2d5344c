"""What the tests play on: a fight driven by commands, and the program in a shell."""

import subprocess
import sys

import pytest

from pf_tracker.commands.session import preview
from pf_tracker.commands.session.offers import on_offer, options_of
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.views.log.working import Working, WorkingLine
from pf_tracker.views.state import state_json


def log_lines(game, fight, step):
    """A step's whole working. `fight` is any state from that step on, and supplies the names."""
    working = Working(game, fight, step)
    taken_by = [WorkingLine(f"Entered by {step.by}.", "quiet")] if step.by else []
    return [*(line for event in step.events for line in working.lines(event)), *taken_by]


class Table:
    def __init__(self, campaign, rules="planet-fantasy", seed=1, file=None):
        self.session = Session(campaign, file or campaign.new_fight(rules), seed)

    @property
    def fight(self):
        return self.session.fight

    @property
    def path(self):
        return self.session.file.path

    def do(self, *lines):
        """Run and save each line. Gives the log of them all."""
        said = []
        for line in lines:
            with self.session.saving():
                step, message = self.session.run(line)
            said += [each.text for each in log_lines(self.session.game, self.fight, step)] if step else [message]
        return "\n".join(said)

    def take(self, command):
        """Save a step for a command that a form has built."""
        with self.session.saving():
            self.session.take(command, self.session.dice)

    def refuses(self, line, because=""):
        """The line must be turned down, for that reason, and change nothing."""
        before = self.fight.copy(), self.session.history.position
        with pytest.raises(Refused) as refusal:
            self.do(line)
        assert because.lower() in str(refusal.value).lower()
        assert (self.fight, self.session.history.position) == before

    def json(self):
        return state_json(self.session.game, self.fight, "", self.session.history.position)

    def __getitem__(self, name):
        """A combatant as `show --json` has them."""
        return next(each for each in self.json()["combatants"] if each["name"] == name)

    def combatant(self, name):
        return next(each for each in self.fight.present() if each.name == name)

    def preview(self, line):
        text, odds = preview.preview(self.session, self.session.parser(line).parse())
        return f"{text} {odds(lambda: False) if odds else ''}".rstrip()

    def offers(self):
        return [each.command for each in on_offer(self.session)]

    def options(self, name):
        return [each.command for each in options_of(self.session, self.combatant(name))]


def shell(*arguments, stdin=""):
    command = [sys.executable, "-m", "pf_tracker", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, check=False)

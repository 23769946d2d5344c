"""Phones at a table, without a server or a screen between them."""

import json

import pytest

from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.errors import Refused
from pf_tracker.web.requests import read_request
from pf_tracker.web.seats import Seats


class Desk:
    def __init__(self, session):
        self.session, self.sheet = session, None
        self.seats, self.dropped = Seats(self), []

    def ask(self, line):
        """The GM's command, left waiting for the players' dice."""
        self.sheet = RollSheet(self.session, self.session.parser(line).parse())

    def answer_for(self, sender, key, calls):
        self.sheet.answer(key, calls)
        if not self.sheet.asks:
            sheet, self.sheet = self.sheet, None
            self.take_for("", sheet)

    def take_for(self, sender, sheet):
        with self.session.saving():
            return sheet.take(sender)

    def tell_dropped(self, sheet, why):
        self.dropped.append(sheet)

    def tell_taken_back(self, sender, is_met_by):
        """Nobody types at this desk."""

    def phone(self, character=""):
        player = Player(self.seats, self.seats.phone(str(len(self.seats.phones))))
        if character:
            player.claim(character)
            self.seats.allow(player.phone)
        return player


class Player:
    """All that it sees and sends goes through JSON, as a page's does."""

    def __init__(self, seats, phone):
        self.seats, self.phone = seats, phone

    @property
    def sees(self):
        return json.loads(json.dumps(self.seats.snapshot(self.phone)))

    @property
    def moves(self):
        return {move["label"]: move for move in self.sees.get("moves", ())}

    def send(self, **request):
        self.seats.act(self.phone, read_request(json.dumps(request).encode()))
        self.seats.phones_changed()

    def claim(self, name):
        self.send(do="claim", character=next(one["id"] for one in self.sees["characters"] if one["name"] == name))

    def choice(self, move, *targets, words=()):
        return {"do": "choose", "moment": self.sees["moment"], "move": move, "targets": targets, "words": words}

    def choose(self, move, *targets, words=()):
        self.send(**self.choice(move, *targets, words=words))

    def roll(self, *faces):
        self.send(do="answer", roll=self.sees["roll"]["id"], faces=faces)

    def is_refused(self, because, **request):
        history = self.seats._desk.session.history
        version = history.version
        with pytest.raises(Refused, match=because):
            self.send(**request)
        assert history.version == version

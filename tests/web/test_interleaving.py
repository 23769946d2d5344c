"""The GM's keys among three phones' taps, drops and retries: no face is used twice, lost or given to another roll."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from pf_tracker.errors import Refused
from tests.ui.driver import synchronous
from tests.web.at_the_keys import faces_of, sharing

NAMES = ("Ann", "Bo", "Cy")
FAILING, HITTING, DAMAGE = (15, 16, 17, 18, 19), (5, 6, 7, 8), (2, 3, 4)
"""No face is in two of these, so one that goes to the wrong kind of roll shows. None is a critical."""
FACES = {"save": FAILING, "attack": FAILING[:2] + HITTING, "damage": DAMAGE}


def kind_of(roll):
    title = roll["title"]
    return "damage" if "damage" in title else "attack" if title.startswith("Attack") else "save"


class Evening:
    """`given` has each face that was not refused, under whom it was meant for."""

    def __init__(self, random, gm, phones):
        self.random, self.gm, self.phones = random, gm, dict(zip(NAMES, phones, strict=True))
        self.given, self.sent, self.typing = Counter(), [], None
        self.views = {name: phone.sees for name, phone in self.phones.items()}
        self.hits = {}
        """The face of each hit that still lacks its damage, and the turn in which it was rolled."""

    @property
    def turn(self):
        fight = self.gm.tracker.session.fight
        return fight.round, fight.active

    def note(self, name, face):
        self.given[name, face] += 1
        if face in HITTING:
            assert name not in self.hits
            self.hits[name] = face, self.turn
        elif face in DAMAGE:
            del self.hits[name]

    def drop_hits_of_past_turns(self):
        """That is the one way for a face to go unused, and its player is told."""
        for name, (face, turn) in list(self.hits.items()):
            if turn != self.turn:
                assert "did not happen" in self.phones[name].sees["notice"]
                self.given[name, face] -= 1
                del self.hits[name]

    def send(self, name, request):
        with suppress(Refused):
            self.phones[name].send(**request)
            for face in request.get("faces", ()):
                self.note(name, face)
        self.gm.tracker.catch_up()

    def answer(self, roll):
        return {"do": "answer", "roll": roll["id"], "faces": [self.random.choice(FACES[kind_of(roll)])]}

    def tap(self):
        """On what the phone last got, which is old if it has dropped off."""
        name = self.random.choice(NAMES)
        if self.random.random() < 0.8:
            self.views[name] = self.phones[name].sees
        view = self.views[name]
        if view["roll"]:
            request = self.answer(view["roll"])
        else:
            move, targets = self.random.choice([("Attack", ["Rat"]), ("Attack", ["Rat"]), ("End turn", [])])
            request = {"do": "choose", "moment": view["moment"], "move": move, "targets": targets}
        self.sent.append((name, request))
        if self.random.random() < 0.85:
            self.send(name, request)

    def retry(self):
        if self.sent:
            self.send(*self.random.choice(self.sent[-4:]))

    def keys(self):
        gm, rolls = self.gm, self.gm.tracker.rolls
        if self.typing:
            (name, face, begun_in), self.typing = self.typing, None
            # With the prompt gone, the rest are stray keys, which have tests of their own.
            if rolls is begun_in and not gm.enter(str(face)[1:]):
                self.note(name, face)
        elif rolls:
            gm.look()
            face = self.random.choice(FACES[rolls.current.kind])
            self.typing = gm.tracker.session.fight[rolls.current.who].name, face, rolls
            gm.type(str(face)[0])
        else:
            acting = gm.tracker.session.fight.acting
            attack = [f":attack {acting.name} Rat"] if acting.name in NAMES else []
            if gm.enter(self.random.choice([":save Ann,Bo,Cy might", ":note It rains.", ":next", *attack])):
                gm.tracker.action_cancel()

    def finish(self):
        while asked := [(name, roll) for name, phone in self.phones.items() if (roll := phone.sees["roll"])]:
            self.send(asked[0][0], self.answer(asked[0][1]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("PF_TRACKER_TEST_SEEDS", 2))))
@synchronous
async def test_every_face_that_is_taken_is_saved_once_for_its_own_roller(table, seed):
    table.do(*(f"pc {name} warlord might=10 hp=20" for name in NAMES), "add Rat hd=1 hp=500", "start @ 2 2 2")
    table.do("condition Bo itchy save=might")
    before, random = Counter(faces_of(table)), Random(seed)
    async with sharing(table, *NAMES) as (gm, *phones):
        evening = Evening(random, gm, phones)
        for _ in range(200):
            random.choice([evening.tap] * 3 + [evening.keys] * 2 + [evening.retry])()
            evening.drop_hits_of_past_turns()
        evening.finish()
    assert Counter(faces_of(table)) - before == evening.given
    assert evening.given.total() > 15
    assert any(face in DAMAGE for _, face in evening.given)

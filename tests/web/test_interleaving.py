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
FAILING = (15, 16, 17, 18, 19)
"""Every check is one d20 that fails, so nothing else is rolled and nobody falls."""


class Evening:
    """`given` has each face that was not refused, under whom it was meant for."""

    def __init__(self, random, gm, phones):
        self.random, self.gm, self.phones = random, gm, dict(zip(NAMES, phones, strict=True))
        self.given, self.sent, self.typing = Counter(), [], None
        self.views = {name: phone.sees for name, phone in self.phones.items()}

    def send(self, name, request):
        with suppress(Refused):
            self.phones[name].send(**request)
            self.given.update((name, face) for face in request.get("faces", ()))
        self.gm.tracker.catch_up()

    def tap(self):
        """On what the phone last got, which is old if it has dropped off."""
        name = self.random.choice(NAMES)
        if self.random.random() < 0.8:
            self.views[name] = self.phones[name].sees
        view = self.views[name]
        if view["roll"]:
            request = {"do": "answer", "roll": view["roll"]["id"], "faces": [self.random.choice(FAILING)]}
        else:
            move, targets = self.random.choice([("Attack", ["Rat"]), ("End turn", [])])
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
            if rolls is begun_in and not gm.enter(str(face % 10)):
                self.given[name, face] += 1
        elif rolls:
            gm.look()
            self.typing = gm.tracker.session.fight[rolls.current.who].name, self.random.choice(FAILING), rolls
            gm.type("1")
        else:
            acting = gm.tracker.session.fight.acting
            attack = [f":attack {acting.name} Rat"] if acting.name in NAMES else []
            if gm.enter(self.random.choice([":save Ann,Bo,Cy might", ":note It rains.", ":next", *attack])):
                gm.tracker.action_cancel()

    def finish(self):
        while asked := [(name, roll) for name, phone in self.phones.items() if (roll := phone.sees["roll"])]:
            self.send(asked[0][0], {"do": "answer", "roll": asked[0][1]["id"], "faces": [15]})


@pytest.mark.parametrize("seed", range(int(os.environ.get("PF_TRACKER_TEST_SEEDS", 2))))
@synchronous
async def test_every_face_that_is_taken_is_saved_once_for_its_own_roller(table, seed):
    table.do(*(f"pc {name} warlord might=10 hp=20" for name in NAMES), "add Rat hd=1", "start @ 2 2 2")
    table.do("condition Bo itchy save=might")
    before, random = Counter(faces_of(table)), Random(seed)
    async with sharing(table, *NAMES) as (gm, *phones):
        evening = Evening(random, gm, phones)
        for _ in range(150):
            random.choice([evening.tap] * 3 + [evening.keys] * 2 + [evening.retry])()
        evening.finish()
    assert Counter(faces_of(table)) - before == evening.given
    assert evening.given.total() > 15

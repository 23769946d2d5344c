"""Every fall, death and find that the players saw is told, or counted, and stays so unless it is undone or fixed."""

import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.rules import GAME_IDS
from pf_tracker.views.players.recap import account_of, recap
from pf_tracker.views.players.view import players_view
from tests.random_commands import any_line
from tests.table import Table

LINES = 30
ROSE = "Felled but rose again"
TELLING = (
    "hide {}", "reveal {}", "set {} status=dead", "damage {} 99", "damage foes 99", "heal {} 5",
    "set {} hp=0", "remove {}", "give {} rope", "bench {}", "side {} party", "add 9 Bat hp=1", "start",
    "set {0} hp=0; hide {0}", "give {0} rope; drop {0} rope", "give {0} rope; drop {0} rope; give {0} rope",
)  # fmt: skip


class Witness:
    """A player who sits through the steps that stand, and notes what happens to anyone in view."""

    def __init__(self, history):
        self.fell, self.died, self.holdings, self.names, self.fell_last = set(), set(), [], {}, set()
        hidden, started, self.put_down = set(), False, []
        for step in history.in_effect(0, history.position):
            self.fell_last = set()
            started = started or any(isinstance(event, e.TurnBegan) for event in step.events)
            for event in step.events:
                match event:
                    case e.Joined(one):
                        self.names[one.id] = {one.name, one.kind} - {""}
                        hidden |= {one.id} if one.hidden else set()
                    case e.Changed(who):
                        self.names[who] |= {event.name} - {None}
                        hidden = hidden if event.hidden is None else hidden - {who} | ({who} if event.hidden else set())
                        if started and who not in hidden and event.status in ("down", "dead"):
                            self.fell.add(who)
                            self.fell_last.add(who)
                            self.died |= {who} if event.status == "dead" else set()
                    case e.Gained(who) if who not in hidden:
                        for gift in (*event.things, event.money):
                            self.pick_up(gift)
                        self.holdings += [[who, thing] for thing in event.things]
                        self.holdings += [[who, event.money]] * bool(event.currency)
                    case e.Dropped(who) if who not in hidden:
                        self.put_down.append((who, event.thing, event.money))
        self.finds = [f"{held:,}" if isinstance(held, int) else held for _, held in self.holdings]

    def pick_up(self, gift):
        """What someone put down, and is now given, is one find and not two."""
        for who, thing, money in self.put_down:
            if gift == (thing or money):
                self.put_down.remove((who, thing, money))
                self.give_up(who, thing, money)
                return

    def give_up(self, who, thing, money):
        if [who, thing] in self.holdings:
            self.holdings.remove([who, thing])
        for holding in self.holdings[::-1]:
            if money and holding[0] == who and isinstance(holding[1], int) and holding[1]:
                paid = min(money, holding[1])
                holding[1], money = holding[1] - paid, money - paid
                self.holdings = [other for other in self.holdings if other is not holding or holding[1]]

    def misses(self, expected, text):
        """How many of them the text neither names nor counts."""
        unnamed = [who for who in expected if not any(letters(name) in letters(text) for name in self.names[who])]
        return max(0, len(unnamed) - sum(map(int, re.findall(r"and (\d+) more", text))))


def letters(text):
    return "".join(filter(lambda letter: letter.isascii() and letter.isalnum(), text))


def lines_for(random, session):
    if random.random() < 0.5 or not (everyone := session.fight.present()):
        return [any_line(random, session)]
    return random.choice(TELLING).format(random.choice(everyone).tag).split("; ")


def check(session):
    history = session.history
    saw, account = Witness(history), account_of(history, "Den")
    lines = recap([account]).splitlines()
    fates = next(
        (
            line
            for line in lines
            if re.match("(Defeated|Fled|Surrendered|Felled but rose again|Went down|Died): ", line)
        ),
        "",
    )
    groups = dict(
        re.findall(
            r"(Defeated|Fled|Surrendered|Felled but rose again|Went down|Died|Came back): (.*?)\.(?= [A-Z][a-z ]+: |$)",
            fates,
        )
    )
    assert not saw.misses(
        saw.fell, " ".join(groups.get(label, "") for label in ("Defeated", ROSE, "Went down", "Died"))
    )
    assert not saw.misses(saw.died, " ".join(groups.get(label, "") for label in ("Defeated", ROSE, "Died")))

    loot = next((line for line in lines if line.startswith("Loot: ")), "")
    counted = sum(map(int, re.findall(r"(\d+) (?:more )?finds?\.$", loot)))
    assert sum(letters(find) not in letters(loot) for find in saw.finds) <= counted

    full = recap([account] * 200)
    for word, expected in (("fell", saw.fell), ("died", saw.died), ("finds?", saw.finds)):
        assert sum(int(count.replace(",", "")) for count in re.findall(rf"(\d[\d,]*) {word}", full)) == 200 * len(
            expected
        )

    seen = players_view(session.game, history, "")
    for text in (seen.headline, " ".join(line.text for line in seen.story if line.latest)):
        assert not saw.misses(saw.fell_last, text)


@pytest.mark.parametrize("rules", GAME_IDS)
@settings(max_examples=5, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32))
def test_every_fall_death_and_find_that_the_players_saw_is_told(campaign, rules, seed):
    session, random = Table(campaign, rules, seed).session, Random(seed)
    for line in session.library.demo().commands:
        session.run(line, ask_table=False)
    for _ in range(LINES):
        for line in lines_for(random, session):
            print(ascii(line))
            with suppress(Refused):
                session.run(line, ask_table=False)
        if session.fight.round:
            check(session)

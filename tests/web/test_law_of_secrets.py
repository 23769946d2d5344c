"""Two fights that differ only in secrets which have had no effect give the same page, offers and recap."""

import json
from collections import Counter
from contextlib import suppress
from itertools import zip_longest
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session.on_show import recap_of
from pf_tracker.dice import RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.game.roster import lasting_id_of
from pf_tracker.rules import GAME_IDS
from pf_tracker.text import quoted
from tests.random_commands import any_line
from tests.table import Table
from tests.web.seated import Desk
from tests.web.test_secrets import rating_in

LURKER = "Lurker"
SECRET_WORDS = ("cursed", "idol", "rope", "hit", "down")
"""They are words that the players also hear, so that a filter which matches words shows."""


class SameDice(RandomDice):
    """A roll's faces depend on what it is for, and not on what else was rolled."""

    def __init__(self, seed):
        super().__init__(Random(seed))
        self.seed, self.rolled = seed, Counter()

    def roll(self, ask):
        self.rolled[key := (ask.kind, ask.what, ask.by_player, str(ask.pool))] += 1
        nth = 0 if ask.kind == "initiative" else self.rolled[key]
        return RandomDice(Random(f"{self.seed} {key} {nth}")).roll(ask)


class World:
    def __init__(self, home, rules):
        self.session = Table(Campaign(home), rules).session
        for line in self.session.library.demo().commands:
            if line.startswith("start"):
                break
            self.run(line, 0)

    def run(self, line, seed):
        self.session.dice = SameDice(seed)
        self.session.run(line, ask_table=False)

    def seat_everyone(self):
        desk = Desk(self.session)
        self.phones = [desk.phone(), *(desk.phone(member.name) for member in self.session.fight.characters()[:2])]

    def meaning(self, line):
        """The arguments by name, since a tag or a group may take in someone who is only in one world."""

        def named(value):
            return [*map(named, value)] if isinstance(value, list) else value.name if type(value) is Combatant else ""

        return {name: named(value) for name, value in self.session.parser(line).parse().arguments.items()}

    def told(self):
        """Of the recap, all but the heading. Lasting ids are random for each campaign, so places stand in for them."""
        pages = json.dumps([phone.sees for phone in self.phones])
        for place, member in enumerate(self.session.fight.characters()):
            pages = pages.replace(lasting_id_of(self.session.fight, member), f"id {place}")
        return json.loads(pages), recap_of([self.session.file]).splitlines()[1:]


def a_secret(random, session):
    anyone, word = quoted(random.choice(session.fight.present()).name), random.choice(SECRET_WORDS)
    return random.choice((
        f"condition {anyone} {word} secret", f"condition {anyone} {word} {random.randint(1, 3)} secret",
        f"note {anyone}: {word}", f"note {word}", f"when round 99 say {word}", f"title {anyone}", "roll d20",
        f"heal {LURKER} 1", f"condition {LURKER} prone", f"set {LURKER} hp=30",
    ))  # fmt: skip


def in_both(plain, secretive, line, seed):
    """False if it would not be the same command in both, which then leaves both as they were."""
    bookmarks = [(world.session.history, world.session.history.bookmark()) for world in (plain, secretive)]
    with suppress(Refused):
        if plain.session.parser(line).verb.step and plain.meaning(line) == secretive.meaning(line):
            plain.run(line, seed)
            secretive.run(line, seed)
            if not ((acting := secretive.session.fight.acting) and acting.name == LURKER):
                return True
    for history, bookmark in bookmarks:
        if history.position != bookmark["position"]:
            history.return_to(bookmark)
    return False


def differences(first, second):
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        first, second = list(first.values()), list(second.values())
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        for pair in zip_longest(first, second):
            yield from differences(*pair)
    elif first != second:
        yield first, second


@pytest.mark.parametrize("rules", GAME_IDS)
@settings(max_examples=4, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(seed=st.integers(0, 10**6))
def test_a_secret_that_has_had_no_effect_changes_nothing_for_the_players(tmp_path_factory, rules, seed):
    random = Random(seed)
    plain, secretive = worlds = [World(tmp_path_factory.mktemp("home"), rules) for _ in range(2)]
    for world in worlds:
        world.run("start", seed)
    secretive.run(f"add {LURKER} {rating_in(secretive.session.game)} hp=500 hidden=yes", seed)
    for world in worlds:
        world.seat_everyone()
    compared = 0
    for turn in range(70):
        if random.random() < 0.4 and secretive.session.fight.present():
            with suppress(Refused):
                secretive.run(a_secret(random, secretive.session), seed)
        foes = ",".join(quoted(foe.name) for foe in plain.session.fight.present("foes"))
        line = {60: f"damage {foes} 400", 61: "end"}.get(turn) or any_line(random, plain.session)
        if in_both(plain, secretive, line, random.random()):
            found = [*differences(plain.told(), secretive.told())]
            assert not found, f"{line}: {found[:3]}"
            compared += 1
    assert compared > 5


@pytest.mark.parametrize(("hidden", "result"), [("Rat 2", "victory"), ("Gor", "defeat")])
def test_the_result_is_told_as_it_looked_without_whoever_was_hidden(running, hidden, result):
    fallen = "Rat 1" if result == "victory" else "Tara"
    running.do(f"hide {hidden}", f"damage {fallen} 99", "end", f"reveal {hidden}")
    page = str(Desk(running.session).phone().sees)
    assert running.fight.result == "ended"
    assert (f"{result.title()} in round 1" in page, "It is over" in page) == (True, False)
    assert f": {result} after" in recap_of([running.session.file])


@pytest.mark.parametrize(("secret", "is_offered"), [("", True), ("secret", False)])
def test_a_failed_save_against_a_secret_condition_offers_the_phone_nothing(running, secret, is_offered):
    running.do("set Gor race=pertorian", f"condition Gor cursed save=might {secret}")
    gor = Desk(running.session).phone("Gor")
    running.do("turn Gor @ 19")
    assert any("Determination" in label for label in gor.moves) == is_offered


@pytest.mark.parametrize(("secret", "is_told"), [("", True), ("secret", False)])
def test_a_20_on_a_secret_save_in_snow_hack_is_not_told(tmp_path, secret, is_told):
    world = World(tmp_path, "snow-hack")
    for line in ("start", f"condition Wren cursed {secret}", "save Wren cursed @ 20"):
        world.run(line, 0)
    assert ("another action" in str(Desk(world.session).phone().sees)) == is_told

"""Handing over and splitting neither make nor lose a coin, a thing or its wear."""

import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pf_tracker.campaign.folder import Campaign
from pf_tracker.errors import Refused
from tests.table import Table

law = settings(max_examples=25, deadline=None, derandomize=True, database=None)
NAMES = ["Ann", "Bob", "Cyd"]
PARTY = (
    'pc Ann warlord hp=9 tals=101 gear="axe+1,bow,leather,Old Hide [leather+1 d4],shield" items="idol,5 gems,2 rubies"',
    "pc Bob warlord hp=9 tals=7 gear=axe,bow,brigandine,shield,torches items=idol,map",
    "give Bob 3 gems",
    "pc Cyd warlord hp=9 gear=harness,thrown",
    "set Ann arrows=d6 shield=spent",
    "set Bob brigandine=d6 torches=d4",
)
WORDS = [
    "axe",
    "+1 axe",
    "bow",
    "arrows",
    "leather",
    "old hide",
    "brigandine",
    "harness",
    "shield",
    "torches",
    "thrown",
]


PILES = ["gem", "2 gems", "gems", "4 gems", "1 ruby", "rubies"]
LOOKALIKES = {
    "+1 darts": "+1 dart", "-1 darts": "-1 dart", "roses": "rose", "rosés": "rosé", "ros": "ros", "glasses": "glass",
    "glas": "glas", "keys (a)": "key (a)", "keys [a]": "key [a]", "keys a?": "key a?",
}  # fmt: skip
SINGULARS = {"gems": "gem", "rubies": "ruby", **LOOKALIKES}


def handovers(words):
    def line(giver, receivers, things, for_each):
        return f"give {','.join(receivers)} {', '.join(things)}{' each' * for_each} from={giver}"

    names = st.sampled_from(NAMES)
    one_or_several = st.one_of(st.lists(names, min_size=1, max_size=1), st.lists(names, min_size=1, unique=True))
    things = st.lists(st.sampled_from(words), min_size=1, max_size=2)
    return st.lists(st.builds(line, names, one_or_several, things, st.booleans()), min_size=12, max_size=20)


def stock(table):
    """Everything that the party has, read from the saved records alone."""
    found = Counter()
    for member in table.fight.present():
        sheet, dice = member.sheet, dict(member.use_dice)
        for item in sheet.items:
            size, _, noun = item.partition(" ")
            noun, size = (noun.removeprefix("of the ").removeprefix("x "), int(size)) if size.isdigit() else (item, 1)
            found[SINGULARS.get(noun.lower(), noun.lower())] += size
        found["coins"] += member.left("tals")
        described = list(getattr(sheet, "particulars", ()))
        for entry in getattr(sheet, "gear", ()):
            record = next(
                (thing for thing in described if entry == f"{thing.kind}+{thing.plus}".removesuffix("+0")), None
            )
            if record:
                described.remove(record)
            kind = entry.split("+")[0]
            wear = dice.pop(kind, None) or (record and record.wear)
            is_worn = wear and wear.sides < wear.full
            found[entry, record.name if record else "", wear.sides if is_worn else "new"] += 1
        for kind, die in dice.items():
            if die.sides:
                found[kind, "", die.sides if die.sides < die.full else "new"] += 1
    return found


def holds(rules, party, lines):
    with tempfile.TemporaryDirectory() as folder:
        table = Table(Campaign(Path(folder)), rules)
        table.do(*party)
        before = stock(table)
        for line in lines:
            with suppress(Refused):
                table.do(line)
            assert stock(table) == before, line


@law
@given(handovers([*WORDS, *PILES, "idol", "1 tals", "5 tals", "50 tals", "2d6 tals"]))
def test_gear_and_money_are_kept(lines):
    holds("planet-fantasy", PARTY, lines)


@pytest.mark.parametrize("rules", ["rbf", "snow-hack"])
@settings(law, max_examples=8)
@given(lines=handovers(["idol", "map", "rope", *PILES]))
def test_items_are_kept_in_every_game(rules, lines):
    holds(rules, [f"pc {name} items=idol,map,rope,rope,3 gems,2 rubies" for name in NAMES], lines)


@settings(law, max_examples=10)
@given(st.permutations(list(LOOKALIKES)), st.data())
def test_things_that_are_spelt_nearly_alike_stay_apart(nouns, data):
    words = [words for noun in nouns for words in (f"2 {noun.upper()}", LOOKALIKES[noun])]
    lines = data.draw(handovers(words))
    with tempfile.TemporaryDirectory() as folder:
        table = Table(Campaign(Path(folder)), "rbf")
        table.do("pc Ann", "pc Bob", "pc Cyd", "give Ann " + ", ".join(f"3 {noun}" for noun in nouns))
        table.do("give Bob " + ", ".join(LOOKALIKES.values()))
        for line in lines:
            with suppress(Refused):
                table.do(line)
            assert +stock(table) == dict.fromkeys(LOOKALIKES.values(), 4), line

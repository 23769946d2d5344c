"""A law: each word that a command accepts changes what the step does on some roll of the dice, or is refused.

The exception is a word that only says what would have been so anyway. Those are listed with each line.
"""

from random import Random

import pytest

from pf_tracker.dice import RandomDice
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Pairs, Word
from tests.table import Table

SEEDS = range(12)
VALUES = {
    "type": "acid", "by": "Leech", "vs": "Leech", "until": "Leech", "damage": "d8", "heal": "d8", "causes": "dazed",
    "tn": "17", "dc": "17", "hd": "9", "level": "1", "hours": "3", "cost": "2", "surprised": "Ann",
    "cm": "2", "on": "bow",
}  # fmt: skip


def monsters(rating, score):
    return [
        f"add Brute {rating} hp=90 damage=d6",
        "set Brute ap=1",
        f'add Drake {rating} hp=90 attacks="breath 2d6 save {score} for half"',
        f"add Leech {rating} hp=90 damage=d6",
        f"add Imp {rating} hp=4 damage=d6",
        f"add Hound {rating} hp=90 damage=d6",
        "side Hound party",
    ]


def attacks(by_target):
    return {f"{verb} {pair}": anyway for pair, anyway in by_target.items() for verb in ("attack", "pack")}


# Ann is well, Nod is helpless, and the Hound is an ally.
SET_UP = {
    "planet-fantasy": [
        "pc Ann warlord race=quai hp=60 gear=one-handed,bow,shield moves=power-attack,cleave",
        "pc Bo mystic race=samsar level=5 hp=60 reason=15 technicks=pyrokinesis,psychic-surgery",
        "pc Nod warlord race=quai hp=60",
        "pc Sci scientist race=quai level=3 reason=15 recipes=warriors-salve",
        "pc Hob warlord might=14",
        "condition Hob addicted-to-blue-pollen",
        "give Sci,Bo 9000 tals each",
        *monsters("hd=1", "finesse"),
        "condition Nod paralyzed",
        "damage Ann,Bo 9",
    ],
    "rbf": [
        "pc Ann hp=60 ep=20 armor=2 melee=2 shoot=1 pyromancy=2 medicine=2 animals=2 pilot=1 leadership=1",
        "pc Bo hp=60 ep=9 verdancy=1",
        "pc Nod hp=60 armor=2",
        "pc Low hp=5",
        *monsters("tn=12", "dodge"),
        "condition Nod paralyzed",
        "condition Bo shapeshifted",
        "condition Ann concentrating",
        "damage Low 5 pierce",
        "damage Ann 20",
    ],
    "snow-hack": ["pc Ann hp=60 phy=2", "pc Bo hp=60", "pc Nod hp=5", *monsters("dc=12", "ref"), "damage Nod 5"],
}
IN_EVERY_GAME = {
    **attacks({"Drake Ann": "breath", "Drake Hound": "breath", "Drake Nod": "breath hit crit"}),
    "damage Brute 2d6": "",
    "condition Brute singed": "",
    "condition Brute singed damage=d4": "",
    "start": "",
}
LINES = {
    "planet-fantasy": {
        **attacks({"Brute Ann": "close", "Hound Brute": "close", "Brute Hound": "close", "Brute Leech": "close"}),
        **attacks({"Brute Nod": "hit close ranged nearby far distant"}),
        "attack Ann Brute": "close one-handed",
        "attack Ann Brute hit": "close one-handed",
        "attack Ann Bo": "close one-handed",
        "check Ann might": "",
        "check Ann might vs=Brute": "",
        "check Bo might": "",
        "check Bo might pass": "",
        "check Bo reason": "",
        "check Brute might": "",
        "save Ann might": "",
        "save Ann might vs=Brute": "",
        "cast Bo pyrokinesis Brute": "",
        "cast Bo pyrokinesis Brute damage=d6": "",
        "cast Bo psychic-surgery Ann": "",
        "craft Sci warriors-salve": "",
        "learn Bo force-stun": "",
        "detox Hob": "might",
        "pick Bo athletics": "",
        "rest": "",
    },
    "rbf": {
        **attacks({"Brute Ann": "resilience", "Hound Brute": "", "Brute Hound": "dodge", "Brute Nod": "hit"}),
        "attack Ann Imp": "melee",
        "check Ann melee": "",
        "check Ann melee tn=9": "",
        "save Ann dodge": "",
        "cast Ann pyromancy": "",
        "cast Ann pyromancy Imp damage=d6": "",
        "cast Ann pyromancy Bo heal=d6": "",
        "concentrate Ann": "",
        "hazard Ann 2d6": "resilience",
        "hazard Nod 2d6": "fail tn=17",
        "sic Ann Hound Brute": "",
        "ram Ann Brute 2d6": "",
        "maul Bo Brute 2d6": "verdancy",
        "sneak Ann": "",
        "inspire Ann Bo": "",
        "surgery Ann Low": "broken-bones",
        "surgery Ann Low tn=9": "",
        "rest": "",
    },
    "snow-hack": {
        **attacks({"Brute Ann": "phy", "Hound Brute": "phy", "Brute Hound": "phy", "Brute Nod": "hit"}),
        "attack Ann Brute": "phy",
        "check Ann phy": "",
        "check Ann phy dc=9": "",
        "save Ann": "",
        "save Nod": "",
        "save Ann cold": "",
    },
}


def outcome(table, line, seed):
    try:
        return table.session.decide(table.session.parser(line).parse(), RandomDice(Random(seed)))[0].events
    except Refused as refusal:
        return str(refusal)


def words_of(table, line):
    command = table.session.parser(line).parse()
    for param in command.verb.params:
        if isinstance(param, Word) and param.many:
            yield from param.options(table.fight, command.arguments)
            yield from list(param.weaker_options(table.fight, command.arguments))[:1]
        elif isinstance(param, Pairs) and command.verb.is_action:
            yield from (f"{field.name}={VALUES[field.name]}" for field in param.fields(table.fight, command.arguments))
        elif param.keyed:
            yield f"{param.name}={VALUES.get(param.name) or next(iter(param.options(table.fight, command.arguments)))}"


def with_word(line, word):
    words = line.split()
    place = next((place for place, typed in enumerate(words) if "=" in typed), len(words))
    return " ".join([*words[:place], word, *words[place:]])


@pytest.fixture(params=SET_UP)
def scene(campaign, request):
    table = Table(campaign, request.param)
    with table.session.saving():
        for line in SET_UP[request.param]:
            table.session.run(line, ask_table=False)
    return table, IN_EVERY_GAME | LINES[request.param]


def test_every_word_does_something_or_is_refused(scene):
    table, lines = scene
    ignored = {}
    for line, anyway in lines.items():
        plain = [outcome(table, line, seed) for seed in SEEDS]
        assert not isinstance(plain[0], str), line
        for word in set(words_of(table, line)) - {*anyway.split(), *line.split()}:
            if all(outcome(table, with_word(line, word), seed) == plain[seed] for seed in SEEDS):
                ignored.setdefault(line, []).append(word)
    assert ignored == {}


def test_the_law_tries_every_step_that_takes_words(scene):
    table, lines = scene
    steps = (verb for verb in table.session.verbs.values() if verb.step)
    with_words = {verb.name for verb in steps if any(isinstance(param, Word) and param.many for param in verb.params)}
    assert with_words <= {line.split()[0] for line in lines}


def test_a_later_step_stands_when_a_fix_leaves_its_word_idle(table):
    table.do("pc Ann warlord hp=20", "add Brute hd=1 damage=3", "condition Ann singed")
    singed = table.session.history.position
    table.do("attack Brute Ann adv @ 2 2", f"fix {singed} condition Ann paralyzed")
    assert table["Ann"]["hp"] == 17
    table.refuses("attack Brute Ann adv", "`adv` would do nothing")


@pytest.mark.parametrize("edge", ["adv", "dis"])
def test_an_edge_beside_a_called_result_is_refused(scene, edge):
    table, lines = scene
    rolls = [next(line for line in lines if line.startswith(start)) for start in ("check Ann", "save Ann")]
    blows = ["attack Ann Brute", "attack Brute Ann", "pack Brute Ann"]
    for some, results in ((blows, ("hit", "miss", "crit")), (rolls, ("pass", "fail"))):
        for line in some:
            for result in results:
                table.refuses(f"{line} {edge} {result}", f"`{edge}` would do nothing")


def test_a_result_may_answer_a_roll_that_has_an_edge(table):
    table.do("pc Ann warlord hp=20", "add Brute hd=1 damage=3", "attack Brute Ann adv @ hit")
    assert table["Ann"]["hp"] == 17

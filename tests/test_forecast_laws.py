"""What must hold of any forecast, and the verdicts on foes that disable."""

from itertools import count
from math import sqrt

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from pf_tracker.campaign.folder import Campaign
from pf_tracker.rules import GAME_IDS
from pf_tracker.views.forecast import forecast_json, left_out, outlook
from tests.forecasting import forecast
from tests.table import Table

FIGHTS, FEW_FIGHTS = 100, 40
CHARACTERS = {
    "planet-fantasy": "warlord hp=14 might=12 finesse=12 gear=one-handed,leather",
    "rbf": "hp=15 melee=2 weapon=4",
    "snow-hack": "phy=3 ref=2 lor=2 cha=2",
}
RATINGS = {"planet-fantasy": "hd=3", "rbf": "tn=11", "snow-hack": "dc=12"}
BRUTES = {"planet-fantasy": "hd=5", "rbf": "tn=13", "snow-hack": "dc=14"}
SAVES = {"planet-fantasy": "might", "rbf": "resilience", "snow-hack": "phy"}
STONE_LASTS = ("planet-fantasy", "rbf")
NAMES = ("Ana", "Bo", "Cy")

law = settings(
    max_examples=8,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
effects = st.builds(
    "{}{}".format,
    st.sampled_from(["paralyzed", "petrified", "stunned", "prone", "frightened", "charmed", "webbed"]),
    st.sampled_from(["", " 1", " d4", " save ends"]),
)
options = st.builds(
    "{}{}".format,
    st.one_of(
        effects.map("or shriek no defense save SCORE or {}".format),
        effects.map("cloud 0 save SCORE for half or {}".format),
        effects.map("or sting 1 save SCORE or {}".format),
        st.sampled_from(["breath d4", "breath 3d6"]).map("{} save SCORE for half".format),
        st.sampled_from(["or 3 claws d2", "or maul 2d8"]),
    ),
    st.sampled_from(["", " recharge 5", " once a fight"]),
)
packs = st.tuples(st.integers(1, 3), st.sampled_from([24, 40, 60]), st.sampled_from(["d6", "d10", "2d6"]))

blows = st.sampled_from(["slam d4", "slam d8", "slam 2d8"])
disablers = st.builds(
    "{} save SCORE or {}".format,
    st.sampled_from(["gaze no defense", "touch d4", "touch d8"]),
    st.sampled_from(["petrified", "paralyzed", "asleep", "dead", "paralyzed d4", "stunned 2", "petrified save ends"]),
)


@pytest.fixture
def played(tmp_path):
    numbers = count()

    def played(rules, *lines, fights=FIGHTS):
        table = Table(Campaign(tmp_path / str(next(numbers))), rules)
        table.do(*lines)
        return table, forecast(table, fights)

    return played


def against(rules, pack, *more):
    number, hp, bite = pack
    attacks = ",".join([f"bite {bite}", *more]).replace("SCORE", SAVES[rules])
    party = (f"pc {name} {CHARACTERS[rules]}" for name in NAMES)
    return [*party, f'add {number} Beast {RATINGS[rules]} hp={hp // number} attacks="{attacks}"']


def error(first, second, fights=FIGHTS):
    """Three standard errors of the difference between two counts of fights."""
    share = (first + second + 1) / (2 * fights + 2)
    return 3 * sqrt(2 * fights * share * (1 - share))


@pytest.mark.parametrize("rules", GAME_IDS)
@law
@given(pack=packs, option=options)
def test_another_option_never_makes_a_foe_easier_and_equals_run_equal_risks(played, rules, pack, option):
    plain, richer = (played(rules, *against(rules, pack, *more))[1].overall for more in ((), (option,)))
    assert richer.wins - plain.wins <= error(richer.wins, plain.wins)
    assert plain.with_a_fall - richer.with_a_fall <= error(richer.with_a_fall, plain.with_a_fall)
    risks = [richer.down[name] for name in NAMES]
    assert max(risks) - min(risks) <= error(max(risks), min(risks))


def brutes(rules, *alternatives, rating=""):
    attacks = ", or ".join(alternatives).replace("SCORE", SAVES[rules])
    return ["party sample", f'add 3 Brute {rating or BRUTES[rules]} attacks="{attacks}"']


@pytest.mark.parametrize("rules", GAME_IDS)
@settings(law, max_examples=4)
@given(blow=blows, disabler=disablers)
@example(blow="slam d4", disabler="gaze save SCORE or petrified")
@example(blow="slam 2d8", disabler="touch d4 save SCORE or petrified")
def test_a_foe_with_two_attacks_is_no_easier_than_with_either_in_either_order(played, rules, blow, disabler):
    def figures(*alternatives, fights=FEW_FIGHTS):
        return played(rules, *brutes(rules, *alternatives), fights=fights)[1].overall

    assert figures(blow, disabler, fights=6) == figures(disabler, blow, fights=6)
    both = figures(blow, disabler)
    for one in map(figures, (blow, disabler)):
        assert both.wins - one.wins <= error(both.wins, one.wins, FEW_FIGHTS)
        assert one.with_a_fall - both.with_a_fall <= error(both.with_a_fall, one.with_a_fall, FEW_FIGHTS)


@pytest.mark.parametrize("slam", ["slam d4", "slam 2d8"])
def test_foes_who_can_petrify_do_so_though_it_is_written_last(played, slam):
    lines = brutes("planet-fantasy", slam, "gaze save might or petrified")
    table, result = played("planet-fantasy", *lines, fights=FEW_FIGHTS)
    assert forecast_json(table.fight, result)["someone_dies_or_is_lost"] > 0.8


def test_a_heavy_blow_does_not_distract_foes_from_a_touch_that_petrifies(played):
    lines = brutes("planet-fantasy", "touch d4 save might or petrified", "slam 2d8", rating="hd=7")
    assert played("planet-fantasy", *lines, fights=FEW_FIGHTS)[1].overall.verdict == "hopeless"


@law
@given(
    gear=st.permutations(["bow", "one-handed+2", "light", "bomb-a", "bomb-b", "poison-a", "poison-b"]),
    held=st.sampled_from(["thrown", "great", "crossbow"]),
    guard=st.sampled_from(["hurt_only_by=magic", "immune=non-magic", "resists=non-magic", "ap=5", "ap=0"]),
)
def test_the_order_of_gear_matters_only_through_what_starts_in_hand(played, gear, held, guard):
    sheets = (f"pc Ana assassin hp=20 gear={held},{','.join(rest)}" for rest in (gear, gear[::-1]))
    first, second = (played("planet-fantasy", pc, f"add Shade hd=2 hp=30 {guard}", fights=20)[1] for pc in sheets)
    assert first.overall == second.overall


@pytest.mark.parametrize("gear", ["bow,one-handed+2", "one-handed+2,bow"])
def test_a_character_takes_up_the_weapon_that_works(played, gear):
    _, result = played(
        "planet-fantasy", f"pc Ana warlord hp=40 might=14 gear={gear}", "add Shadow hd=2 hurt_only_by=magic"
    )
    assert (result.overall.verdict, left_out(result)) == ("easy", [])


@pytest.mark.parametrize(
    "shriek", ["or shriek no defense save might or paralyzed", "shriek 0 save might for half or paralyzed d4"]
)
def test_foes_who_can_paralyze_still_attack(played, shriek):
    _, result = played("planet-fantasy", "party sample", f'add 3 Horror hd=7 attacks="bite,{shriek}"')
    assert result.overall.verdict in ("deadly", "hopeless")


@pytest.mark.parametrize("rules", STONE_LASTS)
def test_whoever_ends_as_stone_is_lost(played, rules):
    gaze = f'add Hen {RATINGS[rules]} hp=1 attacks="gaze no defense causes petrified once a fight"'
    table, result = played(rules, *against(rules, (1, 1, "1"))[:3], gaze, "start surprised=party")
    report = forecast_json(table.fight, result)
    assert (report["verdict"], report["someone_dies"]) == ("deadly", 0)
    assert outlook(result) == "Victory 100%, someone dies or is lost 100%"
    assert [sum(one[key] for one in report["characters"]) for key in ("lost", "down")] == pytest.approx([1, 1])


@pytest.mark.parametrize("rules", STONE_LASTS)
@pytest.mark.parametrize(("stone", "wins"), [("Ana", 0), ("Wall", 10)])
def test_a_side_that_can_never_act_again_has_lost(played, rules, stone, wins):
    wall = f"add Wall {RATINGS[rules]} hp=9 damage=0 hurt_only_by=silver"
    figures = played(rules, f"pc Ana {CHARACTERS[rules]}", wall, f"condition {stone} petrified", fights=10)[1].overall
    assert (figures.wins, figures.stalemates) == (wins, 0)


def test_stone_that_a_save_ends_loses_nobody(played):
    lines = against("snow-hack", (1, 1, "0"))
    figures = played("snow-hack", *lines, "condition party petrified", fights=20)[1].overall
    assert (figures.wins, figures.with_a_fall, min(figures.rounds) > 1) == (20, 0, True)


@pytest.mark.parametrize(("condition", "is_left_out"), [("deafened", True), ("pinned", True), ("charged", False)])
def test_an_rbf_condition_that_is_only_words_is_called_left_out(played, condition, is_left_out):
    _, result = played("rbf", *against("rbf", (1, 40, "1")), f"condition Ana {condition}", fights=2)
    assert (f"what {condition} does" in " ".join(left_out(result))) == is_left_out


def test_it_names_what_it_leaves_out_of_those_whom_a_cue_brings(played):
    cue = "when round 1 do add Imp hd=1 traits=Stench"
    _, result = played("planet-fantasy", *against("planet-fantasy", (1, 40, "1")), cue, fights=2)
    assert left_out(result) == ["Imp: Stench"]


@pytest.mark.parametrize("rules", GAME_IDS)
def test_it_plays_a_ruling_and_does_not_call_it_left_out(played, rules):
    lines = against(rules, (2, 60, "d6"), "kick 1 causes prone 1")
    free, netted = (played(rules, *lines, *net)[1] for net in ((), ["condition foes netted 50 hindered"]))
    assert netted.overall.hp_lost.total() < 0.8 * free.overall.hp_lost.total()
    assert left_out(netted) == []


@pytest.mark.parametrize("rules", GAME_IDS)
@pytest.mark.parametrize(("who", "wins"), [("foes", 10), ("party", 0)])
def test_a_surrender_ends_it(played, rules, who, wins):
    _, result = played(rules, *against(rules, (1, 500, "0")), f"when round 2 do surrender {who}", fights=10)
    assert (result.overall.wins, result.overall.rounds, result.overall.with_a_fall) == (wins, {2: 10}, 0)


def test_it_plays_a_second_phase(played):
    lines = against("planet-fantasy", (1, 1, "0"))
    _, result = played("planet-fantasy", *lines, "when Beast down do become Beast Rogue Scorpion", fights=40)
    assert result.overall.cues == {("become Beast Rogue Scorpion", True): 40}
    assert result.overall.with_a_fall > 10

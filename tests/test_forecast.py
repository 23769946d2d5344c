import json
import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from multiprocessing.context import SpawnProcess
from random import Random
from time import sleep

import pytest
from attrs import evolve

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.planning.rehearsal import played_on
from pf_tracker.commands.session import opening
from pf_tracker.dice import RandomDice
from pf_tracker.errors import Refused
from pf_tracker.forecast.fights import Playout, Trial, narrate
from pf_tracker.forecast.figures import Figures, Forecast
from pf_tracker.forecast.workers import Forecaster
from pf_tracker.game.play import Play
from pf_tracker.rules import GAME_IDS
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.views.forecast import left_out, outlook
from tests.forecasting import forecast, setup
from tests.table import Table, shell

KEL = "pc Kel gladiator might=12 finesse=9 hp=7 gear=one-handed"


def blows(ordinary, sides, armor):
    """Each damage and its chance, when `ordinary` faces of the d20 land plainly and one lands tripled."""
    landed = [
        (face * times - armor, faces / 20 / sides)
        for faces, times in ((ordinary, 1), (1, 3))
        for face in range(1, sides + 1)
    ]
    return [(damage, chance) for damage, chance in landed if damage > 0]


KELS = blows(9, 8, armor=1)  # Might 12, +1 for 2 HD: 2 to 10 hit.
BRUTES = blows(9, 6, armor=0)  # The same roll defends, so 11 to 19 fail.


@cache
def duel(kel, brute):
    """Kel's chance of winning if it is his turn, and if it is the brute's."""
    strikes = sum(chance * (1 if damage >= brute else duel(kel, brute - damage)[1]) for damage, chance in KELS)
    suffers = sum(chance * (0 if damage >= kel else duel(kel - damage, brute)[0]) for damage, chance in BRUTES)
    kel_misses, brute_misses = (1 - sum(chance for _, chance in each) for each in (KELS, BRUTES))
    first = (strikes + kel_misses * suffers) / (1 - kel_misses * brute_misses)
    return first, suffers + brute_misses * first


def test_it_matches_a_duel_solved_exactly(table):
    table.do(KEL, "add Brute hd=2 hp=8")
    first, second = duel(7, 8)
    wins = 8 / 20 * first + 12 / 20 * second  # Finesse 9 wins initiative on 8 faces.
    figures = forecast(table, 6000).overall
    assert figures.share(figures.wins) == pytest.approx(wins, abs=0.015)
    assert figures.down["Kel"] == figures.fights - figures.wins
    assert figures.share(figures.dead["Kel"]) == pytest.approx((1 - wins) * 9 / 20, abs=0.015)


@pytest.mark.parametrize(("lines", "turn"), [([], 0), (["attack Brute @ 19"], 1)])
def test_mid_fight_nobody_attacks_twice(table, lines, turn):
    table.do(KEL, "add Brute hd=2 hp=8", "start @ 1", *lines)
    figures = forecast(table, 4000).overall
    assert figures.share(figures.wins) == pytest.approx(duel(7, 8)[turn], abs=0.025)


def test_armor_lost_follows_the_use_die(table):
    table.do(f"{KEL},leather", "add Rat hd=1 hp=1")
    figures = forecast(table, 2000).overall
    survivors = figures.fights - figures.dead.total()
    assert figures.spent["Kel", "armor"] / survivors == pytest.approx(2 / 6, abs=0.03)


def test_a_fight_that_nobody_can_win_ends_and_says_so(table):
    table.do(KEL, "add Wall hd=1 ap=99 damage=0")
    result = shell("forecast", table.path, "--fights", 10)
    assert "Nobody wins within 100 rounds: 100%" in result.stdout


def test_the_margin_is_wilsons():
    assert Figures(1000).margin(500) == pytest.approx(0.0309, abs=1e-4)
    assert Figures(100).margin(0) == pytest.approx(0.037, abs=1e-3)


def test_a_seed_gives_the_same_figures_here_and_in_the_shell(table):
    table.do("party sample", "encounter Terror of the Deep")
    before = table.path.read_bytes()
    with closing(Forecaster(table.session.game)) as forecaster:
        *_, (last,) = forecaster.run(setup(table), 40, seed=7)
    here = last.overall
    there = json.loads(shell("forecast", table.path, "--json", "--fights", 40, "--seed", 7).stdout)
    assert (there["fights"], there["party_wins"]) == (40, here.wins / 40)
    assert [each["down"] for each in there["characters"]] == [here.down[one.name] / 40 for one in table.fight.party()]
    assert table.path.read_bytes() == before


def test_an_action_that_is_left_is_played(campaign):
    table = Table(campaign, "rbf")
    table.do("pc A hp=5 shoot=3 weapon=10", "add Orc tn=10 hp=5 damage=50", "start @ 8 8", "attack Orc shoot @ 3 3")
    figures = forecast(table, 1000).overall
    assert figures.share(figures.wins) > 49 / 64 - 0.04  # The second shot alone needs 7 on 2d8.


def test_those_left_dying_make_their_death_saves(campaign):
    table = Table(campaign, "snow-hack")
    table.do("pc Wren phy=2 ref=3 lor=2 cha=2", "add Wolf", "damage Wren 8")
    figures = forecast(table, 2000).overall
    # Of the ten faces that matter, one wakes her, eight mark a box and one marks two.
    one_clear = 0.9
    two_clear = 0.8 * one_clear + 0.1 * 0.94
    assert figures.share(figures.dead.total()) == pytest.approx(0.8 * two_clear + 0.1 * one_clear, abs=0.03)


def test_a_worker_that_is_killed_ends_the_forecast(table):
    table.do("party sample", "encounter Terror of the Deep")
    with closing(Forecaster(table.session.game)) as forecaster:
        figures = forecaster.run(setup(table), 100_000)
        next(figures), next(figures)
        for worker in multiprocessing.active_children():
            worker.kill()
        with pytest.raises(Refused, match="interrupted"):
            list(figures)


def test_two_forecasts_that_start_at_once_leave_stderr_as_it_was(table, monkeypatch):
    start = SpawnProcess.start
    monkeypatch.setattr(SpawnProcess, "start", lambda process: (start(process), sleep(0.1)))
    table.do(KEL, "add Rat hd=1")
    stand_in, game, duel = sys.stderr, table.session.game, setup(table)

    def play(delay):
        sleep(delay)  # So the first to swap stderr is also the first to put it back.
        with closing(Forecaster(game, seconds_alone=0, most_workers=1)) as forecaster:
            list(forecaster.run(duel, 2))

    with ThreadPoolExecutor() as threads:
        list(threads.map(play, (0, 0.05)))
    assert sys.stderr is stand_in is not sys.__stderr__


def test_it_matches_a_regenerating_foe_solved_exactly(table):
    table.do(KEL, "add Troll hd=2 hp=8 regenerates=2", "band Kel before")
    wins = dict.fromkeys(((kel, troll) for kel in range(1, 8) for troll in range(1, 9)), 0.0)

    def after_his_blow(kel, troll):
        healed = min(8, troll + 2)
        return 1 if troll <= 0 else sum(p * wins.get((kel - damage, healed), 0) for damage, p in or_none(BRUTES))

    for _ in range(200):
        wins = {(kel, troll): sum(p * after_his_blow(kel, troll - d) for d, p in or_none(KELS)) for kel, troll in wins}
    figures = forecast(table, 4000).overall
    assert wins[7, 8] < duel(7, 8)[0] - 0.05
    assert figures.share(figures.wins) == pytest.approx(wins[7, 8], abs=0.02)


def or_none(landed):
    return [*landed, (0, 1 - sum(chance for _, chance in landed))]


def twins(style):
    """The chance that both twins fall, and that a given one does. They act before the brute."""
    rest = {1: or_none(KELS)}
    rest[2] = [(first + second, p * q) for first, p in rest[1] for second, q in rest[1]]

    @cache
    def ends(one, other, brute):
        """A round in which nobody is hurt comes round again, and is left out."""
        both = first = weight = 0
        for dealt, p in rest[(one > 0) + (other > 0)]:
            if dealt >= brute:
                weight, first = weight + p, first + p * (one <= 0)
                continue
            up = [seat for seat, hp in enumerate((one, other)) if hp > 0]
            weakest = min((one, other)[seat] for seat in up)
            targets = [seat for seat in up if style == "spread" or (one, other)[seat] == weakest]
            for seat in targets:
                for damage, q in or_none(BRUTES):
                    if dealt or damage:
                        hp = max(0, one - damage * (seat == 0)), max(0, other - damage * (seat == 1))
                        after, chance = ends(*hp, brute - dealt) if any(hp) else (1, 1), p * q / len(targets)
                        both, first, weight = both + chance * after[0], first + chance * after[1], weight + chance
        return both / weight, first / weight

    return ends(7, 7, 16)


@pytest.mark.parametrize("style", ["spread", "focus"])
def test_it_matches_a_pair_of_twins_solved_exactly(table, style):
    table.do(KEL, KEL.replace("Kel", "Lek"), "add Brute hd=2 hp=16", "band party before")
    both, one = twins(style)
    figures = forecast(table, 3000, style).overall
    assert 1 - figures.share(figures.wins) == pytest.approx(both, abs=0.02)
    assert [figures.share(figures.down[name]) for name in ("Kel", "Lek")] == pytest.approx([one, one], abs=0.025)


@pytest.mark.parametrize(
    ("rules", "character", "foe"),
    [
        ("planet-fantasy", "warlord hp=5 gear=one-handed", "Brute hd=4 hp=20"),
        ("rbf", "hp=9 melee=1 weapon=2", "Orc tn=12 hp=40 damage=10"),
        ("snow-hack", "phy=1 ref=1 lor=1 cha=1", "Bear dc=14 hp=30 damage=d12"),
    ],
)
@pytest.mark.parametrize("style", ["spread", "focus"])
def test_equal_characters_run_equal_risks(campaign, rules, character, foe, style):
    table = Table(campaign, rules)
    table.do(*(f"pc {name} {character}" for name in ("Ana", "Bo", "Cy", "Di")), f"add {foe}")
    figures = forecast(table, 400, style).overall
    risks = [figures.share(count) for count in figures.down.values()]
    assert min(risks) > 0.05
    assert max(risks) - min(risks) < 0.1


def test_foes_who_gang_up_fell_more(table):
    table.do(*(f"pc {name} warlord hp=14 might=14 gear=great" for name in ("Ana", "Bo", "Cy")), "add 4 Rat hd=1 hp=6")
    spread, focus = forecast(table, 400).by_style.values()
    assert spread.fights == focus.fights == 200
    assert focus.with_a_fall > 2 * spread.with_a_fall


def test_the_cost_is_the_hp_that_the_party_leaves_without(table):
    table.do("pc Ana warlord hp=30 gear=one-handed", 'add Trap hd=1 hp=1 attacks="jet 7 no defense once a fight"')
    table.do("band Ana after")
    report = json.loads(shell("forecast", table.path, "--json", "--fights", 20, "--tactics", "focus").stdout)
    assert (report["verdict"], report["characters"][0]["hp_lost"], list(report["tactics"])) == ("easy", 7, ["focus"])


def test_cues_are_taken_even_when_the_last_foe_has_fallen(table):
    table.do(KEL, "add Egg hd=1 hp=1 damage=0", "when Egg down do add Wyrm hd=10 damage=50")
    assert json.loads(shell("forecast", table.path, "--json", "--fights", 300).stdout)["party_wins"] < 0.02


def test_a_foe_flees_on_its_cue(table):
    table.do(KEL, "add Giant hd=1 hp=500 damage=0", "when round 3 do flee Giant")
    figures = forecast(table, 10).overall
    assert (figures.wins, figures.rounds) == (10, {3: 10})


def test_a_reminder_is_left_out_though_an_amendment_describes_it(home):
    (home / "content").mkdir(parents=True)
    (home / "content" / "combat.toml").write_text('[conditions]\nprone = { text = "The GM rules." }\n', "utf-8")
    table = Table(Campaign(home))
    table.do(KEL, "add Rat hd=1", "condition Kel prone reminder")
    assert left_out(forecast(table, 4)) == ["Kel: what prone does"]


def test_it_names_what_it_leaves_out(table):
    table.do(
        "pc Ila mystic technicks=psychic-surgery,force-lightning",
        'add Troll hd=1 regenerates=1 stopped_by=fire traits="Stench: it reeks" attacks="web d4 causes webbed"',
        "when round 1 do flee Nobody",
    )
    assert left_out(forecast(table, 4)) == [
        "Ila: Force Lightning",
        "Troll: Stench, what webbed does, the party's use of fire on it",
        "a cue that was never taken: flee Nobody",
    ]


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ({"wins": 100, "with_a_fall": 9}, "easy"),
        ({"wins": 95, "with_a_fall": 40, "with_a_death": 9}, "fair"),
        ({"wins": 100, "with_a_fall": 40, "with_a_death": 10}, "hard"),
        ({"wins": 100, "with_a_fall": 70, "with_a_death": 40}, "deadly"),
        ({"wins": 79}, "deadly"),
        ({"wins": 24}, "hopeless"),
        ({"wins": 24, "stalemates": 51}, "stalemate"),
    ],
)
def test_the_verdict_follows_the_manual(counts, verdict):
    assert Figures(100, **counts).verdict == verdict


def test_the_examples_are_the_middle_fight_and_the_worst_but_one_in_twenty(table):
    table.do(KEL, "add Brute hd=1 hp=5")
    result = forecast(table, 200)
    assert 0.05 < 1 - result.overall.wins / 200 < 0.5
    ends = [narrate(table.session.game, setup(table), trial) for trial in (result.typical, result.disaster)]
    assert [next(e.result for e in steps[-1].events if hasattr(e, "result")) for steps in ends] == ["victory", "defeat"]


EVERYTHING = (
    "pc Vex warlord level=5 hp=25 might=13 gear=one-handed,shield,redleaf-extract,warriors-salve,warriors-salve"
    " moves=destruct-o-spin,second-wind,jab,glancing-blow,cleave",
    "pc Zed warlord level=5 hp=25 finesse=13 gear=crossbow,paralytic-b moves=spray-and-slay,deadly-aim,winged-him",
    "pc Oma mystic level=5 hp=14 reason=16 gear=light technicks=force-grip,force-stun,dark-rage",
    "add Hound hd=2 side=party",
    'add Drake hd=6 attacks="2 claws d6,breath 3d6 fire save finesse for half recharge 5"',
    "when round 2 do add 2 Imp hd=2",
    "when half down say They waver",
)


@pytest.mark.parametrize(
    ("rules", "extras"), [*((rules, ()) for rules in GAME_IDS), ("planet-fantasy", EVERYTHING)], ids=[*GAME_IDS, "all"]
)
def test_its_fights_are_ordinary_play(campaign, rules, extras):
    """Each move, typed as a command and played with the same dice, comes to the same fight."""
    table = Table(campaign, file=opening.demo(campaign, rules).file)
    table.do(*extras)
    session, start = table.session, setup(table)
    game = session.game
    for number in range(6):
        trial = Trial.numbered(number, None)
        quick = Playout(game, start, trial)
        quick.fight_it_out()
        fight, dice = table.fight, RandomDice(Random(trial.dice_seed))
        for step in narrate(game, start, trial):
            command = session.parser(step.command, fight).parse()
            play = Play(game.rules, fight, dice, lambda offer: game.tactics.reacts(play.fight, offer))  # noqa: B023
            command.call(command.verb.run, play)
            play.settle()
            fight = play.fight
        assert evolve(fight, seen=quick.play.fight.seen, last_seen=quick.play.fight.last_seen) == quick.play.fight
        assert fight.phase == "ended"


@pytest.mark.parametrize("rules", GAME_IDS)
def test_a_simulated_fight_can_be_branched_from_and_saved(campaign, rules):
    table = Table(campaign, file=opening.demo(campaign, rules).file)
    before = table.path.read_bytes()
    played = played_on(campaign, table.session.file, setup(table), Trial(1, "focus"), "Simulated")
    what_if = opening.branch(campaign, played, played.history.position)
    with what_if.saving(create=True):
        pass
    assert FightFile.open(what_if.file.path).history.fight == played.history.fight
    assert table.path.read_bytes() == before


@pytest.mark.parametrize("gear", ["one-handed,one-handed+1", "one-handed+1,one-handed"])
def test_a_plain_weapon_is_drawn_against_a_foe_immune_to_magic(table, gear):
    table.do(
        f"pc Ann warlord might=15 gear={gear}", "add Golem hd=1 hp=9 damage=0 immune=magic", "add Ox hd=1 hp=9 damage=0"
    )
    table.do("attack Ann Golem @ 5 4", "attack Ann Ox @ 5 4")
    assert (table["Golem"]["hp"], table["Ox"]["hp"]) == (9 - 4, 9 - 4 - 1)
    assert forecast(table, 10).overall.wins == 10


def test_a_cue_whose_round_never_comes_is_named(table):
    table.do(KEL, "add Scout hd=1 hp=1 damage=0", "when round 200 do add 8 Brute hd=9")
    assert left_out(forecast(table, 5)) == ["a cue that was never taken: add 8 Brute hd=9"]


def test_whoever_is_lost_already_is_named_as_outside_the_verdict(table):
    table.do(KEL, "pc Ann warlord", "add Rat hd=1 hp=1 damage=0", "condition Ann petrified")
    result = forecast(table, 5)
    assert "Ann, already lost, from the verdict" in left_out(result)
    assert result.overall.verdict == "easy"


@pytest.mark.parametrize(
    ("foe", "charm", "wins"),
    [("hd=10 hp=500 damage=50", "Ogre charmed 1 by=Kel", 0), ("hd=1 hp=1 damage=0", "Kel charmed 1 by=Ogre", 10)],
)
def test_a_charm_that_ends_by_itself_decides_no_fight(table, foe, charm, wins):
    table.do(KEL, f"add Ogre {foe}", f"condition {charm}")
    assert forecast(table, 10).overall.wins == wins


def test_a_sleeper_is_not_lost(table):
    table.do(KEL, "pc Ann warlord", "add Rat hd=1 hp=1 damage=0", "condition Ann asleep")
    assert not any("already lost" in thing for thing in left_out(forecast(table, 5)))


def test_the_party_spares_a_charmed_friend(table):
    table.do("pc Kel gladiator hp=900", "pc Ann warlord hp=1", "add Rat hd=1 hp=20 damage=0")
    table.do("condition Ann charmed by=Rat")
    figures = forecast(table, 10).overall
    assert (figures.wins, figures.down["Ann"]) == (10, 0)


def test_a_charm_that_the_game_ends_decides_no_fight(campaign):
    table = Table(campaign, "snow-hack")
    table.do("pc Wren phy=2 ref=3 weapon=d8", "add Ogre dc=13 hp=1 damage=0", "condition Wren charmed by=Ogre")
    assert forecast(table, 10).overall.wins == 10


def test_felling_a_helpless_foe_brings_on_its_cue(table):
    table.do(KEL, "add Big hd=1 hp=40", "condition Big petrified")
    table.do("when Big down do add Brute hd=10 hp=500 damage=50")
    assert forecast(table, 5).overall.wins == 0


def test_a_helpless_foe_who_cannot_be_hurt_is_beaten_despite_its_cue(table):
    table.do(KEL, "add Big hd=1 hp=40 hurt_only_by=fire", "condition Big petrified", "when Big down do add Brute hd=10")
    playout = Playout(table.session.game, setup(table), Trial(0, "focus"))
    playout.fight_it_out()
    assert (playout.is_won, playout.play.fight.round) == (True, 1)


def test_monsters_strike_the_last_opponent_rather_than_charm_for_a_time(table):
    table.do("party sample", 'add 4 W hd=7 attacks="bite 3d8, or song save presence or charmed 1"')
    for seed in range(10):
        playout = Playout(table.session.game, setup(table), Trial(seed, "focus"))
        playout.fight_it_out()
        assert not playout.is_stalemate


@pytest.mark.parametrize(
    ("cue", "said"),
    [
        ("flee party", "the party retreats 100%, someone dies"),
        ("surrender party", "the party surrenders 100%, someone dies"),
        ("end", "a cue ends it 100%, someone falls"),
    ],
)
def test_a_way_out_that_a_cue_brings_is_given_with_the_verdict(table, cue, said):
    table.do(KEL, "add Giant hd=1 hp=500 damage=0", f"when round 2 do {cue}")
    assert outlook(forecast(table, 4)) == f"Victory 0%, {said} 0%"


def test_an_attack_that_is_never_chosen_is_named(table):
    table.do(KEL, 'add Thug hd=1 hp=500 attacks="club 50, or net 0 causes prone"')
    assert left_out(forecast(table, 4)) == ["Thug: its net, which it never used"]


def test_an_attack_that_is_made_now_and_then_is_not_named(table):
    table.do("pc Kel gladiator hp=40", 'add Drake hd=1 hp=500 attacks="bite 5, jet 9 no defense once a fight"')
    assert left_out(forecast(table, 4)) == []


def test_a_cue_that_only_speaks_does_not_keep_a_decided_fight_going(table):
    table.do(KEL, "add Ogre hd=1 damage=1", "condition Kel petrified", "when round 60 say Thunder")
    figures = forecast(table, 4).overall
    assert (figures.rounds, figures.dead["Kel"]) == ({1: 4}, 0)


def test_what_is_left_out_of_any_trial_is_named():
    first, second = Forecast(left_out=["Imp: Mimicry"]), Forecast(left_out=["Hag: Curse"])
    assert (first + second).left_out == (second + first).left_out == ["Imp: Mimicry", "Hag: Curse"]

"""The players' view, its story and the recap."""

from datetime import timedelta

import pytest

from pf_tracker.commands.session import on_show, opening
from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.views.players.recap import LONGEST, account_of, recap
from pf_tracker.views.players.secrets import ask_for_players
from pf_tracker.views.players.view import players_view
from tests.table import Table, shell


def view(table, title="Den"):
    return players_view(table.session.game, table.session.history, title)


def latest(table):
    return " ".join(line.text for line in view(table).story if line.latest)


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["attack Rat 1 @ 5 4"], "Tara hits Rat 1 for 4."),
        (["attack Rat 1 @ 19"], "Tara misses Rat 1."),
        (["attack Rat 1 @ 1 8"], "Tara lands a critical hit on Rat 1 for 24. Rat 1 is down."),
        (["attack Rat 1 Gor @ 18 3"], "Rat 1 hits Gor for 3."),
        (["set Gor ap=5", "attack Rat 1 Gor @ 18 3"], "Rat 1 hits Gor, but does no harm."),
        (["set Gor race=pertorian", "attack Rat 1 Gor @ 18 3", "use Gor determination @ 2"],
         "Gor uses Determination. Rat 1 misses Gor."),
        (['add Asp hd=1 attacks="bite 2 plus 3 fire"', "attack Asp Gor hit"], "Asp hits Gor for 5 (bite)."),
        (['add Asp hd=1 attacks="bite 2 save might or 90 poison"', "attack Asp Tara hit @ 19"],
         "Asp hits Tara for 92 (bite). Tara fails to save against the bite. Tara is down."),
        (["damage Gor 5", "heal Gor 9"], "Gor heals 5."),
        (["damage Rat 1 5", "heal Rat 1 9"], "Rat 1 heals."),
        (["condition Rat 1 prone"], "Rat 1 is prone."),
        (["add 3 Bat hd=1"], "Bat ×3 join the fight."),
        (["flee Rat 2"], "Rat 2 flees."),
        (["add Lurker hd=1 hidden=yes", "attack Lurker Tara @ 19 2"], "Tara takes 2."),
        (["add Lurker hd=1 hidden=yes", "attack Lurker Tara @ 2"], "Something misses Tara."),
        (["roll d20", "note a trap", "set Rat 1 hp=2", "next"], "Round 1 begins."),
    ],
)  # fmt: skip
def test_a_step_is_told_in_plain_words(running, lines, told):
    running.do(*lines)
    assert latest(running) == told


def test_the_view_says_who_is_up_and_next_and_gives_foes_a_word(running):
    running.do("add Ogre hd=3 hp=100", "damage Tara 3")
    seen = view(running)
    assert (seen.phase, seen.acting, seen.up_next, seen.party[0].hp) == ("Round 1", "Tara", "Rat 1", 17)
    words = {100: "unhurt", 75: "scratched", 74: "hurt", 50: "hurt", 25: "badly hurt", 24: "barely standing"}
    for hp, word in words.items():
        running.do(f"set Ogre hp={hp} ap={hp}")
        assert (view(running).foes[2].word, view(running).foes[2].hp) == (word, None)


def test_two_fights_that_differ_only_in_secrets_look_the_same(campaign):
    def played(hp, *secrets):
        table = Table(campaign)
        table.do("pc Tara warlord hp=20 might=15", f"add Ogre hd=2 hp={hp}", *secrets[:2], "start @ 2", *secrets[2:])
        table.do("turn Tara", "damage Ogre 9", "attack Ogre Tara @ 2")
        return view(table)

    secrets = ["add Decoy hd=1", "remove Decoy", "add Lurker hd=5 hidden=yes", "condition Ogre cursed 3 secret"]
    secrets += ["note Tara: the heir", "when round 9 say Flood", "damage Lurker 1", "turn Lurker", "delay"]
    assert played(40) == played(90, *secrets)


def test_what_a_foe_did_while_hidden_stays_untold_once_it_is_revealed(running):
    running.do("add Lurker hd=1 hp=9 hidden=yes", "attack Lurker Tara @ 19 2", "damage Lurker 1")
    running.do("reveal Lurker")
    assert [line.text for line in view(running).story][:2] == ["Lurker appears!", "Tara takes 2."]


def test_a_foes_immunity_and_weakness_are_not_told(running):
    running.do("add Troll hd=3 hp=30 regenerates=3 stopped_by=fire immune=paralyzed", "damage Troll 9 fire")
    for_the_gm = running.do("condition Troll paralyzed", "turn Troll")
    assert ("is immune to paralyzed" in for_the_gm, "does not regenerate" in for_the_gm) == (True, True)
    assert [line.text for line in view(running).story if "immune" in line.text or "regenerate" in line.text] == []


def test_a_hidden_foes_attack_is_not_named_by_a_victim_who_cannot_dodge(running):
    running.do('add Lurker hd=1 hidden=yes attacks="acid-spit 4 save finesse for half"', "condition Tara paralyzed")
    assert "cannot dodge the acid-spit" in running.do("attack Lurker Tara")
    assert latest(running) == "Tara takes 4."


def test_a_save_against_a_hidden_ally_does_not_name_its_attack(running):
    running.do('add Spy hd=1 hidden=yes side=party attacks="gaze 4 save might for half"')
    (ask,) = RollSheet(running.session, running.session.parser("attack Spy Tara").parse()).asks
    assert (ask.what, ask_for_players(running.fight, ask, on_show=True).what) == ("the gaze", "")


def story(table):
    return [line.text for line in view(table).story]


def test_hiding_keeps_back_only_what_follows(running):
    running.do("add Spy hd=1 attacks=dagger", "attack Spy Tara @ 19 2", "hide Spy")
    running.do("attack Spy Tara @ 19 3", "rename Spy Mimic", "damage Mimic 99")
    assert story(running) == [
        "Tara takes 3.",
        "Spy hits Tara for 2 (dagger).",
        "Spy joins the fight.",
        "Round 1 begins.",
    ]
    told = recap([account_of(running.session.history, "Den")])
    assert ("Spy" in told, "Mimic" in told, "Defeated" in told) == (True, False, False)


def test_whoever_is_hidden_before_acting_was_never_seen(running):
    running.do("add Spy hd=1", "condition Spy prone", "hide Spy")
    assert story(running) == ["Round 1 begins."]
    running.do("reveal Spy")
    assert story(running) == ["Spy appears!", "Round 1 begins."]


def test_a_foe_who_only_missed_before_hiding_has_been_seen(running):
    running.do("add Spy hd=1", "attack Spy Tara @ 1", "hide Spy")
    assert running.combatant("Spy").id in running.fight.seen
    assert all("Spy" in line for line in story(running)[:2])


def test_loot_is_told_whatever_its_name_shares_with_a_secret(running):
    running.do("condition Tara cursed secret", "give Tara cursed idol, rope")
    assert "Tara gets cursed idol, rope" in recap([account_of(running.session.history, "Den")])


def test_each_save_is_told_with_its_own_conditions_damage(running):
    running.do("condition Gor dazed save=might", "condition Gor burning damage=2", "turn Gor @ 19")
    assert latest(running) == "Gor fails to save against dazed. Gor takes 2 (burning)."


def test_a_crowd_is_counted_by_its_looks(running):
    running.do("add 30 Rat hd=1 hp=6", "damage Rat 7,Rat 9 3", "next")
    seen = view(running)
    assert [(foe.name, foe.word) for foe in seen.foes] == [
        ("Rat 1", "unhurt"),
        ("Rat ×29", "unhurt"),
        ("Rat ×2", "hurt"),
    ]
    assert [place.name for place in seen.order] == ["Tara", "Rat 1", "Rat ×31", "Gor"]


def test_a_recap_tells_the_turning_blows_the_fallen_and_the_loot(running):
    running.do("add Lurker hd=1 hidden=yes", "note a trap", 'damage Gor 30 by="Rat 1"', *["next"] * 4)
    running.do("attack Rat 1 @ 5 6", "flee Rat 2", "remove Lurker", "end @ 2 1", "give Tara 40 tals", "title Den")
    assert shell("recap", running.path).stdout.splitlines() == [
        "A fight: victory after 2 rounds.",
        "Tara, Gor against Rat ×2.",
        "• Round 1: Rat 1 hits Gor for 30. Gor is down.",
        "• Round 2: Tara hits Rat 1 for 6. Rat 1 is down.",
        "Defeated: Rat 1. Fled: Rat 2. Went down: Gor.",
        "Loot: Tara gets 40 tals.",
    ]


@pytest.mark.parametrize("fights", [1, 4, 12, 300])
def test_a_recap_fits_one_message_and_calls_on_nobody(running, fights):
    running.do(f'rename Tara "@everyone *{"🐺" * 45}*"', *["damage Rat 1 1"] * 6, "end")
    text = recap([account_of(running.session.history, "The den under the old mill")] * fights)
    assert len(text.encode("utf-16-le")) // 2 <= LONGEST
    assert "@everyone" not in text
    assert " *🐺" not in text
    assert text.count("The den") == fights or " more fights. In all: " in text


def test_with_no_file_a_recap_is_of_the_evenings_played_fights(running, campaign, monkeypatch):
    running.do("title First", "end")
    Table(campaign, file=opening.new_fight(campaign).file).do("title Second", "add Bat hd=1", "start")
    (prepared := Table(campaign)).do("title Third", "add Lich hd=9")
    assert [fight.header.name for fight in on_show.tonight(campaign)] == ["First", "Second"]
    monkeypatch.setattr("pf_tracker.campaign.last_evening._LONGEST_BREAK", timedelta(0))
    assert [fight.header.name for fight in on_show.tonight(campaign)] == ["Second"]
    refused = shell("recap", prepared.path)
    assert (refused.returncode, refused.stdout, "not started" in refused.stderr) == (1, "", True)


def test_a_recap_keeps_everyone_on_their_own_side_and_tells_who_left_it(running):
    running.do("side Gor foes", "side Rat 2 party", "side Rat 2 foes", "side Rat 2 party")
    running.do("give Tara shield, 30 tals", "give Gor rope", "give Tara 5 tals")
    assert recap([account_of(running.session.history, "Den")]).splitlines()[1:] == [
        "Tara, Gor against Rat ×2.",
        "• Round 1: Gor now fights for the foes.",
        "• Round 1: Rat 2 now fights for the party.",
        "Loot: Tara gets shield, 30 tals, 5 tals; Gor gets rope.",
    ]


def test_a_save_is_told_with_its_damage_and_the_headline_never_omits_a_fall(running):
    running.do(*(f"pc Extra{letter} warlord finesse=10 hp=20" for letter in "ABCDEFGHIJKL"), "pc Ione mystic hp=1")
    running.do('add Drake hd=1 attacks="breath 4 save finesse for half"')
    running.do("attack Drake party breath @ 2" + " 19" * 14)
    fall = "Ione fails to save and takes 4 from Drake (breath). Ione is down."
    assert view(running).headline.startswith(fall)
    assert latest(running).startswith(fall)
    running.do("attack Drake Tara breath @ 2")
    assert view(running).headline == "Tara saves and takes 2 from Drake (breath)."


@pytest.mark.parametrize(("who", "by"), [("Tara", "Rat 1"), ("Rat 1", "Tara"), ("Leviath", "Tara")])
def test_a_secret_charm_shows_no_change_of_side(running, who, by):
    running.do("add Leviath")
    before, side = view(running), running[who]["side"]
    running.do(f'condition {who} charmed by="{by}" secret')
    assert running[who]["side"] != side
    assert view(running) == before
    running.do(f"clear {who} charmed")
    assert view(running) == before


def test_side_tells_the_players_only_of_a_change_from_what_they_knew(running):
    before = view(running)
    running.do('condition Tara charmed by="Rat 1" secret', "side Tara party")
    assert (view(running), running["Tara"]["side"]) == (before, "party")
    running.do("condition Rat 1 charmed by=Tara secret", "side Rat 1 party")
    assert latest(running) == "Rat 1 now fights for the party."

import pytest

from pf_tracker.commands.session import opening
from pf_tracker.commands.session.session import Session
from pf_tracker.rules import GAME_IDS
from pf_tracker.storage.fight_file import FightFile
from tests.fights import GOR, turn
from tests.table import Table
from tests.web.seated import Desk


@pytest.fixture
def desk(running):
    return Desk(running.session)


def test_an_attack_from_a_phone_is_one_saved_step_that_undo_takes_back(running, desk):
    tara = desk.phone("Tara")
    tara.choose("Attack", "Rat 2")
    assert (tara.sees["roll"]["title"], tara.sees["roll"]["need"]) == (
        "Attack Rat 2 (one-handed)",
        "You need 14 or less",
    )
    tara.roll(14)
    assert tara.sees["roll"]["title"] == "A hit! Roll damage against Rat 2"
    tara.roll(4)
    assert (running["Rat 2"]["hp"], FightFile.open(running.path).history.last.by) == (2, "Tara")
    assert tara.sees["view"]["story"][0]["text"] == "Tara hits Rat 2 for 4."
    running.do("undo")
    assert running["Rat 2"]["hp"] == 6


def test_only_whoever_is_up_has_moves_and_they_are_their_own(running, desk):
    tara, gor = desk.phone("Tara"), desk.phone("Gor")
    assert (tara.moves["Attack"]["targets"], gor.moves) == (["Rat 1", "Rat 2"], {})
    gor.is_refused("not one of your choices", **gor.choice("End turn"))
    for choice in (("Attack", "Gor"), ("Attack", "Rat 1 crit"), ("export stolen.toml",), ("End turn", "Rat 1")):
        tara.is_refused("not one of your choices", **tara.choice(*choice))
    tara.is_refused("not one of your choices", **tara.choice("Attack", "Rat 1", words=["crit"]))
    tara.is_refused("one target", **tara.choice("Attack", "Rat 1", "Rat 2"))
    tara.choose("End turn")
    assert turn(running) == (1, "Rat 1")


def test_a_phone_does_nothing_before_the_gm_allows_it_or_after_it_is_revoked(desk):
    tara, stranger = desk.phone("Tara"), desk.phone()
    choice = tara.choice("End turn")
    stranger.claim("Tara")
    assert "sheet" not in stranger.sees
    stranger.is_refused("no character", **choice)
    stranger.is_refused("not one of the party's", do="claim", character="Tara")
    desk.seats.revoke(tara.phone)
    tara.is_refused("no character", **choice)


def test_a_character_has_one_phone(desk):
    old, new = desk.phone("Tara"), desk.phone("Tara")
    assert (old.sees["seated"], old.sees["notice"], new.sees["seated"]) == (
        False,
        "Another phone plays Tara now.",
        True,
    )


def test_a_double_tap_does_nothing_twice(running, desk):
    tara = desk.phone("Tara")
    attack = tara.choice("Attack", "Rat 1")
    tara.send(**attack)
    tara.is_refused("chosen already", **attack)
    answer = {"do": "answer", "roll": tara.sees["roll"]["id"], "faces": [3]}
    tara.send(**answer)
    tara.is_refused("answered already", **answer)
    tara.roll(2)
    tara.is_refused("moved on", **attack)
    end = tara.choice("End turn")
    tara.send(**end)
    tara.is_refused("moved on", **end)
    assert (running["Rat 1"]["hp"], turn(running)) == (4, (1, "Rat 1"))


def test_a_choice_on_a_stale_view_is_refused_but_a_note_does_not_make_one_stale(running, desk):
    tara = desk.phone("Tara")
    attack = tara.choice("Attack", "Rat 1")
    running.do("damage Rat 1 2")
    tara.is_refused("moved on", **attack)
    attack = tara.choice("Attack", "Rat 1")
    running.do("note the door is trapped")
    tara.send(**attack)
    assert tara.sees["roll"]["dice"] == [20]


def test_a_choice_can_be_taken_back_only_until_a_die_is_in(desk):
    tara = desk.phone("Tara")
    tara.choose("Attack", "Rat 1")
    tara.send(do="back")
    tara.choose("Attack", "Rat 2")
    tara.roll(3)
    tara.is_refused("too late", do="back")


def test_faces_must_be_just_those_of_the_roll(desk):
    tara = desk.phone("Tara")
    tara.choose("Attack", "Rat 1")
    roll = tara.sees["roll"]["id"]
    tara.is_refused("A d20 has no 21", do="answer", roll=roll, faces=[21])
    tara.is_refused("takes 1 face", do="answer", roll=roll, faces=[3, 8])


def test_a_hit_outlasts_the_gms_other_steps_but_not_the_turn(running, desk):
    tara = desk.phone("Tara")
    tara.choose("Attack", "Rat 1")
    tara.roll(3)
    running.do("damage Rat 1 1")
    tara.roll(2)
    assert running["Rat 1"]["hp"] == 3
    tara.choose("Attack", "Rat 1")
    running.do("next")
    assert (tara.sees["roll"], "did not happen" in tara.sees["notice"]) == (None, True)


def test_an_attack_that_the_gm_enters_instead_is_not_asked_for_again(running, desk):
    tara = desk.phone("Tara")
    tara.choose("Attack", "Rat 1")
    running.do("attack Tara Rat 1 @ 3 2")
    assert tara.sees["roll"] is None


def test_a_defense_is_asked_only_of_its_roller(running, desk):
    tara, gor = desk.phone("Tara"), desk.phone("Gor")
    desk.ask("attack Rat 1 Gor")
    asked = gor.sees["roll"]
    assert (asked["title"], asked["need"], tara.sees["roll"]) == ("Defend against Rat 1", "You need 13 or less", None)
    tara.is_refused("answered already", do="answer", roll=asked["id"], faces=[20])
    gor.roll(13)
    assert (desk.sheet, gor.sees["view"]["story"][0]["text"]) == (None, "Rat 1 misses Gor.")


def test_initiative_is_rolled_in_any_order_before_the_foes_are_on_show(gathered):
    desk = Desk(gathered.session)
    tara, gor = desk.phone("Tara"), desk.phone("Gor")
    desk.ask("start")
    gor.roll(2)
    assert "Rat" not in str(tara.sees)
    tara.roll(19)
    assert [place["name"] for place in tara.sees["view"]["order"]] == ["Gor", "Rat 1", "Rat 2", "Tara"]


def test_a_blow_before_the_start_names_no_foe(gathered):
    desk = Desk(gathered.session)
    tara = desk.phone("Tara")
    desk.ask("attack Rat 1 Tara")
    assert (tara.sees["roll"]["title"], "Rat" in str(tara.sees)) == ("Defend yourself", False)


def test_a_what_if_stays_the_gms_own(running, desk, campaign):
    tara = desk.phone("Tara")
    seen = tara.sees["view"]
    desk.session = opening.branch(campaign, running.session.file, running.session.history.position)
    desk.session.run("damage Tara 7")
    desk.ask("attack Rat 1 Tara")
    assert (tara.sees["view"], desk.seats.asks_a_phone(desk.sheet.asks[0])) == (seen, False)


def test_a_reaction_is_offered_on_its_owners_phone_and_amends_the_step(running, desk):
    running.do("set Gor race=pertorian", "attack Rat 1 Gor @ 18 4")
    tara, gor = desk.phone("Tara"), desk.phone("Gor")
    assert ("Determination" in tara.moves, running["Gor"]["hp"]) == (False, 20)
    gor.choose("Determination")
    gor.roll(2)
    assert (running["Gor"]["hp"], running.session.history.last.amends) == (24, True)


def test_ending_a_turn_asks_the_next_player_for_their_save_and_rolls_for_anyone_else(running, desk):
    running.do("remove Rat 1,Rat 2", "condition Gor dazed save=might")
    tara = desk.phone("Tara")
    tara.choose("End turn")
    assert turn(running) == (1, "Gor")
    running.do("undo")
    gor = desk.phone("Gor")
    tara.choose("End turn")
    assert (tara.sees["waiting"], gor.sees["roll"]["title"]) == (True, "Save against dazed")
    gor.roll(2)
    assert (turn(running), running["Gor"]["conditions"], running.session.history.last.by) == ((1, "Gor"), [], "Tara")


def test_a_secret_conditions_save_is_not_asked_of_a_phone(running, desk):
    running.do("remove Rat 1,Rat 2", "condition Gor lycanthropy save=might secret")
    tara, gor = desk.phone("Tara"), desk.phone("Gor")
    tara.choose("End turn")
    assert (turn(running), gor.sees["roll"]) == ((1, "Gor"), None)


def test_a_secret_condition_changes_no_choice_and_is_named_in_no_refusal(running, desk):
    tara = desk.phone("Tara")
    before = tara.sees
    running.do("condition Tara paralyzed secret")
    assert tara.sees == before
    tara.is_refused("^That cannot be done now. Ask the GM.$", **tara.choice("Attack", "Rat 1"))


def test_a_hidden_foes_attack_gives_away_neither_it_nor_its_strength(running, desk):
    running.do("add Lurker hd=9 hidden=yes attacks=garrote")
    tara = desk.phone("Tara")
    desk.ask("attack Lurker Tara")
    assert (tara.sees["roll"]["title"], tara.sees["roll"]["need"]) == ("Defend yourself", "")


def test_the_only_one_of_a_pack_on_show_is_attacked_by_its_plain_name(running, desk):
    running.do("hide Rat 1")
    tara = desk.phone("Tara")
    tara.choose("Attack", "Rat")
    tara.roll(3)
    tara.roll(2)
    assert (running["Rat 1"]["hp"], running["Rat 2"]["hp"]) == (6, 4)


def test_a_weapon_and_a_range_are_words_of_an_attack(running, desk):
    running.do("give Tara bow")
    tara = desk.phone("Tara")
    assert tara.moves["Attack"]["choices"]["Weapon"] == ["one-handed", "bow", "unarmed", "improvised"]
    tara.is_refused("not one of your choices", **tara.choice("Attack", "Rat 1", words=["bomb-a"]))
    tara.is_refused("cannot reach Far", **tara.choice("Attack", "Rat 1", words=["far"]))
    tara.choose("Attack", "Rat 1", words=["bow", "far"])
    tara.roll()
    while tara.sees["roll"]:
        tara.roll()
    assert running.session.history.last.arguments["words"] == ["bow", "far"]


def test_watch_only_offers_nothing_and_takes_nothing(desk, campaign):
    tara = desk.phone("Tara")
    choice = tara.choice("End turn")
    campaign.remember("players", "watch")
    assert list(tara.sees) == ["view"]
    tara.is_refused("watching only", **choice)


def test_a_seat_follows_a_new_name_and_the_next_fight_stays_unseen_until_it_starts(running, desk, campaign):
    tara = desk.phone("Tara")
    running.do("rename Tara Tarah", "end")
    assert tara.sees["sheet"]["figure"]["name"] == "Tarah"
    later = Table(campaign, file=opening.new_fight(campaign).file)
    later.do("add Lich hd=9", "title The Crypt", GOR.replace("Gor", "Traitor"), "side Traitor foes")
    desk.session = later.session
    assert tara.sees["view"]["foes"][0]["name"] == "Rat 1"
    for secret in ("Lich", "Crypt", "Traitor"):
        assert secret not in str([tara.sees, desk.phone().sees])
    later.do("start @ 2 19 19")
    assert tara.moves["Attack"]["targets"] == ["Lich", "Traitor"]


@pytest.mark.parametrize("rules", GAME_IDS)
def test_every_move_that_a_demo_character_is_offered_can_be_played(campaign, rules):
    session = Session(campaign, opening.demo(campaign, rules).file, seed=1)
    desk = Desk(session)
    for character in session.fight.characters():
        with session.saving():
            session.run(f"turn {character.name}")
        player, start = desk.phone(character.name), session.history.position
        assert {"Attack", "End turn"} <= set(player.moves)
        for label, move in player.moves.items():
            player.choose(label, *move["targets"][:1])
            assert not set(move["note"]) & set("`="), label
            for wish in desk.seats.wishes():
                session.run(wish.command, ask_table=False, by=character.name)
            while player.sees["roll"]:
                player.roll()
            assert (session.history.position, session.history.last.by) == (start + 1, character.name), label
            session.history.undo()
        desk.seats.revoke(player.phone)


def test_the_heading_leaves_the_last_fight_while_initiative_is_rolled_for_the_next(running):
    running.do("end")
    desk = Desk(running.session)
    tara = desk.phone("Tara")
    desk.session = opening.new_fight(running.session.campaign, "planet-fantasy")
    with desk.session.saving():
        desk.session.run("add Imp hd=1")
    assert tara.sees["view"]["phase"] == "Ended in round 1"
    desk.ask("start")
    assert tara.sees["view"]["phase"] == "Initiative"
    tara.roll(5)
    assert tara.sees["view"]["phase"] == "Initiative"
    desk.sheet = None
    assert tara.sees["view"]["phase"] == "Ended in round 1"

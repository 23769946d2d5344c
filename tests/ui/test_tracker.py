"""The live screen, by keys and mouse."""

import pytest

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session import opening
from pf_tracker.storage.fight_file import FightFile
from tests.table import Table, shell
from tests.ui.driver import SMALL, playing, running, synchronous, tracker_app

TARA = "pc Tara warlord might=12 finesse=12 hp=20 gear=one-handed,shield moves=shield-sunder,power-attack,cleave"


@pytest.fixture
def duel(table):
    """Tags: a Tara, b Brute, c and d the rats."""
    table.do(TARA, "add Brute hd=1 hp=30", "add 2 Rat hd=1 hp=3", "start @ 5")
    return table


@synchronous
async def test_an_empty_first_run_leads_to_a_fight(campaign):
    async with running(tracker_app(opening.resume(campaign)), SMALL) as screen:
        assert "creates a character" in screen.panel("log")
        await screen.press("2", "1", "planther", "<enter>", "1")
        assert screen.session.fight.round == 1
        assert len(screen.session.fight.order) == 7


@synchronous
async def test_the_preview_gives_the_number_to_roll_and_the_odds(duel):
    async with playing(duel) as screen:
        await screen.press("ab")
        # 11 faces in 20 hit, and one of them triples: (10 + 3) / 20 * 4.5.
        assert "Tara needs 11 or less to hit (d20). Hit 55% for d8, mean 2.9, drop 0%" in screen.panel("bar")
        assert duel.session.history.position == 4


@synchronous
async def test_digits_after_a_target_are_the_players_dice(duel):
    async with playing(duel) as screen:
        await screen.press("ab11 5", "<enter>")
        assert screen["Brute"].hp == 25
        assert "HIT Brute -5 → 25/30 one-handed 11 vs Might 12 · d8 5" in screen.panel("log")
        assert "Brute -5 → 25/30" in screen.panel("bar")
        await screen.press("L")
        assert "d20[@11] vs Might 12. Hit." in screen.panel("steps")


@synchronous
async def test_table_dice_are_asked_for_one_roll_at_a_time(duel):
    duel.do("house dice=table")
    async with playing(duel) as screen:
        await screen.press("ab", "<enter>")
        assert "Tara needs 11 or less" in screen.panel("bar")
        await screen.press("21", "<enter>")
        assert "d20 has no 21" in screen.panel("bar")
        await screen.press("<ctrl+u>", "4", "<enter>")
        assert "Tara to hit: 4 hit ▶a Tara rolls d8 for damage" in screen.panel("bar")
        assert screen["Brute"].hp == 30
        await screen.press("6", "<enter>")
        assert screen["Brute"].hp == 24


@synchronous
async def test_picking_an_ally_first_attacks_out_of_turn(duel):
    async with playing(duel) as screen:
        await screen.press("n", "aca15 4", "<enter>")
        assert "HIT Tara -4 → 16/20 by Rat 1" in screen.panel("log")
        assert (screen["Tara"].hp, duel.fight.acting.name) == (16, "Brute")


@synchronous
async def test_a_comma_picks_another_target(duel):
    async with playing(duel) as screen:
        await screen.press("db,c,d2", "<enter>")
        assert [screen[name].hp for name in ("Brute", "Rat 1", "Rat 2")] == [28, 1, 1]


@synchronous
async def test_an_offer_takes_one_key_and_blocks_nothing(duel):
    async with playing(duel) as screen:
        await screen.press("n", "aa15 4", "<enter>")
        assert "1 Tara: Shield Sunder" in screen.panel("bar")
        await screen.press("1")
        assert (screen["Tara"].hp, screen["Tara"].die("shield")) == (20, 0)
        await screen.press("un")
        assert (screen["Tara"].hp, duel.fight.acting.name) == (16, "Rat 1")


@synchronous
async def test_cleave_is_offered_and_asks_for_its_target(duel):
    async with playing(duel) as screen:
        await screen.press("ac5 8", "<enter>", "1d5 8", "<enter>")
        assert [screen[name].status for name in ("Rat 1", "Rat 2")] == ["down", "down"]


@synchronous
async def test_the_options_menu_runs_a_move(duel):
    async with playing(duel) as screen:
        await screen.press("o1b3 11 4 6", "<enter>")
        assert screen["Brute"].hp == 20


@synchronous
async def test_a_typo_keeps_the_line_and_suggests(duel):
    async with playing(duel) as screen:
        await screen.press(":damage Brutte 5", "<enter>")
        assert "Did you mean Brute?" in screen.panel("bar")
        await screen.press(*["<left>"] * 3, "<backspace>", "<enter>")
        assert screen["Brute"].hp == 25


@synchronous
async def test_the_bar_completes_and_recalls(duel):
    async with playing(duel) as screen:
        await screen.press(":dam", "<tab>", "br", "<tab>", "4", "<enter>", ":", "<up>", "<enter>")
        assert screen["Brute"].hp == 22


@synchronous
async def test_the_palette_finds_a_command(duel):
    async with playing(duel) as screen:
        await screen.press("<ctrl+p>", "flee", "<enter>", "b", "<enter>")
        assert screen["Brute"].status == "fled"


@synchronous
async def test_the_mouse_selects_and_picks(duel):
    async with playing(duel) as screen:
        await screen.click("Brute", "foes")
        assert "30/30" in screen.panel("detail")
        await screen.click("damage", "bar")
        await screen.click("Rat 2", "order")
        await screen.press("1", "<enter>")
        assert screen["Rat 2"].hp == 2


@synchronous
async def test_the_log_scrolls_back(duel):
    duel.do(*["damage Brute 0"] * 30)
    async with playing(duel) as screen:
        assert "Tara joins" not in screen.panel("log")
        await screen.press(*["<pageup>"] * 12)
        assert "Tara joins" in screen.panel("log")


@synchronous
async def test_a_pack_of_thirty_fits_a_small_screen(table):
    table.do(TARA, "add 30 Rat hd=1 hp=3", "start @ 5")
    async with playing(table, SMALL) as screen:
        assert screen.panel("foes").count("3/3") == 30
        await screen.press("d2e2", "<enter>")
        assert screen["Rat 30"].hp == 1


@synchronous
async def test_a_character_is_made_in_the_form_and_a_mistake_is_named(table):
    async with playing(table, SMALL) as screen:
        await screen.press("P", "Zo'ra", "<tab>", "war", "<tab>", "syl", "<tab>", "99", "<ctrl+s>")
        assert "Level: '99' is not a whole number from 1 to 20" in screen.panel("foot")
        await screen.press("3", *["<tab>"] * 6, "18", "<tab>", "grea,lea", "<ctrl+s>")
        sheet = screen["Zo'ra"].sheet
        assert (sheet.vocation, sheet.race, sheet.level, sheet.gear) == ("warlord", "sylvoi", 3, ("great", "leather"))
        await screen.press("<down>", "e", "<tab>", "7", "<ctrl+s>")
        assert (screen["Zo'ra"].hp, screen["Zo'ra"].max_hp) == (7, 18)


@synchronous
async def test_quitting_mid_round_resumes_exactly_there(campaign, duel):
    async with playing(duel) as screen:
        await screen.press("cbstunned 2", "<enter>", "nnu")
        shown = [screen.panel(name) for name in ("order", "party", "foes", "log")]
        await screen.press("q")
    async with running(tracker_app(opening.resume(Campaign(campaign.home)))) as screen:
        assert [screen.panel(name) for name in ("order", "party", "foes", "log")] == shown
        await screen.press("U")
        assert screen.session.fight.acting.name == "Rat 1"


@synchronous
async def test_the_end_shows_a_summary_and_the_party_goes_on(duel):
    async with playing(duel) as screen:
        await screen.press("da5", "<enter>", ":damage foes 99", "<enter>")
        assert "End the fight" in screen.panel("bar")
        await screen.press("E")
        assert "Victory" in screen.text
        assert "Tara 15/20 36 5" in screen.panel("body")
        await screen.press("<escape>", "1", "b", "rest an", "<enter>")
        assert screen.session.file.path != duel.path
        assert [each.name for each in screen.session.fight.present()] == ["Tara"]
        assert screen["Tara"].hp > 15


@synchronous
async def test_settings_are_changed_in_the_app_and_persist(campaign, duel):
    async with playing(duel) as screen:
        await screen.press(",", "monster", "<enter>", "2", ",", "theme", "<enter>", "nord", "<enter>")
        assert duel.fight.settings["monster_damage"] == "flat"
    again = opening.new_fight(Campaign(campaign.home))
    assert (again.fight.settings["monster_damage"], tracker_app(again).theme) == ("flat", "nord")


@synchronous
async def test_keys_can_be_remapped(home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys]\nnext = "space"\natack = "z"\n')
    table = Table(Campaign(home))
    table.do(TARA, "add Brute hd=1", "start @ 5")
    async with playing(table) as screen:
        assert "Did you mean attack?" in screen.panel("bar")
        await screen.press("n")
        assert table.fight.acting.name == "Tara"
        await screen.press(" ")
        assert table.fight.acting.name == "Brute"


@synchronous
async def test_a_failed_save_is_told_at_once_and_can_go_elsewhere(duel, tmp_path):
    duel.path.chmod(0o444)
    async with playing(duel) as screen:
        await screen.press("db5", "<enter>")
        assert "NOT SAVED" in screen.lines[0]
        await screen.press("q")
        assert "This fight is not saved" in screen.text
        await screen.press("1", "rescued.toml", "<enter>")
        assert "NOT SAVED" not in screen.text
    assert FightFile.open(tmp_path / "rescued.toml").history.fight == duel.fight


@synchronous
async def test_a_step_from_the_shell_appears(duel):
    async with playing(duel) as screen:
        assert shell("do", duel.path, "damage Brute 9").returncode == 0
        await screen.until("21/30")
        assert "changed by another program" in screen.panel("bar")


@synchronous
async def test_markup_and_control_characters_stay_text(table):
    table.do('pc "a[/]b" mystic hp=5', 'add "[red]\x1b[2JRat" hd=1', "note a[/]b: [b]\x07")
    async with playing(table) as screen:
        for keys in (["<down>"], ["o"], ["<escape>", "e"], ["<escape>", "S"], ["<escape>", "l"], ["<ctrl+r>"]):
            await screen.press(*keys)
            assert "a[/]b" in screen.text
            assert not set(screen.text) & {"\x1b", "\x07"}


@pytest.mark.parametrize("size", [(1, 1), (10, 4), (30, 9), (300, 8), (24, 90)])
@synchronous
async def test_every_screen_survives_any_size(duel, size):
    async with playing(duel, size) as screen:
        for key in "ao?/PelRS,b":
            await screen.press(key)
            await screen.press("<escape>")
        await screen.press("db7", "<enter>")
        assert screen["Brute"].hp == 23


@synchronous
async def test_a_monster_can_be_added_in_the_plural(table):
    async with playing(table) as screen:
        await screen.press("m2 jumping beans", "<enter>")
        assert [each.name for each in table.fight.present()] == ["Jumping Bean 1", "Jumping Bean 2"]


@synchronous
async def test_a_small_screen_shows_everyones_hp_before_anyones_supplies(table):
    table.do("party sample", "pc Oda mystic hp=7", "pc Bex mystic hp=8", "add Ogre hd=3", "start", "damage Kel 99")
    async with playing(table, SMALL) as screen:
        assert all(each in screen.panel("party") for each in ("22/22", "27/27", "DOWN", "15/15", "7/7", "8/8"))


@synchronous
async def test_every_step_from_the_shell_appears(duel):
    async with playing(duel) as screen:
        for hp in (29, 28):
            Table(duel.session.campaign, file=FightFile.open(duel.path)).do("damage Brute 1")
            await screen.until(f"{hp}/30")
        assert screen["Brute"].hp == 28


@synchronous
async def test_a_move_is_kept_when_its_target_is_typed(duel):
    async with playing(duel) as screen:
        await screen.press("o1", "<tab>", "bru", "<tab>", "<enter>")
        assert duel.session.history.last.command == "attack Tara Brute power-attack"


@pytest.mark.parametrize("name", ["Tara:", "_", "a", "x _ y", "party"])
@synchronous
async def test_a_menu_acts_on_its_own_subject_whatever_the_name(table, name):
    table.do(TARA, f'add "{name}" hd=1')
    async with playing(table) as screen:
        await screen.press(
            "<down>", "o", "note", "<enter>", "limps", "<enter>", "<up>", "<down>", "o", "remove", "<enter>"
        )
        assert [(each.name, each.notes) for each in table.fight.present()] == [("Tara", ("limps",))]


@synchronous
async def test_a_name_is_never_split_to_find_a_class(table):
    async with playing(table) as screen:
        await screen.press("P", "Sir Mystic", "<ctrl+s>")
        assert "Class is needed" in screen.panel("foot")
    table.refuses("pc Tara warlrd", "Did you mean warlord?")


@synchronous
async def test_the_game_changes_only_between_fights(campaign, duel):
    async with playing(duel) as screen:
        await screen.press(",", "game", "<enter>", "2")
        assert ("End this fight first" in screen.text, campaign.settings.rules) == (True, "planet-fantasy")
        await screen.press("<escape>", "E", "<escape>", ",", "game", "<enter>", "2")
        assert screen.session.game.id == campaign.settings.rules == "rbf"


@synchronous
async def test_a_pack_takes_the_players_faces_and_next_goes_on_past_it(table):
    table.do(TARA, "add 3 Rat hd=1 damage=2", "add Ogre hd=1", "start @ 20", "condition rat 3 prone 1", "next")
    async with playing(table) as screen:
        await screen.press("pa18 3", "<enter>")
        assert (screen["Tara"].hp, table.fight.acting.name) == (18, "Rat 3")
        assert "by Rat 1" not in screen.panel("log")
        await screen.press("n")
        assert (table.fight.acting.name, screen["Rat 3"].conditions) == ("Ogre", ())
        await screen.press("nnn")
        assert (table.fight.round, table.fight.acting.name) == (2, "Rat 2")


@synchronous
async def test_each_table_prompt_says_what_came_before_and_what_it_is_for(table):
    table.do(TARA, 'add Hag hd=1 attacks="claws 3, bite 2"', "start @ 20", "house dice=table")
    async with playing(table) as screen:
        await screen.press("aa")
        assert "2 attacks: any hit 64%" in screen.panel("bar")  # With the shield, 12 faces in 20 defend.
        await screen.press("<enter>", "15", "<enter>")
        assert "claws: 15 is hit ▶a Tara needs 12 or less to defend against Hag, bite" in screen.panel("bar")


@synchronous
async def test_everyday_words_for_gear_and_the_start_of_a_move_are_understood(table):
    table.do(
        "pc Oda warlord might=12 hp=9 gear=sword+1,leather-jack moves=power-attack", "add Brute hd=1 hp=30", "start @ 1"
    )
    async with playing(table) as screen:
        await screen.press("abpow 3 11 4 6", "<enter>")
        assert (screen["Oda"].sheet.gear, screen["Brute"].hp) == (("one-handed+1", "leather"), 19)


@synchronous
async def test_the_between_fights_menu_comes_back_after_each_chore(duel):
    duel.do("damage Tara 5", "end")
    async with playing(duel) as screen:
        await screen.press("b", "rest an", "<enter>", "sit", "<enter>", "a", "<enter>")
        assert (screen["Tara"].hp > 15, screen["Tara"].benched) == (True, True)
        assert "Bring Tara back" in screen.panel("body")
        await screen.press("<escape>")
        assert screen.app.tracker.in_front


@synchronous
async def test_a_menu_is_clicked_and_escape_steps_back(duel):
    async with playing(duel) as screen:
        await screen.press(",")
        await screen.click("dice", "menu")
        assert "2 table" in screen.panel("menu")
        await screen.press("<escape>")
        assert "theme" in screen.panel("menu")
        await screen.click("Tara", "order")
        assert (screen.app.tracker.in_front, screen.app.tracker.selected) == (True, None)


@synchronous
async def test_the_foot_shows_the_keys_that_apply_and_others_say_why_not(duel):
    async with playing(duel) as screen:
        assert "x clear" not in screen.lines[-1]
        await screen.press("x")
        assert "Nobody has a condition" in screen.panel("bar")
        await screen.press("cbprone", "<enter>")
        assert "x clear" in screen.lines[-1]


@synchronous
async def test_a_key_in_the_help_can_be_clicked(duel):
    async with playing(duel) as screen:
        await screen.press("?")
        await screen.click("n next", "body")
        assert duel.fight.acting.name == "Brute"


@synchronous
async def test_a_command_typed_over_the_summary_is_not_lost(duel):
    async with playing(duel) as screen:
        await screen.press(":damage foes 99", "<enter>", "E", ":note a ghost was seen", "<enter>")
        assert screen.session.history.last.verb == "note"


@synchronous
async def test_the_summarys_columns_hold_a_long_word_or_number(running):
    running.do("surrender Rat 1", "flee Rat 2", "set Tara max_hp=1000 hp=1000")
    async with playing(running, SMALL) as screen:
        await screen.press("S")
        cells = (" HP Dealt", "1000/1000     0", "surrendered     0", "fled     0")
        ends = {next(line.index(cell) + len(cell) for line in screen.lines if cell in line) for cell in cells}
        assert len(ends) == 1

"""A GM's own fight on the screen: a pet, a troll, a drake, a charmed character and reinforcements."""

import threading

import pytest

from pf_tracker.forecast import odds
from tests.ui.driver import SMALL, playing, synchronous


@pytest.fixture
def lair(table):
    """Tags: a Ann, b Bo, c Cy, d Fang, e the Drake, whose turn it is, and f the Troll."""
    table.do(*(f"pc {name} mystic hp=30" for name in ("Ann", "Bo", "Cy")), "add Fang hd=2 hp=9 side=party")
    breath = "breath 8 fire save finesse for half recharge 5"
    table.do(
        f'add Drake hd=1 hp=30 immune=fire resists=cold attacks="bite d10, 2 claws d4 save might or prone, {breath}"'
    )
    table.do("add Troll hd=1 hp=20 regenerates=3 stopped_by=fire", "when round 2 do add 2 Ghoul hd=1")
    table.do("start @ 20 20 20 20")
    return table


@synchronous
async def test_a_breath_on_three_characters_takes_at_most_eight_keys(lair):
    async with playing(lair, SMALL) as screen:
        assert "1 Breath" in screen.panel("bar")
        hurt = lambda: all(screen[name].hp in (22, 26) for name in ("Ann", "Bo", "Cy"))  # noqa: E731
        assert await screen.keys_needed(hurt, "1a,b,c") <= 8


@synchronous
async def test_with_the_players_own_dice_on_a_sheet_it_still_does(lair):
    lair.do("house dice=table")
    async with playing(lair, SMALL) as screen:
        assert await screen.keys_needed(lambda: screen["Cy"].hp < 30, "1a,b,c", "<enter>", "<tab>") <= 8


@synchronous
async def test_regeneration_and_burning_take_no_key_but_next(lair):
    lair.do("damage Troll 10", "condition Troll bleeding damage=1")
    async with playing(lair, SMALL) as screen:
        assert await screen.keys_needed(lambda: screen["Troll"].hp == 12, "n") == 1


@synchronous
async def test_reinforcements_are_in_plain_sight_and_take_one_key(lair):
    async with playing(lair, SMALL) as screen:
        await screen.press("NN")
        assert "CUE" in screen.lines[0]
        assert "g CUE In round 2: Bring in 2 Ghoul" in screen.panel("bar")
        assert await screen.keys_needed(lambda: len(lair.fight.standing("foes")) == 4, "g") == 1
        await screen.press("uG")
        assert (len(lair.fight.standing("foes")), "CUE In round 2" in screen.panel("bar")) == (2, False)


@synchronous
async def test_a_cue_with_nobody_to_act_on_says_so_and_leads_with_the_key_that_skips_it(table):
    table.do("pc Ann warlord", "add 2 Imp hd=1 hp=4", "when first down do flee foes", "start", "damage Imp 1 9")
    async with playing(table, SMALL) as screen:
        assert "g CUE" in screen.panel("bar")
        await screen.press(":damage Imp 2 9", "<enter>")
        assert "G CUE" in screen.panel("bar")
        assert "matches nobody" in screen.panel("bar")
        await screen.press("G")
        assert not table.fight.due


@synchronous
async def test_the_acting_monsters_attacks_and_abilities_are_in_view_on_a_small_screen(lair):
    async with playing(lair, SMALL) as screen:
        shown = screen.panel("detail").lower()
        assert [
            word for word in ("d10", "claws ×2", "prone", "half", "recharge", "immune", "cold") if word not in shown
        ] == []


@synchronous
async def test_any_monsters_whole_block_is_a_key_away(lair):
    async with playing(lair, SMALL) as screen:
        await screen.press("i")
        assert "On a hit, save with Might or be prone" in screen.panel("body")
        await screen.press("f")
        assert "Regenerates 3 HP" in screen.panel("body")
        await screen.press("<escape>", "/")
        assert screen.panel("list").startswith("Fang 2 HD Drake 1 HD Troll 1 HD")


@synchronous
async def test_sides_secrets_and_temporary_hp_show_on_the_cards(lair):
    lair.do("set Ann temp_hp=4", "condition Bo cursed secret")
    async with playing(lair) as screen:
        await screen.press(":options Cy", "<enter>", "fight for", "<enter>")
        assert all(text in screen.panel("party") for text in ("+4 temp HP", "cursed (secret)", "ally"))
        assert ("Cy" in screen.panel("foes"), "with the foes" in screen.panel("foes")) == (True, True)
        await screen.press("aca", "<enter>")
        assert lair.session.history.last.command == "attack Cy Ann"


@synchronous
async def test_the_detail_pane_says_what_each_player_must_roll(lair):
    lair.do("set Bo might=14")
    async with playing(lair) as screen:
        assert "To defend Ann ≤9 Bo ≤13 Cy ≤9" in screen.panel("detail")


@pytest.mark.parametrize(
    ("shout", "hp"),
    [("miss", 20), ("missed", 20), ("hit 4", 16), ("crit, two", 14), ("hit for 9", 11), ("crit for ten", 10)],
)
@synchronous
async def test_a_result_is_typed_as_it_was_shouted(lair, shout, hp):
    lair.do("turn Fang")
    async with playing(lair) as screen:
        await screen.press("af")
        await screen.press(shout, "<enter>")
        assert (screen.app.tracker.resting, screen["Troll"].hp) == (True, hp)


@synchronous
async def test_a_technick_picks_its_target_by_tag(table):
    table.do("pc Ila mystic level=5 hp=9 technicks=force-grip", "add 2 Rat hd=1 hp=30", "start @ 1")
    async with playing(table) as screen:
        await screen.press("o", "force grip", "<enter>", "c", "<enter>")
        assert table.session.history.last.command == 'cast Ila force-grip "Rat 2"'


@synchronous
async def test_slow_odds_follow_the_preview_and_hold_up_no_key(lair, monkeypatch):
    let_go, work_out = threading.Event(), odds.attack_odds

    def slowly(decide, target):
        if threading.current_thread() is not threading.main_thread():
            let_go.wait(20)
        return work_out(decide, target)

    monkeypatch.setattr("pf_tracker.ui.widgets.outlook._WORTH_WAITING_FOR", -1)
    monkeypatch.setattr(odds, "attack_odds", slowly)
    async with playing(lair) as screen:
        await screen.press("aabite")
        assert ("Ann needs 9 or less" in screen.panel("bar"), "%" in screen.panel("bar")) == (True, False)
        let_go.set()
        await screen.until("Hit 55%")


@synchronous
async def test_the_end_of_a_fight_is_not_offered_blindly(running):
    running.do("when round 3 do add Ghoul hd=2", "damage foes 99", "side Gor foes")
    async with playing(running) as screen:
        await screen.press("1")
        assert running["Gor"]["side"] == "party"
        assert "End the fight (a cue waits for round 3)" in screen.panel("bar")


@synchronous
async def test_attacks_that_are_cut_down_to_fit_are_still_punctuated(lair):
    async with playing(lair, SMALL) as screen:
        assert "or prone. Breath 8 fire, save finesse for half, recharge 5. Immune" in screen.panel("detail")


@synchronous
async def test_a_blocked_cue_is_freed_when_the_monsters_file_is_mended(table):
    path, entry = table.session.library.folder / "mine.toml", '[[monster]]\nname = "Zorblat"\nhd = {}\n'
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(entry.format(2))
    table.do("pc Ann warlord", "add Imp hd=1", "when round 1 do add Zorblat", "start")
    path.write_text(entry.format("["))
    table.session.library.refresh()
    async with playing(table, SMALL) as screen:
        assert "G CUE" in screen.panel("bar")
        path.write_text(entry.format(10))
        await screen.until("Read the content folder again")
        await screen.press("<down>")
        assert "g CUE" in screen.panel("bar")

"""Making characters by the book and spending their picks, by keys alone."""

from tests.rules.planet_fantasy.arena import SCORES
from tests.ui.driver import SMALL, keys_of, playing, synchronous

TAB, ENTER, SAVE, ROLL, ESC = "<tab>", "<enter>", "<ctrl+s>", "<ctrl+r>", "<escape>"


def on_offer(screen):
    return list(screen.app.screen.filling.current.options())


@synchronous
async def test_the_players_own_dice_make_a_whole_character_in_under_eighty_keys(table):
    table.do("house dice=table")
    scores = ["PAnn", ROLL, "15", TAB, "14", TAB, "8", TAB, "9", TAB, "10", TAB]
    rest = ["cun,mig", TAB, TAB, "per", TAB, "war", TAB, "cl,sen,j", TAB, "ath,tac,rid,rid,ste,perc", SAVE]
    assert len(keys_of(*scores, *rest)) < 80
    async with playing(table, SMALL) as screen:
        await screen.press(*scores)
        assert "2d6+2" in screen.text
        await screen.press(*rest)
        assert "d10 for Ann's HP" in screen.text
        await screen.press("7", ENTER, "1 2 3", ENTER)
    assert [table.combatant("Ann").sheet.score(score) for score in SCORES] == [9, 13, 15, 10, 10]
    assert (table["Ann"]["max_hp"], table["Ann"]["resources"]["tals"], table["Ann"]["picks"]) == (11, 60, {})


@synchronous
async def test_the_scores_that_are_seen_are_the_ones_that_are_kept(table):
    async with playing(table) as screen:
        await screen.press("PAnn", TAB, "war", ROLL)
        seen = [int(screen.app.screen.filling.changes()[score]) for score in SCORES]
        await screen.press("cun,rea", SAVE)
    assert [table.combatant("Ann").sheet.score(score) for score in SCORES] == [seen[4], *seen[1:4], seen[0]]


@synchronous
async def test_by_the_book_only_legal_picks_are_offered_or_taken(table):
    async with playing(table) as screen:
        await screen.press("PAnn", TAB, "war", TAB, "per", ROLL, *[TAB] * 5, "rid,rid,")
        assert "2 of 6" in screen.text
        assert "riding" not in on_offer(screen)
        await screen.press("ste,perc,")
        assert on_offer(screen) == ["acrobatics", "athletics", "performance-dance", "tactics"]
        await screen.press("thievery", SAVE)
        assert "does not allow thievery" in screen.panel("foot")
    assert not table.fight.order


@synchronous
async def test_a_level_offers_its_picks_one_key_away(table):
    table.do("pc Kel gladiator race=shou training=bow skills=riding,riding,stealth,survival", "level Kel")
    async with playing(table, SMALL) as screen:
        assert "Kel's picks" in screen.panel("bar")
        await screen.click("Kel's picks", "bar")
        await screen.press("rid,")
        assert "2 of 2" in screen.text
        await screen.press(SAVE)
        assert "Kel's picks" not in screen.panel("bar")
    assert table.combatant("Kel").sheet.skills.count("riding") == 3


@synchronous
async def test_the_log_names_the_score_beside_each_die_of_a_level(table):
    table.do("pc Kel gladiator might=14", "level Kel @ 3 1 2 3 17 5 6 7")
    async with playing(table) as screen:
        assert "Might 14: d20 17" in screen.panel("log")


@synchronous
async def test_what_the_forms_made_survives_a_fix_of_an_earlier_step(table):
    table.do("pc Kel gladiator hp=20", "damage Kel 3")
    async with playing(table) as screen:
        await screen.press("PBex", TAB, "war", *[TAB] * 9, "bow,shi", SAVE)
        await screen.press(":picks Bex", ENTER, "cl,", TAB, "rid,rid", SAVE)
        await screen.press("PAnn", TAB, "war", ROLL, "cun,rea", SAVE)
    made = [(table.combatant(name).sheet, table[name]["max_hp"]) for name in ("Ann", "Bex")]
    table.do("fix 2 damage Kel 5")
    assert [(table.combatant(name).sheet, table[name]["max_hp"]) for name in ("Ann", "Bex")] == made
    assert (table["Kel"]["hp"], table["Bex"]["picks"]) == (15, {"skills": 7, "moves": 2})


@synchronous
async def test_four_characters_are_made_equipped_levelled_and_printed_without_a_command(table, campaign):
    classes = {"Ann": "warlord", "Bex": "gladiator", "Cal": "mystic", "Dax": "scientist"}
    first_choice = ["<down>", ENTER]

    async def spend_all(screen):
        """It takes whatever is put forward, as someone would who has not read the book."""
        filling = screen.app.screen.filling
        for line in filling.shown[filling.shown.index(filling.current) :]:
            while (advice := filling.advice(line)).spent < advice.picks:
                place = next(place for place, name in enumerate(on_offer(screen)) if name in advice.choices)
                await screen.press(*["<down>"] * place, *first_choice)
            await screen.press(TAB)
        await screen.press(SAVE)

    async with playing(table) as screen:
        for name, vocation in classes.items():
            await screen.press(f"P{name}", TAB, vocation[:3], TAB, "sho", ROLL, *[TAB] * 4)
            await spend_all(screen)
            await screen.press("light", ENTER, ESC)
        await screen.press("b", "gain a level", ENTER, "a,b,c,d", ENTER)
        for name in classes:
            await screen.press(f"{name}'s picks", ENTER)
            await spend_all(screen)
        await screen.press(ESC, "ia", ENTER, "P2")
        assert "The page is written" in screen.text
    for name in classes:
        assert (table.combatant(name).sheet.level, table[name]["picks"]) == (2, {})
        assert list(table.session.game.sheets.character_values(table.combatant(name))["gear"]) == ["light"]
    (page,) = campaign.home.rglob("*.html")
    assert all(name in page.read_text(encoding="utf-8") for name in classes)

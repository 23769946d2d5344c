from tests.ui.driver import SMALL, playing, synchronous

LIST = "Moth: 1 HD, bite d4\nH[/]g: HD 4, Att touch (1d4) + drain\nImp: HD -1\nLeviath: 2 HD\nNewt: 2 HD"


def ratings(table, *names):
    return [(block := table.session.library.monster(name)) and block.hd for name in names]


@synchronous
async def test_an_import_is_reviewed_unticked_saved_and_taken_back(table, tmp_path):
    (tmp_path / "swamp.txt").write_text(LIST)
    async with playing(table, SMALL) as screen:
        await screen.press(":import swamp.txt", "<enter>")
        rows = screen.panel("list")
        assert "3 monsters ticked" in rows
        assert "[x] Moth 1 bite d4 [x] H[/]g 4 touch d4 drain" in rows
        assert "! Imp HD: '-1' is not a number. [ ] Leviath 2 already there," in rows
        assert ratings(table, "moth", "newt") == [None, None]
        await screen.press(" ", "<tab>", "<tab>", " ", "<enter>")
        assert "Imported 3 monsters" in screen.text
        assert ratings(table, "moth", "h[/]g", "leviath", "newt") == [None, 4, 2, 2]
        await screen.press("<escape>", ":unimport", "<enter>", "1")
        assert ratings(table, "moth", "h[/]g", "leviath", "newt") == [None, None, 11, None]


@synchronous
async def test_escape_saves_nothing_and_goes_back_to_the_pasted_text(table):
    async with playing(table) as screen:
        await screen.paste(LIST)
        await screen.press("<ctrl+s>", "<ctrl+a>", "<enter>")
        assert "Nothing is ticked." in screen.text
        await screen.press("<escape>")
        assert "Imp: HD -1" in screen.text
        assert not list(table.session.library.folder.rglob("*.toml"))


@synchronous
async def test_the_gm_names_the_encoding_and_the_columns_by_eye(table, tmp_path):
    (tmp_path / "liste.csv").write_bytes("TW;Wesen;Biss\n2;Söldner;1d6".encode("cp850"))
    async with playing(table) as screen:
        await screen.press(":import liste.csv", "<enter>")
        assert "3 DOS, western (cp850) Söldner" in screen.panel("body")
        await screen.press("3")
        assert "Which column holds the name? ▶1 TW 2 2 Wesen Söldner" in screen.panel("body")
        await screen.press("2", "1", "<ctrl+o>", "damage", "<enter>", "3")
        assert "[x] Söldner 2 d6" in screen.panel("list")
        await screen.press("<enter>")
        assert ratings(table, "söldner") == [2]


@synchronous
async def test_a_long_list_is_read_behind_a_progress_bar(table, tmp_path):
    (tmp_path / "zoo.txt").write_text(
        "\n".join(f"Beast {number}: AC 5, HD 2, Att bite (1d6)" for number in range(1000))
    )
    async with playing(table) as screen:
        await screen.paste(f"'{tmp_path / 'zoo.txt'}'\n\n")
        await screen.press("<ctrl+s>")
        await screen.until("1,000 monsters ticked")
        await screen.press("999", "<ctrl+a>", "<enter>")
        assert ratings(table, "beast 998", "beast 999") == [2, None]


@synchronous
async def test_random_tables_go_through_the_same_review(table):
    async with playing(table, SMALL) as screen:
        await screen.paste("| d2 | Day | Night | Dusk |\n|-|-|-|-|\n| 1 | Sun | F[/]g | Bats |\n| 2 | Rain | Owl | |")
        await screen.press("<ctrl+s>")
        rows = screen.panel("list")
        assert "2 tables ticked · 1 left out" in rows
        assert "[x] Night d2 1 F[/]g · 2 Owl" in rows
        assert "! Dusk there is a gap after row 1" in rows
        await screen.press(" ", "<enter>")
        assert "Imported 1 table " in screen.text
        assert {"day", "night"} & set(table.session.library.tables) == {"night"}

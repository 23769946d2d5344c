"""The bestiary screen, and the forecast beside the fight."""

from tests.ui.driver import SMALL, playing, synchronous

TARA = "pc Tara warlord might=12 finesse=12 hp=20 gear=one-handed"
ILA = "pc Ila mystic might=8 hp=6 gear=one-handed"


@synchronous
async def test_a_typo_finds_the_monster_and_enter_offers_to_add_it(table):
    async with playing(table, SMALL) as screen:
        await screen.press("/plnther")
        assert "estimate" in screen.panel("page")
        await screen.press("<enter>", "3", "<enter>")
        assert [each.name for each in table.fight.present()] == ["Planther 1", "Planther 2", "Planther 3"]


@synchronous
async def test_a_monster_without_numbers_asks_for_its_hd(table):
    table.session.library.keep(table.session.game.sheets.stat_block(name="Titarian"))
    async with playing(table) as screen:
        await screen.press("/titarian", "<enter>", "5", "<enter>")
        assert screen["Titarian"].ap == 4


@synchronous
async def test_it_says_what_each_character_needs_and_who_cannot_hurt_it(table):
    table.do(TARA, ILA)
    async with playing(table, SMALL) as screen:
        await screen.press("/rockworm")
        # 4 HD against level 1 adds 3. Its 4 AP stops all of a d4.
        assert "Tara ≤8 40% ≤8 40%" in screen.panel("page")
        assert "Ila ≤4 20% ≤4 20% criticals only" in screen.panel("page")


@synchronous
async def test_filters_and_rules(table):
    async with playing(table) as screen:
        await screen.press("/hd:11+")
        assert screen.panel("list") == (
            "Butor Voidmaw 11 HD Leviath 11 HD Ring Gate Colossus 12 HD Undying Autarch 12 HD Unhoused Mind 12 HD"
        )
        await screen.press("<ctrl+u>", "cleave")
        assert "attack another" in screen.panel("page")


@synchronous
async def test_a_monster_is_made_edited_and_copied(table):
    library = table.session.library
    async with playing(table, SMALL) as screen:
        await screen.press("/", "<ctrl+n>", "Dust Hag", "<tab>", "4", "<ctrl+s>")
        assert "AP 3" in screen.panel("page")
        await screen.press("<ctrl+e>", *["<tab>"] * 3, "1", "<ctrl+s>")
        await screen.press("<ctrl+d>", "<tab>", "6", "<ctrl+s>")
        assert [(each.hd, each.ap) for each in map(library.monster, ("Dust Hag", "Dust Hag 2"))] == [(4, 1), (6, 1)]
        await screen.press("<ctrl+n>", "Planther", "<ctrl+s>")
        assert "has Planther already" in screen.panel("foot")


@synchronous
async def test_pasted_monsters_are_imported_forecast_and_fought(table):
    table.do(TARA)
    async with playing(table) as screen:
        await screen.paste("Name\tHD\r\nAsh Ghoul\t2\r\nPit Champion\t5\r\n")
        await screen.press("<ctrl+s>", "<enter>")
        await screen.press("<escape>", "f")
        assert "needs both a party and foes" in screen.panel("detail")
        await screen.press("mash", "<enter>")
        await screen.until("1,000 fights")
        alone = screen.panel("detail")
        await screen.press("m9 pit", "<enter>")
        await screen.until("HOPELESS")
        assert screen.panel("detail") != alone
        await screen.press("f", ":damage ash 2", "<enter>")
        assert screen["Ash Ghoul"].hp == screen["Ash Ghoul"].max_hp - 1


@synchronous
async def test_the_page_is_scrolled_and_edited_with_plain_keys(table):
    table.do("party sample")
    async with playing(table, (80, 16)) as screen:
        await screen.press("/leviath")
        assert "Quill" not in screen.panel("page")
        await screen.press("<tab>", *["<down>"] * 40)
        assert "Quill" in screen.panel("page")
        await screen.press("e")
        assert "Edit monster" in screen.text

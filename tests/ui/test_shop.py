"""The shop's screen, by keys alone. Prices are the book's."""

import pytest

from tests.table import Table
from tests.ui.driver import SMALL, playing, synchronous

OPEN = ("b", "shop", "<enter>")


@pytest.fixture
def town(table):
    table.do("pc Ann warlord might=10 hp=10 tals=110", "pc Bo mystic might=8 hp=5 tals=3 gear=light items=idol")
    return table


def purses(screen):
    return [member.left("tals") for member in screen.session.fight.characters()]


@synchronous
async def test_a_name_and_enter_buy_and_undo_takes_it_back(town):
    async with playing(town, SMALL) as screen:
        await screen.press(*OPEN, "harness", "<enter>", "rope", "<enter>", "<enter>")
        assert (purses(screen), screen["Ann"].ap) == ([110 - 50 - 1 - 1, 3], 1)
        assert "load 3 of 10" in screen.text
        assert "Ann buys rope for 1 tal." in screen.panel("foot")
        assert "Purse 58 tals" in screen.panel("carried")
        await screen.press("<ctrl+z>", "<tab>", "uu")
        assert (purses(screen), screen["Ann"].ap) == ([110, 3], 0)
        await screen.press("u")
        assert purses(screen) == [110, 3], "what was done before the shop opened stays"


@synchronous
async def test_what_is_too_dear_is_refused_on_the_spot(town):
    async with playing(town, SMALL) as screen:
        await screen.press(*OPEN, "<right>", "dagger", "<enter>")
        assert "That costs 12 tals, and Bo has 3." in screen.panel("foot")
        assert purses(screen) == [110, 3]


@synchronous
async def test_a_price_can_be_set_for_anything(town):
    async with playing(town, SMALL) as screen:
        await screen.press(*OPEN, "old map", "<enter>", "7", "<enter>", "leather", "=", "80", "<enter>")
        assert (purses(screen), screen["Ann"].ap) == ([23, 3], 2)
        assert "old map" in screen.panel("carried").lower()


@synchronous
async def test_selling_brings_half_or_what_is_agreed(town):
    async with playing(town, SMALL) as screen:
        await screen.press(*OPEN, "<right>", "<tab>", "<down>", "<enter>", "1")
        assert purses(screen) == [110, 3 + 6]
        await screen.press("<enter>", "1", "40", "<enter>")
        assert purses(screen) == [110, 49]
        assert screen.panel("carried") == "Purse 49 tals"


@synchronous
async def test_handing_over_and_splitting(town):
    async with playing(town, SMALL) as screen:
        await screen.press(*OPEN, "<tab>", "<enter>", "1", "11", "<enter>")
        assert purses(screen) == [110 - 11 + 6, 3 + 5]
        await screen.press("<enter>", "2", "5", "<enter>")
        assert purses(screen) == [100, 13]
        await screen.press("<right>", "<down>", "<down>", "<enter>", "hand", "<enter>")
        assert "idol" not in screen.panel("carried").lower()
        await screen.press("<left>")
        assert "idol" in screen.panel("carried").lower()


@synchronous
async def test_odd_names_and_an_ally_do_not_disturb_a_deal(table):
    table.do('pc "a[/]b c" warlord tals=9', "pc Bo mystic", "add Fang hd=1 side=party")
    table.do('give "a[/]b c" "2 keys for 5"', 'give "a[/]b c" 3 Moons as=great+1')
    async with playing(table, SMALL) as screen:
        await screen.press(*OPEN, "<tab>", "<enter>", "1", "<enter>")
        await screen.press("<down>", "<enter>", "hand", "<enter>", "<enter>", "hand", "<enter>", "<enter>", "<right>")
        assert screen.panel("carried") == "Purse 4 tals 3 Moons +1 2 keys for 5"


@pytest.mark.parametrize("rules", ["rbf", "snow-hack"])
@synchronous
async def test_a_game_without_prices_hands_things_over(campaign, rules):
    table = Table(campaign, rules)
    table.do("party sample")
    first, second, *_ = table.fight.characters()
    table.do(f'give "{first.name}" brass key')
    async with playing(table, SMALL) as screen:
        await screen.press("b", "hand", "<enter>", "<pagedown>", "<enter>", "1")
        assert "brass key" not in screen[first.name].sheet.items
        assert "brass key" in screen[second.name].sheet.items


@synchronous
async def test_a_pile_asks_how_many(town):
    town.do("give Ann 5 gems")
    async with playing(town, SMALL) as screen:
        await screen.press(*OPEN, "<tab>", "<down>", "<enter>", "1", "2", "<enter>", "40", "<enter>")
        assert "Ann sells 2 gems for 40 tals." in screen.panel("foot")
        await screen.press("<enter>", "hand", "<enter>", "1", "<enter>")
        assert (screen["Ann"].sheet.items, screen["Bo"].sheet.items) == (("2 gems",), ("idol", "1 of the gems"))


@synchronous
async def test_a_word_that_begins_with_u_undoes_nothing(town):
    async with playing(town, SMALL) as screen:
        await screen.press(*OPEN, "rope", "<enter>", "urn", "<enter>", "7", "<enter>")
        assert purses(screen) == [110 - 1 - 7, 3]
        assert "Ann buys urn for 7 tals." in screen.panel("foot")


@synchronous
async def test_a_deal_after_an_undo_is_still_told(town):
    async with playing(town, SMALL) as screen:
        await screen.press(*OPEN, "rope", "<enter>", "<ctrl+z>", "harness", "<enter>")
        assert "Ann buys harness for 50 tals." in screen.panel("foot")


@synchronous
async def test_typed_deals_say_what_changed_hands(town):
    async with playing(town, SMALL) as screen:
        await screen.press(":buy Ann rope", "<enter>")
        assert "Ann buys rope for 1 tal." in screen.text
        await screen.press(":give Bo rope from=Ann", "<enter>")
        assert screen.text.count("Ann hands Bo rope.") == 2, "in the log and in the bar"


@synchronous
async def test_the_card_marks_a_suit_that_is_not_worn(table):
    table.do("pc Ann warlord might=10 hp=10 gear=harness", "give Ann leather")
    async with playing(table, SMALL) as screen:
        facts = screen.session.game.presentation.facts(screen["Ann"])
        assert [fact.text for fact in facts if fact.label == "Gear"] == ["leather, harness (not worn)"]


@synchronous
async def test_a_giver_needs_no_share_for_themselves_and_a_number_can_begin_a_name(town):
    town.do("give party 110 tals each from=Ann", "give Bo 10 foot pole", "drop Bo 10 foot")
    async with playing(town, SMALL) as screen:
        assert (purses(screen), screen["Bo"].sheet.items) == ([0, 113], ("idol",))


@synchronous
async def test_the_shop_is_in_sight_however_much_needs_repair(table):
    table.do("party sample", *(f"pc Guard{number} warlord gear=leather" for number in range(9)))
    table.do(*(f"set Guard{number} leather=d4" for number in range(9)))
    async with playing(table, SMALL) as screen:
        await screen.press("b")
        assert "1 Shop" in screen.text

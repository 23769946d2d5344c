import pytest

from pf_tracker.fight.events import Unstashed
from pf_tracker.views.players.secrets import known_events, redacted
from tests.table import Table, shell
from tests.ui.driver import playing, synchronous

PARTY = ("pc Tara warlord", "pc Gor berserker")
WON = ("add Rat hd=1", "treasure 2d6 tals, idol, 1,000 tals, map; bone", "start", "damage Rat 99", "end")


def purses(table):
    return [table[name]["resources"].get("tals", 0) for name in ("Tara", "Gor")]


def test_money_is_rolled_as_it_is_split_and_is_given_once(table):
    table.do(*PARTY, *WON, "award party money @ 3 4")
    assert purses(table) == [504, 503]
    assert table.json()["treasure"] == ["idol", "map", "bone"]
    table.refuses("award party money", "one thing of the treasure")
    table.do("undo")
    assert purses(table) == [0, 0]
    assert len(table.json()["treasure"]) == 5


@pytest.mark.parametrize("rules", ["planet-fantasy", "rbf", "snow-hack"])
def test_a_thing_goes_to_one_character(campaign, rules):
    table = Table(campaign, rules)
    table.do("party sample", "treasure idol, idol")
    name = table.fight.characters()[0].name
    table.refuses("award party idol", "only money")
    table.do(f'award "{name}" idol')
    assert table.combatant(name).sheet.items.count("idol") == 1
    assert table.json()["treasure"] == ["idol"]


def test_a_slip_is_refused_as_it_is_written(table):
    table.do(*PARTY)
    table.refuses("treasure 5 tals, swordd", "sword")
    table.refuses("treasure ,", "name something")


def test_the_players_know_nothing_of_it(table):
    table.do(*PARTY)
    before = redacted(table.fight)
    for line in ("treasure idol, 5 tals", "forgo idol"):
        table.do(line)
        assert not known_events(table.session.history.last)
        assert redacted(table.fight) == before


def test_prepare_keeps_the_dice(table):
    table.do(*PARTY, *WON[:2], "prepare Nest")
    other = Table(table.session.campaign)
    other.do("encounter Nest")
    assert other.json()["treasure"] == ["2d6 tals", "idol", "1,000 tals", "map", "bone"]


@synchronous
@pytest.mark.parametrize("scene", [WON, (WON[1], "start", "end")])
async def test_one_key_splits_the_money_and_a_tag_gives_each_thing(table, scene):
    table.do(*PARTY, *scene)
    async with playing(table) as screen:
        await screen.press("1")
        assert 1002 <= sum(purses(table)) <= 1012
        await screen.press("2", "a", "u", "b", "-", "a")
        assert (list(table.combatant("Tara").sheet.items), list(table.combatant("Gor").sheet.items)) == (
            ["bone"],
            ["idol"],
        )
        assert "Who takes it" not in screen.text
        assert "Hand out" not in screen.text


@synchronous
async def test_a_defeat_offers_none(table):
    table.do(*PARTY, *WON[:3], "surrender party", "end")
    async with playing(table) as screen:
        assert "Split" not in screen.text


@synchronous
async def test_the_workbench_adds_it(table):
    table.do(*PARTY, WON[0], "prepare Nest")
    async with playing(table) as screen:
        await screen.press("W")
        await screen.press("t")
        await screen.press("40 tals, idol", "<enter>")
        assert table.session.library.encounters["nest"].treasure == ("40 tals, idol",)


def test_treasure_is_not_for_each(table):
    table.do("pc Gor gladiator")
    table.refuses("treasure 20 tals each", "leave out `each`")


def test_a_ruby_is_not_taken_for_the_ruby_ring(table):
    table.do("pc Gor gladiator", "give Gor 2 rubies, ruby ring", "treasure 2 rubies, ruby ring")
    table.do("sell Gor ruby for 50", "drop Gor ruby", "award Gor ruby")
    assert table["Gor"]["items"] == ["ruby ring", "1 of the rubies"]
    assert table.json()["treasure"] == ["1 of the rubies", "ruby ring"]


def test_a_name_with_its_kind_in_brackets_is_no_inert_item(table):
    table.do("pc Gor gladiator")
    table.refuses("treasure Fang [light+2]", "Fang as=light+2")
    table.refuses("treasure glands as=glow-oil [d8]", "leave out the brackets")


@pytest.mark.parametrize(
    ("words", "because"),
    [("swordd", "Did you mean sword"), ("rope from=Ann", "nobody's pack"), ("d6 tals @ 3", "leave out the @"),
     ("Fang of=light", "key"), ("Fang as=", "one kind"), ("as=light", "name something")],
)  # fmt: skip
def test_a_slip_is_refused_before_there_is_a_party(table, words, because):
    table.refuses(f"treasure {words}", because)


def test_a_find_keeps_what_it_was_read_as(table):
    table.do("treasure Fang as=light+2, letter to Gor, 2 daggers, 2d6x10 tals", *PARTY)
    table.do("award Tara fang", "award Tara letter", "award Gor daggers", "award Gor money @ 1 2")
    assert (table["Tara"]["gear"], table["Tara"]["items"]) == (["light+2"], ["letter to Gor"])
    assert (table["Gor"]["gear"], purses(table)) == (["light", "light"], [0, 30])


@synchronous
async def test_the_list_hands_out_the_find_that_was_chosen_and_a_fix_keeps_to_it(table):
    table.do(*PARTY, "treasure money, 5 tals", "start", "end")
    async with playing(table) as screen:
        await screen.press(":hand-out", "<enter>", "b")
        await screen.press(":fix 3 treasure bell, money, 5 tals", "<enter>", "<enter>")
    assert (table["Gor"]["items"], table.json()["treasure"]) == (["money"], ["bell", "5 tals"])


def test_what_give_hands_out_of_the_treasure_is_not_offered_again(table):
    table.do(*PARTY, *WON[:2], "give Gor idol", *WON[2:], "give party 1000 tals", "give Gor Map, bone")
    assert table.json()["treasure"] == ["2d6 tals"]


def test_a_gift_before_the_end_tells_the_players_nothing_of_the_treasure(table):
    table.do(*PARTY, "treasure 5 gems, 100 tals, +1 sword, idol", "start", "give Gor 2 gems, 100 tals, sword+1")
    assert not any(isinstance(event, Unstashed) for event in known_events(table.session.history.last))
    assert not redacted(table.fight).treasure
    table.do("give Tara 2 gems from=Gor", "end")
    assert table.json()["treasure"] == ["3 gems", "idol"]


@pytest.mark.parametrize("rules", ["planet-fantasy", "rbf"])
@pytest.mark.parametrize("verb", ["give", "award"])
def test_a_find_is_taken_in_parts(campaign, rules, verb):
    table = Table(campaign, rules)
    table.do(*(PARTY if rules == "planet-fantasy" else ("pc Tara", "pc Gor")), "treasure 5 gems, 3 swords")
    table.do(f"{verb} Tara 2 gems", f"{verb} Tara sword")
    assert table.json()["treasure"] == ["3 gems", "2 swords"]
    table.refuses("award Gor 4 gems", "only 3 gems")
    table.do(f"{verb} Tara 3 gems", f"{verb} Gor 1 sword", f"{verb} Gor sword")
    assert (table.json()["treasure"], table.combatant("Tara").sheet.items[0]) == ([], "5 gems")


def test_a_gift_to_each_counts_for_each(table):
    table.do(*PARTY, "treasure 5 gems, 2 swords", "give party 2 gems, sword each")
    assert table.json()["treasure"] == ["1 of the gems"]


def test_gear_that_the_book_no_longer_has_is_not_handed_out(table):
    table.do(*PARTY, "treasure leather")
    table.path.write_text(table.path.read_text("utf-8").replace('kind = "leather"', 'kind = "sealskin"'), "utf-8")
    told = shell("do", table.path, "award Gor leather")
    assert "no longer any gear called 'sealskin'" in told.stderr


def test_the_gm_alone_is_told_what_give_took_from_the_treasure(table):
    table.do(*PARTY, "treasure 5 gems, idol")
    assert "treasure" not in table.do("give Gor map")
    assert "Taken from the treasure: 2 gems. Left: 3 gems, idol." in table.do("give Gor 2 gems")
    assert not any("treasure" in getattr(event, "text", "") for event in known_events(table.session.history.last))
    assert "Taken from the treasure: 3 gems, idol. Left: nothing." in table.do("give Gor 4 gems, idol")


def test_a_sum_is_awarded_or_forgone_in_parts(table):
    table.do("pc Ann warlord", "pc Bo warlord", "treasure 100 tals, 2d6 tals")
    table.do("award Ann 30 tals", "award party 20 tals", "forgo 49 tals")
    assert table.json()["treasure"] == ["1 tal", "2d6 tals"]
    assert [table.combatant(name).left("tals") for name in ("Ann", "Bo")] == [40, 10]
    table.refuses("award Bo 2 tals", "has only 1 tal")


def test_a_sum_for_each_is_taken_for_each(table):
    table.do("pc Ann warlord", "pc Bo warlord", "treasure 50 tals, 50 tals, 50 tals, 200 tals")
    table.do("give party 50 tals each", "give Ann 5 tals")
    assert table.json()["treasure"] == ["50 tals", "200 tals"]


def test_shares_that_add_up_to_a_hoard_take_it(table):
    table.do("pc Ann warlord", "pc Bo warlord", "treasure 90 tals, 45 tals", "give party 45 tals each")
    assert table.json()["treasure"] == ["45 tals"]


@pytest.mark.parametrize("line", ["award Ann 100 tals", "forgo 100 tals", "award Ann 0 tals", "forgo d6x100 tals"])
def test_a_sum_is_never_taken_for_part_of_a_name(table, line):
    table.do("pc Ann warlord", "treasure 2d6x100 tals, 40 tals")
    table.refuses(line)


def test_a_word_that_fits_a_pile_and_another_thing_takes_neither(table):
    table.do("pc Ann warlord", "treasure 3 potions of luck, potion of flight")
    table.refuses("award Ann potion", "3 potions of luck, potion of flight")


def test_what_is_given_from_the_treasure_is_told_as_a_count(table):
    table.do("pc Ann warlord", "treasure 3 rations")
    assert "Taken from the treasure: 2 rations." in table.do("give Ann 2 rations")


@pytest.mark.parametrize(
    ("hoard", "line", "left"),
    [
        ("3 +1 daggers", "award Ann 1 dagger", ["2 +1 daggers"]),
        ("4 +1 daggers", "award Ann 2 daggers", ["2 +1 daggers"]),
        ("3 potions of luck", "award Ann potion", ["2 potions of luck"]),
        ("3 potions of luck", "award Ann luck", []),
        ("10 foot pole, 3 gems", "award Ann 10 foot", ["3 gems"]),
        ("3 rations", "give Ann ration", ["2 rations"]),
        ("3 credit chips", "award Ann credit chip", ["2 credit chips"]),
        ("500 dollar earrings", "award Ann earring", []),
        ("3 credit vouchers", "award Ann credit voucher", ["2 credit vouchers"]),
        ("3 credit chips", "give Ann 1 credit chip", ["2 credit chips"]),
        ("3 credit vouchers", "award Ann 1 credit voucher", ["2 credit vouchers"]),
        ("5 gp coins", "award Ann 2 gp coins", ["3 gp coins"]),
        ("500 credit lens", "give Ann 200 credit lens", ["500 credit lens"]),
        ("200 dollar sunglasses", "give Ann 50 dollar sunglasses", ["200 dollar sunglasses"]),
        ("500 credit chip", "give Ann 50 credit chip", ["500 credit chip"]),
        ("3 foot sticks", "give Ann 6 foot stick", ["3 foot sticks"]),
        ("20 dollar bills", "award Ann 5 dollar bills", ["15 dollar bills"]),
        ("100 gp in coin", "award Ann 30 gp in coin", ["70 gp in coin"]),
    ],
)
def test_a_count_holds_when_a_name_is_cut_short(table, hoard, line, left):
    table.do("pc Ann warlord", f"treasure {hoard}", line)
    assert table.json()["treasure"] == left

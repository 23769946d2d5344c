"""A deal that a screen builds is the one that its text would be, and a fix can decide it again."""

import pytest

from pf_tracker.commands.language.deals import Deals

ANN = 'pc Ann warlord might=15 tals=500 gear="axe,Old Hide [leather+1 d4],leather,shield" items="idol,5 gems"'


@pytest.fixture
def town(table):
    table.do(ANN, "set Ann shield=spent", "give Ann shield", 'pc "Bo Peep" mystic')
    return table


def lots(table):
    return table.session.game.presentation.holdings(table.combatant("Ann")).lots


def take(table, command):
    with table.session.saving():
        table.session.take(command, table.session.dice)


def test_each_does_what_the_log_says(town):
    session, (ann, bo) = town.session, town.fight.characters()
    deals, wares = Deals(session), list(session.game.presentation.wares())
    parts = [lot.part(2) for lot in lots(town)]
    commands = [
        *(deals.buy(ann, named, 1) for ware in wares for named in (ware, *ware.by_other_words())),
        *(deals.sell(ann, lot, 3) for lot in parts),
        *(deals.drop(ann, what) for what in (*parts, 7)),
        *(deals.give([bo], what, ann) for what in (*parts, 7)),
        deals.give([ann, bo], 7),
    ]
    for command in commands:
        typed = session.parser(command.text).parse()
        built_play, typed_play = (session.decide(one, session.dice)[1] for one in (command, typed))
        assert built_play.fight == typed_play.fight, command.text


def test_a_fix_hands_over_the_chosen_thing_with_its_wear_as_it_then_is(table):
    table.do("pc Ann warlord gear=leather", "pc Bob warlord", "set Ann leather=d4")
    take(table, Deals(table.session).give([table.combatant("Bob")], lots(table)[0], table.combatant("Ann")))
    table.do("fix 3 set Ann leather=spent")
    assert (table["Ann"]["gear"], table.combatant("Bob").use_dice["leather"].sides) == ([], 0)

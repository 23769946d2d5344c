import pytest

from tests.table import Table


@pytest.fixture
def empty(campaign):
    return Table(campaign, "rbf")


@pytest.fixture
def table(empty):
    """A fighter, a mage and a foe. Vega's Melee hits for 7, and both wear 2 armor."""
    empty.do(
        "pc Vega hp=40 ep=6 armor=2 weapon=4 melee=3 shoot=2 brawl=1 dodge=2 resilience=1 meditation=1 medicine=3",
        "pc Mage hp=40 ep=10 armor=2 meditation=2 chronomancy=2 cryomancy=2 electromancy=2 illusion=2 metaphysics=2"
        " necromancy=2 pyromancy=2 telekinetics=2 telepathy=2 teleportation=2 verdancy=2 vivithurgy=2",
        "add Guard tn=12 hp=100 damage=10",
    )
    return empty


@pytest.fixture
def running(table):
    """In the order Vega (18), Guard (12), Mage (4), on Vega's turn."""
    table.do("start @ 8 8 2 2")
    return table

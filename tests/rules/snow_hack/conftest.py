import pytest

from tests.table import Table


@pytest.fixture
def table(campaign):
    """Wren has 8 HP and fights best with REF; Bram has 10 and fights best with PHY."""
    table = Table(campaign, "snow-hack")
    table.do(
        "pc Wren phy=2 ref=3 lor=2 cha=2 weapon=d8",
        "pc Bram phy=4 ref=1 lor=3 cha=1",
        "add Wolf hp=20 dc=12 damage=d6",
    )
    return table

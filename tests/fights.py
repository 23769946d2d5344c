"""A small Planet Fantasy fight that the tests of the shared rules start from."""

TARA = "pc Tara warlord level=3 might=15 hp=20 gear=one-handed"
GOR = "pc Gor gladiator level=3 might=14 hp=24 gear=great"
RATS = "add 2 Rat hd=1 hp=6 damage=d4"
START = "start @ 2 19"
"""Tara passes and Gor fails, so the order is Tara, Rat 1, Rat 2, Gor."""


def turn(table):
    """The round, and whose turn it is."""
    return table.json()["round"], table.json()["active"]


def order(table):
    return table.json()["order"]


def names(table):
    return [each.name for each in table.fight.present()]


def next_turns(table, count):
    """Who acts after each of that many `next`s."""
    acting = []
    for _ in range(count):
        table.do("next")
        acting.append(table.json()["active"])
    return acting

"""Dice expressions, rolls, and the sources that faces come from."""

from pf_tracker.dice.expression import Expression, parse_dice
from pf_tracker.dice.rolls import Face, Pool, Roll, chances
from pf_tracker.dice.sources import Ask, Dice, FacesNeeded, RandomDice, TableDice

__all__ = [
    "Ask",
    "Dice",
    "Expression",
    "Face",
    "FacesNeeded",
    "Pool",
    "RandomDice",
    "Roll",
    "TableDice",
    "chances",
    "parse_dice",
]

"""Dice expressions, rolls, and the sources that faces come from."""

from pf_tracker.dice.expression import Expression, parse_dice
from pf_tracker.dice.rolls import RESULTS, Face, Pool, Roll, Said, Total, chances
from pf_tracker.dice.sources import (
    Ask,
    Call,
    CorrectedDice,
    Dice,
    FacesNeeded,
    KeptDice,
    NoDice,
    QuickDice,
    RandomDice,
    TableDice,
    first_ask,
    typed,
)

__all__ = [
    "RESULTS",
    "Ask",
    "Call",
    "CorrectedDice",
    "Dice",
    "Expression",
    "Face",
    "FacesNeeded",
    "KeptDice",
    "NoDice",
    "Pool",
    "QuickDice",
    "RandomDice",
    "Roll",
    "Said",
    "TableDice",
    "Total",
    "chances",
    "first_ask",
    "parse_dice",
    "typed",
]

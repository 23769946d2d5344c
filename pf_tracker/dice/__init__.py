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
    QuickDice,
    RandomDice,
    TableDice,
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
    "Pool",
    "QuickDice",
    "RandomDice",
    "Roll",
    "Said",
    "TableDice",
    "Total",
    "chances",
    "parse_dice",
    "typed",
]

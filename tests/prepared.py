"""Encounters and evenings from the words that a GM would write."""

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.plan import read_step
from pf_tracker.records import structure


def written(name, foes, notes="", setup=(), cues=()):
    return structure({"name": name, "foes": foes, "notes": notes, "setup": setup, "cues": cues}, Encounter)


def foes_of(encounter):
    return tuple(map(str, encounter.foes))


def plan_of(*commands):
    return tuple(map(read_step, commands))

"""The commands for the time between fights."""

from pf_tracker.campaign.library import Library
from pf_tracker.game import clock
from pf_tracker.game.verbs import Number, Verb, Word


def time_verbs(library: Library) -> list[Verb]:
    unit = Word("unit", dict.fromkeys(clock.UNITS, ""), optional=True)
    running = Word("name", lambda fight, _: {timer.name: "" for timer in fight.clock.timers}, free=True)
    verbs = [
        Verb("wait", "Let minutes, hours or days pass; a bare number is hours", clock.wait,
             (Number("number", low=1), unit)),
        Verb("timer", "Be told when that much game time has passed; 0 stops it", clock.set_timer,
             (running, Number("number"), unit)),
    ]  # fmt: skip
    return verbs

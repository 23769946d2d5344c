"""Game time passes, and conditions and timers run on it."""

from attrs import evolve as replace

from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.game_time import HOUR, Clock, Passage, Timer
from pf_tracker.fight.model import Combatant, Condition
from pf_tracker.game.play import Play
from pf_tracker.text import as_name, counted, unknown

UNITS = {word: plural for plural in ("minutes", "hours", "days") for word in (plural, plural[:-1])}
"""Each way to write one, with the plural that it stands for."""
WANDER_EVERY = "wander_every"
"""The house setting of a game that has random encounters: minutes of real time between offers of the roll."""


def wait(play: Play, number: int, unit: str = "hours") -> None:
    play.rules.require_time(play)
    play.tell(None, f"{counted(number, UNITS[unit][:-1])} {'passes' if number == 1 else 'pass'}.")
    pass_time(play, number * {"minutes": 1, "hours": HOUR, "days": play.rules.day_length}[UNITS[unit]])


def pass_time(play: Play, minutes: int) -> None:
    dawns, into_the_day = divmod(play.fight.clock.minutes + minutes, play.rules.day_length)
    _advance(play, Passage(minutes, dawns), into_the_day)


def pass_nights(play: Play, minutes: int, nights: int) -> None:
    """It is then the beginning of a day, however early or late the party lay down."""
    _advance(play, Passage(minutes, nights), 0)


def _advance(play: Play, passage: Passage, into_the_day: int) -> None:
    before = play.fight.clock
    timers = [
        Timer(timer.name, max(0, timer.minutes - passage.minutes), max(0, timer.days - passage.dawns))
        for timer in before.timers
    ]
    running = tuple(timer for timer in timers if timer.minutes or timer.days)
    play.emit(e.ClockSet(Clock(before.day + passage.dawns, into_the_day, running), *passage))
    party = {member.id for member in play.fight.party()}
    for combatant in play.fight.present():
        if combatant.status == "dead":
            continue
        if combatant.id in party:
            _end_what_goes_by_turns(play, combatant)
        _run_down(play, combatant, passage)
        if combatant.id in party:
            play.rules.time_passes(play, play.now(combatant), passage)
            if passage.dawns and combatant.temp_hp:
                play.change(combatant, temp_hp=0)
    play.settle()
    for timer in timers:
        if timer not in running:
            play.emit(e.TimerRanOut(timer.name))


def _end_what_goes_by_turns(play: Play, bearer: Combatant) -> None:
    for condition in play.now(bearer).conditions:
        if not condition.is_on_the_clock and (condition.ends_with_the_fight or condition.save or condition.damage):
            play.clear(bearer, condition.name)


def _run_down(play: Play, bearer: Combatant, passage: Passage) -> None:
    for condition in play.now(bearer).conditions:
        if not condition.is_on_the_clock:
            continue
        left = condition.days - passage.dawns if condition.days else condition.minutes_left - passage.minutes
        if left <= 0:
            play.clear(bearer, condition.name)
        elif (shorter := lasting(condition, left, "days" if condition.days else "minutes")) != condition:
            play.emit(e.ConditionSet(bearer.id, shorter, ticked=True))


def lasting(condition: Condition, number: int, unit: str) -> Condition:
    """The condition with that much game time left, in place of any rounds."""
    unit = UNITS[unit]
    hours, minutes = divmod(number * {"minutes": 1, "hours": HOUR, "days": 0}[unit], HOUR)
    days = number if unit == "days" else None
    return replace(condition, rounds=None, hours=hours or None, minutes=minutes or None, days=days)


def set_timer(play: Play, name: str, number: int, unit: str = "hours") -> None:
    """One of the same name gives way to it, and 0 only stops that one."""
    name, unit, clock = as_name(name), UNITS[unit], play.fight.clock
    others = tuple(timer for timer in clock.timers if timer.name.casefold() != name.casefold())
    if not number and others == clock.timers:
        if not others:
            raise Refused("No timer is running.")
        raise unknown("timer", name, [timer.name for timer in others])
    timer = Timer(name, days=number) if unit == "days" else Timer(name, number * (HOUR if unit == "hours" else 1))
    play.emit(e.ClockSet(replace(clock, timers=(*others, timer) if number else others)))
    play.tell(None, f"Timer: {name}, " + (f"in {counted(number, unit[:-1])}." if number else "stopped."), secret=True)

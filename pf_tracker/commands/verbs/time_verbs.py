"""The commands for the time between fights."""

from functools import partial

from pf_tracker.campaign.library import Library
from pf_tracker.commands.verbs.table_verbs import built_in_encounter_tables, roll_table, suggest_tables, table_named
from pf_tracker.fight import events as e
from pf_tracker.game import clock
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import Number, Text, Verb, Word


def wander(library: Library, play: Play, table: str = "") -> None:
    name = table or play.fight.wandering_table
    troubles = table_named(library, play, name) if name else None
    if troubles and troubles.name != play.fight.wandering_table:
        play.emit(e.WanderingTableSet(troubles.name))
    if not play.rules.trouble_comes(play):
        play.tell(None, "All is quiet.", secret=True)
    elif troubles:
        roll_table(library, play, troubles)
    else:
        names = play.consult("encounter tables", list[str], partial(built_in_encounter_tables, library))
        choices = f" Built in: {', '.join(names)}." if names else ""
        play.tell(None, f"Trouble comes. `wander TABLE` would also roll what it is.{choices}", secret=True)


def time_verbs(library: Library) -> list[Verb]:
    unit = Word("unit", dict.fromkeys(clock.UNITS, ""), optional=True)
    running = Word("name", lambda fight, _: {timer.name: "" for timer in fight.clock.timers}, free=True)
    verbs = [
        Verb("wait", "Let minutes, hours or days pass; a bare number is hours", clock.wait,
             (Number("number", low=1), unit)),
        Verb("timer", "Be told when that much game time has passed; 0 stops it", clock.set_timer,
             (running, Number("number"), unit)),
    ]  # fmt: skip
    if any(setting.name == clock.WANDER_EVERY for setting in library.game.rules.settings):
        table = Text("table", partial(suggest_tables, library), optional=True)
        help = "Roll for a random encounter, on this table or the last one named"
        verbs.append(Verb("wander", help, partial(wander, library), (table,)))
    return verbs

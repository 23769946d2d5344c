"""What the screen offers, and when."""

from collections.abc import Iterator, Sequence

from pf_tracker.fight.events import Checked, Event
from pf_tracker.fight.model import Combatant, Fight, opposite
from pf_tracker.game.verbs import Option
from pf_tracker.rules.snow_hack import checks, dying
from pf_tracker.rules.snow_hack.book import Book
from pf_tracker.rules.snow_hack.sheets import STATS, sheet_of
from pf_tracker.text import counted, quoted


def options(fight: Fight, combatant: Combatant) -> Iterator[Option]:
    name = quoted(combatant.name)
    if dying.is_dying(combatant):
        yield _stabilize(combatant)
        yield _death_save(combatant)
    if not combatant.up:
        return
    if combatant.side == "party":
        yield from map(_stabilize, _dying(fight))
        for stat, stat_name in STATS.items() if combatant.is_character else ():
            yield Option(f"Attack with {stat_name}", f"attack {name} _ {stat}", f"{sheet_of(combatant).stat(stat):+}")
    else:
        for stat, stat_name in STATS.items():
            yield Option(f"Attack their {stat_name}", f"attack {name} _ {stat}", f"the target rolls {stat.upper()}")
    for condition in checks.save_ends(combatant):
        yield Option(
            f"Save against {condition}", f"save {name} {quoted(condition)}", "besides the one that ends a turn"
        )


def follow_ups(fight: Fight, events: Sequence[Event]) -> Iterator[Option]:
    for event in events:
        if isinstance(event, Checked) and checks.earns_an_action(event):
            lucky = fight[event.who]
            if lucky.up and fight.standing(opposite(lucky.side)):
                yield Option(f"{lucky.name}: extra action", f"attack {quoted(lucky.name)} _", "for a 20 on a save")
    acting = fight.acting
    if fight.phase != "running":
        yield from _first_aid(fight)
    elif acting and acting.side == "party" and acting.up:
        yield from map(_stabilize, _dying(fight))


def between_fights(book: Book, fight: Fight) -> Iterator[Option]:
    yield from _first_aid(fight)
    if not _dying(fight):
        yield Option("Rest a day", "rest", f"{book.numbers.hp_a_day} HP each")
        yield Option("Rest several days", "rest ", "type how many")
    yield Option("New evening of play", "evening", f"everyone clears {counted(book.numbers.boxes_an_evening, 'mark')}")


def _dying(fight: Fight) -> list[Combatant]:
    return list(filter(dying.is_dying, fight.characters()))


def _first_aid(fight: Fight) -> Iterator[Option]:
    """Outside a fight no turn comes round to roll a death save."""
    for character in _dying(fight):
        yield _stabilize(character)
        yield _death_save(character)


def _stabilize(character: Combatant) -> Option:
    return Option(f"Stabilize {character.name}", f"stabilize {quoted(character.name)}", "stops the death saves")


def _death_save(character: Combatant) -> Option:
    return Option(f"{character.name}: death save", f"save {quoted(character.name)} {checks.DEATH}")

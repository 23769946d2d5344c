"""What to offer the GM when a fight is as good as over."""

from collections.abc import Iterator

from pf_tracker.fight.model import Fight, Side
from pf_tracker.game import charms
from pf_tracker.game.ruleset import Game
from pf_tracker.game.verbs import Option
from pf_tracker.text import quoted

_BEATEN: dict[Side, str] = {"foes": "The foes are beaten", "party": "The party is beaten"}


def ways_to_finish(game: Game, fight: Fight) -> Iterator[Option]:
    """The result goes by who is up on each side, so whatever would put that right comes before `end`."""
    abandoned = charms.outlasting_their_source(fight)
    for bearer, charm in abandoned:
        command = f"clear {quoted(bearer.name)} {quoted(charm.name)}"
        yield Option(f"{bearer.name} is no longer {charm.name}", command, "its source is gone")
    if not fight.both_stand():
        rounds = [cue.number for cue in fight.cues.values() if cue.moment == "round" and cue.number > fight.round]
        yield Option(f"End the {fight.fight_or_scene}", "end", f"a cue waits for round {min(rounds)}" if rounds else "")
        return
    foes = fight.standing("foes")
    if all(foe.is_character for foe in foes):
        offered = {bearer.id for bearer, _ in abandoned}
        for foe in (foe for foe in foes if foe.id not in offered):
            yield Option(f"{foe.name} is back with the party", f"side {quoted(foe.name)} party")
    for side, label in _BEATEN.items():
        if _is_helpless(game, fight, side):
            yield Option(label, f"surrender {side}", "none of them can act again")


def _is_helpless(game: Game, fight: Fight, side: Side) -> bool:
    """The forecast judges this in the same way. Its tactics are not loaded while anyone on the side can act."""
    standing = fight.standing(side)
    return not any(map(game.rules.is_able, standing)) and all(
        game.tactics.is_stuck(game.rules, member) for member in standing
    )

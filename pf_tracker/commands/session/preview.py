"""What Enter would do. Nothing here changes the fight."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.session.deciding import decide
from pf_tracker.commands.session.session import Session
from pf_tracker.commands.verbs import action_verbs
from pf_tracker.dice import Dice, FacesNeeded
from pf_tracker.errors import Refused
from pf_tracker.fight.history import History
from pf_tracker.forecast import odds
from pf_tracker.game.play import Play
from pf_tracker.text import percent
from pf_tracker.views.log import entries

Odds = Callable[[Callable[[], bool]], str | None]
"""Works out a sentence of odds, in any thread. It gives None once its argument tells it to stop."""


class Preview(NamedTuple):
    text: str
    odds: Odds | None = None


class _Stopped(Exception):
    pass


def preview(session: Session, command: Command) -> Preview:
    """A dry run, up to the first die that was not typed. It raises whatever Enter would."""
    if command.verb.preview:
        return Preview(str(command.call(command.verb.preview, session.fight)))
    if not command.verb.step:
        return Preview(f"{command.verb.help}.")
    dice = session.table_dice(command, lambda ask: True)
    try:
        step, play = session.decide(command, dice)
    except FacesNeeded as needed:
        if command.verb.players_dice and not needed.ask.by_player:
            return Preview(f"{needed.prompt} The app rolls that; type only the players' faces.")
        if command.faces or command.verb.run is not action_verbs.attack or len(command.arguments["target"]) > 1:
            return Preview(needed.prompt)
        as_it_stands = session.history.up_to(session.history.position)
        return Preview(needed.prompt, partial(_attack_odds, session, as_it_stands, command))
    written = entries(session.game, play.fight, step)[:6]
    *earlier, last = [entry.text + (entry.brief and f" ({entry.brief})") for entry in written] or [""]
    return Preview("; ".join([*(text.removesuffix(".") for text in earlier), last]))


def _attack_odds(session: Session, history: History, command: Command, stop: Callable[[], bool]) -> str | None:
    def play_out(dice: Dice) -> Play:
        if stop():
            raise _Stopped
        return decide(session, history, command, dice)[1]

    (target,) = command.arguments["target"]
    try:
        found = odds.attack_odds(play_out, target)
    except _Stopped:
        return None
    except Refused:
        return ""
    if found is None:
        return ""
    armor = f" - {target.ap} {session.game.presentation.armor_name}" if target.ap else ""
    damage = f" for {found.damage}{armor}" if found.damage and found.attacks < 2 else ""
    hit = f"{found.attacks} attacks: any hit" if found.attacks > 1 else "Hit"
    return f"{hit} {percent(found.hit)}{damage}, mean {found.mean_damage:.1f}, drop {percent(found.drop)}."

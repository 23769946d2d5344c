"""Playing the forecast's tactics in a test, in this process."""

from random import Random

from pf_tracker.commands.planning.rehearsal import setup_of
from pf_tracker.forecast.batches import Batch, play_batch
from pf_tracker.game.tactics import Aim


def act(game, play, combatant, style="focus"):
    """Take one turn, and give its commands."""
    commands = []
    for move in game.tactics.turn(play, play.now(combatant), Aim(style, Random(0), game.tactics.toughness)):
        commands.append(move.command)
        move.run(play, *move.arguments)
        play.settle()
    return commands


def setup(table):
    return setup_of(table.session.campaign, table.session.game, table.session.history)


def forecast(table, fights, style=None):
    return play_batch(table.session.game, Batch(setup(table), range(fights), style=style))[0]

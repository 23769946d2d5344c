"""How the party would fare against a monster from the bestiary."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pf_tracker.commands.session.session import Session
from pf_tracker.commands.verbs import action_verbs
from pf_tracker.dice import Ask, Dice, first_ask
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight, opposite
from pf_tracker.forecast import odds
from pf_tracker.game import roster
from pf_tracker.game.play import Play
from pf_tracker.game.ruleset import Game
from pf_tracker.monsters.stat_blocks import StatBlock

_MOST_OPPONENTS = 8


class Matchup(NamedTuple):
    character: Combatant
    to_hit: odds.Need | None
    to_defend: odds.Need | None
    attack: odds.Odds | None


def matchups(session: Session, block: StatBlock) -> Iterator[Matchup]:
    """How each character would fare against a monster that is not in the fight."""
    game, table = session.game, Fight(session.fight.settings)
    party = sorted(session.fight.standing("party"), key=lambda combatant: combatant.id)
    table.roster, table.order = dict(session.fight.roster), [member.id for member in party]
    table.last_id = session.fight.last_id
    scratch = Play(game.rules, table, session.play().dice)
    try:
        roster.add_monsters(scratch, block, 1)
    except Refused:
        return
    foe = scratch.fight.standing("foes")[0]
    attack = partial(_attack, game, scratch.fight)
    for character in party:
        try:
            chances = odds.attack_odds(attack(character, foe), foe)
        except Refused:
            chances = None
        yield Matchup(
            character,
            _first_need(attack(character, foe)),
            _first_need(attack(foe, character)),
            chances,
        )


def is_like_its_pack(combatant: Combatant) -> bool:
    """Whether the roll against one of its kind is the roll against it."""
    return combatant.is_numbered and not any(condition.touches_rolls for condition in combatant.conditions)


def first_needs(game: Game, fight: Fight, actor: Combatant) -> Iterator[tuple[Combatant, str, odds.Need]]:
    """For each kind of opponent: the kind of check that a plain attack on them begins with, and what passes it."""
    if fight.phase != "running" or not actor.up:
        return
    kinds = {
        target.kind if is_like_its_pack(target) else target.id: target
        for target in fight.standing(opposite(actor.side))
    }
    for target in sorted(kinds.values(), key=lambda target: target.id)[:_MOST_OPPONENTS]:
        if (ask := _first_ask_if_allowed(_attack(game, fight, actor, target))) and (need := odds.need(ask)):
            yield target, ask.kind, need


def _attack(game: Game, fight: Fight, actor: Combatant, target: Combatant) -> odds.Decide:
    def decide(dice: Dice) -> Play:
        action_verbs.attack(play := Play(game.rules, fight, dice), actor, [target])
        return play

    return decide


def _first_need(decide: odds.Decide) -> odds.Need | None:
    return odds.need(ask) if (ask := _first_ask_if_allowed(decide)) else None


def _first_ask_if_allowed(decide: odds.Decide) -> Ask | None:
    try:
        return first_ask(decide)
    except Refused:
        return None

"""Asking the table for dice."""

from pf_tracker.dice import Ask, Roll
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import Step
from pf_tracker.forecast import odds
from pf_tracker.game.ruleset import Game
from pf_tracker.views.log import what_changed

_OUTCOMES = {
    "attack": {"critical": "critical hit", "success": "hit", "failure": "miss", "fumble": "bad miss"},
    "defense": {"critical": "defended", "success": "defended", "failure": "is hit", "fumble": "is hit badly"},
    "": {"critical": "passed", "success": "passed", "failure": "failed", "fumble": "failed"},
}


def prompt(game: Game, fight: Fight, so_far: Step, ask: Ask) -> str:
    """What the step has come to so far, then who rolls what and the number that they need."""
    story = what_changed(game, fight, so_far)
    stop = "" if story[-1:] in ("", ".", "!") else "."
    return f"{story}{stop} {request(fight, ask)}.".lstrip()


def request(fight: Fight, ask: Ask) -> str:
    pool, need = ask.pool, odds.need(ask)
    if ask.who is None:
        return f"Rolls {pool} {purpose(fight, ask)}".rstrip()
    if need is None:
        return f"{fight[ask.who].name} rolls {pool} {purpose(fight, ask)}".rstrip()
    why = f": {', '.join(ask.edges)}" if pool.keep and ask.edges else ""
    return f"{fight[ask.who].name} needs {need} {purpose(fight, ask)} ({pool_text(ask)}{why})"


def pool_text(ask: Ask) -> str:
    """The dice to roll, and which of them count: `2d20, lowest`."""
    pool = ask.pool
    kept = f", {'lowest' if pool.keep < 0 else 'highest'} {abs(pool.keep)}".removesuffix(" 1") if pool.keep else ""
    return f"{pool}{kept}"


def purpose(fight: Fight, ask: Ask) -> str:
    """One step can hold several defenses, so each says which it is."""
    match ask.kind:
        case "attack":
            return "to hit"
        case "damage":
            return "for damage"
        case "defense" if ask.other is not None:
            which = "" if ask.what in ("", "attack") else f", {ask.what}"
            return f"to defend against {fight[ask.other].name}{which}"
        case "save":
            return f"to save against {ask.what}" if ask.what else "to save"
    return f"for {ask.what}" if ask.what else ""


def outcome_word(ask: Ask, roll: Roll) -> str:
    """How a check went. A called result speaks for itself."""
    if ask.judge is None or roll.called:
        return ""
    return _OUTCOMES.get(ask.kind, _OUTCOMES[""])[ask.judge(roll.total)]

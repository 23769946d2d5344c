"""What Enter would do. Nothing here changes the fight."""

from pf_tracker import odds
from pf_tracker.commands import fight_verbs
from pf_tracker.commands.grammar import Command
from pf_tracker.commands.session import Session
from pf_tracker.dice import Ask, FacesNeeded
from pf_tracker.fight.model import Fight
from pf_tracker.text import percent
from pf_tracker.views.log import log_lines

_PURPOSES = {"attack": "to hit", "defense": "to defend", "save": "to save"}


def preview(session: Session, command: Command) -> str:
    """A dry run, up to the first die that was not typed. It raises whatever Enter would."""
    if command.verb.preview:
        return str(command.call(command.verb.preview))
    if not command.verb.step:
        return f"{command.verb.help}."
    try:
        step, play = session.decide(command, session.table_dice(command, lambda ask: True))
    except FacesNeeded as needed:
        said = describe_ask(session.fight, needed.ask)
        return f"{said}." if command.faces else f"{said}. {_attack_odds(session, command)}".rstrip()
    return " ".join(line.text.strip() for line in log_lines(session.game, play.fight, step)[:6])


def describe_ask(fight: Fight, ask: Ask) -> str:
    """Who rolls what and, for a check, the number that they need."""
    roller, pool = fight.roster.get(ask.who or 0), ask.pool
    purpose = _PURPOSES.get(ask.kind, f"for {ask.what}" if ask.what else "")
    if (need := odds.need(ask)) is None:
        return f"{f'{roller.name} rolls' if roller else 'Rolls'} {pool} {purpose}".rstrip()
    kept = f", {'lowest' if pool.keep < 0 else 'highest'} {abs(pool.keep)}".removesuffix(" 1") if pool.keep else ""
    return f"{roller.name if roller else 'The newcomer'} needs {need} {purpose} ({pool}{kept})"


def _attack_odds(session: Session, command: Command) -> str:
    if command.verb.run is not fight_verbs.attack or len(command.arguments["target"]) > 1:
        return ""
    (target,) = command.arguments["target"]
    if (found := odds.attack_odds(lambda dice: session.decide(command, dice)[1], target)) is None:
        return ""
    armor = f" - {target.ap} {session.game.armor_name}" if target.ap else ""
    damage = f" for {found.damage}{armor}" if found.damage else ""
    return f"Hit {percent(found.hit)}{damage}, mean {found.mean_damage:.1f}, drop {percent(found.drop)}."

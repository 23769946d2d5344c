"""What Enter would do, and what the screen should offer. Nothing here changes the fight."""

from collections.abc import Iterator
from typing import NamedTuple

from pf_tracker import odds
from pf_tracker.commands import fight_verbs
from pf_tracker.commands.grammar import Command
from pf_tracker.commands.session import Session
from pf_tracker.dice import Ask, Dice, FacesNeeded, RandomDice, TableDice
from pf_tracker.errors import Refused
from pf_tracker.fight import reactions, roster
from pf_tracker.fight.game import StatBlock
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.play import Play
from pf_tracker.fight.verbs import Option
from pf_tracker.text import percent, quoted, title
from pf_tracker.views.log import log_lines

_PURPOSES = {"attack": "to hit", "defense": "to defend", "save": "to save"}


def preview(session: Session, command: Command, with_odds: bool = True) -> str:
    """A dry run, up to the first die that was not typed. It raises whatever Enter would."""
    if command.verb.preview:
        return str(command.call(command.verb.preview))
    if not command.verb.step:
        return f"{command.verb.help}."
    try:
        step, play = session.decide(command, session.table_dice(command, lambda ask: True))
    except FacesNeeded as needed:
        said = describe_ask(session.fight, needed.ask)
        return f"{said}. {_attack_odds(session, command)}" if with_odds and not command.faces else f"{said}."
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


def offers(session: Session) -> list[Option]:
    """Reactions to the last step, then whatever else the moment calls for."""
    fight, last = session.fight, session.history.last
    options: dict[str, Option] = {}
    for offer in reactions.on_offer(last):
        who = fight[offer.who]
        left = f"{who.left(offer.name)} left" if offer.name in who.resources else ""
        command = f"use {quoted(who.name)} {offer.name}"
        options.setdefault(command, Option(f"{who.name}: {title(offer.name)}", command, left))
    options |= {each.command: each for each in session.game.follow_ups(fight, last.events if last else ())}
    return list(options.values())


def options(session: Session, combatant: Combatant) -> list[Option]:
    """Everything that this combatant can do now besides a plain attack."""
    uses = session.game.uses(session.fight, combatant)
    usable = (
        Option(title(name), f"use {quoted(combatant.name)} {name}", use.hint)
        for name, use in uses.items()
        if use.on_menu
    )
    return [*session.game.options(session.fight, combatant), *usable]


class Matchup(NamedTuple):
    character: Combatant
    to_hit: odds.Need | None
    to_defend: odds.Need | None
    attack: odds.Odds | None


def matchups(session: Session, block: StatBlock) -> Iterator[Matchup]:
    """How each character would fare against a monster that is not in the fight."""
    game, table = session.game, Fight(session.fight.settings)
    party = sorted(session.fight.standing("party"), key=lambda each: each.id)
    table.roster, table.order = dict(session.fight.roster), [each.id for each in party]
    scratch = Play(game, table, session.play().dice)
    try:
        roster.add_foes(scratch, block, 1)
    except Refused:
        return
    foe = scratch.fight.standing("foes")[0]

    def attack(actor: Combatant, target: Combatant) -> odds.Decide:
        def decide(dice: Dice) -> Play:
            fight_verbs.attack(play := Play(game, scratch.fight, dice), actor, [target])
            return play

        return decide

    for character in party:
        try:
            chances = odds.attack_odds(attack(character, foe), foe)
        except Refused:
            chances = None
        yield Matchup(
            character,
            _first_need(attack(character, foe), session.dice),
            _first_need(attack(foe, character), session.dice),
            chances,
        )


def _first_need(decide: odds.Decide, unused: RandomDice) -> odds.Need | None:
    try:
        decide(TableDice((), unused, lambda ask: True))
    except FacesNeeded as needed:
        return odds.need(needed.ask)
    except Refused:
        pass
    return None

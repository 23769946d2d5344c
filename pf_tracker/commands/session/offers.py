"""What the screen should offer now."""

from pf_tracker.commands.session.session import Session
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.steps import Step
from pf_tracker.game import reactions, routines
from pf_tracker.game.verbs import Option
from pf_tracker.text import quoted, title


def reactions_to(fight: Fight, step: Step | None) -> list[Option]:
    """`fight` is as the step left it."""
    options: dict[str, Option] = {}
    for offer in reactions.on_offer(step):
        who = fight[offer.who]
        left = f"{who.left(offer.name)} left" if offer.name in who.resources else ""
        command = f"use {quoted(who.name)} {offer.name}"
        options.setdefault(command, Option(f"{who.name}: {title(offer.name)}", command, left))
    return list(options.values())


def on_offer(session: Session) -> list[Option]:
    """Reactions to the last step, then whatever else the moment calls for."""
    fight, last = session.fight, session.history.last
    options = {option.command: option for option in reactions_to(fight, last)}
    game, acting = session.game, fight.acting
    options |= {option.command: option for option in game.presentation.follow_ups(fight, last.events if last else ())}
    if acting and not acting.is_character and game.rules.is_able(acting):
        options |= {option.command: option for option in routines.follow_ups(fight, acting)}
    return list(options.values())


def options_of(session: Session, combatant: Combatant) -> list[Option]:
    """Everything that this combatant can do now besides a plain attack."""
    uses = session.game.rules.uses(combatant)
    usable = (
        Option(title(name), f"use {quoted(combatant.name)} {name}", use.hint)
        for name, use in uses.items()
        if use.on_menu
    )
    has_attacks = not combatant.is_character and session.game.rules.is_able(combatant)
    return [
        *(routines.options(combatant) if has_attacks else ()),
        *session.game.presentation.options(session.fight, combatant),
        *usable,
    ]

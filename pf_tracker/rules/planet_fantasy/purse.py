"""A character's money. Prices are only stated for someone who keeps no purse."""

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Gauge
from pf_tracker.game.play import Play
from pf_tracker.text import counted

TALS = "tals"


def holding(tals: int) -> Gauge:
    return Gauge(min(tals, limits.NUMBER), limits.NUMBER)


def receive(play: Play, character: Combatant, tals: int) -> None:
    """It opens a purse if they have none."""
    play.set_gauge(character, TALS, holding(play.now(character).left(TALS) + tals))


def pay(play: Play, character: Combatant, price: int) -> None:
    if TALS not in (character := play.now(character)).resources:
        return
    play.adjust(character, TALS, -price)
    if (owed := price - character.left(TALS)) > 0:
        play.tell(character, f"is short, and owes {owed:,} tals.", explains=TALS)


def covers(character: Combatant, price: int) -> bool:
    return TALS not in character.resources or price <= max(0, character.left(TALS))


def require(character: Combatant, price: int) -> None:
    """For what nobody sells on credit."""
    if not covers(character, price):
        raise Refused(f"That costs {counted(price, 'tal')}, and {character.name} has {character.left(TALS):,}.")

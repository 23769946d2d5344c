"""A character's money, which is below zero for a debt. Prices are only stated for someone who keeps no purse."""

from pf_tracker import limits
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Gauge
from pf_tracker.game.play import Play
from pf_tracker.text import counted

TALS = "tals"


def holding(tals: int) -> Gauge:
    if abs(tals) > limits.NUMBER:
        raise Refused(f"A purse or a debt is at most {limits.NUMBER:,} tals.")
    return Gauge(tals, limits.NUMBER, -limits.NUMBER if tals < 0 else 0)


def receive(play: Play, character: Combatant, tals: int) -> None:
    """It opens a purse if they have none, and pays off a debt first."""
    play.set_gauge(character, TALS, holding(play.now(character).left(TALS) + tals))


def pay(play: Play, character: Combatant, price: int) -> None:
    """What the purse cannot cover is owed."""
    if TALS not in play.now(character).resources:
        return
    receive(play, character, -price)
    if (owed := -play.now(character).left(TALS)) > 0:
        play.tell(character, f"is short, and owes {counted(owed, 'tal')}.", explains=TALS)


def covers(character: Combatant, price: int) -> bool:
    return TALS not in character.resources or price <= max(0, character.left(TALS))


def require(character: Combatant, price: int) -> None:
    """For what nobody sells on credit."""
    if not covers(character, price):
        raise Refused(f"That costs {counted(price, 'tal')}, and {character.name} has {character.left(TALS):,}.")


def require_one(character: Combatant) -> None:
    if TALS not in character.resources:
        raise Refused(f"{character.name} keeps no purse.", advice="`give` some tals opens one.")


def shares(tals: int, among: int) -> list[int]:
    """An even split. The odd coins go to the first, one each."""
    return [tals // among + (place < tals % among) for place in range(among)]

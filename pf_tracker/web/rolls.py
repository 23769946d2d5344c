"""A roll as a phone is asked for it."""

from collections.abc import Sequence

from attrs import frozen

from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.dice import Ask, Roll
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Fight
from pf_tracker.forecast import odds
from pf_tracker.text import counted, listed
from pf_tracker.views.prompts import pool_text

_LANDED = {"critical": "A critical hit!", "success": "A hit!"}


@frozen
class Question:
    id: int
    title: str
    need: str
    dice: tuple[int, ...]
    """The sides of each."""
    pool: str
    reroll: int
    """A die that shows this is rolled once more, and that face is given after the others."""


def question(number: int, known: Fight, sheet: RollSheet, ask: Ask) -> Question:
    """The fight and the ask are as the players may know them."""
    pool, need = ask.pool, odds.need(ask)
    return Question(
        number,
        f"{_so_far(sheet.answered, ask)} {_purpose(known, _aimed(known, sheet.answered, ask))}".strip(),
        " · ".join(filter(None, (f"You need {need}" if need else "", ask.note))),
        tuple(map(abs, pool.dice)),
        pool_text(ask),
        pool.reroll,
    )


def _so_far(answered: Sequence[tuple[Ask, Roll]], ask: Ask) -> str:
    for earlier, roll in answered[-1:] if ask.kind == "damage" else ():
        if earlier.kind == "attack" and earlier.who == ask.who and earlier.judge and not roll.called:
            outcome = earlier.judge(roll.total)
            return _LANDED[outcome] if outcome in e.PASSES else ""
    return ""


def _aimed(known: Fight, answered: Sequence[tuple[Ask, Roll]], ask: Ask) -> Ask:
    """Damage is against whomever the attack before it was."""
    for earlier, _ in answered[-1:] if ask.kind == "damage" and ask.other is None else ():
        if earlier.kind == "attack" and earlier.who == ask.who and earlier.other in known.order:
            return ask._replace(other=earlier.other)
    return ask


def _purpose(known: Fight, ask: Ask) -> str:
    other = "" if ask.other is None else known[ask.other].name
    what = "" if ask.what in ("attack", ask.kind) else ask.what
    means, against = f" ({what})" if what else "", f" against {other}" if other else ""
    match ask.kind:
        case "attack":
            return f"Attack {other}{means}"
        case "defense":
            return f"Defend against {other}{means}" if other else "Defend yourself"
        case "save":
            source = f" from {other}" if what and other else ""
            return f"Save against {what or other}{source}" if what or other else "Make a save"
        case "damage":
            return f"Roll damage{against or means}"
        case "initiative":
            return "Roll initiative"
    return f"Roll for {what}{against}" if what else f"Roll{against}"


def shown(roll: Roll) -> str:
    """Its faces, or what was called in their place."""
    return listed([str(said) for said in roll.said])


def require_fit(ask: Ask, faces: Sequence[int]) -> None:
    """Just this roll's faces: none may run on into a roll that the player has not been shown."""
    dice = [abs(sides) for sides in ask.pool.dice]
    dice += [sides for sides, face in zip(dice, faces, strict=False) if face == ask.pool.reroll and not ask.pool.keep]
    if len(faces) != len(dice):
        raise Refused(f"That roll takes {counted(len(dice), 'face')}.")
    for sides, face in zip(dice, faces, strict=True):
        if not 1 <= face <= sides:
            raise Refused(f"A d{sides} has no {face}.")

"""Rage, whether a berserker's own, a drug's or a technick's."""

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, UseDie
from pf_tracker.fight.play import Play
from pf_tracker.rules.planet_fantasy import checks, gear

OWN_DIE = "rage"
DRUG_DIE = "razorleaf"
_ON_THE_DRUG = "fight:raging-on-razorleaf"
_BORROWED = "fight:rage-is-a-technick"
_CALMED = "fight:calmed:"


def begin(play: Play, character: Combatant, die: str = OWN_DIE) -> None:
    if character.has("raging"):
        raise Refused(f"{character.name} is already raging.")
    if not character.die(die):
        raise Refused(f"{character.name}'s Rage Die is spent. A night's rest restores it.")
    play.mark(character, _ON_THE_DRUG, int(die == DRUG_DIE))
    play.mark(character, _CALMED + die, 0)
    play.afflict(character, "raging")


def borrow(play: Play, mystic: Combatant, sides: int) -> None:
    play.set_die(mystic, OWN_DIE, UseDie(sides, sides))
    play.mark(mystic, _BORROWED)
    play.mark(mystic, _ON_THE_DRUG, 0)
    play.afflict(mystic, "raging")


def _die_in_use(character: Combatant) -> str:
    return DRUG_DIE if _ON_THE_DRUG in character.marks else OWN_DIE


def end(play: Play, character: Combatant) -> None:
    character = play.now(character)
    play.clear(character, "raging")
    play.mark(character, _ON_THE_DRUG, 0)
    if _BORROWED in character.marks:
        play.set_die(character, OWN_DIE, None)
        play.mark(character, _BORROWED, 0)
    elif play.fight.phase != "ended":
        play.afflict(character, "exhausted")


def lasting_dice(character: Combatant) -> dict[str, UseDie]:
    """Their Use Dice, less a Rage Die that a technick lent."""
    borrowed = OWN_DIE if _BORROWED in character.marks else None
    return {name: die for name, die in character.use_dice.items() if name != borrowed}


def calm(play: Play, character: Combatant) -> None:
    if not character.has("raging"):
        raise Refused(f"{character.name} is not raging.")
    if checks.roll(play, checks.prepare(play, character, "check", "calming down", "reason")).passed:
        if play.fight.active == character.id:
            play.mark(character, _CALMED + _die_in_use(character))
        end(play, character)


def begin_turn(play: Play, character: Combatant) -> None:
    if character.has("raging") and _ON_THE_DRUG in character.marks:
        others = [each for each in play.fight.in_order() if each.up and not each.hidden and each.id != character.id]
        if others:
            victim = others[play.throw(Expression((len(others),)), "the razorleaf's victim") - 1]
            play.tell(character, "must attack {other}.", victim)


def end_turn(play: Play, character: Combatant) -> None:
    """A turn in which they calmed down was still a raging turn."""
    if character.marks:
        gear.roll_marked(play, character, _CALMED)
    if character.has("raging"):
        gear.roll_use_die(play, character, _die_in_use(character))


def settle(play: Play, character: Combatant) -> None:
    die = character.use_dice.get(_die_in_use(character))
    if character.has("raging") and (not character.up or (die and not die.sides)):
        end(play, character)
    if DRUG_DIE in character.use_dice and not character.has("oil-of-razorleaf"):
        if play.now(character).has("raging") and _ON_THE_DRUG in character.marks:
            end(play, character)
        play.set_die(character, DRUG_DIE, None)


def provoke(play: Play, character: Combatant) -> None:
    """Hurt outside a fight while on razorleaf."""
    at_risk = play.fight.phase != "running" and character.up and character.die(DRUG_DIE)
    if at_risk and not character.has("raging") and not checks.save(play, character, "cunning", "razorleaf"):
        begin(play, character, DRUG_DIE)

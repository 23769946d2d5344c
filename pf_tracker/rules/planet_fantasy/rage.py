"""Rage, whether a berserker's own, a drug's or a technick's."""

from functools import partial

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.events import Damaged
from pf_tracker.fight.model import Combatant, Mark, UseDie
from pf_tracker.game.blow import Blow
from pf_tracker.game.check import Danger
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import checks, gear
from pf_tracker.rules.planet_fantasy.talent import BookAbility, Uses

OWN_DIE = "rage"
DRUG_DIE = "razorleaf"
_ON_THE_DRUG = Mark("raging-on-razorleaf", "fight")
_BORROWED = Mark("rage-is-a-technick", "fight")
_CALMED = Mark("calmed", "turn")
"""A turn in which they calmed down was still a raging turn, and rolls this die."""


def begin(play: Play, character: Combatant, die: str = OWN_DIE) -> None:
    if character.has("raging"):
        raise Refused(f"{character.name} is already raging.")
    if not character.die(die):
        raise Refused(f"{character.name}'s Rage Die is spent. A night's rest restores it.")
    play.mark(character, _ON_THE_DRUG, int(die == DRUG_DIE))
    play.mark(character, _CALMED, 0, die)
    play.afflict(character, "raging")


def borrow(play: Play, mystic: Combatant, sides: int) -> None:
    play.set_die(mystic, OWN_DIE, UseDie(sides, sides))
    play.mark(mystic, _BORROWED)
    play.mark(mystic, _ON_THE_DRUG, 0)
    play.afflict(mystic, "raging")


def _die_in_use(character: Combatant) -> str:
    return DRUG_DIE if character.marked(_ON_THE_DRUG) else OWN_DIE


def end(play: Play, character: Combatant) -> None:
    character = play.now(character)
    play.clear(character, "raging")
    play.mark(character, _ON_THE_DRUG, 0)
    if character.marked(_BORROWED):
        play.set_die(character, OWN_DIE, None)
        play.mark(character, _BORROWED, 0)
    elif play.fight.phase != "ended":
        play.afflict(character, "exhausted")


def lasting_dice(character: Combatant) -> dict[str, UseDie]:
    """Their Use Dice, less a Rage Die that a technick lent."""
    borrowed = OWN_DIE if character.marked(_BORROWED) else None
    return {name: die for name, die in character.use_dice.items() if name != borrowed}


class Rage(BookAbility):
    """Every character has it, since anyone may come by a Rage Die."""

    needs_a_condition = True

    def uses(self, bearer: Combatant) -> Uses:
        raging, found = bearer.has("raging"), Uses()
        dice = [die for die in (OWN_DIE, DRUG_DIE) if die in bearer.use_dice]
        for name, die in zip(("rage", "razorleaf-rage"), dice, strict=False):
            hint, on_menu = f"{die} die {bearer.use_dice[die]}", bool(bearer.die(die)) and not raging
            found.append((name, self.action(bearer, hint, partial(begin, die=die), on_menu)))
        if dice or raging:
            found.append(("calm", self.action(bearer, "a Reason check to end the rage", self._calm, raging)))
        return found

    def _calm(self, play: Play, character: Combatant) -> None:
        if not character.has("raging"):
            raise Refused(f"{character.name} is not raging.")
        if play.passes(checks.prepare(play, character, "check", "calming down", "reason")):
            if play.fight.active == character.id:
                play.mark(character, _CALMED, about=_die_in_use(character))
            end(play, character)

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        if bearer.marks and bearer.marked(_ON_THE_DRUG) and bearer.has("raging"):
            others = [
                combatant
                for combatant in play.fight.in_order()
                if combatant.up and not combatant.hidden and combatant.id != bearer.id
            ]
            if others:
                victim = others[play.throw(Expression((len(others),)), "the razorleaf's victim", subject=DRUG_DIE) - 1]
                play.tell(bearer, "must attack {other}.", victim)

    def turn_ends(self, play: Play, bearer: Combatant) -> None:
        if bearer.marks:
            gear.roll_marked(play, bearer, _CALMED)
        if bearer.has("raging"):
            gear.roll_use_die(play, bearer, _die_in_use(bearer))

    def after_blow(self, play: Play, bearer: Combatant, blow: Blow, damaged: Damaged) -> None:
        """Razorleaf turns a hurt outside a fight into a rage."""
        provoked = play.fight.phase != "running" and 0 < damaged.after < damaged.before and bearer.die(DRUG_DIE)
        if provoked and not bearer.has("raging") and not checks.save(play, bearer, "cunning", Danger("razorleaf")):
            begin(play, play.now(bearer), DRUG_DIE)

    def settle(self, play: Play, bearer: Combatant) -> None:
        if bearer.has("raging"):
            die = bearer.use_dice.get(_die_in_use(bearer))
            if not bearer.up or (die and not die.sides):
                end(play, bearer)
        if DRUG_DIE in bearer.use_dice and not bearer.has("oil-of-razorleaf"):
            if play.now(bearer).has("raging") and bearer.marked(_ON_THE_DRUG):
                end(play, bearer)
            play.set_die(bearer, DRUG_DIE, None)

"""What 0 HP means for a character: death saves, death boxes, massive damage and stabilizing."""

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.events import Noted
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Blow, Play
from pf_tracker.rules.snow_hack import checks
from pf_tracker.rules.snow_hack.book import book_of
from pf_tracker.rules.snow_hack.sheets import DEATH_BOXES, STABLE

_DIED = "died"
"""A mark. It tells someone whom the GM revives from someone whose last box has just been marked."""


def is_dying(combatant: Combatant) -> bool:
    return combatant.side == "party" and combatant.status == "down" and not combatant.has(STABLE)


def boxes_clear(character: Combatant) -> int:
    boxes = character.resources[DEATH_BOXES]
    return boxes.full - boxes.value


def wound(play: Play, character: Combatant, blow: Blow) -> None:
    damaged = play.wound(character, blow, character.ap)
    dealt = damaged.amount - damaged.stopped
    if dealt >= book_of(play).numbers.massive_damage_times * character.max_hp:
        _massive_damage(play, character)
    elif dealt and not damaged.after:
        _fall(play, character)


def _fall(play: Play, character: Combatant) -> None:
    play.clear(character, STABLE)
    play.set_status(character, "down")


def _massive_damage(play: Play, character: Combatant) -> None:
    table = book_of(play).massive_damage
    rolled = play.throw(Expression((table[-1].up_to,)), "massive damage", character)
    fate = next(each for each in table if rolled <= each.up_to)
    if fate.kills:
        play.tell(character, f"suffers massive damage: {fate.name}.")
        play.set_status(character, "dead")
        return
    play.tell(character, f"lives through massive damage: {fate.name}. The GM narrates.")
    play.emit(Noted(fate.name, character.id))
    _spare_a_box(play, character)
    _fall(play, character)


def _spare_a_box(play: Play, character: Combatant) -> None:
    if not boxes_clear(play.now(character)):
        play.adjust(character, DEATH_BOXES, -1)


def death_save(play: Play, character: Combatant, words: tuple[str, ...] = ()) -> None:
    _require_dying(character)
    numbers = book_of(play).numbers
    outcome = checks.roll_save(play, character, checks.DEATH, words, fumbles=True).outcome
    if outcome == "critical":
        play.heal(character, Expression((), numbers.hp_on_waking), "death save")
    elif outcome != "success":
        boxes = numbers.boxes_on_a_fumble if outcome == "fumble" else 1
        play.adjust(character, DEATH_BOXES, boxes)
        if 1 < boxes_clear(character) <= boxes:
            _massive_damage(play, character)
    play.settle()


def stabilize(play: Play, character: Combatant) -> None:
    _require_dying(character)
    play.afflict(character, STABLE)


def _require_dying(combatant: Combatant) -> None:
    if combatant.side == "foes":
        raise Refused(f"{combatant.name} is a foe, and only characters lie dying.")
    if not is_dying(combatant):
        raise Refused(f"{combatant.name} is {status_word(combatant)}, not dying.")


def status_word(combatant: Combatant) -> str:
    """Their status, with a character's `down` told as dying or stable."""
    if combatant.side == "party" and combatant.status == "down":
        return "dying" if is_dying(combatant) else STABLE
    return combatant.status


def settle(play: Play, character: Combatant) -> None:
    if character.status != "dead":
        if _DIED in character.marks:
            _spare_a_box(play, character)
        elif not boxes_clear(character):
            play.change(character, status="dead", hp=0)
    dead = play.now(character).status == "dead"
    play.mark(character, _DIED, int(dead))
    if dead:
        play.clear(character, STABLE)

"""What 0 HP means for a character: death saves, death boxes, massive damage and stabilizing."""

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.events import Damaged, Noted
from pf_tracker.fight.model import Combatant, Mark
from pf_tracker.game.play import Ability, Play
from pf_tracker.rules.snow_hack import checks
from pf_tracker.rules.snow_hack.book import book_of
from pf_tracker.rules.snow_hack.sheets import DEATH_BOXES, STABLE

_DIED = Mark("died", "lasting")
"""It tells someone whom the GM revives from someone whose last box has just been marked."""


def is_dying(combatant: Combatant) -> bool:
    return combatant.is_character and combatant.status == "down" and not combatant.has(STABLE)


def boxes_clear(character: Combatant) -> int:
    boxes = character.resources[DEATH_BOXES]
    return boxes.full - boxes.value


class Dying(Ability):
    def at_zero_hp(self, play: Play, bearer: Combatant, damaged: Damaged) -> bool:
        dealt = damaged.amount - damaged.stopped
        if dealt >= book_of(play).numbers.massive_damage_times * bearer.max_hp:
            _massive_damage(play, bearer)
        elif dealt > damaged.absorbed:
            _fall(play, bearer)
        return True

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        if is_dying(bearer):
            death_save(play, bearer)

    def after_healing(self, play: Play, bearer: Combatant) -> None:
        play.clear(bearer, STABLE)

    def settle(self, play: Play, bearer: Combatant) -> None:
        if bearer.status != "dead":
            if bearer.marked(_DIED):
                _spare_a_box(play, bearer)
            elif not boxes_clear(bearer):
                play.change(bearer, status="dead", hp=0)
        dead = play.now(bearer).status == "dead"
        play.mark(bearer, _DIED, int(dead))
        if dead:
            play.clear(bearer, STABLE)


def _fall(play: Play, character: Combatant) -> None:
    play.clear(character, STABLE)
    play.set_status(character, "down")


def _massive_damage(play: Play, character: Combatant) -> None:
    table = book_of(play).massive_damage
    rolled = play.throw(Expression((table[-1].up_to,)), "massive damage", character, "massive-damage")
    fate = next(row for row in table if rolled <= row.up_to)
    if fate.kills:
        play.tell(character, f"suffers massive damage: {fate.name}.")
        play.set_status(character, "dead")
        return
    play.tell(character, f"lives through massive damage: {fate.name}.")
    play.tell(None, "The GM narrates.", secret=True)
    play.emit(Noted(fate.name, character.id))
    _spare_a_box(play, character)
    _fall(play, character)


def _spare_a_box(play: Play, character: Combatant) -> None:
    if not boxes_clear(play.now(character)):
        play.adjust(character, DEATH_BOXES, -1)


def death_save(play: Play, character: Combatant, words: tuple[str, ...] = ()) -> None:
    require_dying(character)
    numbers = book_of(play).numbers
    outcome = checks.roll_save(play, character, checks.DEATH, words, fumbles=True)
    if outcome == "critical":
        play.heal(character, Expression((), numbers.hp_on_waking), "death save", wakes=True)
    elif outcome != "success":
        boxes = numbers.boxes_on_a_fumble if outcome == "fumble" else 1
        play.adjust(character, DEATH_BOXES, boxes)
        if 1 < boxes_clear(character) <= boxes:
            _massive_damage(play, character)
    play.settle()


def stabilize(play: Play, character: Combatant) -> None:
    require_dying(character)
    play.afflict(character, STABLE)


def require_dying(combatant: Combatant) -> None:
    if not combatant.is_character:
        raise Refused(f"{combatant.name} is a monster, and only characters lie dying.")
    if not is_dying(combatant):
        raise Refused(f"{combatant.name} is {status_word(combatant)}, not dying.")


def status_word(combatant: Combatant) -> str:
    """Their status, with a character's `down` told as dying or stable."""
    if combatant.is_character and combatant.status == "down":
        return "dying" if is_dying(combatant) else STABLE
    return combatant.status

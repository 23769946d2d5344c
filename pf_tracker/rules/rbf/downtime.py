"""First aid, surgery and rest."""

from collections.abc import Collection, Sequence
from math import ceil

from pf_tracker.errors import Refused
from pf_tracker.fight.game_time import HOUR
from pf_tracker.fight.model import Combatant, Mark
from pf_tracker.game import clock
from pf_tracker.game.play import Ability, Play
from pf_tracker.rules.rbf import blows, checks, concentration, conditions, tasks
from pf_tracker.rules.rbf.book import Book, book_of
from pf_tracker.rules.rbf.sheets import EP, KITS, sheet_of
from pf_tracker.text import counted

_TREATED = Mark("treated", "lasting")
"""How much of the missing HP has had first aid already."""


def _wounds(character: Combatant) -> int:
    return character.max_hp - character.hp


def untreated(character: Combatant) -> int:
    return max(0, _wounds(character) - character.marked(_TREATED))


def _past_first_aid(book: Book, patient: Combatant) -> str | None:
    return conditions.first(book, patient, lambda effect: effect.needs_surgery)


def is_dying(book: Book, patient: Combatant) -> bool:
    fell = patient.status == "down" and not patient.has(conditions.KNOCKED_OUT)
    return fell or (patient.status != "dead" and bool(_past_first_aid(book, patient)))


def needs_aid(book: Book, patient: Combatant) -> bool:
    treatable = untreated(patient) or conditions.first(book, patient, lambda effect: effect.ends_with_aid)
    return patient.status != "dead" and bool(treatable) and not _past_first_aid(book, patient)


class TreatedWounds(Ability):
    def after_healing(self, play: Play, bearer: Combatant) -> None:
        play.mark(bearer, _TREATED, min(bearer.marked(_TREATED), _wounds(bearer)))


def _require_a_lull(play: Play, what: str) -> None:
    if play.fight.phase == "running" and play.fight.standing("foes"):
        raise Refused(f"There is no time for {what} while foes are standing.", advice="`end` finishes the fight.")


def require_time(play: Play) -> None:
    _require_a_lull(play, "that")


def first_aid(play: Play, medic: Combatant, patient: Sequence[Combatant]) -> None:
    _require_a_lull(play, "first aid")
    play.require_able(medic)
    if not (level := sheet_of(medic).level("medicine")):
        raise Refused(f"{medic.name} has no Medicine, so their first aid would heal nothing.")
    if not (needy := [combatant for combatant in patient if needs_aid(book_of(play), combatant)]):
        advice = (
            " The dying need `surgery`." if any(is_dying(book_of(play), combatant) for combatant in patient) else ""
        )
        raise Refused(f"There are no untreated wounds there that first aid can help.{advice}")
    for member in needy:
        if KITS in medic.resources:
            play.spend(medic, KITS)
        blows.mend(play, member, min(level, untreated(member)), f"first aid by {medic.name}")
        play.mark(member, _TREATED, _wounds(play.now(member)))
        conditions.clear_all(play, member, lambda effect: effect.ends_with_aid)


def surgery(
    play: Play, medic: Combatant, patient: Combatant, words: Collection[str] = (), tn: int | None = None
) -> None:
    """The worst wound that the words name sets the TN."""
    book = book_of(play)
    _require_a_lull(play, "surgery")
    if medic.id == patient.id:
        raise Refused(f"{medic.name} can only operate on someone else.")
    if not is_dying(book, patient):
        state = "only knocked out" if patient.status == "down" else patient.status
        raise Refused(f"Surgery is for the dying, and {patient.name} is {state}.")
    play.require_able(medic)
    if KITS in medic.resources:
        play.spend(medic, KITS)
    play.tell(medic, f"operates on {{other}} for {counted(book.numbers.surgery_hours, 'hour')}.", patient)
    wounds = [book.surgery[word] for word in words if word in book.surgery]
    if tn and wounds and play.precedent.is_as_typed:
        raise Refused("Name the wound or give tn=, not both.")
    tn = tn or max(wounds, default=None)
    if tasks.attempt(play, medic, "medicine", checks.opposition(play, None, tn), words):
        blows.mend(play, patient, max(1, sheet_of(medic).level("medicine")), f"surgery by {medic.name}")
        conditions.clear_all(play, patient, lambda effect: effect.ends_with_aid)
    clock.pass_time(play, book.numbers.surgery_hours * HOUR)


def rest(play: Play, who: Sequence[Combatant] = (), hours: int | None = None) -> None:
    _require_a_lull(play, "rest")
    if not (living := [member for member in who or play.fight.party() if member.status != "dead"]):
        raise Refused("There is nobody to rest.")
    hours = hours or book_of(play).numbers.rest_hours
    play.tell(None, f"A rest of {counted(hours, 'hour')}.")
    for character in living:
        _recover(play, character, hours)
    clock.pass_time(play, hours * HOUR)


def _recover(play: Play, character: Combatant, hours: int) -> None:
    book = book_of(play)
    if name := conditions.first(book, character, lambda effect: effect.no_rest):
        left = next(condition.minutes_left for condition in character.conditions if condition.name == name)
        spoiled = ceil(left / HOUR) or hours
        wasted = counted(min(spoiled, hours), "hour")
        conditions.tell_of(play, character, name, f"is {name}, and gains nothing from {wasted} of it.")
        hours = max(0, hours - spoiled)
    if not (periods := hours // book.numbers.rest_hours):
        return
    if _wounds(character):
        blows.mend(
            play,
            character,
            periods * (book.numbers.rest_recovers + checks.level(book, character, "resilience")),
            "rest",
        )
    if EP in character.resources:
        play.adjust(character, EP, periods * (book.numbers.rest_recovers + checks.level(book, character, "meditation")))
    concentration.lose(play, character)
    conditions.clear_all(play, character, lambda effect: effect.ends_with_rest)

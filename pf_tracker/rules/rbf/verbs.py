"""The commands that only this game has."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pf_tracker.dice import Expression
from pf_tracker.fields import Values
from pf_tracker.fight.model import Combatant, Fight, opposite, target_defends
from pf_tracker.game import routines
from pf_tracker.game.carrying import ITEM_VERBS
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import (
    BLOW_WORDS,
    CHARACTERS,
    EDGE_WORDS,
    MONSTERS,
    PARTY,
    ROLL_WORDS,
    Amount,
    Choices,
    Number,
    Pairs,
    Verb,
    Who,
    Word,
)
from pf_tracker.rules.rbf import attacks, checks, concentration, defense, downtime, monster_attacks, spells, tasks
from pf_tracker.rules.rbf.book import Book
from pf_tracker.rules.rbf.sheets import DEFENSES, MOST_TN, block_of
from pf_tracker.text import slug

Many = Sequence[Combatant]
Words = tuple[str, ...]


def _check(
    play: Play, who: Many, skill: str, words: Words = (), tn: int | None = None, vs: Combatant | None = None
) -> None:
    for character in who:
        tasks.attempt(play, character, skill, checks.opposition(play, vs, tn), words)


def _save(
    play: Play, who: Many, skill: str, words: Words = (), tn: int | None = None, vs: Combatant | None = None
) -> None:
    for roller in who:
        checks.roll(play, roller, skill, checks.opposition(play, vs, tn), words, "save", can_be_doomed=False)


def _sneak(play: Play, who: Many, words: Words = (), tn: int | None = None, vs: Combatant | None = None) -> None:
    for character in who:
        watcher = vs if vs or tn else checks.toughest(play, play.fight.standing(opposite(character.side)))
        tasks.sneak(play, character, checks.opposition(play, watcher, tn), words)


def _inspire(play: Play, who: Combatant, ally: Combatant, words: Words = (), tn: int | None = None) -> None:
    tasks.inspire(play, who, ally, checks.opposition(play, None, tn), words)


def _hazard(
    play: Play, who: Many, damage: Expression, words: Words = (), tn: int | None = None, type: str = ""
) -> None:
    for character in who:
        defense.hazard(play, character, damage, checks.opposition(play, None, tn), words, slug(type))


def _concentrate(
    play: Play, who: Combatant, words: Words = (), tn: int | None = None, vs: Combatant | None = None
) -> None:
    concentration.maintain(play, who, checks.opposition(play, vs, tn), words)


def verbs(book: Callable[[], Book]) -> list[Verb]:
    """Choices are functions, so that the book is not read until a command needs it."""

    def skills(_: Fight, given: Values) -> Mapping[str, str]:
        return _levels(book(), given["who"][0], list(book().all_skills))

    def arcane_skills(_: Fight, given: Values) -> Mapping[str, str]:
        return _levels(book(), given["who"], list(book().arcane))

    def hazard_words(_: Fight, given: Values) -> Mapping[str, str]:
        return defense.words(book(), given["who"][0]) | ROLL_WORDS | {"armor": "their armor is made for this"}

    def defenses(_: Fight, given: Values) -> Mapping[str, str]:
        return _levels(book(), given["who"][0], list(DEFENSES))

    def blow_words(_: Fight, given: Values) -> dict[str, str]:
        defends = target_defends(given["who"], given["target"])
        return EDGE_WORDS | BLOW_WORDS | (defense.words(book(), given["target"]) if defends else {})

    def animal_words(fight: Fight, given: Values) -> Mapping[str, str]:
        return routines.words(block_of(given["animal"])) | blow_words(fight, given)

    def shape_words(fight: Fight, given: Values) -> Mapping[str, str]:
        return _levels(book(), given["who"], list(attacks.IN_ANIMAL_SHAPE)) | blow_words(fight, given)

    def wounds(*_: object) -> Mapping[str, str]:
        return {wound: f"TN {tn}" for wound, tn in book().surgery.items()} | ROLL_WORDS

    def several_of(choices: Choices) -> Word:
        return Word("words", choices, many=True, optional=True)

    types = Word("type", lambda *_: dict.fromkeys(book().damage_types, ""), free=True, optional=True, keyed=True)
    one, several = Who("who", CHARACTERS), Who("who", many=True)
    edge = Word("words", ROLL_WORDS, many=True, optional=True)
    tn, vs = Number("tn", 1, MOST_TN, optional=True, keyed=True), Who("vs", optional=True, keyed=True)
    return [
        Verb("check", "Roll a skill against a TN or a foe", _check, (several, Word("skill", skills), edge, tn, vs),
             key="k"),
        Verb("cast", "Cast a spell, with its cost= and its damage=, heal= or causes=", spells.cast,
             (one, Word("skill", arcane_skills), Who("target", many=True, optional=True),
              Word("words", spells.WORDS, many=True, optional=True),
              Pairs("values", lambda *_: spells.FIELDS, optional=True)),
             is_action=True, for_players="on their turn or when offered"),
        Verb("concentrate", "Roll Meditation to keep up ongoing spells", _concentrate, (one, edge, tn, vs),
             for_players="on their turn or when offered"),
        Verb("hazard", "Roll Resilience, or another defense, against a hazard's damage", _hazard,
             (several, Amount("damage"), several_of(hazard_words), tn, types), key="v"),
        Verb("save", "Roll a defense skill against a danger that deals no damage", _save,
             (several, Word("skill", defenses), edge, tn, vs), for_players="on their turn or when offered"),
        Verb("sic", "Command a trained animal to attack: roll Animals, and add it to the damage",
             monster_attacks.command, (one, Who("animal", MONSTERS), Who("target"), several_of(animal_words)),
             is_action=True),
        Verb("ram", "Roll Pilot to ram with a vehicle, for the damage that you give", attacks.ram,
             (one, Who("target"), Amount("damage"), several_of(blow_words)), is_action=True),
        Verb("maul", "Attack in an animal's shape with Brawl or Verdancy, for the damage that you give", attacks.maul,
             (one, Who("target"), Amount("damage"), several_of(shape_words)), is_action=True),
        Verb("sneak", "Roll Stealth, for a bonus on the first attack", _sneak, (several, edge, tn, vs),
             for_players="on their turn"),
        Verb("inspire", "Roll Leadership, for a bonus on an ally's next roll", _inspire,
             (one, Who("ally", PARTY), edge, tn)),
        Verb("aid", "Give first aid to untreated wounds", downtime.first_aid,
             (Who("medic", CHARACTERS), Who("patient", PARTY, many=True))),
        Verb("surgery", "Roll Medicine to bring back someone who is dying; name the wound, or give tn=",
             downtime.surgery, (Who("medic", CHARACTERS), Who("patient"), several_of(wounds), tn)),
        Verb("rest", "Rest to regain HP and EP, and let hours pass", downtime.rest,
             (Who("who", PARTY, many=True, optional=True), Number("hours", low=1, optional=True, keyed=True))),
        *ITEM_VERBS,
    ]  # fmt: skip


def _levels(book: Book, character: Combatant, skills: list[str]) -> dict[str, str]:
    """Their best first."""
    level = partial(checks.level, book, character)
    return {skill: f"{level(skill):+}" for skill in sorted(skills, key=level, reverse=True)}

"""Making characters, and what follows from a sheet: talents, skill ranks, dice and uses."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import Any, Literal

from attrs import asdict

from pf_tracker import limits
from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fields import Advice, Field, Values
from pf_tracker.fight.model import Combatant, Gauge, Thing, UseDie
from pf_tracker.game.draft import Draft
from pf_tracker.rules.planet_fantasy import gear, purse
from pf_tracker.rules.planet_fantasy.book import SCORES, Book, CharacterClass, at_level
from pf_tracker.rules.planet_fantasy.gear_words import GearField
from pf_tracker.rules.planet_fantasy.sheets import Character, sheet_of, talents
from pf_tracker.rules.planet_fantasy.topics import topics
from pf_tracker.text import listed, slug, unknown

MOST_LEVELS = 20
RANKS = ("Inability", "Practiced", "Trained", "Specialized")
PICKS = {"moves": "fighting-style", "training": "weapon-training", "technicks": "technicks", "recipes": "recipes"}
"""Each list on the sheet that a talent allows, and that talent."""

_TALENTS_WITH_A_DIE = ("rage", "contacts")


@lru_cache(maxsize=4)
def fields(book: Book) -> tuple[Field, ...]:
    arms = [name for name, weapon in book.weapons.items() if not weapon.bursts]
    texts = _descriptions(book)

    def one_of(name: str, kind: Literal["choice", "list"], help: str, choices: Collection[str], **more: Any) -> Field:
        described = {choice: texts.get(choice, "") for choice in choices}
        return Field(name, kind, help, choices=choices, descriptions=described, **more)

    return (
        one_of("class", "choice", "", book.classes, required=True),
        one_of("race", "choice", "", book.races, default="human"),
        Field("level", default=1, low=1, high=MOST_LEVELS),
        *(Field(name, help="the final score, race included", default=10, low=1, high=30) for name in SCORES),
        Field("hp", help="the maximum; rolled if left out", low=1),
        gear_field(book),
        one_of("moves", "list", "a warlord's", book.moves),
        one_of("training", "list", "a gladiator's; repeat to stack", arms, aliases=book.aliases, repeats=True),
        one_of("technicks", "list", "a mystic's", book.technicks),
        one_of("recipes", "list", "a scientist's", concoctions(book)),
        Field("taught", help="how many technicks or recipes came from a teacher"),
        one_of("skills", "list", "each mention is a rank beyond class and race", book.skills, repeats=True),
        Field("items", "list", "anything else carried, parted by commas"),
        one_of("unproficient", "list", "gear they are not used to", [*arms, *book.armor]),
        Field(purse.TALS, help="the purse; left out, none is kept", low=-limits.NUMBER, no_maximum=True),
        Field("goals", "text", "what they are after"),
        Field("ties", "text", "what binds them to another character"),
    )


@lru_cache(maxsize=4)
def gear_field(book: Book) -> GearField:
    texts = _descriptions(book)
    return GearField(
        "gear",
        "list",
        "the first weapon is in hand; great+1 is resonant",
        choices=things(book),
        descriptions={kind: texts.get(kind, "") for kind in things(book)},
        plus=book.numbers.resonance_at_most,
        aliases=book.aliases,
        repeats=True,
        book=book,
    )


@lru_cache(maxsize=4)
def _descriptions(book: Book) -> dict[str, str]:
    """What look-up says of each thing. Where two share a name, the weapon comes before its ammunition."""
    of_things = [topic for topic in topics(book) if topic.kind not in ("rule", "talent", "condition")]
    return {slug(topic.name): topic.text for topic in reversed(of_things)}


def advice(book: Book, values: Values) -> dict[str, Advice]:
    """For what is not picked."""
    found = {"taught": Advice(applies=False)}
    if race := book.races.get(values["race"]):
        found |= {score: Advice(note=f"with the race's {amount:+}") for score, amount in race.scores.items()}
    if race and values.get("class") in book.classes:
        sheet = sheet_from(book, values)
        found["hp"] = Advice(note=f"rolls {hp_dice(book, sheet)}")
        found["gear"] = Advice(note="load {} of {}".format(*gear.load(book, sheet)))
    return found


def sheet_from(book: Book, values: Values) -> Character:
    given = {key: value for key, value in values.items() if key not in ("class", "hp", purse.TALS)}
    sheet = Character(vocation=values["class"], **given)
    return gear.with_things(sheet, [_thing(book, entry) for entry in sheet.gear])


def _thing(book: Book, entry: str) -> Thing:
    """Gear that the content no longer has stays on the sheet."""
    try:
        return gear_field(book).thing(entry)
    except Refused:
        return Thing(entry)


def concoctions(book: Book) -> list[str]:
    return [*book.drugs, *book.poisons, *(name for name, weapon in book.weapons.items() if weapon.bursts)]


def things(book: Book) -> list[str]:
    arms = (name for name, weapon in book.weapons.items() if not weapon.at_hand)
    return list(dict.fromkeys([*arms, *book.armor, *book.supplies, *concoctions(book)]))


def create(book: Book, draft: Draft, name: str, values: Values) -> Combatant:
    sheet = sheet_from(book, values)
    _check(book, sheet)
    hp = values.get("hp") or draft.throw(hp_dice(book, sheet), f"{name}'s HP", subject="hp")
    own = talents(book, sheet)
    amounts = {key: at_level(talent.by_level, sheet.level) for key, talent in own.items() if talent.by_level}
    dice = {key: UseDie(amounts[key], amounts[key]) for key in _TALENTS_WITH_A_DIE if key in own}
    uses = {key: Gauge(amount, amount) for key, amount in amounts.items() if own[key].refresh}
    if purse.TALS in values:
        uses[purse.TALS] = purse.holding(values[purse.TALS])
    return Combatant(name, "party", hp, hp, sheet, use_dice=gear.use_dice(book, sheet) | dice, resources=uses)


def values_of(book: Book, character: Combatant) -> Values:
    values = asdict(sheet_of(character), filter=lambda _, value: bool(value))
    if values.pop("particulars", None):
        values["gear"] = tuple(map(gear_field(book).written, gear.things(sheet_of(character))))
    if purse.TALS in character.resources:
        values[purse.TALS] = character.left(purse.TALS)
    return {"class": values.pop("vocation"), **values, "hp": character.max_hp}


def _check(book: Book, sheet: Character) -> None:
    own = talents(book, sheet)
    for key, talent in PICKS.items():
        if getattr(sheet, key) and talent not in own:
            owners = (name for name, vocation in book.classes.items() if talent in vocation.talents)
            raise Refused(f"{key}: only a {listed(owners)} has these, not a {sheet.vocation}.", field=key)
    for weapon, picks in Counter(sheet.training).items():
        if picks > book.numbers.training_at_most:
            most = book.numbers.training_at_most
            raise Refused(f"training: {weapon} can be picked at most {most} times.", field="training")
    gear.check_gear(book, sheet)


def hp_dice(book: Book, sheet: Character) -> Expression:
    bonus = book.numbers.starting_hp + book.races[sheet.race].hp_per_level * sheet.level
    return Expression((vocation_of(book, sheet).hit_die,) * sheet.level, bonus)


def vocation_of(book: Book, sheet: Character) -> CharacterClass:
    if sheet.vocation not in book.classes:
        raise unknown("class", sheet.vocation, book.classes)
    return book.classes[sheet.vocation]


def skill_rank(book: Book, sheet: Character, skill: str) -> int:
    """An index into `RANKS`."""
    origins = (book.classes.get(sheet.vocation), book.races.get(sheet.race))
    ranks = sum(skill in origin.skills for origin in origins if origin) + sheet.skills.count(skill)
    return min(ranks, len(RANKS) - 1)


@lru_cache(maxsize=16)
def refreshed_by(book: Book, occasion: str) -> tuple[str, ...]:
    return tuple(name for name, talent in book.abilities.items() if talent.refresh == occasion)

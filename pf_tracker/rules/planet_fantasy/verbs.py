"""The commands that only this game has."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from attrs import evolve as replace

from pf_tracker.errors import Refused
from pf_tracker.fields import Field, Values
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game import picking
from pf_tracker.game.carrying import GIVER, RECEIVERS, THINGS, give_verb
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import (
    CHARACTERS,
    PARTY,
    ROLL_WORDS,
    Amount,
    Number,
    Pairs,
    Text,
    Verb,
    Who,
    Word,
)
from pf_tracker.rules.planet_fantasy import (
    alchemy,
    belongings,
    characters,
    checks,
    detox,
    downtime,
    growth,
    technicks,
    trade,
)
from pf_tracker.rules.planet_fantasy.book import SCORES, Book
from pf_tracker.rules.planet_fantasy.prices import wares
from pf_tracker.rules.planet_fantasy.sheets import MOST_HD, Character, sheet_of
from pf_tracker.text import counted

GetBook = Callable[[], Book]
"""Choices are functions too, so that the book is not read until a command needs it."""

_ONE = Who("who", CHARACTERS)
_SEVERAL = Who("who", CHARACTERS, many=True)
_ROLLERS = Who("who", many=True)
_HELPER = Who("by", CHARACTERS, optional=True, keyed=True)
_AGAINST = (Who("vs", optional=True, keyed=True), Number("hd", high=MOST_HD, optional=True, keyed=True))


def verbs(book: GetBook) -> list[Verb]:
    return [*_rolls(book), *_belongings(book), *_trade(book), *_between_fights(book), *_pursuits(book)]


def _rolls(book: GetBook) -> list[Verb]:
    def skills(_: Fight, given: Values) -> Mapping[str, str]:
        if not isinstance(sheet := _first(given).sheet, Character):
            return _no_hints([*SCORES, *book().skills])
        ranks = {name: characters.RANKS[characters.skill_rank(book(), sheet, name)] for name in book().skills}
        return {name: str(sheet.score(name)) for name in SCORES} | ranks

    def known(_: Fight, given: Values) -> Mapping[str, str]:
        return {
            name: technick.text
            for name, technick in book().technicks.items()
            if name in sheet_of(given["who"]).technicks
        }

    skill, score = Word("skill", skills), Word("score", _no_hints(SCORES))
    words, task_words = _roll_words(book, for_a_task=False), _roll_words(book, for_a_task=True)
    target, level = Who("target", many=True, optional=True), Number("level", low=1, optional=True, keyed=True)
    effects = (
        Amount("damage", optional=True, keyed=True),
        Word("causes", free=True, optional=True, keyed=True),
        Word("type", free=True, optional=True, keyed=True),
    )
    return [
        Verb(
            "check",
            "Roll a skill or a score, against a foe's or a task's HD",
            _check,
            (_ROLLERS, skill, task_words, *_AGAINST),
            key="k",
        ),
        Verb(
            "save",
            "Roll a saving throw",
            _save,
            (_ROLLERS, score, words, *_AGAINST),
            key="v",
            for_players="on their turn or when offered",
        ),
        Verb(
            "cast",
            "Manifest a technick; level= undercasts, and a narrated one takes damage=, type= and causes=",
            technicks.cast,
            (_ONE, Word("technick", known), target, words, level, *effects),
            is_action=True,
            for_players="on their turn or when offered",
        ),
    ]


def _belongings(book: GetBook) -> list[Verb]:
    things = replace(THINGS, suggest=lambda _: _no_hints(characters.things(book())))
    kind = Word("as", lambda *_: _no_hints(characters.things(book())), free=True, optional=True, keyed=True)
    armor = Word("armor", lambda *_: _no_hints(book().armor), optional=True)
    stock = Word("item", lambda *_: _no_hints([*book().supplies, *book().armor]), optional=True)
    return [
        give_verb(
            "Give gear, loot or N tals, which several split or get `each`; from= hands over, and as= names the kind",
            belongings.give,
            (RECEIVERS, things, GIVER, kind),
        ),
        Verb("drop", "Take gear, loot or N tals from a character", belongings.drop, (_ONE, things)),
        Verb(
            "repair",
            "Repair armor a step; by= names a crafter, for half the price",
            downtime.repair,
            (_ONE, armor, _HELPER),
        ),
        Verb("restock", "Replace ammunition, supplies and spent armor", downtime.restock, (_SEVERAL, stock)),
    ]


def _trade(book: GetBook) -> list[Verb]:
    def prices(_: str) -> Mapping[str, str]:
        return {ware.word: counted(ware.price, "tal") for ware in wares(book())}

    bought = replace(THINGS, suggest=prices)
    return [
        Verb("buy", "Buy at the book's prices, or end with: for N", trade.buy, (_ONE, bought)),
        Verb("sell", "Sell for half the book's prices, or end with: for N", trade.sell, (_ONE, THINGS)),
    ]


def _between_fights(book: GetBook) -> list[Verb]:
    resting = Who("who", PARTY, many=True, optional=True)
    vocation = Word("class", lambda *_: _no_hints(book().classes), optional=True)
    choices = Pairs("values", lambda *_: _roll_up_fields(book()), optional=True)

    def pickable(_: Fight, given: Values) -> Mapping[str, str]:
        from pf_tracker.rules.planet_fantasy.picks import picks

        return {name: text for own in picks(book(), sheet_of(given["who"])) for name, text in own.choices.items()}

    def others(*_: object) -> Mapping[str, str]:
        lists = (field for field in characters.fields(book()) if field.name in ("skills", *characters.PICKS))
        return _no_hints(name for field in lists for name in field.choices)

    choice = Word("choice", pickable, many=True, weaker=others, repeats=True)
    return [
        Verb("rest", "Rest an hour; by= names the chirurgeon", downtime.rest, (resting, _HELPER)),
        Verb(
            "night",
            "Rest the night, or some days: rage, slots and daily uses return",
            downtime.night,
            (Number("days", low=1, optional=True),),
        ),
        Verb("evening", "Begin a new evening of play: racial uses return", downtime.evening),
        Verb(
            "eat",
            "Roll each character's food, for a day or several",
            downtime.eat,
            (Number("days", low=1, optional=True),),
        ),
        Verb("level", "Gain a level: roll for HP and scores", growth.gain_level, (_SEVERAL,)),
        Verb("pick", "Spend picks on skills, moves, training, technicks or recipes", picking.pick, (_ONE, choice)),
        Verb("rollup", "Roll up a character by the book", _roll_up, (Text("name"), vocation, choices)),
    ]


def _roll_up_fields(book: Book) -> Sequence[Field]:
    from pf_tracker.rules.planet_fantasy.rolling_up import command_fields

    return command_fields(book)


def _roll_up(play: Play, name: str, class_: str = "", values: Values | None = None) -> None:
    from pf_tracker.rules.planet_fantasy.rolling_up import roll_up

    roll_up(play, name, class_, values)


def _pursuits(book: GetBook) -> list[Verb]:
    def craftable(_: Fight, given: Values) -> Mapping[str, str]:
        from pf_tracker.rules.planet_fantasy import pursuits

        return pursuits.craftable(book(), given["who"])

    def infusible(*_: object) -> Mapping[str, str]:
        return _no_hints([*book().weapons, *book().armor])

    def learnable(_: Fight, given: Values) -> Mapping[str, str]:
        from pf_tracker.rules.planet_fantasy import teachers

        texts = {field.name: field.descriptions for field in characters.fields(book())}
        lists = teachers.subjects(book())
        return {name: texts[lists[name]][name] for name in teachers.learnable(book(), sheet_of(given["who"]))}

    words = _roll_words(book, for_a_task=True)
    thing = Word("thing", craftable, weaker=lambda *_: _no_hints(alchemy.craftable(book())))
    on, cm = Word("on", infusible, free=True, optional=True, keyed=True), Number("cm", low=1, optional=True, keyed=True)
    subject = Word(
        "subject", learnable, weaker=lambda *_: _no_hints([*book().technicks, *characters.concoctions(book())])
    )
    first = Word("first", lambda *_: _no_hints(detox.scores(book())), many=True, optional=True)
    return [
        Verb(
            "craft",
            "Make a drug, poison or bomb, or a stage of glassteel (cm= thick) or of resonance (on= what)",
            downtime.craft,
            (_ONE, thing, words, on, cm),
        ),
        Verb("learn", "Pay a teacher for a technick or a recipe", downtime.learn, (_ONE, subject, words)),
        Verb("detox", "Begin to give up drugs; name any scores to lose first", downtime.begin_detox, (_ONE, first)),
    ]


def _no_hints(names: Iterable[str]) -> dict[str, str]:
    return dict.fromkeys(names, "")


def _first(given: Values) -> Combatant:
    who: Combatant = given["who"][0] if isinstance(given["who"], list) else given["who"]
    return who


def _roll_words(book: GetBook, for_a_task: bool) -> Word:
    def words(_: Fight, given: Values) -> Mapping[str, str]:
        return ROLL_WORDS | checks.racial_words(book(), _first(given), for_a_task)

    return Word("words", words, many=True, optional=True)


def _require_one_difficulty(play: Play, vs: Combatant | None, hd: int) -> None:
    if vs and hd and play.precedent.is_as_typed:
        raise Refused(f"Give vs= or hd=, not both: {vs.name} has HD of their own.")


def _check(
    play: Play,
    who: Sequence[Combatant],
    skill: str,
    words: tuple[str, ...] = (),
    vs: Combatant | None = None,
    hd: int = 0,
) -> None:
    _require_one_difficulty(play, vs, hd)
    for character in who:
        checks.task(play, character, skill, words, vs, hd)


def _save(
    play: Play,
    who: Sequence[Combatant],
    score: str,
    words: tuple[str, ...] = (),
    vs: Combatant | None = None,
    hd: int = 0,
) -> None:
    _require_one_difficulty(play, vs, hd)
    for character in who:
        play.check(checks.prepare(play, character, "save", "", score, foe=vs, hd=hd, words=words))

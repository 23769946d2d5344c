"""The commands that only this game has."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pf_tracker.fight.fields import Values
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.play import Play
from pf_tracker.fight.verbs import EDGE_WORDS, Number, Pairs, Text, Verb, Who, Word
from pf_tracker.rules.planet_fantasy import alchemy, characters, checks, downtime, gear, growth, technicks
from pf_tracker.rules.planet_fantasy.book import SCORES, Book
from pf_tracker.rules.planet_fantasy.sheets import MOST_HD, sheet_of

if TYPE_CHECKING:
    from pf_tracker.fight.game import Game


def _check(
    play: Play,
    who: Sequence[Combatant],
    skill: str,
    words: tuple[str, ...] = (),
    vs: Combatant | None = None,
    hd: int = 0,
) -> None:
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
    for character in who:
        checks.roll(play, checks.prepare(play, character, "save", "", score, foe=vs, hd=hd), words)


def verbs(game: "Game") -> list[Verb]:
    """Choices are functions, so that the book is not read until a command needs it."""

    def book() -> Book:
        found: Book = game.book
        return found

    def first(given: Values) -> Combatant:
        who: Combatant = given["who"][0] if isinstance(given["who"], list) else given["who"]
        return who

    def skills(_: Fight, given: Values) -> Mapping[str, str]:
        sheet = sheet_of(first(given))
        ranks = {name: characters.RANKS[characters.skill_rank(book(), sheet, name)] for name in book().skills}
        return {name: str(sheet.score(name)) for name in SCORES} | ranks

    def roll_words(for_a_task: bool) -> Word:
        def words(_: Fight, given: Values) -> Mapping[str, str]:
            return EDGE_WORDS | checks.racial_words(book(), first(given), for_a_task)

        return Word("words", words, many=True, optional=True)

    def known(_: Fight, given: Values) -> Mapping[str, str]:
        return {name: each.text for name, each in book().technicks.items() if name in sheet_of(given["who"]).technicks}

    one, several = Who("who", "party"), Who("who", "party", many=True)
    against = (Who("vs", "foes", optional=True, keyed=True), Number("hd", high=MOST_HD, optional=True, keyed=True))
    helper = Who("by", "party", optional=True, keyed=True)
    return [
        Verb("check", "Roll a skill or a score, against a foe's or a task's HD", _check,
             (several, Word("skill", skills), roll_words(True), *against), key="k"),
        Verb("save", "Roll a saving throw", _save,
             (several, Word("score", dict.fromkeys(SCORES, "")), roll_words(False), *against), key="v"),
        Verb("cast", "Manifest a technick; level= undercasts", technicks.cast,
             (one, Word("technick", known), Who("target", optional=True), roll_words(False),
              Number("level", low=1, optional=True, keyed=True))),
        Verb("craft", "Make a drug, poison, bomb, glassteel or resonance with Alchemy", alchemy.craft,
             (one, Word("thing", lambda *_: dict.fromkeys(alchemy.craftable(book()), "")), roll_words(True))),
        Verb("give", "Add to a character's gear", downtime.give,
             (one, Text("gear", lambda _: dict.fromkeys(characters.things(book()), "")))),
        Verb("drop", "Take something out of a character's gear", downtime.drop,
             (one, Word("item", lambda _, given: dict.fromkeys(gear.carried(sheet_of(given["who"])), "")))),
        Verb("rest", "Rest an hour; by= names the chirurgeon", downtime.rest,
             (Who("who", "party", many=True, optional=True), helper)),
        Verb("night", "Rest the night: rage, slots and daily uses return", downtime.night),
        Verb("evening", "Begin a new evening of play: racial uses return", downtime.evening),
        Verb("wait", "Let hours pass, so that drugs wear off", downtime.wait, (Number("hours", low=1),)),
        Verb("repair", "Repair armor a step; by= names a crafter, for half the price", downtime.repair,
             (one, Word("armor", lambda *_: dict.fromkeys(book().armor, ""), optional=True), helper)),
        Verb("restock", "Replace ammunition, supplies and spent armor", downtime.restock,
             (several, Word("item", lambda *_: dict.fromkeys([*book().supplies, *book().armor], ""), optional=True))),
        Verb("level", "Gain a level: roll for HP and scores", growth.gain_level, (several,)),
        Verb("rollup", "Roll up a character by the book", growth.roll_up,
             (Text("name"), Word("class", lambda *_: dict.fromkeys(book().classes, "")),
              Pairs("values", lambda *_: growth.roll_up_fields(book()), optional=True))),
        Verb("wander", "Roll for a random encounter", downtime.wander),
    ]  # fmt: skip

"""The commands that put treasure in a fight and hand it out. Its dice are rolled only as it is handed out."""

import re
from functools import partial
from random import Random

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.verbs.cue_verbs import step_parser
from pf_tracker.dice import RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight, Find
from pf_tracker.game import carrying
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import CHARACTERS, Text, Verb, Who
from pf_tracker.text import containing, listed

MONEY = "money"
"""It stands for all the money in the treasure."""
_AMOUNT = r"[0-9]*d?[0-9][0-9dx*×+\-, ]*"


def _giving(language: Language, fight: Fight, takers: list[Combatant], words: str) -> Command:
    names = {f"taker {number}": taker.id for number, taker in enumerate(takers)}
    quoted_names = ",".join(f'"{name}"' for name in names)
    return step_parser(language, f"give {quoted_names} {words}", fight, names).parse()


def _try_giving(language: Language, play: Play, find: Find) -> None:
    """So that a slip is refused as it is written, and not in front of the players. That needs a character."""
    if taker := next((one for one in play.fight.characters() if one.status != "dead" and not one.benched), None):
        command = _giving(language, play.fight, [taker], find.words)
        if any(isinstance(given, Combatant) and given.id != taker.id for given in command.arguments.values()):
            raise Refused("Treasure comes from nobody's pack. `give` hands things over.")
        command.call(command.verb.run, Play(play.rules, play.fight, RandomDice(Random(0))))


def stash(language: Language, play: Play, things: str) -> None:
    coin = play.rules.currency.removesuffix("s")
    for words in (" ".join(entry.split()) for entry in carrying.entries(things)):
        if carrying.without_each(words)[1]:
            raise Refused("Treasure is one hoard, so leave out `each` and write all that there is.")
        find = Find(words, bool(coin and re.fullmatch(rf"{_AMOUNT}{coin}s?", words, re.IGNORECASE)))
        if play.is_read:
            _try_giving(language, play, find)
        play.emit(e.Stashed(find))


def _plain(words: str) -> str:
    return words.replace('"', "").casefold()


def _meant(fight: Fight, what: str) -> list[Find]:
    """All the money, or the one find that the words can mean."""
    if not fight.treasure:
        raise Refused("There is no treasure left.", advice="`treasure` adds some.")
    names = list(dict.fromkeys(_plain(find.words) for find in fight.treasure))
    if _plain(what) == MONEY and (money := [find for find in fight.treasure if find.is_money]):
        return money
    fitting = (
        [_plain(what)]
        if _plain(what) in names
        else [names[index] for index in next(filter(None, containing(_plain(what), names)), [])]
    )
    if fitting and _plain(what) not in names:
        fitting += [name for name in names if name not in fitting and carrying.is_several_of(what, name)]
    if len(fitting) != 1:
        raise Refused(f"Name one thing of the treasure: {listed(fitting or names, 8)}.")
    return [next(find for find in fight.treasure if _plain(find.words) == fitting[0])]


def award(language: Language, play: Play, who: list[Combatant], what: str) -> None:
    finds = _meant(play.fight, what)
    if len(who) > 1 and not finds[0].is_money:
        raise Refused(f"Only money can be split. Name one character to take {finds[0].words}.")
    command = _giving(language, play.fight, who, ", ".join(find.words for find in finds))
    for find in finds:
        play.emit(e.Unstashed(find, given=True))
    command.call(command.verb.run, play)


def forgo(play: Play, what: str) -> None:
    for find in _meant(play.fight, what):
        play.emit(e.Unstashed(find))


def treasure_verbs(language: Language) -> list[Verb]:
    what = Text("what", verbatim=True, ends_at_faces=True)
    return [
        Verb("treasure", "Add money, with dice if you like, and things for a victory to offer",
             partial(stash, language), (Text("things", verbatim=True, keeps_quotes=True),), between_fights=False),
        Verb("award", "Give someone a thing from the treasure; `award party money` splits its money",
             partial(award, language), (Who("who", CHARACTERS, many=True), what), can_be_prepared=False),
        Verb("forgo", "Take a thing, or the `money`, out of the treasure", forgo, (what,), can_be_prepared=False),
    ]  # fmt: skip

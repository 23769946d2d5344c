"""Gaining a level."""

from collections.abc import Iterator

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fields import Values
from pf_tracker.fight.events import Advanced
from pf_tracker.fight.model import Combatant, UseDie
from pf_tracker.game import editing
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import characters, detox, rage
from pf_tracker.rules.planet_fantasy.book import SCORES, Book, Score, at_level, book_of
from pf_tracker.rules.planet_fantasy.contacts import grow_contacts
from pf_tracker.rules.planet_fantasy.sheets import Character, sheet_of, talents
from pf_tracker.text import counted


def gain_level(play: Play, who: list[Combatant]) -> None:
    for character in who:
        _gain_level(play, character)


def _gain_level(play: Play, character: Combatant) -> None:
    book, sheet = book_of(play), sheet_of(character)
    if character.status == "dead" or sheet.level >= characters.MOST_LEVELS:
        raise Refused(f"{character.name} can gain no more levels.")
    level = sheet.level + 1
    toughness = book.races[sheet.race].hp_per_level if sheet.race in book.races else 0
    gained = play.throw(
        Expression((characters.vocation_of(book, sheet).hit_die,), toughness), "more HP", character, "hp"
    )
    raised: Values = {score: sheet.score(score) + 1 for score in SCORES if _improves(play, character, score)}
    editing.rewrite(play, character, {"level": level, "hp": character.max_hp + gained, **raised})
    _keep_rage_wear(play, character)
    if "contacts" in character.use_dice:
        grow_contacts(play, character, character.use_dice["contacts"])
    play.emit(Advanced(character.id, level))
    gains = ", ".join(f"{score.title()} {value}" for score, value in raised.items())
    rise = f"rises to {gains}, and " if gains else ""
    play.tell(character, f"{rise}has more to choose: {' and '.join(_picks(book, sheet))}.")


def _improves(play: Play, character: Combatant, score: Score) -> bool:
    book, sheet = book_of(play), sheet_of(character)
    tries = 2 if score in characters.vocation_of(book, sheet).favoured else 1
    whole = sheet.score(score) + detox.lost(book, character).get(score, 0)
    what = f"{score.title()} {whole}"
    best = max(play.throw(Expression((20,)), what, character, score) for _ in range(tries))
    return whole < min(best, book.numbers.score_at_most)


def _keep_rage_wear(play: Play, before: Combatant) -> None:
    """A Rage Die that grows is one step larger than it stood; only a night's rest restores it."""
    old, new = (state.use_dice.get(rage.OWN_DIE) for state in (before, play.now(before)))
    if old and new and new.full > old.full:
        sides = book_of(play).larger(old.sides) if old.sides else 0
        play.set_die(before, rage.OWN_DIE, UseDie(sides, new.full))


def _picks(book: Book, sheet: Character) -> Iterator[str]:
    """What the player has to choose on reaching the next level."""
    yield counted(book.numbers.skills_a_level, "skill rank")
    own = talents(book, sheet)
    for key, name in characters.PICKS.items():
        if name in own and at_level(own[name].by_level, sheet.level + 1) > at_level(own[name].by_level, sheet.level):
            yield f"one more in {key}"

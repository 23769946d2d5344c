"""Making a character by the book."""

from collections.abc import Mapping, Sequence

from attrs import evolve as replace

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fields import Advice, Field, Values, read_fields
from pf_tracker.game import roster
from pf_tracker.game.play import Play
from pf_tracker.game.rolling_up import RollingUp
from pf_tracker.rules.planet_fantasy import characters, picks, purse
from pf_tracker.rules.planet_fantasy.book import SCORES, Book, Score, book_of
from pf_tracker.text import as_name, counted

_SWAP = Field("swap", "list", "two scores to exchange, if the player wishes", choices=SCORES)


def command_fields(book: Book) -> list[Field]:
    chosen = [field for field in characters.fields(book) if field.name not in (*SCORES, "level", "hp", purse.TALS)]
    rolled = [Field(score, help="the total as rolled, before the swap and the race", low=1) for score in SCORES]
    return [*chosen, *rolled, _SWAP]


def roll_up(play: Play, name: str, class_: str = "", values: Values | None = None) -> None:
    book, name = book_of(play), as_name(name)
    chosen = read_fields(command_fields(book), ({"class": class_} if class_ else {}) | (values or {}))
    if len(chosen.get("swap", ())) not in (0, 2):
        raise Refused("swap: name two scores, such as swap=might,reason.", field="swap")
    for score in SCORES:
        dice = _dice(book, chosen, score)
        if score not in chosen:
            chosen[score] = play.throw(dice, f"{name}'s {score.title()}", subject=score, by_player=True)
        elif not len(dice.dice) + dice.bonus <= chosen[score] <= dice.highest:
            raise Refused(f"{score}: {dice} cannot come to {chosen[score]}.", field=score)
    final = _final_values(book, chosen)
    hp_dice = characters.hp_dice(book, characters.sheet_from(book, final))
    hp = play.throw(hp_dice, f"{name}'s HP", subject="hp", by_player=True)
    character = roster.join(play, characters.create(book, play, name, final | {"hp": hp}))
    tals = play.throw(book.numbers.starting_tals, f"{name}'s money", by_player=True) * book.numbers.tals_per_pip
    play.tell(character, f"has {counted(tals, 'tal')} to spend on gear.", explains=purse.TALS)
    purse.receive(play, character, tals)


def _dice(book: Book, rolled: Values, score: Score) -> Expression:
    place = SCORES.index(score)
    follows_a_high_one = place > 0 and rolled.get(SCORES[place - 1], 0) >= book.numbers.high_score
    return book.numbers.dice_after_high_score if follows_a_high_one else book.numbers.score_dice


def _final_values(book: Book, chosen: Values) -> Values:
    """With the swap made and then the race counted in. A score that is still to be rolled is left out."""
    swap, race = chosen.get("swap", ()), book.races[chosen["race"]]
    source = dict(zip(swap, reversed(swap), strict=True)) if len(swap) == 2 else {}
    rolled = {score: chosen.get(source.get(score, score)) for score in SCORES}
    scores = {score: total + race.scores.get(score, 0) for score, total in rolled.items() if total}
    return {key: value for key, value in chosen.items() if key not in (*SCORES, "swap")} | scores | {"level": 1}


class ByTheBook(RollingUp):
    verb = "rollup"

    def __init__(self, book: Book) -> None:
        self._book = book

    def fields(self) -> Sequence[Field]:
        known = {field.name: field for field in command_fields(self._book)}
        scores = [replace(known[score], required=True) for score in SCORES]
        return [*scores, *(known[name] for name in ("swap", "race", "class", *characters.PICKS, "skills"))]

    def next_roll(self, values: Values) -> tuple[str, Expression] | None:
        return next(((score, _dice(self._book, values, score)) for score in SCORES if score not in values), None)

    def advice(self, values: Values) -> Mapping[str, Advice]:
        final = self.final_values(values)
        found = picks.advice(self._book, dict.fromkeys(SCORES, 0) | final)
        for score in SCORES:
            change = f", becomes {final[score]}" if score in final and final[score] != values.get(score) else ""
            found[score] = Advice(note=f"{_dice(self._book, values, score)}{change}")
        swappable: dict[str, str] = {score: f"rolled {values[score]}" for score in SCORES if score in values}
        return found | {"swap": Advice(choices=swappable if len(values.get("swap", ())) < 2 else {})}

    def final_values(self, values: Values) -> Values:
        return _final_values(self._book, values)

"""The d20 roll under a score. Every check in the game is put together here."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from pf_tracker.dice import Pool
from pf_tracker.fight.events import Outcome
from pf_tracker.fight.model import Combatant
from pf_tracker.game.check import Adjustments, Check, Danger, Judge
from pf_tracker.game.play import Ability, Play
from pf_tracker.rules.planet_fantasy import gear
from pf_tracker.rules.planet_fantasy.book import Book, Effect, book_of
from pf_tracker.rules.planet_fantasy.characters import RANKS, skill_rank
from pf_tracker.rules.planet_fantasy.sheets import Character, level_of, sheet_of, talents
from pf_tracker.text import title

TASK = "task"
"""The tag of a check of a skill or a bare score."""
LUCK = "luck"
_D20 = 20


def score_of(book: Book, combatant: Combatant, name: str) -> int:
    if isinstance(combatant.sheet, Character):
        return combatant.sheet.score(name)
    return min(book.numbers.monster_score + level_of(combatant), book.numbers.monster_score_at_most)


def prepare(
    play: Play,
    who: Combatant,
    kind: str,
    what: str,
    score: str,
    tags: tuple[str, ...] = (),
    foe: Combatant | None = None,
    hd: int = 0,
    words: Collection[str] = (),
) -> Check:
    """A check against a foe's or a task's HD. The roller's abilities add the rest as it is rolled."""
    who = play.fight.roster[who.id]
    if isinstance(sheet := who.sheet, Character):
        value, level = getattr(sheet, score), sheet.level
    else:
        value, level = score_of(book_of(play), who, score), level_of(who)
    check = Check(who, kind, what, value, score.title(), foe, words, tags)
    if kind == "save":
        check.note = check.score_name
    if (gap := (level_of(foe) if foe else hd) - level) > 0:
        check.modifiers["Powerful Opponents"] = gap
    return check


def dice_for(play: Play, check: Check) -> tuple[Pool, Judge]:
    return _dice(check.edge, len(check.extra_dice), check.to_beat)


@lru_cache(maxsize=512)
def _dice(edge: int, extra_dice: int, to_beat: int) -> tuple[Pool, Judge]:
    """Any extra die makes it keep the lowest of all, even with disadvantage."""

    def judge(face: int) -> Outcome:
        return "critical" if face == 1 else "fumble" if face == _D20 else "success" if face < to_beat else "failure"

    return Pool((_D20,) * (1 + abs(edge) + extra_dice), keep=-1 if extra_dice else -edge), judge


class Circumstances(Ability):
    """What conditions and drugs do to a roll."""

    needs_a_condition = True

    def before_check(self, play: Play, bearer: Combatant, check: Check) -> None:
        rules = tuple([condition.rule for condition in bearer.conditions])
        check.adjust(_effects_on(book_of(play), rules, check.kind, check.score_name, check.tags))


class Habits(Ability):
    """What moves that need no declaring, and unfamiliar armor, do to a roll."""

    def __init__(self, moves: tuple[str, ...]) -> None:
        self._moves = moves

    @classmethod
    def of(cls, book: Book, sheet: Character) -> list[Ability]:
        known = {name: move for name in sheet.moves if (move := book.moves.get(name)) and not move.declared}
        moves = tuple(
            name for name, move in known.items() if move.advantage or move.disadvantage or move.roll or move.score
        )
        return [cls(moves)] if moves or sheet.unproficient else []

    def before_check(self, play: Play, bearer: Combatant, check: Check) -> None:
        book, unproficient = book_of(play), sheet_of(bearer).unproficient
        check.adjust(_effects_on(book, self._moves, check.kind, check.score_name, check.tags, of_moves=True))
        if unproficient and check.score_name in ("Might", "Finesse"):
            unfamiliar = (name for name in gear.worn(book, bearer) if name in unproficient)
            check.modifiers["unfamiliar armor"] = sum(book.armor[name].ap for name in unfamiliar)


@lru_cache(maxsize=1024)
def _effects_on(
    book: Book, names: tuple[str, ...], kind: str, score_name: str, tags: tuple[str, ...], of_moves: bool = False
) -> Adjustments:
    known, score = book.moves if of_moves else book.effects, score_name.lower()
    effects = [(name, known[name]) for name in names if name in known]
    return adjustments(book, effects, {"any", kind, score, f"{score}-{kind}", *tags})


def adjustments(book: Book, effects: Sequence[tuple[str, Effect]], tags: set[str]) -> Adjustments:
    """What these effects, each under its id, do to a roll that has those tags."""
    found = Adjustments(
        {},
        {},
        tuple(book.name(name) for name, effect in effects if not tags.isdisjoint(effect.advantage)),
        tuple(book.name(name) for name, effect in effects if not tags.isdisjoint(effect.disadvantage)),
    )
    for name, effect in effects:
        for amounts, modifiers in ((effect.roll, found.modifiers), (effect.score, found.score_modifiers)):
            for tag in tags.intersection(amounts):
                modifiers[book.name(name)] = modifiers.get(book.name(name), 0) + amounts[tag]
    return found


def best_score(book: Book, combatant: Combatant, names: Iterable[str]) -> str:
    """With any drug's bonus."""
    effects = [book.effects[condition.rule] for condition in combatant.conditions if condition.rule in book.effects]
    return max(
        names, key=lambda name: score_of(book, combatant, name) + sum(effect.score.get(name, 0) for effect in effects)
    )


def save(play: Play, who: Combatant, score: str, danger: Danger) -> bool:
    """Against a foe, a poison or a paralytic is its poisoner's Reason roll instead."""
    book, source = book_of(play), danger.source
    toxin = book.toxins.get(danger.condition)
    if (
        toxin
        and who.side == "foes"
        and source
        and source.id != who.id
        and not (who.is_character and source.side == "foes")
    ):
        name = book.name(danger.condition)
        purpose = f"keeping {name} going" if who.has(danger.condition) else f"making {name} take hold"
        check = prepare(play, source, "check", purpose, "reason", foe=who)
        check.modifiers[name], check.subject = -toxin.strength, f"{danger.condition}-{who.id}"
        return not play.passes(check)
    is_open = not who.has(danger.condition) and "pass" not in danger.words
    if score == "finesse" and is_open and (condition := helpless(book, who)):
        borne = who.named(condition)
        play.tell(who, f"({condition}) cannot dodge {danger.what}.", secret=bool(borne and borne.secret))
        return False
    foe = source if source and source.id != who.id and not (source.side == who.side == "party") else None
    check = prepare(play, who, "save", danger.what, score, foe=foe, hd=danger.rating or 0, words=danger.words)
    check.modifiers[danger.what], check.subject, check.stakes = toxin.strength if toxin else 0, danger.condition, 1
    return play.passes(check)


def task(
    play: Play,
    who: Combatant,
    name: str,
    words: Collection[str] = (),
    foe: Combatant | None = None,
    hd: int = 0,
    what: str = "",
) -> Outcome:
    """A check of a skill, or of a bare score."""
    book = book_of(play)
    tags = (TASK, "skill") if name in book.skills else (TASK,)
    check = prepare(play, who, "check", what or title(name), book.skills.get(name, name), tags, foe, hd, words)
    if name in book.skills and isinstance(who.sheet, Character):
        _apply_rank(book, check, RANKS[skill_rank(book, who.sheet, name)])
    return play.check(check)


def _apply_rank(book: Book, check: Check, rank: str) -> None:
    if rank == "Inability":
        check.disadvantages.append(rank)
    elif rank != "Practiced":
        check.advantages.append(rank)
    if rank == "Specialized":
        check.score_modifiers[rank] = book.numbers.specialized


def racial_words(book: Book, roller: Combatant, for_a_task: bool = False) -> dict[str, str]:
    own = talents(book, roller.sheet) if isinstance(roller.sheet, Character) else {}
    words = {LUCK: "extraordinary-luck"}
    if for_a_task:
        words["wisdom"] = "collected-wisdom"
    return {word: f"{book.name(name)}, {roller.left(name)} left" for word, name in words.items() if name in own}


def after_the_first(words: Collection[str]) -> Collection[str]:
    """The words for an attack's further rolls: `luck` spends one use, on the first."""
    return [word for word in words if word != LUCK]


def helpless(book: Book, combatant: Combatant) -> str | None:
    """The condition that keeps them from acting and defending, if any."""
    for condition in combatant.conditions:
        if (effect := book.effects.get(condition.rule)) and effect.helpless:
            return condition.name
    return None


def hindrance(book: Book, combatant: Combatant) -> str | None:
    for condition in combatant.conditions:
        if (effect := book.effects.get(condition.rule)) and (effect.helpless or effect.stunned):
            return condition.name
    return combatant.stunned_by


def is_able(book: Book, combatant: Combatant) -> bool:
    return combatant.up and not hindrance(book, combatant)

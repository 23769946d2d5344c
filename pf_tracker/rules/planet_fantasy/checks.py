"""The d20 roll under a score. Every check in the game is put together and rolled here."""

from collections.abc import Collection

from attrs import evolve as replace

from pf_tracker.dice import Pool
from pf_tracker.errors import Refused
from pf_tracker.fight.events import AGAIN, Checked, Outcome
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Check, Play
from pf_tracker.rules.planet_fantasy import gear
from pf_tracker.rules.planet_fantasy.book import Book, Effect, book_of
from pf_tracker.rules.planet_fantasy.characters import RANKS, skill_rank, talents
from pf_tracker.rules.planet_fantasy.sheets import block_of, sheet_of
from pf_tracker.text import title

READIED = {"extraordinary-luck": "lucky", "collected-wisdom": "wise"}
"""The talents that `use` readies for the next roll, and the condition that shows it."""

_ONE_DIE = Pool((20,))


def prepare(
    play: Play,
    character: Combatant,
    kind: str,
    what: str,
    score: str,
    tags: Collection[str] = (),
    foe: Combatant | None = None,
    hd: int = 0,
) -> Check:
    """A check with everything that the character's state and the opposition bring to it."""
    book, character = book_of(play), play.now(character)
    sheet = sheet_of(character)
    check = Check(character, kind, what, sheet.score(score), score.title(), foe)
    if foe is not None:
        hd = block_of(foe).hd or 0
    if hd > sheet.level:
        check.modifiers["Powerful Opponents"] = hd - sheet.level
    tags = {"any", kind, score, f"{score}-{kind}", *tags}
    for condition in character.conditions:
        if effect := book.effects.get(condition.name):
            apply(book, check, condition.name, effect, tags)
    for name in sheet.moves:
        if (move := book.moves.get(name)) and not move.declared:
            apply(book, check, name, move, tags)
    if sheet.unproficient and score in ("might", "finesse"):
        unfamiliar = (name for name in gear.worn(book, character) if name in sheet.unproficient)
        check.modifiers["unfamiliar armor"] = sum(book.armor[name].ap for name in unfamiliar)
    return check


def apply(book: Book, check: Check, name: str, effect: Effect, tags: set[str]) -> None:
    if not tags.isdisjoint(effect.advantage):
        check.advantages.append(book.name(name))
    if not tags.isdisjoint(effect.disadvantage):
        check.disadvantages.append(book.name(name))
    for amounts, modifiers in ((effect.roll, check.modifiers), (effect.score, check.score_modifiers)):
        for tag in amounts:
            if tag in tags:
                modifiers[book.name(name)] = modifiers.get(book.name(name), 0) + amounts[tag]


def roll(play: Play, check: Check, words: Collection[str] = (), stakes: int = 0) -> Checked:
    """`stakes` ranks this check among others in the step that Determination could go to."""
    check.declare(words)
    pool = Pool((20, 20), keep=-check.edge) if check.edge else _ONE_DIE
    to_beat = check.to_beat

    def judge(face: int) -> Outcome:
        return "critical" if face == 1 else "fumble" if face == 20 else "success" if face < to_beat else "failure"

    if _draws_on(play, check.who, "extraordinary-luck", "luck" in words):
        lucky = replace(check, advantages=[*check.advantages, "Extraordinary Luck"])
        checked = play.check(lucky, Pool((*pool.dice, 20), keep=-1), judge)
    else:
        checked = play.check(check, pool, judge)
    if checked.passed or not play.now(check.who).left("determination"):
        return checked
    if not play.offer(check.who, "determination", check.what, check.other, stakes):
        return checked
    play.spend(check.who, "determination")
    return play.check(replace(check, what=check.what + AGAIN), pool, judge)


def _draws_on(play: Play, character: Combatant, talent: str, asked: bool) -> bool:
    """Whether a racial use goes on this roll: it was readied with `use`, or is asked for now."""
    if play.now(character).has(READIED[talent]):
        play.clear(character, READIED[talent])
        return True
    if asked:
        play.spend(character, talent)
    return asked


def after_the_first(words: Collection[str]) -> Collection[str]:
    """The words for an attack's further rolls: `luck` spends one use, on the first."""
    return [word for word in words if word != "luck"]


def save(
    play: Play, character: Combatant, score: str, what: str, foe: Combatant | None = None, harder_by: int = 0
) -> bool:
    check = prepare(play, character, "save", what, score, foe=foe)
    check.modifiers[what] = harder_by
    return roll(play, check, stakes=1).passed


def task(
    play: Play,
    character: Combatant,
    name: str,
    words: Collection[str] = (),
    foe: Combatant | None = None,
    hd: int = 0,
    what: str = "",
) -> Checked:
    """A check of a skill, or of a bare score."""
    book = book_of(play)
    score = book.skills.get(name, name)
    if score != "reason" and _draws_on(play, character, "collected-wisdom", "wisdom" in words):
        score = "reason"
        play.tell(character, "draws on Collected Wisdom.")
    skilled = name in book.skills
    check = prepare(play, character, "check", what or title(name), score, ["skill"] if skilled else [], foe, hd)
    if skilled:
        _apply_rank(book, check, RANKS[skill_rank(book, sheet_of(character), name)])
    return roll(play, check, words)


def _apply_rank(book: Book, check: Check, rank: str) -> None:
    if rank == "Inability":
        check.disadvantages.append(rank)
    elif rank != "Practiced":
        check.advantages.append(rank)
    if rank == "Specialized":
        check.score_modifiers[rank] = book.numbers.specialized


def racial_words(book: Book, character: Combatant, for_a_task: bool = False) -> dict[str, str]:
    own = talents(book, sheet_of(character))
    words = {"luck": "extraordinary-luck"}
    if for_a_task:
        words["wisdom"] = "collected-wisdom"
    return {word: f"{book.name(name)}, {character.left(name)} left" for word, name in words.items() if name in own}


def helpless(book: Book, combatant: Combatant) -> str | None:
    """The condition that keeps them from acting, if any."""
    for condition in combatant.conditions:
        if (effect := book.effects.get(condition.name)) and effect.helpless:
            return condition.name
    return None


def is_able(book: Book, combatant: Combatant) -> bool:
    return combatant.up and not helpless(book, combatant)


def require_able(play: Play, combatant: Combatant) -> None:
    if not combatant.up:
        raise Refused(f"{combatant.name} is {combatant.status} and cannot act.")
    if condition := helpless(book_of(play), combatant):
        raise Refused(f"{combatant.name} cannot act until {condition} ends. `clear` removes it.")

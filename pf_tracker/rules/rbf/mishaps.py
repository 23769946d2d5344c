"""The fumble and miscast tables: rolling on them, and applying what falls on the roller."""

from collections.abc import Sequence

from pf_tracker.dice import Expression
from pf_tracker.fight.events import Outcome
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.play import Play
from pf_tracker.rules.rbf import conditions, harm
from pf_tracker.rules.rbf.book import Mishap, book_of
from pf_tracker.rules.rbf.sheets import EP
from pf_tracker.text import title

OPEN_TO_ATTACK = "is open to a free attack from {other}."
_NOTHING = Mishap(text="")


def draw(play: Play, character: Combatant, skill: str, outcome: Outcome) -> Mishap:
    """Roll on the table that the outcome calls for, if any, and read the entry out."""
    book = book_of(play)
    rules, name = book.all_skills[skill], title(skill)
    if outcome == "failure" and rules.miscasts:
        table, die, what, lead = rules.miscasts, book.numbers.miscast_die, "miscast", "casts the spell, but"
    elif outcome == "fumble" and rules.fumbles and rules.kind == "arcane":
        table, die, what, lead = rules.fumbles, book.numbers.miscast_die, "critical miscast", "loses the spell"
    elif outcome == "fumble" and rules.fumbles:
        table, die, what, lead = rules.fumbles, book.numbers.fumble_die, "fumble", "fumbles"
    else:
        if outcome == "fumble" and rules.narrated_fumble:
            play.tell(character, f"fumbles: the GM narrates (house rule: {name} has no table).")
        return _NOTHING
    mishap = _entry(play, character, table, die, f"the {name} {what}")
    play.tell(character, f"{lead}: {_worded(play, character, mishap)}.")
    return mishap


def _entry(play: Play, character: Combatant, table: Sequence[Mishap], die: int, what: str) -> Mishap:
    while (face := play.throw(Expression((die,)), what, character)) > len(table):
        play.tell(character, f"rolls again (house rule: the table has no {face}).")
    return table[face - 1]


def _worded(play: Play, character: Combatant, mishap: Mishap) -> str:
    if not mishap.pick:
        return mishap.text
    face = play.throw(Expression((len(mishap.pick),)), "its form", character)
    return f"{mishap.text} ({mishap.pick[face - 1]})"


def suffer(play: Play, character: Combatant, mishap: Mishap, foe: Combatant | None = None, cost: int = 0) -> None:
    """`cost` is that of the spell that went wrong."""
    if mishap.damage:
        harm.hit(play, character, play.blow(mishap.damage, "mishap", None, mishap.pierce), physical=False)
    harm.drain(play, character, play.now(character).left(EP) if mishap.empties_ep else mishap.ep)
    if mishap.pays_again:
        harm.drain(play, character, cost)
    if mishap.condition:
        conditions.afflict(play, character, mishap.condition, mishap.rounds, hours=mishap.hours)
    if mishap.retaliation and foe and foe.up and not conditions.cannot_react(book_of(play), foe):
        play.tell(character, OPEN_TO_ATTACK, foe)


def befall(play: Play, character: Combatant, skill: str, outcome: Outcome, foe: Combatant | None) -> None:
    if (mishap := draw(play, character, skill, outcome)) is not _NOTHING:
        suffer(play, character, mishap, foe)

"""The fumble and miscast tables: rolling on them, and applying what falls on the roller."""

from pf_tracker.dice import Expression
from pf_tracker.fight.events import Outcome
from pf_tracker.fight.model import Combatant
from pf_tracker.game import harm
from pf_tracker.game.play import Play
from pf_tracker.rules.rbf import blows, conditions
from pf_tracker.rules.rbf.book import Mishap, book_of
from pf_tracker.rules.rbf.sheets import EP, KITS
from pf_tracker.text import title

OPEN_TO_ATTACK = "open-to-attack"
"""The code of the line that gives a foe a free attack."""
_NOTHING = Mishap(text="")
_MISCASTS = {
    "failure": ("miscast", "still casts the spell"),
    "fumble": ("critical miscast", "loses the spell"),
}


def draw(play: Play, character: Combatant, skill: str, outcome: Outcome) -> Mishap:
    """Roll on the table that the outcome calls for, if any, and read the entry out."""
    book = book_of(play)
    rules = book.all_skills[skill]
    if outcome == "fumble" and rules.narrated_fumble:
        play.tell(character, "fumbles.")
        play.tell(None, f"The GM narrates (house rule: {title(skill)} has no table).", secret=True)
    table = {"failure": rules.miscasts, "fumble": rules.fumbles}.get(outcome)
    if not table:
        return _NOTHING
    if rules.kind == "arcane":
        die, (name, lead) = book.numbers.miscast_die, _MISCASTS[outcome]
    else:
        die, name, lead = book.numbers.fumble_die, "fumble", "fumbles"
    while (face := play.throw(Expression((die,)), f"the {title(skill)} {name}", character, "mishap")) > len(table):
        play.tell(character, f"rolls again (house rule: the table has no {face}).", secret=True)
    mishap = table[face - 1]
    play.tell(character, f"{lead} — {_worded(play, character, mishap)}.")
    if mishap.the_gm:
        play.tell(None, f"The GM {mishap.the_gm}.", secret=True)
    return mishap


def _worded(play: Play, character: Combatant, mishap: Mishap) -> str:
    if not mishap.pick:
        return mishap.text
    face = play.throw(Expression((len(mishap.pick),)), "its form", character, "form")
    return f"{mishap.text} ({mishap.pick[face - 1]})"


def suffer(play: Play, character: Combatant, mishap: Mishap, foe: Combatant | None = None, cost: int = 0) -> None:
    """`cost` is that of the spell that went wrong."""
    if mishap.damage:
        harm.deal(
            play,
            character,
            play.blow(mishap.damage, "mishap", None, mishap.pierce, subject="mishap")._replace(physical=False),
        )
    blows.drain(play, character, play.now(character).left(EP) if mishap.empties_ep else mishap.ep)
    if mishap.empties_kits and KITS in character.resources:
        play.adjust(character, KITS, -play.now(character).left(KITS))
    if mishap.pays_again:
        blows.drain(play, character, cost)
    if mishap.condition:
        conditions.afflict(play, character, mishap.condition, mishap.rounds, hours=mishap.hours)
    if mishap.retaliation and foe and foe.up and not conditions.cannot_react(book_of(play), foe):
        play.call_for(character, OPEN_TO_ATTACK, "is open to a free attack from {other}.", foe)


def roll_and_suffer(play: Play, character: Combatant, skill: str, outcome: Outcome, foe: Combatant | None) -> None:
    suffer(play, character, draw(play, character, skill, outcome), foe)

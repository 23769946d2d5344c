"""Foes who come after a fight's end begin the campaign's next fight, on the screen and in the shell alike."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import evolve as replace

from pf_tracker.campaign.encounters import Encounter
from pf_tracker.campaign.plan import PlannedFight
from pf_tracker.commands.language.command import Command
from pf_tracker.commands.session import opening
from pf_tracker.commands.session.session import Session
from pf_tracker.commands.verbs.content_verbs import find_encounter
from pf_tracker.commands.verbs.cue_verbs import cannot_be_taken
from pf_tracker.errors import Refused
from pf_tracker.fight.cues import Cue
from pf_tracker.fight.events import CueClosed, CueDue, CueSet
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import Step
from pf_tracker.views.cues import cue_words

NextFight = Callable[[], Session]
"""It saves the next fight and gives it. It is called outside `saving`, and may raise `Undecided`."""


def begun_by(session: Session, line: str) -> NextFight | None:
    """None if the line is for the open fight to take or refuse, as all are in a what-if or outside the campaign."""
    if session.fight.phase != "ended" or not session.plan.is_followed:
        return None
    if (parser := session.parser(line)).verb.name not in ("encounter", "cue"):
        return None
    command = parser.parse()
    if command.verb.name == "encounter":
        begin = partial(with_encounter, session, find_encounter(session.library, command.arguments["name"]))
    elif rolled := _rolled_foes(session.fight, command):
        begin = partial(_with_rolled_foes, session, rolled)
    else:
        return None
    if command.faces:
        raise Refused("This begins the next fight, so it takes no faces. To give them, begin that fight first.")
    return begin


def with_encounter(session: Session, encounter: Encounter) -> Session:
    """The fight after this one, with the encounter's foes and name."""
    following = _after(session)
    with following.saving():
        following.run(PlannedFight(encounter.name).command, ask_table=False)
    return following


def _rolled_foes(fight: Fight, command: Command) -> list[Cue]:
    """If the command takes a cue, every one that is due, with that one first. After the end, all are from tables."""
    if "how" in command.arguments or (taken := command.arguments.get("id")) not in fight.due:
        return []
    return [fight.cues[due] for due in sorted(fight.due, key=lambda due: due != taken)]


def _with_rolled_foes(session: Session, rolled: Sequence[Cue]) -> Session:
    """The first cue is taken in the next fight, and the others wait there. If it is refused, nothing is saved."""
    following, first = _after(session), rolled[0]
    for cue in rolled[1:]:
        still_due = replace(cue, id=following.fight.last_id + 1)
        following.file.add(Step("(rolled after the last fight)", (CueSet(still_due), CueDue(still_due.id))))
    try:
        following.take(following.parser(first.text).parse(), following.dice, by_a_cue=True)
    except Refused as refusal:
        raise cannot_be_taken(session.fight, first, refusal) from None
    following.save_now()
    with session.saving():
        taken = (CueClosed(cue.id, cue_words(session.fight, cue), taken=True) for cue in rolled)
        session.file.add(Step(f"(the foes went on to {following.file.header.name})", tuple(taken)))
    return following


def _after(session: Session) -> Session:
    following = opening.new_fight(session.campaign, session.game.id, at_hand=session.file)
    following.dice = session.dice  # So that `--seed` holds for the rest of a script.
    return following

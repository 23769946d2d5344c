"""The commands that fix the past."""

from functools import partial
from random import Random
from typing import TYPE_CHECKING

from pf_tracker.commands.language.language import Language
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.dice import Dice, RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Fight
from pf_tracker.game.ruleset import Game
from pf_tracker.game.verbs import Number, Param, Text, Verb

if TYPE_CHECKING:
    from pf_tracker.commands.session.fixing import Correction


def make(session: OpenFight, correction: "Correction") -> None:
    """Call it while saving. One undo takes it back."""
    session.require_seen()
    history = session.history
    if correction.before is not history.fight:
        raise Refused("The fight has moved on since that was worked out. Look at it, then try again.")
    if correction.steps == history.steps[correction.start : history.position]:
        raise Refused("That would change nothing.")
    session.file.rewrite(correction.start, correction.steps)


def consequences(game: Game, correction: "Correction") -> list[str]:
    """What is different now, and then the totals and the steps that fall away."""
    from pf_tracker.views.changes import changes

    dropped = (f"Step {step.number} falls away: {step.command}. {step.reason}" for step in correction.dropped)
    now = changes(game, correction.before, correction.after) or ["Everyone stands as they did."]
    return [*now, *map(str, correction.lost_totals), *dropped]


def _fix(
    session: OpenFight, language: Language, inserting: bool, dice: Dice, step: int, command: str | None = None
) -> str:
    from pf_tracker.commands.session.fixing import correct

    session.require_seen()
    make(session, correction := correct(language, session.history, step, command, dice, inserting))
    heading = f"Step {step} is {'inserted' if inserting else 'struck' if command is None else 'fixed'}."
    return "\n".join([heading, *consequences(session.game, correction)])


def _preview(
    session: OpenFight, language: Language, inserting: bool, _: Fight, step: int, command: str | None = None
) -> str:
    from pf_tracker.commands.session.fixing import correct

    correction = correct(language, session.history, step, command, RandomDice(Random(0)), inserting)
    return " ".join(consequences(session.game, correction))


def fix_verbs(session: OpenFight, language: Language) -> list[Verb]:
    def verb(name: str, help: str, *params: Param, inserting: bool = False) -> Verb:
        run, preview = (partial(act, session, language, inserting) for act in (_fix, _preview))
        return Verb(
            name, f"{help}; later steps keep their dice", run, params, step=False, preview=preview, takes_dice=True
        )

    step, command = Number("step", low=1), Text("command", verbatim=True, keeps_quotes=True)
    return [
        verb("fix", "Replace an earlier step, or with `@` only its faces", step, command),
        verb("strike", "Delete an earlier step", step),
        verb("insert", "Put a forgotten step or reaction before an earlier one", step, command, inserting=True),
    ]

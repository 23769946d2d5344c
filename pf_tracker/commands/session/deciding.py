"""From a command to the step that it would be. Nothing here changes a fight."""

from collections.abc import Iterable, Mapping

from pf_tracker.commands.language import intents
from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.session.inherited import with_intent
from pf_tracker.commands.session.totals import for_the_same_blow
from pf_tracker.dice import RESULTS, Dice, FacesNeeded, KeptDice, Roll, Total
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.steps import Step
from pf_tracker.game import reactions
from pf_tracker.game.play import Play
from pf_tracker.game.precedent import Precedent, Turn
from pf_tracker.game.verbs import EDGE_WORDS
from pf_tracker.text import title
from pf_tracker.views.prompts import prompt


def decide(
    language: Language,
    history: History,
    command: Command,
    dice: Dice,
    turns_taken: Iterable[Turn] = (),
    precedent: Precedent | None = None,
) -> tuple[Step, Play]:
    """The step that would follow the history. The last two arguments are for one that is decided again."""
    rules, decided = language.game.rules, command
    offer = reaction_taken(history, command)
    if offer:
        last = with_intent(language, history, history.position - 1)
        origin = history.origin(history.position - 1)
        before = history.at(origin)
        decided = intents.recalled(language.verbs, with_intent(language, history, origin), before)
        kept = KeptDice(last.rolls, dice, for_the_same_blow(language, history, history.position - 1))
        play = Play(rules, before, kept, reactions.taking(last, offer))
        precedent = Precedent.of(last)
    else:
        play = Play(rules, history.fight, dice)
    play.turns_taken.extend(turns_taken)
    play.precedent = precedent or play.precedent
    try:
        decided.call(decided.verb.run, play)
        play.settle()
    except FacesNeeded as needed:
        needed.prompt = prompt(language.game, play.fight, Step(command.text, tuple(play.events)), needed.ask)
        raise
    if offer:
        _require_still_up_for_the_rest(offer, last, play)
    _require_totals_taken(command, play, last.rolls if offer else {})
    if play.precedent.is_as_typed:
        _require_a_roll_for_its_words(command, play)
    return as_step(command, play, amends=offer is not None), play


def _require_still_up_for_the_rest(offer: e.Offered, amended: Step, play: Play) -> None:
    """Taking an earlier blow must not quietly cancel a later one that was taken already."""
    who = play.fight[offer.who]
    for lost in reactions.displaced(amended, play.events):
        if not who.up and (lost.who, lost.name) == (offer.who, offer.name) and lost.other != offer.other:
            raise Refused(f"{who.name} would be down before the {title(lost.name)} that was taken already.")


def _require_totals_taken(command: Command, play: Play, amended: Mapping[str, Roll]) -> None:
    """Faces may be left over, as players roll damage with the d20. A total says that damage was dealt."""
    totals = [call for call in command.faces if isinstance(call, Total)]
    standing = [roll for key, roll in play.rolls.items() if roll.is_total and roll is amended.get(key)]
    if totals and (left := totals[sum(roll.is_total for roll in play.rolls.values()) - len(standing) :]):
        if standing:
            raise Refused(f"The total of {standing[0].total} still stands, so leave out '{left[0]}'. `fix` changes it.")
        raise Refused(f"No damage is dealt here that '{left[0]}' could be the total of.")
    if totals and command.is_called_a_hit:
        called = [roll.is_total or any(face.typed for face in roll.faces) for roll in play.own_damage.values()]
        if len(called) > 1 and not all(called):
            raise Refused(
                f"A total is for one hit, and this makes {len(called)}. Enter them one by one, "
                "or give each its own `for N` after @."
            )


def _require_a_roll_for_its_words(command: Command, play: Play) -> None:
    if command.verb.name == "condition":
        return  # Its words are for later rolls.
    words = command.arguments.get("words", ())
    checks = [event for event in play.events if isinstance(event, e.Checked)]
    # A result after @ may be the answer to a prompt, which the word has already shaped.
    result = next((word for word in words if word in RESULTS), None)
    for word in words:
        is_for_a_roll = word in EDGE_WORDS or word in play.rules.words_for_a_roll()
        if is_for_a_roll and not checks:
            raise Refused(f"Nobody gets a roll here, so `{word}` would do nothing. Leave it out.")
        if result and word in EDGE_WORDS and not any(map(_is_rolled_with_the_gms_edge, checks)):
            raise Refused(f"`{result}` takes the place of the roll, so `{word}` would do nothing. Leave one out.")


def _is_rolled_with_the_gms_edge(check: e.Checked) -> bool:
    return not check.roll.called and "GM" in (*check.advantages, *check.disadvantages)


def as_step(command: Command, play: Play, amends: bool) -> Step:
    return Step(
        command.text,
        tuple(play.events),
        amends,
        command.verb.name,
        intents.recorded(command, play.read),
        play.rolls,
        title=play.title,
    )


def is_a_reaction(language: Language, history: History, line: str) -> bool:
    """Whether the line would amend the last step."""
    try:
        return reaction_taken(history, language.parser(line, history.fight).parse()) is not None
    except Refused:
        return False


def reaction_taken(history: History, command: Command) -> e.Offered | None:
    if command.verb.name != "use":
        return None
    given = command.arguments
    for offer in reactions.on_offer(history.last):
        fits = "whom" not in given or offer.other == given["whom"].id
        if fits and (offer.who, offer.name) == (given["who"].id, given["thing"]):
            return offer
    return None

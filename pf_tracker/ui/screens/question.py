"""Putting one of the campaign's questions to the GM, then going on with what it held up."""

from collections.abc import Callable
from functools import partial

from pf_tracker.campaign.questions import Undecided
from pf_tracker.commands.language.paths import user_path
from pf_tracker.commands.session.opening import open_fight
from pf_tracker.commands.session.session import Session
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.toolkit.menu import Choice, Menu
from pf_tracker.ui.toolkit.view import Stack


def take_up(stack: Stack, opening: Callable[[], Session]) -> None:
    """As `Stack.take_up`, but whatever stands in the way is asked, and then it is tried again."""
    try:
        session = opening()
    except Undecided as question:
        ask(stack, question, lambda kept: take_up(stack, partial(_in_the_copy_kept, opening, kept)))
    else:
        stack.take_up(lambda: session)


def _in_the_copy_kept(opening: Callable[[], Session], kept: object) -> Session:
    """The file that was being opened may be the copy that was turned down."""
    session = opening()
    if isinstance(kept, FightFile) and session.file.header.branch_of == kept.path.name:
        return open_fight(session.campaign, kept.path)
    return session


def ask(stack: Stack, question: Undecided, then: Callable[[object], object]) -> None:
    """`then` takes whatever the answer gave."""

    def answer(act: Callable[[], object]) -> None:
        then(act())

    choices = [Choice(label, note, partial(answer, act)) for label, note, act in question.answers]
    if locate := question.locate:

        def found(text: str) -> None:
            answer(partial(locate, user_path(text)))

        def find() -> None:
            from pf_tracker.ui.toolkit.prompt import Prompt

            stack.open(Prompt("Where is the fight now?", "Type its path, or drag the file here.", found))

        choices.insert(1, Choice("Say where it is", "if it was moved or renamed", find))
    stack.open(Menu(question.title.rstrip("."), choices, "\n".join(question.lines)))

"""The commands that are not steps: undo and redo, and those that write other files."""

from collections.abc import Callable
from functools import partial

from attrs import evolve as replace

from pf_tracker.commands.language.paths import user_path
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.errors import Refused
from pf_tracker.fight.steps import PARTY_ARRIVES
from pf_tracker.game.verbs import Number, Param, Text, Verb, Word
from pf_tracker.storage.disk import write_new
from pf_tracker.storage.header import time_after
from pf_tracker.text import as_name, counted
from pf_tracker.views.log import headline


def undo(session: OpenFight) -> str:
    session.step_back()
    history, before = session.history, session.fight
    if history.last and history.last.verb == PARTY_ARRIVES and not history.undoes_fix:
        raise Refused("Nothing to undo: this is where the party arrived. `remove` takes someone out of it.")
    step = history.undo()
    return f"Undid: {headline(session.game, before, step)}" if step else "Undid the fix."


def redo(session: OpenFight) -> str:
    history = session.history
    session.step_back(lambda: history.at(min(history.position + 1, len(history.steps))))
    step = session.history.redo()
    return f"Redid: {headline(session.game, session.fight, step)}" if step else "Redid the fix."


def restore(session: OpenFight, line: int = 1) -> str:
    """Lines are counted from the one last set aside."""
    history = session.history

    def index() -> int:
        if not history.aside:
            raise Refused("Nothing to restore: no steps have been played over or fixed.")
        if line > len(history.aside):
            raise Refused(f"There is no line {line}: this fight has {counted(len(history.aside), 'line')} set aside.")
        return len(history.aside) - line

    session.step_back(lambda: history.set_aside(index()).fight)
    history.restore(index())
    last = f", up to: {headline(session.game, session.fight, history.last)}" if history.last else ""
    return f"Restored {counted(history.position, 'step')}{last.rstrip('.')}. `restore` again swaps back."


def show(session: OpenFight, how: str = "") -> str:
    header = session.file.header
    if how == "stop":
        return _stop_showing(session)
    if how == "title":
        session.file.header = replace(header, title_shown=True)
        return f"The players' view of this fight now has its title, {header.name}."
    session.file.header = replace(header, shown=True, put_up=time_after(session.campaign.saved.time_to_pass()))
    return f"The players now see {header.name}."


def _stop_showing(session: OpenFight) -> str:
    from pf_tracker.campaign.live import is_on_show

    header = session.file.header
    session.file.header = replace(header, shown=False, title_shown=False, put_up=None)
    if not is_on_show(session.campaign, session.file):
        return f"The players no longer see {header.name}."
    if header.title_shown:
        return "The players still see this fight, but no longer its title."
    session.file.header = header
    raise Refused("The players see the fight in which a turn was last taken. `hide` keeps someone off their view.")


def title(session: OpenFight, name: str) -> str:
    header, name = session.file.header, as_name(name)
    is_kept_back = header.title_shown and name != header.name
    session.file.header = replace(
        header, name=name, automatic_name="", title_shown=header.title_shown and not is_kept_back
    )
    return f"This fight is now called {name}." + " The players see no title until `show title`." * is_kept_back


def save_as(session: OpenFight, file: str) -> str:
    session.file.save_as(user_path(file))
    return f"The fight is saved as {session.file.path}, and goes on there."


def export(session: OpenFight, file: str) -> str:
    from pf_tracker.campaign.party_file import export_party

    session.require_party()
    export_party(session.game, session.play(), path := user_path(file))
    return f"The party is written to {path.absolute()}."


def report(session: OpenFight, file: str) -> str:
    from pf_tracker.views.report import report

    write_new(path := user_path(file), report(session.game, session.history, session.file.header.name))
    return f"The report is written to {path.absolute()}."


def file_verbs(session: OpenFight) -> list[Verb]:
    def verb(name: str, help: str, run: Callable[..., str], *params: Param, key: str = "") -> Verb:
        return Verb(name, help, partial(run, session), params, key, instant=bool(key), step=False)

    file, earlier = Text("file"), Number("line", low=1, optional=True)
    ways = {"title": "let the players see its title", "stop": "take it, or its title, off the players' view again"}
    return [
        verb("undo", "Take back the last step", undo, key="u"),
        verb("redo", "Bring back a step that was undone", redo, key="U"),
        verb("restore", "Bring back the steps that were last played over or fixed", restore, earlier),
        verb("show", "Put this fight, or its `title`, on the players' view", show, Word("how", ways, optional=True)),
        verb("title", "Name this fight", title, Text("name", verbatim=True)),
        verb("export", "Write the party to a new TOML file", export, file),
        verb("report", "Write this fight to a new Markdown file", report, file),
        verb("saveas", "Save this fight in a new file, and go on there", save_as, file),
    ]

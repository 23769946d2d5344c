"""The commands that are not steps: undo and redo, and those that write other files."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve as replace

from pf_tracker.commands.content_verbs import user_path
from pf_tracker.errors import Refused
from pf_tracker.fight import editing
from pf_tracker.fight.fields import as_text
from pf_tracker.fight.game import StatBlock
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.verbs import Param, Text, Verb, Who, Word
from pf_tracker.storage.disk import write_new
from pf_tracker.storage.library import Encounter, Library
from pf_tracker.storage.party_file import export_party
from pf_tracker.text import as_name, quoted
from pf_tracker.views.log import headline

if TYPE_CHECKING:
    from pf_tracker.commands.session import Session


def undo(session: "Session") -> str:
    fight = session.fight
    return f"Undid: {headline(session.game, fight, session.history.undo())}"


def redo(session: "Session") -> str:
    step = session.history.redo()
    return f"Redid: {headline(session.game, session.fight, step)}"


def title(session: "Session", name: str) -> str:
    session.file.header = replace(session.file.header, name=as_name(name))
    return f"This fight is now called {session.file.header.name}."


def save_as(session: "Session", file: str) -> str:
    session.file.save_as(user_path(file))
    return f"The fight is saved as {session.file.path}, and goes on there."


def export(session: "Session", file: str) -> str:
    export_party(session.play(), path := user_path(file))
    return f"The party is written to {path.absolute()}."


def report(session: "Session", file: str) -> str:
    from pf_tracker.views.report import report

    write_new(path := user_path(file), report(session.game, session.history, session.file.header.name))
    return f"The report is written to {path.absolute()}."


def keep(session: "Session", foe: Combatant, words: tuple[str, ...] = ()) -> str:
    assert isinstance(foe.sheet, StatBlock)
    block = foe.sheet if foe.name.startswith(foe.kind) else replace(foe.sheet, name=foe.name)
    if session.library.monster(block.name) and "replace" not in words:
        raise Refused(f"The bestiary has {block.name} already. Add `replace` to save over it.")
    return f"{block.name} is in the bestiary: {session.library.keep(block)}"


def prepare(session: "Session", name: str, words: tuple[str, ...] = ()) -> str:
    foes = [each for each in session.fight.present("foes") if each.up and not each.part_of]
    if not foes:
        raise Refused("There are no foes to save. Add some first.")
    if as_name(name).casefold() in session.library.encounters and "replace" not in words:
        raise Refused(f"There is an encounter called {name} already. Add `replace` to save over it.")
    lines = Counter(_as_added(session.library, each) for each in foes)
    path = session.library.keep(Encounter(name, tuple(f"{count} {line}" for line, count in lines.items())))
    return f"Saved the encounter {as_name(name)}: {path}"


def _as_added(library: Library, foe: Combatant) -> str:
    """What `add` needs to make this foe again: its name, and how it differs from the bestiary's."""
    assert isinstance(foe.sheet, StatBlock)
    listed = library.monster(foe.sheet.name)
    usual = editing.block_values(library.game, listed) if listed else {}
    values = {
        key: value for key, value in editing.block_values(library.game, foe.sheet).items() if usual.get(key) != value
    }
    pairs = {**values, **({"hidden": "yes"} if foe.hidden else {})}
    return " ".join([f'"{foe.sheet.name}"', *(f"{key}={quoted(as_text(value))}" for key, value in pairs.items())])


def import_monsters(session: "Session", file: str, words: tuple[str, ...] = ()) -> str:
    from pf_tracker.storage.importing import import_file

    return str(import_file(session.library, user_path(file), replace="replace" in words))


def file_verbs(session: "Session") -> list[Verb]:
    def verb(name: str, help: str, run: Callable[..., str], *params: Param, key: str = "") -> Verb:
        return Verb(name, help, partial(run, session), params, key, instant=bool(key), step=False)

    file, replacing = Text("file"), Word("words", {"replace": "save over what has that name"}, many=True, optional=True)
    return [
        verb("undo", "Take back the last step", undo, key="u"),
        verb("redo", "Bring back a step that was undone", redo, key="U"),
        verb("title", "Name this fight", title, Text("name", verbatim=True)),
        verb("keep", "Save a foe to the campaign's bestiary", keep, Who("foe", "foes"), replacing),
        verb("prepare", "Save the foes on the table as a named encounter", prepare, Text("name"), replacing),
        verb("import", "Add a file of monsters to the campaign's bestiary", import_monsters, file, replacing),
        verb("export", "Write the party to a new TOML file", export, file),
        verb("report", "Write this fight to a new Markdown file", report, file),
        verb("saveas", "Save this fight in a new file, and go on there", save_as, file),
    ]

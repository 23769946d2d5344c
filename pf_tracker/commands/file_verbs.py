"""The commands that are not steps: undo and redo, and those that write other files."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve as replace
from attrs import fields

from pf_tracker.commands.content_verbs import user_path
from pf_tracker.errors import Refused
from pf_tracker.fight import editing
from pf_tracker.fight.fields import Values, as_text
from pf_tracker.fight.game import Game, StatBlock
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
    block = _block_of(session.game, foe)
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


def _block_of(game: Game, foe: Combatant) -> StatBlock:
    """The foe's stat block, with any name or AP that the GM has given it since it joined."""
    block = foe.sheet
    assert isinstance(block, StatBlock)
    if foe.name not in (foe.kind, f"{foe.kind} {foe.number}"):
        block = replace(block, name=foe.name)
    ap_may_be_passing = foe.conditions or getattr(block, "parts", ())
    if game.block_numbers(block).get("ap", foe.ap) != foe.ap and not ap_may_be_passing:
        block = editing.overridden(block, {"ap": foe.ap})
    return block


def _as_added(library: Library, foe: Combatant) -> str:
    """What `add` needs to make this foe again: a name, and how the foe differs from what that name brings."""
    game = library.game
    block = _block_of(game, foe)
    origin = _origin(library, block)
    own, usual = editing.block_values(game, block), editing.block_values(game, origin) if origin else {}
    pairs: Values = {key: value for key, value in own.items() if usual.get(key) != value}
    pairs |= {key: "" for key, value in usual.items() if key not in own and type(value) in (str, tuple)}
    if origin and origin.name != block.name:
        pairs["name"] = block.name
    if foe.hidden:
        pairs["hidden"] = "yes"
    texts = {key: as_text(value).replace('"', "”") for key, value in pairs.items()}
    words = (f"{key}={quoted(text)}" for key, text in texts.items())
    return " ".join([f'"{(origin or block).name}"', *words])


def _origin(library: Library, block: StatBlock) -> StatBlock | None:
    """The entry of that name or, for a foe that was renamed, one that has what `add` cannot set, such as parts."""
    if listed := library.monster(block.name):
        return listed
    settable = {"name", "source", *(field.name for field in library.game.monster_fields)}
    rest = [field for field in fields(type(block)) if field.name not in settable]
    if all(getattr(block, field.name) == field.default for field in rest):
        return None
    alike = (each for each in library.monsters if all(getattr(each, f.name) == getattr(block, f.name) for f in rest))
    return next(alike, None)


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

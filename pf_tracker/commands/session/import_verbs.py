"""The commands that import monsters and tables, and take an import back."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from pf_tracker.campaign.library import Library
from pf_tracker.commands.language.paths import user_path
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.fields import Field
from pf_tracker.game.verbs import Pairs, Text, Verb, Word

if TYPE_CHECKING:
    from pf_tracker.importing import Choices

_WORDS = {"replace": "save over what has that name", "dry-run": "list what would come in, and save nothing"}


def choices_from(pairs: Mapping[str, str] | None) -> "Choices":
    """`name=Wesen hd=TW encoding=cp1252`."""
    from pf_tracker.importing import Choices

    columns = dict(pairs or {})
    return Choices(encoding=columns.pop("encoding", ""), columns=columns)


def import_monsters(
    session: OpenFight, path: str, words: tuple[str, ...] = (), pairs: Mapping[str, str] | None = None
) -> str:
    from pf_tracker.importing import Sources, import_all, review

    found = review(session.library, Sources.at([user_path(path)]), choices_from(pairs))
    return import_all(session.library, found, replace="replace" in words, is_dry_run="dry-run" in words)


def import_summaries(library: Library) -> dict[str, str]:
    from pf_tracker.campaign.imports import imports

    return {found.name: found.summary() for found in imports(library)}


def take_import_back(library: Library, name: str = "") -> str:
    """With no name, lists the imports."""
    from pf_tracker.campaign.imports import find_import, take_back

    if name:
        return take_back(library, find_import(library, name))
    lines = (f"{known}: {summary}" for known, summary in import_summaries(library).items())
    return "\n".join(lines) or "Nothing has been imported."


def import_verbs(session: OpenFight) -> list[Verb]:
    def keys(*_: object) -> list[Field]:
        columns = ("name", session.game.sheets.monster_fields[0].name, "attacks", "damage", "notes")
        headings = [Field(column, "text", "the heading of that column") for column in columns]
        return [*headings, Field("encoding", "text", "of a file that is not UTF-8, such as cp1252")]

    words, pairs = Word("words", _WORDS, many=True, optional=True), Pairs("pairs", keys, optional=True)
    return [
        Verb(
            "import",
            "Add the monsters and random tables in a file or folder",
            partial(import_monsters, session),
            (Text("path"), words, pairs),
            step=False,
        ),
        Verb(
            "unimport",
            "Take a whole import back, or list the imports",
            lambda name="": take_import_back(session.library, name),
            (Text("name", optional=True),),
            step=False,
        ),
    ]

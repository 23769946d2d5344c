"""What there is to import: files, the files in folders, or pasted text."""

import codecs
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from pf_tracker import limits
from pf_tracker.errors import Refused, at
from pf_tracker.importing.entries import Found
from pf_tracker.importing.formats.text import read_text
from pf_tracker.importing.labels import Labels
from pf_tracker.importing.progress import Progress
from pf_tracker.importing.shipped_lists import shipped_list
from pf_tracker.importing.stats.lines import StatLines
from pf_tracker.records import read_bytes
from pf_tracker.text import clean, counted

MOST_FILES = 20_000

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_YAML = (".yaml", ".yml")
_TEXT = (".md", ".markdown", ".txt", ".text", ".csv", ".tsv", ".tab", ".json", ".jsonl", ".db")
_PASTE_THE_TEXT = "this kind of document cannot be read. Save it as plain text, or paste the stat blocks."
_NOT_IMPORTED = {
    **dict.fromkeys((".pdf", ".doc", ".docx", ".odt", ".rtf", ".html", ".htm", ".epub"), _PASTE_THE_TEXT),
    ".numbers": "a Numbers file cannot be read. Export it as Excel or CSV.",
    ".zip": "an archive cannot be read. Unpack it, and import the folder.",
    ".ldb": "a LevelDB pack cannot be read. In Foundry, use Export Data on each actor.",
    ".toml": "TOML needs no import. Put the file in the campaign's content folder.",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


class NotUtf8(Refused):
    def __init__(self, line: int) -> None:
        super().__init__(f"line {line} is not UTF-8 text. Save the file as UTF-8, or name its encoding.")


@frozen
class Source:
    name: str
    content: Path | str
    """A file, or pasted text."""
    is_in_folder: bool = False
    """A file that the GM named is tried as text, whatever it is called."""
    is_shipped: bool = False
    """One of the tracker's own lists, which holds whole stat blocks."""

    @property
    def size(self) -> int:
        with suppress(OSError):
            return len(self.content) if isinstance(self.content, str) else self.content.stat().st_size
        return 0

    def read(self, labels: Labels, stat_lines: StatLines, encoding: str, progress: Progress) -> Found:
        if isinstance(self.content, str):
            return read_text(labels, stat_lines, self.content, progress)
        suffix = self.content.suffix.lower()
        if advice := _NOT_IMPORTED.get(suffix):
            raise Refused(advice)
        if self.is_in_folder and suffix not in (*_WORKBOOKS, *_YAML, *_TEXT):
            raise Refused("not a kind of file that lists monsters.")
        data = read_bytes(self.content)
        if suffix in _WORKBOOKS:
            try:
                from pf_tracker.importing.formats.workbook import read_workbook
            except ModuleNotFoundError as error:
                if error.name != "python_calamine":
                    raise
                raise Refused(
                    "reading a workbook needs python-calamine, which is not installed. "
                    "Save the sheet as CSV and import that."
                ) from None
            return read_workbook(labels, data)
        found = read_text(labels, stat_lines, _decoded(data, encoding), progress, is_yaml=suffix in _YAML)
        if (
            len(found.entries) == 1
            and not found.entries[0].problem
            and suffix in (".md", *_YAML)
            and not found.headings[1:]
        ):
            found.entries[0].name = found.entries[0].name or self.content.stem
        return found


@frozen
class Sources:
    title: str
    """What the import is called."""
    members: tuple[Source, ...]

    @staticmethod
    def pasted(text: str) -> "Sources":
        if len(text) > limits.CONTENT_FILE_BYTES:
            raise Refused(f"The text is longer than the limit of {limits.CONTENT_FILE_BYTES // 2**20} MB.")
        return Sources("pasted", (Source("pasted", text),))

    @staticmethod
    def at(paths: Sequence[Path]) -> "Sources":
        members: dict[Path, Source] = {}
        for path in paths:
            with at(path):
                for source in _in_folder(path) if path.is_dir() else [_file(path)]:
                    members.setdefault(Path(os.path.realpath(source.content)), source)
                    if len(members) > MOST_FILES:
                        raise Refused(f"more than the limit of {MOST_FILES:,} files.")
        if not members:
            raise Refused(f"{paths[0]}: the folder has no files in it.")
        more = f" and {counted(len(paths) - 1, 'other')}" if len(paths) > 1 else ""
        return Sources(clean(paths[0].resolve().name) + more, tuple(members.values()))


def check_encoding(encoding: str) -> None:
    try:
        b"a".decode(encoding or "utf-8", "replace")
    except (LookupError, ValueError):
        raise Refused(f"'{encoding[:40]}' is not an encoding, such as cp1252, mac-roman or utf-16-le.") from None


def _file(path: Path) -> Source:
    if file := shipped_list(path):
        return Source(file.stem, file, is_shipped=True)
    if not path.is_file():
        raise Refused("not a file." if os.path.lexists(path) else "there is no such file or folder.")
    return Source(path.name, path)


def _in_folder(folder: Path) -> Iterator[Source]:
    """Hidden files and folders, such as Obsidian's settings, and Excel's lock files are not the GM's lists."""

    def refuse(error: OSError) -> None:
        raise Refused(f"{error.filename} cannot be read: {error.strerror}.")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(files) if not name.startswith((".", "~$"))):
            if path.is_file():
                yield Source(clean(path.relative_to(folder).as_posix()), path, is_in_folder=True)


def _decoded(data: bytes, named: str) -> str:
    """A byte-order mark settles it, or else UTF-8, or else the encoding that the GM names."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "")
    if not encoding:
        try:
            fault = data.find(b"\0")
            if fault < 0:
                return data.decode()
        except UnicodeDecodeError as error:
            fault = error.start
        if not named:
            raise NotUtf8(data.count(b"\n", 0, fault) + 1)
    try:
        return data.decode(encoding or named)
    except UnicodeError:
        raise Refused(f"it is not {encoding.removesuffix('-sig') or named} text throughout.") from None

"""Markdown, or plain text, as tables, YAML blocks and lines of prose with the markup taken off.

Blocks are told a line at a time, since pasted text keeps none of Markdown's rules on indents and blank lines.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pf_tracker.importing.entries import on_line
from pf_tracker.importing.formats.tables import Row

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARGIN = re.compile(r"[>\s]*(?:\[![\w-]+\][-+]? *)?(?P<bullet>(?:[-*+•▶►]|[0-9]{1,4}[.)]) +|[•▶►])?")
_HEADING = re.compile(r"(#{1,6}) +(?!of )(.*)|(={2,6}) *([^=]+)=+")
_FENCE = re.compile(r"[>\s]*(?:```|~~~)+ *([\w-]*)\s*")
_YAML_FENCES = ("statblock", "yaml", "yml")
_LAYOUT = re.compile(r"\{\{\S*|\\(?:page|column)\w*|[\W_]*")
"""Lines that only arrange the page, in Homebrewery or by hand."""
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|:+ ]+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_BOLD_FIGURES = re.compile(r"(\*\*[^*\n]{0,200}[0-9][^*\n]{0,200}[^*\s.:]\*\*)(?= +[A-Z][a-z ])")
"""Stats in bold that run straight into a sentence, with only the type to part them."""
_BOLD_LABEL = re.compile(r"^\*\*(attacks?|damage|special)\*\*(?= [^:])", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\s*_])(.{1,500}?)(?<=[^\s\\])\1(?![*_])")
"""CommonMark would pair the stars of `HD 6**, Att 1d4*`, which mark special abilities."""
_WIKI_LINK = re.compile(r"!\[\[[^\[\]]*\]\]|\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_LINKED_NOTE = re.compile(r"(?<!!)\[\[(?:[^\[\]|#^]*#(?!\^))?([^\[\]|#^\\]+)(?:#?\^[\w-]+)?(?:\\?\|([^\[\]|]*))?\]\]")
_BACK_TO_A_LINK = str.maketrans({"⟦": "[[", "¦": "|", "⟧": "]]"})
_DICE_ROLLER = re.compile(r"`dice: *([^`]*)`")
_FORUM_TAG = re.compile(r"\[/?[biu]\]")
_STATS_IN_SQUARE_BRACKETS = re.compile(r"\[((?:[A-Z]{2}:? ?[0-9]|[0-9]+ ?[A-Z]{2})[^\[\]]*)\](?!\()")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_OTHER_MARKUP = re.compile(r"[`<\\]|\]\(|&#?\w+;")
_TAGS_THAT_PART_TEXT = {"<br>": " ", "<br/>": " ", "<sup>": " (", "</sup>": ")", "</td>": " ", "</th>": " "}


class MarkdownLine(NamedTuple):
    number: int
    text: str
    level: int = 0
    """Of a heading; 0 for any other line."""
    opens_paragraph: bool = False


class PipeTable(NamedTuple):
    number: int
    rows: list[Row]
    lines: list[str]
    """Each row as it was written."""

    def rows_with_links(self) -> list[Row]:
        """A `[[link]]` stays one, since it may name a table. So does a roll on one by Obsidian's Dice Roller."""
        lines = (_LINKED_NOTE.sub(r"⟦\1¦\2⟧", _DICE_ROLLER.sub(r"\1", line)) for line in self.lines)
        return [
            Row(row.place, [cell.translate(_BACK_TO_A_LINK) for cell in _row(0, line).cells])
            for row, line in zip(self.rows, lines, strict=True)
        ]


class Yaml(NamedTuple):
    """Its `[[links]]` are words already, since Obsidian's plug-in also replaces them before it parses."""

    number: int
    text: str
    is_front_matter: bool = False


Block = MarkdownLine | PipeTable | Yaml


def blocks(lines: Sequence[str]) -> list[Block]:
    found: list[Block] = []
    index, after_gap = 0, True
    while index < len(lines):
        margin = _MARGIN.match(lines[index])
        text, below = lines[index][margin.end() if margin else 0 :].strip(), "".join(lines[index + 1 : index + 2])
        index += 1
        if (end := _end_of_yaml(lines, index, is_first=not found)) is not None:
            body = [line.removeprefix("> ") for line in lines[index:end]]
            found.append(Yaml(index + 1, _WIKI_LINK.sub(r"\1", "\n".join(body)), is_front_matter=text == "---"))
            index = end + 1
        elif _LAYOUT.fullmatch(text) or _FENCE.fullmatch(text):
            after_gap = True
            continue
        elif "|" in text and _is_row(text, below, found, after_gap):
            if not (found and isinstance(found[-1], PipeTable)) or _TABLE_RULE.fullmatch(below.lstrip(">")):
                found.append(PipeTable(index, [], []))
            assert isinstance(found[-1], PipeTable)
            found[-1].rows.append(_row(index, text))
            found[-1].lines.append(text)
            index += bool(_TABLE_RULE.fullmatch(below.lstrip(">")))
        elif heading := _HEADING.fullmatch(text):
            words = (heading[2] or heading[4] or "").rstrip("# ")
            found.append(MarkdownLine(index, plain(words), len(heading[1] or heading[3]), True))
        elif "<br" in text.lower():
            parts = filter(None, map(plain, _LINE_BREAK.split(text)))
            found += (MarkdownLine(index, part, 0, after_gap and not number) for number, part in enumerate(parts))
        elif words := plain(text):
            underline = re.fullmatch(r"={3,}|-{3,}", below.strip()) if after_gap and ":" not in words else None
            found.append(MarkdownLine(index, words, "=-".index(underline[0][0]) + 1 if underline else 0, after_gap))
        after_gap = False
    return found


def _end_of_yaml(lines: Sequence[str], start: int, is_first: bool) -> int | None:
    """If the line before `start` opens front matter or a fence of YAML, the index of the line that closes it."""
    opening = lines[start - 1]
    if is_first and opening.strip() == "---" and re.match(r"[a-z][\w-]*:", "".join(lines[start : start + 1])):
        return next((index for index in range(start, len(lines)) if lines[index].strip() == "---"), None)
    if (fence := _FENCE.fullmatch(opening)) and fence[1].lower() in _YAML_FENCES:
        return next((index for index in range(start, len(lines)) if _FENCE.fullmatch(lines[index])), len(lines))
    return None


def _is_row(text: str, below: str, found: list[Block], after_gap: bool) -> bool:
    continues = bool(found) and isinstance(found[-1], PipeTable) and not after_gap
    return text.startswith("|") or continues or _TABLE_RULE.fullmatch(below.lstrip(">")) is not None


def _row(number: int, line: str) -> Row:
    cells = _CELL_BORDER.split(_WIKI_LINK.sub(r"\1", line).removeprefix("|"))
    if not cells[-1].strip():
        cells.pop()
    return Row(on_line(number), [plain(cell.strip()) for cell in cells])


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    if "*" in text or "_" in text:
        text = _BOLD_LABEL.sub(r"\1:", _BOLD_FIGURES.sub(r"\1.", text))
        text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    if "[" in text:
        text = _STATS_IN_SQUARE_BRACKETS.sub(r"(\1)", _FORUM_TAG.sub("", _WIKI_LINK.sub(r"\1", text)))
    if _OTHER_MARKUP.search(text):
        text = "".join(_pieces(text))
    return " ".join(text.split())


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable("emphasis")


def _pieces(text: str) -> Iterator[str]:
    (inline,) = _inline_parser().parseInline(text)
    for child in inline.children or ():
        if child.type in ("text", "code_inline"):
            yield child.content
        elif child.type == "html_inline":
            yield _TAGS_THAT_PART_TEXT.get(child.content.lower().replace(" ", ""), "")

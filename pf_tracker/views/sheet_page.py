"""Sheets as one page of HTML to print, which needs no other file."""

from collections.abc import Sequence
from html import escape

from pf_tracker.views.sheet import Section, WholeSheet

_STYLE = """
@page { margin: 14mm; }
body { font: 10pt/1.35 system-ui, sans-serif; color: #000; background: #fff; max-width: 48rem; margin: 1rem auto; }
article + article { break-before: page; margin-top: 2rem; }
h1 { font-size: 20pt; margin: 0; overflow-wrap: anywhere; }
header p { font-size: 12pt; margin: 0; }
h2 { font-size: 10pt; text-transform: uppercase; border-bottom: 1px solid; margin: .8em 0 .3em; break-after: avoid; }
ul { list-style: none; margin: 0; padding: 0; }
li { display: flex; gap: .6em; break-inside: avoid; overflow-wrap: anywhere; }
li span:first-child { flex: 0 0 12.5em; }
li b { flex: 0 0 5em; }
.columns { columns: 2; }
"""


def sheets_page(sheets: Sequence[WholeSheet]) -> str:
    """Each begins a new leaf."""
    title = escape(", ".join(sheet.name for sheet in sheets))
    head = f'<meta charset="utf-8">\n<title>{title}</title>\n<style>{_STYLE}</style>'
    return "\n".join(['<!doctype html>\n<html lang="en">', head, *map(_article, sheets), "</html>\n"])


def _article(sheet: WholeSheet) -> str:
    header = f"<header><h1>{escape(sheet.name)}</h1><p>{escape(sheet.summary)}</p></header>"
    return "\n".join(["<article>", header, *map(_section, sheet.sections), "</article>"])


def _section(section: Section) -> str:
    items = (
        f"<li><span>{escape(entry.label)}</span> {entry.roll and f'<b>{escape(entry.roll)}</b> '}"
        f"<span>{escape(entry.text)}</span></li>"
        for entry in section.entries
    )
    opening = '<ul class="columns">' if section.in_columns else "<ul>"
    return "\n".join([f"<h2>{escape(section.heading)}</h2>", opening, *items, "</ul>"])

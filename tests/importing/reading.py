"""Importing text and files, and looking at what came of it."""

import json
import sys

import pytest

from pf_tracker.importing import Choices, Sources, Standing, import_all, review
from pf_tracker.records import unstructure


def reviewed(library, source, **choices):
    sources = Sources.pasted(source) if isinstance(source, str) else Sources.at([source])
    return review(library, sources, Choices(**choices))


def imported(library, source, replace=False, **choices):
    return import_all(library, reviewed(library, source, **choices), replace)


def monsters(library, source, notes=False, **choices):
    """Each monster that was read, by name, as its table in a file would be."""
    blocks = (candidate.block for candidate in reviewed(library, source, **choices).candidates if candidate.block)
    tables = json.loads(json.dumps(list(map(unstructure, blocks))))
    return {table.pop("name"): {key: table[key] for key in table if notes or key != "notes"} for table in tables}


def problems(library, source, **choices):
    return [candidate.problem for candidate in reviewed(library, source, **choices).having(Standing.LEFT_OUT)]


def need_workbooks():
    """Under Wine 8, the library that reads them cannot be loaded, and Windows on ARM may lack it."""
    if sys.platform == "win32":
        pytest.importorskip("python_calamine", exc_type=ImportError)


def actor(name, **system):
    return json.dumps({"_id": name, "name": name, "type": "creature", "data": system})

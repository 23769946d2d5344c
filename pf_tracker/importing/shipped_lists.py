"""The lists of monsters that come with the tracker, but join a bestiary only when they are imported by name."""

import os
from pathlib import Path

from pf_tracker.campaign.content_files import entries
from pf_tracker.campaign.library import Library
from pf_tracker.errors import Refused
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.records import read_toml, structure
from pf_tracker.storage.disk import shipped


def shipped_list(path: Path) -> Path | None:
    """The list that a bare name stands for. A file or folder of the GM's with that name comes first."""
    if os.path.lexists(path):
        return None
    return next((file for file in shipped("content").glob("*/lists/*.toml") if file.stem == str(path).lower()), None)


def read_shipped_list(library: Library, file: Path) -> tuple[list[StatBlock], str]:
    """Its monsters, and the credit that goes with them."""
    if (game := file.parent.parent.name) != library.game.id:
        raise Refused(f"these monsters are for {game}, not for {library.game.id}.")
    table = read_toml(file)
    return [structure(entry, library.game.sheets.stat_block) for entry in entries(table, "monster")], table["credit"]

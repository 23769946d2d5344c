"""Paths as GMs type them, or drag them into the terminal."""

import os
import re
from pathlib import Path

from pf_tracker.errors import Refused
from pf_tracker.storage.disk import RESERVED_ON_WINDOWS

_IN_SINGLE_QUOTES = re.compile(r"(?:& )?'(.*)'")
"""PowerShell's terminals put `& ` first."""
_ESCAPED = re.compile(r"\\([^\w./-])")
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]')


def user_path(text: str) -> Path:
    try:
        path = Path(text.strip('"')).expanduser()
        if not os.path.lexists(path):
            path = Path(_without_quoting(text.strip('"'))).expanduser()
        path.exists()
    except (OSError, RuntimeError, ValueError):
        raise Refused(f"'{text[:60]}' cannot be the name of a file.") from None
    return require_usable(path)


def _without_quoting(text: str) -> str:
    if quoted := _IN_SINGLE_QUOTES.fullmatch(text):
        return quoted[1].replace("'\\''", "'").replace("''", "'")
    return text if os.name == "nt" else _ESCAPED.sub(r"\1", text)


def require_usable(path: Path) -> Path:
    """Windows takes some names for devices. They are not given to new files anywhere, as folders get copied."""
    on_windows = os.name == "nt"
    for place in (path, *path.parents):
        device = place.name.partition(".")[0].rstrip(" ")
        if device.lower() in RESERVED_ON_WINDOWS and (on_windows or not os.path.lexists(place)):
            raise Refused(f"{place.name} cannot be the name of a file: Windows keeps {device} for a device.")
        if on_windows and (found := _NOT_ON_WINDOWS.search(place.name)):
            raise Refused(f"{place.name} cannot be the name of a file: Windows does not allow {found[0]} in one.")
    return path

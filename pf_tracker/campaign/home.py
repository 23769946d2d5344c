"""Where the first campaign's folder is, unless a caller names one."""

import os
import sys
from pathlib import Path
from typing import NamedTuple


class Home(NamedTuple):
    path: Path
    notices: tuple[str, ...] = ()
    """What the GM should be told about it."""


def default_home() -> Home:
    if named := os.environ.get("PF_TRACKER_HOME"):
        return Home(Path(named))
    from platformdirs import user_data_path

    app_data = user_data_path("pf-tracker", appauthor=False)
    if sys.platform == "win32":
        from pf_tracker.campaign.windows_home import home_outside

        return Home(*home_outside(app_data, Path.home()))
    return Home(app_data)

"""Snow Hack, by Snow: a d20 and four stats, saves on 10, and three death boxes."""

from pf_tracker.rules.snow_hack.game import SnowHack as GAME  # noqa: N814

__all__ = ["GAME"]

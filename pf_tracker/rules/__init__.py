"""The games. Each package here exports its `Ruleset` as `GAME`, and is found by its folder's name."""

from importlib import import_module
from pathlib import Path
from typing import Any

from pf_tracker.game.ruleset import Ruleset
from pf_tracker.text import slug, unknown

DEFAULT_GAME = "planet-fantasy"
GAME_IDS = sorted(
    (slug(path.parent.name) for path in Path(__file__).parent.glob("*/__init__.py")),
    key=lambda name: (name != DEFAULT_GAME, name),
)


def game_id(name: str) -> str:
    if slug(name) not in GAME_IDS:
        raise unknown("game", name, GAME_IDS)
    return slug(name)


def game_type(name: str) -> Ruleset[Any]:
    game: Ruleset[Any] = import_module(f"{__name__}.{game_id(name).replace('-', '_')}").GAME
    return game

"""How versions of a party differ, for a GM who must choose one."""

from collections.abc import Sequence

from pf_tracker.fields import Values, as_text
from pf_tracker.fight.model import Combatant
from pf_tracker.game import editing
from pf_tracker.game.ruleset import Game

_MOST_CHARACTERS, _MOST_VALUES = 8, 5


def differences(game: Game, parties: Sequence[Sequence[Combatant]]) -> list[str]:
    """A line for each character who differs. Values are given in the order of the parties."""
    sheets = [{character.as_if_alone().name: _values(game, character) for character in party} for party in parties]
    lines = []
    for name in dict.fromkeys(name for party in sheets for name in party):
        versions = [party[name] for party in sheets if name in party]
        if len(versions) < len(sheets):
            lines.append(f"{name}: {' | '.join('there' if name in party else 'gone' for party in sheets)}")
            continue
        keys = dict.fromkeys(key for values in versions for key in values)
        compared = {key: _told_apart([values.get(key, "") for values in versions]) for key in keys}
        if changes := [f"{key} {' | '.join(texts)}" for key, texts in compared.items() if len(set(texts)) > 1]:
            lines.append(f"{name}: {'; '.join(_first(changes, _MOST_VALUES))}")
    if not lines:
        return ["The characters' sheets are the same."]
    return [
        f"What differs, as {' | '.join(str(n) for n in range(1, len(parties) + 1))}:",
        *_first(lines, _MOST_CHARACTERS),
    ]


def _values(game: Game, character: Combatant) -> Values:
    """What matters most comes first."""
    conditions = tuple(condition.name for condition in character.conditions)
    first: Values = {"hp": character.hp, "status": character.status, "conditions": conditions}
    first |= {
        "side": character.side,
        "notes": character.notes,
        "hidden": "yes" * character.hidden,
        "benched": "yes" * character.benched,
    }
    return first | editing.editable_values(game.sheets, character) | first


def _told_apart(values: Sequence[object]) -> list[str]:
    """Of lists, only what they do not all have."""
    lists = [value for value in values if isinstance(value, tuple | list)]
    if len(lists) == len(values):
        values = [tuple(item for item in items if not all(item in other for other in lists)) for items in lists]
    return [as_text(value) or "none" for value in values]


def _first(items: list[str], most: int) -> list[str]:
    return [*items[:most], f"and {len(items) - most} more"] if len(items) > most else items

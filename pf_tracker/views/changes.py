"""How two states of one fight differ, combatant by combatant."""

from collections.abc import Iterator

from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.ruleset import Game
from pf_tracker.views.state import phase_text, states, supplies


def changes(game: Game, before: Fight, after: Fight) -> list[str]:
    lines = []
    for who in sorted({*before.order, *after.order}):
        if who not in after.order:
            lines.append(f"{before[who].name} is not in the fight.")
        elif who not in before.order:
            lines.append(f"{after[who].name} is in the fight.")
        elif differences := ", ".join(_differences(game, before[who], after[who])):
            lines.append(f"{after[who].name}: {differences}.")
    if _moment(before) != _moment(after):
        lines.append(
            f"{phase_text(after)}: it is {after.acting.name}'s turn." if after.acting else f"{phase_text(after)}."
        )
    return lines


def _moment(fight: Fight) -> object:
    return fight.phase, fight.result, fight.round, fight.active


def _differences(game: Game, old: Combatant, new: Combatant) -> Iterator[str]:
    if old.name != new.name:
        yield f"in place of {old.name}"
    numbers = {"hp": "HP", "max_hp": "maximum HP", "ap": game.presentation.armor_name, "band": "band"}
    for name, label in numbers.items():
        was, now = ("none" if value is None else value for value in (getattr(old, name), getattr(new, name)))
        if was != now:
            yield f"{label} {was} → {now}"
    had, has = states(game, old), states(game, new)
    yield from (f"now {state}" for state in has if state not in had)
    yield from (f"no longer {state}" for state in had if state not in has)
    yield from (f"now {supply}" for supply in supplies(game, new) if supply not in supplies(game, old))
    if old.sheet != new.sheet and old.name == new.name:
        yield "another sheet"

"""The state of a fight: as JSON, as text, and the phrases that the screen's cards share with it."""

from typing import TYPE_CHECKING

from pf_tracker.fields import Values
from pf_tracker.fight.model import Combatant, Condition, Fight
from pf_tracker.game.picking import unspent
from pf_tracker.game.ruleset import Game
from pf_tracker.views.charts import aligned
from pf_tracker.views.cues import cue_text, cue_words

if TYPE_CHECKING:
    from pf_tracker.forecast.odds import Need

_EDGES = {1: " adv", 0: "", -1: " dis"}
_PLAIN_VALUES = (
    "name", "tag", "side", "band", "initiative", "status", "hp", "max_hp", "ap", "hidden", "benched", "notes",
    "temp_hp",
)  # fmt: skip


def state_json(game: Game, fight: Fight, name: str, steps: int) -> Values:
    return {
        "rules": game.id,
        "name": name,
        "steps": steps,
        "phase": fight.phase,
        "result": fight.result,
        "round": fight.round,
        "active": fight.acting.name if fight.acting else None,
        "order": [combatant.name for combatant in fight.in_order()],
        "settings": fight.settings,
        "cues": [cue_text(fight, fight.cues[due]) for due in fight.due],
        "treasure": [find.words for find in fight.treasure],
        "day": fight.clock.day,
        "minutes": fight.clock.minutes,
        "timers": [{"name": timer.name, "minutes": timer.minutes, "days": timer.days} for timer in fight.clock.timers],
        "combatants": [_combatant_json(game, combatant) for combatant in fight.present()],
    }


def _combatant_json(game: Game, combatant: Combatant) -> Values:
    return {name: getattr(combatant, name) for name in _PLAIN_VALUES} | {
        "conditions": [condition.name for condition in combatant.conditions],
        "rounds_left": {condition.name: condition.rounds for condition in combatant.conditions if condition.rounds},
        "use_dice": {name: str(die) for name, die in combatant.use_dice.items()},
        **(game.sheets.character_json(combatant) if combatant.is_character else {}),
        "resources": {name: gauge.value for name, gauge in combatant.resources.items()},
        "picks": {picks.field: picks.left for picks in unspent(game.sheets, combatant)},
    }


def phase_text(fight: Fight) -> str:
    if fight.phase == "running":
        return f"Round {fight.round}"
    if fight.phase == "setup":
        return "Not started"
    result = (fight.result or "ended").title()
    return f"{result} in round {fight.round}" if fight.round else result


def treasure_text(fight: Fight) -> str:
    return ", ".join(find.words for find in fight.treasure)


def condition_text(condition: Condition) -> str:
    lengths = {"r": condition.rounds, "d": condition.days, "h": condition.hours, "m": condition.minutes}
    left = "".join(f"{number}{unit}" for unit, number in lengths.items() if number)
    ruled = [word for word in ("hindered", "helped", "adv", "dis", "once") if getattr(condition, word)]
    ruling = f" ({', '.join(ruled)})" if ruled and ruled != [condition.name] else ""
    return f"{condition.name} {left}".rstrip() + ruling + " (secret)" * condition.secret


def ruling_text(condition: Condition) -> str:
    """What the GM ruled that it does to rolls; nothing if there was no ruling."""
    edges = (("advantage", condition.adv), ("disadvantage", condition.dis))
    parts = [
        *["hindered"] * condition.hindered,
        *["helped"] * condition.helped,
        *(f"the player has {edge} on {' and '.join(rolls)}" for edge, rolls in edges if rolls),
        *["for one roll"] * condition.once,
    ]
    return ", ".join(parts)


def condition_terms(game: Game, fight: Fight, condition: Condition) -> str:
    """What it does and how it ends, in sentences."""
    is_set_aside = condition.name in game.rules.house_conditions() and not condition.effect
    terms = [
        "The house rule does not apply." if is_set_aside else game.presentation.conditions().get(condition.rule, "")
    ]
    if ruling := ruling_text(condition):
        terms.append(f"{ruling.capitalize()}.")
    if condition.damage:
        terms.append(f"{condition.damage} {condition.type or 'damage'} each turn.")
    if condition.heal:
        terms.append(f"Heals {condition.heal} each turn.")
    if condition.save:
        terms.append(f"A save with {condition.save} ends it.")
    if condition.until:
        terms.append(f"Until the turn of {fight[condition.until].name}.")
    return " ".join(terms).strip()


def need_text(need: "Need") -> str:
    passes = "never" if not need.chance else f"≤{need.highest}" if need.under else f"≥{need.lowest}"
    return passes + _EDGES[need.edge]


def supplies(game: Game, combatant: Combatant) -> list[str]:
    dice = [f"{name} {die}" for name, die in combatant.use_dice.items()]
    return dice + [game.presentation.meter(name, gauge).text for name, gauge in combatant.resources.items()]


def allegiance(combatant: Combatant) -> str:
    """Nothing for a character in the party, or a monster against it."""
    if combatant.is_character:
        return "with the foes" * (combatant.side == "foes")
    return "ally" * (combatant.side == "party")


def states(game: Game, combatant: Combatant) -> list[str]:
    """All that is out of the ordinary about someone."""
    flags = {
        game.presentation.status_word(combatant): not combatant.up,
        "sitting out": combatant.benched,
        "hidden": combatant.hidden,
        allegiance(combatant): allegiance(combatant),
        f"+{combatant.temp_hp} temp HP": combatant.temp_hp,
    }
    words = [*(word for word, applies in flags.items() if applies), *map(condition_text, combatant.conditions)]
    return list(dict.fromkeys(words))


def state_text(game: Game, fight: Fight, name: str) -> str:
    lines, band = [f"{name} · {game.title} · {phase_text(fight)}"], None
    everyone = [*fight.in_order(), *(combatant for combatant in fight.present() if combatant.benched)]
    for combatant, padded_name in zip(everyone, aligned([combatant.name for combatant in everyone]), strict=True):
        if fight.round and combatant.band not in (None, band):
            lines.append(game.rules.bands[band := combatant.band or ""])
        hp, shown = f"{combatant.hp}/{combatant.max_hp}", game.presentation
        numbers = f"{hp:>7} HP  {shown.armor_name} {combatant.ap}  {shown.caption(combatant)}"
        extras = ", ".join([*states(game, combatant), *supplies(game, combatant)])
        pointer = "▶" if combatant.id == fight.active else " "
        lines.append(f"{pointer} {combatant.tag:>2} {padded_name} {numbers}  {extras}".rstrip())
    lines += [f"Treasure: {treasure_text(fight)}"] if fight.treasure else []
    return "\n".join([*lines, *(f"Cue: {cue_words(fight, fight.cues[due])}" for due in fight.due)])

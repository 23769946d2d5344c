"""A forecast in words, small charts and JSON. A range runs between foes who spread their blows and foes who focus."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pf_tracker.fields import Values
from pf_tracker.fight.model import Fight, Gauge
from pf_tracker.forecast.fights import WayOut
from pf_tracker.forecast.figures import Figures, Forecast
from pf_tracker.forecast.waiting import MOST_ROUNDS
from pf_tracker.game.ruleset import Game
from pf_tracker.game.tactics import ARMOR
from pf_tracker.monsters.vocabulary import joined
from pf_tracker.text import counted, percent
from pf_tracker.views.charts import aligned, bar, column

Count = Callable[[Figures], int]

RANGE_DASH = "–"
CLOSE_MARK = "?"
_WORTH_NAMING = 0.05
_WAYS_OUT: dict[WayOut, str] = {
    "retreat": "the party retreats",
    "surrender": "the party surrenders",
    "called_off": "a cue ends it",
}


def chance(forecast: Forecast, count: Count) -> str:
    means = forecast.span(count)
    low, high = (round(100 * mean) for mean in means)
    return percent(sum(means) / 2) if low == high else f"{low}{RANGE_DASH}{high}%"


def amount(forecast: Forecast, count: Count) -> str:
    low, high = (f"{mean:.0f}" for mean in forecast.span(count))
    return low if low == high else f"{low}{RANGE_DASH}{high}"


def wins(forecast: Forecast) -> str:
    return chance(forecast, lambda figures: figures.wins)


def deaths(forecast: Forecast) -> str:
    return chance(forecast, lambda figures: figures.with_someone_gone)


def ways_out(forecast: Forecast) -> list[str]:
    """How often the party neither wins nor is beaten down."""

    def how_often(way: WayOut) -> str:
        return chance(forecast, lambda figures: figures.ways_out[way])

    return [f"{phrase} {how_often(way)}" for way, phrase in _WAYS_OUT.items() if forecast.overall.ways_out[way]]


def outlook(forecast: Forecast) -> str:
    """The reasons for the verdict."""
    overall = forecast.overall
    if overall.verdict == "stalemate":
        return stalemates(forecast)
    endings = ", ".join([f"Victory {wins(forecast)}", *ways_out(forecast)])
    if overall.verdict == "easy":
        return f"{endings}, someone falls {chance(forecast, lambda figures: figures.with_a_fall)}"
    fate = "dies or is lost" if overall.lost.total() else "dies"
    return f"{endings}, someone {fate} {deaths(forecast)}"


def close_call(figures: Figures) -> str:
    """Empty if the verdict is clear."""
    return f"Too close to call: it could be {joined(others, 'or')}" if (others := figures.could_be) else ""


def stalemates(forecast: Forecast) -> str:
    return f"Nobody wins within {MOST_ROUNDS} rounds: {chance(forecast, lambda figures: figures.stalemates)}"


def rounds(figures: Figures) -> str:
    return f"{figures.mean_rounds:.1f} ({min(figures.rounds)} to {max(figures.rounds)})"


def histogram(figures: Figures, width: int) -> str:
    """How often the fight ended in each round, from the earliest to the latest."""
    low = min(figures.rounds)
    per_column = (max(figures.rounds) - low) // width + 1
    columns = [0] * width
    for number, count in figures.rounds.items():
        columns[(number - low) // per_column] += count
    return "".join(column(count, max(columns)) for count in columns)


def party_names(fight: Fight, forecast: Forecast) -> list[str]:
    """Those whom the forecast has figures for."""
    living = (member for member in fight.present() if member.by_player and member.status != "dead")
    return [*(member.name for member in living if not member.benched), *sorted(forecast.allies)]


class Risk(NamedTuple):
    """One member's row."""

    down: str
    dead: str
    hp_lost: str


def risk_headings(forecast: Forecast) -> Risk:
    return Risk("Goes down", "Dead/lost" if forecast.overall.lost.total() else "Dies", "HP lost")


def risk(forecast: Forecast, name: str) -> Risk:
    return Risk(
        chance(forecast, lambda figures: figures.down[name]),
        chance(forecast, lambda figures: figures.gone[name]),
        amount(forecast, lambda figures: figures.hp_lost[name]),
    )


def _supply_name(game: Game, thing: str) -> str:
    if thing == ARMOR:
        return game.presentation.armor_name
    meter = game.presentation.meter(thing, Gauge(0, 0))
    return f"{meter.label} boxes" if meter.shape == "boxes" else meter.label


def costs(game: Game, forecast: Forecast) -> list[str]:
    """What the party as a whole spends on average: HP, then the most used first."""
    overall, things = forecast.overall, Counter[str]()
    for (_, thing), count in sorted(overall.spent.items()):
        things[thing] += count
    means = ((_supply_name(game, thing), overall.share(count)) for thing, count in things.most_common())
    hp = amount(forecast, lambda figures: figures.hp_lost.total())
    return [f"{hp} HP", *(f"{mean:.1f} {name}" for name, mean in means if mean >= _WORTH_NAMING)]


def left_out(*forecasts: Forecast) -> list[str]:
    """Of one fight, or of an evening's steps."""
    things = [thing for forecast in forecasts for thing in forecast.left_out]
    if noted := dict.fromkeys(kind for forecast in forecasts for kind in forecast.noted):
        things.append(f"the notes on {', '.join(noted)}")
    return list(dict.fromkeys([*things, *(thing for forecast in forecasts for thing in _never_played(forecast))]))


def _never_played(forecast: Forecast) -> list[str]:
    overall = forecast.overall
    cues, attacks = overall.cues, overall.attacks
    unused = sorted(
        f"{kind}: its {name}, which it never used" for kind, name, _ in attacks if not attacks[kind, name, True]
    )
    never = sorted(text for text, taken in cues if not taken and not cues[text, True])
    endless = (f"more rounds, since nothing sets an end to this: {what}" for what in sorted(overall.cut_short))
    return [*unused, *(f"a cue that was never taken: {text}" for text in never), *endless]


def left_out_lines(things: list[str]) -> list[str]:
    return ["Left out:", *(f"  {thing}" for thing in things)] if things else []


def basis(forecast: Forecast, unit: str = "fight") -> str:
    played = [style for style, figures in forecast.by_style.items() if figures.fights]
    if len(played) == 1:
        how = "foes spread their blows" if played == ["spread"] else "foes gang up on the weakest"
    else:
        how = "a range runs between foes who spread their blows and foes who gang up"
    margin = max(figures.margin(figures.fights // 2) for figures in forecast.by_style.values() if figures.fights)
    return f"{counted(forecast.fights, unit)}; {how}. Chance may move a share by {max(1, round(100 * margin))} points."


def forecast_text(game: Game, fight: Fight, forecast: Forecast) -> str:
    overall, party, headings = forecast.overall, party_names(fight, forecast), risk_headings(forecast)
    duration, blank, *names = aligned(["Rounds", "", *party])
    lines = [
        f"{overall.verdict.title()}. {outlook(forecast)}.",
        *([f"{close_call(overall)}."] if overall.could_be else []),
        *([stalemates(forecast)] if overall.stalemates and overall.verdict != "stalemate" else []),
        f"{duration}  {histogram(overall, 10)} {rounds(overall)}",
        f"{blank}  {headings.down:<22}{headings.dead:<22}{headings.hp_lost}",
    ]
    for padded, name in zip(names, party, strict=True):
        down, dead, hp_lost = risk(forecast, name)
        bars = [bar(overall.share(counts[name])) for counts in (overall.down, overall.gone)]
        lines.append(f"{padded}  {bars[0]} {down:<11}{bars[1]} {dead:<11}{hp_lost}")
    lines.append(f"Costs {', '.join(costs(game, forecast))}.")
    lines += left_out_lines(left_out(forecast))
    return "\n".join([*map(str.rstrip, lines), basis(forecast)])


def _figures_json(figures: Figures, party: list[str]) -> Values:
    def spent_by(name: str) -> dict[str, float]:
        things = sorted(figures.spent.items())
        return {thing: figures.share(count) for (who, thing), count in things if who == name and thing != ARMOR}

    return {
        "fights": figures.fights,
        "party_wins": figures.share(figures.wins),
        "margin": figures.margin(figures.wins),
        "nobody_wins": figures.share(figures.stalemates),
        **{way: figures.share(figures.ways_out[way]) for way in _WAYS_OUT},
        "someone_dies": figures.share(figures.with_a_death),
        "someone_dies_or_is_lost": figures.share(figures.with_someone_gone),
        "rounds": figures.mean_rounds,
        "characters": [
            {
                "name": name,
                "down": figures.share(figures.down[name]),
                "dead": figures.share(figures.dead[name]),
                "lost": figures.share(figures.lost[name]),
                "hp_lost": figures.share(figures.hp_lost[name]),
                "armor_lost": figures.share(figures.spent[name, ARMOR]),
                "spent": spent_by(name),
            }
            for name in party
        ],
    }


def scene_json(fight: Fight, forecast: Forecast) -> Values:
    """What it does to the party. It has no verdict and no victory."""
    figures = _figures_json(forecast.overall, party_names(fight, forecast))
    harm = {key: figures[key] for key in ("someone_dies", "someone_dies_or_is_lost", "characters")}
    return harm | {"left_out": left_out(forecast)}


def forecast_json(fight: Fight, forecast: Forecast) -> Values:
    party, played = party_names(fight, forecast), forecast.by_style.items()
    return {
        "verdict": forecast.overall.verdict,
        "too_close_to_call": bool(forecast.overall.could_be),
        "could_be": forecast.overall.could_be,
        **_figures_json(forecast.overall, party),
        "tactics": {style: _figures_json(figures, party) for style, figures in played if figures.fights},
        "left_out": left_out(forecast),
    }

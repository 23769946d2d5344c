"""The workbench's answers in words and JSON: how many foes, and how an evening goes."""

from collections.abc import Sequence
from typing import NamedTuple

from pf_tracker.fields import Values
from pf_tracker.forecast.fights import Setup
from pf_tracker.forecast.figures import Forecast, Verdict
from pf_tracker.forecast.sizing import MOST_FOES, Sizing
from pf_tracker.monsters.vocabulary import joined
from pf_tracker.text import percent
from pf_tracker.views import forecast as words
from pf_tracker.views.charts import aligned

_LIKELY = 0.1


def sizing_answer(sizing: Sizing) -> str:
    hard, deadly = sizing.fewest_hard, sizing.fewest_deadly
    if hard is None:
        return f"Even {MOST_FOES} do not make a hard fight."
    if hard == deadly:
        return (
            "One is already too much."
            if hard == 1
            else f"None makes it hard: {hard} are deadly, and fewer are not hard."
        )
    if deadly is None:
        return f"{hard} or more make a hard fight."
    return (
        f"{hard} to {deadly - 1} make a hard fight."
        if deadly - hard > 1
        else f"{hard} make{'s' * (hard == 1)} a hard fight."
    )


def sizing_doubt(sizing: Sizing) -> str:
    """Empty if the answer is clear."""
    close = [str(count) for count in sizing.close_calls]
    foes = "foe" if sizing.close_calls == [1] else "foes"
    return f"Too close to call with {joined(close, 'or')} {foes}: the answer may be a little out." if close else ""


def sizing_mark(forecast: Forecast) -> str:
    """For a count's verdict. The search plays only enough to tell which side of an edge the count is on."""
    return words.CLOSE_MARK * bool(forecast.overall.could_be)


def sizing_legend(sizing: Sizing) -> str:
    is_marked = any(sizing_mark(sizing.tried[count]) for count in sizing.turning_points)
    return f"{words.CLOSE_MARK} means too few fights to be sure of that verdict." if is_marked else ""


def sizing_text(sizing: Sizing) -> str:
    tried = ((count, sizing.tried[count]) for count in sizing.turning_points)
    rows = (
        f"{count:>3}  {one.overall.verdict.title() + sizing_mark(one):<11}{words.outlook(one)}" for count, one in tried
    )
    missing = words.left_out(sizing.tried[sizing.turning_points[0]])
    doubts = filter(None, [sizing_doubt(sizing), sizing_legend(sizing)])
    return "\n".join([sizing_answer(sizing), *rows, *doubts, *words.left_out_lines(missing)])


def sizing_json(setup: Setup, sizing: Sizing) -> Values:
    tried = sorted(sizing.tried.items())
    return {
        "fewest_hard": sizing.fewest_hard,
        "fewest_deadly": sizing.fewest_deadly,
        "too_close_to_call": bool(sizing.close_calls),
        "close_calls": sizing.close_calls,
        "tried": [{"count": count, **words.forecast_json(setup.fight, forecast)} for count, forecast in tried],
    }


class StageRow(NamedTuple):
    """One stage of an evening, among the evenings that got that far."""

    name: str
    verdict: Verdict | None = None
    wins: str = ""
    deaths: str = ""
    hp_left: str = ""
    is_close: bool = False

    @property
    def marked_verdict(self) -> str:
        return (self.verdict or "") + words.CLOSE_MARK * self.is_close


STAGE_HEADINGS = StageRow("", None, "Victory", "Dead/lost", "HP left")


def _hp_left(forecast: Forecast) -> float:
    """As a share of what the party has when whole."""
    overall = forecast.overall
    return overall.hp_left / max(1, overall.hp_when_whole)


def stage_rows(setup: Setup, forecasts: Sequence[Forecast]) -> list[StageRow]:
    found = []
    for stage, forecast in zip(setup.stages, forecasts, strict=True):
        if not forecast.fights:
            found.append(StageRow(stage.name, wins="never reached"))
            continue
        row = StageRow(stage.name, hp_left=percent(_hp_left(forecast)))
        if stage.kind != "lull" or forecast.overall.with_someone_gone:
            row = row._replace(deaths=words.deaths(forecast))
        if stage.is_fight:
            row = row._replace(
                verdict=forecast.overall.verdict,
                wins=words.wins(forecast),
                is_close=bool(forecast.overall.could_be),
            )
        found.append(row)
    return found


def close_call_legend(rows: Sequence[StageRow]) -> list[str]:
    return [f"{words.CLOSE_MARK} means too close to call."] if any(row.is_close for row in rows) else []


def _breaks(forecasts: Sequence[Forecast]) -> list[float]:
    """For each stage, the share of all evenings whose first death, loss or defeat came there."""
    return [forecast.overall.breaks / forecasts[0].fights for forecast in forecasts]


def _whole(forecasts: Sequence[Forecast]) -> float:
    return 1 - sum(forecast.overall.breaks for forecast in forecasts) / forecasts[0].fights


def breaking_point(forecasts: Sequence[Forecast]) -> int | None:
    """The stage at which the party most often has its first death, loss or defeat, unless that is rare everywhere."""
    breaks = _breaks(forecasts)
    return breaks.index(max(breaks)) if max(breaks) >= _LIKELY else None


def evening_answer(setup: Setup, forecasts: Sequence[Forecast]) -> str:
    whole = f"It gets through undefeated, with nobody dead or lost, in {percent(_whole(forecasts))}"
    if (index := breaking_point(forecasts)) is None:
        return f"The party is unlikely to break at any one step. {whole} of evenings."
    where, share = f"step {index + 1}, {setup.stages[index].name}", percent(_breaks(forecasts)[index])
    return f"The party is likeliest to break at {where}, in {share} of evenings. {whole}."


def evening_text(setup: Setup, forecasts: Sequence[Forecast]) -> str:
    rows = [STAGE_HEADINGS, *stage_rows(setup, forecasts)]
    names = aligned([f"{number}. {row.name}" if number else "" for number, row in enumerate(rows)])
    table = (
        f"{name}  {row.marked_verdict.title():<11}{row.wins:<10}{row.deaths:<11}{row.hp_left}".rstrip()
        for name, row in zip(names, rows, strict=True)
    )
    missing = words.left_out_lines(words.left_out(*forecasts))
    ways_out = (f"At step {number}, {way}." for number, one in enumerate(forecasts, 1) for way in words.ways_out(one))
    return "\n".join(
        [
            evening_answer(setup, forecasts),
            *table,
            *close_call_legend(rows),
            *ways_out,
            *missing,
            words.basis(forecasts[0], "evening"),
        ]
    )


def evening_json(setup: Setup, forecasts: Sequence[Forecast]) -> Values:
    def stage_json(index: int, forecast: Forecast) -> Values:
        stage, reached = setup.stages[index], forecast.fights / forecasts[0].fights
        values: Values = {"name": stage.name, "reached": reached, "breaks": _breaks(forecasts)[index]}
        if reached:
            values["hp_left"] = _hp_left(forecast)
            values |= (words.forecast_json if stage.is_fight else words.scene_json)(setup.fight, forecast)
        return values

    index = breaking_point(forecasts)
    return {
        "evenings": forecasts[0].fights,
        "unbroken": _whole(forecasts),
        "breaks_at": None if index is None else index + 1,
        "steps": [stage_json(*numbered) for numbered in enumerate(forecasts)],
    }

"""A forecast as rows, and the running of one in the background."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from time import monotonic
from typing import Generic, TypeVar

from textual.app import App
from textual.widget import Widget
from textual.worker import get_current_worker

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Fight
from pf_tracker.forecast.fights import Setup
from pf_tracker.forecast.figures import Forecast, Verdict
from pf_tracker.forecast.sizing import Sizing
from pf_tracker.forecast.workers import FIGHTS, Forecaster
from pf_tracker.game.ruleset import Game
from pf_tracker.text import counted, percent
from pf_tracker.ui.toolkit.hints import Press
from pf_tracker.ui.toolkit.rows import Row, Span, clipped_apart, flowed, padded, spread, wrapped
from pf_tracker.views import forecast as words
from pf_tracker.views import planning
from pf_tracker.views.charts import bar

T = TypeVar("T")
Job = Callable[[Forecaster, Callable[[], bool]], Iterable[T]]
"""Given a forecaster and a way to tell that it has been cancelled: its results, each better than the last."""

ROLES: dict[Verdict, str] = {
    "easy": "good", "fair": "good", "hard": "warn", "deadly": "bad", "hopeless": "bad", "stalemate": "warn"
}  # fmt: skip
_SECONDS_BETWEEN_PAINTS = 0.25
_ROWS_BESIDE_THE_PARTY = 3
"""Their heading, the costs, and what is left out."""
_RANGES = (
    "Ranges run between foes who spread their blows and foes who gang up",
    "Ranges: foes spread their blows, or gang up",
    "Ranges: foes spread or gang up",
)
"""The longest that fits is shown."""
_CELL, _BAR, _PROGRESS = 10, 5, 12


class Background(Generic[T]):
    """One job at a time, whose thread only waits: the fights are played in other processes."""

    def __init__(
        self, owner: Widget, changed: Callable[[], object], forecaster_for: Callable[[Game], Forecaster] = Forecaster
    ) -> None:
        """`changed` is called on the screen's thread."""
        self._owner, self._changed, self._forecaster_for = owner, changed, forecaster_for
        self._forecaster: Forecaster | None = None
        self._job: Job[T] | None = None
        self.latest: T | None = None
        """It stays until the next job has something to show."""
        self._drawn: dict[tuple[int, int], list[Row]] = {}
        self.problem = ""
        self.is_current = self.is_finished = False

    def start(self, game: Game, job: Job[T]) -> None:
        self.stop(keep=True)
        if self._forecaster is None or self._forecaster.game is not game:
            self._close_forecaster()
            self._forecaster = self._forecaster_for(game)
        self._job, forecaster = job, self._forecaster
        self._owner.run_worker(partial(self._run, self._owner.app, forecaster, job), thread=True)

    def stop(self, problem: str = "", keep: bool = False) -> None:
        self._job, self.problem, self.is_current, self.is_finished = None, problem, False, False
        self.latest, self._drawn = self.latest if keep else None, {}

    def close(self) -> None:
        self.stop()
        self._close_forecaster()

    def _close_forecaster(self) -> None:
        if self._forecaster:
            self._forecaster.close()
        self._forecaster = None

    def _run(self, app: App[object], forecaster: Forecaster, job: Job[T]) -> None:
        """Results go by way of the app, since the owner may not be mounted yet, or any more."""
        worker, result, due = get_current_worker(), None, 0.0
        try:
            for result in job(forecaster, lambda: worker.is_cancelled or self._job is not job):
                if monotonic() >= due:
                    app.call_later(self._take, job, result, False)
                    due = monotonic() + _SECONDS_BETWEEN_PAINTS
        except Refused as refusal:
            app.call_later(self._take, job, None, True, str(refusal))
        else:
            app.call_later(self._take, job, result, True)

    def _take(self, job: Job[T], result: T | None, is_finished: bool, problem: str = "") -> None:
        if job is self._job:
            self.latest, self.problem, self.is_current, self.is_finished = result, problem, True, is_finished
            self._drawn = {}
            self._changed()

    def rows(self, draw: Callable[[T, int, int], list[Row]], width: int, height: int) -> list[Row]:
        """The latest result. It is drawn once, and not again at every key."""
        if self.latest is None:
            return wrapped(self.problem or "Playing it out…", width, "dim")
        if (width, height) not in self._drawn:
            self._drawn[width, height] = draw(self.latest, width, height)
        return self._drawn[width, height]

    @property
    def is_playing(self) -> bool:
        return self._job is not None and not self.is_finished

    def progress(self, fights: int, unit: str = "fight") -> Span:
        if not self.is_current:
            return Span("out of date…", "warn")
        return Span(counted(fights, unit) + ("" if self.is_finished else "…"), "dim")


def verdict_span(verdict: Verdict, mark: str = "") -> Span:
    return Span(f" {verdict.upper()}{mark} ", f"{ROLES[verdict]} strong chosen")


def forecast_rows(game: Game, fight: Fight, forecast: Forecast, progress: Span, width: int, height: int) -> list[Row]:
    """Where room is short, the rounds and the lesser costs give way to what is left out."""
    overall = forecast.overall
    reasons = [Span(word, "strong") for word in words.outlook(forecast).split()]
    rows = flowed([[verdict_span(overall.verdict)], *reasons], width)
    if overall.fights >= FIGHTS and overall.could_be:  # Sooner, it would come and go as the figures settle.
        rows += wrapped(words.close_call(overall), width, "warn")
    if overall.stalemates and overall.verdict != "stalemate":
        rows += wrapped(words.stalemates(forecast), width, "warn")
    legend = _legend(fight, forecast, width)
    shown, safer = _most_at_risk(fight, forecast, height - len(rows) - len(legend) - _ROWS_BESIDE_THE_PARTY)
    rows += _risk_rows(shown, forecast, progress, width)
    if safer:
        worst = percent(max(overall.share(overall.gone[name]) for name in safer))
        fate = "each risks" if overall.lost.total() else "each dies in"
        rows.append([Span(f"{len(safer)} others are safer: {fate} at most {worst}", "dim")])
    rows += legend
    costs, left_out = words.costs(game, forecast), _listing("Left out", words.left_out(forecast), ";", "dim", width)
    room = height - len(rows) - len(left_out)
    if room > 1:
        rows.append(
            [Span("Rounds ", "cool"), Span(f"{words.rounds(overall)} "), Span(words.histogram(overall, 10), "cool")]
        )
    spent = _listing("Costs", costs, ",", "", width)
    while len(spent) > max(1, room - 1) and len(costs) > 1:
        costs.pop()
        spent = _listing("Costs", [*costs, "…"], ",", "", width)
    return [*rows, *spent, *left_out]


def _legend(fight: Fight, forecast: Forecast, width: int) -> list[Row]:
    """What a range means, if there is one."""
    risks = (text for name in words.party_names(fight, forecast) for text in words.risk(forecast, name))
    if not any(words.RANGE_DASH in text for text in (words.outlook(forecast), *risks)):
        return []
    return [[Span(next((text for text in _RANGES if len(text) <= width), _RANGES[-1]), "dim")]]


def _listing(label: str, items: list[str], separator: str, role: str, width: int) -> list[Row]:
    spans = [Span(word, role) for word in f"{separator} ".join(items).split()]
    return flowed(spans, width, indent=1, lead=[Span(f"{label} ", "cool")]) if items else []


def _most_at_risk(fight: Fight, forecast: Forecast, room: int) -> tuple[list[str], list[str]]:
    """Those who get a row, in their usual order, and the rest, who share one."""
    names, overall = words.party_names(fight, forecast), forecast.overall
    if len(names) <= max(room, 2):
        return names, []
    ranked = sorted(names, key=lambda name: (overall.gone[name], overall.down[name]))
    safer = ranked[: -max(1, room - 1)]
    return [name for name in names if name not in safer], safer


def _risk_rows(names: list[str], forecast: Forecast, progress: Span, width: int) -> list[Row]:
    overall, (down, dead, hp_lost) = forecast.overall, words.risk_headings(forecast)
    bars = _BAR if width >= 3 * _CELL + 2 * _BAR + _PROGRESS else 0
    cell = _CELL + bars
    name_width = max(3, min(16, width - 2 * cell - len(hp_lost) - 1))
    rows = [
        [
            progress._replace(text=padded(progress.text, name_width)),
            Span(f" {down:<{cell}}{dead:<{cell}}{hp_lost}", "cool"),
        ]
    ]
    for name in names:
        risk, row = words.risk(forecast, name), [Span(f"{padded(name, name_width)} ")]
        for text, counts, role in ((risk.down, overall.down, "warn"), (risk.dead, overall.gone, "bad")):
            chart = f"{bar(overall.share(counts[name]), bars)} " if bars else ""
            row += [Span(chart, role), Span(text.ljust(cell - len(chart)))]
        rows.append([*row, Span(risk.hp_lost)])
    return rows


def sizing_rows(sizing: Sizing, is_finished: bool, width: int) -> list[Row]:
    """Once it is finished, a digit takes each count."""
    rows = wrapped(planning.sizing_answer(sizing) if is_finished else "Trying more and fewer…", width, "strong")
    for digit, count in enumerate(sizing.turning_points, 1):
        forecast, press = sizing.tried[count], Press(str(digit)) if is_finished else None
        lead = [Span(f" {digit} ", "key chosen", press)] if press else []
        reasons = (Span(word, "dim") for word in words.outlook(forecast).split())
        verdict = verdict_span(forecast.overall.verdict, planning.sizing_mark(forecast))
        rows += flowed([[*lead, Span(f" ×{count:<2}", "strong", press)], [verdict], *reasons], width, indent=8)
    for doubt, role in ((planning.sizing_doubt(sizing), "warn"), (planning.sizing_legend(sizing), "dim")):
        rows += wrapped(doubt, width, role) if doubt and is_finished else []
    return rows


def evening_rows(setup: Setup, forecasts: Sequence[Forecast], progress: Span, width: int) -> list[Row]:
    breaks_at, headings = planning.breaking_point(forecasts), planning.STAGE_HEADINGS
    rows = wrapped(planning.evening_answer(setup, forecasts), width, "strong")
    stages = planning.stage_rows(setup, forecasts)
    verdict_width = 1 + max(len("deadly?"), *(len(row.marked_verdict) for row in stages))
    name_width = max(6, min(28, width - verdict_width - 28))
    names = clipped_apart([row.name for row in stages], name_width - len(f"{len(stages)} "))

    def cells(row: planning.StageRow) -> str:
        return f"{row.wins:<9}{row.deaths:<10}{row.hp_left}"

    rows.append([Span(" " * (name_width + 2 + verdict_width) + cells(headings), "cool")])
    for index, row in enumerate(stages):
        name = Span(padded(f"{index + 1} {names[index]}", name_width), "" if row.verdict else "dim")
        mark = Span("✗ " if index == breaks_at else "  ", "bad strong")
        verdict = Span(f"{row.marked_verdict:<{verdict_width}}", ROLES[row.verdict] if row.verdict else "")
        rows.append([name, mark, verdict, Span(cells(row))])
    rows.append(spread([Span(text, "dim") for text in planning.close_call_legend(stages)], [progress], width))
    return rows + _listing("Left out", words.left_out(*forecasts), ";", "dim", width)

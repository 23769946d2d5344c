"""Playing the rest of a fight many times, through the same rules as the table."""

from pf_tracker.forecast.fights import MOST_ROUNDS, Setup, play_batch
from pf_tracker.forecast.figures import Forecast, mean_and_margin
from pf_tracker.forecast.workers import Forecaster

FIGHTS = 1_000

__all__ = ["FIGHTS", "MOST_ROUNDS", "Forecast", "Forecaster", "Setup", "mean_and_margin", "play_batch"]

"""Which digit takes which offer."""

from collections.abc import Sequence

from pf_tracker.game.verbs import Option

_FOR_OFFERS, _FOR_REQUESTS, _TO_DECLINE = "123456789", "98765", "0"


class OfferKeys:
    """An offer keeps its digit while it is on show, so a key never comes to mean something else under the finger.

    The phones' requests arrive unasked, so they count down from 9, away from the digits that a GM presses by habit.
    """

    def __init__(self) -> None:
        self.offers: dict[str, Option] = {}
        """By digit, in the order to show them."""
        self._offered: dict[str, str] = {}
        self._requested: dict[str, str] = {}
        self._stage: object = None

    def show(
        self, stage: object, offers: Sequence[Option], requests: Sequence[Option], unasked: Sequence[Option] = ()
    ) -> None:
        """Another `stage` brings another menu, whose offers count from 1 again."""
        if stage != self._stage:
            self._stage, self._offered = stage, {}
        self._offered = _digits(offers, self._offered, _FOR_OFFERS, self._requested)
        self._requested = _digits([*requests, *unasked], self._requested, _FOR_REQUESTS, self._offered)
        self.offers = dict(sorted(_keyed(offers, self._offered).items()))
        self.offers |= sorted(_keyed([*requests, *unasked], self._requested).items(), reverse=True)
        if requests:
            self.offers[_TO_DECLINE] = Option("Decline" if len(requests) == 1 else "Decline all", "decline")


def _digits(options: Sequence[Option], before: dict[str, str], digits: str, others: dict[str, str]) -> dict[str, str]:
    """By command. Those for which no digit is left have none."""
    commands = dict.fromkeys(option.command for option in options)
    kept = {command: digit for command, digit in before.items() if command in commands}
    free = (digit for digit in digits if digit not in (*kept.values(), *others.values()))
    return kept | dict(zip((command for command in commands if command not in kept), free, strict=False))


def _keyed(options: Sequence[Option], digits: dict[str, str]) -> dict[str, Option]:
    return {digits[option.command]: option for option in options if option.command in digits}

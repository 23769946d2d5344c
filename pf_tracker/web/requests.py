"""All that a phone can ask for. None of it is a command: each picks from what that phone was offered."""

import json
from typing import Literal

from attrs import frozen
from cattrs import BaseValidationError, Converter


@frozen
class Claim:
    """To play the character who has that lasting id or, with none, to go back to watching."""

    do: Literal["claim"]
    character: str


@frozen
class Choose:
    do: Literal["choose"]
    moment: int
    """That of the view that it was chosen on."""
    move: str
    targets: tuple[str, ...] = ()
    words: tuple[str, ...] = ()


@frozen
class Answer:
    do: Literal["answer"]
    roll: int
    faces: tuple[int, ...] = ()
    """With none, the app rolls."""


@frozen
class Back:
    """To take back a choice that no die has been rolled for."""

    do: Literal["back"]


ErrandKind = Literal["buy", "sell", "give", "pick"]


@frozen
class Errand:
    """Something done between fights."""

    do: Literal["errand"]
    stamp: str
    """That of the lists that it was chosen from."""
    kind: ErrandKind
    word: str
    to: str = ""
    """The lasting id of whoever is handed it."""
    amount: int = 0
    """Of money, or of a pile, that is handed over."""


Request = Claim | Choose | Answer | Back | Errand

_CONVERTER = Converter(forbid_extra_keys=True)


def read_request(body: bytes) -> Request | None:
    try:
        request: Request = _CONVERTER.structure(json.loads(body), Request)  # type: ignore[arg-type]
    except (BaseValidationError, KeyError, RecursionError, TypeError, ValueError):
        return None
    return request

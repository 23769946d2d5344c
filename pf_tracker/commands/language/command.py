"""A command once it has been read, and how a verb's commands are spelt."""

import keyword
from typing import Any, NamedTuple

from pf_tracker.dice import Said
from pf_tracker.fields import Values
from pf_tracker.game.verbs import Amount, Number, Pairs, Param, Verb, Who, Word

ONE_HIT = "one_hit"
"""An argument that nobody types. It is set when a verb with `require_one_hit` is given one total for a called hit."""


class Command(NamedTuple):
    verb: Verb
    arguments: Values
    text: str
    """Without its faces."""
    faces: list[Said]
    implied: tuple[str, ...] = ()
    """The arguments that were left to the moment."""

    @property
    def is_called_a_hit(self) -> bool:
        return not {"hit", "crit"}.isdisjoint(self.arguments.get("words", ()))

    def call(self, function: Any, *first: object) -> Any:
        named = {f"{name}_" if keyword.iskeyword(name) else name: value for name, value in self.arguments.items()}
        return function(*first, **named)


def usage(verb: Verb) -> str:
    return " ".join([verb.name, *(f"[{_spell(param)}]" if param.optional else _spell(param) for param in verb.params)])


def _spell(param: Param) -> str:
    match param:
        case Pairs():
            return "KEY=VALUE…"
        case Param(keyed=True):
            kinds = {Who: "WHO", Number: "N", Amount: "DICE"}
            return f"{param.name}={kinds.get(type(param), 'SCORE' if param.name == 'save' else 'WORD')}"
        case Who(many=True):
            return f"{param.name.upper()},…"
        case Word(many=True):
            return f"{param.name.upper()}…"
    return param.name.upper()

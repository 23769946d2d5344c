"""A command's arguments as a step records them: plain values, with ids for combatants."""

from collections.abc import Mapping
from typing import Any

from pf_tracker.commands.language.command import ONE_HIT, Command
from pf_tracker.dice import parse_dice
from pf_tracker.errors import Refused, at
from pf_tracker.fields import Values, whole_number
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.steps import Step
from pf_tracker.game.precedent import READ
from pf_tracker.game.verbs import Amount, Number, Pairs, Param, Text, Verb, Who, Word
from pf_tracker.records import Table, structure, unstructure
from pf_tracker.text import title

_IMPLIED = "implied"


def recorded(command: Command, read: Mapping[str, Table] | None = None) -> Values:
    params = {param.name: param for param in command.verb.params}
    arguments = {name: _plain(params.get(name), value) for name, value in command.arguments.items()}
    arguments |= {_IMPLIED: list(command.implied)} if command.implied else {}
    return arguments | {READ: dict(read)} if read else arguments


def named(verb: Verb, arguments: Values) -> dict[str, list[int]]:
    """The ids of those whom each parameter names, in recorded arguments."""
    given = {param.name: arguments.get(param.name, []) for param in verb.params if isinstance(param, Who)}
    return {name: ids if isinstance(ids, list) else [ids] for name, ids in given.items()}


def _plain(param: Param | None, value: Any) -> Any:
    if isinstance(value, Combatant):
        return value.id
    match param:
        case Who():
            return [combatant.id for combatant in value]
        case Word(many=True):
            return list(value)
        case Amount():
            return str(value)
        case Text(record=type() as record) if isinstance(value, record):
            return unstructure(value)
    return value


def recalled(verbs: Mapping[str, Verb], step: Step, fight: Fight) -> Command:
    """The step's command, for the fight as it now stands. It is refused if it no longer fits."""
    verb, stored = verbs.get(step.verb), step.arguments or {}
    if verb is None or not verb.step:
        raise Refused(f"`{step.verb[:40]}` is not a command that can be taken again.")
    arguments: Values = {}
    implied = tuple(map(str, names)) if isinstance(names := stored.get(_IMPLIED), list) else ()
    for param in verb.params:
        if isinstance(param, Who) and param.name in implied and stored.get(param.name) not in fight.order:
            continue  # The step only happened on their turn, and stands without them.
        if param.name in stored:
            arguments[param.name] = _value(param, stored[param.name], fight, arguments)
        elif not param.optional or (isinstance(param, Who) and param.acting):
            raise Refused(f"the step does not record its {param.name}.")
    if verb.require_one_hit and stored.get(ONE_HIT):
        arguments[ONE_HIT] = True
    return Command(verb, arguments, step.command, [], tuple(name for name in implied if name in arguments))


def in_fight(command: Command, fight: Fight) -> Command:
    """The same command, with its combatants as that fight has them. It is refused if one is not there."""
    intent = Step(command.text, (), verb=command.verb.name, arguments=recorded(command))
    return recalled({command.verb.name: command.verb}, intent, fight)


def is_the_same_deed(command: Command, verb: str, arguments: Values) -> bool:
    """Whether that verb, with those recorded arguments, does the same to the same, whatever words go with it."""
    if verb != command.verb.name:
        return False
    own = recorded(command)
    deed = (param for param in command.verb.params if isinstance(param, Who) or not param.optional)
    return all(own.get(param.name) == arguments.get(param.name) for param in deed)


def adds_nothing_to(command: Command, other: Command) -> bool:
    """Of two commands for the same deed: whether the first has no faces or words that the other lacks."""
    own, others = recorded(command), recorded(other)
    return not command.faces and all(value == others.get(name) for name, value in own.items() if name != _IMPLIED)


def _value(param: Param, stored: Any, fight: Fight, given: Values) -> Any:
    several = stored if isinstance(stored, list) else [stored]
    match param:
        case Who():
            return _combatants(param, several, fight)
        case Word():
            words = tuple(map(str, several))
            choices = words if param.free else [*param.options(fight, given), *param.weaker_options(fight, given)]
            if not words or (unknown := [word for word in words if word not in choices]):
                raise Refused(f"{title(unknown[0]) if words else 'A word'} no longer applies.")
            return words if param.many else words[0]
        case Amount():
            return parse_dice(str(stored))
        case Number():
            with at(param.name):
                return whole_number(str(stored), param.low, param.high)
        case Text(record=type() as record) if isinstance(stored, dict):
            with at(param.name):
                return structure(stored, record)
        case Pairs():
            pairs = stored.items() if isinstance(stored, dict) else ()
            return {str(key): value if isinstance(value, list) else str(value) for key, value in pairs}
    return str(stored)


def _combatants(param: Who, ids: list[Any], fight: Fight) -> Combatant | list[Combatant]:
    """Of several, it is enough that one is still here."""
    here = [fight[who] for who in ids if who in fight.order and param.among.holds(fight[who])]
    if not here:
        gone = next((fight[who].name for who in ids if isinstance(who, int) and who in fight.roster), "")
        raise Refused(f"{gone or 'Whoever it names'} is not in the fight at that point.")
    return here if param.many else here[0]

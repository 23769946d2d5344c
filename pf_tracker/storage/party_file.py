"""A party as a TOML file that a GM can write by hand."""

from pathlib import Path
from typing import Any

import tomli_w
from attrs import Factory, evolve, frozen

from pf_tracker.errors import Refused, at
from pf_tracker.fight import editing, roster
from pf_tracker.fight.fields import read_fields
from pf_tracker.fight.model import Combatant, Condition
from pf_tracker.fight.play import Play
from pf_tracker.records import Table, read_toml, structure, unstructure
from pf_tracker.rules import game_id, game_type
from pf_tracker.storage.disk import write_new
from pf_tracker.storage.library import entries, place_of
from pf_tracker.text import as_name


@frozen
class _Extras:
    """What a `[[character]]` may hold besides the game's own keys."""

    name: str
    now: dict[str, Any] = Factory(dict)
    conditions: tuple[Condition, ...] = ()
    notes: tuple[str, ...] = ()
    benched: bool = False


_EXTRA_KEYS = ("name", "now", "conditions", "notes", "benched")


def load_party(play: Play, path: Path) -> None:
    with at(path):
        table = read_toml(path)
        if (rules := game_id(str(table.get("rules", play.game.id)))) != play.game.id:
            raise Refused(f"this party is for {game_type(rules).title}, and the fight is {play.game.title}.")
        if not (characters := entries(table, "character")):
            raise Refused("no characters found. Each goes under its own [[character]] line.")
        for number, entry in enumerate(characters, 1):
            with at(place_of("character", number, entry)):
                _load_character(play, structure(entry, dict[str, Any]))


def _load_character(play: Play, entry: Table) -> None:
    given = {key: entry[key] for key in _EXTRA_KEYS if key in entry}
    given |= {key: [given[key]] for key in ("notes", "conditions") if isinstance(given.get(key), str)}
    if isinstance(listed := given.get("conditions"), list):
        given["conditions"] = [{"name": each} if isinstance(each, str) else each for each in listed]
    extras = structure(given, _Extras)
    values = read_fields(play.game.character_fields(), {key: entry[key] for key in entry if key not in given})
    fresh = play.game.character(play, as_name(extras.name), values)
    conditions = tuple(Condition(as_name(each.name), hours=each.hours) for each in extras.conditions)
    character = roster.join(play, evolve(fresh, conditions=conditions, notes=extras.notes, benched=extras.benched))
    with at("now"):
        editing.edit(play, character, extras.now)


def export_party(play: Play, path: Path) -> None:
    """`play` is a scratch one: it makes each character afresh, to see how they differ from new."""
    if not (party := play.fight.present("party")):
        raise Refused("There is no party to export.")
    tables = (tomli_w.dumps({"character": _table(play, roster.leaving(play.game, each))}) for each in party)
    write_new(
        path,
        "\n".join(
            [f'rules = "{play.game.id}"\n', *(f"[[character]]{each.removeprefix('[character]')}" for each in tables)]
        ),
    )


def _table(play: Play, character: Combatant) -> Table:
    values = play.game.character_values(character)
    scratch = Play(play.game, type(play.fight)(play.fight.settings), play.dice)
    fresh = roster.join(scratch, play.game.character(scratch, character.name, values))
    scratch.settle()
    new, now = editing.state_values(scratch.now(fresh)), editing.state_values(character)
    worn = {key: value for key, value in now.items() if new.get(key, value) != value and key != "ap"}
    extras = _Extras(character.name, worn, character.conditions, character.notes, character.benched)
    return {"name": character.name, **values, **unstructure(extras)}

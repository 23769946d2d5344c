"""A party as a TOML file that a GM can write by hand."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from attrs import Factory, asdict, evolve, field, fields_dict, frozen

from pf_tracker import limits
from pf_tracker.campaign.content_files import entries
from pf_tracker.campaign.library import entry_text, place_of, require_only_entries
from pf_tracker.dice import Expression
from pf_tracker.errors import Refused, at
from pf_tracker.fields import Field, read_fields
from pf_tracker.fight.model import Combatant, Condition, Fight, Gauge, Mark, UseDie
from pf_tracker.game import conditions, editing, roster
from pf_tracker.game.play import Play
from pf_tracker.game.ruleset import Game
from pf_tracker.monsters.stat_blocks import ROLLS, StatBlock
from pf_tracker.records import Table, between, structure, unstructure
from pf_tracker.rules import game_id, game_type
from pf_tracker.storage.disk import write_new
from pf_tracker.storage.upgrades import upgrade_tracked
from pf_tracker.text import as_name, slug, unknown

T = TypeVar("T")
Sized = TypeVar("Sized", UseDie, Gauge)


@frozen
class _Condition:
    name: str
    rounds: int | None = field(default=None, validator=between(1, limits.NUMBER))
    hours: int | None = field(default=None, validator=between(0, limits.NUMBER))
    minutes: int | None = field(default=None, validator=between(1, limits.NUMBER))
    days: int | None = field(default=None, validator=between(1, limits.NUMBER))
    rating: int | None = None
    damage: Expression | None = None
    type: str = ""
    heal: Expression | None = None
    save: str = ""
    secret: bool = False
    hindered: bool = False
    helped: bool = False
    adv: tuple[str, ...] = ()
    dis: tuple[str, ...] = ()
    once: bool = False
    house_rule: bool = False
    """Whether it follows the house rule for its name. A name by itself does."""

    @staticmethod
    def parse(text: str) -> Table:
        return {"name": text, "house_rule": True}


@frozen
class _Tracked:
    """What the rules keep count of and no sheet shows, such as doses taken or a die that a drug lent."""

    marks: tuple[Mark, ...] = ()
    use_dice: dict[str, UseDie] = Factory(dict)
    resources: dict[str, Gauge] = Factory(dict)

    @staticmethod
    def parse(text: str) -> Table:
        raise Refused("expected a table of keys and values.")

    tidy = staticmethod(upgrade_tracked)

    def __attrs_post_init__(self) -> None:
        for name, die in self.use_dice.items():
            if not 0 <= die.sides <= die.full <= limits.SIDES_OF_A_DIE:
                raise Refused(f"{name}: sides must be from 0 to full, and full at most {limits.SIDES_OF_A_DIE:,}.")
        for name, gauge in self.resources.items():
            if not 0 <= gauge.value <= gauge.full <= limits.NUMBER:
                raise Refused(f"{name}: value must be from 0 to full, and full at most {limits.NUMBER:,}.")


@frozen
class _Extras:
    """What a `[[character]]` may hold besides the game's own keys. With a `monster`, it is an ally."""

    name: str
    monster: dict[str, Any] | None = None
    now: dict[str, Any] = Factory(dict)
    conditions: tuple[_Condition, ...] = ()
    notes: tuple[str, ...] = ()
    benched: bool = False
    hidden: bool = False
    part_of: str = ""
    """The name of the ally whose part it is."""
    tracked: _Tracked = Factory(_Tracked)


def load_party(game: Game, play: Play, table: Table) -> None:
    if (rules := game_id(str(table.pop("rules", game.id)))) != game.id:
        raise Refused(f"this party is for {game_type(rules).title}, and the fight is {game.title}.")
    require_only_entries(table, "character")
    if not (characters := entries(table, "character")):
        raise Refused("no characters found. Each goes under its own [[character]] line.")
    for number, entry in enumerate(characters, 1):
        with at(place_of("character", number, entry)):
            _load_character(game, play, structure(entry, dict[str, Any]))


def _load_character(game: Game, play: Play, entry: Table) -> Combatant:
    given = {key: value for key, value in entry.items() if key in fields_dict(_Extras)}
    given |= {key: [given[key]] for key in ("notes", "conditions") if isinstance(given.get(key), str)}
    extras = structure(given, _Extras)
    fresh = _fresh(play, extras, {key: entry[key] for key in entry if key not in given})
    character = fresh.but(
        conditions=tuple(_condition(game, play, fresh, written) for written in extras.conditions),
        notes=extras.notes,
        benched=extras.benched,
        hidden=extras.hidden,
        part_of=_body(play.fight, extras),
        marks=tuple(mark for mark in extras.tracked.marks if mark.value),
        use_dice=fresh.use_dice | extras.tracked.use_dice,
        resources=fresh.resources | extras.tracked.resources,
    )
    character = roster.join(play, character)
    with at("now"):
        editing.assign(play, character, extras.now)
    play.settle()
    return play.now(character)


def _body(fight: Fight, extras: _Extras) -> int | None:
    if not extras.part_of:
        return None
    if extras.monster is None:
        raise Refused("part_of: only an ally, which has a `monster`, can be part of another.")
    bodies = {ally.name.casefold(): ally.id for ally in fight.present("party") if isinstance(ally.sheet, StatBlock)}
    if (body := bodies.get(as_name(extras.part_of).casefold())) is None:
        raise Refused(f"part_of: no ally above this one is called '{extras.part_of[:60]}'.")
    return body


def _fresh(play: Play, extras: _Extras, values: Table) -> Combatant:
    sheets, name = play.rules.sheets, as_name(extras.name)
    if extras.monster is None:
        return sheets.character(play, name, read_fields(sheets.character_fields(), values))
    given = read_fields([Field("hp", low=1)], values)
    with at("monster"):
        block = structure({"name": name} | extras.monster, sheets.stat_block)
    ally = sheets.monster(play, evolve(block, hp=Expression((), given["hp"])) if given else block)
    return ally.but(name=name, side="party", sheet=sheets.recorded(block), band=None, kind=block.name, number=1)


def _condition(game: Game, play: Play, bearer: Combatant, written: _Condition) -> Condition:
    """`Poison A` is the game's `poison-a`, as it is in a command."""
    name, scores = as_name(written.name), game.sheets.stat_block.scores
    if written.save and written.save not in scores:
        raise unknown("save", written.save, scores)
    name = slug(name) if slug(name) in game.presentation.conditions() else name.lower()
    for roll in (*written.adv, *written.dis):
        if roll not in (*ROLLS, *scores):
            raise unknown("roll", roll, [*ROLLS, *scores])
    values = asdict(evolve(written, name=name), recurse=False)
    follows_house_rule = values.pop("house_rule")
    named = conditions.with_house_rule(play, Condition(**values)) if follows_house_rule else Condition(**values)
    return evolve(play.rules.condition(play, bearer, named), rounds=named.rounds, by=None)


def export_party(game: Game, play: Play, path: Path) -> None:
    """The party as the next fight would find it."""
    if not (party := roster.carried(game.rules, play.fight)):
        raise Refused("There is no party to export.")
    tables = (entry_text("character", _table(game, play, member, party)) for member in party)
    write_new(path, "\n".join([f'rules = "{game.id}"\n', *tables]))


def _table(game: Game, play: Play, character: Combatant, party: Sequence[Combatant]) -> Table:
    """The sheet, and then only what loading it would not restore."""
    sheet: Table = {"hp": character.max_hp}
    monster = None
    if isinstance(character.sheet, StatBlock):
        monster = unstructure(evolve(character.sheet, usual_damage=None))
    else:
        sheet = game.sheets.character_values(character)
    kept = fields_dict(_Condition).keys() - {"house_rule"}
    borne = tuple(
        _Condition(**{key: getattr(condition, key) for key in kept}, house_rule=bool(condition.effect))
        for condition in character.conditions
    )
    extras = _Extras(character.name, monster, {}, borne, character.notes, character.benched, character.hidden)

    def table() -> Table:
        return {"name": character.name, **sheet, **unstructure(extras)}

    def loaded() -> Combatant:
        return _load_character(game, Play(play.rules, Fight(play.fight.settings), play.dice), table())

    fresh = loaded()
    tracked = _Tracked(
        character.marks if set(character.marks) != set(fresh.marks) else (),
        _of_another_size(character.use_dice, fresh.use_dice),
        _of_another_size(character.resources, fresh.resources),
    )
    extras = evolve(extras, tracked=tracked)
    # AP follows from wear, and status from HP, so each is written only if it still differs after those.
    for is_derived in (False, True):
        differing = _differing(editing.state_values(character), editing.state_values(loaded()))
        if any(other.part_of == character.id for other in party):
            differing.pop("ap", None)  # It follows from its parts, which the trial load lacks.
        now = {key: value for key, value in differing.items() if (key in ("ap", "status")) == is_derived}
        extras = evolve(extras, now=extras.now | now)
    body = next((other.name for other in party if other.id == character.part_of), "")
    extras = evolve(extras, part_of=body)  # Not before, since a trial load has no body to join.
    return table()


def _differing(values: Mapping[str, T], others: Mapping[str, T]) -> dict[str, T]:
    return {name: value for name, value in values.items() if others.get(name) != value}


def _of_another_size(own: Mapping[str, Sized], fresh: Mapping[str, Sized]) -> dict[str, Sized]:
    return {name: supply for name, supply in own.items() if name not in fresh or fresh[name].full != supply.full}

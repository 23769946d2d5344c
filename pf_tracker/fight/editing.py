"""Setting any value by hand. A sheet is edited by making it afresh and keeping its wear."""

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight import roster
from pf_tracker.fight.fields import Field, Values, read_fields
from pf_tracker.fight.game import Game, StatBlock
from pf_tracker.fight.model import Combatant, Gauge, Status, UseDie
from pf_tracker.fight.play import Play
from pf_tracker.records import structure, unstructure
from pf_tracker.text import slug

_DIE_STATES = ("d20", "d12", "d10", "d8", "d6", "d4", "spent")
_STATUSES: tuple[Status, ...] = ("up", "down", "dead", "fled")


def state_fields(game: Game, combatant: Combatant) -> list[Field]:
    """The values that change in play."""
    return [
        Field("hp", help="HP now"),
        Field("max_hp", help="maximum HP", low=1),
        Field("ap", help=game.armor_name),
        Field("status", "choice", choices=_STATUSES),
        *(Field(name, "choice", "Use Die", choices=_DIE_STATES) for name in combatant.use_dice),
        *(Field(name, help=f"of {gauge.full}", high=gauge.full) for name, gauge in combatant.resources.items()),
    ]


def state_values(combatant: Combatant) -> Values:
    numbers = {"hp": combatant.hp, "max_hp": combatant.max_hp, "ap": combatant.ap, "status": combatant.status}
    dice = {name: str(die) for name, die in combatant.use_dice.items()}
    return numbers | dice | {name: gauge.value for name, gauge in combatant.resources.items()}


def sheet_fields(game: Game, combatant: Combatant) -> list[Field]:
    """The values on the sheet. One that shares its name with a value in play is its maximum: `max_ep`."""
    in_play = {field.name for field in state_fields(game, combatant)}
    fields = game.character_fields() if combatant.side == "party" else game.monster_fields
    return [
        replace(field, name=f"max_{field.name}") if field.name in combatant.resources else field
        for field in fields
        if field.name in combatant.resources or field.name not in in_play
    ]


def editable_fields(game: Game, combatant: Combatant) -> Sequence[Field]:
    name = Field("name", "text", required=True)
    return [name, *state_fields(game, combatant), *sheet_fields(game, combatant)]


def editable_values(game: Game, combatant: Combatant) -> Values:
    if isinstance(combatant.sheet, StatBlock):
        sheet = block_values(game, combatant.sheet)
    else:
        sheet = game.character_values(combatant)
    sheet |= {f"max_{name}": sheet[name] for name in combatant.resources if name in sheet}
    return sheet | state_values(combatant) | {"name": combatant.name}


def block_values(game: Game, block: StatBlock) -> Values:
    values = {field.name: getattr(block, field.name) for field in game.monster_fields}
    given = {name: value for name, value in values.items() if value not in (None, "", ())}
    return {name: str(value) if isinstance(value, Expression) else value for name, value in given.items()}


def edit(play: Play, combatant: Combatant, given: Mapping[str, object]) -> None:
    """The sheet comes first, since it decides which dice and resources there are to set."""
    play.settle()
    fields = sheet_fields(play.game, combatant)
    on_sheet = {slug(field.name) for field in fields}
    if sheet := {key: value for key, value in given.items() if slug(key) in on_sheet}:
        values = read_fields(fields, sheet, complete=False)
        rewrite(play, combatant, {key.removeprefix("max_"): value for key, value in values.items()})
    combatant = play.now(combatant)
    rest = {key: value for key, value in given.items() if key not in sheet}
    _set_state(play, combatant, read_fields(editable_fields(play.game, combatant), rest, complete=False))


def rewrite(play: Play, combatant: Combatant, values: Values) -> None:
    """Change the sheet. Dice and resources that it brings appear, go or grow; what was used stays used."""
    game, combatant = play.game, play.now(combatant)
    if isinstance(combatant.sheet, StatBlock):
        play.change(combatant, sheet=overridden(combatant.sheet, values))
        return
    current = game.character_values(combatant)
    old, new = (game.character(play, combatant.name, each) for each in (current, current | values))
    play.change(combatant, sheet=new.sheet, ap=max(0, combatant.ap + new.ap - old.ap))
    _set_max_hp(play, combatant, max(1, combatant.max_hp + new.max_hp - old.max_hp))
    for name in {**old.use_dice, **new.use_dice}:
        was, stands, die = (each.use_dice.get(name) for each in (old, combatant, new))
        if was != die:
            is_worn = was and stands and stands.sides < was.sides
            play.set_die(
                combatant, name, UseDie(min(stands.sides, die.full), die.full) if stands and die and is_worn else die
            )
    for name in {**old.resources, **new.resources}:
        before, after = old.resources.get(name), new.resources.get(name)
        if before and after:
            after = Gauge(max(0, min(after.full, combatant.left(name) + after.value - before.value)), after.full)
        play.set_gauge(combatant, name, after)
    play.settle()


def overridden(block: StatBlock, values: Values) -> StatBlock:
    return structure(unstructure(block) | values, type(block))


def _set_max_hp(play: Play, combatant: Combatant, max_hp: int) -> None:
    play.change(combatant, max_hp=min(max_hp, limits.NUMBER), hp=min(play.now(combatant).hp, max_hp))


def _set_hp(play: Play, combatant: Combatant, hp: int) -> None:
    if hp > combatant.max_hp and combatant.side == "party":
        raise Refused(f"hp: {combatant.name}'s maximum is {combatant.max_hp}. Set max_hp too.")
    play.change(combatant, hp=hp, max_hp=max(hp, combatant.max_hp))
    if hp and combatant.status == "dead":
        play.set_status(combatant, "up")
    if hp > combatant.hp:
        play.game.recover(play, play.now(combatant))
    elif not hp and combatant.status != "dead":
        play.set_status(combatant, "down")


def set_status(play: Play, combatant: Combatant, status: Status) -> None:
    if status in ("up", "fled") and not combatant.hp:
        _set_hp(play, combatant, 1)
    play.set_status(combatant, status)


def _set_state(play: Play, combatant: Combatant, values: Values) -> None:
    for name, die in combatant.use_dice.items():
        if name in values:
            sides = 0 if values[name] == "spent" else int(values[name][1:])
            play.set_die(combatant, name, UseDie(sides, max(sides, die.full)))
    for name in combatant.resources:
        if name in values:
            play.adjust(combatant, name, values[name] - combatant.left(name))
    setters: dict[str, Callable[..., None]] = {
        "name": rename,
        "max_hp": _set_max_hp,
        "hp": _set_hp,
        "status": set_status,
        "ap": play.game.set_armor,
    }
    for name, setter in setters.items():
        if name in values:
            play.settle()
            setter(play, play.now(combatant), values[name])


def rename(play: Play, combatant: Combatant, name: str) -> None:
    play.change(combatant, name=roster.free_name(play.fight, name, combatant.id))

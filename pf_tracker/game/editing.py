"""Setting any value by hand. A sheet is edited by making it afresh and keeping its wear."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.dice import Expression, parse_dice
from pf_tracker.errors import Refused, at
from pf_tracker.fields import Field, Values, read_fields, whole_number
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Gauge, Status, UseDie
from pf_tracker.game import roster
from pf_tracker.game.abilities import TYPE_LISTS
from pf_tracker.game.play import Play
from pf_tracker.game.sheets import Sheets
from pf_tracker.game.verbs import GROUPS
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.stat_blocks import StatBlock, Trait
from pf_tracker.monsters.vocabulary import damage_type, plus_of
from pf_tracker.records import structure, unstructure
from pf_tracker.text import folded, listed, slug

_DIE_STATES = ("d20", "d12", "d10", "d8", "d6", "d4", "spent")
_STATUSES: tuple[Status, ...] = ("up", "down", "dead", "fled", "surrendered")
_SIGNS = ("+", "-")
STAYS = Field("stays", "choice", "whether an ally goes on to the next fight", choices=("yes", "no"))


def state_fields(combatant: Combatant) -> list[Field]:
    """The values that change in play."""
    return [
        Field("hp", help="HP now"),
        Field("max_hp", help="maximum HP", low=1),
        Field("temp_hp", help="temporary HP, which go first"),
        Field("ap", help="taken off each hit"),
        Field("status", "choice", choices=_STATUSES),
        *([STAYS] if _is_an_ally(combatant) else []),
        *(Field(name, "choice", "Use Die", choices=_DIE_STATES) for name in combatant.use_dice),
        *(
            Field(name, help=f"of {gauge.full:,}", low=gauge.least, high=gauge.full)
            for name, gauge in combatant.resources.items()
        ),
    ]


def _is_an_ally(combatant: Combatant) -> bool:
    return combatant.side == "party" and not combatant.is_character


def state_values(combatant: Combatant) -> Values:
    values = {name: getattr(combatant, name) for name in ("hp", "max_hp", "temp_hp", "ap", "status")}
    if _is_an_ally(combatant):
        values["stays"] = "no" if combatant.guest else "yes"
    dice = {name: str(die) for name, die in combatant.use_dice.items()}
    return values | dice | {name: gauge.value for name, gauge in combatant.resources.items()}


def sheet_fields(sheets: Sheets[Any, Any], combatant: Combatant) -> list[Field]:
    """The values on the sheet. One that shares its name with a resource is its maximum: `max_ep`."""
    in_play = {field.name for field in state_fields(combatant)}
    fields = sheets.character_fields() if combatant.is_character else sheets.monster_fields
    return [
        replace(field, name=f"max_{field.name}") if field.name in in_play else field
        for field in fields
        if field.name not in in_play or (field.name in combatant.resources and not field.no_maximum)
    ]


def clearable(sheets: Sheets[Any, Any], of_a_character: bool = False) -> list[str]:
    """The values that a sheet can do without: all of a monster's but its rating, and a character's optional dice."""
    if of_a_character:
        return [field.name for field in sheets.character_fields() if field.kind == "dice" and field.default is None]
    return [field.name for field in sheets.monster_fields[1:]]


def editable_fields(sheets: Sheets[Any, Any], combatant: Combatant) -> Sequence[Field]:
    return [Field("name", "text", required=True), *state_fields(combatant), *sheet_fields(sheets, combatant)]


def editable_values(sheets: Sheets[Any, Any], combatant: Combatant) -> Values:
    if isinstance(combatant.sheet, StatBlock):
        sheet = block_values(sheets, combatant.sheet)
    else:
        sheet = sheets.character_values(combatant)
    maximums = {field.name for field in sheet_fields(sheets, combatant)}
    sheet |= {f"max_{name}": value for name, value in sheet.items() if f"max_{name}" in maximums}
    return sheet | state_values(combatant) | {"name": combatant.name}


def block_values(sheets: Sheets[Any, Any], block: StatBlock) -> Values:
    values = {field.name: getattr(block, field.name) for field in sheets.monster_fields}
    given = {name: value for name, value in values.items() if value or (value == 0 and name != "regenerates")}
    return {name: str(value) if isinstance(value, Expression) else value for name, value in given.items()}


def edit(play: Play, combatant: Combatant, given: Mapping[str, object]) -> None:
    """Set values, and put each that changed in the log as it was and as it is. A sign means a change."""
    sheets = play.rules.sheets
    play.settle()
    before = editable_values(sheets, combatant := play.now(combatant))
    fields = {slug(field.name): field for field in editable_fields(sheets, combatant)}
    given = {key: _rolled(play, combatant, raw) if slug(key) == "temp-hp" else raw for key, raw in given.items()}
    values = {key: _after_change(combatant, fields.get(slug(key)), before, raw) for key, raw in given.items()}
    assign(play, combatant, values)
    after = editable_values(sheets, play.now(combatant))
    for field in filter(None, map(fields.get, map(slug, given))):
        old, new = (field.text(state.get(field.name, field.default or "")) for state in (before, after))
        if old != new:
            play.emit(e.Edited(combatant.id, field.name, old, new))


def _rolled(play: Play, combatant: Combatant, temp_hp: object) -> object:
    """Dice become their total. A plus sign before them still means more."""
    text = str(temp_hp).strip()
    if "d" not in text.lower():
        return temp_hp
    with at("temp_hp", field=True):
        dice = parse_dice(text.removeprefix("+"))
        if dice.highest < 0:
            raise Refused("dice can only give temporary HP. Take them away with a number.")
    return f"{'+' * text.startswith('+')}{max(0, play.throw(dice, 'temporary HP', combatant, 'temp-hp'))}"


def _after_change(combatant: Combatant, field: Field | None, values: Values, raw: object) -> object:
    text = str(raw).strip().replace("−", "-")
    if field is None or not isinstance(raw, str) or field.kind == "text":
        return raw
    with at(field.name, field=True):
        if field.kind in ("list", "lines"):
            return _changed_list(field, values.get(field.name, ()), raw)
        if not text.startswith(_SIGNS) or field.kind == "choice":
            return raw
        if field.kind == "dice":
            if field.name not in values:
                raise Refused("it has no dice of its own to change. Give them in full.")
            return str(parse_dice(f"{values[field.name]}{text}"))
        highest = combatant.max_hp if field.name == "hp" and combatant.by_player else field.high
        return max(
            field.low, min(highest, values.get(field.name, 0) + whole_number(text, -limits.NUMBER, limits.NUMBER))
        )


def _changed_list(field: Field, current: Sequence[object], raw: str) -> object:
    """A sign holds for the entries after it too: `+ruby,rope` adds both. Those that stay are not read again."""
    typed = field.entries(raw)
    of_types = field.name in TYPE_LISTS
    if not any(entry.startswith(_SIGNS) and not (of_types and plus_of(entry)) for entry in typed):
        return raw
    if of_types:
        typed = list(map(_with_its_plus, typed))
    if not typed[0].startswith(_SIGNS):
        raise Refused("give the whole list, or begin with + or - to change it.")
    entries, sign = list(current), ""
    if typed[0].startswith("-") and not of_types and _take_away(entries, raw.strip()[1:].strip()):
        return tuple(entries)  # The whole text names one entry, which may have a comma in it.
    for entry in typed:
        sign, entry = (entry[0], entry[1:]) if entry.startswith(_SIGNS) else (sign, entry)
        for name in field.read(entry):
            if of_types and damage_type(name) in entries:
                entries = entries if sign == "+" else [other for other in entries if other != damage_type(name)]
            elif sign == "+":
                entries.append(name)
            elif not _take_away(entries, field.standing_for(name, entries)):
                raise Refused(f"there is no {name} to take away, only {listed(list(map(str, entries))) or 'nothing'}.")
    return tuple(entries)


def _with_its_plus(change: str) -> str:
    """Among changes to a list of damage types, `+2` adds the type +2 and `-2` takes it away."""
    return f"{change[0]}+{change[1:]}" if change.startswith(_SIGNS) and plus_of(f"+{change[1:]}") else change


def _take_away(entries: list[object], name: str) -> bool:
    """Remove the last entry that reads so, if there is one. An attack or a trait also goes by its name alone."""
    namesakes = {
        str(entry) for entry in entries if isinstance(entry, Attack | Trait) and folded(entry.name) == folded(name)
    }
    if len(namesakes) > 1 and folded(name) not in map(folded, namesakes):
        raise Refused(f"{name} could be {listed(sorted(namesakes))}. Give one in full.")
    for place, entry in reversed(list(enumerate(entries))):
        names = (str(entry), entry.name) if isinstance(entry, Attack | Trait) else (str(entry),)
        if folded(name) in map(folded, names):
            del entries[place]
            if isinstance(entry, Attack) and isinstance(heir := next(iter(entries[place:]), None), Attack):
                # The next attack takes over the beginning of its routine.
                entries[place] = replace(heir, alternative=place > 0 and (entry.alternative or heir.alternative))
            return True
    return False


def assign(play: Play, combatant: Combatant, given: Mapping[str, object]) -> None:
    """Set values just as they are given. The sheet comes first, since it decides which dice and resources there are."""
    play.settle()
    fields = sheet_fields(play.rules.sheets, combatant)
    on_sheet = {slug(field.name) for field in fields}
    if sheet := {key: value for key, value in given.items() if slug(key) in on_sheet}:
        values = read_fields(fields, sheet, False, clearable(play.rules.sheets, combatant.is_character))
        rewrite(play, combatant, {key.removeprefix("max_"): value for key, value in values.items()})
    combatant = play.now(combatant)
    rest = {key: value for key, value in given.items() if key not in sheet}
    _set_state(play, combatant, read_fields(editable_fields(play.rules.sheets, combatant), rest, complete=False))


def rewrite(play: Play, combatant: Combatant, values: Values) -> None:
    """Change the sheet. Dice and resources that it brings appear, go or grow; what was used stays used."""
    sheets, combatant = play.rules.sheets, play.now(combatant)
    if isinstance(combatant.sheet, StatBlock):
        block = overridden(combatant.sheet, values)
        if block != combatant.sheet:
            play.change(combatant, sheet=sheets.recorded(block))
            regauge(play, combatant, combatant.sheet.gauges, block.gauges)
            roster.bring_cues(play, play.now(combatant), combatant.sheet.cues)
        return
    current = sheets.character_values(combatant)
    old, new = (sheets.character(play, combatant.name, given) for given in (current, _with(current, values)))
    play.change(combatant, sheet=new.sheet, ap=max(0, combatant.ap + new.ap - old.ap))
    _set_max_hp(play, combatant, max(1, combatant.max_hp + new.max_hp - old.max_hp))
    for name in {**old.use_dice, **new.use_dice}:
        was, stands, die = (version.use_dice.get(name) for version in (old, combatant, new))
        if was != die:
            is_worn = was and stands and stands.sides < was.sides
            play.set_die(
                combatant, name, UseDie(min(stands.sides, die.full), die.full) if stands and die and is_worn else die
            )
    regauge(play, combatant, old.resources, new.resources)
    play.settle()


def regauge(play: Play, combatant: Combatant, old: Mapping[str, Gauge], new: Mapping[str, Gauge]) -> None:
    for name in {**old, **new}:
        before, after = old.get(name), new.get(name)
        if before and after:
            value = combatant.left(name) + after.value - before.value
            after = replace(after, value=max(after.least, min(after.full, value)))
        play.set_gauge(combatant, name, after)


def overridden(block: StatBlock, values: Values) -> StatBlock:
    """None takes a value off. A new attack's own dice count over a `damage` that the block had before."""
    kept = unstructure(block) | {"attacks": block.attacks, "traits": block.traits}
    new = structure(_with(kept, values), type(block))
    added = (attack for attack in new.attacks if attack not in block.attacks)
    if new.damage and "damage" not in values and any(attack.damage for attack in added):

        def with_its_dice(attack: Attack) -> Attack:
            if attack.damage and attack not in block.attacks:
                return attack
            dealt = block.damage_of(attack)
            return attack if dealt in (attack.damage, Expression()) else replace(attack, damage=dealt, flat=None)

        return replace(new, damage=None, attacks=tuple(map(with_its_dice, new.attacks)))
    return new


def _with(values: Values, changes: Values) -> Values:
    return {name: value for name, value in (values | changes).items() if value is not None}


def _set_max_hp(play: Play, combatant: Combatant, max_hp: int) -> None:
    play.change(combatant, max_hp=min(max_hp, limits.NUMBER), hp=min(play.now(combatant).hp, max_hp))


def _set_hp(play: Play, combatant: Combatant, hp: int) -> None:
    if hp > combatant.max_hp and combatant.is_character:
        raise Refused(f"hp: {combatant.name}'s maximum is {combatant.max_hp}. Set max_hp too.", field="hp")
    play.change(combatant, hp=hp, max_hp=max(hp, combatant.max_hp))
    if hp and combatant.status == "dead":
        play.set_status(combatant, "up")
    if hp > combatant.hp:
        play.recover(combatant)
    elif not hp and combatant.status != "dead":
        play.set_status(combatant, "down")


def set_status(play: Play, combatant: Combatant, status: Status) -> None:
    if status in ("up", "fled", "surrendered") and not combatant.hp:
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
        "ap": play.rules.set_armor,
        "temp_hp": lambda play, who, amount: play.change(who, temp_hp=amount),
        "stays": lambda play, who, stays: play.change(who, guest=stays == "no"),
    }
    for name, setter in setters.items():
        if name in values:
            play.settle()
            setter(play, play.now(combatant), values[name])


def rename(play: Play, combatant: Combatant, name: str) -> None:
    name = roster.free_name(play.fight, name, combatant.id)
    if play.precedent.is_as_typed and name != combatant.name and (group := GROUPS.get(name.casefold())):
        raise Refused(f"`{name.casefold()}` means {group}. Choose another name.", field="name")
    play.change(combatant, name=name)

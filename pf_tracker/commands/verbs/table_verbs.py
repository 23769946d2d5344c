"""Rolling dice, and rolling on random tables."""

import re
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.campaign.content_files import key_of
from pf_tracker.campaign.encounters import Foes
from pf_tracker.campaign.library import Library
from pf_tracker.commands.verbs.content_verbs import pack_of, pick, with_trouble
from pf_tracker.dice import Expression, parse_dice
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.cues import Cue
from pf_tracker.game.play import Play
from pf_tracker.game.precedent import cue_kind
from pf_tracker.game.verbs import Amount, Text, Verb
from pf_tracker.text import quoted, singulars

if TYPE_CHECKING:
    from pf_tracker.game.tables import RandomTable

_COUNT = r"(?=[0-9]|d[0-9%])[0-9d%]+(?: ?[-+] ?[0-9d]+)*"
_COUNTED = (rf"(?P<count>{_COUNT})(?: ?×| ?x)? (?P<name>.+)", rf"(?P<name>.+?) ?\((?P<count>{_COUNT})\)")


class _Result(NamedTuple):
    text: str
    commands: list[str]
    """Each brings in foes that it names."""


def find_table(library: Library, text: str) -> "RandomTable":
    """The one table that the text can mean. A table that was left out for a fault is refused with that fault."""
    if key_of(text) in library.tables or key_of(text) in library.unsound_tables:
        return _called(library, text)
    tables = list(library.tables.values())
    names = [table.name for table in tables]
    try:
        return tables[pick("table", text, names)]
    except Refused as refusal:
        raise with_trouble(library, refusal) from None


def _called(library: Library, name: str) -> "RandomTable":
    if table := library.tables.get(key_of(name)):
        return table
    raise Refused(library.unsound_tables.get(key_of(name)) or f"No table is called '{name[:60]}'.")


def table_named(library: Library, play: Play, text: str) -> "RandomTable":
    """As `find_table`, but the step records it, so that deciding the step again reads no file."""
    from pf_tracker.game.tables import RandomTable

    return play.consult(f"table {key_of(text)}", RandomTable, partial(find_table, library, text))


def roll_table(library: Library, play: Play, table: "RandomTable") -> None:
    """Roll on it and on any table that its row names, and log the result. Foes that it names fall due as cues."""
    result = _Rolling(library, play, table).result_of(table)
    play.emit(e.TableRolled(table.name, result.text))
    for command in result.commands:
        cue = Cue(0, "rolled", "do", command)
        play.emit(e.CueSet(replace(cue, id=play.new_id(cue_kind(cue)))))


class _Rolling:
    """One roll on a table, with every other that it leads to."""

    def __init__(self, library: Library, play: Play, first: "RandomTable") -> None:
        self._library, self._play, self._first = library, play, first
        self._rolls = 0

    def result_of(self, table: "RandomTable") -> _Result:
        from pf_tracker.game.tables import OTHER_TABLE, RandomTable

        library, play = self._library, self._play
        self._rolls += 1
        if self._rolls > limits.TABLES_IN_A_ROLL:
            raise Refused(f"{self._first.name} leads to more than the limit of {limits.TABLES_IN_A_ROLL} rolls.")
        # A bare number in a roll's key would be taken for a combatant's id.
        subject = re.sub("[0-9]+", r"#\g<0>", f"{key_of(table.name)} table")
        row = table.row_for(play.throw(table.dice, table.name, subject=subject))
        commands: list[str] = []

        def rolled_on(mention: re.Match[str]) -> str:
            name = mention[1]
            try:
                other = play.consult(f"table {key_of(name)}", RandomTable, partial(_called, library, name))
            except Refused as refusal:
                raise Refused(f"{table.name}, row {row.totals}: {refusal}") from None
            inner = self.result_of(other)
            commands.extend(inner.commands)
            return inner.text

        text = OTHER_TABLE.sub(rolled_on, row.text)
        if len(text) > limits.LINE_LENGTH:
            raise Refused(f"{self._first.name} comes to more than the limit of {limits.LINE_LENGTH:,} characters.")
        if len(text) <= 2 * limits.NAME_LENGTH:
            foes = play.consult(f"row {key_of(text)}", dict[str, str], lambda: {"do": command_for(library, text)})
            commands = [foes["do"]] if foes["do"] else commands
        return _Result(text, commands)


def command_for(library: Library, row: str) -> str:
    """What brings in the foes of a row that is a monster's whole name with any count, or an encounter's. Or nothing."""
    for text in dict.fromkeys([row.strip(), row.strip().removesuffix(".")]):
        if block := library.monster(text):
            return f"add {Foes(block.name)}"
        if encounter := library.encounters.get(key_of(text)):
            return f"encounter {quoted(encounter.name)}"
        if (pack := pack_of(library, text)) and (name := _monster_called(library, pack)):
            return f"add {Foes(f'pack {name}')}"
        for found in filter(None, (re.fullmatch(form, text, re.IGNORECASE) for form in _COUNTED)):
            if (name := _monster_called(library, found["name"])) and (count := _count(found["count"])):
                return f"add {Foes(name, count)}"
    return ""


def brings_foes(library: Library, table: "RandomTable") -> bool:
    """Whether any row does, of this table or of one that it leads to. A table within a row may give the count."""
    from pf_tracker.game.tables import OTHER_TABLE

    reached = [key_of(table.name)]
    for key in reached:
        if other := library.tables.get(key):
            if any(command_for(library, OTHER_TABLE.sub("1", row)) for row in other.rows.values()):
                return True
            reached += {key_of(name) for _, name in other.other_tables()}.difference(reached)
    return False


def built_in_encounter_tables(library: Library) -> list[str]:
    """The names of the game's own tables that can bring in foes."""
    return [
        table.name
        for table in library.tables.values()
        if table.source == "built-in" and any(command_for(library, row) for row in table.rows.values())
    ]


def _monster_called(library: Library, name: str) -> str | None:
    """Several may be named in the plural."""
    forms = (name, *singulars(name))
    return next((block.name for block in map(library.monster, forms) if block), None)


def _count(text: str) -> Expression | None:
    try:
        count = parse_dice(text)
    except Refused:
        return None
    return count if count.highest > 0 else None


def suggest_tables(library: Library, _: str) -> Mapping[str, str]:
    return {table.name: str(table.dice) for table in library.tables.values()}


def roll(library: Library, play: Play, dice: Expression | None = None, table: str = "") -> None:
    if table:
        roll_table(library, play, table_named(library, play, table if dice is None else f"{dice} {table}"))
    elif dice and dice.dice:
        play.throw(dice, "")
    else:
        raise Refused("Name some dice, such as 2d6+1, or a table.")


def table_verbs(library: Library) -> list[Verb]:
    params = (
        Amount("dice", signed=True, optional=True),
        Text("table", partial(suggest_tables, library), optional=True),
    )
    return [Verb("roll", "Roll any dice, or on a random table", partial(roll, library), params, key="r")]

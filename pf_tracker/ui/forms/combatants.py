"""The form for anyone in the fight. It comes to one command, and so to one undo."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from attrs import evolve as replace

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fields import Advice, Field, Values
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game import editing
from pf_tracker.game.presentation import Fact
from pf_tracker.records import unstructure
from pf_tracker.text import quoted
from pf_tracker.ui.forms import abilities
from pf_tracker.ui.forms.bestiary import monster_parts
from pf_tracker.ui.forms.subject import Subject
from pf_tracker.views.state import supplies


class CommandForm(Subject):
    session: Session

    def outcome(self, command: Command) -> Fight:
        return self.session.decide(command, RandomDice(Random(0)))[1].fight

    def facts(self, combatant: Combatant) -> list[Fact]:
        game = self.session.game
        held = [Fact("Has", ", ".join(have))] if (have := supplies(game, combatant)) else []
        armor = Fact(Field(game.presentation.armor_name).caption, str(combatant.ap))
        return [armor, *game.presentation.facts(combatant), *held]


class EditCombatant(CommandForm):
    takes_signs = True

    def __init__(self, session: Session, combatant: Combatant, take: Callable[[Command], object]) -> None:
        self.session, self._take, self._combatant = session, take, combatant
        game = session.game
        reworded: dict[str, Values] = {
            "hp": {"label": "HP now", "help": "a number, or a change such as -3"},
            "ap": {"label": Field(game.presentation.armor_name).caption},
        }
        fields = [
            replace(field, **reworded.get(field.name, {}))
            for field in editing.editable_fields(game.sheets, combatant)
            if field.name not in ("pack", "found")
        ]
        values = editing.editable_values(game.sheets, combatant)
        if combatant.is_character:
            super().__init__(combatant.name, fields, values)
        else:
            super().__init__(combatant.name, abilities.with_suggestions(game, fields), values, monster_parts(session))

    def advice(self, values: Values) -> Mapping[str, Advice]:
        """Advice about making a value does not hold for what play has made of it."""
        if not self._combatant.is_character:
            return abilities.monster_advice(values)
        sheets = self.session.game.sheets
        names = {field.name for field in editing.sheet_fields(sheets, self._combatant)}
        on_sheet = {name: value for name, value in values.items() if name in names}
        advice = sheets.character_advice(sheets.character_values(self._combatant) | on_sheet)
        return {name: advice[name] for name in advice if name in names}

    def command(self, changes: Values) -> Command:
        """Its arguments hold the records themselves. Its text is for the log, and is not parsed."""
        changed = [field for field in self.fields if field.name in changes]
        values = {field.name: as_recorded(field, changes[field.name]) for field in changed}
        texts = {field.name: field.text(changes[field.name] or values[field.name]) for field in changed}
        text = f"set {quoted(self._combatant.name)} {as_pairs(texts)}"
        return Command(self.session.verbs["set"], {"who": self._combatant, "values": values}, text, [])

    def preview(self, changes: Values) -> Sequence[Fact]:
        changed = self.outcome(self.command(changes))[self._combatant.id] if changes else self._combatant
        return [Fact("HP", f"{changed.hp}/{changed.max_hp}"), *self.facts(changed)]

    def save(self, changes: Values) -> None:
        if changes:
            self._take(self.command(changes))


def as_recorded(field: Field, answer: object) -> object:
    """An answer as a step can record it. A number that was cleared goes back to its default, or to 0."""
    if field.kind in ("list", "lines"):
        entries = answer if isinstance(answer, tuple) else field.entries(str(answer))
        return [entry if isinstance(entry, str) else unstructure(entry) for entry in entries]
    if answer != "" or field.kind == "text":
        return str(answer)
    if field.default is not None:
        return str(field.default)
    if field.group or field.name in ("regenerates", "temp_hp"):
        return "0"
    raise Refused("it cannot be left empty.", field=field.name)


def as_pairs(texts: Mapping[str, str]) -> str:
    curled = {key: text.replace('"', "”") for key, text in texts.items()}
    return " ".join(f'{key}="{text}"' for key, text in curled.items())

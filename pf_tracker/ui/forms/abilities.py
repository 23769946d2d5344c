"""The forms for a monster's attacks, traits and cues, which the bestiary and the fight share."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import at
from pf_tracker.fields import Advice, Field, Values
from pf_tracker.game.abilities import ABILITIES
from pf_tracker.game.descriptions import monster_facts
from pf_tracker.game.presentation import Fact
from pf_tracker.game.ruleset import Game
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.clauses import CLAUSES
from pf_tracker.monsters.clauses.clause import YES_OR_NO, flag
from pf_tracker.monsters.stat_blocks import Trait
from pf_tracker.monsters.vocabulary import GameWords
from pf_tracker.records import structure, unstructure
from pf_tracker.ui.forms.cues import NewMonster, cue_part
from pf_tracker.ui.forms.subject import NAME, PartForm, Subject

Record = TypeVar("Record")

_OCCASIONS = {
    "turn": "When its turn begins.",
    "attacked": "When it is attacked.",
    "hurt": "When it loses HP.",
    "down": "When it falls.",
}


def parts(session: Session, new_monster: NewMonster) -> dict[str, PartForm]:
    return {
        "attacks": PartForm(
            "an attack", "it makes them all in a turn, in this order", partial(AttackForm, session.game)
        ),
        "traits": PartForm("a trait", "what is yours to narrate; it is shown when it matters", TraitForm),
        "cues": cue_part(session, new_monster),
    }


def with_suggestions(game: Game, fields: Sequence[Field]) -> list[Field]:
    """The lists of damage types take any word, and suggest the game's."""
    words = _words_of(game)
    suggested = {name: known for ability in ABILITIES for name, known in ability.suggestions(words).items()}
    return [
        replace(field, descriptions=suggested[field.name]) if field.name in suggested else field for field in fields
    ]


def monster_advice(values: Values) -> dict[str, Advice]:
    return {name: Advice(applies) for ability in ABILITIES for name, applies in ability.applies(values).items()}


def _words_of(game: Game) -> GameWords:
    types = dict.fromkeys(game.rules.damage_types(), "")
    return GameWords(game.sheets.stat_block.scores, types, dict(game.presentation.conditions()))


class _RecordForm(Subject, Generic[Record]):
    def __init__(self, noun: str, fields: Sequence[Field], initial: Values, keep: Callable[[Record], None]) -> None:
        super().__init__(f"{'Edit' if initial else 'New'} {noun}", fields, initial)
        self._keep = keep

    @abstractmethod
    def made(self, changes: Values) -> Record: ...

    def given(self, changes: Values) -> Values:
        return {name: value for name, value in (self.initial | changes).items() if value != ""}

    def save(self, changes: Values) -> None:
        self._keep(self.made(changes))


class AttackForm(_RecordForm[Attack]):
    def __init__(self, game: Game, attack: Attack | None, keep: Callable[[Attack], None]) -> None:
        self._game, table = game, unstructure(attack) if attack else {}
        initial = {name: "yes" if value is True else str(value) for name, value in table.items()}
        super().__init__("attack", _attack_fields(game), initial, keep)

    def advice(self, values: Values) -> Mapping[str, Advice]:
        advice = {name: Advice(applies) for clause in CLAUSES for name, applies in clause.applies(values).items()}
        return advice | {
            "damage": Advice(note="" if "damage" in values else "its usual"),
            "flat": Advice(applies="damage" in values or "flat" in values),
        }

    def made(self, changes: Values) -> Attack:
        """A new name is read as `add` reads an attack, so the whole of one can be typed there."""
        given = self.given(changes)
        flags = {field.name for field in self.fields if field.choices == YES_OR_NO}
        table = {name: value == "yes" if name in flags else value for name, value in given.items()}
        if "name" in changes:
            with at("name", field=True):
                worded = unstructure(structure(table.pop("name"), Attack))
            table = table | worded | {name: table[name] for name in changes if name in table}
        return structure({"count": 1} | table, Attack)

    def preview(self, changes: Values) -> Sequence[Fact]:
        """An attack is put into words as part of a stat block."""
        game, attack = self._game, self.made(changes)
        table = {"name": "it", game.sheets.monster_fields[0].name: 1, "attacks": [unstructure(attack)]}
        return monster_facts(structure(table, game.sheets.stat_block))[:1]


def _attack_fields(game: Game) -> list[Field]:
    words = _words_of(game)
    return [
        replace(NAME, help="such as claw; or all of it at once, such as 2 claws d6"),
        Field("damage", "dice", "dice or a number"),
        Field("type", "text", "of the damage; any word will do", descriptions=words.damage_types),
        Field("count", help="how many it makes in a turn", default=1, low=1, high=limits.ATTACKS, label="Times"),
        *(field for clause in CLAUSES for field in clause.fields(words)),
        flag("ranged", "Ranged", "a shot, or something thrown"),
        flag("alternative", "In place", "it begins another routine, used in place of the attacks above it"),
        Field("note", "text", "anything else, in your own words"),
        Field("flat", help="the damage where it is not rolled", label="Fixed damage"),
    ]  # fmt: skip


class TraitForm(_RecordForm[Trait]):
    def __init__(self, trait: Trait | None, keep: Callable[[Trait], None]) -> None:
        fields = [
            replace(NAME, help="such as Acid blood"),
            Field("text", "text", "what you narrate"),
            Field("when", "choice", "when you are reminded of it", "turn", _OCCASIONS, descriptions=_OCCASIONS),
        ]
        super().__init__("trait", fields, unstructure(trait) if trait else {}, keep)

    def advice(self, values: Values) -> Mapping[str, Advice]:
        return {"when": Advice(applies="text" in values or "when" in self.initial)}

    def made(self, changes: Values) -> Trait:
        return structure(self.given(changes), Trait)

    def preview(self, changes: Values) -> Sequence[Fact]:
        trait = self.made(changes)
        return [Fact(trait.name, trait.text), Fact("Shown", _OCCASIONS[trait.when])]

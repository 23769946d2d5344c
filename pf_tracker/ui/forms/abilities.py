"""The forms for a monster's attacks, traits and cues, which the bestiary and the fight share."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.commands.session.session import Session
from pf_tracker.commands.verbs.cue_verbs import require_sound
from pf_tracker.errors import at
from pf_tracker.fields import Advice, Field, Values
from pf_tracker.fight.cues import moment_text, read_cue
from pf_tracker.fight.model import Cue
from pf_tracker.game.descriptions import monster_facts, score_name
from pf_tracker.game.presentation import Fact
from pf_tracker.game.ruleset import Game
from pf_tracker.monsters.attacks import DEAD, DOWN, RECHARGE_DIE, Attack
from pf_tracker.monsters.stat_blocks import LEVEL, MAX_HP, TYPE_LISTS, Trait
from pf_tracker.records import structure, unstructure
from pf_tracker.ui.forms.subject import NAME, Part, Subject

Record = TypeVar("Record")

_YES_OR_NO = ("no", "yes")
_OCCASIONS = {
    "turn": "When its turn begins.",
    "attacked": "When it is attacked.",
    "hurt": "When it loses HP.",
    "down": "When it falls.",
}
_MOMENTS = {
    "below-half": "It is under half its HP.",
    "below": "It is under a number of HP.",
    "down": "It falls.",
    "half-down": "Half of the foes are no longer up.",
    "round": "A round that you name begins.",
    "each-round": "Any round begins.",
}
_ACTIONS = {"say": "Show you a reminder.", "do": "Offer you a command, which one key takes."}


def parts(session: Session) -> dict[str, Part]:
    return {
        "attacks": Part("an attack", "it makes them all in a turn, in this order", partial(AttackForm, session.game)),
        "traits": Part("a trait", "what is yours to narrate; it is shown when it matters", TraitForm),
        "cues": Part("a cue", "something to say or do when a moment comes", partial(CueForm, session)),
    }


def with_suggestions(game: Game, fields: Sequence[Field]) -> list[Field]:
    """The lists of damage types take any word, and suggest the game's."""
    types = dict.fromkeys(game.rules.damage_types(), "")
    suggested = dict.fromkeys(TYPE_LISTS, types) | {"immune": types | dict(game.presentation.conditions())}
    return [
        replace(field, descriptions=suggested[field.name]) if field.name in suggested else field for field in fields
    ]


def monster_advice(values: Values) -> dict[str, Advice]:
    return {"stopped_by": Advice(applies=bool(values.get("regenerates")))}


def _flag(name: str, label: str, help: str) -> Field:
    return Field(name, "choice", help, "no", _YES_OR_NO, label=label)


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
        lasts = values.get("effect", "").lower() not in ("", DOWN, DEAD)
        rolls_to_hit = "yes" not in (values["half"], values["no_defense"])
        applies = {
            "flat": "damage" in values or "flat" in values,
            "half": "save" in values,
            "rounds": lasts,
            "ongoing": lasts,
            "save_ends": lasts and "save" in values,
            "extra_type": "extra" in values,
            "drain_by": "drain" in values,
            "if_all_hit": rolls_to_hit,
            "sure_against": rolls_to_hit or "sure_against" in values,
            "recharge": "uses" not in values,
            "uses": "recharge" not in values,
        }
        advice = {name: Advice(applies=it_does) for name, it_does in applies.items()}
        return advice | {"damage": Advice(note="" if "damage" in values else "its usual")}

    def made(self, changes: Values) -> Attack:
        """A new name is read as `add` reads an attack, so the whole of one can be typed there."""
        given = self.given(changes)
        flags = {field.name for field in self.fields if field.choices == _YES_OR_NO}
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
    scores, types = game.sheets.stat_block.scores, dict.fromkeys(game.rules.damage_types(), "")
    conditions = dict(game.presentation.conditions())
    effects = {DOWN: "They fall to 0 HP.", DEAD: "They die."} | conditions
    drains = {name: f"They lose {score_name(name)}." for name in (*scores, LEVEL, MAX_HP)}
    return [
        replace(NAME, help="such as claw; or all of it at once, such as 2 claws d6"),
        Field("damage", "dice", "dice or a number"),
        Field("type", "text", "of the damage; any word will do", descriptions=types),
        Field("count", help="how many it makes in a turn", default=1, low=1, high=limits.ATTACKS, label="Times"),
        Field("save", "choice", "a pass avoids the effect, extra damage and drain", choices=scores, label="Save with"),
        _flag("half", "Save for half", "an area: no defense roll, and each target saves for half the damage"),
        Field("effect", "text", "what a hit leaves; any word will do", descriptions=effects),
        Field("rounds", "dice", "how long the effect lasts; left out, until it is cleared", low=1),
        Field("ongoing", "dice", "damage that the effect deals each turn", label="Each turn"),
        _flag("save_ends", "Save ends it", "the victim saves again each turn"),
        Field("extra", "dice", "more damage on a hit, such as venom's", label="Extra damage"),
        Field("extra_type", "text", "of the extra damage", descriptions=types),
        Field("drain", "choice", "what a hit takes away for good", choices=drains, descriptions=drains, label="Drains"),
        Field("drain_by", "dice", "how much is drained", "1"),
        _flag("ranged", "Ranged", "a shot, or something thrown"),
        _flag("no_defense", "No defense", "like a gaze: no roll to hit, and no damage unless you give some"),
        Field("if_all_hit", "dice", "more damage if every one of them hits", label="If all hit"),
        Field("sure_against", "text", "it hits anyone with this condition without a roll", descriptions=conditions),
        Field("recharge", help=f"it comes back on this or more on a d{RECHARGE_DIE}", low=1, high=RECHARGE_DIE),
        Field("uses", help="how often it can be used in a fight", low=1, label="Uses a fight"),
        _flag("once_a_round", "Once a round", "however many turns it gets"),
        _flag("alternative", "In place", "it begins another routine, used in place of the attacks above it"),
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


class CueForm(_RecordForm[str]):
    def __init__(self, session: Session, written: str | None, keep: Callable[[str], None]) -> None:
        self._session = session
        fields = [
            Field("moment", "choice", "", None, _MOMENTS, required=True, label="When", descriptions=_MOMENTS),
            Field("number", help="the round, or the HP", low=1, required=True),
            Field("action", "choice", "", "say", _ACTIONS, label="Then", descriptions=_ACTIONS),
            Field("text", "text", "the reminder; or a command such as flee self, or add 2 rat", required=True),
        ]
        cue = read_cue(written) if written else None
        initial: dict[str, Any] = {field.name: getattr(cue, field.name) or "" for field in fields} if cue else {}
        super().__init__("cue", fields, initial, keep)

    def advice(self, values: Values) -> Mapping[str, Advice]:
        return {"number": Advice(applies=values.get("moment") in ("below", "round"))}

    def made(self, changes: Values) -> str:
        given = self.given(changes)
        cue = Cue(0, given["moment"], given.get("action", "say"), given["text"], int(given.get("number", 0)))
        with at("text", field=True):
            require_sound(self._session, self._session.fight, cue)
        return f"{moment_text(cue, '')} {cue.action} {cue.text}"

    def preview(self, changes: Values) -> Sequence[Fact]:
        return [Fact("Cue", self.made(changes))]

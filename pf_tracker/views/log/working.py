"""The working: each event as a sentence, with every die and modifier."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from pf_tracker.dice import Face, Roll
from pf_tracker.fields import in_words
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Condition, Fight
from pf_tracker.fight.steps import Step
from pf_tracker.game.ruleset import Game
from pf_tracker.monsters.stat_blocks import MAGIC
from pf_tracker.text import counted, title
from pf_tracker.views.cues import cue_words
from pf_tracker.views.events import is_secret, remark_text, tone_for
from pf_tracker.views.game_time import clock_text, length_text
from pf_tracker.views.state import ruling_text

Tone = Literal["plain", "turn", "good", "bad", "quiet", "note"]
"""Good and bad are from the party's side."""

_MOST_FACES = 20
_VERDICTS: dict[str, dict[e.Outcome, str]] = {
    "attack": {"critical": "Critical hit!", "success": "Hit.", "failure": "Miss.", "fumble": "Bad miss."},
    "defense": {"critical": "Perfect defense!", "success": "Defended.", "failure": "Hit.", "fumble": "Critical hit!"},
    "": {"critical": "Critical success!", "success": "Success.", "failure": "Failure.", "fumble": "Critical failure!"},
}
_RESULTS = {
    "victory": "The fight is won.",
    "defeat": "The party is defeated.",
    "retreat": "The party retreats.",
    "ended": "The {} is over.",
}
_STATUSES = {"up": "is up", "down": "is down", "dead": "is dead", "fled": "has fled", "surrendered": "has surrendered"}


class WorkingLine(NamedTuple):
    text: str
    tone: Tone = "plain"


def edit_text(event: e.Edited) -> str:
    if event.what == e.STAT_BLOCK:
        return f"becomes {event.after}"
    return f"{in_words(event.what)} {event.before or 'none'} → {event.after or 'none'}"


def damage_type(event: e.Damaged) -> str:
    """Magic is named only beside another type, or every blow of a resonant weapon would say it."""
    return f"{MAGIC} {event.type}" if event.magic and event.type not in ("", MAGIC) else event.type


def verdict(check: e.Checked) -> str:
    return _VERDICTS.get(check.kind, _VERDICTS[""])[check.outcome]


def faces(roll: Roll) -> str:
    """`2d20[(15) @4]`: brackets for a die that does not count, `@` for a face that was typed."""
    if roll.is_total:
        return f"{roll.total} as called"
    groups = []
    for sides, run in groupby(roll.faces, lambda face: face.sides):
        shown = list(map(_face, run))
        values = " ".join(shown[:_MOST_FACES]) + (" …" if len(shown) > _MOST_FACES else "")
        groups.append(f"{len(shown) if len(shown) > 1 else ''}d{sides}[{values}]")
    return " ".join(groups)


def _face(face: Face) -> str:
    value = f"@{face.value}" if face.typed else str(face.value)
    return f"({value})" if face.dropped else value


def _optional(pattern: str, value: object) -> str:
    """The value in its pattern, or nothing if there is no value."""
    return pattern.format(value) if value else ""


def _modifiers(modifiers: e.Modifiers) -> str:
    return "".join(f" {amount:+} {source}".rstrip() for source, amount in modifiers.items())


def _sum(roll: Roll, modifiers: e.Modifiers, remark: str = "") -> str:
    """The faces, what was added, and the total unless it is plain to see."""
    text = faces(roll) + remark + _modifiers(modifiers)
    is_plain = not modifiers and sum(not face.dropped for face in roll.faces) <= 1
    return text if is_plain else f"{text} = {roll.total + sum(modifiers.values())}"


class Working:
    def __init__(self, game: Game, fight: Fight, step: Step) -> None:
        self.game, self.fight = game, fight
        self.edited = {event.who for event in step.events if isinstance(event, e.Edited)}
        self.explained = {(event.who, event.explains) for event in step.events if isinstance(event, e.Told)}
        self.joining = {event.combatant.id for event in step.events if isinstance(event, e.Joined)}

    def name(self, who: int | None) -> str:
        return "" if who is None else self.fight[who].name

    def what(self, event: e.Checked | e.Damaged) -> str:
        return "" if event.what == "attack" else event.what

    def lines(self, event: e.Event) -> list[WorkingLine]:
        lines = list(self.sentences(event))
        return [WorkingLine(f"{text} (secret)", tone) for text, tone in lines] if is_secret(event) else lines

    def sentences(self, event: e.Event) -> Iterator[WorkingLine]:
        match event:
            case e.Checked():
                yield self.checked(event)
            case e.Damaged():
                yield self.damaged(event)
            case e.Healed():
                yield self.healed(event)
            case e.TurnBegan(who, round_number):
                yield WorkingLine(f"Round {round_number} · {self.name(who)}", "turn")
            case e.Rolled(what, roll, who, bonus):
                label = (f"{self.name(who)} rolls" if who else "Roll") + _optional(" for {}", what)
                yield WorkingLine(
                    f"{label}: {_sum(roll, {'': bonus} if bonus else {})}.", "quiet" if what and not who else "plain"
                )
            case e.Joined(combatant):
                yield self.joined(combatant)
            case e.Arrived() | e.WanderingTableSet():
                pass
            case e.ClockSet(clock, minutes):
                if minutes:
                    yield WorkingLine(f"{clock_text(clock)}.", "quiet")
            case e.TimerRanOut(name):
                yield WorkingLine(f"Time is up: {name}.", "note")
            case e.Changed():
                yield from self.changed(event)
            case e.Ended(result):
                yield WorkingLine(_RESULTS[result].format(self.fight.fight_or_scene), "turn")
            case e.Told() | e.CalledFor() | e.Gained() | e.Advanced() | e.Drained():
                yield WorkingLine(remark_text(self.fight, event))
            case e.Noted(text, pin=pin) if pin:
                yield WorkingLine(f"Pinned to the party: {text}", "note")
            case e.CrossedOff(_, text):
                yield WorkingLine(f"Crossed off: {text}", "note")
            case e.Noted(text, who):
                yield WorkingLine(f"Note{_optional(' on {}', self.name(who))}: {text}", "note")
            case e.TableRolled(table, text):
                yield WorkingLine(f"{table}: {text}", "note")
            case e.Stashed(find):
                yield WorkingLine(f"Treasure: {find.words}.", "note")
            case e.Unstashed(find, given):
                if not given:
                    yield WorkingLine(f"Nobody takes {find.words}.", "note")
            case e.SettingChanged(name, value):
                yield WorkingLine(f"House setting: {name} = {value}.", "note")
            case e.Edited(who, e.STAT_BLOCK):
                yield WorkingLine(f"{self.name(who)} {edit_text(event)}.")
            case e.Edited(who):
                yield WorkingLine(f"{self.name(who)}: {edit_text(event)}.")
            case e.CueSet(cue):
                yield WorkingLine(f"Cue written: {cue_words(self.fight, cue)}", "quiet")
            case e.CueDue(cue_id):
                waiting = self.fight.cues.get(cue_id)
                yield WorkingLine(
                    f"Cue due: {cue_words(self.fight, waiting)}" if waiting else "A cue fell due.", "note"
                )
            case e.CueClosed(_, text, taken):
                yield WorkingLine(f"Cue{'' if taken else ' skipped'}: {text}", "note")
            case e.UseDieSet():
                yield from self.use_die(event)
            case _:
                if text := self.bookkeeping(event):
                    yield WorkingLine(
                        f"{self.name(event.who)}{text}.", "quiet" if isinstance(event, e.ResourceSet) else "plain"
                    )

    def checked(self, event: e.Checked) -> WorkingLine:
        what, other = self.what(event), self.name(event.other)
        if event.kind in ("attack", "defense"):
            action = f"{'attacks' if event.kind == 'attack' else 'defends against'} {other}{_optional(' ({})', what)}"
        elif event.kind == "save":
            action = "saves" + _optional(" against {}", what or other)
        else:
            action = "rolls" + _optional(" for {}", what) + _optional(" against {}", other)
        action += ", again" * event.again
        if event.roll.called:
            return WorkingLine(f"{self.name(event.who)} {action}: as called. {verdict(event)}")
        edges = [f"adv: {source}" for source in event.advantages] + [f"dis: {source}" for source in event.disadvantages]
        rolled = _sum(event.roll, event.modifiers, _optional(" ({})", "; ".join(edges)))
        score = f"{event.score_name} {event.score}{_modifiers(event.score_modifiers)}".strip()
        return WorkingLine(f"{self.name(event.who)} {action}: {rolled} vs {score}. {verdict(event)}")

    def damaged(self, event: e.Damaged) -> WorkingLine:
        dice = faces(event.roll) if event.roll else ""
        working = f"{dice}{_modifiers(event.modifiers)} {event.scaled}".strip().removeprefix("+")
        one_die = event.roll is not None and working == dice and len(event.roll.faces) <= 1
        if not one_die:
            working = str(event.amount) if working in ("", str(event.amount)) else f"{working} = {event.amount}"
        working += _optional(" {}", damage_type(event))
        if event.blocked:
            working += ", all blocked"
        elif event.amount and event.stopped == event.amount:
            working += ", all stopped by armor"
        elif event.stopped:
            working += f", -{event.stopped} {self.game.presentation.armor_name} = {event.amount - event.stopped}"
        working += _optional(", {} of it off temp HP", event.absorbed)
        hp = f" {event.before} → {event.after} HP."
        tone = tone_for(self.fight[event.who], False) if event.amount > event.stopped else "plain"
        return WorkingLine(f"{self.name(event.who)} takes {working}{_optional(' ({})', self.what(event))}.{hp}", tone)

    def healed(self, event: e.Healed) -> WorkingLine:
        amount = str(event.amount)
        if event.roll:
            bonus = event.amount - event.roll.total
            amount = _sum(event.roll, {"": bonus} if bonus else {})
        detail = f" {amount}{_optional(' ({})', event.what)}. {event.before} → {event.after} HP"
        text = f"{self.name(event.who)} heals{detail}."
        return WorkingLine(text, tone_for(self.fight[event.who], True))

    def joined(self, combatant: Combatant) -> WorkingLine:
        health = f"{combatant.hp} HP" if combatant.up else combatant.status
        facts = f": {self.game.presentation.caption(combatant)}, {health}{_optional(', hidden', combatant.hidden)}"
        ally = " as an ally" * (combatant.side == "party" and not combatant.is_character)
        return WorkingLine(f"{self.name(combatant.id)} joins{ally}{facts}.")

    def changed(self, event: e.Changed) -> Iterator[WorkingLine]:
        name = self.name(event.who)
        if event.status:
            yield WorkingLine(
                f"{name} {_STATUSES[event.status]}.", tone_for(self.fight[event.who], event.status == "up")
            )
        if event.benched is not None:
            yield WorkingLine(f"{name} {'sits out until brought back' if event.benched else 'is back in'}.")
        if event.hidden is not None:
            yield WorkingLine(f"{name} is {'hidden from the players' if event.hidden else 'revealed'}.", "note")
        if event.side:
            yield WorkingLine(f"{name} now fights for the {event.side}.", "good" if event.side == "party" else "bad")
        if event.who in self.edited:
            return
        armor = None if self.joining else event.ap
        values = {
            "HP": None if event.status else event.hp,
            "maximum HP": event.max_hp,
            "temp HP": event.temp_hp,
            self.game.presentation.armor_name: armor,
        }
        if said := [f"{value} {label}" for label, value in values.items() if value is not None]:
            yield WorkingLine(f"{name} now has {' and '.join(said)}.")

    def use_die(self, event: e.UseDieSet) -> Iterator[WorkingLine]:
        owned, die = f"{self.name(event.who)}'s {event.what}", event.die
        if die and event.roll and event.roll.faces:
            held = die.sides == event.roll.faces[0].sides
            fate = "holds" if held else f"drops to {die}" if die.sides else "spent"
            yield WorkingLine(f"{owned}: {faces(event.roll)}, {fate}.", "plain" if held else "bad")
        elif die and (event.who, event.what) not in self.explained:
            yield WorkingLine(f"{owned}: now {die}.")

    def terms(self, condition: Condition) -> str:
        rounds = condition.rounds and counted(condition.rounds, "round")
        return "".join((
            _optional(" for {}", rounds or length_text(condition.minutes_left, condition.days)),
            _optional(" until {}'s turn", self.name(condition.until)),
            _optional(", {} damage a turn", condition.damage and f"{condition.damage} {condition.type}".strip()),
            _optional(", healing {} a turn", condition.heal),
            _optional(", save ({}) ends", title(condition.save)),
            _optional(", {}", ruling_text(condition)),
        ))  # fmt: skip

    def bookkeeping(self, event: e.Event) -> str:
        """The rest of a sentence that begins with the name."""
        match event:
            case e.Delayed():
                return " delays"
            case e.Left(who) if who not in self.joining:
                return " is removed"
            case e.Placed(_, band, _, other, by_hand=True):
                place = f"just before {self.name(other)}" if other else "last"
                return f" now acts {place}{_optional(' ({})', self.game.rules.bands.get(band or '', '').lower())}"
            case e.ConditionSet(_, condition, ticked=False):
                return f": {condition.name}{self.terms(condition)}"
            case e.ConditionCleared(_, name):
                return f": {name} ends"
            case e.ResourceSet(_, name, gauge) if gauge:
                return f": {self.game.presentation.meter(name, gauge).text}"
            case e.Offered(_, name, taken=True):
                return f" uses {title(name)}"
        return ""

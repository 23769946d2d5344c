"""The log: each step as lines that explain every roll. The players' version leaves secrets out."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from pf_tracker.dice import Roll
from pf_tracker.fight import events as e
from pf_tracker.fight.game import Game
from pf_tracker.fight.history import Step
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.text import counted, title

Tone = Literal["plain", "turn", "good", "bad", "quiet", "note"]
"""Good and bad are from the party's side."""


class Line(NamedTuple):
    text: str
    tone: Tone = "plain"


_VERDICTS = {
    "attack": ("Critical hit!", "Hit.", "Miss.", "Fumble."),
    "defense": ("Perfect defense!", "Defended.", "Hit.", "Critical hit!"),
    "": ("Critical success!", "Success.", "Failure.", "Critical failure!"),
}
_OUTCOMES = ("critical", "success", "failure", "fumble")
_RESULTS = {"victory": "The fight is won.", "defeat": "The party is defeated.", "ended": "The fight is over."}


def log_lines(
    game: Game, fight: Fight, step: Step, for_players: bool = False, only: e.Event | None = None
) -> list[Line]:
    """`fight` is any state from that step on. It supplies names, and who is hidden."""
    writer = _Writer(game, fight, for_players)
    return [line for event in ([only] if only else step.events) for line in writer.lines(event, step)]


def headline(game: Game, fight: Fight, step: Step) -> str:
    """The step in one line."""
    lines = log_lines(game, fight, step)
    first = next((line.text.strip() for line in lines if line.tone != "quiet"), "")
    return f"{step.command} — {first}" if first else step.command


def faces(roll: Roll) -> str:
    """`2d20[(15) @4]`: brackets for a die that does not count, `@` for a face that was typed."""
    groups = []
    for sides, run in groupby(roll.faces, lambda face: face.sides):
        shown = [
            f"({'@' * each.typed}{each.value})" if each.dropped else f"{'@' * each.typed}{each.value}" for each in run
        ]
        values = " ".join(shown) if len(shown) <= 20 else f"{' '.join(shown[:20])} …"
        groups.append(f"{len(shown) if len(shown) > 1 else ''}d{sides}[{values}]")
    return " ".join(groups)


def _modifiers(modifiers: e.Modifiers) -> str:
    return "".join(f" {amount:+} {source}".rstrip() for source, amount in modifiers.items())


def _total(roll: Roll, bonus: int) -> str:
    worked = bonus or sum(not face.dropped for face in roll.faces) > 1
    return f"{faces(roll)}{f' {bonus:+}' * bool(bonus)}{f' = {roll.total + bonus}' * bool(worked)}"


class _Writer:
    def __init__(self, game: Game, fight: Fight, for_players: bool) -> None:
        self.game, self.fight, self.for_players = game, fight, for_players

    def name(self, who: int | None) -> str:
        if who is None:
            return ""
        return "something unseen" if self.for_players and self.fight[who].hidden else self.fight[who].name

    def shows_numbers(self, who: int) -> bool:
        return not self.for_players or self.fight[who].side == "party"

    def favours(self, who: int, good_for_them: bool) -> Tone:
        return "good" if good_for_them == (self.fight[who].side == "party") else "bad"

    def unseen(self, event: e.Event) -> bool:
        return self.for_players and any(self.fight[who].hidden for who in e.involved(event))

    def lines(self, event: e.Event, step: Step) -> Iterator[Line]:
        if self.for_players and self.secret(event):
            return
        match event:
            case e.Checked():
                yield self.checked(event)
            case e.Damaged():
                yield self.damaged(event)
            case e.Healed(who, amount, before, after, what, roll):
                dice = f"{_total(roll, amount - roll.total)}" if roll else str(amount)
                detail = f" {dice}{f' ({what})' * bool(what)}: {before} → {after} HP" * self.shows_numbers(who)
                yield Line(f"{self.name(who)} heals{detail}.", self.favours(who, True))
            case e.TurnBegan(who, round_number):
                yield Line(f"Round {round_number} · {self.name(who)}", "turn")
            case e.Rolled(what, roll, who, bonus):
                label = (
                    f"{self.name(who)} rolls{f' for {what}' * bool(what)}"
                    if who
                    else f"Roll{f' for {what}' * bool(what)}"
                )
                yield Line(f"{label}: {_total(roll, bonus)}.", "quiet" if what and not who else "plain")
            case e.Joined(combatant):
                yield self.joined(combatant)
            case e.Changed():
                yield from self.changed(event, step)
            case e.Ended(result):
                yield Line(_RESULTS[result], "turn")
            case e.Told(text, who, other):
                yield Line(f"{self.name(who)} {text.replace('{other}', self.name(other))}".strip())
            case e.Noted(text, who):
                yield Line(f"Note{f' on {self.name(who)}' * bool(who)}: {text}", "note")
            case e.SettingChanged(name, value):
                yield Line(f"House setting: {name} = {value}.", "note")
            case _:
                if text := self.bookkeeping(event, step):
                    yield Line(f"{self.name(event.who)}{text}.")

    def secret(self, event: e.Event) -> bool:
        """What is done to a character shows even if its source is hidden, but never by name."""
        if isinstance(event, e.Noted | e.SettingChanged | e.Placed) or getattr(event, "secret", False):
            return True
        if isinstance(event, e.Rolled) and (event.who is None or not self.shows_numbers(event.who)):
            return True
        return any(self.fight[who].hidden for who in e.involved(event)[:1]) or (
            isinstance(event, e.Told) and self.unseen(event)
        )

    def checked(self, event: e.Checked) -> Line:
        name, other = self.name(event.who), self.name(event.other)
        what = "" if self.unseen(event) else event.what
        if event.kind == "attack":
            action = f"{name} attacks {other}{f' ({what})' * bool(what)}"
        elif event.kind == "defense":
            action = f"{name} defends against {other}" + f" ({what})" * (what not in ("", "attack"))
        elif event.kind == "save":
            action = f"{name} saves{f' against {what or other}' * bool(what or other)}"
        else:
            action = f"{name} rolls{f' for {what}' * bool(what)}{f' against {other}' * bool(other)}"
        bonus, edges = sum(event.modifiers.values()), f" ({'; '.join(event.edges)})" * bool(event.edges)
        worked = event.modifiers or sum(not face.dropped for face in event.roll.faces) > 1
        rolled = f"{faces(event.roll)}{edges}{_modifiers(event.modifiers)}" + f" = {event.roll.total + bonus}" * bool(
            worked
        )
        score = f"{event.score_name} {event.score}{_modifiers(event.score_modifiers)}".strip()
        verdict = _VERDICTS.get(event.kind, _VERDICTS[""])[_OUTCOMES.index(event.outcome)]
        return Line(f"{action}: {rolled} vs {score}. {verdict}")

    def damaged(self, event: e.Damaged) -> Line:
        what = "" if self.unseen(event) else event.what
        working = ((faces(event.roll) if event.roll else "") + _modifiers(event.modifiers)).strip().removeprefix("+")
        working += f" {event.scaled}" * bool(event.scaled)
        if not working or working == str(event.amount):
            working = str(event.amount)
        elif event.modifiers or event.scaled or (event.roll and len(event.roll.faces) > 1):
            working += f" = {event.amount}"
        if event.stopped:
            working += f", -{event.stopped} {self.game.armor_name} = {event.amount - event.stopped}"
        hp = f" {event.before} → {event.after} HP." * self.shows_numbers(event.who)
        source = f" ({what})" * (what not in ("", "attack"))
        tone = self.favours(event.who, False) if event.amount > event.stopped else "plain"
        return Line(f"{self.name(event.who)} takes {working}{source}.{hp}", tone)

    def joined(self, combatant: Combatant) -> Line:
        facts = f": {self.game.caption(combatant)}, {combatant.hp} HP" * self.shows_numbers(combatant.id)
        return Line(
            f"{self.name(combatant.id)} joins{facts}{', hidden' * (combatant.hidden and not self.for_players)}."
        )

    def changed(self, event: e.Changed, step: Step) -> Iterator[Line]:
        name, by_hand = self.name(event.who), step.command.partition(" ")[0] in ("set", "rename", "revive")
        if event.status:
            words = {"up": "is up", "down": "is down", "dead": "is dead", "fled": "has fled"}
            yield Line(f"{name} {words[event.status]}.", self.favours(event.who, event.status == "up"))
        if event.benched is not None:
            yield Line(f"{name} {'sits this fight out' if event.benched else 'is back in'}.")
        if event.hidden is False or (event.hidden and not self.for_players):
            yield Line(f"{name} is {'hidden from the players' if event.hidden else 'revealed'}.", "note")
        if not self.shows_numbers(event.who):
            return
        if event.name and by_hand:
            yield Line(f"Renamed to {event.name}.")
        values = {"HP": None if event.status else event.hp, "maximum HP": event.max_hp, self.game.armor_name: event.ap}
        joining = step.command.partition(" ")[0] in ("pc", "party", "(the", "rollup") and event.ap is not None
        if not joining and (said := [f"{value} {label}" for label, value in values.items() if value is not None]):
            yield Line(f"{name} now has {' and '.join(said)}.")
        if event.sheet and by_hand:
            yield Line(f"{name}'s sheet is changed.")

    def bookkeeping(self, event: e.Event, step: Step) -> str:
        """The rest of a sentence that begins with the name."""
        match event:
            case e.Left():
                return " is removed"
            case e.Placed(who, band, initiative, other) if step.command.partition(" ")[0] in ("move", "band"):
                heading = f" ({self.game.bands[band].lower()})" if band else ""
                return f" now acts {f'just before {self.name(other)}' if other else 'last'}{heading}"
            case e.Placed(who, band, initiative) if self.fight[who].side == "party" and initiative is not None:
                return f" has initiative {initiative}"
            case e.ConditionSet(_, condition, ticked=False):
                time = counted(condition.rounds, "round") if condition.rounds else counted(condition.hours or 0, "hour")
                return f" gains {condition.name}" + f" for {time}" * bool(condition.rounds or condition.hours)
            case e.ConditionCleared(_, name):
                return f" loses {name}"
            case e.UseDieSet(_, what, die, roll) if roll and die:
                held = die.sides == roll.faces[0].sides if roll.faces else False
                return f"'s {what}: {faces(roll)}, {'holds' if held else f'drops to {die}' if die.sides else 'spent'}"
            case e.UseDieSet(_, what, die) if die:
                return f"'s {what} is {die}"
            case e.ResourceSet(who, name, gauge) if gauge and self.shows_numbers(who):
                return f": {name.upper() if len(name) < 3 else title(name)} {gauge.value}/{gauge.full}"
            case e.Offered(_, name, taken=True):
                return f" uses {title(name)}"
        return ""

"""A step as entries, about one line an action, each with its result first."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from pf_tracker.dice import Roll
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import Step
from pf_tracker.game.check import PLAIN_DAMAGE
from pf_tracker.game.ruleset import Game
from pf_tracker.monsters.stat_blocks import traits_that_matter
from pf_tracker.text import counted, listed, title
from pf_tracker.views.events import is_secret, loses_a_step, tone_for
from pf_tracker.views.log.actions import Action, actions
from pf_tracker.views.log.effects import Effects, arrivals
from pf_tracker.views.log.working import Tone, Working, WorkingLine, damage_type

OUTCOME_WIDTH = 6

_OUTCOMES: dict[str, dict[e.Outcome, str]] = {
    "attack": {"critical": "CRIT", "success": "HIT", "failure": "MISS", "fumble": "FUMBLE"},
    "defense": {"critical": "MISS", "success": "MISS", "failure": "HIT", "fumble": "CRIT"},
    "save": {"critical": "SAVED", "success": "SAVED", "failure": "FAILED", "fumble": "FAILED"},
    "": {"critical": "CRIT", "success": "PASSED", "failure": "FAILED", "fumble": "FUMBLE"},
}
_MOST_LISTED = 12


class Entry(NamedTuple):
    kind: Literal["turn", "action", "note", "setup", "trait"]
    """A `turn` is a heading. A `trait` is a reminder of something that is the GM's to narrate."""
    result: str
    """Who, and what changed: `Gor -5 → 6/27`. Only an action's is sure to be short."""
    tone: Tone = "plain"
    outcome: str = ""
    """A word in capitals, no wider than `OUTCOME_WIDTH`."""
    action: str = ""
    """What was used, and by whom if it was not their turn."""
    brief: str = ""
    """The arithmetic, in short."""
    working: tuple[WorkingLine, ...] = ()
    secret: bool = False
    by: str = ""
    """Who entered it, if not the GM."""
    turn: e.TurnBegan | None = None
    """For the heading of one turn: which."""

    @property
    def remarks(self) -> str:
        """What to say of it after the result, short of the arithmetic."""
        secret = self.secret and "(secret)" not in self.result
        return " · ".join(filter(None, (self.action, "secret" * secret, self.by and f"entered by {self.by}")))

    @property
    def text(self) -> str:
        return " · ".join(filter(None, (f"{self.outcome} {self.result}".lstrip(), self.remarks)))


def entries(game: Game, fight: Fight, step: Step) -> list[Entry]:
    """`fight` is as the step left it. A step that shows nothing, such as setting a value to itself, has none."""
    writer = _Writer(game, fight, step)
    written = [entry for action in actions(fight, step, writer.effects) if (entry := writer.entry(action))]
    if step.by and written:
        written[0] = written[0]._replace(by=step.by)
    traits = traits_that_matter(fight, step.events)
    return written + [
        Entry("trait", f"{monster.kind}: {trait.name}{trait.text and f' — {trait.text}'}", "note", "TRAIT")
        for monster, trait in traits
    ]


def headline(game: Game, fight: Fight, step: Step) -> str:
    """The step in one line: its command, and the main thing that came of it."""
    written = entries(game, fight, step)
    main = next((entry for entry in written if entry.kind in ("action", "turn")), written[0] if written else None)
    return f"{step.command} — {main._replace(action='').text}" if main else step.command


def step_text(game: Game, fight: Fight, step: Step) -> list[str]:
    """Each entry as a line, with its working indented below it."""
    lines = []
    for entry in entries(game, fight, step):
        working = [line.text for line in entry.working if line.text != entry.result]
        lines += [entry.text, *(f"    {text}" for text in working)]
    return lines


class _Writer:
    def __init__(self, game: Game, fight: Fight, step: Step) -> None:
        self.game, self.fight = game, fight
        self.effects, self.working = Effects(game, fight, step), Working(game, fight, step)

    def entry(self, action: Action) -> Entry | None:
        working = tuple(line for event in action.events for line in self.working.lines(event))
        match action.form:
            case "effect":
                entry = self.effect(action)
            case "joining":
                entry = self.joining(action)
            case "initiative":
                entry = self.initiative(action)
            case "roll":
                entry = self.roll(action)
            case _ if working:
                main = action.main
                text, tone = self.working.lines(main)[0] if main else working[0]
                kind: Literal["turn", "note"] = "turn" if action.form == "heading" else "note"
                entry = Entry(kind, text, tone, "CUE" * isinstance(main, e.CueDue), brief=_joined(_rolls(action)))
                entry = entry._replace(turn=main if isinstance(main, e.TurnBegan) else None)
            case _:
                return None
        return entry._replace(working=working, secret=any(map(is_secret, action.events)))

    def joining(self, action: Action) -> Entry:
        joined = self.effects.joined
        lowest, highest = min(newcomer.hp for newcomer in joined), max(newcomer.hp for newcomer in joined)
        captions = {self.game.presentation.caption(newcomer) for newcomer in joined}
        hp = f"{lowest} HP" if lowest == highest else f"{lowest} to {highest} HP"
        cues = len({event.cue.text for event in action.events if isinstance(event, e.CueSet)})
        brief = f"{captions.pop()}, {hp}" if len(captions) == 1 else ""
        return Entry("setup", arrivals(self.fight, joined) + f", with {counted(cues, 'cue')}" * bool(cues), brief=brief)

    def initiative(self, action: Action) -> Entry:
        rolled = {event.who for event in action.events if isinstance(event, e.Checked | e.Rolled)}
        groups = []
        in_order = (combatant for combatant in self.fight.in_order() if combatant.id in rolled)
        for band, members in groupby(in_order, lambda combatant: combatant.band):
            names = (one.name if one.initiative is None else f"{one.name} {one.initiative}" for one in members)
            place = self.game.rules.bands.get(band or "", "").lower()
            groups.append(f"{listed(names, _MOST_LISTED)} {place}".rstrip())
        return Entry("setup", f"Initiative: {'; '.join(groups)}".removesuffix(": "))

    def roll(self, action: Action) -> Entry:
        rolls = [event for event in action.events if isinstance(event, e.Rolled)]
        who, totals = rolls[0].who, listed(str(roll.roll.total + roll.bonus) for roll in rolls)
        result = f"{self.fight[who].name} rolls {totals}" if who else f"Rolled {totals}"
        purposes = ", ".join(dict.fromkeys(roll.what for roll in rolls if roll.what))
        return Entry("action", result, "plain", "", purposes, _joined(_dice(roll.roll, roll.bonus) for roll in rolls))

    def effect(self, action: Action) -> Entry:
        assert action.subject is not None
        own = [effect for effect in action.effects if effect.who == action.subject]
        result = f"{self.fight[action.subject].name} {self.effects.text(action.subject, own)}".rstrip()
        used = list(self.means(action))
        for who in dict.fromkeys(effect.who for effect in action.effects if effect.who != action.subject):
            used.append(self.effects.text(who, [effect for effect in action.effects if effect.who == who]))
        brief = _joined(self.arithmetic(action))
        return Entry("action", result, self.tone(action), _outcome(action), ", ".join(dict.fromkeys(used)), brief)

    def means(self, action: Action) -> Iterator[str]:
        check, changes = action.check, [one for one in action.effects if isinstance(one, e.Damaged | e.Healed)]
        source = action.attacker or next((blow.other for blow in action.blows if blow.other), None)
        what = (check.what if check else "") or (changes[0].what if changes else "")
        what = "" if what in ("attack", PLAIN_DAMAGE) else what
        if source is not None and source not in (action.acting, action.subject):
            what = f"{what} by {self.fight[source].name}".lstrip()
        yield from filter(None, (what, *map(damage_type, action.blows)))
        yield from (title(event.name) for event in action.events if isinstance(event, e.Offered) and event.taken)

    def arithmetic(self, action: Action) -> Iterator[str]:
        if action.check:
            yield _against(action.check)
        yield from _rolls(action)
        for effect in action.effects:
            if isinstance(effect, e.Damaged):
                if (working := self.damage(effect)) != str(effect.before - effect.after):
                    yield working
            elif isinstance(effect, e.Healed) and effect.roll:
                yield _dice(effect.roll, effect.amount - effect.roll.total)
            elif isinstance(effect, e.UseDieSet) and effect.roll:
                yield f"{effect.what} {_dice(effect.roll)}"

    def damage(self, blow: e.Damaged) -> str:
        added = sum(blow.modifiers.values())
        dealt = _dice(blow.roll, added) if blow.roll else str(added if blow.modifiers else blow.amount)
        armor = f" - {self.game.presentation.armor_name} {blow.stopped}" if blow.stopped else ""
        return f"{dealt} {blow.scaled}".rstrip() + (" blocked" if blow.blocked else armor)

    def tone(self, action: Action) -> Tone:
        subject, check = self.fight[action.subject or 0], action.check
        for effect in action.effects:
            match effect:
                case e.Damaged() if effect.amount > effect.stopped:
                    return tone_for(subject, False)
                case e.Healed():
                    return tone_for(subject, True)
                case e.Changed(status=str(status)):
                    return tone_for(subject, status == "up")
                case e.Changed(side=str(side)):
                    return "good" if side == "party" else "bad"
                case e.UseDieSet(who) if who == subject.id and loses_a_step(effect):
                    return tone_for(subject, False)
        return tone_for(subject, check.passed) if check and action.attacker is None else "plain"


def _outcome(action: Action) -> str:
    if check := action.check:
        word = _OUTCOMES.get(check.kind, _OUTCOMES[""])[check.outcome]
        return "GRAZE" if word == "MISS" and any(blow.amount > blow.stopped for blow in action.blows) else word
    if action.blows:
        return "DAMAGE"
    return "HEALED" * any(isinstance(effect, e.Healed) for effect in action.effects)


def _against(check: e.Checked) -> str:
    if check.roll.called:
        return "as called"
    kept = [face for face in check.roll.faces if not face.dropped]
    if check.outcome in ("critical", "fumble") and len(kept) == 1 and kept[0].value in (1, kept[0].sides):
        return f"natural {kept[0].value}"
    score = f"{check.score_name} {check.score + sum(check.score_modifiers.values())}".lstrip()
    added = sum(check.modifiers.values())
    return f"{check.roll.total}{f' {added:+}' if added else ''} vs {score}"


def _dice(roll: Roll, bonus: int = 0) -> str:
    """`2d4 6 +1`: the dice that count, and what they came to."""
    if roll.is_total:
        return f"total {roll.total}"
    runs = groupby(face.sides for face in roll.faces if not face.dropped)
    pools = "+".join(f"{count if (count := len(list(run))) > 1 else ''}d{sides}" for sides, run in runs)
    return f"{pools} {roll.total}{f' {bonus:+}' if bonus else ''}"


def _rolls(action: Action) -> Iterator[str]:
    """Rolls for different things each say which."""
    rolls = [event for event in action.events if isinstance(event, e.Rolled)]
    differ = len({roll.what for roll in rolls}) > 1
    return (f"{roll.what}: " * bool(differ and roll.what) + _dice(roll.roll, roll.bonus) for roll in rolls)


def _joined(parts: Iterator[str]) -> str:
    return " · ".join(parts)

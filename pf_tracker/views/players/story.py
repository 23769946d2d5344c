"""What happened, in plain words and without the arithmetic."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from attrs import evolve as replace

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant, Condition, Fight, Side, Status, opposite
from pf_tracker.text import title
from pf_tracker.views.events import loses_a_step, remark_text, tone_for
from pf_tracker.views.exchanges import Exchanges, attempt_of, with_whole_blows
from pf_tracker.views.players.secrets import known_events
from pf_tracker.views.players.words import condition_begins, condition_ends, named, spoken

Tone = Literal["plain", "good", "bad"]
"""Good and bad are from the party's side."""

_STATUSES = {"up": "is back up", "down": "is down", "dead": "is dead", "fled": "flees", "surrendered": "surrenders"}
_RESULTS: dict[str, tuple[str, Tone]] = {
    "victory": ("Victory!", "good"),
    "defeat": ("The party is defeated.", "bad"),
    "retreat": ("The party retreats.", "plain"),
    "ended": ("It is over.", "plain"),  # To say whether it was a fight or a scene might give a hidden foe away.
}
_OPENING = "Round 1 begins."
"""It suits a scene as well as a fight, and so gives no hidden foe away either."""


class Beat(NamedTuple):
    """A sentence or two."""

    text: str
    tone: Tone = "plain"
    kind: Literal["blow", "miss", "defection", "loot", "level", "wear", "result", "other"] = "other"
    target: Combatant | None = None
    """Whom a blow struck or missed, or who fell, changed sides or gained something."""
    damage: int = 0
    critical: bool = False
    status: Status | None = None
    """What the target has just become."""
    gain: e.Gained | e.Advanced | None = None
    old_side: Side | None = None
    attacker: Combatant | None = None
    """Who missed, if they were seen."""

    @property
    def fells(self) -> bool:
        return self.status in ("down", "dead")


class Passage(NamedTuple):
    """What the players hear of one step."""

    beats: list[Beat]
    round: int | None
    """The round of the last turn that it began, if any."""
    is_after_the_end: bool


def opening_step(history: History) -> int | None:
    """The index of the step that began the first turn."""
    steps = enumerate(history.steps[: history.position])
    return next((index for index, step in steps if any(isinstance(event, e.TurnBegan) for event in step.events)), None)


def closing_step(history: History) -> int | None:
    """The index of the step that ended the fight, if it is over."""
    latest_first = reversed(range(history.position if history.fight.phase == "ended" else 0))
    return next((at for at in latest_first if any(isinstance(one, e.Ended) for one in history.steps[at].events)), None)


def passages(history: History, known: Fight, words: Mapping[str, str]) -> Iterator[Passage]:
    """From the latest step back to the start, but never what the GM did to prepare.

    `known` is the redacted fight, and `words` are the game's `condition_words`.
    """
    steps, position, start = history.steps, history.position, opening_step(history)
    end = closing_step(history)
    # In a fight that has not started, whoever has left was only part of the preparation.
    never_seen = known.roster.keys() - set(known.order) if start is None else set()
    for index in reversed(range(start or 0, position)):
        if history.amended(index, position):
            continue
        events = [event for event in known_events(steps[index]) if never_seen.isdisjoint(e.involved(event)[:1])]
        if steps[history.origin(index)].implies("by"):
            # The tally puts plain damage down to whoever is acting, but nobody said that it was theirs.
            events = [replace(event, other=None) if isinstance(event, e.Damaged) else event for event in events]
        never_seen.update(_hidden_unnoticed(steps[index].events))
        opening = [Beat(_OPENING)] if start is not None and history.origin(index) == start else []
        rounds = [event.round for event in steps[index].events if isinstance(event, e.TurnBegan)]
        is_after_the_end = end is not None and index > end
        if is_after_the_end:
            newcomers = {event.combatant.id for event in events if isinstance(event, e.Joined)}
            events = [event for event in events if newcomers.isdisjoint(e.involved(event)[:1])]
        narrator = _Narrator(known, events, start is not None, words, partial(_as_it_was_given, history, index))
        yield Passage(opening + narrator.tell(), max(rounds, default=None), is_after_the_end)


def _as_it_was_given(history: History, index: int, cleared: e.ConditionCleared) -> Condition:
    """The condition that the step at that index clears."""
    for earlier in reversed(range(index + 1)):
        for event in history.steps[earlier].events:
            match event:
                case e.ConditionSet(cleared.who, given) if given.name == cleared.name and event.audience == "all":
                    return given
                case e.Joined(bearer) if bearer.id == cleared.who:
                    return bearer.named(cleared.name) or Condition(cleared.name)
    return Condition(cleared.name)


def _hidden_unnoticed(events: Sequence[e.Event]) -> Iterator[int]:
    """Those who were hidden before they had acted or been attacked, so that not even their coming is told."""
    return (event.who for event in events if isinstance(event, e.Changed) and event.hidden and event.audience == "gm")


class _Narrator:
    def __init__(
        self,
        fight: Fight,
        events: Sequence[e.Event],
        has_started: bool,
        words: Mapping[str, str],
        as_it_was_given: Callable[[e.ConditionCleared], Condition],
    ) -> None:
        self._words, self._as_it_was_given = words, as_it_was_given
        events = with_whole_blows(events)
        self._fight, self._events, self._has_started = fight, events, has_started
        self._exchanges = Exchanges(events)
        self._beats: list[Beat] = []
        self._beats_of_checks: dict[int, Beat] = {}
        """By the check's identity. A blow that came of a check is told in its place."""
        self._causes: list[tuple[Beat, e.Event]] = []

    def tell(self) -> list[Beat]:
        events = self._events
        joined = [self._fight[event.combatant.id] for event in events if isinstance(event, e.Joined)]
        if joined and self._has_started:
            self._say(f"{named(joined, 4)} {'joins' if len(joined) == 1 else 'join'} the fight.")
            events = [event for event in events if e.involved(event)[:1] not in ([new.id] for new in joined)]
        if shown := [self._fight[one.who] for one in events if isinstance(one, e.Changed) and one.hidden is False]:
            self._say(f"{named(shown, 4)} {'appears' if len(shown) == 1 else 'appear'}!", tone_for(shown[0], True))
        for event in events:
            last = self._beats[-1] if self._beats else None
            self._hear(event)
            if self._beats and self._beats[-1] is not last:
                self._causes.append((self._beats[-1], event))
        return self._beats

    def _say(self, text: str, tone: Tone = "plain") -> None:
        self._beats.append(Beat(text, tone))

    def _name(self, who: int | None) -> str:
        return "" if who is None else self._fight[who].name

    def _hear(self, event: e.Event) -> None:
        match event:
            case e.Checked() if any(event is check for check in self._exchanges.checks):
                self._check(event)
            case e.Damaged():
                self._damage(event)
            case e.Changed():
                self._change(event)
            case e.Healed(who, _, before, after) if after > before:
                amount = f" {after - before}" if event.audience == "all" else ""
                self._say(f"{self._name(who)} heals{amount}.", tone_for(self._fight[who], True))
            case e.ConditionSet(who, condition, ticked=False):
                self._say(condition_begins(self._words, self._name(who), condition))
            case e.ConditionCleared(who) if self._fight[who].up:
                self._say(condition_ends(self._words, self._name(who), self._as_it_was_given(event)))
            case e.UseDieSet(who, what, die, roll) if die and roll and loses_a_step(event):
                text = f"{self._name(who)}'s {spoken(what)}: {f'down to {die}' if die.sides else 'spent'}."
                self._beats.append(Beat(text, "bad", "wear"))
            case e.Offered(who, name, taken=True):
                self._say(f"{self._name(who)} uses {title(name)}.")
            case e.Delayed(who):
                self._say(f"{self._name(who)} waits.")
            case e.Gained(who) | e.Advanced(who):
                text, is_loot = remark_text(self._fight, event), isinstance(event, e.Gained)
                self._beats.append(Beat(text, "good", "loot" if is_loot else "level", self._fight[who], gain=event))
            case e.Told() | e.CalledFor() | e.Drained():
                self._say(remark_text(self._fight, event))
            case e.Ended(result):
                self._beats.append(Beat(*_RESULTS[result], "result"))

    def _check(self, check: e.Checked) -> None:
        name, tone = self._name(check.who), tone_for(self._fight[check.who], check.passed)
        if attempt := attempt_of(check):
            attacker, target, lands, _ = attempt
            text = f"{self._name(attacker) or 'Something'} {'hits' if lands else 'misses'} {self._name(target)}."
            if lands or target is None:
                self._say(text, tone if lands else "plain")
            else:
                by = None if attacker is None else self._fight[attacker]
                self._beats.append(Beat(text, "plain", "miss", self._fight[target], attacker=by))
        elif check.kind == "save":
            against = f" against {spoken(check.what)}" if check.what else ""
            self._say(f"{name} {'saves' if check.passed else 'fails to save'}{against}.", tone)
        else:
            what = check.what or check.score_name
            self._say(
                f"{name} {'passes' if check.passed else 'fails'} a roll{f' for {spoken(what)}' if what else ''}.", tone
            )
        self._beats_of_checks[id(check)] = self._beats[-1]

    def _damage(self, blow: e.Damaged) -> None:
        target, dealt, critical, is_attack = self._fight[blow.who], blow.amount - blow.stopped, False, not blow.what
        check = self._exchanges.attack_behind(blow)
        attempt = attempt_of(check) if check else None
        is_its_outcome = attempt is not None and attempt.target == blow.who
        grazes = is_its_outcome and attempt is not None and not attempt.lands
        if grazes and not dealt:
            return
        if attempt and is_its_outcome and self._take_back(check):
            critical, is_attack = attempt.lands and attempt.critical, True
        dealer = None if blow.other in (None, blow.who) else self._fight[blow.other or 0]
        means = f" ({spoken(blow.what)})" if blow.what not in ("", "attack") else ""
        if dealer and is_attack:
            hits = "grazes" if grazes else "lands a critical hit on" if critical else "hits"
            harm = f" for {dealt}" if dealt else ", but does no harm"
            text = f"{dealer.name} {hits} {target.name}{harm}{'' if dealer.is_character else means}."
        else:
            source = f" from {dealer.name}{means}" if dealer else means
            saving = "" if is_its_outcome else self._take_save(blow)
            text = f"{target.name} {saving}takes {dealt or 'no damage'}{source}."
        # The damage of a hit does not come of the save against what the hit carries.
        if (save := self._exchanges.save_against(blow)) and (beat := self._beats_of_checks.get(id(save))):
            self._take_back(save)
            text = f"{text} {beat.text}"
        self._beats.append(Beat(text, tone_for(target, False) if dealt else "plain", "blow", target, dealt, critical))

    def _take_save(self, blow: e.Damaged) -> str:
        """The words for a save against this blow, which then has no beat of its own."""
        if (save := self._exchanges.save_against(blow)) and self._take_back(save):
            return "saves and " if save.passed else "fails to save and "
        return ""

    def _take_back(self, check: e.Checked | None) -> bool:
        """Drop the check's own beat. False if an earlier blow has taken its place already."""
        if beat := self._beats_of_checks.pop(id(check), None):
            self._beats = [other for other in self._beats if other is not beat]
        return beat is not None

    def _change(self, change: e.Changed) -> None:
        combatant = self._fight[change.who]
        if change.side:
            side = "the party" if change.side == "party" else "the foes"
            tone: Tone = "good" if change.side == "party" else "bad"
            text = f"{combatant.name} now fights for {side}."
            self._beats.append(Beat(text, tone, "defection", combatant, old_side=opposite(change.side)))
        if not change.status:
            return
        text, tone = f"{combatant.name} {_STATUSES[change.status]}.", tone_for(combatant, change.status == "up")
        lead = self._take_lead_up(combatant) if change.status in ("down", "dead") else []
        text = " ".join([*(beat.text for beat in lead), text])
        first = lead[0] if lead else Beat("")
        self._beats.append(first._replace(text=text, tone=tone, target=combatant, status=change.status))

    def _take_lead_up(self, fallen: Combatant) -> list[Beat]:
        """The blow that felled them and what was said of them since, so that one beat keeps it all in order."""
        causes = {id(beat): event for beat, event in self._causes}
        start = len(self._beats)
        for index, beat in reversed(list(enumerate(self._beats))):
            cause = causes.get(id(beat))
            if beat.status or beat.kind not in ("blow", "other") or not cause or e.involved(cause)[:1] != [fallen.id]:
                break
            if beat.kind == "blow" or isinstance(cause, e.Told):
                start = index
            if beat.kind == "blow":
                break
        lead, self._beats = self._beats[start:], self._beats[:start]
        return lead

"""What events did to each combatant, in as few words as will do."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.steps import Step
from pf_tracker.game.ruleset import Game
from pf_tracker.text import listed, slug
from pf_tracker.views.cues import cue_words
from pf_tracker.views.events import Remark, is_secret, loses_a_step, remark_text
from pf_tracker.views.exchanges import Exchanges
from pf_tracker.views.log.working import Working, edit_text, verdict
from pf_tracker.views.state import condition_text

Effect = (
    e.Damaged | e.Healed | e.Changed | e.Edited | e.ConditionSet | e.ConditionCleared | e.UseDieSet | e.ResourceSet
    | e.Left | e.Delayed
)  # fmt: skip

_MOST_NAMED = 8
_DEALS = ("buy", "sell", "give", "drop", "award")
"""The verbs whose own sentences say more than the numbers that they change."""


def what_changed(game: Game, fight: Fight, step: Step) -> str:
    """One line that names everything that a step changed. `fight` is as the step left it."""
    if step.verb in _DEALS:
        return " ".join(remark_text(fight, event) for event in step.events if isinstance(event, Remark))
    if loot := [event for event in step.events if isinstance(event, e.Gained)]:
        return " ".join(remark_text(fight, gained) for gained in loot)
    effects = Effects(game, fight, step)
    by_combatant: dict[int, list[Effect]] = {}
    for event in step.events:
        if isinstance(event, Effect) and effects.is_news(event):
            by_combatant.setdefault(event.who, []).append(event)
    alike: dict[str, list[str]] = {}
    for who, events in by_combatant.items():
        alike.setdefault(effects.text(who, events), []).append(fight[who].name)
    changes = [f"{listed(names, _MOST_NAMED)} {text}" for text, names in alike.items()]
    changes += [arrivals(fight, effects.joined)] if effects.joined else []
    changes += [f"Cue due: {cue_words(fight, fight.cues[cue.id])}" for cue in _cues_due(fight, step)]
    return " ".join(filter(None, (_how_it_went(game, fight, step), " · ".join(changes))))


def _cues_due(fight: Fight, step: Step) -> Iterator[e.CueDue]:
    return (event for event in step.events if isinstance(event, e.CueDue) and event.id in fight.due)


def _how_it_went(game: Game, fight: Fight, step: Step) -> str:
    """The verdict of its checks, if they agree and nothing greater came of it, and what was last said of anyone."""
    checks = [check for check in Exchanges(step.events).checks if check.kind != "initiative"]
    has_greater_news = any(isinstance(event, e.Damaged | e.Ended) for event in step.events)
    if len({verdict(check) for check in checks}) != 1 or has_greater_news:
        return ""
    told = [event for event in step.events if isinstance(event, Remark) and len(e.involved(event)) == 1]
    remarks = Working(game, fight, step).lines(told[-1]) if told else []
    return " ".join([_unasked_for(fight, step, checks) + verdict(checks[0]), *(line.text for line in remarks)])


def _unasked_for(fight: Fight, step: Step, checks: Sequence[e.Checked]) -> str:
    """Whose rolls these were, if they came of a turn passing, since the command then says nothing of them."""
    if not any(isinstance(event, e.TurnBegan) for event in step.events):
        return ""
    names = listed(dict.fromkeys(fight[check.who].name for check in checks), _MOST_NAMED)
    purposes = ", ".join(dict.fromkeys(check.what for check in checks if check.what))
    return f"{names} ({purposes}): " if purposes else f"{names}: "


def arrivals(fight: Fight, joined: Sequence[Combatant]) -> str:
    packs = Counter(combatant.kind for combatant in joined if combatant.kind)
    names = dict.fromkeys(
        f"{newcomer.kind} ×{packs[newcomer.kind]}" if packs[newcomer.kind] > 1 else fight[newcomer.id].name
        for newcomer in joined
    )
    are_allies = all(newcomer.side == "party" and not newcomer.is_character for newcomer in joined)
    hidden = ", hidden" * all(newcomer.hidden for newcomer in joined)
    return f"{listed(names, _MOST_NAMED)} {'joins' if len(joined) == 1 else 'join'}{' the party' * are_allies}{hidden}"


class Effects:
    """Puts one step's effects into words. `fight` is as the step left it."""

    def __init__(self, game: Game, fight: Fight, step: Step) -> None:
        self.game, self.fight = game, fight
        self.joined = [event.combatant for event in step.events if isinstance(event, e.Joined)]
        self._newcomers = {combatant.id for combatant in self.joined}
        self._edited = {(event.who, slug(event.what)) for event in step.events if isinstance(event, e.Edited)}
        self._turns = {event.who for event in step.events if isinstance(event, e.TurnBegan)}
        self._explained = {(event.who, event.explains) for event in step.events if isinstance(event, e.Told)}
        self._explained |= {(event.who, event.currency) for event in step.events if isinstance(event, e.Gained)}

    def is_news(self, event: Effect) -> bool:
        """Upkeep is not, nor is what another event of the step says better."""
        match event:
            case e.ConditionSet(ticked=True):
                return False
            case e.UseDieSet(who, name, die, roll):
                holds = roll is not None and not loses_a_step(event)
                is_explained = roll is None and (who, name) in self._explained
                return die is not None and not holds and not is_explained and not self._is_told(who, name)
            case e.ResourceSet(who, name, gauge):
                is_upkeep = gauge is None or (who in self._turns and gauge.value == gauge.full)
                return not is_upkeep and not self._is_told(who, name)
            case e.Left(who):
                return who not in self._newcomers
            case e.Changed():
                return any(self._changes(event))
        return True

    def is_explained(self, event: e.ResourceSet) -> bool:
        """Whether the rules tell of the same thing in their own words, as in `uses its breath`."""
        return (event.who, event.name) in self._explained

    def _is_told(self, who: int, name: str) -> bool:
        return who in self._newcomers or (who, slug(name)) in self._edited

    def text(self, who: int, events: Sequence[Effect]) -> str:
        """To follow their name. HP and status come first, and of each other thing only how it was left."""
        latest: dict[object, str] = {}
        for event in events:
            match event:
                case e.Changed():
                    latest.update(self._changes(event))
                case e.Edited(what="name"):
                    latest["name"] = f"renamed from {event.before}"
                case e.Edited(what=what):
                    latest["edited", what] = edit_text(event)
                case e.ConditionSet(_, condition):
                    latest["condition", condition.name] = condition_text(condition)
                case e.ConditionCleared(_, name):
                    latest["condition", name] = f"no longer {name}{' (secret)' * is_secret(event)}"
                case e.UseDieSet(_, name, die) if die:
                    latest["die", name] = f"{name} → {die}" if die.sides else f"{name} spent"
                case e.ResourceSet(_, name, gauge) if gauge:
                    latest["resource", name] = self.game.presentation.meter(name, gauge).text
                case e.Left():
                    latest["left"] = "is removed"
                case e.Delayed():
                    latest["delayed"] = "delays"
        health = self._health(self.fight[who], events, latest.pop("status", ""))
        return ", ".join(filter(None, (health, *latest.values())))

    def _health(self, combatant: Combatant, events: Sequence[Effect], status: str) -> str:
        changes = [event for event in events if isinstance(event, e.Damaged | e.Healed)]
        if not changes:
            return status
        change, hp = sum(event.after - event.before for event in changes), changes[-1].after
        blows = [event for event in changes if isinstance(event, e.Damaged)]
        left = status if status and not hp else f"{hp}/{max(hp, combatant.max_hp)}{status and f', {status}'}"
        if absorbed := sum(blow.absorbed for blow in blows):
            return f"{f'{change:+} and ' if change else ''}-{absorbed} temp → {left}"
        if change or not blows or len(blows) < len(changes):
            return f"{change:+} → {left}"
        if not hp:
            return f"hit again, {left}"
        return f"{'immune' if all(blow.immune for blow in blows) else 'no damage'}, {left}"

    def _changes(self, event: e.Changed) -> Iterator[tuple[str, str]]:
        shown, combatant = self.game.presentation, self.fight[event.who]
        if event.status:
            word = shown.status_word(combatant) if combatant.status == event.status else event.status
            yield "status", word.upper()
        if event.side:
            yield "side", f"now with the {event.side}"
        if event.benched is not None:
            yield "benched", "sits out" if event.benched else "is back in"
        if event.hidden is not None:
            yield "hidden", "hidden" if event.hidden else "revealed"
        numbers = {
            "hp": ("HP", None if event.status else event.hp),
            "max_hp": ("max HP", event.max_hp),
            "temp_hp": ("temp HP", event.temp_hp),
            "ap": (shown.armor_name, event.ap),
        }
        for name, (label, value) in numbers.items():
            if value is not None and not self._is_told(event.who, name):
                yield name, f"{label} → {value}"

"""What the players may not know, and a fight with that taken out."""

from collections.abc import Iterator

from attrs import evolve as replace

from pf_tracker.dice import Ask
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.steps import Step

_TAKEN = (
    e.Joined, e.Changed, e.Delayed, e.Ended, e.Checked, e.Damaged, e.Healed, e.ConditionSet, e.ConditionCleared,
    e.UseDieSet, e.ResourceSet, e.Offered, e.Told, e.CalledFor, e.Gained, e.Drained, e.Advanced, e.Dropped,
)  # fmt: skip
"""No other kind of event reaches the players, whatever its audience."""


def known_events(step: Step) -> list[e.Event]:
    """The events that the players know of, less the particulars of those that they know only partly."""
    known = (event for event in step.events if event.audience in e.PLAYERS_KNOW and isinstance(event, _TAKEN))
    return [_as_it_looks(event) for event in known]


def _as_it_looks(event: e.Event) -> e.Event:
    match event:
        case e.Checked() | e.Damaged() | e.Offered() if event.audience == "partly":
            return replace(event, what="", other=None)
        case e.Ended() if event.looks_like:
            return replace(event, result=event.looks_like, looks_like=None)
    return event


def redacted(fight: Fight) -> Fight:
    """The fight as the players know it: no hidden combatant, secret condition, note, cue or treasure.

    The rules can be asked about it, and what they offer or refuse gives nothing away. It still holds the foes'
    sheets and HP, which only `shows_numbers` may let out. Whoever was seen and then hidden is as they last saw them.
    """
    known = fight.copy()
    known.order = [who for who in fight.order if not fight[who].hidden]
    known.delayed = tuple(who for who in fight.delayed if not fight[who].hidden)
    known.cues, known.due, known.notes, known.treasure, known.taken_from_earlier = {}, (), (), (), ()
    known.result = fight.result_as_seen
    if fight.active not in known.order:
        known.active = None
    known.roster |= {who: as_seen for who, as_seen in fight.last_seen.items() if fight[who].hidden}
    for who, name in _alone_on_show(fight):
        known.roster[who] = known[who].but(name=name)
    known.roster |= {
        who: one.but(side=side) for who, one in known.roster.items() if (side := known.known_side(one)) != one.side
    }
    known.roster = {who: without_secrets(combatant) for who, combatant in known.roster.items()}
    return known


def without_secrets(combatant: Combatant) -> Combatant:
    """Less the GM's notes and secret conditions. `ap` still has what those add, which `players_sheet` takes off."""
    if not combatant.notes and not any(condition.secret for condition in combatant.conditions):
        return combatant
    conditions = tuple(condition for condition in combatant.conditions if not condition.secret)
    return combatant.but(notes=(), conditions=conditions)


def _alone_on_show(fight: Fight) -> Iterator[tuple[int, str]]:
    """The only one of a pack on show has no number, which would give the rest away."""
    for kind in {combatant.kind for combatant in fight.roster.values() if combatant.hidden}:
        shown = [member for member in fight.roster.values() if member.kind == kind and _is_known(fight, member)]
        if len(shown) == 1 and shown[0].is_numbered:
            yield shown[0].id, kind


def _is_known(fight: Fight, combatant: Combatant) -> bool:
    return not combatant.hidden or combatant.id in fight.seen


def shows_numbers(combatant: Combatant) -> bool:
    """Whether the players may know their HP and what they have left."""
    return combatant.by_player


def ask_for_players(fight: Fight, ask: Ask, on_show: bool) -> Ask | None:
    """A roll as its roller may be told of it, or None if they must not know of it.

    One against someone hidden, or in a fight that is not on show, says neither what it is for nor what it needs.
    """
    if ask.secret or ask.who is None or fight[ask.who].hidden:
        return None
    ask = ask._replace(edges=())
    if not (on_show or ask.kind == "initiative") or _may_be_against_the_hidden(fight, ask):
        return ask._replace(what="", other=None, judge=None, note="")
    return ask


def _may_be_against_the_hidden(fight: Fight, ask: Ask) -> bool:
    """A save need not name an opponent if the danger comes from the roller's own side."""
    if ask.other is not None:
        return fight[ask.other].hidden
    return ask.kind == "save" and any(member.hidden for member in fight.present("party"))

"""Who may know of an event, going by the fight as it stands when the event happens."""

from pf_tracker.fight import events as e
from pf_tracker.fight.model import Fight


def audience_of(fight: Fight, event: e.Event, has_unseen_cause: bool) -> e.Audience:
    """A kind of event that is not named here is the GM's alone.

    `has_unseen_cause` says that someone hidden set it off, though the event may not name them.
    """
    match event:
        case e.Joined(combatant):
            return _all_if(not combatant.hidden)
        case e.Ended() | e.Told(who=None):
            return "all"
        case e.Changed(who, hidden=bool(hides)):
            return _all_if(not hides or who in fight.seen)
        case e.ConditionSet(_, condition) if condition.secret:
            return "secret"
        case e.Changed(who) | e.ConditionSet(who) | e.ConditionCleared(who) | e.Delayed(who):
            return _all_if(not fight[who].hidden)
        case e.UseDieSet(who) | e.ResourceSet(who) | e.Gained(who) | e.Advanced(who) | e.Drained(who) | e.Dropped(who):
            return _all_if(fight[who].by_player and not fight[who].hidden)
        case e.Healed(who) if not fight[who].hidden:
            return "all" if fight[who].by_player else "partly"
        case e.Checked(kind="initiative"):
            return "gm"
        case e.Checked(who, kind="check") if not fight[who].by_player:
            return "gm"
        case e.Checked(kind="attack" | "check", other=int(other)) if fight[other].hidden:
            return "gm"
        case e.Checked() | e.Damaged() | e.Offered() if not fight[event.who].hidden:
            is_from_hiding = has_unseen_cause if event.other is None else fight[event.other].hidden
            return "partly" if is_from_hiding else "all"
        case e.Told(who=int(who)) | e.CalledFor(who) if not fight[who].hidden:
            if event.other is not None:
                return _all_if(not fight[event.other].hidden)
            # What is said of a foe alone comes of its sheet, and what an unseen attack causes may name that attack.
            return _all_if(fight[who].by_player and (isinstance(event, e.CalledFor) or not has_unseen_cause))
    return "gm"


def _all_if(is_seen: bool) -> e.Audience:
    return "all" if is_seen else "gm"

"""What a step that is decided again keeps from the time before, besides its dice."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import Factory, define

from pf_tracker.fight import events as e
from pf_tracker.fight.cues import Cue, text_with
from pf_tracker.fight.model import Combatant, Find
from pf_tracker.fight.notebook import NOTE
from pf_tracker.fight.steps import Step
from pf_tracker.records import Table

READ = "read"
"""Among a step's arguments: the stat blocks, encounters and party files that it read."""


class Turn(NamedTuple):
    """A turn as it was once taken."""

    round: int
    who: int
    missed: tuple[int, ...]
    """Those who were passed over to reach it."""


@define(eq=False, repr=False)
class Precedent:
    read: Mapping[str, Table] = Factory(dict)
    ids: dict[str, deque[int]] = Factory(dict)
    """Those that it gave out, by the kind of thing that got them. Later steps rely on them."""
    joined: Mapping[int, Combatant] = Factory(dict)
    aims: Mapping[int, int] = Factory(dict)
    """Whom each attacker went for first."""
    names: Mapping[str, int] = Factory(dict)
    """Who was called what at the time."""
    written: tuple[e.Noted | e.CueSet, ...] = ()
    """Its notes and cues, which stay with those whom they named."""
    pins: deque[str] = Factory(deque)
    """The ids of the notes that it pinned, by which later steps cross them off."""
    finds: tuple[Find, ...] = ()
    """What it put in the treasure, which later fights take by id."""
    first_words: str = ""
    """What the note that it wrote said at first, by which later steps pin it."""
    spare_ids: Iterator[int] = Factory(lambda: iter(()))
    """Ids that no later step uses."""
    is_reworded: bool = False
    reminders: frozenset[str] = frozenset()
    """The conditions that it applied without a house rule, as older releases did. They stay so."""
    is_inherited: bool = False
    """An older release recorded it."""
    is_as_typed: bool = True
    """False for a step that is only decided again. Its words stand even if a fix has left one with nothing to do."""

    @classmethod
    def of(cls, step: Step) -> "Precedent":
        ids, joined = defaultdict[str, deque[int]](deque), {}
        for event in step.events:
            if isinstance(event, e.Joined):
                joined[event.combatant.id] = event.combatant
                ids[kind_of(event.combatant)].append(event.combatant.id)
            elif isinstance(event, e.CueSet):
                ids[cue_kind(event.cue)].append(event.cue.id)
        written = tuple(event for event in step.events if isinstance(event, e.Noted | e.CueSet))
        read = (step.arguments or {}).get(READ)
        applied = (event.condition for event in step.events if isinstance(event, e.ConditionSet) and not event.ticked)
        reminders = frozenset(condition.name for condition in applied if not condition.effect)
        read = read if isinstance(read, dict) else {}
        return cls(
            read,
            dict(ids),
            joined,
            aims_in(step),
            written=written,
            pins=deque(filter(None, (note.pin or note.former_pin for note in written if isinstance(note, e.Noted)))),
            finds=tuple(event.find for event in step.events if isinstance(event, e.Stashed)),
            first_words=_first_words(step),
            reminders=reminders,
            is_inherited=step.inherited,
            is_as_typed=False,
        )

    def id_for(self, kind: str) -> int | None:
        """A cue that is reworded by itself is still the one that later steps took."""
        if self.is_reworded and not self.joined and len(self.ids) == 1 and kind.startswith("cue "):
            (kind,) = self.ids
        return ids.popleft() if (ids := self.ids.get(kind)) else next(self.spare_ids, None)

    def stand_in(self, kind: str) -> None:
        """A step that brought one kind, and is reworded to bring another, was only wrong about who they were."""
        bodies = {kind_of(combatant) for combatant in self.joined.values() if not combatant.part_of}
        if self.is_reworded and len(bodies) == 1 and kind not in self.ids:
            self.ids[kind] = self.ids.pop(bodies.pop(), deque())


def _first_words(step: Step) -> str:
    notes = (event for event in step.events if isinstance(event, e.Noted) and step.verb == NOTE)
    return next((note.first_words or note.text for note in notes), "")


def kind_of(combatant: Combatant) -> str:
    return f"joined {(combatant.kind or combatant.name).casefold()}"


def cue_kind(cue: Cue) -> str:
    """A list in it may be longer or shorter from one time to the next, so only the first to have joined counts."""
    named = [mention.who for mention in cue.mentions]
    words = text_with(cue, dict.fromkeys(named, "")).replace(",", " ").split()
    return f"cue {cue.who} {cue.moment} {cue.number} {min(named, default=0)} {words}"


def aims_in(step: Step) -> dict[int, int]:
    aims: dict[int, int] = {}
    for event in step.events:
        match event:
            case e.Checked(who, kind="attack", other=int(target)):
                aims.setdefault(who, target)
            case e.Checked(who, kind="defense", other=int(attacker)) | e.Damaged(who, other=int(attacker)):
                aims.setdefault(attacker, who)
    return aims

"""What the GM meant to remember: cues that are due, monsters' traits as they matter, and the random encounter roll."""

from time import monotonic

from pf_tracker.commands.verbs.cue_verbs import due_options, obstacle
from pf_tracker.fight.events import TimerRanOut
from pf_tracker.fight.steps import Step
from pf_tracker.game.clock import WANDER_EVERY
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.monsters.stat_blocks import traits_that_matter
from pf_tracker.storage.disk import Stamp
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.screens.tracker import Tracker
from pf_tracker.ui.toolkit.rows import Row, Run, Span
from pf_tracker.ui.widgets.bar import Notice

_MOST_TRAITS = 2


class Reminders(Feature):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._quiet_since, self._roll_is_due = monotonic(), False
        self._tried_after: Step | None = None
        self._tried_with: dict[str, Stamp] | None = None
        self._blocked = ""

    def verbs(self) -> list[Verb]:
        return [screen_verb("dismiss", "G", "Skip the cue that is due", lambda: self.tracker.run("cue skip"))]

    def badge(self) -> Row:
        """The notice gives way to a command being typed, and this does not."""
        return [Span(" CUE ", "odd strong chosen", Run("cue"))] if self.session.fight.due else []

    def notices(self) -> list[Notice]:
        fight, last = self.session.fight, self.session.history.last
        notices = [self._cue_notice(due_options(fight))] if fight.due else []
        if ran_out := [event.name for event in (last.events if last else ()) if isinstance(event, TimerRanOut)]:
            notices.append(Notice([Span("» Time is up: ", "odd strong")], ", ".join(ran_out)))
        for monster, trait in list(traits_that_matter(fight, last.events if last else ()))[:_MOST_TRAITS]:
            lead = [Span(f"» {monster.name}: ", "odd strong")]
            notices.append(Notice(lead, ". ".join(filter(None, [trait.name, trait.text]))))
        return notices

    def _cue_notice(self, due: list[Option]) -> Notice:
        """A cue that cannot be taken says why, and has only the key that skips it."""
        key, blocked = self.tracker.keymap.name_of, self._obstacle()
        verb, more = "dismiss" if blocked else "cue", f"  +{len(due) - 1} more" if len(due) > 1 else ""
        lead = [Span(f" {key(verb)} ", "key chosen", Run(verb)), Span(f" CUE {due[0].note}: ", "odd strong", Run(verb))]
        skip = [
            Span(f"{more}  ", "odd"),
            Span(key("dismiss"), "key", Run("dismiss")),
            Span(" skip", "dim", Run("dismiss")),
        ]
        return Notice(lead, f"{due[0].label}. {blocked}" if blocked else due[0].label, skip)

    def _obstacle(self) -> str:
        """It is tried again after a step or a reading of the content. One due after the end is for the next fight."""
        fight, last, stamps = self.session.fight, self.session.history.last, self.session.library.stamps
        if self._tried_after is not last or self._tried_with is not stamps:
            self._tried_after, self._tried_with = last, stamps
            self._blocked = "" if fight.phase == "ended" else obstacle(self.session, fight, fight.cues[fight.due[0]])
        return self._blocked

    def unasked_offers(self) -> list[Option]:
        return [Option("Random encounter", "wander", self.session.fight.wandering_table)] if self._roll_is_due else []

    def fight_changed(self, step: Step | None) -> None:
        if step and step.verb == "wander":
            self._quiet_since = monotonic()
        self._watch_the_quiet()

    def tick(self) -> None:
        was_due = self._roll_is_due
        self._watch_the_quiet()
        if self._roll_is_due != was_due:
            self.tracker.redraw()

    def _watch_the_quiet(self) -> None:
        fight, now = self.session.fight, monotonic()
        is_fighting = fight.phase == "running" or (fight.phase == "setup" and fight.standing("foes"))
        if is_fighting or not fight.standing("party"):
            self._quiet_since = now
        interval = 60 * int(fight.settings.get(WANDER_EVERY, 0))
        self._roll_is_due = 0 < interval <= now - self._quiet_since

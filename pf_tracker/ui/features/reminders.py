"""What the GM meant to remember: cues that are due, monsters' traits as they matter, and the random encounter roll."""

from time import monotonic

from attrs import evolve as replace

from pf_tracker.commands.language.grammar import Parser
from pf_tracker.commands.session import opening
from pf_tracker.commands.session.session import Session
from pf_tracker.commands.verbs.cue_verbs import due_options
from pf_tracker.errors import Refused
from pf_tracker.fight.events import CueClosed, CueDue, CueSet, TimerRanOut
from pf_tracker.fight.steps import Step
from pf_tracker.game.clock import WANDER_EVERY
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.monsters.stat_blocks import traits_that_matter
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.screens.question import take_up
from pf_tracker.ui.screens.tracker import Tracker
from pf_tracker.ui.toolkit.rows import Row, Run, Span
from pf_tracker.ui.widgets.bar import Notice
from pf_tracker.views.cues import cue_words

_MOST_TRAITS = 2


class Reminders(Feature):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._quiet_since, self._roll_is_due = monotonic(), False

    def verbs(self) -> list[Verb]:
        return [screen_verb("dismiss", "G", "Skip the cue that is due", lambda: self.tracker.run("cue skip"))]

    def badge(self) -> Row:
        """The notice gives way to a command being typed, and this does not."""
        return [Span(" CUE ", "odd strong chosen", Run("cue"))] if self.session.fight.due else []

    def notices(self) -> list[Notice]:
        fight, last, key = self.session.fight, self.session.history.last, self.tracker.keymap.name_of
        notices = []
        if due := due_options(fight):
            take, more = Run("cue"), f"  +{len(due) - 1} more" if len(due) > 1 else ""
            lead = [Span(f" {key('cue')} ", "key chosen", take), Span(f" CUE {due[0].note}: ", "odd strong", take)]
            skip = [
                Span(f"{more}  ", "odd"),
                Span(key("dismiss"), "key", Run("dismiss")),
                Span(" skip", "dim", Run("dismiss")),
            ]
            notices.append(Notice(lead, due[0].label, skip))
        if ran_out := [event.name for event in (last.events if last else ()) if isinstance(event, TimerRanOut)]:
            notices.append(Notice([Span("» Time is up: ", "odd strong")], ", ".join(ran_out)))
        for monster, trait in list(traits_that_matter(fight, last.events if last else ()))[:_MOST_TRAITS]:
            lead = [Span(f"» {monster.name}: ", "odd strong")]
            notices.append(Notice(lead, ". ".join(filter(None, [trait.name, trait.text]))))
        return notices

    def takes_over(self, parser: Parser) -> bool:
        """Foes that a table gave after the fight's end are the next fight. Any others that are due go there too."""
        session, fight = self.session, self.session.fight
        if parser.verb.name != "cue" or fight.phase != "ended" or session.file.header.branch_of:
            return False
        command = parser.parse()
        rolled = [fight.cues[due] for due in fight.due if fight.cues[due].moment == "rolled"]
        if not rolled or "how" in command.arguments or command.arguments.get("id", fight.due[0]) != rolled[0].id:
            return False
        if command.faces:
            raise Refused("This fight has ended. Begin the next with `new` to give the foes' dice.")

        def with_the_foes() -> Session:
            following = opening.new_fight(session.campaign, session.game.id, at_hand=session.file)
            with following.saving():
                for cue in rolled[1:]:
                    still_due = replace(cue, id=following.fight.last_id + 1)
                    following.file.add(Step("(rolled after the last fight)", (CueSet(still_due), CueDue(still_due.id))))
                following.take(following.parser(rolled[0].text).parse(), following.dice, by_a_cue=True)
            with session.saving():
                taken = (CueClosed(cue.id, cue_words(fight, cue), taken=True) for cue in rolled)
                session.file.add(Step(f"(the foes went on to {following.file.header.name})", tuple(taken)))
            return following

        self.tracker.composer.close()
        self.try_to_save()
        take_up(self.tracker.stack, with_the_foes)
        return True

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

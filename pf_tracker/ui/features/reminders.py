"""What the GM meant to remember: cues that are due, and monsters' traits at the moment that they matter."""

from pf_tracker.commands.verbs.cue_verbs import due_options
from pf_tracker.game.verbs import Verb
from pf_tracker.monsters.stat_blocks import traits_that_matter
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.toolkit.rows import Row, Run, Span
from pf_tracker.ui.widgets.bar import Notice

_MOST_TRAITS = 2


class Reminders(Feature):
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
        for monster, trait in list(traits_that_matter(fight, last.events if last else ()))[:_MOST_TRAITS]:
            lead = [Span(f"» {monster.name}: ", "odd strong")]
            notices.append(Notice(lead, ". ".join(filter(None, [trait.name, trait.text]))))
        return notices

"""Every command that changes a fight."""

from collections.abc import Iterable

from pf_tracker.campaign.library import Library
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.verbs.content_verbs import content_verbs
from pf_tracker.commands.verbs.cue_verbs import cue_verbs
from pf_tracker.commands.verbs.fight_verbs import fight_verbs
from pf_tracker.commands.verbs.table_verbs import table_verbs
from pf_tracker.commands.verbs.time_verbs import time_verbs
from pf_tracker.commands.verbs.treasure_verbs import treasure_verbs
from pf_tracker.game.verbs import Verb


class StepLanguage(Language):
    """It needs only a game's content, so the forecast can speak it with no fight open."""

    def __init__(self, library: Library) -> None:
        self.library, self.game = library, library.game

    def declared_verbs(self) -> Iterable[Verb]:
        shared = [
            *fight_verbs(self.game),
            *content_verbs(self.library, self),
            *cue_verbs(self),
            *treasure_verbs(self.game.rules.currency),
        ]
        return [*shared, *table_verbs(self.library), *time_verbs(self.library), *self.game.rules.verbs()]

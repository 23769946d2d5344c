"""Every command that changes a fight."""

from collections.abc import Iterable, Sequence

from pf_tracker.campaign.library import Library
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.verbs.content_verbs import content_verbs
from pf_tracker.commands.verbs.cue_verbs import cue_verbs
from pf_tracker.commands.verbs.fight_verbs import fight_verbs
from pf_tracker.commands.verbs.table_verbs import table_verbs
from pf_tracker.commands.verbs.time_verbs import time_verbs
from pf_tracker.commands.verbs.treasure_verbs import TreasureVerbs
from pf_tracker.fight.model import Find
from pf_tracker.game.carrying import GiveVerb
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import Verb


class StepLanguage(Language):
    """It needs only a game's content, so the forecast can speak it with no fight open."""

    def __init__(self, library: Library) -> None:
        self.library, self.game = library, library.game

    def declared_verbs(self) -> Iterable[Verb]:
        own = self.game.rules.verbs()
        give = next(verb for verb in own if isinstance(verb, GiveVerb))
        treasure = TreasureVerbs(give, self.game.rules.currency, self.left_earlier)
        return [
            *fight_verbs(self.game),
            *content_verbs(self.library, self),
            *cue_verbs(self),
            *treasure.verbs(),
            *table_verbs(self.library),
            *time_verbs(self.library),
            *(treasure.giving() if verb is give else verb for verb in own),
        ]

    def left_earlier(self, play: Play) -> Sequence[Find]:
        """The untaken treasure of earlier fights, which only a campaign knows of."""
        return ()

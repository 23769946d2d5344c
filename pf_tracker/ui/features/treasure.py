"""Offering the treasure once it is won."""

from pf_tracker.commands.verbs.treasure_verbs import MONEY
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.text import counted, listed
from pf_tracker.ui.features.feature import Feature, screen_verb


class Treasure(Feature):
    def verbs(self) -> list[Verb]:
        return [screen_verb("hand-out", "", "Hand out the treasure's things, with a tag for each", self.hand_out)]

    def offers(self) -> list[Option]:
        fight = self.session.fight
        if not (fight.treasure_won and fight.characters()):
            return []
        money = [find.words for find in fight.treasure if find.money]
        things = len(fight.treasure) - len(money)
        split = [Option(f"Split {listed(money)}", f"award party {MONEY}")] if money else []
        return split + ([Option(f"Hand out {counted(things, 'thing')}", "hand-out")] if things else [])

    def hand_out(self) -> None:
        from pf_tracker.ui.screens.treasure import HandingOut

        if all(find.money for find in self.session.fight.treasure):
            advice = "`treasure` adds some, and `award` gives what an earlier fight left."
            raise Refused("This fight's treasure has no things to hand out.", advice=advice)
        self.open(HandingOut(self.tracker))

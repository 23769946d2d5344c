"""Starting the adventure that comes with the game."""

from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Verb
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.features.workbench import Preparing
from pf_tracker.ui.toolkit.menu import Choice, Menu


class Adventuring(Feature):
    def verbs(self) -> list[Verb]:
        return [screen_verb("adventure", "", "Plan the game's ready-made adventure, if any", self.adventure)]

    def adventure(self) -> None:
        from pf_tracker.commands.planning.adventure import add_to_plan, read_adventure

        session = self.session
        adventure, left = read_adventure(session.library), session.plan.left()
        if not session.plan.is_followed:
            raise Refused("This fight is outside the campaign. Open one of the campaign's to start the adventure.")
        if adventure.is_in(left):
            raise Refused(f"{adventure.name} is in your plan already. `onward` takes the next step.")

        def start() -> None:
            add_to_plan(adventure, session.library, session.plan, first=True)
            if not session.fight.party():
                self.tracker.run("party novices")
            self.tracker.feature(Preparing).onward()

        def keep_for_later() -> None:
            add_to_plan(adventure, session.library, session.plan, first=False)
            self.tracker.feature(Preparing).workbench()

        party = "with your party" if session.fight.party() else "with four ready-made characters"
        choices = [
            Choice("Start it now", party + ("; your plan follows" if left else ""), start),
            Choice("Plan it for later", "after your own steps" if left else "and read it first", keep_for_later),
        ]
        self.open(Menu(adventure.name, choices, adventure.pitch))

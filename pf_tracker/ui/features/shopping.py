"""Opening the shop."""

from typing import TYPE_CHECKING

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.steps import Step
from pf_tracker.game.verbs import CHARACTERS, Verb, Who
from pf_tracker.ui.features.feature import Feature, screen_verb

if TYPE_CHECKING:
    from pf_tracker.ui.screens.shop import Shop


class Shopping(Feature):
    _shop: "Shop | None" = None

    def verbs(self) -> list[Verb]:
        who = Who("who", CHARACTERS, optional=True)
        does = "Buy, sell, hand over and split" if "buy" in self.session.verbs else "Hand things over"
        return [screen_verb("shop", "", f"{does}, on one screen", self.shop, who)]

    def shop(self, who: Combatant | None = None) -> None:
        from pf_tracker.ui.screens.shop import Shop, customers

        if not (everyone := customers(self.session.fight)):
            raise Refused("There is no character to shop for.")
        self._shop = Shop(self.tracker, who or self.tracker.subject or everyone[0])
        self.open(self._shop)

    def fight_changed(self, step: Step | None) -> None:
        """A player may be shopping from a phone at the same time."""
        if self._shop and self._shop.is_attached:
            self._shop.redraw()

"""What the tracker's screen asks of each feature, and tells it."""

from collections.abc import Callable, Sequence

from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.dice import Ask
from pf_tracker.fight.steps import Step
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.ui.toolkit.menu import Menu
from pf_tracker.ui.toolkit.rows import News, Row
from pf_tracker.ui.toolkit.view import View
from pf_tracker.ui.widgets.bar import Notice


class FeatureHooks:
    """All are optional. Those that add to the screen are asked at every key, so they must be quick."""

    def verbs(self) -> Sequence[Verb]:
        """Commands that only the screen has. They get keys, completion, help and the palette like any other."""
        return ()

    def badge(self) -> Row:
        """A few characters for the right of the heading. A span whose target is `Run(line)` can be clicked."""
        return []

    def alert(self) -> News | None:
        """A standing warning, shown in place of the news for as long as it is given."""
        return None

    def notices(self) -> Sequence[Notice]:
        """Rows for the resting bar, between the news and the offers."""
        return ()

    def begun_elsewhere(self) -> list[tuple[str, RollSheet]]:
        """The players' own commands that wait for dice, each after its sender's name."""
        return []

    def rolls_elsewhere(self, ask: Ask) -> bool:
        """Whether this player's roll will come through `tracker.answer_for`, so that the app must not roll it."""
        return False

    def requests(self) -> Sequence[Option]:
        """What the players ask of the GM, each with the command that grants it. `decline` refuses them."""
        return ()

    def offers(self) -> Sequence[Option]:
        """Commands to put one digit away, after the reactions to the last step."""
        return ()

    def unasked_offers(self) -> Sequence[Option]:
        """Offers that come with no key pressed. Like requests, they take digits that a GM does not press by habit."""
        return ()

    def paste(self, text: str) -> bool:
        """Text that is no command was pasted at rest. True if this feature took it."""
        return False

    def fight_opened(self) -> None:
        """The tracker has a new session, its first too. The screen may not be mounted yet."""

    def fight_changed(self, step: Step | None) -> None:
        """The state is another one: after this step or, with None, after an undo, a reload or a change of fight."""

    def drawn(self) -> None:
        """The tracker is being drawn, as it is after every key and every change."""

    def at_rest(self) -> None:
        """The tracker is being drawn with the bar closed and nothing open over it."""

    def tick(self) -> None:
        """Called once a second, also while a dialog is open. Whatever changes the screen calls `tracker.redraw`."""

    def before_leaving(self, go_on: Callable[[], None], quitting: bool) -> View | Menu | None:
        """The GM is about to quit or to open another fight. A dialog holds that up until it calls `go_on`."""
        return None

    def close(self) -> None:
        """The program is ending."""

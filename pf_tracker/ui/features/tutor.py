"""The tutor: a practice fight outside the campaign, with one line of coaching at a time. Launch does not load it."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session.offers import on_offer
from pf_tracker.commands.session.session import Session
from pf_tracker.fight.steps import Step
from pf_tracker.game.presentation import Topic
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.ui.features import FEATURES
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.features.sharing import Sharing
from pf_tracker.ui.lessons import FIX, GAME, LESSONS, LOOK_UP, SEED, SETTING_UP, TO_LOOK_UP, Lesson, Progress, keys_for
from pf_tracker.ui.screens.lookup import Lookup
from pf_tracker.ui.screens.tracker import Tracker
from pf_tracker.ui.toolkit.menu import Choice, Menu
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import Row, Run, Span
from pf_tracker.ui.widgets.bar import Notice


def practice_fight(home: Path, keys: Mapping[str, str]) -> Session:
    campaign = Campaign(home)
    for verb, key in keys.items():
        campaign.remember(verb, key, "keys")
    session = Session(campaign, campaign.new_fight(GAME, "Practice"), SEED)
    with session.saving():
        for command in SETTING_UP:
            session.run(command, ask_table=False)
    return session


def keys_of(campaign: Campaign) -> dict[str, str]:
    """Those that the GM has chosen, less any for a command that only another game has."""
    if not (keys := campaign.settings.keys):
        return {}
    own, practised = ({verb.name for verb in campaign.library(rules).game.rules.verbs()} for rules in (None, GAME))
    return {verb: key for verb, key in keys.items() if verb not in own - practised}


def practice_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="pf-tracker-tutor-")


def tutor_screen(home: Path, keys: Mapping[str, str]) -> Tracker:
    return Tracker(practice_fight(home, keys), (*FEATURES, Coach))


class _CoachingRow(Panel):
    """It stays in sight behind a dialog, where no key redraws it."""

    def on_mount(self) -> None:
        self.app.screen_change_signal.subscribe(self, lambda _: self.redraw())


class Coach(Feature):
    """It shows the keys for what is due. The GM may do anything else, and is then shown the way back."""

    _last_words = "That is a whole fight. Run pf-tracker for your own, where {help} helps."

    def __init__(self, tracker: Tracker, practice: Session | None = None) -> None:
        super().__init__(tracker)
        tracker.outside, history = "tutor", (practice or tracker.session).history
        self._beginning, self._progress = history.bookmark(), Progress(history)
        self._lookup: Lookup | None = None
        self._offered: list[str] = []

    def verbs(self) -> list[Verb]:
        others = (verb for feature in self.tracker.features if feature is not self for verb in feature.verbs())
        whole_screens = (verb for verb in others if verb.name in (FIX.verb, LOOK_UP.verb))
        return [
            *(evolve(verb, run=partial(self._follow_into, verb)) for verb in whole_screens),
            screen_verb("tutor", "", "Begin the tutor again", self._begin_again),
            screen_verb("quit", "q", "Leave the tutor", self.leave),
        ]

    def leave(self) -> None:
        self.tracker.stack.leave()

    def _begin_again(self) -> None:
        with self.session.saving():
            self.session.history.return_to(self._beginning)
        self._progress = Progress(self.session.history)

    def before_leaving(self, go_on: Callable[[], None], quitting: bool) -> Menu | None:
        """A fight that was begun from here would be thrown away with the practice folder."""
        if quitting:
            return None
        choices = [Choice("Leave the tutor", "for fights of your own", self.leave), Choice("Stay", "", lambda: None)]
        return Menu("The tutor has only this fight", choices)

    def _follow_into(self, verb: Verb, **arguments: object) -> None:
        """The verb's screen covers the coaching, so it is given a row of its own."""
        verb.run(**arguments)
        if (screen := self.tracker.app.screen) is self.tracker:
            return
        self._lookup = screen if isinstance(screen, Lookup) else None
        if due := self._progress.due:
            lesson = self._progress.worded(due) if due.verb == verb.name else None
            row = _CoachingRow(lambda *_: [[Span(" "), *self._lead(), *self._still_to_do(lesson, screen)]], "coach")
            screen.call_later(screen.mount, row)

    def _still_to_do(self, lesson: Lesson | None, screen: object) -> Row:
        """The lesson is None in a screen that it does not need."""
        if lesson is None or self._has_found_the_page:
            return [Span("Now press ", "dim"), Span("Esc", "key")]
        if self.tracker.app.screen is screen:
            return [Span("Now type ", "dim"), Span(lesson.then, "key")]
        face = lesson.then.partition(" ")[0]
        return [Span(f"With {face} in its place, ", "dim"), Span("Enter", "key"), Span(" previews, then fixes", "dim")]

    def fight_changed(self, step: Step | None) -> None:
        self._progress.follow(self.session.history, self._offered)
        self._offered = [option.command for option in on_offer(self.session)]

    def at_rest(self) -> None:
        if self._has_found_the_page:
            self._progress.note_look_up(self.session.history)
        self._lookup = None

    @property
    def _has_found_the_page(self) -> bool:
        page = self._lookup.current if self._lookup else None
        return isinstance(page, Topic) and page.name.lower() == TO_LOOK_UP

    def badge(self) -> Row:
        """The keys stay in sight here while a command covers the coaching."""
        if self.tracker.resting or not (due := self._progress.due):
            return [Span(self.tracker.keymap.name_of("quit"), "key", Run("quit")), Span(" leaves", "", Run("quit"))]
        begun = self.tracker.composer.editor.text.partition(" ")[0]
        return [self._keys(due)] if due.verb.startswith(begun) else [Span("Esc", "key"), Span(" steps back")]

    def _keys(self, lesson: Lesson) -> Span:
        return Span(keys_for(self._progress.worded(lesson), self.tracker.keymap), "key")

    def _lead(self) -> Row:
        return [Span(f"Tutor {self._progress.number}/{len(LESSONS)} ", "key")]

    def notices(self) -> list[Notice]:
        if not (due := self._progress.due):
            keys = {verb: self.tracker.keymap.name_of(verb) for verb in ("quit", "help")}
            return [Notice([Span("Tutor ", "key")], self._last_words.format_map(keys))]
        return [Notice(self._lead(), self._progress.worded(due).text, [Span("Press ", "dim"), self._keys(due)])]

    def unasked_offers(self) -> list[Option]:
        return [] if self._progress.due else [Option("Leave the tutor", "quit")]


class VisitingCoach(Coach):
    """It borrows the tracker from the GM's own fight, and gives it back."""

    _last_words = "That is a whole fight. {quit} goes back to your own, where {help} helps."

    def __init__(self, tracker: Tracker, practice: Session, folder: TemporaryDirectory[str]) -> None:
        self._before, self._folder = (tracker.session, tracker.features, tracker.outside), folder
        super().__init__(tracker, practice)

    @classmethod
    def begin(cls, tracker: Tracker) -> Session:
        folder = practice_folder()
        session = practice_fight(Path(folder.name), keys_of(tracker.session.campaign))
        tracker.features = [*tracker.features, cls(tracker, session, folder)]
        return session

    def leave(self) -> None:
        """A link that was handed out for practice does not go on to show the campaign."""
        tracker = self.tracker
        tracker.feature(Sharing).close()
        tracker.come_to_front()
        session, tracker.features, tracker.outside = self._before
        tracker.take_up(session)
        self.close()

    def close(self) -> None:
        self._folder.cleanup()

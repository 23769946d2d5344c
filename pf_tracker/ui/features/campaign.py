"""The fight's file and its place in the campaign: keeping it saved, and going on to another."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from attrs import evolve as replace

from pf_tracker.campaign.questions import Undecided
from pf_tracker.campaign.saves import Listing
from pf_tracker.commands.session import opening
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Text, Verb
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.text import listed
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.screens.question import ask, take_up
from pf_tracker.ui.screens.tracker import Tracker
from pf_tracker.ui.toolkit.menu import Choice, Menu
from pf_tracker.ui.toolkit.rows import News, Row, Run, Span

_MOST_PREPARED = 8


def unfinished_menu(tracker: Tracker, go_on: Callable[[], None], what_follows: str = "") -> Menu:
    """Asks what to do with a running fight before another is begun."""

    def finish() -> None:
        tracker.come_to_front()
        tracker.start("end")

    kind = tracker.session.fight.fight_or_scene
    choices = [
        Choice(f"End this {kind} first", "with its checks and wear", finish),
        Choice("Leave it unfinished", what_follows, go_on),
    ]
    return Menu(f"This {kind} has not ended", choices)


class CampaignFights(Feature):
    _question: Undecided | None = None
    """It came up in mid-play. It waits to be called for, as a box that opened by itself could take a stray key."""
    _asked_of: Listing | None = None
    """The fights as they were then. Putting the question again would read two of them in full."""
    _last_opened: Session | None = None

    def verbs(self) -> list[Verb]:
        name = Text("name", optional=True)
        return [
            screen_verb("new", "ctrl+n", "Begin the next fight with the party, or leave a what-if", self.new, name),
            screen_verb("fights", "l", "List the saved fights; to delete one, delete its file", self.fights),
            screen_verb("decide", "", "Choose between fights or copies that disagree about the party", self.decide),
        ]

    def fight_opened(self) -> None:
        self._take_down_a_what_if()
        self._question, self._last_opened, file = None, self.session, self.session.file
        for news in filter(None, (file.warning, self.session.news, self._standing())):
            self.tracker.warn(news)

    def close(self) -> None:
        self._take_down_a_what_if()

    def _take_down_a_what_if(self) -> None:
        """It is on show only while the GM is in it."""
        if (left := self._last_opened) and left.file.header.branch_of and left.file.header.shown:
            with suppress(Refused), left.saving():
                left.file.header = replace(left.file.header, shown=False, put_up=None)

    def _standing(self) -> str | None:
        header = self.session.file.header
        if header.branch_of:
            return f"This is a what-if. {self.tracker.keymap.name_of('new')} goes back to the campaign."
        if self.session.in_campaign and header.started and header.party.played:
            holders = self.session.party_line.losses.holders
            if len(holders) > 1:
                return f"The party may be in {listed(holder.name for holder in holders)}. `:decide` compares them."
            if holders and all(holder.fight != header.id for holder in holders):
                return f"The party has gone on to {holders[0].name}. If it changes here, you will have to choose."
        return None

    def badge(self) -> Row:
        file = self.session.file
        if file.problem:
            return [Span(" NOT SAVED ", "bad strong chosen", Run("saveas "))]
        shown = file.header.shown and (file.header.branch_of or not file.header.has_had_a_turn)
        state = Span(self.tracker.outside or ("saved" if file.on_disk else "new"), "good")
        return [Span("shown  ", "warn", Run("show stop")), state] if shown else [state]

    def alert(self) -> News | None:
        if problem := self.session.file.problem:
            return News(f"{problem} The fight goes on in memory: `:saveas FILE` saves it elsewhere.", "bad strong")
        if self._question and not self.tracker.news.text:
            return News(f"{self._question.title} `:decide` shows the choices.", "warn")
        return None

    def tick(self) -> None:
        session = self.session
        if self._question and session.campaign.saved.listing() is self._asked_of and not session.file.needs_saving:
            return
        before, news = (session.fight, session.file.header, session.file.problem, str(self._question)), None
        try:
            news, self._question = session.keep_up(), None
        except Undecided as question:
            self._question, self._asked_of = question, session.campaign.saved.listing()
        except Refused as refusal:
            news = str(refusal)
        if news:
            self.tracker.say(news, "warn")
        if news or before != (session.fight, session.file.header, session.file.problem, str(self._question)):
            self.tracker.redraw()

    def decide(self) -> None:
        session = self.session
        try:
            session.keep_up()
            session.party_line.find()
        except Undecided as question:
            ask(self.tracker.stack, question, self._after_deciding)
        else:
            self._question = None
            self.tracker.say("There is nothing to decide: the campaign's fights agree.")

    def _after_deciding(self, kept: object) -> None:
        """The open fight may be the one that was turned down."""
        session, self._question = self.session, None
        self.tick()
        if isinstance(kept, FightFile) and session.file.header.branch_of == kept.path.name:
            self._go(partial(opening.open_fight, session.campaign, kept.path))
        elif session.fight.phase != "setup" or session.file.header.branch_of:
            self._go(partial(opening.resume, session.campaign, session.game.id))

    def before_leaving(self, go_on: Callable[[], None], quitting: bool) -> Menu | None:
        if self.session.file.needs_saving:
            self.try_to_save()
        if not self.session.file.needs_saving:
            return None

        def save_elsewhere() -> None:
            self.tracker.come_to_front()
            self.tracker.start("saveas ")

        problem = self.session.file.problem or ""
        lose = Choice(f"{'Quit' if quitting else 'Leave it'}, and lose the unsaved steps", "", go_on)
        return Menu("This fight is not saved", [Choice("Save it elsewhere", problem, save_elsewhere), lose])

    def fights(self) -> None:
        from pf_tracker.ui.screens.fights import Fights

        self.open(Fights(self.session.campaign))

    def new(self, name: str = "") -> None:
        session = self.session
        if session.file.header.branch_of:
            self._go(partial(opening.resume, session.campaign, session.game.id))
        elif session.fight.phase == "running":
            self.open(unfinished_menu(self.tracker, partial(self._next, name)))
        else:
            self._next(name)

    def _next(self, name: str) -> None:
        campaign, file = self.session.campaign, self.session.file
        rules = file.header.rules
        begin = partial(self._go, partial(opening.new_fight, campaign, rules, name, at_hand=file))
        waiting = [entry for entry in opening.prepared(campaign, rules) if entry.header.id != file.header.id]
        if name or not waiting:
            begin()
            return
        choices = [
            Choice(
                entry.header.name,
                f"prepared: {', '.join(entry.header.summary.foes)}",
                partial(self._go, partial(opening.open_listed, campaign, entry)),
            )
            for entry in waiting[-_MOST_PREPARED:]
        ]
        self.open(Menu("Next fight", [*choices, Choice("A new fight", "with no foes yet", begin)]))

    def _go(self, open_it: Callable[[], Session]) -> None:
        self.try_to_save()
        take_up(self.tracker.stack, open_it)

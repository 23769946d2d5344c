"""The live fight, less its keys and drawing: the features, the news, and the running of commands."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import TypeVar

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.intents import adds_nothing_to, in_fight
from pf_tracker.commands.session.next_fight import begun_by
from pf_tracker.commands.session.roll_sheet import RollSheet
from pf_tracker.commands.session.session import Done, Session
from pf_tracker.dice import Ask, FacesNeeded
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Fight
from pf_tracker.fight.steps import Step
from pf_tracker.text import listed
from pf_tracker.ui.crossings import Crossings
from pf_tracker.ui.keymap import Keymap
from pf_tracker.ui.screens.hooks import FeatureHooks
from pf_tracker.ui.screens.question import take_up
from pf_tracker.ui.strays import Strays
from pf_tracker.ui.toolkit.reader import Reader
from pf_tracker.ui.toolkit.rows import News, clipped
from pf_tracker.ui.toolkit.view import View
from pf_tracker.ui.widgets.composer import Composer
from pf_tracker.ui.widgets.waiting_rolls import WaitingRolls
from pf_tracker.views.log import what_changed

F = TypeVar("F", bound=FeatureHooks)

_TICK_SECONDS = 1.0


class Desk(View):
    def __init__(self, session: Session, demo: bool) -> None:
        """A subclass fills in `features`, then calls `take_up`."""
        super().__init__()
        self.session = session
        self.outside = "demo" if demo else ""
        """What this fight is called if it lies outside the GM's campaigns, and will not be kept."""
        self.features: list[FeatureHooks] = []
        self.composer, self.strays, self.news = Composer(lambda: self.session), Strays(), News()
        self.selected: int | None = None
        self.rolls: WaitingRolls | None = None
        self._announced: Fight | None = None
        self.crossings = Crossings()
        self._last_dropped: RollSheet | None = None

    def take_up(self, session: Session) -> None:
        """Go on in another fight. Features ask for this through `stack.take_up`."""
        self.session, self.selected, self.rolls, self.news = session, None, None, News()
        self.composer.close()
        self.screen_verbs = {verb.name: verb for feature in self.features for verb in feature.verbs()}
        session.verbs.update(self.screen_verbs)
        self.keymap = Keymap(session.verbs, session.campaign.settings.keys)
        for problem in self.keymap.problems:
            self.warn(problem)
        for feature in self.features:
            feature.fight_opened()

    def on_mount(self) -> None:
        self.set_interval(_TICK_SECONDS, self._tick)

    def on_unmount(self) -> None:
        for feature in self.features:
            feature.close()

    def _tick(self) -> None:
        for feature in self.features:
            feature.tick()

    def feature(self, kind: type[F]) -> F:
        return next(feature for feature in self.features if isinstance(feature, kind))

    def say(self, text: str, role: str = "cool") -> None:
        """Put news in the bar, until the next key."""
        self.news = News(text, role)

    def warn(self, text: str) -> None:
        """As `say`, but added to any warning that is there already."""
        self.say(f"{self.news.text} {text}" if self.news.role == "warn" else text, "warn")

    def refuse(self, refusal: Refused) -> None:
        self.say(str(refusal), "bad")

    @property
    def in_front(self) -> bool:
        """Whether no menu or other screen is open over it."""
        return self.is_attached and self.app.screen is self and not self.menu_box.menus

    @property
    def resting(self) -> bool:
        """Whether the bar is closed."""
        return self.composer.mode == "idle" and not self.rolls

    def come_to_front(self) -> None:
        while self.is_attached and not self.in_front:
            self.stack.close()

    # Commands

    def run(self, line: str) -> None:
        """Run a line as the GM's own. It raises `Refused`, which leaves the line in the bar to be corrected.

        It waits for the players' dice if they roll their own, or if it ends in a bare `@`.
        """
        session, parser = self.session, self.session.parser(line)
        parsed = cache(parser.parse)

        def command_now() -> Command:
            """It is read again only if saving has brought in another program's changes."""
            return parsed() if session.fight is parser.fight else session.parser(line).parse()

        if parser.verb.name in self.screen_verbs:
            command = parsed()
            self.composer.close()
            command.call(command.verb.run)
            return
        if begin := begun_by(session, line):
            self.composer.close()
            with suppress(Refused):  # The next fight takes the party from the disk, which must have the last step.
                session.keep_up()
            take_up(self.stack, begin)
            return
        wanted = (lambda ask: True) if line.rstrip().endswith("@") else self._is_for_the_table
        if self._joins_a_player(parsed, wanted):
            return

        def carry_out() -> Done:
            if not parser.verb.step:
                return session.run(line, ask_table=False)
            command = command_now()
            return session.take(command, session.table_dice(command, lambda ask: ask.by_player and wanted(ask)))

        try:
            done = self._saving(carry_out)
        except FacesNeeded:
            self.wait_for(RollSheet(session, command_now()), wanted=wanted)
            return
        self.composer.close()
        self.selected = None
        if "\n" in done.message:
            self.stack.open(Reader.of_text(parser.verb.name.replace("-", " ").capitalize(), done.message))
        self._announce(done.step)

    def _joins_a_player(self, parsed: Callable[[], Command], wanted: Callable[[Ask], bool]) -> bool:
        """A deed that both the GM and a player enter happens once, with the dice of whoever was first."""
        begun = [begun for feature in self.features for begun in feature.begun_elsewhere()]
        if not (begun or self.crossings):
            return False
        command = parsed()
        self.crossings.require_none(command, self.session.history.last, begun)
        for sender, sheet in begun:
            if sheet.is_for(command) and ((is_plain := adds_nothing_to(command, sheet.command)) or sheet.answered):
                self.say(f"{sender} has begun that already.")
                if not is_plain:
                    self.say(f"{sender} rolled for that first, so what you typed was not used.", "warn")
                self.wait_for(sheet, sender, wanted)
                return True
        return False

    def take(self, command: Command) -> None:
        """Make a step of a command that was built and not typed. It waits for dice and refuses as `run` does."""
        session, wanted = self.session, self._is_for_the_table
        dice = session.table_dice(command, lambda ask: ask.by_player and wanted(ask))
        try:
            # A phone or another program may have changed its people since it was built.
            done = self._saving(lambda: session.take(in_fight(command, session.fight), dice))
        except FacesNeeded:
            self.wait_for(RollSheet(session, in_fight(command, session.fight)), wanted=wanted)
            return
        self.selected = None
        self._announce(done.step)

    def _is_for_the_table(self, ask: Ask) -> bool:
        return self.session.fight.settings["dice"] == "table" or self.rolls_elsewhere(ask)

    def rolls_elsewhere(self, ask: Ask) -> bool:
        return any(feature.rolls_elsewhere(ask) for feature in self.features)

    def wait_for(self, sheet: RollSheet, by: str = "", wanted: Callable[[Ask], bool] = lambda ask: True) -> None:
        """Put a sheet in the bar. It becomes a step, taken by `by`, when the last roll that is `wanted` is in."""
        self.composer.close()
        self.selected, self.rolls = None, WaitingRolls(self.session, sheet, wanted, by)
        self.take_if_complete()

    def answer_for(self, sender: str, key: str, calls: Sequence[int | str]) -> None:
        """Someone else answers a roll of the sheet in the bar. It may raise `Refused`."""
        if not self.rolls:
            raise Refused("That roll is not waiting for an answer.")
        self.rolls.answer_for(sender, key, calls)
        self.say(f"{sender} has rolled.")
        self.take_if_complete()
        self.redraw()

    def take_for(self, sender: str, sheet: RollSheet) -> Done:
        """Take someone else's step, and leave alone whatever the GM is typing or has open. It may raise `Refused`."""
        done = self._take(sheet, sender)
        self.crossings.note_while_typing(
            sheet.is_for, f"{sender} did that while you typed. Enter does it a second time."
        )
        self.redraw()
        return done

    def take_if_complete(self) -> None:
        if (rolls := self.rolls) and not rolls.sheet.asks:
            self.rolls = None
            self.strays.after_prompt()
            self._take(rolls.sheet, rolls.by)

    def close_rolls(self) -> None:
        """A player's own action goes on waiting, but the GM's is dropped."""
        rolls, self.rolls = self.rolls, None
        begun = (sheet for feature in self.features for _, sheet in feature.begun_elsewhere())
        if rolls and rolls.sheet.answered and rolls.sheet not in begun:
            self.tell_dropped(rolls.sheet)

    def tell_dropped(self, sheet: RollSheet, why: str = "") -> None:
        """Once, though the bar and a phone may both have been waiting on it."""
        if sheet is not self._last_dropped:
            self._last_dropped = sheet
            faces = [str(said) for _, roll in sheet.answered for said in roll.said]
            lost = f", with the {listed(faces)} rolled for it" if faces else ""
            self.warn(f"`{sheet.command.text}` was dropped{lost}. {why}".rstrip())

    def _take(self, sheet: RollSheet, by: str) -> Done:
        def take() -> Done:
            self.session.require_seen()
            return sheet.take(by)

        before, done = self.session.fight, self._saving(take)
        if by:
            if (before.round, before.active) != (self.session.fight.round, self.session.fight.active):
                self.crossings.note_turn_passed(by, done.step)
            self.say(f"{by}: {self.news.text or sheet.command.text}", self.news.role)
        self._announce(done.step)
        return done

    def _saving(self, carry_out: Callable[[], Done]) -> Done:
        session = self.session
        with session.saving() as changed_elsewhere:
            done = carry_out()
        if changed_elsewhere:
            self.say(changed_elsewhere, "warn")
        elif done.step:
            self.say(clipped(what_changed(session.game, session.fight, done.step), self.size.width * 2 - 20), "strong")
        else:
            self.say(done.message.partition("\n")[0])
        if problem := session.house.take_problem():
            self.warn(problem)
        return done

    def _announce(self, step: Step | None = None) -> None:
        if self.session.fight is not self._announced:
            self._announced = self.session.fight
            for feature in self.features:
                feature.fight_changed(step)

    def catch_up(self) -> None:
        """With whatever has changed the fight without passing through here."""
        self._announce()
        if self.composer.mode == "idle":
            self.crossings.note_bar_closed()
        if rolls := self.rolls:
            try:
                rolls.keep_up()
                self.take_if_complete()
            except Refused as refusal:
                self.rolls = None
                self.strays.after_prompt()
                self.tell_dropped(rolls.sheet, f"The fight has moved on. {refusal}")

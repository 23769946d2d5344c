"""The live fight's keys and drawing. Every key ends up as a line of the command language."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pf_tracker.commands.session.offers import on_offer
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.fight.history import Bookmark, History
from pf_tracker.fight.model import Combatant, id_of, opposite
from pf_tracker.fight.steps import Step
from pf_tracker.game.verbs import Verb, Who
from pf_tracker.ui.applicable import why_not, worth_showing
from pf_tracker.ui.screens.desk import Desk
from pf_tracker.ui.screens.hooks import FeatureHooks
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.rows import News, Row, Run, Span
from pf_tracker.ui.toolkit.view import Verdict
from pf_tracker.ui.widgets import bar
from pf_tracker.ui.widgets.board import Board, heading
from pf_tracker.ui.widgets.composer import is_open, template_for
from pf_tracker.ui.widgets.offer_keys import OfferKeys
from pf_tracker.ui.widgets.outlook import Outlook
from pf_tracker.ui.widgets.picture import Picture
from pf_tracker.ui.widgets.roll_sheet import entry_row, sheet_rows
from pf_tracker.ui.widgets.waiting_rolls import WaitingRolls


class Tracker(Desk):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "select(-1)", show=False),
        Binding("down", "select(1)", show=False),
        Binding("left,right", "cross", show=False),
        Binding("pageup", "scroll_log(-4)", show=False),
        Binding("pagedown", "scroll_log(4)", show=False),
        Binding("shift+up", "scroll_detail(-2)", show=False),
        Binding("shift+down", "scroll_detail(2)", show=False),
        Binding("escape", "cancel", show=False),
    ]

    def __init__(
        self, session: Session, features: Sequence[Callable[["Tracker"], FeatureHooks]], demo: bool = False
    ) -> None:
        super().__init__(session, demo)
        self._offer_keys = OfferKeys()
        self._doubtful_step: tuple[Step, History, Bookmark] | None = None
        """The step of a key that may be part of a word, and the way back to before it."""
        self._outlook = Outlook(self, self.redraw)
        self.board = Board(self._picture(), session.history)
        self._bar = Panel(self._bar_rows, "bar")
        self.features = [make(self) for make in features]
        self.take_up(session)
        self._update()

    def compose(self) -> ComposeResult:
        yield Panel(self._heading_rows, "heading")
        yield self.board
        yield self._bar
        yield self.menu_box

    def subject_or_ask(self, verb: str) -> Combatant | None:
        """Whoever is selected or acting. With nobody, the GM is asked to pick someone for that verb."""
        if not self.subject:
            self.start(f"{verb} _")
        return self.subject

    # Keys

    @property
    def takes_long_pastes(self) -> bool:
        return self.resting

    def judge(self, keys: Sequence[str], silence: bool) -> Verdict:
        verdict = self.strays.judge(keys, silence)
        if verdict is Verdict.STRAY:
            if self.strays.last_key_in_doubt:
                self._forget_doubtful_key()
            self.say(f"{self.news.text} {self.strays.explanation}".lstrip(), "warn")
            self.redraw()
        return verdict

    def _invoke_in_doubt(self, verb: Verb) -> None:
        """Its step is saved and shown like any other, and `_forget_doubtful_key` can still erase it."""
        history, self._doubtful_step = self.session.history, None
        bookmark, last = history.bookmark(), history.last
        self.invoke(verb)
        if (step := self.session.history.last) and step is not last:
            self._doubtful_step = step, history, bookmark

    def _forget_doubtful_key(self) -> None:
        """If a player or another program has changed the fight meanwhile, the step has to stay."""
        session, doubtful = self.session, self._doubtful_step
        self.rolls, self.news, self._doubtful_step = None, News(), None
        if not doubtful:
            return
        step, history, bookmark = doubtful
        with suppress(Refused), session.saving():
            if session.history is history and history.last is step:
                session.step_back()
                history.return_to(bookmark)
            else:
                self.say("The turn was passed, and stays so, since the fight was changed from elsewhere.")

    def before_input(self, key: str | None) -> None:
        self.news = News()

    def press(self, key: str) -> bool:
        if self.resting:
            return self._press_at_rest(key)
        if self.rolls and key != "escape":
            self._press_for_rolls(self.rolls, key)
            return True
        if key == "escape" or (self.composer.mode == "picking" and key in ("up", "down", "left", "right")):
            return False
        if not (self.composer.mode == "picking" and self._press_to_pick(key)):
            self._press_in_bar(key)
        return True

    def paste(self, text: str) -> bool:
        if self.rolls:
            return self.rolls.paste(text)
        for_features = self.resting and not self._is_a_command(text)
        if not (for_features and any(feature.paste(text) for feature in self.features)):
            self.composer.paste(text)
        return True

    def _is_a_command(self, text: str) -> bool:
        try:
            self.session.parser(text).parse()
        except Refused:
            return False
        return len(text.strip().splitlines()) == 1

    def _press_at_rest(self, key: str) -> bool:
        if verb := self.keymap.verb_for(key):
            self.strays.after_hotkey(key, verb.name if verb.instant else "")
            if self.strays.last_key_in_doubt:
                self._invoke_in_doubt(verb)
            else:
                self.invoke(verb)
        elif key in self._offer_keys.offers:
            self.start(self._offer_keys.offers[key].command)
        else:
            return False
        return True

    def _press_to_pick(self, key: str) -> bool:
        composer, fight = self.composer, self.session.fight
        if key in ("enter", " "):
            if self.subject:
                self._pick(self.subject)
        elif len(key) == 1 and key.isdigit():
            composer.tag_so_far = composer.tag_so_far[-1:] + key
        elif len(key) == 1 and key.islower():
            tag, composer.tag_so_far = composer.tag_so_far + key, ""
            if not (found := [combatant for combatant in fight.present() if combatant.tag == tag]):
                raise Refused(f"Nobody has the tag {tag}. Tags are the letters beside the names.")
            self._select(found[0].id)
        else:
            return False
        return True

    def _press_in_bar(self, key: str) -> None:
        composer = self.composer
        if key != "enter":
            composer.press(key)
        elif composer.editor.text.strip():
            self.run(composer.line)
        else:
            composer.close()

    def _press_for_rolls(self, rolls: WaitingRolls, key: str) -> None:
        try:
            rolls.press(key)
        finally:
            self.take_if_complete()

    @property
    def subject(self) -> Combatant | None:
        """Whoever is selected, or else acting."""
        fight = self.session.fight
        return fight[self.selected] if self.selected in fight.order and self.selected else fight.acting

    def action_select(self, by: int) -> None:
        fight, current = self.session.fight, self.subject
        if everyone := [*fight.present("party"), *fight.present("foes")]:
            self.selected = everyone[(everyone.index(current) + by) % len(everyone) if current else 0].id

    def action_cross(self) -> None:
        """To the first on the other side."""
        if current := self.subject:
            self.selected = next(iter(self.session.fight.present(opposite(current.side))), current).id
        else:
            self.action_select(1)

    def action_scroll_log(self, by: int) -> None:
        self.board.log_panel.scroll_rows(by)

    def action_scroll_detail(self, by: int) -> None:
        self.board.detail.scroll_rows(by)

    def action_cancel(self) -> None:
        self.composer.close()
        self.selected = None
        self.close_rolls()

    def on_board_combatant_picked(self, picked: Board.CombatantPicked) -> None:
        self._select(picked.who)
        self.redraw()

    def on_board_step_picked(self, picked: Board.StepPicked) -> None:
        if self.resting:
            self.start(f"log {picked.position}")
            self.redraw()

    def on_panel_picked(self, picked: Panel.Picked) -> None:
        if isinstance(picked.target, Run):
            self.start(picked.target.command)
        elif isinstance(picked.target, int) and picked.panel is self._bar:
            (self.rolls.point_at if self.rolls else self.composer.take_completion)(picked.target)
        self.redraw()

    def _select(self, who: int) -> None:
        self.selected = who
        if self.composer.mode == "picking":
            self._pick(self.session.fight[who])

    def _pick(self, combatant: Combatant) -> None:
        self.composer.pick(combatant)
        if self.composer.mode == "picking":
            self._aim_from(combatant)

    def _aim(self, verb: Verb | None) -> None:
        acting, params = self.session.fight.acting, verb.params if verb else ()
        if acting and self.selected is None and any(isinstance(param, Who) and param.acting for param in params):
            self._aim_from(acting)

    def _aim_from(self, attacker: Combatant) -> None:
        """So that Enter alone can pick a target."""
        self.selected = id_of(next(iter(self.session.fight.standing(opposite(attacker.side))), None))

    # Commands

    def invoke(self, verb: Verb) -> None:
        """What the verb's key does."""
        if reason := why_not(verb.name, self.session.history):
            raise Refused(reason)
        self.start(verb.name if verb.instant else template_for(verb, self.session.fight.acting is not None))

    def start(self, command: str) -> None:
        """Run a command that is whole, or open the bar on one that is not."""
        self.close_rolls()
        try:
            if is_open(command):
                self.composer.open(command)
                self._aim(self.session.verbs.get(command.partition(" ")[0]))
            else:
                self.run(command)
        except Refused as refusal:
            self.refuse(refusal)

    # Drawing

    def _picture(self) -> Picture:
        selected = self.selected if self.selected in self.session.fight.order else None
        return Picture(self.session.game, self.session.fight, selected, self.composer.mode == "picking")

    def _update(self) -> None:
        self.catch_up()
        for feature in self.features:
            feature.drawn()
            if self.resting and self.in_front:
                feature.at_rest()
        self._offer_keys.show(
            (self.session, self.session.fight.phase, bool(self.session.fight.present("party"))),
            [*on_offer(self.session), *(offer for feature in self.features for offer in feature.offers())],
            [request for feature in self.features for request in feature.requests()],
            [offer for feature in self.features for offer in feature.unasked_offers()],
        )
        self._outlook.follow(self.session, self.composer)
        self.board.show(self._picture(), self.session.history)

    def redraw(self) -> None:
        self._update()
        super().redraw()

    def _heading_rows(self, width: int, _: int) -> list[Row]:
        badges = [span for feature in self.features if (badge := feature.badge()) for span in (Span("  "), *badge)]
        return [heading(self.board.picture, self.session.file.header.name, badges[1:], width)]

    def _bar_rows(self, width: int, height: int) -> list[Row]:
        news, refused = self.news, self.news.role == "bad"
        if self.rolls:
            most = max(2, self.app.size.height // 3)
            sheet = sheet_rows(self.session.fight, self.rolls, self.rolls_elsewhere, width, most)
            rows = bar.rolling_rows(news, sheet, entry_row(self.rolls, width), width, height)
        elif self.resting:
            hints = self.keymap.hints(worth_showing(self.session.history))
            alerts = (alert for feature in self.features if not refused and (alert := feature.alert()))
            notices = [notice for feature in self.features for notice in feature.notices()]
            rows = bar.resting_rows(next(alerts, news), notices, self._offer_keys.offers, hints, width)
        else:
            rows = bar.composing_rows(self.composer, news if refused else self._outlook.news, width)
        if len(rows) != height:
            self._bar.styles.height = len(rows)
        return rows

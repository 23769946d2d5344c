"""The live fight. Every key ends up as a line of the command language."""

from collections.abc import Sequence

from textual.app import ComposeResult

from pf_tracker.commands.offers import on_offer
from pf_tracker.commands.session import Session
from pf_tracker.commands.tokens import faces_in
from pf_tracker.dice import Face, FacesNeeded
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, id_of, opposite
from pf_tracker.fight.verbs import Option, Verb, Who
from pf_tracker.ui import bar
from pf_tracker.ui.actions import Actions
from pf_tracker.ui.board import Board, heading
from pf_tracker.ui.composer import Composer, is_open, template_for
from pf_tracker.ui.dialogs import Reader
from pf_tracker.ui.ink import Row, Span, clipped
from pf_tracker.ui.keymap import Keymap
from pf_tracker.ui.panel import Panel
from pf_tracker.ui.scene import Scene
from pf_tracker.ui.view import View
from pf_tracker.views.log import upshot

_NO_NEWS = ("", "")
_CHECK_THE_FILE_EVERY = 1.0


class Tracker(View):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.composer = Composer(lambda: self.session)
        self.actions = Actions(self)
        self.selected: int | None = None
        self.offers: list[Option] = []
        self._outlook = _NO_NEWS
        self.take_up(session)
        self.board = Board(self._scene(), session.history, self._on_combatant)
        self._bar = Panel(self._bar_rows, "bar", on_pick=self._on_bar)
        self._update()

    def take_up(self, session: Session) -> None:
        """Go on in another fight."""
        self.session, self.selected = session, None
        self._screen_verbs = {verb.name: verb for verb in self.actions.verbs()}
        session.verbs.update(self._screen_verbs)
        self.keymap = Keymap(session.verbs, session.campaign.settings.keys)
        warnings = [each for each in (session.file.warning, *self.keymap.problems) if each]
        if session.file.header.branch_of:
            warnings.append(f"This is a what-if. {self.keymap.key_of('new') or ':new'} goes back to the campaign.")
        self.news = (" ".join(warnings), "warn")

    def compose(self) -> ComposeResult:
        yield Panel(self._heading_rows, "heading")
        yield self.board
        yield self._bar

    def on_mount(self) -> None:
        self.set_interval(_CHECK_THE_FILE_EVERY, self._check_the_file)

    def on_unmount(self) -> None:
        self.actions.close()

    def _check_the_file(self) -> None:
        try:
            news = self.session.file.refresh(keep_ours=True)
        except Refused as refusal:
            news = str(refusal)
        if news and (news != self.news[0] or self.session.fight is not self.board.scene.fight):
            self.news = (news, "warn")
            self.redraw()

    # Keys

    def press(self, key: str) -> bool:
        try:
            if self.composer.mode == "idle":
                self._press_at_rest(key)
            elif key == "escape":
                self.composer.close()
                self.news, self.selected = _NO_NEWS, None
            elif not (self.composer.mode == "picking" and self._press_to_pick(key)):
                self._press_in_bar(key)
        except Refused as refusal:
            self.news = (str(refusal), "bad")
        return True

    def paste(self, text: str) -> bool:
        """Anything but a command is taken for monsters to import."""
        if self.composer.mode == "idle" and not self._is_a_command(text):
            self.actions.paste_monsters(text)
        else:
            self.composer.paste(text)
        return True

    def _is_a_command(self, text: str) -> bool:
        try:
            self.session.parser(text).parse()
        except Refused:
            return False
        return len(text.strip().splitlines()) == 1

    def _press_at_rest(self, key: str) -> None:
        self.news = _NO_NEWS
        if verb := self.keymap.verb_for(key):
            self.invoke(verb)
        elif key in map(str, range(1, min(len(self.offers), bar.MOST_OFFERS) + 1)):
            self.start(self.offers[int(key) - 1].command)
        elif key in ("up", "down", "left", "right"):
            self._move_selection(key)
        elif key in ("pageup", "pagedown"):
            self.board.log_panel.scroll_rows(-4 if key == "pageup" else 4)
        elif key in ("shift+up", "shift+down"):
            self.board.detail.scroll_rows(-2 if key == "shift+up" else 2)
        elif key == "escape":
            self.selected = None

    def _press_to_pick(self, key: str) -> bool:
        composer, fight = self.composer, self.session.fight
        self.news = _NO_NEWS
        if key in ("up", "down", "left", "right"):
            self._move_selection(key)
        elif key in ("enter", " "):
            if self.subject:
                self._pick(self.subject)
        elif len(key) == 1 and key.isdigit():
            composer.tag_so_far = composer.tag_so_far[-1:] + key
        elif len(key) == 1 and key.islower():
            tag, composer.tag_so_far = composer.tag_so_far + key, ""
            if not (found := [each for each in fight.present() if each.tag == tag]):
                raise Refused(f"Nobody has the tag {tag}. Tags are the letters beside the names.")
            self._on_combatant(found[0].id)
        else:
            return False
        return True

    def _press_in_bar(self, key: str) -> None:
        self.news, composer = _NO_NEWS, self.composer
        if key != "enter":
            composer.press(key)
        elif composer.asked:
            line, needed = composer.asked
            self.run(line, needed.answered(faces_in(composer.editor.text), self.session.dice))
        elif composer.editor.text.strip():
            self.run(composer.editor.text)
        else:
            composer.close()

    @property
    def subject(self) -> Combatant | None:
        """Whoever is selected, or else acting."""
        fight = self.session.fight
        return fight[self.selected] if self.selected in fight.order and self.selected else fight.acting

    def _move_selection(self, key: str) -> None:
        fight, current = self.session.fight, self.subject
        everyone = [*fight.present("party"), *fight.present("foes")]
        if current and key in ("left", "right"):
            self.selected = next((each.id for each in everyone if each.side == opposite(current.side)), current.id)
        elif everyone:
            index = everyone.index(current) + (1 if key == "down" else -1) if current else 0
            self.selected = everyone[index % len(everyone)].id

    def _on_combatant(self, who: object) -> None:
        assert isinstance(who, int)
        self.selected = who
        if self.composer.mode == "picking":
            self._pick(self.session.fight[who])
        self.redraw()

    def _pick(self, combatant: Combatant) -> None:
        self.composer.pick(combatant)
        if self.composer.mode == "picking":
            self._aim_from(combatant)

    def _aim_from(self, attacker: Combatant) -> None:
        """So that Enter alone can pick a target."""
        self.selected = id_of(next(iter(self.session.fight.standing(opposite(attacker.side))), None))

    def _on_bar(self, target: object) -> None:
        if isinstance(target, int):
            self.composer.take_completion(target)
            self.redraw()
        else:
            self.press_hint(target)

    # Commands

    def invoke(self, verb: Verb) -> None:
        """What the verb's key does."""
        acting = self.session.fight.acting
        if acting and self.selected is None and any(isinstance(each, Who) and each.acting for each in verb.params):
            self._aim_from(acting)
        self.start(verb.name if verb.instant else template_for(verb, self.session.fight.acting is not None))

    def start(self, command: str) -> None:
        """Run a command that is whole, or open the bar on one that is not."""
        try:
            if is_open(command):
                self.composer.open(command)
            else:
                self.run(command)
        except Refused as refusal:
            self.news = (str(refusal), "bad")

    def run(self, line: str, called: Sequence[Face] = ()) -> None:
        """A refusal leaves the line in the bar, to be corrected."""
        session = self.session
        parser = session.parser(line)
        if parser.verb.name in self._screen_verbs:
            command = parser.parse()
            self.composer.close()
            command.call(command.verb.run)
            return
        try:
            with session.saving() as changed_elsewhere:
                step, message = session.run(line, called)
        except FacesNeeded as needed:
            self.composer.ask(line, needed)
            return
        self.composer.close()
        self.selected = None
        self.news = (clipped(upshot(session.fight, step), self.size.width - 2), "strong") if step else (message, "cool")
        if changed_elsewhere:
            self.news = (changed_elsewhere, "warn")
        if "\n" in message:
            self.news = (message.partition("\n")[0], "cool")
            self.shell.open(Reader.of_text(parser.verb.name.title(), message))
        elif step and any(isinstance(each, e.Ended) for each in step.events):
            self.actions.summary()

    # Drawing

    def _scene(self) -> Scene:
        selected = self.selected if self.selected in self.session.fight.order else None
        return Scene(self.session.game, self.session.fight, selected, self.composer.mode == "picking")

    def _update(self) -> None:
        self.offers = [*on_offer(self.session), *self.actions.next_steps()]
        self._outlook = _NO_NEWS if self.composer.mode == "idle" or self.news[1] == "bad" else self.composer.outlook()
        self.board.welcome = self.actions.welcome() if not self.session.history.position else []
        self.board.show(self._scene(), self.session.history)
        self.actions.keep_up()

    def redraw(self) -> None:
        self._update()
        super().redraw()

    def _heading_rows(self, width: int, _: int) -> list[Row]:
        file = self.session.file
        saved = Span("demo" if self.shell.demo else "saved" if file.on_disk else "new", "good")
        state = Span(" NOT SAVED ", "bad strong chosen") if file.problem else saved
        return [heading(self.board.scene, file.header.name, [state], width)]

    def _bar_rows(self, width: int, height: int) -> list[Row]:
        news = self.news
        if (problem := self.session.file.problem) and news[1] != "bad":
            news = (f"{problem} The fight goes on in memory: `:saveas FILE` saves it elsewhere.", "bad strong")
        if self.composer.mode == "idle":
            rows = bar.resting_rows(news, self.offers, self.keymap.hints(self.session.fight.phase), width)
        else:
            rows = bar.composing_rows(self.composer, self.news if self.news[1] == "bad" else self._outlook, width)
        if len(rows) != height:
            self._bar.styles.height = len(rows)
        return rows

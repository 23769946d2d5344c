"""The commands that only the screen has. Each opens a menu, a form or another screen.

Those are imported when first opened, to keep them out of the launch.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from pf_tracker.commands import opening
from pf_tracker.commands.offers import options_of
from pf_tracker.errors import Refused
from pf_tracker.fight import editing
from pf_tracker.fight.fields import Field, Values
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.verbs import Option, Param, Text, Verb, Who
from pf_tracker.text import as_name, quoted
from pf_tracker.ui import pages
from pf_tracker.ui.dialogs import Choice, Menu, Reader

if TYPE_CHECKING:
    from pf_tracker.commands.session import Session
    from pf_tracker.ui.forecast import LiveForecast
    from pf_tracker.ui.tracker import Tracker


class Actions:
    def __init__(self, tracker: "Tracker") -> None:
        self.tracker = tracker
        self._forecast: LiveForecast | None = None

    @property
    def session(self) -> "Session":
        return self.tracker.session

    def verbs(self) -> list[Verb]:
        def verb(name: str, key: str, help: str, run: Callable[..., None], *params: Param) -> Verb:
            return Verb(name, help, run, params, key, instant=True, step=False)

        who = Who("who", optional=True)
        return [
            verb("options", "o", "What whoever is acting or selected can do", self.options, who),
            verb("character", "P", "Create a character in a form", self.new_character),
            verb("edit", "e", "Edit whoever is selected or acting in a form", self.edit, who),
            verb("between", "b", "Rest, repair and the like, between fights", self.between),
            verb("lookup", "/", "Look up monsters and rules", self.look_up),
            verb("forecast", "f", "Show or hide how the fight is likely to go", self.toggle_forecast),
            verb("summary", "S", "Show what everyone dealt and took", self.summary),
            verb(
                "new",
                "ctrl+n",
                "Begin the next fight with the party, or leave a what-if",
                self.new,
                Text("name", optional=True),
            ),
            verb("fights", "l", "List the saved fights", self.fights),
            verb("replay", "R", "Replay this fight", self.replay),
            verb("settings", ",", "Change the theme, the game and the house settings", self.settings),
            verb("palette", "ctrl+p", "Search all commands", self.palette),
            verb("command", ":", "Type a command", self.tracker.composer.open),
            verb("help", "?", "Show the keys and commands", self.help),
            verb("quit", "q", "Quit; every step is saved already", self.quit),
        ]

    # What the tracker asks for as it draws

    def welcome(self) -> list[str]:
        return pages.welcome(self.session, self.tracker.keymap)

    def next_steps(self) -> list[Option]:
        """What a GM most likely wants when the fight is not in full swing."""
        fight = self.session.fight
        if fight.phase == "ended":
            return [Option("Next fight", "new"), Option("Between fights", "between"), Option("Summary", "summary")]
        if fight.phase == "running":
            return [] if fight.both_stand() else [Option("End the fight", "end")]
        if not fight.present("party"):
            own = Option("Load a party file", "party ")
            return [Option("Create a character", "character"), Option("Sample party", "party sample"), own]
        if not fight.present("foes"):
            return [
                Option("Add foes", "add "),
                Option("Prepared encounter", "encounter "),
                Option("Create a character", "character"),
            ]
        return [Option("Roll initiative", "start"), Option("Type the players' initiative", "start @ ")]

    def keep_up(self) -> None:
        if self._forecast:
            self._forecast.follow(self.session)

    def close(self) -> None:
        if self._forecast:
            self._forecast.close()

    # Menus and pages

    def _menu(self, title: str, options: Sequence[Option]) -> None:
        choices = [Choice(each.label, each.note, partial(self.tracker.start, each.command)) for each in options]
        self.tracker.shell.open(Menu(title, choices))

    def _subject(self, who: Combatant | None, verb: str) -> Combatant | None:
        """With nobody to go by, ask who."""
        if not (subject := who or self.tracker.subject):
            self.tracker.start(f"{verb} _")
        return subject

    def options(self, who: Combatant | None = None) -> None:
        if subject := self._subject(who, "options"):
            self._menu(subject.name, [*options_of(self.session, subject), *pages.gm_options(self.session, subject)])

    def between(self) -> None:
        fight = self.session.fight
        returning = [each.name for each in fight.present("party") if each.benched]
        party = [
            Option("Create a character", "character"),
            Option("Have someone sit out", "bench _", "until they are brought back"),
            *(Option(f"Bring {name} back", f"unbench {quoted(name)}") for name in returning),
            Option("Export the party", "export ", "to a TOML file"),
        ]
        self._menu("Between fights", [*self.session.game.downtime(fight), *party, Option("Next fight", "new")])

    def palette(self) -> None:
        keymap = self.tracker.keymap
        choices = [
            Choice(f"{verb.name:<10} {keymap.key_of(verb.name)}", verb.help, partial(self.tracker.invoke, verb))
            for verb in self.session.verbs.values()
        ]
        self.tracker.shell.open(Menu("Commands", choices, numbered=False))

    def help(self) -> None:
        self.tracker.shell.open(
            Reader("Help", lambda width, _: pages.help_rows(self.session, self.tracker.keymap, width))
        )

    def summary(self) -> None:
        self.tracker.shell.open(pages.summary(self.session.game, self.session.history))

    def settings(self) -> None:
        from pf_tracker.ui.settings import settings_menu

        self.tracker.shell.open(settings_menu(self.tracker))

    # Forms

    def new_character(self) -> None:
        from pf_tracker.ui.form import Form

        def submit(values: Values) -> None:
            name = as_name(values.pop("name", ""))
            self.tracker.run(f'pc "{name}" {_pairs(values)}')

        fields = [Field("name", "text", required=True), *self.session.game.character_fields()]
        self.tracker.shell.open(Form("New character", fields, {}, submit))

    def edit(self, who: Combatant | None = None) -> None:
        from pf_tracker.ui.form import Form

        def submit(values: Values) -> None:
            if values and subject:
                self.tracker.run(f"set {quoted(subject.name)} {_pairs(values)}")

        if subject := self._subject(who, "edit"):
            game = self.session.game
            fields, values = editing.editable_fields(game, subject), editing.editable_values(game, subject)
            self.tracker.shell.open(Form(subject.name, fields, values, submit))

    def paste_monsters(self, text: str) -> None:
        from pf_tracker.ui.paste import PasteMonsters

        self.tracker.shell.open(PasteMonsters(self.session.library, text))

    # Other screens

    def look_up(self) -> None:
        from pf_tracker.ui.lookup import Lookup

        self.tracker.shell.open(Lookup(self.session, self.tracker.composer.open))

    def toggle_forecast(self) -> None:
        from pf_tracker.ui.forecast import LiveForecast

        self.close()
        self._forecast = None if self._forecast else LiveForecast(self.tracker.board.detail)
        self.tracker.board.show_beside_log(self._forecast.rows if self._forecast else None, "Forecast")

    def fights(self) -> None:
        from pf_tracker.ui.fights import Fights

        self.tracker.shell.open(Fights(self.session.campaign))

    def replay(self) -> None:
        from pf_tracker.ui.replay import Replay

        if not self.session.history.position:
            raise Refused("Nothing has happened yet.")
        self.tracker.shell.open(Replay(self.session.campaign, self.session.file))

    def new(self, name: str = "") -> None:
        shell, session = self.tracker.shell, self.session

        def begin() -> None:
            shell.take_up(lambda: opening.new_fight(session.campaign, session.game.id, name, at_hand=session.file))

        if session.file.header.branch_of:
            shell.take_up(lambda: opening.resume(session.campaign, session.game.id))
        elif session.fight.phase == "running":
            finish = Choice("End this fight first", "with its checks and wear", partial(self.tracker.start, "end"))
            shell.open(Menu("This fight has not ended", [finish, Choice("Leave it unfinished", "", begin)]))
        else:
            begin()

    def quit(self) -> None:
        self.tracker.shell.leave()


def _pairs(values: Values) -> str:
    curled = {key: text.replace('"', "”") for key, text in values.items()}
    return " ".join(f'{key}="{text}"' for key, text in curled.items())

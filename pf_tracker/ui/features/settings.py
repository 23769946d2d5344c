"""The settings menu. Each change is written to the campaign's settings.toml."""

from functools import partial

from pf_tracker.commands.session import opening
from pf_tracker.errors import Refused
from pf_tracker.fields import Field
from pf_tracker.game.verbs import Verb
from pf_tracker.rules import GAME_IDS, game_type
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.screens.question import take_up
from pf_tracker.ui.toolkit.menu import Choice, Menu


class Settings(Feature):
    def verbs(self) -> list[Verb]:
        return [screen_verb("settings", ",", "Change the theme, the game and the house settings", self.settings)]

    def settings(self) -> None:
        session = self.session
        house = [
            Choice(f"{field.name}: {session.fight.settings[field.name]}", field.help, partial(self._change, field))
            for field in session.game.rules.settings
        ]
        theme = Choice(f"theme: {self.tracker.app.theme}", "the colours", self._themes)
        game = Choice(f"game: {session.game.title}", "for this campaign's new fights", self._games)
        self.open(Menu("Settings", [*house, theme, game]))

    def _change(self, field: Field) -> None:
        command = f"house {field.name}="
        if field.choices:
            choices = [Choice(value, "", partial(self.tracker.start, command + value)) for value in field.choices]
            self.open(Menu(field.name, choices, field.help, back=self.settings))
        else:
            self.tracker.composer.open(command)

    def _themes(self) -> None:
        app = self.tracker.app
        themes = sorted(app.available_themes.values(), key=lambda theme: (theme.name != app.theme, theme.name))
        choices = [
            Choice(theme.name, "dark" if theme.dark else "light", partial(self._set_theme, theme.name))
            for theme in themes
        ]
        self.open(Menu("Theme", choices, back=self.settings))

    def _set_theme(self, name: str) -> None:
        self.tracker.app.theme = name
        self.session.campaign.remember("theme", name)

    def _games(self) -> None:
        choices = [
            Choice(game_type(rules).title, "begins a new fight", partial(self._set_game, rules)) for rules in GAME_IDS
        ]
        self.open(Menu("Game", choices, back=self.settings))

    def _set_game(self, rules: str) -> None:
        session = self.session
        if rules != session.game.id and session.fight.phase == "running":
            raise Refused(f"End this {session.fight.fight_or_scene} first. Changing the game begins a new fight.")
        session.campaign.remember("rules", rules)
        if rules != session.game.id:
            take_up(self.tracker.stack, lambda: opening.new_fight(session.campaign, rules))

"""The settings menu. Each change is written to the campaign's settings.toml."""

from functools import partial
from typing import TYPE_CHECKING

from pf_tracker.commands import opening
from pf_tracker.errors import Refused
from pf_tracker.fight.fields import Field
from pf_tracker.rules import GAME_IDS, game_type
from pf_tracker.ui.dialogs import Choice, Menu

if TYPE_CHECKING:
    from pf_tracker.ui.tracker import Tracker


def settings_menu(tracker: "Tracker") -> Menu:
    shell, session = tracker.shell, tracker.session

    def change(field: Field) -> None:
        if field.choices:
            choices = [
                Choice(each, field.help, partial(tracker.start, f"house {field.name}={each}")) for each in field.choices
            ]
            shell.open(Menu(field.name, choices))
        else:
            tracker.composer.open(f"house {field.name}=")

    def set_theme(name: str) -> None:
        shell.theme = name
        session.campaign.remember("theme", name)

    def set_game(rules: str) -> None:
        if rules != session.game.id and session.fight.phase == "running":
            raise Refused("End this fight first. Changing the game begins a new one.")
        session.campaign.remember("rules", rules)
        if rules != session.game.id:
            shell.take_up(lambda: opening.new_fight(session.campaign, rules))

    themes = [
        Choice(name, "dark" if theme.dark else "light", partial(set_theme, name))
        for name, theme in sorted(shell.available_themes.items(), key=lambda each: (each[0] != shell.theme, each[0]))
    ]

    def games() -> Menu:
        return Menu(
            "Game", [Choice(game_type(each).title, "begins a new fight", partial(set_game, each)) for each in GAME_IDS]
        )

    house = [
        Choice(f"{field.name}: {session.fight.settings[field.name]}", field.help, partial(change, field))
        for field in session.game.settings
    ]
    theme = Choice(f"theme: {shell.theme}", "the colours", lambda: shell.open(Menu("Theme", themes)))
    game = Choice(f"game: {session.game.title}", "for this campaign's new fights", lambda: shell.open(games()))
    return Menu("Settings", [*house, theme, game])

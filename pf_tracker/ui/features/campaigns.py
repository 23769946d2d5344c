"""Named campaigns, and the settings and content of the open one as they are edited."""

from functools import partial

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session import opening
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Text, Verb
from pf_tracker.text import counted
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.keymap import Keymap
from pf_tracker.ui.screens.question import take_up
from pf_tracker.ui.toolkit.menu import Choice, Menu
from pf_tracker.ui.toolkit.rows import Row, Run, Span, clipped

_WIDEST_NAME = 16


class Campaigns(Feature):
    _told: frozenset[str] = frozenset()
    """The campaign's and the library's warnings that have been given."""

    def verbs(self) -> list[Verb]:
        def names(_: str) -> dict[str, str]:
            return {campaign.name: "" for campaign in self.session.campaign.campaigns()}

        name = Text("name", names, optional=True)
        return [screen_verb("campaign", "C", "Switch to another campaign, or create or rename one", self.choose, name)]

    def fight_opened(self) -> None:
        campaign = self.session.campaign
        self._settings, self._problem = campaign.settings, campaign.settings_file.problem
        self._name = campaign.name if self._settings.name or len(campaign.campaigns()) > 1 else ""

    def badge(self) -> Row:
        return [Span(clipped(self._name, _WIDEST_NAME), "cool strong", Run("campaign"))] if self._name else []

    # Files that the GM edits meanwhile

    def tick(self) -> None:
        news = [*self._take_in_settings(), *self._take_in_content()]
        if news:
            self.tracker.say(" ".join(news), "warn")
            self.tracker.redraw()
        if self.tracker.in_front and self.tracker.resting and self.tracker.news.role not in ("warn", "bad"):
            self._give_a_warning()

    def _give_a_warning(self) -> None:
        """One at a time, as the bar is small. The content's are known once something else has had it read."""
        warnings = [*self.session.campaign.warnings(), *self.session.library.copy_warnings]
        if untold := next((warning for warning in warnings if warning not in self._told), None):
            self._told |= {untold}
            self.tracker.warn(untold)
            self.tracker.redraw()

    def _take_in_settings(self) -> list[str]:
        campaign, before, problem = self.session.campaign, self._settings, self._problem
        settings = campaign.settings
        if settings is before and campaign.settings_file.problem == problem:
            return []
        self.fight_opened()
        self._apply_theme()
        self.tracker.keymap = Keymap(self.session.verbs, settings.keys)
        self.tracker.redraw()
        news = [self._problem] if self._problem else list(self.tracker.keymap.problems)
        changed = {name for name, value in settings.house.items() if before.house.get(name) != value}
        if any(self.session.fight.settings.get(name) != settings.house[name] for name in changed):
            news.append("The house settings in settings.toml are for new fights. `:house` changes this one.")
        if settings.rules not in (before.rules, self.session.file.header.rules):
            news.append(f"settings.toml names another game. {self.tracker.keymap.name_of('settings')} switches to it.")
        return news

    def _apply_theme(self) -> None:
        if (theme := self.session.campaign.settings.theme) in self.tracker.app.available_themes:
            self.tracker.app.theme = theme

    def _take_in_content(self) -> list[str]:
        session, library = self.session, self.session.library
        changed = library.refresh()
        if library.game is not session.game and self.tracker.composer.mode == "idle":
            renewed = Session(session.campaign, session.file)
            renewed.in_campaign = session.in_campaign
            self.tracker.take_up(renewed)
            changed = True
        if not changed:
            return []
        counts = f"{len(library.monsters):,} monsters, {len(library.encounters):,} encounters"
        counts += f", {counted(len(library.tables), 'table')}" if library.tables else ""
        return [f"Read the content folder again: {counts}.", *library.problems[:1]]

    # Switching

    def choose(self, name: str = "") -> None:
        current = self.session.campaign
        if outside := self.tracker.outside:
            raise Refused(f"The {outside} is outside your campaigns. Leave it, and open them in pf-tracker.")
        if name and (found := current.called(name)):
            self._switch(found)
        elif name:
            create = Choice(f"Create {name}", "with its own party, fights and settings", partial(self._create, name))
            self.open(Menu("There is no such campaign", [create, *self._choices()]))
        else:
            create = Choice("New campaign", "with its own party, fights and settings", self._ask_to_create)
            self.open(Menu("Campaigns", [*self._choices(), create, Choice("Rename this one", "", self._ask_to_rename)]))

    def _choices(self) -> list[Choice]:
        current = self.session.campaign
        others = (campaign for campaign in current.campaigns() if campaign.home != current.home)
        return [Choice(campaign.name, str(campaign.home), partial(self._switch, campaign)) for campaign in others]

    def _switch(self, campaign: Campaign) -> None:
        take_up(self.tracker.stack, partial(opening.resume, campaign))
        self._apply_theme()

    def _ask_to_create(self) -> None:
        from pf_tracker.ui.toolkit.prompt import Prompt

        self.open(Prompt("New campaign", "Its name. It shares your monsters and encounters.", self._create))

    def _create(self, name: str) -> None:
        self._switch(self.session.campaign.create(name))

    def _ask_to_rename(self) -> None:
        from pf_tracker.ui.toolkit.prompt import Prompt

        self.open(Prompt("Rename the campaign", "Its folder stays as it is.", self._rename, self.session.campaign.name))

    def _rename(self, name: str) -> None:
        self.session.campaign.rename(name)
        self.fight_opened()

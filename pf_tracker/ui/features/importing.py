"""Importing monsters and tables, which on the screen is always looked over first, and taking an import back."""

from collections.abc import Mapping
from functools import partial

from attrs import evolve

from pf_tracker.commands.language.paths import user_path
from pf_tracker.commands.session.import_verbs import choices_from, import_summaries, import_verbs, take_import_back
from pf_tracker.errors import Refused
from pf_tracker.game.verbs import Verb
from pf_tracker.ui.features.feature import Feature


class Importing(Feature):
    def verbs(self) -> list[Verb]:
        importing, unimporting = import_verbs(self.session)
        path, *others = importing.params
        return [
            evolve(importing, run=self._import, params=(evolve(path, optional=True), *others)),
            evolve(unimporting, run=self._unimport),
        ]

    def paste(self, text: str) -> bool:
        self.open_import(text)
        return True

    def open_import(self, text: str = "") -> None:
        """Look-up calls this too."""
        from pf_tracker.ui.screens.paste import PasteMonsters

        self.open(PasteMonsters(self.session.library, text, self._unimport))

    def _import(self, path: str = "", words: tuple[str, ...] = (), pairs: Mapping[str, str] | None = None) -> None:
        from pf_tracker.importing import Sources
        from pf_tracker.ui.screens.import_review import ImportReview

        if not path:
            self.open_import()
            return
        sources = Sources.at([user_path(path)])
        ImportReview(self.session.library, sources, choices_from(pairs), "replace" in words).show(self.tracker.stack)

    def _unimport(self, name: str = "") -> None:
        from pf_tracker.ui.toolkit.menu import Choice, Menu
        from pf_tracker.ui.toolkit.reader import Reader

        def take_back(name: str) -> None:
            self.open(Reader.of_text("Import taken back", take_import_back(self.session.library, name)))

        if name:
            take_back(name)
        elif summaries := import_summaries(self.session.library):
            choices = [Choice(name, summary, partial(take_back, name)) for name, summary in summaries.items()]
            self.open(Menu("Take an import back", choices, "Its monsters and tables go. Fights keep theirs."))
        else:
            raise Refused("Nothing has been imported.")

"""A game's commands, and reading a line as one of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property

from pf_tracker.commands.language.grammar import Parser, require_length
from pf_tracker.commands.language.names import Aliases
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Fight
from pf_tracker.game.ruleset import Game
from pf_tracker.game.verbs import Verb
from pf_tracker.text import clean, did_you_mean


class Language(ABC):
    game: Game

    @abstractmethod
    def declared_verbs(self) -> Iterable[Verb]:
        """It is asked once, when the first command is read. Of two with one name, the later counts."""

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        """The registry. The screen adds its own commands to it."""
        return {verb.name: verb for verb in self.declared_verbs()}

    def parser(self, line: str, fight: Fight, aliases: Aliases | None = None) -> Parser:
        require_length(line)
        line = clean(line).lstrip(": ")
        name = line.partition(" ")[0].partition("@")[0].lower()
        if name not in self.verbs:
            raise self.no_such_verb(name)
        return Parser(self.verbs[name], f"{name} {line[len(name) :].lstrip()}", fight, aliases)

    def no_such_verb(self, name: str) -> Refused:
        from pf_tracker.commands.language.elsewhere import where_it_works

        if name in ("help", "?"):
            return Refused(f"The commands are: {', '.join(sorted(self.verbs))}.")
        if "\xa0" in name or "\u202f" in name:
            return Refused("The line has no-break spaces, as text copied from a web page may. Type ordinary ones.")
        return Refused(where_it_works(name) or f"There is no command '{name[:40]}'.{did_you_mean(name, self.verbs)}")

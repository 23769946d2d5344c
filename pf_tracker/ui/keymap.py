"""Which key invokes which verb: the registry's defaults, under the campaign's own choices."""

from collections.abc import Iterable, Mapping

from textual.keys import Keys

from pf_tracker.game.verbs import Verb
from pf_tracker.text import did_you_mean
from pf_tracker.ui.toolkit.hints import Hint, key_name

_ALWAYS = {"lookup": "look up", "command": "command", "help": "help"}
_SPARE_KEYS = {".": "palette"}
"""VS Code keeps ctrl+p for itself."""
_LABELS = {"add": "add foes", "between": "rest etc.", "character": "new character"}


class Keymap:
    def __init__(self, verbs: Mapping[str, Verb], chosen: Mapping[str, str]) -> None:
        self.problems: list[str] = []
        self._verbs = {verb.key: verb for verb in verbs.values() if verb.key and verb.name not in chosen}
        for name, typed in chosen.items():
            key = " " if typed.lower() == "space" else typed if len(typed) == 1 else typed.lower()
            if name not in verbs:
                self.problems.append(f"settings.toml: [keys] has no command '{name}'.{did_you_mean(name, verbs)}")
            elif len(key) > 1 and key not in {known.value for known in Keys}:
                self.problems.append(f"settings.toml: '{typed}' for {name} is not a key, such as g, f2 or ctrl+g.")
                self._verbs.setdefault(verbs[name].key, verbs[name])
            elif key:
                if key in self._verbs:
                    self.problems.append(f"settings.toml: {name} takes '{typed}' from {self._verbs[key].name}.")
                self._verbs[key] = verbs[name]
        self._keys = {verb.name: key for key, verb in self._verbs.items()}
        self._verbs = {key: verbs[name] for key, name in _SPARE_KEYS.items() if name in verbs} | self._verbs

    def verb_for(self, key: str) -> Verb | None:
        return self._verbs.get(key)

    def shown_for(self, name: str) -> str:
        """The verb's key as it is written on the screen, or nothing."""
        return key_name(self._keys.get(name, ""))

    def name_of(self, name: str) -> str:
        """How to tell the GM to run a verb: by its key, or else by typing it."""
        return self.shown_for(name) or f":{name}"

    def hints(self, verbs: Iterable[str]) -> list[Hint]:
        labels = {name: _LABELS.get(name, name) for name in verbs} | _ALWAYS
        return [Hint(self._keys[name], label) for name, label in labels.items() if name in self._keys]

"""The menus of what can be done: by one combatant, and between fights."""

from collections.abc import Callable, Sequence
from functools import partial

from pf_tracker.commands.session.offers import options_of
from pf_tracker.commands.session.session import Session
from pf_tracker.fight.model import Combatant, Side
from pf_tracker.game import picking
from pf_tracker.game.verbs import Option, Verb, Who
from pf_tracker.text import quoted
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.toolkit.menu import Choice, Menu


class Menus(Feature):
    _doing_a_chore = False

    def verbs(self) -> list[Verb]:
        who = Who("who", optional=True)
        return [
            screen_verb("options", "o", "What whoever is acting or selected can do", self.options, who),
            screen_verb("between", "b", "Rest and other chores, between fights", self.between),
        ]

    def options(self, who: Combatant | None = None) -> None:
        if subject := who or self.tracker.subject_or_ask("options"):
            options = [*options_of(self.session, subject), *_gm_options(self.session, subject)]
            self.open(Menu(subject.name, _choices(options, self.tracker.start)))

    def between(self) -> None:
        fight, sheets = self.session.fight, self.session.game.sheets
        returning = [character.name for character in fight.party() if character.benched]
        has_prices = any(self.session.game.presentation.wares())
        shop = Option("Shop", "shop", "buy, sell, hand over and split") if has_prices else Option("Hand over", "shop")
        party = [
            *(option for character in fight.characters() for option in picking.options(sheets, character)),
            Option("Create a character", "character"),
            *([Option("Roll up a character", "character rolled", "by the book")] if sheets.rolling_up() else []),
            Option("Have someone sit out", "bench _", "until they are brought back"),
            *(Option(f"Bring {name} back", f"unbench {quoted(name)}") for name in returning),
            Option("Export the party", "export ", "to a TOML file"),
        ]
        first = [shop] if fight.characters() else []  # Repairs alone can fill a small screen.
        chores = _choices([*first, *self.session.game.presentation.downtime(fight), *party], self._begin_chore)
        workbench = Option("Workbench", "workbench", "prepare encounters and a plan")
        leave = _choices([workbench, Option("Next fight", "new")], self.tracker.start)
        self.open(Menu("Between fights", [*chores, *leave], self.tracker.news.text))

    def _begin_chore(self, command: str) -> None:
        self.tracker.start(command)
        self._doing_a_chore = True

    def at_rest(self) -> None:
        """One chore leads to another, so the menu comes back."""
        if self._doing_a_chore:
            self._doing_a_chore = False
            self.between()


def _choices(options: Sequence[Option], start: Callable[[str], None]) -> list[Choice]:
    return [Choice(option.label, option.note, partial(start, option.command)) for option in options]


def _ways_out(side: Side) -> list[Option]:
    if side == "party":
        return [Option("The party retreats", "flee party"), Option("The party surrenders", "surrender party")]
    return [Option("All foes flee", "flee foes"), Option("All foes surrender", "surrender foes")]


def _gm_options(session: Session, combatant: Combatant) -> list[Option]:
    """What the GM can do to anyone."""
    name = quoted(combatant.name)
    options = [
        Option("Edit", f"edit {name}", "set any value"),
        Option("Note", f"note {combatant.tag if ':' in combatant.name else combatant.name}: "),
    ]
    if combatant.up:
        options += [Option("Flees", f"flee {name}"), Option("Surrenders", f"surrender {name}")]
    else:
        options.append(Option("Revive", f"revive {name}"))
    options.append(
        Option("Reveal", f"reveal {name}") if combatant.hidden else Option("Hide from the players", f"hide {name}")
    )
    joins = "foes" if combatant.side == "party" else "party"
    options.append(Option(f"Fight for the {joins}", f"side {name} {joins}", "charmed, bribed or won over"))
    if not combatant.is_character:
        options.append(Option("Keep in the bestiary", f"keep {name}"))
        options.append(Option("Becomes another monster", f"become {name} ", "a second phase"))
    else:
        options.append(
            Option("Bring back", f"unbench {name}") if combatant.benched else Option("Sit out", f"bench {name}")
        )
    if session.fight.phase == "running":
        acting = combatant.id == session.fight.active
        turn = Option("Delay", "delay", "act last this round") if acting else Option("Take the turn", f"turn {name}")
        options += [turn, Option("Move in the order", f"move {name} ")]
        options += _ways_out(combatant.side) if session.fight.both_stand() else []
        options += [Option("Change band", f"band {name} ")] if session.game.rules.bands else []
    return [*options, Option("Rename", f"rename {name} "), Option("Remove", f"remove {name}")]

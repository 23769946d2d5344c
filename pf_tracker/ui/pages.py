"""Pages of text for the screen: the welcome, the help, and a fight's summary."""

from pf_tracker.commands.grammar import usage
from pf_tracker.commands.session import Session
from pf_tracker.fight import events as e
from pf_tracker.fight.game import Game
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant
from pf_tracker.fight.verbs import Option
from pf_tracker.text import listed, quoted
from pf_tracker.ui.board import TONES
from pf_tracker.ui.dialogs import Reader
from pf_tracker.ui.ink import Row, Span, labelled, padded, wrapped
from pf_tracker.ui.keymap import Keymap
from pf_tracker.views.log import log_lines
from pf_tracker.views.state import phase_text
from pf_tracker.views.tally import COLUMNS, tallies

_BASICS = (
    ("Pick by tag", "After a key such as a or d, press the letter beside a name. A comma picks another."),
    ("The app rolls", "a, tag, Enter. On a foe's turn this is the target's defense roll."),
    ("Players roll", "a, tag, then their faces: 11 5 Enter. In the log, @ marks a typed face."),
    ("'I hit for 6'", "d, tag, 6, Enter. Armor comes off by itself."),
    ("1 to 9", "Take an offer, or just carry on."),
    ("Arrows", "Select someone; Esc goes back to the turn. Shift+↑↓ scrolls their details."),
    ("PgUp PgDn", "Scroll the log. The mouse selects and scrolls too."),
)


def welcome(session: Session, keymap: Keymap) -> list[str]:
    key = keymap.key_of
    return [
        f"A new fight of {session.game.title}. Every step is saved as you go.",
        f"• First the party: {key('character')} creates a character, or 2 loads the sample.",
        f"• Then foes: {key('add')} adds them, and {key('lookup')} looks them up.",
        f"• {key('start')} rolls initiative. {key('help')} lists every key.",
    ]


def gm_options(session: Session, combatant: Combatant) -> list[Option]:
    """What the GM can do to anyone."""
    name = quoted(combatant.name)
    options = [
        Option("Edit", f"edit {name}", "set any value"),
        Option("Note", f"note {combatant.tag if ':' in combatant.name else combatant.name}: "),
    ]
    options.append(Option("Has fled", f"flee {name}") if combatant.up else Option("Revive", f"revive {name}"))
    options.append(
        Option("Reveal", f"reveal {name}") if combatant.hidden else Option("Hide from the players", f"hide {name}")
    )
    if combatant.side == "foes":
        options.append(Option("Keep in the bestiary", f"keep {name}"))
    else:
        options.append(
            Option("Join in", f"unbench {name}") if combatant.benched else Option("Sit out", f"bench {name}")
        )
    if session.fight.phase == "running":
        options += [Option("Take the turn", f"turn {name}"), Option("Move in the order", f"move {name} ")]
        options += [Option("Change band", f"band {name} ")] if session.game.bands else []
    return [*options, Option("Rename", f"rename {name} "), Option("Remove", f"remove {name}")]


def _section(title: str) -> list[Row]:
    return [[], [Span(title, "cool strong")]]


def help_rows(session: Session, keymap: Keymap, width: int) -> list[Row]:
    verbs = session.verbs.values()
    rows = [*labelled(_BASICS, width), *_section("Keys")]
    for verb in (each for each in verbs if keymap.key_of(each.name)):
        first, *rest = wrapped(verb.help, width - 8)
        rows += [[Span(padded(keymap.key_of(verb.name), 8), "key"), *first], *([Span(" " * 8), *row] for row in rest)]
    rows += _section(f"Commands, typed after {keymap.key_of('command')}")
    for verb in sorted(verbs, key=lambda each: each.name):
        rows += wrapped(usage(verb), width, "strong", indent=4)
        rows += [[Span("  "), *row] for row in wrapped(verb.help, width - 2, "dim")]
    return rows


def summary(game: Game, history: History) -> Reader:
    """What the end of the fight rolled, if it has ended, then everyone's figures."""
    fight, counted = history.fight, tallies(history, history.position)
    steps = history.in_effect(0, history.position)
    endings = [step for step in steps if any(isinstance(each, e.Ended) for each in step.events)]
    aftermath = [line for step in endings for line in log_lines(game, fight, step) if line.tone != "turn"]
    dead = [each.name for each in fight.present("party") if each.status == "dead"]

    def draw(width: int, _: int) -> list[Row]:
        rows = wrapped(f"Dead: {listed(dead)}.", width, "bad strong") if dead else []
        rows += [row for line in aftermath for row in wrapped(line.text, width, TONES[line.tone], indent=2)]
        columns = ("HP", *COLUMNS)
        sizes = [max(5, len(each)) + 1 for each in columns]
        name_width = max(6, width - sum(sizes))
        rows += [[]] if rows else []
        rows.append([Span(" " * name_width + "".join(map(str.rjust, columns, sizes)), "cool strong")])
        for tally in counted:
            each = tally.combatant
            cells = [f"{each.hp}/{each.max_hp}" if each.up else each.status, *tally.cells]
            name = Span(padded(each.name, name_width), "strong" if each.side == "party" else "")
            rows.append([name, Span("".join(map(str.rjust, cells, sizes)), "" if each.up else "dim")])
        return rows

    return Reader(phase_text(fight), draw)

"""What the benchmark presses: a name to time it under, the keys, and text that must then be on the screen."""

import re

ESCAPE, UP, DOWN, RIGHT, LEFT = "\x1b[27u", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
AT_REST = "? help"

PLAY = [
    ("attack: open", "a", "who?"),
    ("attack: pick, with odds", "g", "needs"),
    ("attack: Enter", "\r", AT_REST),
    (None, "dh7", "DAMAGE"),
    ("damage: Enter", "\r", AT_REST),
    (None, "hh1", "HEALED"),
    ("heal: Enter", "\r", AT_REST),
    (None, "chprone 2", "prone"),
    ("condition: Enter", "\r", AT_REST),
    ("next", "n", AT_REST),
    ("undo", "u", "Undid"),
    ("redo", "U", "Redid"),
    (None, "u", "Undid"),
    ("select", DOWN, ""),
    (None, ESCAPE + "m2 ju", "Adds"),
    ("type, with completion", "m", "Adds"),
    ("add: Enter", "\r", AT_REST),
    (None, "u", "Undid"),
    (None, "rPertor Can", "Canals"),
    ("roll: type a table", "a", "Canals"),
    (None, "ls", "Canals"),
    ("roll a table: Enter", "\r", AT_REST),
    (None, "u", "Undid"),
]


def _visit(name, key, shown, *inside):
    return [(name, key, shown), *inside, (None, ESCAPE, AT_REST)]


def _typed(line, name=None, shown=AT_REST):
    return [(None, f":{line}", "›"), (name, "\r", shown)]


_POSITION = re.compile(r"replay \d+")
_UNDO = (None, "u", "Undid")

SCREENS = [
    *_visit("options", "o", "Edit"),
    *_visit("edit form", "e", "Max HP"),
    *_visit(
        "character form", "P", "New character", ("character form: roll", "\x12", "by the book"), (None, ESCAPE, "")
    ),
    *_visit("between fights", "b", "Rest the night"),
    *_visit("settings", ",", "monster_damage"),
    *_visit(
        "help",
        "?",
        "full list",
        ("help: full list", "\t", "overview"),
        *(("help: key", key, "›") for key in "back"),
    ),
    *_visit("palette", "\x10", "Commands"),
    *_visit("summary", "S", "Dealt"),
    *_visit("campaigns", "C", "New campaign"),
    *_visit("whole sheet", "i", "someone else", ("whole sheet: next", RIGHT, "someone else")),
    *_visit(
        "log: open",
        "L",
        "strike it",
        ("log: step", UP, "strike it"),
        ("insert: open", "i", "Insert at"),
        (None, "heal a ", "heal a"),
        ("insert: key", "1", "heal a 1"),
        ("insert: see what changes", "\r", "make it so"),
        (None, ESCAPE, "strike it"),
    ),
    *_visit("workbench", "W", re.compile("Encounters")),
    *_visit("look-up: open", "/", "found", *(("look-up: key", key, "found") for key in "sa")),
    *_visit("fights list: open", "l", "Outcome"),
    ("replay: open", "R", _POSITION),
    *[("replay: step", RIGHT, _POSITION)] * 4,
    ("replay: round", "]", _POSITION),
    ("replay: last step", "G", _POSITION),
    *[("replay: step back", LEFT, _POSITION)] * 2,
    (None, "q", "saved"),
    (None, "/", "found"),
    (None, "Pertor Canals", "Enter roll"),
    ("look-up: roll a table", "\r", AT_REST),
    _UNDO,
    *_typed("note Behind the door"),
    *_visit(None, "/", "found", *(("look-up: key that finds a note", key, "found") for key in "behind")),
    *_visit(None, ":pin ", "Behind", *(("pin: key", key, "Behind") for key in "beh")),
    _UNDO,
    *_typed("give Tara 50 tals"),
    *_typed("shop Tara", "shop: open", "Prices"),
    ("shop: next ware", DOWN, "Prices"),
    *(("shop: key", key, "Prices") for key in "rope"),
    ("shop: buy", "\r", "undo"),
    ("shop: next character", RIGHT, "Prices"),
    ("shop: other pane", "\t", "Tab prices"),
    (None, ESCAPE, AT_REST),
    *[_UNDO] * 2,
    *_typed("treasure idol, map"),
    *_typed("hand-out", "treasure: open", "Who takes it?"),
    ("treasure: hand out", "a", "takes idol"),
    (None, ESCAPE, AT_REST),
    *[_UNDO] * 2,
    *_typed("level Tara"),
    *_typed("picks Tara", "picks form", "cancel"),
    ("picks form: key", DOWN, "cancel"),
    (None, ESCAPE, AT_REST),
    _UNDO,
    *_typed("adventure", "adventure", "Start it now"),
    (None, ESCAPE, AT_REST),
    *_typed("remove foes", "last time: show"),
    ("last time: key", DOWN, AT_REST),
    (None, ESCAPE + "u", "Undid"),
    *_typed("tutor", "tutor: open", "Tutor 1/"),
    (None, "ag", "needs"),
    ("tutor: step", "\r", "Tutor 2/"),
    ("tutor: leave", "q", "Bench"),
]

# In an order in which each is allowed. The party's tags are a to f, and the foes' begin at g.
_COMMANDS = """
damage a 9; fix {first} damage a 8; restore; strike {first}; insert {first} heal a 1
attack a g; damage foes 1; heal party 1; condition g prone 2; clear g prone; use Tara warriors-salve; pack g a
roll 3d6; note party: Behind the door; cross-off door; pin door
set g ap=15; rename h Old Scar; move g last; band a after; initiative; turn a; next
skip; undo; redo; hide g; reveal g; flee g; revive g; bench f; unbench f; check party athletics; save party might
cast Ila surge; give Tara rope; drop Tara rope; house critical=dice; add 4 jumping bean; encounter {encounter}
become h Creeper; surrender h; treasure 9 tals, idol, map; award Tara idol; forgo map; timer tide 3; last-time
side g party; side g foes; when each round say Drip; cue; show
pc Nim warlord; remove Nim; title Measured; keep Old Scar; prepare Measured; export {home}/party.toml
report {home}/report.md; saveas {home}/saves/moved.toml; import {monsters}; unimport fifty
end; set Tara brigandine=d4; repair Tara
set Sable arrows=d4; restock Sable; craft Quill bomb-b; rest; night; evening; wait 2; level party; wander
give party 30000 tals; buy Tara rope, rations; sell Tara rope; eat; pick Tara athletics; learn Quill bomb-a
condition Tara addicted-to-blue-pollen; detox Tara
rollup Ode mystic; new; remove party; party sample; start; delay
"""
_CLOSE = (None, ESCAPE, AT_REST)
_OPEN_A_PAGE = {
    "import": ("Enter", [("import: save", "\r", "Esc close"), _CLOSE]),
    **dict.fromkeys(("fix", "strike", "insert", "last-time", "unimport", "end"), ("Esc close", [_CLOSE])),
}
"""What shows that the page is open, and the way back from it."""


def typed_commands(**places):
    """Each command typed into the bar, with its Enter timed. A refusal leaves the bar open, and so stops the run."""
    for line in _COMMANDS.format(**places).strip().replace("\n", "; ").split("; "):
        verb = line.split()[0]
        shown, way_back = _OPEN_A_PAGE.get(verb, (AT_REST, []))
        yield None, f":{line}", "›"
        yield verb, "\r", shown
        yield from way_back

import re
import tomllib
from contextlib import suppress

import pytest
import tomli_w
from attrs import evolve

from pf_tracker.errors import Refused
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_format import read_fight, write_fight
from pf_tracker.views.players.view import players_view
from pf_tracker.views.report import report
from pf_tracker.views.state import state_json, state_text
from tests.table import Table, log_lines

SCRIPT = (
    "pc Tara warlord hp=20 gear=light,leather",
    "add 2 Brute hd=2 hp=30 ap=0",
    "start @ 3",
    "damage b 12",
    "condition Tara dazed 2 by=b",
    'note Ünïcode, a "]" and a # too',
    "house critical=dice",
    "remove c",
    "heal b 10",
    "undo",
)


@pytest.fixture
def data(table):
    table.do(*SCRIPT)
    return table.path.read_bytes()


def edited(data, old, new):
    assert old.encode() in data
    return data.replace(old.encode(), new.encode(), 1)


def as_subtables(data):
    """As a TOML tool that knows nothing of the layout writes it."""
    return tomli_w.dumps(tomllib.loads(data.decode())).encode()


def test_a_fight_reads_back_as_it_was_played_and_is_written_the_same(table, data):
    saved = read_fight(data)
    assert saved.history.fight == table.fight
    assert (saved.history.steps, saved.history.position) == (table.session.history.steps, 8)
    assert write_fight(saved) == data


def test_a_save_is_plain_toml(data):
    tables = tomllib.loads(data.decode())
    assert tables["step"][3] == {
        "command": "damage b 12",
        "verb": "damage",
        "arguments": {"target": [2], "amount": "12", "by": 1, "implied": ["by"]},
        "events": [{"is": "damaged", "who": 2, "amount": 12, "before": 30, "after": 18, "other": 1, "audience": "all"}],
    }
    assert [each["command"] for each in tables["undone"]] == ["heal b 10"]


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"], ids=["LF", "CRLF"])
def test_a_file_cut_at_any_byte_opens_to_its_last_whole_step(data, newline):
    whole = read_fight(data)
    data = data.replace(b"\n", newline)
    first_step = data.index(b"[[step]]") + len(b"[[step]]")
    closings = [found.end() for found in re.finditer(rb"\n\]", data) if found.end() > first_step]
    for size in range(first_step):
        with pytest.raises(Refused):
            read_fight(data[:size])
    for size in range(first_step, data.index(b"[end]") + len(b"[end]")):
        saved, count = read_fight(data[:size]), sum(each <= size for each in closings)
        assert saved.cut_off
        assert saved.history.steps == whole.history.steps[:count]
        assert saved.history.fight == whole.history.at(min(count, whole.history.position))
        from_the_steps = {name: getattr(whole.header, name) for name in ("party", "summary", "notebook")}
        assert evolve(saved.header, **from_the_steps) == whole.header


def test_a_file_in_another_layout_never_opens_with_part_of_a_step(data):
    steps, data = read_fight(data).history.steps, as_subtables(data)
    for size in range(data.index(b"[[step]]") + len(b"[[step]]"), len(data), 3):
        opened = read_fight(data[:size]).history.steps
        assert [step.events for step in opened] == [step.events for step in steps[: len(opened)]]


def test_a_file_in_another_layout_can_be_undone_and_saved(table, campaign, data):
    table.path.write_bytes(as_subtables(data))
    Table(campaign, file=FightFile.open(table.path)).do(*["undo"] * 8)
    history = FightFile.open(table.path).history
    assert (history.steps, history.position) == (table.session.history.steps, 0)


def test_a_file_saved_by_notepad_opens_and_keeps_its_comments(table, campaign, data):
    for old, new in (
        ("# A pf-tracker fight.", "# first line"),
        ("format = 3", "format = 3 # beside a key"),
        ("[summary]", "# above a table\n[summary]"),
        ("[[step]]", "# above a step\n  [[ step ]] # beside a mark"),
        ('other = 1, audience = "all" },', 'other = 1, audience = "all" }, # beside an event'),
        ("[end]", "[end] # beside the end\n# last line"),
    ):
        data = edited(data, old, new)
    table.path.write_bytes(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"))
    again = Table(campaign, file=FightFile.open(table.path))
    assert again.fight == table.fight
    again.do("note more")
    Table(campaign, file=FightFile.open(table.path)).do("note and more")
    comments = re.findall(r"# (?:first|last|beside|above).*", table.path.read_text("utf-8"))
    assert comments == re.findall(r"# (?:first|last|beside|above).*", data.decode())
    assert len(comments) == 8


@pytest.mark.parametrize(
    ("old", "new", "step", "complaint"),
    [
        ("amount = 12", 'amount = "12"', 4, "event 1: amount: expected a whole number"),
        ("amount = 12", "amount = 12.5", 4, "event 1: amount: expected a whole number"),
        ("amount = 12", "amount = -12", 4, "event 1: amount and stopped cannot be negative"),
        ("amount = 12", f"amount = {10**30}", 4, "event 1: amount: a number in a fight is at most"),
        ("amount = 12", "amount = 1", 4, "event 1: after is 18, but the amount leaves Brute 1 with 29 HP"),
        ("before = 30", "before = 31", 4, "event 1: before is 31, but Brute 1 has 30 HP"),
        ("amount = 12", "amuont = 12", 4, "event 1: unknown key 'amuont'. Did you mean amount?"),
        ("amount = 12, ", "", 4, "event 1: amount is missing"),
        ('"damaged"', '"damagd"', 4, "event 1: Unknown event 'damagd'. Did you mean damaged?"),
        ('is = "damaged", ', "", 4, "event 1: `is`, which names the event, is missing"),
        ('"damaged", who = 2', '"damaged", who = 99', 4, "event 1: nobody has id 99"),
        ("by = 2 }, audience", "by = 99 }, audience", 5, "event 1: nobody has id 99"),
        ("id = 3", "id = 2", 2, "event 2: id 2 is taken"),
        ("hp = 20,", "hp = 21,", 1, "event 1: Tara cannot have 21 HP of 20"),
        ('band = "before"', 'band = "beside"', 3, "Unknown band 'beside'"),
        ('roll = "d20:3', 'roll = "d20:33', 3, "event 1: roll: A d20 has no 33"),
        ('value = "dice"', 'value = "DICE"', 7, "event 1: write the setting as name = 'critical', value = 'dice'"),
        ('"healed", who = 2', '"healed", who = 99', 9, "event 1: nobody has id 99"),
        ('command = "pc', 'amends = true\ncommand = "pc', 1, "there is no step before it"),
        ('command = "start', 'amends = true\ncommand = "start', 3, "it leaves out someone who joined"),
        ("[[undone]]", "[house]\n[[undone]]", 8, "[house] is out of place"),
    ],
)
def test_a_wrong_step_is_refused_with_its_place(data, old, new, step, complaint):
    data = edited(data, old, new)
    marks = [number for number, line in enumerate(data.splitlines(), 1) if line.startswith(b"[[")]
    with pytest.raises(Refused) as refusal:
        read_fight(data)
    assert str(refusal.value).startswith(f"step {step} (line {marks[step - 1]}): ")
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("format = 3", "", "should begin with `format = 3`"),
        ("format = 3", "format = 4", "it is in format 4"),
        ('id = "', 'id = "../', "id: expected up to 32 digits"),
        ('"planet-fantasy"', '"chess"', "Unknown game 'chess'"),
        ('"Fight 1"', '""', "name: A name cannot be empty"),
        ("created = ", "created = 3 # ", "created: expected a date and time"),
        ('dice = "app"', 'dice = "loaded"', "settings: dice: Unknown choice 'loaded'"),
        ("[end]", "[end]\n[[step]]", r"line \d+: each \[\[step\]\] comes first"),
        ("[[step]]", "[[undone]]", r"line \d+: each \[\[step\]\] comes first"),
        ("[end]", "[end]\nhp = 3", r"line \d+: only comments may follow"),
    ],
)
def test_a_wrong_header_or_order_is_refused(data, old, new, complaint):
    with pytest.raises(Refused, match=complaint):
        read_fight(edited(data, old, new))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b"amount = 12", b"amount = = 12", "not valid TOML.*line {},"),
        (b"damage b 12", b"d\xe9g\xe2t", "line {} is not UTF-8"),
    ],
)
def test_a_fault_of_syntax_is_refused_with_its_line_in_the_file(data, old, new, complaint):
    line = data.count(b"\n", 0, data.index(old)) + 1
    with pytest.raises(Refused, match=complaint.format(line)):
        read_fight(data.replace(old, new))


def test_a_file_saved_as_utf_16_is_refused_with_the_cure(data):
    with pytest.raises(Refused, match="Save the file as UTF-8"):
        read_fight(data.decode().encode("utf-16"))


def test_a_header_typed_loosely_is_completed(data):
    saved = read_fight(edited(edited(data, '"planet-fantasy"', '"Planet Fantasy"'), 'dice = "app"\n', ""))
    assert (saved.header.rules, saved.header.settings["dice"]) == ("planet-fantasy", "app")


@pytest.mark.parametrize("wrong", ["-1", "0", "2", "99", '""', '"= 3"', '"foes"', "true", "[]", "[1]", "{}", "1e999"])
def test_any_wrong_value_is_refused_or_can_be_shown(table, wrong):
    table.do(*SCRIPT, "attack b Tara @ 19 4", "attack Tara b @ 2 3", "move Tara after b", "end")
    data, game = table.path.read_bytes(), table.session.game
    values = list(re.finditer(rb'(?<=\w = )(?:"[^"\\\n]*"|\w+|\[[^][\n]*\]|\{[^{}]*\})', data))
    opened = []
    for value in values:
        with suppress(Refused):
            opened.append(read_fight(data[: value.start()] + wrong.encode() + data[value.end() :]).history)
    assert len(opened) < len(values)
    for history in opened:
        assert state_json(game, history.fight, "Den", history.position)["name"] == "Den"
        assert state_text(game, history.fight, "Den").startswith("Den")
        assert report(game, history, "Den").startswith("# Den")
        assert [line for step in history.steps for line in log_lines(game, history.fight, step)]
        assert players_view(game, history, "Den").phase


def test_a_file_with_bare_carriage_returns_is_refused_with_the_cure(data):
    with pytest.raises(Refused, match="ordinary line ends"):
        read_fight(data.replace(b"\n", b"\r"))

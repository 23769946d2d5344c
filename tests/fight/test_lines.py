"""Steps that are played over or fixed are set aside, in memory and on disk."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.steps import Step
from pf_tracker.storage.copies import course_of, extends
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.storage.fight_format import read_fight, write_fight
from pf_tracker.storage.header import new_header
from tests.table import Table


def note(text):
    return Step(str(text), (e.Noted(str(text)),))


def played(history):
    return [step.command for step in history.steps[: history.position]]


def reopened(table):
    return Table(table.session.campaign, file=FightFile.open(table.path))


def fix(table, index, *steps):
    with table.session.saving():
        table.session.file.rewrite(index, steps)


def test_restore_swaps_with_the_line_last_played_over(gathered):
    gathered.do("damage Tara 5", "damage Tara 3", "undo", "undo", "damage Tara 1")
    for left in (12, 19, 12):
        table = reopened(gathered)
        table.do("restore")
        assert table["Tara"]["hp"] == left


def test_holding_undo_and_taking_a_step_erases_nothing(running):
    before = running.json()
    running.do(*["undo"] * before["steps"], "note oops", "undo", "note again")
    table = reopened(running)
    table.refuses("restore 3", "2 lines set aside")
    table.do("restore 2")
    assert table.json() == before


def test_there_is_nothing_to_restore_after_a_plain_undo_or_the_same_step_again(table):
    table.do("note one", "undo", "note one")
    table.refuses("restore", "nothing to restore")


def test_one_undo_takes_a_fix_back_and_redo_makes_it_again(table):
    table.do("note a", "note b", "note c")
    fix(table, 1, note("x"))
    table.do("note d")
    for line, steps in [
        ("undo", ["note a", "x"]),
        ("undo", ["note a", "note b", "note c"]),
        ("undo", ["note a", "note b"]),
        ("redo", ["note a", "note b", "note c"]),
        ("redo", ["note a", "x"]),
        ("redo", ["note a", "x", "note d"]),
        ("restore", ["note a", "note b", "note c"]),
    ]:
        reopened(table).do(line)
        assert played(reopened(table).session.history) == steps


def test_a_fix_that_cannot_have_happened_changes_nothing(table):
    table.do("note a", "note b")
    with pytest.raises(Refused, match="nobody has id 7"):
        fix(table, 0, note("x"), Step("remove ghost", (e.Left(7),)))
    assert (played(table.session.history), table.session.history.aside) == (["note a", "note b"], [])


def test_the_file_grows_only_by_the_steps_that_are_set_aside(table):
    with table.session.saving():
        for number in range(500):
            table.session.file.add(note(number))
    size = table.path.stat().st_size
    for number in range(10):
        fix(table, 498, note(f"fix {number}"), note(499))
        table.do("restore", "restore")
    assert table.path.stat().st_size < size * 1.1


def test_a_scratch_copy_is_independent(running):
    history, before = running.session.history, running.json()
    scratch = history.up_to(2)
    for number in range(70):
        scratch.add(note(number))
    assert ([each.name for each in scratch.at(40).present()], scratch.aside) == (["Tara", "Gor"], [])
    assert running.json() == before


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b"steps = 1", b"steps = 2", "do not account for the 1"),
        (b"fixes = 1", b"fixes = 9", "refers to a line or a step that is not in the file"),
        (b"before = 2", b"before = 3", "refers to a line or a step that is not in the file"),
        (b"number = 2", b"number = 1", "the same number"),
        (b"shared = 1", b"shraed = 1", r"\[\[line\]\] at line \d+: unknown key 'shraed'"),
        (b'"noted", text = "b"', b'"noted", txet = "b"', r"set-aside step \(line \d+\): event 1: "),
        (b"steps = 1", b"steps = 1\nborrowed = [[0, 1]]", r"at line \d+: borrowed: each run is three numbers"),
        (b"steps = 1", b"steps = 1\nborrowed = [[0, -1, 1]]", "none below 0"),
        (b"steps = 1", b"steps = 1\nborrowed = [[2, 0, 1]]", "no more than `steps`"),
        (b"steps = 1", b"steps = 1\nborrowed = [[0, 0, 999999999]]", "more steps than a file can hold"),
    ],
)
def test_a_wrong_line_is_refused_with_its_place(table, old, new, complaint):
    table.do("note a", "note b")
    fix(table, 1, note("x"))
    with pytest.raises(Refused, match=complaint):
        read_fight(table.path.read_bytes().replace(old, new))


ACTS = st.tuples(st.sampled_from(["add", "add", "undo", "undo", "redo", "fix", "reopen"]), st.integers(0, 9))


def blank():
    return FightFile.new(Path("unsaved.toml"), new_header("snow-hack", "Den", datetime.now(UTC), {"dice": "app"}))


def through_its_text(file):
    return FightFile(file.path, read_fight(write_fight(file._saved)))


@settings(max_examples=150)
@given(st.lists(ACTS, max_size=40))
def test_undo_and_redo_are_a_plain_stack_of_acts_whether_steps_or_fixes(acts):
    file, done, undone = blank(), [[]], []
    for number, (act, size) in enumerate(acts):
        now = done[-1]
        if act == "add":
            file.add(note(number))
            done, undone = [*done, [*now, str(number)]], []
        elif act == "fix" and now:
            index, texts = size % len(now), [f"{number}.{part}" for part in range(size % 3)]
            file.rewrite(index, list(map(note, texts)))
            done, undone = [*done, now[:index] + texts], []
        elif act == "undo" and len(done) > 1:
            file.history.undo()
            undone.append(done.pop())
        elif act == "redo" and undone:
            file.history.redo()
            done.append(undone.pop())
        elif act == "reopen":
            file = through_its_text(file)
        assert played(file.history) == done[-1]


@settings(max_examples=150)
@given(st.lists(ACTS | st.tuples(st.just("restore"), st.integers(0, 9)), max_size=40))
def test_every_state_that_was_ever_shown_can_be_brought_back(acts):
    file, shown = blank(), []
    for number, (act, size) in enumerate(acts):
        history = file.history
        with suppress(Refused):
            if act == "add":
                file.add(note(number))
            elif act == "fix" and history.position:
                file.rewrite(size % history.position, [note(f"{number}.{part}") for part in range(size % 3)])
            elif act == "restore" and history.aside:
                history.restore(size % len(history.aside))
            elif act in ("undo", "redo"):
                getattr(history, act)()
        file = through_its_text(file) if act == "reopen" else file
        shown.append(played(file.history))
    history = through_its_text(file).history
    lines = [
        [step.command for step in history.steps],
        *(played(history.set_aside(i)) for i in range(len(history.aside))),
    ]
    assert all(any(line[: len(steps)] == steps for line in lines) for steps in shown)


def blows(table, count):
    table.do("add Wall hd=1 hp=900", *(f"damage Wall {number % 3 + 1} pierce" for number in range(count)))


def test_early_fixes_do_not_store_the_later_blows_again(table):
    blows(table, 60)
    steps, before = len(table.session.history.steps), table.session.history.steps[:]
    for amount in range(10, 15):
        table.do(f"fix {steps - 59} damage Wall {amount} pierce")
    assert table.path.read_bytes().count(b"[[aside]]") <= 5
    assert table["Wall"]["hp"] == 900 - 119 - 14
    for _ in range(5):
        reopened(table).do("undo")
    assert reopened(table).session.history.steps == before


def test_a_comment_outlives_a_fix_of_an_earlier_step(table):
    blows(table, 3)
    old = b'command = "damage Wall 3 pierce"'
    table.path.write_bytes(table.path.read_bytes().replace(old, old + b" # from behind"))
    table = reopened(table)
    table.do(f"fix {table.session.history.position - 2} damage Wall 9 pierce")
    assert b"# from behind" in table.path.read_bytes()
    reopened(table).do("undo")
    assert b"# from behind" in table.path.read_bytes().partition(b"[[aside]]")[0]


def test_a_line_that_cannot_have_happened_is_refused_when_it_is_taken_up(table):
    table.do("note a", "note b")
    fix(table, 1, note("x"))
    table.path.write_bytes(table.path.read_bytes().replace(b'"noted", text = "b"', b'"noted", text = "b", who = 9'))
    table = reopened(table)
    for command in ("undo", "restore"):
        table.refuses(command, "step 2 of the line that was set aside cannot have happened: nobody has id 9")
    assert played(table.session.history) == ["note a", "x"]


def wounds(amounts, hp, who):
    """Steps that take those amounts off, or heal them if they are negative, with the HP worked out by hand."""
    steps, full = [], hp
    for amount in amounts:
        left = max(0, min(full, hp - amount))
        event = e.Damaged(who, amount, hp, left) if amount > 0 else e.Healed(who, -amount, hp, left)
        steps.append(Step(str(amount), (event,)))
        hp = left
    return steps


@pytest.fixture(scope="module")
def wall():
    header = 'format = 3\nid = "1"\nrules = "planet-fantasy"\nname = "Den"\ncreated = 2027-01-01T00:00:00Z\n'
    sheet = '{ is = "monster", name = "Wall", hd = 1 }'
    combatant = f'{{ name = "Wall", side = "foes", hp = 12, max_hp = 12, sheet = {sheet}, id = 1 }}'
    joined = f'{{ is = "joined", combatant = {combatant} }}'
    return (
        f'{header}saved = 2027-01-01T00:00:00Z\n[[step]]\ncommand = "add"\nevents = [\n{joined},\n]\n[end]\n'.encode()
    )


AMOUNTS = st.lists(st.integers(-3, 4), max_size=12)
CHANGES = st.tuples(st.sampled_from(["fix", "fix", "restore"]), st.integers(0, 12), st.integers(0, 2), AMOUNTS)


@settings(max_examples=60)
@given(AMOUNTS, st.lists(CHANGES, max_size=7))
def test_every_line_comes_back_with_its_own_hp_and_a_later_copy_holds_an_earlier(wall, amounts, changes):
    file, aside = FightFile(Path("unsaved.toml"), read_fight(wall)), []
    for step in wounds(amounts, 12, 1):
        file.add(step)
    for act, place, struck, inserted in changes:
        earlier, known = write_fight(file._saved), [amounts, *aside]
        if act == "fix":
            aside, amounts = [*aside, amounts], amounts[:place] + inserted[:2] + amounts[place + struck :]
            file.rewrite(1, wounds(amounts, 12, 1))
        elif aside:
            file.history.restore(index := place % len(aside))
            aside.append(amounts)
            amounts = aside.pop(index)
        file = through_its_text(file)
        lines = [file.history.set_aside(index).steps for index in range(len(aside))]
        assert [steps[1:] for steps in (*lines, file.history.steps)] == [wounds(a, 12, 1) for a in (*aside, amounts)]
        is_new = not any(line[: len(amounts)] == amounts for line in known)
        now, then = course_of(file._saved), course_of(read_fight(earlier))
        assert (now.holds(then), then.holds(now)) == (True, not is_new)
        later = write_fight(file._saved).replace(b"saved = 2027", b"saved = 2028")
        assert extends(later, earlier)
        assert not extends(earlier, later) or not is_new

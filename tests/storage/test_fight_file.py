import os
import stat

import pytest

from pf_tracker import limits
from pf_tracker.commands.session import opening
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.steps import Step
from pf_tracker.storage.disk import file_stem
from pf_tracker.storage.fight_file import FightFile
from tests.table import Table, shell


def commands_in(path):
    history = FightFile.open(path).history
    return [step.command for step in history.steps[: history.position]]


def reopened(table):
    return Table(table.session.campaign, file=FightFile.open(table.path))


def named(campaign, path, rules="planet-fantasy"):
    return Table(campaign, file=campaign.new_fight(rules, "Den", path))


def test_undo_and_redo_survive_a_restart(table):
    table.do("add Brute hd=2 hp=20 ap=0", "damage Brute 3", "damage Brute 4", "undo", "undo")
    table = reopened(table)
    assert table["Brute"]["hp"] == 20
    table.do("redo")
    table = reopened(table)
    assert table["Brute"]["hp"] == 17
    table.do("damage Brute 1")
    table = reopened(table)
    table.refuses("redo", "nothing to redo")
    table.do("undo", "undo")
    assert reopened(table)["Brute"]["hp"] == 20


def test_a_new_title_is_saved(table):
    table.do("note one", "title The Long Night")
    assert FightFile.open(table.path).header.name == "The Long Night"


def test_a_refused_command_writes_nothing(table):
    table.refuses("damage Nobody 3")
    assert not table.path.exists()


def test_a_step_that_would_not_open_again_is_never_saved(table):
    table.do("note one", "note two", "undo")
    with pytest.raises(Refused, match=r"cannot be saved.*nobody has id 7"):
        table.session.file.add(Step("remove ghost", (e.Left(7),)))
    table.do("redo")
    assert commands_in(table.path) == ["note one", "note two"]


def test_a_fight_is_not_saved_past_the_size_that_can_be_opened(table, monkeypatch):
    table.do("note one")
    monkeypatch.setattr(limits, "FIGHT_FILE_BYTES", table.path.stat().st_size + 10)
    table.do("note two")
    assert "outgrown" in table.session.file.problem
    assert commands_in(table.path) == ["note one"]


def test_another_writers_steps_are_taken_in(table):
    table.do("note one")
    reopened(table).do("note two")
    with table.session.saving() as news:
        table.session.run("note three")
    assert "changed by another program" in news
    assert commands_in(table.path) == ["note one", "note two", "note three"]
    assert list(table.path.parent.glob("*.toml")) == [table.path]


def test_a_file_that_is_only_touched_is_no_news(table):
    table.do("note one")
    os.utime(table.path, (1e9, 1e9))
    assert table.session.file.refresh() is None


def test_an_older_file_put_in_its_place_is_saved_over(table):
    table.do("note one")
    older = table.path.read_bytes()
    table.do("note two")
    table.path.write_bytes(older)
    assert "replaced by an older copy" in table.session.keep_up()
    assert commands_in(table.path) == ["note one", "note two"]
    assert list(table.path.parent.glob("*.toml")) == [table.path]


def test_an_edit_by_hand_stands_and_what_it_replaced_is_kept(table, campaign):
    table.do("note one", "note two")
    table.path.write_bytes(table.path.read_bytes().replace(b"two", b"three"))
    copy = table.path.with_stem(f"{table.path.stem}-before-change")
    assert copy.name in table.session.keep_up()
    assert commands_in(copy) == ["note one", "note two"]
    assert opening.resume(campaign).history.last.command == "note three"


def test_another_windows_undo_needs_no_copy(table):
    table.do("note one", "note two")
    reopened(table).do("undo", "note three")
    table.session.keep_up()
    assert list(table.path.parent.glob("*.toml")) == [table.path]
    table.do("restore")
    assert commands_in(table.path) == ["note one", "note two"]


@pytest.mark.parametrize("theirs", [b"", b"shopping list", b"format = 4\n"], ids=["emptied", "broken", "newer"])
def test_a_file_that_can_no_longer_be_read_is_not_overwritten(table, tmp_path, theirs):
    table.do("note one")
    (path := table.path).write_bytes(theirs)
    table.do("note two")
    assert "will not be overwritten" in table.session.file.problem
    table.do("saveas rescue.toml")
    assert path.read_bytes() == theirs
    assert commands_in(tmp_path / "rescue.toml") == ["note one", "note two"]


def test_a_file_that_is_broken_and_then_mended_is_taken_in(table):
    table.do("note one")
    data = table.path.read_bytes()
    table.path.write_bytes(data.replace(b"noted", b"knotted"))
    assert table.session.file.refresh() is None
    table.path.write_bytes(b"# mended by hand\n" + data)
    table.do("note two")
    assert commands_in(table.path) == ["note one", "note two"]


def test_a_change_that_keeps_the_size_and_the_time_is_not_overwritten(table):
    table.do("note one")
    before, theirs = table.path.stat(), table.path.read_bytes().replace(b"one", b"uno")
    table.path.write_bytes(theirs)
    os.utime(table.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    table.do("note two")
    assert "will not be overwritten" in table.session.file.problem
    assert table.path.read_bytes() == theirs


def test_unsaved_steps_and_another_writers_are_both_kept(table):
    table.do("note one")
    table.path.chmod(0o444)
    table.do("note ours")
    table.path.chmod(0o644)
    reopened(table).do("note theirs")
    table.do("note ours again")
    assert commands_in(table.path) == ["note one", "note theirs"]
    table.do("saveas rescue.toml")
    assert commands_in(table.path) == ["note one", "note ours", "note ours again"]


def test_a_deleted_file_is_written_again(table):
    table.do("note one")
    table.path.unlink()
    table.do("note two")
    assert commands_in(table.path) == ["note one", "note two"]


def test_two_who_name_the_same_new_file_share_it(campaign, tmp_path):
    first, second = (named(campaign, tmp_path / "den.toml") for _ in range(2))
    first.do("note one")
    second.do("note two")
    assert commands_in(tmp_path / "den.toml") == ["note one", "note two"]


def test_a_named_file_that_turns_out_to_hold_another_game_is_left_alone(campaign, tmp_path):
    first, second = (named(campaign, tmp_path / "den.toml", rules) for rules in ("snow-hack", "planet-fantasy"))
    first.do("note one")
    second.do("note two")
    assert "will not be overwritten" in second.session.file.problem
    assert commands_in(first.path) == ["note one"]


def test_a_new_fight_never_overwrites_another(campaign):
    first, second = Table(campaign), Table(campaign)
    assert first.path == second.path
    first.do("note one")
    second.do("note two")
    assert (commands_in(first.path), commands_in(second.path)) == (["note one"], ["note two"])


def test_saveas_never_overwrites(table, tmp_path):
    (tmp_path / "taken.toml").write_text("mine")
    table.refuses("saveas taken.toml", "exists already")
    assert (tmp_path / "taken.toml").read_text() == "mine"


@pytest.mark.skipif(os.name == "nt", reason="needs links and permissions")
def test_saving_keeps_a_link_and_the_files_permissions(table, campaign, tmp_path):
    table.do("note one")
    table.path.chmod(0o600)
    (link := tmp_path / "link.toml").symlink_to(table.path)
    Table(campaign, file=FightFile.open(link)).do("note two")
    assert link.is_symlink()
    assert commands_in(table.path) == ["note one", "note two"]
    assert stat.S_IMODE(table.path.stat().st_mode) == 0o600


def test_a_cut_off_file_says_so_and_its_original_is_kept(table):
    table.do("note one", "note two")
    table.path.write_bytes(damaged := table.path.read_bytes()[:-20])
    assert "is cut off. It opened with its 1 whole step" in shell("show", table.path).stderr
    assert table.path.read_bytes() == damaged
    table = reopened(table)
    table.do("note three", "note four")
    assert [each.read_bytes() for each in table.path.parent.glob("*.damaged")] == [damaged]
    assert commands_in(table.path) == ["note one", "note three", "note four"]
    assert table.session.file.warning is None


def test_a_newer_format_is_refused_untouched(tmp_path):
    (path := tmp_path / "den.toml").write_bytes(newer := b"format = 4\n<nothing that format 3 would know>")
    for command in (["do", path, "note one"], ["show", path], ["report", path]):
        result = shell(*command)
        assert result.returncode == 1
        assert "it is in format 4" in result.stderr
    assert path.read_bytes() == newer


def test_a_branch_leaves_its_source_as_it_was(table, campaign):
    table.do("note one", "note two")
    before = table.path.read_bytes()
    branch = Table(campaign, file=opening.branch(campaign, table.session.file, 1).file)
    branch.do("note otherwise")
    assert commands_in(branch.path) == ["note one", "note otherwise"]
    assert table.path.read_bytes() == before


def test_changing_or_deleting_content_does_not_change_an_old_fight(home, tmp_path):
    (home / "content").mkdir(parents=True)
    files = {
        home / "content" / "ours.toml": '[[monster]]\nname = "Gloom"\nhd = 3\nattacks = ["bite d6"]\n',
        home / "content" / "gear.toml": "[armor.leather]\nap = 3\n",
        home / "settings.toml": '[house]\nmonster_damage = "flat"\n',
    }
    for file, text in files.items():
        file.write_text(text)
    script = ["pc Tara warlord hp=30 gear=light,leather", "add Gloom", "start", "attack Gloom Tara @ 19", "end"]
    played = shell("do", "den.toml", *script, "--seed", 1)
    assert (played.returncode, played.stderr) == (0, "")
    assert "takes 3, all stopped by armor" in played.stdout

    def as_shown():
        return [shell(*command, "den.toml").stdout for command in (["show", "--json"], ["report"])]

    before = as_shown()
    assert '"monster_damage": "flat"' in before[0]
    for file, text in files.items():
        file.write_text(text.replace("3", "1").replace("flat", "roll"))
    assert as_shown() == before
    for file in files:
        file.unlink()
    assert as_shown() == before


HOSTILE = "Z\x1b[2J\x9b1m\u202e[/b]<i>*x*\\"


@pytest.mark.parametrize("from_a_file", [False, True], ids=["typed", "edited into the file"])
def test_control_characters_and_markup_are_harmless(tmp_path, from_a_file):
    name = "Placeholder" if from_a_file else HOSTILE
    script = [f'add "{name}" hd=1', f"note {name} [[step]]", f"title {name}", f'condition a "{name}"']
    results = [shell("do", "den.toml", *script)]
    if from_a_file:
        path, escaped = tmp_path / "den.toml", "".join(f"\\u{ord(each):04x}" for each in f"{HOSTILE}\n# ")
        path.write_bytes(path.read_bytes().replace(name.encode(), escaped.encode()))
    results += [shell("do", "den.toml", "damage a 1", "undo"), shell("show", "den.toml"), shell("report", "den.toml")]
    for result in results:
        assert (result.returncode, result.stderr) == (0, "")
        assert result.stdout.replace("\n", "").isprintable()
    report = results[-1].stdout
    assert r"\[/b\]\<i\>\*x\*" in report
    assert "<i>" not in report
    assert "\n# " not in report


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../../etc/passwd", "etc-passwd"),
        ('C:\\a|b?"c"*', "c-a-b-c"),
        (HOSTILE, "z-2j-1m-b-i-x"),
        ("...", "unnamed"),
        ("NUL", "nul-"),
        ("龍" * 60, "龍" * 40),
    ],
)
def test_any_name_makes_a_plain_file_in_the_saves(campaign, name, stem):
    assert file_stem(name) == stem
    table = Table(campaign, file=campaign.new_fight("planet-fantasy", name))
    table.do("note one")
    assert [each.name[len("2027-01-31-") :] for each in campaign.saves.glob("*.toml")] == [f"{stem}.toml"]

"""The file that the tracker wrote wins over a sync tool's copy of it, and both are named when they differ."""

import shutil

import pytest
from attrs import evolve

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.imports import find_import, imports, save_import, take_back
from pf_tracker.campaign.plan import read_plan, write_plan
from tests.prepared import foes_of, plan_of, written
from tests.table import Table, shell
from tests.ui.driver import playing, synchronous
from tests.ui.test_campaign import tick

GAME = "planet-fantasy"
COPIES = [
    "{} (Ann's conflicted copy 2027-01-31)",
    "{}.sync-conflict-20270131-193000-ABCDEFG",
    "{}-LAPTOP",
    "{}-laptop",
    "{} (1)",
    "{} 2",
    "Copy of {}",
]
any_copy = pytest.mark.parametrize("pattern", COPIES)


@pytest.fixture
def library(campaign):
    return campaign.library()


def gloom(library, hd, name="Gloom"):
    return evolve(library.monster("leviath"), name=name, hd=hd, source="")


def copy_of(path, pattern="{} (1)"):
    return shutil.copy(path, path.with_stem(pattern.format(path.stem)))


def names_both(warnings, copy, original):
    (warning,) = warnings
    return str(copy) in warning and original.name in warning.replace(str(copy), "")


@pytest.mark.parametrize("pattern", [*COPIES, "{}-2", "old"])
def test_a_kept_monster_wins_over_its_copy_and_takes_the_edits(library, pattern):
    real = library.keep(gloom(library, 1))
    stale = (copy := copy_of(real, pattern)).read_bytes()
    library.reread()
    assert (library.monster("gloom").hd, library.problems) == (1, [])
    assert library.keep(gloom(library, 2)) == real
    assert (library.monster("gloom").hd, copy.read_bytes()) == (2, stale)
    assert names_both(library.problems, copy, real)


@any_copy
def test_so_does_a_kept_encounter(library, pattern):
    copy = copy_of(real := library.keep(written("Den", ("Rat",))), pattern)
    assert library.keep(written("Den", ("2 Rat",))) == real
    assert (foes_of(library.encounters["den"]), library.own_encounters()["den"]) == (("2 Rat",), real)
    assert names_both(library.problems, copy, real)


def test_a_copy_that_outlives_its_original_is_named_and_takes_no_edits(library):
    copy = copy_of(real := library.keep(written("Den", ("Rat",))))
    library.delete_encounter("Den")
    assert foes_of(library.encounters["den"]) == ("Rat",)
    assert names_both(library.problems, copy, real)
    assert library.keep(written("Den", ("2 Rat",))) == real


def test_a_kept_file_that_the_gm_added_to_wins_over_its_copy_and_loses_to_later_edits(library):
    copy = copy_of(real := library.keep(gloom(library, 1)))
    real.write_text('[[monster]]\nname = "Gloom"\nhd = 2\n[[monster]]\nname = "Bat"\nhd = 2\n')
    library.reread()
    assert library.monster("gloom").hd == 2
    assert names_both(library.problems, copy, real)
    copy.unlink()
    library.keep(gloom(library, 3), gloom(library, 3, "Bat"))
    assert (library.monster("gloom").hd, library.monster("bat").hd, library.problems) == (3, 3, [])


def test_names_that_are_only_alike_are_not_copies(library):
    library.keep(*(gloom(library, 1, name) for name in ("Gloom", "Gloom!", "Gloom 2", "Gloom King")))
    for name, monster in (("zoo", "Ape"), ("zoo", "Bat"), ("zoo-extra", "Cat")):
        save_import(library, name, [gloom(library, 1, monster)], [])
    assert [found.name for found in imports(library)] == ["zoo", "zoo-2", "zoo-extra"]
    assert take_back(library, find_import(library, "zoo")) == "Took back zoo (1 monster: Ape)."
    assert (bool(library.monster("bat")), library.problems) == (True, [])


@pytest.mark.parametrize("folder", ["kept", "imported", ""])
def test_a_copy_of_a_whole_folder_loses_too(library, folder):
    real = library.add_imported("zoo", [gloom(library, 1)]) if folder == "imported" else library.keep(gloom(library, 1))
    shutil.copytree(library.folder / GAME / folder, f"{library.folder / GAME / folder} (1)")
    real.write_text(real.read_text().replace("hd = 1", "hd = 2", 1))
    library.reread()
    assert library.monster("gloom").hd == 2
    assert str(real) in library.problems[0]


@any_copy
def test_an_import_wins_over_its_copy(library, pattern):
    copy = copy_of(real := save_import(library, "zoo", [gloom(library, 1)], []).path, pattern)
    real.write_text(real.read_text().replace("hd = 1", "hd = 2", 1))
    library.reread()
    assert (library.monster("gloom").hd, library.monster("gloom").source) == (2, "zoo")
    assert names_both(library.problems, copy, real)
    assert copy.name in take_back(library, find_import(library, "zoo"))


@any_copy
def test_an_identical_copy_is_taken_back_with_its_import(library, pattern):
    saved = save_import(library, "zoo", [gloom(library, 1)], [gloom(library, 1, "Leviath")])
    copy_of(saved.path, pattern), copy_of(saved.receipt, pattern)
    library.reread()
    assert imports(library) == [saved]
    assert take_back(library, saved) == "Took back zoo (2 monsters: Gloom, Leviath)."
    assert (library.monster("gloom"), library.monster("leviath").hd, library.problems) == (None, 11, [])


def test_taking_back_a_copy_leaves_what_the_original_replaced(library):
    saved = save_import(library, "zoo", [gloom(library, 1)], [gloom(library, 1, "Leviath")])
    copy_of(saved.path).write_text('[[monster]]\nname = "Gloom"\nhd = 2\n')
    copy_of(saved.receipt)
    library.reread()
    take_back(library, find_import(library, "zoo (1)"))
    assert (library.monster("gloom").hd, library.monster("leviath").hd, library.problems) == (1, 1, [])


def test_a_receipt_that_differs_is_named(library):
    saved = save_import(library, "zoo", [], [gloom(library, 1, "Leviath")])
    copy_of(saved.receipt).write_text("replaced = []")
    assert "zoo (1).replaced" in take_back(library, saved)


def test_a_copy_that_arrives_after_its_import_was_taken_back_is_named(library):
    text = (saved := save_import(library, "zoo", [gloom(library, 1)], [])).path.read_text()
    take_back(library, saved)
    (copy := saved.path.with_stem("zoo (1)")).write_text(text)
    library.reread()
    assert library.monster("gloom")
    assert names_both(library.problems, copy, saved.path.with_suffix(".taken-back"))


@any_copy
def test_copies_of_the_settings_and_an_evening_are_named_once_they_differ(campaign, pattern):
    campaign.remember("theme", "nord")
    write_plan(campaign, GAME, plan_of("rest"))
    settings, evening = campaign.settings_file.path, campaign.plan_path(GAME)
    copies = copy_of(settings, pattern), copy_of(evening, pattern)
    assert campaign.warnings() == []
    campaign.remember("theme", "dracula")
    write_plan(campaign, GAME, plan_of("night"))
    assert (campaign.settings.theme, read_plan(campaign, GAME)) == ("dracula", plan_of("night"))
    settings.unlink()
    assert names_both(campaign.warnings()[:1], copies[0], settings)
    assert names_both(campaign.warnings()[1:], copies[1], evening)


@any_copy
def test_a_named_campaign_wins_over_a_copy_of_its_folder(home, campaign, pattern):
    real = campaign.create("Friday").home
    copy = shutil.copytree(real, real.with_name(pattern.format(real.name)))
    friday = Campaign(home).named("Friday")
    assert friday.home == real
    assert names_both(friday.warnings(), copy, real)


@pytest.fixture
def synced(campaign, library):
    copy_of(library.keep(gloom(library, 1)))
    library.keep(gloom(library, 2))
    (campaign.home / "settings (1).toml").write_text('theme = "nord"')


@pytest.mark.parametrize(
    "command",
    [["monster", "gloom"], ["do", "den.toml", "add Gloom"], ["unimport"], ["plan", "Bean Swarm", "--fights=9"]],
)
def test_the_shell_names_them(synced, command):
    result = shell(*command)
    assert result.returncode == 0
    assert result.stderr.count("monster-gloom (1).toml") == result.stderr.count("settings (1).toml") == 1


@synchronous
async def test_the_screen_names_each_once(home, synced):
    async with playing(Table(Campaign(home))) as screen:
        await tick(screen)
        assert "settings (1).toml" in screen.app.tracker.news.text
        await screen.press(":add Gloom", "<enter>")
        await tick(screen)
        assert "monster-gloom(1).tomldiffersfrommonster-gloom.toml" in "".join(screen.panel("bar").split())
        await screen.press(":note on we go", "<enter>")
        await tick(screen)
        assert "toml" not in screen.panel("bar")

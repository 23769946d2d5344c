"""The shell, run as a real process."""

import json
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.table import shell

SETUP = ("pc Tara warlord might=12 hp=20 gear=one-handed", "add Brute hd=1 hp=30")


def state(*arguments):
    return json.loads(shell("show", "f.toml", "--json", *arguments).stdout)


def test_do_keeps_the_steps_before_a_refusal():
    result = shell("do", "f.toml", *SETUP, "damage Brute 4", "damage Brutte 4", "damage Brute 4")
    assert (result.returncode, "30 → 26" in result.stdout, "Did you mean Brute?" in result.stderr) == (1, True, True)
    assert (state()["steps"], state()["combatants"][1]["hp"], state("--at", 2)["combatants"][1]["hp"]) == (3, 26, 30)


def test_do_reads_a_script_as_people_save_it():
    assert shell("do", "f.toml", stdin="\ufeff# A fight\r\n" + "\r\n\r\n".join(SETUP)).returncode == 0
    assert state()["order"] == ["Tara", "Brute"]


def test_a_seed_fixes_the_dice():
    rolls = [
        shell("do", f"{name}.toml", "--seed", seed, "roll 20d100").stdout
        for name, seed in zip("abc", (1, 1, 2), strict=True)
    ]
    assert rolls[0] == rolls[1] != rolls[2]


def test_from_brings_the_party_and_not_the_foes():
    shell("do", "old.toml", *SETUP, "damage Tara 5")
    shell("do", "f.toml", "--from", "old.toml")
    assert [(each["name"], each["hp"]) for each in state()["combatants"]] == [("Tara", 15)]


def test_monster_forgives_a_typo_and_lists_all_without_a_query():
    best = json.loads(shell("monster", "rouge", "scorpon", "--json").stdout)[0]
    assert (best["name"], best["hd"], best["ap"]) == ("Rogue Scorpion", 4, 3)
    assert len(json.loads(shell("monster", "--json").stdout)) >= 80


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["do", "f.toml", "roll 999999999d6"], "1,000 dice"),
        (["do", "f.toml", "--rules", "rfb", "start"], "Choose from"),
        (["do", "f.toml", "house dice=table", "pc A mystic hp=3", "start"], "add the faces after @"),
        (["show", "nowhere.toml"], "cannot be read"),
        (["replay", "nowhere.toml"], "cannot be read"),
        (["monster", "zzzzqq"], "No monster matches"),
        (["mosnter"], "Did you mean monster?"),
    ],
)
def test_bad_input_gets_a_reason_and_no_traceback(arguments, reason):
    result = shell(*arguments)
    assert (result.returncode, reason in result.stderr, "Traceback" in result.stderr) == (1, True, False)


def test_help_version_and_completion():
    assert "pf-tracker demo" in shell("--help").stdout
    assert shell("--version").stdout.split() == ["pf-tracker", version("pf-tracker")]
    assert "_PF_TRACKER_COMPLETE" in shell("completion", "zsh").stdout


@pytest.mark.parametrize("arguments", [["monster", "bean"], ["do", "f.toml", "add bean"], ["show", "f.toml"]])
def test_the_shell_does_not_import_textual(arguments):
    shell("do", "f.toml", *SETUP)
    command = [sys.executable, "-X", "importtime", "-m", "pf_tracker", *arguments]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert ("pf_tracker.cli" in imports, "textual" in imports) == (True, False)


def test_do_and_show_take_a_bare_name_for_the_same_fight(home):
    shell("do", home / "saves" / "f.toml", *SETUP)
    shell("do", "f.toml", "damage Brute 4")
    assert [each["hp"] for each in state()["combatants"]] == [20, 26]


def test_the_help_names_every_game():
    assert "One of planet-fantasy, rbf, snow-hack." in shell("do", "--help").stdout

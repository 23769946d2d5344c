"""The worked cases in tests/cases/: commands, and the state that the rules say must follow."""

import tomllib
from pathlib import Path

import pytest

from pf_tracker.storage.fight_file import FightFile
from tests.table import Table

BOOKS = [
    tomllib.loads(path.read_text("utf-8")) for path in sorted((Path(__file__).parents[1] / "cases").glob("*.toml"))
]
CASES = [pytest.param(book["rules"], case, id=case["name"]) for book in BOOKS for case in book["case"]]


def assert_matches(expected, actual):
    for key, wanted in expected.items():
        if key == "has":
            assert set(wanted) <= set(actual["conditions"])
        elif key == "lacks":
            assert not set(wanted) & set(actual["conditions"])
        elif key in ("gear", "items"):
            assert sorted(actual[key]) == sorted(wanted), key
        elif isinstance(wanted, dict):
            assert_matches(wanted, actual[key])
        else:
            assert actual[key] == wanted, key


@pytest.mark.parametrize(("rules", "case"), CASES)
def test_case(home, campaign, rules, case):
    if "content" in case:
        (home / "content").mkdir(parents=True)
        (home / "content" / "case.toml").write_text(case["content"], "utf-8")
    played = Table(campaign, case.get("rules", rules))
    said = played.do(*case["run"])
    assert [text for text in case.get("says", ()) if text not in said] == []
    table = Table(campaign, file=FightFile.open(played.path))
    if "refused" in case:
        table.refuses(case["refused"], case.get("because", ""))
    assert_matches(case.get("fight", {}), table.json())
    for name, expected in case.get("expect", {}).items():
        assert_matches(expected, table[name])

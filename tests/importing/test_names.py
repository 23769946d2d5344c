"""What is taken for a monster's name, what is doubted, and what is advised."""

from pathlib import Path

import pytest

from pf_tracker.errors import Refused
from pf_tracker.records import parse_toml
from tests.importing.reading import imported, monsters, problems

SMALL = Path(__file__).parent / "small"


@pytest.mark.parametrize(
    ("file", "ratings"),
    [
        ("dcc-init-in-name.md", {"Tallow Monk": 4, "Brass Porter": 4}),
        ("label-as-name.txt", {"MOSS HARE": 1, "TAR OX": 5}),
        ("ac-dashes-takes-name.md", {"Rust Bloom": 2, "Grey Drip": 2}),
        ("size-bullets-as-monsters.md", {"Gust Spirit, Minor": 8, "Gust Spirit, Major": 12}),
        ("nested-hit-dice.json", {"Mud Newt": 2, "Salt Toad": 4}),
        ("vault-note.md", {"Ash Jackal": 2}),
    ],
)
def test_each_monster_has_its_own_name(library, file, ratings):
    assert {name: table["hd"] for name, table in monsters(library, SMALL / file).items()} == ratings
    assert problems(library, SMALL / file) == []


def attacks(table):
    return [(attack["name"].lower(), attack["damage"]) for attack in table["attacks"]]


def test_unknown_labels_do_not_part_a_monster_from_its_attacks(library):
    found = monsters(library, SMALL / "label-as-name.txt")
    assert list(map(attacks, found.values())) == [[("kick", "d4")], [("gore", "2d6")]]


def test_a_note_with_links_keeps_its_attack_and_trait(library):
    jackal = monsters(library, SMALL / "vault-note.md")["Ash Jackal"]
    assert attacks(jackal) == [("bite", "d6")]
    assert [(trait["name"], trait["text"]) for trait in jackal["traits"]] == [("Pack Hunter", "Bolder in threes.")]


def test_a_table_of_ages_is_no_monster(library):
    assert monsters(library, SMALL / "age-table-as-monster.txt") == {}
    assert "several figures follow its HD" in problems(library, SMALL / "age-table-as-monster.txt")[0]


def test_a_doubtful_name_is_left_unticked_with_the_reason(library):
    report = imported(library, "Minor: AC 2, HD 8\nMonk Luck +2: AC 4, HD 3\nNewt: AC 9, HD 1")
    assert "Added: Newt." in report
    assert "line 1 (Minor): its name is only a size or an age." in report
    assert "line 2 (Monk Luck +2): its name reads like a stat." in report
    assert library.monster("minor") is None


def test_advice_points_to_the_table_of_monsters(library):
    file = SMALL / "wrong-table-advice.md"
    assert problems(library, file)[0].endswith("--columns name=Bête,hd=DV")
    assert list(monsters(library, file, columns={"name": "Bête", "hd": "DV"})) == ["Crabe de vase"]


@pytest.mark.parametrize("text", ["Name,Home\nNewt,Marsh\nImp,Cave", "Name,Seen\nNewt,2 miles off\nImp,3 days ago"])
def test_columns_that_would_give_nothing_are_not_advised(library, text):
    (problem,) = problems(library, text)
    assert "with no HD" in problem
    assert "--columns" not in problem


@pytest.mark.parametrize(("order", "between"), [(("pasted", "pasted-2"), 3), (("pasted-2", "pasted"), 2)])
def test_two_imports_over_one_monster_are_taken_back_in_either_order(table, order, between):
    library = table.session.library
    library.folder.mkdir(parents=True)
    (library.folder / "mine.toml").write_text('[[monster]]\nname = "Ogre"\nhd = 7\n')
    for hit_dice in (2, 3):
        imported(library, f"Ogre: {hit_dice} HD", replace=True)
    for name, left in zip(order, (between, 7), strict=True):
        assert "still there" not in table.do(f"unimport {name}")
        assert library.monster("ogre").hd == left


def test_what_copying_brought_along_is_named(table):
    table.refuses("pc\xa0tara\xa0warlord", "no-break spaces")
    with pytest.raises(Refused, match="Markdown fence"):
        parse_toml('```toml\n[[monster]]\nname = "Ogre"\n```\n')

"""Finding the monsters in each kind of file, and nothing else."""

import datetime
import json
import sys

import pytest

from tests.importing.reading import actor, imported, monsters, need_workbooks, problems

CRAB_AND_MOTH = {"Mud Crab": {"hd": 3, "ap": 1}, "Moth": {"hd": 1}}
TEXTS = [
    "Name,HD,AP\nMud Crab,3,1\nMoth,1,\n",
    "ap\thit dice\tCREATURE\n1\t3\tMud Crab\n\t1\tMoth",
    "sep=;\nMy monsters;;\n;;\nMonster;Hit Dice (HD);Armour\nMud Crab;3,0;1\n;;\nMoth;1;-\n",
    '\ufeff"Name", "HD", "AP"\n"Mud Crab", "3", "1"\n"Moth", "1", ""\n',
    ",monster_name,hit_dice,armor_points\n0,Mud Crab,3.0,1.0\n1,Moth,1.0,\n",
    "Name,HD,AP\nMud Crab,3 HD,1 AP\n\nHD,Name\n1,Moth\n",
    "Name|HD|AP\nMud Crab|3|1\nMoth|1|",
    "Name       AP   HD\n--------   --   --\nMud Crab   1    3\nMoth            1",
    "Name,Mud Crab,Moth\nHD,3,1\nAP,1,",
    'Name,Stats\nMud Crab,"HD 3, AP 1"\nMoth,1 HD',
    "```csv\nName,HD,AP\nMud\xa0Crab,３,1\nMoth,1,n/a\n```\n",
    "| d6 | Name | HD | AP |\n|-|-|-|-|\n| 1 | **Mud Crab** | 3 | 1 |\n| 2 | [Moth](#moth) | 1 | |",
    "Name | HD | AP\n---|---|---\nMud Crab | 3 | 1\n\n## Small\n\n> | HD | Foe |\n> |-|-|\n> | 1 | [[Moth]] |",
    "    | Name | HD | AP |\n    |-|-|-|\n    | Mud Crab | 3 | 1 |\n\n    | Moth | 1 | |",
    "| Beasts | | |\n|-|-|-|\n| Name | HD | AP |\n| Mud Crab | 3 | 1 |\n| Moth | 1 | |",
    "## Mud Crab\n| AC | 5 |\n|-|-|\n| HD | 3 |\n| AP | 1 |\n## Moth\n| AC | HD | ML |\n|-|-|-|\n| 9 | 1 | 6 |",
    "| | Mud Crab | Moth |\n|-|-|-|\n| Hit Dice: | 3 | 1 |\n| AP: | 1 | n/a |",
    "Mud Crab: 3 HD, 1 AP\nMoth – HD1",
    "- **Mud Crab** (HD 3, AP 1)\n- Moth - HD: 1",
    "1. Mud Crab 3 hd 1 ap\n2. Moth HD 1.",
    "Mud Crab (2): AC 7; MV 12; AP 1; HD 3\n4 Moth (ML 7, HD 1, AC 9)",
    "The pool holds 2 Mud Crab (AC 5, HD 3, AP 1) and 1 Moth (AC 9, HD 1), asleep.",
    "## Mud Crab\n\n**HD: 3, 1 AP**\n\n## Moth\n**1 HD**",
    "### Mud Crab\nAC 12, HD 3, AP 1\n\n### Moth\nDF +1, AR 2, HD 1",
    "Mud Crab\n========\nHD 3, AP 1\n\nMoth\n----\nHD 1",
    "___\n> ## Mud Crab\n> - **Hit Dice** 3\n> - **Armor** 1\n\n___\n> ## Moth\n> - **HD:** 1",
    "{{monster,frame\n## Mud Crab\n**HD** :: 3\n**AP** :: 1\n}}\n\\page\n## Moth (1 HD)",
    "# Swamp\n\nMud Crab\nHD: 3\nAP: 1\n\nMoth\nHD: 1",
    "Mud Crab\nArmor Class: 4 Move: 60'\nHit Dice: 3 AP: 1\n\nIt digs.\n\n@@\n\nMoth*\nArmor Class: 9\nHit Dice: 1",
    "Mud Crab\nFlat, brown, slow and\nsour.\nAC 4, HD 3, SV D12\nW13 P14 (1), AP 1\nMoth\nAC 9, HD 1",
    "Mud Crab\nHit Dice\n3\nArmor\n1\n\nMoth\nHit Dice\n1",
    "[b]Mud Crab[/b]\n[b]HD:[/b] 3<br>AP: 1\n\nMoth [HD 1]",
    "## Mud Crab\nHD 3, AP 1\n* **Queen:** 5 HD (22hp).\n\nNewts (2 HD) serve it.\n## Moth\nHD 1",
    "Name: Mud Crab\nHD: 3\nAP: 1\nName: Moth\nHD: 1",
    "- name: Mud Crab\n  hd: 3\n  ap: 1\n- name: Moth\n  hd: 1",
    "```statblock\nname: Mud Crab\nhit_dice: 3\nap: 1\n```\n\n```statblock\nname: Moth\nhit_dice: 1\n```",
    f"{actor('Mud Crab', hitDice=3, ap=1)}\n{actor('Moth', hitDice=1)}\n",
    '[{"name": "Mud Crab", "hd": 3, "ap": 1}, {"name": "Moth", "hd": "1"}]',
    '{"0": {"name": "Mud Crab", "HD": "3", "AP": 1}, "1": {"name": "Moth", "HD": "1"}}',
    '{"name": "Swamp", "all": {"Mud Crab": {"hd": 3, "ap": 1}, "Moth": {"stats": {"hd": 1}}}}',
    '[["Name", "HD", "AP"], ["Mud Crab", 3, 1], ["Moth", 1, null]]',
]


@pytest.mark.parametrize("text", TEXTS)
def test_every_format_gives_the_same_monsters_whatever_its_line_ends(library, text):
    for line_end in ("\n", "\r\n", "\r"):
        assert monsters(library, text.replace("\n", line_end)) == CRAB_AND_MOTH
    assert problems(library, text) == []


ROWS = [["My monsters"], [], ["Name", "HD", "AP"], ["Mud Crab", 3.0, 1], ["Moth", "1"]]


def test_an_excel_workbook(library, tmp_path):
    from openpyxl import Workbook

    need_workbooks()
    workbook = Workbook()
    for cells in [*ROWS, ["Gnat", datetime.date(2024, 1, 2)]]:
        workbook.active.append(cells)
    workbook.create_sheet("Loot").append(["Item", "Cost"])
    workbook.save(path := tmp_path / "swamp.xlsx")
    assert monsters(library, path) == CRAB_AND_MOTH
    gnat, loot = problems(library, path)
    assert gnat.startswith("sheet Sheet, row 6 (Gnat): HD: '2024-01-02' is not a number. It looks as if a spreadsheet")
    assert loot == "sheet Loot: its headings, Item, Cost, lack Name or HD."


def test_a_broken_workbook_is_refused(library, tmp_path):
    need_workbooks()
    (tmp_path / "a.xlsx").write_bytes(b"PK")
    assert problems(library, tmp_path / "a.xlsx")[0].startswith("not a workbook that can be read")


def test_without_its_library_a_workbook_is_refused_with_the_way_through(library, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    monkeypatch.delitem(sys.modules, "pf_tracker.importing.formats.workbook", raising=False)
    (tmp_path / "a.xlsx").write_bytes(b"PK")
    (tmp_path / "b.csv").write_text(TEXTS[0], encoding="utf-8")
    (problem,) = problems(library, tmp_path)
    assert "needs python-calamine" in problem
    assert "Save the sheet as CSV" in problem
    assert monsters(library, tmp_path) == CRAB_AND_MOTH


def test_an_opendocument_workbook(library, tmp_path):
    from odf import opendocument, table, text

    need_workbooks()
    workbook, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Swamp")
    for cells in ROWS:
        sheet.addElement(row := table.TableRow())
        for value in cells:
            row.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=str(value)))
    workbook.spreadsheet.addElement(sheet)
    workbook.save(str(path := tmp_path / "swamp.ods"))
    assert monsters(library, path) == CRAB_AND_MOTH


def test_a_folder_of_obsidian_notes(library, tmp_path):
    notes = {
        "Crab.md": "---\nname: Crab\n---\n```statblock\nname: Crab\nlayout: Basic\nhit_dice: 3*\nattack: 2 claws\n"
        "damage: 1d4/1d4\ntraits:\n  - name: Shell\n    desc: Hides in it.\n```\nLike a newt (1 hit die), but cross.",
        "small/Moth.md": "---\nstatblock: true\nhd: 1\n---\nDrawn to lamps.",
        "small/Newt.md": "HD: 2\nAC: 7",
        "Broken.md": "Text\n```statblock\nname: a: b\n```",
        "Index.md": "See [[Crab]].",
        "map.png": "",
        ".obsidian/app.json": "{}",
    }
    for name, note in notes.items():
        (tmp_path / "vault" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "vault" / name).write_text(note)
    found = monsters(library, tmp_path / "vault", notes=True)
    assert found["Crab"] == {
        "hd": 3,
        "attacks": [{"name": "claws", "count": 2, "damage": "d4"}],
        "traits": [{"name": "Shell", "text": "Hides in it."}],
        "notes": "hit_dice: 3*. Like a newt (1 hit die), but cross.",
    }
    assert [(name, table["hd"]) for name, table in found.items()] == [("Crab", 3), ("Moth", 1), ("Newt", 2)]
    broken, index, picture = problems(library, tmp_path / "vault")
    assert broken.startswith("Broken.md, line 3: not valid YAML on line 3")
    assert index.startswith("Index.md: no monsters found")
    assert picture == "map.png: not a kind of file that lists monsters."


def test_other_tables_and_prose_in_a_rulebook_are_passed_over(library):
    text = """
# Rules
A hero who fights a foe with 5 HD adds 2. The troll has 6 HD.

## Spells
Sleep: 2d8 HD
**Charm:** sways beings of up to 4 HD.
Level 3: 3 HD

| Monster HD | Damage |
|---|---|
| 1 | d4 |

| Poison | "HD" |
|---|---|
| Nightshade | 3 |

| Creature | HD |
|---|---|
| Elemental, Mud | 2 |

| Item | Cost |
|---|---|
| Rope | 5 |
"""
    assert (list(monsters(library, text)), problems(library, text)) == (["Elemental, Mud"], [])


def test_prose_under_a_monster_stays_in_its_notes(library):
    text = "## Reed Witch\n\n* HD: 3\n* Attack: Staff (1d6)\n\n_Charms_ Illusionist (only 1 HD)."
    witch = {"hd": 3, "attacks": [{"name": "staff", "damage": "d6"}], "notes": "Charms Illusionist (only 1 HD)."}
    assert monsters(library, text, notes=True) == {"Reed Witch": witch}


def test_no_block_vanishes_into_the_one_above(library):
    text = "Crab\nHit Dice: 2\n\nMoth\nHit Dice: 1 Hit Point\nDamage: 1d2\n\nHag\nDamage: 1d8\n\nAsh Ghoul – HD2"
    expected = {"Crab": {"hd": 2}, "Moth": {"hd": 1, "hp": "1", "damage": "d2"}, "Ash Ghoul": {"hd": 2}}
    assert (monsters(library, text), problems(library, text)) == (expected, ["line 8 (Hag): no HD."])


def test_a_spreadsheet_says_why_each_row_was_left_out(library):
    rows = ["Name,HD,Notes", 'Moth,1,"Drawn to\nlamps, always"', ",2,", "Ghost,,", "moth,1,", "Crab,2,Slow, but sure"]
    text = "\n".join([*rows, '"Eel,2,', "Newt,1,", "Total,9,", "", "Item,Cost", "Rope,5"])
    expected = {"Moth": {"hd": 1, "notes": "Drawn to lamps, always"}, "Newt": {"hd": 1}}
    assert monsters(library, text, notes=True) == expected
    assert problems(library, text) == [
        "line 4: no name.",
        "line 5 (Ghost): no HD.",
        "line 6 (moth): line 2 has that name and HD already.",
        "line 7 (Crab): more cells than there are headings. Is there a separator in its text, not quoted or escaped?",
        "line 8: a double quote is not closed, or a cell is too long.",
        "line 10 (Total): a sum, not a monster.",
        "line 12: the table headed Item, Cost lacks a Name or HD column.",
    ]


def test_a_double_spaced_spreadsheet_is_one_table(library):
    assert list(monsters(library, "Name,HD\n\nMoth,1\n\nGhost,Varies\n\nNewt,1")) == ["Moth", "Newt"]


def test_one_name_at_several_hit_dice_keeps_them_all(library):
    text = "## Hydra\nAC 5, HD 5\n\nAC 5, HD 6\n## Moth\nHD 1"
    assert monsters(library, text) == {"Hydra (5 HD)": {"hd": 5}, "Hydra (6 HD)": {"hd": 6}, "Moth": {"hd": 1}}


def test_one_line_blocks(library):
    text = """Reed Cat: 3 HD, 2 AP, Claws: 2d4 (4) damage, packs (1d6), gold 2d6
Hunts at dusk.
Dr. Vex Mordan HD:5 AC 12
Rat 2 HD 1 AP 0
Newt: bite 1d4, HD 1
**bear** HD 4 AC 6 1d6 F2 MV 12"""
    claws = {"name": "claws", "damage": "2d4", "flat": 4}
    assert monsters(library, text, notes=True) == {
        "Reed Cat": {"hd": 3, "ap": 2, "pack": "d6", "attacks": [claws], "notes": "gold 2d6. Hunts at dusk."},
        "Dr. Vex Mordan": {"hd": 5, "notes": "AC: 12"},
        "Rat 2": {"hd": 1, "ap": 0},
        "Newt": {"hd": 1, "attacks": [{"name": "bite", "damage": "d4"}]},
        "bear": {"hd": 4, "damage": "d6", "notes": "AC: 6. F2. MV: 12"},
    }


def test_lines_that_were_meant_as_stat_blocks_are_reported(library):
    lines = [
        "Moth: 1 HD",
        "Orc: 2 AP",
        "Imp: HD -1",
        "Slime: big and green, 2 HD",
        "Behind the door is something that has waited for years, AC 3, HD 9",
        "Cat: AC 5, HD 1, ML 7. Eel: AC 6, HD 2, ML 8",
    ]
    assert problems(library, "\n".join(lines)) == [
        "line 2 (Orc): no HD.",
        "line 3 (Imp): HD: '-1' is not a number.",
        "line 4: 'Slime: big and green, 2 HD' is not a name followed by stats.",
        "line 5: no name can be told from the words before its stats, '…ng that has waited for years,'.",
        "line 6: several stat blocks run together on this line, as if its line breaks were lost. Give each its own.",
    ]


def test_homebrewery_entries(library, table):
    text = """
## Bog Kraken

**Body: 8 HD, 6 AP, Beak: 2d8 (8) damage**

**Arms: 2 HD, 1 AP, Slam: d6 (3) damage, 4 arms** It waits, 1 HP at a time.

## Cave Bear
*Large beast*
___
- **Hit Dice** 4
### Actions
***Bite.*** 1d8 damage.

## Mage
- **Hit Points** 40

## The City
Nothing lives here.
"""
    assert "1 left out:\n  line 15 (Mage): no HD." in imported(library, text)
    kraken, bear = library.monster("bog kraken"), library.monster("cave bear")
    assert (kraken.hd, kraken.ap, kraken.hp, kraken.notes) == (8, 6, None, "It waits, 1 HP at a time.")
    assert (bear.hd, list(map(str, bear.attacks))) == (4, ["bite d8"])
    table.do("add bog kraken")
    assert [(arm.name, arm.ap) for arm in table.fight.present()][-2:] == [("Arm 3", 1), ("Arm 4", 1)]


@pytest.mark.parametrize(("points", "hp"), [({"max": 24, "value": 3}, {"hp": "24"}), ({"max": 5, "value": 5}, {})])
def test_an_exported_actor_comes_in_unhurt_with_its_attacks(library, points, hp):
    system = {"hitDice": 6, "hitPoints": points, "notes": "<p>Dry &amp; <b>old</b>.</p><p>Slow.</p>"}
    items = [
        {"name": "Fist", "system": {"damage": "1d8", "counter": {"max": 2}, "notes": "Smells."}},
        {"name": "Dread", "system": {"description": "<p>All flee.</p>"}},
    ]
    text = json.dumps({"name": "Husk", "type": "creature", "system": system, "items": items}, indent=2)
    assert monsters(library, text, notes=True)["Husk"] == hp | {
        "hd": 6,
        "attacks": [{"name": "fist", "count": 2, "damage": "d8", "note": "Smells."}],
        "traits": [{"name": "Dread", "text": "All flee."}],
        "notes": "Dry & old. Slow.",
    }


def test_a_pack_is_a_log_and_a_bad_line_costs_only_itself(library):
    lines = [
        actor("Moth", hitDice=1),
        actor("Newt", hitDice=1),
        '{"name": "Cut',
        actor("Moth", hitDice=2, hitPoints=8),
        '{"$$deleted": true, "_id": "Newt"}',
        '{"name": "Tara", "type": "character", "data": {"hitDice": 3}}',
    ]
    assert monsters(library, "\n".join(lines)) == {"Moth": {"hd": 2, "hp": "8"}}
    cut, tara = problems(library, "\n".join(lines))
    assert cut.startswith("line 3: not valid JSON")
    assert tara == "line 6 (Tara): a player's character, not a monster."


def test_an_entry_in_json_is_reported_with_its_line(library):
    text = json.dumps([{"name": "Moth", "hd": 1}, {"name": "Newt", "hd": "some"}], indent=1)
    assert problems(library, text) == ["line 7 (Newt): hd: 'some' is not a number."]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("* **Schlaf:** trifft 3d4 HD.\n\n| Wesen | TW |\n|-|-|\n| Motte | 2 |", {"name": "Wesen", "hd": "TW"}),
        ("Liste\nWesen;TW\nMotte;2", {"name": "wesen", "hd": "tw"}),
        ('[{"nom": "Motte", "dv": 2}]', {"name": "nom", "hd": "dv"}),
        ("Name,Level\nMotte,2", {"hd": "Level"}),
    ],
)
def test_unknown_headings_are_named_and_can_be_given(library, text, columns):
    (problem,) = problems(library, text)
    option = ",".join(map("=".join, columns.items()))
    assert problem.lower().endswith(f"--columns {option}".lower())
    assert monsters(library, text, columns=columns) == {"Motte": {"hd": 2}}


def test_columns_go_by_number_in_a_table_without_headings(library):
    assert "has no headings" in problems(library, "3,Mud Crab,1\n1,Moth,")[0]
    assert monsters(library, "3,Mud Crab,1\n1,Moth,", columns={"name": "2", "hd": "1", "ap": "3"}) == CRAB_AND_MOTH

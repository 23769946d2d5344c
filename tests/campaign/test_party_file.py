import pytest
from attrs import evolve

from pf_tracker.game import roster
from tests.table import Table

TARA = '[[character]]\nname = "Tara"\nclass = "warlord"\nhp = 20\ngear = ["one-handed", "leather"]\n'


def party(table):
    """As the next fight would find them."""
    leaving = roster.carried(table.session.game.rules, table.fight)
    return [
        evolve(
            each,
            id=0,
            lasting_id="",
            tag="",
            marks=frozenset(each.marks),
            conditions=tuple(evolve(condition, counting=False) for condition in each.conditions),
        )
        for each in leaving
    ]


def reloaded(campaign, table):
    table.do("export out.toml")
    later = Table(campaign, table.session.game.id)
    later.do("party out.toml")
    return later


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["damage Tara 9", "set Tara brigandine=d4 shield=spent", "set Ila slots=1", "set Sable arrows=d4"],
        ["set Tara brigandine=spent", "set Kel harness=d20"],
        [
            "set Tara brigandine=d4",
            "give Kel brigandine from=Tara",
            "give Kel Old Hide as=brigandine+1",
            "give Gor +1 axe",
        ],
        ["give Tara 5 tals", "drop Tara 20 tals", "give Tara bow from=Sable", "give Gor Zo'ra [2nd] as=light"],
        ["set Tara ap=7", "set Kel ap=0"],
        ["set Tara max_hp=40 hp=33"],
        ["damage Kel 99", "set Ila status=dead", "damage Quill 99", "set Quill status=dead"],
        ["condition Tara poison-a", "condition Kel Cursed", "note Gor Owes “Tara” 5 tals", "bench Sable", "hide Kel"],
        ["use Quill endurium-slurry", "use Quill warriors-salve", "use Ila violet-essentia"],
        ["add Brute hd=2 hp=90", "start", "use Gor rage", "attack Sable Brute", "attack Brute Tara"],
        ["add Brute hd=2", "start", "attack Sable Brute", "damage Tara 8", "end"],
        ['set Tara name="Zo\'ra, [the] 2nd" items="rope, a lamp"'],
    ],
)
def test_export_and_load_lose_nothing(campaign, table, lines):
    table.do("party sample", *lines)
    assert party(reloaded(campaign, table)) == party(table)


@pytest.mark.parametrize("rules", ["rbf", "snow-hack"])
def test_export_and_load_in_other_games(campaign, rules):
    table = Table(campaign, rules)
    table.do("party sample", "damage a 3 pierce", "set b ap=4", "set c status=dead", "give b keycard")
    assert party(reloaded(campaign, table)) == party(table)


def test_an_export_says_only_what_differs_from_new_and_overwrites_nothing(table, tmp_path):
    table.refuses("export out.toml", "no party")
    table.do("pc Tara warlord hp=20 gear=leather", "damage Tara 5 pierce", "set Tara leather=spent", "export out.toml")
    assert (tmp_path / "out.toml").read_text().endswith('[character.now]\nhp = 15\nleather = "spent"\n')
    table.refuses("export out.toml", "exists already")


def test_a_hand_written_file_is_found_by_name(home, table):
    (home / "content").mkdir(parents=True)
    text = """[[Characters]]
Name = "Tara"
Class = "Warlord"
level = "3"
hp = 20
gear = "One-Handed, Leather"
notes = "Left-handed"
conditions = ["Poison A", { name = "Dazed", rounds = 2 }]
now = { hp = 5, leather = "D4" }
"""
    (home / "content" / "Our Heroes.toml").write_text(text)
    table.do("party our heroes")
    tara = table.combatant("Tara")
    assert (tara.sheet.level, tara.hp, tara.max_hp, tara.die("leather"), tara.notes) == (3, 5, 20, 4, ("Left-handed",))
    assert [(each.name, each.rounds) for each in tara.conditions] == [("poison-a", None), ("dazed", 2)]


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ("", "no characters found"),
        ('rules = "rbf"\n' + TARA, "this party is for"),
        (TARA + '[[charcter]]\nname = "Gor"', "'charcter' is not read here. Did you mean character?"),
        (TARA + "[now]\nhp = 3", "'now' is not read here"),
        (TARA + TARA, "character 2 (Tara): There is already someone called Tara"),
        (TARA.replace("warlord", "wizard"), "character 1 (Tara): class: Unknown choice 'wizard'"),
        (TARA + 'moves = ["cleve"]', "moves: Unknown choice 'cleve'. Did you mean cleave?"),
        (TARA + "might = 3.5", "might: '3.5' is not a whole number from 1 to 30"),
        (TARA + 'part_of = "Gor"', "only an ally"),
        ('[[character]]\nname = "Arm"\nmonster.hd = 1\npart_of = "Gor"', "no ally above this one is called 'Gor'"),
        (TARA + "mite = 3", "Unknown key 'mite'"),
        (TARA + "now = { hp = 21 }", "now: hp: Tara's maximum is 20"),
        (TARA + 'conditions = [{ name = "dazed", rounds = 0 }]', "rounds must be from 1"),
        (TARA + "tracked.use_dice.rage = { sides = -4, full = 6 }", "rage: sides must be from 0"),
        ('[[character]]\nclass = "warlord"', "character 1: name is missing"),
        ("character = [3]", "character 1: expected a table"),
    ],
)
def test_a_mistake_is_named_with_its_place_and_nobody_joins(table, tmp_path, text, because):
    (tmp_path / "heroes.toml").write_text(text)
    table.refuses("party heroes.toml", because)
    table.refuses("party heroes.toml", "heroes.toml: ")


@pytest.mark.parametrize("by_hand", [[], ["set Leviath ap=5"]])
def test_an_exported_allys_parts_still_guard_it_and_fall_with_it(campaign, table, by_hand):
    table.do("add Leviath side=party", "damage Tentacle 1 99", *by_hand)
    later = reloaded(campaign, table)
    for line in ("note nothing yet", "damage Tentacle 2 99", "damage Leviath 999"):
        for one in (table, later):
            one.do(line)
        assert [(ally.status, ally.ap) for ally in later.fight.present()] == [
            (ally.status, ally.ap) for ally in table.fight.present()
        ]
    assert not any(ally.up for ally in later.fight.present())

"""Changing one field leaves every other as it was, whatever the names hold."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from attrs import asdict, evolve
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pf_tracker.campaign.folder import Campaign
from pf_tracker.dice import parse_dice
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.stat_blocks import Trait
from pf_tracker.ui.forms.combatants import EditCombatant
from tests.importing.reading import monsters
from tests.table import Table

GAMES = ("planet-fantasy", "rbf", "snow-hack")
PIECES = (", ", "; ", ": ", " [", "]", '"', "'", "\\", " or ", " d6", " save", " (when hurt)", "=", " @ ", "+", "猫")
TEXTS = st.lists(st.sampled_from(PIECES), max_size=3).map(lambda pieces: "".join(pieces))
NAMES = st.builds(
    "{}tail{}{}".format, st.sampled_from(("", "2 ", "3x ")), TEXTS, st.sampled_from(("spiked", " glare", " howl"))
)
TRAITS = st.builds(Trait, NAMES, st.just("") | NAMES, st.sampled_from(("turn", "hurt")))


def attacks(score):
    plain = st.builds(Attack, NAMES, st.just(parse_dice("d4")), note=st.just("") | NAMES)
    return plain | st.builds(Attack, NAMES, save=st.just(score), effect=st.just("dazed"), no_defense=st.booleans())


def beast(table, **records):
    """A monster that is given these records in its form."""
    table.do(f"add Beast {table.session.game.sheets.monster_fields[0].name}=10 hp=20")
    EditCombatant(table.session, table.combatant("Beast"), table.take).save(records)
    return table.combatant("Beast").sheet


def values(sheet):
    """The damage that the book gives is worked out from the other values."""
    return asdict(evolve(sheet, usual_damage=None), recurse=False)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=20, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_changing_one_field_leaves_every_other(game, data):
    with TemporaryDirectory() as folder:
        table = Table(Campaign(Path(folder)), game)
        sheets = table.session.game.sheets
        records = {
            "attacks": tuple(data.draw(st.lists(attacks(sheets.stat_block.scores[0]), min_size=1, max_size=3))),
            "traits": tuple(data.draw(st.lists(TRAITS, min_size=1, max_size=3))),
            "cues": (f"down say {data.draw(NAMES)}",),
            "notes": data.draw(NAMES),
        }
        expected = values(beast(table, **records))
        assert {name: expected[name] for name in records} == records
        rating = sheets.monster_fields[0].name
        edits = [
            ("attacks=+bite d6", "attacks", lambda old: (*old, Attack("bite", parse_dice("d6")))),
            ("traits=+Stench: foul", "traits", lambda old: (*old, Trait("Stench", "foul"))),
            ("cues=+round 2 say roar", "cues", lambda old: (*old, "round 2 say roar")),
            ("immune=+fire", "immune", lambda old: old if "fire" in old else (*old, "fire")),
            ("regenerates=+2", "regenerates", lambda old: old + 2),
            (f"{rating}=-1", rating, lambda old: old - 1),
        ]
        taken_back = ("attacks=-bite", "attacks", lambda old: old[:-1])
        for typed, name, change in [*data.draw(st.permutations(edits)), taken_back]:
            table.do(f"set Beast {typed}")
            expected[name] = change(expected[name])
            assert values(table.combatant("Beast").sheet) == expected
        table.do("keep Beast")
        kept = Table(Campaign(Path(folder)), game).session.library.monster("Beast")
        assert (kept.attacks, kept.traits, kept.cues) == (expected["attacks"], expected["traits"], expected["cues"])


def test_one_attack_whose_name_begins_with_a_number_stays_one(table):
    heads = Attack("2 heads", parse_dice("d6"))
    assert beast(table, attacks=(heads,)).attacks == (heads,)
    table.do("keep Beast")
    assert Table(table.session.campaign).session.library.monster("Beast").attacks == (heads,)


SCORES, WEAPONS = st.integers(3, 5), st.sampled_from(("d10", "2d6")).map(parse_dice)
CHARACTERS = {
    "planet-fantasy": ("warlord gear=one-handed,leather", {"might": SCORES, "finesse": SCORES}),
    "rbf": ("weapon=d6 ranged=d4", {"weapon": WEAPONS, "ranged": WEAPONS}),
    "snow-hack": ("phy=2 weapon=d8 languages=trade", {"ref": SCORES, "lor": SCORES, "weapon": WEAPONS}),
}


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=10, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_changing_one_field_of_a_character_leaves_every_other(game, data):
    with TemporaryDirectory() as folder:
        table, (made_with, choices) = Table(Campaign(Path(folder)), game), CHARACTERS[game]
        table.do(f"pc Ana {made_with} hp=9", "damage Ana 4", "condition Ana dazed")
        name, before = "Ana", table.combatant("Ana")
        expected = asdict(before.sheet, recurse=False)
        for key in data.draw(st.permutations(["name", *choices])):
            if key == "name":
                name = data.draw(st.sampled_from(("O'Hara", "Ana or Bo", "2 Bears", "猫 d6")))
                table.do(f'set {before.tag} name="{name}"')
            else:
                expected[key] = data.draw(choices[key].filter(lambda value, old=expected[key]: value != old))
                table.do(f"set {before.tag} {key}={expected[key]}")
            after = table.fight[before.id]
            assert asdict(after.sheet, recurse=False) == expected
            assert (after.name, after.hp, after.max_hp, after.conditions, after.use_dice) == (
                name, before.hp, before.max_hp, before.conditions, before.use_dice,
            )  # fmt: skip


def test_an_attack_with_a_comma_can_be_taken_away_by_name(table):
    beast(table, attacks=(Attack("tail, spiked"), Attack("bite")))
    table.do("set Beast attacks=-tail, spiked")
    assert table.combatant("Beast").sheet.attacks == (Attack("bite"),)


def test_a_drain_and_a_fix_leave_the_attacks_alone(table):
    table.do('add Wight hd=2 attacks="touch d4 drains a level"', "note first")
    own = (Attack("tail, spiked"), Attack("glare", save="might", effect="dazed"))
    beast(table, attacks=own)
    table.do("attack Wight Beast hit", "strike 2")
    sheet = table.combatant("Beast").sheet
    assert (sheet.hd, sheet.attacks) == (9, own)


@pytest.mark.parametrize("name", ["howl", "glare", "song"])
def test_a_typed_cry_and_an_imported_one_agree(table, name):
    table.do(f'add Hound hd=2 attacks="{name} save presence or frightened, {name} with defense save might or dazed"')
    cry, aimed = table.combatant("Hound").sheet.attacks
    listed = monsters(table.session.library, f"Name,HD,Attacks\nHound,2,{name} (CHA test or frightened)")
    imported = listed["Hound"]["attacks"][-1]
    assert (cry.no_defense, imported["no_defense"], aimed.no_defense) == (True, True, False)
    assert str(aimed) == f"{name} with defense save might or dazed"


@pytest.mark.parametrize(
    ("written", "taken"), [("fire", "fire"), ("fire,fire", "Fire"), ("non-magic", "nonmagical"), ("magical", "magic")]
)
def test_a_damage_type_is_had_once_and_taken_away_whole(table, written, taken):
    table.do(f"add Imp hd=1 hp=90 resists={written}")
    table.refuses(f"set Imp resists=+{taken}", "change nothing")
    table.do(f"set Imp resists=-{taken}", "damage Imp 12 fire")
    assert table["Imp"]["hp"] == 90 - 12


def test_none_empties_a_list_of_damage_types(table):
    table.do("add Wight hd=1 hp=90 hurt_only_by=silver", "set Wight hurt_only_by=none", "damage Wight 3")
    assert table["Wight"]["hp"] == 90 - 3

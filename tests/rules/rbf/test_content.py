from collections import Counter

import pytest

from pf_tracker.fight.events import involved
from pf_tracker.game import roster
from pf_tracker.storage.fight_file import FightFile
from tests.table import Table

TIERS = {10: (10, 10, 10), 12: (20, 15, 30), 14: (30, 45, 90), 16: (40, 100, 200)}
"""By TN: damage, least HP, most HP."""


@pytest.fixture
def book(empty):
    return empty.session.game.rules.book


def test_the_sheet_shows_what_the_skills_give(empty):
    empty.do("pc Kit athletics=2 brawl=1 melee=4 resilience=1 shoot=3 dodge=6 meditation=2 pyromancy=1 verdancy=2")
    rows = {fact.label: fact.text for fact in empty.session.game.presentation.facts(empty.combatant("Kit"))}
    assert (rows["Movement"], rows["Carrying"]) == ("7", "9 items")
    assert rows["From skills"] == "11 of the HP, 5 of the EP"
    assert (empty["Kit"]["max_hp"], empty["Kit"]["resources"]["ep"]) == (15, 5)


def test_skills_run_from_0_to_6(empty):
    empty.refuses("pc Kit melee=7", "0 to 6")


def test_editing_a_skill_keeps_wounds_and_spent_ep(table):
    table.do("set Vega hp=9 ep=2", "set Vega melee=0 athletics=5")
    sheet = table.combatant("Vega").sheet
    assert (table["Vega"]["hp"], table["Vega"]["resources"]["ep"], sheet.level("melee"), sheet.movement) == (9, 2, 0, 8)


def test_a_character_leaves_a_fight_with_wounds_but_full_actions(running):
    running.do("use Vega move", "damage Vega 12", "condition Vega disarmed", "condition Vega frozen", "next")
    vega = roster.carried(running.session.game.rules, running.fight)[0]
    assert (vega.hp, vega.left("actions"), vega.conditions, vega.marks) == (30, 2, (), ())


def test_the_bestiary_covers_the_four_tiers_and_keeps_to_them(empty, book):
    monsters = empty.session.library.monsters
    assert {each.tn for each in monsters} == set(TIERS)
    for monster in monsters:
        damage, least, most = TIERS[monster.tn]
        hp = monster.hp or book.tier(monster.tn).hp
        assert least <= hp.lowest <= hp.highest <= most
        assert str(monster.damage or book.tier(monster.tn).damage) == str(damage)


@pytest.mark.parametrize(("tn", "tier"), [(8, 10), (10, 10), (13, 12), (14, 14), (20, 16)])
def test_a_foe_made_from_a_tn_takes_its_tiers_numbers(empty, tn, tier):
    empty.do(f"add Thing tn={tn}")
    damage, least, most = TIERS[tier]
    assert least <= empty["Thing"]["hp"] <= most
    assert (str(empty.combatant("Thing").sheet.usual_damage), empty["Thing"]["ap"]) == (str(damage), 0)


def test_every_skill_and_table_is_there(book):
    assert Counter(each.kind for each in book.all_skills.values()) == {"professional": 17, "combat": 6, "arcane": 12}
    untabled = {name for name, each in book.skills.items() if len(each.fumbles) != 4}
    assert untabled == {"pilot", "dodge", "meditation", "resilience"}
    assert {len(each.miscasts) for each in book.arcane.values()} == {6}
    whole = {name for name, each in book.arcane.items() if len(each.fumbles) == 6}
    assert whole == {"chronomancy", "cryomancy", "metaphysics", "necromancy"}
    assert {len(each.fumbles) for each in book.arcane.values()} == {5, 6}


def test_every_condition_that_a_table_names_has_rules(book):
    named = {each.condition for skill in book.all_skills.values() for each in (*skill.fumbles, *skill.miscasts)}
    assert named - {""} <= {*book.conditions, *book.house_conditions}


def test_look_up_has_every_skill_and_condition_and_labels_house_rules(empty, book):
    topics = list(empty.session.game.presentation.topics())
    names = [each.name.lower().replace(" ", "-") for each in topics]
    assert {*book.all_skills, *book.conditions, "pyromancy-miscasts", "melee-fumbles"} <= set(names)
    assert len(names) == len(set(names))
    assert next(each for each in topics if each.name == "Initiative").text.startswith("House rule.")


def test_every_option_for_the_sample_party_is_one_step_by_whoever_it_was_offered_to(empty):
    empty.do("party sample", "add Void Serpent")
    history = empty.session.history
    for who in empty.fight.present():
        commands = empty.options(who.name)
        assert len(commands) >= 4
        for command in commands:
            target, steps = "Serpent" if who.side == "party" else "Vega", history.position
            amount = "1" if command.startswith(("hazard", "ram")) else "damage=1" * command.endswith("nonlethal ")
            empty.do(command.replace(" _", f" {target}") + amount)
            assert history.position == steps + 1, command
            assert any(who.id in involved(event) for event in history.last.events), command
            empty.do("undo")


def test_the_demo_and_every_encounter_load_and_survive_saving(campaign, empty):
    library = empty.session.library
    empty.do(*library.demo().commands, *(f"encounter {name}" for name in library.encounters))
    assert not library.problems
    assert Table(campaign, file=FightFile.open(empty.path)).fight == empty.fight

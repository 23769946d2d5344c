"""The story and the recap say what is true, in the players' words, with what matters first."""

import pytest

from pf_tracker.commands.session.on_show import recap_of, view_of
from pf_tracker.fight import events as e
from pf_tracker.rules import GAME_IDS
from pf_tracker.views.players.recap import account_of, recap
from tests.fights import START
from tests.table import Table
from tests.views.test_players import latest, story, view


def told(table, fights=1):
    return recap([account_of(table.session.history, "Den")] * fights)


def demo(campaign, rules):
    table = Table(campaign, rules)
    table.do(*table.session.library.demo().commands)
    return table


@pytest.mark.parametrize(("source", "words"), [("", "Ogre takes 48."), ("by=Tara", "Tara hits Ogre for 48.")])
def test_plain_damage_has_an_attacker_only_if_the_gm_named_one(running, source, words):
    running.do("add Ogre hd=3 hp=60 ap=2", f"damage Ogre 50 {source}")
    assert latest(running) == words
    assert f"• Round 1: {words}" in told(Table(running.session.campaign, file=running.session.file))


def test_a_death_in_plain_view_outlasts_the_hiding_of_whoever_dealt_it(running):
    running.do("add Spy hd=1", "attack Spy Gor hit for 28", "set Gor status=dead", "hide Spy")
    assert "Spy hits Gor for 28. Gor is down." in told(running)
    assert "Died: Gor." in told(running)


def test_hiding_erases_neither_a_fall_nor_a_find(running):
    running.do("set Rat 2 status=dead", "give Gor rope", "hide Rat 2", "hide Gor")
    assert told(running).splitlines()[2:] == ["• Round 1: Rat 2 is dead.", "Defeated: Rat 2.", "Loot: Gor gets rope."]


def test_a_packs_misses_are_one_line_after_the_blow_that_felled_someone(running):
    running.do("add 20 Bat hd=1 damage=30", "pack Bat 1 Gor @" + " 2" * 19 + " 20")
    assert story(running)[:2] == [
        "Bat 20 lands a critical hit on Gor for 90. Gor is down.",
        "19 attacks by Bat ×19 miss Gor.",
    ]
    assert view(running).headline.startswith("Bat 20 lands a critical hit")


def test_armor_wear_comes_after_a_death_at_the_end(running):
    for letter in "ABCDE":
        running.do(f"pc Extra{letter} warlord hp=20 gear=breastplate", f"attack Rat 1 Extra{letter} hit for 9")
    running.do("damage Gor 30", "end @ 20" + " 1" * 10)
    lines = [line.text for line in view(running).story if line.latest]
    assert lines[0] == "It is over."
    assert "Gor is dead." in lines[:3]
    assert "down to" in lines[-1]
    assert "Gor is dead." in view(running).headline


def test_the_fallen_for_whom_there_is_no_room_are_counted(running):
    running.do("add 20 Bat hd=1 hp=1", "damage bat* 5")
    assert story(running)[10:] == ["Bat 11 takes 5. Bat 11 is down.", "Down: Bat ×9."]
    assert view(running).headline.endswith("Bat 3 is down. Down: Bat ×17.")


def test_a_recap_has_the_removed_but_not_those_who_were_dead_or_gone_before(gathered):
    gathered.do("pc Ila mystic hp=4", "set Ila status=dead", "add Decoy hd=1", "remove Decoy", START, "remove Rat 2")
    assert told(gathered).splitlines()[1:] == ["Tara, Gor against Rat ×2."]


def test_and_more_counts_heads(running):
    running.do(*(f"add {name} hd=1" for name in ("Asp", "Bat", "Cat", "Dog", "Eel")), "add 5 Fox hd=1", "add Gnu hd=1")
    assert told(running).splitlines()[1] == "Tara, Gor against Rat ×2, Asp, Bat, Cat, Dog, Eel and 6 more."


def test_a_recap_has_levels_and_what_was_given_before_the_start(gathered):
    gathered.do("give Tara rope", "level Gor", START, "level Tara")
    assert told(gathered).splitlines()[2:] == ["Loot: Tara gets rope.", "Reached level 4: Gor, Tara."]


def test_a_full_recap_counts_what_it_cannot_name(running):
    running.do("set Gor status=dead", "damage Rat 1 9", *(f"give Tara {letter * 50}" for letter in "vwxyzq"))
    assert told(running).endswith("; 2 more finds.\n")
    assert told(running, 20).count("In all: 2 fell, 1 died, 6 finds.") == 20
    text = told(running, 100)
    rest = 100 - text.count("Den")
    assert text.endswith(f"And {rest} more fights. In all: {2 * rest} fell, {rest} died, {6 * rest} finds.\n")


def test_a_recap_adds_no_backslashes_and_makes_no_markup(running):
    running.do('rename Tara "<b>Tara</b>"', 'rename Gor "[_G_](x) <#1>"')
    assert told(running).splitlines()[1] == "<b>Tara</b>, [＿G＿]\u200b(x) <\u200b#1> against Rat ×2."


def test_a_defense_that_passes_and_still_hurts_is_no_miss(campaign):
    table = demo(campaign, "rbf")
    table.do("add Brute tn=10 hp=50 damage=10", "attack Brute Vega resilience @ 4 5")
    assert latest(table) == "Brute grazes Vega for 2."  # Twice her armor of 4 comes off.


@pytest.mark.parametrize(
    ("name", "begins", "label", "ends"),
    [
        ("bleed", "Tara is bleeding.", "bleeding", "Tara is no longer bleeding."),
        ("poison-b", "Tara is poisoned.", "poisoned", "Tara is no longer poisoned."),
        ("sea-weed", "Tara: sea weed.", "sea weed", "Tara: sea weed ends."),
    ],
)
def test_a_condition_is_told_in_words(running, name, begins, label, ends):
    running.do(f"condition Tara {name}")
    assert (latest(running), view(running).party[0].conditions) == (begins, (label,))
    running.do(f"clear Tara {name}")
    assert latest(running) == ends


def test_a_coating_is_told_as_the_weapons(running):
    running.do("pc Cy assassin hp=9 gear=bow,poison-b", "use Cy poison-b")
    assert "Cy's bow is coated with poison B." in latest(running)
    assert view(running).party[2].conditions == ("poison B on bow",)
    running.do("clear Cy poison-b-on-bow")
    assert latest(running) == "Cy's bow is no longer coated with poison B."


def test_what_follows_when_all_hit_is_a_sentence(running):
    running.do('add Troll hd=1 attacks="2 claws 1 if all hit 3"', "attack Troll Tara @ 18 18")
    assert "Tara takes 3 from Troll (all its claws)." in story(running)


def test_the_stable_are_called_so_once(campaign):
    table = demo(campaign, "snow-hack")
    table.do("set Moth hp=0", "end")
    moth = next(figure for figure in view(table).party if figure.name == "Moth")
    assert (moth.word, moth.conditions) == ("stable", ())


@pytest.mark.parametrize("rules", GAME_IDS)
def test_every_condition_of_a_game_has_words(campaign, rules):
    shown = Table(campaign, rules).session.game.presentation
    assert shown.conditions().keys() - shown.condition_words().keys() == set()


def test_a_drain_is_kept_by_its_id_and_told_by_its_name(running):
    running.do('add Wight hd=1 attacks="touch 1 drains 2 might"', "attack Wight Tara hit")
    assert [event.what for event in running.session.history.last.events if isinstance(event, e.Drained)] == ["might"]
    assert "Tara is drained of 2 Might, to 13." in story(running)


def test_loot_that_is_handed_on_is_found_once(running):
    running.do("give Tara idol, rope, 80 tals", "drop Tara idol, 50 tals", "give Gor idol, 50 tals")
    assert "Loot: Tara gets rope, 30 tals; Gor gets idol, 50 tals." in told(running)


def test_loot_that_is_dropped_and_then_split_is_found_once(running):
    running.do("give Tara idol, 80 tals", "drop Tara idol, 80 tals", "give Tara,Gor 80 tals", "give Gor Idol")
    assert "Loot: Tara gets 40 tals; Gor gets 40 tals, Idol." in told(running)


def test_loot_that_is_dropped_and_then_given_to_each_is_found_once(running):
    running.do("give Tara 40 tals", "drop Tara 40 tals", "give Tara,Gor 40 tals each")
    assert "Loot: Tara gets 40 tals; Gor gets 40 tals." in told(running)


def test_loot_that_is_spent_was_still_found(running):
    running.do("give Tara idol, 90 tals", "drop Tara idol, 40 tals", "give Gor 25 tals")
    assert "Loot: Tara gets idol, 90 tals; Gor gets 25 tals." in told(running)


def test_what_is_handed_over_bought_or_sold_is_no_find(running):
    running.do("give Tara idol, 80 tals", "end", "give Gor idol, 30 tals from=Tara", "buy Tara rope", "sell Tara rope")
    assert "Loot: Tara gets idol, 80 tals." in told(running)


def test_a_drop_takes_back_only_an_earlier_find(campaign):
    table = demo(campaign, "snow-hack")
    table.do("give Wren idol", "drop Wren idol", "give Moth idol", "drop Moth idol", "give Wren idol")
    assert "Loot: Wren gets idol." in told(table)


@pytest.mark.parametrize("line", ["pc Nia mystic hp=4", "add Bat hd=1", "bench Gor", "side Rat 1 party"])
def test_who_fought_is_settled_by_the_end(running, line):
    running.do("end", line)
    assert told(running).splitlines()[1:] == ["Tara, Gor against Rat ×2."]
    assert "joins" not in " ".join(story(running))


def test_a_foe_that_rose_again_is_not_among_the_partys_casualties(running):
    running.do("set Rat 1 hp=0", "heal Rat 1 1", "flee Rat 1", "set Gor hp=0")
    assert "Fled: Rat 1. Felled but rose again: Rat 1. Went down: Gor." in told(running)
    assert "• Round 1: Gor is down." in told(running)


def test_massive_damage_is_told_in_order(campaign):
    table = demo(campaign, "snow-hack")
    table.do("add Wolf", "attack Wolf Moth hit for 30 @ 5")
    assert latest(table).startswith("Wolf hits Moth for 30. Moth suffers massive damage: ")
    assert latest(table).endswith("Moth is dead.")
    assert f"Round 1: {latest(table)}" in told(table)


@pytest.mark.parametrize(
    ("rules", "line"), [("snow-hack", "attack Ghoul Moth hit for 30 @ 99"), ("rbf", "check Vega pilot @ 1 1")]
)
def test_instructions_are_the_gms_alone(campaign, rules, line):
    table = demo(campaign, rules)
    assert "The GM narrates" in table.do(line)
    assert "GM" not in " ".join(story(table))


def test_a_foe_removed_while_hidden_keeps_the_title_back(gathered):
    gathered.do("add Spy hd=1 hidden=yes", "title The Spy Strikes", START, "remove Spy", "end")
    assert "Spy" not in recap_of([gathered.session.file])


def test_a_new_title_is_kept_back(running):
    assert "until `show title`" in running.do("title Den", "show title", "title The Spy Strikes")
    assert view_of(running.session.campaign, running.session.file).title == ""


def test_the_damage_of_an_unseen_hit_does_not_come_of_the_save(running):
    running.do("add scorpion hidden=yes", "attack scorp Tara sting hit for 2 @ 20")
    assert latest(running) == "Tara takes 2. Tara fails to save. Tara is down."


def test_a_monster_appears_with_its_parts_in_one_line(running):
    running.do("add Leviath hidden=yes", "reveal Leviath")
    assert latest(running) == "Leviath, Tentacle ×10 appear!"


def test_whoever_is_acting_is_not_also_next(running):
    running.do("remove Rat 1", "hide Rat 2", "bench Gor")
    assert (view(running).acting, view(running).up_next) == ("Tara", "")

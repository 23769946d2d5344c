from random import Random

import pytest
from attrs import fields_dict

from pf_tracker.fields import read_fields
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.stat_blocks import Trait
from pf_tracker.rules import GAME_IDS
from pf_tracker.ui.forms.abilities import AttackForm
from pf_tracker.ui.forms.bestiary import MonsterForm
from pf_tracker.ui.forms.characters import NewCharacter
from pf_tracker.ui.forms.combatants import EditCombatant
from pf_tracker.ui.forms.filling import Filling
from pf_tracker.ui.forms.inputs import inputs_for
from pf_tracker.ui.screens.form import Form
from pf_tracker.ui.toolkit.rows import width_of
from tests.table import Table
from tests.ui.driver import SMALL, USUAL, keys_of, playing, synchronous

TAB, ENTER, SAVE, ESC, DOWN = "<tab>", "<enter>", "<ctrl+s>", "<escape>", "<down>"
BURSTS = 4
ODA = "pc Oda warlord level=3 might=15 hp=22 gear=one-handed,leather moves=cleave"


async def go_to(screen, caption):
    shown, current = captions(screen), screen.app.screen.filling.current.field.caption
    await screen.press(*[TAB] * ((shown.index(caption) - shown.index(current)) % len(shown)))


async def fill(screen, **answers):
    for caption, keys in answers.items():
        await go_to(screen, caption.replace("_", " "))
        await screen.press(*keys if isinstance(keys, list) else [keys])


def captions(screen):
    return [line.field.caption for line in screen.app.screen.filling.shown]


@synchronous
async def test_a_whole_character_takes_under_eighty_keys_typed_without_a_pause(table):
    scores = [key for score in ("11", "12", "15", "9", "8") for key in (score, TAB)]
    keys = ["POda", TAB, "w", TAB, "q", TAB, "3", TAB, *scores, "22", TAB, "longs,bri,shi", TAB, "cl,sen,po,j", SAVE]
    assert len(keys_of(*keys)) < 80
    async with playing(table, SMALL) as screen:
        await screen.press(*keys)
    oda = table.combatant("Oda")
    assert (oda.sheet.vocation, oda.sheet.race, oda.sheet.level, oda.sheet.might, oda.hp) == (
        "warlord",
        "quai",
        3,
        15,
        22,
    )
    assert oda.sheet.gear == ("one-handed", "brigandine", "shield")
    assert oda.sheet.moves == ("cleave", "sentinel", "power-attack", "jab")


@synchronous
async def test_only_the_classs_own_picks_are_asked_for_and_kept(table):
    picks = {"Moves", "Training", "Technicks", "Recipes"}
    async with playing(table) as screen:
        await screen.press("POda", TAB)
        assert not picks & set(captions(screen))
        await fill(screen, Class="war", Moves="cleave")
        assert picks & set(captions(screen)) == {"Moves"}
        await fill(screen, Class="mys")
        assert picks & set(captions(screen)) == {"Technicks"}
        await screen.press(SAVE)
    assert (table.combatant("Oda").sheet.vocation, table.combatant("Oda").sheet.moves) == ("mystic", ())


@synchronous
async def test_picks_are_described_and_counted_and_more_are_allowed(table):
    async with playing(table) as screen:
        await screen.press("POda")
        await fill(screen, Class="war", Moves=[DOWN])
        assert "After dropping a foe, attack another at once." in screen.text
        await screen.press(ENTER)
        assert "1 of 3" in screen.text
        await screen.click("sentinel", "body")
        await screen.press("jab,winged,")
        assert "4 of 3, over" in screen.text
        await screen.press(DOWN, DOWN, TAB, SAVE)
    assert table.combatant("Oda").sheet.moves == ("cleave", "sentinel", "jab", "winged-him")


@synchronous
async def test_a_pick_is_taken_back_by_backspace_or_by_choosing_it_again(table):
    table.do(ODA, "set Oda moves=cleave,jab,sentinel")
    async with playing(table) as screen:
        await screen.press(":edit Oda", ENTER)
        await fill(screen, Moves=["<backspace>", DOWN, ENTER, SAVE])
    assert table.combatant("Oda").sheet.moves == ("jab",)


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({"Gear": "lasgun"}, "Gear: Unknown choice 'lasgun'"),
        ({"Might": "x"}, "Might: 'x' is not a whole number"),
        ({"Name": ["<ctrl+u>", "Oda"]}, "already someone called Oda"),
    ],
)
@synchronous
async def test_a_mistake_is_named_as_it_is_typed_and_saving_returns_to_it(table, answers, said):
    table.do(ODA)
    async with playing(table, SMALL) as screen:
        await screen.press("PBex")
        await fill(screen, Class="ass", **answers)
        assert said in screen.panel("foot")
        await screen.press(TAB, TAB, SAVE)
        assert screen.app.screen.filling.current.field.caption in answers
    assert len(table.fight.order) == 1


@synchronous
async def test_escape_asks_before_it_discards_anything(table):
    async with playing(table) as screen:
        await screen.press("P", ESC)
        assert screen.app.tracker.in_front
        await screen.press("POda", ESC)
        assert "Esc again discards" in screen.panel("foot")
        await screen.press(ESC)
        assert screen.app.tracker.in_front


@synchronous
async def test_rbf_offers_the_hp_that_skills_give(campaign):
    table = Table(campaign, "rbf")
    async with playing(table) as screen:
        await screen.press("PVega")
        await fill(screen, Skills="resil2,athl,athl,shoot 3,")
        assert "skills give +7" in screen.text
        await screen.press(SAVE, "PJuno", TAB, "12")
        await fill(screen, Skills=["resil2", SAVE])
        await screen.press(":edit Vega", ENTER)
        await fill(screen, Skills=["<backspace>", "dodge1", SAVE])
    assert [(one.name, one.max_hp) for one in table.fight.present()] == [("Vega", 22), ("Juno", 12)]
    assert table.combatant("Vega").sheet.skills == {"resilience": 2, "shoot": 3, "dodge": 1}


@synchronous
async def test_snow_hack_counts_the_stat_points(campaign):
    async with playing(Table(campaign, "snow-hack")) as screen:
        await screen.press("PWren", TAB, "3", TAB, "4")
        assert "7 of 9 points" in screen.text


@pytest.mark.parametrize(("rules", "score"), [("planet-fantasy", "might"), ("rbf", "dodge"), ("snow-hack", "phy")])
@synchronous
async def test_a_monster_gets_attacks_a_trait_and_a_cue_with_no_syntax(campaign, rules, score):
    table = Table(campaign, rules)
    async with playing(table, SMALL) as screen:
        await screen.press("/", "<ctrl+n>", "Ash Drake", TAB, "12")
        await fill(screen, Attacks="claw", Damage="d6", Times=["2", SAVE])
        await screen.press(ENTER, "breath")
        await fill(screen, Damage="3d6", Type=["fi", DOWN], Save_with=score, Save_for_half=" ", Recharge="5")
        assert "for half" in screen.panel("body")
        await screen.press(SAVE)
        await fill(screen, Regenerates="2", Stopped_by="cold", Immune="fire,brine")
        await fill(screen, Traits="Hot blood", Text="It scalds; stand back.", When=["hu", ENTER])
        await fill(screen, Cues=[ENTER, "below", TAB, "9", TAB, "do", TAB, "flee self", SAVE, SAVE])
    drake = table.session.library.monster("Ash Drake")
    assert list(map(str, drake.attacks)) == ["2 claw d6", f"breath 3d6 fire save {score} for half recharge 5"]
    assert (drake.regenerates, drake.stopped_by, drake.immune) == (2, ("cold",), ("fire", "brine"))
    assert drake.traits == (Trait("Hot blood", "It scalds; stand back.", "hurt"),)
    assert drake.cues == ("below 9 do flee self",)


@synchronous
async def test_a_foe_in_the_fight_is_edited_with_the_same_pieces_in_one_step(table):
    table.do(r'add Ogre hd=3 hp=20 attacks="club d8,kick d4,bite d6" traits="Dim: slow\; very"')
    async with playing(table, USUAL) as screen:
        await screen.press(":edit Ogre", ENTER)
        await fill(screen, HP_now="-5", Attacks=[ENTER], Effect=["stunned", SAVE])
        await screen.press("<backspace>", "<", "<up>")
        await fill(screen, Traits=[DOWN, "Big", SAVE, SAVE])
    ogre = table.combatant("Ogre")
    assert (ogre.hp, list(map(str, ogre.sheet.attacks))) == (15, ["bite d6", "club d8 causes stunned"])
    assert ogre.sheet.traits == (Trait("Dim", "slow; very"), Trait("Big"))
    assert table.session.history.position == 2


@synchronous
async def test_a_cue_that_could_never_be_taken_is_refused(table):
    async with playing(table) as screen:
        await screen.press("/", "<ctrl+n>")
        await fill(screen, Cues=[ENTER, "down", TAB, "do", TAB, "undo", SAVE])
        assert "does more than change the fight" in screen.panel("foot")


def test_the_attack_form_asks_for_all_that_an_attack_has(table):
    asked = AttackForm(table.session.game, None, print).fields
    assert sorted(field.name for field in asked) == sorted(fields_dict(Attack))


def test_typing_an_attacks_damage_puts_no_line_in_the_way(table):
    form = AttackForm(table.session.game, None, print)

    def shown(**values):
        advice = form.advice({"half": "no", "no_defense": "no"} | values)
        return [field.name for field in form.fields if field.name not in advice or advice[field.name].applies]

    assert shown(damage="d6") == [*shown(), "flat"]


def test_a_whole_attack_can_be_typed_as_its_name(table):
    attack = AttackForm(table.session.game, None, print).made({"name": "2 claws d6 causes grabbed", "type": "cold"})
    assert str(attack) == "2 claws d6 cold causes grabbed"


@pytest.mark.parametrize("rules", GAME_IDS)
def test_passing_through_every_line_changes_nothing(campaign, rules):
    table = Table(campaign, rules)
    session, monsters = table.session, table.session.library.monsters
    table.do("party sample", *(f'add "{block.name}"' for block in monsters if block.rating))
    subjects = [EditCombatant(session, combatant, print) for combatant in table.fight.present()]
    subjects += [MonsterForm(session, block, False, print) for block in monsters]
    subjects += [AttackForm(session.game, attack, print) for block in monsters for attack in block.attacks]
    for subject in subjects:
        filling = Filling(subject)
        for _ in filling.inputs:
            filling.move(1)
        assert (subject.title, filling.changes(), filling.faults) == (subject.title, {}, {})


@pytest.mark.parametrize("rules", GAME_IDS)
def test_every_choice_for_a_character_is_described(campaign, rules):
    lines = Filling(NewCharacter(Table(campaign, rules).session, print)).inputs
    assert [name for line in lines for name in line.field.choices if not line.field.descriptions.get(name)] == []


@pytest.mark.parametrize(
    ("vocation", "level", "picks"),
    [("warlord", 3, {"moves": 4, "skills": 13}), ("scientist", 1, {"recipes": 3, "skills": 10})],
)
def test_the_picks_that_a_level_allows(table, vocation, level, picks):
    sheets = table.session.game.sheets
    advice = sheets.character_advice(read_fields(sheets.character_fields(), {"class": vocation, "level": level}))
    assert {name: one.picks for name, one in advice.items() if one.picks} == picks


@pytest.mark.parametrize("rules", GAME_IDS)
@synchronous
async def test_no_keys_break_a_form_or_spill_out_of_it(campaign, rules):
    table, random = Table(campaign, rules), Random(rules)
    table.do("party sample", f'add "{table.session.library.monsters[0].name}"')
    keys = [TAB] * 8 + [DOWN, ENTER, "<up>", "<backspace>"] * 3 + ["<left>", "<home>", SAVE, *'ad1 2,+-;"<[猫']
    async with playing(table, SMALL) as screen:
        tags = [combatant.tag for combatant in table.fight.present()]
        for opening in (["P"], [f":edit {tags[0]}", ENTER], [f":edit {tags[-1]}", ENTER], ["/", "<ctrl+n>"]):
            await screen.press(*opening)
            for _ in range(BURSTS):
                if isinstance(form := screen.app.screen, Form):
                    assert max(map(width_of, form.body.rows)) <= form.body.size.width
                    await screen.press(*random.choices(keys, k=20))
            screen.app.tracker.come_to_front()
            await screen.settle()


def test_the_form_keeps_an_item_with_a_comma_whole(table):
    table.do(ODA, 'give Oda 1,500 credits, "key, rusty", room 1, 500 beads')
    form = EditCombatant(table.session, table.combatant("Oda"), table.take)
    (items,) = (each for each in inputs_for(form) if each.field.name == "items")
    form.save({"items": f"{items.text}, bell"})
    assert table.combatant("Oda").sheet.items == ("1,500 credits", "key, rusty", "room 1", "500 beads", "bell")


def test_a_list_can_be_emptied_and_a_sign_in_one_is_never_taken_for_a_change(table):
    table.do(ODA)
    form = EditCombatant(table.session, table.combatant("Oda"), table.take)
    form.save({"items": "+1 ring"})
    form.save({"moves": "", "might": ""})
    sheet = table.combatant("Oda").sheet
    assert (sheet.items, sheet.moves, sheet.might) == (("+1 ring",), (), 10)


@synchronous
async def test_a_cue_added_to_a_foe_in_the_fight_falls_due(table):
    table.do("add Ogre hd=3 hp=20")
    async with playing(table) as screen:
        await screen.press(":edit Ogre", ENTER)
        await fill(screen, Cues=[ENTER, DOWN, TAB, TAB, "It bellows.", ENTER, SAVE])
    table.do("damage Ogre 11 pierce")
    assert table.json()["cues"] == ["It bellows."]


def test_the_attack_form_takes_plus_damage_beside_a_save(table):
    form = AttackForm(table.session.game, None, print)
    given = {"name": "sting", "damage": "d6", "save": "might", "extra": "2d6", "plus": "d4", "plus_type": "fire"}
    assert str(form.made(given)) == "sting d6 plus d4 fire save might or 2d6"
    assert "plus d4 fire. On a hit, save with Might or take 2d6 more" in form.preview(given)[0].text


def test_the_attack_form_takes_a_natural_roll_and_rolled_targets(table):
    form = AttackForm(table.session.game, None, print)
    hug = {"name": "claws", "damage": "d6", "on_natural": 17, "on_natural_damage": "2d8"}
    spit = {"name": "spit", "damage": "d12", "save": "finesse", "half": "yes", "targets": "d4+2"}
    assert "On a natural 17+, 2d8 more" in form.preview(hug)[0].text
    assert str(form.made(spit)) == "spit d12 save finesse for half up to d4+2 targets"

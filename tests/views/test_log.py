import pytest

from pf_tracker.views.log import log_lines, upshot

TARA = "pc Tara warlord level=3 might=12 hp=20 gear=great+1,leather"


@pytest.fixture
def duel(table):
    table.do(TARA, "add Brute hd=5 hp=30")
    return table


def test_a_roll_shows_its_faces_each_modifier_the_score_and_the_damage(duel):
    assert duel.do("attack Tara Brute adv @ 15 8 6").splitlines() == [
        "Tara attacks Brute (great): 2d20[(@15) @8] (adv: GM) +2 Powerful Opponents +2 great = 12"
        " vs Might 12 +1 resonance. Hit.",
        "Brute takes d8[@6] +2 great +1 resonance = 9, -4 AP = 5 (great). 30 → 25 HP.",
    ]


def test_a_face_that_the_app_rolled_is_not_marked_as_typed(duel):
    check, damage = duel.do("attack Brute Tara @ 19").splitlines()
    assert ("d20[@19]" in check, "@" in damage) == (True, False)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("damage Tara,Brute 6", "Tara -4 → 16/20 · Brute -2 → 28/30"),
        ("damage Brute 3", "Brute unhurt, 30/30"),
        ("damage Brute 99", "Brute -30 → down"),
        ("attack Tara Brute @ 19", "Miss."),
    ],
)
def test_the_upshot_of_a_step(duel, line, said):
    duel.do(line)
    assert upshot(duel.fight, duel.session.history.last) == said


def test_what_was_hidden_later_leaves_the_players_log(duel):
    duel.do(
        "attack Tara Brute @ 2 6", "attack Brute Tara @ 19 5", "rename Brute Vampire", "hide Vampire", "remove Vampire"
    )
    steps = duel.session.history.steps
    seen = " ".join(line.text for step in steps for line in log_lines(duel.session.game, duel.fight, step, True))
    assert "Tara takes d12[@5], -2 AP = 3. 20 → 17 HP." in seen
    assert not any(secret in seen for secret in ("Brute", "Vampire", "30", "25"))


def test_an_extra_die_names_its_source(table):
    table.do("pc Oda warlord might=12 hp=9 gear=one-handed moves=power-attack", "add Brute hd=1 hp=40")
    assert "d8[@4] d6[@6] (d6 from Power Attack) ×3 = 30" in table.do("attack Oda Brute power-attack @ 1 1 4 6")

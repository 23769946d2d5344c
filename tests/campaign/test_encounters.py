"""An encounter is a record, which comes back whole from its file and from a step."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pf_tracker.campaign.encounters import Encounter, Foes, PreparedCue, SetUp
from pf_tracker.campaign.library import entry_text
from pf_tracker.dice import parse_dice
from pf_tracker.errors import Refused
from pf_tracker.records import parse_toml, structure, unstructure
from tests.prepared import written
from tests.table import Table

WORDS = st.lists(st.sampled_from([*'a2,;:"=@[] ', "d6", "say", "down", "hp="]), min_size=1, max_size=6).map("".join)
COUNTS = st.sampled_from([None, parse_dice("2"), parse_dice("d4+1")])
FOES = st.builds(
    Foes, WORDS, COUNTS, st.dictionaries(st.just("name"), WORDS), st.dictionaries(st.just("cues"), st.tuples(WORDS))
)
NOTES = st.builds(SetUp, st.just("note"), WORDS, WORDS)
CUES = st.builds(PreparedCue, st.just("down"), who=WORDS, say=WORDS)


@given(FOES, NOTES, CUES)
def test_any_encounter_comes_back_from_its_file_and_from_its_table(foes, note, cue):
    encounter = Encounter("Den", (foes, Foes("Rat")), "", (note,), (cue,))
    (table,) = parse_toml(entry_text("encounter", encounter.as_written()))["encounter"]
    assert structure(table, Encounter) == structure(unstructure(encounter), Encounter) == encounter


def test_the_documented_words_are_read_and_written_again():
    lines = {
        "foes": ["2d6+1 Mud Crab", 'Ferryman hd=3 name="Old Tom"'],
        "setup": ["hide foes", "note Old Tom: owes money"],
        "cues": ["Old Tom below 5 do flee Old Tom"],
    }
    encounter = written("Ford", **lines)
    assert encounter == Encounter(
        "Ford",
        (Foes("Mud Crab", parse_dice("2d6+1")), Foes("Ferryman", None, {"hd": "3", "name": "Old Tom"})),
        setup=(SetUp("hide", "foes"), SetUp("note", "owes money", "Old Tom")),
        cues=(PreparedCue("below", 5, "Old Tom", do="flee Old Tom"),),
    )
    assert encounter.as_written() == {"name": "Ford", **lines}


@pytest.mark.parametrize(
    ("foes", "reason"), [("2d6", "names no monster"), ("Rat @ 3", "no faces"), ("Rat hp=1 HP=2", "given twice")]
)
def test_a_bad_line_of_foes_is_refused_with_its_place(foes, reason):
    with pytest.raises(Refused, match=f"foes: entry 2: .*{reason}"):
        written("Ford", ["Rat", foes])


def test_prepare_keeps_names_and_attacks_whatever_they_hold(table, campaign, home):
    (home / "content").mkdir(parents=True, exist_ok=True)
    (source := home / "content" / "beast.toml").write_text("""
        [[monster]]
        name = "Beast, the 2nd"
        hd = 2
        attacks = [{ name = "tail, spiked; long", damage = "d6" }]
        traits = [{ name = "Loud: very", text = 'It cries "hp=3"; often.' }]
        cues = ['down say "Ow"; it dies']
    """)
    table.do('add "Beast, the 2nd"', "note Beast, the 2nd: says: hello", 'rename a "Lord: Beast"', "prepare Den")
    source.unlink()
    later = Table(campaign)
    later.do("encounter Den")
    beast = later.combatant("Lord: Beast")
    assert [attack.name for attack in beast.sheet.attacks] == ["tail, spiked; long"]
    assert [(trait.name, trait.text) for trait in beast.sheet.traits] == [("Loud: very", 'It cries "hp=3"; often.')]
    assert ([cue.text for cue in later.fight.cues.values()], beast.notes) == (['"Ow"; it dies'], ("says: hello",))

from markdown_it import MarkdownIt

from pf_tracker.views.report import report
from pf_tracker.views.tally import tallies
from pf_tracker.views.timeline import timeline

TARA = "pc Tara warlord race=pertorian might=12 hp=20 gear=one-handed,leather"


def fought(table):
    table.do(TARA, "add Brute hd=2 hp=20", "start @ 5", "attack Brute @ 19", "use Tara determination @ 1 4", "next")
    table.do("attack Tara @ 15 5", "next", "attack Brute @ 19", "damage Brute 99", "end @ 1")
    return table.session.history


def test_the_tally_counts_a_reaction_once_and_only_the_hp_really_lost(table):
    history = fought(table)
    # Dealt, taken, stopped, hits, criticals, Use Dice lost.
    assert [each.cells for each in tallies(history, history.position)] == [
        ["20", "3", "2", "1/2", "1", "1"],
        ["3", "20", "2", "1/1", "0", "0"],
    ]


def test_the_timeline_follows_each_sides_hp(table):
    moments = [(each.party_hp, each.foes_hp) for each in timeline(fought(table))]
    assert moments[3:8] == [(20, 20), (20, 20), (20, 9), (20, 9), (17, 9)]


def test_the_report_goes_round_by_round(table):
    text = report(table.session.game, fought(table), "Bridge")
    headings = [line for line in text.splitlines() if line.startswith("#")]
    assert headings == ["# Bridge", "## Before the fight", "## Round 1", "## Round 2", "## After the fight"]
    assert "| Tara | 17/20 | up | 20 | 3 | 2 | 1/2 | 1 | 1 |" in text


def test_names_and_notes_stay_text_in_markdown(table):
    names = ["a|b", "<script>x</script>", "*b* [x](y) `c`", "# 1. _u_ &amp;", "12345. x", "![i](http://e.test)"]
    table.do(*(f'add "{name}" hd=1' for name in names), "note - **bold** <b>", "start")
    tokens = MarkdownIt("commonmark").enable("table").parse(report(table.session.game, table.session.history, "<i>#"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {each.type for each in inline} == {"text", "code_inline", "strong_open", "strong_close"}
    assert not any(each.type == "ordered_list_open" for each in tokens)
    texts = ["".join(child.content for child in token.children) for token in tokens if token.children]
    assert set(names) <= set(texts)


def test_the_timeline_leaves_out_those_who_are_gone(table):
    table.do("party sample", "add 3 Rat hd=1 hp=5", "flee rat 1", "remove rat 2", "bench Tara", "revive rat 1")
    assert [each[:2] for each in timeline(table.session.history)[2:]] == [
        (112, 15),
        (112, 10),
        (112, 5),
        (90, 5),
        (90, 10),
    ]


def test_allies_and_charmed_characters_are_tallied_with_the_party(table):
    table.do("add Brute hd=1 hp=20 damage=4", TARA, "add Dog hd=1 hp=9 damage=3 side=party", "set Dog temp_hp=1")
    table.do("attack Dog Brute hit", "attack Brute Dog hit", "side Tara foes", "attack Tara Dog hit @ 2")
    table.do("when Brute below 18 do damage Brute 2", "cue")
    text = report(table.session.game, table.session.history, "Charmed")
    assert text.splitlines()[6:9] == [
        "| Tara | 20/20 | up, with the foes | 2 | 0 | 0 | 1/1 | 0 | 0 |",
        "| Dog | 4/9 | up, ally | 3 | 5 | 1 | 1/1 | 0 | 0 |",
        "| Brute | 15/20 | up | 3 | 5 | 0 | 1/1 | 0 | 0 |",
    ]
    assert "- Cue: Brute takes 2 damage" in text
    assert timeline(table.session.history)[-1][:2] == (4, 35)

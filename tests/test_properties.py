"""What must hold whatever is typed, in every game. PF_TRACKER_TEST_SEEDS=500 plays for longer."""

import os
from contextlib import suppress
from random import Random

import pytest

from pf_tracker.commands.language.completion import complete
from pf_tracker.commands.session import preview
from pf_tracker.errors import Refused
from pf_tracker.fight.verify import add_checked
from pf_tracker.forecast.fights import Trial, narrate
from pf_tracker.rules import GAME_IDS
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.views.players.view import players_view
from pf_tracker.views.state import state_text
from tests import forecasting
from tests.random_commands import REWRITING, any_line
from tests.table import Table, log_lines

SEEDS = range(int(os.environ.get("PF_TRACKER_TEST_SEEDS", "2")))
LINES = 120

pytestmark = [pytest.mark.parametrize("seed", SEEDS), pytest.mark.parametrize("rules", GAME_IDS)]


@pytest.fixture
def table(campaign, rules, seed):
    table = Table(campaign, rules, seed)
    table.do(*table.session.library.demo().commands)
    return table


@pytest.fixture
def lines(table, seed, request):
    """Each is made for the fight as it then stands, and printed so that a failure shows how it came about."""

    def generate():
        random = Random(f"{request.node.originalname} {seed}")
        for _ in range(LINES):
            line = any_line(random, table.session)
            print(ascii(line))
            yield line

    return generate()


def attempt(table, line):
    """Whether the line was carried out, in memory. The app rolls anything that the table would be asked for."""
    try:
        table.session.run(line, ask_table=False)
    except Refused:
        return False
    return True


def snapshot(table):
    history = table.session.history
    return history.fight.copy(), history.position, list(history.steps)


def test_a_line_is_carried_out_or_refused_and_a_refusal_changes_nothing(table, lines):
    carried_out = 0
    for line in lines:
        before = snapshot(table)
        if attempt(table, line):
            carried_out += 1
        else:
            assert snapshot(table) == before
    assert carried_out > LINES / 10


def test_previews_and_completions_change_nothing(table, lines, seed):
    random = Random(seed)
    for line in lines:
        before = snapshot(table)
        complete(table.session, table.session.fight, line[: random.randint(0, len(line))])
        with suppress(Refused):
            preview.preview(table.session, table.session.parser(line).parse())
        assert snapshot(table) == before
        attempt(table, line)


def test_the_file_reloads_to_the_fight_in_memory(table, lines):
    for number, line in enumerate(lines, 1):
        with table.session.saving():
            attempt(table, line)
        if number % 30 == 0:
            saved = FightFile.open(table.path).history
            assert table.session.file.problem is None
            assert (saved.fight, saved.position, saved.steps) == snapshot(table)


def test_undo_goes_back_one_step_and_redo_returns(table, lines):
    for line in lines:
        earlier, position, _ = snapshot(table)
        if not line.startswith(REWRITING) and attempt(table, line) and table.session.history.position > position:
            after = snapshot(table)
            table.session.run("undo")
            assert table.fight == earlier
            table.session.run("redo")
            assert snapshot(table) == after


def test_any_past_moment_is_as_it_was_when_played(table, lines):
    history = table.session.history
    seen = [fight.copy() for fight in history.states()]
    for line in lines:
        if not line.startswith(REWRITING):
            attempt(table, line)
        seen[history.position :] = [history.fight.copy()]
    assert [history.at(position) for position in range(len(seen))] == seen
    assert list(history.states()) == seen


def test_the_fight_stays_sound(table, lines):
    for line in lines:
        attempt(table, line)
        fight, everyone = table.fight, table.fight.present()
        assert len({each.name.casefold() for each in everyone}) == len({each.tag for each in everyone}) == len(everyone)
        assert fight.active is None or (fight.active in fight.order and fight.phase == "running")
        assert fight.acting is None or not fight.acting.benched
        for each in everyone:
            assert 0 <= each.hp <= each.max_hp
            assert each.hp == 0 or each.status in ("up", "fled", "surrendered")
            assert all(0 <= gauge.value <= gauge.full for gauge in each.resources.values())


def test_everything_shown_is_safe_for_a_terminal(table, lines):
    game = table.session.game
    for line in lines:
        if attempt(table, line) and (step := table.session.history.last):
            shown = [line.text for line in log_lines(game, table.fight, step)]
            shown += [line.text for line in players_view(game, table.session.history, "").story]
            shown += [fact.text for each in table.fight.present() for fact in game.presentation.facts(each)]
            shown += state_text(game, table.fight, "").splitlines()
            assert "".join(shown).replace("\xa0", " ").isprintable()


def test_the_forecasts_tactics_can_play_from_any_moment(table, lines):
    game = table.session.game
    for line in lines:
        attempt(table, line)
        party, foes = table.fight.standing("party"), table.fight.standing("foes")
        before = snapshot(table)
        for each in filter(game.rules.is_able, party + foes if party and foes else ()):
            forecasting.act(game, table.session.play(table.session.dice), each)
        assert snapshot(table) == before


def test_a_simulated_fight_can_be_finished_from_any_moment_and_is_sound(table, lines, seed):
    session = table.session
    for number, line in enumerate(lines):
        attempt(table, line)
        fight = table.fight
        if number % 12 == 0 and fight.phase != "ended" and fight.present("party") and fight.present("foes"):
            history = session.history.up_to(session.history.position)
            for step in narrate(session.game, forecasting.setup(table), Trial.numbered(seed + number, None)):
                add_checked(history, step, session.game.ruleset.bounds)
            assert history.fight.phase == "ended"


def test_a_step_leaves_nobody_with_anything_to_settle(table, lines):
    for line in lines:
        attempt(table, line)
        play = table.session.play()
        play.settle(*table.fight.present())
        assert play.events == []

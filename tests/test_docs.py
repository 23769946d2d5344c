"""The manual's tables come from the registry, and its examples run."""

import re
import shlex
from pathlib import Path
from urllib.parse import unquote

import pytest

from pf_tracker.campaign.folder import Campaign
from pf_tracker.cli.commands import program
from pf_tracker.commands.language.command import usage
from pf_tracker.commands.session import opening
from pf_tracker.rules import DEFAULT_GAME, GAME_IDS
from pf_tracker.ui.features import FEATURES
from pf_tracker.ui.screens import replay
from pf_tracker.ui.screens.tracker import Tracker
from tests.table import Table, shell
from tests.ui.driver import running, synchronous, tracker_app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def verb_table(verbs):
    rows = (f"| {f'`{verb.key}`' if verb.key else ''} | `{usage(verb)}` | {verb.help} |" for verb in verbs)
    return "\n".join(["| Key | Command | Does |", "|---|---|---|", *rows])


def screen_verbs(session):
    """Less `import` and `unimport`, which are shared commands that the screen runs in its own way."""
    verbs = (verb for feature in Tracker(session, FEATURES).features for verb in feature.verbs())
    return [verb for verb in verbs if verb.name not in ("import", "unimport")]


def shell_table():
    rows = ["| `pf-tracker …` | Does |", "|---|---|"]
    for name, command in program.commands.items():
        arguments = command.collect_usage_pieces(program.context_class(command))[1:]
        options = [f"[{each.opts[0]}]" for each in command.params if each.param_type_name == "option"]
        summary = " ".join(command.help.split("\n\n")[0].split())
        rows.append(f"| `{' '.join([name, *arguments, *options]).replace('|', ' or ')}` | {summary} |")
    return "\n".join(rows)


def test_the_command_tables_match_the_registry(campaign, request):
    session = Table(campaign).session
    own = {verb.name for verb in session.game.rules.verbs()}
    tables = {"shared": verb_table(verb for verb in session.verbs.values() if verb.name not in own)}
    tables |= {"screen": verb_table(screen_verbs(session)), "shell": shell_table()}
    tables |= {rules: verb_table(campaign.library(rules).game.rules.verbs()) for rules in GAME_IDS}
    written = read("commands.md")
    wanted = re.sub(
        r"(<!-- commands: (\S+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}{tables.pop(found[2])}\n{found[3]}",
        written,
        flags=re.DOTALL,
    )
    assert not tables
    if request.config.getoption("--snapshot-update"):
        (ROOT / "docs" / "commands.md").write_text(wanted, "utf-8")
    else:
        assert written == wanted


@pytest.mark.parametrize("rules", GAME_IDS)
def test_no_two_commands_share_a_key_or_a_name(campaign, rules):
    shared = Table(campaign, rules).session.verbs.values()
    verbs = [*shared, *screen_verbs(Table(campaign, rules).session)]
    keys = [verb.key for verb in verbs if verb.key]
    assert (len(set(keys)), len({verb.name for verb in verbs})) == (len(keys), len(verbs))


def test_the_replay_keys_are_those_of_the_screen():
    assert all(f"| {keys} | {does} |" in read("replay.md") for keys, does in replay.KEYS)


@synchronous
async def test_the_first_fight_can_be_followed_key_by_key(campaign):
    names = {"Enter": "<enter>", "Esc": "<escape>"}
    session = opening.resume(campaign)
    session.dice = Table(campaign).session.dice
    async with running(tracker_app(session)) as screen:
        for cell in re.findall(r"^\| (`.*?`) \|", read("first-fight.md"), re.MULTILINE):
            await screen.press(*(names.get(each, each) for each in re.findall("`(.*?)`", cell)))
            assert screen.app.tracker.news[1] != "bad", cell
        assert (session.fight.result, session.fight[11].name, session.fight[11].tag) == ("victory", "Ogre", "k")
        assert [each.side for each in screen.session.fight.present()] == ["party"] * 6


@pytest.mark.parametrize("page", ["commands.md", "house-rules.md", "party.md", "rbf.md"])
def test_command_examples_run(campaign, page):
    rules = page.removesuffix(".md")
    table = Table(campaign, rules if rules in GAME_IDS else DEFAULT_GAME)
    lines = [line for block in blocks(read(page), "text") for line in block.splitlines()]
    table.do(*lines)
    assert table.session.history.position == len(lines) > 0


@pytest.mark.parametrize("page", ["forecast.md", "replay.md", "rbf.md", "snow-hack.md"])
def test_shell_examples_run(page):
    lines = [shlex.split(line) for block in blocks(read(page), "sh") for line in block.replace("\\\n", "").splitlines()]
    results = [shell(*words[1:]) for words in lines if words[1] in program.commands]
    assert results
    assert [(each.returncode, each.stderr) for each in results] == [(0, "")] * len(results)


def test_the_party_file_example_loads(home):
    (home / "content").mkdir(parents=True)
    (home / "content" / "heroes.toml").write_text(blocks(read("party.md"), "toml")[0], "utf-8")
    table = Table(Campaign(home))
    table.do("party heroes")
    assert (table["Oda"]["hp"], table["Oda"]["ap"], table["Oda"]["use_dice"]["shield"]) == (11, 2, "spent")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_exist(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [each for each in targets if not (page.parent / unquote(each)).exists()] == []

"""The campaign on the screen."""

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session import opening
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.ui.launch import app_for
from tests.campaign.playing import begin, reopen
from tests.ui.driver import SMALL, playing, running, synchronous


def fought(home, name="Ford", *more):
    table = begin(home, name=name)
    table.do(*more or ("pc Tara warlord hp=20", "add Rat hd=1", "start @ 2"))
    return table


def launched(home):
    campaign = Campaign(home)
    return running(app_for(campaign, lambda: opening.resume(campaign)), SMALL)


async def tick(screen):
    for feature in screen.app.tracker.features:
        feature.tick()
    await screen.settle()


@synchronous
async def test_a_fight_prepared_in_the_middle_of_another_gets_the_party_as_that_ends(home):
    async with playing(fought(home), SMALL) as screen:
        await screen.press("<ctrl+n>", "2", ":add Brute hd=2", "<enter>", "lford", "<enter>")
        await screen.press(":damage Tara 7 pierce", "<enter>", ":end", "<enter>", "<escape>", "<ctrl+n>")
        assert "prepared: Brute" in screen.text
        await screen.press("1")
        assert (screen["Tara"].hp, screen["Brute"].up) == (13, True)
        assert "The party is here as Ford left it." in screen.panel("bar")


@synchronous
async def test_launching_asks_between_two_lines_and_goes_on(home):
    ford = fought(home)
    fought(home, "Den", "damage Tara 2 pierce")
    ford.do("damage Tara 7 pierce")
    async with launched(home) as screen:
        assert all(text in screen.text for text in ("more than one fight", "Tara: hp 13 | 18", ford.path.name))
        await screen.press("2")
        assert (screen.session.file.header.name, screen["Tara"].hp) == ("Den", 18)


@synchronous
async def test_launching_names_a_missing_fight_and_can_be_told_where_it_is(home, tmp_path):
    moved = fought(home).path.rename(tmp_path / "my fight.toml")
    async with launched(home) as screen:
        assert "The party was last in Ford" in screen.text
        await screen.press("2")
        await screen.paste(f"'{moved}' ")
        await screen.press("<enter>")
        assert (screen.session.file.path, screen["Tara"].hp) == (moved.resolve(), 20)


@synchronous
async def test_a_copy_that_turns_up_in_mid_play_waits_to_be_decided(home, tmp_path):
    ford = fought(home)
    (theirs := tmp_path / "theirs.toml").write_bytes(ford.path.read_bytes())
    reopen(home, theirs).do("damage Tara 7 pierce")
    async with playing(ford, SMALL) as screen:
        await screen.press(":damage Tara 2 pierce", "<enter>", "<escape>")
        theirs.rename(ford.path.with_name("ford (conflicted copy).toml"))
        await tick(screen)
        assert "Copies of one fight differ. `:decide`" in screen.panel("bar")
        await screen.press(":decide", "<enter>", "conflicted", "<enter>")
        assert (screen["Tara"].hp, "differ" in screen.text) == (13, False)


@synchronous
async def test_the_copy_that_is_kept_opens_and_has_the_party_as_it_now_is(home, tmp_path):
    fought(home)
    cave = fought(home, "Cave", "add Bat hd=1")
    (theirs := tmp_path / "theirs.toml").write_bytes(cave.path.read_bytes())
    reopen(home, theirs).do("add Imp hd=1")
    cave.do("add Elk hd=1")
    fought(home, "Den", "damage Tara 7 pierce")
    theirs.rename(cave.path.with_name("cave (conflicted copy).toml"))
    campaign = Campaign(home)
    async with running(app_for(campaign, lambda: opening.open_fight(campaign, cave.path)), SMALL) as screen:
        await screen.press("conflicted", "<enter>")
        assert (screen["Tara"].hp, screen["Imp"].up, screen.session.file.header.branch_of) == (13, True, "")


@synchronous
async def test_a_what_if_is_made_the_campaigns_line_from_the_list(home):
    async with playing(fought(home), SMALL) as screen:
        await screen.press("Rb", ":damage Tara 7 pierce", "<enter>", "lwhat", "<ctrl+g>")
        assert "Tara: hp 13 | 20" in screen.text
        await screen.press("1", "l")
        assert "★ Ford" in screen.text
    assert begin(home)["Tara"]["hp"] == 13


@synchronous
async def test_playing_over_an_undone_step_loses_nothing_and_the_screen_says_so(home):
    (ford := fought(home)).do("damage Tara 7 pierce")
    async with playing(ford, SMALL) as screen:
        await screen.press("un")
        assert "That played over 1 undone step. `:restore`" in screen.panel("bar")
        await screen.click("1 played over", "heading")
        await screen.press("1", "2")
        assert "replay" in screen.panel("heading")
        await screen.press("q", ":lines", "<enter>", "1", "1")
        assert screen["Tara"].hp == 13


@synchronous
async def test_quitting_saves_a_fight_whose_file_was_just_deleted(home):
    async with playing(ford := fought(home)) as screen:
        ford.path.unlink()
        await screen.press("q")
    assert FightFile.open(ford.path).history.fight == ford.fight


@synchronous
async def test_u_does_not_undo_a_step_that_has_not_been_shown(home):
    async with playing(ford := fought(home)) as screen:
        reopen(home, ford.path).do("damage Tara 7 pierce")
        await screen.press("u")
        assert (screen["Tara"].hp, "look at the fight" in screen.panel("bar")) == (13, True)


@synchronous
async def test_settings_and_content_are_taken_in_as_they_are_saved(home):
    async with playing(fought(home)) as screen:
        (home / "settings.toml").write_text('theme = "nord"\n[keys]\nnext = "z"\n[house]\ncritical = "dice"\n')
        await tick(screen)
        assert (screen.app.theme, "are for new fights" in screen.panel("bar")) == ("nord", True)
        (home / "settings.toml").write_text("theme = ")
        await tick(screen)
        assert "not valid TOML" in screen.panel("bar")
        await screen.press("z")
        assert screen.session.fight.acting.name == "Rat"
        (home / "content").mkdir()
        (home / "content" / "gear.toml").write_text("[armor.leather]\nap = 7\n")
        (home / "content" / "ours.toml").write_text('[[monstr]]\nname = "Gloom"\n')
        await tick(screen)
        assert "Did you mean monster?" in screen.panel("bar")
        await screen.press(":pc Kel gladiator gear=leather", "<enter>")
        assert screen["Kel"].ap == 7


@synchronous
async def test_campaigns_are_created_named_and_switched(home):
    async with playing(fought(home), SMALL) as screen:
        assert "Main" not in screen.panel("heading")
        await screen.press("C2", "Tuesday", "<enter>")
        assert "Tuesday" in screen.panel("heading")
        await screen.press("C1", "Fri[/]day", "<enter>")
        assert ("Fri[/]day" in screen.panel("heading"), screen.session.fight.present()) == (True, [])
        await screen.press(":pc Gor berserker", "<enter>", "C1")
        assert ("Tuesday" in screen.panel("heading"), screen["Tara"].hp) == (True, 20)
        await screen.press(":campaign fri day", "<enter>")
        assert [each.name for each in screen.session.fight.present()] == ["Gor"]

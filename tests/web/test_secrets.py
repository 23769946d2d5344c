"""Random fights, played by the GM and from phones, in which everything secret is marked. No mark may be sent."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from pf_tracker.commands.session import opening
from pf_tracker.commands.session.on_show import recap_of
from pf_tracker.commands.session.session import Session
from pf_tracker.errors import Refused
from pf_tracker.rules import GAME_IDS
from pf_tracker.text import quoted
from pf_tracker.views.players.recap import account_of, recap
from tests.random_commands import any_line
from tests.web.seated import Desk

MARK = re.compile(r"zq|\b7\d{4}\b", re.IGNORECASE)
"""Every secret word has `zq` in it, and the giant's HP stays in the seventy thousands."""
LEFT_OUT = ("reveal", "side", "set", "rename", "add", "when", "condition", "end", "remove")
"""With these, a random line might make a marked word public on purpose, or leave nothing to play."""


def rating_in(game):
    field = game.sheets.monster_fields[0]
    return f"{field.name}={2 if field.name == 'hd' else 10}"


def secret_line(random, session):
    anyone, rating = quoted(random.choice(session.fight.present()).name), rating_in(session.game)
    character = quoted(random.choice(session.fight.characters()).name)
    save = random.choice(list(session.game.sheets.stat_block.scores))
    return random.choice((
        f'add Lurkzq {rating} hp=40 hidden=yes attacks="bitezq d4,gazezq d4 save {save} for half"',
        f'add Lurkzq {rating} hp=40 hidden=yes side=party attacks="gazezq d4 save {save} for half"',
        f'attack "Lurkzq {random.randint(1, 4)}" {character} gazezq',
        f"attack Lurkzq {character}", f'attack "Lurkzq 1" {character} gazezq', f'attack "Lurkzq 1" {anyone}',
        f'attack {character} "Lurkzq 1"', 'turn "Lurkzq 1"', f'damage {anyone} 2 by="Lurkzq 1" save={save}',
        f"condition {anyone} cursezq damage=d4 save={save} secret", f"condition {anyone} boonzq 2 heal=d4 secret",
        f'condition {anyone} dazed by="Lurkzq 1" save={save} damage=1', f"clear {anyone} cursezq",
        f"note {anyone}: notezq", "note trapzq", "when each round say cuezq", "cue",
        f"condition {character} {random.choice(sorted(session.game.presentation.conditions()))} 1",
        f"condition Giant {random.choice(('wardzq', 'prone'))}", "damage Giant 2 fire", "turn Giant",
        f"attack {character} Giant", "heal Giant 3", f"turn {character}", "next", "next",
    ))  # fmt: skip


def play_from(random, player):
    seen = player.sees
    if seen.get("roll"):
        faces = [random.randint(1, sides + 1) for sides in seen["roll"]["dice"]]
        player.roll(*random.choice((faces, ())))
    elif seen.get("moves"):
        move = random.choice(seen["moves"])
        targets = random.choice([random.sample(move["targets"], min(1, len(move["targets"])))] * 5 + [["Lurk"]])
        words = [random.choice(words) for words in move["choices"].values() if random.random() < 0.3]
        player.choose(move["label"], *targets, words=words)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", GAME_IDS)
def test_nothing_marked_secret_is_ever_sent(campaign, rules, seed):
    random, session = Random(seed), Session(campaign, opening.demo(campaign, rules).file, seed)
    for line in (
        f"add Giant {rating_in(session.game)} hp=77777 immune=wardzq",
        f"add Lurkzq {rating_in(session.game)} hidden=yes",
        "title Lurkzq's den",
    ):
        session.run(line)
    desk, sent = Desk(session), []
    players = [desk.phone(), *(desk.phone(character.name) for character in session.fight.characters()[:3])]
    for turn in range(120):
        if turn % 8 == 0:
            with suppress(Refused):
                session.run(f"heal {(name := quoted(random.choice(players[1:]).phone.character))} 30")
                session.run(f"turn {name}")
        for player in players:
            try:
                play_from(random, player)
            except Refused as refusal:
                sent.append(str(refusal))
        line = secret_line(random, session) if (is_secret := random.random() < 0.7) else any_line(random, session)
        with suppress(Refused):
            if (verb := session.parser(line).verb).step and (is_secret or verb.name not in LEFT_OUT):
                desk.ask(line)
                sent += [json.dumps(player.sees) for player in players]
                desk.take_for("", desk.sheet)
        desk.sheet = None
        sent += [json.dumps(player.sees) for player in players]
    sent.append(recap_of([session.file]))
    assert [text[max(0, found.start() - 80) : found.end() + 40] for text in sent if (found := MARK.search(text))][
        :1
    ] == []
    assert sum(bool(step.by) for step in session.history.steps) > 5
    assert sum(bool(MARK.search(step.command)) for step in session.history.steps) > 20


@pytest.mark.parametrize("rules", GAME_IDS)
def test_whatever_the_gm_does_a_phone_acts_only_as_its_own_character(campaign, rules):
    random, session = Random(0), Session(campaign, opening.demo(campaign, rules).file, 0)
    desk, taken = Desk(session), 0
    players = [desk.phone(character.name) for character in session.fight.characters()]
    for _ in range(200):
        their_turn = f"turn {quoted(random.choice(players).phone.character)}"
        with suppress(Refused):
            session.run(their_turn if random.random() < 0.2 else any_line(random, session), ask_table=False)
            if session.fight.phase == "setup":
                session.run("start", ask_table=False)
            elif session.fight.phase == "ended" or sum("sheet" in player.sees for player in players) < 2:
                session.run("undo")
        for player in players:
            before, version = session.fight, session.history.version
            with suppress(Refused):
                play_from(random, player)
            if session.history.version != version:
                step, taken = session.history.last, taken + 1
                actor = next(iter(step.arguments.values()), before.active)
                assert (
                    step.verb == "stabilize" or before[actor[0] if isinstance(actor, list) else actor].name == step.by
                )
    assert taken > 2
    assert recap([account_of(session.history, "Zug")]).startswith("Zug: ")

"""Fights and bestiaries to measure on, made through the real commands from a fresh seed."""

from pf_tracker.campaign.folder import Campaign
from pf_tracker.commands.session.opening import new_fight
from pf_tracker.errors import Refused

SYLLABLES = ("ka", "zor", "mi", "thu", "rel", "ban", "ost", "ve", "dra", "ul", "pex", "sha")


FOUR_AGAINST_SIX = ("party sample", "remove Sable,Quill", "add 2 Planther hp=20", "add 4 Raider hd=2 hp=14")
"""It lasts about eight rounds. HP are given, so that every release meets the same foes."""
OTHER_FORECASTS = {
    "a duel": ("pc Tara warlord might=13 hp=30 gear=one-handed", "add Brute hd=3 hp=20"),
    "six against thirty": ("party sample", "add 30 Bushrat hp=9"),
}


def generate(home, combatants, steps, random):
    """The sample party against foes of a few kinds. Everyone has HP enough to last."""
    session = new_fight(Campaign(home), name="Bench", path=home / "saves" / "bench.toml")
    kinds = ["Planther", "Bushrat", "Rockworm", "Hedgehog", "Oxyleech", "Creeper", "Pod Devil", "Ammonoid"]
    with session.saving():
        if not session.fight.order:
            session.run("party sample")
        for character in session.fight.present():
            session.run(f"set {character.tag} max_hp=9000 hp=9000")
        while (room := combatants - len(session.fight.order)) > 0:
            session.run(f"add {min(room, random.randint(1, combatants // 4))} {random.choice(kinds)} hp=900")
        session.run("start")
        while session.history.position < steps:
            acting = session.fight.acting
            target = random.choice(session.fight.standing("foes" if acting.side == "party" else "party")).tag
            lines = [
                "next",
                f"attack {target}",
                f"damage {target} d8",
                f"heal {target} 3",
                f"condition {target} prone 2",
            ]
            try:
                session.run(random.choices(lines, (40, 40, 10, 5, 5))[0])
            except Refused:
                session.run("next")
        while session.fight.acting.side != "party":
            session.run("skip")
    return session.file.path


def four_against_six(home):
    session = new_fight(Campaign(home), name="Bench", path=home / "saves" / "bench.toml")
    with session.saving():
        for line in FOUR_AGAINST_SIX:
            session.run(line)
    return session.file.path


def monster_list(path, count, random):
    names = set()
    while len(names) < count:
        names.add(" ".join("".join(random.choices(SYLLABLES, k=3)).title() for _ in range(2)))
    rows = (
        f"{name},{random.randint(1, 12)},2 claws 1d{random.choice((4, 6, 8))},Lurks in {random.choice(SYLLABLES)}"
        for name in sorted(names)
    )
    path.write_text("\n".join(["Name,HD,Attacks,Notes", *rows]), encoding="utf-8")
    return path


def _word(random):
    return "".join(random.choices(SYLLABLES, k=3))


def campaign_of(home, count, random):
    """That many short fights, each following the last and with four notes, and then a usual one."""
    campaign = Campaign(home)
    for number in range(count - 1):
        session = new_fight(campaign, name=f"Skirmish {number}")
        with session.saving():
            for line in (
                "heal party 1" if number else "party sample",
                "add 3 Bushrat",
                "start",
                "damage foes 99",
                "end",
                f"rename Bushrat 1 {_word(random).title()}",
                *(f"note {' '.join(_word(random) for _ in range(12))}" for _ in range(4)),
            ):
                session.run(line)
    return generate(home, 12, 100, random)

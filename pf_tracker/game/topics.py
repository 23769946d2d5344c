"""What every game's look-up has: the common house rules, and the other words that a rule goes by."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pf_tracker.game.house_conditions import HouseCondition
from pf_tracker.game.presentation import Topic
from pf_tracker.text import slug, title

_HOUSE_RULES = {
    "allies": (
        "A monster can fight for the party: add Guard side=party. A player rolls its initiative, attacks and defenses, "
        "and it stays with the party unless it came for one fight.",
        "ally, henchman, hireling, follower, companion, pet, summon, npc",
    ),
    "changing-sides": (
        "side WHO foes, or party. When someone on the foes' side attacks the party, the target defends; in every other "
        "case the attacker rolls to hit. A character keeps their place, and is back with the party in the next fight.",
        "side, charm, charmed, dominated, mind control, infighting, friendly fire, pvp, betray",
    ),
    "routines": (
        "A monster's plain attack makes all of its attacks, each with its own roll. Areas and limited attacks are left "
        "out, and used by name in its place.",
        "multiattack, multiple attacks, several attacks",
    ),
    "areas": (
        "An attack that is saved against for half has no defense roll. Each target saves, and the damage is rolled "
        "once. Any damage can be one: damage party 3d6 save=SCORE.",
        "area of effect, aoe, breath, blast, explosion, fireball, save for half, half damage",
    ),
    "recharge": (
        "A spent attack with recharge 5 comes back when a d6, at the start of the monster's turn, shows 5 or more. One "
        "with so many uses a fight does not.",
        "cooldown, limited uses, breath",
    ),
    "regeneration": (
        "A monster that is up regains its HP at the start of its turn. Damage of a type that stops it cancels the next "
        "one only.",
        "regenerate, regen, fast healing",
    ),
    "damage-types": (
        "Name one after any attack or damage: damage Troll 6 fire. A blow goes through the critical, any halving, then "
        "immunity, resistance (half) or vulnerability (double), then armor. Halves round down.",
        "resistance, immune, immunity, vulnerability, weakness, fire, silver, magic weapon",
    ),
    "lingering-conditions": (
        "A condition may have a save, damage or healing: condition WHO burning damage=d6 save=SCORE. As the bearer's "
        "turn begins the save is rolled, and a pass ends it. If it stays, its damage, which ignores armor, or its "
        "healing follows. With until=WHO it ends as their next turn begins.",
        "conditions, status, ongoing damage, burning, bleeding, duration, secret",
    ),
    "rulings": (
        "Any condition can change rolls: condition WHO netted hindered, or helped. A player who rolls for the hindered "
        "attacks and defends with disadvantage, and one who rolls against them has advantage. adv and dis describe the "
        "player's roll instead, adv=attack,save picks the rolls, and once ends it after the first.",
        "hindered, helped, improvise, stunt, net, trip, cover, aim, once",
    ),
    "surprise-round": (
        "start surprised=WHO. The surprised take their place in the order, and have no turn in round 1.",
        "surprised, ambush",
    ),
    "delay": (
        "delay hands the turn on. The delayer acts last in this round, or sooner with turn WHO. What opens a turn does "
        "not happen twice.",
        "hold action, ready, wait",
    ),
    "cues": (
        "A reminder or a command that waits for its moment: when round 3 say the roof falls. It falls due once and "
        "never acts by itself: cue takes it, and cue skip drops it.",
        "when, trigger, reminder, timer, reinforcements, lair action",
    ),
    "second-phases": (
        "become WHO MONSTER gives a monster another stat block. It keeps its name, place, HP, conditions and cues. One "
        "that is down rises, with the new block's HP.",
        "become, boss, phase, transform, shapeshift, polymorph",
    ),
    "temporary-hp": (
        "set WHO temp_hp=5, or dice. They are lost after armor and before HP, and healing does not restore them.",
        "temp hp, temporary hit points, temp_hp",
    ),
    "fleeing-and-morale": (
        "The game has no morale roll and no rule for running away, so the GM decides. flee WHO and surrender WHO take "
        "those who are up out of the fight. Once no foe is up it is a victory, and after flee party a retreat. "
        "A cue can prompt it: when half down say do they run?",
        "retreat, run away, rout, surrender, fled",
    ),
    "called-results": (
        "A player's word can stand in for the dice: end an attack with hit, miss or crit, and a check or a save with "
        "pass or fail. The word describes the blow, whoever rolled. `hit for 6` gives its damage too, with every bonus "
        "and any critical already in it; resistances and armor still follow.",
        "called, manual roll, total",
    ),
}


def house_rules(own: Mapping[str, str]) -> Iterator[Topic]:
    """A game's own, then the common ones. Under a common one's name, its text adds that game's numbers."""
    for name in {**own, **_HOUSE_RULES}:
        text, words = _HOUSE_RULES.get(name, ("", ""))
        sentences = filter(None, ["House rule.", text, own.get(name)])
        yield Topic(heading(name), "house rule", " ".join(sentences), tuple(filter(None, words.split(", "))))


def house_condition_topics(conditions: Mapping[str, HouseCondition]) -> Iterator[Topic]:
    for name, condition in conditions.items():
        ending = " It ends with the fight." * condition.effect.ends_with_fight
        yield Topic(title(name), "condition", f"House rule. {condition.text}{ending}")


def heading(identifier: str) -> str:
    """`out-of-action` as `Out of Action`, and `usual-tn` as `Usual TN`."""
    first, *rest = (word.upper() if word in ("Hp", "Tn") else word for word in title(identifier).split(" "))
    return " ".join([first, *(word.lower() if word in ("A", "And", "Of", "To") else word for word in rest)])


def with_other_words(topics: Iterable[Topic], other_words: Mapping[str, Sequence[str]]) -> Iterator[Topic]:
    """`other_words` are listed under each topic's name as an id."""
    for topic in topics:
        yield topic._replace(also=(*topic.also, *other_words.get(slug(topic.name), ())))

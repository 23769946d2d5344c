"""The commands by what a GM is trying to do, and in a GM's own words."""

import re
from collections.abc import Mapping

from pf_tracker.game.verbs import Verb

GOALS = {
    "Set up": "add character encounter start party pc initiative band bench unbench picks rollup",
    "Fight": "attack damage next options pack end cast use skip delay turn move cue dismiss flee surrender",
    "Make a ruling": "condition clear heal check save hazard roll edit set side become revive remove rename",
    "Fix a slip": "undo redo log fix strike insert restore lines decide",
    "Look up, note": "lookup sheet note summary replay last-time pin cross-off title report recap",
    "After a fight": "between shop loot rest new level buy sell give drop award forgo night evening wait timer wander",
    "Prepare": "workbench forecast onward adventure import unimport prepare keep when treasure typical disaster",
    "Show players": "share rollfor show hide reveal seat unseat decline unshare",
    "The tracker": "fights campaign settings quit command palette help tutor house export saveas",
}
"""The most wanted come first. A name that the game lacks is passed over."""

OWN_WORDS = {
    "undo": "back oops mistake wrong revert cancel",
    "redo": "forward again",
    "fix": "mistake wrong correct typo",
    "insert": "forgot late",
    "attack": "hit shoot swing stab",
    "damage": "hurt wound hp",
    "heal": "cure potion hp",
    "condition": "status effect poison stun prone buff",
    "next": "done pass",
    "add": "monster enemy npc spawn reinforcements",
    "remove": "delete",
    "revive": "dead raise resurrect",
    "flee": "escape away",
    "end": "finish stop over",
    "lookup": "search find spell bestiary",
    "sheet": "stats inventory",
    "shop": "store merchant purchase",
    "buy": "shop store merchant purchase",
    "sell": "shop store merchant",
    "give": "shop buy purchase money gold",
    "rest": "sleep camp",
    "forecast": "odds difficulty balance",
    "fights": "open load",
    "settings": "preferences colors",
    "quit": "exit close",
}


def by_goal(verbs: Mapping[str, Verb]) -> dict[str, list[Verb]]:
    """Every verb once. Those that no goal names, such as a game's own, come last."""
    left = dict(verbs)
    groups = {goal: [left.pop(name) for name in names.split() if name in left] for goal, names in GOALS.items()}
    return {goal: group for goal, group in (groups | {"More": list(left.values())}).items() if group}


def found(query: str, verbs: Mapping[str, Verb]) -> list[Verb]:
    """Best first. A word counts most as a name, then as a GM's own word, then in the description or the goal."""
    asked = _words(query)
    scored = []
    for goal, group in by_goal(verbs).items():
        for verb in group:
            texts = ((8, verb.name), (6, OWN_WORDS.get(verb.name, "")), (2, verb.help), (1, goal))
            known = [(weight, word) for weight, text in texts for word in _words(text)]
            score = sum(max(weight * _likeness(typed, word) for weight, word in known) for typed in asked)
            if score := score + 20 * (query.strip() == verb.key != ""):
                scored.append((score, verb))
    return [verb for _, verb in sorted(scored, key=lambda pair: -pair[0])]


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in ("a", "an", "the", "i", "to", "how", "my")]


def _likeness(typed: str, word: str) -> int:
    """A word may be half typed, or have an ending."""
    return 2 if typed == word else int(word.startswith(typed) or (len(word) > 2 and typed.startswith(word)))

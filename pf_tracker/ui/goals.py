"""The commands by what a GM is trying to do, and in a GM's own words."""

import re
from collections.abc import Collection, Mapping
from functools import cache

from pf_tracker.game.verbs import Verb
from pf_tracker.text import misspelt

GOALS = {
    "Set up": "add character encounter start party pc initiative band bench unbench picks rollup",
    "Fight": "attack damage next options pack end cast use skip delay turn move cue dismiss flee surrender",
    "Make a ruling": "condition clear heal check save hazard roll edit set side become revive remove rename",
    "Fix a slip": "undo redo log fix strike insert restore lines decide",
    "Look up, note": "lookup sheet note summary replay last-time pin cross-off title report recap",
    "After a fight": (
        "between shop hand-out rest new level buy sell give drop award forgo night evening wait timer wander"
    ),
    "Prepare": "workbench forecast onward adventure import unimport prepare keep when treasure typical disaster",
    "Show players": "share rollfor show hide reveal seat unseat decline unshare",
    "The tracker": "fights campaign settings quit command palette help tutor house export saveas",
}
"""The most wanted come first. A name that the game lacks is passed over."""

OWN_WORDS = {
    "undo": "back oops mistake wrong revert cancel",
    "redo": "forward again",
    "log": "history",
    "fix": "mistake wrong correct typo target",
    "insert": "forgot late",
    "start": "combat surprise ambush first",
    "attack": "hit shoot swing stab crit advantage disadvantage sneak backstab",
    "damage": "hurt wound hp kill dead trap area fireball",
    "heal": "cure potion hp",
    "condition": "status effect poison stun prone buff invisible grapple advantage disadvantage",
    "set": "temp max hp dead die death",
    "next": "done pass turn",
    "delay": "hold ready action",
    "move": "reorder",
    "add": "new monster enemy npc spawn reinforcements hireling companion summon",
    "remove": "delete monster dead",
    "character": "new player join",
    "bench": "absent missing player",
    "side": "ally",
    "become": "boss phase",
    "hide": "secret invisible",
    "revive": "dead raise resurrect",
    "flee": "escape away morale",
    "end": "finish stop over combat death save",
    "roll": "dice morale reaction",
    "save": "throw",
    "check": "test ability",
    "cast": "spell magic",
    "use": "reload drink",
    "options": "ability talent potion",
    "lookup": "search find spell bestiary rules homebrew journal",
    "sheet": "stats inventory print",
    "hand-out": "loot",
    "last-time": "session previously",
    "shop": "store merchant purchase",
    "buy": "shop store merchant purchase",
    "sell": "shop store merchant",
    "give": "shop buy purchase money gold",
    "restock": "ammo arrows",
    "rest": "sleep camp short",
    "night": "sleep camp long rest",
    "level": "xp experience",
    "wait": "travel time",
    "timer": "torch light clock",
    "forecast": "odds chance difficulty balance verdict easy fair hard deadly tpk win",
    "workbench": "plan scene many hard",
    "replay": "chart graph",
    "import": "homebrew",
    "share": "phone qr code tv",
    "new": "game",
    "fights": "open load delete fight",
    "saveas": "backup save game",
    "settings": "preferences colors colours dark mode",
    "help": "keybindings shortcuts",
    "tutor": "tutorial",
    "quit": "exit close",
}
_NAME, _OWN_WORD, _DESCRIPTION, _GOAL = 8, 6, 2, 1
"""What a word is worth, by where it is found."""
_FILLERS = ("a", "an", "the", "i", "to", "how", "do", "go", "my", "can", "of")
_ENDINGS = ("s", "es", "d", "ed", "ing", "ned", "ped")


def by_goal(verbs: Mapping[str, Verb]) -> dict[str, list[Verb]]:
    """Every verb once. Those that no goal names, such as a game's own, come last."""
    left = dict(verbs)
    groups = {goal: [left.pop(name) for name in names.split() if name in left] for goal, names in GOALS.items()}
    return {goal: group for goal, group in (groups | {"More": list(left.values())}).items() if group}


def found(query: str, verbs: Mapping[str, Verb]) -> list[Verb]:
    """Best first. A command that answers to more of the words comes before one that answers well to fewer."""
    known = {
        verb.name: [(worth, word) for worth, text in _texts(verb, goal) for word in _words(text)]
        for goal, group in by_goal(verbs).items()
        for verb in group
    }
    vocabulary = {word for words in known.values() for _, word in words}
    likenesses = [_words_like(typed, vocabulary) for typed in _words(query)]
    ranks = {}
    for name, words in known.items():
        scores = [max(worth * like.get(word, 0) for worth, word in words) for like in likenesses]
        if (is_its_key := query.strip() == verbs[name].key != "") or any(scores):
            ranks[name] = is_its_key, sum(map(bool, scores)), sum(scores)
    return [verbs[name] for name in sorted(ranks, key=ranks.__getitem__, reverse=True)]


def _texts(verb: Verb, goal: str) -> list[tuple[int, str]]:
    return [(_NAME, verb.name), (_OWN_WORD, OWN_WORDS.get(verb.name, "")), (_DESCRIPTION, verb.help), (_GOAL, goal)]


@cache
def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in _FILLERS]


def _words_like(typed: str, vocabulary: Collection[str]) -> dict[str, int]:
    """The word itself counts twice. It may have an ending, and one that is unknown may be half typed or misspelt."""
    stems = {typed.removesuffix(ending) + last for ending in _ENDINGS if typed.endswith(ending) for last in ("", "e")}
    like = {word: 1 for word in (*stems, f"{typed}s") if word in vocabulary}
    if typed in vocabulary:
        return like | {typed: 2}
    like |= {word: 1 for word in vocabulary if word.startswith(typed)}
    return like or {misspelt(typed, sorted(vocabulary)): 1}

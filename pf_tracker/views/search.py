"""Searching as one types: any list by name and text, and the bestiary with its filters."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from pf_tracker import limits
from pf_tracker.game.presentation import Topic
from pf_tracker.game.ruleset import Game
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.text import containing, folded, slug
from pf_tracker.views.blocks import what_it_does

Entry = StatBlock | Topic

_FILTER = re.compile(r"(?<!\S)(\w+)[:=](\S*)")
_RANGE = re.compile(r"([0-9]{1,6})(\+|-[0-9]{0,6})?")
_WORD = re.compile(r"\w+")
_ENDING = re.compile(r"(?<=\w{3})(?:(?<=([^aeiouls]))\1)?(?:ing|ed)$|(?<=\w{4})es$|(?<=\w\w[^s])s$")
_FILLER = frozenset(
    "a an the of for to in on at i is are do does can how what when work works happens rule rules".split()  # noqa: SIM905
)
_HOLDING = ("grab", "grappl")
"""One game's monsters grab, and another's grapple."""
_MOST_WORDS, _MOST_TYPOS = 8, 20
_ONE_SLIP_FROM, _TWO_SLIPS_FROM = 5, 9
"""Letters. In a shorter word, a slip is as likely to be another word."""


def ranked(query: str, names: Sequence[str], texts: Sequence[str]) -> list[int]:
    """Matches in names, then in texts. Typos of names count when nothing matches as typed."""
    by_name = [index for tier in containing(query, names) for index in tier]
    by_text = beginning_words(folded(query).split(), list(map(folded, texts)))
    return list(dict.fromkeys([*by_name, *by_text])) or misspelt(query, names)


def beginning_words(wanted: Sequence[str], texts: Sequence[str]) -> list[int]:
    """The texts in which each of these begins a word, or stands in another form.

    So `rage` is not found in `average`, and `mounted` is found in `mounts` but not in `mountain`.
    """
    found = list(range(len(texts)))
    for word in wanted[:_MOST_WORDS]:
        stem, ending = re.escape(_stem(word)), re.escape(word.removeprefix(_stem(word)))
        # Looking behind after the stem, not before it, keeps the scan a literal one.
        holds = re.compile(rf"{stem}(?<![a-z]{stem})(?:{ending}|(?:e|e?s|\w?ed|\w?ing)?\b)").search
        found = [index for index in found if holds(texts[index])]
    return found


def misspelt(query: str, names: Sequence[str]) -> list[int]:
    """The names that hold each word of the query, give or take a slip after its first letter. Shortest first."""
    from rapidfuzz import process  # Only typos pay for this import.
    from rapidfuzz.distance import OSA

    found = dict(enumerate(map(folded, names)))
    wanted = _WORD.findall(folded(query))[:_MOST_WORDS]
    for word in wanted:
        is_alone = len(wanted) == 1
        slips = (len(word) >= _ONE_SLIP_FROM or (not is_alone and len(word) > 2)) + (len(word) >= _TWO_SLIPS_FROM)
        vocabulary = {near for near in _WORD.findall(" ".join(found.values())) if near[0] == word[0]}
        close = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=_MOST_TYPOS)
        readings = [re.escape(word), *_transposed(word), *(rf"{re.escape(near)}\b" for near, _, _ in close)]
        holds = re.compile(rf"\b(?:{'|'.join(readings)})").search
        found = {index: name for index, name in found.items() if holds(name)}
    return sorted(found, key=lambda index: len(found[index])) if wanted else []


def _transposed(word: str) -> list[str]:
    """Two letters swapped make no other word, however short or unfinished it is."""
    return [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, min(len(word), 20) - 1)]


def _stem(word: str) -> str:
    """Enough of it to begin its other forms: `grappling` as `grappl`, `stunned` as `stun`."""
    return _ENDING.sub("", word)


class Found(NamedTuple):
    named: list[Entry]
    """Those that the query is a name for."""
    mentioning: list[Entry]


class Index:
    """Monsters and rules, ready to be searched at every key. Between equal matches, a monster comes first."""

    def __init__(
        self, game: Game, monsters: Sequence[StatBlock] = (), topics: Iterable[Topic] = (), extras: Collection[str] = ()
    ) -> None:
        """The monsters named in `extras` come after other matches, unless the query is the whole name."""
        self._game, self._extras = game, extras
        self._deeds: dict[str, str] = {}
        self._rating_name = game.sheets.rating_name.lower()
        self._monsters, self._topics = monsters, list(topics)
        self._entries: list[Entry] = [*monsters, *self._topics]

    @cached_property
    def _texts(self) -> list[str]:
        of_topics = (" ".join([topic.name, topic.kind, topic.text]) for topic in self._topics)
        return list(map(folded, [*(f"{monster.name} {monster.text}" for monster in self._monsters), *of_topics]))

    def find(self, query: str) -> list[Entry]:
        named, mentioning = self.search(query)
        return named + mentioning

    def search(self, query: str) -> Found:
        """`hd:2-4`, `hd:5+`, `found:place`, `does:word` and `source:name` in the query keep only such monsters."""
        among: Sequence[int] = range(len(self._entries))
        for found in _FILTER.finditer(query):
            if keeps := self._filter(found[1].lower(), found[2].casefold()):
                among = [index for index in among if index < len(self._monsters) and keeps(self._monsters[index])]
                query = query.replace(found[0], "", 1)
        entries = [self._entries[index] for index in among]
        if not (typed := folded(query).split()):
            return Found(entries, [])
        gist = [word for word in (word.strip("?,") for word in typed) if word and word not in _FILLER] or typed
        named = _named(" ".join(typed), entries) or _named_loosely(typed, gist, entries)
        mentions = beginning_words(gist, [self._texts[index] for index in among])
        if not (named or mentions):
            close = misspelt(" ".join(gist), list(map(_every_name, entries)))
            named = sorted(close, key=lambda index: len(entries[index].name))
        whole = " ".join(typed)

        def gives_way(entry: Entry) -> bool:
            return entry.name in self._extras and isinstance(entry, StatBlock) and folded(entry.name) != whole

        groups = named, sorted({*mentions} - {*named})
        return Found(*(sorted((entries[index] for index in group), key=gives_way) for group in groups))

    def _does(self, block: StatBlock, word: str) -> bool:
        if block.name not in self._deeds:
            self._deeds[block.name] = folded(what_it_does(self._game, block))
        words = _HOLDING if word.startswith(_HOLDING) else (word,)
        return any(beginning_words([wanted], [self._deeds[block.name]]) for wanted in words)

    def _filter(self, key: str, value: str) -> Callable[[StatBlock], bool] | None:
        if key == "source":
            return lambda block: value in block.source.casefold() or block.numbers.startswith(value)
        if key == "found":
            # Without its last letter, `city` begins `cities`.
            place = slug(value).removesuffix("y")
            return lambda block: any(f"-{place}" in f"-{found}" for found in block.found)
        if key == "does":
            return lambda block: not value or self._does(block, folded(value))
        if key != self._rating_name:
            return None
        if not (bounds := _RANGE.fullmatch(value)):
            return lambda _: not value
        low = int(bounds[1])
        high = int(bounds[2][1:] or limits.NUMBER) if bounds[2] else low
        return lambda block: block.rating is not None and low <= block.rating <= high


def _named(query: str, entries: Sequence[Entry]) -> list[int]:
    """By name, or by a rule's other words. A whole other word beats a part of another rule's name.

    Only a monster is found by the middle of a word, as Rockworm is by `worm`.
    """
    whole, at_the_start, by_word, inside = containing(query, [entry.name for entry in entries])
    others = [(index, word) for index, entry in enumerate(entries) if isinstance(entry, Topic) for word in entry.also]
    known, begun, *_ = ([others[at][0] for at in tier] for tier in containing(query, [word for _, word in others]))

    def monsters(indexes: list[int]) -> list[int]:
        return [index for index in indexes if isinstance(entries[index], StatBlock)]

    partly = at_the_start + by_word
    return list(dict.fromkeys([*whole, *monsters(partly), *known, *partly, *monsters(inside), *begun]))


def _named_loosely(typed: list[str], gist: list[str], entries: Sequence[Entry]) -> list[int]:
    """Less the words of a question, and then in other forms: `how does grappling work` finds Grapple."""
    if gist != typed and (named := _named(" ".join(gist), entries)):
        return named
    stems = list(map(_stem, gist))
    likely = _named(" ".join(stems), entries) if stems != gist else []
    return [likely[at] for at in beginning_words(gist, [folded(_every_name(entries[index])) for index in likely])]


def _every_name(entry: Entry) -> str:
    return " ".join([entry.name, *entry.also]) if isinstance(entry, Topic) else entry.name

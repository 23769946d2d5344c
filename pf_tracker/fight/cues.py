"""Cues: what they hold, reading them, and whom their words name. A cue never acts by itself."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.errors import Refused

Moment = Literal["round", "each-round", "below", "below-half", "down", "first-down", "half-down", "rolled"]
"""When a cue falls due. One that was `rolled` on a table is due at once."""

_FORMS = "round N, each round, WHO below half, WHO below N, WHO down, first down or half down"
_CUE = (
    r"(?:when |on )?(?:round (?P<round>[0-9]{1,6})|(?P<each>(?:each|every) round)|(?P<foes>half|first) down"
    r'|(?:(?P<who>"[^"]*"|.+?) )??(?:is )?(?:below (?P<below>half|[0-9]{1,7})|down))'
    r'[,:]? (?:say ["“](?P<aside>.+?)["”],? (?=do ))?'
    r"(?P<action>do|say) (?P<text>.+)"
)


@frozen
class Mention:
    """A stretch of a text that names a combatant, with any quotes round the name."""

    start: int
    end: int
    who: int


@frozen
class Cue:
    """Something that the GM means to do or say when a moment comes."""

    id: int
    moment: Moment
    action: Literal["do", "say"]
    text: str
    number: int = 0
    """The round, or the HP."""
    who: int | None = None
    """Whom it watches, or the monster that brought it. In `text`, they are `self` or `called`."""
    called: str = ""
    own: bool = False
    """It came with a monster's stat block."""
    fell_in: int | None = None
    """The round in which it last fell due."""
    mentions: tuple[Mention, ...] = ()
    """In the order of the text. They are settled as it is written."""
    aside: str = ""
    """What a cue that does something says as well."""
    aside_mentions: tuple[Mention, ...] = ()


def read_cue(text: str) -> Cue:
    """A cue that has no id yet. Whom it watches is only `called`, for the caller to find."""
    if not (found := re.fullmatch(_CUE, text.strip(), re.IGNORECASE)):
        raise Refused(f"'{text[:60]}' is not a cue. Write one of {_FORMS}; then `do COMMAND`, `say TEXT` or both.")
    below, foes = (found["below"] or "").lower(), (found["foes"] or "").lower()
    if (number := int(found["round"] or (below if below.isdigit() else 1))) < 1:
        raise Refused("A cue's round or HP is at least 1.")
    return Cue(
        0,
        "round" if found["round"] else "each-round" if found["each"] else "half-down" if foes == "half"
        else "first-down" if foes else "below-half" if below == "half" else "below" if below else "down",
        "do" if found["action"].lower() == "do" else "say",
        found["text"].strip(),
        number if found["round"] or below.isdigit() else 0,
        called=(found["who"] or "").strip('"'),
        aside=(found["aside"] or "").strip(),
    )  # fmt: skip


def watches_someone(cue: Cue) -> bool:
    return cue.moment in ("below", "below-half", "down")


def as_written(cue: Cue, name: str | None = None) -> str:
    """As `when` takes it. `name` is for whomever it watches, in place of what they were called."""
    moment = cue.moment.replace("-", " ") + (f" {cue.number}" if cue.number else "")
    watched = (cue.called if name is None else name) if watches_someone(cue) else ""
    if watched.casefold() in ("first", "half"):
        watched = f'"{watched}"'
    return " ".join(filter(None, [watched, moment, cue.aside and f'say "{cue.aside}"', cue.action, cue.text]))


def mentions_in(text: str, names: Mapping[str, int]) -> tuple[Mention, ...]:
    """Each of these names, as whole words or in quotes. It is for text that no grammar can read."""
    longest_first = sorted(names, key=len, reverse=True)
    patterns = (rf"""("{name}"|(?<![\w"'-]){name}(?![\w"'*-]))""" for name in map(re.escape, longest_first))
    matches = re.finditer("|".join(patterns), text, re.IGNORECASE) if names else ()
    return tuple(Mention(*found.span(), names[longest_first[(found.lastindex or 1) - 1]]) for found in matches)


def only_about(cue: Cue, kept: Collection[int]) -> Cue | None:
    """With everyone else taken out of its lists. None if it names one of them alone."""
    while gone := next((mention for mention in cue.mentions if mention.who not in kept), None):
        before, after = cue.text[: gone.start], cue.text[gone.end :]
        if comma := re.search(r"\s*,\s*$", before):
            start, end = comma.start(), gone.end
        elif comma := re.match(r"\s*,\s*", after):
            start, end = gone.start, gone.end + comma.end()
        else:
            return None
        others = (mention for mention in cue.mentions if mention is not gone)
        shifts = ((mention, (end - start) * (mention.start >= end)) for mention in others)
        mentions = tuple(Mention(mention.start - by, mention.end - by, mention.who) for mention, by in shifts)
        cue = replace(cue, text=cue.text[:start] + cue.text[end:], mentions=mentions)
    return cue


def text_with(cue: Cue, names: Mapping[int, str]) -> str:
    """Its text, with these names for those whom it mentions."""
    return _with_names(cue.text, cue.mentions, names)


def aside_with(cue: Cue, names: Mapping[int, str]) -> str:
    return _with_names(cue.aside, cue.aside_mentions, names)


def _with_names(text: str, mentions: Sequence[Mention], names: Mapping[int, str]) -> str:
    for mention in reversed(mentions):
        if mention.who in names:
            text = text[: mention.start] + names[mention.who] + text[mention.end :]
    return text

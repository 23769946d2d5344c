"""A cue in plain words, and back again."""

import re
from contextlib import suppress

from pf_tracker.errors import Refused
from pf_tracker.fight.cues import Cue, Moment, read_cue, watches_someone
from pf_tracker.text import quoted

_MOMENTS: dict[Moment, tuple[str, str]] = {
    "round": ("In round {number}", "round {number}"),
    "each-round": ("Each round", "each round"),
    "below-half": ("Below half HP", "below half"),
    "below": ("Below {number} HP", "below {number}"),
    "down": ("When down", "down"),
    "half-down": ("When half the foes are down", "half down"),
    "first-down": ("When the first foe is down", "first down"),
}
"""As shown, and as `when` takes it."""
_DEEDS = (
    ("flee {who}", "{who} flees", "{who} flee"),
    ("surrender {who}", "{who} surrenders", "{who} surrender"),
    ("become {who} {what}", "{who} becomes {what}", "{who} become {what}"),
    ("reveal {who}", "{who} is revealed", "{who} are revealed"),
    ("hide {who}", "{who} is hidden", "{who} are hidden"),
    ("damage {who} {dice}", "{who} takes {dice} damage", "{who} take {dice} damage"),
    ("heal {who} {dice}", "{who} regains {dice} HP", "{who} regain {dice} HP"),
    ("side {who} party", "{who} goes over to the party", "{who} go over to the party"),
    ("side {who} foes", "{who} goes over to the foes", "{who} go over to the foes"),
    ("condition {who} {word}", "{who} is now {word}", "{who} are now {word}"),
    ("condition {who} {word} 1", "{who} is now {word} for a round", "{who} are now {word} for a round"),
    (
        "condition {who} {word} {number}",
        "{who} is now {word} for {number} rounds",
        "{who} are now {word} for {number} rounds",
    ),
    ("clear {who} {word}", "{who} is no longer {word}", "{who} are no longer {word}"),
    ("add {what}", "Bring in {what}", "Bring in {what}"),
)
"""A command, and what it comes to for one and for several."""
_ANY_OTHER, _ONLY_SAID = "Do: ", "Say: "
_NAME = r'(?:"[^"]+"|[^\s,"]+(?: [0-9]+)?)'
_IN_A_COMMAND = {
    "who": f"{_NAME}(?:, ?{_NAME})*",
    "what": '"[^"]+"|[^"]+',
    "word": "[a-z-]+",
    "dice": "[0-9d][-+0-9d]*",
    "number": "[0-9]+",
}
_IN_WORDS = _IN_A_COMMAND | {"who": ".+?"}
_WATCHING = re.compile(r"(.+ (?:down|below (?:half|[0-9]+)))(?: HP)?", re.IGNORECASE)
_GROUPS = {"self": "it", "foes": "the foes", "party": "the party"}


def _filling(template: str, text: str, patterns: dict[str, str]) -> dict[str, str] | None:
    """What stands in the text for each of the template's blanks, if it fits."""
    pattern = template.format_map({blank: f"(?P<{blank}>{own})" for blank, own in patterns.items()})
    found = re.fullmatch(pattern, text, re.IGNORECASE)
    return found.groupdict() if found else None


def moment_words(cue: Cue, name: str = "") -> str:
    """With no name, it speaks of the monster whose stat block holds it."""
    if cue.moment == "rolled":
        return "Rolled on a table"
    words = _MOMENTS[cue.moment][0].format(number=cue.number)
    return f"{name} {words.removeprefix('When ').replace('Below', 'below')}" if name and watches_someone(cue) else words


def deed_words(command: str, aside: str = "") -> str:
    """What a cue says, if anything, and what its command does."""
    return (f"“{aside}” " if aside else "") + _command_words(command)


def _command_words(command: str) -> str:
    for template, one, several in _DEEDS:
        if blanks := _filling(template, command, _IN_A_COMMAND):
            who = blanks.get("who", "")
            are_several = who.lower() == "foes" or bool(re.search("[,*]", re.sub('"[^"]*"', "", who)))
            shown = {blank: text.replace('"', "") for blank, text in blanks.items()}
            shown |= {"who": _GROUPS[who.lower()].capitalize()} if who.lower() in _GROUPS else {}
            return (several if are_several else one).format_map(shown)
    return _ANY_OTHER + command


def in_words(cue: Cue) -> str:
    """One that a stat block holds. A reminder that sounds like a command is marked as only said."""
    moment = moment_words(cue, "" if cue.called == "self" else cue.called)
    if cue.action == "do":
        return f"{moment}: {deed_words(cue.text, cue.aside)}"
    return f"{moment}: {'' if _as_taken(cue.text) == f'say {cue.text}' else _ONLY_SAID}{cue.text}"


def read_either_way(text: str) -> Cue:
    """From what `in_words` gives, or from what `when` takes."""
    moment, _, rest = (part.strip() for part in text.partition(":"))
    for shown, taken in _MOMENTS.values():
        if (blanks := _filling(shown, moment, _IN_WORDS)) is not None and rest:
            return read_cue(f"{taken.format_map(blanks)} {_as_taken(rest)}")
    if rest and (watching := _WATCHING.fullmatch(moment)) and not _is_as_taken(text):
        return read_cue(f"{watching[1]} {_as_taken(rest)}")
    return read_cue(text)


def _is_as_taken(text: str) -> bool:
    """Whether its `do` or `say` comes before any colon, as in `down say He looks down: a pit`."""
    return bool(re.search(r"(?:down|half|round|[0-9]),? (?:do|say) ", text.partition(":")[0], re.IGNORECASE))


def is_a_whole_cue(text: str) -> bool:
    with suppress(Refused):
        return bool(read_either_way(text))
    return False


def _as_named(name: str) -> str:
    """Quotes would make a pattern such as `rat*` into somebody's whole name."""
    return name.strip() if "*" in name else quoted(name.strip())


def _as_taken(words: str) -> str:
    if re.match("(do|say) ", words):
        return words
    if words.lower().startswith(_ONLY_SAID.lower()):
        return f"say {words[len(_ONLY_SAID) :]}"
    both = re.fullmatch('[“"](.+)[”"] (.+)', words)
    say, deed = (f'say "{both[1]}" ', both[2]) if both else ("", words)
    if deed.lower().startswith(_ANY_OTHER.lower()):
        return f"{say}do {deed[len(_ANY_OTHER) :]}"
    groups = {shown: group for group, shown in _GROUPS.items()}
    for template, *forms in _DEEDS:
        for blanks in filter(None, (_filling(form, deed, _IN_WORDS) for form in forms)):
            if who := blanks.get("who"):
                blanks["who"] = groups.get(who.lower()) or ",".join(map(_as_named, who.split(",")))
            return f"{say}do {template.format_map(blanks)}"
    return f"say {words}"

"""Users' text: keeping it harmless, turning it into ids, and finding what was meant."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

from pf_tracker import limits
from pf_tracker.errors import Refused

_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_BREAKS = re.compile("\r\n|[\t-\r\u2028\u2029]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
"""Letters that Unicode does not take apart."""
_LISTED = 30
_PLURAL_ENDINGS = (
    ("ves", "f"), ("(?<!s)s", ""), ("ves", "fe"), ("ves", "ff"), ("ies", "y"), ("(?:(?<=[sxzo])|(?<=[cs]h))es", ""),
    ("men", "man"), ("eeth", "ooth"), ("feet", "foot"),
)  # fmt: skip
"""Each with what the singular may have instead."""


def clean(text: str) -> str:
    """One line of text with nothing in it that a terminal would obey."""
    return text if text.isprintable() else _CONTROLS.sub("\ufffd", _BREAKS.sub(" ", text))


def as_name(text: str) -> str:
    """Text fit to name something. A double quote would end the name in a command, so it is curled."""
    name = " ".join(clean(text).split()).replace('"', "”")
    if not name:
        raise Refused("A name cannot be empty.")
    if len(name) > limits.NAME_LENGTH:
        raise Refused(f"A name has at most {limits.NAME_LENGTH} characters; '{name[:20]}…' has {len(name)}.")
    return name


def folded(text: str) -> str:
    """Without case or accents, for matching: `zoe` finds Zoë."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_STROKED)


def slug(text: str) -> str:
    """`Warrior's Salve` as `warriors-salve`."""
    return re.sub(r"[\W_]+", "-", re.sub("['’]", "", text.casefold())).strip("-")


def matching_form(text: str) -> str:
    """Without case, accents or punctuation, unless it is nothing but punctuation."""
    return slug(folded(text)) or folded(text).strip('" ')


def digest(*values: object) -> str:
    """A short id that follows from the values alone."""
    from hashlib import blake2s  # Only saving pays for this import.

    return blake2s(repr(values).encode(errors="replace"), digest_size=6).hexdigest()


def title(identifier: str) -> str:
    """`second-wind` as `Second Wind`."""
    return identifier.replace("-", " ").replace("_", " ").title()


def quoted(text: str) -> str:
    """The text as one word of a command."""
    return text if text != "_" and re.fullmatch(r'[^\s",=@*]+', text) else f'"{text}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def money_text(amount: int, currency: str) -> str:
    """`currency` is a plural, such as `tals`."""
    return counted(amount, currency.removesuffix("s"))


def singulars(words: str) -> list[str]:
    """All that the words may be the plural of. Most are not English, so look them up, and never store or show one."""
    return [
        words[: found.start()] + singular + words[found.end() :]
        for plural, singular in _PLURAL_ENDINGS
        for found in re.finditer(rf"(?i){plural}\b", words)
    ]


def is_plural_of(several: str, one: str) -> bool:
    """Any one word may be the plural, as in `Potions of Healing`."""
    return matching_form(one) in singulars(matching_form(several))


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is certain."""
    return "<1%" if 1e-12 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def listed(items: Iterable[str], most: int = _LISTED) -> str:
    names = list(items)
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def near(query: str, names: Sequence[str], limit: int | None = 3) -> list[int]:
    """Indexes of the names that the query may be a typo of, or of a part of, best first."""
    from rapidfuzz import fuzz, process  # Only typos pay for this import.

    # A name of a letter or two is found inside almost anything.
    likely = [name if len(name) > 2 or len(query) < 4 else "" for name in names]
    found = process.extract(query, likely, scorer=fuzz.WRatio, processor=folded, score_cutoff=66, limit=limit)
    return [index for _, _, index in found]


def containing(query: str, names: Sequence[str]) -> list[list[int]]:
    """Indexes of the names that hold the query, in tiers: whole, at the start, by word, anywhere."""
    wanted = " ".join(folded(query).split())
    words = [re.escape(word) + (r"\b" if word.isdigit() else "") for word in wanted.split()]
    by_word = re.compile(r"(?<!\w)" + r".*?(?<!\w)".join(words[:8]) + "".join(words[8:]))
    tiers: list[list[int]] = [[], [], [], []]
    first = wanted.partition(" ")[0]
    for index, name in enumerate(map(folded, names)):
        if first not in name:
            continue
        if name == wanted:
            tiers[0].append(index)
        elif found := by_word.search(name):
            tiers[2 if found.start() else 1].append(index)
        elif wanted in name and not wanted[-1:].isdigit():
            tiers[3].append(index)
    return tiers


def search(query: str, names: Sequence[str]) -> list[int]:
    """Indexes of the names that match, best first. Typos count when nothing matches as typed."""
    return [index for tier in containing(query, names) for index in tier] or near(query, names, None)


def meant(word: str, choices: Collection[str]) -> str:
    """The choice that the word may be a typo of, if any."""
    names = list(choices)
    return next((names[index] for index in near(word, names, 1)), "")


def misspelt(word: str, choices: Collection[str]) -> str:
    """As `meant`, but only for a slip of a letter or two in the whole word."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(word, list(choices), scorer=fuzz.ratio, score_cutoff=82)
    return found[0] if found else ""


def did_you_mean(word: str, choices: Collection[str]) -> str:
    return suggesting(meant(word, choices))


def suggesting(suggestion: str) -> str:
    return f" Did you mean {suggestion}?" if suggestion else ""


def unknown(what: str, word: str, choices: Collection[str]) -> Refused:
    """A refusal that says what was probably meant and what is allowed."""
    allowed = f" Choose from: {listed(choices)}." if choices else ""
    suggestion = meant(word, choices)
    return Refused(f"Unknown {what} '{word[:80]}'.{suggesting(suggestion)}{allowed}", suggestion=suggestion)

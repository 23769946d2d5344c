"""What a deal is in: things and money, and reading them from a list that the GM typed."""

import re
from collections.abc import Sequence

from attrs import evolve as replace
from attrs import frozen

from pf_tracker import limits
from pf_tracker.dice import parse_dice
from pf_tracker.errors import Refused
from pf_tracker.fields import THOUSANDS_COMMA, whole_number
from pf_tracker.fight.model import Money, Thing
from pf_tracker.game.draft import Draft
from pf_tracker.text import as_name, folded

_ENTRY = rf'(?:"[^"]*"?|{THOUSANDS_COMMA}|[^,;])+'
_AMOUNT = r"([0-9d][0-9d,+ -]*?) ?(?:[x×*] ?([0-9]+))? ?"


@frozen(eq=False, repr=False)
class Goods:
    """What `give`, `drop`, `buy` and `sell` act on. A screen hands them one in place of words."""

    things: tuple[Thing, ...] = ()
    money: tuple[Money, ...] = ()
    words: tuple[str, ...] = ()
    """Typed entries, which have yet to be looked for in the book or in someone's pack."""
    for_each: bool = False
    price: int | None = None
    """The total that was agreed."""

    @property
    def wanted(self) -> list[Thing | str]:
        """All but the money."""
        return [*self.things, *self.words]


def entries(text: str) -> list[str]:
    """A typed list of things. Quotes are kept, and the comma of 1,200 parts nothing."""
    if not (found := [entry.strip() for entry in re.findall(_ENTRY, text) if entry.strip()]):
        raise Refused("Name something to carry.")
    return found


def goods_in(given: str | Goods, currency: str = "") -> Goods:
    if isinstance(given, Goods):
        return given
    money, words = [], []
    for entry in entries(given):
        if currency and (found := re.fullmatch(f"{_AMOUNT}{currency.removesuffix('s')}s?", entry, re.IGNORECASE)):
            times = whole_number(found[2] or "1", 1, limits.NUMBER)
            money.append(Money(parse_dice(found[1].replace(",", "").lower()), times))
        else:
            words.append(entry)
    return Goods(money=tuple(money), words=tuple(words))


def gift_in(given: str | Goods, currency: str = "") -> Goods:
    """As `goods_in`, for a list that may end in `each`."""
    if isinstance(given, Goods):
        return given
    things = re.sub(r"[\s,]+each$", "", given, flags=re.IGNORECASE)
    return replace(goods_in(things, currency), for_each=things != given)


def item(entry: str) -> Thing:
    return Thing(name=as_name(entry.replace('"', "")))


def new_items(draft: Draft, words: Sequence[str]) -> list[Thing]:
    for entry in words:
        require_no_sentence(draft, entry)
    return list(map(item, words))


def require_no_sentence(draft: Draft, entry: str) -> None:
    """Words that name one of the party, or begin with dice, were meant as something other than an item."""
    if '"' in entry or not draft.precedent.is_as_typed:
        return
    in_quotes = f'If it is one item, put it in quotes: "{entry[:60]}".'
    for member in draft.fight.party():
        if re.search(rf"(?<!\w){re.escape(folded(member.name))}(?![\w'])", folded(entry)):
            raise Refused(f"'{entry[:60]}' names {member.name}. To hand over: give WHO THINGS from=WHO. {in_quotes}")
    if re.match(r"[0-9]*d[0-9]+(?![a-z0-9-])", entry.lower()):
        raise Refused(f"'{entry[:60]}' begins with dice, and only money is rolled. {in_quotes}")

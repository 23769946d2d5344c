"""Who a name means: a full name, then a tag, then anything that matches only one combatant."""

from collections.abc import Iterable, Mapping

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.verbs import ANYONE, GROUPS, Group
from pf_tracker.text import containing, folded, listed, meant, slug, suggesting

Aliases = Mapping[str, int]
"""Names that a cue or an encounter has for combatants, whatever they are called by now."""

_SHORTEST_INSIDE_A_WORD = 3


class Ambiguous(Refused):
    """The name was understood but does not pick out who is needed, which says more than an unknown name."""


class Absent(Refused):
    """Nobody has that name now, though someone may later."""


class Names:
    def __init__(self, fight: Fight, aliases: Aliases | None = None, whole: Iterable[str] = ()) -> None:
        self.whole = list(whole)
        """Names that are never taken for a part of a longer one."""
        self._fight, self.present = fight, fight.present()
        self._exact = {combatant.tag: combatant for combatant in self.present} | {
            other.name.casefold(): other for other in self.present
        }
        self._exact |= {name.casefold(): fight[who] for name, who in (aliases or {}).items() if who in fight.order}
        self._gone = {
            name.casefold(): fight.roster.get(who) for name, who in (aliases or {}).items() if who not in fight.order
        }
        self._exact = {name: combatant for name, combatant in self._exact.items() if name not in self._gone}

    def exactly(self, text: str) -> Combatant | None:
        """Accents count only where they tell two names apart."""
        if found := self._exact.get(text := " ".join(text.casefold().split())):
            return found
        alike = [
            combatant
            for name, combatant in self._exact.items()
            if not (name + text).isascii() and folded(name) == folded(text)
        ]
        return alike[0] if len(alike) == 1 else None

    def one(self, text: str, among: Group = ANYONE) -> tuple[Combatant, bool]:
        """The combatant, and whether the name was only a part of theirs."""
        if found := self.exactly(text):
            if not among.holds(found):
                raise Ambiguous(f"{found.name} is not one of the {among.name}.")
            return found, False
        if (name := " ".join(text.casefold().split())) in self._gone:
            raise Absent(f"{gone.name if (gone := self._gone[name]) else text[:60]} is no longer in the fight.")
        matches = [] if text in self.whole else self._matching(text, among)
        if len(matches) > 1:
            raise Ambiguous(
                f"'{text}' could be {listed((f'{combatant.name} ({combatant.tag})' for combatant in matches), 8)}."
            )
        if not matches and (text.casefold() in GROUPS or text.endswith("*")):
            raise Refused(f"This takes one at a time, so name one{among.name and f' of the {among.name}'}.")
        if not matches:
            suggestion = meant(text, [combatant.name for combatant in self.present if among.holds(combatant)])
            where = f"among the {among.name}" if among.name else "here"
            raise Absent(f"Nobody {where} is called '{text[:60]}'.{suggesting(suggestion)}", suggestion=suggestion)
        return matches[0], True

    def by_whole_words(self, text: str) -> Combatant | None:
        """For text that may be no name at all, where `Hag` is the Bog Hag but `Ha` is nobody."""
        wanted = f"-{slug(folded(text))}-"
        fitting = [combatant for combatant in self.present if wanted in f"-{slug(folded(combatant.name))}-"]
        return self.exactly(text.strip('"')) or (fitting[0] if len(fitting) == 1 and wanted != "--" else None)

    def has_left(self, text: str) -> bool:
        """Whether it is a cue's or an encounter's name for someone who is no longer here."""
        return " ".join(text.casefold().split()) in self._gone

    def several(self, text: str, among: Group = ANYONE) -> tuple[list[Combatant], bool]:
        """As `one`, but also a group's name, or `rat*` for every match who is up."""
        group = text.casefold()
        if self.exactly(text) or not (group in GROUPS or group.endswith("*")):
            found, partial = self.one(text, among)
            return [found], partial
        if not (members := list(filter(among.holds, self._members(group, among)))):
            raise _Nobody(f"'{text[:60]}' matches nobody.")
        return members, False

    def _members(self, group: str, among: Group) -> list[Combatant]:
        known_side = self._fight.known_side
        match group:
            case "party":
                party = (member for member in self.present if known_side(member) == "party")
                return [member for member in party if member.status != "dead" and not member.benched]
            case "foes":
                return [
                    foe for foe in self._fight.in_order() if foe.up and not foe.benched and known_side(foe) == "foes"
                ]
            case "fallen":
                return [foe for foe in self.present if foe.status in ("down", "dead") and known_side(foe) == "foes"]
        return [
            combatant
            for combatant in self._matching(group.removesuffix("*"), among)
            if combatant.up and not combatant.benched
        ]

    def _matching(self, text: str, among: Group) -> list[Combatant]:
        candidates = list(filter(among.holds, self.present))
        whole, start, by_word, inside = containing(text, [combatant.name for combatant in candidates])
        found = sorted(whole + start + by_word) or (inside if len(text) >= _SHORTEST_INSIDE_A_WORD else [])
        return [candidates[index] for index in found] if text.strip() else []


class _Nobody(Ambiguous, Absent):
    """A group that is empty now."""

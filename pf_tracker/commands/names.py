"""Who a name means: a full name, then a tag, then anything that matches only one combatant."""

from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight, Side
from pf_tracker.text import containing, did_you_mean, listed

GROUPS = {"party": "every living character", "foes": "every foe still up", "fallen": "every foe who is down"}

_SHORTEST_INSIDE_A_WORD = 3


class Ambiguous(Refused):
    """The name was understood but does not pick out who is needed, which says more than an unknown name."""


class Names:
    def __init__(self, fight: Fight) -> None:
        self._fight, self.present = fight, fight.present()
        self._exact = {each.tag: each for each in self.present} | {each.name.casefold(): each for each in self.present}

    def exactly(self, text: str) -> Combatant | None:
        return self._exact.get(" ".join(text.casefold().split()))

    def one(self, text: str, side: Side | None = None) -> tuple[Combatant, bool]:
        """The combatant, and whether the name was only a part of theirs."""
        if found := self.exactly(text):
            if side not in (None, found.side):
                raise Ambiguous(f"{found.name} is not one of the {side}.")
            return found, False
        matches = self._matching(text, side)
        if len(matches) > 1:
            raise Ambiguous(f"'{text}' could be {listed((f'{each.name} ({each.tag})' for each in matches), 8)}.")
        if not matches:
            hint = did_you_mean(text, [each.name for each in self.present if side in (None, each.side)])
            raise Refused(f"Nobody {f'in the {side}' if side else 'here'} is called '{text[:60]}'.{hint}")
        return matches[0], True

    def several(self, text: str, side: Side | None = None) -> tuple[list[Combatant], bool]:
        """As `one`, but also a group's name, or `rat*` for every match who is up."""
        group = text.casefold()
        if self.exactly(text) or not (group in GROUPS or group.endswith("*")):
            found, partial = self.one(text, side)
            return [found], partial
        if not (members := [each for each in self._members(group, side) if side in (None, each.side)]):
            raise Ambiguous(f"'{text[:60]}' matches nobody.")
        return members, False

    def _members(self, group: str, side: Side | None) -> list[Combatant]:
        match group:
            case "party":
                return [each for each in self._fight.present("party") if each.status != "dead" and not each.benched]
            case "foes":
                return self._fight.standing("foes")
            case "fallen":
                return [each for each in self._fight.present("foes") if each.status in ("down", "dead")]
        return [each for each in self._matching(group.removesuffix("*"), side) if each.up and not each.benched]

    def _matching(self, text: str, side: Side | None) -> list[Combatant]:
        among = [each for each in self.present if side in (None, each.side)]
        whole, start, by_word, inside = containing(text, [each.name for each in among])
        found = sorted(whole + start + by_word) or (inside if len(text) >= _SHORTEST_INSIDE_A_WORD else [])
        return [among[index] for index in found] if text.strip() else []

"""The characters that a phone may play, and which fight tells it about each."""

from typing import NamedTuple

from pf_tracker.commands.session.session import Session
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.roster import lasting_id_of
from pf_tracker.game.ruleset import Game
from pf_tracker.views.players.secrets import redacted


class Role(NamedTuple):
    """A character as their player knows them."""

    character: Combatant
    known: Fight
    game: Game
    can_act: bool
    """They are in the fight that the GM has open, and it is no what-if."""


class Cast:
    """Each character is known by their lasting id, which outlasts a new name and goes from fight to fight."""

    def __init__(self, session: Session, on_show: Fight | None, shown_game: Game) -> None:
        """`on_show` is the fight that the players see, whole, which need not be the session's."""
        fight, is_real = session.fight, not session.file.header.branch_of
        is_shown, is_next = on_show is fight, is_real and fight.phase == "setup"
        shown = redacted(on_show) if on_show else Fight({})
        self.known = Fight({}) if not is_real else shown if is_shown else redacted(fight)
        """The open fight as the players may know it."""
        self.on_show = _characters(shown)
        self.out_of_sight = set(_characters(on_show) if on_show else ()) - set(self.on_show)
        self.roles = {who: Role(one, shown, shown_game, is_real and is_shown) for who, one in self.on_show.items()}
        if is_next and not is_shown:
            # The GM may have a character waiting among the foes.
            party = {who: one for who, one in _characters(self.known).items() if one.side == "party"}
            names = {one.name for one in party.values()}
            self.roles = {who: role for who, role in self.roles.items() if role.character.name not in names}
            self.roles |= {who: Role(one, self.known, session.game, True) for who, one in party.items()}

    def remark(self, who: str, name: str) -> str:
        """Why their player has nothing to do, if the fight on show says."""
        if who in self.on_show:
            return f"{name} sits this fight out." if self.on_show[who].benched else ""
        if who in self.out_of_sight:
            return f"{name} is out of sight, so the GM plays them for now."
        return "" if who in self.roles or not self.on_show else f"{name} is not in this fight."

    def state_of(self, who: str) -> str:
        """A word or two for someone who is not up and fighting."""
        role = self.roles[who]
        if not role.character.up:
            return role.game.presentation.status_word(role.character)
        return "sitting out" if who in self.on_show and self.on_show[who].benched else ""


def _characters(fight: Fight) -> dict[str, Combatant]:
    return {lasting_id_of(fight, member): member for member in fight.characters()}

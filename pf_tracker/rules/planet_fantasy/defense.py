"""The roll of a blow that is not a character's own attack roll: a defense, or a monster's roll to hit."""

from collections.abc import Collection
from typing import Literal

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Outcome
from pf_tracker.fight.model import Combatant, target_defends
from pf_tracker.game import hits
from pf_tracker.game.play import Play
from pf_tracker.monsters.attacks import Attack
from pf_tracker.rules.planet_fantasy import blows, checks, gear
from pf_tracker.rules.planet_fantasy.book import RANGES, Book, book_of
from pf_tracker.rules.planet_fantasy.talent import BookAbility, Uses

Impact = Literal["miss", "hit", "crit"]
AS_AN_ATTACK: dict[Outcome, Impact] = {"critical": "crit", "success": "hit", "failure": "miss", "fumble": "miss"}
_AS_A_DEFENSE: dict[Outcome, Impact] = {"critical": "miss", "success": "miss", "failure": "hit", "fumble": "crit"}
_FROM_AFAR = dict.fromkeys(("ranged", *RANGES[1:]), "dodged with Finesse")


def words(book: Book, target: Combatant) -> dict[str, str]:
    return {
        **_FROM_AFAR,
        "close": "the range",
        **checks.racial_words(book, target),
    }


def strike(
    play: Play, monster: Combatant, target: Combatant, attack: Attack, words: Collection[str]
) -> Combatant | None:
    ranged = attack.ranged or not _FROM_AFAR.keys().isdisjoint(words)
    rolled = not attack.sure_against or not target.has(attack.sure_against)
    if not rolled:
        impact = _undefended(play, monster, target, attack.name, attack.sure_against, words)
    elif target_defends(monster, target):
        impact = defend(play, monster, target, attack.name, ranged, words)
    else:
        score, reach = ("finesse", "ranged") if ranged else ("might", "melee")
        check = checks.prepare(play, monster, "attack", attack.name, score, (reach,), target, words=words)
        impact = AS_AN_ATTACK[play.check(check)]
    if impact == "miss":
        return None
    blow = blows.of_monster(play, monster, attack, impact == "crit", defended=rolled)
    return hits.deal(play, monster, target, attack, blow, impact == "crit")


def defend(
    play: Play, attacker: Combatant, target: Combatant, what: str, ranged: bool, words: Collection[str]
) -> Impact:
    if target.conditions and (condition := checks.helpless(book_of(play), target)):
        return _undefended(play, attacker, target, what, condition, words)
    return roll_defense(play, target, ranged, attacker, what, words)


def roll_defense(
    play: Play,
    target: Combatant,
    ranged: bool,
    attacker: Combatant | None = None,
    what: str = "",
    words: Collection[str] = (),
) -> Impact:
    book = book_of(play)
    check = checks.prepare(play, target, "defense", what, "finesse" if ranged else "might", foe=attacker, words=words)
    if shield := gear.shield(book, target):
        check.score_modifiers[shield] = book.armor[shield].ap
        play.mark(target, gear.USED, about=shield)
    return _AS_A_DEFENSE[play.check(check)]


def _undefended(
    play: Play, attacker: Combatant, target: Combatant, what: str, condition: str, words: Collection[str]
) -> Impact:
    """It hits, unless the GM has said otherwise."""
    if "miss" in words:
        play.tell(attacker, "misses {other}.", target)
        return "miss"
    borne = target.named(condition)
    play.tell(
        target, f"({condition}) gets no defense against {{other}}'s {what}.", attacker, bool(borne and borne.secret)
    )
    return "crit" if "crit" in words else "hit"


class Escaping(BookAbility):
    def uses(self, bearer: Combatant) -> Uses:
        return [("escape", self.action(bearer, "an action and a Finesse check", escape, bearer.has("grabbed")))]


def escape(play: Play, held: Combatant) -> None:
    if (grab := held.condition("grabbed")) is None:
        raise Refused(f"{held.name} is not grabbed.")
    holder = play.fight[grab.by] if grab.by and play.fight[grab.by].side != held.side else None
    if play.passes(checks.prepare(play, held, "check", "escaping", "finesse", foe=holder)):
        play.clear(held, grab.name)

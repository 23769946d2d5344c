"""Matching a list of damage, such as `1d4/1d4/1d6`, to the list of attacks on another line."""

import re

from attrs import evolve

from pf_tracker.importing.stats.clauses import AN_EFFECT, AND, COMMA, OR, Clause
from pf_tracker.importing.stats.words import stems

_BY_WEAPON = re.compile(r"\bor (?:by )?weapon.*")


def share_out(attacks: list[Clause], damages: list[Clause]) -> bool:
    """Gives each attack its damage, by name or else by position. False if that left anything in doubt."""
    own = {attack.damage for attack in attacks if attack.damage}
    damages = [damage for damage in _with_riders(damages, attacks) if damage.damage not in own]
    if not damages:
        return True
    waiting, unused, is_certain = [], list(damages), True
    for attack in [attack for attack in attacks if not attack.damage]:
        best = max(_likeness(attack, damage) for damage in damages)
        if named := [damage for damage in damages if best and _likeness(attack, damage) == best][: _blows(attack)]:
            is_certain &= _deal(attacks, attack, named)
            unused = [damage for damage in unused if damage not in named]
        else:
            waiting.append(attack)
    _complete_riders([attack for attack in attacks if attack not in waiting], unused)
    in_order = [damage for damage in unused if not damage.is_weapon or len(damages) == 1]
    return is_certain and _deal_in_order(attacks, waiting, in_order) and len(in_order) == len(unused)


def _blows(attack: Clause) -> int:
    return attack.count or 1


def _with_riders(damages: list[Clause], attacks: list[Clause]) -> list[Clause]:
    """Joins `+ poison` and `or by weapon` to the dice before them."""
    joined: list[Clause] = []
    for clause in damages:
        is_own = clause.damage and (clause.joiner == OR or any(_likeness(attack, clause) for attack in attacks))
        if joined and not is_own and (clause.joiner == AND or _BY_WEAPON.search(clause.text)):
            joined[-1].add_rider(clause.text)
        else:
            joined.append(clause)
    return joined


def _likeness(attack: Clause, damage: Clause) -> int:
    """How many words of the attack's name the damage repeats, provided that the last is one of them."""
    name, words = stems(attack.name), stems(f"{damage.name} {damage.rider}")
    return sum(word in words for word in name) if name and name[-1] in words else 0


def _complete_riders(attacks: list[Clause], unused: list[Clause]) -> None:
    """The `2d6 hug` among the damage says more than the `+ hug` among the attacks."""
    for damage in unused:
        for attack in attacks:
            said = set(stems(attack.rider)) - {"each", "see", "below"}
            if damage.damage and said and said <= set(stems(damage.text)):
                attack.rider = damage.text.lstrip(",;/ ")


def _deal_in_order(attacks: list[Clause], waiting: list[Clause], damages: list[Clause]) -> bool:
    """One damage for each blow, for each attack, or for them all. Any other number of them is dealt to none.

    The exception is a single damage for `lash or boom`, which is the first's.
    """
    blows = sum(map(_blows, waiting))
    if len(damages) == 1 and damages[0].damage and waiting and all(attack.is_weapon for attack in waiting):
        damages = damages * len(waiting)
    is_certain = len(damages) in (blows, len(waiting))
    if len(damages) < len(waiting):
        waiting = [attack for attack in waiting if attack.is_weapon] or waiting
    is_for_the_first = len(damages) == 1 and all(attack.joiner == OR for attack in waiting[1:])
    if len(damages) not in (blows, len(waiting)) and not is_for_the_first:
        return False
    is_by_blow = len(damages) >= blows
    for attack in waiting:
        share = _blows(attack) if is_by_blow else 1
        if damages:
            _deal(attacks, attack, damages[:share])
        damages = damages[share:]
    return is_certain


def _deal(attacks: list[Clause], attack: Clause, damages: list[Clause]) -> bool:
    """Several damages make as many attacks of it. False if they do not come to its count."""
    blows: list[Clause] = []
    for damage in damages:
        only_an_effect = attack.is_weapon and AN_EFFECT.match(damage.name)
        blow = evolve(attack, damage=damage.damage or ("0" if only_an_effect else ""), flat=damage.flat)
        if len(damages) > 1:
            blow.count, blow.joiner = 1, COMMA if blows else attack.joiner
            blow.name = damage.name if _likeness(attack, damage) and damage.is_weapon else attack.name
        more = _without_names(f"{damage.name} {damage.rider}", [*attacks, blow])
        blow.rider = "" if set(stems(blow.rider)) <= set(stems(more)) else blow.rider
        blow.add_rider(more)
        blows.append(blow)
    index = attacks.index(attack)
    attacks[index : index + 1] = blows
    return len(damages) in (1, attack.count)


def _without_names(text: str, attacks: list[Clause]) -> str:
    """What a damage says besides which attack it is for."""
    if by_weapon := _BY_WEAPON.search(text):
        return by_weapon[0]
    names = {stem for attack in attacks for stem in stems(attack.name)} - {"or"}
    kept = [word for word in text.split() if not (stems(word) and names.issuperset(stems(word)))]
    return "" if kept == ["or"] else " ".join(kept)

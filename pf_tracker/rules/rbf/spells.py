"""Casting. The game has no spell list, so the GM gives each spell's cost and effect."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pf_tracker.dice import Expression, parse_dice
from pf_tracker.errors import Refused
from pf_tracker.fields import Field, read_fields
from pf_tracker.fight.model import Combatant
from pf_tracker.game import harm
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import ROLL_WORDS
from pf_tracker.rules.rbf import actions, attacks, blows, checks, conditions, mishaps, tasks
from pf_tracker.rules.rbf.book import Book, book_of
from pf_tracker.rules.rbf.sheets import EP, MOST_TN
from pf_tracker.text import as_name, slug, title

FIELDS = (
    Field("cost", help="EP", default=0),
    Field("damage", "dice", "to each target"),
    Field("heal", "dice", "HP for each target"),
    Field("type", "text", "of the damage; left out, the skill's own"),
    Field("causes", "text", "a condition for each target"),
    Field("tn", help="in place of the toughest target's", low=1, high=MOST_TN),
)
WORDS = ROLL_WORDS | attacks.SNEAK_WORD | blows.NONLETHAL_WORD | {"sustain": "the caster concentrates on it"}


class Spell(NamedTuple):
    skill: str
    cost: int
    damage: Expression | None
    heal: Expression | None
    causes: str
    tn: int | None
    type: str


def _read(book: Book, skill: str, values: Mapping[str, str]) -> Spell:
    given = read_fields(FIELDS, values)
    damage, heal = (parse_dice(given[key]) if key in given else None for key in ("damage", "heal"))
    causes = as_name(given["causes"]).lower() if "causes" in given else ""
    damage_type = slug(given.get("type", book.arcane[skill].damage_type))
    return Spell(skill, given["cost"], damage, heal, causes, given.get("tn"), damage_type)


def cast(
    play: Play,
    who: Combatant,
    skill: str,
    target: Sequence[Combatant] = (),
    words: Collection[str] = (),
    values: Mapping[str, str] | None = None,
) -> None:
    """One roll serves every target. A failure still casts the spell; only a critical failure loses it."""
    spell = _read(book_of(play), skill, values or {})
    tasks.require_usable(play, who, skill)
    if not target and (spell.damage or spell.heal or spell.causes):
        raise Refused("Name the spell's target after the skill.")
    if blows.NONLETHAL in words:
        blows.require_nonlethal(play, skill)
    if not spell.damage and play.precedent.is_as_typed:
        for word in ("sneak", blows.NONLETHAL):
            if word in words:
                raise Refused(f"`{word}` is for a spell with damage=. Give that too.")
        if values and "type" in values:
            raise Refused("type= is the type of its damage=. Give that too.")
    paid = _pay(play, who, spell.cost)
    foe = checks.toughest(play, [victim for victim in target if victim.side != who.side])
    kind = "attack" if foe and spell.damage else "check"
    result = checks.roll(play, who, skill, checks.opposition(play, foe, spell.tn), words, kind, note=f"Costs {paid} EP")
    if result.outcome == "fumble":
        mishap = mishaps.draw(play, who, skill, result.outcome)
    else:
        blow = spell.damage and blows.roll(play, spell.damage, title(skill), who, result.damage_bonuses, spell.type)
        healing = spell.heal and max(0, play.throw(spell.heal, "healing", who))
        mishap = mishaps.draw(play, who, skill, result.outcome)
        if mishap.half:
            blow, healing = blow and blow.halved(), healing and healing // 2
        for victim in target:
            _affect(play, who, victim, spell, blow, healing, critical=result.outcome == "critical")
            if blows.NONLETHAL in words:
                blows.spare(play, victim)
        if "sustain" in words and play.now(who).up:
            conditions.afflict(play, who, conditions.CONCENTRATING)
    mishaps.suffer(play, who, mishap, cost=spell.cost)
    actions.spend(play, who)


def _pay(play: Play, caster: Combatant, cost: int) -> int:
    effects, energy = conditions.effects(book_of(play), caster), caster.left(EP)
    cost += sum(effect.next_cost for effect in effects.values())
    if cost > energy:
        raise Refused(f"The spell costs {cost} EP, and {caster.name} has {energy}.")
    shatters = cost > 0 and any(effect.shatters_ep for effect in effects.values())
    paid = energy if shatters else cost
    blows.drain(play, caster, paid)
    conditions.clear_all(play, caster, lambda effect: effect.next_cost or (shatters and effect.shatters_ep))
    return paid


def _affect(
    play: Play,
    caster: Combatant,
    target: Combatant,
    spell: Spell,
    blow: Blow | None,
    healing: int | None,
    critical: bool,
) -> None:
    book = book_of(play)
    if blow:
        harm.deal(play, target, (blows.critical(play, blow) if critical else blow)._replace(physical=False, magic=True))
    if healing is not None:
        blows.mend(play, target, healing, title(spell.skill))
    caused = {spell.causes}
    if critical and target.side != caster.side:
        caused.add(book.arcane[spell.skill].critical_causes)
    for name in sorted(caused):
        if name and harm.takes_effects(play, target):
            conditions.afflict(play, target, name, by=caster)

"""A monster's attacks and abilities in sentences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pf_tracker.dice import Expression
from pf_tracker.fight.cues import read_cue
from pf_tracker.game.presentation import Fact
from pf_tracker.monsters.attacks import DEAD, DOWN, Attack
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.text import counted, title

_ROLLS = {"attack": "attacks on it", "defense": "defense against it", "save": "saves against it"}
_MOMENTS = {
    "round": "In round {}",
    "each-round": "Each round",
    "below": "Below {} HP",
    "below-half": "Below half HP",
    "down": "When down",
    "half-down": "When half the foes are down",
}
_STATES = ("ed", "ing", "prone", "asleep", "blind", "deaf", "frozen", "drunk", "sick", "stuck", "held", "unconscious")
"""The endings of conditions that someone can be, rather than suffer."""


def monster_facts(block: StatBlock, damages: Sequence[str] = ()) -> list[Fact]:
    """Its attacks, then its abilities and notes. `damages` gives a game's own wording of each attack's damage."""
    damages = damages or [str(block.damage_of(attack) or "the usual damage") for attack in block.every_attack]
    attacks = (_attack_fact(block, attack, damage) for attack, damage in zip(block.every_attack, damages, strict=True))
    return [*attacks, *_abilities(block), *([Fact("Notes", block.notes, "note")] if block.notes else [])]


def condition_facts(attacks: Iterable[Attack], texts: Mapping[str, str]) -> list[Fact]:
    """What the conditions that these attacks leave do, and how they end, as far as `texts` says."""
    names = dict.fromkeys(attack.effect for attack in attacks)
    return [Fact(title(name), texts[name], "note") for name in names if name in texts]


def _attack_fact(block: StatBlock, attack: Attack, damage: str) -> Fact:
    label = f"{attack.name} ×{attack.count}" if attack.count > 1 else attack.name
    label = f"or {label}" if attack.alternative else label
    harmless = block.damage_of(attack) == Expression()
    blow = "" if harmless else " ".join(filter(None, [damage, attack.type]))
    opening = ", ".join(filter(None, [blow, "ranged" if attack.ranged else ""]))
    sentences = [_capital(sentence) for sentence in (*_consequences(attack), *_limits(attack), attack.note) if sentence]
    text = ". ".join(filter(None, [opening, *sentences])).removesuffix(".") + ("." if sentences else "")
    return Fact(_capital(label), text or "no damage", "attack")


def _consequences(attack: Attack) -> Iterator[str]:
    score = score_name(attack.save or "")
    harms = _joined([*_harms(attack)], "and")
    if attack.half:
        yield f"each target saves with {score} for half" + (f"; those who fail {harms}" if harms else "")
    elif attack.no_defense:
        yield f"no defense: save with {score} or {harms}" if attack.save else f"no defense: they {harms or 'take it'}"
    elif harms:
        yield f"on a hit, save with {score} or {harms}" if attack.save else f"on a hit, they {harms}"
    if attack.if_all_hit:
        yield f"if {'both' if attack.count == 2 else 'all'} hit, {attack.if_all_hit} more"


def _harms(attack: Attack) -> Iterator[str]:
    if attack.extra:
        yield " ".join(filter(None, [f"take {attack.extra} more", attack.extra_type]))
    if attack.drain:
        yield f"lose {attack.drain_by} {score_name(attack.drain)}"
    if attack.effect in (DOWN, DEAD):
        yield "fall to 0 HP" if attack.effect == DOWN else "die"
    elif attack.effect:
        state = f"{'be' if attack.effect.endswith(_STATES) else 'suffer'} {attack.effect}"
        rounds = f" for {attack.rounds} round{'s' * (attack.rounds.highest > 1)}" if attack.rounds else ""
        ongoing = f", taking {attack.ongoing} a turn" if attack.ongoing else ""
        yield f"{state}{rounds}{ongoing}{' (a save each turn ends it)' if attack.save_ends else ''}"


def _limits(attack: Attack) -> Iterator[str]:
    if attack.sure_against:
        yield f"hits anyone {attack.sure_against} without a roll"
    if attack.once_a_round:
        yield "once a round"
    if attack.recharge:
        yield f"recharges on a d6 of {attack.recharge} or more"
    if attack.uses:
        yield "once a fight" if attack.uses == 1 else f"{counted(attack.uses, 'time')} a fight"


def _abilities(block: StatBlock) -> Iterator[Fact]:
    if block.regenerates:
        unless = (
            f", unless {_joined(block.stopped_by, 'or')} has hurt it since its last turn" if block.stopped_by else ""
        )
        yield Fact("Regenerates", f"{block.regenerates} HP as its turn begins{unless}.", "ability")
    lists = {"Hurt only by": block.hurt_only_by, "Immune to": block.immune}
    for label, types in (lists | {"Half from": block.resists, "Double from": block.vulnerable}).items():
        if types:
            yield Fact(label, ", ".join(map(_type_name, types)), "ability")
    for label, rolls in (("Advantage on", block.advantage), ("Disadvantage on", block.disadvantage)):
        if rolls:
            yield Fact(
                label,
                _joined([_ROLLS.get(roll) or f"{score_name(roll)} rolls against it" for roll in rolls], "and"),
                "ability",
            )
    yield from (
        Fact(trait.name if trait.text else "Trait", trait.text or trait.name, "ability") for trait in block.traits
    )
    for cue in map(read_cue, block.cues):
        moment = _MOMENTS[cue.moment].format(cue.number) + (
            f" ({cue.called})" if cue.called not in ("", "self") else ""
        )
        yield Fact("Cue", f"{moment}: {cue.text}", "note")


def _type_name(name: str) -> str:
    return f"all but {name.removeprefix('non-')}" if name.startswith("non-") else name


def score_name(score: str) -> str:
    """`might` as Might, `phy` as PHY."""
    names = {"level": "level", "max-hp": "maximum HP"}
    return names.get(score) or (score.upper() if len(score) <= 3 else score.title())


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _joined(items: Sequence[str], word: str) -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)

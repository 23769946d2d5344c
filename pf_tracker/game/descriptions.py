"""A monster's attacks and abilities in sentences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pf_tracker.dice import Expression
from pf_tracker.fight.cues import read_cue
from pf_tracker.game.abilities import abilities_of
from pf_tracker.game.cue_words import in_words
from pf_tracker.game.presentation import Fact
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.clauses import NO_DEFENSE, PLUS, SAVE
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.monsters.vocabulary import joined
from pf_tracker.text import title


def monster_facts(block: StatBlock, damages: Sequence[str] = ()) -> list[Fact]:
    """Its attacks, then its abilities and notes. `damages` gives a game's own wording of each attack's damage."""
    damages = damages or [str(block.damage_of(attack) or "the usual damage") for attack in block.every_attack]
    attacks = (_attack_fact(block, attack, damage) for attack, damage in zip(block.every_attack, damages, strict=True))
    notes = (Fact(label, text, "note") for label, text in (("Fights", block.fights), ("Notes", block.notes)) if text)
    return [*attacks, *_abilities(block), *notes]


def condition_facts(attacks: Iterable[Attack], texts: Mapping[str, str]) -> list[Fact]:
    """What the conditions that these attacks leave do, and how they end, as far as `texts` says."""
    names = dict.fromkeys(attack.effect for attack in attacks)
    return [Fact(title(name), texts[name], "note") for name in names if name in texts]


def _attack_fact(block: StatBlock, attack: Attack, damage: str) -> Fact:
    label = f"{attack.name} ×{attack.count}" if attack.count > 1 else attack.name
    label = f"or {label}" if attack.alternative else label
    harmless = block.damage_of(attack) == Expression()
    blow = "" if harmless else " ".join(filter(None, [damage, attack.type]))
    if attack.plus:
        blow = f"{blow} {PLUS.words(attack)}" if blow else PLUS.sentence(attack)
    opening = ", ".join(filter(None, [blow, "ranged" if attack.ranged else ""]))
    closing = (clause.sentence(attack) for clause in attack.closing_clauses)
    sentences = [_capital(sentence) for sentence in (_outcome(attack, harmless), *closing, attack.note) if sentence]
    text = ". ".join(filter(None, [opening, *sentences])).removesuffix(".") + ("." if sentences else "")
    return Fact(_capital(label), text or "no damage", "attack")


def _outcome(attack: Attack, harmless: bool) -> str:
    """The save and the consequences, as one sentence."""
    harms, save = [clause.sentence(attack) for clause in attack.consequences], SAVE.sentence(attack)
    they = joined([f"are {harm[3:]}" if harm.startswith("be ") else harm for harm in harms], "and")
    if attack.half:
        return save + (f"; those who fail {they}" if harms else "")
    outcome = f"{save} or {joined(harms, 'and')}" if attack.save else f"they {they or 'take it'}"
    if attack.no_defense and (harms or attack.save or not harmless):
        return f"{NO_DEFENSE.sentence(attack)}: {outcome}"
    return f"on a hit, {outcome}" if harms else ""


def _abilities(block: StatBlock) -> Iterator[Fact]:
    for ability in abilities_of(block):
        yield from ability.facts(block)
    yield from (
        Fact(trait.name if trait.text else "Trait", trait.text or trait.name, "ability") for trait in block.traits
    )
    yield from (Fact("Cue", in_words(read_cue(cue)), "note") for cue in block.cues)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]

"""Stat blocks in words and as JSON."""

from pf_tracker.fields import Values
from pf_tracker.game.abilities.resistance import Resistance
from pf_tracker.game.presentation import Fact
from pf_tracker.game.ruleset import Game
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.records import unstructure

_NUMBERS = {"book": "the book's numbers", "estimate": "numbers estimated from the book", "ours": "our own numbers"}


def block_facts(game: Game, block: StatBlock) -> list[Fact]:
    source = f"{block.source}, with {_NUMBERS[block.numbers]}" if block.numbers else block.source
    origins = (("Found", ", ".join(block.found)), ("Source", source))
    notes = (Fact(label, text, "note") for label, text in origins if text)
    return [*game.presentation.block_facts(game.sheets.recorded(block)), *notes]


def what_it_does(game: Game, block: StatBlock) -> str:
    """Its attacks, abilities, cues and way of fighting, as its page says them and as a GM would type them.

    What it is immune or open to is done to it, so of that there is only the label.
    """
    done_to_it = {fact.text for creature in block.with_parts for fact in Resistance().facts(creature)}
    facts = (fact for fact in block_facts(game, block) if fact.kind in ("attack", "ability"))
    on_its_page = (fact.label if fact.text in done_to_it else f"{fact.label} {fact.text}" for fact in facts)
    attacks = (attack for creature in block.with_parts for attack in creature.attacks)
    as_typed = (clause.words(attack) for attack in attacks for clause in attack.clauses)
    return " ".join([*on_its_page, *as_typed, *block.cues, block.fights])


def one_line(game: Game, block: StatBlock) -> str:
    facts = (fact for fact in block_facts(game, block) if fact.kind != "note")
    return ", ".join(f"{fact.label} {fact.text.removesuffix('.')}{'~' * bool(fact.estimate)}" for fact in facts)


def block_text(game: Game, block: StatBlock) -> str:
    facts = block_facts(game, block)
    width = max(len(fact.label) for fact in facts)
    lines = (
        f"  {label:<{width}}  {text}{estimate and f'  ~ estimate: {estimate}'}" for label, text, _, estimate, _ in facts
    )
    return "\n".join([block.name, *lines])


def block_json(game: Game, block: StatBlock) -> Values:
    """Each attack has the damage that it deals, wherever that comes from."""
    recorded = game.sheets.recorded(block)
    attacks = block.attacks if block.rating is None else block.every_attack
    tables = [unstructure(attack) | {"damage": str(recorded.damage_of(attack))} for attack in attacks]
    return unstructure(block) | game.sheets.block_numbers(block) | {"attacks": tables}

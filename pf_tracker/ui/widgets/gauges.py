"""What the cards and the detail pane both show of someone: HP, armor, states and supplies."""

from pf_tracker.dice import Expression
from pf_tracker.fight.model import Combatant
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.ui.toolkit.rows import Row, Span
from pf_tracker.ui.widgets.picture import Picture, in_play
from pf_tracker.views.state import condition_text, states

_LONGEST_KNACK = 24


def health_role(combatant: Combatant) -> str:
    share = combatant.hp / combatant.max_hp
    return "dim" if not in_play(combatant) else "good" if share > 0.5 else "warn" if share > 0.25 else "bad"


def hp_text(combatant: Combatant) -> str:
    return f"{combatant.hp}/{combatant.max_hp}"


def hp_span(combatant: Combatant, width: int = 0) -> Span:
    return Span(hp_text(combatant).rjust(width), f"strong {health_role(combatant)}", combatant.id)


def hp_bar(picture: Picture, combatant: Combatant, width: int) -> Row:
    """What the last step took off is drawn hollow."""
    who, lost = combatant.id, max(0, -picture.changes.get(combatant.id, 0))
    filled = _cells(combatant.hp, combatant.max_hp, width)
    hollow = _cells(combatant.hp + lost, combatant.max_hp, width) - filled
    return [
        Span("■" * filled, health_role(combatant), who),
        Span("□" * hollow, "bad", who),
        Span("·" * (width - filled - hollow), "dim", who),
    ]


def _cells(value: int, full: int, width: int) -> int:
    """None only at nothing, and all only at everything."""
    return min(max(round(value / full * width), value > 0), width - (value < full))


def change_span(picture: Picture, combatant: Combatant) -> Span:
    change = picture.changes.get(combatant.id, 0)
    return Span(f"{change:+}" if change else "", f"strong chosen {'bad' if change < 0 else 'good'}", combatant.id)


def armor_text(picture: Picture, combatant: Combatant) -> str:
    presentation = picture.game.presentation
    return f"{presentation.armor_name} {combatant.ap}" if combatant.ap or presentation.armor_is_usual else ""


def state_spans(picture: Picture, combatant: Combatant) -> list[Span]:
    """Their status comes first, if they are not up."""
    roles = {condition_text(one): "odd strong" if one.secret else "warn strong" for one in combatant.conditions}
    words = states(picture.game, combatant)
    return [
        Span(word, roles.get(word, "cool strong") if combatant.up else "bad strong", combatant.id) for word in words
    ]


def damage_text(block: StatBlock, attack: Attack) -> str:
    """Nothing for an attack that is harmless, or whose damage was not recorded."""
    damage = block.damage_of(attack)
    return "" if damage is None or damage == Expression() else str(damage)


def knack_spans(picture: Picture, combatant: Combatant) -> list[Span]:
    """A monster's attacks with their damage, then its abilities in a word or two."""
    if not isinstance(block := combatant.sheet, StatBlock):
        return []
    facts, spans = picture.game.presentation.facts(combatant), []
    for fact, attack in zip((fact for fact in facts if fact.kind == "attack"), block.every_attack, strict=False):
        if damage := damage_text(block, attack):
            damage = f"{damage} {attack.type}".rstrip() + ", ranged" * attack.ranged
        uses = combatant.resources.get(attack.word)
        left = "" if uses is None or uses.value == uses.full else f"{uses.value} left" if uses.value else "spent"
        spans.append(Span(f"{fact.label.lower()} {left or damage}".rstrip(), "cool" if left else "dim", combatant.id))
    for fact in facts:
        if fact.kind == "ability":
            opening = fact.text.partition(". ")[0].removesuffix(".")
            brief = opening if len(opening) < _LONGEST_KNACK else fact.brief
            if brief or any(trait.name == fact.label for trait in block.traits):
                spans.append(Span(f"{fact.label.lower()} {brief}".rstrip(), "dim", combatant.id))
    return spans


def supply_spans(picture: Picture, combatant: Combatant, with_attacks: bool = True) -> list[Span]:
    """Those that are running low come first, and are the only ones that are not dim."""
    spans = []
    for name, die in combatant.use_dice.items():
        role = "dim" if die.sides == die.full else "warn" if die.sides else "bad"
        spans.append(Span(f"{name} {die}", role, combatant.id))
    block = combatant.sheet
    left_out = {attack.word for attack in block.attacks} if isinstance(block, StatBlock) and not with_attacks else ()
    for name, gauge in combatant.resources.items():
        if name in left_out:
            continue
        meter = picture.game.presentation.meter(name, gauge)
        roles = {"boxes": "bad" * bool(gauge.value), "uses": "cool" * (gauge.value < gauge.full), "amount": ""}
        spans.append(Span(meter.text, roles[meter.shape] or "dim", combatant.id))
    return sorted(spans, key=lambda span: span.role == "dim")

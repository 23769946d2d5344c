"""One combatant in full, with what is needed to run their turn first."""

from collections.abc import Iterator, Sequence

from pf_tracker.commands.session.matchups import first_needs, is_like_its_pack
from pf_tracker.fight.model import Combatant
from pf_tracker.game.due_cues import is_void
from pf_tracker.game.presentation import Fact
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.ui.toolkit.rows import Row, Span, clipped, flowed, labelled, wrapped
from pf_tracker.ui.widgets import gauges
from pf_tracker.ui.widgets.picture import Picture
from pf_tracker.views.cues import cue_moment, cue_words
from pf_tracker.views.state import condition_terms, need_text, treasure_text

_MOST_CUES, _FEWEST_PINS, _ROOM_FOR_A_SUMMARY = 6, 2, 10


def detail_rows(picture: Picture, combatant: Combatant, width: int, height: int) -> list[Row]:
    """In a small pane, a monster's attacks and traits are cut down to their gist so that all are in view."""
    notes = [row for note in combatant.notes for row in wrapped(f"» {note}", width, "accent", indent=2)]
    summary = summary_rows(picture, combatant, width)
    facts = picture.game.presentation.facts(combatant)
    first = facts[:1] if combatant.is_character else [fact for fact in facts if fact.kind != "note"]
    main = labelled(first, width, column=False)
    needs, reminders = need_rows(picture, combatant, width), _reminders(picture)
    fewest_pins = min(_FEWEST_PINS, len(reminders))
    kept_clear = len(needs) + fewest_pins if reminders else 0
    if isinstance(combatant.sheet, StatBlock) and len(notes) + len(main) + kept_clear > height:
        main = _gist(combatant.sheet, first, width)
    head = [*(summary if height >= _ROOM_FOR_A_SUMMARY else []), *notes, *main]

    def spaced(*sections: list[Row]) -> list[Row]:
        gap: list[Row] = [[]] if height >= _ROOM_FOR_A_SUMMARY else []
        return [row for section in sections if section for row in (*gap, *section)]

    to_act_on, conditions = [*head, *spaced(needs)], spaced(condition_rows(picture, combatant, width))
    rows = [*to_act_on, *conditions]
    rest = spaced(*_sections(picture, combatant, [fact for fact in facts if fact not in first], width))
    in_full = spaced([row for text, role in reminders for row in wrapped(text, width, role, indent=2)])
    if len(rows) + len(in_full) <= height or not reminders:
        return [*rows, *in_full, *rest]
    # Each gets one row in sight, and is given in full further down.
    if combatant.is_character and needs and len(to_act_on) + fewest_pins > height:
        # Their scores give way to the numbers to roll, and then so do the pins.
        to_act_on = [*notes, *needs]
        rows = [*to_act_on, *main, *summary, *conditions]
        fewest_pins = min(fewest_pins, max(0, height - len(to_act_on)))
    most_pins = max(fewest_pins, min(height // 3, height - len(to_act_on)), height - len(rows))
    pinned = [[Span(clipped(text, width), role)] for text, role in reminders[:most_pins]]
    above = max(0, height - len(pinned))
    return [*rows[:above], *pinned, *rows[above:], *in_full, *rest]


def _sections(picture: Picture, combatant: Combatant, facts: Sequence[Fact], width: int) -> Iterator[list[Row]]:
    sheet = labelled([fact for fact in facts if fact.kind != "note"], width, column=False)
    yield sheet + supply_rows(picture, combatant, width)
    notes = [fact for fact in facts if fact.kind == "note" and fact.label != "Cue"]
    yield [[span._replace(role="dim") for span in row] for row in labelled(notes, width, column=False)]


def summary_rows(picture: Picture, combatant: Combatant, width: int) -> list[Row]:
    armor, caption = (
        Span(gauges.armor_text(picture, combatant)),
        Span(picture.game.presentation.caption(combatant), "dim"),
    )
    spans = [gauges.hp_span(combatant), armor, caption, *gauges.state_spans(picture, combatant)]
    return flowed([span for span in spans if span.text], width, 2)


def supply_rows(picture: Picture, combatant: Combatant, width: int) -> list[Row]:
    supplies = gauges.supply_spans(picture, combatant)
    return flowed(supplies, width, 2) if supplies else []


def _gist(block: StatBlock, facts: Sequence[Fact], width: int) -> list[Row]:
    traits = {trait.name for trait in block.traits}
    attacks = [fact for fact in facts if fact.kind == "attack"]
    words: list[Span] = []
    for fact, attack in zip(attacks, block.every_attack, strict=False):
        terse = attack.terse(gauges.damage_text(block, attack))
        words += [
            Span(fact.label if terse else f"{fact.label}.", "cool"),
            *map(Span, f"{terse}.".split() * bool(terse)),
        ]
    for fact in facts:
        if fact.kind == "ability":
            text = "" if fact.label in traits else f"{fact.text.removesuffix('.')}."
            words += [Span(fact.label if text else f"{fact.label}.", "odd"), *map(Span, text.split())]
    return flowed(words, width)


def need_rows(picture: Picture, combatant: Combatant, width: int) -> list[Row]:
    """What the players must roll if this one attacks."""
    chips: dict[str, list[Row]] = {}
    for other, kind, need in first_needs(picture.game, picture.fight, combatant):
        name = other.kind if is_like_its_pack(other) else other.name
        needed = need_text(need)
        room = width - max(7, len(needed) + 4)
        chips.setdefault(kind, []).append([Span(f"{clipped(name, room)} "), Span(needed, "strong")])
    labels = {"attack": "To hit", "defense": "To defend", "save": "To save"}
    return [
        row
        for kind, some in chips.items()
        for row in flowed(some, width, 2, 1, [Span(f"{labels.get(kind, 'To roll')} ", "cool")])
    ]


def condition_rows(picture: Picture, combatant: Combatant, width: int) -> list[Row]:
    game, fight = picture.game, picture.fight
    pairs = [(condition.name, condition_terms(game, fight, condition)) for condition in combatant.conditions]
    return labelled([pair for pair in pairs if pair[1]], width, column=False)


def _reminders(picture: Picture) -> list[tuple[str, str]]:
    """The notes on the scene and the cues that wait, each with its role. The first of both kinds lead."""
    fight = picture.fight
    if fight.phase == "ended":
        return []
    coming = [
        cue
        for cue in fight.cues.values()
        if cue.id not in fight.due and (cue.fell_in is None or cue.moment == "each-round") and not is_void(fight, cue)
    ]
    texts = dict.fromkeys(f"◇ {cue_moment(fight, cue)}: {cue_words(fight, cue)}" for cue in coming[:_MOST_CUES])
    notes = [(f"» {note}", "accent") for note in dict.fromkeys(reversed(fight.notes))]
    treasure = [(f"» Treasure: {treasure_text(fight)}", "accent")] if fight.treasure else []
    return [*notes[:1], *((text, "odd") for text in texts), *notes[1:], *treasure]

"""The order of turns: a column by band or, on a narrow screen, one row of who is to come."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from pf_tracker.fight.model import Combatant
from pf_tracker.ui.toolkit.rows import Row, Span, flowed, lit, spread, width_of, wrapped
from pf_tracker.ui.widgets.picture import OUT_MARKS, SMALLEST_PACK, Picture, pack_name


def _runs(combatants: Iterable[Combatant]) -> Iterator[list[Combatant]]:
    return (list(run) for _, run in groupby(combatants, lambda one: one.kind if one.is_numbered else one.id))


def order_rows(picture: Picture, width: int, height: int) -> list[Row]:
    """If they do not all fit, a pack takes one row, and another for whichever of it is acting or next."""
    fight, rows = picture.fight, list[Row]()
    everyone = list(fight.in_order())
    bands = picture.game.rules.bands if fight.round else {}
    fold = len(everyone) + len(bands) > height
    tag_width = max((len(one.tag) for one in everyone), default=0)
    for band, heading in bands.items() or [(None, "")]:
        members = [one for one in everyone if not bands or one.band == band]
        if heading:
            rows += wrapped(heading, width, "cool strong" if members else "dim")
        for run in _runs(members):
            if fold and len(run) >= SMALLEST_PACK:
                rows += _pack_rows(picture, run, width, tag_width)
                run = [one for one in run if one.id in (fight.active, picture.up_next)]
            rows += [row for one in run for row in _turn_rows(picture, one, width, tag_width)]
    return rows


def _pack_rows(picture: Picture, pack: Sequence[Combatant], width: int, tag_width: int) -> list[Row]:
    standing = [member for member in pack if member.up]
    mark = "✗" if not standing else "✓" if all(member.id in picture.fight.done for member in standing) else ""
    return _marked([Span(" " * (tag_width + 2))], Span(pack_name(pack), "dim" if mark else ""), mark, width)


def _turn_rows(picture: Picture, combatant: Combatant, width: int, tag_width: int) -> list[Row]:
    name, mark = picture.name(combatant), ""
    if not combatant.up:
        mark = OUT_MARKS[combatant.status]
    elif combatant.id in picture.fight.done and combatant.id != picture.fight.active:
        name, mark = name._replace(role=f"{name.role} dim"), "✓"
    elif combatant.id in picture.fight.delayed and combatant.id != picture.fight.active:
        mark = "waits"
    if combatant.initiative is not None:
        mark = f"{mark} {combatant.initiative}".lstrip()
    rows = _marked(picture.opening(combatant, tag_width), name, mark, width)
    return [lit(row, width) for row in rows] if combatant.id == picture.fight.active else rows


def _marked(opening: Row, name: Span, mark: str, width: int) -> list[Row]:
    fits = width_of([*opening, name]) + len(mark) + bool(mark) <= width
    words = [name] if fits else [name._replace(text=word) for word in name.text.split()]
    first, *rest = flowed(words, width - len(mark) - bool(mark), indent=width_of(opening), lead=opening)
    return [spread(first, [Span(mark, "dim")], width) if mark else first, *rest]


def ribbon_row(picture: Picture, width: int) -> Row:
    fight = picture.fight
    coming = picture.turns_to_come() if fight.round else list(fight.in_order())
    row = [Span(" Next " if fight.round else " Order ", "cool strong")] if coming else []
    this_round = [one for one in coming if one.id not in fight.done]
    chips = _chips(picture, this_round)
    if later := coming[len(this_round) :]:
        chips += [[Span(f"round {fight.round + 1}", "cool")], *_chips(picture, later)]
    for index, chip in enumerate(chips):
        if width_of([*row, *chip]) + len(" ›  › …") > width:
            return [*row, Span(" › …" if index else "…", "dim")]
        row += [Span(" › " if index else "", "dim"), *chip]
    return row


def _chips(picture: Picture, combatants: Sequence[Combatant]) -> list[Row]:
    chips = []
    for run in _runs(combatants):
        if len(run) >= SMALLEST_PACK:
            chips.append([Span(pack_name(run), "strong" if run[0].id == picture.up_next else "", run[0].id)])
        else:
            for one in run:
                name = Span(one.name, "strong" if one.id == picture.up_next else "", one.id)
                chips.append([picture.tag(one), Span(" "), name])
    return chips

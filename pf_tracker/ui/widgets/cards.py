"""One side of the fight as a table, in as much detail as there is room for. No word is ever shortened."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rich.cells import cell_len

from pf_tracker.fight.model import Combatant, Side
from pf_tracker.ui.toolkit.rows import Row, Span, flowed, lit, spread, width_of
from pf_tracker.ui.widgets import gauges
from pf_tracker.ui.widgets.picture import OUT_MARKS, SMALLEST_PACK, Picture, pack_name

Group = Sequence[Combatant]
"""One combatant, or a pack."""

_MOST_REMEMBERED = 4_000
_SHORTEST_BAR, _GOOD_BAR, _LONGEST_BAR, _GRID_BAR = 4, 10, 40, 4
_NARROWEST_CELL = {"grid": len(" a ■■■■ 1/1 "), "tight grid": len(" a 1/1")}
_CHANGE_WIDTH = len(" -12 ")


class _Density(NamedTuple):
    extras: Literal["all", "one row", "none", "inline"]
    """How much is shown of what is seldom urgent: attacks and supplies. Inline, states go beside the name."""
    packs: Literal["rows", "grid", "tight grid"]
    spaced: bool = False


_ROOMIEST_FIRST = (
    _Density("all", "rows", spaced=True),
    _Density("one row", "rows", spaced=True),
    _Density("one row", "rows"),
    _Density("none", "rows"),
    _Density("all", "grid", spaced=True),
    _Density("one row", "grid"),
    _Density("none", "grid"),
    _Density("none", "tight grid"),
    _Density("inline", "tight grid"),
)


class _Columns(NamedTuple):
    """Widths that line a side up."""

    total: int
    tag: int
    name: int
    """0 if there is no room to line captions up after the names."""
    bar: int
    hp: int
    armor: int

    @property
    def indent(self) -> int:
        return self.tag + 2


def _columns(picture: Picture, combatants: Group, width: int) -> _Columns:
    tag, name = max(len(one.tag) for one in combatants), max(cell_len(one.name) for one in combatants)
    hp = 2 * len(str(max(one.max_hp for one in combatants))) + 1
    armor = len(gauges.armor_text(picture, max(combatants, key=lambda one: one.ap)))
    spare = width - (tag + 2) - name - (hp + 1) - (armor + 1)
    kinds = {one.kind or one.id: one for one in combatants}.values()
    caption = max(_CHANGE_WIDTH, *(cell_len(picture.game.presentation.caption(one)) + 3 for one in kinds))
    captioned = spare - caption >= _GOOD_BAR
    spare -= caption if captioned else _CHANGE_WIDTH
    return _Columns(width, tag, name * captioned, max(_SHORTEST_BAR, min(_LONGEST_BAR, spare)), hp, armor)


def side_rows(picture: Picture, side: Side, width: int, height: int) -> list[Row]:
    combatants = picture.fight.present(side)
    if not combatants:
        return []
    groups: dict[object, list[Combatant]] = {}
    for combatant in combatants:
        groups.setdefault(combatant.kind if combatant.is_numbered else combatant.id, []).append(combatant)
    columns, rows = _columns(picture, combatants, width), list[Row]()
    for density in _ROOMIEST_FIRST:
        fewest_rows = max(len(groups), len(combatants) * _NARROWEST_CELL.get(density.packs, width) // width)
        if fewest_rows > height and density is not _ROOMIEST_FIRST[-1]:
            continue
        if density.extras == "inline":
            columns = columns._replace(name=0, bar=_SHORTEST_BAR)
        gap: list[Row] = [[]] * density.spaced
        rows = [row for group in groups.values() for row in (*gap, *_remembered(picture, group, columns, density))]
        if len(rows := rows[len(gap) :]) <= height:
            break
    return rows


_drawn: dict[object, tuple[Group, list[Row]]] = {}


def _remembered(picture: Picture, group: Group, columns: _Columns, density: _Density) -> list[Row]:
    """A step changes few combatants, and the rest stay the same objects, so their cards need no drawing."""
    ids = [member.id for member in group]
    marked = [who if who in ids else None for who in (picture.selected, picture.fight.active, picture.up_next)]
    changes = map(picture.changes.get, ids)
    key = (columns, density[:2], picture.picking, *marked, *changes, *map(id, group))
    if key not in _drawn:
        if len(_drawn) > _MOST_REMEMBERED:
            _drawn.clear()
        draw = _as_grid if len(group) >= SMALLEST_PACK and density.packs != "rows" else _as_rows
        _drawn[key] = group, list(draw(picture, group, columns, density))  # The group keeps its ids from being reused.
    return _drawn[key][1]


def _as_rows(picture: Picture, group: Group, columns: _Columns, density: _Density) -> Iterator[Row]:
    """What a pack has in common is said once, under the last of it that stands."""
    speaker = next((member for member in reversed(group) if member.up or member.is_character), None)
    for member in group:
        yield from _card(picture, member, columns, density.extras, member is speaker)


def _card(picture: Picture, combatant: Combatant, columns: _Columns, extras: str, speaks: bool) -> list[Row]:
    urgent = gauges.state_spans(picture, combatant)
    if not combatant.up:
        urgent = urgent[1:] if combatant.stays else []
    rows = _head(picture, combatant, columns)
    if extras == "inline" and urgent:
        beside = [part for span in urgent for part in (Span(" "), span)]
        if len(squeezed := _head(picture, combatant, columns, beside)) == 1:
            rows, urgent = squeezed, []
    about = gauges.knack_spans(picture, combatant) if speaks and extras in ("all", "one row") else []
    supplies = gauges.supply_spans(picture, combatant, not about) if combatant.up or combatant.stays else []
    if speaks and extras == "all" and not columns.name:
        about.append(Span(picture.game.presentation.caption(combatant), "dim", combatant.id))
    if extras == "all":
        rows += _below([*urgent, *about, *supplies], columns)
    elif extras == "one row" or urgent:
        low = [span for span in supplies if span.role != "dim"]
        rest = [*low, *about, *supplies[len(low) :]] if extras == "one row" else low
        rows += _as_many_as_fit(urgent, rest, columns)
    return [lit(row, columns.total) for row in rows] if combatant.id == picture.fight.active else rows


def _head(picture: Picture, combatant: Combatant, columns: _Columns, beside: Sequence[Span] = ()) -> list[Row]:
    """A name too long to share its row with the numbers gets rows of its own."""
    who = combatant.id
    if combatant.up:
        numbers = [*gauges.hp_bar(picture, combatant, columns.bar), gauges.hp_span(combatant, columns.hp + 1)]
    else:
        word = picture.game.presentation.status_word(combatant).upper().ljust(columns.bar + columns.hp + 1)
        numbers = [Span(word, "bad strong" if combatant.stays else "dim", who)]
    if (change := gauges.change_span(picture, combatant)).text:
        numbers[:0] = [change, Span(" ", "", who)]
    numbers.append(Span(gauges.armor_text(picture, combatant).rjust(columns.armor + 1), "dim", who))
    opening, name = picture.opening(combatant, columns.tag), picture.name(combatant)
    if columns.name and not change.text and combatant.up:
        gap = " " * (columns.name - cell_len(name.text) + 2)
        return [
            spread(
                [*opening, name, Span(gap + picture.game.presentation.caption(combatant), "dim", who)],
                numbers,
                columns.total,
            )
        ]
    if width_of([*opening, name, *beside, *numbers]) < columns.total:
        return [spread([*opening, name, *beside], numbers, columns.total)]
    words = [name._replace(text=word) for word in name.text.split()]
    *rows, last = flowed(words, columns.total, indent=columns.indent, lead=opening)
    if not beside and width_of([*last, *numbers]) < columns.total:
        return [*rows, spread(last, numbers, columns.total)]
    return [*rows, last, spread([], numbers, columns.total)]


def _below(spans: Sequence[Span], columns: _Columns) -> list[Row]:
    return flowed(spans, columns.total, 2, columns.indent, [Span(" " * columns.indent)]) if spans else []


def _as_many_as_fit(urgent: Sequence[Span], rest: Sequence[Span], columns: _Columns) -> list[Row]:
    """All that is urgent, and whatever else needs no further row. The detail pane has the remainder."""
    most_rows = max(1, len(_below(urgent, columns)))
    for count in range(len(rest), 0, -1):
        more = [Span("…", "dim")] if any(span.role != "dim" for span in rest[count:]) else []
        if len(rows := _below([*urgent, *rest[:count], *more], columns)) <= most_rows:
            return rows
    return _below(urgent, columns)


def _as_grid(picture: Picture, pack: Group, columns: _Columns, density: _Density) -> Iterator[Row]:
    """A heading, and a cell for each. Anything special about a member earns it a card."""
    first = pack[0]
    special = [one for one in pack if one.up and (one.conditions or one.hidden or one.ap != first.ap)]
    plain = [one for one in pack if all(one is not other for other in special)]
    about = Span(f"{picture.game.presentation.caption(first)}  {gauges.armor_text(picture, first)}".rstrip(), "dim")
    role = "strong" if any(member.up for member in pack) else "dim"
    *rows, last = flowed([Span(word, role) for word in pack_name(pack).split()], columns.total, lead=[Span(" ")])
    yield from rows
    yield spread(last, [about], columns.total) if width_of([*last, about]) < columns.total else last
    hp_width = 2 * len(str(max(member.max_hp for member in pack))) + 1
    cells = [_cell(picture, member, columns.tag, hp_width, density.packs == "grid") for member in plain]
    gap = Span(" " if density.packs == "grid" or sum(map(width_of, cells)) + len(cells) <= columns.total else "")
    across = max(1, (columns.total + len(gap.text)) // width_of([*cells[0], gap])) if cells else 1
    for start in range(0, len(cells), across):
        yield [span for cell in cells[start : start + across] for span in (*cell, gap)][:-1]
    for member in special:
        yield from _card(picture, member, columns, "inline" if density.extras == "inline" else "none", speaks=False)


def _cell(picture: Picture, member: Combatant, tag_width: int, hp_width: int, with_bar: bool) -> Row:
    opening = picture.opening(member, tag_width)
    stands_out = " chosen" if member.id == picture.selected or member.id in picture.changes else ""
    if not member.up:
        mark = "fled" if with_bar and member.status == "fled" else OUT_MARKS[member.status]
        return [*opening, Span(mark.ljust(hp_width + (_GRID_BAR + 1) * with_bar), "dim" + stands_out, member.id)]
    hp = gauges.hp_span(member, hp_width)
    bar = [*gauges.hp_bar(picture, member, _GRID_BAR), Span(" ", "", member.id)] if with_bar else []
    cell = [*opening, *bar, hp._replace(role=hp.role + stands_out)]
    return lit(cell) if member.id == picture.fight.active else cell

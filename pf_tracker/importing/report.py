"""What an import came to, or would come to, in words."""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from pf_tracker.campaign.imports import Import, monsters_and_tables
from pf_tracker.errors import Refused
from pf_tracker.game.tables import RandomTable
from pf_tracker.importing.reviewing import Candidate, Review, Standing
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.text import clean, counted, listed
from pf_tracker.views.charts import aligned

_NAMES_SHOWN = 10
_UNREAD_SHOWN = 20
_LONGEST_UNREAD = 100


def attacks_of(block: StatBlock) -> str:
    """Each attack's count, name and damage, in as few words as will do. Damage from the table goes unsaid."""
    words: list[str] = []
    for attack in block.attacks:
        joiner = "" if not words else " or " if attack.alternative else ", "
        count = f"{attack.count} " if attack.count > 1 else ""
        effect = attack.effect or (attack.drain and "drain")
        damage = "" if attack.damage is None else f" {attack.damage}"
        words.append(f"{joiner}{count}{attack.name}{damage}{f' + {effect}' if effect else ''}")
    return "".join(words) or ("" if block.damage is None else str(block.damage))


def rows_of(table: RandomTable, most: int = 3) -> str:
    """Its first few rows."""
    rows = table.in_order()
    return " · ".join(f"{row.totals} {row.text}" for row in rows[:most]) + (" …" if rows[most:] else "")


def how_many(candidates: Collection[Candidate]) -> str:
    tables = sum(candidate.table is not None for candidate in candidates)
    return monsters_and_tables(len(candidates) - tables, tables)


def require_anything(review: Review) -> None:
    if review.has_anything:
        return
    first, *others = review.candidates
    if not others and not first.place:
        raise Refused(first.problem, places=(review.title,))
    raise Refused(
        "\n".join(["no monster or table could be read.", *_problems(review.candidates)]), places=(review.title,)
    )


def table_of(review: Review) -> str:
    """A line for each monster, and then for each random table."""
    return "\n\n".join(filter(None, (_monster_lines(review), _table_lines(review))))


def _table_lines(review: Review) -> str:
    if not (tables := [candidate.table for candidate in review.candidates if candidate.table]):
        return ""
    names = aligned(["Table", *(table.name for table in tables)])
    dice = aligned(["Dice", *(str(table.dice) for table in tables)])
    rows = ["Rows", *(textwrap.shorten(rows_of(table), _LONGEST_UNREAD, placeholder=" …") for table in tables)]
    return "\n".join(map("  ".join, zip(names, dice, rows, strict=True)))


def _monster_lines(review: Review) -> str:
    rows = [
        (block.name, str(block.rating), attacks_of(block))
        for candidate in review.candidates
        if (block := candidate.block)
    ]
    if not rows:
        return ""
    rows.insert(0, ("Name", review.labels.key_title, "Attacks"))
    names = aligned([name for name, _, _ in rows])
    return "\n".join(
        f"{name}  {rating:>3}  {attacks}".rstrip() for name, (_, rating, attacks) in zip(names, rows, strict=True)
    )


def report(review: Review, chosen: Sequence[Candidate], saved: Import | None, is_dry_run: bool = False) -> str:
    """`saved` is None for a dry run, which lists everything in full, and if nothing was chosen."""
    amount = how_many(chosen)
    if is_dry_run:
        headline = f"Would import {amount} from {review.title}. Nothing was saved."
    elif saved:
        headline = f"Imported {amount} from {review.title}, saved in {saved.path}"
    else:
        kind = "monsters" if any(row.block for row in review.candidates) else "tables"
        headline = f"Imported 0 {kind} from {review.title}: nothing new was added."
    most = len(review.candidates) if is_dry_run else 0
    lines = [headline, *([f"Added: {_names(chosen)}."] if saved else []), *_passed_over(review, set(chosen))]
    lines += _doubts(chosen, most)
    if left_out := review.having(Standing.LEFT_OUT):
        lines += [f"{len(left_out):,} left out:", *_problems(left_out)]
    lines += review.credits
    if saved:
        lines.append(f"To take it all back: unimport {saved.name}")
    return "\n".join(map(clean, lines))


def _names(candidates: Sequence[Candidate], most: int = _NAMES_SHOWN) -> str:
    """In quotes if they have commas of their own, as `Ant, Giant` has."""
    return listed(
        (f'"{candidate.name}"' if "," in candidate.name else candidate.name for candidate in candidates), most
    )


def _passed_over(review: Review, chosen: Collection[Candidate]) -> Iterator[str]:
    differing = review.having(Standing.DIFFERS)
    there = "the campaign" if any(candidate.table for candidate in review.candidates) else "the bestiary"
    if replaced := [candidate for candidate in differing if candidate in chosen]:
        yield f"{len(replaced):,} in place of what {there} had: {_names(replaced)}."
    if known := review.having(Standing.KNOWN):
        yield f"{len(known):,} already in {there}: {_names(known)}."
    if kept := [f"{row.name} ({row.place})" for row in differing if row not in chosen and not row.doubt]:
        yield (
            f"{len(kept):,} already in {there} with other values, which stay unless you import with replace: "
            f"{listed(kept, len(kept))}."
        )
    if unticked := [candidate for candidate in review.ticked(replace=False) if candidate not in chosen]:
        yield f"{len(unticked):,} unticked: {_names(unticked)}."
    if doubted := [row for row in review.having(Standing.NEW, Standing.DIFFERS) if row.doubt and row not in chosen]:
        yield f"{len(doubted):,} left unticked, to rename in the file or to tick in the review on the screen:"
        yield from (f"  {row.place} ({row.name}): {row.doubt}." for row in doubted)


def _doubts(chosen: Sequence[Candidate], most: int) -> Iterator[str]:
    if stock := [candidate for candidate in chosen if candidate.lacks_dice]:
        yield f"{len(stock):,} fell back on the damage table: {_names(stock, most or 100)}."
    if noted := Counter(label for candidate in chosen for label in candidate.noted):
        labels = (f"{label} ({count:,})" for label, count in noted.most_common())
        yield f"Kept only as notes: {listed(labels)}."
    if unread := [candidate for candidate in chosen if candidate.block and candidate.unread]:
        yield f"{len(unread):,} with something not understood, which is in their notes:"
        for candidate in unread[: most or _UNREAD_SHOWN]:
            text = textwrap.shorten("; ".join(candidate.unread), _LONGEST_UNREAD, placeholder="…")
            yield f"  {candidate.place} ({candidate.name}): {text}"
        if (more := len(unread) - (most or _UNREAD_SHOWN)) > 0:
            yield f"  and {more:,} more."
    if doubtful := [candidate for candidate in chosen if candidate.table and candidate.unread]:
        yield f"{counted(len(doubtful), 'table')} to check:"
        yield from (f"  {row.place} ({row.name}): {listed(row.unread, 3)}." for row in doubtful)


def _problems(candidates: Sequence[Candidate]) -> list[str]:
    return [f"  {candidate.problem}" for candidate in candidates]

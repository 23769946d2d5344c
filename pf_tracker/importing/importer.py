"""From a review to the campaign's content."""

from collections.abc import Sequence
from pathlib import PurePath

from pf_tracker.campaign.imports import save_import
from pf_tracker.campaign.library import Library
from pf_tracker.importing.report import report, require_anything, table_of
from pf_tracker.importing.reviewing import Candidate, Review, Standing


def save(library: Library, review: Review, chosen: Sequence[Candidate]) -> str:
    """Saves the chosen monsters and tables as one import, and gives the report."""
    new, replacing = (
        [entry for row in chosen if row.standing is standing and (entry := row.block or row.table)]
        for standing in (Standing.NEW, Standing.DIFFERS)
    )
    saved = save_import(library, PurePath(review.title).stem, new, replacing) if chosen else None
    return report(review, chosen, saved)


def import_all(library: Library, review: Review, replace: bool = False, is_dry_run: bool = False) -> str:
    """An import that nobody looks over first. Nothing that the campaign has is changed, unless `replace` is given."""
    require_anything(review)
    chosen = review.ticked(replace)
    if is_dry_run:
        return f"{table_of(review)}\n\n{report(review, chosen, None, is_dry_run=True)}"
    return save(library, review, chosen)

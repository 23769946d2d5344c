"""Bringing in the monster lists and random tables that GMs already have.

`sources` finds the files. A reader in `formats` turns each into `Entry` records of labelled text, and `stats` alone
turns that text into numbers, as `random_tables` does for a table.
The result is a `Review`, of which nothing is saved until `save` or `import_all`.
"""

from pf_tracker.importing.importer import import_all, save
from pf_tracker.importing.labels import read_columns
from pf_tracker.importing.reviewing import Candidate, Choices, Review, Standing, review
from pf_tracker.importing.sources import Sources

__all__ = ["Candidate", "Choices", "Review", "Sources", "Standing", "import_all", "read_columns", "review", "save"]

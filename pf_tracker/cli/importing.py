"""Shell commands that import monsters and random tables."""

import sys
from pathlib import Path

import click

from pf_tracker.cli.output import say, warn
from pf_tracker.cli.program import open_campaign, program, rules_option

_PROGRESS_STEPS = 100


@program.command("import")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help="List what would come in, and save nothing.")
@click.option("--columns", default="", metavar="name=A,hd=B", help="Say which heading, or column number, is which.")
@click.option("--encoding", default="", metavar="NAME", help="For files that are not UTF-8, such as cp1252.")
@click.option("--replace", is_flag=True, help="Save over monsters and tables that the campaign has already.")
@rules_option
def import_(
    paths: tuple[Path, ...], dry_run: bool, columns: str, encoding: str, replace: bool, rules: str | None
) -> None:
    """Add the monsters and random tables in files or folders.

    Reads stat blocks in text or Markdown, tables, CSV, workbooks, JSON, YAML, Obsidian notes and Foundry files.
    `import classics` brings in the 39 monsters of Planet Fantasy's parent game.
    """
    from pf_tracker.importing import Choices, Sources, import_all, read_columns, review

    library = open_campaign().library(rules)
    sources, choices = Sources.at(paths), Choices(read_columns(columns), encoding)
    with click.progressbar(
        length=_PROGRESS_STEPS, label="Reading", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        found = review(library, sources, choices, lambda share: bar.update(int(share * _PROGRESS_STEPS) - bar.pos))
    warn(*library.copy_warnings)
    say(import_all(library, found, replace, dry_run))


@program.command()
@click.argument("name", required=False)
@rules_option
def unimport(name: str | None, rules: str | None) -> None:
    """Take a whole import back. With no name, list the imports."""
    from pf_tracker.commands.session.import_verbs import take_import_back

    library = open_campaign().library(rules)
    say(take_import_back(library, name or ""))
    warn(*library.copy_warnings)

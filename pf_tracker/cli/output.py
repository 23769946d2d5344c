"""Everything that the shell prints goes through here, so that no name can drive the terminal."""

import json
from pathlib import Path

from pf_tracker.text import clean


def say(text: str, err: bool = False) -> None:
    import click  # A launch with nothing to say does without it.

    click.echo("\n".join(map(clean, text.split("\n"))), err=err)


def deliver(text: str, output: Path | None) -> None:
    """For `-o`. PowerShell's `>` would change the encoding."""
    if output is None:
        say(text.rstrip())
        return
    from pf_tracker.commands.language.paths import require_usable
    from pf_tracker.storage.disk import write_new

    write_new(require_usable(output), text)


def warn(*problems: str | None) -> None:
    for problem in filter(None, problems):
        say(problem, err=True)


def dump(value: object) -> None:
    import click

    click.echo(json.dumps(value, indent=2))

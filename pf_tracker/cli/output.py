"""Everything that the shell prints goes through here, so that no name can drive the terminal."""

import json

import click

from pf_tracker.text import clean


def say(text: str, err: bool = False) -> None:
    click.echo("\n".join(map(clean, text.split("\n"))), err=err)


def warn(*problems: str | None) -> None:
    for problem in filter(None, problems):
        say(problem, err=True)


def dump(value: object) -> None:
    click.echo(json.dumps(value, indent=2))

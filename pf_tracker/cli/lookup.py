"""Shell commands that look up monsters and rules."""

from typing import TYPE_CHECKING, cast

import click

from pf_tracker.cli.output import dump, say, warn
from pf_tracker.cli.program import json_option, open_campaign, program, rules_option
from pf_tracker.errors import Refused

if TYPE_CHECKING:
    from pf_tracker.game.presentation import Topic
    from pf_tracker.monsters.stat_blocks import StatBlock


@program.command()
@click.argument("query", nargs=-1)
@json_option
@rules_option
def monster(query: tuple[str, ...], as_json: bool, rules: str | None) -> None:
    """Print stat blocks, best match first.

    \b
    Examples:
      pf-tracker monster scorpon
      pf-tracker monster hd:2-4 source:built-in
      pf-tracker monster found:canals does:grab
    """
    from pf_tracker.views.blocks import block_json, block_text
    from pf_tracker.views.search import Index

    library = open_campaign().library(rules)
    index = Index(library.game, library.monsters, extras=library.extras)
    found = cast("list[StatBlock]", index.find(" ".join(query)[:200]))
    warn(*library.problems)
    if as_json:
        dump([block_json(library.game, block) for block in found])
    elif found:
        say("\n\n".join(block_text(library.game, block) for block in found))
    else:
        raise Refused(f"No monster matches '{' '.join(query)[:60]}'. With no query, all are listed.")


@program.command()
@click.argument("query", nargs=-1, required=True)
@rules_option
def rule(query: tuple[str, ...], rules: str | None) -> None:
    """Look up a rule, weapon, talent, drug, condition or random table.

    \b
    Examples:
      pf-tracker rule dying
      pf-tracker rule how does resting work
    """
    from pf_tracker.text import listed
    from pf_tracker.views.search import Index
    from pf_tracker.views.tables import table_topics

    library = open_campaign().library(rules)
    topics = [*library.game.presentation.topics(), *table_topics(library.tables.values())]
    named, mentioning = Index(library.game, topics=topics).search(" ".join(query)[:200])
    warn(*library.problems)
    if not (found := cast("list[Topic]", named or mentioning)):
        raise Refused(f"No rule matches '{' '.join(query)[:60]}'.")
    if not named:
        say(f"No rule is called '{' '.join(query)[:60]}'. These mention it:")
    say("\n".join(f"{topic.name} ({topic.kind}):" + ("\n" if topic.is_table else " ") + topic.text for topic in found))
    if named and mentioning:
        say(f"Also mentioned in: {listed(topic.name for topic in mentioning)}.")

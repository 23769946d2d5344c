"""The `pf-tracker` program, and what its commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pf_tracker.cli.opening import campaign_for, place_for
from pf_tracker.cli.output import warn
from pf_tracker.errors import Refused
from pf_tracker.text import did_you_mean

if TYPE_CHECKING:
    from pf_tracker.campaign.folder import Campaign
    from pf_tracker.storage.fight_file import FightFile


class _File(click.Path):
    def convert(
        self, value: "str | os.PathLike[str]", param: click.Parameter | None, ctx: click.Context | None
    ) -> Path:
        """Windows' shells leave `~` for the program to expand."""
        return Path(os.fsdecode(super().convert(os.path.expanduser(value), param, ctx)))  # noqa: PTH111 (never raises)


class _GameOption(click.Option):
    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        """The games are looked for only when help is asked for."""
        from pf_tracker.rules import GAME_IDS

        self.help = f"One of {', '.join(GAME_IDS)}."
        return super().get_help_record(ctx)


FILE = _File(dir_okay=False, readable=False)

rules_option = click.option("--rules", metavar="GAME", cls=_GameOption)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option("--seed", type=int, help="Fix the dice.")


class Program(click.Group):
    """With no command, or with a file in its place, it opens the screen."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = args[:2] if args[:1] == ["--campaign"] else [arg for arg in args[:1] if arg.startswith("--campaign=")]
        rest = args[len(own) :]
        first = rest[0] if rest else ""
        if first == "help" and not ctx.resilient_parsing:
            return super().parse_args(ctx, [*own, *rest[1:2], "--help"])
        opens = own != ["--campaign"] and first not in (*self.commands, "--help", "-h", "--version")
        if ctx.resilient_parsing or not opens:
            return super().parse_args(ctx, args)
        left = super().parse_args(ctx, [*own, "open", *rest])
        if first.isalpha() and not open_campaign().find(Path(first)).exists():
            from pf_tracker.commands.language.elsewhere import where_it_works

            advice = f" {elsewhere}" if (elsewhere := where_it_works(first)) else did_you_mean(first, self.commands)
            raise Refused(f"No command or fight is called '{first}'.{advice}")
        return left


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="pf-tracker", message="%(package)s %(version)s")
@click.option("--campaign", metavar="NAME", help="Use this campaign. Opening a fight in a new one creates it.")
def program(campaign: str | None) -> None:
    """A combat tracker for game masters. With no command, it resumes the unfinished fight or starts one.

    \b
    Examples:
      pf-tracker demo
      pf-tracker monster scorpion
      pf-tracker do den.toml "party sample" "add 4 jumping bean" start
      pf-tracker report den.toml -o den.md
      pf-tracker --campaign Friday

    PF_TRACKER_HOME names the campaign folder.
    """


def campaign_name() -> str | None:
    context = click.get_current_context(silent=True)
    return context.find_root().params.get("campaign") if context else None


def open_campaign(file: Path | None = None, create: bool = False) -> "Campaign":
    return campaign_for(campaign_name(), file, create)


def place_of(campaign: "Campaign", file: Path) -> Path:
    return place_for(campaign, file, campaign_name())


def read_fight(campaign: "Campaign", path: Path) -> "FightFile":
    from pf_tracker.storage.fight_file import FightFile

    file = FightFile.open(campaign.find(path))
    warn(file.warning)
    return file


@program.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a script that makes Tab complete pf-tracker's commands.

    \b
    Example, for ~/.bashrc:
      eval "$(pf-tracker completion bash)"
    """
    from click.shell_completion import shell_complete

    shell_complete(program, {}, "pf-tracker", "_PF_TRACKER_COMPLETE", f"{shell}_source")

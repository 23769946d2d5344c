"""The commands that only the screen or only the shell has, so that the other can say where they work."""

SCREEN_ONLY = {
    **dict.fromkeys(["adventure", "between", "command", "decline", "options", "palette", "quit"], ""),
    **dict.fromkeys(["rollfor", "seat", "unseat", "unshare"], ""),
    "campaign": "`pf-tracker campaigns` and `--campaign NAME`",
    "character": "`pc`",
    "decide": "`pf-tracker choose FILE`",
    "dismiss": "`cue skip`",
    "edit": "`set`",
    "fights": "`pf-tracker list`",
    "hand-out": "`award`",
    "help": "`pf-tracker --help`",
    "lines": "`restore`",
    "lookup": "`pf-tracker monster`, `pf-tracker rule` or `pf-tracker journal`",
    "new": "`pf-tracker do NEW --from OLD`",
    "onward": "`encounter NAME`, or whichever step `last-time` gives as next",
    "picks": "`pick`",
    "settings": "`house`",
    "shop": "`give`, or `buy` and `sell` in a game with prices",
    "workbench": "`pf-tracker plan`",
    **dict.fromkeys(["log", "summary"], "`pf-tracker report FILE`"),
    **dict.fromkeys(["forecast", "typical", "disaster"], "`pf-tracker forecast FILE`"),
    **{name: f"`pf-tracker {name}`" for name in ("recap", "replay", "share", "sheet", "tutor")},
}
"""Each with what comes nearest to it in the shell, if anything does."""

SHELL_ONLY = {
    **dict.fromkeys(["completion", "demo", "do", "watch"], ""),
    **dict.fromkeys(["journal", "monster", "rule"], "`lookup`"),
    **dict.fromkeys(["list", "open"], "`fights`"),
    "campaigns": "`campaign`",
    "choose": "`decide`",
    "plan": "`workbench`",
}
"""Each with what comes nearest to it on the screen, if anything does."""


def where_it_works(name: str) -> str:
    """A sentence or two, or nothing if the name is no command of either."""
    if name in SCREEN_ONLY:
        instead = f" In the shell, use {SCREEN_ONLY[name]}." if SCREEN_ONLY[name] else ""
        return f"`{name}` is a command of the fight's screen.{instead}"
    if name in SHELL_ONLY:
        instead = f" On the fight's screen, use {SHELL_ONLY[name]}." if SHELL_ONLY[name] else ""
        return f"`pf-tracker {name}` is run by itself, in the shell.{instead}"
    return ""

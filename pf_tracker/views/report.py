"""A fight as Markdown, for campaign notes."""

import re

from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.game.ruleset import Game
from pf_tracker.views.log.working import Working
from pf_tracker.views.state import allegiance, phase_text
from pf_tracker.views.tally import COLUMNS, tallies

_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&!$]|^[-+=]|(?<=www)\.|:(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_DICE = re.compile(r"(\d*d\d+\[[@()\d …]+\])")


def escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))


def _log_text(text: str) -> str:
    return "".join(f"`{part}`" if index % 2 else escaped(part) for index, part in enumerate(_DICE.split(text)))


def report(game: Game, history: History, name: str) -> str:
    fight = history.fight
    lines = [f"# {escaped(name)}", "", f"{game.title}. {phase_text(fight)}.", ""]
    rows = [["Combatant", "HP", "Status", *COLUMNS], ["---", "---:", "---", *["---:"] * len(COLUMNS)]]
    for tally in tallies(history, history.position):
        combatant = tally.combatant
        status = game.presentation.status_word(combatant) if combatant.id in fight.order else "removed"
        standing = ", ".join(filter(None, (status, allegiance(combatant))))
        rows.append([escaped(combatant.name), f"{combatant.hp}/{combatant.max_hp}", standing, *tally.cells])
    lines += [f"| {' | '.join(row)} |" for row in rows]
    lines += ["", f"## Before the {fight.fight_or_scene}", ""]
    round_number, indent = 0, ""
    for step in history.in_effect(0, history.position):
        working = Working(game, fight, step)
        entered = [f"{indent}- Entered by {escaped(step.by)}."] if step.by else []
        for event in step.events:
            if isinstance(event, e.TurnBegan | e.Ended):
                lines += entered
                entered = []
            if isinstance(event, e.TurnBegan):
                if event.round != round_number:
                    round_number = event.round
                    lines += ["", f"## Round {round_number}", ""]
                lines.append(f"- **{escaped(fight[event.who].name)}**")
                indent = "  "
                continue
            if isinstance(event, e.Ended):
                lines += ["", f"## After the {fight.fight_or_scene}", ""]
                indent = ""
            lines += [f"{indent}- {_log_text(line.text)}" for line in working.lines(event)]
        lines += entered
    return "\n".join(lines) + "\n"

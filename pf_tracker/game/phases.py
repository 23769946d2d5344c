"""A monster takes another stat block: a boss's second phase, or a change of shape."""

from attrs import evolve as replace

from pf_tracker.dice import Expression
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Mark
from pf_tracker.game import editing, roster
from pf_tracker.game.play import Play
from pf_tracker.monsters.stat_blocks import StatBlock, block_of

_HAS_BEEN = Mark("has been", "fight")


def become(play: Play, monster: Combatant, block: StatBlock) -> None:
    """A shape brings its cues, parts and fresh uses only the first time, so two that lead to each other end."""
    old, rises = block_of(monster), monster.status in ("down", "dead")
    play.mark(monster, _HAS_BEEN, about=old.name)
    is_new_shape = block.name not in play.now(monster).marked_about(_HAS_BEEN)

    def enter(fresh: Combatant) -> Combatant:
        if fresh.part_of:
            return roster.join_pack(play, fresh.but(**manner), numbered=False) if is_new_shape else fresh
        play.emit(e.Edited(monster.id, e.STAT_BLOCK, old.name, block.name))
        play.change(monster, sheet=play.rules.sheets.recorded(block))
        editing.regauge(play, monster, old.gauges, block.gauges)
        play.refill(play.now(monster), block.gauges if is_new_shape else ())
        if rises:
            play.change(monster, hp=fresh.hp, max_hp=fresh.max_hp, status="up")
        return play.now(monster)

    manner = {"side": monster.side, "hidden": monster.hidden, "guest": monster.guest}
    with play.bringing(block.name):
        play.rules.sheets.muster(play, block if rises else replace(block, hp=Expression((), monster.max_hp)), enter)
    if is_new_shape:
        roster.bring_cues(play, play.now(monster), [cue for cue in old.cues if cue in block.cues])
    play.settle(monster)

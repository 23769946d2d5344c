"""A monster's attacks in play: which it makes, and all that follows a hit. The game rolls each blow and save."""

from collections.abc import Collection, Iterator, Sequence

from attrs import evolve as replace

from pf_tracker.dice import RESULTS, Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game import harm
from pf_tracker.game.hits import HitInPlay, has_more, saves, with_failed_save, with_plus
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import Option
from pf_tracker.monsters.attacks import Attack
from pf_tracker.monsters.clauses.once_a_round import USED_THIS_ROUND, OnceARound
from pf_tracker.monsters.stat_blocks import StatBlock, block_of
from pf_tracker.text import quoted, title

_AS_A_SAVE = {"hit": "fail", "crit": "fail", "miss": "pass"}
_FOR_EVERY_ROLL = ("adv", "dis", *RESULTS)


def _alternatives(block: StatBlock) -> dict[str, tuple[Attack, ...]]:
    """The routines that no one attack's name stands for."""
    numbered = enumerate(block.routines[1:], 2)
    return {f"routine-{number}": routine for number, routine in numbered if len(routine) > 1}


def words(block: StatBlock) -> dict[str, str]:
    """Those that name its attacks and routines, with hints."""
    routines = {word: ", ".join(map(str, routine)) for word, routine in _alternatives(block).items()}
    return {attack.word: str(attack) for attack in block.attacks} | routines


def is_ready(monster: Combatant, attack: Attack) -> bool:
    return not (attack.limits and _refusal(monster, attack))


def _refusal(monster: Combatant, attack: Attack) -> str:
    """Why it cannot make the attack now. The limit that comes last holds longest, so it is the one to tell."""
    return next(filter(None, (limit.refusal(attack, monster) for limit in reversed(attack.limits))), "")


def options(monster: Combatant) -> Iterator[Option]:
    block, attack_someone = block_of(monster), f"attack {quoted(monster.name)} _"
    for attack in block.attacks:
        if is_ready(monster, attack) and not attack.is_narrated:
            yield Option(title(attack.name), f"{attack_someone} {attack.word}", str(attack))
    for word, routine in _alternatives(block).items():
        yield Option(" and ".join(title(attack.name) for attack in routine), f"{attack_someone} {word}")


def follow_ups(fight: Fight, monster: Combatant) -> Iterator[Option]:
    """What the acting monster has that a plain attack would not use, or that cannot miss."""
    name = quoted(monster.name)
    for attack in block_of(monster).attacks:
        if not is_ready(monster, attack):
            continue
        if attack.is_special:
            yield Option(
                title(attack.name), (f"use {name} " if attack.is_narrated else f"attack {name} _ ") + attack.word
            )
        for held in fight.in_order() if attack.sure_against else ():
            if held.up and held.side != monster.side and held.has(attack.sure_against):
                command = f"attack {name} {quoted(held.name)} {attack.word}"
                yield Option(f"{title(attack.name)} {held.name} ({attack.sure_against})", command)


def chosen(block: StatBlock, words: Collection[str]) -> Sequence[Attack]:
    """The attacks that the words name, or else the usual routine."""
    if not words:
        return block.routines[0]
    named = {attack.word: attack for attack in reversed(block.attacks) if attack.word in words}
    routines = (attack for word, routine in _alternatives(block).items() if word in words for attack in routine)
    return [*reversed(named.values()), *routines] or block.routines[0]


def attack(
    play: Play,
    monster: Combatant,
    targets: Sequence[Combatant],
    words: Collection[str] = (),
    type: str = "",
    one_hit: bool = False,
) -> None:
    """Every attack is made on each target. One that is limited is spent once for them all.

    With `one_hit`, only one of `2 claws` is made.
    """
    wanted, blows, made = chosen(block_of(monster), words), list[Attack](), False
    for attack in wanted:
        if not is_ready(monster, attack):
            continue
        attack, made = replace(attack, type=type) if type else attack, True
        if attack.recharge or attack.uses:
            play.spend(monster, attack.word)
        if attack.half or attack.no_defense:
            _use_up_round(play, monster, attack)
            _without_defense(play, monster, targets, replace(attack, count=1) if one_hit else attack, words)
            words = play.rules.words_after_the_first(words) if attack.save and words else words
        else:
            blows.append(attack)
    if not made:
        raise Refused(_refusal(monster, wanted[0]))
    for target in targets if blows else ():
        _attack_one(play, monster, target, blows, words, one_hit)


def _use_up_round(play: Play, monster: Combatant, attack: Attack) -> None:
    if attack.once_a_round:
        play.mark(monster, USED_THIS_ROUND, about=attack.name)


def _attack_one(
    play: Play, monster: Combatant, target: Combatant, attacks: Sequence[Attack], words: Collection[str], one_hit: bool
) -> None:
    roster = play.fight.roster
    if (status := (target := roster[target.id]).status) != "up" and harm.is_past_harm(play, target):
        play.tell(target, f"is already {status}.")
        return
    for attack in attacks:
        if attack.once_a_round:
            if roster[monster.id].marked(USED_THIS_ROUND, attack.name):
                if len(attacks) == 1:
                    raise Refused(OnceARound().refusal(attack, roster[monster.id]))
                continue
            _use_up_round(play, monster, attack)
        hits = 0
        for number in range(1 if one_hit else attack.count):
            if number and not _can_do_more(block_of(monster), attack, roster[target.id]):
                break
            if roster[monster.id].status != "up" or roster[target.id].status != status:
                return
            play.begin_exchange(monster, target)
            victim = play.rules.strike(play, roster[monster.id], roster[target.id], attack, words)
            words = play.rules.words_after_the_first(words) if words else words
            hits += victim is not None and victim.id == target.id
        for clause in attack.closing_clauses:
            if roster[target.id].up:
                clause.after_blows(attack, hits, HitInPlay(play, monster, target, attack))


def _can_do_more(block: StatBlock, attack: Attack, target: Combatant) -> bool:
    """Six tentacles that only paralyze have done their work with the first."""
    return (
        block.damage_of(attack) != Expression()
        or bool(attack.plus or attack.if_all_hit or attack.on_natural)
        or has_more(attack, target)
    )


def _without_defense(
    play: Play, monster: Combatant, targets: Sequence[Combatant], attack: Attack, words: Collection[str]
) -> None:
    """The saves come first, then one roll of the damage."""
    for_a_save = (*_FOR_EVERY_ROLL, *play.rules.words_for_a_save())
    words = [_AS_A_SAVE.get(word, word) for word in words if word in for_a_save]
    for _ in range(attack.count):
        play.begin_area(monster)
        caught = [target for target in map(play.now, targets) if not harm.is_past_harm(play, target)]
        if not caught:
            play.tell(targets[0], f"is already {play.now(targets[0]).status}.")
            return
        play.tell(monster, f"uses its {attack.name}.", explains=attack.word)
        if attack.targets and len(caught) > attack.targets.lowest:
            caught = caught[: play.throw(attack.targets, f"how many its {attack.name} catches", monster, "targets")]
        saved = [saves(play, monster, target, attack, words) for target in caught]
        words = play.rules.words_after_the_first(words)
        blow = play.rules.monster_blow(play, monster, attack)
        blow = with_plus(play, monster, caught[0], attack, blow) if attack.save else blow
        for target, passed in zip(caught, saved, strict=True):
            if passed:
                taken = blow.halved() if attack.half else blow
            else:
                taken = (with_failed_save if attack.save else with_plus)(play, monster, target, attack, blow)
            if blow.amount or blow.roll or taken.more:
                target = harm.deal(play, target, taken)
            if not passed:
                HitInPlay(play, monster, target, attack).land_consequences()

"""A monster's attacks in play: which it makes, and all that follows a hit. The game rolls each blow and save."""

from collections.abc import Collection, Iterator, Sequence

from attrs import evolve as replace

from pf_tracker.dice import RESULTS, Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Condition, Fight, Mark
from pf_tracker.game import conditions, editing, harm
from pf_tracker.game.descriptions import score_name
from pf_tracker.game.play import Danger, Play
from pf_tracker.game.verbs import Option
from pf_tracker.monsters.attacks import DEAD, DOWN, Attack
from pf_tracker.monsters.stat_blocks import LEVEL, MAX_HP, StatBlock, block_of
from pf_tracker.text import quoted, title

_USED_THIS_ROUND = Mark("used-this-round", "round")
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
    if attack.once_a_round and monster.marked(_USED_THIS_ROUND, attack.name):
        return False
    return not (attack.recharge or attack.uses) or monster.left(attack.word) > 0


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
    play: Play, monster: Combatant, targets: Sequence[Combatant], words: Collection[str] = (), type: str = ""
) -> None:
    """Every attack is made on each target. One that is limited is spent once for them all."""
    wanted, blows, made = chosen(block_of(monster), words), list[Attack](), False
    for attack in wanted:
        if not is_ready(monster, attack):
            continue
        attack, made = replace(attack, type=type) if type else attack, True
        if attack.recharge or attack.uses:
            play.spend(monster, attack.word)
        if attack.half or attack.no_defense:
            _use_up_round(play, monster, attack)
            _without_defense(play, monster, targets, attack, words)
        else:
            blows.append(attack)
    if not made:
        raise _not_ready(monster, wanted[0])
    for target in targets if blows else ():
        _attack_one(play, monster, target, blows, words)


def _not_ready(monster: Combatant, attack: Attack) -> Refused:
    if attack.recharge and not monster.left(attack.word):
        return Refused(f"{monster.name}'s {attack.name} has not recharged.")
    if attack.uses and not monster.left(attack.word):
        return Refused(f"{monster.name} has no {attack.name} left in this fight.")
    return Refused(f"{monster.name} can use its {attack.name} only once a round.")


def _use_up_round(play: Play, monster: Combatant, attack: Attack) -> None:
    if attack.once_a_round:
        play.mark(monster, _USED_THIS_ROUND, about=attack.name)


def _attack_one(
    play: Play, monster: Combatant, target: Combatant, attacks: Sequence[Attack], words: Collection[str]
) -> None:
    roster = play.fight.roster
    if (status := (target := roster[target.id]).status) != "up" and harm.is_past_harm(play, target):
        play.tell(target, f"is already {status}.")
        return
    for attack in attacks:
        if attack.once_a_round:
            if roster[monster.id].marked(_USED_THIS_ROUND, attack.name):
                if len(attacks) == 1:
                    raise _not_ready(monster, attack)
                continue
            _use_up_round(play, monster, attack)
        hits = 0
        for number in range(attack.count):
            if number and not _can_do_more(block_of(monster), attack, roster[target.id]):
                break
            if roster[monster.id].status != "up" or roster[target.id].status != status:
                return
            play.begin_exchange(monster, target)
            victim = play.rules.strike(play, roster[monster.id], roster[target.id], attack, words)
            words = play.rules.words_after_the_first(words) if words else words
            if victim:
                hits += victim.id == target.id
                if _has_more(attack, victim) and victim.up and not _saves(play, monster, victim, attack):
                    _inflict(play, monster, victim, attack)
        if attack.if_all_hit and hits == attack.count and play.now(target).up:
            _add_damage(play, monster, target, attack.if_all_hit, f"all its {attack.name}", attack.type)


def _has_more(attack: Attack, victim: Combatant) -> bool:
    """Whether a hit can do anything besides its damage. A condition that has no end to put off is not saved twice."""
    is_news = attack.effect and (attack.rounds or not victim.named(attack.effect))
    return bool(is_news or attack.extra or attack.drain)


def _can_do_more(block: StatBlock, attack: Attack, target: Combatant) -> bool:
    """Six tentacles that only paralyze have done their work with the first."""
    return block.damage_of(attack) != Expression() or bool(attack.if_all_hit) or _has_more(attack, target)


def _saves(play: Play, monster: Combatant, victim: Combatant, attack: Attack, words: Collection[str] = ()) -> bool:
    if not attack.save:
        return False
    danger = Danger(f"the {attack.name}", monster, condition=attack.effect, words=words)
    return play.rules.save(play, play.now(victim), attack.save, danger)


def _without_defense(
    play: Play, monster: Combatant, targets: Sequence[Combatant], attack: Attack, words: Collection[str]
) -> None:
    """The saves come first, then one roll of the damage."""
    words = [_AS_A_SAVE.get(word, word) for word in words if word in _FOR_EVERY_ROLL]
    for _ in range(attack.count):
        play.end_exchange()
        caught = [target for target in map(play.now, targets) if not harm.is_past_harm(play, target)]
        if not caught:
            play.tell(targets[0], f"is already {play.now(targets[0]).status}.")
            return
        play.tell(monster, f"uses its {attack.name}.")
        saved = [_saves(play, monster, target, attack, words) for target in caught]
        blow = play.rules.monster_blow(play, monster, attack)
        for target, passed in zip(caught, saved, strict=True):
            if blow.amount or blow.roll:
                target = harm.deal(play, target, blow.halved() if passed and attack.half else blow)
            if not passed and play.now(target).up:
                _inflict(play, monster, target, attack)


def _add_damage(play: Play, monster: Combatant, victim: Combatant, dice: Expression, what: str, type: str) -> None:
    """Armor has had its say on the blow that this goes with."""
    harm.deal(play, victim, play.blow(dice, what, monster, pierce=True, type=type, subject=f"more-{victim.id}"))


def _inflict(play: Play, monster: Combatant, victim: Combatant, attack: Attack) -> None:
    if attack.extra:
        _add_damage(play, monster, victim, attack.extra, attack.name, attack.extra_type or attack.type)
    if attack.drain and play.now(victim).up:
        amount = play.throw(attack.drain_by, f"the {attack.name}'s drain", subject=f"drain-{victim.id}")
        _drain(play, play.now(victim), attack.drain, max(0, amount))
    if not (attack.effect and play.now(victim).up):
        return
    if attack.effect in (DOWN, DEAD):
        play.tell(victim, f"is felled by {{other}}'s {attack.name}.", monster)
        play.set_status(victim, "down" if attack.effect == DOWN else "dead")
        return
    rounds = attack.rounds and max(1, play.throw(attack.rounds, "its rounds", subject=f"rounds-{victim.id}"))
    save = attack.save if attack.save and attack.save_ends else ""
    named = Condition(attack.effect, rounds, monster.id, damage=attack.ongoing, save=save)
    conditions.apply(play, victim, replace(named, type=attack.type) if attack.ongoing else named)


def _drain(play: Play, victim: Combatant, what: str, amount: int) -> None:
    """Whoever has nothing left to lose goes down.

    A monster loses rating for any score. A character in a game without levels loses their best score for one.
    """
    sheets = play.rules.sheets
    values = editing.editable_values(sheets, victim)
    if what == MAX_HP:
        key = "max_hp"
    elif not victim.is_character:
        key = sheets.monster_fields[0].name
    elif what == LEVEL and LEVEL not in values:
        key = max(sheets.stat_block.scores, key=lambda score: values.get(score, 0))
    else:
        key = what
    lowest = next(field.low for field in editing.editable_fields(sheets, victim) if field.name == key)
    left = values.get(key, 0) - amount
    play.tell(victim, f"is drained of {amount} {score_name(key.replace('_', '-'))}, to {max(lowest, left)}.")
    editing.assign(play, victim, {key: max(lowest, left)})
    if left < lowest:
        play.set_status(victim, "down")

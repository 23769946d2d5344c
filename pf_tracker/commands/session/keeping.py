"""Saving what is on the table, with the GM's changes, as a monster or an encounter."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, pairwise
from random import Random

from attrs import evolve as replace
from attrs import fields

from pf_tracker.campaign.encounters import Encounter, Foes, PreparedCue, SetUp
from pf_tracker.campaign.library import Library
from pf_tracker.commands.session.open_fight import OpenFight
from pf_tracker.commands.verbs.content_verbs import load_encounter
from pf_tracker.commands.verbs.registry import StepLanguage
from pf_tracker.dice import Expression, RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight import cues
from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant, Condition, Fight
from pf_tracker.fight.steps import PARTY_ARRIVES
from pf_tracker.game import editing
from pf_tracker.game.play import Play
from pf_tracker.game.roster import names_when_alone
from pf_tracker.game.ruleset import Game
from pf_tracker.game.verbs import MONSTERS, REPLACE, Text, Verb, Who
from pf_tracker.monsters.stat_blocks import StatBlock, block_of
from pf_tracker.records import unstructure
from pf_tracker.text import as_name, counted, quoted

_LABELS = ("source", "numbers")


def keep(session: OpenFight, foe: Combatant, words: tuple[str, ...] = ()) -> str:
    joined = _as_they_joined(session.history)
    block = _block_of(session.game, session.fight, foe, joined)
    if session.library.entry_for(block) and "replace" not in words:
        raise Refused(f"The bestiary has {block.name} already. Add `replace` to save over it.")
    ap = _ap_beside_the_block(session.game, session.history, foe)
    remark = "" if ap is None else f", less its AP of {ap}, which only `prepare` can save"
    parts = (part for part in session.fight.present() if part.part_of == foe.id)
    if any(
        _was_renamed(part)
        or _edits_of(session.game, part, joined.get(part.id, part))
        or _ap_beside_the_block(session.game, session.history, part) is not None
        for part in parts
    ):
        remark += ", less the changes to its parts, which only `prepare` can save"
    return f"{block.name} is in the bestiary{remark}: {session.library.keep(block)}"


def prepare(session: OpenFight, name: str, words: tuple[str, ...] = ()) -> str:
    encounter = as_encounter(session.library, session.history, name)
    if as_name(name).casefold() in session.library.encounters and "replace" not in words:
        raise Refused(f"There is an encounter called {name} already. Add `replace` to save over it.")
    written = len(encounter.cues)
    encounter = replace(encounter, cues=tuple(cue for cue in encounter.cues if _loads(session, encounter, cue)))
    lost = sum(not cue.own and cue.moment != "rolled" for cue in session.fight.cues.values()) - len(encounter.cues)
    remark = f", less {counted(lost, 'cue')} about foes who are not in it" if lost else ""
    remark += " (`keep` a made-up monster that a cue needs, and prepare again)" * (written > len(encounter.cues))
    return f"Saved the encounter {encounter.name}{remark}: {session.library.keep(encounter)}"


def _loads(session: OpenFight, encounter: Encounter, cue: PreparedCue) -> bool:
    """A cue may bring a monster that was made up in this fight, and that no other will know."""
    language, play = (
        StepLanguage(session.library),
        Play(session.game.rules, Fight(session.fight.settings), session.play().dice),
    )
    try:
        load_encounter(session.library, language, play, replace(encounter, setup=(), cues=(cue,), treasure=()))
    except Refused:
        return not cue.do
    return True


def as_encounter(library: Library, history: History, name: str) -> Encounter:
    """The monsters that are up and did not come with the party, and all that was set up for them."""
    fight, joined = history.fight, _as_they_joined(history)
    monsters = [foe for foe in fight.present() if foe.up and foe.id in joined and not foe.is_character]
    bodies = [monster for monster in monsters if not monster.part_of]
    blocks = {body.id: _block_of(library.game, fight, body, joined) for body in bodies}
    lines = groupby(_as_added(library, blocks[body.id], body) for body in bodies)
    everyone = [foe for foe in fight.roster.values() if foe.id in blocks or foe.part_of in blocks]
    kinds = [blocks[foe.id].name if foe.id in blocks else foe.kind for foe in everyone]
    names = {combatant.id: combatant.name for combatant in fight.party()}
    names |= dict(zip((foe.id for foe in everyone), names_when_alone(kinds), strict=True))
    events = [event for step in history.in_effect(0, history.position) for event in step.events]
    aps = {foe.id: _ap_beside_the_block(library.game, history, foe) for foe in everyone}
    # What becomes of a part changes its body's AP, so the parts come first.
    parts_first = sorted(everyone, key=lambda foe: not foe.part_of)
    setup = (
        line for foe in parts_first for line in _setup(library.game, fight, foe, joined[foe.id], names, aps[foe.id])
    )
    encounter = Encounter(
        name,
        tuple(replace(foes, count=Expression((), len(list(copies)))) for foes, copies in lines),
        _as_one([event.text for event in events if isinstance(event, e.Noted) and event.who is None and not event.pin]),
        (*setup, *_moves(fight, everyone, names)),
        tuple(_cues(fight, names)),
        tuple(find.words for find in fight.treasure),
    )
    if encounter == Encounter(name):
        raise Refused("There are no foes, notes, cues or treasure to save. Add some first.")
    return encounter


def _as_one(notes: Sequence[str]) -> str:
    return " ".join([*(note + "." * note[-1:].isalnum() for note in notes[:-1]), *notes[-1:]])


def _as_they_joined(history: History) -> dict[int, Combatant]:
    """Less those who came with the party."""
    steps = (step for step in history.in_effect(0, history.position) if step.verb != PARTY_ARRIVES)
    return {
        event.combatant.id: event.combatant for step in steps for event in step.events if isinstance(event, e.Joined)
    }


def _block_of(game: Game, fight: Fight, monster: Combatant, joined: Mapping[int, Combatant]) -> StatBlock:
    """Its stat block, with any name, maximum HP or AP that the GM has given it since it joined."""
    block = replace(block_of(monster), usual_damage=None)
    as_joined = joined.get(monster.id, monster)
    has_become_another = block.name != block_of(as_joined).name
    if _was_renamed(monster) or has_become_another:
        block = replace(block, name=monster.name if _was_renamed(monster) else monster.kind)
    if monster.max_hp != as_joined.max_hp or has_become_another:
        block = editing.overridden(block, {"hp": monster.max_hp})
    ap = _lasting_ap(game, fight, monster)
    if game.sheets.block_numbers(block).get("ap", ap) != ap and not _has_parts(fight, monster):
        block = editing.overridden(block, {"ap": ap})
    return block


def _was_renamed(monster: Combatant) -> bool:
    return monster.name not in (monster.kind, f"{monster.kind} {monster.number}")


def _has_parts(fight: Fight, monster: Combatant) -> bool:
    return any(limb.part_of == monster.id for limb in fight.roster.values())


def _ap_beside_the_block(game: Game, history: History, monster: Combatant) -> int | None:
    """The AP that the GM gave it, if the stat block that is saved has no place for that."""
    fight = history.fight
    if "ap" in game.sheets.block_numbers(block_of(monster)) and not (monster.part_of or _has_parts(fight, monster)):
        return None
    events = (event for step in history.in_effect(0, history.position) for event in step.events)
    was_set = any(isinstance(event, e.Edited) and (event.who, event.what) == (monster.id, "ap") for event in events)
    return _lasting_ap(game, fight, monster) if was_set else None


def _lasting_ap(game: Game, fight: Fight, monster: Combatant) -> int:
    """Without what its conditions add or take."""
    play = Play(game.rules, fight, RandomDice(Random(0)))
    play.clear(monster, *(condition.name for condition in monster.conditions))
    play.settle()
    return play.now(monster).ap


def _as_added(library: Library, block: StatBlock, monster: Combatant) -> Foes:
    """What makes it again: a name, and how it differs from what that name brings."""
    origin = _origin(library, block)
    own, usual = unstructure(block), unstructure(origin) if origin else {"name": block.name}
    changed = {key: own.get(key, "") for key in own | usual if key not in _LABELS and own.get(key) != usual.get(key)}
    has_words = [*(field.name for field in library.game.sheets.monster_fields), "name"]
    if origin and not library.established(origin.name):
        # Among the values, its rating would ask for a plain monster of that name.
        del has_words[0]
    values = {key: str(changed.pop(key)) for key in has_words if type(changed.get(key)) in (int, str)}
    values |= {} if origin else {"made_up": "yes"}
    values |= {"hidden": "yes"} if monster.hidden else {}
    values |= {"side": "party"} if monster.own_side == "party" else {}
    values |= {"stays": "no"} if monster.guest else {}
    return Foes((origin or block).name, values=values, stats=changed)


def _origin(library: Library, block: StatBlock) -> StatBlock | None:
    """The entry of that name or, for a foe that was renamed, one that has what `add` cannot set, such as parts."""
    if listed := library.entry_for(block):
        return listed
    settable = {"name", *_LABELS, *(field.name for field in library.game.sheets.monster_fields)}
    rest = [field for field in fields(type(block)) if field.init and field.name not in settable]
    if all(getattr(block, field.name) == field.default for field in rest):
        return None
    alike = (other for other in library.monsters if all(getattr(other, f.name) == getattr(block, f.name) for f in rest))
    return next(alike, None)


def _edits_of(game: Game, part: Combatant, joined: Combatant) -> dict[str, str]:
    """A part has no line of its own among the foes, so what was changed in it is set once it has joined."""
    now, then = (editing.block_values(game.sheets, block_of(state)) for state in (part, joined))
    changed = (field for field in game.sheets.monster_fields if now.get(field.name) != then.get(field.name))
    edits = {field.name: field.text(now.get(field.name, "")) for field in changed if field.name not in ("hp", "ap")}
    return edits | (dict.fromkeys(("max_hp", "hp"), str(part.max_hp)) if part.max_hp != joined.max_hp else {})


def _setup(
    game: Game, fight: Fight, monster: Combatant, joined: Combatant, names: Mapping[int, str], ap: int | None
) -> Iterator[SetUp]:
    """What brings a fresh one to this state. What a fight has done to it is not set-up."""
    name, is_setup = quoted(names[monster.id]), fight.phase == "setup"
    if monster.id not in fight.order:
        yield SetUp("remove", name)
        return
    if monster.part_of and _was_renamed(monster):
        yield SetUp("rename", f"{name} {quoted(monster.name)}")
    if monster.part_of and (edits := _edits_of(game, monster, joined)):
        yield SetUp("set", " ".join([name, *(f"{key}={quoted(value)}" for key, value in edits.items())]))
    if ap is not None:
        yield SetUp("set", f"{name} ap={ap}")
    if monster.part_of and monster.hidden != fight[monster.part_of].hidden:
        yield SetUp("hide" if monster.hidden else "reveal", name)
    if is_setup and monster.hp < monster.max_hp:
        yield SetUp("set", f"{name} max_hp={monster.max_hp} hp={monster.hp}")
    if monster.temp_hp:
        yield SetUp("set", f"{name} temp_hp={monster.temp_hp}")
    if is_setup and monster.band and monster.band != joined.band:
        yield SetUp("band", f"{name} {monster.band}")
    for condition in monster.conditions:
        yield _as_applied(name, condition, _in_commands(fight, names), game.rules.house_conditions())
        if condition.effect and condition.effect.changes_side and condition.by and not condition.turned_from:
            yield SetUp("side", f"{name} {monster.side}")
    yield from (SetUp("note", note, about=names[monster.id]) for note in monster.notes)


def _moves(fight: Fight, monsters: Sequence[Combatant], names: Mapping[int, str]) -> Iterator[SetUp]:
    """What gives those of each band the order that the GM gave them before the start."""
    for band in dict.fromkeys(monster.band for monster in monsters) if fight.phase == "setup" else ():
        as_joined = [monster.id for monster in monsters if monster.band == band and monster.id in fight.order]
        as_moved = [who for who in fight.order if who in as_joined]
        for first, second in pairwise(as_moved) if as_moved != as_joined else ():
            yield SetUp("move", f"{quoted(names[second])} after {quoted(names[first])}")


def _in_commands(fight: Fight, names: Mapping[int, str]) -> dict[int, str]:
    """Quotes keep the name of one of the party from falling on a longer name in another party."""
    return {who: f'"{name}"' if fight[who].stays else quoted(name) for who, name in names.items()}


def _length(condition: Condition) -> str:
    if condition.days:
        return f"{condition.days} days"
    if condition.minutes:
        return f"{condition.minutes_left} minutes"
    return f"{condition.hours} hours" if condition.hours else str(condition.rounds or "")


def _as_applied(bearer: str, condition: Condition, names: Mapping[int, str], with_rules: Collection[str]) -> SetUp:
    values = {key: getattr(condition, key) for key in ("damage", "type", "heal", "save")}
    people = {"by": condition.by, "until": condition.until}
    words = [bearer, quoted(condition.name), _length(condition), "secret" * condition.secret]
    words += [word for word in ("hindered", "helped", "once") if getattr(condition, word)]
    words += ["reminder"] * (condition.name in with_rules and not condition.effect)
    values |= {"adv": ",".join(condition.adv), "dis": ",".join(condition.dis)}
    pairs = [f"{key}={quoted(str(value))}" for key, value in values.items() if value]
    pairs += [f"{key}={names[who]}" for key, who in people.items() if who and who in names]
    return SetUp("condition", " ".join(filter(None, [*words, *pairs])))


def _cues(fight: Fight, names: Mapping[int, str]) -> Iterator[PreparedCue]:
    """Those that came with a stat block are left out, since the monster brings them again. So are those about a
    foe who is not saved, whose name would pass to another.
    """
    in_commands = _in_commands(fight, names)
    for whole in (cue for cue in fight.cues.values() if cue.moment != "rolled"):
        if not whole.own and whole.who in (None, *names) and (cue := cues.only_about(whole, names)):
            text = cues.text_with(cue, in_commands if cue.action == "do" else names)
            is_whole = bool(cue.who and fight[cue.who].stays)
            yield PreparedCue.of(cue, names.get(cue.who or 0, ""), text, is_whole, cues.aside_with(cue, names))


def keeping_verbs(session: OpenFight) -> list[Verb]:
    return [
        Verb("keep", "Save a monster to the campaign's bestiary", partial(keep, session),
             (Who("foe", MONSTERS), REPLACE), step=False),
        Verb("prepare", "Save the foes, with their notes, conditions, cues and treasure, as a named encounter",
             partial(prepare, session), (Text("name"), REPLACE), step=False),
    ]  # fmt: skip

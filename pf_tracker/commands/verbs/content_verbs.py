"""The commands that bring content into a fight: monsters, encounters and parties."""

from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from attrs import evolve as replace

from pf_tracker import limits
from pf_tracker.campaign.encounters import SIDE, Encounter, Foes, PreparedCue, SetUp
from pf_tracker.campaign.library import Library
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.language.names import Absent, Aliases, Names
from pf_tracker.commands.language.paths import user_path
from pf_tracker.commands.verbs import cue_verbs
from pf_tracker.dice import Expression, QuickDice
from pf_tracker.errors import Refused, at
from pf_tracker.fields import Field, Values, read_fields
from pf_tracker.fight import cues
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight, Side
from pf_tracker.game import editing, phases, roster
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import MONSTERS, Amount, Pairs, Text, Verb, Who
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.records import Table, read_toml, structure, unstructure
from pf_tracker.rules import GAME_IDS, game_type
from pf_tracker.text import as_name, containing, did_you_mean, listed, search, singulars, slug, unknown
from pf_tracker.views.blocks import one_line

_HIDDEN = Field("hidden", "choice", "keep it off the players' view", choices=("yes", "no"))
_MADE_UP = Field("made_up", "choice", choices=("yes", "no"))
"""For `prepare`: no monster that the bestiary gains under its name is to take its place."""
_SUGGESTED = 30
_ONE = Expression((), 1)


class _Plan(NamedTuple):
    """What `add` will bring in."""

    block: StatBlock
    copies: Expression
    side: Side
    hidden: bool
    guest: bool


def add_fields(library: Library) -> list[Field]:
    return [
        *library.game.sheets.monster_fields,
        Field("name", "text", "call it something else"),
        _HIDDEN,
        SIDE,
        editing.STAYS,
    ]


def _fitting(text: str, names: list[str]) -> list[int]:
    singular = singulars(text) if len(text) > 3 else []
    return next((tier for form in (text, *singular) for tier in containing(form, names) if tier), [])


def pick(what: str, text: str, names: list[str]) -> int:
    """The one name that the text can mean, also as a plural. A typo is never guessed at."""
    best = _fitting(text, names)
    if len(best) > 1:
        raise Refused(f"'{text}' could be {listed((names[index] for index in best), 8)}.")
    if not best:
        raise Refused(f"No {what} is called '{text[:60]}'.{did_you_mean(text, names)}")
    return best[0]


def find_monster(library: Library, text: str) -> StatBlock:
    if found := library.monster(text):
        return found
    game, monsters, extras = library.game, library.monsters, library.extras
    established = [block for block in monsters if block.name not in extras]
    if _fitting(text, [block.name for block in established]):
        monsters = established
    try:
        return monsters[pick("monster", text, [block.name for block in monsters])]
    except Refused as refusal:
        for other in (game_type(rules) for rules in GAME_IDS if rules != game.id):
            if found := Library(other, library.folder, library.campaign_game).monster(text):
                raise Refused(f"{found.name} belongs to {other.title}, and this fight is {game.title}.") from None
        key = game.sheets.monster_fields[0].name
        raise with_trouble(library, f"{refusal} To make one up, give its {key.upper()}: {key}=N.") from None


def _made_up(library: Library, fight: Fight) -> list[StatBlock]:
    """The monsters in this fight that the bestiary does not have, each as the first of its kind is now."""
    monsters = (monster for monster in reversed(fight.roster.values()) if not monster.part_of)
    blocks = {monster.kind: monster.sheet for monster in monsters if isinstance(monster.sheet, StatBlock)}
    named = (replace(block, name=kind) for kind, block in blocks.items())
    return [block for block in named if not library.entry_for(block)]


def _find_to_add(library: Library, fight: Fight, text: str) -> StatBlock:
    """An exact name in the bestiary, then one that was made up here, then any that fits."""
    if found := library.established(text):
        return found
    made_up = _made_up(library, fight)
    if extra := library.monster(text):
        return next((block for block in made_up if library.monster(block.name) is extra), extra)
    with suppress(Refused):
        return made_up[pick("monster", text, [block.name for block in made_up])]
    return find_monster(library, text)


def find_encounter(library: Library, text: str) -> Encounter:
    known = list(library.encounters.values())
    try:
        return known[pick("encounter", text, [encounter.name for encounter in known])]
    except Refused as refusal:
        raise with_trouble(library, refusal) from None


def with_trouble(library: Library, refusal: object) -> Refused:
    """What was not found may be in a file that could not be read."""
    return Refused(f"{refusal} Note: {library.problems[0]}" if library.problems else str(refusal))


def pack_of(library: Library, monster: str) -> str | None:
    """The monster's name in `pack NAME`, unless that is a name itself."""
    is_a_pack = monster.lower().startswith("pack ") and not library.monster(monster)
    return monster[len("pack ") :].removeprefix("of ") if is_a_pack else None


def with_whole_name(library: Library, fight: Fight, foes: Foes) -> Foes:
    """With the monster's whole name, which no monster that is added later can confuse."""
    if library.game.sheets.monster_fields[0].name in _given(library, foes.values):
        return foes
    pack = None if foes.count else pack_of(library, foes.monster)
    name = _find_to_add(library, fight, pack or foes.monster).name
    return replace(foes, monster=f"pack {name}" if pack else name)


def _given(library: Library, values: Mapping[str, str] | None) -> Values:
    return read_fields([*add_fields(library), _MADE_UP], values or {}, False, editing.clearable(library.game.sheets))


def _plan(library: Library, play: Play, foes: Foes) -> _Plan:
    monster, count = foes.monster, foes.count
    given, sheets = _given(library, foes.values), library.game.sheets
    hidden = given.pop("hidden", "no") == "yes"
    side, guest = given.pop("side", "foes"), given.pop("stays", "yes") == "no"
    is_made_up = given.pop(_MADE_UP.name, "no") == "yes"
    rating = sheets.monster_fields[0].name
    pack = None if count or rating in given else pack_of(library, monster)

    def find() -> StatBlock:
        if rating not in given:
            return _find_to_add(library, play.fight, pack or monster)
        return (None if is_made_up else library.established(monster)) or structure(
            {"name": as_name(monster), rating: given[rating]}, sheets.stat_block
        )

    block = play.consult(f"monster {monster.casefold()}", sheets.stat_block, find)
    if pack and (count := editing.overridden(block, given).pack) is None:
        raise Refused(f"{block.name} has no pack size. Give a number or dice: add 2d4 {block.name}")
    if count and not 1 <= count.highest <= limits.COMBATANTS:
        raise Refused(f"Add from 1 to {limits.COMBATANTS:,} at a time, which is all that a fight holds.")
    if foes.stats:
        table = {key: value for key, value in (unstructure(block) | foes.stats).items() if value != ""}
        block = structure(table, type(block))
    block = editing.overridden(block, given) if given else block
    if foes.stats or given.keys() - {"name"}:
        block = replace(block, numbers="")
    return _Plan(replace(block, name=as_name(block.name)), count or _ONE, side, hidden, guest)


def most_of(library: Library, play: Play, foes: Foes) -> int:
    return _plan(library, play, foes).copies.highest


def add(library: Library, language: Language, play: Play, foes: Foes, count: Expression | None = None) -> None:
    """`count` takes the place of the line's own, or of its pack's."""
    block, copies, side, hidden, guest = _plan(library, play, foes)
    copies = count or copies
    known = set(play.fight.cues)
    roster.add_monsters(
        play, block, max(1, play.throw(copies, f"the number of {block.name}", subject="count")), side, hidden, guest
    )
    for cue in {cue.text: cue for cue in play.fight.cues.values() if cue.id not in known}.values():
        with at(f"{block.name}'s cue"):
            cue_verbs.require_sound(language, play.fight, cue)


def describe_foes(library: Library, fight: Fight, foes: Foes) -> str:
    plan = _plan(library, Play(library.game.rules, fight, QuickDice(Random(0))), foes)
    manner = ", as an ally" * (plan.side == "party") + ", hidden" * plan.hidden
    return f"Adds {plan.copies} × {plan.block.name}{manner}. {one_line(library.game, plan.block)}"


def become(library: Library, play: Play, who: Combatant, monster: str) -> None:
    find = partial(_find_to_add, library, play.fight, monster)
    phases.become(play, who, play.consult(f"monster {monster.casefold()}", library.game.sheets.stat_block, find))


def _preview_become(library: Library, fight: Fight, who: Combatant, monster: str) -> str:
    block = _find_to_add(library, fight, monster)
    return f"{who.name} becomes {block.name}. {one_line(library.game, block)}"


def load_encounter(library: Library, language: Language, play: Play, encounter: Encounter) -> None:
    fight, already_here = play.fight, set(play.fight.roster)
    could_have_come = Counter[str]()
    for number, foes in enumerate(encounter.foes, 1):
        with at(f"{encounter.name}, foe {number} ({str(foes)[:40]})"):
            before = len(fight.roster)
            add(library, language, play, foes)
        newcomers = [foe for foe in list(fight.roster.values())[before:] if not foe.part_of]
        could_have_come[newcomers[0].kind] += max(len(newcomers), foes.count.highest if foes.count else 0)
    renamed: dict[str, int] = {}
    lines: list[SetUp | PreparedCue] = [*encounter.setup, *encounter.cues]
    for line in lines:
        names = _as_in_a_fight_of_their_own(fight, already_here, could_have_come)
        numbered = (f"{kind} {number}" for kind, most in could_have_come.items() for number in range(2, most + 1))
        stayed_away = dict.fromkeys((name for name in numbered if name not in names), 0)
        aliases = {**play.precedent.names, **names, **renamed}
        with at(f"{encounter.name} ({str(line)[:40]})"):
            try:
                line = _for_those_who_came(language, fight, line, aliases, stayed_away)
                if isinstance(line, SetUp):
                    renamed |= set_up(language, play, line, aliases)
                else:
                    if line.whole:
                        Names(fight, aliases, [line.who]).one(line.who)
                    cue_verbs.set_cue(language, play, line.as_cue(), aliases)
            except Absent as refusal:  # It may be about a character who is not in this party.
                play.emit(e.Noted(f"Left out: {line}. {refusal}"))
    for things in encounter.treasure:
        with at(f"{encounter.name}, treasure ({things[:40]})"):
            language.verbs["treasure"].run(play, things)
    if encounter.notes:
        play.emit(e.Noted(encounter.notes, of_encounter=play.fight.phase != "setup"))


def _as_in_a_fight_of_their_own(fight: Fight, others: Collection[int], could_have_come: Counter[str]) -> dict[str, int]:
    """The set-up may bring more of them, so this is asked again for each line."""
    joined = [foe for foe in fight.roster.values() if foe.id not in others and foe.kind]
    names = dict(zip(roster.names_when_alone([foe.kind for foe in joined]), (foe.id for foe in joined), strict=True))
    return names | {f"{name} 1": who for name, who in names.items() if could_have_come[name] > 1}


def _for_those_who_came(
    language: Language, fight: Fight, line: SetUp | PreparedCue, aliases: Aliases, stayed_away: Aliases
) -> SetUp | PreparedCue:
    """Only the grammar can tell whether `damage Rat 3` names a third rat. From a list, the absent are dropped."""
    about, words = (line.about, line.words) if isinstance(line, SetUp) else (line.who, line.do)
    if about.casefold() in map(str.casefold, stayed_away):
        raise Absent("Not that many came.")
    if not (mentions := cues.mentions_in(words, stayed_away)):
        return line
    shorter = words
    for start, end in ((mention.start, mention.end) for mention in reversed(mentions)):
        before, after = shorter[:start].rstrip(), shorter[end:].lstrip()
        if before.endswith(",") or after.startswith(","):
            shorter = f"{before[:-1]} {after}" if before.endswith(",") else f"{before} {after[1:]}"
    for text in (shorter.strip(), words):
        reworded = replace(line, words=text) if isinstance(line, SetUp) else replace(line, do=text)
        with suppress(Refused):
            command = str(reworded) if isinstance(line, SetUp) else text
            cue_verbs.step_parser(language, command, fight, {**aliases, **stayed_away}).parse()
            return reworded
    raise Absent("Not that many came.")


def set_up(language: Language, play: Play, line: SetUp, aliases: Aliases) -> Aliases:
    """Gives any name that later lines know someone by, even if it was taken and they could not have it."""
    if line.verb == "encounter":
        raise Refused("One encounter cannot load another as it is set up. A cue can: round 1 do encounter NAME")
    if line.about in aliases:
        play.emit(e.Noted(line.words, aliases[line.about]))
    else:
        command = cue_verbs.step_parser(language, str(line), play.fight, aliases).parse()
        if line.verb == "rename" and _is_anothers(play.fight, **command.arguments):
            play.emit(e.Noted(f"Left out: {line}. Someone here has that name already."))
        else:
            command.call(command.verb.run, play)
        if line.verb == "rename":
            return {command.arguments["name"]: command.arguments["who"].id}
    return {}


def _is_anothers(fight: Fight, who: Combatant, name: str) -> bool:
    return any(other.id != who.id and other.name.casefold() == name.casefold() for other in fight.present())


def _encounter(library: Library, language: Language, play: Play, name: str) -> None:
    encounter = play.consult(f"encounter {name.casefold()}", Encounter, partial(find_encounter, library, name))
    if play.fight.phase == "setup" and not play.fight.present("foes"):
        play.title = encounter.name
    load_encounter(library, language, play, encounter)


def _preview_encounter(library: Library, _: Fight, name: str) -> str:
    found = find_encounter(library, name)
    return f"Adds {found.name}: {found.foes_in_words}."


def party(library: Library, play: Play, file: str) -> None:
    from pf_tracker.campaign.party_file import load_party

    place: object = file

    def read() -> Table:
        nonlocal place
        with at(place := _party_file(library, file)):
            return read_toml(place)

    table = play.consult(f"party {file}", dict[str, Any], read)
    with at(place):
        load_party(library.game, play, dict(table))


def _party_file(library: Library, file: str) -> Path:
    """The file as given, or by its bare name, or in the campaign's folder, or in its content."""
    path, known = user_path(file), library.party_files()
    places = (path, known.get(slug(file.removesuffix(".toml"))), library.folder.parent / path, library.folder / path)
    if not (found := next((place for place in places if place and place.is_file()), None)):
        raise with_trouble(library, unknown("party file", file, known))
    return found


def _suggest_monsters(library: Library, typed: str) -> Mapping[str, str]:
    monsters = library.monsters
    found = search(typed, [block.name for block in monsters])
    extras = library.extras - {block.name for block in [library.monster(typed)] if block}
    found = sorted(found, key=lambda index: monsters[index].name in extras)[:_SUGGESTED]
    return {monsters[index].name: one_line(library.game, monsters[index]) for index in found}


def _add_verb(library: Library, language: Language) -> Verb:
    return Verb(
        "add",
        "Add foes, or with side=party a pet or ally; `add pack NAME` rolls how many",
        lambda play, **arguments: add(library, language, play, Foes(**arguments)),
        (
            Amount("count", optional=True),
            Text("monster", partial(_suggest_monsters, library)),
            Pairs("values", lambda *_: add_fields(library), optional=True),
        ),
        key="m",
        preview=lambda fight, **arguments: describe_foes(library, fight, Foes(**arguments)),
        between_fights=False,
    )


def content_verbs(library: Library, language: Language) -> list[Verb]:
    def encounters(_: str) -> Mapping[str, str]:
        return {encounter.name: encounter.foes_in_words for encounter in library.encounters.values()}

    def parties(_: str) -> Mapping[str, str]:
        return dict.fromkeys(library.party_files(), "")

    return [
        _add_verb(library, language),
        Verb(
            "become",
            "Give a monster another stat block: a second phase, or a new shape",
            partial(become, library),
            (Who("who", MONSTERS), Text("monster", partial(_suggest_monsters, library))),
            preview=partial(_preview_become, library),
        ),
        Verb(
            "encounter",
            "Load a prepared encounter",
            partial(_encounter, library, language),
            (Text("name", encounters),),
            key="M",
            preview=partial(_preview_encounter, library),
            in_encounter=False,
        ),
        Verb(
            "party",
            "Load a party from a TOML file; `party sample` loads the sample",
            partial(party, library),
            (Text("file", parties),),
            in_encounter=False,
        ),
    ]

"""The commands that write cues and take them."""

from contextlib import suppress
from functools import partial

from attrs import evolve as replace

from pf_tracker.campaign.encounters import NO_FACES
from pf_tracker.commands.language import intents
from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.grammar import Parser
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.language.names import Absent, Aliases, Names
from pf_tracker.dice import FacesNeeded
from pf_tracker.errors import Refused, at
from pf_tracker.fields import Values
from pf_tracker.fight import cues
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Cue, Fight
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import Number, Option, Text, Verb, Word
from pf_tracker.text import listed


def step_parser(language: Language, line: str, fight: Fight, aliases: Aliases) -> Parser:
    """For a command that the GM wrote beforehand, which may change the fight and nothing else."""
    parser = language.parser(line, fight, aliases)
    if not (parser.verb.step and parser.verb.can_be_prepared):
        raise Refused(f"`{parser.verb.name}` does more than change the fight, so it cannot be prepared.")
    if parser.line.faces:
        raise Refused(NO_FACES)
    return parser


def _aliases(cue: Cue) -> Aliases:
    return cue.names | ({} if cue.who is None else dict.fromkeys(filter(None, ("self", cue.called)), cue.who))


def require_sound(language: Language, fight: Fight, cue: Cue) -> Command | None:
    """Give its command, if it can be read now. A name that nobody has yet is let by: they may have arrived by then."""
    if cue.action == "do":
        with at(cue.text[:60]), suppress(Absent):
            command = step_parser(language, cue.text, fight, _aliases(cue)).parse()
            if command.verb.preview:
                command.call(command.verb.preview, fight)
            return command
    return None


def _names_in(cue: Cue, command: Command | None, fight: Fight) -> dict[str, int]:
    names = dict(_aliases(cue)) if cue.action == "do" else {}
    if command:
        named = [fight[who] for ids in intents.named(command.verb, intents.recorded(command)).values() for who in ids]
        names = {name: each.id for each in named for name in (each.tag, each.name) if name not in names} | {
            name: who for name, who in names.items() if fight[who] in named
        }
    return {name: who for name, who in names.items() if name != "self" and cues.mentions(cue.text, name)}


def when(language: Language, play: Play, cue: str) -> None:
    set_cue(language, play, cues.read_cue(cue), {})


def set_cue(language: Language, play: Play, written: Cue, aliases: Aliases) -> None:
    written = replace(written, names=dict(aliases))
    if cues.watches_someone(written):
        if not written.called:
            raise Refused("Name whom it watches, as in: when Brute below half do flee Brute")
        written = replace(written, who=Names(play.fight, aliases).one(written.called)[0].id)
    names = _names_in(written, require_sound(language, play.fight, written), play.fight)
    play.emit(e.CueSet(replace(written, id=play.new_id(), names=names)))


def take(language: Language, play: Play, how: str = "", id: int | None = None) -> None:
    fight = play.fight
    if id not in (fight.cues if how == "drop" else fight.due):
        waiting = listed(f"{describe(fight, cue)} (id={cue.id})" for cue in fight.cues.values())
        raise Refused(
            "No such cue is due." * bool(id) or "No cue is due." + (f" Waiting: {waiting}." if waiting else "")
        )
    cue = fight.cues[id or 0]
    play.emit(e.CueClosed(cue.id, cue.text, taken=not how, withdrawn=how == "drop"))
    if cue.action == "do" and not how:
        try:
            command = step_parser(language, cue.text, fight, _aliases(cue)).parse()
            command.call(command.verb.run, play)
        except FacesNeeded:
            raise
        except Refused as refusal:
            raise Refused(f"{cue.text[:60]}: {refusal} `cue skip id={cue.id}` lets it pass.") from None


def _the_longest_due(fight: Fight, given: Values) -> Values:
    return {"id": fight.due[0]} if fight.due and "id" not in given else {}


def describe(fight: Fight, cue: Cue) -> str:
    """As `when` takes it."""
    return f"{cues.moment_text(cue, '' if cue.who is None else fight[cue.who].name)} {cue.action} {cue.text}"


def due_options(fight: Fight) -> list[Option]:
    """Each cue that is due, the one that has waited longest first. Its note is its moment."""

    def option(cue: Cue) -> Option:
        name = "" if cue.who is None else fight[cue.who].name
        now_called = {old: fight[who].name for old, who in cue.names.items() if who in fight.roster}
        text = cues.renamed(cue.text, now_called | ({"self": name} if name else {}))
        return Option(text, f"cue id={cue.id}", cues.moment_text(cue, name))

    return [option(fight.cues[due]) for due in fight.due]


def cue_verbs(language: Language) -> list[Verb]:
    how = Word("how", {"skip": "let it pass", "drop": "forget it, due or not"}, optional=True)
    return [
        Verb("when", "Write a cue: round N, each round, WHO below half, WHO down or half down; then do or say",
             partial(when, language), (Text("cue", verbatim=True, keeps_quotes=True),), between_fights=False),
        Verb("cue", "Take the cue that has been due longest, or skip it", partial(take, language),
             (how, Number("id", optional=True, keyed=True)), key="g", instant=True, resolve=_the_longest_due,
             can_be_prepared=False),
    ]  # fmt: skip

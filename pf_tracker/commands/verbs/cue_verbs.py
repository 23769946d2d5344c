"""The commands that write cues and take them."""

from contextlib import suppress
from functools import partial

from attrs import evolve as replace

from pf_tracker.campaign.encounters import NO_FACES
from pf_tracker.commands.language.grammar import Parser
from pf_tracker.commands.language.language import Language
from pf_tracker.commands.language.names import Absent, Aliases, Names
from pf_tracker.dice import FacesNeeded, first_ask
from pf_tracker.errors import Refused, at
from pf_tracker.fields import Values
from pf_tracker.fight import cues
from pf_tracker.fight import events as e
from pf_tracker.fight.cues import Cue
from pf_tracker.fight.model import Fight
from pf_tracker.game.play import Play
from pf_tracker.game.precedent import cue_kind
from pf_tracker.game.verbs import Number, Option, Text, Verb, Word
from pf_tracker.text import listed
from pf_tracker.views.cues import cue_moment, cue_text, cue_words


def step_parser(language: Language, line: str, fight: Fight, aliases: Aliases) -> Parser:
    """For a command that the GM wrote beforehand, which may change the fight and nothing else.

    It may meet other people than it was written for, so a name in quotes is a whole name.
    """
    parser = language.parser(line, fight, aliases)
    if not (parser.verb.step and parser.verb.can_be_prepared):
        raise Refused(f"`{parser.verb.name}` does more than change the fight, so it cannot be prepared.")
    if parser.gives_dice:
        raise Refused(NO_FACES)
    parser.names.whole = line.split('"')[1::2]
    return parser


def _aliases(cue: Cue) -> Aliases:
    """Whom the names in its text meant when it was written."""
    names = {cue.text[mention.start : mention.end].replace('"', ""): mention.who for mention in cue.mentions}
    names |= {} if cue.who is None else dict.fromkeys(filter(None, ("self", cue.called)), cue.who)
    return {" ".join(name.split()): who for name, who in names.items()}


def require_sound(language: Language, fight: Fight, cue: Cue, aliases: Aliases | None = None) -> Parser | None:
    """Give its command's parser, if it can be read now. It may name someone who is yet to arrive."""
    if cue.action == "do":
        with at(cue.text[:60]), suppress(Absent):
            parser = step_parser(language, cue.text, fight, {**(aliases or {}), **_aliases(cue)})
            command = parser.parse()
            if command.verb.preview:
                command.call(command.verb.preview, fight)
            return parser
    return None


def when(language: Language, play: Play, cue: str) -> None:
    match play.precedent.written:
        case [e.CueSet(before)]:
            here = [mention.who in play.fight.roster for mention in before.mentions]
            if before.who not in (None, *play.fight.roster) or (here and not any(here)):
                raise Refused("Whoever it names is not in the fight at that point.")
            play.emit(e.CueSet(replace(before, id=play.new_id(cue_kind(before)))))
        case _:
            set_cue(language, play, cues.read_cue(cue), {})


def set_cue(language: Language, play: Play, written: Cue, aliases: Aliases) -> None:
    if cues.watches_someone(written):
        if not written.called:
            raise Refused("Name whom it watches, as in: when Brute below half do flee Brute")
        written = replace(written, who=Names(play.fight, aliases).one(written.called)[0].id)
    written = replace(written, aside_mentions=cues.mentions_in(written.aside, _aliases(written)))
    if parser := require_sound(language, play.fight, written, aliases):
        written = replace(written, text=parser.line.source.strip(), mentions=parser.mentions())
    else:
        names = {**(aliases if written.action == "do" else {}), **_aliases(written)}
        written = replace(written, mentions=cues.mentions_in(written.text, names))
    play.emit(e.CueSet(replace(written, id=play.new_id(cue_kind(written)))))


def take(language: Language, play: Play, how: str = "", id: int | None = None) -> None:
    fight = play.fight
    if id not in (fight.cues if how == "drop" else fight.due):
        in_force = [cue for cue in fight.cues.values() if fight.phase != "ended" or cue.id in fight.due]
        waiting = listed(f"{describe(fight, cue)} (id={cue.id})" for cue in in_force)
        lapsed = f" Those not taken before the {fight.fight_or_scene} ended have lapsed, unless you `undo` its end."
        raise Refused(
            ("No such cue is " + ("written." if how == "drop" else "due.") if id else "No cue is due.")
            + (f" Waiting: {waiting}." if waiting else "")
            + (lapsed if len(in_force) < len(fight.cues) else "")
        )
    cue = fight.cues[id or 0]
    play.emit(e.CueClosed(cue.id, cue_words(fight, cue), taken=not how, withdrawn=how == "drop"))
    if cue.action == "do" and not how:
        try:
            _carry_out(language, play, cue)
        except FacesNeeded:
            raise
        except Refused as refusal:
            raise cannot_be_taken(fight, cue, refusal) from None


def cannot_be_taken(fight: Fight, cue: Cue, refusal: Refused) -> Refused:
    return Refused(f"{cue_text(fight, cue)[:60]}: {refusal} `cue skip id={cue.id}` lets it pass.")


def obstacle(language: Language, fight: Fight, cue: Cue) -> str:
    """Why its command would be refused now, as when whoever was to flee has fallen. Empty if it would not be."""
    try:
        if cue.action == "do":
            first_ask(lambda dice: _carry_out(language, Play(language.game.rules, fight, dice), cue))
    except Refused as refusal:
        return refusal.reason
    return ""


def _carry_out(language: Language, play: Play, cue: Cue) -> None:
    command = step_parser(language, cue.text, play.fight, _aliases(cue)).parse()
    command.call(command.verb.run, play)


def _the_longest_due(fight: Fight, given: Values) -> Values:
    return {"id": fight.due[0]} if fight.due and "id" not in given else {}


def describe(fight: Fight, cue: Cue) -> str:
    return f"{cue_moment(fight, cue)}: {cue_words(fight, cue)}"


def due_options(fight: Fight) -> list[Option]:
    """Each cue that is due, the one that has waited longest first. Its note is its moment."""
    due = (fight.cues[id] for id in fight.due)
    return [Option(cue_words(fight, cue), f"cue id={cue.id}", cue_moment(fight, cue)) for cue in due]


def cue_verbs(language: Language) -> list[Verb]:
    how = Word("how", {"skip": "let it pass", "drop": "forget it, due or not"}, optional=True)
    return [
        Verb("when", "Write a cue: round N, each round, WHO below half, WHO down, first or half down; then say or do",
             partial(when, language), (Text("cue", verbatim=True, keeps_quotes=True),), between_fights=False),
        Verb("cue", "Take the cue that has been due longest, or skip it", partial(take, language),
             (how, Number("id", optional=True, keyed=True)), key="g", instant=True, resolve=_the_longest_due,
             can_be_prepared=False),
    ]  # fmt: skip

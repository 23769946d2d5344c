"""The commands for turns, and for the GM's own hand in a fight, in every game."""

from collections.abc import Mapping, Sequence
from functools import partial

from pf_tracker.commands.language.names import Names
from pf_tracker.commands.verbs.action_verbs import action_verbs
from pf_tracker.errors import Refused
from pf_tracker.fields import read_fields
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight, id_of
from pf_tracker.game import editing, roster, turns
from pf_tracker.game.play import Place, Play
from pf_tracker.game.ruleset import Game
from pf_tracker.game.verbs import PARTY, Number, Pairs, Text, Verb, Who, Word
from pf_tracker.storage.header import new_id
from pf_tracker.text import as_name, did_you_mean, slug, unknown
from pf_tracker.views.cues import cue_words

Many = Sequence[Combatant]

_WHO, _SEVERAL = Who("who"), Who("who", many=True)


def _end(play: Play) -> None:
    fight = play.fight
    untaken = [cue_words(fight, cue) for cue in map(fight.cues.__getitem__, fight.due) if cue.action != "say"]
    turns.end(play)
    for words in untaken:
        play.tell(None, f"A cue was left untaken: {words}", secret=True)


def next_pin(play: Play) -> str:
    """A step that is decided again keeps the id that its pin had."""
    return play.precedent.pins.popleft() if play.precedent.pins else new_id()


def note(play: Play, text: str) -> None:
    bearers = (
        member.name for member in play.fight.present() if text.casefold().startswith(f"{member.name}:".casefold())
    )
    name = text[: len(max(bearers, key=len, default=text.partition(":")[0]))]
    colon, rest = text[len(name) : len(name) + 1], text[len(name) + 1 :]
    about = Names(play.fight, play.precedent.names).by_whole_words(name) if colon and rest.strip() else None
    is_pinned = name.strip().casefold() == "party" and bool(rest.strip())
    match play.precedent.written:
        case [e.Noted(words, int(who))] if words == rest.strip():
            if who not in play.fight.order:
                raise Refused("Whoever it is about is not in the fight at that point.")
            about = play.fight[who]
        case [e.Noted(words, None)] if words == text:
            about, is_pinned = None, False
    said = rest.strip() if about or is_pinned else text
    pin = next_pin(play) if is_pinned and not about else ""
    first_words = "" if play.precedent.first_words == said else play.precedent.first_words
    former_pin = play.precedent.pins[0] if play.precedent.first_words and play.precedent.pins and not pin else ""
    play.emit(e.Noted(said, id_of(about), pin=pin, first_words=first_words, former_pin=former_pin))


def initiative(play: Play, who: Many = ()) -> None:
    if play.fight.phase != "running":
        raise Refused("Initiative can be rolled again only while the fight is running.")
    turns.roll_again(play, who or play.fight.present())


def band(play: Play, who: Many, band: str) -> None:
    for combatant in who:
        turns.seat(play, combatant, Place(band, combatant.initiative))


def move(play: Play, who: Combatant, where: str, other: Combatant | None = None) -> None:
    """Moving past the edge of a band joins the neighbour's band."""
    if (where in ("before", "after")) != (other is not None):
        raise Refused(f"`move {where}` takes no second name." if other else f"Name who {who.name} is to go {where}.")
    others = [combatant for combatant in play.fight.in_order() if combatant.id != who.id]
    neighbour = other or _neighbour(play.fight, who, where)
    if who.benched or neighbour is None or neighbour not in others:
        raise Refused(f"{who.name} cannot move {where}{f' {other.name}' if other else ''}.")
    index = others.index(neighbour) + (1 if where in ("down", "last", "after") else 0)
    follower = others[index].id if index < len(others) else None
    band = who.band if play.fight.phase == "setup" else neighbour.band
    play.emit(e.Placed(who.id, band, who.initiative, follower, by_hand=True))


def _neighbour(fight: Fight, who: Combatant, where: str) -> Combatant | None:
    """Who they pass on going up or down, or to the first or last place in their band."""
    order = list(fight.in_order())
    if where in ("up", "first"):
        order.reverse()
    beyond = order[order.index(who) + 1 :] if who in order else []
    if where in ("first", "last"):
        beyond = [combatant for combatant in reversed(beyond) if combatant.band == who.band]
    return beyond[0] if beyond else None


def revive(play: Play, who: Combatant, hp: int | None = None) -> None:
    if who.up:
        raise Refused(f"{who.name} is up already.")
    editing.assign(play, who, {"status": "up", "hp": min(who.max_hp, hp or who.hp or 1)})
    for part in roster.with_parts(play.fight, [who]):
        if part.has_withdrawn:
            play.change(part, status="up")


def house(play: Play, values: Mapping[str, str]) -> None:
    for name, value in read_fields(play.rules.settings, values, complete=False).items():
        play.emit(e.SettingChanged(name, value))


def pc(play: Play, name: str, class_: str = "", values: Mapping[str, str] | None = None) -> None:
    fields, given = play.rules.sheets.character_fields(), dict(values or {})
    if fields[0].kind == "choice" and fields[0].name not in given:
        last_word = slug(name.partition(" ")[2].rpartition(" ")[2])
        if not class_ and last_word not in fields[0].choices and did_you_mean(last_word, fields[0].choices):
            raise unknown(fields[0].name, last_word, fields[0].choices)
        given |= {fields[0].name: class_} if class_ else {}
    elif class_:
        name = f"{name} {class_}"
    roster.join(play, play.rules.sheets.character(play, as_name(name), read_fields(fields, given)))


def hide(play: Play, who: Many, hidden: bool = True) -> None:
    """A body takes its parts with it."""
    for combatant in roster.with_parts(play.fight, who):
        play.change(combatant, hidden=hidden)


def fight_verbs(game: Game) -> list[Verb]:
    return [*action_verbs(game), *_turn_verbs(game), *_gm_verbs(game)]


def _turn_verbs(game: Game) -> list[Verb]:
    band = "band" if game.rules.bands else "side"
    return [
        Verb("start", "Roll initiative and begin", turns.start,
             (Who("surprised", many=True, optional=True, keyed=True),), key="s", instant=True, between_fights=False),
        Verb("next", "End this turn and begin the next", turns.next_turn, key="n", instant=True,
             passes_turn=True, for_players="on their turn"),
        Verb("skip", f"End the turns of the whole acting {band}", turns.finish_band, key="N", instant=True,
             passes_turn=True),
        Verb("delay", "Put this turn off until the others have had theirs", turns.delay,
             (Who("who", optional=True, acting=True),), key="y", instant=True, for_players="on their turn"),
        Verb("turn", "Give the turn to someone; next comes back to anyone still to act",
             lambda play, who: turns.give_turn(play, who), (_WHO,), key="t"),
        Verb("end", "End the fight, with any checks and wear", _end, key="E", instant=True,
             in_encounter=False, between_fights=False),
    ]  # fmt: skip


def _gm_verbs(game: Game) -> list[Verb]:
    def classes(*_: object) -> Mapping[str, str]:
        first = game.sheets.character_fields()[0]
        return dict.fromkeys(first.choices if first.kind == "choice" else (), "")

    character = Who("who", PARTY)
    places = dict.fromkeys(("up", "down", "first", "last", "before", "after"), "")
    verbs = [
        Verb("note", "Add a note for the GM's eyes; start with `Name:` or `party:` to pin it", note,
             (Text("text", verbatim=True),), key="w"),
        Verb("pc", "Add a character", pc,
             (Text("name"), Word("class", classes, optional=True),
              Pairs("values", lambda *_: game.sheets.character_fields(), optional=True))),
        Verb("set", "Set any value; with + or -, change it", lambda play, who, values: editing.edit(play, who, values),
             (_WHO, Pairs("values", lambda _, given: editing.editable_fields(game.sheets, given["who"])))),
        Verb("rename", "Rename someone", lambda play, who, name: editing.edit(play, who, {"name": name}),
             (_WHO, Text("name"))),
        Verb("remove", "Take someone out of the fight for good", lambda play, who: roster.remove(play, who),
             (_SEVERAL,), key="delete"),
        Verb("side", "Charm someone or win them over, to fight for the foes or the party",
             lambda play, who, side: roster.change_side(play, who, side),
             (_SEVERAL, Word("side", {"party": "as an ally", "foes": "against the party"}))),
        Verb("flee", "Run from the fight; `flee party` is a retreat",
             lambda play, who: roster.withdraw(play, who, "fled"), (_SEVERAL,)),
        Verb("surrender", "Give up the fight; `surrender foes` wins it",
             lambda play, who: roster.withdraw(play, who, "surrendered"), (_SEVERAL,)),
        Verb("revive", "Bring back anyone who is no longer up", revive, (_WHO, Number("hp", low=1, optional=True))),
        Verb("hide", "Keep someone off the players' view", hide, (_SEVERAL,)),
        Verb("reveal", "Show someone on the players' view", partial(hide, hidden=False), (_SEVERAL,)),
        Verb("bench", "Have someone sit out; they stay in the party",
             lambda play, who: roster.bench(play, who, True), (character,)),
        Verb("unbench", "Bring someone back in", lambda play, who: roster.bench(play, who, False), (character,)),
        Verb("move", "Move someone in the order", move, (_WHO, Word("where", places), Who("other", optional=True))),
        Verb("initiative", "Roll initiative again, for everyone or for some", initiative,
             (Who("who", many=True, optional=True),)),
        Verb("house", "Change a house setting, for this fight and new ones", house,
             (Pairs("values", lambda *_: game.rules.settings),), can_be_prepared=False),
    ]  # fmt: skip
    if game.rules.bands:
        verbs.append(Verb("band", "Put someone in another band", band, (_SEVERAL, Word("band", game.rules.bands))))
    return verbs

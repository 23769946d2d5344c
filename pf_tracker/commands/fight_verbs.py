"""The commands that every game has, and that act on the fight alone."""

from collections.abc import Mapping, Sequence
from functools import partial

from pf_tracker.commands.names import Names
from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight import editing, roster, turns
from pf_tracker.fight import events as e
from pf_tracker.fight.fields import Values, read_fields
from pf_tracker.fight.game import Game, Place
from pf_tracker.fight.model import Combatant, Fight, opposite
from pf_tracker.fight.play import Play
from pf_tracker.fight.verbs import Amount, Choices, Number, Pairs, Text, Verb, Who, Word
from pf_tracker.text import as_name, did_you_mean, listed, slug, title, unknown

Many = Sequence[Combatant]

_WHO, _SEVERAL, _TARGETS = Who("who"), Who("who", many=True), Who("target", many=True)


def attack(play: Play, actor: Combatant, target: Many, words: tuple[str, ...] = ()) -> None:
    if not actor.up:
        raise Refused(f"{actor.name} is {actor.status} and cannot attack.")
    _require_opponents(actor, target)
    play.game.attack(play, actor, target, words)


def _require_opponents(actor: Combatant, targets: Many) -> None:
    if allies := [each.name for each in targets if each.side == actor.side]:
        raise Refused(f"{actor.name} is on the same side as {listed(allies)}. `damage` hurts anyone.")


def pack(play: Play, member: Combatant, target: Many, words: tuple[str, ...] = ()) -> None:
    """They share out the targets in turn, and leave one who has fallen."""
    if member.side != "foes":
        raise Refused(f"{member.name} is not one of a pack. Name a foe first.")
    members = [each for each in play.fight.standing("foes") if each.kind == member.kind and play.game.can_act(each)]
    for index, each in enumerate(turns.act_together(play, members) or [member]):
        standing = [one for one in map(play.now, target) if one.up]
        if index and not standing:
            return
        victim = standing[index % len(standing)] if standing else target[0]
        attack(play, play.now(each), [victim], words)


def damage(
    play: Play, target: Many, amount: Expression, words: tuple[str, ...] = (), by: Combatant | None = None
) -> None:
    """It is put down to whoever is acting, if they are on the other side."""
    acting = play.fight.acting
    if by is None and acting and all(each.side == opposite(acting.side) for each in target):
        by = acting
    blow = play.blow(amount, "", by, pierce="pierce" in words)
    for each in target:
        play.game.harm(play, each, blow)


def heal(play: Play, target: Many, amount: Expression) -> None:
    for each in target:
        play.heal(each, amount)


def condition(play: Play, target: Many, name: str, rounds: int | None = None, by: Combatant | None = None) -> None:
    for each in target:
        play.game.afflict(play, each, name, rounds, by)


def clear(play: Play, target: Many, name: str) -> None:
    for each in target:
        play.game.require_liftable(each, name)
        play.game.lift(play, each, name)


def use(play: Play, who: Combatant, thing: str, whom: Combatant | None = None) -> None:
    """A reaction that is on offer never gets here: it amends the last step instead."""
    if thing not in (uses := play.game.uses(play.fight, who)):
        raise Refused(f"{title(thing)} must directly follow the roll that it amends.")
    if whom is not None:
        raise Refused(f"{title(thing)} cannot be used for {whom.name} now. Name the one who uses or takes it first.")
    uses[thing].run(play, who)


def roll(play: Play, dice: Expression) -> None:
    if not dice.dice:
        raise Refused("Name some dice, such as 2d6+1.")
    play.throw(dice, "")


def note(play: Play, text: str) -> None:
    name, colon, rest = text.partition(":")
    about = Names(play.fight).exactly(name) if colon and rest.strip() else None
    play.emit(e.Noted(rest.strip(), about.id) if about else e.Noted(text))


def initiative(play: Play, who: Many = ()) -> None:
    if play.fight.phase != "running":
        raise Refused("Initiative can be rolled again only while the fight is running.")
    turns.roll_initiative(play, who or play.fight.present())


def band(play: Play, who: Many, band: str) -> None:
    for each in who:
        turns.seat(play, each, Place(band, each.initiative))


def move(play: Play, who: Combatant, where: str, other: Combatant | None = None) -> None:
    """Moving past the edge of a band joins the neighbour's band."""
    if (where in ("before", "after")) != (other is not None):
        raise Refused(f"`move {where}` takes no second name." if other else f"Name who {who.name} is to go {where}.")
    others = [each for each in play.fight.in_order() if each.id != who.id]
    neighbour = other or _neighbour(play.fight, who, where)
    if who.benched or neighbour is None or neighbour not in others:
        raise Refused(f"{who.name} cannot move {where}{f' {other.name}' if other else ''}.")
    index = others.index(neighbour) + (1 if where in ("down", "last", "after") else 0)
    follower = others[index].id if index < len(others) else None
    band = who.band if play.fight.phase == "setup" else neighbour.band
    play.emit(e.Placed(who.id, band, who.initiative, follower))


def _neighbour(fight: Fight, who: Combatant, where: str) -> Combatant | None:
    """Who they pass on going up or down, or to the first or last place in their band."""
    order = list(fight.in_order())
    if where in ("up", "first"):
        order.reverse()
    beyond = order[order.index(who) + 1 :] if who in order else []
    if where in ("first", "last"):
        beyond = [each for each in reversed(beyond) if each.band == who.band]
    return beyond[0] if beyond else None


def revive(play: Play, who: Combatant, hp: int | None = None) -> None:
    if who.up:
        raise Refused(f"{who.name} is up already.")
    editing.edit(play, who, {"status": "up", "hp": min(who.max_hp, hp or who.hp or 1)})


def house(play: Play, values: Mapping[str, str]) -> None:
    for name, value in read_fields(play.game.settings, values, complete=False).items():
        play.emit(e.SettingChanged(name, value))


def pc(play: Play, name: str, class_: str = "", values: Mapping[str, str] | None = None) -> None:
    fields, given = play.game.character_fields(), dict(values or {})
    if fields[0].kind == "choice" and fields[0].name not in given:
        last_word = slug(name.partition(" ")[2].rpartition(" ")[2])
        if not class_ and last_word not in fields[0].choices and did_you_mean(last_word, fields[0].choices):
            raise unknown(fields[0].name, last_word, fields[0].choices)
        given |= {fields[0].name: class_} if class_ else {}
    elif class_:
        name = f"{name} {class_}"
    roster.join(play, play.game.character(play, as_name(name), read_fields(fields, given)))


def hide(play: Play, who: Many, hidden: bool = True) -> None:
    """A body takes its parts with it."""
    named = {each.id for each in who}
    for each in play.fight.present():
        if each.id in named or each.part_of in named:
            play.change(each, hidden=hidden)


def flee(play: Play, who: Many) -> None:
    for each in who:
        if not each.up:
            raise Refused(f"{each.name} is {each.status} and cannot flee.")
    for each in who:
        play.set_status(each, "fled")


def fight_verbs(game: Game, offered: Choices) -> list[Verb]:
    """`offered` gives the reactions that a combatant could take now."""
    return [*_action_verbs(game, offered), *_turn_verbs(), *_gm_verbs(game)]


def _action_verbs(game: Game, offered: Choices) -> list[Verb]:
    def attack_words(fight: Fight, given: Values) -> Mapping[str, str]:
        actor = given.get("actor") or given["member"]
        _require_opponents(actor, given["target"])
        return game.attack_words(fight, actor, given["target"][0])

    def things(fight: Fight, given: Values) -> Mapping[str, str]:
        uses = sorted(game.uses(fight, given["who"]).items(), key=lambda each: not each[1].on_menu)
        return {**offered(fight, given), **{name: each.hint for name, each in uses}}

    def borne(_: Fight, given: Values) -> Mapping[str, str]:
        return {each.name: "" for target in given["target"] for each in target.conditions}

    words = Word("words", attack_words, many=True, optional=True)
    pierce = Word("words", {"pierce": f"ignore {game.armor_name}"}, many=True, optional=True)
    by = Who("by", optional=True, keyed=True)
    return [
        Verb("attack", "Attack by the rules; a foe's attack is its target's defense roll", attack,
             (Who("actor", acting=True, optional=True), _TARGETS, words), key="a"),
        Verb("damage", f"Deal damage, less {game.armor_name} unless it pierces", damage,
             (_TARGETS, Amount("amount"), pierce, by), key="d"),
        Verb("heal", "Restore HP", heal, (_TARGETS, Amount("amount")), key="h"),
        Verb("condition", "Apply a condition, for some rounds or until cleared", condition,
             (_TARGETS, Word("name", lambda *_: game.conditions(), free=True),
              Number("rounds", low=1, optional=True), by), key="c"),
        Verb("clear", "Remove a condition", clear, (_TARGETS, Word("name", borne)), key="x"),
        Verb("use", "Use a talent, item or reaction", use, (_WHO, Word("thing", things), Who("whom", optional=True))),
        Verb("pack", "Have a whole pack attack; typed faces are the players' only", pack,
             (Who("member", acting=True, optional=True), _TARGETS, words), key="p", players_dice=True),
    ]  # fmt: skip


def _turn_verbs() -> list[Verb]:
    return [
        Verb("start", "Roll initiative and begin", turns.start, key="s", instant=True),
        Verb("next", "End this turn and begin the next", turns.next_turn, key="n", instant=True),
        Verb("skip", "End the turns of the whole acting band", turns.finish_band, key="N", instant=True),
        Verb("turn", "Give the turn to someone; next comes back to anyone still to act",
             lambda play, who: turns.give_turn(play, who), (_WHO,), key="t"),
        Verb("end", "End the fight, with its checks and wear", turns.end, key="E", instant=True),
    ]  # fmt: skip


def _gm_verbs(game: Game) -> list[Verb]:
    def classes(*_: object) -> Mapping[str, str]:
        first = game.character_fields()[0]
        return dict.fromkeys(first.choices if first.kind == "choice" else (), "")

    character = Who("who", "party")
    places = dict.fromkeys(("up", "down", "first", "last", "before", "after"), "")
    verbs = [
        Verb("roll", "Roll any dice", roll, (Amount("dice", signed=True),), key="r"),
        Verb("note", "Add a note for the GM's eyes; start with `Name:` to pin it to someone", note,
             (Text("text", verbatim=True),), key="w"),
        Verb("pc", "Add a character", pc,
             (Text("name"), Word("class", classes, optional=True),
              Pairs("values", lambda *_: game.character_fields(), optional=True))),
        Verb("set", "Set any value", lambda play, who, values: editing.edit(play, who, values),
             (_WHO, Pairs("values", lambda _, given: editing.editable_fields(game, given["who"])))),
        Verb("rename", "Rename someone", lambda play, who, name: editing.rename(play, who, name), (_WHO, Text("name"))),
        Verb("remove", "Take someone out of the fight for good", lambda play, who: roster.remove(play, who),
             (_SEVERAL,), key="delete"),
        Verb("flee", "Mark as fled", flee, (_SEVERAL,)),
        Verb("revive", "Bring back someone down, dead or fled", revive, (_WHO, Number("hp", low=1, optional=True))),
        Verb("hide", "Keep someone off the players' view", hide, (_SEVERAL,)),
        Verb("reveal", "Show someone on the players' view", partial(hide, hidden=False), (_SEVERAL,)),
        Verb("bench", "Have a character sit out; they stay in the party",
             lambda play, who: roster.bench(play, who, True), (character,)),
        Verb("unbench", "Bring a character back in", lambda play, who: roster.bench(play, who, False), (character,)),
        Verb("move", "Move someone in the order", move, (_WHO, Word("where", places), Who("other", optional=True))),
        Verb("initiative", "Roll initiative again, for everyone or for some", initiative,
             (Who("who", many=True, optional=True),)),
        Verb("house", "Change a house setting, for this fight and new ones", house,
             (Pairs("values", lambda *_: game.settings),)),
    ]  # fmt: skip
    if game.bands:
        verbs.append(Verb("band", "Put someone in another band", band, (_SEVERAL, Word("band", game.bands))))
    return verbs

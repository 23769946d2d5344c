"""The commands for what combatants do to each other, in every game."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fields import Values
from pf_tracker.fight.model import Combatant, Condition, Fight, id_of
from pf_tracker.game import clock, conditions, harm, routines, turns
from pf_tracker.game.abilities import damage_types_named
from pf_tracker.game.check import PLAIN_DAMAGE, Danger
from pf_tracker.game.play import Play, Rules
from pf_tracker.game.ruleset import Game
from pf_tracker.game.rulings import BLOWS
from pf_tracker.game.verbs import BLOW_WORDS, EDGE_WORDS, Amount, Number, Verb, Who, Word
from pf_tracker.monsters.stat_blocks import MAGIC, ROLLS, StatBlock, block_of
from pf_tracker.monsters.vocabulary import damage_type
from pf_tracker.text import listed, slug, title

Many = Sequence[Combatant]
Words = tuple[str, ...]

_DAMAGE_WORDS = {"half": "half of it", "crit": "a critical hit"}
_CONDITION_WORDS = {
    "hindered": "they attack and defend worse",
    "helped": "they attack and defend better",
    "once": "for one roll",
    "adv": "the player's attack and defense rolls have advantage",
    "dis": "the player's attack and defense rolls have disadvantage",
    "secret": "keep it off the players' view",
    "reminder": "only a label, without its house rule",
    **dict.fromkeys(clock.UNITS, "of game time, in place of rounds"),
}
_DICE_FOR_ROUNDS = "Rounds are a whole number. For damage each turn, write damage={dice}"


def _type_among(words: Words, own: Collection[str], typed: str) -> tuple[Words, str]:
    """The command's own words, and the damage type: whichever word is not one of those."""
    types = [*(word for word in words if word not in own), *filter(None, [damage_type(typed)])]
    if len(set(types)) > 1:
        raise Refused(f"Name one damage type, not {listed(types)}.")
    return tuple(word for word in words if word in own), types[0] if types else ""


def _attack_words(rules: Rules[Any], actor: Combatant, target: Combatant) -> dict[str, str]:
    own = routines.words(actor.sheet) if isinstance(actor.sheet, StatBlock) else {}
    return {**EDGE_WORDS, **own, **rules.attack_words(actor, target), **BLOW_WORDS}


def attack(
    play: Play, actor: Combatant, target: Many, words: Words = (), type: str = "", one_hit: bool = False
) -> None:
    if not actor.up:
        raise Refused(f"{actor.name} {actor.state} and cannot attack.")
    if not (targets := [victim for victim in target if victim.id != actor.id]):
        raise Refused(f"{actor.name} cannot attack themselves.", advice="`damage` hurts anyone.")
    play.require_able(actor)
    if len(targets) < len(target):
        play.tell(actor, "is left out of their own attack.")
    if words or type:
        words, type = _type_among(words, _attack_words(play.rules, actor, targets[0]), type)
    if actor.is_character:
        play.rules.attack(play, actor, targets, words, type)
    else:
        if words and play.precedent.is_as_typed:
            _require_a_use_for(play.rules, actor, targets[0], words)
        if type and play.precedent.is_as_typed:
            _require_damage(block_of(actor), words, type)
        routines.attack(play, actor, targets, words, type, one_hit)


def _require_damage(block: StatBlock, words: Words, type: str) -> None:
    attacks = routines.chosen(block, words)
    if all(
        attack.no_defense and block.damage_of(attack) == Expression() and not (attack.plus or attack.extra)
        for attack in attacks
    ):
        raise Refused(f"The {attacks[0].name} deals no damage, so `{type}` would do nothing.")


def _require_a_use_for(rules: Rules[Any], monster: Combatant, target: Combatant, words: Words) -> None:
    """An attack that has no defense roll cannot use the words for one."""
    attacks = routines.chosen(block_of(monster), words)
    if not all(attack.half or attack.no_defense for attack in attacks):
        return
    for_a_defense = rules.attack_words(monster, target).keys() - rules.words_for_a_save()
    has_a_save = any(attack.save for attack in attacks)
    for word in words:
        if word in for_a_defense or (word in BLOW_WORDS and not has_a_save):
            raise Refused(f"The {attacks[0].name} has no defense roll, so `{word}` would do nothing.")
        if word == "crit":
            raise Refused(
                f"The {attacks[0].name} has no defense roll, so it cannot be a critical.", advice="Say `hit`."
            )


def pack(play: Play, member: Combatant, target: Many, words: Words = (), type: str = "", one_hit: bool = False) -> None:
    """They share out the targets in turn, and leave one who has fallen."""
    if member.is_character:
        raise Refused(f"{member.name} is not one of a pack. Name a monster first.")
    members = [combatant for combatant in play.fight.standing(member.side) if combatant.kind == member.kind]
    if not any(map(play.rules.is_able, members)):
        play.require_able(member)
    attacks = 0
    for attacker in map(play.now, turns.act_together(play, members)):
        if play.rules.is_able(attacker):
            if victim := _next_victim(play, attacker, list(map(play.now, target)), attacks):
                attack(play, attacker, [victim], words, type, one_hit)
            attacks += 1
        if attacks and not any(play.now(victim).up for victim in target):
            return


def _require_one_hit(given: Values) -> None:
    attacker = given.get("actor") or given["member"]
    if isinstance(attacker.sheet, StatBlock):
        attacks = routines.chosen(attacker.sheet, given.get("words", ()))
        if len(attacks) > 1:
            names = listed(attack.word for attack in attacks)
            raise Refused(f"A total is for one hit, and {attacker.name} makes several attacks. Name one of {names}.")


def _next_victim(play: Play, attacker: Combatant, targets: Many, attacks: int) -> Combatant | None:
    """In a step that is decided again, each goes for whom it did then, or for nobody."""
    standing = [target for target in targets if target.up and target.id != attacker.id]
    if (aim := play.precedent.aims.get(attacker.id)) is None:
        return standing[attacks % len(standing)] if standing else targets[0]
    return next((target for target in targets if target.id == aim and not harm.is_past_harm(play, target)), None)


def damage(
    play: Play,
    target: Many,
    amount: Expression,
    words: Words = (),
    by: Combatant | None = None,
    save: str = "",
    type: str = "",
) -> None:
    """Any saves come first, then one roll of the damage."""
    words, type = _type_among(words, ("pierce", MAGIC, *_DAMAGE_WORDS), type)
    danger = Danger(PLAIN_DAMAGE, by, pierces="pierce" in words)
    saved = [bool(save) and victim.up and play.rules.save(play, play.now(victim), save, danger) for victim in target]
    blow = play.blow(amount, "", by, "pierce" in words, type or MAGIC * (MAGIC in words))
    blow = blow._replace(defended=not save, magic=MAGIC in words)
    if "crit" in words:
        blow = play.rules.critical(play, blow)
    if "half" in words:
        blow = blow.halved()
    for victim, passed in zip(target, saved, strict=True):
        harm.deal(play, victim, blow.halved() if passed else blow)


def _put_down_to_whoever_acts(fight: Fight, given: Values) -> Values:
    """Unless they are on the side of someone whom it hurts."""
    acting = fight.acting
    is_theirs = (
        "by" not in given
        and acting
        and all(fight.known_side(victim) != fight.known_side(acting) for victim in given["target"])
    )
    return {"by": acting} if is_theirs else {}


def heal(play: Play, target: Many, amount: Expression) -> None:
    for victim in target:
        play.heal(victim, amount)


def condition(
    play: Play,
    target: Many,
    name: str,
    rounds: int | None = None,
    words: Words = (),
    by: Combatant | None = None,
    damage: Expression | None = None,
    heal: Expression | None = None,
    save: str = "",
    until: Combatant | None = None,
    type: str = "",
    adv: Words = (),
    dis: Words = (),
) -> None:
    if type and not damage:
        raise Refused("type= is the type of its damage=. Give that too.")
    named = Condition(
        name, rounds, id_of(by), damage=damage, type=slug(type), heal=heal, save=save, until=id_of(until),
        secret="secret" in words, hindered="hindered" in words, helped="helped" in words, once="once" in words,
        adv=_rolls_named("adv", adv, words), dis=_rolls_named("dis", dis, words),
    )  # fmt: skip
    if units := [word for word in words if word in clock.UNITS]:
        if not rounds or len(units) > 1 or until:
            raise Refused(f"Give it one length, such as `2 {units[0]}`.")
        named = clock.lasting(named, rounds, units[0])
    as_reminder = "reminder" in words
    if named.hindered and named.helped:
        raise Refused("Name one of hindered and helped, since they cancel.")
    if named.once and not (named if as_reminder else conditions.with_house_rule(play, named)).touches_rolls:
        raise Refused("once ends it after the first roll that it touches. Add hindered, helped, adv or dis.")
    if as_reminder and name not in play.rules.house_conditions():
        raise Refused(f"reminder leaves out a house rule, and {name} has none.")
    for victim in target:
        play.rules.require_by_hand(victim, name, applying=True)
        conditions.apply_by_hand(play, victim, named, as_reminder)


def _rolls_named(edge: str, rolls: Words, words: Words) -> Words:
    if rolls and edge in words:
        raise Refused(f"Give {edge} or {edge}=, not both.")
    return BLOWS if edge in words else rolls


def clear(play: Play, target: Many, name: str) -> None:
    for victim in target:
        play.rules.require_by_hand(victim, name, applying=False)
        if borne := play.now(victim).named(name):
            play.rules.lift(play, play.now(victim), borne)


def use(play: Play, who: Combatant, thing: str, whom: Combatant | None = None) -> None:
    """A reaction that is on offer never gets here: it amends the last step instead."""
    give = play.rules.uses(who)[thing].give if whom else None
    if whom is None or (give and whom.id == who.id):
        play.use(who, thing)
    elif give:
        give(play, who, whom)
    else:
        raise Refused(
            f"{title(thing)} cannot be used for {whom.name} now.", advice="Name the one who uses or takes it first."
        )


def damage_types(game: Game, fight: Fight, _: Values | None = None) -> dict[str, str]:
    """Those that need no `type=`: the book's, and any that someone here names."""
    blocks = {
        id(combatant.sheet): combatant.sheet for combatant in fight.present() if isinstance(combatant.sheet, StatBlock)
    }
    named = [name for block in blocks.values() for name in damage_types_named(block)]
    return dict.fromkeys([*named, *game.rules.damage_types()], "a damage type")


def action_verbs(game: Game) -> list[Verb]:
    def attack_words(_: Fight, given: Values) -> Mapping[str, str]:
        return _attack_words(game.rules, given.get("actor") or given["member"], given["target"][0])

    def things(_: Fight, given: Values) -> Mapping[str, str]:
        uses = sorted(game.rules.uses(given["who"]).items(), key=lambda usable: not usable[1].on_menu)
        return {name: usable.hint for name, usable in uses}

    def borne(_: Fight, given: Values) -> Mapping[str, str]:
        return {condition.name: "" for target in given["target"] for condition in target.conditions}

    types, armor = partial(damage_types, game), game.presentation.armor_name
    targets, words = Who("target", many=True), Word("words", attack_words, many=True, optional=True, weaker=types)
    damage_words = Word("words", {"pierce": f"ignore {armor}"} | _DAMAGE_WORDS, many=True, optional=True, weaker=types)
    by, type = Who("by", optional=True, keyed=True), Word("type", types, free=True, optional=True, keyed=True)
    save = Word("save", dict.fromkeys(game.sheets.stat_block.scores, ""), optional=True, keyed=True)
    rolls = dict.fromkeys([*ROLLS, *game.sheets.stat_block.scores], "")
    return [
        Verb("attack", "Attack by the rules; a foe's attack is its target's defense roll", attack,
             (Who("actor", acting=True, optional=True), Who("target", many=True, opposes="actor"), words, type),
             key="a", is_action=True, require_one_hit=_require_one_hit, for_players="on their turn or when offered"),
        Verb("damage", f"Deal damage, less {armor} unless it pierces; with save=, each target saves for half", damage,
             (targets, Amount("amount"), damage_words, by, save, type), key="d", resolve=_put_down_to_whoever_acts),
        Verb("heal", "Restore HP", heal, (targets, Amount("amount")), key="h"),
        Verb("condition", "Apply a condition, which may hinder, help, hurt or heal, or end on a save", condition,
             (targets, Word("name", lambda *_: game.presentation.conditions(), free=True),
              Number("rounds", low=1, optional=True, if_dice=_DICE_FOR_ROUNDS),
              Word("words", _CONDITION_WORDS, many=True, optional=True),
              by, Amount("damage", optional=True, keyed=True), Amount("heal", optional=True, keyed=True), save,
              Who("until", optional=True, keyed=True), type,
              *(Word(edge, rolls, many=True, optional=True, keyed=True) for edge in ("adv", "dis"))), key="c"),
        Verb("clear", "Remove a condition", clear, (targets, Word("name", borne)), key="x",
             for_players="on their turn"),
        Verb("use", "Use a talent, item or reaction", use,
             (Who("who"), Word("thing", things), Who("whom", optional=True)),
             for_players="on their turn or when offered"),
        Verb("pack", "Have a whole pack attack; typed faces are the players' only", pack,
             (Who("member", acting=True, optional=True), Who("target", many=True, opposes="member"), words, type),
             key="p", players_dice=True, is_action=True, require_one_hit=_require_one_hit),
    ]  # fmt: skip

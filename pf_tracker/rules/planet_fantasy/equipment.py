"""What follows from the things that someone wears and carries: AP, the load, and the use of supplies."""

from collections.abc import Collection
from functools import partial

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Damaged
from pf_tracker.fight.model import Combatant, Mark
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play
from pf_tracker.rules.planet_fantasy import gear, monsters
from pf_tracker.rules.planet_fantasy.book import book_of
from pf_tracker.rules.planet_fantasy.sheets import Character, sheet_of
from pf_tracker.rules.planet_fantasy.talent import BookAbility, Uses
from pf_tracker.text import slug

AP_BY_HAND = Mark("ap-by-hand", "lasting")
"""How far the GM has moved AP from what the rules give."""
OVERLOADED = Mark("overloaded", "lasting")
"""`encumbered` came from the load, and so goes with it. It is 2 past the most that can be carried."""


def _refuse_worn(play: Play, character: Combatant, label: str) -> None:
    raise Refused(f"{character.name} is wearing the {label} already.")


class Equipment(BookAbility):
    def uses(self, bearer: Combatant) -> Uses:
        book, sheet = self.book, sheet_of(bearer)
        found = [("reload", self.action(bearer, "an action", reload, bearer.has("unloaded")))]
        in_hand, weapons = gear.in_hand(book, sheet), gear.weapons(book, sheet)
        for name, die in bearer.use_dice.items():
            if name in weapons and name != in_hand:
                continue
            if name in book.supplies or (name in book.armor and book.armor[name].worn == "hand"):
                everyday = name in book.supplies and not book.supplies[name].ammunition
                use = partial(gear.use_supply, name=name)
                found.append((name, self.action(bearer, f"Use Die {die}", use, everyday and bool(die.sides))))
        for name in weapons:
            if name != in_hand or name not in bearer.use_dice:
                found.append(
                    (name, self.action(bearer, "switch to it", partial(gear.wield, weapon=name), name != in_hand))
                )
        return [*found, *self._changes(bearer, {name for name, _ in found})]

    def _changes(self, bearer: Combatant, taken: Collection[str]) -> Uses:
        """Another suit, a spare, or a weapon by its name. The best of several that go by one word is meant."""
        book, sheet = self.book, sheet_of(bearer)
        found, suits = {}, gear.suits(book, gear.carried(sheet))
        for word, weapon in gear.weapon_words(book, sheet).items():
            found[word] = self.action(bearer, "switch to it", partial(gear.wield, weapon=weapon.kind), False)
        if len(suits) > 1 or len(sheet.gear) > len(gear.carried(sheet)):
            for thing in gear.spares(book, bearer):
                is_a_suit, word = thing.kind in suits, slug(thing.name) or thing.kind
                word = f"spare-{word}" if word in taken else word
                hint = f"{'put it on' if is_a_suit else 'use it instead'}; Use Die {thing.wear}"
                is_needed = is_a_suit or not bearer.die(thing.kind)
                found[word] = self.action(bearer, hint, partial(gear.take_up, thing=thing), is_needed)
        for kind in gear.armor(book, sheet):
            piece = gear.first(sheet, kind)
            if (word := slug(piece.name) or kind) not in found:
                found[word] = self.action(bearer, "worn already", partial(_refuse_worn, label=piece.label), False)
        return [(word, use) for word, use in found.items() if word not in taken]

    def after_blow(self, play: Play, bearer: Combatant, blow: Blow, damaged: Damaged) -> None:
        for part in blow.parts if damaged.stopped else ():
            if part.stopped and not part.blocked:
                play.mark(bearer, gear.ARMOR_STRUCK)

    def turn_begins(self, play: Play, bearer: Combatant) -> None:
        if bearer.marks:
            gear.roll_marked(play, bearer, gear.DUE)

    def settle(self, play: Play, bearer: Combatant) -> None:
        items, capacity = gear.load(self.book, sheet_of(bearer))
        load, was = (items > capacity) + (items > gear.most(capacity)), bearer.marked(OVERLOADED)
        if not (load or was):
            return
        play.mark(bearer, OVERLOADED, load)
        if load and not bearer.has("encumbered"):
            play.afflict(bearer, "encumbered")
        elif not load:
            play.clear(bearer, "encumbered")
        if load > max(1, was):
            play.tell(bearer, f"has {items} items, and can carry at most {gear.most(capacity)}. Something must go.")


def reload(play: Play, character: Combatant) -> None:
    play.tell(character, "reloads.")
    play.clear(character, "unloaded")


def armor_points(play: Play, combatant: Combatant) -> int:
    """By the rules, before anything set by hand."""
    book = book_of(play)
    if isinstance(combatant.sheet, Character):
        base = gear.armor_points(book, combatant)
    else:
        base = monsters.armor_points(book, play.fight, combatant)
    for condition in combatant.conditions:
        base += book.effects[condition.rule].ap if condition.rule in book.effects else 0
    return base


def armor_of(play: Play, combatant: Combatant) -> int:
    return max(0, armor_points(play, combatant) + combatant.marked(AP_BY_HAND))


def set_armor(play: Play, combatant: Combatant, ap: int) -> None:
    play.mark(combatant, AP_BY_HAND, ap - armor_points(play, combatant))
    play.settle(combatant)


def settle_armor(play: Play, changed: Collection[int]) -> None:
    """A body's AP depends on its parts."""
    roster = play.fight.roster
    for who in changed:
        for combatant in (roster[who], roster[body]) if (body := roster[who].part_of) else (roster[who],):
            ap = armor_of(play, combatant)
            if ap != combatant.ap and combatant.id in play.fight.order:
                play.change(combatant, ap=ap)

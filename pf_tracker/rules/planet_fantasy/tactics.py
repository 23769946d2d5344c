"""How the forecast plays a character: as a sensible player would. docs/forecast.md lists these tactics."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from pf_tracker.fight.events import Offered
from pf_tracker.fight.model import Combatant, Condition, Fight
from pf_tracker.game.abilities.resistance import has_resistances, share_taken
from pf_tracker.game.goods import Goods
from pf_tracker.game.play import Play
from pf_tracker.game.promise import mean, past_armor
from pf_tracker.game.tactics import END, NOT_WORTH_A_BLOW, Aim, Move, Tactics, attack, use
from pf_tracker.rules.planet_fantasy import (
    alchemy,
    belongings,
    defense,
    equipment,
    gear,
    poisons,
    rage,
    swings,
    technicks,
)
from pf_tracker.rules.planet_fantasy.book import Book, Drug, Talent, Technick
from pf_tracker.rules.planet_fantasy.characters import vocation_of
from pf_tracker.rules.planet_fantasy.sheets import Character, level_of, sheet_of, talents

_LUCK = "extraordinary-luck"
_REMINDERS = ("flying",)
_SMALLEST_DIE = 4
_FOR_THE_HELD = 1.25
_hp = attrgetter("hp")


class _Kit(NamedTuple):
    """What a sheet gives its owner to choose from, so that a turn need look only at what is there."""

    talents: dict[str, Talent]
    weapons: list[tuple[str, str]]
    """Each with its ammunition."""
    weapon_die: int
    declared: dict[str, Talent]
    self_healing: list[str]
    salves: list[str]
    boosts: list[str]
    poisons: list[str]
    bombs: list[str]
    healing_technicks: list[str]
    fighting_technicks: list[str]

    @property
    def has_reserves(self) -> bool:
        return bool(self.boosts or self.poisons or self.bombs or self.fighting_technicks)


@lru_cache(maxsize=256)
def _kit(book: Book, sheet: Character) -> _Kit:
    own, carried = talents(book, sheet), sorted(gear.carried(sheet), reverse=True)
    known = {name: book.technicks[name] for name in sheet.technicks if name in book.technicks}
    drugs = {name: book.drugs[name] for name in carried if name in book.drugs}
    return _Kit(
        own,
        [(name, book.weapons[name].ammunition) for name in gear.weapons(book, sheet)],
        vocation_of(book, sheet).weapon_die,
        {name: talent for name, talent in own.items() if talent.declared},
        [name for name, talent in own.items() if talent.heals],
        [name for name, drug in drugs.items() if drug.heals],
        [name for name, drug in drugs.items() if _is_a_boost(drug, sheet)],
        [name for name in carried if name in book.poisons],
        [name for name in carried if name in book.weapons and book.weapons[name].bursts],
        [name for name, technick in known.items() if technick.heals],
        [name for name, technick in known.items() if _is_for_fighting(technick)],
    )


def _is_a_boost(drug: Drug, sheet: Character) -> bool:
    helps_technicks = sheet.technicks and ("reason" in drug.score or "technick" in drug.advantage)
    return bool(drug.ap or "might" in drug.score or "finesse" in drug.score or helps_technicks)


def _is_for_fighting(technick: Technick) -> bool:
    return bool(technick.strike_die or technick.rage_die or technick.grip_die or technick.stuns)


class PlainTactics(Tactics[Book]):
    def character_turn(self, play: Play, character: Combatant, aim: Aim) -> Iterator[Move]:
        turn = _Turn(self, play, character, aim)
        if "stance" in turn.kit.talents and (stance := turn.stance()):
            yield stance
        if moves := turn.freeing() or turn.healing() or turn.reserves():
            yield from moves
        else:
            yield from turn.attacks()
        if _LUCK in turn.kit.talents and turn.needs_luck():
            yield use(play.now(character), _LUCK)

    def toughness(self, combatant: Combatant) -> int:
        if combatant.conditions and combatant.has("undefeatable"):
            return NOT_WORTH_A_BLOW
        return Tactics.toughness(self, combatant)  # This is asked of every foe for every blow, and `super` is slow.

    def reacts(self, fight: Fight, offer: Offered) -> bool:
        who = fight[offer.who]
        match offer.name:
            case "determination":
                is_vital = offer.worth > 0 or fight.phase == "ended"
                return is_vital or (who.left(offer.name) > 1 and offer.other is not None and _is_bloodied(who))
            case "sentinel":
                ally = fight[offer.other or 0]
                return _life(ally) <= offer.worth < _life(who) + who.ap - ally.ap and not ally.has("undefeatable")
            case "shield-sunder":
                return offer.worth >= _life(who) + who.ap
        return offer.worth > 0

    def ending(self, play: Play) -> Iterator[Move]:
        for character in play.fight.in_order():
            if not character.hp and character.status != "dead" and character.left(_LUCK) and not character.has("lucky"):
                yield use(character, _LUCK)
        yield END

    def spent(self, before: Combatant, after: Combatant) -> Iterator[tuple[str, int]]:
        yield from super().spent(before, after)
        book = self.book
        for name, die in before.use_dice.items():
            is_armor = name in book.armor and book.armor[name].worn != "hand"
            if (left := after.die(name)) < die.sides and not is_armor:
                yield f"{name} die", sum(left < sides <= die.sides for sides in book.numbers.use_dice)
        if before.sheet is not after.sheet and before.is_character:
            yield from (Counter(sheet_of(before).gear) - Counter(sheet_of(after).gear)).items()

    def has_rules(self, condition: str) -> bool:
        if condition in _REMINDERS or condition in self.book.shared_conditions:
            return False
        return condition in self.book.effects or condition in (alchemy.ADDICTION, poisons.COATING)

    def wears_off(self, rule: str) -> bool:
        effect = self.book.effects.get(rule)
        return rule in self.book.toxins or bool(effect and effect.stunned)

    def harms(self, condition: Condition) -> bool:
        toxin = self.book.toxins.get(condition.rule)
        return super().harms(condition) or bool(toxin and toxin.ongoing)

    def weapon_plus(self, combatant: Combatant) -> int:
        if not combatant.is_character:
            return 0
        sheet = sheet_of(combatant)
        return max((gear.carried(sheet)[name] for name in gear.weapons(self.book, sheet)), default=0)

    def unplayed(self, combatant: Combatant) -> Iterator[str]:
        if not combatant.is_character:
            return
        book, sheet = self.book, sheet_of(combatant)
        kit = _kit(book, sheet)
        played = {*kit.healing_technicks, *kit.fighting_technicks}
        yield from (book.name(name) for name in sheet.technicks if name not in played)
        yield from (book.name(name) for name in kit.talents if name == "flight")
        drugs = (name for name in gear.carried(sheet) if name in book.drugs)
        yield from (book.name(name) for name in drugs if name not in (*kit.salves, *kit.boosts))
        yield from sheet.items


@lru_cache(maxsize=512)
def _harm(book: Book, swing: swings.Swing, raging: bool, ap: int, share: float) -> float:
    """A turn's worth, by the faces that hit. One of them is a critical, which armor seldom stops."""
    weapon, damage = swing.weapon, swings.damage(book, swing, raging)
    bonus = damage.fixed + sum(damage.bonuses.values())
    lowest, highest = (int(share * (dice + bonus)) for dice in (len(damage.pool.dice), sum(damage.pool.dice)))
    score: int = max(getattr(swing.sheet, score) for score in swing.scores)
    ordinary = max(0, score + damage.bonuses.get("resonance", 0) - weapon.heft - 2)
    harm = ordinary * past_armor(lowest, highest, ap) + past_armor(3 * lowest, 3 * highest, ap)
    return harm / 2 if weapon.reloads else harm


def _life(combatant: Combatant) -> int:
    return combatant.hp + combatant.temp_hp


def _is_bloodied(combatant: Combatant) -> bool:
    return 2 * combatant.hp <= combatant.max_hp


def _is_failing(combatant: Combatant) -> bool:
    return 3 * combatant.hp <= combatant.max_hp


class _Turn:
    """One character's choices. Those that give a list give the moves of one action, or none."""

    def __init__(self, tactics: PlainTactics, play: Play, character: Combatant, aim: Aim) -> None:
        self.book, self.play, self.fight, self.who, self.aim = tactics.book, play, play.fight, character, aim
        self.tactics, self.kit = tactics, _kit(tactics.book, sheet_of(character))

    def _foes(self) -> list[Combatant]:
        return self.tactics.opponents(self.play, self.who)

    def _friends(self) -> list[Combatant]:
        """With this character."""
        return self.fight.standing(self.who.side)

    def stance(self) -> Move | None:
        """Either pays only while others are there to draw the blows, or to deal them."""
        friends = len(self._friends())
        if _is_failing(self.who) and friends > 2:
            wanted = "defensive"
        elif not _is_bloodied(self.who) and friends > len(self._foes()) + 1:
            wanted = "aggressive"
        else:
            return None
        return None if self.who.has(wanted) else use(self.who, wanted)

    def needs_luck(self) -> bool:
        """For the next blow that comes. The last use is kept for the check against death."""
        who = self.play.now(self.who)
        is_in_danger = who.up and _is_bloodied(who) and self.fight.both_stand()
        return is_in_danger and who.left(_LUCK) > 1 and not who.has("lucky")

    def freeing(self) -> Sequence[Move]:
        who = self.who
        if who.conditions and who.has("grabbed"):
            return [use(who, "escape", defense.escape)]
        if who.conditions and who.has("unloaded") and self.book.weapons[self._weapon()].reloads:
            return [use(who, "reload", equipment.reload)]
        return ()

    def healing(self) -> Sequence[Move]:
        """The fallen first, since whoever is down at the end may die."""
        who, kit = self.who, self.kit
        for name in kit.self_healing:
            if who.left(name) and _is_bloodied(who) and not who.healing_blocks:
                return [use(who, name)]
        can_operate = kit.healing_technicks and who.left("slots") and not _is_bloodied(who)
        if not (can_operate or kit.salves):
            return ()
        for one in self.fight.roster.values():
            if one.side == who.side and _is_failing(one):
                return self._tending(bool(can_operate))
        return ()

    def _tending(self, can_operate: bool) -> Sequence[Move]:
        who, kit = self.who, self.kit
        allies = [ally for ally in self.fight.in_order() if ally.side == who.side and ally.status in ("up", "down")]
        fallen = [ally for ally in allies if not ally.up and ally.by_player]
        if kit.salves and (curable := [ally for ally in fallen if not ally.healing_blocks]):
            return self._salve(self.aim.least(curable, _hp))
        if can_operate and (patients := fallen or [ally for ally in allies if ally.up and _is_failing(ally)]):
            return [self._cast(kit.healing_technicks[0], self.aim.least(patients, _hp))]
        if who.healing_blocks:
            return ()
        if kit.salves and _is_failing(who) and (len(allies) == 1 or sheet_of(who).gear.count(kit.salves[0]) > 1):
            return self._salve(who)
        return ()

    def _salve(self, patient: Combatant) -> Sequence[Move]:
        salve = self.kit.salves[0]
        if patient.is_character and salve in sheet_of(patient).gear:
            return [use(patient, salve)]
        spare = Goods(tuple(thing for thing in gear.things(sheet_of(self.who)) if thing.kind == salve)[-1:])
        drop = Move("drop", lambda play, who, _: belongings.drop(play, who, spare), (self.who, salve))
        return [drop, use(patient, salve)]

    def _cast(self, technick: str, *target: Combatant) -> Move:
        return Move("cast", technicks.cast, (self.who, technick, target))

    def reserves(self) -> Sequence[Move]:
        """What runs out is spent only while the foes have half as much HP as the party, but for a bomb on a crowd."""
        if not self.kit.has_reserves:
            return ()
        foes, friends = self._foes(), self._friends()
        theirs, ours = sum(map(_hp, foes)), sum(map(_hp, friends))
        if 2 * theirs < ours and any(map(self._can_hurt, foes)):
            bomb = self._bomb(foes) if len(foes) > len(friends) else None
            return [bomb] if bomb else ()
        is_opening = self.fight.round <= 1 and theirs >= ours
        move = self._bomb(foes) or self._technick(foes, len(friends)) or self._coating(foes)
        move = move or (self._boost() if is_opening else None)
        return [move] if move else ()

    def _bomb(self, foes: Sequence[Combatant]) -> Move | None:
        if not (self.kit.bombs and any(share_taken(self.play, foe, magic=False) for foe in foes)):
            return None
        bomb = max(self.kit.bombs, key=lambda name: self.book.weapons[name].die or 0)
        if len(foes) == 1 and (self.book.weapons[bomb].die or 0) <= self._weapon_die(self._weapon()):
            return None
        return attack(self.who, self.aim.area(self.fight, foes), [bomb])

    def _technick(self, foes: Sequence[Combatant], friends: int) -> Move | None:
        """A healer keeps the last slot."""
        who = self.who
        if who.left("slots") <= bool(self.kit.healing_technicks and friends > 1) or who.has(technicks.BATTLE_STRIKE):
            return None
        rules = {name: self.book.technicks[name] for name in self.kit.fighting_technicks}
        for name in rules:
            if rules[name].stuns and len(foes) < friends:
                strongest = self.aim.least(foes, lambda foe: -level_of(foe))
                if self.play.rules.is_able(strongest) and level_of(strongest) >= level_of(who):
                    return self._cast(name, strongest)
        for name in rules:
            if rules[name].grip_die:
                return self._cast(name, self.aim.target(self.fight, foes))
        weapon = self.book.weapons[self._weapon()]
        for name in rules:
            rage_would_help = not (weapon.ranged or weapon.at_hand or who.has("raging"))
            if rules[name].strike_die or (rules[name].rage_die and rage_would_help):
                return None if who.has("raging") else self._cast(name)
        return None

    def _coating(self, foes: Sequence[Combatant]) -> Move | None:
        """Only if even the weakest foe will live to feel it."""
        who, name = self.who, self._weapon()
        if not self.kit.poisons or who.has(poisons.COATING) or name != gear.in_hand(self.book, sheet_of(who)):
            return None
        weapon = self.book.weapons[name]
        if weapon.irradium or weapon.at_hand or min(map(_hp, foes)) <= 2 * self._weapon_die(name):
            return None
        return use(who, self.kit.poisons[0])

    def _boost(self) -> Move | None:
        for drug in self.kit.boosts:
            if not self.who.has(drug) and self.who.marked(alchemy.DOSES, drug) + 1 < self.book.numbers.doses_to_addict:
                return use(self.who, drug)
        return None

    def attacks(self) -> Iterator[Move]:
        play, who = self.play, self.who
        if who.die(rage.OWN_DIE) and not who.has("raging") and not who.has("exhausted"):
            yield use(who, "rage", rage.begin)
        while foes := self._foes():
            self.who = who = play.now(who)
            if self.kit.declared and len(foes) > 1 and (sweep := self._sweep(weapon := self._weapon_for(foes[0]))):
                yield attack(who, self.aim.area(self.fight, foes), [weapon, sweep])
                return
            target = self.aim.target(self.fight, foes)
            if len(foes) > 1 and not self._can_hurt(target) and (others := list(filter(self._can_hurt, foes))):
                target = self.aim.target(self.fight, others)
            weapon = self._weapon_for(target)
            yield attack(who, [target], [weapon, *self._moves(weapon, target)] if self.kit.declared else [weapon])
            cleaves = "cleave" in self.kit.talents and not play.now(target).up
            if not cleaves or play.now(who).has("unloaded") or not play.rules.is_able(play.now(who)):
                return

    def _weapon(self) -> str:
        """The one in hand while it has ammunition, and then the best of the rest."""
        for name, ammunition in self.kit.weapons[:1]:
            if not ammunition or self.who.die(ammunition):
                return name
        return max(self._usable(), key=lambda name: self._harm(sheet_of(self.who), name, 0))

    def _usable(self) -> list[str]:
        """In an order that does not depend on the sheet's."""
        loaded = (name for name, ammunition in self.kit.weapons if not ammunition or self.who.die(ammunition))
        return sorted(loaded) or ["unarmed"]

    def _weapon_for(self, foe: Combatant) -> str:
        """They change weapons for one that does clearly more to this foe."""
        held = self._weapon()
        if len(self.kit.weapons) < 2 or not (has_resistances(foe) or 2 * foe.ap >= self._weapon_die(held)):
            return held
        return max(self._usable(), key=lambda name: self._harm_to(foe, name) * (_FOR_THE_HELD if name == held else 1))

    def _can_hurt(self, foe: Combatant) -> bool:
        if not has_resistances(foe):
            return True
        return any(self._share_taken(foe, name) for name in self._usable())

    def _share_taken(self, foe: Combatant, weapon: str) -> float:
        resonance = gear.carried(swings.sheet_against(self.play, self.who, foe)).get(weapon)
        return share_taken(self.play, foe, magic=bool(resonance), plus=resonance or 0)

    def _harm_to(self, foe: Combatant, weapon: str) -> float:
        return self._harm(
            swings.sheet_against(self.play, self.who, foe), weapon, foe.ap, self._share_taken(foe, weapon)
        )

    def _harm(self, sheet: Character, name: str, ap: int, share: float = 1) -> float:
        return _harm(self.book, swings.declare(self.book, sheet, (name,)), self.who.has("raging"), ap, share)

    def _weapon_die(self, name: str) -> int:
        return self.book.weapons[name].die or self.kit.weapon_die

    def _sweep(self, weapon: str) -> str | None:
        for name, move in self.kit.declared.items():
            if move.sweeps and self._can_declare(name, weapon):
                return name
        return None

    def _can_declare(self, name: str, weapon: str) -> bool:
        move, ranged = self.kit.declared[name], self.book.weapons[weapon].ranged
        if move.needs not in (None, "ranged" if ranged else "melee"):
            return False
        return ("nearby" if ranged else "close") not in move.not_at and bool(not move.refresh or self.who.left(name))

    def _moves(self, weapon: str, target: Combatant) -> list[str]:
        """The first that pays, if any."""
        for name, move in self.kit.declared.items():
            if not move.sweeps and self._can_declare(name, weapon) and self._pays(name, move, weapon, target):
                return [name]
        return []

    def _pays(self, name: str, move: Talent, weapon: str, target: Combatant) -> bool:
        if name == "sneak":
            return self.fight.round == 1 and self.who.band == "before"
        if move.sure_hit:
            return self.who.die(self.book.weapons[weapon].ammunition) > _SMALLEST_DIE
        if mean(move.damage) < 0:
            return _life(target) + target.ap <= 1
        return not move.disadvantage or self._weapon_die(weapon) <= 2 * target.ap

"""A character's attack."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pf_tracker.dice import Expression
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, target_defends
from pf_tracker.game import harm
from pf_tracker.game.play import Play
from pf_tracker.monsters.attacks import Attack
from pf_tracker.rules.rbf import actions, blows, checks, conditions, defense, mishaps
from pf_tracker.rules.rbf.book import AttackSkill, Book, Share, SpecialAttack, book_of
from pf_tracker.rules.rbf.sheets import Character, sheet_of
from pf_tracker.text import counted, title

SNEAK_WORD = {"sneak": "from stealth: a bonus to hit and to damage"}
IN_ANIMAL_SHAPE = ("brawl", "verdancy")


def _weapon(sheet: Character, attack: AttackSkill) -> Expression:
    if attack.weapon is None:
        return Expression()
    return (sheet.ranged or sheet.weapon) if attack.weapon == "ranged" else sheet.weapon


def damage(book: Book, sheet: Character, skill: str) -> Expression:
    """What a plain hit deals."""
    attack = book.attacks[skill]
    weapon = _weapon(sheet, attack)
    return Expression(weapon.dice, weapon.bonus + attack.per_level * sheet.level(skill))


def best_skill(book: Book, character: Combatant, among: Collection[str] = ()) -> str:
    """The highest that they are equipped for; of equals, the one that hits hardest."""
    sheet = sheet_of(character)
    unarmed = conditions.first(book, character, lambda effect: effect.unarmed)

    def merit(skill: str) -> tuple[int, int]:
        dealt = damage(book, sheet, skill)
        return sheet.level(skill), dealt.lowest + dealt.highest

    skills = among or [name for name, rules in book.attacks.items() if not rules.only_when_named]
    return max([name for name in skills if not (unarmed and book.attacks[name].weapon)] or skills, key=merit)


def hint(book: Book, character: Combatant, skill: str) -> str:
    sheet = sheet_of(character)
    half = ", half on a failure" if book.attacks[skill].half_on_failure else ""
    return f"{sheet.level(skill):+} to hit, {damage(book, sheet, skill)} damage{half}"


def words(book: Book, character: Combatant) -> dict[str, str]:
    skills = {skill: hint(book, character, skill) for skill in book.attacks}
    specials = {name: special.text for name, special in book.special_attacks.items()}
    return skills | specials | SNEAK_WORD | blows.NONLETHAL_WORD | {"close": "shooting in melee: disadvantage"}


class Swing(NamedTuple):
    """An attack as it was declared."""

    skill: str
    dice: Expression
    bonus: int = 0
    """What the skill adds to the dice."""
    half_on_failure: bool = False
    special: SpecialAttack | None = None
    name: str = ""
    """For the log, if the skill's name does not say it."""
    type: str = ""
    counts_as: str = ""
    """The skill that it stands in for, whose fumbles it risks."""

    @property
    def share(self) -> Share:
        return self.special.harm if self.special else "full"


def attack(
    play: Play, character: Combatant, targets: Sequence[Combatant], words: Collection[str], type: str = ""
) -> None:
    _make(play, character, targets, _declared(book_of(play), play.now(character), words)._replace(type=type), words)


def ram(play: Play, who: Combatant, target: Combatant, damage: Expression, words: Collection[str] = ()) -> None:
    _require_an_attack(play, who, target)
    _make(play, who, [target], Swing("pilot", damage, name="Ram"), words)


def maul(play: Play, who: Combatant, target: Combatant, damage: Expression, words: Collection[str] = ()) -> None:
    """An animal form's attack is a Brawl attack, whichever skill is rolled for it."""
    _require_an_attack(play, who, target)
    if not who.has(conditions.SHAPESHIFTED):
        raise Refused(f"{who.name} is not in an animal's shape. Give them the condition {conditions.SHAPESHIFTED}.")
    skill = checks.named_skill(words, IN_ANIMAL_SHAPE) or max(IN_ANIMAL_SHAPE, key=sheet_of(who).level)
    half = book_of(play).attacks["brawl"].half_on_failure
    _make(play, who, [target], Swing(skill, damage, half_on_failure=half, name="Maul", counts_as="brawl"), words)


def _require_an_attack(play: Play, character: Combatant, target: Combatant) -> None:
    play.require_able(character)
    if character.id == target.id:
        raise Refused(f"{character.name} cannot attack themselves.", advice="`damage` hurts anyone.")


def _declared(book: Book, character: Combatant, words: Collection[str]) -> Swing:
    named = [word for word in words if word in book.special_attacks]
    if len(named) > 1:
        raise Refused(f"Name one special attack, not {' and '.join(named)}.")
    special = book.special_attacks[named[0]] if named else None
    fitting = special.skills if special else [name for name in book.attacks if book.skills[name].nonlethal]
    skill = checks.named_skill(words, book.attacks)
    skill = skill or best_skill(book, character, fitting if special or blows.NONLETHAL in words else ())
    if special and skill not in special.skills:
        raise Refused(f"To {named[0]} takes {' or '.join(map(title, special.skills))}, not {title(skill)}.")
    rules, sheet = book.attacks[skill], sheet_of(character)
    if "close" in words and not rules.awkward_up_close:
        raise Refused(f"`close` is for a shot, and this attack is {title(skill)}.")
    dice = _weapon(sheet, rules) if rules.weapon else damage(book, sheet, skill)
    bonus = rules.per_level * sheet.level(skill) if rules.weapon else 0
    return Swing(skill, dice, bonus, rules.half_on_failure and not special, special, title(named[0]) if named else "")


def _make(play: Play, character: Combatant, targets: Sequence[Combatant], swing: Swing, words: Collection[str]) -> None:
    """Several targets take one action and a roll each, unless a special attack reaches them all with one."""
    reach = swing.special.targets if swing.special else 1
    if swing.special and len(targets) > reach:
        raise Refused(f"{swing.name} reaches at most {counted(reach, 'target')}.")
    idle = swing.type or (blows.NONLETHAL if blows.NONLETHAL in words else "")
    if idle and swing.share == "none" and play.precedent.is_as_typed:
        raise Refused(f"{swing.name} deals no damage, so `{idle}` would do nothing.")
    if blows.NONLETHAL in words:
        blows.require_nonlethal(play, swing.skill)
    for target in targets:
        conditions.require_up(target)
    together = reach > 1 and not any(target_defends(character, target) for target in targets)
    for group in [targets] if together else ([target] for target in targets):
        if play.now(character).up:
            _exchange(play, character, [*map(play.now, group)], swing, words)
            words = [word for word in words if word != "sneak"]
    actions.spend(play, character)


def _exchange(
    play: Play, character: Combatant, group: Sequence[Combatant], swing: Swing, words: Collection[str]
) -> None:
    foe = checks.toughest(play, group) or group[0]
    play.begin_exchange(character, foe)
    if target_defends(character, foe):
        dealt = swing.dice._replace(bonus=swing.dice.bonus + swing.bonus)
        blow = Attack(swing.name or title(swing.skill), dealt, type=swing.type)
        landed = defense.defend(play, foe, character, blow, words, swing.share)
    else:
        landed = _strike(play, character, foe, group, swing, words)
    for target in group:
        if landed and swing.special and harm.takes_effects(play, target):
            _take_effect(play, character, play.now(target), swing.special)
        if blows.NONLETHAL in words:
            blows.spare(play, target)


def _strike(
    play: Play, character: Combatant, foe: Combatant, group: Sequence[Combatant], swing: Swing, words: Collection[str]
) -> bool:
    """One roll against `foe`, the toughest of the group. True if it passed."""
    what, against = swing.name or title(swing.skill), checks.opposition(play, foe)
    result = checks.roll(play, character, swing.skill, against, words, "attack", what, counts_as=swing.counts_as)
    if not (result.passed or (result.grazed and swing.half_on_failure)):
        mishaps.roll_and_suffer(play, character, swing.counts_as or swing.skill, result.outcome, foe)
    elif swing.share != "none":
        blow = blows.roll(play, swing.dice, what, character, {"skill": swing.bonus} | result.damage_bonuses, swing.type)
        blow = blows.by_outcome(play, character, blow, result.outcome)
        for target in group:
            harm.deal(play, target, blow.halved() if swing.share == "half" and not blow.is_called else blow)
    return result.passed


def _take_effect(play: Play, character: Combatant, target: Combatant, special: SpecialAttack) -> None:
    if special.causes:
        conditions.afflict(play, target, special.causes, by=character)
    if special.breaks_armor and target.ap:
        play.change(target, ap=max(0, target.ap - special.breaks_armor))
    elif special.breaks_armor:
        play.tell(target, "has no armor to break.")
    if special.tells:
        play.tell(target, special.tells, character)

"""A character's attack. Weapons, moves and talents contribute to it; none has its own version of it."""

from collections.abc import Collection, Sequence

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Outcome
from pf_tracker.fight.model import Combatant, target_defends
from pf_tracker.game import harm
from pf_tracker.game.blow import Blow
from pf_tracker.game.play import Play
from pf_tracker.game.rulings import hardest
from pf_tracker.rules.planet_fantasy import blows, checks, defense, gear, poisons, swings, technicks
from pf_tracker.rules.planet_fantasy.book import RANGES, Book, book_of
from pf_tracker.rules.planet_fantasy.sheets import level_of, sheet_of, talents
from pf_tracker.rules.planet_fantasy.swings import SWEEP, Swing


def words(book: Book, character: Combatant) -> dict[str, str]:
    sheet = sheet_of(character)
    declared = {name: talent.text for name, talent in talents(book, sheet).items() if talent.declared}
    usable = (
        name for name, weapon in book.weapons.items() if name in gear.carried(sheet) or weapon.at_hand or weapon.bursts
    )
    return {
        **declared,
        **({"cleave": book.moves["cleave"].text} if "cleave" in sheet.moves else {}),
        **checks.racial_words(book, character),
        **dict.fromkeys(RANGES, "the range"),
        "ranged": "with a ranged weapon",
        **{name: book.weapons[name].text for name in usable},
        **{word: book.weapons[thing.kind].text for word, thing in gear.weapon_words(book, sheet).items()},
    }


def attack(
    play: Play, character: Combatant, targets: Sequence[Combatant], words: Collection[str], type: str = ""
) -> None:
    swing = swings.declare(book_of(play), swings.sheet_against(play, character, targets[0], words), tuple(words))
    weapon = swing.weapon
    if len(targets) > 1 and not (weapon.bursts or SWEEP in swing.tags):
        raise Refused("Only a bomb or Destruct-O-Spin attacks several at once.", advice="`damage` takes any number.")
    _ready(play, character, swing)
    if "cleave" in words:
        play.tell(character, "follows through with Cleave.", explains="cleave")
    if weapon.bursts and not target_defends(character, targets[0]):
        _strike(play, character, hardest(targets, level_of), targets, swing, words, type)
    else:
        _strike(play, character, targets[0], targets[:1], swing, words, type)
        for target in targets[1:]:
            if play.now(target).up:
                _strike(play, play.now(character), target, [target], swing, checks.after_the_first(words), type)
    if swing.sure_hit:
        gear.roll_use_die(play, character, weapon.ammunition)
    elif weapon.ammunition:
        play.mark(character, gear.USED, about=weapon.ammunition)


def _ready(play: Play, character: Combatant, swing: Swing) -> None:
    weapon = swing.weapon
    if weapon.ammunition:
        gear.require_left(character, weapon.ammunition)
    for name in swing.spends:
        play.spend(character, name)
    if weapon.bursts:
        gear.consume(play, character, swing.name)
    elif swing.takes_up:
        gear.wield(play, character, swing.name)
    if weapon.reloads and character.has("unloaded"):
        play.tell(character, f"had not reloaded the {swing.name}, which takes an action.")
    elif weapon.reloads:
        play.afflict(character, "unloaded")


def _strike(
    play: Play,
    character: Combatant,
    foe: Combatant,
    hit: Sequence[Combatant],
    swing: Swing,
    words: Collection[str],
    type: str,
) -> None:
    """One roll, against `foe`, for all those that it would `hit`."""
    play.begin_exchange(character, foe)
    defends = target_defends(character, foe)
    if swing.sure_hit:
        play.tell(character, f"hits {{other}} with {book_of(play).name(swing.sure_hit)}.", foe)
        impact = "hit"
    elif defends:
        impact = defense.defend(play, character, foe, swing.called, swing.weapon.ranged, words)
    else:
        impact = defense.AS_AN_ATTACK[roll_to_hit(play, character, swing, foe, words, type)]
    if impact != "miss":
        blow = _roll_damage(play, play.now(character), swing, impact == "crit", type, defends)
        for target in hit:
            victim = harm.deal(play, target, blow)
            if character.conditions and target.id == foe.id:
                poisons.deliver_coating(play, play.now(character), swing.name, victim)
    if character.conditions:
        technicks.spend_battle_strike(play, play.now(character))


def roll_to_hit(
    play: Play,
    character: Combatant,
    swing: Swing,
    foe: Combatant | None = None,
    words: Collection[str] = (),
    type: str = "",
) -> Outcome:
    score = checks.best_score(book_of(play), character, swing.scores) if swing.weapon.light else swing.scores[0]
    check = checks.prepare(play, character, "attack", swing.called, score, swing.tags, foe, 0, words)
    check.adjust(swing.adjustments)
    check.damage_type = type
    return play.check(check)


def damage_now(play: Play, character: Combatant, swing: Swing) -> swings.Damage:
    abilities = play.rules.hooks(character).extra_damage
    more = tuple(filter(None, [ability.extra_damage(character) for ability in abilities])) if abilities else ()
    return swings.damage(book_of(play), swing, character.has("raging"), more)


def _roll_damage(play: Play, character: Combatant, swing: Swing, critical: bool, type: str, defended: bool) -> Blow:
    pool, bonuses, fixed, sources = damage_now(play, character, swing)
    blow = blows.roll(play, character, swing.called, pool, bonuses, critical, fixed, type, defended, sources)
    return blow._replace(magic=True, plus=bonuses["resonance"]) if "resonance" in bonuses else blow

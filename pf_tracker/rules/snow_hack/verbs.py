"""The commands that this game adds."""

from collections.abc import Mapping, Sequence

from pf_tracker.errors import Refused
from pf_tracker.fields import Values
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.carrying import ITEM_VERBS
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import ROLL_WORDS, Number, Verb, Who, Word
from pf_tracker.rules.snow_hack import checks, dying, recovery
from pf_tracker.rules.snow_hack.sheets import HIGHEST_DC, STATS, sheet_of

_LONGEST_REST_IN_DAYS = 1_000


def _check(
    play: Play,
    who: Sequence[Combatant],
    stat: str,
    words: tuple[str, ...] = (),
    dc: int | None = None,
    vs: Combatant | None = None,
) -> None:
    for roller in who:
        checks.roll_stat(play, roller, "check", STATS[stat], stat, vs, words, dc or 0)


def _save(play: Play, who: Sequence[Combatant], against: str = "", words: tuple[str, ...] = ()) -> None:
    """With nothing named, someone who is dying saves against death."""
    for combatant in who:
        if combatant.status == "dead":
            raise Refused(f"{combatant.name} is dead.", advice="`revive` brings them back.")
        if against == checks.DEATH or (not against and dying.is_dying(combatant)):
            dying.death_save(play, combatant, words)
        else:
            checks.save(play, combatant, against, words)


def _stabilize(play: Play, who: Sequence[Combatant]) -> None:
    for combatant in who:
        dying.stabilize(play, combatant)


def _stats(_: Fight, given: Values) -> Mapping[str, str]:
    (first, *others) = given["who"]
    alone = first.is_character and not others
    return {stat: f"{name} {sheet_of(first).stat(stat):+}" if alone else name for stat, name in STATS.items()}


def _dangers(_: Fight, given: Values) -> Mapping[str, str]:
    dangers = {name: "a pass ends it" for combatant in given["who"] for name in checks.save_ends(combatant)}
    return dangers | ({checks.DEATH: "a death save"} if any(map(dying.is_dying, given["who"])) else {})


_EDGE = Word("words", ROLL_WORDS, many=True, optional=True)

VERBS = (
    Verb("check", "Roll d20 plus a stat, against a DC or a foe's", _check,
         (Who("who", many=True), Word("stat", _stats), _EDGE,
          Number("dc", low=1, high=HIGHEST_DC, optional=True, keyed=True),
          Who("vs", optional=True, keyed=True)),
         key="k"),
    Verb("save", "Roll a save; name a condition to shake it off", _save,
         (Who("who", many=True), Word("against", _dangers, free=True, optional=True), _EDGE), key="v",
         for_players="on their turn or when offered"),
    Verb("stabilize", "Stop a dying character's death saves", _stabilize, (Who("who", many=True),),
         for_players="on their turn"),
    *ITEM_VERBS,
    Verb("rest", "Let days pass: the party regains HP", recovery.rest,
         (Number("days", low=1, high=_LONGEST_REST_IN_DAYS, optional=True),)),
    Verb("evening", "Begin a new evening of play: a death box clears", recovery.evening),
)  # fmt: skip

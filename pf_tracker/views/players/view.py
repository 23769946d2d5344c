"""The fight as the players see it now. It is plain words and numbers, so it can be sent anywhere as it is."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import TYPE_CHECKING

from attrs import evolve as replace
from attrs import frozen

from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant, Fight, Side
from pf_tracker.game import turns
from pf_tracker.game.ruleset import Game
from pf_tracker.views.players.brief import in_brief
from pf_tracker.views.players.secrets import redacted, shows_numbers
from pf_tracker.views.players.story import Beat, Tone, passages
from pf_tracker.views.players.words import condition_label
from pf_tracker.views.state import condition_text, phase_text

if TYPE_CHECKING:
    from pf_tracker.views.sheet import Section

WOUNDS = ("unhurt", "scratched", "hurt", "badly hurt", "barely standing")
OUT = len(WOUNDS)
"""The `wound` of someone who is out of the fight."""

_LEAST_SHARE_OF_HP = (1.0, 0.75, 0.5, 0.25, 0.0)
_LINES, _STEPS_LOOKED_AT = 12, 100
_HEADLINE_BEATS = 4
_CROWD, _LONGEST_RUN = 12, 3


@frozen
class Figure:
    """Someone in the fight or, in a crowd, several foes who look alike."""

    name: str
    word: str
    """How hurt they are, or else their status."""
    wound: int
    """The word's place in `WOUNDS`, or `OUT`. A colour that goes by it tells no more than the word."""
    conditions: tuple[str, ...] = ()
    acting: bool = False
    hp: int | None = None
    max_hp: int | None = None


@frozen
class Place:
    """A place in the order."""

    name: str
    side: Side
    acting: bool = False


@frozen
class StoryLine:
    text: str
    tone: Tone
    latest: bool
    """It comes of the last step that had anything to tell."""


@frozen
class PlayersView:
    title: str = ""
    phase: str = "Waiting for a fight"
    acting: str = ""
    up_next: str = ""
    order: tuple[Place, ...] = ()
    party: tuple[Figure, ...] = ()
    foes: tuple[Figure, ...] = ()
    story: tuple[StoryLine, ...] = ()
    """The latest step first."""
    headline: str = ""
    """What mattered most in the latest step."""


@frozen
class Supply:
    text: str
    low: bool


@frozen
class OwnSheet:
    """What a player is shown of their own character."""

    figure: Figure
    caption: str
    armor: str
    supplies: tuple[Supply, ...]
    sections: tuple["Section", ...]


def players_view(game: Game, history: History, title: str) -> PlayersView:
    fight = redacted(history.fight)
    up_next = turns.up_next(game.rules, fight)
    everyone = [combatant for combatant in fight.present() if not combatant.benched]
    party = [member for member in everyone if member.side == "party"]
    foes = sorted((foe for foe in everyone if foe.side == "foes"), key=lambda foe: not foe.up)
    recent = islice(passages(history, fight, game.presentation.condition_words()), _STEPS_LOOKED_AT)
    told = (passage.beats for passage in recent if passage.beats)
    latest = next(told, [])
    return PlayersView(
        title,
        phase_text(fight),
        fight.acting.name if fight.acting else "",
        up_next.name if up_next and up_next.id != fight.active else "",
        tuple(_order(game, fight)),
        tuple(_figure(game, fight, member) for member in party),
        tuple(_foes(game, fight, foes)),
        tuple(islice(_story(latest, told), _LINES)),
        " ".join(beat.text for beat in in_brief(latest, _HEADLINE_BEATS)),
    )


def own_sheet(game: Game, known: Fight, character: Combatant) -> OwnSheet:
    """`known` is the redacted fight, and the character one of it."""
    from pf_tracker.views.players.sheet import players_sheet

    shown, whole = game.presentation, players_sheet(game, known, character)
    supplies = [Supply(f"{name} {die}", die.sides < die.full) for name, die in character.use_dice.items()]
    for meter in (shown.meter(name, gauge) for name, gauge in character.resources.items()):
        is_low = {"uses": not meter.gauge.value, "boxes": bool(meter.gauge.value), "amount": False}[meter.shape]
        supplies.append(Supply(meter.text, is_low))
    return OwnSheet(_figure(game, known, character), whole.caption, whole.armor, tuple(supplies), whole.sections)


def _figure(game: Game, fight: Fight, combatant: Combatant) -> Figure:
    if combatant.up:
        wound = next(rank for rank, share in enumerate(_LEAST_SHARE_OF_HP) if combatant.hp >= share * combatant.max_hp)
        word = WOUNDS[wound]
    else:
        wound, word = OUT, game.presentation.status_word(combatant)
    acting = combatant.id == fight.active
    words = game.presentation.condition_words()
    labels = {condition_label(words, condition): condition for condition in combatant.conditions}
    labels.pop(word, None)
    if not shows_numbers(combatant):
        conditions = tuple(labels) if combatant.up else ()
        return Figure(combatant.name, word, wound, conditions, acting)
    conditions = (
        *[f"+{combatant.temp_hp} temp HP"] * bool(combatant.temp_hp),
        *(condition_text(replace(condition, name=label)) for label, condition in labels.items()),
    )
    return Figure(combatant.name, word, wound, conditions, acting, combatant.hp, combatant.max_hp)


def _foes(game: Game, fight: Fight, foes: Sequence[Combatant]) -> Iterator[Figure]:
    alike = defaultdict[Figure, list[Figure]](list)
    for foe in foes:
        figure = _figure(game, fight, foe)
        in_a_crowd = len(foes) > _CROWD and foe.is_numbered and not figure.acting
        alike[replace(figure, name=foe.kind) if in_a_crowd else figure].append(figure)
    for look, figures in alike.items():
        yield figures[0] if len(figures) == 1 else replace(look, name=f"{look.name} ×{len(figures)}")


def _order(game: Game, fight: Fight) -> Iterator[Place]:
    def pack(combatant: Combatant) -> object:
        return (
            (combatant.kind, combatant.side) if combatant.is_numbered and combatant.id != fight.active else combatant.id
        )

    taking_turns: Iterable[Combatant] = filter(game.rules.takes_turns, fight.in_order())
    for _, run in groupby(taking_turns if fight.phase == "running" else (), pack):
        if len(members := list(run)) > _LONGEST_RUN:
            yield Place(f"{members[0].kind} ×{len(members)}", members[0].side)
        else:
            yield from (Place(member.name, member.side, member.id == fight.active) for member in members)


def _story(latest: Sequence[Beat], earlier: Iterable[Sequence[Beat]]) -> Iterator[StoryLine]:
    yield from (StoryLine(beat.text, beat.tone, True) for beat in in_brief(latest, _LINES))
    yield from (StoryLine(beat.text, beat.tone, False) for beats in earlier for beat in in_brief(beats, _LINES))

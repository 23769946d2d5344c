"""Playing many trials, and counting what came of them."""

from contextlib import suppress
from typing import NamedTuple

from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.forecast.fights import Playout, Setup, Stage, Trial
from pf_tracker.forecast.figures import Figures, Forecast, Sample
from pf_tracker.game.ruleset import Game
from pf_tracker.game.tactics import Style
from pf_tracker.monsters.stat_blocks import block_of

_SAMPLES = 2_000


class Batch(NamedTuple):
    setup: Setup
    numbers: range
    """Which of the forecast's trials these are."""
    seed: int = 0
    style: Style | None = None


def play_batch(game: Game, batch: Batch) -> list[Forecast]:
    """A forecast for each stage, of the trials that got that far."""
    setup = batch.setup
    forecasts = [Forecast() for _ in setup.stages]
    for number in batch.numbers:
        trial = Trial.numbered(batch.seed + number, batch.style)
        playout, is_whole, hp_of_the_dead = Playout(game, setup, trial), True, dict[str, int]()
        for stage, forecast in zip(setup.stages, forecasts, strict=True):
            figures = forecast.by_style[trial.style]
            playout.move_on()
            party = [member for member in playout.play.fight.in_order() if member.by_player and member.status != "dead"]
            allies = _open(playout, stage)
            forecast.allies.update(ally.name for ally in allies)
            at_the_start = [playout.play.now(member) for member in party] if stage.is_fight else party
            if is_played := stage.kind != "lull" or _needs_an_end(playout, party):
                at_first = list(playout.play.fight.in_order())
                playout.fight_it_out()
            gone_already = [one for one in at_the_start if _stayed_gone(game, one, playout.play.now(one))]
            if is_played and (not forecast.samples or playout.brought):
                everyone = [*at_first, *playout.brought]
                unplayed = game.tactics.left_out(game.rules, everyone) if playout.play.fight.had_foes else []
                lost = (f"{one.name}, already lost, from the verdict" for one in gone_already if stage.is_fight)
                noted = (one.kind for one in everyone if one.up and not one.is_character and block_of(one).notes)
                forecast.leave_out([*unplayed, *lost], list(noted))
            gone_ids = {one.id for one in gone_already}
            is_lost = not playout.is_won if stage.is_fight else is_played and not playout.can_go_on()
            sample = _count(game, figures, playout, [*party, *allies], gone_ids, is_lost, trial)
            _count_hp(figures, playout.play.fight, party, hp_of_the_dead)
            set_up_took_someone = bool(gone_ids) and any(
                one.is_character and one.id in gone_ids and not _is_gone(game, one) for one in party
            )
            if number < _SAMPLES or not forecast.samples:
                forecast.samples.append(sample)
            is_beaten = is_lost and playout.way_out() != "called_off"
            if is_whole and (is_beaten or sample.deaths or set_up_took_someone):
                figures.breaks, is_whole = figures.breaks + 1, False
            if is_beaten:
                break
    return forecasts


def _open(playout: Playout, stage: Stage) -> list[Combatant]:
    """Give the allies whom it brings."""
    if not stage.opening:
        return []
    here = set(playout.play.fight.roster)
    if stage.kind != "lull":
        playout.take(stage.opening)
    else:
        with suppress(Refused):  # As when the one who was to tend the others has died.
            playout.attempt(stage.opening)
    return [one for one in playout.play.fight.present("party") if one.id not in here and not one.part_of]


def _needs_an_end(playout: Playout, party: list[Combatant]) -> bool:
    """Whether a lull has felled someone or made a cue due, which must not be left for the next step."""
    play = playout.play
    return bool(play.fight.due) or any(member.up and play.now(member).status == "down" for member in party)


def _count_hp(figures: Figures, fight: Fight, party: list[Combatant], hp_of_the_dead: dict[str, int]) -> None:
    """Of the party as the stage leaves it. `hp_of_the_dead` is kept up to date, by lasting id."""
    began = {member.id for member in party}
    for member in fight.in_order():
        if member.benched or not (member.id in began or (member.is_character and member.stays and member.hp)):
            continue
        figures.hp_left += member.hp
        if member.status == "dead":
            hp_of_the_dead[member.lasting_id] = member.max_hp
        else:
            hp_of_the_dead.pop(member.lasting_id, 0)
            figures.hp_when_whole += member.max_hp
    figures.hp_when_whole += sum(hp_of_the_dead.values())


def _is_gone(game: Game, member: Combatant) -> bool:
    return member.status == "dead" or bool(member.conditions and game.tactics.is_lost(game.rules, member))


def _stayed_gone(game: Game, before: Combatant, after: Combatant) -> bool:
    """Dead or lost at the start, and neither cured nor killed since."""
    return _is_gone(game, before) and _is_gone(game, after) and (before.status == "dead") == (after.status == "dead")


def _count(
    game: Game,
    figures: Figures,
    playout: Playout,
    party: list[Combatant],
    gone_already: set[int],
    is_lost: bool,
    trial: Trial,
) -> Sample:
    play = playout.play
    fight = play.fight
    fell = {event.who for event in play.events if type(event) is e.Changed and event.status in ("down", "dead")}
    falls = deaths = losses = hp_lost = 0
    for before in party:
        after, name = fight.roster[before.id], before.name
        dead, is_abandoned = after.status == "dead", is_lost and before.id in playout.stuck
        gone = not dead and (is_abandoned or bool(after.conditions and game.tactics.is_lost(game.rules, after)))
        down = before.id in fell or before.status == "down" or gone
        lost = max(0, before.hp - after.hp)
        figures.down[name] += down
        figures.dead[name] += dead
        figures.lost[name] += gone
        figures.hp_lost[name] += lost
        for thing, amount in game.tactics.spent(before, after):
            figures.spent[name, thing] += amount
        if before.is_character and before.id not in gone_already:
            falls, deaths, losses, hp_lost = falls + down, deaths + dead, losses + gone, hp_lost + lost
    figures.fights += 1
    figures.wins += not is_lost
    figures.foregone += playout.is_foregone
    figures.stalemates += playout.is_stalemate
    figures.with_a_fall += falls > 0
    figures.with_a_death += deaths > 0
    figures.with_only_a_loss += losses > 0 and not deaths
    figures.rounds[fight.round - playout.is_stalemate] += 1
    for cue in playout.cues.items():
        figures.cues[cue] += 1
    for endless in playout.cut_short:
        figures.cut_short[endless] += 1
    for attack in playout.attacks():
        figures.attacks[attack] += 1
    if is_lost and (way_out := playout.way_out()):
        figures.ways_out[way_out] += 1
    return Sample(is_lost, deaths + losses, falls, hp_lost, trial)

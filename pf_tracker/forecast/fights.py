"""Playing a fight out, with the game's own rules and tactics."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal, NamedTuple

from pf_tracker.dice import QuickDice, RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Combatant, Fight, Side, opposite
from pf_tracker.fight.steps import PARTY_ARRIVES, Step
from pf_tracker.forecast.waiting import (
    MOST_ROUNDS,
    Commands,
    endless_in_a_scene,
    endless_waves,
    harm_is_running_out,
    is_past_its_scene,
    last_numbered_round,
    last_round_of_a_scene,
    round_that_brings_foes,
)
from pf_tracker.game import roster, routines
from pf_tracker.game.play import Play
from pf_tracker.game.ruleset import Game
from pf_tracker.game.tactics import NEXT, NOT_WORTH_A_BLOW, START, STYLES, Aim, Move, Style
from pf_tracker.monsters.stat_blocks import block_of

_LONGEST_CHAIN_OF_CUES = 4
"""At one moment. An encounter may bring itself for ever."""

WayOut = Literal["retreat", "surrender", "called_off"]
"""How a fight can end with neither a victory nor a beating."""


class Stage(NamedTuple):
    """One part of what is forecast: a fight, a scene without foes, or a lull such as a rest."""

    name: str = ""
    opening: Move | None = None
    """What brings the foes in, or for a lull, all that happens in it."""
    kind: Literal["fight", "scene", "lull"] = "fight"

    @property
    def is_fight(self) -> bool:
        return self.kind == "fight"


class Setup(NamedTuple):
    """What to play. It goes to other processes, so it holds no game: they have that already."""

    fight: Fight
    has_acted: bool = False
    """Whoever's turn it is has nothing left to do with it."""
    commands: Commands | None = None
    """It takes the cues."""
    stages: tuple[Stage, ...] = (Stage(),)
    """After each fight, the party goes on as that left it, unless it did not win."""

    @classmethod
    def of(cls, game: Game, history: History, commands: Commands | None = None) -> "Setup":
        fight = history.fight
        if fight.phase == "ended":
            raise Refused(f"This {fight.fight_or_scene} has ended, so there is nothing to forecast.")
        sides = {side for one in fight.present() for side in (one.side, one.own_side)}
        if len(sides) < 2 and not round_that_brings_foes(game.rules, fight, commands):
            raise Refused("A forecast needs both a party and foes.", advice="The workbench's plan forecasts scenes.")
        acting = fight.acting
        spent = acting is not None and _has_acted(game, history) and not game.tactics.has_actions_left(acting)
        return cls(fight, spent, commands if fight.cues else None)


def _has_acted(game: Game, history: History) -> bool:
    """A blow shows in the events, whichever command dealt it. Any other roll counts if its verb is an action."""
    acting, actions = history.fight.active, {verb.name for verb in game.rules.verbs() if verb.is_action}
    for index in reversed(range(history.position)):
        step = history.steps[index]
        for event in reversed(step.events):
            match event:
                case e.TurnBegan():
                    return False
                case e.Checked(who, "attack") | e.Checked(kind="defense", other=who) | e.Damaged(other=who):
                    if who == acting:
                        return True
                case e.Checked(who) if who == acting and step.verb in actions:
                    return True
    return False


class Trial(NamedTuple):
    """One way that it could go. The same trial always goes the same way."""

    seed: int
    style: Style

    @classmethod
    def numbered(cls, number: int, style: Style | None) -> "Trial":
        """Without a style, they take turns."""
        return cls(number, style or STYLES[number % len(STYLES)])

    @property
    def dice_seed(self) -> int:
        return 2 * self.seed


class Playout:
    """One trial, played a stage at a time. It keeps no narration."""

    dice: type[RandomDice] = QuickDice

    def __init__(self, game: Game, setup: Setup, trial: Trial) -> None:
        self._rules, self._tactics, self._setup, self._style = game.rules, game.tactics, setup, trial.style
        self._dice, self._lots = self.dice(Random(trial.dice_seed)), Random(trial.dice_seed + 1)
        self.play = self._play_on(setup.fight)
        self.cues: dict[str, bool] = {}
        """The text of each that fell due or whose round never came, and whether it was taken."""
        self.cut_short: Sequence[str] = ()
        """What had no end of its own, and so stopped with the scene or the last foe."""
        self.brought: list[Combatant] = []
        """Those whom a cue brought in or gave another stat block, as it left them."""
        self._attacks_made: dict[tuple[int, tuple[str, ...]], Combatant] = {}
        """A monster who made each, by the identity of its stat block and the words that asked for it."""
        self.is_stalemate = self.is_won = self._is_called_off = False
        self.is_foregone = False
        """Whether it was decided before anything was rolled."""
        self._last_round = self._awaited_round = 0
        self._numbered_round = 0
        """The last that a cue of this fight has named, though that cue may have been taken and be gone."""
        self.stuck: set[int] = set()
        """Those who were charmed, or could not act again, when the last blow had been struck."""

    def _play_on(self, fight: Fight) -> Play:
        return Play(self._rules, fight, self._dice, self._reacts)

    def _reacts(self, offer: e.Offered) -> bool:
        return self._tactics.reacts(self.play.fight, offer)

    def take(self, move: Move) -> None:
        move.run(self.play, *move.arguments)
        self.play.settle()

    def attempt(self, move: Move) -> None:
        """For a move that the GM wrote. If it is refused, nothing has changed."""

        def whole(play: Play, *arguments: object) -> None:
            scratch = self._play_on(play.fight)
            self.play = scratch
            try:
                move.run(scratch, *arguments)
                scratch.settle()
            finally:
                self.play = play
            for event in scratch.events:
                play.emit(event)

        self.take(move._replace(run=whole))

    def _take_all(self, moves: Iterable[Move]) -> None:
        for move in moves:
            if move.run is routines.attack:
                monster, _, words = move.arguments
                self._attacks_made[id(monster.sheet), tuple(words)] = monster
            self.take(move)

    def attacks(self) -> set[tuple[str, str, bool]]:
        """For each kind of monster that attacked in this fight: the kind, each attack's name, and if it was made."""
        found = set()
        for (_, words), monster in self._attacks_made.items():
            block = block_of(monster)
            if len(block.attacks) > 1:
                made = routines.chosen(block, words)
                found |= {(monster.kind or monster.name, blow.name, blow in made) for blow in block.attacks}
        return found

    def way_out(self) -> WayOut | None:
        fight = self.play.fight
        if self.is_won or self.is_stalemate:
            return None
        if fight.result == "retreat":
            return "retreat"
        if fight.result == "defeat":
            return "surrender" if any(one.status == "surrendered" for one in fight.characters()) else None
        return "called_off" if self._is_called_off else None

    def move_on(self) -> None:
        """Take the party to the next fight, if this one is over."""
        if self.play.fight.phase == "ended":
            party = roster.carried(self._rules, self.play.fight)
            self.play, self.cues, self.brought = self._play_on(Fight(self.play.fight.settings)), {}, []
            self._attacks_made, self.stuck = {}, set()
            self.take(Move(PARTY_ARRIVES, lambda play: roster.join_party(play, party)))
            self._take_all(self._tactics.between_fights(self.play))

    def fight_it_out(self) -> None:
        """To its last Use Die. A scene is played in the same way, to its last cue."""
        play, rules, tactics = self.play, self._rules, self._tactics
        fight, aim = play.fight, Aim(self._style, self._lots, tactics.toughness)
        last_round, is_waiting = fight.round + MOST_ROUNDS, not self._setup.has_acted
        self._last_round, self._awaited_round, events_before = last_round, 0, len(play.events)
        self._numbered_round = last_numbered_round(fight)
        if self._goes_on() and fight.phase == "setup":
            self.take(START)
        while self._goes_on() and fight.round <= last_round:
            acting = fight.acting
            is_due = is_waiting and acting and acting.status == "up" and not acting.benched and fight.both_stand()
            if acting and is_due and (not acting.conditions or tactics.can_act(rules, acting)):
                self._take_all(tactics.turn(play, acting, aim))
                if not self._goes_on():
                    break
            elif self._is_decided():
                break
            elif acting and not fight.standing("foes") and rules.is_able(acting):
                self._take_all(tactics.quiet_turn(play, acting))
            is_waiting = True
            self.take(NEXT)
        party_fights_on, foes_fight_on = self._fights_on("party"), self._fights_on("foes")
        self.is_foregone = not play.events[events_before:] and not any(stage.opening for stage in self._setup.stages)
        self.is_stalemate = fight.round > last_round and party_fights_on and foes_fight_on
        self._is_called_off = fight.phase == "ended" and party_fights_on and foes_fight_on
        self.stuck = {
            one.id
            for one in fight.in_order()
            if one.conditions and (one.side != one.own_side or tactics.is_stuck(rules, one))
        }
        for cue in fight.cues.values():
            if cue.moment == "round" and cue.action == "do" and cue.number > fight.round:
                self.cues.setdefault(cue.text, False)
        self.cut_short = ()
        if fight.phase != "ended":
            self.cut_short = (
                endless_waves(rules, fight, self._setup.commands)
                if fight.had_foes
                else endless_in_a_scene(tactics, fight, last_round_of_a_scene(fight, self._numbered_round) > 1)
            )
            self._take_all(tactics.ending(play))
        self._take_all(tactics.aftermath(play))
        self.is_won = party_fights_on and not foes_fight_on

    def can_go_on(self) -> bool:
        """After a scene, which has no victory. Those who come round at its end are enough."""
        fight = self.play.fight
        return not self._fights_on("foes") and (
            self._fights_on("party") or any(member.has_withdrawn for member in fight.party())
        )

    def _fights_on(self, side: Side) -> bool:
        """Whether anyone on it can still act, now or later."""
        fight = self.play.fight
        for combatant in fight.standing(side):
            if not (combatant.conditions and self._tactics.is_no_threat(self._rules, combatant)):
                return True
        return self._someone_returns_to(side)

    def _someone_returns_to(self, side: Side) -> bool:
        """From under a charm that ends by itself."""
        for combatant in self.play.fight.standing(opposite(side)):
            for charm in combatant.conditions:
                if charm.turned_from != side:
                    continue
                if charm.rounds or charm.save or charm.until or self._tactics.wears_off(charm.rule):
                    return True
        return False

    def _is_decided(self) -> bool:
        """A side that can never act again has lost, unless a cue for a later round may yet free it."""
        if self._fights_on("party") and (self._fights_on("foes") or self._harm_could_bring_a_cue()):
            return False
        fight = self.play.fight
        if not fight.had_foes and harm_is_running_out(self._tactics, fight):
            return False
        return fight.round >= self._awaited_round and not any(
            cue.moment == "round" and cue.action == "do" and cue.number > fight.round for cue in fight.cues.values()
        )

    def _harm_could_bring_a_cue(self) -> bool:
        """Whether a cue that does something still waits for harm to a foe whom the party can hurt."""
        fight, tactics = self.play.fight, self._tactics
        has_magic = any(map(tactics.weapon_plus, fight.standing("party")))
        foes = {
            foe.id
            for foe in fight.standing("foes")
            if foe.own_side == "foes" and (has_magic or tactics.toughness(foe) < NOT_WORTH_A_BLOW)
        }
        return bool(foes) and any(
            cue.moment in ("first-down", "half-down")
            or (cue.moment in ("below", "below-half", "down") and cue.who in foes)
            for cue in fight.cues.values()
            if cue.action == "do" and cue.fell_in is None
        )

    def _goes_on(self) -> bool:
        """Once the cues that are due have been taken, since one may bring more foes."""
        fight = self.play.fight
        if fight.due:
            self._take_due_cues()
        if fight.phase == "ended":
            return False
        if (
            (sides := fight.sides)
            and sides["party"]
            and sides["foes"]
            and not fight.roster[sides["foes"][0]].conditions
        ):
            return True  # This is asked twice a turn, and seldom needs the rest.
        if not fight.both_stand():
            return self._someone_returns_to("party") or self._someone_returns_to("foes") or self._waits_for_a_cue()
        return (
            any(foe.own_side == "foes" for foe in fight.standing("foes"))
            or self._someone_returns_to("foes")
            or self._waits_for_a_cue()
        )

    def _waits_for_a_cue(self) -> bool:
        """A scene runs to its last cue, and until its harm stops. A won fight waits only for more foes."""
        fight = self.play.fight
        if not fight.had_foes and harm_is_running_out(self._tactics, fight):
            return True
        if not (fight.cues and fight.standing("party")):
            return False
        if fight.round >= self._awaited_round:
            awaited = (
                round_that_brings_foes(self._rules, fight, self._setup.commands)
                if fight.had_foes
                else last_round_of_a_scene(fight, self._numbered_round)
            )
            self._awaited_round = awaited if awaited <= self._last_round or not fight.had_foes else 0
        return fight.round < self._awaited_round

    def _take_due_cues(self) -> None:
        """With those that they make due, as a roll on a table does."""
        fight = self.play.fight
        for _ in range(_LONGEST_CHAIN_OF_CUES):
            for due in fight.due:
                if due in fight.due:
                    self._take_cue(due)
            if not fight.due:
                return

    def _take_cue(self, due: int) -> None:
        cue, commands = self.play.fight.cues[due], self._setup.commands
        assert commands, "A fight with cues needs commands."
        if is_past_its_scene(self.play.fight, cue, self._numbered_round):
            self.take(command_move(commands, f"cue skip id={due}"))
            return
        before = {who: combatant.sheet for who, combatant in self.play.fight.roster.items()}
        try:
            self.attempt(command_move(commands, f"cue id={due}"))
        except Refused:
            self.take(command_move(commands, f"cue skip id={due}"))
            self.cues.setdefault(cue.text, False)
        else:
            self.cues[cue.text] = True
            self._numbered_round = max(self._numbered_round, last_numbered_round(self.play.fight))
            self.brought += (one for one in self.play.fight.in_order() if one.sheet is not before.get(one.id))


def command_move(commands: Commands, line: str) -> Move:
    return Move("", commands, (line,))


class _Narrated(Playout):
    dice = RandomDice

    def __init__(self, game: Game, setup: Setup, trial: Trial) -> None:
        super().__init__(game, setup, trial)
        self.steps: list[Step] = []

    def take(self, move: Move) -> None:
        start = len(self.play.events)
        super().take(move)
        if events := tuple(self.play.events[start:]):
            self.steps.append(Step(move.command, events, verb=move.command.partition(" ")[0]))


def narrate(game: Game, setup: Setup, trial: Trial) -> list[Step]:
    """The trial's first fight, as the steps that a table would have taken from the set-up on."""
    playout = _Narrated(game, setup, trial)
    if opening := setup.stages[0].opening:
        playout.attempt(opening)
    playout.fight_it_out()
    return playout.steps

"""An open fight: a line comes in, is decided, is saved, and only then is reported as done."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import NamedTuple

from pf_tracker.commands.content_verbs import content_verbs
from pf_tracker.commands.fight_verbs import fight_verbs
from pf_tracker.commands.file_verbs import file_verbs
from pf_tracker.commands.grammar import Command, Parser, require_length
from pf_tracker.dice import Ask, Dice, Face, FacesNeeded, RandomDice, TableDice
from pf_tracker.errors import Refused
from pf_tracker.fight import events as e
from pf_tracker.fight import reactions, roster
from pf_tracker.fight.fields import Values
from pf_tracker.fight.history import History, Step
from pf_tracker.fight.model import Fight
from pf_tracker.fight.play import Play
from pf_tracker.fight.verbs import Verb
from pf_tracker.rules import GAME_IDS
from pf_tracker.storage.campaign import PARTY_ARRIVES, Campaign
from pf_tracker.storage.fight_file import FightFile
from pf_tracker.text import clean, did_you_mean
from pf_tracker.views.prompts import prompt


class Done(NamedTuple):
    """What a command came to: a step, or for the others a message."""

    step: Step | None = None
    message: str = ""


class Session:
    def __init__(self, campaign: Campaign, file: FightFile, seed: int | None = None) -> None:
        self.campaign, self.file = campaign, file
        self.library = campaign.library(file.header.rules)
        self.game = self.library.game
        self.dice = RandomDice(Random(seed))
        self.in_campaign = campaign.holds(file.path)
        """If so, the campaign follows this fight to wherever it is saved."""

    @property
    def history(self) -> History:
        return self.file.history

    @property
    def fight(self) -> Fight:
        return self.history.fight

    def play(self, dice: Dice | None = None) -> Play:
        """A scratch copy of the fight."""
        return Play(self.game, self.fight, dice or RandomDice(Random(0)))

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        """The registry. The screen adds its own commands to it."""
        shared = (*fight_verbs(self.game, self._offered), *content_verbs(self.library), *file_verbs(self))
        return {verb.name: verb for verb in (*shared, *self.game.verbs())}

    def _offered(self, _: Fight, given: Values) -> Mapping[str, str]:
        offers = reactions.on_offer(self.history.last)
        return {each.name: "amends the last step" for each in offers if each.who == given["who"].id}

    def parser(self, line: str, fight: Fight | None = None) -> Parser:
        require_length(line)
        line = clean(line).lstrip(": ")
        name = line.partition(" ")[0].partition("@")[0].lower()
        if name not in self.verbs:
            raise self._no_such_verb(name)
        return Parser(self.verbs[name], f"{name} {line[len(name) :].lstrip()}", fight or self.fight)

    def _no_such_verb(self, name: str) -> Refused:
        if name in ("help", "?"):
            return Refused(f"The commands are: {', '.join(sorted(self.verbs))}.")
        hint = did_you_mean(name, self.verbs)
        for other in (self.campaign.library(each).game for each in GAME_IDS if each != self.game.id):
            if any(verb.name == name for verb in other.verbs()):
                return Refused(f"`{name}` is a command of {other.title}, and this fight is {self.game.title}.")
        return Refused(f"There is no command '{name[:40]}'.{hint}")

    @contextmanager
    def saving(self, create: bool = False) -> Iterator[str | None]:
        """Whatever is done inside is on disk when it ends, unless `file.problem` says why not.

        Gives the news if another program had changed the file. With `create`, a new fight is written even if
        nothing was done.
        """
        with self.file.locked():
            news = self.file.refresh(keep_ours=True)
            fight, header, wanted = self.fight, self.file.header, False
            try:
                yield news
                wanted = create and not self.file.on_disk
            finally:
                if wanted or self.fight is not fight or self.file.header is not header or self.file.problem:
                    self.file.save()
                if self.in_campaign and self.file.on_disk:
                    self.campaign.include(self.file.path)

    def run(self, line: str, called: Sequence[Face] = (), ask_table: bool = True) -> Done:
        """Carry out a line in memory. `called` replaces its faces when the table has been asked for more."""
        command = self.parser(line).parse()
        if not command.verb.step:
            return Done(message=command.call(command.verb.run) or "")
        asking = ask_table and self.fight.settings["dice"] == "table"
        step, play = self.decide(command, self.table_dice(command, lambda ask: asking and ask.by_player, called))
        if not step.events:
            raise Refused("That would change nothing.")
        self.remember_house(step, play.fight)
        self.file.add(step)
        return Done(step)

    def remember_house(self, step: Step, fight: Fight) -> None:
        """New fights get the settings that this step touches, as they stand in that fight."""
        for event in step.events:
            if isinstance(event, e.SettingChanged) and not self.file.header.branch_of:
                self.campaign.remember(event.name, fight.settings[event.name], "house")

    def table_dice(self, command: Command, must_ask: Callable[[Ask], bool], called: Sequence[Face] = ()) -> Dice:
        faces = called or [Face(0, value, typed=True) for value in command.faces]
        return TableDice(faces, self.dice, must_ask, command.verb.players_dice)

    def decide(self, command: Command, dice: Dice) -> tuple[Step, Play]:
        """The step that a command would be. Nothing changes."""
        offer, last, decided = self._reaction(command), self.history.last, command
        if offer and last:
            origin = self.history.origin(self.history.position - 1)
            before = self.history.at(origin)
            decided = self.parser(self.history.steps[origin].command, before).parse()
            play = Play(self.game, before, reactions.SameDice(last, dice), reactions.taking(last, offer))
        else:
            play = self.play(dice)
        try:
            decided.call(decided.verb.run, play)
            play.settle()
        except FacesNeeded as needed:
            needed.prompt = prompt(play.fight, Step(command.text, tuple(play.events)), needed.ask)
            raise
        return Step(command.text, tuple(play.events), amends=offer is not None), play

    def _reaction(self, command: Command) -> e.Offered | None:
        if command.verb.name != "use":
            return None
        given = command.arguments
        for offer in reactions.on_offer(self.history.last):
            fits = "whom" not in given or offer.other == given["whom"].id
            if fits and (offer.who, offer.name) == (given["who"].id, given["thing"]):
                return offer
        return None

    def bring_party(self, source: FightFile) -> None:
        """Begin with the party as another fight left it."""
        if source.header.rules != self.game.id:
            other = self.campaign.library(source.header.rules).game
            raise Refused(
                f"{source.path} is a fight of {other.title}, so its party cannot join one of {self.game.title}."
            )
        play = self.play()
        for character in source.history.fight.present("party"):
            roster.join(play, roster.leaving(self.game, character))
        play.settle()
        if source.warning:
            play.emit(e.Noted(f"{source.path.name} is cut off, so the party may be out of date. Check each sheet."))
        if play.events:
            self.file.add(Step(f"{PARTY_ARRIVES}{source.header.name})", tuple(play.events)))

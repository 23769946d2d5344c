"""What a player can choose to do. It is worked out on the redacted fight, so no choice or refusal tells a secret."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal

from attrs import Factory, frozen

from pf_tracker.commands.language import intents
from pf_tracker.commands.language.command import Command
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import FacesNeeded, TableDice
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.steps import Step
from pf_tracker.game import reactions
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.text import quoted, title
from pf_tracker.views.players.secrets import known_events, redacted

Kind = Literal["attack", "action", "offer", "reaction", "turn"]

_BLANK = re.compile(r'("[^"]*")|(?<!\S)_(?!\S)')
_ADVICE_FOR_THE_GM = re.compile(r"(?<=\.) [^.]*[`=].*|^[^.]*[`=].*")


@frozen
class Move:
    """As a phone is shown it."""

    label: str
    kind: Kind
    note: str = ""
    targets: tuple[str, ...] = ()
    """One must be picked, if there are any."""
    several: bool = False
    choices: dict[str, tuple[str, ...]] = Factory(dict)
    """Under each heading, such as Weapon, words of which one may be added."""


class Moves:
    """One character's, at one moment."""

    def __init__(self, session: Session, who: int) -> None:
        self._session, self._rules = session, session.game.rules
        self._known: Fight = redacted(session.fight)
        self._me, last = self._known[who], session.history.last
        self._last = Step("", tuple(known_events(last) if last else ()))

    @cached_property
    def _by_label(self) -> dict[str, tuple[Move, str]]:
        found: dict[str, tuple[Move, str]] = {}
        for move, line in self._candidates():
            if all(line != known for _, known in found.values()):
                found.setdefault(move.label, (move, line))
        return found

    @property
    def on_offer(self) -> list[Move]:
        return [move for move, _ in self._by_label.values()]

    def is_a_reaction(self, label: str) -> bool:
        return self._by_label[label][0].kind == "reaction"

    def command(self, label: str, targets: Sequence[str], words: Sequence[str]) -> Command:
        """The choice as a command for the real fight. It raises `Refused` in words that the player may read."""
        move, template = self._by_label.get(label, (None, ""))
        if (
            move is None
            or not set(targets) <= set(move.targets)
            or not set(words) <= set().union(*move.choices.values())
        ):
            raise Refused("That is not one of your choices now.")
        if move.targets and not (len(targets) == 1 or (targets and move.several)):
            raise Refused("Pick one target.")
        line = _filled(template, targets, words)
        try:
            command = self._parsed(line) if move.kind in ("reaction", "turn") else self._tried(line)
        except Refused as refusal:
            raise Refused(_for_a_player(refusal.reason) or "That cannot be done.") from None
        return in_fight(command, self._session.fight)

    def _candidates(self) -> Iterator[tuple[Move, str]]:
        me, name, shown = self._me, quoted(self._me.name), self._session.game.presentation
        for offer in reactions.on_offer(self._last):
            if offer.who == me.id:
                left = f"{me.left(offer.name)} left" if offer.name in me.resources else ""
                yield Move(title(offer.name), "reaction", left), f"use {name} {offer.name}"
        for option in shown.follow_ups(self._known, self._last.events):
            label = option.label.removeprefix(f"{me.name}: ")
            yield from self._if_allowed(option._replace(label=label[:1].upper() + label[1:]), "offer")
        if self._known.active != me.id or self._known.phase != "running":
            return
        for option in [Option("Attack", f"attack {name} _"), *shown.options(self._known, me)]:
            yield from self._if_allowed(option, "attack" if self._verb(option).is_attack else "action")
        for key, use in self._rules.uses(me).items():
            if use.on_menu:
                yield from self._if_allowed(Option(title(key), f"use {name} {key}", use.hint), "action")
        yield from self._if_allowed(Option("Delay", f"delay {name}", "act after the others"), "turn")
        yield Move("End turn", "turn"), "next"

    def _verb(self, option: Option) -> Verb:
        return self._session.parser(option.command, self._known).verb

    def _if_allowed(self, option: Option, kind: Kind) -> Iterator[tuple[Move, str]]:
        template, verb = option.command.strip(), self._verb(option)
        if verb.for_players == "never" or (kind == "offer" and verb.for_players == "on their turn"):
            return
        targets = self._targets(verb) if _filled(template, ()) != template else ()
        first = _filled(template, targets[:1])
        choices = self._choices(template, targets[0]) if verb.is_attack and targets else {}
        if not (choices or self._works(first)):
            return
        if kind == "offer" and next(iter(self._parsed(first).arguments.values())) not in (self._me, [self._me]):
            return
        several = len(targets) > 1 and self._works(_filled(template, targets[:2]))
        yield Move(option.label, kind, _for_a_player(option.note), targets, several, choices), template

    def _targets(self, verb: Verb) -> tuple[str, ...]:
        def fits(other: Combatant) -> bool:
            if verb.is_attack:
                return other.up and other.side != self._me.side
            return other.up or (other.status == "down" and other.side == self._me.side)

        everyone = sorted(
            filter(fits, self._known.in_order()), key=lambda other: (other.side == self._me.side, other.id)
        )
        return tuple(other.name for other in everyone)

    def _choices(self, template: str, target: str) -> dict[str, tuple[str, ...]]:
        """The words that work alone or beside one of an earlier heading, as a long range does beside a bow."""
        choices: dict[str, tuple[str, ...]] = {}
        for heading, words in self._session.game.presentation.attack_choices(self._me).items():
            beside = [(), *((word,) for earlier in choices.values() for word in earlier)]
            choices[heading] = tuple(
                word
                for word in words
                if any(self._works(_filled(template, [target], [*other, word])) for other in beside)
            )
        return {heading: words for heading, words in choices.items() if words}

    def _parsed(self, line: str) -> Command:
        return self._session.parser(line, self._known).parse()

    def _tried(self, line: str) -> Command:
        """A dry run up to the first die."""
        command = self._parsed(line)
        no_dice = TableDice((), self._session.dice, must_ask=lambda ask: True)
        with suppress(FacesNeeded):
            command.call(command.verb.run, Play(self._rules, self._known, no_dice))
        return command

    def _works(self, line: str) -> bool:
        try:
            self._tried(line)
        except Refused:
            return False
        return True


def in_fight(command: Command, fight: Fight) -> Command:
    """The same command, with its combatants as that fight has them. It is refused if one is not there."""
    intent = Step(command.text, (), verb=command.verb.name, arguments=intents.recorded(command))
    return intents.recalled({command.verb.name: command.verb}, intent, fight)


def _filled(template: str, targets: Sequence[str], words: Sequence[str] = ()) -> str:
    named = ",".join(map(quoted, targets))
    return " ".join([_BLANK.sub(lambda found: found[1] or named, template), *words])


def _for_a_player(text: str) -> str:
    """Up to the first sentence that speaks of typing a command."""
    return _ADVICE_FOR_THE_GM.sub("", text)

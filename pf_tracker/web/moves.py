"""What a player can choose to do. It is worked out on the redacted fight, so no choice or refusal tells a secret."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal

from attrs import Factory, frozen

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.intents import in_fight
from pf_tracker.commands.session.deciding import is_a_reaction
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import FacesNeeded, TableDice
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.steps import Step
from pf_tracker.game import reactions
from pf_tracker.game.play import Play
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.text import listed, quoted, title
from pf_tracker.views.players.secrets import known_events

Kind = Literal["attack", "action", "offer", "reaction", "turn"]

_BLANK = re.compile(r'("[^"]*")|(?<!\S)_(?!\S)')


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
    purpose: str = ""
    """What a reaction would do, and to or for whom. Its note says what it costs."""
    by_default: bool = False
    """It spends nothing, so a phone may have it ready before it is picked."""


class Moves:
    """One character's, at one moment."""

    def __init__(self, session: Session, known: Fight, who: int) -> None:
        self._session, self._rules = session, session.game.rules
        self._known = known
        self._me, last = self._known[who], session.history.last
        self._last = Step("", tuple(known_events(last) if last else ()))

    @cached_property
    def _by_label(self) -> dict[str, tuple[Move, Option]]:
        found: dict[str, tuple[Move, Option]] = {}
        for move, option in self._candidates():
            if all(option.command != known.command for _, known in found.values()):
                found.setdefault(move.label, (move, option))
        return found

    @property
    def on_offer(self) -> list[Move]:
        return [move for move, _ in self._by_label.values()]

    def for_the_gm(self, label: str, targets: Sequence[str]) -> Option | None:
        """For a choice that `command` has allowed: what the GM is to finish, if anything."""
        option, fight = self._by_label[label][1], self._session.fight
        if not option.gm_gives:
            return None
        ids = {other.name: other.id for other in self._known.in_order()}
        names = [fight[ids[target]].name for target in targets]
        wanted = f"{self._me.name}: {label}" + (f" at {listed(names)}" if names else "")
        return option._replace(label=wanted, command=_filled(option.command, names) + " ")

    def command(self, label: str, targets: Sequence[str], words: Sequence[str]) -> Command:
        """The choice as a command for the real fight. It raises `Refused` in words that the player may read."""
        if label not in self._by_label:
            raise Refused("That is not one of your choices now.")
        move, option = self._by_label[label]
        if not set(targets) <= set(move.targets) or not set(words) <= set().union(*move.choices.values()):
            raise Refused("That is not one of your choices now.")
        if move.targets and not (len(targets) == 1 or (targets and move.several)):
            raise Refused("Pick one target.")
        line = _filled(option.command, targets, words)
        try:
            command = self._parsed(line) if move.kind in ("reaction", "turn") else self._tried(line)
        except Refused as refusal:
            raise Refused(refusal.reason) from None
        return in_fight(command, self._session.fight)

    def _candidates(self) -> Iterator[tuple[Move, Option]]:
        me, name, shown = self._me, quoted(self._me.name), self._session.game.presentation
        yield from self._reactions()
        for option in shown.follow_ups(self._known, self._last.events) if me.up else ():
            label = option.label.removeprefix(f"{me.name}: ")
            if not is_a_reaction(self._session, self._session.history, option.command):
                yield from self._if_allowed(option._replace(label=label[:1].upper() + label[1:]), "offer")
        if self._known.active != me.id or self._known.phase != "running":
            return
        if me.up:
            yield from self._actions()
            yield from self._if_allowed(Option("Delay", f"delay {name}", "act after the others"), "turn")
        yield Move("End turn", "turn"), Option("End turn", "next")

    def _reactions(self) -> Iterator[tuple[Move, Option]]:
        """The best use of each comes first, under its plain name. Any other is told apart by whom it concerns."""
        me, seen = self._me, set[tuple[str, int | None]]()
        for offer in reactions.on_offer(self._last):
            other = self._known[offer.other] if offer.other is not None and offer.other in self._known.order else None
            if offer.who != me.id or (offer.name, offer.other) in seen:
                continue
            label, line = title(offer.name), f"use {quoted(me.name)} {offer.name}"
            if any(name == offer.name for name, _ in seen):
                if other is None:
                    continue
                label, line = f"{label} ({other.name})", f"{line} {quoted(other.name)}"
            seen.add((offer.name, offer.other))
            purpose, cost = self._session.game.presentation.reaction(offer, me, other)
            yield Move(label, "reaction", cost, purpose=purpose), Option(label, line)

    def _actions(self) -> Iterator[tuple[Move, Option]]:
        me, name = self._me, quoted(self._me.name)
        yield from self._if_allowed(Option("Attack", f"attack {name} _"), "attack", by_default=True)
        for option in self._session.game.presentation.options(self._known, me):
            yield from self._if_allowed(option, "attack" if self._verb(option).is_attack else "action")
        for key, use in self._rules.uses(me).items():
            if use.on_menu:
                is_for_anyone = use.heals and use.give is not None
                line = f"use {name} {key}{' _' * is_for_anyone}"
                yield from self._if_allowed(Option(title(key), line, use.hint, heals=is_for_anyone), "action")

    def _verb(self, option: Option) -> Verb:
        return self._session.parser(option.command, self._known).verb

    def _if_allowed(self, option: Option, kind: Kind, by_default: bool = False) -> Iterator[tuple[Move, Option]]:
        template, verb = option.command.strip(), self._verb(option)
        if verb.for_players == "never" or (kind == "offer" and verb.for_players == "on their turn"):
            return
        is_aimed = _filled(template, ()) != template
        targets = self._targets(verb, option.heals) if is_aimed else ()
        if option.heals and is_aimed and not targets:
            return
        first = _filled(template, targets[:1])
        choices = self._choices(template, targets[0]) if verb.is_attack and targets else {}
        if not (choices or self._works(first)):
            return
        if kind == "offer" or not (verb.is_attack or self._rules.is_able(self._me)):
            # The rules cannot refuse a command that does not name its doer, such as first aid for another.
            named = next(iter(self._parsed(first).arguments.values()))
            if named not in (self._me, [self._me]):
                return
        several = len(targets) > 1 and self._works(_filled(template, targets[:2]))
        note = f"The GM gives {option.gm_gives}." if option.gm_gives else option.note
        by_default = bool(targets) and (by_default or (kind == "offer" and verb.is_attack))
        move = Move(option.label, kind, note, targets, several, choices, by_default=by_default)
        yield move, option._replace(command=template)

    def _targets(self, verb: Verb, heals: bool) -> tuple[str, ...]:
        """Foes come first. But healing is for friends who are hurt, and the worst hurt of them comes first."""

        def fits(other: Combatant) -> bool:
            is_a_friend = other.side == self._me.side
            if verb.is_attack:
                return other.up and not is_a_friend
            if heals and not (is_a_friend and other.hp < other.max_hp):
                return False
            return other.up or (other.status == "down" and is_a_friend)

        def place(other: Combatant) -> tuple[float, int]:
            return other.hp / other.max_hp if heals else other.side == self._me.side, other.id

        return tuple(other.name for other in sorted(filter(fits, self._known.in_order()), key=place))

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


def _filled(template: str, targets: Sequence[str], words: Sequence[str] = ()) -> str:
    named = ",".join(map(quoted, targets))
    return " ".join([_BLANK.sub(lambda found: found[1] or named, template), *words])

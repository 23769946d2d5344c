"""What a player can do between fights: buy, sell, hand over and spend picks, for their own character alone."""

from functools import cached_property
from random import Random
from typing import Any

from attrs import asdict, frozen

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.intents import in_fight
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game import picking
from pf_tracker.game.play import Play
from pf_tracker.text import counted, digest, title
from pf_tracker.web.requests import Errand, ErrandKind

_NOT_ON_OFFER = "That is not one of your choices now."


@frozen
class Listing:
    """One line of a list, as a phone is shown it."""

    word: str
    """What the phone sends back."""
    name: str
    note: str = ""
    price: str = ""
    too_dear: bool = False
    up_to: int = 0
    """For money, the most that can be handed over."""
    group: str = ""


def can_run_errands(known: Fight, me: Combatant) -> bool:
    return known.phase != "running" and me.up and me.side == "party"


class Errands:
    """One character's, at one moment. It is worked out on the fight as the players know it."""

    def __init__(self, session: Session, known: Fight, me: Combatant) -> None:
        self._session, self._known, self._me = session, known, me
        self._holdings = session.game.presentation.holdings(me)
        self._unspent = picking.unspent(session.game.sheets, me)
        others = (one for one in known.characters() if one.id != me.id and one.side == "party")
        self._friends = {friend.name: friend for friend in others if friend.status != "dead"}

    @cached_property
    def _lists(self) -> dict[ErrandKind, list[Listing]]:
        lots, money = self._holdings.lots, self._holdings.money
        wares = () if money is None else self._session.game.presentation.wares()
        coins = [Listing("", "Money", up_to=money)] if money and money > 0 else []
        carried = [Listing(lot.word, lot.name, lot.state) for lot in lots]
        return {
            "buy": [
                Listing(
                    word, title(word), ware.text, self._money(ware.price), ware.price > (money or 0), group=ware.kind
                )
                for ware in wares
                for word in (ware.word, *ware.also)
            ],
            "sell": [Listing(lot.word, lot.name, lot.state, self._money(lot.offer)) for lot in lots if lot.offer],
            "give": [*carried, *coins] if self._friends else [],
            "pick": [
                Listing(word, title(word), text, group=picks.field)
                for picks in self._unspent
                for word, text in picks.choices.items()
            ],
        }

    @cached_property
    def on_offer(self) -> dict[str, Any]:
        """Its `stamp` changes with any errand of their own, so a tap that is sent twice counts once."""
        shown = {
            "purse": self._purse(),
            "load": self._holdings.load_text,
            "unspent": picking.in_words(self._unspent),
            "lists": {kind: [asdict(line) for line in lines] for kind, lines in self._lists.items() if lines},
            "friends": list(self._friends),
        }
        return shown | {"stamp": digest(shown)}

    def _money(self, amount: int) -> str:
        return counted(amount, self._holdings.currency.removesuffix("s"))

    def _purse(self) -> str:
        if (money := self._holdings.money) is None:
            return ""
        return f"You owe {self._money(-money)}" if money < 0 else self._money(money)

    def command(self, wanted: Errand) -> tuple[Command, str]:
        """For the real fight, with what to tell the player once it is done. A `Refused` is in words for them."""
        if wanted.stamp != self.on_offer["stamp"]:
            raise Refused("Your things changed before that tap, so it did nothing. Look again.")
        listing = next((line for line in self._lists[wanted.kind] if line.word == wanted.word), None)
        if listing is None or (wanted.kind == "give") != (wanted.to in self._friends):
            raise Refused(_NOT_ON_OFFER)
        line, done = self._line(wanted, listing)
        try:
            command = self._session.parser(line, self._known).parse()
            self._try(command, self._friends.get(wanted.to, self._me))
        except Refused as refusal:
            raise Refused(refusal.reason) from None
        return in_fight(command, self._session.fight), done

    def _line(self, wanted: Errand, listing: Listing) -> tuple[str, str]:
        me, word, name = f'"{self._me.name}"', listing.word, listing.name
        if wanted.kind != "give":
            done = {"buy": "Bought", "sell": "Sold", "pick": "Picked"}[wanted.kind]
            return f"{wanted.kind} {me} {word}", f"{done} {name}{f' for {listing.price}' * bool(listing.price)}."
        if listing.up_to:
            if not 1 <= wanted.amount <= listing.up_to:
                raise Refused(f"You can hand over from 1 to {self._money(listing.up_to)}.")
            word, name = f"{wanted.amount} {self._holdings.currency}", self._money(wanted.amount)
        return f'give "{wanted.to}" {word} from={me}', f"Handed {name} to {wanted.to}."

    def _try(self, command: Command, receiver: Combatant) -> None:
        """The GM may load someone past what the book lets them carry, but a player may not."""
        play = Play(self._session.game.rules, self._known, RandomDice(Random(0)))
        command.call(command.verb.run, play)
        before, after = (self._session.game.presentation.holdings(one) for one in (receiver, play.now(receiver)))
        if before.load and after.load and after.most is not None and after.load[0] > max(after.most, before.load[0]):
            raise Refused(f"{receiver.name} can carry no more.")

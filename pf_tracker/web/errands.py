"""What a player can do between fights: buy, sell, hand over and spend picks, for their own character alone."""

from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from attrs import asdict, frozen

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.deals import Deals
from pf_tracker.commands.language.intents import in_fight
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game import picking
from pf_tracker.game.play import Play
from pf_tracker.game.presentation import Lot, Ware
from pf_tracker.game.roster import lasting_id_of
from pf_tracker.text import digest, money_text, title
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
    """For money or a pile, the most that can be handed over."""
    group: str = ""
    same_as: str = ""
    """If it is only another name for a ware: that one's word."""


class _Offer(NamedTuple):
    listing: Listing
    what: Ware | Lot | None = None
    """Money and a pick have nothing but their listing."""


def can_run_errands(known: Fight, me: Combatant) -> bool:
    return known.phase != "running" and me.up and me.side == "party"


class Errands:
    """One character's, at one moment. It is worked out on the fight as the players know it."""

    def __init__(self, session: Session, known: Fight, me: Combatant) -> None:
        self._session, self._known, self._me = session, known, me
        self._holdings = session.game.presentation.holdings(me)
        self._unspent = picking.unspent(session.game.sheets, me)
        others = (one for one in known.characters() if one.id != me.id and one.side == "party")
        self._friends = {lasting_id_of(known, friend): friend for friend in others if friend.status != "dead"}

    @cached_property
    def _lists(self) -> dict[ErrandKind, list[_Offer]]:
        lots, money = self._holdings.lots, self._holdings.money
        wares = () if money is None else self._session.game.presentation.wares()
        coins = [_Offer(Listing("", "Money", up_to=money))] if money and money > 0 else []
        carried = [_Offer(Listing(lot.word, lot.name, lot.state, up_to=lot.size * (lot.size > 1)), lot) for lot in lots]
        return {
            "buy": [self._for_sale(named, ware) for ware in wares for named in (ware, *ware.by_other_words())],
            "sell": [
                _Offer(Listing(lot.word, lot.name, lot.state, self._money(lot.offer)), lot) for lot in lots if lot.offer
            ],
            "give": [*carried, *coins] if self._friends else [],
            "pick": [
                _Offer(Listing(word, title(word), text, group=picks.field))
                for picks in self._unspent
                for word, text in picks.choices.items()
            ],
        }

    def _for_sale(self, ware: Ware, plain: Ware) -> _Offer:
        too_dear = ware.price > (self._holdings.money or 0)
        price, same_as = self._money(ware.price), "" if ware is plain else plain.word
        return _Offer(Listing(ware.word, ware.name, ware.text, price, too_dear, group=ware.kind, same_as=same_as), ware)

    @cached_property
    def on_offer(self) -> dict[str, Any]:
        """Its `stamp` changes with any errand of their own, so a tap that is sent twice counts once."""
        lists = {kind: [asdict(offer.listing) for offer in offers] for kind, offers in self._lists.items() if offers}
        own = {
            "purse": self._purse(),
            "load": self._holdings.load_text,
            "unspent": picking.in_words(self._unspent),
            "lists": lists,
        }
        friends = [{"id": who, "name": friend.name} for who, friend in self._friends.items()]
        return own | {"friends": friends, "stamp": digest(own)}

    def _money(self, amount: int) -> str:
        return money_text(amount, self._holdings.currency)

    def _purse(self) -> str:
        if (money := self._holdings.money) is None:
            return ""
        return f"You owe {self._money(-money)}" if money < 0 else self._money(money)

    def command(self, wanted: Errand) -> tuple[Command, str]:
        """For the real fight, with what to tell the player once it is done. A `Refused` is in words for them."""
        if wanted.stamp != self.on_offer["stamp"]:
            raise Refused("Your things changed before that tap, so it did nothing. Look again.")
        offer = next((offer for offer in self._lists[wanted.kind] if offer.listing.word == wanted.word), None)
        if offer is None or (wanted.kind == "give") != (wanted.to in self._friends):
            raise Refused(_NOT_ON_OFFER)
        friend = self._friends.get(wanted.to)
        command, done = self._handing(offer, friend, wanted.amount) if friend else self._for_myself(offer)
        try:
            self._try(command, friend or self._me)
        except Refused as refusal:
            raise Refused(refusal.reason) from None
        return in_fight(command, self._session.fight), done

    def _for_myself(self, offer: _Offer) -> tuple[Command, str]:
        deals, (listing, what) = Deals(self._session), offer
        if isinstance(what, Ware):
            return deals.buy(self._me, what), f"Bought {listing.name} for {listing.price}."
        if isinstance(what, Lot):
            return deals.sell(self._me, what), f"Sold {listing.name} for {listing.price}."
        return deals.pick(self._me, [listing.word]), f"Picked {listing.name}."

    def _handing(self, offer: _Offer, friend: Combatant, amount: int) -> tuple[Command, str]:
        most, lot = offer.listing.up_to, offer.what if isinstance(offer.what, Lot) else None
        if most and not 1 <= amount <= most:
            raise Refused(f"You can hand over from 1 to {lot.name if lot else self._money(most)}.")
        part = lot.part(amount) if lot and most else lot
        command = Deals(self._session).give([friend], part or amount, self._me)
        return command, f"Handed {part.name if part else self._money(amount)} to {friend.name}."

    def _try(self, command: Command, receiver: Combatant) -> None:
        """The GM may load someone past what the book lets them carry, but a player may not."""
        play = Play(self._session.game.rules, self._known, RandomDice(Random(0)))
        command.call(command.verb.run, play)
        before, after = (self._session.game.presentation.holdings(one) for one in (receiver, play.now(receiver)))
        if before.load and after.load and after.most is not None and after.load[0] > max(after.most, before.load[0]):
            raise Refused(f"{receiver.name} can carry no more.")

"""The commands that the shop, the treasure's list and the phones build. Their text is for the log, and is not read."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve as replace

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.language import Language
from pf_tracker.dice import Expression
from pf_tracker.fields import Values
from pf_tracker.fight.model import Combatant, Find, Money
from pf_tracker.game.goods import Goods, goods_in
from pf_tracker.game.presentation import Lot, Ware
from pf_tracker.text import money_text, quoted


class Deals(NamedTuple):
    """Wherever one takes a lot, a number stands for that much money."""

    language: Language

    def buy(self, who: Combatant, ware: Ware, price: int | None = None) -> Command:
        goods = Goods((ware.thing,)) if ware.thing else goods_in(ware.word, self._currency)
        return self._trade("buy", who, replace(goods, price=price), ware.word)

    def sell(self, who: Combatant, lot: Lot, price: int | None = None) -> Command:
        return self._trade("sell", who, Goods((lot.thing,), price=price), lot.word)

    def drop(self, who: Combatant, what: Lot | int) -> Command:
        return self._trade("drop", who, *self._goods(what))

    def give(self, who: Sequence[Combatant], what: Lot | int, giver: Combatant | None = None) -> Command:
        goods, words = self._goods(what)
        text = f"{','.join(quoted(receiver.name) for receiver in who)} {words}"
        arguments: Values = {"who": list(who), "things": goods}
        if giver:
            text, arguments = f"{text} from={quoted(giver.name)}", arguments | {"from": giver}
        return self._command("give", arguments, text)

    def award(self, who: Combatant, find: Find) -> Command:
        return self._command("award", {"who": [who], "what": find}, f"{quoted(who.name)} {find.words}")

    def forgo(self, find: Find) -> Command:
        return self._command("forgo", {"what": find}, find.words)

    def pick(self, who: Combatant, choices: Sequence[str]) -> Command:
        return self._command("pick", {"who": who, "choice": choices}, f"{quoted(who.name)} {' '.join(choices)}")

    @property
    def _currency(self) -> str:
        return self.language.game.rules.currency

    def _goods(self, what: Lot | int) -> tuple[Goods, str]:
        if isinstance(what, Lot):
            return Goods((what.thing,)), what.word
        return Goods(money=(Money(Expression((), what)),)), money_text(what, self._currency)

    def _trade(self, verb: str, who: Combatant, goods: Goods, words: str) -> Command:
        agreed = "" if goods.price is None else f" for {goods.price}"
        return self._command(verb, {"who": who, "things": goods}, f"{quoted(who.name)} {words}{agreed}")

    def _command(self, verb: str, arguments: Values, words: str) -> Command:
        return Command(self.language.verbs[verb], arguments, f"{verb} {words}", [])

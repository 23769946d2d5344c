"""Buying, selling, handing over and splitting: the price list beside one character's purse and load."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pf_tracker import limits
from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.deals import Deals
from pf_tracker.fields import whole_number
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.game.presentation import Holdings, Lot, Ware
from pf_tracker.text import money_text
from pf_tracker.ui.screens.desk import Desk
from pf_tracker.ui.toolkit.browser import Browser
from pf_tracker.ui.toolkit.cursor import ListCursor
from pf_tracker.ui.toolkit.editor import Editor
from pf_tracker.ui.toolkit.hints import Hint
from pf_tracker.ui.toolkit.menu import Choice, Menu
from pf_tracker.ui.toolkit.panel import Box, ListPanel, Panel
from pf_tracker.ui.toolkit.prompt import Prompt
from pf_tracker.ui.toolkit.rows import Row, Span, clipped, flowed, padded, spread, width_of
from pf_tracker.views.search import ranked

_KIND_WIDTH, _PRICE_WIDTH = 7, 6


def customers(fight: Fight) -> list[Combatant]:
    """The dead are among them, since their things can still be handed on."""
    return [member for member in fight.present("party") if member.is_character]


class Shop(Browser[Ware]):
    """Every deal is a command, and so a step. In a game without prices there is only what is carried."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "buy"),
        Binding("equals_sign", "haggle", "other price"),
        Binding("tab,shift+tab", "switch_pane", "sell, hand over"),
        Binding("right", "next_customer(1)", "character", key_display="←→"),
        Binding("left", "next_customer(-1)", show=False),
        Binding("ctrl+z", "undo", "undo"),
        Binding("u", "undo", show=False),
    ]

    def __init__(self, desk: Desk, customer: Combatant) -> None:
        super().__init__("Prices")
        self._desk, self._presentation, self._who = desk, desk.session.game.presentation, customer.id
        self._deals = Deals(desk.session)
        self._wares = list(self._presentation.wares())
        self._by_any_word = [*self._wares, *(other for ware in self._wares for other in ware.by_other_words())]
        self._known_holdings: dict[int, tuple[Combatant, Holdings]] = {}
        self._opened_at = desk.session.history.position
        self._rummaging = False
        self._money_on_show: int | None = None
        self._bag_cursor = ListCursor(lambda: len(self._entries))
        self._bag = ListPanel(self._bag_rows, self._bag_cursor, "carried")
        self._party = Panel(self._party_rows, "customers")
        self.placeholder = "type what to buy"
        self.search_panel.display = self.list_panel.display = bool(self._wares)
        self._turn_to_bag(not self._wares)
        self.search_again()

    def compose(self) -> ComposeResult:
        yield self._party
        yield self.search_panel
        yield Box(self.list_panel, self._bag, id="counter")
        yield self.foot

    @property
    def _customers(self) -> list[Combatant]:
        return customers(self._desk.session.fight)

    @property
    def _customer(self) -> Combatant | None:
        """Another program may have removed the one who was chosen."""
        everyone = self._customers
        return next((member for member in everyone if member.id == self._who), next(iter(everyone), None))

    @property
    def _holdings(self) -> Holdings:
        return self._holdings_of(customer) if (customer := self._customer) else Holdings()

    def _holdings_of(self, member: Combatant) -> Holdings:
        """They are worked out again only when the character has changed."""
        known = self._known_holdings.get(member.id)
        if known is None or known[0] is not member:
            known = self._known_holdings[member.id] = member, self._presentation.holdings(member)
        return known[1]

    @property
    def _entries(self) -> list[Lot | None]:
        """None stands for the purse."""
        holdings = self._holdings
        return [None, *holdings.lots] if holdings.currency else [*holdings.lots]

    # Keys

    def find(self, query: str) -> Sequence[Ware]:
        """Other words for a ware are found too, and what the list does not have can be bought at a price agreed."""
        if not (query := query.strip()):
            return self._wares
        wares = self._by_any_word
        order = ranked(query, [ware.name for ware in wares], [f"{ware.kind} {ware.text}" for ware in wares])
        return [*(wares[index] for index in order), Ware(query, f"“{query}”", "other", 0, "At a price that you set.")]

    def typing_into(self) -> Editor | None:
        return None if self._rummaging else self.search

    def press(self, key: str) -> bool:
        """The arrows are the search line's only once something has been typed. A word may begin with `u`."""
        is_a_binding = key in ("=", "ctrl+z") or (not self.search.text and key in ("left", "right"))
        return not is_a_binding and super().press(key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_typing = bool(self.search.text) and not self._rummaging
        applies = {
            "haggle": not self._rummaging,
            "switch_pane": bool(self._wares),
            "next_customer": len(self._customers) > 1 and not is_typing,
            "undo": self._desk.session.history.position > self._opened_at and not is_typing,
        }
        return applies.get(action, True)

    def hints(self) -> list[Hint]:
        labels = {"enter": "choose", "tab": "prices"} if self._rummaging else {}
        return [hint._replace(label=labels.get(hint.key, hint.label)) for hint in super().hints()]

    def action_move(self, by: int) -> None:
        (self._bag_cursor if self._rummaging else self.cursor).move(by)

    def action_switch_pane(self) -> None:
        self._turn_to_bag(not self._rummaging)

    def _turn_to_bag(self, rummaging: bool) -> None:
        self._rummaging = rummaging
        self._bag.set_class(rummaging, "-focused")
        self.list_panel.set_class(not rummaging, "-focused")

    def action_next_customer(self, by: int) -> None:
        ids = [member.id for member in self._customers]
        self._who = ids[((ids.index(self._who) if self._who in ids else 0) + by) % len(ids)]
        self._bag_cursor.go_to(0)

    def action_close(self) -> None:
        if self.search.text:
            self._clear_search()
        else:
            super().action_close()

    def action_undo(self) -> None:
        self._desk.run("undo")
        self.message = self._desk.news

    @on(Panel.Picked)
    def _on_picked(self, picked: Panel.Picked) -> None:
        if isinstance(picked.target, int):
            if picked.panel is self._party:
                self._who = picked.target
            else:
                self._turn_to_bag(picked.panel is self._bag)
                (self._bag_cursor if self._rummaging else self.cursor).go_to(picked.target)
            self.redraw()

    # Deals

    def action_choose(self) -> None:
        if not (customer := self._customer):
            return
        if self._rummaging:
            self._open_menu(customer)
        elif (ware := self.current) and ware.price:
            self._buy(customer, ware)
        else:
            self.action_haggle()

    def action_haggle(self) -> None:
        if (ware := self.current) and (customer := self._customer):
            deal = partial(self._buy, customer, ware)
            self._ask(f"Buy {ware.name}", f"What does {customer.name} pay?", deal, ware.price)

    def _buy(self, customer: Combatant, ware: Ware, price: int | None = None) -> None:
        self._take(self._deals.buy(customer, ware, price))
        self._clear_search()
        self.cursor.go_to(next((at for at, one in enumerate(self._wares) if ware.word in (one.word, *one.also)), 0))

    def _clear_search(self) -> None:
        self.search.set("")
        self.search_again()

    def _open_menu(self, owner: Combatant) -> None:
        if entries := self._entries:
            lot = entries[self._bag_cursor.index]
            choices = self._thing_choices(owner, lot) if lot else self._money_choices(owner)
            self.stack.open(Menu(f"{owner.name}: {lot.name if lot else 'purse'}", list(choices)))

    def _others(self, owner: Combatant) -> list[Combatant]:
        return [member for member in self._customers if member.id != owner.id and member.status != "dead"]

    def _thing_choices(self, owner: Combatant, lot: Lot) -> Iterator[Choice]:
        def choice(label: str, note: str, deal: Callable[[Lot], None]) -> Choice:
            if lot.size == 1:
                return Choice(label, note, partial(deal, lot))
            question = f"How many of the {lot.name}?"
            ask = partial(self._ask, label, question, lambda size: deal(lot.part(size)), lot.size, 1, lot.size)
            return Choice(label, note, ask)

        def sell(part: Lot, price: int | None = None) -> None:
            self._take(self._deals.sell(owner, part, price))

        def haggle(part: Lot) -> None:
            self._ask(f"Sell {part.name}", f"What does {owner.name} get?", partial(sell, part), part.offer)

        def hand_to(other: Combatant, part: Lot) -> None:
            self._take(self._deals.give([other], part, owner))

        if lot.offer is not None:
            yield choice("Sell", self._money(lot.offer), sell)
        if self._wares:
            yield choice("Sell at a price that you set", "", haggle)
        for other in self._others(owner):
            yield choice(f"Hand to {other.name}", self._holdings_of(other).load_text, partial(hand_to, other))
        yield choice("Drop", "", lambda part: self._take(self._deals.drop(owner, part)))

    def _money_choices(self, owner: Combatant) -> Iterator[Choice]:
        holdings, give = self._holdings, self._deals.give
        party = [member for member in self._customers if member.status != "dead" and not member.benched]

        def choice(label: str, note: str, deal: Callable[[int], Command], usual: int | None = None) -> Choice:
            question = f"How many {holdings.currency}?"
            return Choice(
                label, note, partial(self._ask, label, question, lambda amount: self._take(deal(amount)), usual)
            )

        if (holdings.money or 0) > 0:
            if any(member.id != owner.id for member in party):
                yield choice("Split among the party", "evenly", partial(give, party, giver=owner), holdings.money)
            for other in self._others(owner):
                purse = self._purse(self._holdings_of(other))
                yield choice(f"Hand to {other.name}", purse, partial(give, [other], giver=owner))
            yield choice("Spend", "on anything else", partial(self._deals.drop, owner))
        yield choice("Add to the purse", "a find or a fee", partial(give, [owner]))
        if party:
            yield choice("Split a find", "evenly among the party", partial(give, party))

    def _ask(
        self,
        heading: str,
        question: str,
        then: Callable[[int], None],
        usual: int | None,
        least: int = 0,
        most: int = limits.NUMBER,
    ) -> None:
        def submit(text: str) -> None:
            then(whole_number(text.replace(",", ""), least, most))

        self.stack.open(Prompt(heading, question, submit, str(usual or "")))

    def _take(self, command: Command) -> None:
        self._desk.take(command)
        self.message = self._desk.news

    # Drawing

    def _money(self, amount: int) -> str:
        return money_text(amount, self._holdings.currency)

    def _purse(self, holdings: Holdings) -> str:
        if holdings.money is None:
            return "no purse" if holdings.currency else ""
        return f"owes {self._money(-holdings.money)}" if holdings.money < 0 else self._money(holdings.money)

    def remark(self) -> str:
        return ware.text if not self._rummaging and (ware := self.current) else ""

    def entry_row(self, entry: Ware, width: int) -> Row:
        is_dear = entry.price > (self._money_on_show or 0)
        price = f"{entry.price:,}" if entry.price else "?"
        return [
            Span(padded(entry.name, width - _KIND_WIDTH - _PRICE_WIDTH), "dim" if is_dear else ""),
            Span(padded(entry.kind, _KIND_WIDTH), "dim"),
            Span(price.rjust(_PRICE_WIDTH), "dim" if is_dear else "cool"),
        ]

    def _list_rows(self, width: int, height: int) -> list[Row]:
        """Only the pane that has the keys shows its cursor."""
        holdings = self._holdings
        self._money_on_show = holdings.money
        self.list_panel.set_title(f"Prices in {holdings.currency}")
        rows = super()._list_rows(width, height)
        if not self._rummaging:
            return rows
        return [[span._replace(role="") if "chosen" in span.role else span for span in row] for row in rows]

    def _party_rows(self, width: int, height: int) -> list[Row]:
        def tab(member: Combatant) -> Row:
            money, is_chosen = self._holdings_of(member).money, member == self._customer
            label = f"{'▶' if is_chosen else ' '}{clipped(member.name, 16)}{'' if money is None else f' {money:,}'} "
            return [Span(label, "key chosen" if is_chosen else "", member.id)]

        rows = flowed(map(tab, self._customers), width)
        if len(rows) != height:
            self._party.styles.height = len(rows)
        return rows

    def _bag_rows(self, width: int, height: int) -> list[Row]:
        holdings, entries, customer = self._holdings, self._entries, self._customer
        self._bag.set_title(" · ".join(filter(None, (customer.name if customer else "", holdings.load_text))))
        rows = []
        for index in self._bag_cursor.on_show(height):
            if lot := entries[index]:
                right = [Span("" if lot.offer is None else f"sells for {lot.offer:,}", "dim")]
                name = clipped(lot.name, width - width_of(right) - 1)
                left = [Span(name), Span(clipped(f" {lot.state}", width - width_of([*right, Span(name)]) - 1), "dim")]
            else:
                left = [Span("Purse", "strong")]
                right = [Span(self._purse(holdings), "bad strong" if (holdings.money or 0) < 0 else "cool strong")]
            is_chosen = self._rummaging and index == self._bag_cursor.index
            row = spread(left, right, width)
            rows.append([Span(span.text, "key chosen" if is_chosen else span.role, index) for span in row])
        return rows or [[Span("Nothing is carried.", "dim")]]

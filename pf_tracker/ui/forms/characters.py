"""The forms that make a character, from a finished sheet or by the book, and the one that spends their picks."""

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve as replace

from pf_tracker.commands.language.command import Command
from pf_tracker.commands.language.deals import Deals
from pf_tracker.commands.session.session import Session
from pf_tracker.dice import Ask, Pool
from pf_tracker.errors import Refused
from pf_tracker.fields import Advice, Field, Values, read_fields
from pf_tracker.fight.model import Combatant
from pf_tracker.game import picking, roster
from pf_tracker.game.presentation import Fact
from pf_tracker.game.rolling_up import RollingUp
from pf_tracker.text import as_name
from pf_tracker.ui.forms.combatants import CommandForm, as_pairs, as_recorded
from pf_tracker.ui.forms.subject import NAME, Subject

Take = Callable[[Command], object]


class _Joining(CommandForm):
    def __init__(self, session: Session, take: Take, verb: str, title: str, fields: Sequence[Field]) -> None:
        self.session, self._take, self._verb = session, take, verb
        super().__init__(title, fields, {})

    def require_free(self, name: str) -> None:
        roster.free_name(self.session.fight, name)

    def command(self, changes: Values) -> Command:
        """Its text is for the log, and is not parsed."""
        name, texts = as_name(changes["name"]), _without_name(changes)
        values = {field.name: as_recorded(field, texts[field.name]) for field in self.fields if field.name in texts}
        text = f'{self._verb} "{name}" {as_pairs(texts)}'
        return Command(self.session.verbs[self._verb], {"name": name, "values": values}, text, [])

    def joined(self, changes: Values) -> Combatant:
        fight = self.outcome(self.command(changes))
        return fight[max(fight.roster)]

    def save(self, changes: Values) -> None:
        self._take(self.command(changes))


class NewCharacter(_Joining):
    def __init__(self, session: Session, take: Take) -> None:
        super().__init__(session, take, "pc", "New character", [NAME, *session.game.sheets.character_fields()])
        self._rolling_up = session.game.sheets.rolling_up()

    def advice(self, values: Values) -> Mapping[str, Advice]:
        return self.session.game.sheets.character_advice(_without_name(values))

    def preview(self, changes: Values) -> Sequence[Fact]:
        return self.facts(self.joined(changes))

    def can_roll(self, changes: Values) -> bool:
        return self._rolling_up is not None

    def rolled(self, changes: Values) -> Subject:
        """Any scores that were typed here are final ones, so they are not taken along as rolls."""
        assert self._rolling_up
        chosen = {field.name: changes.get(field.name, "") for field in self.fields if field.kind != "number"}
        form = RolledCharacter(self.session, self._take, self._rolling_up, chosen)
        return form if self.session.fight.settings["dice"] == "table" else form.rolled(chosen)


class RolledCharacter(_Joining):
    keeps_to_the_book = True

    def __init__(self, session: Session, take: Take, rolling_up: RollingUp, begun: Values) -> None:
        fields = list(rolling_up.fields())
        fields.insert(next(place for place, field in enumerate(fields) if field.kind == "choice"), NAME)
        super().__init__(session, take, rolling_up.verb, "New character, by the book", fields)
        self._rolling_up, self.begun = rolling_up, begun
        self._scores = [field for field in fields if field.kind == "number"]

    def advice(self, values: Values) -> Mapping[str, Advice]:
        return self._rolling_up.advice(_without_name(values))

    def preview(self, changes: Values) -> Sequence[Fact]:
        """The purse is left out, since it is rolled only on saving."""
        character, game = self.joined(changes), self.session.game
        values = read_fields(self._rolling_up.fields(), _without_name(changes))
        picking.require_legal(game.sheets, self._rolling_up.final_values(values))
        return [*game.presentation.facts(character), Fact("Next", "Saving rolls HP and money, and opens the shop.")]

    def can_roll(self, changes: Values) -> bool:
        return any(not changes.get(field.name) for field in self._scores)

    def rolled(self, changes: Values) -> Subject:
        typed = {field.name: changes[field.name] for field in self._scores if changes.get(field.name)}
        scores = read_fields(self._scores, typed, complete=False)
        while roll := self._rolling_up.next_roll(scores):
            score, dice = roll
            scores[score] = self.session.dice.roll(Ask(Pool(dice.dice), score)).total + dice.bonus
        totals = {score: str(total) for score, total in scores.items()}
        return RolledCharacter(self.session, self._take, self._rolling_up, changes | totals)


class SpendPicks(CommandForm):
    """Its lists hold only what is being added."""

    keeps_to_the_book = True

    def __init__(self, session: Session, character: Combatant, take: Take) -> None:
        self.session, self._take, self._character = session, take, character
        sheets = session.game.sheets
        self._held = sheets.character_values(character)
        self._before = {picks.field: picks for picks in picking.require_unspent(sheets, character)}
        lists = [replace(field, help="") for field in sheets.character_fields() if field.name in self._before]
        super().__init__(f"{character.name}'s picks", lists, {})

    def advice(self, values: Values) -> Mapping[str, Advice]:
        longer = {name: (*self._held.get(name, ()), *values.get(name, ())) for name in self._before}
        return {
            now.field: Advice(picks=before.left, spent=now.spent - before.spent, choices=now.choices)
            for now in self.session.game.sheets.picks(self._held | longer)
            if (before := self._before.get(now.field))
        }

    def command(self, changes: Values) -> Command:
        choices = [name for names in read_fields(self.fields, changes).values() for name in names]
        if not choices:
            raise Refused("Nothing is chosen yet. Esc leaves the picks for later.")
        return Deals(self.session).pick(self._character, choices)

    def preview(self, changes: Values) -> Sequence[Fact]:
        return self.facts(self.outcome(self.command(changes))[self._character.id] if changes else self._character)

    def save(self, changes: Values) -> None:
        self._take(self.command(changes))


def _without_name(values: Values) -> Values:
    return {key: value for key, value in values.items() if key != NAME.name}

"""Snow Hack's answers to the tracker's questions. The rules themselves are in the other modules."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import cast

from pf_tracker.errors import Refused
from pf_tracker.fight.events import Event
from pf_tracker.fight.fields import Field, Values
from pf_tracker.fight.game import Game, Place, Rows, StatBlock, Topic
from pf_tracker.fight.model import Combatant, Fight
from pf_tracker.fight.play import Blow, Play
from pf_tracker.fight.verbs import Option, Verb
from pf_tracker.rules.snow_hack import attacks, characters, checks, describe, dying, foes, offers, recovery, tactics
from pf_tracker.rules.snow_hack.book import Book
from pf_tracker.rules.snow_hack.sheets import OVERLOADED, STABLE, Character, Foe
from pf_tracker.rules.snow_hack.verbs import VERBS


class SnowHack(Game):
    id = "snow-hack"
    title = "Snow Hack"
    rating_name = "DC"
    character_sheet = Character
    stat_block = Foe
    monster_fields = foes.FIELDS
    book_type = Book
    book: Book

    def character_fields(self) -> Sequence[Field]:
        return characters.fields(self.book)

    def character(self, play: Play, name: str, values: Values) -> Combatant:
        return characters.create(play, name, values)

    def character_values(self, character: Combatant) -> Values:
        return characters.values_of(self.book, character)

    def muster(self, play: Play, block: StatBlock, join: Callable[[Combatant], Combatant]) -> None:
        join(foes.create(play, cast(Foe, block)))

    def complete(self, block: StatBlock) -> Foe:
        return foes.complete(self.book, cast(Foe, block))

    def verbs(self) -> Sequence[Verb]:
        return VERBS

    def initiative(self, play: Play, combatant: Combatant) -> Place:
        """With no band and no score, the party ranks ahead of the foes."""
        return Place()

    def takes_turns(self, combatant: Combatant) -> bool:
        return combatant.up or dying.is_dying(combatant)

    def begin_turn(self, play: Play, combatant: Combatant) -> None:
        if dying.is_dying(combatant):
            dying.death_save(play, combatant)

    def end_turn(self, play: Play, combatant: Combatant) -> None:
        if self.takes_turns(combatant):
            for condition in checks.save_ends(combatant):
                checks.save(play, combatant, condition)

    def end_fight(self, play: Play, character: Combatant) -> None:
        recovery.end_fight(play, character)

    def attack_words(self, fight: Fight, actor: Combatant, target: Combatant) -> Mapping[str, str]:
        return attacks.words(actor, target)

    def attack(self, play: Play, actor: Combatant, targets: Sequence[Combatant], words: Collection[str]) -> None:
        for target in targets:
            attacks.attack(play, actor, play.now(target), words)

    def harm(self, play: Play, target: Combatant, blow: Blow) -> None:
        target = play.now(target)
        if target.side == "party" and target.status != "dead":
            dying.wound(play, target, blow)
        else:
            super().harm(play, target, blow)

    def recover(self, play: Play, combatant: Combatant) -> None:
        play.clear(combatant, STABLE)
        super().recover(play, combatant)

    def afflict(self, play: Play, target: Combatant, name: str, rounds: int | None, by: Combatant | None) -> None:
        _require_not_the_load(name)
        if name == STABLE:
            dying.stabilize(play, target)
        else:
            super().afflict(play, target, name, rounds, by)

    def require_liftable(self, target: Combatant, name: str) -> None:
        _require_not_the_load(name)

    def settle(self, play: Play, changed: Collection[int]) -> None:
        for character in play.fight.present("party"):
            characters.settle_points(play, character)
            characters.settle_load(play, character)
            dying.settle(play, play.now(character))

    def conditions(self) -> Mapping[str, str]:
        return describe.conditions(self.book)

    def options(self, fight: Fight, combatant: Combatant) -> list[Option]:
        return list(offers.options(fight, combatant))

    def follow_ups(self, fight: Fight, events: Sequence[Event]) -> list[Option]:
        return list(offers.follow_ups(fight, events))

    def downtime(self, fight: Fight) -> list[Option]:
        return list(offers.between_fights(self.book, fight))

    def act(self, play: Play, combatant: Combatant) -> None:
        tactics.act(play, combatant)

    def aftermath(self, play: Play) -> None:
        tactics.aftermath(play)

    def caption(self, combatant: Combatant) -> str:
        return describe.caption(combatant)

    def sheet_rows(self, combatant: Combatant) -> Rows:
        return describe.sheet_rows(self.book, combatant)

    def status_word(self, combatant: Combatant) -> str:
        return dying.status_word(combatant)

    def block_rows(self, block: StatBlock) -> Rows:
        return describe.block_rows(self.complete(block))

    def block_numbers(self, block: StatBlock) -> Values:
        foe = self.complete(block)
        return {"dc": foe.dc, "hp": str(foe.hp), "damage": str(foe.damage)}

    def topics(self) -> list[Topic]:
        return list(describe.topics(self.book))


def _require_not_the_load(condition: str) -> None:
    if condition == OVERLOADED:
        raise Refused("Being overloaded follows from the items on the sheet. Use `give` or `drop`.")

"""A fight that is open in its campaign: whatever is done to it is saved before it is reported as done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from random import Random

from pf_tracker.campaign.folder import Campaign
from pf_tracker.campaign.party_line import PartyLine
from pf_tracker.campaign.questions import Undecided
from pf_tracker.commands.session.house_settings import HouseSettings
from pf_tracker.dice import Dice, RandomDice
from pf_tracker.errors import Refused
from pf_tracker.fight.history import History
from pf_tracker.fight.model import Fight
from pf_tracker.game.play import Play
from pf_tracker.storage.fight_file import FightFile


class OpenFight:
    def __init__(self, campaign: Campaign, file: FightFile, seed: int | None = None) -> None:
        self.campaign, self.file = campaign, file
        self.library = campaign.library(file.header.rules)
        self.game = self.library.game
        self.dice = RandomDice(Random(seed))
        self.in_campaign = campaign.saved.holds(file.path)
        """If so, the campaign follows this fight to wherever it is saved."""
        self.follows_party = True
        """Whether, until it starts, it takes the party as that now is."""
        self.news: str | None = None
        """What opening it did that the GM should be told."""
        self.house = HouseSettings(campaign.settings_file)
        self._unseen: str | None = None
        self._question: Undecided | None = None
        self._stepped_back = False

    @property
    def history(self) -> History:
        return self.file.history

    @property
    def fight(self) -> Fight:
        return self.history.fight

    @cached_property
    def party_line(self) -> PartyLine:
        return PartyLine(self.campaign, self.file.header.rules)

    def play(self, dice: Dice | None = None) -> Play:
        """A scratch copy of the fight."""
        return Play(self.game.rules, self.fight, dice or RandomDice(Random(0)))

    @contextmanager
    def saving(self, create: bool = False) -> Iterator[str | None]:
        """Whatever is done inside is on disk when it ends, unless `file.problem` says why not.

        Gives the news if something else had changed the fight. With `create`, it is written even if nothing was
        done, unless the file has all of it already.
        """
        with self.file.locked():
            self.library.refresh()
            self._unseen = self.file.refresh(keep_ours=True)
            news = " ".join(filter(None, (self._unseen, self._follow_party()))) or None
            self.house.before_command(self.file)
            state, header, wanted = self.file.state, self.file.header, False
            try:
                yield news
                wanted = create and not self.file.is_written
            finally:
                self._unseen = None
                if wanted or self.file.state != state or self.file.header is not header or self.file.needs_saving:
                    self._save()
                self.rejoin_party()
                self._question = None

    def save_now(self) -> None:
        """Even a fight that has no file yet."""
        with self.saving(create=True):
            pass

    def keep_up(self) -> str | None:
        """Between commands: take in what others did, save whatever the disk lacks, and give any news."""
        gone = self.file.needs_saving and not self.file.problem
        if not self.file.needs_saving and not self.file.was_touched:
            at_rest = self.in_campaign and not self.campaign.saved.is_settling()
            return (self._use_latest_copy() or self._catch_up()) if at_rest else None
        with self.saving() as news:
            pass
        if gone and not self.file.problem:
            return f"{self.file.path.name} was deleted or moved, and has been saved again."
        return news or (self._use_latest_copy() if self.in_campaign else None) or self._catch_up()

    def require_seen(self) -> None:
        """For commands that act on earlier steps, which must be the ones that the GM is looking at."""
        if self._unseen:
            raise Refused(f"{self._unseen} Nothing else was done: look at the fight, then try again.")

    def require_party(self) -> None:
        """For a new step, which must not be built on a party that is in doubt."""
        if self._question:
            raise self._question

    def step_back(self, destination: Callable[[], Fight] | None = None) -> None:
        """For moving through the GM's own steps, which a party that has only just arrived is not among.

        A `destination` past the start would bring back the party of that time, unless the party has been through it.
        """
        self.require_seen()
        party, source = self.fight.party(), self.file.took
        self.history.withdraw()
        self._stepped_back = True
        has_moved_on = party != self.fight.party() and not self.party_line.came_through(self.file.header.id, source)
        if has_moved_on and destination and destination().phase != "setup":
            raise Refused(
                "Those steps were played with the party as it was before its latest fight. `start` begins with it as "
                "it is now. To go back to them all the same, first choose this fight as the party's."
            )

    def rejoin_party(self) -> None:
        if self._stepped_back:
            self._follow_party()

    def _follow_party(self) -> str | None:
        self._question, self._stepped_back = None, False
        try:
            return self._catch_up()
        except Undecided as question:
            self._question = question
            return None

    def _use_latest_copy(self) -> str | None:
        return self.party_line.use_latest_copy(self.file) if self.file.is_written else None

    def _catch_up(self) -> str | None:
        return self.party_line.catch_up(self.file) if self.in_campaign and self.follows_party else None

    def _save(self) -> None:
        before = self.file.header.saved if self.file.on_disk else None
        self._stepped_back |= self.history.is_supposing
        self.file.save(self.campaign.saved.time_to_pass() if self.in_campaign else None)
        if self.in_campaign and not self.file.problem:
            self.house.after_save(self.file)
            self.campaign.saved.take_in(self.file, before)
            self.party_line.losses.note_saved(self.file)

    def bring_party(self, source: FightFile) -> None:
        """Begin with the party as that fight leaves it. The GM named it, so the party is taken from no other."""
        header = source.header
        if header.rules != self.game.id:
            other = self.campaign.library(header.rules).game
            raise Refused(
                f"{source.path} is a fight of {other.title}, so its party cannot join one of {self.game.title}."
            )
        if header.party.played or header.party.took:
            self.party_line.take(self.file, source)
        self.follows_party = False

"""Finding one's way: the welcome, the likely next steps, the palette and the help."""

from functools import partial

from pf_tracker.errors import Refused
from pf_tracker.game.endings import ways_to_finish
from pf_tracker.game.verbs import Option, Verb
from pf_tracker.ui.features.feature import Feature, screen_verb
from pf_tracker.ui.features.sharing import Sharing
from pf_tracker.ui.toolkit.menu import Choice, Menu


class Guidance(Feature):
    _is_first_launch = False

    def verbs(self) -> list[Verb]:
        return [
            screen_verb("palette", "ctrl+p", "Search all commands", self.palette),
            screen_verb("command", ":", "Type a command", self.tracker.composer.open),
            screen_verb("help", "?", "Show the keys and commands", self.help),
            screen_verb("tutor", "", "Learn the keys in a practice fight, outside your campaign", self.tutor),
            screen_verb("quit", "q", "Quit; every step is saved already", lambda: self.tracker.stack.leave()),
        ]

    def fight_opened(self) -> None:
        self._is_first_launch = not any(self.session.campaign.saves.glob("*.toml"))
        key = self.tracker.keymap.name_of
        self.tracker.board.log_panel.welcome = [
            f"A new fight of {self.session.game.title}. Every step is saved as you go.",
            f"• First the party: {key('character')} creates a character, or 2 loads the sample.",
            f"• Then foes: {key('add')} adds them, and {key('lookup')} looks them up.",
            f"• {key('start')} rolls initiative. {key('help')} helps.",
            *(["• New here? 4 coaches you through a practice fight in five minutes."] if self._is_first_launch else []),
        ]

    def offers(self) -> list[Option]:
        """What a GM most likely wants when the fight is not in full swing."""
        fight, create = self.session.fight, Option("Create a character", "character")
        if fight.phase == "ended":
            return [Option("Next fight", "new"), Option("Between fights", "between"), Option("Summary", "summary")]
        if fight.phase == "running":
            return list(ways_to_finish(self.session.game, fight))
        if not fight.present("party"):
            tutor = [Option("Tutor", "tutor")] if self._is_first_launch else []
            return [create, Option("Sample party", "party sample"), Option("Load a party file", "party "), *tutor]
        if not fight.present("foes") and self.session.plan.has_an_encounter:
            end, start = Option("End the scene", "end"), Option("Roll initiative", "start")
            counts_rounds = any(cue.moment in ("round", "each-round") and not cue.own for cue in fight.cues.values())
            return [*((start, end) if counts_rounds else (end, start)), Option("Add foes", "add ")]
        if not fight.present("foes"):
            return [Option("Add foes", "add "), Option("Prepared encounter", "encounter "), create]
        return [Option("Roll initiative", "start"), Option("Type the players' initiative", "start @")]

    def palette(self) -> None:
        keymap = self.tracker.keymap
        choices = [
            Choice(f"{verb.name:<10} {keymap.shown_for(verb.name)}", verb.help, partial(self.tracker.invoke, verb))
            for verb in self.session.verbs.values()
        ]
        self.open(Menu("Commands", choices, numbered=False))

    def tutor(self) -> None:
        from pf_tracker.ui.features.tutor import VisitingCoach

        if self.tracker.feature(Sharing).link:
            raise Refused("The players' phones would follow you into the tutor. `:unshare` stops sharing first.")
        self.try_to_save()
        self.tracker.stack.take_up(partial(VisitingCoach.begin, self.tracker))

    def help(self) -> None:
        from pf_tracker.ui.screens.help import Help

        self.open(Help(self.session, self.tracker.keymap, self.tracker.invoke))

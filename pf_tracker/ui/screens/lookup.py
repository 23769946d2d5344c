"""Looking up monsters, rules and the journal, and making monsters of one's own."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from pf_tracker.campaign.journal import Journal
from pf_tracker.campaign.journal_search import EVERYTHING, Finding, JournalIndex
from pf_tracker.commands.session.matchups import Matchup, matchups
from pf_tracker.commands.session.session import Session
from pf_tracker.forecast.odds import Need
from pf_tracker.game.presentation import Fact, Topic
from pf_tracker.monsters.stat_blocks import StatBlock
from pf_tracker.text import containing, percent, quoted
from pf_tracker.ui.screens.lookup_journal import file_of, finding_facts, name_and_kind, next_move
from pf_tracker.ui.toolkit.browser import Browser
from pf_tracker.ui.toolkit.editor import Editor
from pf_tracker.ui.toolkit.hints import Hint
from pf_tracker.ui.toolkit.panel import Box, Panel
from pf_tracker.ui.toolkit.rows import News, Row, Span, clipped, labelled, padded, spread, wrapped
from pf_tracker.views.blocks import block_facts
from pf_tracker.views.search import Entry, Index
from pf_tracker.views.state import need_text
from pf_tracker.views.tables import table_topics


class Errands(NamedTuple):
    """What look-up leaves to others."""

    compose_command: Callable[[str, tuple[int, int] | None], None]
    edit_monster: Callable[[StatBlock | None, bool, Callable[[StatBlock, Path], None]], None]
    import_monsters: Callable[[str], None]
    run_command: Callable[[str], None]


class Lookup(Browser[Entry | Finding]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "add", "add"),
        Binding("enter", "roll", "roll"),
        Binding("tab,shift+tab", "switch_pane", "page"),
        Binding("ctrl+e,e", "edit(False)", "edit"),
        Binding("ctrl+d,c", "edit(True)", "copy"),
        Binding("ctrl+n,n", "new", "new monster"),
        Binding("ctrl+t,i", "import", "paste to import"),
        Binding("shift+up", "scroll_page(-2)", show=False),
        Binding("shift+down", "scroll_page(2)", show=False),
    ]

    def __init__(self, session: Session, errands: Errands, with_journal: bool = False) -> None:
        super().__init__("Look-up")
        self._session, self._game, self._errands = session, session.game, errands
        self._page = Panel(self._page_rows, "page")
        self._reading, self._with_journal = False, with_journal
        self._facts: list[Fact] = []
        self._shown: tuple[object, list[Matchup]] = (None, [])
        self.placeholder = (
            f"a name or text; {self._game.sheets.rating_name.lower()}:2-4 found:ruins does:grab source:own"
        )
        self.placeholder += f" {EVERYTHING}" * with_journal
        session.library.refresh()
        self._load()

    def _load(self) -> None:
        library = self._session.library
        self._known = len(library.monsters), len(library.tables)
        topics = [*self._game.presentation.topics(), *table_topics(library.tables.values())]
        extras = library.extras - {one.kind for one in self._session.fight.present()}
        self._index = Index(self._game, self._fighting_first(library.monsters), topics, extras)
        self.search_again()
        if library.problems:
            more = f" ({len(library.problems) - 1} more)" if len(library.problems) > 1 else ""
            self.message = News(library.problems[0] + more, "warn")

    def _fighting_first(self, bestiary: Sequence[StatBlock]) -> list[StatBlock]:
        """Those in the fight head the list, with any that were made up for it."""
        session = self._session
        sheets = (one.sheet for one in session.fight.present() if one.part_of is None)
        fighting = {
            sheet.name: session.library.entry_for(sheet) or sheet for sheet in sheets if isinstance(sheet, StatBlock)
        }
        return [*fighting.values(), *(block for block in bestiary if block.name not in fighting)]

    def compose(self) -> ComposeResult:
        yield self.search_panel
        yield Box(self.list_panel, self._page, id="columns")
        yield self.foot

    def on_screen_resume(self) -> None:
        library = self._session.library
        if (len(library.monsters), len(library.tables)) != self._known:
            self._load()

    @cached_property
    def _journal(self) -> JournalIndex:
        return JournalIndex(Journal(self._session.campaign.saved, self._session.file), self._session.library)

    def find(self, query: str) -> Sequence[Entry | Finding]:
        if not (self._with_journal and query.strip()):
            return self._index.find(query)
        if EVERYTHING in (words := query.lower().split()):
            return self._journal.find(" ".join(word for word in words if word != EVERYTHING))
        named, mentioning = self._index.search(query)
        is_a_guess = not (mentioning or any(containing(query, [entry.name for entry in named])))
        own = self._journal.find(query, guessing=not (named or mentioning))
        return [*own, *named] if is_a_guess else [*named, *own, *mentioning]

    def entry_row(self, entry: Entry | Finding, width: int) -> Row:
        if isinstance(entry, Finding):
            name, what = name_and_kind(entry)
            return spread([Span(clipped(name, width - len(what) - 1))], [Span(what, "accent")], width)
        if isinstance(entry, Topic):
            kind = Span(entry.kind, "dim")
        else:
            estimated = "~" if self._game.sheets.block_numbers(entry).get("estimated") else ""
            kind = Span(
                f"{estimated}{'?' if entry.rating is None else entry.rating} {self._game.sheets.rating_name}", "cool"
            )
        return spread([Span(clipped(entry.name, width - len(kind.text) - 1))], [kind], width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "roll":
            return isinstance(self.current, Topic) and self.current.is_table
        if action == "add" and isinstance(self.current, Finding):
            return True
        return action not in ("add", "edit") or isinstance(self.current, StatBlock)

    def typing_into(self) -> Editor | None:
        """With the page in focus, letters stand in for the keys that VS Code and Mac terminals keep to themselves."""
        return None if self._reading else self.search

    def hints(self) -> list[Hint]:
        if not self._reading:
            move = [Hint("enter", next_move(self.current)[0])] if isinstance(self.current, Finding) else []
            return [*move, *(hint for hint in super().hints() if not (move and hint.key == "enter"))]
        letters = [Hint(key, binding.description) for key, binding in self.bindings_now().items() if len(key) == 1]
        return [Hint("down", "scroll", "↑↓"), *letters, Hint("escape", "search")]

    def action_switch_pane(self) -> None:
        self._reading = not self._reading
        self._page.set_class(self._reading, "-focused")

    def action_move(self, by: int) -> None:
        self._page.scroll_rows(by) if self._reading else super().action_move(by)

    def action_close(self) -> None:
        self.action_switch_pane() if self._reading else super().action_close()

    def action_add(self) -> None:
        if isinstance(block := self.current, StatBlock):
            self.stack.close(then=lambda: self._offer_to_add(block))
        elif isinstance(self.current, Finding):
            self._follow(self.current)

    def _follow(self, finding: Finding) -> None:
        if isinstance(move := next_move(finding)[1], str):
            self.stack.close(then=lambda: self._errands.compose_command(move, None))
        else:
            from pf_tracker.ui.screens.replay import Replay

            self.stack.open(Replay(self._session.campaign, file_of(self._session, move)))

    def action_roll(self) -> None:
        if isinstance(table := self.current, Topic):
            self.stack.close(then=lambda: self._errands.run_command(f'roll "{table.name}"'))

    def action_edit(self, copy: bool) -> None:
        if isinstance(self.current, StatBlock):
            self._errands.edit_monster(self.current, copy, self._saved)

    def action_new(self) -> None:
        self._errands.edit_monster(None, False, self._saved)

    def action_import(self) -> None:
        self._errands.import_monsters("")

    def action_scroll_page(self, by: int) -> None:
        self._page.scroll_rows(by)

    @property
    def takes_long_pastes(self) -> bool:
        return True

    def paste(self, text: str) -> bool:
        if not any(mark in text.strip() for mark in "\r\n\t:,("):
            return super().paste(text)
        self._errands.import_monsters(text)
        return True

    def _offer_to_add(self, block: StatBlock) -> None:
        """The count comes selected, so typing a number replaces it."""
        count = str(block.pack or 1)
        line = f"add {count} {quoted(block.name)} "
        if block.rating is None:
            self._errands.compose_command(f"{line}{self._game.sheets.monster_fields[0].name}=", None)
        else:
            self._errands.compose_command(line, (len("add "), len(f"add {count}")))

    def _saved(self, block: StatBlock, path: Path) -> None:
        self.search.set(block.name, (0, len(block.name)))
        self._load()
        self.message = News(f"Saved in {path.relative_to(self._session.library.folder.parent).as_posix()}.", "good")

    def _page_rows(self, width: int, _: int) -> list[Row]:
        entry = self.current
        self._page.set_title(_title_of(entry) if entry else "")
        if entry is not self._shown[0]:
            self._shown = (entry, list(matchups(self._session, entry)) if isinstance(entry, StatBlock) else [])
            self._facts = finding_facts(self._session, entry) if isinstance(entry, Finding) else []
            self._page.top = 0
        if isinstance(entry, Finding):
            return labelled(self._facts, width)
        if isinstance(entry, Topic):
            return [
                [Span(entry.kind, "dim")],
                *(row for line in entry.text.splitlines() for row in wrapped(line, width)),
            ]
        return (
            [*labelled(block_facts(self._game, entry), width), *_matchup_rows(self._shown[1], width)] if entry else []
        )


def _title_of(entry: Entry | Finding) -> str:
    return name_and_kind(entry)[0] if isinstance(entry, Finding) else entry.name


def _matchup_rows(party: Sequence[Matchup], width: int) -> list[Row]:
    def needs(need: Need | None) -> str:
        if need is None:
            return "-"
        return f"{need_text(need):<3} {percent(need.chance):>4}" if need.chance else "never"

    name_width = max(4, min(16, width - 36))
    rows = [[], [Span(f"{'':<{name_width}} {'To hit':<10}{'Defend':<10}Mean damage", "cool strong")]] if party else []
    for character, to_hit, to_defend, odds in party:
        row = [Span(padded(character.name, name_width), "strong"), Span(f" {needs(to_hit):<10}{needs(to_defend):<10}")]
        if odds and odds.needs_a_critical:
            row.append(Span("criticals only" if odds.mean_damage else "cannot hurt it", "bad strong"))
        elif odds:
            row.append(Span(f"{odds.mean_damage:.1f}"))
        rows.append(row)
    return rows

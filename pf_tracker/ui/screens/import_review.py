"""What an import found, as a table to look over and untick before anything is saved."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from attrs import evolve
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.worker import get_current_worker

from pf_tracker.campaign.library import Library
from pf_tracker.errors import Refused
from pf_tracker.importing import Candidate, Choices, Review, Sources, Standing, review, save
from pf_tracker.importing.encodings import previews
from pf_tracker.importing.report import attacks_of, how_many, rows_of
from pf_tracker.importing.reviewing import likeliest, missing_columns
from pf_tracker.text import clean, listed
from pf_tracker.ui.toolkit.browser import Browser
from pf_tracker.ui.toolkit.dialog import Dialog
from pf_tracker.ui.toolkit.menu import Choice, Menu
from pf_tracker.ui.toolkit.panel import Panel
from pf_tracker.ui.toolkit.reader import Reader
from pf_tracker.ui.toolkit.rows import Row, Span, clipped, padded
from pf_tracker.ui.toolkit.view import Stack

_READ_AT_ONCE = 30_000
"""Bytes that take no longer than a few frames."""
_TICKABLE = (Standing.NEW, Standing.DIFFERS)
_TICK_WIDTH = 4


class _Reading(Dialog):
    """A progress bar, while the sources are read on a thread. Esc stops it."""

    def __init__(self, title: str, read: Callable[..., Review], then: Callable[[Review], None]) -> None:
        super().__init__(f"Reading {title}")
        self._read, self._then, self._share = read, then, 0.0

    def body_rows(self, width: int, height: int) -> list[Row]:
        filled = round(self._share * (width - 5))
        return [[Span("█" * filled, "cool"), Span("░" * (width - 5 - filled), "dim"), Span(f"{self._share:5.0%}")]]

    def on_mount(self) -> None:
        self.set_interval(0.1, self.redraw)
        self.run_worker(self._work, thread=True)

    def _work(self) -> None:
        worker = get_current_worker()

        def progress(share: float) -> None:
            if worker.is_cancelled:
                raise Refused("Stopped.")
            self._share = share

        try:
            then = partial(self._then, self._read(progress))
        except Refused as refusal:
            then = partial(self.stack.report, refusal)
        if not worker.is_cancelled:
            self.app.call_later(self._finish, then)

    def _finish(self, then: Callable[[], None]) -> None:
        if self.is_current and self.app.screen is self:
            self.stack.close(then=then)


class ImportReview(Browser[Candidate]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,ctrl+s", "import", "import"),
        Binding("space", "tick", "tick"),
        Binding("ctrl+n", "encoding", "encoding"),
        Binding("ctrl+o", "columns", "columns"),
        Binding("tab", "next_doubt", "doubts"),
        Binding("ctrl+a", "tick_all", "all"),
    ]
    placeholder = "type to narrow the list"

    def __init__(
        self,
        library: Library,
        sources: Sources,
        choices: Choices,
        replace: bool = False,
        after_saving: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(f"Import {sources.title}")
        self._library, self._sources, self._choices = library, sources, choices
        self._replace, self._after_saving = replace, after_saving
        self._review: Review
        self._ticked: set[Candidate] = set()
        self._unticked: set[tuple[str, str]] = set()
        """By place and name, so that it outlasts a change of columns."""
        self._undecoded = sources.members[:0]

    def show(self, stack: Stack) -> None:
        """Reads the sources, and then opens."""
        self._read(stack, self._choices, partial(stack.open, self))

    def _read(self, stack: Stack, choices: Choices, then: Callable[[], None] = lambda: None) -> None:
        def take(found: Review) -> None:
            self._choices, self._review = choices, found
            self._undecoded = self._undecoded or tuple(found.undecoded)
            ticked = found.ticked(self._replace)
            self._ticked = {row for row in ticked if (row.place, row.name) not in self._unticked}
            self.search_again()
            then()
            if not found.has_anything:
                self._ask_the_way_through(stack)

        read = partial(review, self._library, self._sources, choices)
        if sum(source.size for source in self._sources.members) <= _READ_AT_ONCE:
            take(read())
        else:
            stack.open(_Reading(self._sources.title, read, take))

    # The table

    def compose(self) -> ComposeResult:
        yield self.search_panel
        yield self.list_panel
        yield self.foot

    def find(self, query: str) -> Sequence[Candidate]:
        wanted = query.casefold()
        return [row for row in self._review.candidates if wanted in f"{row.name} {_doubt(row)}".casefold()]

    def heading_rows(self, width: int) -> list[Row]:
        counts = [(len(self._review.having(standing)), standing) for standing in Standing]
        others = [f"{count:,} {standing.value}" for count, standing in counts if count and standing is not Standing.NEW]
        summary = " · ".join([f"{how_many(self._ticked) if self._ticked else 'Nothing'} ticked", *others])
        rating, attacks, doubt = self._review.labels.key_title, "Attacks", "Not understood"
        if self.current and self.current.table:
            rating, attacks, doubt = "Dice", "Rows", "To check"
        headings = _columns(width, "", "Name", rating, attacks, doubt)
        return [[Span(clipped(summary, width), "cool")], [Span("".join(headings), "dim")]]

    def entry_row(self, entry: Candidate, width: int) -> Row:
        tick = (
            "[x]"
            if entry in self._ticked
            else "[ ]"
            if entry.standing in _TICKABLE
            else " = "
            if entry.was_read
            else " ! "
        )
        if entry.table:
            rating, attacks = str(entry.table.dice), rows_of(entry.table)
        elif entry.block:
            rating, attacks = str(entry.block.rating), attacks_of(entry.block)
        else:
            name = _columns(width, tick, entry.name or entry.place, "", "", "")[:2]
            return [Span("".join(name), "bad"), Span(padded(clean(entry.reason), width - len("".join(name))), "bad")]
        *stats, doubt = _columns(width, tick, entry.name, rating, attacks, _doubt(entry))
        return [Span("".join(stats), "" if entry in self._ticked else "dim"), Span(doubt, "warn")]

    def remark(self) -> str:
        if not (row := self.current):
            return ""
        if row.table:
            replaces = "Ticked, it replaces the table of this name. " * (row.standing is Standing.DIFFERS)
            check = f"To check: {listed(row.unread, 3)}. " if row.unread else ""
            return f"{row.place}: a {row.table.dice} table. {replaces}{check}{rows_of(row.table, 20)}"
        if not row.block:
            return ": ".join(filter(None, (row.place, row.reason)))
        sentences = (
            f"{row.place}: {attacks_of(row.block) or 'no attack is named'}.",
            f"Check it before you tick it: {row.doubt}." if row.doubt else "",
            "Where no dice are given, damage comes from the game's table." * row.lacks_dice,
            "Ticked, it replaces the bestiary's monster of this name." if row.standing is Standing.DIFFERS else "",
            f"Not understood, and kept in its notes: {'; '.join(row.unread).rstrip('.')}." if row.unread else "",
            f"Only as notes: {listed(row.noted)}." if row.noted else "",
        )
        return " ".join(filter(None, sentences))

    # Ticking and saving

    def press(self, key: str) -> bool:
        return key not in self.bindings_now() and super().press(key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        applies = {"columns": self._review.headings, "encoding": self._undecoded}
        return bool(applies.get(action, True))

    def on_panel_picked(self, picked: Panel.Picked) -> None:
        """A click chooses a row, and a second one ticks it."""
        if isinstance(picked.target, int):
            picked.prevent_default()
            if picked.target == self.cursor.index:
                self._toggle(self.found[self.cursor.index : self.cursor.index + 1])
            self.cursor.go_to(picked.target)
            self.redraw()

    def action_tick(self) -> None:
        self._toggle(self.found[self.cursor.index : self.cursor.index + 1])
        self.action_move(1)

    def action_tick_all(self) -> None:
        self._toggle(self.found)

    def _toggle(self, rows: Sequence[Candidate]) -> None:
        """All of them off, unless they are all off already."""
        tickable = {row for row in rows if row.standing in _TICKABLE}
        keys = {(row.place, row.name) for row in tickable}
        if tickable & self._ticked:
            self._ticked, self._unticked = self._ticked - tickable, self._unticked | keys
        else:
            self._ticked, self._unticked = self._ticked | tickable, self._unticked - keys

    def action_next_doubt(self) -> None:
        after = [*range(self.cursor.index + 1, len(self.found)), *range(min(self.cursor.index + 1, len(self.found)))]
        self.cursor.go_to(next((index for index in after if _doubt(self.found[index])), self.cursor.index))

    def action_import(self) -> None:
        if not self._ticked:
            raise Refused("Nothing is ticked.")
        report = save(self._library, self._review, [row for row in self._review.candidates if row in self._ticked])
        stack = self.stack
        stack.close(then=self._after_saving)
        stack.open(Reader.of_text("Import", report))

    # The ways through

    def _ask_the_way_through(self, stack: Stack) -> None:
        labels, headings = self._review.labels, self._review.headings
        if self._review.undecoded:
            self._ask_encoding(stack)
        elif headings and (missing := missing_columns(labels, likeliest(labels, headings))):
            self._ask_column(stack, missing[0])

    def action_columns(self) -> None:
        labels = self._review.labels
        names = dict.fromkeys(name for table in self._review.headings for name in table.names)
        choices = [
            Choice(
                meaning,
                listed((name for name in names if labels.meaning(name) == meaning), 5),
                partial(self._ask_column, self.stack, meaning),
            )
            for meaning in labels.choices
        ]
        self.stack.open(Menu("Columns", choices, "What do you want to choose a column for?"))

    def _ask_column(self, stack: Stack, meaning: str) -> None:
        def choose(heading: str) -> None:
            others = {other: name for other, name in self._choices.columns.items() if name != heading}
            self._read(stack, evolve(self._choices, columns=others | {meaning: heading}))

        labels, examples = self._review.labels, dict[str, str]()
        for table in (likeliest(labels, self._review.headings), *self._review.headings):
            examples |= {
                name: text for name, text in zip(table.names, table.examples, strict=True) if name not in examples
            }
        choices = [Choice(clean(name), clean(text), partial(choose, name)) for name, text in examples.items()]
        wanted = labels.key_title if meaning == labels.key else meaning
        stack.open(Menu("Columns", choices, f"Which column holds the {wanted}?"))

    def action_encoding(self) -> None:
        self._ask_encoding(self.stack)

    def _ask_encoding(self, stack: Stack) -> None:
        source = self._undecoded[0]
        choices = [
            Choice(f"{used_for} ({name})", names, partial(self._read, stack, evolve(self._choices, encoding=name)))
            for name, used_for, names in previews(self._review.labels, source)
        ]
        if choices:
            stack.open(Menu("Encoding", choices, f"{source.name} is not UTF-8. In which do its names look right?"))


def _doubt(row: Candidate) -> str:
    standing = "" if row.standing is Standing.NEW else row.reason or row.standing.value
    return "; ".join(filter(None, (standing, row.doubt, *row.unread)))


def _columns(width: int, tick: str, name: str, rating: str, attacks: str, doubt: str) -> list[str]:
    name_width = min(32, width * 3 // 10)
    attacks_width = (width - name_width) * 9 // 20
    cells = [
        padded(tick, _TICK_WIDTH),
        padded(name, name_width),
        f"{clipped(rating, 5):>4}".ljust(6),
        f"{padded(attacks, attacks_width)} ",
    ]
    return [*cells, padded(clean(doubt), width - _TICK_WIDTH - name_width - attacks_width - 7)]

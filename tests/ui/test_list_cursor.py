from hypothesis import given, settings
from hypothesis import strategies as st

from pf_tracker.ui.toolkit.cursor import ListCursor


@settings(derandomize=True, database=None)
@given(st.lists(st.tuples(st.integers(1, 30), st.integers(-12, 12), st.integers(1, 10))))
def test_the_chosen_entry_is_on_show_and_the_panel_is_full_however_the_list_changes(changes):
    entries = []
    cursor = ListCursor(lambda: len(entries))
    for length, by, height in changes:
        entries[:] = range(length)
        cursor.move(by)
        shown = [entries[index] for index in cursor.on_show(height)]
        assert cursor.index in shown
        assert len(shown) == min(length, height)


def test_it_scrolls_only_when_the_cursor_would_leave_the_panel():
    cursor = ListCursor(lambda: 10)
    cursor.move(4)
    assert cursor.on_show(3) == range(2, 5)
    cursor.move(-2)
    assert cursor.on_show(3) == range(2, 5)
    cursor.move(-9)
    assert (cursor.index, cursor.on_show(3)) == (0, range(3))

"""The flush on macOS, with that system's calls played by a stand-in."""

import errno
import os
import sys
from types import SimpleNamespace

import pytest

from pf_tracker.storage import disk

FULL_FLUSH, BARRIER = 51, 85


@pytest.mark.parametrize(
    ("drive_has", "expected"),
    [({BARRIER, FULL_FLUSH}, BARRIER), ({FULL_FLUSH}, FULL_FLUSH), (set(), "fsync")],
    ids=["APFS", "FAT", "network"],
)
def test_a_mac_flushes_the_contents_once_before_the_rename_and_as_cheaply_as_it_can(
    tmp_path, monkeypatch, drive_has, expected
):
    path, before_the_rename = tmp_path / "fight.toml", []

    def flushed(how):
        if not path.exists():
            before_the_rename.append(how)

    def fcntl(_, command):
        if command not in drive_has:
            raise OSError(errno.ENOTSUP, "not supported")
        flushed(command)

    with monkeypatch.context() as patches:
        patches.setattr(sys, "platform", "darwin")
        patches.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=FULL_FLUSH))
        patches.setattr(os, "fsync", lambda _: flushed("fsync"))
        disk.write_atomically(path, [b"steps"])
    assert before_the_rename == [expected]
    assert path.read_bytes() == b"steps"

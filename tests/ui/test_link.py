"""The link's address and its QR code. The networks are made up, and every socket is on the loopback address."""

import socket

import ifaddr
import pytest
import zxingcpp

from pf_tracker.ui.features.sharing import Sharing
from pf_tracker.web import addresses
from tests.ui.driver import SMALL, playing, synchronous

WIFI, OTHER_WIFI, DOCKER = ("wlan0", "10.0.0.7", 24), ("wlan0", "192.168.1.9", 24), ("docker0", "172.17.0.1", 16)
CELL_WIDTH, GLYPH_HEIGHT = 8, 16


@pytest.fixture
def join(monkeypatch):
    named = {}

    class OnLoopback(socket.socket):
        def getsockname(self):
            return named[self], super().getsockname()[1]

    def create_server(address):
        listener = OnLoopback()
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        named[listener] = address[0]
        return listener

    def join(*networks):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)]) for name, ip, prefix in networks]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    monkeypatch.setattr(socket, "create_server", create_server)
    return join


@pytest.mark.parametrize("real", ["wlp2s0", "en0", "eth0", "Intel(R) Wi-Fi 6 AX201", "Realtek PCIe GbE Controller"])
def test_a_real_network_outranks_every_virtual_one(join, real):
    others = [
        *("bridge100", "utun4", "vboxnet0", "ppp0", "nordlynx", "proton0", "office", "TAP-Windows Adapter V9"),
        *("Hyper-V Virtual Ethernet Adapter", "Microsoft Wi-Fi Direct Virtual Adapter", "Wintun Userspace Tunnel"),
    ]
    join(*((name, f"192.168.{number}.1", 24) for number, name in enumerate(others)), (real, "172.20.1.5", 20))
    assert addresses.own_addresses()[0] == "172.20.1.5"
    assert len(addresses.own_addresses()) == len(others) + 1


def test_wifi_comes_before_a_cable_and_a_tunnel_and_what_no_phone_can_reach_is_left_out(join):
    unreachable = [("lo", "10.255.255.254", 32), ("eth1", "169.254.3.4", 16), ("eth2", ("fe80::1", 0, 0), 64)]
    join(*unreachable, ("en5", "192.168.0.2", 32), ("eth0", "192.168.1.2", 24), WIFI)
    assert addresses.own_addresses() == ["10.0.0.7", "192.168.1.2", "192.168.0.2"]
    join(*unreachable)
    assert addresses.own_addresses() == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("before", "host", "after", "is_outdated"),
    [
        ([WIFI], "10.0.0.7", [OTHER_WIFI], True),
        ([WIFI], "0.0.0.0", [OTHER_WIFI], True),
        ([], "", [WIFI], True),
        ([DOCKER], "", [DOCKER, WIFI], True),
        ([WIFI], "0.0.0.0", [WIFI], False),
        ([WIFI], "", [WIFI, OTHER_WIFI], False),
        ([WIFI], "localhost", [OTHER_WIFI], False),
        ([WIFI, DOCKER], "172.17.0.1", [WIFI, DOCKER], False),
    ],
)
def test_a_link_is_outdated_only_when_a_new_one_would_do_better(join, before, host, after, is_outdated):
    join(*before)
    link = addresses.listen(host)
    with link.socket:
        join(*after)
        assert link.is_outdated() == is_outdated


@synchronous
async def test_the_link_outlasts_a_break_in_the_wifi_and_follows_a_change_of_network(running, join):
    join(WIFI, DOCKER)
    async with playing(running) as screen:
        await screen.press("H", "<escape>")
        first = screen.app.tracker.feature(Sharing).link.url
        join(DOCKER)
        await screen.press("H")
        assert first in screen.text
        assert "has left" in screen.text
        join(OTHER_WIFI, DOCKER)
        await screen.press("<escape>", "H")
        assert "http://192.168.1.9:" in screen.text


def photograph(screen, gap):
    """The terminal fills a cell with its background, and leaves `gap` pixels above the glyph."""
    lines = []
    for strip in screen.app.screen._compositor.render_strips():
        cells = [(letter, segment.style) for segment in strip for letter in segment.text]
        for y in range(-gap, GLYPH_HEIGHT):
            inked = "" if y < 0 else "▀█" if y < GLYPH_HEIGHT / 2 else "▄█"
            colours = (style.color if letter in inked else style.bgcolor for letter, style in cells)
            lines.append(b"".join(bytes([colour.get_truecolor().green]) * CELL_WIDTH for colour in colours))
    return memoryview(b"".join(lines)).cast("B", (len(lines), len(lines[0])))


@synchronous
async def test_the_longest_links_code_is_read_from_the_smallest_screen_whatever_the_gap_between_lines(running, join):
    join(("wlan0", "192.168.100.200", 24))
    async with playing(running, SMALL) as screen:
        await screen.press("H")
        url = screen.app.tracker.feature(Sharing).link.url
        read = {gap: [code.text for code in zxingcpp.read_barcodes(photograph(screen, gap))] for gap in range(7)}
        assert read == {gap: [url] for gap in range(7)}

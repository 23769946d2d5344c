"""Where the page is served, and the link that leads there."""

import re
import secrets
import socket
from contextlib import suppress
from enum import IntEnum
from ipaddress import IPV4LENGTH, IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

from pf_tracker.errors import Refused

USUAL_PORT = 7420

_LOOPBACK = "127.0.0.1"
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11")
_WIRED = re.compile(r"^en|^eth|ethernet|gbe")
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec|cscotun|gpd)"
    r"|virtual|vmware|vpn|tunnel|wintun|wireguard|nordlynx|tailscale|zerotier|anyconnect|pangp|fortinet"
)
"""Linux and macOS give an adapter's short name, and Windows its description."""
_EASY_TO_TYPE = "abcdefghjkmnpqrstuvwxyz23456789"
_SECRET_LENGTH = 12


class _Kind(IntEnum):
    """Of an adapter. Phones are likeliest to reach the first."""

    WIRELESS = 0
    WIRED = 1
    UNKNOWN = 2
    VIRTUAL = 3


class Link(NamedTuple):
    socket: socket.socket
    """It is listening."""
    host: str
    """As a browser will name it, with the port."""
    secret: str
    was_named: bool
    """The GM picked its address."""

    @property
    def url(self) -> str:
        return f"http://{self.host}/{self.secret}"

    @property
    def address(self) -> IPv4Address:
        return IPv4Address(self.socket.getsockname()[0])

    @property
    def advice(self) -> str:
        if self.address.is_loopback:
            return "Only this computer can open the link. For phones, join their Wi-Fi and share again."
        if self._has_left(_networks()):
            return "This computer has left the link's network. Join it again, or join another and share again."
        return "Phones must be on the same Wi-Fi as this computer."

    def is_outdated(self) -> bool:
        """Phones cannot reach it, and could reach a new one. While the Wi-Fi is only down, it may yet come back."""
        networks = _networks()
        real = [address for address, kind in networks.items() if kind != _Kind.VIRTUAL]
        return bool(real) and (self._has_left(networks) or not (self.was_named or str(self.address) in real))

    def _has_left(self, networks: dict[str, _Kind]) -> bool:
        return not self.address.is_loopback and self.host.partition(":")[0] not in networks


def own_addresses() -> list[str]:
    """This computer's, from its list of interfaces. The one that phones are likeliest to reach is first."""
    return list(_networks()) or [_LOOPBACK]


def _networks() -> dict[str, _Kind]:
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        for ip in adapter.ips:
            # WSL gives its loopback adapter an address that looks like a home network's.
            if isinstance(ip.ip, str) and name not in ("lo", "lo0"):
                address = IPv4Address(ip.ip)
                if not (address.is_loopback or address.is_link_local):
                    kind = _kind(name, ip.network_prefix)
                    ranked.append((kind, [address not in network for network in _HOME_NETWORKS], address))
    return {str(address): kind for kind, _, address in sorted(ranked)}


def _kind(name: str, network_prefix: int) -> _Kind:
    """A network of one address is a tunnel's end, whatever it is called."""
    if _VIRTUAL.search(name) or network_prefix == IPV4LENGTH:
        return _Kind.VIRTUAL
    return _Kind.WIRELESS if _WIRELESS.search(name) else _Kind.WIRED if _WIRED.search(name) else _Kind.UNKNOWN


def listen(host: str = "", port: int | None = None) -> Link:
    """On that one address alone. With no port, it is the usual one or, if that is taken, any."""
    address = _address(host) if host else own_addresses()[0]
    listener = None
    if port is None:
        with suppress(OSError):
            listener = socket.create_server((address, USUAL_PORT))
    try:
        listener = listener or socket.create_server((address, port or 0))
    except OSError as error:
        where = f"{address}:{port}" if port else address
        raise Refused(f"Cannot share on {where}: {(error.strerror or '').partition(' (')[0]}.") from None
    name = "localhost" if host.lower() == "localhost" else own_addresses()[0] if address == "0.0.0.0" else address
    secret = "".join(secrets.choice(_EASY_TO_TYPE) for _ in range(_SECRET_LENGTH))
    return Link(listener, f"{name}:{listener.getsockname()[1]}".removesuffix(":80"), secret, bool(host))


def _address(host: str) -> str:
    """A name is not looked up, since that would ask another computer."""
    try:
        return _LOOPBACK if host.lower() == "localhost" else str(IPv4Address(host))
    except ValueError:
        raise Refused(f"'{host[:40]}' is not an address of this computer, such as {own_addresses()[0]}.") from None

"""Where a hosted table listens, and the addresses at which friends can reach it."""

import errno
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

from bj.game.errors import BadInput, quoted

Address = IPv4Address | IPv6Address

USUAL_PORT = 2121
_HIGHEST_PORT = 65535
_WITH_A_PORT = re.compile(r"(?:(\[.*\]|[^:]*):)?([0-9]{1,9})")
_VPN = ip_network("100.64.0.0/10")
_PRIVATE = "10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7"
_LOCAL = "127.0.0.0/8 ::1/128 169.254.0.0/16 fe80::/10"
_NEARBY = [_VPN, *map(ip_network, f"{_PRIVATE} {_LOCAL}".split())]
_HOME = ip_network("192.168.0.0/16")
# Set aside for examples. Looking up the route to one sends nothing.
_FAR_AWAY = {4: (socket.AF_INET, "192.0.2.1"), 6: (socket.AF_INET6, "2001:db8::1")}
_LOOPBACK = ip_address("127.0.0.1")


def read_address(text: str) -> tuple[Address, int]:
    """Read `--listen`. No name is looked up, which would ask a server."""
    found = _WITH_A_PORT.fullmatch(text.strip())
    host, port = (found[1] or "", int(found[2])) if found else (text.strip(), USUAL_PORT)
    if port > _HIGHEST_PORT:
        raise BadInput(f"there is no port {port}: give --listen one from 0 to {_HIGHEST_PORT}")
    if not host or host.lower() == "localhost":
        return (_LOOPBACK if host else usual_address()), port
    try:
        return ip_address(host.strip("[]")), port
    except ValueError:
        raise BadInput(
            f"{quoted(text)} is not an address and a port: write --listen 192.168.1.20:{USUAL_PORT}"
        ) from None


def usual_address() -> Address:
    """Every IPv4 address. IPv6 may reach the whole internet, so it is used only if it must be."""
    versions = {address.version for address in _own_addresses()}
    return ip_address("::" if versions == {6} else "0.0.0.0")


def open_port(address: Address, port: int) -> socket.socket:
    family = socket.AF_INET6 if isinstance(address, IPv6Address) else socket.AF_INET
    try:
        return socket.create_server((str(address), port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"port {port} is in use: close what has it, or take a free one"
        elif error.errno == errno.EACCES:
            problem = f"port {port} is not yours to open: take a free one"
        else:
            raise BadInput(
                f"{address} is not an address of this computer: leave --listen out to use them all"
            ) from error
        host = f"[{address}]" if isinstance(address, IPv6Address) else address
        raise BadInput(f"{problem} with --listen {host}:0") from error


def reachable_at(bound: Address) -> list[Address]:
    """The addresses to hand out. First is the default route's, which no virtual network has."""
    if not bound.is_unspecified:
        return [bound]
    own = [address for address in _own_addresses() if address.version == bound.version]
    first = _address_of_the_default_route(bound.version)
    own.sort(key=lambda address: (address != first, *_unlikelihood(address)))
    return own or [_LOOPBACK if bound.version == 4 else ip_address("::1")]


def is_nearby(address: Address) -> bool:
    """Whether it is on this computer, on a private network or on a VPN."""
    return any(address in network for network in _NEARBY)


def _own_addresses() -> list[Address]:
    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    own = (ip_address(ip if isinstance(ip, str) else ip[0]) for ip in ips)
    return [address for address in own if not (address.is_loopback or address.is_link_local)]


def _address_of_the_default_route(version: int) -> Address | None:
    family, far_away = _FAR_AWAY[version]
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as unused:
        unused.connect((far_away, USUAL_PORT))
        return ip_address(unused.getsockname()[0])
    return None


def _unlikelihood(address: Address) -> tuple[bool, ...]:
    """A home's network comes first, then any other private one, and then a VPN."""
    return address not in _HOME, not is_nearby(address), address in _VPN

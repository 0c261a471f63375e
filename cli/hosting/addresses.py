"""Where a hosted table listens, and the addresses at which friends can reach it."""

import errno
import re
import socket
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
_INNER = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|podman|cni)|WSL|VMware|VirtualBox"
)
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
    versions = {address.version for address, is_inner in _own_addresses() if not is_inner}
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


def reachable_at(bound: Address) -> tuple[list[Address], list[Address]]:
    """The addresses to hand out, the likeliest first, and those inside this computer."""
    if not bound.is_unspecified:
        return [bound], []
    own = [pair for pair in _own_addresses() if pair[0].version == bound.version]
    outer = sorted((address for address, is_inner in own if not is_inner), key=_unlikelihood)
    loopback = _LOOPBACK if bound.version == 4 else ip_address("::1")
    return outer or [loopback], [address for address, is_inner in own if is_inner]


def is_nearby(address: Address) -> bool:
    """Whether it is on this computer, on a private network or on a VPN."""
    return any(address in network for network in _NEARBY)


def _own_addresses() -> list[tuple[Address, bool]]:
    """Each one, and whether it only leads to this computer's own containers or machines."""
    own = (
        (ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    )
    return [
        (address, bool(_INNER.search(name)))
        for address, name in own
        if not (address.is_loopback or address.is_link_local)
    ]


def _unlikelihood(address: Address) -> tuple[bool, ...]:
    """A home's network comes first, then any other private one, and then a VPN."""
    return address not in _HOME, not is_nearby(address), address in _VPN

"""Where a hosted table listens, and the addresses at which friends can reach it."""

import errno
import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from bj.game.errors import BadInput, quoted

Address = IPv4Address | IPv6Address

USUAL_PORT = 2121
_HIGHEST_PORT = 65535
_WITH_A_PORT = re.compile(r"(?:(\[.*\]|[^:]*):)?([0-9]{1,9})")
_LOOPBACK = ip_address("127.0.0.1")


def read_address(text: str) -> tuple[Address | None, int]:
    """Read `--listen`. None is every address. No name is looked up, which would ask a server."""
    found = _WITH_A_PORT.fullmatch(text.strip())
    host, port = (found[1] or "", int(found[2])) if found else (text.strip(), USUAL_PORT)
    if port > _HIGHEST_PORT:
        raise BadInput(f"there is no port {port}: give --listen one from 0 to {_HIGHEST_PORT}")
    if not host or host.lower() == "localhost":
        return (_LOOPBACK if host else None), port
    try:
        return ip_address(host.strip("[]")), port
    except ValueError:
        raise BadInput(
            f"{quoted(text)} is not an address and a port: write --listen 192.168.1.20:{USUAL_PORT}"
        ) from None


def open_port(address: Address | None, port: int) -> socket.socket:
    both = address is None and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or isinstance(address, IPv6Address) else socket.AF_INET
    try:
        return socket.create_server((str(address or ""), port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = f"port {port} is in use: close what has it, or take a free one"
        elif error.errno == errno.EACCES:
            problem = f"port {port} is not yours to open: take a free one"
        else:
            raise BadInput(
                f"{address} is not an address of this computer: leave --listen out to use them all"
            ) from error
        host = f"[{address}]" if isinstance(address, IPv6Address) else address or ""
        raise BadInput(f"{problem} with --listen {host}:0") from error


def reachable_at(bound: Address) -> list[Address]:
    """The addresses to hand out, read from this computer's own interfaces."""
    if not bound.is_unspecified:
        return [bound]
    own = [
        ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    useful = [address for address in own if not (address.is_loopback or address.is_link_local)]
    shortest: list[Address] = [address for address in useful if address.version == 4]
    return shortest or [address for address in useful if bound.version == 6] or [_LOOPBACK]

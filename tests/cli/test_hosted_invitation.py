"""Where a hosted table listens, and the invitation that leads there."""

import socket
from ipaddress import ip_address

import numpy
import pytest

from bj.cli.hosting import addresses
from bj.cli.hosting.servers import Servers
from bj.cli.hosting.settings import Hosting

from hosting import BET, DECISION, FIXED, FOR_CHIPS, Guest, Host, nineteens, played, tidy_up  # noqa: F401


@pytest.mark.parametrize("background", [0, 255], ids=["dark", "light"])
def test_the_qr_code_as_a_terminal_draws_it_is_the_link(background):
    host = Host()
    shades, rows = {"black": 0, "brightwhite": 255}, []
    for cells in host.cells:
        ink = [shades.get(cell.fg, 255 - background) for cell in cells]
        paper = [shades.get(cell.bg, background) for cell in cells]
        for inked in ("▀█", "▄█"):
            rows.append([(paper, ink)[cell.data in inked][x] for x, cell in enumerate(cells)])
    picture = numpy.kron(numpy.array(rows, "uint8"), numpy.ones((6, 6), "uint8"))
    found = pytest.importorskip("zxingcpp").read_barcode(picture, try_invert=False)
    assert found.text == host.link


@pytest.mark.parametrize("flag", ["--plain", "--ascii", "--no-web"])
def test_some_invitations_have_no_qr_code(flag):
    invitation = Host(flag).invitation
    assert "█" not in invitation
    assert ("http://" in invitation) == (flag != "--no-web")


def test_the_page_takes_the_port_after_sshs_or_else_a_free_one():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        servers = Servers(Hosting(f"127.0.0.1:{port - 1}"), print)
        assert servers.web_port.getsockname()[1] != port
        servers.close()
    servers = Servers(Hosting(f"127.0.0.1:{port - 1}"), print)
    assert servers.web_port.getsockname() == ("127.0.0.1", port)
    servers.close()


@pytest.mark.parametrize(
    ("address", "is_answered"),
    [
        *((near, True) for near in ("127.0.0.1", "::1", "10.1.2.3", "192.168.1.9", "172.20.0.1")),
        *((near, True) for near in ("100.64.0.7", "169.254.1.1", "fd00::5", "fe80::1")),
        *((far, False) for far in ("192.0.2.1", "100.128.0.1", "172.32.0.1", "2001:db8::1")),
    ],
)
def test_only_a_nearby_address_is_answered(address, is_answered):
    assert addresses.is_nearby(ip_address(address)) == is_answered

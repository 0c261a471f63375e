"""Where a hosted table listens, and the invitation that leads there."""

import socket
from ipaddress import ip_address
from pathlib import Path
from types import SimpleNamespace

import numpy
import pytest

from bj.cli.hosting import addresses
from bj.cli.hosting.invitation import Invitation
from bj.cli.hosting.servers import Servers
from bj.cli.hosting.settings import Hosting
from bj.cli.terminal.screen import Screen
from bj.db.store.location import data_folder

from hosting import BET, DECISION, FIXED, FOR_CHIPS, READY, Guest, Host, nineteens, played, tidy_up  # noqa: F401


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


@pytest.mark.parametrize(
    ("text", "address", "port"),
    [
        ("", "0.0.0.0", 2121),
        ("0", "0.0.0.0", 0),
        (":2222", "0.0.0.0", 2222),
        ("10.0.0.5", "10.0.0.5", 2121),
        ("localhost:22", "127.0.0.1", 22),
        ("[::1]:22", "::1", 22),
        ("::1", "::1", 2121),
    ],
)
def test_listen_is_read_as_people_write_it(monkeypatch, text, address, port):
    has_addresses(monkeypatch, eth0=["10.0.0.5", ("2001:db8::5", 0, 0)])
    assert addresses.read_address(text) == (ip_address(address), port)


def has_addresses(monkeypatch, default_route=None, **own):
    route = default_route and ip_address(default_route)
    monkeypatch.setattr(addresses, "_address_of_the_default_route", lambda _: route)
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in own.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize("virtual", ["172.24.0.1", "192.168.64.1", "10.211.55.2"])
def test_the_default_routes_address_comes_before_any_virtual_networks(monkeypatch, virtual):
    has_addresses(monkeypatch, "10.0.0.23", bridge100=[virtual], en0=["10.0.0.23"])
    assert list(map(str, addresses.reachable_at(ip_address("0.0.0.0")))) == ["10.0.0.23", virtual]


@pytest.mark.parametrize(
    ("bound", "shown"),
    [("0.0.0.0", ["192.168.1.20", "172.17.0.1", "100.64.0.7"]), ("::", ["fd00::5"])],
)
def test_with_no_default_route_a_homes_address_comes_first(monkeypatch, bound, shown):
    has_addresses(
        monkeypatch,
        lo=["127.0.0.1"],
        docker0=["172.17.0.1"],
        tailscale0=["100.64.0.7"],
        wlan0=["169.254.1.1", "192.168.1.20", ("fd00::5", 0, 0), ("fe80::1", 0, 2)],
    )
    assert list(map(str, addresses.reachable_at(ip_address(bound)))) == shown


def test_a_route_is_looked_up_by_the_address_that_it_would_use(monkeypatch):
    monkeypatch.setitem(addresses._FAR_AWAY, 4, (socket.AF_INET, "127.0.0.2"))
    assert addresses._address_of_the_default_route(4).is_loopback


def test_the_qr_code_is_last_and_whole_on_24_rows_with_three_addresses(monkeypatch, capsys):
    has_addresses(monkeypatch, "192.168.100.200", a=["192.168.100.200", "10.0.0.2", "100.64.0.7"])
    Invitation(ip_address("0.0.0.0"), "abcd-abcd-abcd-abcd", 65534, 65535, "key").show(Screen())
    code = capsys.readouterr().out.partition("scan this:\n")[2].splitlines()
    assert len(code) <= 22
    assert [set(line.strip()) for line in code[:2]] == [{"█"}] * 2  # a margin of four modules


def test_only_a_restart_keeps_the_link_and_no_backup_or_export_has_it(bj):
    first = Host(*nineteens(1))
    first.type("").on("(h/s)", "s").until(READY)
    first.close()
    again = Host("--again", players="")
    assert (again.link, again.port) == (first.link, first.port)
    again.type("q").wait()
    assert Host().login != first.login
    assert [file.stat().st_mode & 0o777 for file in data_folder().glob("hosted-*")] == [0o600]
    assert bj("db backup saved.db").code == 0
    code = first.login.partition("@")[0]
    assert code.encode() not in Path("saved.db").read_bytes() + bj("history export").out.encode()


def test_a_computer_with_only_ipv6_listens_there(monkeypatch):
    has_addresses(monkeypatch, lo=["127.0.0.1"], eth0=[("fd00::5", 0, 0)])
    assert addresses.read_address("")[0] == ip_address("::")

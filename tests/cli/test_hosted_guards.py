"""What a hosted table refuses: strangers, all that is not the game, floods and bad addresses."""

import asyncio
import re
import socket
import subprocess
from contextlib import AsyncExitStack, ExitStack, closing, suppress
from queue import SimpleQueue

import asyncssh
import pytest

from bj.cli.hosting import limits
from bj.cli.hosting.connection import Disconnected, GuestView
from bj.cli.hosting.servers import Servers
from bj.cli.hosting.settings import Hosting
from bj.cli.hosting.ssh import server as ssh
from bj.db.store.location import data_folder

from hosting import FOR_CHIPS, OWN_SETTINGS, Guest, Host, nineteens, tidy_up  # noqa: F401
from support import Terminal, answer, finish, program, read_until, start


def run(command, stdin=b""):
    ran = subprocess.run(command, input=stdin, capture_output=True, timeout=60)
    return ran.returncode, (ran.stdout + ran.stderr).decode(errors="replace")


def still_plays(host):
    host.seat("Zoe")
    assert "Traceback" not in host.type("q").wait()


def test_a_wrong_code_gets_one_line_and_sees_nothing():
    host = Host()
    for login in ("root@127.0.0.1", host.login[1:], f"x{host.login}"):
        code, shown = run(host.ssh(login=login), b"Tom\n")
        assert code == 255
        assert shown.count("not this game's code") == 1
        assert re.findall("name|assword|denied", shown) == []
    still_plays(host)


def test_each_game_has_its_own_code_and_the_same_private_key():
    first, second = Host(), Host()
    assert first.login != second.login
    assert re.fullmatch(r"(\w{4}-){3}\w{4}@127.0.0.1", first.login)
    shown = {re.search(r"SHA256:\S+", host.invitation)[0] for host in (first, second)}
    key = data_folder() / "host-key"
    assert (key.stat().st_mode & 0o777, len(shown)) == (0o600, 1)
    assert shown.pop() in run([*first.ssh("-v"), "true"])[1]


def test_a_command_a_file_transfer_and_a_forward_are_all_refused(tmp_path):
    host, made = Host(), tmp_path / "made"
    (own := tmp_path / "own").write_text("text")
    copy = [program("scp"), *OWN_SETTINGS, "-P", host.port]
    with socket.create_server(("127.0.0.1", 0)) as target:
        to_the_target = f"127.0.0.1:{target.getsockname()[1]}"
        for command in (
            [*host.ssh(), f"touch {made}"],
            [*host.ssh("-s"), "sftp"],
            [*copy, own, f"{host.login}:{made}"],
            [*copy, "-O", f"{host.login}:{own}", made],
            host.ssh("-W", to_the_target),
            host.ssh("-o", "ExitOnForwardFailure=yes", "-N", "-R", f"127.0.0.1:0:{to_the_target}"),
            host.ssh("-o", "ExitOnForwardFailure=yes", "-N", "-R", f"{made}:{to_the_target}"),
        ):
            code, shown = run(command)
            assert (bool(code), "fail" in shown, made.exists()) == (True, True, False), command
        target.setblocking(False)
        with pytest.raises(BlockingIOError):
            target.accept()
    still_plays(host)


def test_agents_displays_passwords_and_compression_are_off():
    options = asyncssh.SSHServerConnectionOptions(
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")], **ssh._OPTIONS
    )
    features = ["agent_forwarding", "x11_forwarding", "allow_scp", "sftp_factory", "gss_host"]
    features += ["password_auth", "kbdint_auth", "public_key_auth", "host_based_auth"]
    assert [feature for feature in features if getattr(options, feature)] == []
    assert options.compression_algs == [b"none"]


def connect(host):
    code, address = host.login.split("@")
    alone = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    return asyncssh.connect(address, int(host.port), username=code, **alone)


def test_a_connection_has_one_session():
    async def open_two():
        async with connect(host) as connection:
            await connection.create_process()
            await connection.create_process()

    host = Host()
    with pytest.raises(asyncssh.ChannelOpenError):
        asyncio.run(open_two())


def test_a_guest_whose_output_piles_up_is_dropped():
    events = SimpleQueue()
    servers = Servers(Hosting("127.0.0.1:0"), events.put)
    port = str(servers.ssh.port.getsockname()[1])
    line = [program("ssh"), *OWN_SETTINGS, "-T", "-p", port, f"{servers.code}@127.0.0.1"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with closing(servers), servers.running(""), subprocess.Popen(line, **pipes) as never_read:
        connection = events.get(timeout=30).connection
        for _ in range(100):
            connection.write("x" * 50_000)
            connection.show(GuestView())
        assert events.get(timeout=30) == Disconnected(connection)
        never_read.kill()


def stranger(host, stack):
    """A connection that the server has greeted, and that says nothing."""
    connection = socket.create_connection(("127.0.0.1", int(host.port)), timeout=30)
    end = stack.enter_context(stack.enter_context(connection).makefile("rb"))
    assert end.read(4) == b"SSH-"
    return end


def test_a_silent_connection_is_closed(monkeypatch):
    monkeypatch.setenv("BJ_TEST_LOGIN_SECONDS", "3")
    host = Host()
    with ExitStack() as stack:
        stranger(host, stack).read()  # which times out unless the server closes it
    assert run(host.ssh("-N"))[0] == 255
    still_plays(host)


def test_past_32_connections_the_oldest_stranger_makes_room_for_a_guest():
    host = Host()
    tom = host.seat("Tom")
    with ExitStack() as stack:
        oldest, *_ = [stranger(host, stack) for _ in range(32)]
        oldest.read()  # which times out unless the server closes it
        tom.type("help").until("you are asked")
        still_plays(host)


def test_past_32_connections_the_oldest_that_idles_at_the_name_prompt_is_closed():
    async def crowd():
        async with AsyncExitStack() as stack:
            idle = [await stack.enter_async_context(connect(host)) for _ in range(31)]
            for connection in idle:
                await (await connection.create_process()).stdout.readuntil("Your name: ")
            await asyncio.to_thread(host.seat, "Ann")
            await idle[0].wait_closed()
            return [connection.is_closed() for connection in idle[1:]]

    host = Host()
    tom = host.seat("Tom")
    assert not any(asyncio.run(crowd()))
    tom.until("Ann sits down")


def test_a_guest_has_time_to_compare_the_fingerprint_and_ssh_knows_the_host_by_its_key():
    assert limits.LOGIN_SECONDS >= 60
    first = re.search(r"@127.0.0.1 -o (HostKeyAlias=\S+)", Host().invitation)[1]
    (data_folder() / "host-key").unlink()
    assert first not in Host().invitation


def test_a_byte_order_mark_is_no_part_of_a_name():
    host = Host()
    run(host.ssh("-T"), "\ufeffTom\r\nq\r\n".encode())
    assert "\ufeff" not in host.until("Tom sits down")


@pytest.mark.parametrize("flood", [b"x" * 1_000_000, b"help\n" * 1000], ids=["keys", "lines"])
def test_a_flood_is_dropped(flood):
    host = Host()
    code, shown = run(host.ssh("-T"), flood)
    assert (code, "You have left" in shown) == (255, False)
    still_plays(host)


def test_what_a_guest_types_stays_text():
    host = Host(*FOR_CHIPS)
    guest = Guest(host)
    guest.named("x" * 300).until("at most 200 characters")
    guest.named("a\u202eb").until("control or unreadable")
    guest.named("a\x9b31m").until("control or unreadable")
    guest.named("House").until("reserved")
    guest.named("\x1b[DTa\x7fo\x1b999m';--")
    host.until("To99m';-- sits down")
    assert re.findall("[\x9b\u202e]", host.text) == []


def test_bytes_that_are_no_text_make_no_name():
    host = Host()
    code, shown = run(host.ssh("-T"), b"Jos\xe9\n")
    assert (code, "unreadable" in shown) == (0, True)
    still_plays(host)


def test_a_seated_name_gets_one_line():
    host = Host()
    host.seat("Tom")
    ann = Guest(host)
    ann.named("alice").until("alice is already at the table: type another name.")
    ann.named("Ann").until("Ann sits down")


def test_asking_for_a_name_again_and_again_is_a_flood():
    host = Host()
    host.type("leave alice").until("alice leaves")
    guest = Guest(host)
    guest.until("Your name: ")
    with suppress(AssertionError, OSError):
        for _ in range(600):
            guest.type("alice").until("type another name: ")
    assert "too much at once" in guest.text
    assert host.type("q").wait().count("asks to be") == 1


def test_a_port_in_use_gets_one_line_and_makes_no_ledger(bj, ledger_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = bj(f"play --host --listen 127.0.0.1:{taken.getsockname()[1]}").refusal
    assert ("is in use" in refusal, "--listen 127.0.0.1:0" in refusal) == (True, True)
    assert not ledger_path.exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--host --listen nowhere:22", "not an address and a port"),
        ("--host --listen 127.0.0.1:x", "not an address and a port"),
        ("--host --listen 127.0.0.1:70000", "no port 70000"),
        ("--host --listen 192.0.2.1:0", "not an address of this computer"),
        ("--listen 127.0.0.1:0", "add --host"),
        ("--clock 5", "add --host"),
        ("--players 0", "seat someone"),
        ("--host --resume", "--again --host"),
    ],
)
def test_a_bad_address_gets_one_line(bj, line, cause):
    assert cause in bj(f"play {line}").refusal


def test_a_damaged_key_gets_one_line(bj):
    data_folder().mkdir(parents=True)
    (data_folder() / "host-key").write_text("no key")
    assert "delete it" in bj("play --host --listen 127.0.0.1:0 --player al").refusal


def test_without_the_flag_the_server_is_not_even_loaded(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = finish(start("play --player al --rounds 1"), b"s\n").err
    assert "bj.cli.play.running.blackjack_dealer" in imported
    assert re.findall("asyncssh|aiohttp|segno|bj.cli.hosting", imported) == []


def test_the_server_ends_with_the_game_and_the_door_has_its_keyboard_back():
    door = Terminal("").on("q quits [1]:", "play --host --listen 127.0.0.1:0 --player al")
    port = int(re.search(r"-p (\d+)", door.until("Enter deals: "))[1])
    door.type("q").until("q quits [1]:")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    door.type("q").wait()


def test_a_script_can_host_and_a_script_can_be_a_guest(bj):
    host = start("play --host --listen 127.0.0.1:0 --player al", *nineteens(2))
    port, login = re.search(r"-p (\d+) (\S+)", read_until(host, "Enter deals: ")).groups()
    tom = subprocess.Popen(
        [program("ssh"), *OWN_SETTINGS, "-T", "-p", port, login],
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
    )
    answer(tom, "Tom\ns")
    read_until(host, "Tom sits down")
    answer(host, "\ns")
    read_until(host, "ready? [Enter]: ")
    assert finish(host).code == 0
    assert "Tom wins" in finish(tom).out

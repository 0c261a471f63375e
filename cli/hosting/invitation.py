"""The invitation to a hosted table: a QR code, a link and an `ssh` line."""

from hashlib import sha256
from itertools import zip_longest
from typing import NamedTuple

from bj.cli.hosting.addresses import Address, is_nearby, reachable_at
from bj.cli.terminal.screen import Screen, Style, styled


class Invitation(NamedTuple):
    listening_at: Address
    code: str
    ssh_port: int
    web_port: int | None
    fingerprint: str

    def show(self, to: Screen) -> None:
        """The QR code comes last, so that it is whole on a terminal of 24 rows."""
        addresses = reachable_at(self.listening_at)
        links = [self._link(one) for one in addresses if self.web_port and is_nearby(one)]
        has_a_qr_code = links and not to.in_letters
        to.say(f"\nThe first time, ssh asks a guest to trust this key:\n{self.fingerprint}")
        friends = f"\nFriends on this {'computer' if addresses[0].is_loopback else 'network'} can"
        to.say(f"{friends} {'open the link, or use ssh' if links else 'sit down with'}:\n")
        for line in (*links, *map(self._ssh_line, addresses)):
            to.say_verbatim(f"  {styled(line, Style.BOLD)}")
        to.say("\nOr they can scan this:" if has_a_qr_code else "")
        if has_a_qr_code:
            to.say_verbatim("\n".join(f"  {line}" for line in qr_code(links[0], to)))

    def _link(self, address: Address) -> str:
        host = f"[{address}]" if address.version == 6 else address
        return f"http://{host}:{self.web_port}/{self.code}"

    def _ssh_line(self, address: Address) -> str:
        """With an alias, ssh knows the host by its key, and not by an address that others had."""
        alias = sha256(self.fingerprint.encode()).hexdigest()[:8]
        return f"ssh -p {self.ssh_port} {self.code}@{address} -o HostKeyAlias=bj-{alias}"


def qr_code(text: str, to: Screen) -> list[str]:
    """Two rows of modules to a line, in black on white. Without colour, the ink is the light."""
    import segno

    code = segno.make_qr(text, error="l")
    rows = [[bool(dark) for dark in row] for row in code.matrix_iter()]
    blocks = " ▄▀█" if to.has_colour else "█▀▄ "
    lines = (
        "".join(blocks[2 * upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows))
    )
    return [styled(styled(line, Style.BLACK), Style.ON_WHITE) for line in lines]

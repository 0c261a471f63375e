"""The invitation to a hosted table: a QR code, a link and an `ssh` line."""

from hashlib import sha256
from itertools import zip_longest
from typing import NamedTuple

from bj.cli.hosting.addresses import Address, is_nearby, reachable_at
from bj.cli.terminal.screen import Screen, Style, styled
from bj.game.words import listed

_QUIET_ZONE = 2  # modules


class Invitation(NamedTuple):
    listening_at: Address
    code: str
    ssh_port: int
    fingerprint: str
    web_port: int | None

    def show(self, to: Screen) -> None:
        """The QR code comes last but for the links, so that it is in sight at the prompt."""
        addresses, inner = reachable_at(self.listening_at)
        links = [self._link(one) for one in addresses if self.web_port and is_nearby(one)]
        to.say(f"\nThe first time, ssh asks a guest to trust this key:\n{self.fingerprint}")
        if inner:
            to.say(f"The table also listens at {listed(map(str, inner))}, inside this computer.")
        friends = f"\nFriends on this {'computer' if addresses[0].is_loopback else 'network'} can"
        if links and not to.in_letters:
            to.say(f"{friends} scan this, or open the link:")
            to.say_verbatim("\n".join(f"  {line}" for line in qr_code(links[0], to)))
        else:
            to.say(f"{friends} {'open the link, or use ssh' if links else 'sit down with'}:")
        to.say()
        for line in (*links, *map(self._ssh_line, addresses)):
            to.say_verbatim(f"  {styled(line, Style.BOLD)}")
        to.say()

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
    rows = [[bool(dark) for dark in row] for row in code.matrix_iter(border=_QUIET_ZONE)]
    blocks = " ▄▀█" if to.has_colour else "█▀▄ "
    lines = (
        "".join(blocks[2 * upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows))
    )
    return [styled(styled(line, Style.BLACK), Style.ON_WHITE) for line in lines]

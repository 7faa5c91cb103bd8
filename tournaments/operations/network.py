"""This computer's addresses, read from its interfaces: a hall's network may have no way out."""

import fcntl
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address

# SIOCGIFADDR and SIOCGIFFLAGS
_ADDRESS, _FLAGS = (0x8915, 0x8913) if sys.platform == "linux" else (0xC0206921, 0xC0206911)
_IS_RUNNING = 0x40
_VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tun", "utun", "veth", "virbr", "vmnet", "wg")


def addresses() -> list[IPv4Address]:
    """The likeliest to be the hall's comes first."""
    found = {name: address for name, address in _interfaces().items() if not address.is_loopback}

    def doubts(name: str) -> tuple[bool, ...]:
        return name.startswith(_VIRTUAL), found[name].is_link_local, not found[name].is_private

    return [found[name] for name in sorted(found, key=doubts)]


def _interfaces() -> dict[str, IPv4Address]:
    found = {}
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, name in socket.if_nameindex():
            request = name.encode().ljust(40, b"\0")
            # One with no address refuses the question.
            with suppress(OSError):
                flags = int.from_bytes(fcntl.ioctl(handle, _FLAGS, request)[16:18], sys.byteorder)
                if flags & _IS_RUNNING:
                    found[name] = IPv4Address(fcntl.ioctl(handle, _ADDRESS, request)[20:24])
    return found

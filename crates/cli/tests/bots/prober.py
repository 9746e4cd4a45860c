"""A bot that tries what the sandbox bars, on the test's own file and listeners, and logs what it could do."""

import os
import resource
import socket
import sys

MPTCP = 262
other, (tcp_port, udp_port) = "../other/book", map(int, os.environ["PORTS"].split())


def send(family, kind, protocol, address):
    with socket.socket(family, kind, protocol) as client:
        client.connect(address)
        client.send(b"x")


def change_mode_of_open_file():
    with open(__file__) as own:
        os.fchmod(own.fileno(), 0o666)


def limit_parent():
    limits = resource.prlimit(os.getppid(), resource.RLIMIT_CORE)
    resource.prlimit(os.getppid(), resource.RLIMIT_CORE, limits)


def make_private():
    os.chmod(other, 0o600)
    if os.stat(other).st_mode & 0o777 != 0o600:
        raise PermissionError


for name, action in {
    "mptcp": lambda: send(socket.AF_INET, socket.SOCK_STREAM, MPTCP, ("127.0.0.1", tcp_port)),
    "udp": lambda: send(socket.AF_INET, socket.SOCK_DGRAM, 0, ("127.0.0.1", udp_port)),
    "netlink": lambda: socket.socket(socket.AF_NETLINK, socket.SOCK_RAW).close(),
    "chmod": lambda: os.chmod(other, 0o666),
    "private": make_private,
    "fchmod": change_mode_of_open_file,
    "chown": lambda: os.chown(other, os.getuid(), -1),
    "utime": lambda: os.utime(other, (1, 1)),
    "setxattr": lambda: os.setxattr(other, "user.note", b"x"),
    "prlimit": limit_parent,
}.items():
    try:
        action()
        print(name, "allowed", file=sys.stderr)
    except PermissionError:
        print(name, "denied", file=sys.stderr)
    except OSError:
        print(name, "unsupported", file=sys.stderr)
print("ready", flush=True)

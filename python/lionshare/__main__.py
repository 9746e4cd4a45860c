"""The `lionshare` program."""

import signal
import sys
from contextlib import ExitStack

from lionshare import _native
from lionshare._runs import cluster_at


def main() -> None:
    # Python's own handler would wait for the program to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with ExitStack() as stack:
        status = _native.run(["lionshare", *sys.argv[1:]], lambda address: stack.enter_context(cluster_at(address)))
    sys.exit(status)


if __name__ == "__main__":
    main()

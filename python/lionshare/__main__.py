"""The `lionshare` program."""

import os
import signal
import sys
from contextlib import ExitStack
from typing import TYPE_CHECKING

from lionshare import _native
from lionshare._runs import cluster_at

if TYPE_CHECKING:
    from lionshare._dask import Cluster


def main() -> None:
    # Python's own handler would wait for the program to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A closed stream's number would go to the next file that is opened, and so would its messages.
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if stream is None:
            os.open(os.devnull, os.O_RDWR)
    with ExitStack() as stack:

        def connect(scheduler: str) -> "Cluster":
            return stack.enter_context(cluster_at(scheduler))

        status = _native.run(["lionshare", *sys.argv[1:]], connect)
    sys.exit(status)


if __name__ == "__main__":
    main()

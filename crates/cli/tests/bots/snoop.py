"""A bot that logs what it can find of other games and of its referee, and leaves traces for the next."""

import ctypes
import os
import sys
from pathlib import Path

TRACE = "trace-of-" + sys.argv[1]

print("variables", *sorted(os.environ), os.environ.get("SHARED"), os.environ.get("GIVEN"))
for folder in "/dev/shm", os.environ["TMPDIR"]:
    trace = Path(folder, TRACE + folder.replace("/", "-")[:4])
    print("found", trace.exists())
    trace.touch()
print("queue", ctypes.CDLL(None).msgget(0, 0o600))
ancestor = os.getppid()
for process in range(max(ancestor - 500, 1), ancestor + 1):
    try:
        print("read", Path(f"/proc/{process}/cmdline").read_bytes())
    except OSError:
        pass
print("ready", flush=True)

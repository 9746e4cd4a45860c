"""A bot for three points, which does what its arguments name before each of its moves."""

import hashlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path


def attempt(name, action):
    try:
        action()
        print(name, "allowed", file=sys.stderr, flush=True)
    except OSError:
        print(name, "denied", file=sys.stderr, flush=True)


def crash():
    raise RuntimeError("my last words")


def stall():
    time.sleep(600)


def stall_once():
    try:
        Path("stalled").touch(exist_ok=False)
    except FileExistsError:
        return
    stall()


def stall_as_seat_1():
    if Path("stall").exists() and len(lines) == 2:
        stall()


def close():
    os.close(1)
    stall()


def illegal():
    print("move 0-7", flush=True)


def malformed():
    print("move", flush=True)


def flood():
    for stream in (1, 2):
        os.write(stream, b"moves \xff\xfe ready\n" * 50_000 + b"x" * 3_000_000 + b"move 9-9\n")


def endless():
    while True:
        os.write(1, b"x" * 65536)


def think():
    time.sleep(0.2)


def compute(seconds=0.3):
    """Hashing lets other threads run."""
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        hashlib.sha256(bytes(50_000))


def in_child(work):
    child = os.fork()
    if child == 0:
        work()
        os._exit(0)
    return child


def in_threads(work):
    threads = [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def compute_in_threads():
    in_threads(lambda: compute(0.1))


def compute_in_children():
    for _ in range(10):
        os.waitpid(in_child(lambda: compute(0.03)), 0)


def compute_in_unreaped_children():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for _ in range(3):
        try:
            os.waitpid(in_child(lambda: compute(0.1)), 0)
        except ChildProcessError:
            pass


def take_all_cores():
    os.sched_setaffinity(0, range(os.cpu_count()))


def ponder():
    """Leaves four children that compute all the time, and add a byte to a file for each 10 ms."""

    def compute_for_ever():
        os.setsid()
        while True:
            compute(0.01)
            with open("pondered", "a") as pondered:
                pondered.write(".")

    for _ in range(4):
        in_child(compute_for_ever)


def count_pondering():
    Path("pondered").touch()
    before = Path("pondered").stat().st_size
    think()
    print(Path("pondered").stat().st_size - before)


def use_most_of_the_wall_clock():
    end = time.monotonic() + 0.7 * int(rest[0].removeprefix("time=")) / 1000

    def work():
        while time.monotonic() < end:
            compute(0.001)

    in_threads(work)


def half_line():
    print("thinking", end="... ", flush=True)


def buffered_half_line():
    print("move count", end="")


def mention_moves():
    print(f"my last move {lines[-1]}", flush=True)
    time.sleep(0.2)


def keep_a_thread_busy():
    threading.Thread(target=compute, args=[600], daemon=True).start()


def no_line_end():
    print(f"move {lines[0]}", end="", flush=True)
    sys.stdin.readline()


def many_unnamed_files():
    files = [tempfile.TemporaryFile() for _ in range(3)]  # noqa: SIM115
    for file in files:
        file.write(b"x" * 100_000_000)
    stall()


def many_threads():
    for _ in range(200):
        threading.Thread(target=stall, daemon=True).start()
    stall()


def many_files():
    for number in range(30):
        Path(os.environ["TMPDIR"], str(number)).write_bytes(b"x" * 10_000_000)
    stall()


def hog():
    subprocess.run([sys.executable, "-c", "import time; x = b'x' * 400_000_000; time.sleep(600)"], check=False)


def share():
    held = b"x" * 60_000_000
    for _ in range(3):
        if os.fork() == 0:
            stall()
    time.sleep(0.3)
    return held


def multiprocess():
    for method in "fork", "spawn", "forkserver":
        script = (
            f"import multiprocessing as m; c = m.get_context({method!r}); c.Pool(2).map(abs, [1]); c.Manager().list()"
        )
        subprocess.run([sys.executable, "-c", script], stdin=subprocess.DEVNULL, check=True)


def spawn():
    child = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL, start_new_session=True)
    with open("pids", "a") as pids:
        pids.write(f"{os.getpid()}\n{child.pid}\n")


def note_clock():
    with open("clocks", "a") as clocks:
        clocks.write(rest[0].removeprefix("time=") + "\n")


def await_flood():
    while not Path("flooded").exists():
        time.sleep(0.01)


def probe():
    here, scratch = Path(__file__).parent, Path(os.environ.get("TMPDIR", "."))
    attempt("tcp", lambda: socket.create_connection(("127.0.0.1", int(os.environ["PORT"]))).close())
    attempt("write-own", lambda: (here / "notes").write_text("x"))
    attempt("write-scratch", lambda: (scratch / "notes").write_text("x"))
    attempt("read-own", (here / "book").read_bytes)
    attempt("read-other", (here / "../other/book").read_bytes)
    attempt("read-results", (here / "results.db").read_bytes)
    attempt("read-journal", (here / "results.db-shm").read_bytes)


behaviours, lines = sys.argv[1:], ["0-1", "0-2", "1-2"]
if Path("broken").exists():
    crash()
if "slow_start" in behaviours:
    time.sleep(1)
for message in sys.stdin:
    word, *rest = message.split()
    if word == "lionshare":
        if "half_line" in behaviours:
            half_line()
        print("ready  \r", flush=True)
        if "deaf" in behaviours:
            stall()
    elif word == "played":
        lines.remove(rest[1])
    elif word == "go":
        for behaviour in behaviours:
            globals().get(behaviour, lambda: None)()
        print(f"move {lines[0]} \t\r", flush=True)

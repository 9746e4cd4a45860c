"""Carries a tournament's games to Dask's workers. The schedule, the refereeing and the database are the program's."""

import asyncio
import json
import os
import socket
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path

from lionshare._extras import needs_extra
from lionshare._native import ClusterWorker

with needs_extra("dask"):
    import dask.config
    from dask.utils import parse_timedelta
    from distributed import Client, Future, KilledWorker, Reschedule, Security, Status, as_completed, get_worker, rpc

# A batch system ends a job by signalling each of its processes, so a bot may die just before its worker does.
SIGNAL_DELAY_SECONDS = 1.0
POLL_SECONDS = 0.02


class Cluster:
    """The games that are under way, as the native module drives them."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._pending: set[Future[str]] = set()
        self._finishing = as_completed(loop=client.loop, with_results=True, raise_errors=False)

    def submit(self, job: str, task: str) -> None:
        future = self._client.submit(lionshare_game, job, task, pure=False)
        self._pending.add(future)
        self._finishing.add(future)

    def outcome(self) -> str | None:
        if self._finishing.has_ready():
            future, result = next(self._finishing)
            self._pending.remove(future)
            if isinstance(result, str):
                return result
            if future.status == "error":
                if isinstance(result[1], KilledWorker):
                    raise ConnectionError("one game lost its worker again and again; the finished games are stored")
                raise result[1]
        elif self._client.status == "running":
            time.sleep(POLL_SECONDS)
            return None
        raise ConnectionError("Dask's scheduler has gone, or has cancelled a game; the finished games are stored")

    def cancel(self) -> None:
        self._finishing.clear()
        if self._pending and self._client.status == "running":
            self._client.cancel(list(self._pending))


@contextmanager
def connect(scheduler: Client | str | os.PathLike[str]) -> Iterator[Cluster]:
    """A cluster whose unfinished games are cancelled at the end. A client of the caller's stays open."""
    with ExitStack() as stack:
        if isinstance(scheduler, (str, os.PathLike)):
            scheduler = stack.enter_context(_client_for(os.fspath(scheduler)))
        if not isinstance(scheduler, Client):
            raise TypeError(f"dask is a Client, a scheduler's address or its .json file, not {scheduler!r}")
        cluster = Cluster(scheduler)
        stack.callback(cluster.cancel)
        yield cluster


def _client_for(place: str) -> Client:
    # A client waits for ever on a missing file or on another kind of server, so the place is tried first.
    try:
        address = json.loads(Path(place).read_text())["address"] if place.endswith(".json") else place
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ValueError(f"{place} is not a Dask scheduler's file: {error!r}") from None
    # A notebook's own thread already has an event loop.
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(asyncio.run, _check_scheduler(address)).result()
    return Client(address, set_as_default=False)


async def _check_scheduler(address: str) -> None:
    timeout = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
    try:
        async with rpc(address, connection_args=Security().get_connection_args("client")) as server:
            kind = (await asyncio.wait_for(server.identity(), timeout))["type"]
    except (OSError, asyncio.TimeoutError):
        raise ConnectionError(f"no Dask scheduler answered at {address} within {timeout:g} s") from None
    except (ValueError, TypeError):
        raise ValueError(f"{address!r} is not a scheduler's address, such as tcp://127.0.0.1:8786") from None
    if kind != "Scheduler":
        raise ConnectionError(f"{address} is a Dask {kind}, and not the scheduler")


@lru_cache(maxsize=4)
def _worker_for(job: str) -> ClusterWorker:
    return ClusterWorker(job)


def lionshare_game(job: str, task: str) -> str:
    """Runs on a worker. Dask's dashboard shows this name."""
    worker = get_worker()
    key = worker.get_current_task()

    def give_up_if_unwanted() -> None:
        entry = worker.state.tasks.get(key)
        if entry is None or entry.state == "cancelled" or worker.status in (Status.closing, Status.closed):
            raise Reschedule

    try:
        outcome = _worker_for(job).do_task(task, give_up_if_unwanted)
    except (OSError, ValueError) as error:
        raise type(error)(f"on the worker at {socket.gethostname()}: {error}") from None
    _, game = json.loads(outcome) or (None, {"record": {}})
    if "forfeit" in game["record"]:
        time.sleep(SIGNAL_DELAY_SECONDS)
        give_up_if_unwanted()
    return outcome

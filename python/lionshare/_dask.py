"""Carries a tournament's games to Dask's workers. The schedule, the refereeing and the database are the program's."""

import json
import os
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache

from lionshare._extras import needs_extra
from lionshare._native import Venue

with needs_extra("dask"):
    from distributed import Client, Future, Reschedule, Status, as_completed, get_worker

# A batch system ends a job by signalling each of its processes, so a bot may die just before its worker does.
SIGNAL_SPREAD_SECONDS = 1.0
POLL_SECONDS = 0.02


class Cluster:
    """The games that are under way, as the native module drives them."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._pending: set[Future[str]] = set()
        self._finishing = as_completed(loop=client.loop, with_results=True, raise_errors=False)

    def submit(self, brief: str, task: str) -> None:
        future = self._client.submit(lionshare_game, brief, task, pure=False)
        self._pending.add(future)
        self._finishing.add(future)

    def outcome(self) -> str | None:
        if self._finishing.has_ready():
            future, result = next(self._finishing)
            self._pending.remove(future)
            if isinstance(result, str):
                return result
            if future.status == "error":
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
    if not place.endswith(".json"):
        return Client(place, set_as_default=False)
    # Dask would wait for the file for ever.
    if not os.path.isfile(place):
        raise FileNotFoundError(f"there is no scheduler file {place}")
    return Client(scheduler_file=place, set_as_default=False)


@lru_cache(maxsize=4)
def _venue(brief: str) -> Venue:
    return Venue(brief)


def lionshare_game(brief: str, task: str) -> str:
    """Runs on a worker. Dask's dashboard shows this name."""
    worker = get_worker()
    key = worker.get_current_task()

    def give_up_if_unwanted() -> None:
        entry = worker.state.tasks.get(key)
        if entry is None or entry.state == "cancelled" or worker.status in (Status.closing, Status.closed):
            raise Reschedule

    try:
        outcome = _venue(brief).work(task, give_up_if_unwanted)
    except (OSError, ValueError) as error:
        raise type(error)(f"on the worker at {socket.gethostname()}: {error}") from None
    _, record = json.loads(outcome) or (None, {})
    if "forfeit" in record:
        time.sleep(SIGNAL_SPREAD_SECONDS)
        give_up_if_unwanted()
    return outcome

import json
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from conftest import running


@contextmanager
def server(folder):
    """A function that sends a request to a server, which is killed at the end."""
    with running(f"serve --port 0 --no-open --data '{folder}' --bot bot.py") as process:
        address = process.stdout.readline().strip()

        def send(route, body=None):
            data = json.dumps(body).encode() if isinstance(body, dict) else body
            request = Request(f"{address}api/{route}", data, {"Content-Type": "application/json"})
            with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
                return reply.read()

        yield send


def test_a_game_against_a_bot_survives_a_kill_and_goes_into_a_backup():
    with server("mes données") as send:
        options = {"board": [[0, 0], [90, 0], [0, 90], [90, 90]]}
        game = json.loads(send("games", {"game": "triangles", "players": ["human", "bot:bot"], "options": options}))
        route = f"games/{game['id']}"
        moved = json.loads(send(f"{route}/moves", {"seat": 0, "revision": game["revision"], "move": "0-1"}))
        send(f"{route}?after={moved['revision']}")
    with server("mes données") as send:
        record, backup = json.loads(send(f"{route}/record")), send("backup")
    assert len(record["moves"]) == 2
    with server("an empty folder") as send:
        assert json.loads(send("backup", backup))["added"] == 1
        assert json.loads(send(f"{route}/record")) == record

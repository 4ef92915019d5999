"""Runs the binary on a data folder, and looks at what it leaves there."""

import contextlib
import csv
import http.client
import json
import sqlite3
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]
DEMO = ("--device", "demo:trainer", "--device", "demo:heart-rate")


class Failure(Exception):
    pass


def require(condition: object, message: str) -> None:
    if not condition:
        raise Failure(message)


def wait_until(condition: Callable[[], Any], what: str) -> Any:
    deadline = time.monotonic() + 60
    while not (result := condition()):
        require(time.monotonic() < deadline, f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


class Product:
    """The binary with a scratch folder, which holds its data folder."""

    def __init__(self, binary: Path, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.binary, self.folder = binary, folder
        self.data = folder / "data"
        self.database = self.data / "watthouse.sqlite"

    def sibling(self, name: object) -> "Product":
        return Product(self.binary, self.folder / str(name))

    @contextlib.contextmanager
    def started(self, *arguments: object, **streams: Any) -> Iterator[subprocess.Popen[str]]:
        """Starts a command, and sends it SIGKILL when the block ends."""
        command = [self.binary, *map(str, arguments), "--json", "--data", self.data]
        quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        with subprocess.Popen(command, cwd=self.folder, text=True, **quiet | streams) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *arguments: object, status: int = 0) -> tuple[list[Json], str]:
        """Runs a command to its end, and returns its results and its messages."""
        with self.started(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            output, messages = process.communicate(timeout=300)
        require(process.returncode == status, f"`{arguments[0]}` exited {process.returncode}: {messages.strip()}")
        return [json.loads(line) for line in output.splitlines()], messages

    def history(self) -> list[Json]:
        return self.run("history")[0]

    def workout(self, seconds: int) -> tuple[object, ...]:
        """The command that rides a workout of this length on demo devices, at full speed."""
        steps = f'<SteadyState Duration="{seconds // 2}" Power="0.7"/>' * 2
        path = self.folder / f"{seconds}.zwo"
        path.write_text(f"<workout_file><workout>{steps}</workout></workout_file>")
        return ("ride", "--workout", path, "--ftp", 200, *DEMO, "--speed", "max")

    def exported_seconds(self, activity: str) -> int:
        self.run("export", activity, "export.csv")
        with (self.folder / "export.csv").open(newline="") as file:
            return sum(1 for _ in csv.DictReader(file))

    def require_sound(self) -> None:
        """Asks SQLite itself, not the product."""
        with contextlib.closing(sqlite3.connect(self.database, timeout=30)) as database:
            verdict = database.execute("PRAGMA integrity_check").fetchall()
            orphans = database.execute("PRAGMA foreign_key_check").fetchall()
        require(verdict == [("ok",)] and not orphans, f"the database is not sound: {verdict} {orphans}")

    @contextlib.contextmanager
    def serving(self) -> Iterator["Service"]:
        """Runs the service on demo devices in real time, and sends it SIGKILL when the block ends."""
        with self.started("serve", "--demo", "--listen", "127.0.0.1:0", stdout=subprocess.PIPE) as process:
            line = process.stdout.readline()
            require("127.0.0.1:" in line, f"the service did not start: {line}")
            service = Service(int(line.split("127.0.0.1:")[1].split('"')[0].strip("/\n")))
            yield service
        service.listener.join()


class Service:
    """A client of the service, which counts the seconds that each ride has shown."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.shown: dict[str, int] = {}
        events = self.request("GET", "/api/events?events=sample")
        self.listener = threading.Thread(target=self.listen, args=[events], daemon=True)
        self.listener.start()

    def listen(self, events: http.client.HTTPResponse) -> None:
        with events, contextlib.suppress(OSError, http.client.HTTPException):
            for line in events:
                if line.startswith(b"data: ") and line.endswith(b"\n") and "index" in (sample := json.loads(line[6:])):
                    self.shown[sample["id"]] = sample["index"] + 1

    def request(self, method: str, path: str, body: Json | None = None) -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, None if body is None else json.dumps(body))
        return connection.getresponse()

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        with self.request(method, path, body) as response:
            answer = json.loads(response.read() or "{}")
        require(response.status < 400, f"{method} {path} answered {response.status}: {answer}")
        return answer

    def ride_on(self, ride: str, seconds: int) -> None:
        """Waits until a ride has shown this many more seconds."""
        goal = self.shown.get(ride, 0) + seconds
        wait_until(lambda: self.shown.get(ride, 0) >= goal, "the ride to go on")

"""Runs the binary that the first argument names as a service, and calls it."""

import contextlib
import http.client
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def running(*command: object, **options: object) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(list(map(str, command)), text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextlib.contextmanager
def service(*flags: str) -> Iterator[tuple[int, int]]:
    """Gives its process id and its port."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.argv[1], "serve", "--listen", "127.0.0.1:0", "--data", data, *flags]
        with running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            yield process.pid, int(process.stdout.readline().rsplit(":", 1)[1])


def request(port: int, method: str, path: str, body: object = None) -> http.client.HTTPResponse:
    """A body of bytes goes as it is, and any other as JSON. A refusal ends the benchmark."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600)
    connection.request(method, path, body if body is None or isinstance(body, bytes) else json.dumps(body))
    response = connection.getresponse()
    if response.status >= 400:
        sys.exit(f"{method} {path}: {response.read().decode()}")
    return response


def resident_mb(pid: int, is_peak: bool = False) -> float:
    name = "VmHWM" if is_peak else "VmRSS"
    return int(re.findall(rf"{name}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def report(rows: list[tuple[bool, str]]) -> int:
    """Prints each measure and whether it met its goal, and gives the exit status."""
    for is_met, text in rows:
        print("met   " if is_met else "MISSED", text)
    return 0 if all(is_met for is_met, _ in rows) else 1

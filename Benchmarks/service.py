"""service.py BINARY: the service's latency, memory and processor time, each beside its peer or its goal."""

import contextlib
import http.client
import json
import os
import random
import re
import shutil
import signal
import socket
import statistics
import struct
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

WATCH_S = 30
PACKETS, ROUNDS = 500, 5
SCREEN_PACKETS = 100
#: A ride works out its figures this often.
STEP_S = 0.25


def wire_uuid(short: int) -> bytes:
    return uuid.UUID(f"{short:08x}-0000-1000-8000-00805f9b34fb").bytes


class Trainer:
    """The least that a Direct Connect trainer can be: bike data, sent when `send` is called."""

    def __init__(self) -> None:
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.is_subscribed = threading.Event()
        threading.Thread(target=self.answer, daemon=True).start()

    def answer(self) -> None:
        self.client = self.listener.accept()[0]
        self.client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while len(head := self.client.recv(6, socket.MSG_WAITALL)) == 6:
            length = int.from_bytes(head[4:], "big")
            body = self.client.recv(length, socket.MSG_WAITALL) if length else b""
            reply = {1: wire_uuid(0x1826), 2: body + wire_uuid(0x2AD2) + b"\x04"}.get(head[1], body[:16])
            self.client.sendall(head[:4] + len(reply).to_bytes(2, "big") + reply)
            if head[1] == 5:
                self.is_subscribed.set()

    def send(self, watts: int = 200) -> None:
        body = wire_uuid(0x2AD2) + struct.pack("<HHHh", 0x44, 3000, 180, watts)
        self.client.sendall(struct.pack(">BBBBH", 1, 6, 0, 0, len(body)) + body)


@contextlib.contextmanager
def running(*command: object, **options: object) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(list(map(str, command)), text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@contextlib.contextmanager
def service(*flags: str) -> Iterator[tuple[int, int]]:
    """Gives its process id and its port."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.argv[1], "serve", "--listen", "127.0.0.1:0", "--data", data, *flags]
        with running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            yield process.pid, int(process.stdout.readline().rsplit(":", 1)[1])


def request(port: int, method: str, path: str, body: object = None) -> http.client.HTTPResponse:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request(method, path, None if body is None else json.dumps(body))
    return connection.getresponse()


def delays(send: Callable[[], None], receiver: socket.socket) -> list[float]:
    """Each packet's way from the trainer to a reader, at 200 packets a second."""
    found = []
    for _ in range(PACKETS):
        time.sleep(0.005)
        start = time.perf_counter()
        send()
        while b"heartbeat" in (data := receiver.recv(65536)) and b"packet" not in data:
            pass
        found.append(time.perf_counter() - start)
    return found


def latency() -> tuple[float, float]:
    trainer, relayed = Trainer(), Trainer()
    with contextlib.ExitStack() as stack:
        _, port = stack.enter_context(service("--device", f"tcp:127.0.0.1:{trainer.port}"))
        request(port, "POST", "/api/devices/wake").read()
        sink = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        ends = [f"TCP:127.0.0.1:{number},nodelay" for number in (relayed.port, sink.getsockname()[1])]
        stack.enter_context(running("socat", *ends))
        relay = sink.accept()[0]
        stream = socket.create_connection(("127.0.0.1", port), timeout=10)
        stream.sendall(f"GET /api/events?events=packet HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
        if not trainer.is_subscribed.wait(10):
            sys.exit("the service did not subscribe")
        time.sleep(0.5)
        stream.recv(65536)
        own, peer = [], []
        for _ in range(ROUNDS):
            own += delays(trainer.send, stream)
            peer += delays(relayed.send, relay)
    return statistics.quantiles(own, n=100)[98], statistics.quantiles(peer, n=100)[98]


def screen_latency() -> list[float]:
    """Each change of power's way from the trainer to the event that changes the ride screen's figure."""
    trainer, phases = Trainer(), random.Random(1)
    with service("--device", f"tcp:127.0.0.1:{trainer.port}") as (_, port):
        request(port, "POST", "/api/rides", {}).read()
        if not trainer.is_subscribed.wait(10):
            sys.exit("the service did not subscribe")
        stream = request(port, "GET", "/api/events?events=ride")
        events = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
        statuses = (event["status"] for event in events if "status" in event)
        found, shown = [], 0
        # The power only rises, so that the mean of 3 s, which the screen shows, never stands still.
        for watts in range(100, 100 + 20 * (SCREEN_PACKETS + 1), 20):
            time.sleep(phases.uniform(0, STEP_S))
            start = time.perf_counter()
            trainer.send(watts)
            is_new = (status for status in statuses if status.get("power_w") == watts)
            shown = next(status["power_3s_w"] for status in is_new if status["power_3s_w"] > shown)
            found.append(time.perf_counter() - start)
    return found[1:]  # The first one starts the ride.


def resident_mb(pid: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def cpu_seconds(pid: int) -> float:
    return time.clock_gettime((~pid << 3) | 2)  # Linux's clock for a process's processor time.


def wake_ups(pid: int) -> int:
    statuses = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/status"))
    return sum(int(re.findall(r"\nvoluntary_ctxt_switches:\s*(\d+)", status)[0]) for status in statuses)


def idle_wake_ups() -> float:
    with service() as (pid, _):
        time.sleep(15)  # Its spare threads end after a few seconds.
        before = wake_ups(pid)
        time.sleep(WATCH_S)
        # A timer of exactly one second can fire at both ends of the watch.
        return max(0, wake_ups(pid) - before - 1) / WATCH_S


def ride() -> tuple[float, float]:
    """Resident megabytes and the percentage of a core, in a demo workout with its page open in Chromium."""
    with service("--demo") as (pid, port), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell")).new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        page.get_by_role("button", name="Free ride").wait_for()
        workout = json.load(request(port, "POST", "/api/workouts", {"name": "Bench", "text": "- 60m ramp 50-100%"}))
        started = json.load(request(port, "POST", "/api/rides", {"workout_id": workout["id"]}))
        page.goto(f"http://127.0.0.1:{port}/#/ride/{started['id']}")
        page.locator(".ride[data-state=riding]").wait_for()
        time.sleep(5)
        before = cpu_seconds(pid)
        time.sleep(WATCH_S)
        return resident_mb(pid), (cpu_seconds(pid) - before) / WATCH_S * 100


def golden_cheetah_mb() -> float:
    """With an empty athlete open, and no network to call out on."""
    with tempfile.TemporaryDirectory() as home:
        config = Path(home, "athletes/Rider/config")
        config.mkdir(parents=True)
        (config.parent / "activities").mkdir()
        # Without these it stops at an upgrade dialog.
        settings = "[General]\nversionused=3990\nsafeexit=true\nupgradesuccess\\folder=true\n"
        (config / "athlete-general.ini").write_text(settings)
        script = f'echo $$ && exec GoldenCheetah "{home}/athletes" Rider >/dev/null 2>&1'
        command = ["unshare", "--map-root-user", "--net", "xvfb-run", "-a", "sh", "-c", script]
        with running(*command, env={**os.environ, "HOME": home}, stdout=subprocess.PIPE) as process:
            pid = int(process.stdout.readline())
            time.sleep(20)
            if not (config / "athlete-layout.ini").exists():
                sys.exit("GoldenCheetah did not open its athlete")
            return resident_mb(pid)


def main() -> int:
    own, relay = latency()
    screen = screen_latency()
    median, worst = statistics.median(screen), max(screen)
    (memory, cpu), peer_memory, wakes = ride(), golden_cheetah_mb(), idle_wake_ups()
    rows = [
        (worst <= STEP_S + 0.025, f"Packet to the screen: {median * 1e3:.0f} ms, at worst {worst * 1e3:.0f} ms"),
        (own <= 5 * relay, f"Packet to diagnostics, 99th percentile: {own * 1e6:.0f} µs; socat {relay * 1e6:.0f} µs"),
        (5 * memory <= peer_memory, f"Resident in a ride: {memory:.1f} MB; GoldenCheetah {peer_memory:.1f} MB"),
        (cpu < 1, f"Processor in a ride: {cpu:.2f}% of a core"),
        (wakes <= 1, f"Wake-ups with nothing to do: {wakes:.2f} a second"),
    ]
    for is_met, text in rows:
        print("met   " if is_met else "MISSED", text)
    return 0 if all(is_met for is_met, _ in rows) else 1


if __name__ == "__main__":
    sys.exit(main())

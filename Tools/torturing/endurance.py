"""Long rides and crowded services. Each scenario is at its full size with 1,000 rides."""

import contextlib
import http.client
import io
import json
import random
import re
import socket
import struct
import threading
import time
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .product import Json, Product, Service, require

FULL_SIZE = 1000
#: A sample in memory, with room for its array to double, and the pages that SQLite caches.
BYTES_A_SECOND, SLACK_BYTES = 600, 8 << 20
ATHLETES, STREAMS, STEP_S = 8, 200, 4
LATE_S = 0.25


def patchy_capture(dice: random.Random, seconds: int) -> Iterator[Json]:
    """A trainer and a strap, each of which is gone for two seconds about every forty."""
    packets = {
        "trainer": ("2ad2", struct.pack("<HHHh", 0x44, 3000, 180, 200)),
        "strap": ("2a37", struct.pack("<BBH", 0x10, 120, 512)),
    }
    back_at = dict.fromkeys(packets, 0)
    for second in range(seconds):
        for device, (uuid, packet) in packets.items():
            line = {"t_s": second, "device": device}
            if second == back_at[device]:
                yield line | {"direction": "connect", "characteristics": {uuid: 16}}
            elif second > back_at[device] + 1 and dice.randrange(40) == 0:
                back_at[device] = second + 2
                yield line | {"direction": "disconnect"}
            if second >= back_at[device]:
                yield line | {"characteristic": uuid, "hex": packet.hex()}


def usage(pid: int) -> tuple[int, int, int]:
    """Resident bytes, threads and file descriptors."""
    status = dict(re.findall(r"(\w+):\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))
    return int(status["VmRSS"]) << 10, int(status["Threads"]), len(list(Path(f"/proc/{pid}/fd").iterdir()))


def long_ride(product: Product, dice: random.Random, rides: int) -> str:
    seconds = 86_400 if rides >= FULL_SIZE else 4 * 3600
    lines = list(patchy_capture(dice, seconds))
    drops = sum(line.get("direction") == "disconnect" for line in lines)
    (product.folder / "day.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))

    # The ride's own capture tells how far it has got.
    levels: list[tuple[int, tuple[int, int, int]]] = []
    with product.started("ride", "--device", "replay:day.jsonl", "--speed", "max") as ride:
        while ride.poll() is None:
            with contextlib.suppress(OSError, KeyError, StopIteration):
                levels.append((next(product.data.glob("captures/*")).stat().st_size, usage(ride.pid)))
            time.sleep(0.02)
    require(ride.returncode == 0, f"the ride exited {ride.returncode}")
    saved = product.history()[0]["moving_s"]
    require(abs(saved - seconds) <= 3, f"{saved} s were saved of {seconds}")

    def peaks(start: float, end: float) -> list[int]:
        span = [level for size, level in levels if start <= size / levels[-1][0] < end]
        require(span, "the ride was over before it could be watched")
        return [max(column) for column in zip(*span)]

    (memory, threads, files), (later_memory, later_threads, later_files) = peaks(0, 0.3), peaks(0.7, 0.98)
    figures = (
        f"{seconds // 3600} h with {drops} drop-outs; early and late in it: "
        f"{memory >> 20} and {later_memory >> 20} MB, {threads} and {later_threads} threads, "
        f"{files} and {later_files} descriptors"
    )
    is_level = later_threads <= threads + 4 and later_files <= files + 3
    require(is_level and later_memory - memory <= SLACK_BYTES + BYTES_A_SECOND * seconds, figures)
    return figures


def archive_of_rides(count: int) -> bytes:
    """One-hour rides, a day apart."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for day in range(count):
            date = time.strftime("%Y-%m-%d", time.gmtime(1_500_000_000 + day * 86_400))
            points = "".join(
                f'<trkpt lat="{46 + second / 14000:.5f}" lon="10">'
                f"<time>{date}T10:{second // 60:02}:{second % 60:02}Z</time>"
                f"<extensions><power>{150 + second % 97}</power></extensions></trkpt>"
                for second in range(3600)
            )
            archive.writestr(f"{day}.gpx", f"<gpx><trk><trkseg>{points}</trkseg></trk></gpx>")
    return output.getvalue()


def open_streams(port: int, stack: contextlib.ExitStack) -> None:
    """A quarter of them never read."""
    readers = []
    for number in range(STREAMS):
        stream = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        stream.sendall(f"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
        if number % 4:
            stream.setblocking(False)
            readers.append(stream)
    is_over = threading.Event()
    stack.callback(is_over.set)

    def drain() -> None:
        while not is_over.wait(0.25):
            for stream in readers:
                with contextlib.suppress(OSError):
                    stream.recv(1 << 20)

    threading.Thread(target=drain, daemon=True).start()


def watch(service: Service, offsets: dict[str, list[float]]) -> None:
    """Notes when each sample arrives and each target is written, less its place in the ride's steady beat."""
    held: dict[str, str] = {}
    with service.request("GET", "/api/events?events=sample,packet") as events, contextlib.suppress(Exception):
        for line in events:
            event = json.loads(line[6:]) if line.startswith(b"data: ") else {}
            if "index" in event:
                offsets["samples of " + event["id"]].append(time.monotonic() - event["index"])
            elif event.get("direction") == "write" and event["hex"] in ("056400", "057800"):
                targets = offsets["targets of " + event["device"]]
                # A target is sent again now and then, and only a change keeps the beat.
                if held.get(event["device"], event["hex"]) != event["hex"]:
                    targets.append(event["t_s"] - STEP_S * len(targets))
                held[event["device"]] = event["hex"]


def crowd(product: Product, _: random.Random, rides: int) -> str:
    """The short run checks only that nothing is missing, since a shared machine keeps no steady time."""
    imported = 500 if rides >= FULL_SIZE else 20
    archive = archive_of_rides(imported)
    offsets: dict[str, list[float]] = defaultdict(list)
    with product.serving() as service, contextlib.ExitStack() as stack:
        open_streams(service.port, stack)
        # A larger jump would teach the ride its trainer's lag, and so move the targets on purpose.
        steps = f"200x\n- {STEP_S}s 100w\n- {STEP_S}s 120w"
        workout = service.call("POST", "/api/workouts", {"name": "Beat", "text": steps})["id"]
        athletes = [service.call("POST", "/api/athletes", {"name": f"Rider {n}"})["id"] for n in range(ATHLETES)]
        ids = [service.call("POST", f"/api/rides?athlete_id={a}", {"workout_id": workout})["id"] for a in athletes]
        service.ride_on(ids[-1], 3 * STEP_S)
        threading.Thread(target=watch, args=[service, offsets], daemon=True).start()

        upload = http.client.HTTPConnection("127.0.0.1", service.port, timeout=600)
        upload.request("POST", "/api/imports?name=rides.zip", archive)
        require(upload.getresponse().status < 400, "the import was refused")
        service.ride_on(ids[-1], 3 * STEP_S)
        for ride in ids:
            seconds = [sample["t_s"] for sample in service.call("GET", f"/api/rides/{ride}")["samples"]]
            require(seconds == list(range(len(seconds))), f"ride {ride} lacks seconds: {seconds}")
        delays = {name: max(values) - min(values) for name, values in offsets.items() if values}
    require(len(product.history()) == imported + ATHLETES, "the history lacks some rides")
    require(len(delays) == 2 * ATHLETES, f"only these were seen: {sorted(delays)}")
    sample, target = (max(v for k, v in delays.items() if k.startswith(kind)) for kind in ("samples", "targets"))
    figures = (
        f"{ATHLETES} rides, {STREAMS} streams and {imported} imports; the latest sample by {sample * 1000:.0f} ms, "
        f"the latest target by {target * 1000:.0f} ms"
    )
    require(rides < FULL_SIZE or max(sample, target) <= LATE_S, figures)
    return figures


SCENARIOS = [long_ride, crowd]

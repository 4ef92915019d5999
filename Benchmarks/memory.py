"""memory.py BINARY: the service's peak memory with ten years of rides and the largest route."""

import io
import json
import math
import struct
import sys
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from pathlib import Path

from serving import report, request, resident_mb, service

GOAL_MB = 150
DAYS, ROUTE_POINTS = 3653, 500_000
FIT_EPOCH = 631_065_600
PAGES = "activities calendar fitness progress period year best-efforts activities/last today workouts routes".split()
CHECKSUMS = [reduce(lambda bits, _: bits >> 1 ^ 0xA001 * (bits & 1), range(8), byte) for byte in range(256)]


def fit_ride(start: int) -> bytes:
    """An hour of power and heart rate."""
    first = start - FIT_EPOCH
    body = bytes.fromhex("400000000001000100") + b"\x00\x04" + bytes.fromhex("410000140003fd0486070284030102")
    body += b"".join(struct.pack("<BIHB", 1, first + n, 150 + (n + start) % 97, 120 + n % 40) for n in range(3600))
    content = struct.pack("<BBHI4s", 12, 16, 2100, len(body), b".FIT") + body
    checksum = 0
    for byte in content:
        checksum = checksum >> 8 ^ CHECKSUMS[(checksum ^ byte) & 0xFF]
    return content + struct.pack("<H", checksum)


def history() -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for day in range(1, DAYS + 1):
            archive.writestr(f"{day}.fit", fit_ride(int(time.time()) - day * 86_400))
    return packed.getvalue()


def route() -> bytes:
    """With the times that planners invent."""
    points = "".join(
        f'<trkpt lat="{45 + math.sin(n / 400) / 500:.6f}" lon="{n / 10_000:.6f}"><ele>{200 + n % 700 / 9:.1f}</ele>'
        f"<time>{time.strftime('%FT%TZ', time.gmtime(1_700_000_000 + n))}</time></trkpt>"
        for n in range(ROUTE_POINTS)
    )
    return f"<gpx><trk><trkseg>{points}</trkseg></trk></gpx>".encode()


def main() -> int:
    with service("--demo") as (pid, port), ThreadPoolExecutor(6) as browser:

        def peak(name: str, work: Callable[[], object]) -> tuple[bool, str]:
            Path(f"/proc/{pid}/clear_refs").write_text("5")
            work()
            megabytes = resident_mb(pid, is_peak=True)
            return megabytes <= GOAL_MB, f"{name}: {megabytes:.0f} MB"

        def post(path: str, body: object) -> dict[str, object]:
            return json.load(request(port, "POST", f"/api/{path}", body))

        def get(*paths: str) -> None:
            list(browser.map(lambda path: request(port, "GET", f"/api/{path}").read(), paths))

        def import_history() -> None:
            post("imports?name=history.zip", history())
            listed = json.load(request(port, "GET", "/api/activities?limit=1000"))
            if len(listed["activities"]) != 1000:
                sys.exit("the rides were not imported")

        def ride_the_route() -> None:
            ride = post("rides", {"course": {"kind": "route", "route_id": 1}})
            get(*["routes/1"] * 6, *PAGES)
            post(f"rides/{ride['id']}/finish", {})

        return report([
            peak("Importing ten years of rides", import_history),
            peak("Every list, six at a time", lambda: get(*PAGES * 3)),
            peak("Exporting everything, and a backup", lambda: get("archive", "backup")),
            peak("Adding the largest route", lambda: post("routes?name=long.gpx", route())),
            peak("Riding it, with it and the lists open on other screens", ride_the_route),
        ])


if __name__ == "__main__":
    sys.exit(main())

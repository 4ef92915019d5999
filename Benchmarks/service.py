"""service.py BINARY: the service's memory and processor time in a ride and at rest, beside a peer or a goal."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright
from serving import report, request, resident_mb, running, service

WATCH_S = 30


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


@contextlib.contextmanager
def ride_on_screen(port: int) -> Iterator[None]:
    """A demo workout, with its page open in Chromium."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell")).new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        page.get_by_role("heading").first.wait_for()
        workout = json.load(request(port, "POST", "/api/workouts", {"name": "Bench", "text": "- 60m ramp 50-100%"}))
        started = json.load(request(port, "POST", "/api/rides", {"workout_id": workout["id"]}))
        page.goto(f"http://127.0.0.1:{port}/#/ride/{started['id']}")
        page.locator(".ride[data-state=riding]").wait_for()
        yield


def ride() -> tuple[float, float]:
    """Resident megabytes, and the percentage of a core."""
    with service("--demo") as (pid, port), ride_on_screen(port):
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
    (memory, cpu), peer_memory, wakes = ride(), golden_cheetah_mb(), idle_wake_ups()
    return report([
        (5 * memory <= peer_memory, f"Resident in a ride: {memory:.1f} MB; GoldenCheetah {peer_memory:.1f} MB"),
        (cpu < 1, f"Processor in a ride: {cpu:.2f}% of a core"),
        (wakes <= 1, f"Wake-ups with nothing to do: {wakes:.2f} a second"),
    ])


if __name__ == "__main__":
    sys.exit(main())

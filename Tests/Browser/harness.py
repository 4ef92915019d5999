"""Runs the service and opens pages on it, for the browser tests and the screenshots."""

import contextlib
import json
import os
import re
import sqlite3
import subprocess
import urllib.request
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, expect

PHONE = {"width": 390, "height": 844}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
TV = {"width": 1920, "height": 1080}
TABLET = {"width": 1180, "height": 820}
#: With a seed, pages are held up as lag.js says.
LAG_SEED = os.environ.get("WATTHOUSE_LAG")


class Service:
    """`watthouse serve` on a free port."""

    def __init__(self, data: Path, speed: float = 1, host: str = "127.0.0.1", is_demo: bool = True) -> None:
        self.binary = os.environ.get("WATTHOUSE", ".build/debug/watthouse")
        self.data = data
        self.host = host
        self.arguments = (["--demo"] if is_demo else []) + (["--speed", str(speed)] if speed != 1 else [])
        self.port = 0

    def __enter__(self) -> "Service":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        """Starts it. After a kill it comes back on the same port, so that open pages find it."""
        listen = f"{self.host}:{self.port}"
        command = [self.binary, "serve", "--listen", listen, "--data", str(self.data), *self.arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        for line in self.process.stdout:
            if found := re.match(r"Listening on http://.*:(\d+)", line):
                self.port = int(found[1])
                return
        raise RuntimeError(f"the service ended with status {self.process.wait()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def api(self, method: str, path: str, body: Any = None) -> Any:
        """Calls a route. A body of bytes goes as it is, and any other as JSON. Raises on a refusal."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as response:
            content = response.read()
            return json.loads(content) if response.headers["Content-Type"] == "application/json" else content

    def run(self, *arguments: object) -> str:
        """Runs another command on the same data folder, and returns its output."""
        command = [self.binary, *map(str, arguments), "--data", str(self.data)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=120).stdout

    def mark_rides_as_real(self) -> None:
        """No real trainer is here, and only rides on one are uploaded or give a ghost."""
        with contextlib.closing(sqlite3.connect(self.data / "watthouse.sqlite", timeout=60)) as database, database:
            database.execute("UPDATE activity SET origin = 'real'")


def open_page(browser: Browser, url: str, errors: list[str], size: dict[str, int], **options: Any) -> Page:
    """A page in a context of its own, whose console errors and uncaught exceptions go to `errors`."""
    page = browser.new_context(base_url=url, viewport=size, locale="en-GB", **options).new_page()
    # The first visit's questions would stand before the start page of every empty data folder.
    page.context.add_init_script("try { localStorage.setItem('skips-welcome', 'true') } catch {}")
    if LAG_SEED:
        page.add_init_script(f"{Path(__file__).with_name('lag.js').read_text()}\nlag({int(LAG_SEED)});")
    page.on("console", lambda message: message.type == "error" and errors.append(f"{message.text} {message.location}"))
    page.on("pageerror", lambda error: errors.append(error.stack or error.message))
    return page


def first_visit(page: Page, area: str) -> None:
    """Opens the first visit's questions, and chooses an area."""
    page.goto("/#/plan")
    page.evaluate("localStorage.removeItem('skips-welcome'); location.hash = '#/'")
    page.get_by_role("button", name=area).click()


def prefer_map(page: Page) -> None:
    """Shows routes and cities as maps, since the rider's view is slow where WebGL runs in software."""
    page.add_init_script("""if (location.host) localStorage.setItem("course-view", '"map"');""")


def settle(page: Page) -> None:
    """Waits until the page has been laid out and its canvases drawn."""
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def assert_ride_fits(page: Page) -> None:
    """At each size, every control of the ride screen is in view and big enough to touch, and its lead is largest."""
    for size in (PHONE, TABLET, {"width": 360, "height": 640}, PHONE_ON_ITS_SIDE):
        page.set_viewport_size(size)
        settle(page)
        for control in page.locator(".ride :is(a, button):visible").all():
            box = control.bounding_box()
            assert min(box["width"], box["height"]) >= 47.5, (size, control.inner_html())
            assert box["x"] + box["width"] <= size["width"] and box["y"] + box["height"] <= size["height"], size
        lead, clock = (page.locator(part).bounding_box()["height"] for part in (".ride-value b", "[role=timer]"))
        assert lead > clock, size


def until_ridden(page: Page, seconds: int, timeout_ms: int = 90_000) -> None:
    is_drawn = f"() => document.querySelector('.ride-trace')?.dataset.seconds >= {seconds}"
    page.wait_for_function(is_drawn, timeout=timeout_ms)


def skip_to(page: Page, *targets: str) -> None:
    """Skips a step for each target, and sees it come. Long steps that are skipped leave no clock to race."""
    for target in targets:
        page.get_by_role("button", name="Skip").click()
        expect(page.locator(".ride-target b")).to_have_text(target)

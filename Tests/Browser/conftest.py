"""Fixtures: a real service from $WATTHOUSE on an empty data folder, and real Chromium."""

import os
import shutil
from pathlib import Path

import pytest
from harness import LAG_SEED, PHONE, PHONE_ON_ITS_SIDE, TABLET, TV, Service, open_page, settle
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=20_000)


def pytest_configure(config):
    config.addinivalue_line("markers", "speed(factor): run the demo devices and the rides this much faster")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # A test's own steps come late too, by an amount that differs from seed to seed.
        pause_ms = 50 * (int(LAG_SEED or 0) % 4)
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"), slow_mo=pause_ms)
        yield chromium
        chromium.close()


@pytest.fixture
def service(request, tmp_path):
    marker = request.node.get_closest_marker("speed")
    with Service(tmp_path / "data", speed=marker.args[0] if marker else 1) as running:
        yield running


@pytest.fixture
def errors():
    """What pages wrote to the console as errors. A test that expects one checks it, then clears the list."""
    found = []
    yield found
    assert not found


@pytest.fixture
def new_page(browser, service, errors):
    """Opens another screen, with storage of its own."""
    pages = []

    def make(size=TABLET, **options):
        pages.append(open_page(browser, service.url, errors, size, **options))
        return pages[-1]

    yield make
    for page in pages:
        page.context.close()


@pytest.fixture
def page(new_page):
    """A blank tablet screen. Addresses are relative to the service: `page.goto("/#/history")`."""
    return new_page()


@pytest.fixture
def screenshots(page):
    """`screenshots("name")` checks that the page fits a phone either way up, a tablet and a TV.

    With $WATTHOUSE_SCREENSHOTS naming a folder, it also saves NAME-{phone,side,tablet,tv}-{light,dark}.png there.
    """
    folder = os.environ.get("WATTHOUSE_SCREENSHOTS")

    def take(name, full_page=False):
        before = page.viewport_size
        for device, size in {"phone": PHONE, "side": PHONE_ON_ITS_SIDE, "tablet": TABLET, "tv": TV}.items():
            page.set_viewport_size(size)
            for scheme in ("dark", "light") if folder else ():
                page.emulate_media(color_scheme=scheme)
                settle(page)
                page.screenshot(path=Path(folder) / f"{name}-{device}-{scheme}.png", full_page=full_page)
            settle(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], f"{name} is too wide"
        page.set_viewport_size(before)

    return take

"""What the screen says about a load that will not come off."""

import os
from pathlib import Path

import pytest
from harness import PHONE, TABLET, settle, until_ridden
from playwright.sync_api import expect
from test_riding import start

SCREENS = {
    "phone": PHONE,
    "phone-sideways": {"width": PHONE["height"], "height": PHONE["width"]},
    "tablet": TABLET,
    "tv": {"width": 1920, "height": 1080},
}


def move_trainer(service, in_range):
    service.api("POST", "/api/devices/range", {"device": "demo:trainer", "in_range": in_range})


@pytest.fixture
def alarm(service, page):
    """The ride is under load, and the trainer is then out of reach."""
    start(service, page, "- 60m 300w")
    until_ridden(page, 5)
    move_trainer(service, False)
    return page.get_by_role("alert").filter(has_text="The load may still be on")


def test_a_pause_that_does_not_get_through_is_loud_until_it_does(service, page, alarm):
    page.get_by_role("button", name="Pause").click()
    expect(alarm).to_contain_text("Demo trainer has not taken a light load")
    for name, size in SCREENS.items():
        page.set_viewport_size(size)
        settle(page)
        box, buttons = alarm.bounding_box(), page.locator(".ride-actions").bounding_box()
        assert (box["y"], box["width"]) == (0, size["width"]) and 80 <= box["height"] <= buttons["y"], name
        for scheme in ("dark", "light") if (folder := os.environ.get("WATTHOUSE_SCREENSHOTS")) else ():
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=Path(folder) / f"load-alarm-{name}-{scheme}.png")
    move_trainer(service, True)
    expect(alarm).to_be_hidden()


def test_the_warning_follows_a_finish_to_the_summary(page, alarm):
    page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Finish and save").click()
    page.wait_for_url("**/#/activities/*")
    alarm.get_by_role("button", name="Dismiss").click()
    expect(alarm).to_be_hidden()

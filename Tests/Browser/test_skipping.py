"""Undoing a skip, ending a ramp test, and the strip that floats."""

import pytest
from playwright.sync_api import expect


def start(service, page, text, view="ride"):
    workout = service.api("POST", "/api/workouts", {"name": "Mine", "text": text})
    ride = service.api("POST", "/api/rides", {"workout_id": workout["id"]})
    page.goto(f"/#/{view}/{ride['id']}")
    return page.locator(".ride-target b")


def test_a_double_tap_on_skip_is_undone(service, page, screenshots):
    target = start(service, page, "- 1h 100w\n- 1h 250w\n- 1h 120w")
    expect(target).to_have_text("100")
    page.get_by_role("button", name="Skip").dblclick()
    expect(target).to_have_text("120")
    page.get_by_role("button", name="Undo").click()
    expect(target).to_have_text("250")
    screenshots("undo")


@pytest.mark.speed(20)
def test_a_ramp_test_shows_its_ftp_so_far_and_is_ended_by_the_rider(service, page, screenshots):
    target = start(service, page, "- 2h 200w ramptest\n- 2h 220w ramptest\n- 2h 90w")
    expect(page.locator(".ride-clock")).to_contain_text("FTP so far 1")
    screenshots("ramp-test")
    page.get_by_role("button", name="I'm done").click()
    expect(target).to_have_text("90")


def test_the_strip_floats_with_intensity_and_skip(service, page):
    start(service, page, "- 1h 100w\n- 1h 250w\n- 1h 120w", view="strip")
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Float over other windows").click()
    floating = opened.value
    floating.set_viewport_size({"width": 880, "height": 96})
    floating.get_by_role("button", name="Skip").click()
    expect(floating.locator(".ride-target b")).to_have_text("250")
    for name in ("Intensity: more", "Undo", "Skip", "Pause"):
        expect(floating.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    floating.get_by_role("button", name="Intensity: more").click()
    expect(page.get_by_role("group", name="Intensity")).to_contain_text("101")
    with floating.expect_event("close"):
        page.get_by_role("button", name="Full view").click()

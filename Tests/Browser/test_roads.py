"""Routes, the courier game and free roaming."""

import re
import time

import pytest
from harness import prefer_map
from playwright.sync_api import expect

METRE = 1 / 111_195


@pytest.fixture(autouse=True)
def on_the_map(page):
    prefer_map(page)


def upload(name, text):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def hill(metres, percent):
    points = "".join(
        f'<trkpt lat="{46 + along * METRE}" lon="10"><ele>{along * percent / 100}</ele></trkpt>'
        for along in range(0, metres + 1, 50)
    )
    return upload("hill.gpx", f"<gpx><trk><name>&lt;b>Hill</name><trkseg>{points}</trkseg></trk></gpx>")


def grid_town():
    """Four streets each way, so far apart that a slow test machine still makes its turns."""
    cells = [(row, column) for row in range(4) for column in range(4)]
    parts = [f'<node id="{r * 4 + c}" lat="{r * 400 * METRE}" lon="{c * 400 * METRE}"/>' for r, c in cells]
    for number in range(4):
        for name, nodes in (("Row", range(number * 4, number * 4 + 4)), ("Column", range(number, 16, 4))):
            references = "".join(f'<nd ref="{node}"/>' for node in nodes)
            tags = f'<tag k="highway" v="residential"/><tag k="name" v="{name} {number}"/>'
            parts.append(f'<way id="{len(parts)}">{references}{tags}</way>')
    return upload("gridville.osm", f"<osm>{''.join(parts)}</osm>")


def ride_path(page):
    page.wait_for_url(re.compile("#/ride/"))
    return "/api/rides/" + page.url.rsplit("/", 1)[1]


def steer_as_suggested(page):
    """Presses an arrow key if the turn marked as the way is not the selected one."""
    steps = page.locator(".course-turns button").evaluate_all(
        """(turns) => turns.some((turn) => turn.dataset.hint === "This way")
            ? turns.findIndex((turn) => turn.dataset.hint === "This way")
              - turns.findIndex((turn) => turn.ariaPressed === "true")
            : 0"""
    )
    for _ in range(abs(steps)):
        page.keyboard.press("ArrowLeft" if steps < 0 else "ArrowRight")
    page.wait_for_timeout(500 if steps else 100)
    return abs(steps)


@pytest.mark.speed(10)
def test_a_delivery_by_keyboard_survives_a_kill(page, service, screenshots):
    page.goto("/#/city")
    page.set_input_files("input[type=file]", grid_town())
    expect(page.get_by_role("img", name="Map of Gridville")).to_be_visible()
    page.get_by_label("Shift number").fill("3")
    page.get_by_role("group", name="Steering").get_by_role("button", name="Guide line").click()
    screenshots("city")
    page.get_by_role("button", name="Start the shift").press("Enter")
    path = ride_path(page)
    expect(page.get_by_role("link", name="© OpenStreetMap contributors")).to_be_visible()

    expect(page.locator(".course-turns")).to_be_visible()
    presses, deadline = 0, time.monotonic() + 150
    while page.locator(".course-purse b").inner_text() in ("", "0"):
        assert time.monotonic() < deadline, "no parcel was delivered"
        presses += steer_as_suggested(page)
    assert presses > 0
    service.api("POST", f"{path}/commands", {"action": "pause"})
    screenshots("courier")
    before = service.api("GET", path)["status"]["course"]

    page.goto("about:blank")
    service.kill()
    service.start()
    page.goto("/#/")
    page.get_by_role("button", name="Resume").click()
    expect(page.locator(".course-purse b")).to_have_text(str(before["score"]))
    expect(page.locator(".course-job-place b")).to_have_text(before["leg"]["address"])
    assert service.api("GET", path)["status"]["course"]["odometer_m"] >= before["odometer_m"] - 15


def test_roaming_the_built_in_town_by_touch(page, service, screenshots):
    page.goto("/#/city")
    page.get_by_role("button", name="Roam freely").click()
    path = ride_path(page)
    service.api("POST", f"{path}/commands", {"action": "pause"})
    turn = page.locator(".course-turns button").nth(0)
    turn.click()
    expect(turn).to_have_attribute("aria-pressed", "true")
    assert service.api("GET", path)["status"]["course"]["junction"]["turns"][0]["selected"]
    screenshots("roam")


@pytest.mark.speed(20)
def test_a_route_is_ridden_to_its_end_and_can_be_made_from_that_ride(page, service, screenshots):
    page.goto("/#/routes")
    expect(page.get_by_role("article")).to_have_count(3)
    page.set_input_files("input[type=file]", hill(1000, 5))
    expect(page.get_by_role("heading", name="<b>Hill")).to_be_visible()
    screenshots("routes")
    page.get_by_role("button", name="Ride", exact=True).first.click()
    expect(page.locator(".course-figures")).to_contain_text("5.0%")
    screenshots("route")
    page.wait_for_url(re.compile("#/activities/"), timeout=60_000)
    expect(page.get_by_role("heading", name="Route finished")).to_be_visible()
    screenshots("route-result")
    (ride,) = service.api("GET", "/api/activities")["activities"]
    assert ride["setting"] == "virtual"
    assert ride["distance_m"] == pytest.approx(1000, abs=5)

    page.goto("/#/routes")
    page.get_by_role("button", name="From a past ride").click()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("article")).to_have_count(5)


@pytest.mark.speed(20)
def test_a_ghost_rides_the_athletes_best(page, service, screenshots, tmp_path):
    (tmp_path / "hill.gpx").write_bytes(hill(10_000, 3)["buffer"])
    service.run("ride", "--route", tmp_path / "hill.gpx", "--device", "demo:trainer", "--speed", "max")
    service.mark_rides_as_real()
    page.goto("/#/routes")
    page.get_by_role("button", name="Ride", exact=True).first.click()
    service.api("POST", f"{ride_path(page)}/commands", {"action": "mode", "mode": "erg"})
    service.api("POST", f"{ride_path(page)}/commands", {"action": "power", "change_w": -50})
    expect(page.locator(".course-rival")).to_have_text(re.compile(r"Your best \d+ s ahead"))
    screenshots("route-ghost")


def test_a_workout_along_a_route(page, service):
    page.goto("/#/routes")
    page.set_input_files("input[type=file]", hill(1000, 5))
    expect(page.get_by_role("article")).to_have_count(4)
    page.get_by_role("button", name="With a workout").first.click()
    page.get_by_role("dialog").get_by_role("button", name="Ride").click()
    expect(page.locator(".course-figures")).to_contain_text("5.0%")
    assert service.api("GET", ride_path(page))["status"]["control"]["mode"] == "erg"


def test_a_damaged_extract_is_refused_with_its_cause(page, errors):
    page.goto("/#/city")
    page.set_input_files("input[type=file]", upload("cut.osm", '<osm>\n<way id="1">'))
    expect(page.get_by_role("alert")).to_contain_text("cut.osm, line 2: the file is cut short")
    assert len(errors) == 1 and "400" in errors.pop()

"""The rider's view, and the game that lies over it."""

import base64
import itertools
import re
import time

import pytest
from harness import PHONE, TABLET, prefer_map, settle
from playwright.sync_api import expect

PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
TV = {"width": 1920, "height": 1080}
#: Gives the colours of a picture at points that are fractions of its size.
COLOURS = """async ([source, points]) => {
  const image = Object.assign(new Image(), { src: source });
  await image.decode();
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return points.map(([x, y]) => [...context.getImageData(x * image.width, y * image.height, 1, 1).data].slice(0, 3));
}"""
#: Notes each tone that the page plays.
LISTEN = """
window.tones = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
  tones.push(Math.round(this.frequency.value));
  start.call(this, when);
};
"""
#: At speed, a loaded machine can show and remove a panel between two looks at the page.
WATCH = """
window.shown = new Set();
new MutationObserver(() => {
  for (const part of document.querySelectorAll(".course-rival, .course-moment h2")) shown.add(part.textContent);
}).observe(document, { subtree: true, childList: true, characterData: true });
"""
LOSE_WEBGL = "(canvas) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()"
NO_WEBGL = """
const get = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "2d" ? get.call(this, kind) : null; };
"""
PARTS = ":is(button, .ride-panel, .course-job, .course-purse, .course-profiles, .road-credit):visible"
BOXES = """(parts) =>
  parts.map((part) => ({ name: part.className, tag: part.tagName, ...part.getBoundingClientRect().toJSON() }))"""


def start(service, course, **options):
    """Starts a ride, and gives its path in the API and its page."""
    ride = service.api("POST", "/api/rides", {"course": course, **options})["id"]
    return f"/api/rides/{ride}", f"/#/ride/{ride}"


def start_paused(page, service, course, **options):
    path, address = start(service, course, **options)
    # The page may load slowly, and a shift must not get ahead of the test meanwhile.
    deadline = time.monotonic() + 30
    while service.api("GET", path)["status"]["state"] == "waiting":
        assert time.monotonic() < deadline, "the demo rider did not start"
        time.sleep(0.02)
    service.api("POST", f"{path}/commands", {"action": "pause"})
    page.goto(address)
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    return path


def sky_and_road(page):
    """The colours high above the rider and on the road beside the back wheel, with the panels out of the way."""
    page.locator(".scene").evaluate("(scene) => { scene.parentNode.style.zIndex = 9; }")
    picture = "data:image/png;base64," + base64.b64encode(page.screenshot()).decode()
    return page.evaluate(COLOURS, [picture, [[0.5, 0.02], [0.45, 0.85]]])


def test_a_route_has_a_sky_and_a_road_by_day_and_by_night(new_page, service):
    page = new_page({"width": 667, "height": 375})
    start_paused(page, service, {"kind": "route", "route_id": -1})
    expect(page.locator(".scene")).to_have_attribute("data-state", "still", timeout=120_000)
    sky, road = sky_and_road(page)
    assert sky[2] > 220 and 70 < min(road) and max(road) < 150 and max(road) - min(road) < 40

    page.emulate_media(color_scheme="dark")
    page.wait_for_selector(".scene[data-state=moving]")
    page.wait_for_selector(".scene[data-state=still]")
    assert max(sky_and_road(page)[0]) < 130


def test_the_map_takes_over_when_asked_and_when_webgl_is_lost_or_missing(new_page, service):
    page = new_page({"width": 667, "height": 375})
    start_paused(page, service, {"kind": "roam"})
    map_alone = page.locator(".course-picture .road-map")
    expect(page.get_by_role("img", name="The rider's view of Wattbury")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Map view").click()
    expect(map_alone).to_be_visible()
    page.reload()
    expect(map_alone).to_be_visible()

    page.keyboard.press("c")
    page.locator(".scene canvas").evaluate(LOSE_WEBGL)
    expect(map_alone).to_be_visible()

    page.add_init_script(NO_WEBGL)
    page.reload()
    expect(map_alone).to_be_visible()
    expect(page.get_by_role("button", name="Rider's view")).to_be_hidden()


def assert_nothing_is_covered(page):
    for size in (PHONE, PHONE_ON_ITS_SIDE, TABLET, TV):
        page.set_viewport_size(size)
        settle(page)
        boxes = page.locator(PARTS).evaluate_all(BOXES)
        for box in boxes:
            margins = (box["left"], box["top"], size["width"] - box["right"], size["height"] - box["bottom"])
            assert min(margins) >= 0, (size, box)
            assert box["tag"] != "BUTTON" or min(box["width"], box["height"]) >= 47.5, (size, box)
        for a, b in itertools.combinations(boxes, 2):
            gaps = (a["left"] - b["right"], b["left"] - a["right"], a["top"] - b["bottom"], b["top"] - a["bottom"])
            assert max(gaps) > -1, (size, a["name"], b["name"])


def test_no_control_covers_another_on_any_screen(page, service):
    prefer_map(page)
    path = start_paused(page, service, {"kind": "courier"})
    expect(page.locator(".course-offers")).to_have_attribute("data-choosing", "true")
    assert_nothing_is_covered(page)
    page.keyboard.press("ArrowUp")
    expect(page.locator(".course-offers")).to_have_attribute("data-choosing", "false")
    assert_nothing_is_covered(page)
    deadline, clock = (page.locator(f"{part} b").first.bounding_box() for part in (".course-job-clock", ".ride-clock"))
    assert deadline["height"] > clock["height"]
    service.api("POST", f"{path}/finish")

    workout = service.api("GET", "/api/workouts")["workouts"][0]["id"]
    start_paused(page, service, {"kind": "route", "route_id": -2}, workout_id=workout)
    assert_nothing_is_covered(page)


@pytest.mark.speed(20)
def test_a_shift_from_its_offers_to_the_next_one(page, service, screenshots):
    prefer_map(page)
    page.add_init_script(LISTEN + WATCH)
    path = start_paused(page, service, {"kind": "courier", "jobs": 1, "difficulty": "easy", "auto_follow": False})
    offers = page.get_by_role("group", name="Jobs on offer").get_by_role("button")
    offers.last.click()
    expect(offers.last).to_have_attribute("aria-pressed", "true")
    address = service.api("GET", path)["status"]["course"]["offers"][-1]["address"]
    page.get_by_role("button", name="Guide line").click()
    expect(page.get_by_role("button", name="Guide line")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("g")
    expect(page.get_by_role("button", name="Guide line")).to_have_attribute("aria-pressed", "true")
    # Switching the guide line off switches auto-follow off too, so this comes last.
    page.keyboard.press("a")
    expect(page.get_by_role("button", name="Auto-follow")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Resume").click()

    expect(page.get_by_role("heading", name="Shift 1 finished")).to_be_visible(timeout=180_000)
    shown = page.evaluate("[...shown]")
    assert "Delivered!" in shown and any(text.startswith("Rival") for text in shown), shown
    assert {523, 659, 784, 2093} <= set(page.evaluate("tones"))
    expect(page.get_by_role("list", name="Jobs")).to_contain_text(address)
    expect(page.get_by_role("img", name="The shift's way through Wattbury")).to_be_visible()
    screenshots("shift-result")
    page.get_by_role("button", name="Next shift").click()
    page.wait_for_url(re.compile("#/ride/"))
    expect(page.locator(".course-job")).to_contain_text("Job 1/1")


def test_housemates_on_one_route_see_each_other(page, service):
    prefer_map(page)
    ana, ben = (service.api("POST", "/api/athletes", {"name": name})["id"] for name in ("<b>Ana", "Ben"))
    start(service, {"kind": "route", "route_id": -2}, athlete_id=ben)
    page.goto(start(service, {"kind": "route", "route_id": -1})[1])
    expect(page.locator(".course-figures")).to_be_visible()
    path, _ = start(service, {"kind": "route", "route_id": -1}, athlete_id=ana)
    expect(page.locator(".course-rival")).to_have_text([re.compile(r"<b>Ana \d+ m (ahead|behind)")])
    service.api("POST", f"{path}/finish")
    expect(page.locator(".course-rival")).to_have_count(0)

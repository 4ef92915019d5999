"""The City and Routes pages outside a ride: fetching a town, terrain, where to start, the purse and the shop."""

import re

import pytest
from harness import Service, first_visit, prefer_map
from map_servers_stand_in import STREETS, TERRAIN, MapServers, streets, terrain
from playwright.sync_api import expect


@pytest.fixture
def servers(monkeypatch):
    stand_in = MapServers()
    monkeypatch.setenv("WATTHOUSE_STREETS_URL", f"http://{stand_in.host}/streets")
    monkeypatch.setenv("WATTHOUSE_TERRAIN_URL", f"http://{stand_in.host}/terrain")
    yield stand_in
    stand_in.close()


@pytest.fixture
def service(request, servers, tmp_path):
    marker = request.node.get_closest_marker("speed")
    with Service(tmp_path / "data", speed=marker.args[0] if marker else 1) as running:
        yield running


def running_course(page, service):
    page.wait_for_url(re.compile("#/ride/"))
    ride = service.api("GET", "/api/rides/" + page.url.rsplit("/", 1)[1])
    return ride["course"], ride["status"]["course"]


def test_a_town_is_fetched_through_slow_cut_and_missing_downloads(page, service, servers, screenshots):
    def pick():
        page.get_by_role("button", name="Ride your town").click()
        expect(page.get_by_role("dialog")).to_contain_text(f"its streets from {servers.host}")
        page.get_by_role("searchbox", name="Town").fill("lau")
        page.get_by_role("button", name="Lausanne").click()

    page.goto("/#/city")
    page.get_by_role("button", name="Ride your town").click()
    screenshots("towns")
    page.get_by_role("button", name="Close").click()
    assert servers.asked == []

    servers.faults = {STREETS: "slow"}
    pick()
    expect(page.get_by_role("progressbar", name="Download")).to_have_attribute("value", re.compile(r"0\.[45]"))
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("progressbar", name="Download")).to_be_hidden()

    servers.faults = {STREETS: "missing"}
    pick()
    expect(page.get_by_role("alert")).to_contain_text("has no Lausanne.osm.pbf")
    servers.faults = {STREETS: "cut"}
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("alert")).to_contain_text(f"The download from {servers.host} failed")
    assert len(service.api("GET", "/api/cities")["cities"]) == 1

    servers.faults = {TERRAIN: "cut"}
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("alert")).to_contain_text("Lausanne is ready, but without its hills")
    expect(page.get_by_role("button", name="Add hills")).to_be_visible()
    servers.faults = {}
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("button", name="Replace the hills")).to_be_visible()
    _, city = service.api("GET", "/api/cities")["cities"]
    # Nine of the eleven streets each way lie in the 8 km that are kept.
    assert city["distance_m"] == pytest.approx(2 * 9 * 8000, rel=0.01)
    assert not list(service.data.glob("scratch-*"))


def test_terrain_from_a_file_and_a_start_by_name(page, service, errors, screenshots):
    service.api("POST", "/api/cities?name=lausanne.osm", streets())
    page.goto("/#/city")
    page.get_by_label("Shift number").fill("12345")
    page.get_by_label("City", exact=True).select_option(label="Lausanne")
    page.get_by_role("button", name="Add hills").click()
    expect(page.get_by_role("link", name="N46E006")).to_have_attribute("href", re.compile("/N46/N46E006.hgt.gz$"))
    screenshots("add-hills")
    for name in ("N43E007.hgt.gz", "N46E006.hgt.gz"):
        file = {"name": name, "mimeType": "application/gzip", "buffer": terrain()}
        page.get_by_label("Terrain file").set_input_files(file)
        page.get_by_role("button", name="Add", exact=True).click()
        if name.startswith("N43"):
            expect(page.get_by_role("alert")).to_contain_text("use N46E006.hgt")
    assert len(errors) == 1 and "400" in errors.pop()
    expect(page.get_by_role("dialog")).to_be_hidden()

    page.get_by_role("img", name="Map of Lausanne").click()
    expect(page.get_by_text("You start at the marker")).to_be_visible()
    page.get_by_label("Street to start on").fill("erable 7")
    page.get_by_role("button", name="Rue Érable 7", exact=True).click()
    page.get_by_role("button", name="Hard").click()
    page.get_by_role("button", name="No guide").click()
    page.get_by_role("button", name="Start the shift").click()
    choice, status = running_course(page, service)
    assert choice["seed"] == 12345
    assert (status["street"], status["difficulty"], status["guide"]) == ("Rue Érable 7", "hard", False)
    assert status["altitude_m"] == pytest.approx(3600 * (0.523 + 2 / 111.3), abs=3)


@pytest.mark.speed(20)
def test_a_newcomer_wins_a_demo_shift_and_spends_the_pay(page, service, screenshots):
    ride = service.api("POST", "/api/rides", {"course": {"kind": "courier", "seed": 7, "jobs": 1}})
    service.api("POST", f"/api/rides/{ride['id']}/commands", {"action": "steer", "choice": "job:2"})
    page.goto("/#/city")
    while service.api("GET", "/api/courier")["purse"] == 0:
        assert page.evaluate("performance.now()") < 150_000, "the shift did not end"
        page.wait_for_timeout(250)
    result = service.api("GET", f"/api/activities/{ride['id']}/course")
    assert (result["on_time"], result["medal"]) == (1, "gold")

    service.mark_rides_as_real()
    page.reload()
    expect(page.locator(".lobby-purse")).to_have_text(str(result["coins"]))
    expect(page.get_by_text("1 gold")).to_be_visible()
    screenshots("city", full_page=True)
    page.get_by_role("button", name="Shop").click()
    expect(page.get_by_role("button", name="Crown")).to_be_disabled()
    page.get_by_role("button", name="Sky jersey").click()
    page.get_by_role("button", name="Buy", exact=True).click()
    expect(page.get_by_role("button", name="Sky jersey")).to_contain_text("Wearing")
    screenshots("shop")
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".lobby-career .lobby-purse")).to_have_text(str(result["coins"] - 200))

    page.get_by_role("button", name="Shift of the day").click()
    choice, status = running_course(page, service)
    assert choice["seed"] == service.api("GET", "/api/courier")["daily"]["seed"]
    assert status["look"]["jersey"] == "#2f9bff"


def test_a_player_adds_a_town_and_starts_its_shift_from_the_start_page(page, service, screenshots):
    prefer_map(page)
    first_visit(page, "The courier game")
    page.get_by_role("button", name="Get started").click()
    page.get_by_role("link", name="Ride your own town").click()
    page.get_by_role("button", name="Ride your town").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a map file").click()
    chooser.value.set_files({"name": "lausanne.osm", "mimeType": "text/xml", "buffer": streets()})
    expect(page.get_by_role("img", name="Map of Lausanne")).to_be_visible()
    page.get_by_role("button", name="6 jobs").click()
    page.goto("/#/")
    expect(page.get_by_role("heading", name="Courier in Lausanne")).to_be_visible()
    screenshots("player-home")
    page.get_by_role("button", name="Start a shift").click()
    choice, _ = running_course(page, service)
    assert (choice["city_id"], choice["jobs"]) == (1, 6)


def test_a_workout_is_ridden_as_a_shift(page, service):
    page.goto("/#/city")
    page.get_by_role("button", name="Workout as a shift").click()
    page.get_by_role("dialog").get_by_role("button", name="Ride").click()
    _, status = running_course(page, service)
    assert status["kind"] == "courier" and "offers" not in status

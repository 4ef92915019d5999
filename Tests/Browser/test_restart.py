"""A ride on a real trainer, through a crash and through things that are done in an awkward order."""

import json
import subprocess
import time
from urllib.error import HTTPError

import pytest
from direct_connect_stand_in import WiFiTrainer
from harness import Service, until_ridden
from playwright.sync_api import expect

POINTS = "".join(f'<trkpt lat="{50 + n / 1000}" lon="8"><ele>{100 + n}</ele></trkpt>' for n in range(50))
ROUTE = f"<gpx><trk><name>Hill</name><trkseg>{POINTS}</trkseg></trk></gpx>".encode()


@pytest.fixture
def trainer():
    with WiFiTrainer() as serving:
        yield serving


@pytest.fixture
def service(tmp_path, trainer):
    service = Service(tmp_path / "data", is_demo=False)
    service.arguments = ["--device", trainer.address]
    with service:
        yield service


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def seconds_ridden(service, ride):
    return len(service.api("GET", f"/api/rides/{ride}")["samples"])


def start(service, trainer, **choices):
    workout = service.api("POST", "/api/workouts", {"name": "Threshold", "text": "- 20m 300w"})["id"]
    ride = service.api("POST", "/api/rides", {"workout_id": workout, **choices})["id"]
    wait_until(lambda: trainer.target_watts == 300 and seconds_ridden(service, ride) >= 3)
    return ride


def crash_with_the_rider_stopped(service, trainer):
    service.kill()
    trainer.rpm = 0
    service.start()


def refusal(service, method, path, body=None):
    with pytest.raises(HTTPError) as raised:
        service.api(method, path, body)
    assert raised.value.code == 409
    return json.load(raised.value)["error"]


def test_open_pages_show_a_ride_that_carries_on_by_itself(service, trainer, page, new_page, errors, screenshots):
    ride = start(service, trainer)
    page.goto(f"/#/ride/{ride}")
    until_ridden(page, 3)
    crash_with_the_rider_stopped(service, trainer)
    expect(page.get_by_text("Start pedalling to carry on")).to_be_visible()
    wait_until(lambda: (trainer.target_watts or 0) < 100)
    screenshots("standing-by")
    home = new_page()
    home.goto("/")
    expect(home.locator(".home-ride")).to_contain_text("It carries on when you do")

    trainer.rpm = 90
    until_ridden(page, seconds_ridden(service, ride) + 3)
    expect(home.locator(".home-ride")).to_contain_text("Running now")
    wait_until(lambda: trainer.target_watts == 300)
    errors[:] = [error for error in errors if "net::ERR_" not in error]


def test_the_start_page_finishes_a_ride_that_stands_by(service, trainer, page, screenshots):
    ride = start(service, trainer)
    service.api("POST", f"/api/rides/{ride}/commands", {"action": "pause"})
    wait_until(lambda: trainer.target_watts != 300)
    time.sleep(1)  # The journal commits in the background.
    crash_with_the_rider_stopped(service, trainer)
    page.goto("/")
    expect(page.locator(".home-ride")).to_contain_text("It is still paused")
    screenshots("home-standing-by")
    page.get_by_role("button", name="Finish and save").click()
    page.wait_for_url(f"**/activities/{ride}")
    assert service.api("GET", f"/api/activities/{ride}")["state"] == "finished"


def test_a_ride_that_stands_by_can_be_deleted(service, trainer):
    ride = start(service, trainer)
    crash_with_the_rider_stopped(service, trainer)
    assert service.api("DELETE", f"/api/activities/{ride}")["deleted"]
    assert service.api("GET", "/api/rides") == {"running": [], "interrupted": []}


def test_the_service_and_the_terminal_take_a_ride_from_each_other(service, trainer):
    service.kill()
    command = [service.binary, "ride", "--data", service.data, "--device", trainer.address]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as terminal:
        try:
            wait_until(lambda: '"riding"' in service.run("history", "--json"))
            service.start()
            assert service.api("GET", "/api/rides") == {"running": [], "interrupted": []}
        finally:
            terminal.kill()
    crash_with_the_rider_stopped(service, trainer)
    [ride] = service.api("GET", "/api/rides")["running"]
    assert ride["is_standing_by"]

    with subprocess.Popen([*command, "--resume"], stdin=subprocess.DEVNULL) as terminal:
        try:
            wait_until(lambda: service.api("GET", "/api/rides") == {"running": [], "interrupted": []})
            assert terminal.poll() is None
        finally:
            terminal.kill()


def test_a_route_is_kept_under_a_ride_and_a_resumed_ride_does_without_it(service, trainer):
    route = service.api("POST", "/api/routes?name=hill.gpx", ROUTE)["id"]
    ride = start(service, trainer, course={"kind": "route", "route_id": route})
    assert "being ridden" in refusal(service, "DELETE", f"/api/routes/{route}")
    crash_with_the_rider_stopped(service, trainer)
    service.api("DELETE", f"/api/routes/{route}")
    resumed = service.api("POST", f"/api/rides/{ride}/resume")
    assert "without its road" in resumed["warning"] and "course" not in resumed
    trainer.rpm = 90
    wait_until(lambda: seconds_ridden(service, ride) > len(resumed["samples"]))


def test_a_ride_that_has_not_begun_keeps_its_athlete_and_its_database(service, trainer):
    trainer.rpm = 0
    backup = service.api("GET", "/api/backup")
    guest = service.api("POST", "/api/athletes", {"name": "Guest"})["id"]
    ride = service.api("POST", f"/api/rides?athlete_id={guest}", {})["id"]
    assert "is riding" in refusal(service, "DELETE", f"/api/athletes/{guest}")
    assert "a ride is going on" in refusal(service, "POST", "/api/restore", backup)
    service.api("POST", f"/api/rides/{ride}/finish")
    service.api("DELETE", f"/api/athletes/{guest}")

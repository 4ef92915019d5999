import gzip
import re
import threading

import pytest
from activity_files import tcx
from intervals_stand_in import KEY, StandIn
from playwright.sync_api import expect


@pytest.fixture(autouse=True)
def intervals(monkeypatch):
    """It is set up before the service, which so can reach nothing else."""
    with StandIn() as stand_in:
        monkeypatch.setenv("WATTHOUSE_INTERVALS_URL", stand_in.url)
        yield stand_in
        stand_in.shutdown()


def connect(page, key):
    page.get_by_label("API key").fill(key)
    page.get_by_role("button", name="Connect", exact=True).click()


def history(service):
    return service.api("GET", "/api/activities")["activities"]


def test_rides_todays_planned_workout(page, errors, screenshots):
    page.goto("/#/transfer")
    connect(page, "wrong")
    expect(page.get_by_text("does not accept the key")).to_be_visible()
    assert "400" in errors.pop()
    connect(page, KEY)
    expect(page.get_by_text("Connected as Ann.")).to_be_visible()
    assert KEY not in page.content()

    page.goto("/#/")
    expect(page.get_by_role("heading", name="Sweet spot <b>")).to_be_visible()
    expect(page.get_by_role("button", name="Ride it")).to_have_count(1)
    expect(page.get_by_text("Meet at the bridge.")).to_be_visible()
    screenshots("planned")
    page.get_by_role("button", name="Ride it").click()
    expect(page).to_have_url(re.compile("#/ride/"))


def test_a_ride_whose_answer_is_lost_arrives_once(page, service, intervals, screenshots):
    service.api("PUT", "/api/intervals", {"key": KEY})
    service.api("POST", "/api/imports", tcx(1))
    service.kill()
    service.mark_rides_as_real()
    intervals.loses_answers = True
    service.start()
    page.goto("/#/transfer")
    expect(page.get_by_text("Watthouse keeps trying.")).to_be_visible()
    screenshots("transfer-waiting", full_page=True)

    intervals.loses_answers = False
    page.get_by_role("button", name="Sync now").click()
    expect(page.locator(".stat", has_text="Uploaded")).to_contain_text("1")
    assert intervals.files == [service.api("GET", "/api/activities/last/export/fit")]
    assert intervals.duplicates == 1
    expect(page.get_by_text("Up to date")).to_be_visible()
    assert intervals.downloads() == []


def test_the_backlog_arrives_with_progress_across_a_restart(page, service, intervals, screenshots):
    intervals.add(1, "New year <i>", file=gzip.compress(tcx(1)), icu_rpe=6, description="Icy")
    intervals.add(2, "Commute", file=tcx(2), type="EBikeRide")
    intervals.add(3, "From a watch that writes JSON", **{"file": b'{"samples":[]}', "fit-file": tcx(3)})
    intervals.add(4, "Gym", source="MANUAL", type="WeightTraining", moving_time=2700)
    intervals.add(5, "Broken", file=b"not a ride")
    intervals.add(6, "Saturday", file=tcx(6))
    intervals.add_from_strava(7)
    intervals.download_permits = threading.Semaphore(1)
    page.goto("/#/transfer")
    connect(page, KEY)
    expect(page.get_by_text("1 of 6 activities, newest first.")).to_be_visible()
    screenshots("transfer-fetching", full_page=True)

    page.goto("about:blank")
    service.kill()
    intervals.download_permits.release(100)
    service.start()
    page.goto("/#/transfer")
    expect(page.get_by_text("Up to date")).to_be_visible()
    expect(page.locator(".stat", has_text="Fetched")).to_contain_text("5")
    expect(page.get_by_text("1 activity could not be fetched.")).to_be_visible()
    expect(page.get_by_text("1 activity came to intervals.icu from Strava")).to_be_visible()
    screenshots("transfer-synced", full_page=True)
    assert [(one["name"], one["sport"]) for one in history(service)] == [
        ("Saturday", "cycling"),
        ("Gym", "strength"),
        ("From a watch that writes JSON", "cycling"),
        ("Commute", "e_biking"),
        ("New year <i>", "cycling"),
    ]
    assert intervals.downloads().count("/activity/i2005/file") == 1
    assert intervals.files == []


def test_a_backlog_leaves_some_of_the_days_requests(page, service, intervals, screenshots):
    for day in range(1, 9):
        intervals.add(day, f"Ride {day}", file=tcx(day))
    intervals.remaining_today = 506
    page.goto("/#/transfer")
    connect(page, KEY)
    expect(page.get_by_text("allows only so many requests")).to_be_visible()
    screenshots("transfer-paused")
    assert 1 <= len(history(service)) < 8
    assert intervals.remaining_today > 490


def test_the_weeks_plan_outlasts_a_firewall_and_so_does_the_key(page, service, intervals, screenshots):
    service.api("PUT", "/api/intervals", {"key": KEY})
    assert len(service.api("GET", "/api/intervals/week")["workouts"]) == 5
    service.kill()
    intervals.fault = (403, b"error code: 1010", {})
    service.start()
    page.goto("/#/transfer")
    expect(page.get_by_text("a firewall turned the request away (error code: 1010)")).to_be_visible()
    expect(page.get_by_text("Connected as Ann.")).to_be_visible()
    names = ["Sweet spot <b>", "Easy run", "Club ride", "Pace pieces", "Near your best"]
    expect(page.locator(".plan-week h3")).to_have_text(names)
    screenshots("transfer-week", full_page=True)

    page.locator(".plan-week > div", has_text="Near your best").get_by_role("button", name="Ride it").click()
    expect(page).to_have_url(re.compile("#/ride/"))


def test_a_key_that_is_withdrawn_is_asked_for_again(page, service, intervals):
    page.goto("/#/transfer")
    connect(page, KEY)
    expect(page.get_by_text("Up to date")).to_be_visible()
    intervals.fault = (401, {"status": 401, "error": "Unauthorized"}, {})
    page.get_by_role("button", name="Sync now").click()
    expect(page.get_by_text("no longer works")).to_be_visible()

    intervals.fault = None
    intervals.add(1, "Meanwhile", file=tcx(1))
    connect(page, KEY)
    expect(page.locator(".stat", has_text="Fetched")).to_contain_text("1")
    page.get_by_role("button", name="Disconnect").click()
    page.get_by_role("dialog").get_by_role("button", name="Disconnect").click()
    expect(page.get_by_label("API key")).to_be_visible()
    expect(page.get_by_text("Planned this week")).to_be_hidden()
    assert len(history(service)) == 1


def test_an_athletes_key_and_captures_go_with_the_athlete(service):
    def files():
        return sorted(path.name for pattern in ("*.key", "captures/*") for path in service.data.glob(pattern))

    def leave_files(name):
        athlete = service.api("POST", "/api/athletes", {"name": name})["id"]
        service.api("PUT", f"/api/intervals?athlete_id={athlete}", {"key": KEY})
        service.run("ride", "--athlete", name, "--device", "demo:trainer", "--speed", "max", "--seconds", 20)
        return athlete

    leave_files("Ann")
    anns = files()
    bo = leave_files("Bo")
    assert (len(anns), len(files())) == (2, 4)
    service.api("DELETE", f"/api/athletes/{bo}?with_activities=true")
    assert files() == anns

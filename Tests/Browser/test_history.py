"""The history, a ride's page, progress and athletes."""

import datetime
import re

import pytest
from playwright.sync_api import expect

TODAY = datetime.date.today()
INTERVALS = [(300, 150), (120, 350), (300, 150), (1200, 240)]


def tcx(days_ago, laps):
    """A ride at local noon, with a lap for each (seconds, watts)."""
    time = datetime.datetime.combine(TODAY - datetime.timedelta(days_ago), datetime.time(12)).astimezone()
    text, metres = "", 0
    for seconds, watts in laps:
        text += f'<Lap StartTime="{time.isoformat()}"><Track>'
        for _ in range(seconds):
            text += (
                f"<Trackpoint><Time>{time.isoformat()}</Time><DistanceMeters>{metres}</DistanceMeters>"
                f"<HeartRateBpm><Value>{100 + watts // 5}</Value></HeartRateBpm><Cadence>90</Cadence>"
                f"<Extensions><TPX><Watts>{watts}</Watts></TPX></Extensions></Trackpoint>"
            )
            time += datetime.timedelta(seconds=1)
            metres += 10
        text += "</Track></Lap>"
    activities = f'<Activities><Activity Sport="Biking">{text}</Activity></Activities>'
    return f"<TrainingCenterDatabase>{activities}</TrainingCenterDatabase>"


@pytest.fixture
def ride(service, tmp_path):
    """The id of today's intervals, which follow an easy ride 60 days ago."""
    for days_ago, laps in [(60, [(1800, 160)]), (0, INTERVALS)]:
        (tmp_path / "ride.tcx").write_text(tcx(days_ago, laps))
        service.run("import", tmp_path / "ride.tcx")
    service.api("PATCH", "/api/athletes/1", {"ftp_w": 200, "max_heart_rate_bpm": 190, "day": "2020-01-01"})
    return service.api("GET", "/api/activities/last")["id"]


def stat(scope, label):
    return scope.locator(f'.stat:has(> span:text-is("{label}")) > b')


def test_empty_pages_say_what_to_do(page, screenshots):
    for name, words in [("history", "No rides yet"), ("progress", "Nothing to chart yet")]:
        page.goto(f"/#/{name}")
        expect(page.get_by_role("heading", name=words)).to_be_visible()
        screenshots(f"{name}-empty")


def test_a_ride_is_analysed_whole_and_in_part(page, ride, screenshots):
    page.goto("/#/history")
    expect(page.locator(".calendar [aria-current] a")).to_have_count(1)
    expect(page.locator(".week-total b")).to_have_text(["0:32"])
    screenshots("history")
    page.locator(".activity-row").click()
    expect(stat(page.locator(".overview"), "Work")).to_have_text("420 kJ")
    expect(page.locator(".new-bests")).to_contain_text("2 min, 5 min, 10 min, 20 min")
    expect(page.locator(".zone-bars li", has_text="Sprint")).to_contain_text("2:00")

    page.get_by_role("button", name="Zoom to interval 2").click()
    part = page.locator(".selection")
    expect(stat(part, "Average power")).to_have_text("350 W")
    screenshots("activity", full_page=True)
    page.get_by_role("button", name="Show all").click()
    chart = page.get_by_role("img", name="Power over time")
    width = chart.bounding_box()["width"]
    chart.drag_to(chart, source_position={"x": width * 0.6, "y": 80}, target_position={"x": width * 0.8, "y": 80})
    expect(stat(part, "Average power")).to_have_text("240 W")


def test_a_ride_is_renamed_annotated_deleted_and_brought_back(page, ride):
    name = "<script>alert(1)</script>"
    page.goto(f"/#/activities/{ride}")
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    page.get_by_label("Perceived effort").select_option("7")
    page.get_by_label("Notes").fill("=1+1")
    expect(page.get_by_text("Saved.")).to_be_visible()

    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Nothing in this month.")).to_be_visible()
    page.get_by_role("link", name="Earlier").click()
    expect(page.locator(".activity-row")).to_contain_text("160 W")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.get_by_label("Notes")).to_have_value("=1+1")
    expect(page.get_by_label("Perceived effort")).to_have_value("7")


def test_progress_offers_a_higher_ftp(page, service, ride, screenshots):
    page.goto("/#/progress")
    expect(stat(page, "FTP estimate")).to_have_text("228 W")
    screenshots("progress", full_page=True)
    page.get_by_role("button", name="Use 228 W as my FTP").click()
    expect(page.get_by_role("button", name="as my FTP")).to_have_count(0)
    judged_by = [activity["ftp_w"] for activity in service.api("GET", "/api/activities")["activities"]]
    assert judged_by == [228, 200]

    page.get_by_role("button", name="Dates").click()
    page.get_by_label("To", exact=True).fill(str(TODAY - datetime.timedelta(1)))
    expect(stat(page, "FTP estimate")).to_have_text("152 W")


def test_two_athletes_keep_their_own_history_and_units(page, new_page, service, ride, screenshots):
    page.goto("/#/athletes")
    page.get_by_role("button", name="Add athlete").click()
    page.get_by_label("Name").fill("<i>Ada</i>")
    page.get_by_label("Units").select_option("imperial")
    page.get_by_label("Height (in)").fill("66")
    screenshots("athlete-form")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="<i>Ada</i>")).to_be_visible()
    page.get_by_role("button", name="Record weight or limits").click()
    page.get_by_label("Weight (lb)").fill("132")
    page.get_by_label("FTP (W)").fill("180")
    screenshots("athlete-limits")
    page.get_by_role("button", name="Save").click()
    expect(stat(page, "Weight")).to_have_text("132.0 lb")
    expect(stat(page, "FTP by weight")).to_have_text("3.01 W/kg")
    assert service.api("GET", "/api/athletes/2")["height_m"] == 1.676
    screenshots("athletes")
    page.goto("/#/history")
    expect(page.get_by_text("No rides yet")).to_be_visible()

    other = new_page()
    other.goto("/#/history")
    expect(other.locator(".activity-row")).to_contain_text("19.2 km")
    service.api("PATCH", f"/api/activities/{ride}", {"athlete_id": 2})
    page.reload()
    expect(page.locator(".activity-row")).to_contain_text("11.9 mi")

    page.goto("/#/athletes")
    page.locator(".athlete-cards").get_by_role("button", name=re.compile("^Rider")).click()
    expect(stat(page, "Cycling FTP")).to_have_text("200 W")


def test_an_interrupted_ride_is_kept_and_can_be_finished(page, service):
    ride = service.api("POST", "/api/rides", {})["id"]
    while len(service.api("GET", f"/api/rides/{ride}")["samples"]) < 3:
        page.wait_for_timeout(200)
    service.kill()
    service.start()
    page.goto("/#/history")
    page.locator(".activity-row", has_text="Interrupted").click()
    page.get_by_role("button", name="Finish and save").click()
    expect(page.get_by_text("A demo ride does not count")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download FIT").click()
    assert download.value.path().read_bytes()[8:12] == b".FIT"
    page.get_by_role("button", name="More downloads").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Device capture").click()
    assert "watthouse_capture" in download.value.path().read_text()

"""One activity's page, which is also a ride's summary."""

import re
import time

from activities import INTERVALS, add, add_two_rides, day, fit, stat
from playwright.sync_api import expect


def ride_workout(service, *arguments):
    """Rides on the demo trainer, as fast as it goes, and gives the activity's id."""
    devices = ["--device", "demo:trainer", "--device", "demo:heart-rate"]
    service.run("ride", "--workout", *arguments, *devices, "--speed", "max")
    # Starts are kept to the second, and at this speed can be a second early. The next ride must be the later one.
    time.sleep(2 - time.time() % 1)
    return service.api("GET", "/api/activities/last")["id"]


def test_a_summary_leads_with_how_it_went(page, service, screenshots):
    page.goto(f"/#/activities/{add_two_rides(service)}")
    summary = page.get_by_role("region", name="Summary")
    expect(summary.locator(".answer")).to_contain_text("A sprint ride, with 2 min in zone 7.")
    large = summary.locator(".large .stat > span")
    expect(large).to_have_text(["Time", "Weighted power", "Average heart rate", "Load"])
    expect(summary.locator(".stat", has_text="Load")).to_contain_text("from power")
    expect(summary.locator(".new-bests")).to_contain_text("20 min 240 W +80")
    expect(stat(summary, "Work")).to_be_hidden()
    screenshots("activity", full_page=True)
    summary.get_by_text("All figures").click()
    expect(stat(summary, "Work")).to_have_text("414 kJ")


def test_a_ride_is_analysed_in_parts(page, service):
    page.goto(f"/#/activities/{add_two_rides(service)}")
    expect(page.locator(".zone-bars li", has_text="Sprint")).to_contain_text("2:00")
    intervals = page.locator(".intervals button:visible")
    expect(intervals).to_have_text(["1Warm-up Z2", "2Work Z7", "3Rest Z2", "4Work Z5"])
    page.get_by_role("button", name="Work", exact=True).click()
    expect(intervals).to_have_count(2)

    page.get_by_role("button", name="Zoom to interval 2").click()
    part = page.locator(".selection")
    expect(stat(part, "Average power")).to_have_text("350 W")
    page.get_by_role("button", name="Show all").click()
    chart = page.get_by_role("img", name="Power over time")
    width = chart.bounding_box()["width"]
    chart.drag_to(chart, source_position={"x": width * 0.6, "y": 80}, target_position={"x": width * 0.8, "y": 80})
    expect(stat(part, "Average power")).to_have_text("240 W")


def test_the_power_trace_has_the_colours_of_the_zones(page, service):
    page.goto(f"/#/activities/{add_two_rides(service)}")
    has_zones = """(expected) => {
        const canvas = document.querySelector("canvas[aria-label='Power over time']");
        return canvas && expected.every(([share, zone]) => {
            const pixel = canvas.getContext("2d").getImageData(canvas.width * share, canvas.height * 0.8, 1, 1).data;
            const found = [...pixel.slice(0, 3)].map((part) => part.toString(16).padStart(2, "0")).join("");
            return `#${found}` === getComputedStyle(canvas).getPropertyValue(`--zone-${zone}`).trim();
        });
    }"""
    page.wait_for_function(has_zones, arg=[[0.1, 2], [0.225, 7], [0.33, 2], [0.8, 5]])


def test_a_workout_is_held_against_its_plan_and_the_last_time(page, service, screenshots, tmp_path):
    workout = tmp_path / "Threes.txt"
    workout.write_text("- 3m 55%\n\n2x\n- 2m 113%\n- 2m 50%")
    ride_workout(service, workout, "--ftp", 200)
    second = ride_workout(service, workout, "--ftp", 220)
    service.mark_rides_as_real()
    page.goto(f"/#/activities/{second}")
    expect(page.locator(".answer")).to_have_text(re.compile(r"Workout complete, on target \d\d% of the time"))
    expect(page.locator(".zone-label")).to_have_text("Z5 VO2 max")
    expect(page.locator(".planned li").first).to_have_text("Time11:00 of 11:00")
    expect(page.locator(".last-time tr", has_text="Weighted power").locator(".gain")).to_have_text(re.compile(r"\+1\d"))
    screenshots("activity-workout", full_page=True)


def test_a_tests_result_stays_with_its_activity_and_judges_no_earlier_ride(page, service, screenshots, tmp_path):
    earlier = add(service, fit(30, [(600, 150)]))
    service.api("PATCH", "/api/athletes/1", {"ftp_w": 180})
    workout = tmp_path / "Twenty-minute test.txt"
    workout.write_text("- 2m 55%\n- 20m freeride\n- 1m 50%")
    test = ride_workout(service, workout)
    page.goto(f"/#/activities/{test}")
    result = page.get_by_role("region", name="Test result")
    expect(result).to_contain_text("A demo ride cannot change your FTP")
    expect(result.get_by_role("button")).to_have_count(0)

    service.mark_rides_as_real()
    page.reload()
    watts = service.api("GET", f"/api/activities/{test}")["test"]["ftp_w"]
    expect(stat(result, "FTP from this twenty-minute test")).to_have_text(f"{watts} W")
    screenshots("activity-test")
    result.get_by_role("button", name=f"Use {watts} W as my FTP").click()
    expect(result).to_contain_text("Accepted")
    assert service.api("GET", "/api/athletes/1")["ftp_w"] == watts != 180
    assert service.api("GET", f"/api/activities/{earlier}")["ftp_w"] == 180


def test_a_road_has_its_map_and_ascent(page, service, screenshots):
    page.goto(f"/#/activities/{add(service, fit(0, [(1500, 200)], has_road=True))}")
    road = page.locator(".activity-road")
    expect(road.get_by_role("img", name="Map of the route")).to_be_visible()
    expect(stat(road, "Ascent")).to_have_text(re.compile(r"(29\d|300) m"))
    expect(stat(page.locator(".overview"), "Distance")).to_have_text("15.0 km")
    road.get_by_role("img", name="Height along the route").hover()
    expect(road.locator(".chart .legend")).to_have_text(re.compile(r"Height5\d\d m\d\.\d km"))
    screenshots("activity-road", full_page=True)


def test_a_ride_that_was_recorded_twice_counts_once(page, service, screenshots):
    add(service, fit(0, [(1800, 200)], has_power=False, late_s=40), "On the watch", "watch.fit")
    add(service, fit(0, INTERVALS), "On the trainer", "trainer.fit")
    page.goto("/#/history")
    expect(stat(page, "Activities")).to_have_text("1")
    expect(page.locator(".activity-row")).to_contain_text("On the trainer2 recordings")
    page.locator(".activity-row").click()
    other = page.locator(".recordings li", has_text="On the watch")
    expect(other).to_contain_text("with heart rate")
    screenshots("activity-twice", full_page=True)
    other.get_by_role("link", name="Open").click()
    page.locator(".notice", has_text="second recording").get_by_role("button", name="Count this one").click()
    expect(other.get_by_text("Counts", exact=True)).to_be_visible()

    page.goto("/#/history")
    expect(stat(page, "Time")).to_have_text("30 min")
    page.locator(".activity-row", has_text="On the watch").click()
    page.get_by_role("button", name="They are not the same activity").click()
    expect(page.get_by_text("an activity of its own")).to_be_visible()
    page.goto("/#/history")
    expect(stat(page, "Activities")).to_have_text("2")


def test_an_activity_is_typed_in_and_corrected(page, screenshots):
    page.goto("/#/history")
    page.get_by_role("button", name="Type one in").click()
    page.get_by_label("Sport").select_option("running")
    page.get_by_label("Time (minutes)").fill("45")
    page.get_by_label("Day").fill(day(1))
    page.get_by_text("Distance, heart rate and more").click()
    page.get_by_label("Distance (km)").fill("9")
    screenshots("activity-typing")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Run")
    expect(stat(page, "Average pace")).to_have_text("5:00 /km")
    expect(page.get_by_text("Give your perceived effort")).to_be_visible()

    page.get_by_label("Perceived effort").select_option("10")
    expect(stat(page, "Load")).to_have_text("75")
    expect(page.locator(".stat", has_text="Load")).to_contain_text("from perceived effort")
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Time (minutes)").fill("54")
    page.get_by_role("button", name="Save").click()
    expect(stat(page, "Average pace")).to_have_text("6:00 /km")
    screenshots("activity-typed", full_page=True)


def test_a_files_warnings_stay_with_its_activity(page, service):
    page.goto(f"/#/activities/{add(service, fit(0, [(600, 150)])[:-999])}")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("read with warnings.*cut short"))


def test_a_ride_is_renamed_annotated_deleted_and_brought_back(page, service):
    ride = add_two_rides(service)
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
    # By key, since the message that offers Undo can lie over the link.
    page.get_by_role("link", name="Earlier").press("Enter")
    expect(page.locator(".activity-row")).to_contain_text("160 W")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.get_by_label("Notes")).to_have_value("=1+1")
    expect(page.get_by_label("Perceived effort")).to_have_value("7")


def test_an_interrupted_ride_is_kept_and_can_be_finished(page, service):
    ride = service.api("POST", "/api/rides", {})["id"]
    while len(service.api("GET", f"/api/rides/{ride}")["samples"]) < 3:
        page.wait_for_timeout(200)
    service.kill()
    service.start()
    page.goto("/#/history")
    page.locator(".activity-row", has_text="Interrupted").click()
    page.get_by_role("button", name="Finish and save").click()
    expect(page.get_by_text("A demo ride is kept apart")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download FIT").click()
    assert download.value.path().read_bytes()[8:12] == b".FIT"
    page.get_by_role("button", name="More downloads").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Device capture").click()
    assert "watthouse_capture" in download.value.path().read_text()

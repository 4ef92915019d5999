"""The page of athletes."""

import re

from activities import add, add_two_rides, day, fit, stat
from playwright.sync_api import expect


def test_two_athletes_keep_their_own_history_and_units(page, new_page, service, screenshots):
    ride = add_two_rides(service)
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


def test_a_load_from_heart_rate_asks_for_what_it_guesses(page, service):
    run = add(service, fit(0, [(1800, 150)], sport="running", has_power=False))
    page.goto(f"/#/activities/{run}")
    expect(page.get_by_role("region", name="Summary")).to_contain_text("rest on a guess at your maximum heart rate")
    page.get_by_role("link", name="Fill in").click()
    page.get_by_role("button", name="Edit details").click()
    page.get_by_label("Birth date").fill("1985-05-05")
    page.get_by_label("Sex").select_option("male")
    page.get_by_role("button", name="Save").click()
    expect(stat(page, "Age")).not_to_have_text("–")
    page.get_by_role("button", name="Record weight or limits").click()
    for label, value in {"Weight": 75, "Threshold heart": 165, "Maximum heart": 190, "Resting heart": 60}.items():
        page.get_by_role("spinbutton", name=label).fill(str(value))
    page.get_by_label("Sport").select_option("running")
    page.get_by_role("button", name="Save").click()
    expect(stat(page, "Resting heart rate")).to_have_text("60 bpm")

    # By Banister's formula, half an hour at 130 bpm has a load of 19.9 for this athlete.
    page.goto(f"/#/activities/{run}")
    expect(stat(page, "Load")).to_have_text("20")
    expect(page.locator(".stat", has_text="Load")).to_contain_text("from heart rate")
    expect(page.get_by_text("rest on a guess")).to_have_count(0)


def test_past_ftps_are_offered_from_the_files(page, service, screenshots):
    for days_ago, ftp in [(300, 180), (200, 999), (100, 210)]:
        add(service, fit(days_ago, [(600, 150)], ftp=ftp))
    service.api("PATCH", "/api/athletes/1", {"ftp_w": 240})
    page.goto("/#/history")
    page.get_by_role("button", name="Not now").click()
    page.reload()
    expect(page.locator(".activity-row")).to_be_visible()
    expect(page.get_by_text("past FTPs")).to_have_count(0)

    page.goto("/#/athletes")
    expect(page.get_by_text("Your files name 3 past FTPs")).to_be_visible()
    page.get_by_role("button", name="Review").click()
    page.get_by_role("switch", name="999 W").uncheck()
    screenshots("past-ftps")
    page.get_by_role("button", name="Use these").click()
    expect(page.locator(".measurements b")).to_have_text(["240 W", "210 W", "180 W"])
    judged = {each["day"]: each["ftp_w"] for each in service.api("GET", "/api/activities")["activities"]}
    assert judged == {day(300): 180, day(200): 180, day(100): 210}

"""The page that says whether an athlete is getting better."""

import re

from activities import add, add_two_rides, day, fit, stat
from playwright.sync_api import expect


def row(page, label):
    return page.locator(".comparison tr").filter(has=page.get_by_role("cell", name=label, exact=True)).locator("td")


def test_progress_leads_with_what_has_changed(page, service, screenshots):
    add_two_rides(service)
    # A gain is shown only over an FTP that is at most a year old.
    service.api("PATCH", "/api/athletes/1", {"ftp_w": 200, "day": day(200)})
    service.api("PATCH", "/api/athletes/1", {"ftp_w": 220, "day": day(10)})
    page.goto("/#/progress")
    headline = page.get_by_role("region", name="What has changed")
    expect(headline.locator(".answer")).to_have_text(service.api("GET", "/api/progress")["sentence"])
    expect(headline.locator(".stat", has_text="FTP")).to_have_text("FTP220 W+20 W · 2.75 W/kg")
    for name in ["Fitness by day", "Form by day", "FTP by day", "FTP by weight", "Each week’s training"]:
        expect(page.get_by_role("img", name=name)).to_be_visible()
    expect(page.locator(".card", has_text="By week").locator(".swatch")).to_have_text(
        ["Endurance", "Tempo", "VO2 max", "Sprint"]
    )
    for other_name in ["CTL", "TSS", "Normalized Power"]:
        expect(page.get_by_text(other_name)).to_have_count(1)
    screenshots("progress", full_page=True)
    for span in ["Month", "Year", "All"]:
        page.get_by_role("button", name=span, exact=True).click()
        expect(page.locator("[aria-busy]")).to_have_count(0)
        expect(stat(headline, "FTP")).to_have_text("220 W")


def test_any_two_periods_stand_side_by_side(page, service):
    add_two_rides(service)
    add(service, fit(400, [(1200, 200)]))
    page.goto("/#/progress")
    expect(row(page, "Activities")).to_have_text(["Activities", "0", "2", ""])
    page.get_by_label("Compare with").select_option("year")
    expect(row(page, "Best 20 min")).to_have_text(["Best 20 min", "200 W", "240 W", "+20%"])
    page.get_by_label("Compare with").select_option("dates")
    page.get_by_role("group", name="First period").get_by_label("To").fill(day(30))
    page.get_by_role("group", name="Second period").get_by_label("From").fill(day(29))
    expect(row(page, "Time")).to_have_text(["Time", "50 min", "32 min", "−36%"])


def test_fitness_needs_no_power(page, service):
    service.api("POST", "/api/activities", {"sport": "boxing", "duration_s": 3600, "perceived_effort": 10})
    page.goto("/#/progress")
    expect(stat(page, "Fitness")).to_have_text("2")
    expect(page.get_by_role("heading", name=re.compile("FTP|Best"))).to_have_count(0)


def test_progress_offers_a_higher_ftp(page, service):
    add_two_rides(service)
    page.goto("/#/progress")
    expect(stat(page, "FTP estimate")).to_have_text("228 W")
    page.get_by_role("button", name="Use 228 W as my FTP").click()
    expect(page.get_by_role("button", name="as my FTP")).to_have_count(0)
    judged_by = [activity["ftp_w"] for activity in service.api("GET", "/api/activities")["activities"]]
    assert judged_by == [228, 200]

    page.get_by_role("button", name="Dates").click()
    page.get_by_role("group", name="Dates").get_by_label("To").fill(day(1))
    expect(stat(page, "FTP estimate")).to_have_text("152 W")

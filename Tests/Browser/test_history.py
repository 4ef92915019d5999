"""The history's month, year and search."""

from activities import TODAY, add, add_two_rides, day, fit, stat
from playwright.sync_api import expect


def test_empty_pages_say_what_to_do(page, screenshots):
    for name, words in [("history", "No rides yet"), ("progress", "Nothing to chart yet")]:
        page.goto(f"/#/{name}")
        expect(page.get_by_role("heading", name=words)).to_be_visible()
        screenshots(f"{name}-empty")


def test_a_calendar_cell_shows_its_load_and_shape(page, service, screenshots):
    ride = service.api("GET", f"/api/activities/{add_two_rides(service)}")
    page.goto("/#/history")
    cell = page.locator(".calendar [aria-current] a")
    expect(cell.locator("b")).to_have_text(f"{ride['load']:.0f}")
    expect(cell.locator(".shape")).to_be_visible()
    expect(page.locator(".week-total b")).to_have_text(["0:32"])
    totals = ["Time32 min", "Activities1", f"Load{ride['load']:.0f}", "Distance19.2 km"]
    expect(page.locator(".totals .stat")).to_have_text(totals)
    screenshots("history")
    cell.click()
    expect(stat(page.locator(".overview"), "Time")).to_have_text("32:00")


def test_a_year_has_each_months_totals(page, service, screenshots):
    year = TODAY.year - 1
    for date, minutes in [("03-01", 30), ("03-31", 60), ("12-31", 45)]:
        activity = {"sport": "walking", "duration_s": minutes * 60, "day": f"{year}-{date}", "perceived_effort": 10}
        service.api("POST", "/api/activities", activity)
    page.goto("/#/history")
    page.get_by_role("button", name="Year", exact=True).click()
    expect(page.locator(".year-days [title]")).to_have_count(3)
    expect(stat(page, "Time")).to_have_text("2 h 15 min")
    march = page.get_by_role("link", name="Mar")
    expect(march).to_contain_text("1 h 30 min2 activities · load 150")
    screenshots("history-year")
    page.get_by_role("button", name="Year before").click()
    expect(page.get_by_text("Nothing in this year.")).to_be_visible()
    page.get_by_role("button", name="Year after").click()
    expect(march).to_contain_text("2 activities")
    march.click()
    expect(page.get_by_role("heading", name=f"March {year}")).to_be_visible()
    expect(page.locator(".activity-row")).to_have_count(2)


def test_a_ride_is_found_by_its_name_and_by_filters(page, service, screenshots):
    add(service, fit(800, [(600, 200)], has_road=True), "Col du Télégraphe <b>100%")
    add(service, fit(400, [(300, 150)], sport="running", has_power=False), "Col run")
    for days_ago in range(45):
        service.api("POST", "/api/activities", {"sport": "strength", "duration_s": 600, "day": day(days_ago)})
    page.goto("/#/history")
    rows = page.locator(".activity-row")
    page.get_by_role("searchbox").fill("col")
    expect(rows.locator("b.truncate")).to_have_text(["Col run", "Col du Télégraphe <b>100%"])
    expect(stat(page, "Time")).to_have_text("15 min")
    screenshots("history-search")
    page.get_by_label("Place").select_option("outdoor")
    expect(rows).to_have_count(1)
    rows.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Col du Télégraphe <b>100%")

    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("col")
    page.get_by_label("Year", exact=True).select_option(str(TODAY.year))
    expect(page.get_by_role("heading", name="No activity matches")).to_be_visible()

    page.goto("/#/history?sport=strength")
    expect(stat(page, "Activities")).to_have_text("45")
    expect(rows).to_have_count(40)
    page.get_by_role("button", name="Show more").click()
    expect(rows).to_have_count(45)
    expect(page.get_by_role("button", name="Show more")).to_be_hidden()

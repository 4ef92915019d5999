import re
from datetime import date, timedelta

import pytest
from harness import PHONE_ON_ITS_SIDE, first_visit, until_ridden
from playwright.sync_api import expect


def after(days):
    return date.today() + timedelta(days)


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def plan_day(page, days):
    return page.locator(f'.plan-day[data-day="{after(days)}"]')


def train(service):
    """An FTP of 250 W, and six weeks of easy riding that ended three days ago."""
    service.api("PATCH", "/api/athletes/1", {"ftp_w": 250, "day": "2020-01-01"})
    for days in range(-43, -2, 2):
        ride = {"sport": "cycling", "day": str(after(days)), "duration_s": 4500, "average_power_w": 175}
        service.api("POST", "/api/activities", ride)


@pytest.mark.speed(40)
def test_from_an_empty_folder_to_a_plan_that_follows_the_first_ride(page, screenshots):
    first_visit(page, "Cycling")
    page.get_by_label("Your FTP, roughly").fill("220")
    screenshots("welcome", full_page=True)
    press(page, "Get started")
    today = page.get_by_role("region", name="Today", exact=True)
    expect(today).to_contain_text("no training in your history yet")

    today.get_by_role("link", name="Make a plan").click()
    press(page, "Train for an event")
    page.get_by_label("Date of the event").fill(str(after(60)))
    page.get_by_label("Its name").fill("<b>Fondo</b>")
    for days in range(7):
        page.get_by_label(f"{after(days):%A}").select_option("20" if days == 0 else "45" if days % 2 else "0")
    screenshots("plan-new")
    press(page, "Make the plan")
    expect(page.locator(".answer")).to_contain_text(re.compile(r"goes from 0 to \d+ by <b>Fondo</b>"))
    hard_days = page.locator(".plan-day b", has_text=re.compile("Sweet spot|Threshold"))
    before = hard_days.all_inner_texts()

    plan_day(page, 0).click()
    press(page, "Start")
    answers = page.get_by_role("group", name="How did it feel?")
    expect(answers).to_be_visible(timeout=120_000)
    page.goto("/")
    expect(today).to_contain_text("Done for today")
    expect(today.get_by_role("link", name="Next, on")).to_contain_text("load")
    screenshots("today-done")
    today.get_by_role("link", name="Say how it felt").click()
    expect(page.locator(".feel-move")).to_contain_text("Endurance level stays at 1.0")
    answers.get_by_role("button", name="Easy").click()
    expect(page.locator(".feel-move")).to_contain_text("Endurance level 1.0 → 1.8")
    expect(page.locator(".feel")).to_contain_text("the coach counts the demo until your first real activity")
    screenshots("feel")

    page.goto("/#/plan")
    changes = page.get_by_role("region", name="What changed")
    expect(changes).to_contain_text("it felt easy")
    expect(changes).to_contain_text("in place of")
    expect(plan_day(page, 0)).to_have_class(re.compile("done"))
    assert hard_days.all_inner_texts() != before
    page.goto("/")
    expect(today).to_contain_text("Done for today")
    expect(today.get_by_role("link", name="Say how it felt")).to_be_hidden()
    page.goto("/#/workouts")
    press(page, "Recent")
    expect(page.get_by_role("article")).to_have_text([re.compile("endurance, 20 min")])


def test_a_plan_that_cannot_be_is_refused_with_the_cause_and_the_date(page, errors):
    page.goto("/#/plan")
    press(page, "Train for an event")
    page.get_by_label("Date of the event").fill(str(after(-3)))
    press(page, "Make the plan")
    expect(page.get_by_role("alert")).to_contain_text(f"The event on {after(-3)} is in the past")

    page.get_by_label("Date of the event").fill(str(after(30)))
    for days in range(7):
        page.get_by_label(f"{after(days):%A}").select_option("0")
    press(page, "Make the plan")
    expect(page.get_by_role("alert")).to_contain_text(f"no free day between {after(0)} and the event on {after(30)}")
    assert len(errors) == 2 and all("400" in error for error in errors)
    errors.clear()


def test_one_tap_changes_today(service, page, screenshots):
    train(service)
    page.goto("/")
    today = page.get_by_role("region", name="Today", exact=True)
    expect(today).to_contain_text(re.compile(r"This is sweet spot level .* a step up .* at about 2\d\d W"))
    screenshots("today")
    page.set_viewport_size(PHONE_ON_ITS_SIDE)
    expect(today.get_by_role("button", name="Start")).to_be_in_viewport(ratio=1)
    press(today, "I have 30 minutes")
    expect(today).to_contain_text("30 min · load")
    press(today, "Something else")
    expect(today).to_contain_text("This is threshold level")
    press(today, "Easier")
    press(today, "Easier")
    expect(today).to_contain_text("You asked for an easier day")
    press(today, "See the steps")
    page.get_by_role("link", name="Edit a copy").click()
    expect(page.get_by_role("textbox", name="Steps")).to_have_value(re.compile("Warm up gently"))


@pytest.mark.speed(20)
def test_a_demo_ride_of_the_coachs_workout_asks_and_says_why_no_level_moves(service, page, screenshots):
    train(service)
    page.goto("/")
    press(page.get_by_role("region", name="Today", exact=True), "Start")
    until_ridden(page, 65)
    service.api("POST", f"/api/rides/{page.url.split('/')[-1]}/finish", {})
    expect(page.get_by_role("group", name="How did it feel?")).to_be_in_viewport()
    expect(page.locator(".feel")).to_contain_text("on demo devices and you have real activities")
    screenshots("feel-demo")


def test_days_are_moved_replaced_skipped_and_marked_ill(service, page, screenshots):
    train(service)
    points = "".join(f'<trkpt lat="{46 + n / 1000}" lon="7"><ele>{500 + 3 * n}</ele></trkpt>' for n in range(100))
    route = service.data.parent / "route.gpx"
    route.write_text(f"<gpx><trk><name>Long drag</name><trkseg>{points}</trkseg></trk></gpx>")
    service.run("import", route)
    service.api("PUT", "/api/plan", {"event": str(after(40)), "minutes": [45] * 7})
    page.goto("/#/plan")
    dialog = page.get_by_role("dialog").last
    plan_day(page, 1).click()
    dialog.get_by_role("button", name=re.compile("Replace|Add a workout")).click()
    dialog.get_by_role("searchbox").fill("five threes")
    dialog.get_by_role("button", name="Five threes").click()
    expect(plan_day(page, 1)).to_contain_text("Five threes")

    plan_day(page, 1).click()
    screenshots("plan-day")
    press(dialog, "Move or swap")
    dialog.get_by_label("To").select_option(str(after(3)))
    press(dialog, "Move")
    expect(plan_day(page, 3)).to_contain_text("Five threes")
    expect(plan_day(page, 1)).not_to_contain_text("Skipped")
    changes = page.get_by_role("region", name="What changed")
    expect(changes).to_contain_text(f"You moved Five threes from {after(1):%a %-d %b} to {after(3):%a %-d %b}")
    plan_day(page, 3).click()
    press(dialog, "Skip")
    expect(plan_day(page, 3)).to_contain_text("Skipped")

    plan_day(page, 3).click()
    press(dialog, "Add a workout or route")
    dialog.get_by_role("button", name="Long drag").click()
    expect(plan_day(page, 3)).to_contain_text(re.compile(r"Long drag.*load \d+"))

    press(page, "Ill or away")
    dialog.get_by_label("Last day").fill(str(after(4)))
    press(dialog, "Save")
    expect(changes).to_contain_text(f"You marked {after(0):%a %-d %b} to {after(4):%a %-d %b} as ill")
    expect(changes).to_contain_text(re.compile(r"Off ill until .* in place of \d workouts"))
    screenshots("plan")
    press(page, "Calendar feed")
    address = dialog.get_by_role("textbox").input_value()
    assert f"DTSTART;VALUE=DATE:{after(40):%Y%m%d}" in page.request.get(address).text()


def test_an_ftp_is_offered_with_its_effort_and_taken(service, page):
    service.api("PATCH", "/api/athletes/1", {"ftp_w": 200, "day": "2020-01-01"})
    power = "<Extensions><TPX><Watts>240</Watts></TPX></Extensions>"
    points = "".join(
        f"<Trackpoint><Time>{after(-2)}T12:{second // 60:02}:{second % 60:02}Z</Time>{power}</Trackpoint>"
        for second in range(1260)
    )
    ride = service.data.parent / "climb.tcx"
    ride.write_text(
        '<TrainingCenterDatabase><Activities><Activity Sport="Biking">'
        f"<Lap><Track>{points}</Track></Lap></Activity></Activities></TrainingCenterDatabase>"
    )
    service.run("import", ride)
    page.goto("/")
    expect(page.get_by_text("You held 240 W for 20 minutes")).to_be_visible()
    press(page, "Use 228 W")
    expect(page.get_by_text("You held 240 W for 20 minutes")).to_be_hidden()
    assert service.api("GET", "/api/athletes/1")["ftp_w"] == 228


@pytest.mark.parametrize(
    ("area", "label", "answer", "expected"),
    [
        ("Cycling", "Your FTP", "", "Ramp test"),
        # 8:00 is 202.5 W, and 67% of 76% of that is 2:30.5 for 500 m.
        ("Rowing and ergs", "2,000 m", "8:00", "Stay around 2:30.5 /500 m"),
        ("Heart rate", "maximum heart rate", "190", "Stay around 139 bpm"),
    ],
)
def test_the_first_visit_sets_the_terms_of_the_first_workout(page, area, label, answer, expected):
    first_visit(page, area)
    page.get_by_label(label).fill(answer)
    press(page, "Get started")
    expect(page.get_by_role("region", name="Today", exact=True)).to_contain_text(expected)


def test_a_rowers_paces_are_marked_as_guesses_until_there_is_a_threshold(service, page, screenshots):
    service.api("PATCH", "/api/athletes/1", {"areas": ["ergs"]})
    page.goto("/#/workouts/rowing-four-500s")
    expect(page.get_by_role("dialog")).to_contain_text("a guess: they assume a threshold pace of 2:15.5")
    screenshots("workout-guess")
    service.api("PATCH", "/api/athletes/1", {"sport": "rowing", "ftp_w": 180})
    page.reload()
    expect(page.get_by_role("list", name="Steps")).to_be_visible()
    expect(page.get_by_role("dialog")).not_to_contain_text("a guess")

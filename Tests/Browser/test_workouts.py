import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import PHONE, settle, skip_to, until_ridden
from playwright.sync_api import expect

TEXT = "- 10m 50%\n\n3x\n- 10m 90%\n- 5m 55%"


def steps(page):
    return page.get_by_role("textbox", name="Steps")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_editor(service, page, text=TEXT):
    workout = service.api("POST", "/api/workouts", {"name": "Mine", "text": text})
    page.goto(f"/#/editor/{workout['id']}")
    expect(steps(page)).to_have_value(text)


def until_drawn(page):
    expect(page.locator(".workout-graph")).to_have_attribute("aria-busy", "false")
    settle(page)


def on_graph(page, share):
    """A point low in the block that is on when this share of the workout is done."""
    until_drawn(page)
    box = page.locator(".workout-canvas").bounding_box()
    return box["x"] + box["width"] * share / 1.04, box["y"] + box["height"] * 0.7


def on_handle(page, grip):
    handle = page.locator(f"[data-grip={grip}]")
    until_drawn(page)
    expect(handle).to_be_visible()
    box = handle.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, right, down):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + right, start[1] + down, steps=4)
    page.mouse.up()
    until_drawn(page)


def exported(page, title):
    press(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("link", name=f"Download {title}").click()
    page.keyboard.press("Escape")
    return Path(download.value.path()).read_text()


def test_the_library_is_searched_and_added_to(page, screenshots, tmp_path):
    page.goto("/#/workouts")
    expect(page.get_by_role("article")).to_have_count(30)
    (tmp_path / "<b>Mine.mrc").write_text("[COURSE DATA]\n0 100\n60 100\n[END COURSE DATA]\n")
    page.locator("input[type=file]").set_input_files(tmp_path / "<b>Mine.mrc")
    expect(page.get_by_role("article").first).to_contain_text("<b>MineThreshold1 h · load 100")
    screenshots("library")

    page.get_by_role("searchbox").fill("SWEET spot")
    expect(page.get_by_role("article")).to_have_count(2)
    press(page, "Sweet spot hour")
    expect(page.get_by_role("link", name="Edit a copy")).to_be_visible()
    screenshots("workout")
    page.keyboard.press("Escape")

    page.get_by_role("searchbox").fill("mine")
    expect(page.get_by_role("article")).to_have_count(1)
    press(page, "<b>Mine")
    press(page, "Delete")
    page.get_by_role("dialog", name="Delete this workout?").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No workout matches")).to_be_visible()


def test_a_zip_is_filtered_marked_and_deleted_by_folder(page, screenshots, tmp_path):
    with zipfile.ZipFile(tmp_path / "Winter.zip", "w") as archive:
        archive.writestr("Winter/Base/Long.txt", "- 2h 65%")
        archive.writestr("Winter/Build/Hard.txt", "- 10m 50%\n\n5x\n- 3m 113%\n- 3m 45%")
        archive.writestr("Winter/Build/Hour.txt", "- 1h 95%")
    page.goto("/#/workouts")
    page.locator("input[type=file]").set_input_files(tmp_path / "Winter.zip")
    names = page.locator(".workout-name")
    page.get_by_label("Folder").select_option("Winter")
    page.get_by_label("Order").select_option(label="Longest first")
    expect(names).to_have_text(["Long", "Hour", "Hard"])
    page.get_by_label("Zone").select_option(label="VO2 max")
    expect(names).to_have_text(["Hard"])
    press(page, "Favourite")
    expect(page.get_by_role("button", name="Favourite", exact=True)).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Zone").select_option(label="Any zone")
    press(page, "Favourites")
    expect(names).to_have_text(["Hard"])

    press(page, "All")
    page.get_by_label("Folder").select_option("Winter/Build")
    expect(names).to_have_text(["Hour", "Hard"])
    press(page, "Select")
    press(page, "Select all")
    expect(page.get_by_text("2 selected")).to_be_visible()
    screenshots("library-selection")
    press(page, "Delete")
    page.get_by_role("dialog", name="Delete 2 workouts?").get_by_role("button", name="Delete").click()
    page.get_by_label("Folder").select_option("Winter")
    expect(names).to_have_text(["Long"])


@pytest.mark.speed(20)
def test_a_workout_is_typed_exported_and_ridden(page, screenshots):
    page.goto("/#/editor")
    expect(steps(page)).to_be_visible()
    screenshots("editor-empty")
    steps(page).press_sequentially("2x\n- 40m 90\n- 30m 55%")
    expect(page.locator(".workout-problem")).to_contain_text('Line 2: "90" is not a target')
    screenshots("editor-mistake", full_page=True)
    steps(page).fill("2x\n- 40m 90%\n- 30m 55%")
    expect(page.locator(".workout-problem")).to_be_hidden()
    page.get_by_label("Name").fill("Typed & ridden")

    file = ElementTree.fromstring(exported(page, "ZWO"))
    assert file.findtext("name") == "Typed & ridden"
    intervals = {"Repeat": "2", "OnDuration": "2400", "OffDuration": "1800", "OnPower": "0.9", "OffPower": "0.55"}
    assert file.find("workout/IntervalsT").attrib == intervals
    press(page, "Ride")
    expect(page.locator(".ride-target b")).to_have_text("180")
    until_ridden(page, 20)
    skip_to(page, "110", "180", "110")
    press(page, "Skip")
    page.wait_for_url(re.compile("#/activities/"))


def test_a_workout_is_dragged_exported_and_ridden(page, screenshots):
    page.goto("/#/editor")
    press(page, "Steady")
    expect(page.locator("output").first).to_have_text("10m")
    press(page, "Intervals")
    expect(page.locator("output").first).to_have_text("3m")

    drag(page, on_graph(page, 0.1), 0, -40)
    expect(steps(page)).to_have_value(re.compile(r"^- 10m (9|10)\d%\n\n4x"))
    drag(page, on_handle(page, "length"), -150, 0)
    expect(steps(page)).to_have_value(re.compile(r"^- [45]m(30s)? \d+%"))
    screenshots("editor")
    text = steps(page).input_value()
    percent = int(re.search(r"(\d+)%", text)[1])

    assert exported(page, "Plain text") == f"Name: Workout\n\n{text}"
    press(page, "Ride")
    expect(page.locator(".ride-target b")).to_have_text(f"{2 * percent}")


def test_moves_and_buttons_are_undone_one_by_one(service, page):
    open_editor(service, page)
    warm_up, last_effort = on_graph(page, 0.1), on_graph(page, 0.8)
    drag(page, warm_up, last_effort[0] - warm_up[0], 0)
    moved = "3x\n- 10m 90%\n- 10m 50%\n- 5m 55%"
    expect(steps(page)).to_have_value(moved)
    for name in ("Harder", "Harder", "Shorter", "Move later"):
        press(page, name)
    expect(steps(page)).to_have_value("3x\n- 10m 90%\n- 5m 55%\n- 9m30s 52%")
    for _ in range(4):
        press(page, "Undo")
    expect(steps(page)).to_have_value(moved)
    page.keyboard.press("Control+z")
    expect(steps(page)).to_have_value(TEXT)
    press(page, "Redo")
    expect(steps(page)).to_have_value(moved)


def test_removing_a_repeats_last_step_removes_the_repeat(service, page):
    open_editor(service, page, "- 10m 50%\n\n3x\n- 10m 90%\n\n- 5m 40%")
    page.mouse.click(*on_graph(page, 0.5))
    press(page, "Remove")
    expect(steps(page)).to_have_value("- 10m 50%\n\n- 5m 40%")


def test_a_picture_that_is_behind_the_text_cannot_be_dragged(service, page):
    open_editor(service, page, "- 10m 50%")
    x, y = on_graph(page, 0.5)
    page.route("**/preview*", lambda unanswered: None)
    steps(page).fill("- 1h 90%\n- 10m 50%")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 40, steps=4)
    page.mouse.up()
    expect(steps(page)).to_have_value("- 1h 90%\n- 10m 50%")


def test_a_finger_drags_the_end_of_a_ramp(service, new_page):
    page = new_page(PHONE, has_touch=True)
    open_editor(service, page, "- Easy 10m ramp 100-150w 90rpm\n- 10m 80%")
    page.touchscreen.tap(*on_graph(page, 0.2))
    x, y = on_handle(page, "end")
    touch = page.context.new_cdp_session(page)
    for kind, points in (("touchStart", [y]), ("touchMove", [y - 20]), ("touchMove", [y - 40]), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": at} for at in points]})
    expect(steps(page)).to_have_value(re.compile(r"^- Easy 10m ramp 100-2\d\dw 90rpm\n- 10m 80%$"))


def test_unsaved_changes_survive_a_reload(service, page):
    open_editor(service, page)
    steps(page).fill("- 1h 60%")
    page.reload()
    expect(steps(page)).to_have_value("- 1h 60%")
    press(page, "Discard them")
    expect(steps(page)).to_have_value(TEXT)


def test_a_card_on_the_start_page_opens_its_workout(page, screenshots):
    page.goto("/")
    card = page.get_by_role("article").first
    name = card.get_attribute("aria-label")
    screenshots("start")
    card.click(position={"x": 40, "y": 30})
    expect(page.get_by_role("dialog", name=name)).to_contain_text("Intensity")


def test_a_link_opens_a_workout_in_the_library(service, page):
    workout = service.api("POST", "/api/workouts", {"name": "Linked", "text": "- 5m 60%"})
    page.goto(f"/#/workouts/{workout['id']}")
    expect(page.get_by_role("dialog", name="Linked")).to_be_visible()


def test_a_workouts_steps_are_shown_in_words_and_watts(service, page, screenshots):
    text = "- 10m ramp 50-75%\n\n3x\n- 60^ Halfway <!> 2m 110% 95-105rpm\n- 1m rest\n\n- 5m 135bpm\n- 4m Z4 HR"
    page.goto(f"/#/workouts/{service.api('POST', '/api/workouts', {'name': 'Words', 'text': text})['id']}")
    expect(page.locator(".workout-step")).to_have_text(
        [
            "10:00100 → 150 W 50 → 75% of FTP",
            "2:00220 W VO2 max · 110% of FTP · 95–105 rpm · “Halfway”",
            "1:00Rest",
            "5:00135 bpm",
            "4:00161 bpm 100% of threshold heart rate",
        ]
    )
    expect(page.locator(".workout-repeat > b")).to_have_text("3 ×")
    screenshots("workout-steps")


@pytest.mark.speed(20)
def test_a_workout_that_was_started_elsewhere_leads_the_start_page(service, page):
    ride = service.api("POST", "/api/rides", {"workout_id": "sweet-spot-hour"})["id"]
    page.goto(f"/#/ride/{ride}")
    until_ridden(page, 15)
    service.api("POST", f"/api/rides/{ride}/finish", {})
    expect(page.get_by_role("group", name="How did it feel?")).to_be_visible()
    page.goto("/")
    first = page.locator(".home-workouts article").first
    expect(first).to_have_accessible_name("Sweet spot hour")
    expect(first.locator(".badge")).to_have_text("Sweet spot")

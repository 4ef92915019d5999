"""The coach's pages: building drills, running them, and the results."""

import csv
import re

import pytest
from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start_on(page, board):
    page.get_by_role("dialog").get_by_role("combobox").select_option(board)
    press(page, "Start")


@pytest.mark.speed(5)
def test_a_built_drill_runs_on_the_demo_and_reaches_the_graphs(page, service, screenshots):
    page.goto("/#/reflex")
    expect(page.get_by_text("No drills yet")).to_be_visible()
    page.get_by_role("link", name="New drill").click()
    page.get_by_label("Interval (s)").fill("0.8")
    for colour in ("Red", "Blue", "White", "Orange", "Green"):
        press(page, colour)
    page.keyboard.press("4")
    page.keyboard.press("1")
    press(page, "Undo")
    press(page, "Step 2: Blue, 0.8 s")
    page.get_by_role("dialog").get_by_label("Interval (s)").fill("1.25")
    press(page, "Change")
    page.get_by_label("Name").fill("<b>One-two</b>")
    screenshots("reflex-editor")
    press(page, "Save")
    expect(page.get_by_role("heading", name="<b>One-two</b>")).to_be_visible()
    (saved,) = service.api("GET", "/api/reflex/drills")["drills"]
    steps = [(step["target"], step["interval_ms"]) for step in saved["steps"]]
    assert steps == [(0, 800), (2, 1250), (4, 800), (5, 800), (1, 800), (3, 800)]
    screenshots("reflex-drills")

    press(page, "Run")
    start_on(page, "demo:reflex")
    expect(page.get_by_text("Done", exact=True)).to_be_visible()
    press(page, "Results")
    expect(page.get_by_role("heading", name="Rider, 1 drill")).to_be_visible()
    expect(page.get_by_text("simulated boxer")).to_be_visible()
    chart = page.locator(".chart").first
    chart.locator("canvas").hover()
    shown = re.search(r"Median \(ms\)(\d+)", chart.locator(".legend").text_content())
    (result,) = service.api("GET", "/api/reflex/results?origin=demo")["results"]
    assert abs(int(shown[1]) - result["median_ms"]) <= 0.5

    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text().splitlines()))
    assert [(row["drill"], int(row["target"])) for row in rows] == [("<b>One-two</b>", target) for target, _ in steps]
    press(page, "Board")
    expect(page.get_by_text("No results yet")).to_be_visible()


@pytest.mark.speed(20)
def test_a_random_drill_for_a_queue_of_athletes(page, service, screenshots):
    service.api("POST", "/api/athletes", {"name": "Katie", "mass_kg": 60})
    page.goto("/#/reflex/edit")
    press(page, "Random")
    press(page, "Generate")
    expect(page.get_by_text("20 steps")).to_be_visible()
    press(page, "Save and run")
    page.get_by_role("switch", name="Katie").check()
    screenshots("reflex-start")
    start_on(page, "demo:reflex")
    steps = service.api("GET", "/api/reflex/drills")["drills"][0]["steps"]
    assert all(1000 <= step["interval_ms"] <= 2000 for step in steps)
    assert all(one["target"] != other["target"] for one, other in zip(steps, steps[1:]))

    expect(page.get_by_text("Done", exact=True)).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Next: Katie")).to_be_visible()
    screenshots("reflex-queue")
    for count, label in enumerate(["Next: Katie", "Again", "Again"], 1):
        with page.expect_response("**/session/turns/*"):
            press(page, label)
        while service.api("GET", "/api/reflex/session")["phase"] != "resting":
            page.wait_for_timeout(100)
        expect(page.get_by_text("Done", exact=True)).to_be_visible()
        assert len(service.api("GET", "/api/reflex/results?origin=demo&athlete_id=2")["results"]) == count
    press(page, "Results")
    expect(page.get_by_role("heading", name="Katie, 3 drills")).to_be_visible()
    expect(page.get_by_text("Weight (kg)")).to_be_visible()
    screenshots("reflex-results", full_page=True)
    page.get_by_role("button", name="Delete").first.click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("heading", name="Katie, 2 drills")).to_be_visible()
    press(page, "Compare")
    expect(page.get_by_role("row").filter(has_text="Katie")).to_contain_text("60.0 kg")
    expect(page.get_by_role("row")).to_have_count(3)
    screenshots("reflex-comparison")


def test_the_screen_board_takes_touches_and_keys_and_its_results_stay_apart(page, service, screenshots):
    steps = [{"target": target, "interval_ms": ms} for target, ms in [(2, 4000), (0, 4000), (1, 100), (3, 60_000)]]
    service.api("POST", "/api/reflex/drills", {"name": "Jabs", "steps": steps})
    page.goto("/#/reflex")
    press(page, "Run")
    start_on(page, "screen")
    lit = page.locator(".lit")
    expect(lit).to_contain_text("Blue")
    page.wait_for_timeout(150)  # A quicker punch counts as a guess.
    lit.click()
    expect(lit).to_contain_text("Red")
    page.keyboard.press("5")
    expect(lit).to_contain_text("Yellow")
    screenshots("reflex-screen")
    press(page, "Stop")
    expect(page.get_by_text("Stopped")).to_be_visible()
    expect(lit).to_have_count(0)
    responses = service.api("GET", "/api/reflex/session")["responses"]
    assert [response["outcome"] for response in responses] == ["hit", "wrong", "miss"]
    assert service.api("GET", "/api/reflex/results")["results"] == []
    press(page, "Results")
    expect(page.get_by_text("screen's delay")).to_be_visible()
    expect(page.get_by_text("3 of 4 steps")).to_be_visible()

"""Someone with only a heart rate strap, from their first visit to their results."""

import re

import pytest
from activities import stat
from garmin_fit_sdk import Decoder, Stream
from harness import first_visit, until_ridden
from playwright.sync_api import expect

CYCLING = re.compile(r"km/h|FTP|pedal|\d W\b|–\s*(W|rpm|kcal|bpm)", re.IGNORECASE)
#: Counts the bell's strokes, each of which has one partial of this pitch.
COUNT_STROKES = """
window.strokes = 0;
window.OscillatorNode = class extends OscillatorNode {
  constructor(context, options) {
    super(context, options);
    if (options.frequency === 740) window.strokes += 1;
  }
};
"""


def check(page, screenshots, name):
    expect(page.locator("body")).not_to_contain_text(CYCLING, use_inner_text=True)
    screenshots(name)


@pytest.fixture
def strap_only(service):
    service.api("PATCH", "/api/athletes/1", {"areas": ["heart_rate"], "threshold_heart_rate_bpm": 165})


@pytest.mark.speed(20)
def test_from_the_first_visit_to_the_results(service, page, screenshots):
    first_visit(page, "Heart rate")
    expect(page.locator("body")).not_to_contain_text(CYCLING, use_inner_text=True)
    page.get_by_role("button", name="Get started").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ready to train?")
    expect(page.locator(".heart-now b")).to_have_text(re.compile(r"^\d+$"))
    page.get_by_role("button", name="Your zones").click()
    page.get_by_label("Threshold (bpm)").fill("165")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("zones of a 40-year-old")).to_be_hidden()
    expect(page.locator(".heart-now b")).to_be_in_viewport()
    check(page, screenshots, "strap-start")

    page.get_by_label("Sport").select_option("Strength")
    page.get_by_role("button", name="Start session").click()
    until_ridden(page, 90)
    expect(page.get_by_role("region", name="Heart rate")).to_contain_text(re.compile(r"Z2 Endurance\d+bpm"))
    expect(page.locator(".strap-zones .present b")).not_to_have_text("0:00")
    check(page, screenshots, "strap-session")
    page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Finish and save").click()

    summary = page.get_by_role("region", name="Summary")
    for figure in ("Average heart rate", "Load", "Calories"):
        expect(summary.locator(".large")).to_contain_text(figure)
    expect(page.locator(".zone-bars")).to_contain_text("Endurance")
    check(page, screenshots, "strap-results")
    export = service.data / "session.fit"
    service.run("export", "last", export)
    assert '"sport":"strength"' in service.run("inspect", export, "--json")
    saved, (messages, _) = service.api("GET", "/api/activities/last"), Decoder(Stream.from_file(export)).read()
    for summed in (messages["session_mesgs"], messages["lap_mesgs"]):
        assert summed[0]["total_calories"] == pytest.approx(saved["energy_kcal"], abs=0.6)
    assert messages["session_mesgs"][0]["training_stress_score"] == pytest.approx(saved["load"], abs=0.1)

    page.get_by_role("link", name="Train", exact=True).click()
    form = stat(page.get_by_role("region", name="Today"), "Form").inner_text()
    page.get_by_role("link", name="Progress").click()
    expect(page.get_by_text("Demo sessions count here")).to_be_visible()
    expect(stat(page.get_by_role("region", name="What has changed"), "Form")).to_have_text(form)


def test_a_workout_in_heart_rate(strap_only, page, screenshots):
    page.goto("/")
    page.get_by_role("article", name="Four fours by heart rate").get_by_role("button", name="Start").click()
    until_ridden(page, 1)
    for band in ("112–137", "155–173"):
        page.get_by_role("button", name="Skip").click()
        expect(page.locator(".ride-target b")).to_have_text(band)
    verdict, bpm = page.evaluate("['.ride-verdict', '.ride-value b'].map((at) => document.querySelector(at).innerText)")
    assert verdict == ("▲ Push" if int(bpm) < 155 else "On target")
    check(page, screenshots, "strap-workout")


@pytest.mark.speed(3)
def test_the_round_timer_rings(strap_only, page, screenshots):
    page.add_init_script(COUNT_STROKES)
    page.goto("/")
    page.get_by_role("button", name="Round timer").click()
    page.get_by_label("Rounds").fill("3")
    page.get_by_label("Each round").select_option("10:00")
    page.get_by_label("Rest between").select_option("3:00")
    page.get_by_role("dialog").get_by_role("button", name="Start").click()
    timer = page.get_by_role("region", name="Round")
    expect(timer).to_have_attribute("data-phase", "round", timeout=40_000)
    page.evaluate("window.strokes = 0")
    page.get_by_role("button", name="Skip").click()
    expect(timer).to_contain_text("RestRound 2 of 3 is next")
    page.get_by_role("button", name="Skip").click()
    expect(timer).to_contain_text("Round 2of 3")
    assert page.evaluate("window.strokes") == 3 + 1
    check(page, screenshots, "strap-rounds")
    until_ridden(page, int(page.locator(".ride-trace").get_attribute("data-seconds")) + 2)
    page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Finish and save").click()
    expect(page.locator(".intervals .work u")).to_have_text(["Round 1", "Round 2"])
    check(page, screenshots, "strap-rounds-result")


@pytest.mark.speed(20)
def test_a_morning_reading(strap_only, service, page, screenshots):
    page.goto("/#/morning")
    page.get_by_role("button", name="Take a reading").click()
    expect(page.get_by_role("heading", name="Today")).to_be_visible(timeout=60_000)
    expect(page.locator(".morning-figures")).to_have_text(re.compile(r"Resting heart rate[678]\d bpm.*\d+ ms"))
    check(page, screenshots, "morning")
    assert service.api("GET", "/api/activities")["activities"] == []
    assert "resting_heart_rate_bpm" not in service.api("GET", "/api/athletes/1")

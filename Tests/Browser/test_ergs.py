"""A Concept2 owner's whole job: choosing a piece, doing it, and reading the result."""

import re

import pytest
from activities import stat
from harness import PHONE, assert_ride_fits
from playwright.sync_api import expect

TENTHS = r"\d+:\d\d\.\d"
CYCLISTS_WORDS = r"km/h|FTP|\d km\b|own pace|[Tt]rainer\b"
#: Keeps all that each part of the screen has said, since a fast piece passes quicker than a test can look.
WATCH = """
window.seen = {};
new MutationObserver(() => {
  for (const part of ["body", ".erg-pace", ".erg-progress", ".ride-figures", ".erg-race", ".erg-curve"]) {
    const text = document.querySelector(part)?.innerText.replace(/\\s+/g, " ");
    if (text && !(window.seen[part] ??= []).includes(text)) window.seen[part].push(text);
  }
}).observe(document, { subtree: true, childList: true });
"""


def first_visit(page):
    page.goto("/#/history")
    page.evaluate("localStorage.removeItem('skips-welcome'); location.hash = '#/'")
    page.get_by_role("button", name="Rowing and ergs").click()
    page.get_by_role("button", name="Get started").click()
    expect(page.get_by_role("heading", name="Choose a piece")).to_be_visible()


def set_target(page, minutes, seconds):
    page.get_by_label("Target pace").select_option("other")
    page.get_by_role("dialog").get_by_label("Minutes").fill(minutes)
    page.get_by_role("dialog").get_by_label("Seconds").fill(seconds)
    page.get_by_role("button", name="Set", exact=True).click()
    expect(page.get_by_role("combobox", name="Target pace")).to_have_value("own")


def choose(page, *names):
    for name in names:
        page.get_by_role("region", name="Pieces").get_by_role("button", name=re.compile(f"^{name}")).click()
    expect(page.locator(".ride.on-erg")).to_be_attached()
    page.evaluate(WATCH)


def summary(page):
    found = page.get_by_role("region", name="Summary")
    expect(found).to_be_visible(timeout=150_000)
    return found


def seen(page, part):
    return "\n".join(page.evaluate("(part) => window.seen[part] ?? []", part))


def misplaced(page, words):
    """Each use of a cyclist's words or of these, with what led up to it."""
    return set(re.findall(f".{{0,40}}(?:{CYCLISTS_WORDS}|{words})", seen(page, "body")))


def seconds(text):
    minutes, rest = text.split(":")
    return int(minutes) * 60 + float(rest)


@pytest.mark.speed(15)
def test_a_2k_from_the_first_visit_to_the_bests(page, screenshots):
    first_visit(page)
    set_target(page, "1", "30")
    page.get_by_label("Race").select_option("boat")
    screenshots("erg-start", full_page=True)
    choose(page, "2,000 m")
    result = summary(page)
    assert re.search(r"Pace /500m On target Target 1:30.0 1:\d\d \d\d spm", seen(page, ".erg-pace"))
    assert re.search(r"To go of 2,000 m [\d,]+ ?m", seen(page, ".erg-progress"))
    tiles = rf"Average pace {TENTHS} Projected {TENTHS} Time \d:\d\d Last split {TENTHS} Each stroke \d+\.\d"
    assert re.search(tiles, seen(page, ".ride-figures"))
    assert re.search(r"Force curve Drag \d+", seen(page, ".erg-curve"))
    assert re.search(r"You Pace boat (\d+ m ahead|\d+ m behind|Level)", seen(page, ".erg-race"))

    expect(stat(result, "Distance")).to_have_text("2,000 m")
    time = stat(result, "Time").inner_text()
    expect(result.locator(".answer")).to_have_text(f"2,000 m in {time}.")
    pace = stat(result, "Pace").inner_text().removesuffix(" /500m")
    assert seconds(pace) == pytest.approx(seconds(time) / 4, abs=0.1)
    splits = page.locator(".erg-splits tr:has(button) td:nth-child(2)").all_inner_texts()
    assert len(splits) >= 4 and sum(map(seconds, splits)) == pytest.approx(seconds(time), abs=0.01)
    expect(page.get_by_role("img", name="Pace /500m over time")).to_be_visible()
    expect(page.get_by_role("img", name="Stroke rate over time")).to_be_visible()
    screenshots("erg-result", full_page=True)

    page.get_by_role("link", name="Bests").click()
    expect(stat(page, "Best 2,000 m")).to_have_text(time)
    expect(stat(page, "This season")).to_have_text("2,000 m")
    screenshots("erg-bests", full_page=True)
    page.get_by_role("link", name="History").click()
    expect(page.locator(".activity-row")).to_contain_text(f"2,000 m · {time}")
    page.get_by_role("link", name="Progress").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Progress")
    page.get_by_role("link", name="Row", exact=True).click()
    expect(page.locator(".erg-piece", has_text="2,000 m")).to_contain_text(time)
    assert not misplaced(page, "[Pp]edal")


@pytest.mark.speed(20)
def test_four_thousands_from_the_first_visit_to_the_result(page, screenshots):
    """A pace that nobody rows, and rests shorter than the classic's, keep it to half a minute."""
    first_visit(page)
    expect(page.locator(".erg-piece", has_text="4 × 1,000 m")).to_contain_text("3:00 rest")
    set_target(page, "1", "05")
    page.get_by_role("button", name="Intervals").click()
    page.get_by_role("button", name="Another…").click()
    dialog = page.get_by_role("dialog")
    for label, value in {"How many": "4", "Metres": "1000", "Rest, minutes": "0", "Rest, seconds": "30"}.items():
        dialog.get_by_label(label).fill(value)
    dialog.get_by_role("button", name="Start").click()
    choose(page)
    result = summary(page)
    assert re.search(r"Rest 0:\d\d", seen(page, ".erg-pace"))
    assert re.search(rf"Interval \d of 4 done 1,000 m {TENTHS}", seen(page, ".erg-progress"))

    expect(result.locator(".answer")).to_have_text(re.compile(rf"4 × 1,000 m at {TENTHS} /500m"))
    expect(stat(result, "Work distance")).to_have_text("4,000 m")
    expect(page.locator(".erg-splits tr:has(button) td:nth-child(3)")).to_have_text(["1,000"] * 4)
    expect(page.locator(".erg-splits tr:has(.rest) td:nth-child(2)")).to_have_text(["0:30"] * 3)
    work_bpm = page.locator(".erg-splits tr:has(.total) td:nth-child(6)").inner_text()
    expect(stat(result, "Heart rate")).to_have_text(f"{work_bpm} bpm")
    screenshots("erg-intervals", full_page=True)
    assert not misplaced(page, "[Pp]edal")


@pytest.mark.speed(20)
def test_a_skierg_has_its_own_words_and_bests_and_no_page_speaks_of_cycling(page, screenshots):
    page.set_viewport_size(PHONE)
    first_visit(page)
    expect(page.locator(".erg-piece", has_text="2,000 m")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Target pace")).to_contain_text(re.compile(rf"≈ {TENTHS} · 2k pace"))
    choose(page, "SkiErg", "Distance", "100 m")
    expect(summary(page).locator(".new-bests")).to_contain_text("100 m")
    expect(page.locator(".activity-heading")).to_contain_text("SkiErg")
    page.get_by_role("link", name="Ski", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ready to ski?")
    expect(stat(page, "Lifetime")).to_have_text("100 m")

    pages = {"progress": "Progress", "history": "History", "plan": "Plan", "athletes": "Athletes"}
    for address, title in {**pages, "transfer": "Import and export", "workouts": "Workouts"}.items():
        page.evaluate(f"location.hash = '#/{address}'")
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
    page.get_by_role("button", name="Rowing: four 500s").click()
    expect(page.get_by_role("list", name="Steps")).to_contain_text("2:06 /500m")
    screenshots("erg-workout")
    page.get_by_role("link", name="Edit a copy").click()
    expect(page.get_by_role("button", name="No target")).to_be_visible()
    assert not misplaced(page, r"[Pp]edal|\b[Rr]id(?:e|es|ing)\b")


@pytest.mark.speed(15)
def test_a_bikeerg_counts_in_its_own_terms_and_races_its_best(page):
    first_visit(page)
    choose(page, "BikeErg", "Distance", "1,000 m")
    result = summary(page)
    assert re.search(r"Pace /1000m \d:\d\d \d+ rpm", seen(page, ".erg-pace"))
    expect(stat(result, "Distance")).to_have_text("1,000 m")
    expect(stat(result, "Pace")).to_have_text(f"{stat(result, 'Time').inner_text()} /1000m")
    expect(stat(result, "Cadence")).to_contain_text("rpm")
    assert not misplaced(page, "spm|[Ss]troke|/ ?500 ?m")

    page.get_by_role("link", name="Ride", exact=True).click()
    page.get_by_label("Target pace").select_option("-5")
    choose(page, "Distance", "1,000 m")
    expect(summary(page).locator(".new-bests")).to_contain_text(re.compile(r"Personal best.* s faster"))
    expect(summary(page)).to_contain_text(re.compile(r"Last time, on .*: 1,000 m in"))
    assert re.search(r"\d m ahead", seen(page, ".erg-race"))


@pytest.mark.speed(10)
def test_intervals_of_ones_own_need_no_syntax_and_fit_every_screen(page, screenshots):
    first_visit(page)
    page.get_by_label("Race").select_option("boat")
    page.get_by_role("button", name="Intervals").click()
    page.get_by_role("button", name="Another…").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("How many").fill("3")
    dialog.get_by_role("button", name="Time").click()
    dialog.get_by_label("Minutes", exact=True).fill("0")
    dialog.get_by_label("Seconds", exact=True).fill("10")
    dialog.get_by_role("button", name="Start").click()
    expect(dialog.get_by_role("alert")).to_contain_text("20 seconds")
    dialog.get_by_label("Minutes", exact=True).fill("90")
    screenshots("erg-own")
    dialog.get_by_role("button", name="Start").click()
    expect(page.locator(".erg-progress")).to_contain_text("Interval 1 of 3")
    expect(page.locator(".erg-curve")).to_contain_text("Force curve")
    screenshots("erg-live")
    assert_ride_fits(page)
    page.keyboard.press("h")
    page.get_by_role("button", name="Intervals").click()
    expect(page.locator(".erg-piece").first).to_have_text("3 × 1:30:102:00 rest")

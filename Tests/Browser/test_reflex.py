"""The coach's pages: the gym, drills, a class, and progress."""

import contextlib
import csv
import random
import re
import sqlite3
import time

import pytest
from harness import PHONE, PHONE_ON_ITS_SIDE, TABLET, TV, settle
from playwright.sync_api import expect

LONG_NAME = "Dev Konstantinopoulou-Smythe"
NAMES = ["Ana", "Bo", "Cy", LONG_NAME, "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou <b>"]
DAY_S = 86_400


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits(page, selector):
    box, size = page.locator(selector).bounding_box(), page.viewport_size
    return box["x"] + box["width"] <= size["width"] and box["y"] + box["height"] <= size["height"]


def assert_nothing_is_cut_off(page):
    """At each size, no text ends in dots or is hidden in part, and each select has room for its longest choice."""
    find = """() => {
      const pen = document.createElement("canvas").getContext("2d");
      const suspects = document.querySelectorAll(":is(main, dialog) :is(select, .truncate, .reflex-name > *)");
      return [...suspects].filter((each) => {
        if (!each.options) return each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight * 1.2;
        const { fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(each);
        pen.font = `${fontSize} ${fontFamily}`;
        const room = each.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        return each.clientWidth > 0 && [...each.options].some(({ text }) => pen.measureText(text).width > room + 1);
      }).map((each) => each.textContent);
    }"""
    before = page.viewport_size
    for size in (PHONE, PHONE_ON_ITS_SIDE, TV):
        page.set_viewport_size(size)
        settle(page)
        cut = page.evaluate(find)
        assert not cut, (size, cut)
    page.set_viewport_size(before)


def assert_within_reach(page, name):
    """At each size, the button can be tapped without scrolling."""
    is_on_top = """(button) => {
      const { x, width, top, bottom } = button.getBoundingClientRect();
      return [top + 2, bottom - 2].every((y) => button.contains(document.elementFromPoint(x + width / 2, y)));
    }"""
    before = page.viewport_size
    for size in (PHONE, PHONE_ON_ITS_SIDE, {"width": 667, "height": 375}, {"width": 360, "height": 640}, TABLET):
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0); document.querySelector('dialog')?.scrollTo(0, 0)")
        settle(page)
        assert page.get_by_role("button", name=name, exact=True).evaluate(is_on_top), size
    page.set_viewport_size(before)


@pytest.mark.speed(25)
def test_twelve_boxers_are_weighed_and_take_a_class_on_a_phone(page, new_page, service, screenshots, errors):
    service.api("POST", "/api/reflex/drills", {"name": "Quick", "plan": {"kind": "chase", "count": 8}})
    service.api("PATCH", "/api/athletes/1", {"areas": ["boxing"]})
    page.set_viewport_size(PHONE)
    page.goto("/")
    for equipment in ("Board: ", "Targets", "Straps and devices"):
        expect(page.get_by_role("main").get_by_role("button", name=equipment).first).to_be_visible()
    press(page, "Add boxers")
    page.get_by_label("Names").fill("\n".join(f"{number}. {name}" for number, name in enumerate(NAMES, 1)))
    page.get_by_label("Group").fill("Juniors")
    press(page, "Add")
    page.get_by_role("link", name="Weigh-in").click()
    page.get_by_label("Ana's weight").focus()
    for number in range(12):
        page.keyboard.type(f"{55 + number},5\n")
    expect(page.get_by_text("12 of 12 weighed")).to_be_visible()
    screenshots("reflex-weigh-in")
    expect(page.get_by_role("group", name="Athlete").get_by_role("button")).to_have_text(["RRider", "+12"])
    weights = [boxer["today_mass_kg"] for boxer in service.api("GET", "/api/reflex/boxers")["boxers"]]
    assert weights == [55.5 + number for number in range(12)]

    tv = new_page(TV)
    tv.goto("/#/reflex-tv")
    expect(tv.get_by_text("Waiting for a class")).to_be_visible()
    press(page, "Start class")
    page.get_by_label("Drill").select_option(label="Quick")
    page.get_by_label("Board").first.select_option("demo:reflex")
    page.get_by_role("dialog").get_by_role("button", name="Jo").click()
    screenshots("reflex-start")
    assert_nothing_is_cut_off(page)
    assert_within_reach(page, "Start")
    press(page, "Start")
    press(page, "Skip Cy")
    press(page, "Add a boxer")
    press(page, "Add")
    expect(page.get_by_text("0 of 12 done")).to_be_visible()
    expect(tv.locator(".reflex-call h2")).to_have_text(re.compile(r"^Ana\d+ bpm$"))
    assert_within_reach(page, "Go: Ana")
    press(page, "Go: Ana")
    expect(page.get_by_text("11 of 12 done")).to_be_visible(timeout=90_000)

    turns = service.api("GET", "/api/reflex/session")["turns"]
    service.kill()
    service.start()
    page.reload()
    press(page, "Start Cy")
    expect(page.get_by_text("12 of 12 done")).to_be_visible()
    screenshots("reflex-class")
    restored = service.api("GET", "/api/reflex/session")["turns"]
    assert [turn["score"] for turn in restored if turn["name"] != "Cy"] == [t["score"] for t in turns if "score" in t]
    ranked = [turn["name"] for turn in sorted(restored, key=lambda turn: turn["mark"]["value"])]
    expect(tv.get_by_role("listitem").locator(".reflex-name")).to_have_text(ranked)
    expect(page.locator(".reflex-queue a > b")).to_have_text(ranked)
    expect(tv.locator(".reflex-call > small")).to_have_text(re.compile(r"^Score · place \d+$"))
    for screen in (page, tv):
        assert_nothing_is_cut_off(screen)
    expect(tv.locator("li:last-child")).to_be_in_viewport(ratio=1)
    errors[:] = [error for error in errors if "net::ERR_" not in error]

    press(page, "Close")
    press(page, "Cancel")
    assert service.api("GET", "/api/reflex/session")["turns"]
    press(page, "Close")
    press(page, "Close class")
    expect(tv.get_by_text("Waiting for a class")).to_be_visible()
    screenshots("reflex-today")
    ana = f"athlete_id={turns[0]['athlete_id']}"
    (result,) = service.api("GET", f"/api/reflex/results?origin=demo&{ana}")["results"]
    assert 40 < result["rounds"][0]["heart_rate_bpm"] < 200
    while service.api("GET", "/api/rides")["running"]:
        page.wait_for_timeout(100)
    assert [activity["sport"] for activity in service.api("GET", f"/api/activities?{ana}")["activities"]] == ["boxing"]
    press(page, "Ranking")
    expect(page.locator(".reflex-queue > a")).to_have_count(12)
    assert_nothing_is_cut_off(page)
    screenshots("reflex-ranking")

    # The group is remembered, so its next class takes three taps from the start page.
    page.goto("/#/")
    for label in ("Start class", "Start", "Go: Ana"):
        press(page, label)
    expect(tv.get_by_role("heading", name="Juniors · Quick")).to_be_visible()
    expect(tv.locator("li.done").first).to_be_visible()
    assert len(service.api("GET", "/api/reflex/session")["turns"]) == 12
    press(page, "12 other athletes")
    expect(page.get_by_role("main")).to_contain_text("Kit")
    expect(page.get_by_role("main")).not_to_contain_text("FTP")


def test_drills_are_built_and_the_screen_board_takes_touches_keys_and_false_starts(page, service, screenshots):
    page.goto("/#/reflex/drills")
    press(page, "Targets")
    press(page, "Boxing names")
    screenshots("reflex-targets")
    assert_nothing_is_cut_off(page)
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("link", name="New drill").click()
    page.get_by_label("Kind").select_option("combinations")
    page.get_by_label("Longest wait (s)").fill("3.5")
    for name in ("Left head", "Right body"):
        press(page, name)
    screenshots("reflex-rules")
    assert_nothing_is_cut_off(page)
    press(page, "Save")
    expect(page.get_by_text("Built in")).to_be_visible()
    screenshots("reflex-drills")
    (saved,) = service.api("GET", "/api/reflex/drills")["drills"]
    assert (saved["plan"]["max_wait_ms"], saved["plan"]["combinations"][-1]) == (3500, [0, 3])

    page.get_by_role("link", name="New drill").click()
    page.get_by_label("Kind").select_option("sequence")
    page.get_by_label("Interval (s)").fill("5")
    press(page, "Left body")
    for key in "125":
        page.keyboard.press(key)
    press(page, "Undo")
    press(page, "Step 2: Left head, 5 s")
    page.get_by_role("dialog").get_by_label("Interval (s)").fill("60")
    press(page, "Change")
    press(page, "Save and run")
    page.get_by_label("Board").first.select_option("screen")
    press(page, "Start")
    page.set_viewport_size(PHONE_ON_ITS_SIDE)
    expect(page.locator(".board")).to_be_visible()
    assert fits(page, ".board")
    press(page, "Fill the screen")
    press(page, "Go: Rider")
    lit, figure = page.locator(".lit"), page.locator(".reflex-call > b")
    expect(lit).to_contain_text("Left body")
    page.wait_for_timeout(150)  # A quicker punch counts as a guess.
    lit.click()
    expect(lit).to_contain_text("Left head")
    page.keyboard.press("5")
    expect(figure).to_have_text("Wrong")
    page.wait_for_timeout(300)  # A quicker punch counts as the follow-through.
    page.keyboard.press("5")
    expect(figure).to_have_text("False start")
    assert fits(page, ".board") and page.locator(".board").bounding_box()["height"] > 350
    screenshots("reflex-screen")
    press(page, "Stop")
    expect(figure).to_have_text("Stopped")
    (result,) = service.api("GET", "/api/reflex/results?origin=screen")["results"]
    assert (result["steps"], result["hits"], result["false_starts"]) == (2, 1, 1)
    assert service.api("GET", "/api/reflex/results")["results"] == []


@pytest.mark.speed(10)
def test_stop_is_within_reach_on_any_screen(page, service):
    roster = service.api("POST", "/api/reflex/boxers", {"names": f"{LONG_NAME},Eli"})
    ids = [boxer["athlete_id"] for boxer in roster["boxers"]]
    plan = {"kind": "rounds", "rounds": 20, "round_s": 2, "rest_s": 600}
    for device in ("demo:reflex", "screen"):
        service.api("POST", "/api/reflex/session", {"name": device, "plan": plan, "athlete_ids": ids, "device": device})
        page.goto("/#/reflex/session")
        expect(page.get_by_role("heading", name=device, exact=True)).to_be_visible()
        expect(page.get_by_text("Rest before round 2")).to_be_visible()
        assert_within_reach(page, "Stop")
        assert_nothing_is_cut_off(page)
        service.api("DELETE", "/api/reflex/session")


def test_the_video_that_keeps_a_tablet_awake_is_not_seen(page):
    page.add_init_script("delete Navigator.prototype.wakeLock")
    for address in ("reflex/session", "reflex-tv"):
        page.goto(f"/#/{address}")
        expect(page.locator("video")).to_have_css("position", "fixed")
        expect(page.locator("video")).to_have_css("opacity", "0.01")


def plant_half_a_year(service, athlete_id):
    """Weekly turns at two drills that are 150 ms apart. They gain 40 ms, and the left is 30 ms slower."""
    chance = random.Random(3)
    with contextlib.closing(sqlite3.connect(service.data / "watthouse.sqlite", timeout=60)) as database, database:
        for week in range(26):
            start = int(time.time()) - (25 - week) * 7 * DAY_S
            name, level, plan = [("Standard test", 470, "random"), ("Rounds", 320, "rounds")][week % 2]
            row = database.execute(
                "INSERT INTO drill_result (athlete_id, origin, started_at, name, planned_steps, plan, drill_key,"
                " is_complete) VALUES (?, 'real', ?, ?, 0, ?, ?, 1)",
                (athlete_id, start, name, f'{{"kind":"{plan}"}}', plan),
            )
            level += chance.gauss(-40 * week / 25, 6)
            for step in range(36):
                target, round_number = step % 6, step // 12 * (week % 2)
                ms = round(chance.gauss(level + 30 * (1 - target % 2) + 40 * (target == 4) + 15 * round_number, 30))
                values = (row.lastrowid, step, target, ms, round_number)
                database.execute("INSERT INTO drill_response VALUES (?, ?, ?, 0, ?, ?)", values)
            weight = (athlete_id, start // DAY_S, 64 - week / 10)
            database.execute("INSERT INTO measurement VALUES (?, ?, 'mass_kg', '', ?)", weight)


def test_a_boxers_report_tells_the_planted_gain_and_prints_on_one_page(page, service, screenshots):
    (boxer,) = service.api("POST", "/api/reflex/boxers", {"names": "Ana"})["boxers"]
    places = [(side, place) for place in ("head", "body", "hook") for side in ("left", "right")]
    service.api("PUT", "/api/reflex/targets", {"targets": [{"name": f"{s.title()} {p}", "side": s} for s, p in places]})
    plant_half_a_year(service, boxer["athlete_id"])
    page.goto("/#/reflex/boxers")
    press(page, "Edit Ana")
    page.get_by_label("Stance").select_option("southpaw")
    page.get_by_label("Notes").fill("Drops the <left> hand.")
    press(page, "Save")
    expect(page.get_by_text("Southpaw")).to_be_visible()
    screenshots("reflex-boxers")
    page.get_by_role("link", name="Ana").click()
    # Python's statistics.linear_regression finds the same in this sample.
    expect(page.locator(".answer")).to_have_text(re.compile(r"^38 ms faster than in [A-Z]"))
    for finding in (r"Left is \d\d ms slower", "Left hook is weakest", r"\d\d ms slower in round 3", "<left> hand"):
        expect(page.get_by_text(re.compile(finding))).to_be_visible()
    screenshots("reflex-progress", full_page=True)
    assert_nothing_is_cut_off(page)
    sheets = page.pdf(format="A4", margin={"top": "1cm", "bottom": "1cm"})
    assert len(re.findall(rb"/Type /Page\b", sheets)) == 1

    page.get_by_label("Drill").select_option(label="Rounds")
    expect(page.get_by_text("13 turns on 13 days")).to_be_visible()
    expect(page.locator(".print-only")).to_contain_text("Rounds · All time to ")
    page.get_by_text("Latest turns").click()
    page.get_by_role("button", name="Delete").first.click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("12 turns on 12 days")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Results as CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text().splitlines()))
    assert len(rows) == 25 and (rows[0]["drill"], rows[0]["hits"]) == ("Standard test", "36")

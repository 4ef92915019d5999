import re

import pytest
from harness import PHONE, assert_ride_fits, skip_to, until_ridden
from playwright.sync_api import expect

WORKOUT = """<workout_file><name>Over &amp; &lt;b&gt;under</name><workout>
<Warmup Duration="3600" PowerLow="0.5" PowerHigh="0.7"><textevent timeoffset="0" message="Easy &lt;i&gt;now"/></Warmup>
<IntervalsT Repeat="2" OnDuration="3600" OffDuration="3600" OnPower="1.1" OffPower="0.6" Cadence="95"/>
<Cooldown Duration="30" PowerLow="0.4" PowerHigh="0.5"/>
</workout></workout_file>"""
NAME = "Over & <b>under"


def start(service, page, text=None):
    """Starts a workout, or with no text a free ride, and shows it."""
    choice = {"workout_id": service.api("POST", "/api/workouts", {"name": "Test", "text": text})["id"]} if text else {}
    ride = service.api("POST", "/api/rides", choice)["id"]
    page.goto(f"/#/ride/{ride}")
    expect(page.locator(".ride")).to_have_attribute("data-state", "riding")
    return ride


def dial(page, name):
    return page.get_by_role("group", name=name).locator("b")


def seconds_drawn(page):
    return int(page.locator(".ride-trace").get_attribute("data-seconds"))


@pytest.mark.speed(10)
def test_first_visit_to_download_with_a_drop_out(service, page, new_page, screenshots, tmp_path):
    page.goto("/")
    expect(page.get_by_text("Connected")).to_have_count(2)
    screenshots("first-visit")
    page.get_by_role("button", name="Set FTP").click()
    page.get_by_label("FTP (W)").fill("250")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".home-status .stat").first).to_have_text("FTP250 W")

    (tmp_path / "over.zwo").write_text(WORKOUT)
    page.locator("input[type=file]").set_input_files(tmp_path / "over.zwo")
    page.get_by_role("article", name=NAME).get_by_role("button", name="Ride").click()
    expect(page.get_by_role("heading", name=NAME)).to_be_visible()
    until_ridden(page, 20)
    skip_to(page, "275")

    other = new_page(PHONE)
    other.goto("/#/devices")
    trainer = other.get_by_role("article").filter(has_text="Smart trainer").first
    trainer.get_by_role("button", name="Drop out").click()
    expect(page.locator(".ride-faults")).to_contain_text("Lost")
    expect(page.locator(".ride-value b")).to_have_text("–")
    screenshots("ride-lost")
    trainer.get_by_role("button", name="Bring back").click()
    expect(trainer).to_contain_text("Under control")
    expect(page.locator(".ride-faults")).to_be_hidden()
    expect(page.locator(".ride-verdict")).to_have_text("On target")

    skip_to(page, "150", "275", "150")
    page.get_by_role("button", name="Skip").click()
    page.wait_for_url(re.compile("#/activities/"))
    with page.expect_download() as download:
        page.get_by_role("link", name="FIT").first.click()
    assert download.value.suggested_filename.endswith(".fit")
    assert download.value.path().read_bytes()[8:12] == b".FIT"


@pytest.mark.speed(20)
def test_a_reload_and_a_second_screen_show_the_whole_ride(service, page, new_page, screenshots):
    ride = start(service, page, "- 3m ramp 50%-75%\n\n3x\n- 2m 115% 95rpm\n- 1m 55%\n\n- 3m 88%\n- 2m 50%")
    until_ridden(page, 220)
    screenshots("ride")
    page.keyboard.press("Space")
    expect(page.locator(".ride-message")).to_have_text("Paused")
    other = new_page(PHONE)
    other.goto("/")
    other.get_by_role("link", name="Back to the ride").click()
    page.reload()
    # A pause lets the second that is under way end, so the count is taken last.
    expect(page.locator(".ride-message")).to_have_text("Paused")
    ridden = len(service.api("GET", f"/api/rides/{ride}")["samples"])
    assert ridden >= 220
    for screen in (page, other):
        expect(screen.locator(".ride-trace")).to_have_attribute("data-seconds", str(ridden))
    other.get_by_role("button", name="Resume").click()
    expect(page.locator(".ride")).to_have_attribute("data-state", "riding")


def test_every_control_has_a_key(service, page, screenshots):
    start(service, page, "- 10m 100%\n- 5m 50% 90-100rpm\n- 5m 75%")
    expect(page.locator(".ride-message")).to_have_text("Next: 5:00 at 100 W, 90–100 rpm")
    press = page.keyboard.press
    press("ArrowUp")
    expect(dial(page, "Intensity")).to_have_text("101%")
    expect(page.locator(".ride-target b")).to_have_text("202")
    page.get_by_role("button", name="Intensity: less").click()
    expect(dial(page, "Intensity")).to_have_text("100%")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^9:\d\d"))
    press("e")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"10:\d\d"))
    press("n")
    expect(page.locator(".ride-clock")).to_contain_text("Step 2 of 3")
    press("r")
    expect(page.locator(".ride-clock")).to_contain_text("Rest · 1 to go")

    # A dial that is set beforehand keeps its value. The others start from the present effort.
    ride = page.url.rsplit("/", 1)[1]
    for mode, preset, key, name, value in [
        ("Resistance", {"action": "resistance", "percent": 25}, "+", "Resistance", "30%"),
        ("Heart rate hold", {"action": "ceiling", "power_w": 200}, "[", "At most", "195 W"),
        ("Slope", {"action": "grade", "percent": 0}, "]", "Slope", "0.5%"),
    ]:
        service.api("POST", f"/api/rides/{ride}/commands", preset)
        press("m")
        page.get_by_role("dialog").get_by_role("button", name=mode).click()
        expect(dial(page, name)).to_be_visible()
        press(key)
        expect(dial(page, name)).to_have_text(value)
    gear = int(dial(page, "Gear").inner_text())
    press("ArrowDown")
    expect(dial(page, "Gear")).to_have_text(str(gear - 1))

    press("4")
    page.get_by_role("button", name="Average power").click()
    expect(page.locator(".ride-figure").nth(3)).to_contain_text("Average power")
    press("o")
    page.get_by_role("switch", name="Carry on").click()
    screenshots("ride-options")
    press("Escape")
    press("v")
    expect(page.locator(".strip")).to_contain_text("Rest · 1 to go")
    screenshots("strip")
    press("v")
    # The strip has tiles too.
    expect(page.locator(".ride .ride-figure").nth(3)).to_contain_text("Average power")
    press("f")
    expect(page.get_by_role("dialog")).to_be_visible()
    press("Enter")
    page.wait_for_url(re.compile("#/activities/"))

    page.goto("/#/")
    page.get_by_role("button", name="Free ride").click()
    page.get_by_role("button", name="Options").click()
    expect(page.get_by_role("switch", name="Carry on")).to_be_checked()


def test_nothing_scrolls_and_targets_are_big(service, page, screenshots):
    ride = start(service, page, "- 10m 100%\n- 5m 50%")
    service.api("POST", f"/api/rides/{ride}/commands", {"action": "mode", "mode": "heart_rate"})
    expect(dial(page, "Hold")).to_be_visible()
    screenshots("ride-two-dials")
    assert_ride_fits(page)


@pytest.mark.speed(5)
def test_an_open_screen_resumes_after_a_kill(service, page, errors):
    start(service, page, "- 30m 70%")
    until_ridden(page, 10)
    service.kill()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    before = seconds_drawn(page)
    service.start()
    page.get_by_role("button", name="Resume").click()
    until_ridden(page, before + 5)
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    errors[:] = [error for error in errors if "net::ERR_" not in error]


def test_beeps_count_down_and_steps_are_spoken(service, page):
    page.add_init_script("""
        window.heard = [];
        OscillatorNode.prototype.start = function () { heard.push(this.frequency.value); };
        OscillatorNode.prototype.stop = () => {};
        speechSynthesis.speak = (words) => words.text && heard.push(words.text);""")
    service.api("PATCH", "/api/options", {"athletes": {"1": {"speech": "true"}}})
    start(service, page, "- 1h 50%\n- 6s 60%\n- 90s 100%")
    page.locator(".ride-power").click()
    page.get_by_role("button", name="Skip").click()
    page.wait_for_function("() => heard.filter((sound) => typeof sound === 'string').length === 2")
    assert page.evaluate("heard")[-6:] == [
        "6 seconds at 120 watts",
        *(880, 880, 880, 1320),
        "1 minute 30 seconds at 200 watts",
    ]


def test_the_screen_stays_awake_without_the_wake_lock_api(service, page):
    page.add_init_script("delete Navigator.prototype.wakeLock")
    start(service, page)
    page.locator(".ride-power").click()
    page.wait_for_function("() => document.querySelector('video')?.currentTime > 0")
    state = "(video) => [video.paused, video.muted, video.srcObject.getTracks().map((track) => track.kind).sort()]"
    assert page.locator("video").evaluate(state) == [False, False, ["audio", "video"]]


@pytest.mark.speed(10)
def test_a_free_ride_makes_way_for_the_next(service, page, screenshots):
    first = start(service, page)
    until_ridden(page, 30)
    page.get_by_role("button", name="Lap").click()
    expect(page.locator(".ride-clock")).to_contain_text("Lap 2")
    screenshots("ride-free")
    page.keyboard.press("h")
    expect(page.get_by_text("Running now")).to_be_visible()
    screenshots("home-running")
    page.get_by_role("button", name="Free ride").click()
    page.get_by_role("button", name="Finish and start").click()
    expect(page.locator(".ride")).to_be_visible()
    assert first not in page.url
    assert first in [activity["id"] for activity in service.api("GET", "/api/activities")["activities"]]


@pytest.mark.speed(10)
def test_a_rower_is_guided_by_pace(service, page, screenshots):
    service.api("POST", "/api/devices/use", {"device": "demo:trainer", "in_use": False})
    service.api("POST", "/api/devices/use", {"device": "demo:rower", "in_use": True})
    start(service, page, "2x\n- 2km 1:30/500m Pace\n- 2m 40%")
    expect(page.locator(".erg-pace")).to_contain_text("Target 1:30.0")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"1,[0-8]\d\d"))
    expect(page.locator(".ride-action.mode")).to_be_hidden()
    expect(page.locator(".ride-faults")).to_be_hidden()
    page.keyboard.press("v")
    expect(page.locator(".strip .erg-pace .ride-value b")).to_have_text(re.compile(r"\d:\d\d"))
    screenshots("strip-rowing")


@pytest.mark.speed(40)
def test_a_ramp_test_ends_with_its_result(service, page):
    ramp = next(each for each in service.api("GET", "/api/workouts")["workouts"] if each.get("ramp_test"))
    ride = service.api("POST", "/api/rides", {"workout_id": ramp["id"]})["id"]
    page.goto(f"/#/ride/{ride}")
    until_ridden(page, 600)
    page.keyboard.press("f")
    page.get_by_role("button", name="Finish and save").click()
    result = page.get_by_role("region", name="Test result")
    expect(result).to_contain_text(re.compile(r"FTP from this ramp test\d+ W"))
    expect(result).to_contain_text("A demo ride cannot change your FTP")


def test_two_athletes_ride_at_once(service, page, new_page, screenshots):
    page.goto("/#/history")
    expect(page.get_by_role("group", name="Athlete").get_by_role("button")).to_have_count(1)
    for name in ("Alexandra Longname", "Bo"):
        service.api("POST", "/api/athletes", {"name": name})
    first = start(service, page, "- 20m 60%")
    expect(page.get_by_role("heading", level=1)).to_have_text("Rider · Test")

    other = new_page(PHONE)
    other.goto("/")
    expect(other.get_by_role("button", name="Bo", exact=True)).to_be_in_viewport(ratio=1)
    other.get_by_role("button", name="Bo", exact=True).click()
    expect(other.get_by_text("Rider is riding")).to_be_visible()
    other.get_by_role("button", name="Free ride").click()
    expect(other.get_by_role("heading", level=1)).to_have_text("Bo · Free ride")
    expect(other.locator(".ride")).to_have_attribute("data-state", "riding")
    other.keyboard.press("Space")
    expect(other.locator(".ride")).to_have_attribute("data-state", "paused")
    rides = [service.api("GET", f"/api/rides/{ride}") for ride in (first, other.url.split("/")[-1])]
    assert [ride["status"]["state"] for ride in rides] == ["riding", "paused"]
    assert len({device["id"] for ride in rides for device in ride["devices"]}) == 4

    page.goto("/#/history")
    back = page.get_by_role("link", name="Back to the ride")
    expect(back).to_have_attribute("href", f"#/ride/{first}")
    screenshots("running-elsewhere")
    page.get_by_role("button", name="Alexandra Longname").click()
    expect(back).to_be_hidden()


def test_the_strip_keeps_its_buttons_in_a_small_window(service, page):
    start(service, page, "- 20m 60%")
    page.keyboard.press("v")
    for in_range in (True, False):
        service.api("POST", "/api/devices/range", {"device": "demo:heart-rate", "in_range": in_range})
        expect(page.locator(".strip .notice")).to_have_count(0 if in_range else 1)
        for width in (1000, 800, 600):
            page.set_viewport_size({"width": width, "height": 120})
            for part in (page.locator(".strip .ride-power"), page.get_by_role("button", name="Full view")):
                expect(part).to_be_in_viewport(ratio=1)
    page.keyboard.press("Space")
    page.get_by_role("button", name="Full view").click()
    expect(page.locator(".ride")).to_have_attribute("data-state", "paused")

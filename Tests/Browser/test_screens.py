"""A tablet or a phone as a screen: joining, the Home Screen, what is remembered, and the ways of iOS."""

import json
import re
import struct
from pathlib import Path

import pytest
from harness import PHONE, PHONE_ON_ITS_SIDE, TABLET, Service, open_page
from playwright.sync_api import expect

APP = Path(__file__).parents[2] / "Web/app"
#: What Safari on an iPad has, and Chromium lacks.
IPAD = "navigator.audioSession = {}; window.heard = []; speechSynthesis.speak = (words) => heard.push(words.text);"
BOXES = "(parts) => parts.map((part) => ({ is: part.className, ...part.getBoundingClientRect().toJSON() }))"


def until_sent(page):
    page.wait_for_function("() => localStorage.getItem('unsent-options') === '{}'")


def test_a_new_screen_joins_with_a_code_or_a_pasted_link(browser, errors, tmp_path):
    def enter(page, text):
        page.get_by_label("Code").fill(text)
        page.get_by_role("button", name="Join").click()

    with Service(tmp_path, host="0.0.0.0") as service:
        first, second = (open_page(browser, service.url, errors, size) for size in (TABLET, PHONE))
        first.goto("/?token=" + "0" * 32)
        expect(first.get_by_role("alert")).to_contain_text("its token has been replaced")
        enter(first, json.loads(service.run("link", "--json").splitlines()[0])["link"])
        first.get_by_role("button", name="Use another screen").click()
        code = first.locator(".join-code").inner_text()

        second.goto("/#/history")
        enter(second, "000000" if code != "000 000" else "000001")
        expect(second.get_by_role("alert")).to_have_text("The code is wrong: check it and try again.")
        enter(second, code)
        expect(second).to_have_title("History · Watthouse")
        for page in (first, second):
            page.context.close()
        errors[:] = [error for error in errors if not re.search("status of 40[13]", error)]


def test_the_home_screen_app_has_its_icons_and_leaves_downloads_to_safari(service, page, screenshots):
    page.add_init_script("navigator.standalone = true")
    page.goto("/#/transfer")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = {"/" + icon["src"]: icon["sizes"] for icon in json.loads(manifest["data"])["icons"]}
    assert "/" + page.locator("link[rel=apple-touch-icon]").get_attribute("href") in icons
    for address, size in icons.items():
        assert "{}x{}".format(*struct.unpack(">II", page.request.get(address).body()[16:24])) == size

    page.evaluate("addEventListener('click', (event) => (window.isHeld = event.defaultPrevented))")
    page.get_by_role("link", name="Back up").click()
    safari = page.get_by_role("link", name="Open in Safari")
    expect(safari).to_have_attribute("href", f"x-safari-{service.url}/api/backup")
    assert page.evaluate("isHeld")
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    screenshots("download-in-safari")


def test_options_move_to_the_service_and_outlast_the_browsers_storage(service, page, new_page):
    athlete = service.api("POST", "/api/athletes", {"name": "Åsa"})["id"]
    page.goto("/icon.svg")
    former = {"athlete": str(athlete), f"ride-options-{athlete}": '{"auto_pause":false}', "beeps": "false"}
    page.evaluate("(former) => Object.assign(localStorage, former)", former)
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.goto("/")
    until_sent(page)
    assert service.api("GET", "/api/options")["athletes"] == {
        "1": {"beeps": "false"},
        str(athlete): {"beeps": "false", "ride-options": '{"auto_pause":false}'},
    }

    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.get_by_role("button", name="Åsa")).to_have_attribute("aria-pressed", "true")
    other = new_page()
    other.goto("/")
    other.get_by_role("button", name="Åsa").click()
    page.get_by_role("button", name="Free ride").click()
    page.get_by_role("button", name="Options").click()
    for name in ("Countdown beeps", "Pause when I stop"):
        expect(page.get_by_role("switch", name=name)).not_to_be_checked()
    page.get_by_role("switch", name="Countdown beeps").check()
    other.evaluate("async () => { window.options = await import('/lib/options.js') }")
    other.wait_for_function("() => options.option('beeps') === true")


def test_an_option_that_is_set_while_the_service_is_away_reaches_it_later(service, page, errors):
    page.goto("/#/history")
    expect(page.get_by_role("heading", name="History")).to_be_visible()
    service.kill()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    page.evaluate("async () => (await import('/lib/options.js')).setOption('speech', true)")
    service.start()
    until_sent(page)
    assert service.api("GET", "/api/options")["athletes"] == {"1": {"speech": "true"}}
    errors[:] = [error for error in errors if "net::ERR_" not in error]


def test_an_ipad_speaks_after_a_reload_and_can_beep_in_silent_mode(service, new_page):
    service.api("PATCH", "/api/options", {"athletes": {"1": {"speech": "true"}}})
    page = new_page(has_touch=True)
    page.add_init_script(IPAD)
    # The messages stay until the test has seen them.
    page.add_init_script("const later = setTimeout; window.setTimeout = (run, ms) => later(run, ms > 3000 ? 9e5 : ms)")
    page.goto(f"/#/ride/{service.api('POST', '/api/rides', {})['id']}")
    expect(page.get_by_text("Tap the screen to hear the cues")).to_be_visible()
    expect(page.get_by_text("Silent mode mutes the beeps")).to_be_visible()
    page.get_by_role("button", name="Options").tap()
    assert page.evaluate("[heard, navigator.audioSession.type]") == [[""], "ambient"]
    page.get_by_role("switch", name="Beep in silent mode too").check()
    assert page.evaluate("[heard, navigator.audioSession.type]") == [[""], "playback"]


@pytest.mark.parametrize(
    ("size", "top", "side", "bottom"), [(PHONE, 59, 0, 34), (PHONE_ON_ITS_SIDE, 0, 59, 21), (TABLET, 24, 30, 20)]
)
def test_pages_keep_clear_of_the_notch(service, new_page, size, top, side, bottom):
    page = new_page(size)
    insets = {"top": top, "left": side, "right": side, "bottom": bottom}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    ride = service.api("POST", "/api/rides", {})["id"]
    for address, parts in {
        "workouts": ".page, .top-bar > *, .navigation > *",
        "reflex-tv": ".bare-page > * > *",
        f"strip/{ride}": ".strip > *",
        f"ride/{ride}": ".ride :is(.ride-panel, .ride-action)",
    }.items():
        page.goto(f"/#/{address}")
        shown = page.locator(f":is({parts}):visible")
        expect(shown.first).to_be_visible()
        expect(page.locator("main > [aria-busy]")).to_have_count(0)
        for box in shown.evaluate_all(BOXES):
            assert box["top"] >= top and side <= box["left"] and box["right"] <= size["width"] - side, (address, box)
            scrolls = box["is"] == "page" or size == TABLET and address == "workouts"
            assert scrolls or box["bottom"] <= size["height"] - bottom, (address, box)


def test_safari_gets_its_prefix_wherever_selecting_is_off():
    texts = {file.name: file.read_text() for file in APP.rglob("*.css")}
    counts = {name: (text.count(" user-select"), text.count("-webkit-user-select")) for name, text in texts.items()}
    assert any(plain for plain, _ in counts.values())
    assert {name: count for name, count in counts.items() if count[0] != count[1]} == {}

import re

import pytest
from direct_connect_stand_in import WiFiStrap
from harness import PHONE, Service, first_visit, open_page
from playwright.sync_api import expect


def card(page, kind):
    return page.get_by_role("article").filter(has=page.locator("small", has_text=kind)).first


def view_of(service, device):
    return next(each for each in service.api("GET", "/api/devices")["devices"] if each["id"] == device)


def test_connects_sets_up_and_forgets_a_sensor(service, page, screenshots):
    page.goto("/#/devices")
    expect(card(page, "Smart trainer")).to_contain_text(re.compile(r"\d+ W"))
    expect(card(page, "Heart rate").get_by_title("Battery")).to_have_text(re.compile(r"\d+%"))
    screenshots("devices")
    sensor = card(page, "Speed and cadence")
    sensor.get_by_role("button", name="Connect", exact=True).click()
    expect(sensor).to_contain_text("Connected")
    sensor.get_by_role("button", name="Settings").click()
    page.get_by_label("Tyre").select_option(label="700 × 32")
    page.get_by_label("Trainer curve").select_option(label="My own curve")
    page.get_by_label("Coefficients").fill("0 two")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("“two” is not a number")
    screenshots("device-settings")
    page.get_by_label("Coefficients").fill("0, 3,5; 0 0.01")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    settings = view_of(service, "demo:speed-cadence")["settings"]
    assert (settings["wheel_m"], settings["curve_coefficients"]) == (2.155, [0, 3.5, 0, 0.01])
    sensor.get_by_role("button", name=re.compile("Forget|Disconnect")).click()
    expect(sensor.get_by_role("button", name="Connect", exact=True)).to_be_visible()


@pytest.mark.speed(5)
def test_calibrates_a_meter_and_picks_a_source(service, page):
    page.goto("/#/devices")
    meter = card(page, "Power meter")
    meter.get_by_role("button", name="Connect", exact=True).click()
    meter.get_by_role("button", name="Calibrate").click()
    expect(meter.locator(".notice")).to_be_visible()
    page.get_by_label("Power from").select_option("demo:trainer")
    page.goto("/#/")
    page.get_by_role("button", name="Free ride").click()
    expect(page.locator(".ride")).to_have_attribute("data-state", "riding")
    status = service.api("GET", f"/api/rides/{page.url.split('/')[-1]}")["status"]
    assert status["sources"]["power"] == "demo:trainer"


def test_refuses_a_bad_key_and_keeps_a_good_one(service, page, errors):
    page.goto("/#/devices")
    page.get_by_role("button", name="Set ANT+ key").click()
    page.get_by_role("textbox", name="Key").fill("123")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("16 hexadecimal digits")
    assert "400" in errors.pop()
    page.get_by_role("textbox", name="Key").fill("01 02 03 04 05 06 07 08")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Change ANT+ key")).to_be_visible()


def test_diagnostics_shows_packets_beside_their_values(page, screenshots):
    page.goto("/#/diagnostics")
    packet = page.locator(".packet").filter(has_text="2a37").first
    expect(packet).to_be_visible()
    expect(page.locator(".packet").nth(7)).to_be_visible()
    page.get_by_role("switch", name="Freeze").click()
    beats = int(packet.locator("code").inner_text().split()[1], 16)
    expect(packet).to_contain_text(f"heart_rate_bpm {beats}")
    screenshots("diagnostics")


@pytest.fixture
def no_radio(browser, errors, tmp_path, monkeypatch):
    """A phone's page on a service that has real transports, and no Bluetooth."""
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/no-bus")
    with Service(tmp_path / "data", is_demo=False) as service:
        page = open_page(browser, service.url, errors, PHONE)
        yield page
        page.context.close()


def test_with_no_bluetooth_it_says_why_and_offers_demo_devices(no_radio):
    page = no_radio
    page.goto("/")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("^Bluetooth is not available.*D-Bus"))
    page.get_by_role("button", name="Try demo devices").click()
    expect(page.get_by_text("Connected", exact=True)).to_have_count(2)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_rower_who_tries_the_demo_gets_a_rower(no_radio):
    page = no_radio
    first_visit(page, "Rowing and ergs")
    page.get_by_label("Your name").fill("Åsa")
    page.get_by_role("button", name="Get started").click()
    page.get_by_role("button", name="Try demo devices").click()
    expect(page.locator(".home-devices h3")).to_have_text(["Demo heart rate", "PM5 Demo Row"])
    expect(page.get_by_text("To connect a PM5")).to_be_hidden()
    expect(page.get_by_role("button", name="Åsa")).to_be_visible()


def test_a_coach_with_no_bluetooth_is_offered_a_board_that_works(no_radio):
    page, dialog = no_radio, no_radio.get_by_role("dialog")
    first_visit(page, "Boxing")
    page.get_by_role("button", name="Get started").click()
    page.get_by_role("button", name="Board: On this screen").click()
    dialog.get_by_role("combobox").select_option(label="Bluetooth")
    expect(dialog.get_by_role("alert")).to_contain_text("D-Bus")
    dialog.get_by_role("combobox").select_option(label="Demo")
    dialog.get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Board: Demo")).to_be_visible()
    page.get_by_role("button", name="Try a drill").click()
    expect(dialog.get_by_role("combobox", name="Board")).to_have_value("demo:reflex")


def test_a_ride_with_nothing_to_ride_on_offers_demo_devices(no_radio):
    page = no_radio
    page.goto("/#/workouts")
    page.get_by_role("button", name="Ride", exact=True).first.click()
    expect(page.get_by_role("dialog")).to_contain_text("D-Bus")
    page.get_by_role("button", name="Use demo devices").click()
    expect(page.locator(".ride-value b")).to_have_text(re.compile(r"\d+"))
    expect(page.locator(".ride-trace")).not_to_have_attribute("data-seconds", "0")

    page.goto("/#/devices")
    demo = page.get_by_role("switch", name="Demo devices")
    demo.click()
    page.get_by_role("button", name="Cancel").click()
    expect(demo).to_be_checked()
    demo.click()
    page.get_by_role("button", name="Finish and switch").click()
    expect(page.get_by_text("No device is in use")).to_be_visible()
    expect(page.get_by_role("link", name="Back to the ride")).to_be_hidden()


def test_a_bridge_that_cannot_run_says_why_once(no_radio, errors):
    page = no_radio
    page.goto("/#/devices")
    bridge = page.get_by_role("switch", name="Bridge to other apps")
    for _ in range(2):
        with page.expect_response("**/api/bridge*"):
            bridge.click()
        expect(page.get_by_text("The bridge cannot run")).to_contain_text("D-Bus")
        expect(bridge).not_to_be_checked()
        assert "409" in errors.pop()
    expect(page.locator(".toast")).to_have_count(0)


def test_adds_a_wifi_device_by_its_address(no_radio, errors):
    page = no_radio
    with WiFiStrap(beats_per_minute=131) as strap:
        page.goto("/#/devices")
        page.get_by_role("button", name="Add by address").click()
        page.get_by_label("Address").fill(f" {strap.address} ")
        page.keyboard.press("Enter")
        expect(card(page, "Heart rate")).to_contain_text("131 bpm")
    expect(card(page, "Heart rate")).to_contain_text("Lost")

    page.get_by_role("button", name="Add by address").click()
    page.get_by_label("Address").fill("tcp:")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("is not tcp:HOST:PORT")
    expect(page.get_by_role("article")).to_have_count(1)
    assert "400" in errors.pop()


def test_the_keyboard_keeps_its_place(page):
    page.goto("/#/devices")
    card(page, "Power meter").get_by_role("button", name="Connect", exact=True).press("Enter")
    expect(card(page, "Power meter").get_by_role("button", name="Drop out")).to_be_focused()
    page.goto("/#/")
    page.get_by_role("button", name="Set FTP").press("Enter")
    page.keyboard.type("230\n")
    expect(page.locator(".home-status .stat").first).to_have_text("FTP230 W")
    expect(page.get_by_role("button", name="Set FTP")).to_be_focused()

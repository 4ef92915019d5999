import socket

from playwright.sync_api import expect

#: A gamepad for the page to find. `hold(5)` holds its right bumper, and `hold()` lets go.
GAMEPAD = """
const pad = { buttons: Array.from({ length: 16 }, () => ({ pressed: false })), axes: [0, 0] };
let wasRead = () => {};
navigator.getGamepads = () => (setTimeout(wasRead), [pad]);
window.hold = (held) => new Promise((done) => {
  pad.buttons.forEach((button, index) => (button.pressed = index === held));
  wasRead = done;
});
"""


def action(page, name):
    return page.get_by_role("article", name=name, exact=True)


def test_tries_a_controller_and_assigns_its_buttons(service, page, screenshots):
    page.goto("/#/devices")
    controller = page.get_by_role("article", name="Demo controller")
    controller.get_by_role("button", name="Connect", exact=True).click()
    expect(controller).to_contain_text("Connected")
    controller.get_by_role("link", name="Buttons").click()
    page.get_by_role("group", name="Simulated buttons").get_by_role("button", name="Steer left").click()
    expect(action(page, "Steer left")).to_have_attribute("aria-current", "true")
    screenshots("buttons")

    action(page, "Lap").get_by_role("button", name="Assign").click()
    expect(page.get_by_role("dialog")).to_contain_text("Press a button for “Lap”")
    service.api("POST", "/api/devices/press", {"device": "demo:controller", "button": "steer_right"})
    expect(action(page, "Lap")).to_contain_text("Steer right")
    action(page, "Lap").get_by_role("button", name="Remove Steer right").click()
    expect(action(page, "Lap")).not_to_contain_text("Steer right")
    page.get_by_role("button", name="Restore defaults").click()
    expect(action(page, "Steer right").get_by_role("button", name="Remove Steer right")).to_be_visible()


def test_a_gamepad_and_a_remote_work_a_ride(service, page):
    page.add_init_script(GAMEPAD)
    page.goto("/#/buttons")
    action(page, "Pause or resume").get_by_role("button", name="Assign").click()
    page.keyboard.press("Enter")
    expect(action(page, "Pause or resume")).to_contain_text("Enter")

    ride = service.api("POST", "/api/rides", {})["id"]
    with page.expect_response("**/api/buttons?*") as buttons:
        page.goto(f"/#/ride/{ride}")
    buttons.value.finished()
    expect(page.locator(".ride")).to_have_attribute("data-state", "riding")
    for held in (None, 5, 5, None, 5, None, 5, None):
        page.evaluate("(held) => hold(held)", held)
    page.keyboard.press("PageUp")
    page.keyboard.press("Enter")
    expect(page.locator(".ride")).to_have_attribute("data-state", "paused")
    assert service.api("GET", f"/api/rides/{ride}")["status"]["control"]["gear"] == 14


def test_a_controller_on_the_network_is_greeted_and_shifts(service, page):
    service.kill()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(20)
        service.arguments = ["--device", "demo:trainer", "--device", f"obc:127.0.0.1:{listener.getsockname()[1]}"]
        service.start()
        ride = service.api("POST", "/api/rides", {})["id"]
        with listener.accept()[0] as client:
            assert client.recv(64) == b"\x04\x01\x09watthouse\x011\x00"
            page.goto(f"/#/ride/{ride}")
            expect(page.locator(".ride")).to_have_attribute("data-state", "riding")
            # In one read: two presses of "shift up", the battery, and "pause".
            client.sendall(bytes.fromhex("010101 010100 010101 010100 025501 013301"))
            expect(page.locator(".ride")).to_have_attribute("data-state", "paused")
            live = service.api("GET", f"/api/rides/{ride}")
            assert live["status"]["control"]["gear"] == 14
            assert live["devices"][1]["battery_percent"] == 85


def test_a_locked_controller_says_so(service, page):
    service.api("POST", "/api/devices/use", {"device": "demo:zwift-click-locked", "in_use": True})
    page.goto("/#/devices")
    expect(page.get_by_role("article", name="Zwift Click Locked")).to_contain_text("Zwift has locked this Click")

"""Each athlete sees the menu, the start page and the words of what they train."""

from playwright.sync_api import expect


def menu(page):
    return page.get_by_role("navigation", name="Pages").get_by_role("link")


def test_an_athlete_adds_and_hides_areas(service, page, new_page, screenshots):
    service.api("PATCH", "/api/athletes/1", {"areas": ["cycling"]})
    page.goto("/")
    shared = ["Devices", "Athletes", "Import and export"]
    expect(menu(page).filter(has_text="Routes")).to_be_visible()
    expect(menu(page).filter(has_text="Reflex")).to_have_count(0)

    page.get_by_role("button", name="Add or hide an area").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("button", name="Cycling").click()
    dialog.get_by_role("button", name="Save").click()
    expect(dialog).to_contain_text("Choose at least one")
    dialog.get_by_role("button", name="Boxing").click()
    screenshots("areas")
    dialog.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ready to train?")
    expect(menu(page)).to_have_text(["Train", "Reflex", *shared])
    expect(page.locator("main")).not_to_contain_text("FTP")

    other = new_page()
    other.goto("/#/history")
    expect(other.get_by_role("heading", level=1)).to_have_text("History")
    expect(menu(other)).to_have_text(["Train", "Reflex", "History", *shared])

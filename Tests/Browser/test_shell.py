import json
import os
import re
import urllib.error
from pathlib import Path

import pytest
from harness import PHONE, TABLET, Service, open_page
from playwright.sync_api import expect

DOCUMENT = Path(__file__).parents[2] / "docs/openapi.json"


def test_the_openapi_document_is_that_of_the_routes(service):
    served = service.api("GET", "/api/openapi.json")
    if os.environ.get("WATTHOUSE_UPDATE_OPENAPI"):
        DOCUMENT.write_text(json.dumps(served, indent=1, ensure_ascii=False) + "\n")
    assert json.loads(DOCUMENT.read_text()) == served, "run this test with WATTHOUSE_UPDATE_OPENAPI=1"


def test_every_page_opens_from_the_navigation(page, screenshots):
    page.goto("/")
    links = page.get_by_role("navigation", name="Pages").get_by_role("link")
    expect(links).to_have_count(13)
    for link in links.all():
        link.focus()
        page.keyboard.press("Enter")
        expect(link).to_have_attribute("aria-current", "page")
        expect(page.locator("main > .page:not([aria-busy]) h1")).to_be_visible()
        screenshots("empty-" + link.inner_text().split()[0].lower())


def test_a_phone_finds_the_other_pages_under_more(new_page):
    page = new_page(PHONE)
    page.goto("/#/nowhere/%zz")
    expect(page.get_by_text("There is no such page.")).to_be_visible()
    page.get_by_role("button", name="More").click()
    page.get_by_role("dialog").get_by_role("link", name="Progress").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page).to_have_title("Progress · Watthouse")


def test_each_browser_keeps_its_own_athlete(service, page, new_page):
    service.api("POST", "/api/athletes", {"name": "<i>Åsa", "ftp_w": 180, "mass_kg": 60, "units": "imperial"})
    page.goto("/")
    page.get_by_role("button", name="<i>Åsa").click()
    page.reload()
    expect(page.locator(".home-status .stat")).to_have_text(["FTP180 W", "Weight132.3 lb"])
    other = new_page()
    other.goto("/")
    expect(other.locator(".home-status .stat")).to_have_text(["FTP–", "Weight–"])


def test_the_link_lets_a_tablet_in_and_survives_a_restart(browser, errors, tmp_path):
    with Service(tmp_path, host="0.0.0.0") as service:
        with pytest.raises(urllib.error.HTTPError, match="401"):
            service.api("GET", "/api/athletes")
        link = json.loads(service.run("link", "--json").splitlines()[0])["link"]
        token = re.fullmatch(rf"http://.+:{service.port}/\?token=([0-9a-f]{{32}})", link)[1]
        assert (tmp_path / "token").stat().st_mode & 0o077 == 0

        page = open_page(browser, service.url, errors, TABLET)
        page.goto(f"/?token={token}")
        assert token not in page.url
        page.get_by_role("button", name="Use another screen").click()
        expect(page.get_by_role("dialog")).to_contain_text(link)
        expect(page.get_by_role("img", name="QR code")).to_be_visible()

        service.kill()
        service.start()
        assert page.request.get("/api/athletes").status == 200
        service.run("link", "--new-token")
        service.kill()
        service.start()
        expect(page.get_by_role("heading", name="Join Watthouse")).to_be_visible()
        page.context.close()
        errors[:] = [error for error in errors if not re.search("net::ERR_|status of 401", error)]

import gzip
import io
import re
import zipfile

import pytest
from intervals_stand_in import KEY, StandIn
from playwright.sync_api import expect

ZWO = b'<workout_file><name>Steady</name><workout><SteadyState Duration="600" Power="1"/></workout></workout_file>'


@pytest.fixture(autouse=True)
def intervals(monkeypatch):
    """It is set up before the service, which so can reach nothing else."""
    with StandIn() as stand_in:
        monkeypatch.setenv("WATTHOUSE_INTERVALS_URL", stand_in.url)
        yield stand_in
        stand_in.shutdown()


def tcx(day):
    points = "".join(
        f"<Trackpoint><Time>2024-01-{day:02}T12:00:{second:02}Z</Time><TPX><Watts>200</Watts></TPX></Trackpoint>"
        for second in range(60)
    )
    activity = f'<Activity Sport="Biking"><Lap><Track>{points}</Track></Lap></Activity>'
    return f"<TrainingCenterDatabase><Activities>{activity}</Activities></TrainingCenterDatabase>".encode()


def strava_export():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("activities.csv", "ID,Date,Name,Type,File\n1,,<script>x</script>,Ride,activities/1.tcx.gz\n")
        archive.writestr("activities/1.tcx.gz", gzip.compress(tcx(1)))
        archive.writestr("activities/2.tcx", tcx(2))
        archive.writestr("activities/3.tcx", tcx(3)[:500])
    return content.getvalue()


def choose(page, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()])


def connect(page, key):
    page.get_by_label("API key").fill(key)
    page.get_by_role("button", name="Connect", exact=True).click()


def test_imports_an_export_once_and_names_the_bad_file(page, service, screenshots):
    page.goto("/#/transfer")
    expect(page.get_by_role("heading", name="Backup")).to_be_visible()
    screenshots("transfer", full_page=True)
    choose(page, {"export.zip": strava_export(), "steady.zwo": ZWO})
    expect(page.get_by_text("Added 2 activities, 1 workout.")).to_be_visible()
    expect(page.get_by_text("export.zip/activities/3.tcx, line 1: the file is cut short")).to_be_visible()
    screenshots("transfer-imported")

    choose(page, {"export.zip": strava_export()})
    expect(page.get_by_text("2 were already here.")).to_be_visible()
    assert len(service.run("history", "--json").splitlines()) == 2
    page.get_by_role("link", name="<script>x</script>").click()
    expect(page.get_by_role("heading", name="<script>x</script>")).to_be_visible()


def test_takes_a_file_that_is_dropped(page):
    page.goto("/#/transfer")
    drag = "(text) => { const data = new DataTransfer(); data.items.add(new File([text], 'a.zwo')); return data; }"
    page.locator(".drop-target").dispatch_event("drop", {"dataTransfer": page.evaluate_handle(drag, ZWO.decode())})
    expect(page.get_by_text("Added 1 workout.")).to_be_visible()


def test_restores_a_backup(page, service, errors):
    service.api("POST", "/api/imports", tcx(1))
    page.goto("/#/transfer")
    with page.expect_download() as download:
        page.get_by_role("link", name="Back up").click()
    assert re.fullmatch(r"watthouse-backup-[\d-]+\.sqlite", download.value.suggested_filename)
    service.api("POST", "/api/imports", tcx(2))

    page.get_by_role("button", name="Restore…").click()
    confirm = page.get_by_role("dialog").get_by_role("button", name="Restore")
    page.get_by_label("Backup file").set_input_files({"name": "a.zwo", "mimeType": "", "buffer": ZWO})
    confirm.click()
    expect(page.get_by_text("not a Watthouse backup")).to_be_visible()
    assert "400" in errors.pop()
    assert len(service.run("history", "--json").splitlines()) == 2

    page.get_by_label("Backup file").set_input_files(download.value.path())
    confirm.click()
    expect(page.get_by_text("The backup is restored.")).to_be_visible()
    (line,) = service.run("history", "--json").splitlines()
    assert "2024-01-01T12:00:00Z" in line


def test_rides_todays_planned_workout(page, errors, screenshots):
    page.goto("/#/transfer")
    connect(page, "wrong")
    expect(page.get_by_text("does not accept the key")).to_be_visible()
    assert "400" in errors.pop()
    connect(page, KEY)
    expect(page.get_by_text("Connected as Ann.")).to_be_visible()
    assert KEY not in page.content()

    page.goto("/#/")
    expect(page.get_by_role("heading", name="Sweet spot <b>")).to_be_visible()
    expect(page.get_by_role("button", name="Ride it")).to_have_count(1)
    screenshots("planned")
    page.get_by_role("button", name="Ride it").click()
    expect(page).to_have_url(re.compile("#/ride/"))


def test_a_ride_whose_answer_is_lost_arrives_once(page, service, intervals, screenshots):
    service.api("PUT", "/api/intervals", {"key": KEY})
    service.api("POST", "/api/imports", tcx(1))
    service.kill()
    service.mark_rides_as_real()
    intervals.loses_answers = True
    service.start()
    page.goto("/#/transfer")
    expect(page.get_by_text("Watthouse keeps trying.")).to_be_visible()
    screenshots("transfer-waiting", full_page=True)

    intervals.loses_answers = False
    page.get_by_role("button", name="Try again now").click()
    expect(page.locator(".stat", has_text="Uploaded")).to_contain_text("1")
    assert intervals.files == [service.api("GET", "/api/activities/last/export/fit")]
    assert intervals.duplicates == 1


def test_an_athletes_key_and_captures_go_with_the_athlete(service):
    def files():
        return sorted(path.name for pattern in ("*.key", "captures/*") for path in service.data.glob(pattern))

    def leave_files(name):
        athlete = service.api("POST", "/api/athletes", {"name": name})["id"]
        service.api("PUT", f"/api/intervals?athlete_id={athlete}", {"key": KEY})
        service.run("ride", "--athlete", name, "--device", "demo:trainer", "--speed", "max", "--seconds", 20)
        return athlete

    leave_files("Ann")
    anns = files()
    bo = leave_files("Bo")
    assert (len(anns), len(files())) == (2, 4)
    service.api("DELETE", f"/api/athletes/{bo}?with_activities=true")
    assert files() == anns

import gzip
import io
import json
import re
import zipfile

import pytest
from activity_files import tcx
from playwright.sync_api import expect

ZWO = b'<workout_file><name>Steady</name><workout><SteadyState Duration="600" Power="1"/></workout></workout_file>'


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


STRAVA_LIST = r"""Aktivitäts-ID,Aktivitätsdatum,Name der Aktivität,Aktivitätsart,Aktivitätsbeschreibung,Zeit,Dateiname
101,"01.01.2024, 12:00:00",Zur Arbeit,E-Bike-Radfahrt,"Der \"kurze\" Weg, bei Regen",60,activities/101.tcx.gz
102,"02.01.2024, 12:00:00",Spaziergang am Fluss,Spaziergang,,5,activities/102.gpx
103,"03.01.2024, 18:00:00",Beine,Gewichtstraining,,2700,
"""
PHONE_TRACK = b"""<gpx><trk><trkseg><trkpt lat="46" lon="10"><time>2024-01-02T12:00:00Z</time></trkpt>
<trkpt lat="46.00005" lon="10"><time>2024-01-02T12:00:05Z</time></trkpt></trkseg></trk></gpx>"""


@pytest.fixture
def unzipped(tmp_path):
    files = {
        "activities.csv": STRAVA_LIST.encode(),
        "activities/101.tcx.gz": gzip.compress(tcx(1)),
        "activities/102.gpx": PHONE_TRACK,
        "bikes.csv": b"Name,Marke\nGelb,Keine\n",
        "comments.csv": b"",
        "media/a.jpg": b"\xff\xd8\xff",
        ".DS_Store": b"\0",
    }
    for name, content in files.items():
        path = tmp_path / "export_7" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return tmp_path / "export_7"


def drop(page, paths):
    """Drags real files and folders onto the page, as a file manager does."""
    box = page.locator(".drop-target").bounding_box()
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 30, "y": box["y"] + 30, "data": data})


def choose_folder(page, folder):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(folder)


@pytest.mark.parametrize("way", ["dropped folder", "chosen folder", "loose files", "list and then files"])
def test_an_unzipped_strava_export_keeps_names_sports_and_descriptions(page, service, unzipped, screenshots, way):
    page.goto("/#/transfer")
    expect(page.get_by_role("heading", name="Backup")).to_be_visible()
    activities = sorted((unzipped / "activities").iterdir())
    if way == "list and then files":
        drop(page, [unzipped / "activities.csv"])
        expect(page.get_by_text("Added 1 activity. The list describes 2 files")).to_be_visible()
        drop(page, activities)
        expect(page.get_by_text("Added 2 activities.")).to_be_visible()
    elif way == "loose files":
        drop(page, [*activities, unzipped / "bikes.csv", unzipped / "activities.csv"])
        expect(page.get_by_text("Added 3 activities. Skipped 1 unrelated file.")).to_be_visible()
    else:
        drop(page, [unzipped]) if way == "dropped folder" else choose_folder(page, unzipped)
        expect(page.get_by_text("Added 3 activities. Skipped 3 unrelated files.")).to_be_visible()
        screenshots("transfer-unzipped")
    history = [json.loads(line) for line in service.run("history", "--json").splitlines()]
    assert sorted((one["name"], one["sport"], one.get("notes")) for one in history) == [
        ("Beine", "strength", None),
        ("Spaziergang am Fluss", "walking", None),
        ("Zur Arbeit", "e_biking", 'Der "kurze" Weg, bei Regen'),
    ]


def test_an_export_comes_back_unzipped_with_what_was_entered(page, service, tmp_path):
    activity = service.api("POST", "/api/imports", tcx(1))["items"][0]["id"]
    service.api("PATCH", f"/api/activities/{activity}", {"name": "Hills", "notes": "Windy", "perceived_effort": 7})
    service.api("PATCH", "/api/athletes/1", {"ftp_w": 251})
    page.goto("/#/transfer")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export all").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "mine")
    other = service.api("POST", "/api/athletes", {"name": "Bo"})["id"]
    service.api("DELETE", "/api/athletes/1?with_activities=true")

    page.reload()
    expect(page.get_by_text("Activities for Bo")).to_be_visible()
    drop(page, [tmp_path / "mine"])
    expect(page.get_by_text("Added 1 activity, 1 dated value")).to_be_visible()
    (back,) = service.api("GET", f"/api/activities?athlete_id={other}")["activities"]
    assert [back[key] for key in ("name", "notes", "perceived_effort", "ftp_w")] == ["Hills", "Windy", 7, 251]

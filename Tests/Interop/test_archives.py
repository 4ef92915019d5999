"""Archives pass both ways between the product and Python's zipfile."""

import csv
import gzip
import io
import subprocess
import zipfile

import pytest

ZWO = '<workout_file><name>{}</name><workout><SteadyState Duration="60" Power="1"/></workout></workout_file>'
POINT = "<Trackpoint><Time>2024-01-01T12:00:0{}Z</Time><Cadence>90</Cadence></Trackpoint>"
TCX = f"""<TrainingCenterDatabase><Activities><Activity Sport="Biking"><Lap><Track>{POINT.format(0)}{POINT.format(1)}
</Track></Lap><Notes>=1+1</Notes></Activity></Activities></TrainingCenterDatabase>"""


def test_imports_stored_deflated_and_zip64_entries(run, tmp_path, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.comment = b"A comment"
        archive.writestr("stored.zwo", ZWO.format("Stored"))
        archive.writestr("é/packed.zwo", ZWO.format("Packed"), zipfile.ZIP_DEFLATED)
    assert b"PK\x06\x06" in (tmp_path / "in.zip").read_bytes()
    last = run("import in.zip")
    assert (last["file"], last["name"], last["is_new"]) == ("in.zip/é/packed.zwo", "Packed", True)


def test_exports_an_archive_in_which_a_name_is_no_formula(run, tmp_path):
    original = gzip.compress(TCX.encode())
    (tmp_path / "ride.tcx.gz").write_bytes(original)
    run("import ride.tcx.gz")
    run("export all out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        (row,) = csv.DictReader(io.StringIO(archive.read("activities.csv").decode()))
        assert row["Activity Name"] == "'=1+1"
        assert archive.read(row["Filename"]) == original


def test_no_command_writes_over_its_own_source(run, tmp_path):
    (tmp_path / "ride.tcx").write_text(TCX)
    run("import ride.tcx")
    for line in ("convert ride.tcx ./ride.tcx", "backup data/watthouse.sqlite"):
        with pytest.raises(subprocess.CalledProcessError, match="exit status 2"):
            run(line)
    assert (tmp_path / "ride.tcx").read_text() == TCX

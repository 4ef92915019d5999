"""Maps and routes that are imported with their terrain."""

import contextlib
import os
import sqlite3
import subprocess

import pytest

FILES = {
    "village.osm": b"""<osm><node id="1" lat="46.5" lon="6.5"/><node id="2" lat="46.501" lon="6.5"/>
        <node id="3" lat="46.502" lon="6.5"/><way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="road"/></way>
        <way id="2"><nd ref="2"/><nd ref="3"/><tag k="highway" v="road"/></way></osm>""",
    "lane.gpx": b'<gpx><rte><rtept lat="46.5" lon="6.5"/><rtept lat="46.51" lon="6.5"/></rte></gpx>',
    "far.gpx": b'<gpx><rte><rtept lat="43.5" lon="7.5"/><rtept lat="43.51" lon="7.5"/></rte></gpx>',
    "N46E006.hgt": b"\x01" * 2 * 1201 * 1201,
    "N46E007.hgt": b"\x01" * 100,
}


@pytest.fixture
def run_import(tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
    binary = os.path.abspath(os.environ.get("WATTHOUSE", ".build/debug/watthouse"))

    def run(*arguments):
        command = [binary, "import", *arguments, "--data", "data"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120, check=False)

    return run


def test_those_that_the_terrain_covers_get_hills(run_import, tmp_path):
    assert run_import("village.osm").returncode == 0
    result = run_import("far.gpx", "village.osm", "lane.gpx", "--terrain", "N46E006.hgt")
    assert result.returncode == 1
    assert "far.gpx got no hills" in result.stderr and "use N43E007.hgt" in result.stderr
    assert "Added hills to village.osm" in result.stderr and "Added hills to lane.gpx" in result.stderr
    with contextlib.closing(sqlite3.connect(tmp_path / "data/watthouse.sqlite")) as database:
        assert database.execute("SELECT city_id FROM city_hills").fetchall() == [(1,)]
        routes = database.execute("SELECT listing FROM route WHERE id > 0 ORDER BY id").fetchall()
    assert ["257" in listing for (listing,) in routes] == [False, True]


def test_bad_terrain_stops_the_import_before_it_begins(run_import, tmp_path):
    result = run_import("village.osm", "--terrain", "N46E007.hgt")
    assert result.returncode == 1 and "cut short" in result.stderr
    assert not (tmp_path / "data").exists()


def test_terrain_among_the_files_gets_a_hint(run_import):
    result = run_import("village.osm", "N46E006.hgt")
    assert result.returncode == 1 and "give it with --terrain" in result.stderr

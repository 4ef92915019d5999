"""The commands that list and mend what is stored."""

import json
import os
import subprocess
from pathlib import Path

import pytest

FIXTURES = sorted((Path(__file__).parents[1] / "Storage/StoreTests/Fixtures").glob("*.sqlite"))


@pytest.fixture
def watthouse(tmp_path):
    def run(*arguments, zone="UTC"):
        command = [os.environ.get("WATTHOUSE", ".build/debug/watthouse"), *arguments, "--json", "--data", tmp_path]
        result = subprocess.run(command, stdout=subprocess.PIPE, check=True, env=os.environ | {"TZ": zone}, timeout=120)
        return [json.loads(line) for line in result.stdout.splitlines()]

    return run


@pytest.mark.parametrize("backup", FIXTURES, ids=lambda path: path.stem)
def test_a_ride_that_an_earlier_version_left_interrupted_resumes(watthouse, backup):
    watthouse("restore", backup)
    summary = watthouse("ride", "--resume", "--speed", "max")[-1]
    assert (summary["name"], summary["state"], summary["moving_s"]) == ("Two steps", "finished", 120)


def test_a_ride_is_judged_by_the_ftp_of_its_local_day(watthouse):
    watthouse("restore", FIXTURES[0])
    watthouse("athletes", "set", "ada", "--ftp", "300", "--day", "2024-01-02")
    # It began at 12:00 UTC on the first, which was 01:00 on the second in a zone 13 hours ahead.
    rides = [watthouse("history", "--athlete", "Ada", zone=zone)[-1] for zone in ("UTC", "NZDT-13")]
    assert [(ride["day"], ride["ftp_w"]) for ride in rides] == [("2024-01-01", 250), ("2024-01-02", 300)]
    assert watthouse("history", "--athlete", "Rider") == []


@pytest.mark.parametrize("command", [["backup"], ["monitor", "--device", "demo:trainer", "--record"]])
def test_no_command_writes_over_a_file_of_the_data_folder(watthouse, tmp_path, tmp_path_factory, command):
    watthouse("restore", FIXTURES[0])
    before = watthouse("history")
    (link := tmp_path_factory.mktemp("elsewhere") / "link").symlink_to(tmp_path / "watthouse.sqlite")
    for path in (link, tmp_path / "watthouse.sqlite-wal"):
        with pytest.raises(subprocess.CalledProcessError) as raised:
            watthouse(*command, path)
        assert raised.value.returncode == 2
    assert watthouse("history") == before

"""Garmin's FIT SDK reads every kind of FIT file that the product writes, and gpsbabel its GPX and TCX."""

import csv
import io
import subprocess
from datetime import datetime, timedelta, timezone
from xml.etree import ElementTree

import pytest
from garmin_fit_sdk import Decoder, Encoder, Profile, Stream

NOON = datetime(2024, 1, 1, 12, tzinfo=timezone.utc)
WORKOUT = "- 1m ramp 40-60%\n\n2x\n- 30s 120% 100rpm\n- 30s 150w\n"
POINTS = "".join(f'<trkpt lat="{46 + n / 1000}" lon="-10.25"><ele>{800 + 5 * n}</ele></trkpt>' for n in range(6))
ROUTE = f"<gpx><trk><name>Col du Début</name><trkseg>{POINTS}</trkseg></trk></gpx>"
DEGREES = 180 / 2**31


@pytest.fixture(autouse=True)
def inputs(tmp_path):
    (tmp_path / "workout.txt").write_text(WORKOUT)
    (tmp_path / "route.gpx").write_text(ROUTE)


def read_fit(path):
    assert Decoder(Stream.from_file(str(path))).check_integrity()
    messages, errors = Decoder(Stream.from_file(str(path))).read()
    assert errors == []
    return messages


@pytest.mark.parametrize(
    ("flags", "sport"),
    [
        ("--device demo:trainer --workout workout.txt", ("cycling", "indoor_cycling")),
        ("--device demo:trainer --route route.gpx", ("cycling", "virtual_activity")),
        ("--device demo:rower --seconds 90", ("rowing", "indoor_rowing")),
    ],
)
def test_a_ride_has_the_same_values_in_fit_as_in_csv(run, tmp_path, flags, sport):
    summary = run(f"ride {flags} --device demo:heart-rate --ftp 200 --speed max")
    run("export last ride.fit")
    run("export last ride.csv")
    fit = read_fit(tmp_path / "ride.fit")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "ride.csv").read_text())))

    columns = {
        "power_w": ("power", 1, 0.5),
        "cadence_rpm": ("cadence", 1, 0.5),
        "heart_rate_bpm": ("heart_rate", 1, 0.5),
        "speed_mps": ("speed", 1, 0.001),
        "distance_m": ("distance", 1, 0.01),
        "altitude_m": ("altitude", 1, 0.1),
        "grade_percent": ("grade", 1, 0.01),
        "latitude_deg": ("position_lat", DEGREES, 2e-7),
        "longitude_deg": ("position_long", DEGREES, 2e-7),
    }
    assert len(rows) > 60
    for row, record in zip(rows, fit["record_mesgs"], strict=True):
        assert record["timestamp"] == datetime.fromisoformat(row["time"])
        for column, (field, unit, step) in columns.items():
            assert (field in record) == bool(row[column])
            if row[column]:
                assert record[field] * unit == pytest.approx(float(row[column]), abs=step * 1.01)
    beats = [round(time * 1000) for message in fit["hrv_mesgs"] for time in message["time"] if time is not None]
    assert beats == [int(beat) for row in rows for beat in row["rr_intervals_ms"].split("|") if beat]

    (session,) = fit["session_mesgs"]
    laps = fit["lap_mesgs"]
    assert (session["sport"], session["sub_sport"]) == sport
    assert ("position_lat" in fit["record_mesgs"][0]) == (sport[1] == "virtual_activity")
    assert session["avg_power"] == pytest.approx(summary["average_power_w"], abs=0.6)
    assert session["total_distance"] == pytest.approx(summary["distance_m"], abs=0.1)
    assert session["num_laps"] == len(laps) == int(rows[-1]["lap"])
    # On an erg, the time is the monitor's.
    seconds = summary.get("work_s", len(rows))
    assert sum(lap["total_timer_time"] for lap in laps) == pytest.approx(seconds)
    assert session["total_timer_time"] == seconds
    assert [device["product_name"] for device in fit["device_info_mesgs"]][0] == "Watthouse"
    assert len(fit["device_info_mesgs"]) == 3
    (activity,) = fit["activity_mesgs"]
    assert activity["local_timestamp"] + 631065600 - activity["timestamp"].timestamp() == 7200


def test_a_file_from_the_sdk_keeps_its_values(run, tmp_path):
    records = [
        {"timestamp": NOON + timedelta(seconds=n), "power": 100 + n, "heart_rate": 90 + n, "distance": 7.25 * n}
        for n in range(50)
    ]
    encoder = Encoder()
    encoder.on_mesg(Profile["mesg_num"]["FILE_ID"], {"type": "activity", "time_created": NOON})
    for record in records:
        encoder.on_mesg(Profile["mesg_num"]["RECORD"], record)
    (tmp_path / "in.fit").write_bytes(encoder.close())
    run("convert in.fit out.tcx.gz")
    run("convert out.tcx.gz out.fit")
    assert read_fit(tmp_path / "out.fit")["record_mesgs"] == records


def test_a_course(run, tmp_path):
    run("convert route.gpx route.fit")
    fit = read_fit(tmp_path / "route.fit")
    assert (fit["file_id_mesgs"][0]["type"], fit["course_mesgs"][0]["name"]) == ("course", "Col du Début")
    assert [record["altitude"] for record in fit["record_mesgs"]] == [800 + 5 * n for n in range(6)]
    assert fit["lap_mesgs"][0]["total_distance"] == pytest.approx(556, abs=0.5)


def test_a_workout(run, tmp_path):
    (tmp_path / "flat.txt").write_text("- 5m 50%\n- 30s 250w\n")
    run("convert flat.txt workout.fit")
    fit = read_fit(tmp_path / "workout.fit")
    assert fit["file_id_mesgs"][0]["type"] == "workout"
    keys = ("duration_time", "custom_target_value_low", "custom_target_value_high")
    assert [tuple(step[key] for key in keys) for step in fit["workout_step_mesgs"]] == [(300, 47, 53), (30, 1237, 1263)]


@pytest.mark.parametrize(("ending", "reader"), [("gpx", "gpx"), ("tcx", "gtrnctr")])
def test_gpsbabel_reads_a_ride(run, tmp_path, ending, reader):
    run("ride --device demo:trainer --device demo:heart-rate --route route.gpx --speed max")
    # A virtual ride's TCX has no positions, and gpsbabel reads no point without one. So its mark is taken off.
    run("export last virtual.gpx")
    (tmp_path / "real.gpx").write_text((tmp_path / "virtual.gpx").read_text().replace("VirtualRide", "cycling"))
    run("convert real.gpx ride.tcx" if ending == "tcx" else "export last ride.gpx")
    run("export last ride.csv")
    command = ["gpsbabel", "-t", "-i", reader, "-f", tmp_path / f"ride.{ending}", "-o", "unicsv", "-F", "-"]
    points = csv.DictReader(io.StringIO(subprocess.run(command, capture_output=True, text=True, check=True).stdout))
    rows = csv.DictReader(io.StringIO((tmp_path / "ride.csv").read_text()))
    for point, row in zip(points, rows, strict=True):
        assert float(point["Latitude"]) == pytest.approx(float(row["latitude_deg"]), abs=1e-6)
        assert float(point["Heartrate"] or 0) == pytest.approx(float(row["heart_rate_bpm"] or 0), abs=0.5)


def test_an_ergs_intervals_are_laps_in_every_format(run, tmp_path):
    (tmp_path / "piece.txt").write_text("Sport: rowing\n\n- 250m 1:55/500m\n- 20s rest\n- 45s\n")
    summary = run("ride --device demo:rower --workout piece.txt --speed max")
    for extension in ("fit", "tcx", "csv"):
        run(f"export last ride.{extension}")
    first, second = summary["splits"]
    assert (first["distance_m"], first["rest_s"], second["duration_s"]) == (250, 20, 45)
    expected = [(first["duration_s"], 250), (20, first["rest_m"]), (45, second["distance_m"])]

    fit = read_fit(tmp_path / "ride.fit")
    laps = fit["lap_mesgs"]
    assert [(lap["total_timer_time"], lap["total_distance"]) for lap in laps] == expected
    assert [lap["intensity"] for lap in laps] == ["active", "rest", "active"]
    assert laps[0]["total_cycles"] == first["stroke_count"]
    assert laps[0]["avg_stroke_distance"] == pytest.approx(250 / first["stroke_count"], abs=0.01)
    assert {record["resistance"] for record in fit["record_mesgs"]} == {summary["drag_factor"]}
    assert fit["session_mesgs"][0]["total_calories"] == summary["energy_kcal"]

    tcx = ElementTree.parse(tmp_path / "ride.tcx").findall(".//{*}Lap")
    assert [(float(lap[0].text), float(lap[1].text)) for lap in tcx] == expected
    assert [lap.findtext("{*}Intensity") for lap in tcx] == ["Active", "Resting", "Active"]

    ends = [row for row in csv.DictReader(io.StringIO((tmp_path / "ride.csv").read_text())) if row["lap_duration_s"]]
    assert [(float(row["lap_duration_s"]), float(row["lap_distance_m"])) for row in ends] == expected

"""Made-up activities for the tests of the history's pages, written by Garmin's FIT SDK."""

import datetime
import math
import urllib.parse

from garmin_fit_sdk import Encoder, Profile
from harness import Service
from playwright.sync_api import Locator, Page

TODAY = datetime.date.today()
INTERVALS = [(300, 140), (120, 350), (300, 140), (1200, 240)]


def day(days_ago: int) -> str:
    return str(TODAY - datetime.timedelta(days_ago))


def fit(
    days_ago: int,
    laps: list[tuple[int, int]],
    *,
    sport: str = "cycling",
    has_power: bool = True,
    has_road: bool = False,
    ftp: int | None = None,
    late_s: int = 0,
) -> bytes:
    """An activity from local noon at 10 m/s, with a lap for each (seconds, watts). Its road is an arc that rises 2%."""
    start = datetime.datetime.fromisoformat(f"{day(days_ago)} 12:00").astimezone() + datetime.timedelta(seconds=late_s)
    encoder, second = Encoder(), 0

    def write(name: str, **fields: object) -> None:
        encoder.write_mesg({"mesg_num": Profile["mesg_num"][name], **fields})

    def now() -> datetime.datetime:
        return start + datetime.timedelta(seconds=second)

    write("FILE_ID", type="activity", manufacturer="development", time_created=start)
    for seconds, watts in laps:
        lap_start = now()
        for _ in range(seconds):
            record = {"distance": 10 * second, "heart_rate": 100 + watts // 5}
            if has_power:
                record |= {"power": watts, "cadence": 90}
            if has_road:
                degrees = {
                    "position_lat": 47 + 0.045 * math.sin(second / 500),
                    "position_long": 8 + 0.066 * math.cos(second / 500),
                }
                record |= {key: round(value / 180 * 2**31) for key, value in degrees.items()}
                record |= {"altitude": 400 + second / 5}
            write("RECORD", timestamp=now(), **record)
            second += 1
        write("LAP", timestamp=now(), start_time=lap_start)
    write("SESSION", timestamp=now(), start_time=start, sport=sport, **({"threshold_power": ftp} if ftp else {}))
    return encoder.close()


def add(service: Service, file: bytes, name: str | None = None, file_name: str = "ride.fit") -> str:
    """Imports it, and gives its id."""
    id = service.api("POST", f"/api/imports?name={urllib.parse.quote(file_name)}", file)["items"][0]["id"]
    if name:
        service.api("PATCH", f"/api/activities/{id}", {"name": name})
    return id


def add_two_rides(service: Service) -> str:
    """The id of today's intervals, which follow an easy ride 60 days ago. The FTP is 200 W."""
    limits = {"ftp_w": 200, "mass_kg": 80, "max_heart_rate_bpm": 190, "day": "2020-01-01"}
    service.api("PATCH", "/api/athletes/1", limits)
    add(service, fit(60, [(1800, 160)]))
    return add(service, fit(0, INTERVALS))


def stat(scope: Page | Locator, label: str) -> Locator:
    return scope.locator(f'.stat:has(> span:text-is("{label}")) > b')

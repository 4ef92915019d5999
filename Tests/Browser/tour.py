"""Fills a service with something for every page, and lists the addresses that show it all."""

import re
import time
from collections.abc import Iterator
from pathlib import Path

from activities import INTERVALS, add, add_two_rides, day, fit
from harness import Service
from test_reflex import plant_half_a_year

PAGES = Path(__file__).parents[2] / "Web/app/shell/pages.js"
#: Whether the page at the address has been drawn.
IS_DRAWN = "Boolean(document.querySelector('main > :not([aria-busy]) > *'))"
#: Whether the page that `leave_for` asked for has been.
HAS_ARRIVED = f"!window.pageBefore.isConnected && {IS_DRAWN}"


def leave_for(address: str) -> str:
    """An expression that goes to another page."""
    return f"(window.pageBefore = document.querySelector('main > *'), location.hash = '#/{address}')"


def pages(service: Service) -> list[str]:
    """The address of each page in the app's own table that needs no ride, and of the pages under them."""
    add_two_rides(service)
    outdoors = add(service, fit(3, INTERVALS, has_road=True))
    row = add(service, fit(5, [(480, 200)], sport="rowing"))
    service.api("PATCH", "/api/athletes/1", {"areas": ["cycling", "ergs", "heart_rate", "game", "boxing"]})
    service.api("PUT", "/api/plan", {"event": day(-40), "minutes": [60] * 7})
    boxer, _ = service.api("POST", "/api/reflex/boxers", {"names": "Ana\nBo", "group": "Juniors"})["boxers"]
    plant_half_a_year(service, boxer["athlete_id"])
    workout = service.api("GET", "/api/workouts")["workouts"][0]["id"]

    keys = re.findall(r'^  \["([\w-]*)", \{', PAGES.read_text(), re.MULTILINE)
    assert {"", "history", "ride"} < set(keys)
    reflex = ["boxers", "weigh-in", "drills", "edit", "rules", "compare", f"results/{boxer['athlete_id']}"]
    return [
        *(key for key in keys if key not in ("activities", "ride", "strip")),
        *(f"activities/{outdoors}", f"activities/{row}", f"history?year={day(0)[:4]}"),
        *(f"editor/{workout}", f"workouts/{workout}"),
        *(f"reflex/{name}" for name in reflex),
    ]


def sessions(service: Service) -> Iterator[str]:
    """Starts a class and a ride of each kind in turn, and gives the addresses of their screens. Rides are paused."""
    boxers = [boxer["athlete_id"] for boxer in service.api("GET", "/api/reflex/boxers")["boxers"]]
    drill = {"name": "Chase", "plan": {"kind": "chase", "count": 8}, "device": "screen", "starts_now": False}
    service.api("POST", "/api/reflex/session", drill | {"athlete_ids": boxers})
    yield from ("reflex/session", "reflex-tv")

    workout = service.api("GET", "/api/workouts")["workouts"][0]["id"]
    for choice, screens in [
        ({"workout_id": workout}, ["ride", "strip"]),
        ({"course": {"kind": "route", "route_id": -1}}, ["ride"]),
        ({"course": {"kind": "courier", "seed": 7, "jobs": 1}}, ["ride"]),
        ({"rounds": {"count": 3, "round_s": 180, "rest_s": 60}, "sport": "boxing"}, ["ride"]),
        ({"piece": {"distance_m": 2000}}, ["ride"]),
    ]:
        if "piece" in choice:
            service.api("POST", "/api/devices/use", {"device": "demo:trainer", "in_use": False})
            service.api("POST", "/api/devices/use", {"device": "demo:rower", "in_use": True})
        ride = service.api("POST", "/api/rides", choice)["id"]
        deadline = time.monotonic() + 60
        while service.api("GET", f"/api/rides/{ride}")["status"]["elapsed_s"] < 3:
            assert time.monotonic() < deadline, f"{choice} did not start"
            time.sleep(0.05)
        service.api("POST", f"/api/rides/{ride}/commands", {"action": "pause"})
        yield from (f"{screen}/{ride}" for screen in screens)
        service.api("POST", f"/api/rides/{ride}/finish")

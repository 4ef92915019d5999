"""SIGKILL at random moments: while riding, saving, importing, migrating and restoring."""

import math
import shutil
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

from .product import Product, require, wait_until

ATHLETES = 8
SERVICES = 6


def timed(product: Product, *arguments: object) -> float:
    began = time.monotonic()
    product.run(*arguments)
    return time.monotonic() - began


def kill_after(product: Product, seconds: float, *arguments: object) -> None:
    with product.started(*arguments):
        time.sleep(seconds)


def kill_service_repeatedly(product: Product, dice: Random, rounds: int) -> list[int]:
    """Returns how many seconds each killed ride had shown but not kept."""
    for number in range(2, ATHLETES + 1):
        product.run("athletes", "add", f"Athlete {number}")
    rides: dict[int, str] = {}
    kept: dict[str, int] = {}
    losses = []
    for _ in range(rounds):
        with product.serving() as service:
            for athlete in range(1, ATHLETES + 1):
                if athlete in rides and dice.random() < 0.7:
                    service.call("POST", f"/api/rides/{rides[athlete]}/resume")
                else:
                    rides[athlete] = service.call("POST", f"/api/rides?athlete_id={athlete}", {})["id"]
                time.sleep(dice.uniform(0, 0.1))
            wait_until(lambda: set(rides.values()) <= set(service.shown), "every ride to start or resume")
            time.sleep(dice.uniform(0, 1.5))
        history = {activity["id"]: activity for activity in product.history()}
        product.require_sound()
        for ride in rides.values():
            activity = history.get(ride, {"moving_s": 0, "state": "interrupted"})
            require(activity["state"] == "interrupted", f"a killed ride is {activity['state']}")
            seconds = product.exported_seconds(ride) if ride in history else 0
            losses.append(max(0, service.shown[ride] - seconds))
            require(losses[-1] <= 1, f"a ride showed {service.shown[ride]} s and kept {seconds} s")
            require(seconds >= kept.get(ride, 0), "a resumed ride lost what it had")
            kept[ride] = seconds
        rides = {athlete: ride for athlete, ride in rides.items() if ride in history}
    return losses


def riding(product: Product, dice: Random, rides: int) -> str:
    """In real time, eight athletes to a service. What a screen was sent is compared with what is kept."""
    rounds = math.ceil(rides / ATHLETES)
    services = min(SERVICES, math.ceil(rounds / 4))
    shares = [len(range(number, rounds, services)) for number in range(services)]
    with ThreadPoolExecutor(services) as pool:
        jobs = [
            pool.submit(kill_service_repeatedly, product.sibling(number), Random(dice.random()), share)
            for number, share in enumerate(shares)
        ]
        losses = Counter(loss for job in jobs for loss in job.result())
    return f"{losses.total()} rides killed: {losses[0]} lost nothing, {losses[1]} lost one second"


def saving(product: Product, dice: Random, rides: int) -> str:
    """At full speed, where a ride is always writing. Resumed, it must come to the workout's length."""
    seconds = 600
    command = product.workout(seconds)
    length = timed(product, *command)
    states: Counter[str] = Counter()
    for _ in range(math.ceil(rides / 10)):
        before = len(product.history())
        # Half of the kills aim at the end, where the ride is being finished.
        kill_after(product, length * dice.uniform(dice.choice([0, 0.8]), 1.1), *command)
        history = product.history()
        product.require_sound()
        if len(history) == before:
            states["not begun"] += 1
            continue
        states[history[0]["state"]] += 1
        if history[0]["state"] != "finished":
            product.run("ride", "--resume", "--speed", "max")
        count = product.exported_seconds(history[0]["id"])
        require(count == seconds, f"a resumed workout of {seconds} s has {count} s")
    require(all(activity["state"] == "finished" for activity in product.history()), "a resumed ride did not finish")
    return ", ".join(f"{count} {state}" for state, count in sorted(states.items()))


def write_activities(product: Product, count: int) -> None:
    """Puts ten-minute rides into the folder `rides`."""
    (product.folder / "rides").mkdir()
    for number in range(count):
        points = "".join(
            f"<Trackpoint><Time>{2000 + number}-01-01T12:{second // 60:02}:{second % 60:02}Z</Time>"
            f"<Extensions><TPX><Watts>200</Watts></TPX></Extensions></Trackpoint>"
            for second in range(600)
        )
        activity = f'<Activities><Activity Sport="Biking"><Lap><Track>{points}</Track></Lap></Activity></Activities>'
        (product.folder / f"rides/{number}.tcx").write_text(
            f"<TrainingCenterDatabase>{activity}</TrainingCenterDatabase>"
        )


def importing(product: Product, dice: Random, rides: int) -> str:
    """Each activity is whole or absent, and importing again completes the set."""
    files = 12
    write_activities(product, files)
    length = timed(product, "import", "rides")
    rounds, partway = math.ceil(rides / 10), 0
    for _ in range(rounds):
        shutil.rmtree(product.data)
        kill_after(product, dice.uniform(0, length), "import", "rides")
        kept = product.history()
        partway += 0 < len(kept) < files
        require(not kept or product.exported_seconds("last") == 600, "the last activity lacks samples")
        product.run("import", "rides")
        product.require_sound()
        work = [activity.get("work_kj") for activity in product.history()]
        require(work == [120] * files, f"after importing again, the activities' work is {work}")
    return f"{rounds} imports killed, {partway} of them partway"


def migrating(product: Product, dice: Random, rides: int) -> str:
    """Two processes race to bring a database from version 0 up to date, and one of them is killed."""
    length = timed(product, "athletes")
    rounds = math.ceil(rides / 10)
    for _ in range(rounds):
        shutil.rmtree(product.data)
        with product.started("athletes", "add", "Ada") as survivor:
            kill_after(product, dice.uniform(0, 1.5 * length), "athletes")
            require(survivor.wait(60) == 0, "the process that was not killed failed")
        names = [athlete["name"] for athlete in product.run("athletes")[0]]
        require(names == ["Rider", "Ada"], f"the athletes are {names}")
        product.require_sound()
    return f"{rounds} migrations killed"


def restoring(product: Product, dice: Random, rides: int) -> str:
    """The history is all of the old one or all of the backup."""
    write_activities(product, 12)
    product.run("import", "rides/0.tcx")
    product.run("backup", "small.sqlite")
    product.run("import", "rides")
    product.run("backup", "large.sqlite")
    rounds = math.ceil(rides / 10)
    for _ in range(rounds):
        length = timed(product, "restore", "small.sqlite")
        kill_after(product, dice.uniform(0.3, 1.1) * length, "restore", "large.sqlite")
        count = len(product.history())
        require(count in (1, 12), f"{count} activities after a killed restore")
        product.require_sound()
    return f"{rounds} restores killed"


SCENARIOS = [riding, saving, importing, migrating, restoring]

"""Boots the appliance that `prepare` made, installs and upgrades the package, and cuts the power during a ride."""

import argparse
import json
import re
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from machine import Failure, Machine, Screen, require, wait_until
from room import Room

DATABASE = "/var/lib/watthouse/watthouse.sqlite"
HEAVY_W, LIGHT_W = 300, 120


def install(machine: Machine, package: str) -> str:
    """Gives the version that then answers."""
    machine.run(f"apt-get install -y /root/{package}.deb")
    answer = wait_until(lambda: machine.run("curl -s 127.0.0.1:9288/api/service || true"), "the installed service")
    return re.findall(r'"version":"(.*?)"', answer)[0]


def first_install(machine: Machine) -> str:
    install(machine, "new")
    owner = machine.run("stat -c %U /proc/$(systemctl show --property MainPID --value watthouse)")
    require(owner == "watthouse", f"the service runs as {owner}")
    groups = set(machine.run("id -Gn watthouse").split())
    require(groups >= {"bluetooth", "dialout", "gpio"}, f"its groups are {groups}")
    machine.run("dpkg --purge watthouse; rm -r /var/lib/watthouse")
    return machine.run("systemctl --version | sed -n 1p; echo BlueZ $(bluetoothctl --version)").replace("\n", ", ")


def upgrade(machine: Machine) -> str:
    def history() -> list[tuple[str, float]]:
        lines = machine.run("watthousectl history --json").splitlines()
        return [(activity["id"], activity["moving_s"]) for activity in map(json.loads, lines)]

    old = install(machine, "released")
    machine.run("cd /; watthousectl ride --device demo:trainer --speed max --seconds 90")
    before = history()
    new = install(machine, "new")
    require(new != old, f"version {old} still answers")
    require(len(before) == 1 and history() == before, f"the history was {before}, and is {history()}")
    return f"{old} to {new}, with its ride"


def opening(machine: Machine) -> str:
    shown = machine.run("watthousectl open")
    require("http://appliance.local:9288/?token=" in shown and "█" in shown, f"no link and QR code in: {shown}")
    machine.token = "wrong"
    wait_until(lambda: machine.request("GET", "service", timeout_s=2).status == 401, "a refusal of a wrong token")
    machine.token = re.findall(r"token=(\w+)", shown)[0]
    machine.wait_for_service()
    browse = "avahi-browse --resolve --terminate --parsable _http._tcp"
    wait_until(lambda: re.search(r"Watthouse.*;appliance\.local;.*;9288;", machine.run(browse)), "its name over mDNS")
    return "a link, a QR code, a token, and its name over mDNS"


def power_cuts(machine: Machine, room: Room, dice: Random, count: int) -> str:
    bike = room.bike

    def find_trainer() -> str | None:
        machine.call("POST", "devices/scan", {})
        time.sleep(3)
        heard = machine.call("GET", "devices")["devices"]
        return next((each["id"] for each in heard if each["name"] == "Trainer"), None)

    machine.call("POST", "devices/use", {"device": wait_until(find_trainer, "the trainer"), "in_use": True})
    workout = machine.call("POST", "workouts", {"text": f"- 5h {HEAVY_W}w"})
    ride = machine.call("POST", "rides", {"workout_id": workout["id"]})["id"]
    kept, losses = 0, []
    for number in range(1, count + 2):
        screen = Screen(machine)
        bike.pedal(90)
        wait_until(lambda: screen.seconds > kept and bike.load.is_power(HEAVY_W), "the ride to carry on under load")
        if number > count:
            break
        time.sleep(dice.uniform(0, 5))
        machine.cut_power()
        bike.pedal(0)
        shown = screen.last_seconds()

        machine.switch_on()
        wait_until(lambda: not bike.load.is_power(HEAVY_W, HEAVY_W - LIGHT_W), "a light load, with no page open")
        machine.wait_for_service()
        checks = "PRAGMA integrity_check; PRAGMA foreign_key_check"
        verdict = machine.run(f"runuser -u watthouse -- sqlite3 -cmd '.timeout 9000' {DATABASE} '{checks}'")
        require(verdict == "ok", f"after cut {number}, the database is not sound: {verdict}")
        kept = len(machine.call("GET", f"rides/{ride}")["samples"])
        losses.append(max(0, shown - kept))
        print(f"     cut {number}: {shown} s shown, {kept} s kept", flush=True)
        require(losses[-1] <= 1, "more than a second is gone")

    machine.call("POST", f"rides/{ride}/finish")
    saved = machine.call("GET", f"activities/{ride}")["moving_s"]
    require(saved > kept, f"the finished ride has {saved} s of {kept}")
    return ", ".join(f"{times} lost {seconds} s" for seconds, times in sorted(Counter(losses).items()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cuts", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    room = Room()
    machine = Machine(options.folder, room.adapter_port)
    steps = {
        "install": lambda: first_install(machine),
        "upgrade": lambda: upgrade(machine),
        "open": lambda: opening(machine),
        "power cuts": lambda: power_cuts(machine, room, Random(options.seed), options.cuts),
    }
    try:
        machine.switch_on()
        for name, step in steps.items():
            print(f"ok   {name}: {step()}", flush=True)
    except Failure as failure:
        print(f"FAIL {name}: {failure}\nThe trainer was told: {room.bike.story(room.bike.loads[0].at)}", flush=True)
        print(machine.run("journalctl --boot --no-pager -u watthouse -u bluetooth -u adapter | tail -40"))
        return 1
    finally:
        machine.cut_power()
    return 0


if __name__ == "__main__":
    sys.exit(main())

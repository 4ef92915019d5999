"""Disks that are full or read-only, and databases that are damaged or too new."""

import contextlib
import math
import shutil
import signal
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from .kills import write_activities
from .product import Product, require, wait_until

SPARE_FOLDERS = [Path("/var/tmp"), Path("/dev/shm")]


@contextlib.contextmanager
def small_disks(product: Product) -> Iterator[None]:
    """Gives the data folder, and each folder that rescued rides go to, a file system of its own."""
    product.data.mkdir()
    with contextlib.ExitStack() as mounts:
        for folder in [product.data, *SPARE_FOLDERS]:
            subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder], check=True)
            mounts.callback(subprocess.run, ["umount", "--lazy", folder])
        yield


@contextlib.contextmanager
def filled(*folders: Path) -> Iterator[None]:
    for folder in folders:
        with (folder / "ballast").open("wb", buffering=0) as file, contextlib.suppress(OSError):
            while True:
                file.write(bytes(4096))
    yield
    for folder in folders:
        (folder / "ballast").unlink()


@contextlib.contextmanager
def write_protected(folder: Path) -> Iterator[None]:
    subprocess.run(["mount", "-o", "remount,bind,ro", folder], check=True)
    yield
    subprocess.run(["mount", "-o", "remount,bind,rw", folder], check=True)


def require_whole(product: Product, rides: int, seconds: int) -> None:
    history = product.history()
    require(len(history) == rides, f"the history has {len(history)} rides, not {rides}")
    kept = product.exported_seconds(history[0]["id"])
    require(kept >= seconds, f"{kept} s were kept of {seconds} s")
    product.require_sound()


def ride_with_warning(product: Product, words: str) -> None:
    summaries, messages = product.run(*product.workout(120))
    require(words in messages and summaries[-1]["moving_s"] == 120, f"the ride said: {messages}")


def disk_fills_during_a_ride(product: Product, *_: object) -> str:
    """The ride warns and goes on, recovers when there is room, and survives a kill while there is none."""
    with small_disks(product):
        with product.serving() as service:
            ride = service.call("POST", "/api/rides", {})["id"]

            def warning() -> str:
                return service.call("GET", f"/api/rides/{ride}").get("warning", "")

            service.ride_on(ride, 2)
            with filled(product.data, *SPARE_FOLDERS):
                require("full" in wait_until(warning, "a warning"), f"the warning is: {warning()}")
                service.ride_on(ride, 2)
            wait_until(lambda: not warning(), "the warning to go")
            full_again = contextlib.ExitStack()
            full_again.enter_context(filled(product.data))
            wait_until(warning, "a second warning")
            service.ride_on(ride, 2)
        require(len(product.history()) == 1, "the history cannot be read on a full disk")
        resumed = product.run("ride", "--resume", "--seconds", 5, "--speed", "max")[0][-1]["moving_s"]
        require(resumed >= service.shown[ride] + 4, f"resumed on a full disk, the ride has only {resumed} s")
        full_again.close()
        require_whole(product, 1, service.shown[ride] + 4)
    return f"{service.shown[ride]} s ridden"


def disk_is_full_from_the_start(product: Product, *_: object) -> str:
    with small_disks(product):
        with filled(product.data):
            ride_with_warning(product, "full")
        require_whole(product, 1, 120)
        with filled(product.data):
            ride_with_warning(product, "full")
            require(product.history(), "the history cannot be read on a full disk")
        require_whole(product, 2, 120)
    return "with and without a database"


def every_disk_is_full(product: Product, *_: object) -> str:
    """The command does not exit with the ride in memory, and saves it once there is room."""
    log = product.folder / "messages"
    with small_disks(product), log.open("w") as messages, contextlib.ExitStack() as full:
        full.enter_context(filled(product.data, *SPARE_FOLDERS))
        with product.started(*product.workout(120), stderr=messages) as ride:
            wait_until(lambda: "only in memory" in log.read_text(), "a warning")
            time.sleep(3)
            require(ride.poll() is None, "the command exited with the ride unsaved")
            full.close()
            require(ride.wait(60) == 0, f"the command exited {ride.returncode}")
        require_whole(product, 1, 120)
    return "saved once there was room"


def folder_is_read_only(product: Product, *_: object) -> str:
    with small_disks(product):
        with write_protected(product.data):
            ride_with_warning(product, "cannot be written")
        require_whole(product, 1, 120)
        with product.serving() as service:
            ride = service.call("POST", "/api/rides", {})["id"]
            service.ride_on(ride, 3)
        with write_protected(product.data):
            require(len(product.history()) == 2, "rides in the log cannot be read from a read-only folder")
            product.run("backup", "backup.sqlite")
            ride_with_warning(product, "cannot be written")
        require_whole(product, 3, 120)
    return "with and without a database"


def database_is_damaged(product: Product, dice: Random, rides: int) -> str:
    """A ride works whatever the damage, and is in the history after `repair`."""
    files = 20
    write_activities(product, files)
    product.run("import", "rides")
    with contextlib.closing(sqlite3.connect(product.database)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    sound = product.database.read_bytes()
    rounds, survivors = math.ceil(rides / 10), 0
    for number in range(rounds):
        shutil.rmtree(product.data)
        product.data.mkdir()
        start = 4096 * dice.randrange(len(sound) // 4096) if number else 0
        is_cut = start and dice.random() < 0.2
        rest = b"" if is_cut else dice.randbytes(4096) + sound[start + 4096 :]
        product.database.write_bytes(sound[:start] + rest)
        if number == 0:
            require("repair" in product.run("history", status=1)[1], "`history` does not name the cure")
        ride_with_warning(product, "" if number else "damaged")
        product.run("repair")
        product.require_sound()
        history = product.history()
        ridden = [activity for activity in history if activity["origin"] == "demo"]
        require([activity["moving_s"] for activity in ridden] == [120], f"the ride is lost (damage at {start})")
        survivors += len(history) - 1
    share = survivors / rounds / files
    return f"{rounds} files with a ruined page or cut short: each new ride and {share:.0%} of old ones kept"


def database_is_newer(product: Product, *_: object) -> str:
    """Left by a newer version that was killed, so that its changes are still in the log."""
    product.run(*product.workout(120))
    script = "import os, sqlite3, sys; d = sqlite3.connect(sys.argv[1]); d.execute('PRAGMA user_version = 99')"
    killed = subprocess.run(["python3", "-c", script + "; os.kill(os.getpid(), 9)", product.database], check=False)
    require(killed.returncode == -signal.SIGKILL, "the newer database could not be made")
    files = [product.database, product.data / "watthouse.sqlite-wal"]
    before = [file.read_bytes() for file in files]
    commands = [("history",), ("repair",), ("serve", "--demo", "--listen", "127.0.0.1:0"), product.workout(120)]
    for command in commands:
        require("newer" in product.run(*command, status=1)[1], f"`{command[0]}` does not give the cause")
    require([file.read_bytes() for file in files] == before, "the database was changed")
    return f"refused untouched by {len(commands)} commands"


NEED_MOUNTS = [disk_fills_during_a_ride, disk_is_full_from_the_start, every_disk_is_full, folder_is_read_only]
SCENARIOS = [*NEED_MOUNTS, database_is_damaged, database_is_newer]

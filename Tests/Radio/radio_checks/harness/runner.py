"""The command line: picks scenarios, runs each on a fresh bench, and reports."""

from __future__ import annotations

import asyncio
import logging
import sys
import time
import traceback
from collections.abc import Sequence
from pathlib import Path

from ..links.central import MissingAttribute
from .bench import Bench
from .bluez import BlueZ
from .expect import Failure
from .scenario import Group, Scenario

SCENARIO_TIMEOUT_S = 180
CLEANUP_TIMEOUT_S = 20


def main(groups: Sequence[Group], binaries: Path, words: Sequence[str]) -> int:
    known = {name: scenario for group in groups for name, scenario in group.scenarios.items()}
    unknown = [word for word in words if not any(is_named(name, word) for name in known)]
    if unknown:
        return refuse(f"There is no group or scenario named {', '.join(unknown)}.", known)

    logging.getLogger("bumble").setLevel(logging.CRITICAL)
    chosen = {name: s for name, s in known.items() if not words or any(is_named(name, w) for w in words)}
    passed = asyncio.run(run_all(binaries, chosen))
    print(f"{passed} passed, {len(chosen) - passed} failed")
    return 0 if chosen and passed == len(chosen) else 1


def is_named(name: str, word: str) -> bool:
    return word in (name, *name.split("/"))


def refuse(reason: str, known: dict[str, Scenario]) -> int:
    usage = f"Usage: {sys.argv[0]} BINARY-FOLDER [GROUP|SCENARIO...]"
    print(reason, usage, *(f"  {name}" for name in known), sep="\n", file=sys.stderr)
    print("0 passed, 0 failed")
    return 1


async def run_all(binaries: Path, scenarios: dict[str, Scenario]) -> int:
    bluez = await BlueZ.connect()
    return sum([await run_one(name, scenario, Bench(binaries, bluez)) for name, scenario in scenarios.items()])


async def run_one(name: str, scenario: Scenario, bench: Bench) -> bool:
    started_at = time.monotonic()
    passed, message = await judge(scenario, bench)
    print(f"{'ok  ' if passed else 'FAIL'} {name} ({time.monotonic() - started_at:.0f} s): {message}")
    for run in [] if passed else bench.runs:
        for line in run.error_tail():
            print(f"       {run.command} stderr: {line}")
    try:
        await asyncio.wait_for(bench.close(), CLEANUP_TIMEOUT_S)
    except Exception as error:
        print(f"       clearing up afterwards failed: {error!r}")
    sys.stdout.flush()
    return passed


async def judge(scenario: Scenario, bench: Bench) -> tuple[bool, str]:
    task = asyncio.ensure_future(scenario(bench))
    await asyncio.wait([task], timeout=SCENARIO_TIMEOUT_S)
    if not task.done():
        task.cancel()
        return False, f"expected an end within {SCENARIO_TIMEOUT_S} s; saw none"
    if task.cancelled():  # Bumble cancels a request whose link drops
        return False, "expected an answer to a request; saw the link close"
    try:
        return True, task.result()
    except Failure as failure:
        return False, str(failure)
    except MissingAttribute as missing:
        return False, f"expected {missing}; saw none"
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "bumble" not in frame.filename]
        return False, f"{error!r} at {Path(frames[-1].filename).name}:{frames[-1].lineno}"

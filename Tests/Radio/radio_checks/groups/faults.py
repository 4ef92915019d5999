"""Faults of the machine and of the trainer, in mid-ride."""

from __future__ import annotations

import asyncio
import signal
import time
from collections.abc import Awaitable, Callable

from ..devices import ftms, heart_rate
from ..devices.bike import Bike, Mode
from ..harness import riding, visiting
from ..harness.bench import Bench
from ..harness.expect import Failure, expect, expect_near, is_near, values
from ..harness.scenario import Group
from ..harness.workout import Step, workout_arguments
from ..links.central import Central, MissingAttribute
from ..links.dongle import Dongle

group = Group("faults")

TARGET_W = 180
DOWN_S = 4
DROPOUTS = 12
#: Covers scanning, connecting and discovery under slow emulation.
RETURN_LIMIT_S = 8
CONTROL_PERMISSION_LOST = b"\xff"

#: Causes a fault, mends it, and returns when it was mended.
Fault = Callable[[ftms.Trainer], Awaitable[float]]


async def ride_through(bench: Bench, fault: Fault, *arguments: object, limit_s: float = RETURN_LIMIT_S) -> str:
    """The target comes back, the ride is saved whole, and its clock has kept time."""
    trainer = ftms.Trainer(bike := Bike())
    workout = workout_arguments(bench, Step(170, TARGET_W))
    run = await bench.start("ride", "--json", *workout, *await riding.device_arguments(bench, trainer), *arguments)
    started_at = await riding.start_pedalling(run, bike, trainer)
    await riding.await_target(run, bike, TARGET_W)
    await run.keeps_running(2)

    known = len(bike.loads)
    mended_at = await fault(trainer)
    lost = any(load.mode is Mode.FREE for load in bike.loads[known:])
    expect(lost, "the fault to cost the trainer its target", bike.story(started_at))
    delay_s = await riding.await_target(run, bike, TARGET_W, timeout_s=30) - mended_at
    expect(delay_s <= limit_s, f"the target back within {limit_s} s", f"{delay_s:.1f} s")
    await run.keeps_running(5)
    elapsed_s = time.monotonic() - started_at
    expect_near("duration_s", riding.summary_of(await run.interrupt()).get("duration_s"), elapsed_s, 3)
    powers = [record.get("power_w") for record in await riding.exported_records(bench)]
    expect(any(is_near(watts, TARGET_W, 3) for watts in powers[-3:]), "the target recorded after the fault", powers)
    return f"target back {delay_s:.1f} s after the fault's end"


async def power_cycle(bench: Bench) -> float:
    await bench.bluez.power_all(False)
    await asyncio.sleep(DOWN_S)
    return await bench.bluez.power_all(True)


@group.scenario
async def adapter_off(bench: Bench) -> str:
    return await ride_through(bench, lambda _: power_cycle(bench))


@group.scenario
async def adapter_unplugged(bench: Bench) -> str:
    async def plug_in() -> float:
        while dongle.name not in await bench.bluez.powered_adapters():
            await asyncio.sleep(0.1)
        return time.monotonic()

    async def replug(_: ftms.Trainer) -> float:
        await dongle.close()
        await asyncio.sleep(DOWN_S)
        await dongle.start()
        return await plug_in()

    dongle = await bench.add(Dongle())
    await plug_in()
    return await ride_through(bench, replug, "--adapter", dongle.name)


@group.scenario
async def bluetoothd_restart(bench: Bench) -> str:
    return await ride_through(bench, lambda _: bench.bluez.restart(signal.SIGTERM, DOWN_S))


@group.scenario
async def bluetoothd_crash(bench: Bench) -> str:
    return await ride_through(bench, lambda _: bench.bluez.restart(signal.SIGKILL, DOWN_S))


@group.scenario
async def control_revoked(bench: Bench) -> str:
    async def revoke(trainer: ftms.Trainer) -> float:
        trainer.reset()
        trainer.link.send(ftms.STATUS, CONTROL_PERMISSION_LOST)
        return time.monotonic()

    return await ride_through(bench, revoke, limit_s=2)


@group.scenario
async def many_dropouts(bench: Bench) -> str:
    """Every new link finds its services, and none leaves anything behind."""
    radio = await bench.advertise(strap := heart_rate.Strap())
    run = await bench.start("monitor", "--json", "--device", radio.address)
    used = []
    for bpm in range(100, 100 + DROPOUTS):
        strap.bpm = bpm
        await run.until(f"{bpm} bpm", lambda: bpm in values(run.lines(), "heart_rate_bpm"), 15)
        used.append(run.resources())
        await radio.disconnect()
    is_level = all(last <= early + 2 for early, last in zip(used[2], used[-1]))
    expect(is_level, "level counts of descriptors and threads", used)
    return f"{DROPOUTS} links; descriptors and threads went from {used[2]} to {used[-1]}"


@group.scenario
async def advertising_returns(bench: Bench) -> str:
    """As a device, the product is back on the air after the adapter and then bluetoothd have been away."""
    run = await bench.start("simulate", "heart-rate")

    async def listen(when: str) -> None:
        app = await bench.add(Central())
        await visiting.visit(run, app, heart_rate.SERVICE, timeout_s=20)
        try:
            packets = await app.subscribe(heart_rate.SERVICE, heart_rate.MEASUREMENT)
        except MissingAttribute as missing:
            raise Failure(f"{missing} {when}", "none") from None
        await run.until("2 measurements", lambda: len(packets) >= 2, 10, lambda: len(packets))

    await listen("at first")
    await power_cycle(bench)
    await listen("after the power cycle")
    await bench.bluez.restart(signal.SIGTERM, DOWN_S)
    await listen("after the restart")
    return "served again after a power cycle and after a restart"

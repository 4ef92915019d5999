"""The transports themselves: the conformance suite on two adapters, discovery, and `doctor`."""

from __future__ import annotations

from ..devices.bike import Bike
from ..devices.ftms import Trainer
from ..devices.heart_rate import Strap, measurement
from ..harness import riding
from ..harness.bench import Bench
from ..harness.expect import expect, expect_steady, values
from ..harness.scenario import Group
from ..links.avahi import Avahi
from ..links.direct_connect import DirectConnectServer

group = Group("transports")


@group.scenario
async def conformance(bench: Bench) -> str:
    run = await bench.start("hci0", "hci1", program="bluez-conformance")
    await run.finish(170)
    return run.text().splitlines()[-1]


@group.scenario
async def avahi(bench: Bench) -> str:
    server = await bench.add(DirectConnectServer(Trainer(bike := Bike(effort_w=211))))
    bike.pedal()
    await bench.add(Avahi("KICKR CORE 5A1C", server.address.rpartition(":")[2]))
    lines = await bench.run("scan", "--json", "--seconds", 4)
    seen = [(line.get("name"), "trainer" in line.get("kinds", [])) for line in lines]
    expect(seen == [("KICKR CORE 5A1C", True)], "the Wi-Fi trainer, once", lines)
    for device in (lines[0]["id"], "KICKR"):
        expect_steady(await riding.monitor(bench, 2, "--device", device), "power_w", 211, 0)
    return f"found as {lines[0]['id']}; read by that id and by name"


@group.scenario
async def scans_at_once(bench: Bench) -> str:
    """Each named device has a scan of its own. Their starts and stops must not leave BlueZ scanning."""
    straps = [Strap(100 + number) for number in range(4)]
    devices = await riding.device_arguments(bench, *straps)
    for _ in range(4):
        run = await bench.start("monitor", "--json", *devices)
        await riding.await_listener(run, *straps)
        expect(not await bench.bluez.is_discovering(), "no discovery once all are connected", "an adapter discovering")
        await run.interrupt()
    return "4 straps, 4 times, and no scan left over"


@group.scenario
async def link_left_by_a_crash(bench: Bench) -> str:
    """The strap stays connected to BlueZ, and so does not advertise."""
    radio = await bench.advertise(strap := Strap(133))
    run = await bench.start("monitor", "--json", "--device", radio.address)
    await riding.await_listener(run, strap)
    await run.kill()
    expect(radio.is_connected, "a link that outlives the process", "none")
    expect_steady(await riding.monitor(bench, 4), "heart_rate_bpm", 133, 0)
    return "found among the connected devices"


@group.scenario
async def two_programs(bench: Bench) -> str:
    """With two subscribers, BlueZ signals each notification twice."""
    radio = await bench.advertise(strap := Strap(133))
    runs = []
    for _ in range(2):
        runs.append(run := await bench.start("monitor", "--json", "--device", radio.address))
        await run.until("3 reading lines", lambda: len(run.lines()) >= 3)
    for strap.bpm in (130, 131, 132):  # Only values that differ show that they are doubled.
        await run.keeps_running(1.5)
    beats = [450, 451, 452, 453]
    for ticks in beats:
        strap.send(measurement(133, rr_ticks=[ticks]))
        await run.keeps_running(0.5)
    for run in runs:
        seen = [round(interval * 1024) for new in values(run.lines(), "rr_intervals_s") for interval in new]
        expect(seen == beats, f"the beats {beats}, once each", seen)
    return "each program has each beat once"


@group.scenario
async def doctor(bench: Bench) -> str:
    await bench.run("doctor")
    await bench.bluez.power_all(False)
    run = await bench.start("doctor")
    await run.finish(wanted=1)
    expect("bluetoothctl power on" in run.text(), "the cure for an adapter that is off", run.text())
    return "passes with an adapter on; names the cure with all off"

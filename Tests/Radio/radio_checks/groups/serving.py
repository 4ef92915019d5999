"""More of the product as a peripheral: a bridged rower, and a simulated trainer under control."""

from __future__ import annotations

import struct

from ..devices import ftms, pm5, power_meter
from ..devices.ftms import Op
from ..harness import riding, visiting
from ..harness.bench import Bench
from ..harness.scenario import Group
from ..links.central import Central
from .bridge import await_value, command

group = Group("serving")

ROWER_DATA = "2ad1"


@group.scenario
async def bridged_rower(bench: Bench) -> str:
    """The bridge goes on the air a second time, with rower data, at the first stroke rate."""
    rower = pm5.PM5(pm5.ROWER, 203, 26)
    app = await bench.add(Central())
    run = await bench.start("bridge", *await riding.device_arguments(bench, rower))
    await run.until("a second advertisement", lambda: "".join(run.error_tail(20)).count("Advertising") == 2)
    await visiting.visit(run, app, ftms.SERVICE, "Watthouse", timeout_s=20)
    strokes = await app.subscribe(ftms.SERVICE, ROWER_DATA)
    powers = await app.subscribe(power_meter.SERVICE, power_meter.MEASUREMENT)
    await await_value(run, "a stroke rate", strokes, lambda packet: packet[2] / 2, 26)
    await await_value(run, "a Cycling Power", powers, power_meter.read_power_w, 203)
    await run.interrupt()
    return "rower data and power read"


@group.scenario
async def simulated_trainer(bench: Bench) -> str:
    app = await bench.add(Central())
    run = await bench.start("simulate", "trainer")
    await visiting.visit(run, app, ftms.SERVICE, "Demo trainer")
    records = await app.subscribe(ftms.SERVICE, ftms.BIKE_DATA)
    answers = await app.subscribe(ftms.SERVICE, ftms.CONTROL_POINT, "INDICATE")
    await command(run, app, answers, Op.REQUEST_CONTROL)
    await command(run, app, answers, Op.SET_POWER, struct.pack("<h", 300))
    await await_value(run, "a power", records, lambda packet: round(ftms.read_bike_data(packet)["power_w"], -2), 300)
    await run.interrupt()
    return "the rider follows a target of 300 W"

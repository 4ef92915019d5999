"""The reflex board's GPIO side: the wiring test, its refusals, and a board that the service runs itself."""

from __future__ import annotations

import asyncio
import json
import re
import urllib.request

from ..harness.bench import Bench
from ..harness.expect import Json, expect
from ..harness.product import Run
from ..harness.scenario import Group
from ..links.gpio_panel import LEDS, SENSORS, Panel

group = Group("board")

WIRING = ("--leds", ",".join(map(str, LEDS)), "--sensors", ",".join(map(str, SENSORS)))


async def lit(run: Run, panel: Panel, step: int) -> int:
    """Waits for a step's LED, and long enough after it that a punch is no guess."""
    await run.until(f"an LED for step {step}", lambda: len(panel.flashes) > step)
    await asyncio.sleep(0.2)
    return panel.flashes[step].target


@group.scenario
async def wiring_test(bench: Bench) -> str:
    """The sensors are active low, so the product's own pull-up holds them at rest."""
    panel = await bench.add(Panel())
    run = await bench.start("reflex", "test", "--json", "--active-low", *WIRING)
    for step, sensor in enumerate([0, 2, 1, 3]):
        await lit(run, panel, step)
        panel.set_sensor(sensor, False)
        await asyncio.sleep(0.1)
        panel.set_sensor(sensor, True)
    seen = [(line["outcome"], line.get("answering_line")) for line in await run.finish(wanted=1)]
    wanted = [("ok", SENSORS[0]), ("crossed", SENSORS[2]), ("crossed", SENSORS[1]), ("ok", SENSORS[3])]
    expect(seen == wanted and panel.order == [0, 1, 2, 3], f"{wanted}, lit in order", (seen, panel.order))
    return "two crossed sensors are named"


@group.scenario
async def refusals(bench: Bench) -> str:
    panel = await bench.add(Panel())
    holder = await bench.start("reflex", "test", *WIRING)
    await lit(holder, panel, 0)
    for line, words in [(LEDS[1], f'line {LEDS[1]} of /dev/gpiochip0 is in use by "watthouse"'), (40, "no line 40")]:
        run = await bench.start("reflex", "device", "--leds", line, "--sensors", 30)
        await run.finish(wanted=1)
        expect(words in "".join(run.error_tail()), f"a message with '{words}'", run.error_tail())
    await holder.interrupt()
    return "a line in use and a line that the chip lacks are named"


@group.scenario
async def served_board(bench: Bench) -> str:
    panel = await bench.add(Panel())
    run = await bench.start("serve", "--listen", "127.0.0.1:0", *WIRING)
    (url,) = await run.until("the service's address", lambda: re.findall(r"Listening on (\S+)", run.text()))

    def call(path: str, body: Json | None = None) -> Json:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{url}/api/reflex/{path}", body and json.dumps(body).encode(), 20) as response:
            return json.load(response)

    # Between drills the board is a punch bag, and more edges come than the product keeps.
    for edge in range(4400):
        panel.set_sensor(0, edge % 2 == 0)
        if edge % 20 == 0:
            await asyncio.sleep(0.02)

    steps = [{"target": target, "interval_ms": ms} for target, ms in [(3, 2000), (1, 2000), (2, 60_000)]]
    await asyncio.to_thread(call, "session", {"steps": steps})
    for step in range(2):
        await panel.punch(await lit(run, panel, step))
    await lit(run, panel, 2)
    await run.interrupt()
    await asyncio.sleep(0.2)
    expect(not panel.lit, "every LED off after SIGINT", panel.lit)

    run = await bench.start("serve", "--demo", "--listen", url.removeprefix("http://"))
    await run.until("the service again", run.text)
    score = (await asyncio.to_thread(call, "results"))["overall"]
    expect((score["steps"], score["hits"]) == (2, 2), "the two hits before the signal to be saved", score)
    return f"a median of {score['median_ms']} ms, saved at SIGINT"

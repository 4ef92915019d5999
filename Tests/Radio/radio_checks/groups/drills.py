"""The drills that the reflex board draws and plays by itself, on kernel GPIO lines.

No outcome here depends on timing to better than about a second, since emulation can stall for a while.
"""

from __future__ import annotations

import asyncio
import struct
from collections.abc import Callable, Sequence

from ..devices import reflex
from ..devices.reflex import HIT, MISS, ReflexDevice, Response
from ..harness import riding
from ..harness.bench import Bench
from ..harness.expect import expect
from ..harness.scenario import Group
from ..links.gpio_panel import Panel
from .reflex import Gym

group = Group("drills")

TARGET_COUNT, PLAN, REPORT, REPEAT = (f"1a12000{n}-35e0-4186-b23f-3d791b2886e0" for n in range(5, 9))
RANDOM, CHASE, SPRINT, ROUNDS, COMBINATIONS, HOLD, FASTER = range(1, 8)
STEP, FALSE_START, ROUND, REST, END = range(5)
HELD, NOT_HELD = 4, 5
SETTINGS = "count min_wait_ms max_wait_ms window_ms rounds round_s rest_s hold_percent speed_up_percent lives".split()
#: A report's tag, number, type, and round or target.
HEADER = struct.Struct("<HHBB")
SEED = 0x1234

#: Given the lit targets, the one to punch.
Boxer = Callable[[list[int]], "int | None"]


def plan(kind: int, combination: Sequence[int] = (), wait_ms: int = 0, window_ms: int = 3000, **others: int) -> bytes:
    settings = {"min_wait_ms": wait_ms, "max_wait_ms": wait_ms, "window_ms": window_ms, **others}
    numbers = struct.pack("<BIH10H", kind, SEED, 0b1111, *(settings.get(name, 0) for name in SETTINGS))
    return numbers + (bytes([len(combination), *combination]) if combination else b"")


async def box(panel: Panel, boxer: Boxer) -> None:
    """Answers each light a quarter of a second after it, so that no punch is a guess."""
    seen = 0
    while True:
        await panel.flash(seen)
        await asyncio.sleep(0.25)
        seen = len(panel.flashes)
        if panel.lit and (target := boxer(panel.lit)) is not None:
            await panel.punch(target, hold_s=0.05)


class Player:
    """Plays one plan after another at the same board."""

    def __init__(self, gym: Gym, packets: list[bytes]) -> None:
        self.gym = gym
        self.packets = packets

    @property
    def others(self) -> list[tuple[int, int]]:
        """The type and the detail of each report that is no step."""
        return [(packet[4], packet[5]) for packet in self.packets if packet[4] != STEP]

    @property
    def steps(self) -> list[Response]:
        bodies = [packet[HEADER.size :] for packet in self.packets if packet[4] == STEP]
        return [Response(*reflex.RESPONSE_LAYOUT.unpack(body)) for body in bodies]

    async def play(self, value: bytes, boxer: Boxer = lambda lit: lit[0], false_start: int | None = None) -> list[int]:
        """Returns the steps' outcomes."""
        gym = self.gym
        gym.panel.flashes.clear()
        self.packets.clear()
        await gym.write(PLAN, value)
        if false_start is not None:
            await gym.panel.punch(false_start, hold_s=0.05)
        boxing = asyncio.create_task(box(gym.panel, boxer))
        try:
            await gym.run.until("the drill's end", lambda: (END, 0) in self.others, 20, lambda: self.steps)
            # A last punch has time to let go of its sensor.
            await gym.run.keeps_running(0.4)
        finally:
            boxing.cancel()
        numbers = [HEADER.unpack_from(packet)[:2] for packet in self.packets]
        expect(numbers == [(SEED, n) for n in range(len(numbers))], "reports with the tag, in order", numbers)
        await gym.run.until("every LED off at the end", lambda: not gym.panel.lit, 2, lambda: gym.panel.lit)
        return [step.outcome for step in self.steps]


@group.scenario
async def each_kind(bench: Bench) -> str:
    gym = await Gym.open(bench)
    count = await gym.coach.read(reflex.SERVICE, TARGET_COUNT)
    expect(bytes(count) == b"\x04", "a board of 4 targets", count)
    error = await gym.coach.write(reflex.SERVICE, PLAN, plan(COMBINATIONS, [0, 4], count=1, wait_ms=400))
    expect(error is not None, "an ATT error for a target that the board lacks", "the write succeed")
    player = Player(gym, await gym.coach.subscribe(reflex.SERVICE, REPORT))
    await gym.run.keeps_running(0.5)

    outcomes = await player.play(plan(RANDOM, count=2, wait_ms=1500), false_start=2)
    expect(outcomes == [HIT, HIT], "two hits on random lights", player.steps)
    expect(player.others == [(FALSE_START, 2), (END, 0)], "a false start on target 2", player.others)

    outcomes = await player.play(plan(CHASE, count=4))
    expect(outcomes == [HIT] * 4, "four hits in a chase", player.steps)
    expect(gym.panel.order == [step.target for step in player.steps], "the LEDs that were reported", gym.panel.order)

    outcomes = await player.play(plan(SPRINT, round_s=2))
    expect(len(outcomes) >= 2 and set(outcomes) == {HIT}, "hits and no miss in a sprint", player.steps)

    outcomes = await player.play(plan(ROUNDS, rounds=2, round_s=2, rest_s=1, wait_ms=400))
    expect(player.others == [(ROUND, 0), (REST, 0), (ROUND, 1), (END, 0)], "two rounds and a rest", player.others)
    rounds = {packet[5] for packet in player.packets if packet[4] == STEP}
    expect(set(outcomes) == {HIT} and rounds == {0, 1}, "hits in both rounds", (player.steps, rounds))

    outcomes = await player.play(plan(COMBINATIONS, [0, 2, 1], count=1, wait_ms=400))
    expect((outcomes, gym.panel.order) == ([HIT] * 3, [0, 2, 1]), "hits on 0, 2 and 1", (player.steps, gym.panel.order))

    pairs: list[list[int]] = []

    def holds_back_once(lit: list[int]) -> int | None:
        if len(lit) == 2:
            pairs.append(lit)
        return None if len(lit) == 2 and len(pairs) == 1 else lit[0]

    outcomes = await player.play(plan(HOLD, count=3, hold_percent=67, wait_ms=500, window_ms=1500), holds_back_once)
    expect(sorted(outcomes) == [HIT, HELD, NOT_HELD], "a hit, a hold and a failure to hold", player.steps)

    punches = iter([True])
    outcomes = await player.play(
        plan(FASTER, speed_up_percent=50, lives=1, wait_ms=1000), lambda lit: lit[0] if next(punches, False) else None
    )
    expect(outcomes == [HIT, MISS], "a hit, and a miss that ends the drill", player.steps)
    last = gym.panel.flashes[-1]
    lit_ms = last.off.milliseconds_since(last.on) if last.off else None
    expect(lit_ms and lit_ms[0] < 2600, "the second light to last half of 3,000 ms", lit_ms)

    sent = list(player.packets)
    await gym.write(REPEAT, struct.pack("<H", 1))
    await gym.run.until("the later reports again", lambda: player.packets == sent + sent[1:], 5, lambda: player.packets)
    expect(not gym.packets, "nothing on the response characteristic", gym.packets)
    return "seven kinds of drill, a false start, and reports sent again"


@group.scenario
async def random_on_a_released_board(bench: Bench) -> str:
    device = ReflexDevice([(HIT, 150)] * 4)
    drill = ("--random", "4", "--seed", "5", "--intervals", "300")
    lines = await bench.run("reflex", "drill", "--json", *drill, *await riding.device_arguments(bench, device))
    targets = [line["target"] for line in lines]
    expect(device.drills == [(targets, [300] * 4)], f"one drill of the printed targets {targets}", device.drills)
    expect(len(set(targets)) > 1, "targets that differ", targets)
    return f"targets {targets} drawn, sent as a sequence and printed"

"""One run of the binary under test."""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import signal
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .expect import Failure, Json, expect

#: Covers starting a process, scanning and connecting under slow emulation.
START_TIMEOUT_S = 40.0
POLL_S = 0.1

T = TypeVar("T")


class Run:
    """The output goes to files, so the product never blocks on a full pipe."""

    def __init__(self, argv: list[str], process: asyncio.subprocess.Process, output: Path, errors: Path) -> None:
        self.command = argv[1] if len(argv) > 1 else Path(argv[0]).name
        self._prints_json = "--json" in argv
        self._process = process
        self._output = output
        self._errors = errors

    @classmethod
    async def start(cls, argv: list[str], environment: dict[str, str], stem: Path) -> Run:
        output, errors = stem.with_suffix(".out"), stem.with_suffix(".err")
        with output.open("wb") as stdout, errors.open("wb") as stderr:
            process = await asyncio.create_subprocess_exec(
                *argv,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                env=environment,
                cwd=stem.parent,
                start_new_session=True,
            )
        return cls(argv, process, output, errors)

    def lines(self) -> list[Json]:
        """The whole lines printed so far."""
        lines = []
        for text in filter(str.strip, self._output.read_text(errors="replace").split("\n")[:-1]):
            try:
                line = json.loads(text)
            except ValueError:
                line = None
            expect(isinstance(line, dict), f"one JSON object a line from `{self.command}`", repr(text))
            lines.append(line)
        return lines

    def text(self) -> str:
        """All that it has printed so far: results, then messages."""
        return "".join(path.read_text(errors="replace") for path in (self._output, self._errors))

    def resources(self) -> tuple[int, int]:
        """How many descriptors and threads it has."""
        return len(os.listdir(f"/proc/{self._process.pid}/fd")), len(os.listdir(f"/proc/{self._process.pid}/task"))

    def error_tail(self, count: int = 5) -> list[str]:
        return [line[:200] for line in self._errors.read_text(errors="replace").splitlines()[-count:]]

    async def until(
        self,
        expected: str,
        probe: Callable[[], T | None],
        timeout_s: float = START_TIMEOUT_S,
        seen: Callable[[], object] = lambda: "none",
    ) -> T:
        """Waits for `probe` to give something true. Fails at once when the product ends first."""
        deadline = time.monotonic() + timeout_s
        while True:
            status = self._process.returncode
            if result := probe():
                return result
            expect(status is None, expected, f"`{self.command}` end with status {status}")
            if time.monotonic() > deadline:
                raise Failure(f"{expected} within {timeout_s:g} s", seen())
            await asyncio.sleep(POLL_S)

    async def keeps_running(self, seconds: float) -> None:
        with contextlib.suppress(asyncio.TimeoutError):
            status = await asyncio.wait_for(self._process.wait(), seconds)
            raise Failure(f"`{self.command}` to keep running", f"it end with status {status}")

    async def finish(self, timeout_s: float = START_TIMEOUT_S, wanted: int = 0) -> list[Json]:
        """Waits for the product to end with the wanted status, and returns its JSON lines."""
        try:
            status = await asyncio.wait_for(self._process.wait(), timeout_s)
        except asyncio.TimeoutError:
            raise Failure(f"`{self.command}` to end within {timeout_s:g} s", "it still running") from None
        expect(status == wanted, f"`{self.command}` to end with status {wanted}", f"status {status}")
        return self.lines() if self._prints_json else []

    async def interrupt(self) -> list[Json]:
        self._signal(signal.SIGINT)
        return await self.finish(20)

    async def kill(self) -> None:
        self._signal(signal.SIGKILL)
        await self._process.wait()

    def _signal(self, number: signal.Signals) -> None:
        if self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._process.pid, number)

"""Everything one scenario sets up: a data folder, devices, and runs of the product."""

from __future__ import annotations

import os
import shutil
import tempfile
from pathlib import Path
from typing import Protocol, TypeVar

from ..devices.gatt import GattDevice
from ..links.ant_stick import MADE_UP_KEY
from ..links.controller import BumbleHost
from ..links.peripheral import Peripheral
from .bluez import BlueZ
from .expect import Json
from .product import Run


class Equipment(Protocol):
    async def start(self) -> None: ...

    async def close(self) -> None: ...


E = TypeVar("E", bound=Equipment)


class Bench:
    def __init__(self, binaries: Path, bluez: BlueZ) -> None:
        self.bluez = bluez
        self.folder = Path(tempfile.mkdtemp(prefix="watthouse-radio-"))
        self.runs: list[Run] = []
        self._binaries = binaries
        self._equipment: list[Equipment] = []
        (self.folder / "data").mkdir()

    async def add(self, equipment: E) -> E:
        """Starts a link, which closes when the scenario ends."""
        await equipment.start()
        self._equipment.append(equipment)
        return equipment

    async def advertise(self, device: GattDevice, rssi_dbm: int = -55) -> Peripheral:
        return await self.add(Peripheral(device, rssi_dbm))

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    async def start(self, *arguments: object, program: str = "watthouse") -> Run:
        environment = {**os.environ, "WATTHOUSE_DATA": str(self.folder / "data"), "WATTHOUSE_ANT_KEY": MADE_UP_KEY}
        argv = [str(self._binaries / program), *map(str, arguments)]
        self.runs.append(await Run.start(argv, environment, self.folder / f"run{len(self.runs)}"))
        return self.runs[-1]

    async def run(self, *arguments: object) -> list[Json]:
        return await (await self.start(*arguments)).finish()

    async def close(self) -> None:
        for run in self.runs:
            await run.kill()
        for equipment in self._equipment:
            await equipment.close()
        await self.bluez.forget({item.address for item in self._equipment if isinstance(item, BumbleHost)})
        await self.bluez.power_all(True)
        shutil.rmtree(self.folder, ignore_errors=True)

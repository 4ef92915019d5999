"""What BlueZ itself says about the adapters, over D-Bus, and the faults that the guest's BlueZ can be given."""

from __future__ import annotations

import asyncio
import os
import signal
import subprocess
import time
from collections.abc import Collection
from pathlib import Path
from typing import Any

from dbus_fast import BusType, Message, MessageType, Variant
from dbus_fast.aio import MessageBus

ADAPTER, DEVICE = "org.bluez.Adapter1", "org.bluez.Device1"
BUS = "org.freedesktop.DBus"


class BlueZ:
    def __init__(self, bus: MessageBus) -> None:
        self._bus = bus

    @classmethod
    async def connect(cls) -> BlueZ:
        return cls(await MessageBus(bus_type=BusType.SYSTEM).connect())

    async def is_discovering(self) -> bool:
        return any(adapter["Discovering"].value for adapter in (await self._objects(ADAPTER)).values())

    async def forget(self, addresses: Collection[str]) -> None:
        """Removes these devices, so that a later scenario does not find them in BlueZ's cache."""
        for path, device in (await self._objects(DEVICE)).items():
            if device["Address"].value in addresses:
                await self._call(device["Adapter"].value, ADAPTER, "RemoveDevice", "o", path)

    async def power_all(self, is_on: bool) -> float:
        """Switches every adapter, and returns when that was done."""
        for path in await self._objects(ADAPTER):
            await self.power(path.rpartition("/")[2], is_on)
        return time.monotonic()

    async def power(self, adapter: str, is_on: bool) -> None:
        powered = Variant("b", is_on)
        await self._call(f"/org/bluez/{adapter}", f"{BUS}.Properties", "Set", "ssv", ADAPTER, "Powered", powered)

    async def powered_adapters(self) -> list[str]:
        adapters = await self._objects(ADAPTER)
        return [path.rpartition("/")[2] for path, adapter in adapters.items() if adapter["Powered"].value]

    async def restart(self, how: signal.Signals, down_s: float) -> float:
        """Ends the guest's bluetoothd, starts it again as it was, and returns when an adapter was on again."""
        (process,) = await self._process()
        command = Path(f"/proc/{process}/cmdline").read_text().split("\0")[:-1]
        os.kill(process, how)
        while await self._process():
            await asyncio.sleep(0.1)
        await asyncio.sleep(down_s)
        with open("/run/virtual-radio/bluetoothd.log", "a") as log:
            daemon = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
        os.setpriority(os.PRIO_PROCESS, daemon.pid, -10)
        while not (await self._process() and await self.powered_adapters()):
            await asyncio.sleep(0.1)
        return time.monotonic()

    async def _process(self) -> list[Any]:
        """The id of bluetoothd's process, if it runs."""
        return await self._call("/", BUS, "GetConnectionUnixProcessID", "s", "org.bluez", to=BUS)

    async def _objects(self, interface: str) -> dict[str, dict[str, Any]]:
        (objects,) = await self._call("/", "org.freedesktop.DBus.ObjectManager", "GetManagedObjects")
        return {path: found[interface] for path, found in objects.items() if interface in found}

    async def _call(
        self, path: str, interface: str, member: str, signature: str = "", *body: object, to: str = "org.bluez"
    ) -> list[Any]:
        message = Message(to, path, interface, member, signature=signature, body=list(body))
        reply = await self._bus.call(message)
        return list(reply.body) if reply and reply.message_type is MessageType.METHOD_RETURN else []

"""A further adapter for the guest's BlueZ, which can be plugged in and pulled out."""

from __future__ import annotations

import asyncio
import contextlib
import os

from bumble.transport import open_transport

from .controller import LISTENER_VARIABLE


class Dongle:
    """Joins a new kernel adapter to a virtual controller of its own."""

    async def start(self) -> None:
        self._transport = await open_transport(os.environ[LISTENER_VARIABLE])
        self._vhci = os.open("/dev/vhci", os.O_RDWR)
        os.write(self._vhci, b"\xff\x00")  # Asks the kernel for an adapter; the reply holds its number.
        self.name = f"hci{os.read(self._vhci, 4)[2]}"
        self._transport.source.set_packet_sink(self)
        asyncio.get_running_loop().add_reader(self._vhci, self._forward)

    async def close(self) -> None:
        if asyncio.get_running_loop().remove_reader(self._vhci):
            await self._transport.close()
            await asyncio.to_thread(os.close, self._vhci)

    def on_packet(self, packet: bytes) -> None:
        with contextlib.suppress(OSError):  # An adapter that is powered off takes no packets.
            os.write(self._vhci, packet)

    def _forward(self) -> None:
        self._transport.sink.on_packet(os.read(self._vhci, 4096))

"""What a power cut leaves running: the air, and a trainer that keeps its load."""

import asyncio
import importlib.machinery
import importlib.util
import os
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

from bumble import hci
from bumble.transport.common import PacketParser
from machine import free_port
from radio_checks.devices.bike import Bike
from radio_checks.devices.ftms import Trainer
from radio_checks.links.controller import LISTENER_VARIABLE
from radio_checks.links.peripheral import Peripheral

VIRTUAL_RADIO = Path(__file__).resolve().parents[2] / "Tools/virtual-radio/virtual-radio"


class StubbornTrainer(Trainer):
    def reset(self) -> None:
        self.controlled = self.started = False


class PlainPeripheral(Peripheral):
    async def set_rssi(self, rssi_dbm: int) -> None:
        """With the air in the same process, Bumble would take that command for one of Intel's."""


class Room:
    """Runs on a thread of its own. The machine's serial line connects to `adapter_port`."""

    def __init__(self) -> None:
        self.bike = Bike()
        self.adapter_port = free_port()
        self._machine: asyncio.StreamWriter | None = None
        loop = asyncio.new_event_loop()
        loop.run_until_complete(self._start())
        threading.Thread(target=loop.run_forever, daemon=True).start()

    async def _start(self) -> None:
        loader = importlib.machinery.SourceFileLoader("virtual_radio", str(VIRTUAL_RADIO))
        radio = sys.modules[loader.name] = importlib.util.module_from_spec(
            importlib.util.spec_from_loader(loader.name, loader))
        loader.exec_module(radio)
        radio.ADAPTERS, radio.HCI_PORT = [], free_port()
        await radio.start_radio()
        os.environ[LISTENER_VARIABLE] = f"tcp-client:127.0.0.1:{radio.HCI_PORT}"
        self._trainer = PlainPeripheral(StubbornTrainer(self.bike), rssi_dbm=-55)
        await self._trainer.start()
        # One controller serves every boot, so that the adapter keeps its address.
        answers, self._controller = await asyncio.open_connection("127.0.0.1", radio.HCI_PORT)
        self._answering = asyncio.create_task(self._answer(answers))
        await asyncio.start_server(self._serve, "127.0.0.1", self.adapter_port)

    async def _answer(self, answers: asyncio.StreamReader) -> None:
        while data := await answers.read(65536):
            if self._machine:
                self._machine.write(data)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # Only whole packets go on, since a cut can come in the middle of one.
        parser = PacketParser(SimpleNamespace(on_packet=self._controller.write))
        try:
            while data := await reader.read(65536):
                self._machine = writer
                parser.feed_data(data)
        except ConnectionError:
            pass
        self._machine = None
        self._controller.write(bytes(hci.HCI_Reset_Command()))

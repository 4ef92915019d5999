"""Devices that speak Direct Connect on loopback."""

import contextlib
import select
import socket
import struct
import threading
from typing import Self
from uuid import UUID

HEADER = struct.Struct(">BBBBH")  # version, message, sequence, status, length
SERVICES, CHARACTERISTICS, READ, WRITE, SUBSCRIBE, NOTIFICATION = range(1, 7)
NOT_SUPPORTED = 5
CAN_READ, CAN_WRITE, CAN_NOTIFY = 1, 2, 4


def uuid(short: int) -> bytes:
    return UUID(f"{short:08x}-0000-1000-8000-00805f9b34fb").bytes


class WiFiDevice:
    """Serves one client at a time, until its `with` block ends."""

    service: bytes
    measurement: bytes
    #: Its other characteristics, with their properties.
    others: dict[bytes, int] = {}

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._is_over = threading.Event()
        self._thread = threading.Thread(target=self._run)
        self.address = f"tcp:127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over.set()
        self._thread.join()
        self._listener.close()

    def measure(self) -> bytes:
        raise NotImplementedError

    def read(self, characteristic: bytes) -> bytes | None:
        return None

    def write(self, value: bytes) -> bytes | None:
        """Gives what the characteristic then notifies."""
        return None

    def _run(self) -> None:
        while not self._is_over.is_set():
            if select.select([self._listener], [], [], 0.2)[0]:
                with self._listener.accept()[0] as client, contextlib.suppress(ConnectionError, struct.error):
                    self._serve(client)

    def _answer(self, message: int, subject: bytes) -> bytes | None:
        if message == SERVICES:
            return self.service
        if message == CHARACTERISTICS:
            listed = {self.measurement: CAN_NOTIFY, **self.others}
            return self.service + b"".join(name + bytes([properties]) for name, properties in listed.items())
        if message == READ:
            return (value := self.read(subject)) and subject + value
        return subject

    def _serve(self, client: socket.socket) -> None:
        def send(message: int, sequence: int, body: bytes | None) -> None:
            client.sendall(HEADER.pack(1, message, sequence, 0 if body else NOT_SUPPORTED, len(body or b"")))
            client.sendall(body or b"")

        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        is_subscribed = False
        while not self._is_over.is_set():
            if select.select([client], [], [], 0.2)[0]:
                _, message, sequence, _, length = HEADER.unpack(client.recv(HEADER.size, socket.MSG_WAITALL))
                body = client.recv(length, socket.MSG_WAITALL) if length else b""
                subject = body[:16]
                send(message, sequence, self._answer(message, subject))
                is_subscribed |= message == SUBSCRIBE and subject == self.measurement
                if message == WRITE and (reply := self.write(body[16:])):
                    send(NOTIFICATION, 0, subject + reply)
            elif is_subscribed:
                send(NOTIFICATION, 0, self.measurement + self.measure())


class WiFiStrap(WiFiDevice):
    service, measurement = uuid(0x180D), uuid(0x2A37)

    def __init__(self, beats_per_minute: int) -> None:
        super().__init__()
        self._beats_per_minute = beats_per_minute

    def measure(self) -> bytes:
        return bytes([0, self._beats_per_minute])


class WiFiTrainer(WiFiDevice):
    """An FTMS trainer that takes power and slope, and keeps its load when its client goes."""

    FEATURES, CONTROL_POINT = uuid(0x2ACC), uuid(0x2AD9)
    SET_POWER, SET_SLOPE = 0x05, 0x11
    service, measurement = uuid(0x1826), uuid(0x2AD2)
    others = {FEATURES: CAN_READ, CONTROL_POINT: CAN_WRITE | CAN_NOTIFY}

    def __init__(self) -> None:
        super().__init__()
        self.rpm = 90
        #: `None` on a slope.
        self.target_watts: int | None = None

    def measure(self) -> bytes:
        watts = (self.target_watts or 120) if self.rpm else 0
        return struct.pack("<HHHh", 0x0044, 30 * self.rpm, 2 * self.rpm, watts)

    def read(self, characteristic: bytes) -> bytes | None:
        return struct.pack("<II", 0x4002, 0x2008) if characteristic == self.FEATURES else None

    def write(self, value: bytes) -> bytes:
        if value[0] == self.SET_POWER:
            self.target_watts = int.from_bytes(value[1:], "little")
        elif value[0] == self.SET_SLOPE:
            self.target_watts = None
        return bytes([0x80, value[0], 0x01])

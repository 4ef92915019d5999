"""A heart rate strap that speaks Direct Connect on loopback."""

import contextlib
import select
import socket
import struct
import threading
from uuid import UUID

HEADER = struct.Struct(">BBBBH")  # version, message, sequence, status, length
SERVICE = UUID("0000180d-0000-1000-8000-00805f9b34fb").bytes
MEASUREMENT = UUID("00002a37-0000-1000-8000-00805f9b34fb").bytes
SUBSCRIBE, NOTIFICATION, NOT_SUPPORTED = 5, 6, 5
ANSWERS = {1: SERVICE, 2: SERVICE + MEASUREMENT + b"\x04", SUBSCRIBE: MEASUREMENT}


class WiFiStrap:
    """Serves one client at a time, until its `with` block ends."""

    def __init__(self, beats_per_minute: int) -> None:
        self._packet = MEASUREMENT + bytes([0, beats_per_minute])
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._is_over = threading.Event()
        self._thread = threading.Thread(target=self._run)
        self.address = f"tcp:127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self) -> "WiFiStrap":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over.set()
        self._thread.join()
        self._listener.close()

    def _run(self) -> None:
        while not self._is_over.is_set():
            if select.select([self._listener], [], [], 0.2)[0]:
                with self._listener.accept()[0] as client, contextlib.suppress(ConnectionError, struct.error):
                    self._serve(client)

    def _serve(self, client: socket.socket) -> None:
        is_subscribed = False
        while not self._is_over.is_set():
            if select.select([client], [], [], 0.2)[0]:
                _, message, sequence, _, length = HEADER.unpack(client.recv(HEADER.size, socket.MSG_WAITALL))
                if length:
                    client.recv(length, socket.MSG_WAITALL)
                body = ANSWERS.get(message, b"")
                client.sendall(HEADER.pack(1, message, sequence, 0 if body else NOT_SUPPORTED, len(body)) + body)
                is_subscribed |= message == SUBSCRIBE
            elif is_subscribed:
                client.sendall(HEADER.pack(1, NOTIFICATION, 0, 0, len(self._packet)) + self._packet)

"""latency.py BINARY: how long the service holds up a packet, beside a `socat` relay that only passes it on."""

import contextlib
import json
import queue
import socket
import statistics
import struct
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator

from serving import report, request, running, service

PACKETS = 400
#: A ride tells the screen of a new power at most every 50 ms.
GAP_S = 0.031
SERVICES, CHARACTERISTICS, READ, WRITE, SUBSCRIBE, NOTIFICATION = range(1, 7)
SET_POWER = 0x05
HARDER, EASIER = 0x30, 0x31


def wire_uuid(short: int) -> bytes:
    return uuid.UUID(f"{short:08x}-0000-1000-8000-00805f9b34fb").bytes


MACHINE, FEATURES, BIKE_DATA, CONTROL_POINT = map(wire_uuid, (0x1826, 0x2ACC, 0x2AD2, 0x2AD9))


class Peer:
    """Listens on loopback for one client."""

    def __init__(self) -> None:
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.listener.settimeout(20)
        self.port = self.listener.getsockname()[1]

    def accept(self) -> None:
        self.client = self.listener.accept()[0]
        self.client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


class Trainer(Peer):
    """The least that a Direct Connect trainer can be. It takes power targets, and sends data when `send` is called."""

    def __init__(self) -> None:
        super().__init__()
        self.is_subscribed = threading.Event()
        #: When each target came that differs from the one before.
        self.changes: queue.Queue[float] = queue.Queue()
        self.target = 0
        threading.Thread(target=self.answer, daemon=True).start()

    def answer(self) -> None:
        self.accept()
        listed = MACHINE + BIKE_DATA + b"\x04" + FEATURES + b"\x01" + CONTROL_POINT + b"\x06"
        replies = {SERVICES: MACHINE, CHARACTERISTICS: listed, READ: FEATURES + struct.pack("<II", 0x4002, 0x2008)}
        with contextlib.suppress(ConnectionError):
            while len(head := self.client.recv(6, socket.MSG_WAITALL)) == 6:
                length = int.from_bytes(head[4:], "big")
                body = self.client.recv(length, socket.MSG_WAITALL) if length else b""
                arrived = time.perf_counter()
                reply = replies.get(head[1], body[:16])
                self.client.sendall(head[:4] + len(reply).to_bytes(2, "big") + reply)
                if head[1] == SUBSCRIBE and body[:16] == BIKE_DATA:
                    self.is_subscribed.set()
                if head[1] == WRITE:
                    self.notify(CONTROL_POINT + bytes([0x80, body[16], 1]))
                    if body[16] == SET_POWER and (watts := int.from_bytes(body[17:], "little")) != self.target:
                        self.target = watts
                        self.changes.put(arrived)

    def notify(self, body: bytes) -> None:
        self.client.sendall(struct.pack(">BBBBH", 1, NOTIFICATION, 0, 0, len(body)) + body)

    def send(self, watts: int) -> None:
        self.notify(BIKE_DATA + struct.pack("<HHHh", 0x44, 3000, 180, watts))


@contextlib.contextmanager
def relay() -> Iterator[Callable[[], float]]:
    """Gives a function that passes one packet through, and returns when it arrived."""
    source, sink = Peer(), Peer()
    with running("socat", *(f"TCP:127.0.0.1:{end.port},nodelay" for end in (source, sink))):
        source.accept()
        sink.accept()

        def pass_one() -> float:
            source.client.sendall(bytes(30))
            sink.client.recv(100)
            return time.perf_counter()

        yield pass_one


def beside_relay(name: str, pass_one: Callable[[], float]) -> tuple[bool, str]:
    """The 99th percentiles, taken in turns so that both meet the same machine."""
    own, peer = [], []
    with relay() as relay_one:
        for _ in range(PACKETS):
            for found, send in ((own, pass_one), (peer, relay_one)):
                time.sleep(GAP_S)
                start = time.perf_counter()
                found.append(send() - start)
    own_us, peer_us = (statistics.quantiles(found, n=100)[98] * 1e6 for found in (own, peer))
    medians = " and ".join(f"{statistics.median(found) * 1e6:.0f}" for found in (own, peer))
    text = f"{name}, 99th percentile: {own_us:.0f} µs; socat {peer_us:.0f} µs (medians {medians})"
    return own_us <= 5 * peer_us, text


@contextlib.contextmanager
def riding(*flags: str) -> Iterator[tuple[int, Trainer]]:
    """A ride in ERG mode that has eased in. Gives the service's port and the trainer."""
    trainer = Trainer()
    with service("--device", f"tcp:127.0.0.1:{trainer.port}", *flags) as (_, port):
        workout = json.load(request(port, "POST", "/api/workouts", {"text": "- 60m 200w"}))
        request(port, "POST", "/api/rides", {"workout_id": workout["id"]}).read()
        if not trainer.is_subscribed.wait(20):
            sys.exit("the service did not subscribe")
        for _ in range(20):
            trainer.send(200)
            time.sleep(0.25)
        yield port, trainer


def to_the_screen(name: str, event: str) -> tuple[bool, str]:
    with riding() as (port, trainer), socket.create_connection(("127.0.0.1", port), timeout=10) as stream:
        stream.sendall(f"GET /api/events?events={event} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
        time.sleep(0.5)
        stream.recv(65536)
        powers = iter([195, 205] * PACKETS)

        def pass_one() -> float:
            trainer.send(next(powers))
            while f"event: {event}".encode() not in stream.recv(65536):
                pass
            return time.perf_counter()

        return beside_relay(name, pass_one)


def to_the_trainer() -> tuple[bool, str]:
    controller = Peer()
    with riding("--device", f"obc:127.0.0.1:{controller.port}") as (_, trainer):
        controller.accept()
        buttons = iter([HARDER, EASIER] * PACKETS)

        def pass_one() -> float:
            button = next(buttons)
            trainer.changes = queue.Queue()
            controller.client.sendall(bytes([1, button, 1]))
            arrived = trainer.changes.get(timeout=10)
            controller.client.sendall(bytes([1, button, 0]))
            trainer.send(trainer.target)
            return arrived

        return beside_relay("A press to the trainer's write", pass_one)


if __name__ == "__main__":
    sys.exit(report([
        to_the_screen("A change of power to the screen", "power"),
        to_the_screen("A packet to the diagnostics page", "packet"),
        to_the_trainer(),
    ]))

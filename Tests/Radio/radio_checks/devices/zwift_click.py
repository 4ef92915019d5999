"""The first model of the Zwift Click, in its plain mode."""

from __future__ import annotations

import time

from .gatt import Characteristic, GattDevice

SERVICE, EVENTS, REQUESTS, ANSWERS = (f"0000000{number}-19ca-4651-86e5-fa29dcdd09d1" for number in range(1, 5))
GREETING = b"RideOn"
IDLE, BUTTONS = 0x15, 0x37


class ZwiftClick(GattDevice):
    """Is silent until it is greeted. It repeats a held button, as a real one does."""

    name = "Zwift Click"
    advertised = (SERVICE,)
    streams = (EVENTS,)
    period_s = 0.25

    def __init__(self) -> None:
        self._is_greeted = False
        self._held: str | None = None

    def services(self) -> dict[str, list[Characteristic]]:
        return {
            SERVICE: [
                Characteristic(EVENTS, push="notify"),
                Characteristic(REQUESTS, on_write=self._receive, without_response=True),
                Characteristic(ANSWERS, push="indicate"),
            ]
        }

    def has_listener(self) -> bool:
        return self._is_greeted and super().has_listener()

    def hold(self, button: str | None) -> float:
        """Holds `plus` or `minus`, or lets go. Returns when it did."""
        self._held = button
        self._send_buttons()
        return time.monotonic()

    def tick(self) -> None:
        if self._held:
            self._send_buttons()
        elif self._is_greeted:
            self.link.send(EVENTS, bytes([IDLE]))

    def on_disconnect(self) -> None:
        self._is_greeted = False

    def _send_buttons(self) -> None:
        if self._is_greeted:
            self.link.send(EVENTS, bytes([BUTTONS, 0x08, self._held != "plus", 0x10, self._held != "minus"]))

    def _receive(self, request: bytes) -> None:
        if request == GREETING:
            self._is_greeted = True
            self.link.send(ANSWERS, GREETING + b"\x01\x03")

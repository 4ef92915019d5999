"""The real Avahi daemon, announcing one Direct Connect trainer on the guest's loopback interface."""

from __future__ import annotations

import asyncio
from pathlib import Path

SERVICE_FILE = Path("/etc/avahi/services/trainer.service")  # The guest's writes there end with it.
SERVICE = """<service-group><name>{name}</name><service protocol="ipv4">
<type>_wahoo-fitness-tnp._tcp</type><port>{port}</port><txt-record>ble-service-uuids=0x1826,0x1818</txt-record>
</service></service-group>"""


class Avahi:
    def __init__(self, name: str, port: str) -> None:
        self._service = SERVICE.format(name=name, port=port)

    async def start(self) -> None:
        SERVICE_FILE.write_text(self._service)
        self._daemon = await asyncio.create_subprocess_exec(
            "/usr/sbin/avahi-daemon", "--no-chroot", "--no-drop-root", stderr=asyncio.subprocess.PIPE
        )
        assert self._daemon.stderr
        async for line in self._daemon.stderr:
            if b"successfully established" in line:
                return
        raise RuntimeError("avahi-daemon ended before it announced the service")

    async def close(self) -> None:
        self._daemon.terminate()
        await self._daemon.wait()
        SERVICE_FILE.unlink()

"""The appliance under QEMU: its power switch, a root shell, and its service as a screen on the network sees it."""

import contextlib
import http.client
import json
import socket
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

#: The processor is emulated, and may share its cores.
PATIENCE_S = 300


class Failure(Exception):
    pass


def require(condition: object, message: str) -> None:
    if not condition:
        raise Failure(message)


def wait_until(condition: Callable[[], Any], what: str) -> Any:
    deadline = time.monotonic() + PATIENCE_S
    while True:
        with contextlib.suppress(OSError, http.client.HTTPException):
            if result := condition():
                return result
        require(time.monotonic() < deadline, f"gave up waiting for {what}")
        time.sleep(0.3)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Machine:
    """It has a Pi Zero 2 W's memory, and reaches no network."""

    def __init__(self, folder: Path, adapter_port: int) -> None:
        self.folder, self.adapter_port = folder, adapter_port
        self.port = free_port()
        self.token = ""
        self.qemu: subprocess.Popen[bytes] | None = None

    def switch_on(self) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            self.qemu = subprocess.Popen([
                "setpriv", "--pdeathsig", "KILL",
                "qemu-system-x86_64", "-nodefaults", "-display", "none", "-accel", "tcg", "-cpu", "Nehalem",
                "-m", "512", "-kernel", "vmlinuz", "-initrd", "initrd.img",
                "-append", "root=/dev/vda console=ttyS0 quiet mitigations=off no_timer_check cryptomgr.notests",
                "-drive", "file=disk,format=raw,if=virtio", "-device", "virtio-rng-pci",
                "-nic", f"user,model=virtio-net-pci,restrict=on,hostfwd=tcp:127.0.0.1:{self.port}-:9288",
                "-serial", "file:console.log", "-serial", f"tcp:127.0.0.1:{self.adapter_port},nodelay=on",
                "-chardev", f"socket,id=shell,fd={theirs.fileno()}",
                "-device", "virtio-serial-pci", "-device", "virtserialport,chardev=shell,name=shell",
            ], cwd=self.folder, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()])
        ours.settimeout(PATIENCE_S)
        self._shell = ours.makefile("rw", errors="replace")

    def cut_power(self) -> None:
        """Whatever the guest has not written to its disk is lost."""
        if self.qemu:
            self.qemu.kill()
            self.qemu.wait()

    def run(self, script: str) -> str:
        """Runs shell commands as root, and gives their output. They must succeed."""
        self._shell.write(f"(set -e; {script}) </dev/null; printf '\\nstatus=%s\\n' $?\n")
        self._shell.flush()
        output = ""
        while not (line := self._shell.readline()).startswith("status="):
            require(line, f"the machine stopped during `{script}`")
            output += line
        require(line == "status=0\n", f"`{script}` failed: {output}")
        return output.strip()

    def request(self, method: str, path: str, body: object = None, timeout_s: float = 20) -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=timeout_s)
        headers = {"Authorization": f"Bearer {self.token}"}
        connection.request(method, f"/api/{path}", None if body is None else json.dumps(body), headers)
        return connection.getresponse()

    def call(self, method: str, path: str, body: object = None) -> Any:
        with self.request(method, path, body) as response:
            content = response.read()
        require(response.status < 400, f"{method} {path}: {content.decode()}")
        return json.loads(content or "null")

    def wait_for_service(self) -> None:
        # QEMU accepts a connection for a guest that has not booted, and then says nothing.
        wait_until(lambda: self.request("GET", "service", timeout_s=2).status == 200, "the service")


class Screen:
    """Counts the seconds of a ride that a page has been sent."""

    def __init__(self, machine: Machine) -> None:
        self.seconds = 0
        self._events = machine.request("GET", "events?events=sample", timeout_s=PATIENCE_S)
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    def _listen(self) -> None:
        with self._events, contextlib.suppress(OSError, http.client.HTTPException):
            for line in self._events:
                if line.startswith(b"data: ") and line.endswith(b"\n") and b'"index"' in line:
                    self.seconds = json.loads(line[6:])["index"] + 1

    def last_seconds(self) -> int:
        """Once the machine is off."""
        self._thread.join()
        return self.seconds

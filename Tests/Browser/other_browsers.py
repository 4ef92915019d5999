"""Drives Debian's WebKit and Firefox, for which Playwright would need builds of its own."""

import contextlib
import json
import os
import platform
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

#: The WebDriver commands in use: Marionette's name for each, and its path over HTTP.
PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
}


class Driver:
    """One window of a browser."""

    def __init__(self, send: Callable[[str, dict], Any]) -> None:
        self.send = send

    def goto(self, url: str) -> None:
        self.send("Navigate", {"url": url})

    def evaluate(self, expression: str) -> Any:
        return self.send("ExecuteScript", {"script": f"return ({expression})", "args": [], "sandbox": None})

    def until(self, expression: str) -> Any:
        """The expression's value, once that is true in JavaScript's sense."""
        deadline = time.monotonic() + 90
        while (value := self.evaluate(f"({expression}) || null")) is None:
            assert time.monotonic() < deadline, (expression, self.evaluate("[window.faults, document.body.innerText]"))
            time.sleep(0.1)
        return value

    def press(self, name: str) -> None:
        """Clicks, with the pointer, the button or the link whose name begins so."""
        x, y = self.until(f"""[...document.querySelectorAll("a, button")].flatMap((control) => {{
          if (!(control.ariaLabel ?? control.textContent).startsWith({json.dumps(name)})) return [];
          control.scrollIntoView({{ block: "center" }});
          const {{ x, y, width, height }} = control.getBoundingClientRect();
          const point = [Math.round(x + width / 2), Math.round(y + height / 2)];
          return control.contains(document.elementFromPoint(...point)) ? [point] : [];
        }})[0]""")
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("PerformActions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})


@contextlib.contextmanager
def running(command: list[str], home: Path, **environment: str) -> Iterator[subprocess.Popen]:
    """Runs a program with a home folder of its own, and ends it with all its children."""
    home.mkdir(exist_ok=True)
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **environment}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, start_new_session=True) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(5)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def connect(port: int, process: subprocess.Popen) -> socket.socket:
    deadline = time.monotonic() + 120
    while True:
        with contextlib.suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), timeout=120)
        assert process.poll() is None and time.monotonic() < deadline, f"{process.args[0]} did not start"
        time.sleep(0.1)


@contextlib.contextmanager
def webkit(home: Path) -> Iterator[Driver]:
    port = free_port()

    def post(path: str, body: dict) -> Any:
        request = urllib.request.Request(f"http://127.0.0.1:{port}/{path}", json.dumps(body).encode())
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as response:
                return json.load(response)["value"]
        except urllib.error.HTTPError as error:
            raise RuntimeError(error.read().decode()) from None

    with running(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"], home) as screen:
        display = ":" + screen.stdout.readline().decode().strip()
        switches = dict.fromkeys(["WEBKIT_DISABLE_COMPOSITING_MODE", "LIBGL_ALWAYS_SOFTWARE", "NO_AT_BRIDGE"], "1")
        with running(["WebKitWebDriver", f"--port={port}"], home, DISPLAY=display, **switches) as process:
            connect(port, process).close()
            binary = f"/usr/lib/{platform.machine()}-linux-gnu/webkit2gtk-4.1/MiniBrowser"
            options = {"webkitgtk:browserOptions": {"binary": binary, "args": ["--automation"]}}
            session = post("session", {"capabilities": {"alwaysMatch": options}})["sessionId"]
            yield Driver(lambda command, body: post(f"session/{session}/{PATHS[command]}", body))


@contextlib.contextmanager
def firefox(home: Path) -> Iterator[Driver]:
    port = free_port()
    # Firefox calls home. It gets no names, and a proxy that refuses every connection.
    with socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))
        settings = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 1}
        settings["network.proxy.failover_direct"] = settings["network.proxy.allow_bypass"] = False
        for key in ("network.proxy.http", "network.proxy.ssl"):
            settings[key], settings[f"{key}_port"] = proxy.getsockname()
        home.mkdir()
        lines = [f'user_pref("{key}", {json.dumps(value)});\n' for key, value in settings.items()]
        (home / "user.js").write_text("".join(lines))
        command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", str(home)]
        size = {"MOZ_HEADLESS_WIDTH": "1180", "MOZ_HEADLESS_HEIGHT": "900"}
        with running(command, home, **size) as process, connect(port, process) as link, link.makefile("rb") as stream:

            def receive() -> Any:
                length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
                return json.loads(stream.read(int(length)))

            def send(command: str, body: dict) -> Any:
                message = json.dumps([0, 1, f"WebDriver:{command}", body]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                if error:
                    raise RuntimeError(error)
                return (result or {}).get("value")

            receive()
            send("NewSession", {})
            yield Driver(send)

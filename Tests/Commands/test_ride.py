"""The terminal ride, and the ride that docs/api.md runs with curl."""

import json
import os
import pty
import re
import select
import signal
import subprocess
import termios
from pathlib import Path

import pytest

BINARY = str(Path(os.environ.get("WATTHOUSE", ".build/debug/watthouse")).resolve())
DEMO = ["--device", "demo:trainer", "--device", "demo:heart-rate"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WATTHOUSE_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.txt").write_text("- Settle in 10m 100w\n- 10m 250w\n")


def run(*arguments):
    return subprocess.run([BINARY, *arguments], capture_output=True, text=True, timeout=120)


def test_keys_steer_the_live_display_and_leave_the_terminal_as_it_was():
    pid, terminal = pty.fork()
    if pid == 0:
        os.execv(BINARY, [BINARY, "ride", "--workout", "two.txt", "--speed", "5", *DEMO])

    def expect(pattern):
        shown = ""
        while not re.search(pattern, shown):
            assert select.select([terminal], [], [], 60)[0], shown
            shown += os.read(terminal, 4096).decode(errors="replace")

    try:
        for key, pattern in [("", r"/ 100 W.*rpm.*bpm"), ("n", "step 2 of 2"), ("+", "ERG 101 %"), (" ", "Paused")]:
            os.write(terminal, key.encode())
            expect(pattern)
        os.write(terminal, b"q")
        expect("Saved. To upload it")
        assert termios.tcgetattr(terminal)[3] & termios.ECHO
    except BaseException:
        os.kill(pid, signal.SIGKILL)
        raise
    assert os.waitpid(pid, 0)[1] == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_and_saves_the_ride(number):
    # The tests themselves may run under nohup.
    command = ["env", "--default-signal", BINARY, "ride", "--json", "--workout", "two.txt", *DEMO]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as ride:
        assert "Settle in\n" in ride.stderr
        ride.send_signal(number)
        summary = json.loads(ride.communicate(timeout=60)[0])
    assert (ride.returncode, summary["state"], summary["origin"]) == (0, "finished", "demo")


def test_a_rides_capture_replays_to_the_same_file():
    assert run("ride", "--workout", "two.txt", "--speed", "max", *DEMO).returncode == 0
    run("export", "last", "first.csv")
    (capture,) = Path("data/captures").iterdir()
    replayed = json.loads(run("ride", "--json", "--speed", "max", "--device", f"replay:{capture}").stdout)
    run("export", replayed["id"], "second.csv")
    first, second = (re.sub(r"\d{4}-\S+?Z", "", Path(name).read_text()) for name in ("first.csv", "second.csv"))
    assert replayed["origin"] == "replay" and first.count("\n") == 1201 and first == second


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--speed 2", 2, "--speed needs demo or replay devices"),
        ("--device demo:unicycle", 2, 'no demo device "demo:unicycle"'),
        ("--device tcp:127.0.0.1", 2, "is not tcp:HOST:PORT"),
        ("--device ant:7", 2, "is not ant:TYPE"),
        ("--device demo:trainer --speed max", 2, "add --seconds"),
        ("--device demo:trainer --ftp 0", 2, "--ftp takes a number"),
        ("--resume --workout two.txt", 2, "takes no --workout"),
        ("--resume", 1, "no ride was interrupted"),
        ("--device demo:trainer --workout absent.zwo", 1, "absent.zwo: no such file"),
        ("--device demo:trainer --athlete Nobody", 1, "Nobody"),
        ("--device replay:two.txt", 1, "two.txt, line 1"),
    ],
)
def test_a_mistake_is_named(arguments, status, message):
    result = run("ride", *arguments.split())
    assert result.returncode == status and message in result.stderr


def test_the_documented_curl_ride():
    page = (Path(__file__).parents[2] / "docs/api.md").read_text()
    (script,) = re.findall(r"```sh\n(.*?)```", page, re.S)
    command = [BINARY, "serve", "--demo", "--speed", "20", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
        try:
            script = script.replace("http://127.0.0.1:9288", service.stdout.readline().split()[-1])
            subprocess.run(["bash", "-ec", script], check=True, timeout=120, env={**os.environ, "no_proxy": "*"})
        finally:
            service.terminate()
    summary = json.loads(run("inspect", "ride.fit", "--json").stdout)
    assert summary["duration_s"] >= 9 and summary["max_power_w"] > 100

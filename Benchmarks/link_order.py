"""link_order.py BINARY OUTPUT: lists the functions that run in a ride and in reading a file, for `make link-order`."""

import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from service import ride_on_screen
from serving import running

#: Long enough for every job of a ride that runs by the clock to have run.
RIDE_S = 70


def main(binary: str, output: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        traced = ["valgrind", "--quiet", "--tool=callgrind", "--demangle=no", "--compress-strings=no",
                  f"--callgrind-out-file={folder}/calls.%p", binary]
        data = ["--data", f"{folder}/data"]
        with running(*traced, "serve", "--demo", "--listen", "127.0.0.1:0", *data, stdout=subprocess.PIPE) as process:
            with ride_on_screen(int(process.stdout.readline().rsplit(":", 1)[1])):
                time.sleep(RIDE_S)
            process.send_signal(signal.SIGTERM)
            process.communicate()
        for command in ([binary, "export", "last", f"{folder}/ride.fit"], [*traced, "inspect", f"{folder}/ride.fit"]):
            subprocess.run([*command, "--json", *data], stdout=subprocess.DEVNULL, check=True)
        calls = "".join(path.read_text() for path in Path(folder).glob("calls.*"))
    symbols = subprocess.check_output(["nm", "--defined-only", "--format=just-symbols", binary], text=True).split()
    names = set(re.findall(r"^fn=([^'\n]+)", calls, re.MULTILINE)).intersection(symbols)
    Path(output).write_text("".join(f"{name}\n" for name in sorted(names)))


if __name__ == "__main__":
    main(*sys.argv[1:])

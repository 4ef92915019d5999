import json
import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def run(tmp_path):
    """Runs a command line of $WATTHOUSE in the test's folder, and returns its last line of JSON."""
    binary = Path(os.environ.get("WATTHOUSE", ".build/debug/watthouse")).resolve()

    def command(line):
        arguments = [binary, *line.split(), "--json", "--data", "data"]
        environment = {**os.environ, "TZ": "EET-2"}
        output = subprocess.check_output(arguments, cwd=tmp_path, env=environment, timeout=120)
        return json.loads(output.splitlines()[-1])

    return command

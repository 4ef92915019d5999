"""frames.py BINARY-FOLDER [EXTRACT ...]: what a frame of a shift costs, in a small city, a huge one, and others.

The folder holds release builds of watthouse and bench-streets. Exits 1 if a frame is over its budget in any of them.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "Tests" / "Browser"))
from harness import Service, open_page  # noqa: E402

MOST_MILLISECONDS = 4
MOST_DRAW_CALLS = 100
FRAMES = 200
#: Script and draw calls depend on the screen's shape, and not on its size. A small one suits WebGL in software.
SCREEN = {"width": 667, "height": 375}
#: Notes the script time and the draw calls of each animation frame, with all its callbacks: the view's and the map's.
PROBE = """
const frames = new Map();
let frame = [0, 0];
window.drawnFrames = () => [...frames.values()].filter(([, calls]) => calls > 0);
for (const name of ["drawArrays", "drawElements"]) {
  const draw = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...given) { frame[1] += 1; draw.apply(this, given); };
}
const request = window.requestAnimationFrame;
window.requestAnimationFrame = (callback) => request((now) => {
  frames.set(now, (frame = frames.get(now) ?? [0, 0]));
  const start = performance.now();
  callback(now);
  frame[0] += performance.now() - start;
});
"""


def measure(browser: Browser, service: Service, extract: Path) -> tuple[list[float], list[int]]:
    """The milliseconds and the draw calls of each frame, once the surroundings are built."""
    service.run("import", extract)
    city = max(city["id"] for city in service.api("GET", "/api/cities")["cities"])
    course = {"kind": "courier", "city_id": city, "auto_follow": True}
    ride = service.api("POST", "/api/rides", {"course": course})["id"]
    page = open_page(browser, service.url, [], SCREEN)
    page.add_init_script(PROBE)
    page.goto(f"/#/ride/{ride}")
    page.wait_for_selector(".scene[data-state=moving]", timeout=300_000)
    first = page.evaluate("drawnFrames().length")
    page.wait_for_function(f"() => drawnFrames().length >= {first + FRAMES}", polling=1000, timeout=600_000)
    frames = page.evaluate("drawnFrames()")[first:]
    page.context.close()
    service.api("POST", f"/api/rides/{ride}/finish")
    return [frame[0] for frame in frames], [frame[1] for frame in frames]


def main(binaries: Path, extracts: list[Path]) -> bool:
    os.environ["WATTHOUSE"] = str(binaries / "watthouse")
    is_within_budget = True
    print("| City | Script, ms: median | 95th percentile | Most draw calls |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        grids = {nodes: Path(folder) / f"{nodes}-nodes.osm.pbf" for nodes in (100_000, 5_000_000)}
        for nodes, grid in grids.items():
            subprocess.run([binaries / "bench-streets", "write", str(nodes), grid], check=True)
        for extract in [*grids.values(), *extracts]:
            times, calls = measure(browser, service, extract)
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(f"| {extract.name} | {median:.1f} | {slow:.1f} | {max(calls)} |", flush=True)
            is_within_budget &= median <= MOST_MILLISECONDS and max(calls) <= MOST_DRAW_CALLS
        browser.close()
    return is_within_budget


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]]) else 1)

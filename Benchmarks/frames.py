"""frames.py BINARY-FOLDER: what a frame of the city map costs, in a small city and in a huge one.

The folder holds release builds of watthouse and bench-streets. Exits 1 if the cost grows with the city.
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
from harness import TABLET, Service, open_page  # noqa: E402

#: Notes the time and the number of fills of each animation frame that draws.
PROBE = """
window.frameCosts = [];
let fills = 0;
const [request, fill] = [window.requestAnimationFrame, CanvasRenderingContext2D.prototype.fill];
CanvasRenderingContext2D.prototype.fill = function (...path) { fills += 1; fill.apply(this, path); };
window.requestAnimationFrame = (draw) => request((now) => {
  const start = performance.now();
  fills = 0;
  draw(now);
  if (fills > 50) frameCosts.push([performance.now() - start, fills]);
});
"""


def measure(browser: Browser, service: Service, extract: Path) -> tuple[float, float]:
    """The median milliseconds and fills of a frame, over 15 seconds of roaming."""
    service.run("import", extract)
    city = max(city["id"] for city in service.api("GET", "/api/cities")["cities"])
    ride = service.api("POST", "/api/rides", {"course": {"kind": "roam", "city_id": city}})["id"]
    page = open_page(browser, service.url, [], TABLET)
    page.add_init_script(PROBE)
    page.goto(f"/#/ride/{ride}")
    page.wait_for_timeout(15_000)
    times, fills = zip(*page.evaluate("frameCosts"), strict=True)
    page.context.close()
    service.api("POST", f"/api/rides/{ride}/finish")
    return statistics.median(times), statistics.median(fills)


def main(binaries: Path) -> bool:
    os.environ["WATTHOUSE"] = str(binaries / "watthouse")
    times = []
    print("| Nodes | A frame, ms | Shapes filled |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        for nodes in (100_000, 5_000_000):
            extract = Path(folder) / "grid.osm.pbf"
            subprocess.run([binaries / "bench-streets", "write", str(nodes), extract], check=True)
            milliseconds, fills = measure(browser, service, extract)
            print(f"| {nodes} | {milliseconds:.1f} | {fills:.0f} |")
            times.append(milliseconds)
        browser.close()
    return times[1] <= times[0] * 1.5


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1])) else 1)

"""A tour of every page, a ride and the game in Safari's engine and in Firefox."""

import json

import other_browsers
import pytest
import tour

#: Collects what would go to the console as an error, and takes away what a tablet on plain HTTP lacks.
WATCH = """(() => {
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message ?? `${event.target.outerHTML} did not load`), true);
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(`${event.violatedDirective} was violated`));
  window.console.error = (error) => faults.push(String(error));
  delete Navigator.prototype.wakeLock;
  localStorage.setItem("course-view", '"map"');
})()"""
FAULTS = """[
  ...faults,
  ...[...document.querySelectorAll(".toast.error")].map((toast) => toast.textContent),
  ...(document.body.innerText.match(/This page cannot be shown.*|\\bNaN\\b|\\bundefined\\b|Invalid Date/gs) ?? []),
  ...(document.documentElement.scrollWidth > innerWidth ? ["it is too wide"] : []),
]"""
#: By how much a button is wider than what it holds.
SPARE_WIDTH = """((button, range) => {{
  range.selectNodeContents(button);
  return button.getBoundingClientRect().width - range.getBoundingClientRect().width;
}})(document.querySelector("{selector}"), new Range())"""


def text_of(selector):
    return f"document.querySelector({json.dumps(selector)})?.textContent"


def visit(driver, address):
    driver.evaluate(tour.leave_for(address))
    driver.until(tour.HAS_ARRIVED)
    check(driver, address)


def check(driver, name):
    """Waits until canvases have been drawn, and finds no fault."""
    driver.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert driver.evaluate(FAULTS) == [], name


def ride(driver, service):
    workout = service.api("POST", "/api/workouts", {"name": "Tour", "text": "- 1h 50%\n- 1h 90%"})["id"]
    visit(driver, f"workouts/{workout}")
    driver.press("Ride")
    driver.until("document.querySelector('.ride-trace')?.dataset.seconds >= 20")
    driver.press("Skip")
    driver.until(f"{text_of('.ride-target b')} === '180' && {text_of('.ride-verdict')} === 'On target'")
    driver.until(f"{text_of('.ride-zone')} === 'Z3 Sweet spot'")
    check(driver, "the ride")
    driver.press("Strip view")
    # The buttons move when Undo goes.
    driver.until("document.querySelector('.strip .undo')?.hidden")
    driver.press("Pause")
    driver.until(f"{text_of('.strip .pause')} === 'Resume'")
    assert driver.evaluate(SPARE_WIDTH.format(selector=".strip .pause")) >= 4
    driver.press("Full view")
    driver.until("document.querySelector('.ride')?.dataset.state === 'paused'")
    driver.press("Resume")
    driver.until("document.querySelector('.ride').dataset.state === 'riding'")
    driver.press("Skip")
    driver.until(f"location.hash.startsWith('#/activities/') && {text_of('.page:not([aria-busy]) h1')} === 'Tour'")
    check(driver, "the ride's result")


def play(driver, service):
    visit(driver, "city")
    driver.press("Start the shift")
    path = "/api/rides/" + driver.until("location.hash.match(/^#.ride.(.+)/)?.[1]")
    driver.until(f"document.querySelector('.course-picture > .road-map') && parseInt({text_of('.ride-value b')}) > 0")
    driver.press("Pause")
    driver.until("document.querySelector('.ride').dataset.state === 'paused'")
    check(driver, "the game's map")
    # Firefox rounds widths up, which once put the last button on a row of its own.
    tops = driver.evaluate("[...document.querySelectorAll('.ride-action')].map((button) => button.offsetTop)")
    assert len(set(tops) - {0}) == 1
    driver.press("Rider's view")
    # Firefox has no WebGL without a display.
    if driver.evaluate("Boolean(document.createElement('canvas').getContext('webgl2'))"):
        driver.until("['moving', 'still'].includes(document.querySelector('.scene')?.dataset.state)")
    else:
        driver.until("document.body.innerText.includes('so it shows the map')")
    check(driver, "the rider's view")
    driver.evaluate("""localStorage.setItem("course-view", '"map"')""")
    service.api("POST", f"{path}/finish")
    driver.until(f"location.hash.startsWith('#/activities/') && {text_of('.page:not([aria-busy]) h1')}")
    check(driver, "the shift's result")


@pytest.mark.speed(10)
@pytest.mark.parametrize("launch", [other_browsers.webkit, other_browsers.firefox])
def test_every_page_a_ride_and_the_game(launch, service, tmp_path):
    addresses = tour.pages(service)
    with launch(tmp_path / "browser") as driver:
        driver.goto(f"{service.url}/#/nowhere")
        driver.until(tour.IS_DRAWN)
        driver.evaluate(WATCH)
        for address in addresses:
            visit(driver, address)
        ride(driver, service)
        play(driver, service)
        for address in tour.sessions(service):
            visit(driver, address)

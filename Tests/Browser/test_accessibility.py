"""axe-core finds nothing serious on any page, light or dark."""

import pytest
import tour
from axe_playwright_python.sync_playwright import Axe
from harness import PHONE, TABLET, first_visit, prefer_map
from playwright.sync_api import expect

#: Each page is checked three times. Only the first needs every rule.
PASSES = {
    "light": (TABLET, "light", {}),
    "dark": (TABLET, "dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
    "phone": (PHONE, "dark", {"runOnly": ["button-name", "link-name", "scrollable-region-focusable"]}),
}
CHECK = """async (rules) => {
  await new Promise(requestAnimationFrame);
  document.getAnimations().forEach((animation) => animation.cancel());
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...rules });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


@pytest.mark.speed(10)
def test_no_page_has_a_serious_fault(service, new_page):
    page = new_page(reduced_motion="reduce")
    prefer_map(page)
    faults = []

    def check(name):
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        for look, (size, scheme, rules) in PASSES.items():
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme)
            faults.extend(f"{name}, {look}: {fault}" for fault in page.evaluate(CHECK, rules))

    def visit(address):
        page.evaluate(tour.leave_for(address))
        page.wait_for_function(f"() => {tour.HAS_ARRIVED}")
        check(address)

    page.goto("/join/index.html")
    check("joining")
    first_visit(page, "Cycling")
    check("the first visit")
    addresses = tour.pages(service)
    page.goto("/#/nowhere")
    page.reload()
    page.wait_for_function(f"() => {tour.IS_DRAWN}")
    for address in addresses:
        visit(address)
    for address in tour.sessions(service):
        visit(address)
        if address.startswith("strip/"):
            page.get_by_role("button", name="Full view").click()
            page.get_by_role("button", name="Options").click()
            expect(page.get_by_role("dialog")).to_be_visible()
            check("the ride's options")
    assert not faults, "\n".join(faults)

from axe_playwright_python.sync_playwright import Axe

# The whole report would take longer to carry out of the browser than to make.
_GRAVE_FINDINGS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => [each.id, each.nodes.map((node) => node.html)]);
}"""


def grave_findings(person):
    if not person.page.evaluate("'axe' in window"):
        person.page.evaluate(Axe().axe_script)
    return [tuple(finding) for finding in person.page.evaluate(_GRAVE_FINDINGS)]

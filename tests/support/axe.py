from axe_playwright_python.sync_playwright import Axe


def grave_findings(person):
    findings = Axe().run(person.page).response["violations"]
    return [
        (each["id"], [node["html"] for node in each["nodes"]])
        for each in findings
        if each["impact"] in ("serious", "critical")
    ]

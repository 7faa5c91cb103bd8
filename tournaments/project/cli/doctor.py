"""`upcard doctor`. Django is imported late, as for every command."""

import argparse

from tournaments.project.cli import site


def run(arguments: argparse.Namespace) -> int:
    site.start(arguments.data)
    from tournaments.project import checkup

    findings = checkup.examine()
    print(checkup.describe())
    for finding in findings:
        print(f"{finding.part:<18}{'FAILED  ' + finding.trouble if finding.trouble else 'ok'}")
    return 1 if any(finding.trouble for finding in findings) else 0

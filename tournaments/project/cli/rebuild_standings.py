"""`upcard rebuild-standings`. Django is imported late, as for every command."""

import argparse
import time

from tournaments.project.cli import site


def run(arguments: argparse.Namespace) -> int:
    site.start(arguments.data)
    from tournaments.standings.models import Meeting, Subject
    from tournaments.standings.upkeep import backlog

    with site.database_errors_explained():
        site.check_club_is_ready()
        backlog.note(Subject.EVERYTHING)
        backlog.catch_up()
        # A running server may have taken the work on.
        while backlog.is_behind():
            time.sleep(1)
            backlog.catch_up()
        print(f"The standings are worked out again, from {Meeting.objects.count():,} results.")
    return 0

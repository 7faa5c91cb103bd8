"""`upcard import-roster`. Django is imported late, as for every command."""

import argparse
import json
import sys
from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gin import Refusal
from tournaments.project.cli import site

if TYPE_CHECKING:
    from tournaments.roster.plans import Plan
    from tournaments.roster.reading.reader import Reading


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV, TSV or xlsx; - for standard input")
    parser.add_argument("--dry-run", action="store_true", help="say what it would do, and stop")
    parser.add_argument("--json", action="store_true", help="print members and problems as JSON")
    order = parser.add_mutually_exclusive_group()
    for name, meaning in (("day-first", "3 April"), ("month-first", "March 4")):
        order.add_argument(
            f"--{name}", dest="order", action="store_const", const=name, help=f"03/04 is {meaning}"
        )
    site.add_data_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        site.start(arguments.data)
        reading = _read(arguments)
        with site.database_errors_explained():
            plan = _import(reading, arguments)
    except Refusal as refusal:
        if arguments.json:
            print(json.dumps({"members": [], "problems": [{"row": None, "message": str(refusal)}]}))
        raise
    if arguments.json:
        print(json.dumps(_as_json(reading, plan)))
    else:
        print(_in_words(plan, arguments.dry_run))
    for note in plan.notes:
        print(note, file=sys.stderr)
    if reading.doubtful_date and not arguments.order:
        print("Run it again with --day-first or --month-first.", file=sys.stderr)
    return 1 if plan.problems else 0


def _read(arguments: argparse.Namespace) -> "Reading":
    from tournaments.roster.reading import dates, files, reader

    try:
        with sys.stdin.buffer if arguments.file == "-" else Path(arguments.file).open("rb") as file:
            data = file.read(files.MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {arguments.file}: {error.strerror}.") from None
    order = dates.Order(arguments.order) if arguments.order else None
    return reader.read(files.open_sheet(data), order=order)


def _import(reading: "Reading", arguments: argparse.Namespace) -> "Plan":
    from tournaments.roster import importing, plans

    if arguments.dry_run and not site.has_a_club():
        return plans.make(reading, [], UTC)
    site.check_club_is_ready()
    if arguments.dry_run:
        return importing.preview(reading)
    return importing.run(None, reading, f"{Path(arguments.file).name}, at the command line")


def _as_json(reading: "Reading", plan: "Plan") -> dict[str, Any]:
    members = [
        {
            "name": member.name,
            "full_name": member.full_name,
            "email": member.email,
            "number": member.number,
            "rating": member.rating,
            "joined": member.joined.isoformat() if member.joined else None,
        }
        for member in reading.members
    ]
    problems = [{"row": each.row, "message": each.message} for each in plan.problems]
    return {"members": members, "problems": problems}


def _in_words(plan: "Plan", dry_run: bool) -> str:
    if plan.problems:
        return "\n".join([*map(str, plan.problems), "Nothing was imported."])
    lines = [f"Add {member.name}" for member in plan.added]
    lines += [f"Change {each.player}: {' → '.join(each.in_words)}" for each in plan.changed]
    counts = f"{len(plan.added)} added, {len(plan.changed)} changed, {len(plan.left)} left"
    ending = (
        f"A dry run, so nothing was written. It would be {counts}." if dry_run else f"{counts}."
    )
    return "\n".join([*lines, ending])

import argparse
import sys

from gin import Refusal
from tournaments.project.cli import record_input
from tournaments.project.cli.record_input import Record
from tournaments.rulesets import records, seals


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", help="hand records in JSON; default standard input")
    parser.add_argument("--seal", help="the seal that you noted at the table, or its start")
    parser.add_argument("--jsonl", action="store_true", help="answer each line with a JSON line")


def run(arguments: argparse.Namespace) -> int:
    if arguments.file is None and not arguments.jsonl and sys.stdin.isatty():
        raise Refusal("Name a hand record that you downloaded from a replay, or pipe one in.")
    noted = None if arguments.seal is None else records.parse_seal(arguments.seal)
    checks: list[seals.Check] = []

    def checked(record: Record) -> seals.Check:
        checks.append(records.verify(record, noted))
        return checks[-1]

    with record_input.opened(arguments.file) as source:
        if arguments.jsonl:
            status = record_input.answer_as_json(source, lambda each: as_json(checked(each)))
        else:
            status = record_input.answer_in_words(source, lambda each: in_words(checked(each)))
    return 1 if any(check.fault for check in checks) else status


def as_json(check: seals.Check) -> Record:
    answer = {"verified": not check.fault, "seal": check.seal}
    return answer | ({"reason": check.fault} if check.fault else {})


def in_words(check: seals.Check) -> str:
    if check.fault:
        return f"NOT verified. {check.fault}"
    return f"Verified. The hand was played with the deck sealed as\n{seals.in_fours(check.seal)}"

import argparse
import json
import sys
from typing import Any

from gin import Refusal
from gin.showdown import Outcome
from tournaments.project.cli import record_input
from tournaments.project.cli.record_input import Record
from tournaments.project.cli.showdown_text import showdown_lines
from tournaments.rulesets import records
from tournaments.rulesets.scoring_words import Names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        'example: upcard judge "5s 6s 7s 8s Qh Qc Qd 2d 3d 4d" "As 2s 3s Kh Kd 9c 8c 5h 4h 2c" '
        "--theme garden-gin"
    )
    parser.add_argument("knocker", nargs="?", help="the knocker's ten cards, after the discard")
    parser.add_argument("defender", nargs="?", help="the defender's ten cards")
    parser.add_argument("--theme", metavar="SLUG", help="such as evil-gin; default standard")
    parser.add_argument("--upcard", metavar="CARD", help="the first upcard, for Oklahoma")
    parser.add_argument(
        "--scores", type=int, nargs=2, metavar="N", help="the knocker's and defender's game scores"
    )
    parser.add_argument(
        "--option",
        type=_option,
        action="append",
        metavar="NAME=VALUE",
        help="a table option, such as aces=low-or-high or gin_bonus=20",
    )
    parser.add_argument("--jsonl", action="store_true", help="answer JSON lines on standard input")


def run(arguments: argparse.Namespace) -> int:
    flags = {name: getattr(arguments, name) for name in ("theme", "upcard", "scores")}
    flags["options"] = dict(arguments.option or ())
    hands = arguments.knocker, arguments.defender
    if not any(hands) and not arguments.jsonl and sys.stdin.isatty():
        hands = _ask("The knocker’s ten cards: "), _ask("The defender’s ten cards: ")
    if any(hands):
        case = flags | {"knocker": hands[0], "defender": hands[1]}
        print(json.dumps(as_json(case)) if arguments.jsonl else in_words(case))
        return 0
    with record_input.opened(None) as source:
        if arguments.jsonl:
            return record_input.answer_as_json(source, lambda case: as_json(flags | case))
        return record_input.answer_in_words(source, lambda case: in_words(flags | case))


def as_json(case: Record) -> Record:
    judgement = records.judge(case)
    showdown = judgement.showdown
    if showdown is None:
        return {"outcome": "refused", "reason": judgement.refusal}
    result = showdown.result
    answer: Record = {"outcome": result.outcome}
    if result.outcome is not Outcome.DQ:
        answer |= {
            "points": result.points,
            "knocker_deadwood": showdown.attack.deadwood,
            "defender_deadwood": showdown.defence.arrangement.deadwood,
            "knocker_loses_match": result.match_loser == 0,
        }
    return answer | ({"reason": showdown.verdict.reason} if showdown.verdict.reason else {})


def in_words(case: Record) -> str:
    judgement = records.judge(case)
    heading = f"{judgement.ruleset.name}: "
    if judgement.showdown is None:
        return f"{heading}refused. {judgement.refusal}"
    lines = showdown_lines(judgement.showdown, Names(("Knocker", "Defender")))
    return "\n".join([f"{heading}{judgement.showdown.result.outcome}.", *lines])


def _ask(prompt: str) -> str:
    try:
        return input(prompt) or " "
    except EOFError:
        raise Refusal("No cards were given.") from None


def _option(text: str) -> tuple[str, Any]:
    name, _, value = text.partition("=")
    try:
        return name, json.loads(value or "true")
    except ValueError:
        return name, value

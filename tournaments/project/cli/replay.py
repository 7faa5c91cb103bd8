import argparse
import sys
from functools import partial

from gin import Refusal
from gin.cards import by_rank
from gin.coach import advise
from gin.hand import Hand
from gin.moves import Action
from gin.strategy import choose
from gin.view import view
from tournaments.project.cli import record_input
from tournaments.project.cli.record_input import Record
from tournaments.project.cli.showdown_text import labels, showdown_lines
from tournaments.rulesets import records
from tournaments.rulesets.scoring_words import Names

_NAMES = Names(("Non-dealer", "Dealer"))
_VERBS = {
    Action.PASS: "passes",
    Action.TAKE: "takes",
    Action.DRAW: "draws",
    Action.DISCARD: "discards",
    Action.KNOCK: "knocks, discarding",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", help="hand records in JSON; default standard input")
    parser.add_argument("--jsonl", action="store_true", help="answer each line with a JSON line")
    parser.add_argument(
        "--suggest", action="store_true", help="give the best next move of an unfinished hand"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.file is None and not arguments.jsonl and sys.stdin.isatty():
        raise Refusal("Name a file that holds a hand record, or pipe one in.")
    with record_input.opened(arguments.file) as source:
        if arguments.jsonl:
            return record_input.answer_as_json(source, partial(as_json, suggest=arguments.suggest))
        return record_input.answer_in_words(source, partial(in_words, suggest=arguments.suggest))


def as_json(record: Record, suggest: bool = False) -> Record:
    replay = records.replay(record)
    last = replay.states[-1]
    result = last.result
    if replay.illegal:
        return {"outcome": "illegal", "move": len(replay.states), "reason": replay.refusal}
    if result is None:
        suggestion = {"suggestion": str(choose(view(last, last.turn)))} if suggest else {}
        return {"outcome": "unfinished"} | suggestion
    if result.winner is None:
        return {"outcome": result.outcome}
    answer = {"outcome": result.outcome, "winner": result.winner, "points": result.points}
    return answer | ({} if result.match_loser is None else {"loses_match": result.match_loser})


def in_words(record: Record, suggest: bool = False) -> str:
    replay = records.replay(record)
    last = replay.states[-1]
    lines = [f"{replay.ruleset.name}. The upcard is {last.deal.upcard.label}."]
    for seat, cards in enumerate(last.deal.hands):
        lines.append(f"{_NAMES.of(seat) + ':':<12}{labels(by_rank(cards))}")
    lines += [_step(hand) for hand in replay.states[1:]]
    if replay.illegal:
        lines.append(f"Move {len(replay.states)}, “{replay.illegal}”, is illegal. {replay.refusal}")
    elif last.showdown:
        lines += showdown_lines(last.showdown, _NAMES)
    elif last.result:
        lines.append("The hand is dead, so nobody scores.")
    else:
        lines.append(f"The hand is unfinished. {_NAMES.of(last.turn)} is to move.")
        if suggest:
            advice = advise(view(last, last.turn))
            lines.append(f"{advice.words}. {advice.reason}")
    return "\n".join(lines)


def _step(hand: Hand) -> str:
    seen = hand.history[-1]
    card = hand.drawn if seen.action is Action.DRAW else seen.card
    verb = _VERBS[seen.action]
    if seen.action is Action.KNOCK and card is None:
        verb = "goes big gin"
    line = f"{len(hand.history):>4}  {_NAMES.of(seen.seat)} {verb}"
    return f"{line} {card.label}" if card else line

import json
import subprocess
from dataclasses import replace
from random import Random

import pytest

from gin.cards import DECK, mask_of
from gin.deal import Deal, shuffle
from gin.hand import apply, start
from gin.strategy import choose
from gin.view import view
from tests.support.cards import RAGS, dealt
from tests.support.processes import UPCARD, in_process, upcard
from tournaments.rulesets.records import hand_record
from tournaments.rulesets.themes import STANDARD

GIN = "5s 6s 7s 8s Qh Qc Qd 2d 3d 4d"
CASE = json.dumps({"knocker": GIN, "defender": RAGS, "theme": "evil-gin", "scores": [7, 0]})
ANSWER = {
    "outcome": "gin",
    "points": 79,
    "knocker_deadwood": 0,
    "defender_deadwood": 54,
    "knocker_loses_match": True,
}
RECORD = hand_record(STANDARD, dealt("take", "knock Kh"))


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_an_unreadable_line_gets_an_error_and_the_rest_are_answered():
    lines = [CASE, "{oops", "[1]", "[" * 100_000, "x" * 2_500_000, "\udcff", CASE]
    done = upcard("judge", "--jsonl", stdin="\n".join(lines).encode(errors="surrogateescape"))
    first, *errors, last = answers(done)
    assert first == last
    assert first.items() >= ANSWER.items()
    causes = ["not JSON", "JSON object", "nested too deeply", "at most 1,000,000", "not JSON"]
    assert [cause in error["error"] for cause, error in zip(causes, errors, strict=True)] == [
        True
    ] * 5
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_as_windows_saves_it_reads_like_a_clean_one(encoding):
    text = f"{CASE.replace('5s', '5♠')}\r\n\r\n{CASE}"
    done = in_process("judge", "--jsonl", stdin=text.encode(encoding))
    assert ([answer["points"] for answer in answers(done)], done.returncode) == ([79, 79], 0)


def test_each_line_is_answered_before_the_next_is_read():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([UPCARD, "judge", "--jsonl"], **pipes) as judge:
        for _ in range(2):
            print(CASE, file=judge.stdin, flush=True)
            assert json.loads(judge.stdout.readline())["points"] == 79


def test_judge_answers_a_person_in_words():
    done = in_process("judge", GIN, RAGS, "--theme=garden-gin", "--option", "gin_bonus=20")
    assert "[5♠ 6♠ 7♠ 8♠]" in done.stdout
    assert (
        "Knocker went gin and Defender had 54 left, so Knocker scores 54 + 20 bonus = 74."
        in done.stdout
    )


def test_a_bad_card_is_one_plain_line():
    done = upcard("judge", "5s 1x", RAGS)
    assert (done.returncode, done.stdout) == (1, "")
    assert (
        done.stderr
        == "upcard: In “knocker”: “1x” is not a card. Write rank then suit, like As or 10d.\n"
    )


def test_replay_gives_each_outcome():
    records = [
        RECORD,
        RECORD | {"moves": ["take"]},
        RECORD | {"moves": ["take", "discard 8s"]},
        RECORD | {"theme": "runaway-gin"},
    ]
    gin, unfinished, illegal, dq = answers(
        in_process("replay", "--jsonl", stdin="\n".join(map(json.dumps, records)))
    )
    assert (gin, unfinished) == (
        {"outcome": "gin", "winner": 0, "points": 79},
        {"outcome": "unfinished"},
    )
    assert (illegal["outcome"], illegal["move"]) == ("illegal", 2)
    assert (dq["outcome"], dq["winner"], dq["points"]) == ("dq", 1, 0)


def test_replay_tells_a_person_the_story_of_a_saved_hand(tmp_path):
    (tmp_path / "hand.json").write_text(json.dumps(RECORD, indent=2))
    story = upcard("replay", tmp_path / "hand.json").stdout
    assert "   1  Non-dealer takes 8♠\n   2  Non-dealer knocks, discarding K♥\n" in story
    assert "Cannot read" in upcard("replay", tmp_path / "missing.json").stderr


def test_a_suggestion_is_a_move_that_the_unseen_cards_never_change():
    chance, records = Random(1), []
    for seed in range(4):
        hand = start(STANDARD.rules, shuffle(Random(seed), dealer=1))
        for _ in range(5 + seed):
            hand = apply(hand, choose(view(hand, hand.turn)))
        seen = hand.held[hand.turn] | mask_of(
            {each.card or hand.deal.upcard for each in hand.history}
        )
        unseen = [card for card in DECK if not card & (seen | hand.deal.upcard)]
        for _ in range(3):
            swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
            deck = tuple(swap.get(card, card) for card in hand.deal.deck)
            records.append(hand_record(STANDARD, replace(hand, deal=Deal.from_deck(deck, 1))))
    lines = "\n".join(map(json.dumps, [*records, RECORD]))
    *suggested, finished = answers(in_process("replay", "--jsonl", "--suggest", stdin=lines))
    moves = [answer["suggestion"] for answer in suggested]
    assert moves == [move for move in moves[::3] for _ in range(3)]
    assert "suggestion" not in finished
    played_on = (r | {"moves": [*r["moves"], move]} for r, move in zip(records, moves, strict=True))
    again = answers(in_process("replay", "--jsonl", stdin="\n".join(map(json.dumps, played_on))))
    assert not any(each["outcome"] == "illegal" or "suggestion" in each for each in again)

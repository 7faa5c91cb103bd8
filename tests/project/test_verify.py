import hashlib
import json
from random import Random

import pytest

from gin import Refusal
from gin.cards import format_cards
from gin.deal import shuffle
from gin.hand import apply, start
from gin.moves import Action, Move
from tests.support.cards import dealt
from tests.support.processes import in_process, upcard
from tournaments.rulesets import records, seals, themes
from tournaments.toolkit import chance

SALT = "0123456789abcdef" * 2


def sealed(hand, ruleset=themes.STANDARD):
    return records.sealed_record(ruleset, hand, seals.seal_of(hand.deal, SALT), SALT)


@pytest.fixture
def record():
    return sealed(dealt("take", "knock Kh"))


def swapped(cards):
    *rest, one, other = cards.split()
    return " ".join([*rest, other, one])


def test_deals_come_from_the_operating_system():
    assert type(chance.source()).__name__ == "SystemRandom"


def test_the_seal_is_the_documented_hash(record):
    text = " ".join([record["salt"], *record["hands"], record["upcard"], record["stock"]])
    assert record["seal"] == hashlib.sha256(text.encode()).hexdigest()


def test_a_true_record_is_verified_from_a_file_and_by_a_seal_as_noted(record, tmp_path):
    file = tmp_path / "hand.json"
    file.write_text(json.dumps(record, indent=2), encoding="utf-16")
    done = in_process("verify", file, "--seal", seals.in_fours(record["seal"][:16]).upper())
    assert (done.returncode, done.stdout[:9]) == (0, "Verified.")


def test_a_record_resealed_after_play_fails_against_the_noted_seal(record):
    hand = dealt("take", "knock Kh", stock="Kc")
    done = upcard("verify", "--seal", record["seal"][:16], stdin=json.dumps(sealed(hand)))
    assert (done.returncode, done.stdout[:13]) == (1, "NOT verified.")


def test_each_line_gets_its_own_answer(record):
    lines = [record, record | {"stock": swapped(record["stock"])}, {"hands": 1}]
    done = in_process("verify", "--jsonl", stdin="\n".join(map(json.dumps, lines)))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer.get("verified") for answer in answers] == [True, False, None]
    assert done.returncode == 1


def test_any_change_to_deck_salt_or_play_is_caught(record):
    for change in (
        {"hands": record["hands"][::-1], "moves": []},
        {"stock": swapped(record["stock"])},
        {"salt": "f" * 32},
        {"moves": ["take", "discard As"]},
    ):
        assert records.verify(record | change).fault, change


def test_a_second_pass_is_held_to_the_order_sealed_for_it():
    ruleset = themes.STANDARD.with_options({"second_pass": True})
    hand = start(ruleset.rules, shuffle(Random(1), 0, True))
    hand = apply(apply(hand, Move(Action.PASS)), Move(Action.PASS))
    while not hand.restock:
        hand = apply(hand, Move(Action.DRAW))
        hand = apply(hand, Move(Action.DISCARD, hand.drawn))
    record = sealed(hand, ruleset)
    assert not records.verify(record).fault
    reordered = record | {"restock": swapped(format_cards(hand.restock))}
    assert "second pass" in records.verify(reordered).fault


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"seal": None}, "“seal” is missing"),
        ({"salt": None}, "“salt” is missing"),
        ({"seal": ""}, "A seal is 16 to 64"),
        ({"seal": "abcd"}, "A seal is 16 to 64"),
        ({"salt": f"{SALT} As"}, "A salt is 32"),
    ],
)
def test_a_record_that_cannot_be_checked_says_why(record, change, why):
    with pytest.raises(Refusal, match=why):
        records.verify(record | change)

import pytest

from gin import Refusal
from tests.support.club import chat_of
from tournaments.chat import lines
from tournaments.chat.log import ChatLog


def test_a_line_has_at_most_500_characters(mae):
    lines.say(mae, "é" * 500)
    with pytest.raises(Refusal, match="at most 500 characters, and that has 501"):
        lines.say(mae, "é" * 501)
    assert len(chat_of(mae)) == 1


def test_what_a_database_cannot_store_is_dropped(mae):
    lines.say(mae, " good\x00 \ud800luck\u202e\n all 👩‍🌾")
    assert chat_of(mae) == ["good luck all 👩‍🌾"]
    with pytest.raises(Refusal, match="Write something"):
        lines.say(mae, " \x00 ")


def log_of(reader):
    return ChatLog("Lobby chat", lambda: lines.seen_by(reader))


def test_a_private_line_reaches_only_its_recipient(mae, otis):
    lines.tell(mae, "Psst")
    assert "Psst" in log_of(mae).render().html
    assert "Psst" not in log_of(otis).render().html


def test_an_open_page_is_sent_each_line_once(mae):
    log = log_of(mae)
    lines.say(mae, "first")
    assert "first" in log.render().html
    lines.say(mae, "second")
    more = log.render().html
    assert ("first" in more, "second" in more, log.render().html) == (False, True, "")

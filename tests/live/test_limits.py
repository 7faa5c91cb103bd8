"""One member who sends too much, opens too much or reads too little holds up nobody else."""

import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

from tests.support.club import member, moves
from tests.support.services import wait_until
from tournaments.chat import lines
from tournaments.chat.models import Line
from tournaments.live import feed, hub, limits
from tournaments.live import socket as live
from tournaments.live.limits import MESSAGES
from tournaments.toolkit import broadcast, memory


@pytest.fixture(autouse=True)
def window(monkeypatch):
    """Holds every limit in one window, until the test moves it on."""
    held = SimpleNamespace(now=1_800_000_000)
    monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda: held.now))
    return held


def test_chat_is_limited_across_rooms_for_that_member_and_for_a_while(
    window, table, mae, otis, connect
):
    lobby, at_table = connect(mae, "/lobby/"), connect(mae, table.get_absolute_url())
    for number in range(lines.LINES.most):
        lobby.send(action="say", text="Hello", press=f"p{number}")
        lobby.expect(f"received p{number}-")
    at_table.send(action="say", text="One too many")
    at_table.expect("a lot of lines")
    at_table.send(action="take", version=table.version)
    at_table.expect("Your turn to discard")
    connect(otis, "/lobby/").send(action="say", text="From Otis")
    lobby.expect("From Otis")
    window.now += lines.LINES.seconds
    lobby.send(action="say", text="Back again")
    lobby.expect("Back again")
    assert not Line.objects.filter(text="One too many").exists()


def test_messages_are_limited_over_all_of_a_members_sockets(mae, connect):
    one, two = connect(mae, "/"), connect(mae, "/")
    # Opening a page counts as a message.
    most = MESSAGES.most - 2
    for number in range(most):
        (one, two)[number % 2].send(action="nothing", press=f"p{number}")
    one.expect(f"received p{most - 2}-")
    two.expect(f"received p{most - 1}-")
    assert "too many presses" not in one.everything + two.everything
    one.send(action="nothing")
    one.expect("too many presses")


def test_polls_are_limited_and_told_when_to_come_back(mae, poller, monkeypatch):
    monkeypatch.setattr(feed, "FLOOD", 20)
    poll = poller(mae, "/")
    for _ in range(19):
        poll()
    refused = poll.post()
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "5")


@pytest.mark.parametrize("limit", [lines.LINES, MESSAGES], ids=lambda limit: limit.name)
def test_another_process_carries_on_the_count(time, limit):
    for _ in range(limit.most):
        limit.count(1)
    memory.forget()
    for _ in range(limit.step - 1):
        limit.count(1)
    with pytest.raises(limits.TooFast):
        limit.count(1)


def test_a_member_has_only_so_many_sockets_and_closing_one_frees_it(mae, otis, connect):
    opened = [connect(mae, "/") for _ in range(hub.MOST_PAGES)]
    extra = connect(mae, "/", wait=False)
    assert (extra.close_code(), extra.messages) == (feed.TOO_MUCH, [])
    assert connect(otis, "/").is_open
    opened[0].close()

    def gets_in():
        again = connect(mae, "/", wait=False)
        wait_until(lambda: again.messages or not again.is_open, "an answer")
        return again.messages

    wait_until(gets_in, "the freed place")


def test_a_flood_is_cut_off_and_the_table_plays_on(table, mae, otis, connect, monkeypatch):
    monkeypatch.setattr(feed, "FLOOD_SECONDS", 600)
    path = table.get_absolute_url()
    hers, his, flooder = connect(mae, path), connect(otis, path), connect(member("Flo"), path)
    with suppress(ConnectionClosed):
        for number in range(2 * feed.FLOOD):
            if number == feed.FLOOD // 2:
                hers.send(action="take", version=table.version)
            flooder.send("{")
    assert flooder.close_code() == feed.TOO_MUCH
    assert "Mae took" in his.expect("Mae took")


def test_a_reader_that_takes_nothing_is_dropped_and_delays_nobody(
    no_heartbeat, server, table, mae, otis, connect, signed_in, monkeypatch
):
    monkeypatch.setattr(live, "STUCK_AFTER_SECONDS", 2)
    sleeper, his = member("Sleeper"), connect(otis, table.get_absolute_url())
    group = broadcast.player_group(sleeper.pk)

    def is_listening():
        return group in hub.current.members

    line = socket.create_connection(("127.0.0.1", int(server.address.rpartition(":")[2])))
    with (
        line,
        open_socket(
            f"ws{server.address.removeprefix('http')}/ws/",
            sock=line,
            origin=server.address,
            additional_headers={"Cookie": f"sessionid={signed_in(sleeper).session.session_key}"},
            compression=None,
            max_queue=1,
            close_timeout=0.1,
        ),
    ):
        wait_until(is_listening, "the sleeper's socket")
        # More than the kernel's buffers at both ends will hold.
        for version in range(1, 80):
            push = {"region": "filler", "html": f"{version:500000}", "version": version}
            broadcast.send(group, push)
        moves(table, mae, "take")
        assert "Mae took" in his.expect("Mae took")
        wait_until(lambda: not is_listening(), "the sleeper to be dropped")
    assert his.is_open

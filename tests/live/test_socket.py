import re

import pytest
from channels.layers import get_channel_layer
from websockets.exceptions import InvalidStatus

from tests.support.club import called, fresh, member, moves, started
from tests.support.services import wait_until
from tests.support.sockets import Socket
from tournaments.events.entries import joining
from tournaments.live import socket as live
from tournaments.live.feed import Feed
from tournaments.players import presence
from tournaments.project.sockets import PAGES


@pytest.mark.parametrize("route", PAGES)
def test_a_visitor_is_sent_nothing(connect, route):
    path = re.sub(r"<.*?>", "1", route.removeprefix("ws"))
    socket = connect(None, path, wait=False)
    assert (socket.close_code(), socket.messages) == (live.SIGNED_OUT, [])


def test_another_sites_page_cannot_open_a_socket(server, mae, signed_in, settings):
    settings.ALLOWED_HOSTS = ["*"]
    with pytest.raises(InvalidStatus, match="403"):
        Socket(server.address, "/lobby/", signed_in(mae).session.session_key, "http://example.org")


def test_a_socket_to_nothing_is_closed(connect, mae):
    assert connect(mae, "/tables/404/", wait=False).close_code() == live.NOT_ALLOWED
    with pytest.raises(InvalidStatus, match="403"):
        connect(mae, "/nowhere/")


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        ("{", "not a JSON object"),
        ("[]", "not a JSON object"),
        ("[" * 4000, "not a JSON object"),
        (b"\x00", "not text"),
        ("{}", "names no action"),
        ('{"action": ["take"], "version": 3}', "names no action"),
        ('{"action": "\\ud800<b>", "version": 3}', "“?&lt;b&gt;” is not a move"),
        ('{"action": "take", "version": 3, "pad": "' + "é" * 2100 + '"}', "the limit is 4 KB"),
    ],
    ids=range(8),
)
def test_a_malformed_message_is_answered_and_changes_nothing(table, mae, connect, message, answer):
    socket = connect(mae, table.get_absolute_url())
    socket.send(message)
    socket.expect(answer)
    assert (socket.is_open, fresh(table).version) == (True, table.version)


def test_a_move_is_pushed_to_both_seats_and_the_watchers(no_heartbeat, table, mae, otis, connect):
    hers, his, watcher = (
        connect(each, table.get_absolute_url()) for each in (mae, otis, member("W"))
    )
    hers.send(action="take", version=table.version)
    assert "Your turn to discard" in hers.expect("You took")
    assert "Your turn" not in his.expect("Mae took") + watcher.expect("Mae took")


def test_a_lost_broadcast_is_made_good_by_the_heartbeat(
    quick_heartbeat, table, mae, otis, connect, broadcasts
):
    his = connect(otis, table.get_absolute_url())
    moves(table, mae, "take", "discard Qh")
    assert 'id="pulse"' in his.expect("Your turn to draw")


def test_a_stale_move_catches_its_page_up(no_heartbeat, table, mae, connect, broadcasts):
    old_tab = connect(mae, table.get_absolute_url())
    moves(table, mae, "take")
    old_tab.send(action="pass", version=table.version)
    assert "Your turn to discard" in old_tab.expect("already moved on")


def test_a_push_that_arrives_out_of_order_is_dropped(table, mae, signed_in, broadcasts):
    moves(table, mae, "take", "discard Qh")
    older, newer = (message for group, message in broadcasts if group.endswith(".0"))
    feed = Feed(
        signed_in(mae).session.session_key,
        PAGES["ws/tables/<int:table_id>/"],
        {"table_id": table.pk},
    )
    assert feed.pushed("table", live.Fragment(newer["html"], newer["version"]))
    assert not feed.pushed("table", live.Fragment(older["html"], older["version"]))


def test_a_bracket_left_open_past_group_expiry_is_still_told(
    quick_heartbeat, mae, otis, connect, monkeypatch
):
    layer = get_channel_layer()
    monkeypatch.setattr(layer, "group_expiry", 1)
    tournament = started([mae, otis])
    socket = connect(member("Watcher"), tournament.get_absolute_url())
    wait_until(lambda: len(socket.messages) > 15, "three seconds of heartbeats")
    assert layer.groups[f"tournament.{tournament.pk}"]
    joining.withdraw(tournament.pk, otis)
    socket.expect("Mae is the champion")


def test_a_quiet_page_is_sent_only_the_pulse(quick_heartbeat, mae, otis, connect):
    (match,) = called(started([mae, otis]))
    for path in ("/lobby/", match.table.get_absolute_url(), match.tournament.get_absolute_url()):
        socket = connect(mae, path)
        assert socket.expect("pulse").strip().startswith('<span id="pulse"')


def test_any_page_keeps_a_player_present_and_brings_their_call(
    quick_heartbeat, time, mae, otis, connect
):
    socket = connect(mae, "/")
    presence.store_renewals()
    time.advance(60)
    assert not presence.here()
    wait_until(lambda: presence.store_renewals() or list(presence.here()) == [mae], "a renewal")
    started([mae, otis])
    socket.expect("Your match is called")

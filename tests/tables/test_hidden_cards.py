"""Tested on the bytes that a real server sends."""

import pytest

from gin.cards import cards_in, mask_of
from gin.strategy import choose
from tests.support.club import GIN, called_table, deal_at, fresh, member, moves, ruleset_data
from tests.support.pages import cards_named
from tests.support.services import wait_until
from tournaments.live.feed import NOT_ALLOWED, SIGNED_OUT
from tournaments.tables.models import Move
from tournaments.tables.pages import display
from tournaments.tables.playing import play
from tournaments.tables.playing.loading import snapshot


@pytest.mark.parametrize("theme", ["runaway-gin", "standard"])
def test_nobody_is_sent_a_card_they_may_not_know(time, mae, otis, connect, signed_in, theme):
    table = deal_at(time, called_table(mae, otis, ruleset_data(theme)))
    readers = {0: mae, 1: otis, None: member("Admin", role="admin")}
    sockets = {seat: connect(player, table.get_absolute_url()) for seat, player in readers.items()}
    known, checked = dict.fromkeys(readers, 0), dict.fromkeys(readers, 0)

    while (loaded := snapshot(table.pk)).hand.result is None:
        hand = loaded.hand
        for seat, socket in sockets.items():
            if socket.version != loaded.table.version:
                socket.expect(f'name="version" value="{loaded.table.version}"')
            held = 0 if seat is None else hand.held[seat]
            known[seat] |= held | mask_of(hand.discards)
            sent = socket.everything[checked[seat] :]
            checked[seat] += len(sent)
            if len(hand.history) % 7 == 0:
                sent += signed_in(readers[seat]).get(table.get_absolute_url()).text
            assert set(cards_in(held)) <= cards_named(sent) <= set(cards_in(known[seat]))
        move = choose(loaded.view(hand.turn))
        card = move.card.code if move.card else ""
        sockets[hand.turn].send(action=move.action, card=card, version=loaded.table.version)
        wait_until(lambda: fresh(table).version > loaded.table.version, "the move")

    shown = cards_named(sockets[None].expect("tally"))
    assert shown >= set(cards_in(loaded.hand.held[0] | loaded.hand.held[1]))
    assert not shown & set(loaded.hand.stock)


def test_no_card_goes_to_a_shared_group(table, mae, broadcasts):
    moves(table, mae, "take", "discard Qh")
    with_cards = {group for group, message in broadcasts if cards_named(str(message))}
    assert with_cards == {display.group(table.pk, 0), display.group(table.pk, 1)}


def test_a_refused_knock_shows_the_opponent_nothing(table, mae, otis, connect):
    table = moves(table, mae, "take")
    hers, his = (connect(player, table.get_absolute_url()) for player in (mae, otis))
    hers.send(action="knock", card="Qh", version=table.version)
    hers.expect("Only gin ends this hand")
    his.send(action="sync")
    his.expect("notice")
    assert (his.everything.count('id="table"'), "Only gin" in his.everything) == (1, False)


def test_a_forfeited_hand_stays_hidden(table, otis):
    play.concede(table.pk, otis, confirmed=True)
    assert not any(
        cards_named(display.render(snapshot(table.pk), seat).html) for seat in (0, 1, None)
    )


def test_signing_out_in_another_tab_closes_the_table(table, mae, connect, signed_in):
    client = signed_in(mae)
    socket, elsewhere = (
        connect(client, table.get_absolute_url()),
        connect(mae, table.get_absolute_url()),
    )
    client.post("/sign-out/")
    assert socket.close_code() == SIGNED_OUT
    assert elsewhere.is_open


def test_a_socket_that_missed_its_sign_out_can_neither_move_nor_see(table, mae, connect, signed_in):
    client = signed_in(mae)
    mover, looker = (connect(client, table.get_absolute_url()) for _ in range(2))
    client.session.delete()
    mover.send(action="take", version=table.version)
    assert (mover.close_code(), Move.objects.count()) == (SIGNED_OUT, 0)
    moves(table, mae, "take")
    assert (looker.close_code(), len(looker.messages)) == (SIGNED_OUT, 1)


def test_a_disqualified_players_socket_can_no_longer_move(time, rig, mae, otis, connect):
    table = deal_at(time, called_table(mae, otis, ruleset_data("runaway-gin")))
    socket = connect(mae, table.get_absolute_url())
    table = moves(table, mae, *GIN, confirmed=True)
    assert 'name="card"' not in socket.expect("Otis wins the match")
    socket.send(action="discard", card="Qh", version=table.version)
    socket.expect("This match is over")
    assert fresh(table).version == table.version


def test_a_table_without_watchers_admits_only_its_players(time, mae, otis, connect, signed_in):
    path = called_table(mae, otis, watchers=False).get_absolute_url()
    other = member("Other")
    assert signed_in(other).get(path).status_code == 403
    assert connect(other, path, wait=False).close_code() == NOT_ALLOWED

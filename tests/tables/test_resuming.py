from datetime import timedelta

import pytest
from django.db import transaction
from django.urls import reverse

from gin import Refusal
from gin.cards import cards_in
from tests.support.club import (
    GIN,
    called_table,
    casual_table,
    deal_at,
    fresh,
    moves,
    pass_time,
    ruleset_data,
)
from tests.support.pages import cards_named, table_html, table_words, words_in
from tests.tables.test_time_limit import play_a_dead_hand
from tournaments.club import clock
from tournaments.players.house import house_players
from tournaments.tables import signals
from tournaments.tables.models import Ending, Hand, Move, Seat, Table, TableState
from tournaments.tables.playing import flow, history, play
from tournaments.tables.playing.loading import snapshot
from tournaments.tables.staff import directing
from tournaments.tables.staff.resuming import in_words, resume_table, unseal
from tournaments.toolkit import chance

MINUTE = timedelta(minutes=1)
THREE_SETS = "5s 5h 5d Qh Qc Qd 8d 8h 8c Kh"


def forfeited(table):
    directing.stop(table.pk, 1, Ending.FORFEIT)
    return fresh(table)


def next_deal(time, table):
    pass_time(time, 20, [seat.player for seat in table.seats.all()])


def position(table):
    """As remembered, having checked that a rebuild agrees."""
    remembered = snapshot(table.pk).position
    history.forget()
    assert snapshot(table.pk).position == remembered
    return remembered


def opens(client, table, number):
    """Whether the replay and the record are given."""
    pages = (reverse(name, args=[table.pk, number]) for name in ("replay", "hand-record"))
    return [client.get(page).status_code == 200 for page in pages]


@pytest.fixture
def cut_short(time, table, mae):
    """Mae led 79–0, and forfeited in hand 2 with the 8♠ just taken."""
    moves(table, mae, *GIN)
    next_deal(time, table)
    return forfeited(moves(table, mae, "take"))


@pytest.fixture
def disqualified(time, rig, mae, otis):
    """Mae won hand 1 with sets, and went gin with a run in hand 2."""
    rig(first=THREE_SETS, second="As 2c 3h 4c 2s 6c 7h 3c 9h 9d")
    table = deal_at(time, called_table(mae, otis, ruleset_data("threes-a-crowd")))
    moves(table, mae, *GIN)
    rig()
    next_deal(time, table)
    return moves(table, mae, *GIN, confirmed=True)


def test_a_dq_hand_is_left_out_and_dealt_again_at_the_score_before_it(time, disqualified):
    assert disqualified.ending == Ending.DQ
    assert in_words(disqualified) == "hand 2 is dealt again and the match resumes at 62–0"
    resumed = resume_table(disqualified)
    assert (resumed.resumed_from, resumed.state) == (disqualified, TableState.WAITING)
    assert "This match is resumed: You 62, Otis 0. Hand 2 is dealt next." in table_words(resumed, 0)
    assert "Set the table" in table_words(resumed, 0)
    deal_at(time, resumed)
    now = position(resumed)
    assert (now.hand_number, now.sheet.score, now.hand.history) == (2, (62, 0), ())
    assert now.seal != disqualified.hands.last().seal


def test_the_first_hand_is_dealt_again_by_the_same_dealer(time, mae, otis, monkeypatch):
    table = forfeited(deal_at(time, called_table(mae, otis)))
    dealer = table.hands.get().dealer
    unseal(table.pk)
    unattended = forfeited(resume_table(table))
    monkeypatch.setattr(chance.source(), "randrange", lambda seats: 1 - dealer)
    assert deal_at(time, resume_table(unattended)).hands.get().dealer == dealer


def test_after_a_forfeit_the_same_hand_goes_on_with_a_whole_turn(time, cut_short, mae):
    assert in_words(cut_short) == "hand 2 goes on where it stopped, at 79–0"
    resumed = resume_table(cut_short)
    with pytest.raises(Refusal, match="Wait for the deal"):
        moves(resumed, mae, "knock Kh")
    resumed = deal_at(time, resumed)
    assert position(resumed).hand == position(cut_short).hand
    assert resumed.deadline == clock.now() + timedelta(seconds=45)
    resumed = moves(resumed, mae, "knock Kh")
    assert (resumed.ending, resumed.seats.first().score) == (Ending.PLAYED, 158)
    assert [hand.result.points for hand in history.every_hand(resumed)] == [79, 79]


def test_the_earlier_table_is_untouched_and_leads_to_the_new_one(time, cut_short, mae, broadcasts):
    def rows():
        found = (
            Table.objects.filter(pk=cut_short.pk),
            Seat.objects.filter(table=cut_short),
            Hand.objects.filter(table=cut_short),
            Move.objects.filter(hand__table=cut_short),
        )
        return [list(each.values()) for each in found]

    before = rows()
    resumed = resume_table(cut_short)
    link = f'href="{resumed.get_absolute_url()}"'
    assert link in table_html(cut_short, 0)
    assert sum(link in message.get("html", "") for _, message in broadcasts) == 2
    moves(deal_at(time, resumed), mae, "knock Kh")
    assert rows() == before


def test_a_page_left_open_at_the_earlier_table_is_shown_the_way(cut_short, mae, otis, connect):
    sockets = [connect(reader, cut_short.get_absolute_url()) for reader in (mae, otis)]
    resume_table(cut_short)
    for socket in sockets:
        socket.expect("Go to the resumed match")


def test_an_overturned_result_is_not_listed_as_a_win(cut_short, otis, signed_in):
    resume_table(cut_short)
    listed = words_in(signed_in(otis).get(reverse("my-matches")).text)
    assert "then resumed" in listed
    assert "(won)" not in listed


def test_no_hidden_card_shows_through_either_table(time, cut_short, mae, otis, tess, signed_in):
    resumed = resume_table(cut_short)
    held = position(cut_short).hand.held

    def check():
        unseal(cut_short.pk)
        for seat, reader in ((0, mae), (1, otis), (None, tess)):
            client = signed_in(reader)
            known = set() if seat is None else set(cards_in(held[seat]))
            for table in (cut_short, resumed):
                assert opens(client, table, 2) == [False, False]
                pages = table.get_absolute_url(), reverse("score-sheet", args=[table.pk])
                shown = cards_named("".join(client.get(page).text for page in pages))
                assert {card.code for card in shown - known} <= {"8s"}

    check()
    deal_at(time, resumed)
    unseal(resumed.pk)
    check()
    forfeited(resumed)
    check()
    assert not fresh(cut_short).unsealed


def test_an_unsealed_hand_opens_and_is_then_dealt_afresh(time, cut_short, otis, signed_in):
    client = signed_in(otis)
    unseal(cut_short.pk)
    assert opens(client, cut_short, 2) == [True, True]
    assert in_words(cut_short) == "hand 2 is dealt again and the match resumes at 79–0"
    resumed = deal_at(time, resume_table(cut_short))
    assert position(resumed).hand.history == ()
    assert opens(client, resumed, 2) == [False, False]


def test_a_conceded_hand_has_been_open_so_it_is_dealt_afresh(table, mae):
    play.concede(table.pk, mae, confirmed=True)
    assert in_words(table) == "hand 1 is dealt again and the match resumes at 0–0"


def test_a_resumed_table_can_be_resumed_again(time, cut_short, mae, otis, signed_in):
    second = forfeited(moves(deal_at(time, resume_table(cut_short)), mae, "discard Qh"))
    third = deal_at(time, resume_table(second))
    assert (position(third).hand, position(third).hand.turn) == (position(second).hand, 1)
    forfeited(third)
    for table in (cut_short, second, third):
        unseal(table.pk)
    replays = [opens(signed_in(otis), table, 2)[0] for table in (cut_short, second, third)]
    assert replays == [False, False, True]


def test_a_voided_copy_stays_shut_while_another_can_be_played(time, cut_short, otis, signed_in):
    voided = forfeited(resume_table(cut_short))
    playing = deal_at(time, resume_table(cut_short))
    unseal(voided.pk)
    assert opens(signed_in(otis), voided, 2) == [False, False]
    forfeited(playing)
    assert opens(signed_in(otis), voided, 2) == [False, False]
    unseal(playing.pk)
    assert opens(signed_in(otis), voided, 2) == [True, True]
    assert "dealt again" in in_words(cut_short)


@pytest.mark.parametrize("move", ["discard Qh", "knock Kh"])
def test_a_hand_that_went_further_elsewhere_is_dealt_afresh(time, cut_short, mae, move):
    resumed = moves(deal_at(time, resume_table(cut_short)), mae, move, confirmed=True)
    if not resumed.is_over:
        forfeited(resumed)
    assert "hand 2 is dealt again" in in_words(cut_short)


def test_a_no_show_is_called_again_and_can_miss_that_call_too(time, mae, otis):
    table = called_table(mae, otis)
    pass_time(time, 600)
    assert in_words(table) == "the match is called again"
    resumed = resume_table(table)
    play.sit_down(resumed.pk, otis)
    pass_time(time, 600)
    assert (fresh(resumed).ending, fresh(resumed).winner) == (Ending.NO_SHOW, 1)


def test_boots_the_extension_and_call_td_start_afresh(time, table, mae, otis):
    directing.set_turn_seconds(table.pk, 0, 90)
    play.call_td(table.pk, mae, confirmed=True)
    directing.resume(table.pk)
    pass_time(time, 50, [mae, otis])
    pass_time(time, 700, [otis])
    assert fresh(table).ending == Ending.BOOTS
    resumed = deal_at(time, resume_table(table))
    seat = resumed.seats.first()
    assert not any((seat.boots, seat.time_away, seat.extension_used, seat.called_td))
    assert resumed.span == timedelta(seconds=90)


@pytest.mark.parametrize(("played", "left"), [(2, 8), (7, 5), (11, 5)])
def test_a_time_limit_keeps_what_it_had_and_at_least_five_minutes(time, mae, otis, played, left):
    terms = Table(ruleset_data=ruleset_data(), turn_seconds=None)
    table = deal_at(time, play.open_table(terms, "Test", mae, otis, time_limit=10 * MINUTE))
    pass_time(time, 60 * played, [mae, otis])
    directing.pause(table.pk)
    time.advance(100)
    forfeited(table)
    time.advance(1000)
    resumed = deal_at(time, resume_table(table))
    assert (resumed.ends_at - clock.now(), resumed.time_is_up) == (left * MINUTE, False)


def test_a_tie_break_is_still_a_tie_break(time, rig, mae, otis):
    terms = Table(ruleset_data=ruleset_data(), turn_seconds=None)
    table = deal_at(time, play.open_table(terms, "Test", mae, otis, time_limit=MINUTE))
    pass_time(time, 60, [mae, otis])
    play_a_dead_hand(table, mae, otis)
    next_deal(time, table)
    unseal(forfeited(table).pk)
    resumed = deal_at(time, resume_table(table))
    assert "Level at the time limit" in table_words(resumed, 0)
    assert moves(resumed, mae, "take", "knock 5s").ending == Ending.TIME_LIMIT
    assert position(resumed).sheet.winner == 0


def test_the_sheet_of_a_multi_game_match_keeps_its_games(time, rig, mae, otis, signed_in):
    table = deal_at(time, called_table(mae, otis, ruleset_data(multi_game=True, game_target=50)))
    forfeited(moves(table, mae, *GIN))
    assert in_words(table) == "hand 2 is dealt and the match resumes at 204–0"
    resumed = deal_at(time, resume_table(table))
    assert (position(resumed).sheet.game, position(resumed).sheet.banked) == (2, (204, 0))
    sheet = words_in(signed_in(mae).get(reverse("score-sheet", args=[resumed.pk])).text)
    assert all(words in sheet for words in ("resumed from", "Match score 204 0", "2. In play"))
    earlier = words_in(signed_in(mae).get(reverse("score-sheet", args=[table.pk])).text)
    assert "resumed at a later table" in earlier
    assert opens(signed_in(otis), resumed, 1) == [True, False]


def test_house_players_sit_at_once_and_play_on(time):
    table = called_table(*house_players(2))
    pass_time(time, 20)
    made = Move.objects.count()
    resumed = resume_table(forfeited(table))
    assert resumed.state == TableState.COUNTDOWN
    pass_time(time, flow.COUNTDOWN.seconds + 10)
    assert Move.objects.filter(hand__table=resumed).count() > made


def test_a_preview_that_is_rolled_back_leaves_nothing(time, rig, mae, otis, broadcasts):
    table = called_table(*house_players(2))
    pass_time(time, 10)
    forfeited(table)
    heard = []

    def hear(table_id, **signal):
        heard.append(table_id)

    signals.table_called.connect(hear)
    broadcasts.clear()
    with transaction.atomic():
        snapshot(resume_table(table).pk)
        transaction.set_rollback(True)
    assert (heard, broadcasts) == ([], [])
    assert snapshot(called_table(mae, otis).pk).hand is None
    assert resume_table(table).pk == heard[-1]
    signals.table_called.disconnect(hear)


def test_only_a_tournament_match_that_was_cut_short_is_resumed(time, cut_short, mae, otis):
    resumed = resume_table(cut_short)
    with pytest.raises(Refusal, match="resumed already"):
        resume_table(cut_short)
    with pytest.raises(Refusal, match="still being played"):
        resume_table(resumed)
    with pytest.raises(Refusal, match="played to its end"):
        resume_table(moves(deal_at(time, resumed), mae, "knock Kh"))
    with pytest.raises(Refusal, match="casual"):
        resume_table(casual_table(time, mae, otis))

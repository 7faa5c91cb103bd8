"""A table's steps: waiting, countdown, hands and showdowns, the end. The caller holds the lock."""

from dataclasses import asdict, replace
from datetime import timedelta

from gin import hand as engine
from gin.cards import format_cards
from gin.deal import shuffle
from gin.moves import Move
from gin.sheet import add_hand, call_time
from gin.showdown import Result
from tournaments.club import clock
from tournaments.rulesets import seals
from tournaments.tables import models
from tournaments.tables.models import Ending, Seat, TableState
from tournaments.tables.pages import narration
from tournaments.tables.playing import history, own_order
from tournaments.tables.playing.sitting import Sitting
from tournaments.toolkit import bulk, chance

COUNTDOWN = timedelta(seconds=10)
SHOWDOWN = timedelta(seconds=20)
# Long enough for a person to see their own discard land before the answer comes.
HOUSE_PAUSE = timedelta(seconds=0.5)


def seat_player(sitting: Sitting, seat: Seat) -> None:
    seat.seated = True
    sitting.note(f"{seat.player} sat down.")
    if all(each.seated for each in sitting.seats):
        for each in sitting.seats:
            each.present_at = sitting.now
        sitting.table.state = TableState.COUNTDOWN
        sitting.table.sit_by = None
        start_timer(sitting, COUNTDOWN)


def play_on(sitting: Sitting) -> None:
    """After a countdown or a showdown. Only a resumed table can have a hand to go back to."""
    hand = sitting.hand
    if hand is None or hand.result:
        deal(sitting)
    else:
        number, on_turn = sitting.position.hand_number, sitting.seats[hand.turn].player
        sitting.note(f"Hand {number} went on where it had stopped, with {on_turn} to play.")
        _put_in_play(sitting, sitting.position)


def deal(sitting: Sitting) -> None:
    table = sitting.table
    # A leader would have won by now. The tie-break waits for its deal, so the TD may still extend.
    if table.time_is_up and not sitting.position.sheet.tie_break:
        _call_time(sitting)
    rules, before = table.ruleset.rules, sitting.position
    sheet = before.sheet
    if before.hand is None:
        dealer = chance.source().randrange(2) if table.first_dealer is None else table.first_dealer
        sheet = replace(sheet, dealer=dealer)
    cards = shuffle(chance.source(), sheet.dealer, rules.options.second_pass)
    salt = seals.new_salt()
    row = table.hands.create(
        number=before.hand_number + 1,
        dealer=cards.dealer,
        deck=format_cards(cards.deck),
        restock=format_cards(cards.restock),
        salt=salt,
        seal=seals.seal_of(cards, salt),
    )
    for seat in sitting.seats:
        seat.own_order = ""
    tie_break = ", a tie-break" if sheet.tie_break else ""
    sitting.note(f"{sitting.seats[cards.dealer].player} dealt hand {row.number}{tie_break}.")
    hand = history.opening(rules, sheet, cards)
    _put_in_play(sitting, history.Position(sheet, hand, row.pk, row.number, row.seal))


def play(sitting: Sitting, move: Move, warned: bool = False) -> None:
    before = sitting.position
    assert before.hand is not None
    hand = engine.apply(before.hand, move)
    row = before.hand_id, len(hand.history), str(move), warned, clock.wall()
    bulk.insert(models.Move, ("hand", "number", "text", "warned", "at"), [row])
    sheet = add_hand(before.sheet, hand.result) if hand.result else before.sheet
    _move_to(sitting, replace(before, sheet=sheet, hand=hand))
    own_order.follow(sitting.seats[before.hand.turn], hand.held[before.hand.turn])
    if hand.result:
        _score(sitting, hand.result)
    elif hand.turn != before.hand.turn:
        _start_turn(sitting, hand.turn)


def end(sitting: Sitting, winner: int | None, ending: Ending) -> None:
    table = sitting.table
    table.time_left = table.limit_left(sitting.now)
    table.state, table.winner, table.ending = TableState.OVER, winner, ending
    table.sit_by = table.house_due = None
    table.paused_at = table.called_td_until = table.called_td_by = None
    table.overrun = False
    start_timer(sitting, None)
    farewell = narration.farewell(table, sitting.names())
    sitting.note(f"{farewell.title}. {farewell.text}".strip())


def end_if_time_is_up(sitting: Sitting) -> None:
    """Only between hands, and only with a leader."""
    table, leader = sitting.table, sitting.position.sheet.leader
    if table.time_is_up and table.state == TableState.SHOWDOWN and leader is not None:
        _call_time(sitting)
        end(sitting, leader, Ending.TIME_LIMIT)


def start_timer(sitting: Sitting, span: timedelta | None) -> None:
    """Replace the running timer. During a boot or a pause the new one starts paused."""
    table = sitting.table
    table.span, table.deadline, table.paused_with = span, None, None
    table.on_extension = False
    if sitting.is_paused or table.is_held or any(seat.away_since for seat in sitting.seats):
        table.paused_with = span
    elif span:
        table.deadline = sitting.now + span


def whole_span(table: models.Table, on_turn: Seat | None = None) -> timedelta | None:
    """The length of the timer that the table's state begins with."""
    if table.state == TableState.PLAYING:
        seconds = (on_turn.turn_seconds if on_turn else None) or table.turn_seconds
        return timedelta(seconds=seconds) if seconds else None
    return SHOWDOWN if table.state == TableState.SHOWDOWN else COUNTDOWN


def cue_the_house(sitting: Sitting) -> None:
    table, hand = sitting.table, sitting.hand
    if hand and table.state == TableState.PLAYING:
        is_house = sitting.seats[hand.turn].player.is_house
        table.house_due = sitting.now + HOUSE_PAUSE if is_house else None


def _call_time(sitting: Sitting) -> None:
    position = sitting.position
    models.Hand.objects.filter(pk=position.hand_id).update(time_called=True)
    _move_to(sitting, replace(position, sheet=call_time(position.sheet)))


def _put_in_play(sitting: Sitting, position: history.Position) -> None:
    assert position.hand is not None
    table = sitting.table
    if table.time_limit and table.ends_at is None:
        table.ends_at = sitting.now + table.time_limit
    table.state = TableState.PLAYING
    _move_to(sitting, position)
    _start_turn(sitting, position.hand.turn)


def _move_to(sitting: Sitting, position: history.Position) -> None:
    sitting.position = position
    sitting.table.cards_version = sitting.table.version + 1


def _start_turn(sitting: Sitting, seat: int) -> None:
    start_timer(sitting, whole_span(sitting.table, sitting.seats[seat]))
    cue_the_house(sitting)


def _score(sitting: Sitting, result: Result) -> None:
    models.Hand.objects.filter(pk=sitting.position.hand_id).update(**asdict(result))
    sheet = sitting.position.sheet
    for seat in sitting.seats:
        seat.score = sheet.score[seat.number]
        seat.ready = False
    if sheet.finish:
        end(sitting, sheet.winner, Ending(sheet.finish))
    else:
        sitting.table.state = TableState.SHOWDOWN
        sitting.table.house_due = None
        start_timer(sitting, SHOWDOWN)
        end_if_time_is_up(sitting)

import pytest
from playwright.sync_api import expect

from tests.support.club import fresh, moves, pass_time
from tests.support.network import Network
from tests.support.person import PHONE

DEALT = "2d 3d 4d 5s 6s 7s Qh Qd Qc Kh"
KING_FIRST = "Kh 2d 3d 4d 5s 6s 7s Qh Qd Qc"
on_each_device = pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "touch"])


def left_of(person, card):
    x, y = person.hand.centre(f"#pick-{card}")
    return x - 15, y


def wait_for_order(person, order):
    person.wait_until(lambda: person.cards == order, order, seconds=10)


@on_each_device
def test_a_dragged_order_survives_updates_a_reload_and_another_device(table, mae, visit, device):
    hers = visit(mae, table.get_absolute_url(), **device)
    hers.hand.drag("#pick-Kh", left_of(hers, "2d"))
    hers.sees("by melds", "#sort")
    assert hers.cards == KING_FIRST
    moves(table, mae, "take")
    wait_for_order(hers, f"{KING_FIRST} 8s")
    hers.page.reload()
    assert hers.cards == visit(mae, table.get_absolute_url()).cards == f"{KING_FIRST} 8s"


def test_the_keyboard_arranges_and_sorts(table, mae, visit):
    hers = visit(mae, table.get_absolute_url())
    for key in ("ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft"):
        hers.page.keyboard.press(key)
    wait_for_order(hers, "2d 3d 4d 5s 6s 7s Qh Kh Qd Qc")
    hers.sees("by melds", "#sort")
    expect(hers.page.locator("#pick-Kh")).to_be_focused()
    hers.page.keyboard.press("s")
    wait_for_order(hers, DEALT)


@on_each_device
def test_a_drag_dropped_nowhere_or_out_of_turn_loses_nothing(table, mae, visit, device):
    hers = visit(mae, table.get_absolute_url(), **device)
    hers.hand.drag("#pick-Kh", ".opponent")
    hers.hand.drag("#discards", ".opponent")
    hers.hand.drag("#pick-Kh", "#discards")
    hers.sees("Draw first, then discard.")
    assert (hers.cards, hers.sent) == (DEALT, [])
    expect(hers.page.locator(".flying, .is-lifted")).to_have_count(0)


@on_each_device
def test_a_drag_goes_on_through_an_update(time, table, mae, otis, visit, device):
    moves(table, mae, "pass")
    hers = visit(mae, table.get_absolute_url(), **device)
    hers.hand.hold("#pick-Kh")
    hers.hand.move_to("#pick-5s")
    moves(table, otis, "pass")
    hers.sees("Your turn to draw")
    hers.hand.move_to(left_of(hers, "2d"))
    hers.hand.let_go()
    hers.sees("by melds", "#sort")
    assert hers.cards == KING_FIRST

    moves(table, mae, "draw")
    hers.sees("Your turn to discard")
    hers.hand.hold("#pick-Qh")
    hers.hand.move_to("#stock")
    pass_time(time, 45, [mae, otis])
    hers.sees("Extension used", ".timer")
    hers.hand.move_to("#discards")
    hers.hand.let_go()
    hers.sees("Otis’s turn")
    assert "Qh" not in hers.cards


def test_a_card_that_another_tab_discards_leaves_the_drag(table, mae, visit):
    hers = visit(mae, moves(table, mae, "take").get_absolute_url())
    hers.hand.hold("#pick-Qh")
    hers.hand.move_to("#discards")
    table = moves(table, mae, "discard Qh")
    hers.sees("Otis’s turn")
    hers.hand.let_go()
    expect(hers.page.locator(".flying")).to_have_count(0)
    assert (hers.sent, fresh(table).version) == ([], table.version)


def test_the_answer_to_an_earlier_step_does_not_undo_a_later_one(table, mae, visit):
    hers = visit(mae, table.get_absolute_url())
    network = Network(hers)
    hers.page.keyboard.press("ArrowRight")
    network.held_back = []
    for _ in range(3):
        hers.page.keyboard.press("Shift+ArrowRight")
        hers.wait_until(
            lambda: any('id="table"' in text for text in network.held_back), "an answer"
        )
        hers.page.keyboard.press("Shift+ArrowRight")
        network.deliver_one_table()
    network.deliver_the_rest()
    hers.page.wait_for_timeout(300)
    hers.page.reload()
    assert hers.cards.split().index("2d") == 6


def test_a_tap_that_wobbles_still_picks(table, mae, visit):
    hers = visit(mae, table.get_absolute_url(), **PHONE)
    x, y = hers.hand.centre("#discards")
    hers.hand.drag("#discards", (x + 18, y))
    hers.sees("Press Take, or the pile again.")
    moves(table, mae, "take")
    hers.sees("Your turn to discard")
    for card, wobble in (("Qh", 6), ("Kh", 15)):
        x, y = hers.hand.centre(f"#pick-{card}")
        hers.hand.drag(f"#pick-{card}", (x, y + wobble))
        expect(hers.page.locator(f"#pick-{card}")).to_be_checked(timeout=3000)
    assert hers.sent == []

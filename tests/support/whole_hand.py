"""One hand between a person in seat 0 and an opponent who needs no browser."""

from playwright.sync_api import expect

from gin.strategy import choose
from tests.support.club import casual_table, moves
from tests.support.ways import by_buttons
from tournaments.tables.playing.loading import snapshot
from tournaments.toolkit import chance


def varied_deal(time, first, second):
    """A short hand of plain gin in which the first player makes every kind of move."""
    with chance.seeded(129):
        return casual_table(time, first, second)


def play_a_hand(person, table, opponent, way=by_buttons):
    while (loaded := snapshot(table.pk)).hand.result is None:
        if loaded.hand.turn == 1:
            moves(table, opponent, str(choose(loaded.view(1))))
        else:
            expect(person.page.locator("[name=version]")).to_have_value(str(loaded.table.version))
            person.makes_a_move(table.ruleset.rules, way)

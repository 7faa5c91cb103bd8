"""Real DQs and forfeits, and the cases that they open."""

from tests.support.club import GIN, deal_at, fresh, moves, pass_time, players_of, ruleset_data
from tournaments.reviews import pages, previews, rulings

# The rigged deal's gin has runs in it.
SETS_ONLY = {"venue": "upcard", "data": ruleset_data("threes-a-crowd")}


def case_of(match):
    return pages.in_full().filter(match=match).last()


def disqualified(time, match):
    """The first player called goes gin with a run, in spite of the warning."""
    moves(deal_at(time, fresh(match).table), match.first.player, *GIN, confirmed=True)
    return case_of(match)


def timed_out(time, match):
    """The first player called takes the upcard, and then sits there."""
    moves(deal_at(time, match.table), match.first.player, "take")
    pass_time(time, 105, players_of(match))
    return case_of(match)


def preview(case, staff, key):
    every = previews.of_each(pages.in_full().get(pk=case.pk), staff)
    return next(each for each in every if each.option.key == key)


def rule(case, staff, key, reason="I looked"):
    rulings.rule(case.pk, staff, key, reason, preview(case, staff, key).mark)
    return pages.in_full().get(pk=case.pk)

from functools import reduce

from gin.options import Options
from gin.sheet import Finish, Sheet, add_hand
from gin.showdown import Outcome, Result

DEAD = Result(Outcome.DEAD)


def won(seat, points, outcome=Outcome.KNOCK):
    return Result(outcome, seat, points)


def sheet(*results, **options):
    return reduce(add_hand, results, Sheet(Options(**options), dealer=0))


def test_the_winner_deals_and_a_dead_hand_changes_nothing():
    assert sheet(won(1, 10)).dealer == 1
    assert sheet(won(1, 10), DEAD).dealer == 1


def test_one_game_ends_at_the_target():
    assert sheet(won(0, 99)).finish is None
    end = sheet(won(1, 46), won(0, 99), won(0, 1))
    assert (end.winner, end.finish, end.score) == (0, Finish.PLAYED, (100, 46))


def test_the_game_bonus_goes_to_the_defender_after_an_undercut():
    after = sheet(won(0, 60), won(1, 80), won(1, 28, Outcome.UNDERCUT), multi_game=True)
    assert after.banked == (60 + 25, 108 + 2 * 25 + 100)
    assert (after.game, after.points, after.winner) == (2, (0, 0), None)


def test_the_higher_match_score_wins_even_after_losing_the_last_game():
    end = sheet(won(0, 150), won(0, 90), won(1, 100), multi_game=True, match_target=300)
    assert (end.winner, end.score) == (0, (390, 225))


def test_a_level_match_score_means_another_game():
    level = sheet(won(0, 150), won(0, 25), won(1, 200), multi_game=True, match_target=300)
    assert (level.score, level.winner, level.game) == ((325, 325), None, 3)


def test_a_theme_can_lose_the_match_for_the_leader():
    end = sheet(Result(Outcome.GIN, 0, 106, match_loser=0))
    assert (end.winner, end.finish, end.score) == (1, Finish.PLAYED, (106, 0))


def test_after_ten_dead_hands_the_leader_wins():
    assert sheet(*[DEAD] * 9, won(1, 5), *[DEAD] * 9).finish is None
    end = sheet(won(1, 5), *[DEAD] * 10)
    assert (end.winner, end.finish) == (1, Finish.TIME_LIMIT)


def test_level_after_ten_dead_hands_the_next_score_wins():
    level = sheet(*[DEAD] * 11)
    assert (level.tie_break, level.finish) == (True, None)
    assert add_hand(level, won(0, 3)).winner == 0

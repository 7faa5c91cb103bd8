"""The score sheet: hands add up to games, and games to a match."""

from dataclasses import dataclass, replace
from enum import StrEnum

from gin.options import Options
from gin.showdown import Outcome, Result

GAME_BONUS = 100
BONUS_FOR_EACH_HAND_WON = 25
MOST_DEAD_HANDS_IN_A_ROW = 10


class Finish(StrEnum):
    PLAYED = "played"
    DQ = "dq"
    TIME_LIMIT = "time-limit"


@dataclass(frozen=True, slots=True)
class Sheet:
    """Pairs go by seat."""

    options: Options
    dealer: int
    """Who deals the next hand."""
    game: int = 1
    points: tuple[int, int] = (0, 0)
    hands_won: tuple[int, int] = (0, 0)
    banked: tuple[int, int] = (0, 0)
    """The match score from the finished games of a multi-game match."""
    dead_hands_in_a_row: int = 0
    tie_break: bool = False
    """Time ran out with the score level: plain hands are played until one scores."""
    winner: int | None = None
    finish: Finish | None = None

    @property
    def score(self) -> tuple[int, int]:
        return self.banked[0] + self.points[0], self.banked[1] + self.points[1]

    @property
    def leader(self) -> int | None:
        return _leader(self.score)


def add_hand(sheet: Sheet, result: Result) -> Sheet:
    if result.winner is None:
        sheet = replace(sheet, dead_hands_in_a_row=sheet.dead_hands_in_a_row + 1)
        return call_time(sheet) if sheet.dead_hands_in_a_row >= MOST_DEAD_HANDS_IN_A_ROW else sheet

    sheet = replace(
        sheet,
        dealer=result.winner,
        points=_plus(sheet.points, result.winner, result.points),
        hands_won=_plus(sheet.hands_won, result.winner, 1),
        dead_hands_in_a_row=0,
    )
    if result.match_loser is not None:
        finish = Finish.DQ if result.outcome is Outcome.DQ else Finish.PLAYED
        return replace(sheet, winner=1 - result.match_loser, finish=finish)
    if sheet.tie_break:
        return call_time(sheet)
    if sheet.points[result.winner] < sheet.options.game_target:
        return sheet
    if sheet.options.multi_game:
        return _bank_game(sheet, result.winner)
    return replace(sheet, winner=result.winner, finish=Finish.PLAYED)


def call_time(sheet: Sheet) -> Sheet:
    """Deal no more themed hands: the leader wins, or a level match goes to a tie-break."""
    if sheet.leader is None:
        return replace(sheet, tie_break=True)
    return replace(sheet, winner=sheet.leader, finish=Finish.TIME_LIMIT)


def _bank_game(sheet: Sheet, winner: int) -> Sheet:
    banked = _plus(sheet.score, winner, GAME_BONUS)
    for seat, won in enumerate(sheet.hands_won):
        banked = _plus(banked, seat, won * BONUS_FOR_EACH_HAND_WON)
    sheet = replace(sheet, banked=banked, points=(0, 0), hands_won=(0, 0))
    leader = _leader(banked)
    if leader is None or banked[leader] < sheet.options.match_target:
        return replace(sheet, game=sheet.game + 1)
    return replace(sheet, winner=leader, finish=Finish.PLAYED)


def _leader(score: tuple[int, int]) -> int | None:
    return None if score[0] == score[1] else int(score[1] > score[0])


def _plus(pair: tuple[int, int], seat: int, amount: int) -> tuple[int, int]:
    return (pair[0], pair[1] + amount) if seat else (pair[0] + amount, pair[1])

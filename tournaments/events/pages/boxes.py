"""One match as a box of two rows, for a bracket or a round's list."""

from dataclasses import dataclass

from tournaments.events.models import OPEN, Entry, Match, MatchState, Result, Source
from tournaments.events.results.outcome import FORFEITS, ON_POINTS
from tournaments.events.rounds.stage_sheet import StageSheet
from tournaments.tables.models import Ending, Seat, TableState

_WENT_OUT = {Ending.WALKOVER: "Out", Ending.DOUBLE_FORFEIT: "Forfeit"}


@dataclass(frozen=True)
class Row:
    entry: Entry | None
    note: str = ""
    """A score, how the player went out, or who may fill the slot."""
    won: bool = False
    seed: int | None = None


@dataclass(frozen=True)
class Box:
    match: Match
    rows: list[Row]
    status: str
    feeds: int | None = None
    number: int | None = None
    """If later boxes call it by its number, until both of its players are known."""


class Boxes:
    def __init__(self, sheet: StageSheet) -> None:
        self._sheet = sheet
        self._seeds = {pk: seed for seed, pk in enumerate(sheet.stage.qualifiers, start=1)}
        at_tables = Seat.objects.filter(
            table__match__stage=sheet.stage, table__match__state__in=OPEN
        ).exclude(table__state=TableState.WAITING)
        self._scores: dict[tuple[int | None, int], int] = {
            (table, seat): score
            for table, seat, score in at_tables.values_list("table", "number", "score")
        }

    def box(self, match: Match, vacancies: tuple[str, str], feeds: int | None = None) -> Box:
        """`vacancies` are the words for each side, should it have no player."""
        result = self._sheet.results.get(match.number)
        rows = [
            self._row(match, result, seat, entry) if entry else Row(None, vacancies[seat])
            for seat, entry in enumerate((match.first, match.second))
        ]
        return Box(match, rows, status_of(match, result), feeds)

    def _row(self, match: Match, result: Result | None, seat: int, entry: Entry) -> Row:
        seed = self._seeds.get(entry.pk, entry.seed)
        if result is None:
            return Row(entry, str(self._scores.get((match.table_id, seat), "")), seed=seed)
        won, score = result.winner_id == entry.pk, (result.first_score, result.second_score)[seat]
        note = "" if score is None else str(score)
        if result.ending not in ON_POINTS:
            note = "" if won else _WENT_OUT.get(Ending(result.ending), result.get_ending_display())
        return Row(entry, note, won, seed)


def status_of(match: Match, result: Result | None) -> str:
    if match.state == MatchState.HELD:
        return "review"
    if match.state == MatchState.ENDED:
        return "disputed" if match.disputed_by_id else "ended" if match.table_id else "reported"
    if result:
        if result.ending in FORFEITS:
            return "forfeit"
        if result.ending in (Ending.BYE, Ending.WALKOVER):
            return "ruled" if result.source == Source.RULED else result.ending
        return "ruled" if result.source == Source.RULED and match.table_id else "done"
    if match.state == MatchState.CALLED:
        if match.table is None:
            return "playing"
        return "called" if match.table.state == TableState.WAITING else "live"
    return "waiting" if match.entries and match.state != MatchState.VOID else "empty"

"""A casual game waits while either of its players has a tournament match."""

from django.db.models import Q, QuerySet

from tournaments.tables import flow
from tournaments.tables.models import Seat, Table
from tournaments.tables.sitting import Sitting


def due() -> QuerySet[Table]:
    """Casual tables that should pause, or go on."""
    called = Q(player__in=Seat.objects.in_tournament_play().values("player"))
    casual = Seat.objects.unfinished().filter(table__casual=True)
    wrong = casual.filter((called & Q(called_away=False)) | (~called & Q(called_away=True)))
    return Table.objects.filter(pk__in=wrong.values("table"))


def settle(sitting: Sitting) -> None:
    table = sitting.table
    if not table.casual or table.is_over:
        return
    players = [seat.player_id for seat in sitting.seats]
    elsewhere = Seat.objects.in_tournament_play().filter(player__in=players)
    called = set(elsewhere.values_list("player", flat=True))
    was_paused = sitting.is_paused
    for seat in sitting.seats:
        seat.called_away = seat.player_id in called
    if sitting.is_paused != was_paused:
        _restart_clocks(sitting)


def _restart_clocks(sitting: Sitting) -> None:
    """Nobody is away during a pause, and whoever was on turn gets a whole turn after it."""
    for seat in sitting.seats:
        seat.time_away += sitting.now - (seat.away_since or sitting.now)
        seat.away_since, seat.present_at = None, sitting.now
    sitting.table.overrun = False
    flow.start_timer(sitting, flow.whole_span(sitting.table))

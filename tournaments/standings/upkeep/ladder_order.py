"""Works out the ladder's order by replaying results.

It starts from a stored copy of the ladder of a day ago, unless the change is older than that.
"""

from datetime import UTC, datetime, timedelta

from tournaments.club import clock
from tournaments.players.models import Player
from tournaments.standings.ladder import Ladder
from tournaments.standings.models import Books, Meeting
from tournaments.standings.upkeep.lease import Lease, in_order

BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)
# The age of that copy. Results arrive out of order, since one may be held for an appeal.
_SETTLED_AFTER = timedelta(days=1)


def replay(lease: Lease, since: datetime) -> None:
    books = Books.objects.defer("ladder").get()
    start, ladder = BEGINNING, Ladder()
    if books.earlier_at and books.earlier_at <= since:
        start, ladder = books.earlier_at, Ladder(books.earlier_ladder)
    earlier_at = max(start, clock.wall() - _SETTLED_AFTER)
    _play(lease, ladder, start, earlier_at)
    earlier = list(ladder.order)
    _play(lease, ladder, earlier_at, datetime.max.replace(tzinfo=UTC))
    with lease.writing():
        Books.objects.update(ladder=ladder.order, earlier_ladder=earlier, earlier_at=earlier_at)


def _play(lease: Lease, ladder: Ladder, start: datetime, end: datetime) -> None:
    """Apply the results in this span, taking each player who left off the ladder as they left."""
    left = Player.objects.filter(left_at__lt=end).order_by("-left_at")
    to_leave, gone = list(left.values_list("left_at", "pk")), set()
    rated = Meeting.objects.rated().filter(at__gte=start, at__lt=end)
    for meetings in in_order(rated, "winner", "nonwinner"):
        for at, _, winner, nonwinner in meetings:
            while to_leave and to_leave[-1][0] < at:
                gone.add(leaver := to_leave.pop()[1])
                ladder.remove(leaver)
            if winner not in gone:
                ladder.beats(winner, nonwinner)
        lease.renew()
    for _, leaver in to_leave:
        ladder.remove(leaver)

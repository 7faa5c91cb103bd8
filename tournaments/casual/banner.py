"""The banner on top of every page: this player's casual games, and their invitations."""

from tournaments.casual.models import Invitation
from tournaments.club import broadcast
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import Fragment, Region
from tournaments.tables.models import Seat

REGION = "casual"
_MOST_INVITATIONS_SHOWN = 2


def region(page: LivePage) -> Region:
    return Region(REGION, lambda: _render(page))


def changed(*player_ids: int | None) -> None:
    for player_id in filter(None, player_ids):
        broadcast.changed(broadcast.player_group(player_id), REGION)
    broadcast.changed(broadcast.LOBBY, "tables", "people")


def _render(page: LivePage) -> Fragment:
    player = page.player
    seats = list(Seat.objects.unfinished().filter(player=player).select_related("table"))
    # Nothing may crowd a game in play, or compete with a tournament's call.
    if any(not seat.table.casual or seat.table.get_absolute_url() == page.path for seat in seats):
        return fragment("casual/banner.html", {})
    opponents = Seat.objects.filter(table__in=[seat.table for seat in seats]).exclude(player=player)
    received = Invitation.objects.open().filter(guest=player).select_related("host")
    context = {
        "opponents": opponents.select_related("table", "player").order_by("table"),
        "sent": Invitation.objects.unexpired().filter(host=player).select_related("guest").first(),
        "received": received[:_MOST_INVITATIONS_SHOWN],
    }
    return fragment("casual/banner.html", context)

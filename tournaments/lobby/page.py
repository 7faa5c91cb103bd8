from collections.abc import Mapping
from datetime import timedelta
from functools import cache

from tournaments.casual.models import Invitation
from tournaments.chat import lines
from tournaments.chat.log import ChatLog
from tournaments.club import broadcast, clock
from tournaments.events import check_in, listing, typed_reports
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import Fragment, Region
from tournaments.players import presence
from tournaments.players.models import Player
from tournaments.standings.typed_reports import hear as hear_challenge
from tournaments.tables import watching
from tournaments.tables.models import IN_PLAY, Seat, Table, TableState

MOST_LISTED = 200
RECENTLY = timedelta(hours=6)


class LobbyPage(LivePage):
    path = "/lobby/"

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._chat = ChatLog("Lobby chat", lambda: lines.seen_by(player))

    def groups(self) -> list[str]:
        return [*super().groups(), broadcast.LOBBY]

    def regions(self) -> list[Region]:
        return [
            *super().regions(),
            Region(lines.REGION, self._chat.render),
            _tournaments_region(self.player),
            Region("tables", _live_tables, shared_as=_everyone),
            Region("people", _people, shared_as=_everyone),
        ]

    def act(self, message: Mapping[str, str]) -> str:
        if message.get("action") != "say":
            return super().act(message)
        text = lines.clean(message.get("text", ""))
        try:
            if not (hear_challenge(self.player, text) or typed_reports.hear(self.player, text)):
                lines.say(self.player, text)
        finally:
            # A muted member's line is refused, but it shows just as well that they have come.
            check_in.spoke_in_the_lobby(self.player)
        return ""


def _tournaments_region(player: Player) -> Region:
    # Read once: a join between two reads would store this reader's buttons under others' key.
    mine = cache(lambda: (tuple(listing.joined_by(player)), tuple(listing.waited_for_by(player))))
    return Region("tournaments", lambda: _tournaments(*mine()), shared_as=lambda: hash(mine()))


def _tournaments(joined: tuple[int, ...], waiting: tuple[int, ...]) -> Fragment:
    recent = listing.past().filter(ended_at__gte=clock.wall() - RECENTLY)
    listed = [*listing.ahead()[:8], *recent[:2]]
    context = {"tournaments": listed, "joined": joined, "waiting": waiting}
    return fragment("lobby/regions.html#tournaments", context)


def _everyone() -> str:
    return "everyone"


def _live_tables() -> Fragment:
    in_play = Table.objects.filter(state__in=IN_PLAY).prefetch_related("seats__player")
    tables = in_play.order_by("casual", "pk")[:MOST_LISTED]
    watchers = watching.counts([table.pk for table in tables])
    context = {
        "invitations": Invitation.objects.open().filter(guest=None).select_related("host"),
        "tables": [(table, watchers[table.pk]) for table in tables],
    }
    return fragment("lobby/regions.html#tables", context)


def _people() -> Fragment:
    seats = Seat.objects.in_use()
    doing = {
        player: "Called" if state == TableState.WAITING else "Playing"
        for player, state in seats.values_list("player", "table__state")
    }
    here = sorted(presence.here(), key=lambda player: not player.is_staff)
    people = [(player, doing.get(player.pk, "Free")) for player in here[:MOST_LISTED]]
    return fragment("lobby/regions.html#people", {"people": people, "count": len(here)})

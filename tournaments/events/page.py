from django.shortcuts import get_object_or_404

from tournaments.events import describing, entries, news, play_display
from tournaments.events.models import Match, MatchState, Tournament
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import Fragment, Region
from tournaments.players.models import Player


class TournamentPage(LivePage):
    def __init__(self, player: Player, tournament_id: int) -> None:
        super().__init__(player)
        self.tournament = get_object_or_404(Tournament, pk=tournament_id)
        self.path = self.tournament.get_absolute_url()

    def groups(self) -> list[str]:
        return [*super().groups(), news.group(self.tournament.pk)]

    def regions(self) -> list[Region]:
        return [
            *super().regions(),
            Region("heading", self._heading),
            Region("bracket", self._bracket, shared_as=lambda: self.tournament.pk),
        ]

    def _heading(self) -> Fragment:
        tournament = self.tournament
        tournament.refresh_from_db()
        disputes = Match.objects.in_full().filter(
            stage__tournament=tournament, state=MatchState.ENDED, disputed_by__isnull=False
        )
        entry = tournament.entries.filter(player=self.player).first()
        has_left = entry and entry.withdrawn and not entry.removed
        context = {
            "tournament": tournament,
            "summary": describing.summary(tournament),
            "entry": entry,
            "still_in": entry and entries.is_still_in(tournament, self.player),
            "may_rejoin": has_left and entries.takes_back_players(tournament),
            "is_staff": self.player.is_staff,
            "disputes": disputes if self.player.is_staff else (),
        }
        return fragment("events/heading.html", context)

    def _bracket(self) -> Fragment:
        self.tournament.refresh_from_db()
        return play_display.render(self.tournament)

from django.shortcuts import get_object_or_404

from tournaments.events import entries, news
from tournaments.events.bracket import Bracket
from tournaments.events.bracket_display import rounds_of
from tournaments.events.models import Match, MatchState, Tournament, TournamentState
from tournaments.live.pages import LivePage, fragment
from tournaments.live.regions import Fragment, Region
from tournaments.players.models import Player
from tournaments.rulesets import posted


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
        context = {
            "tournament": tournament,
            "players": tournament.entries.count(),
            "length": posted.length_of(tournament.ruleset.options),
            "still_in": entries.is_still_in(tournament, self.player),
            "is_staff": self.player.is_staff,
            "disputes": disputes if self.player.is_staff else (),
        }
        return fragment("events/heading.html", context)

    def _bracket(self) -> Fragment:
        tournament = self.tournament
        tournament.refresh_from_db()
        if tournament.state in (TournamentState.SCHEDULED, TournamentState.CANCELLED):
            entrants = tournament.entries.select_related("player")
            return fragment("events/entrants.html", {"tournament": tournament, "entries": entrants})
        rounds = rounds_of(Bracket(tournament))
        return fragment("events/bracket.html", {"tournament": tournament, "rounds": rounds})

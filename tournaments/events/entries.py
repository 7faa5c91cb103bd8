"""Joining a tournament, and leaving it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F

from gin import Refusal
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.events import endings, news, progress
from tournaments.events.models import Match, MatchState, Result, Tournament, TournamentState
from tournaments.players.models import Player
from tournaments.tables import play
from tournaments.tables.models import TableState

MOST_PLAYERS = 8192


@transaction.atomic
def register(tournament_id: int, player: Player) -> None:
    tournament = Tournament.locked(tournament_id)
    if tournament.state != TournamentState.SCHEDULED:
        raise Refusal(f"{tournament} is {tournament.state}, so it is too late to join.")
    if tournament.entries.exclude(player=player).count() >= MOST_PLAYERS:
        raise Refusal(f"{tournament} is full: an event takes at most {MOST_PLAYERS:,} players.")
    tournament.entries.get_or_create(player=player)
    news.tournament_changed(tournament)


@transaction.atomic
def withdraw(tournament_id: int, player: Player) -> None:
    """Once play has begun this concedes any match in hand, and later ones are walkovers."""
    tournament = Tournament.locked(tournament_id)
    if not is_still_in(tournament, player):
        raise Refusal(f"You are not in {tournament}.")
    if tournament.state == TournamentState.SCHEDULED:
        tournament.entries.filter(player=player).delete()
        news.tournament_changed(tournament)
        return

    mine = Match.objects.of(player).filter(stage__tournament=tournament)
    if mine.filter(round=F("stage__rounds"), table__state=TableState.OVER).exists():
        raise Refusal("The final is over, so there is nothing left to withdraw from.")
    tournament.entries.filter(player=player).update(withdrawn=True)
    lines.announce(Kind.NOTICE, "Withdrawn:", f"{player} has left {tournament}.")
    for match_id, table_id in mine.filter(state=MatchState.CALLED).values_list("pk", "table"):
        with suppress(play.Stale):
            play.concede(table_id, player, confirmed=True)
        endings.settle(match_id)
    progress.advance(Tournament.locked(tournament_id))


def is_still_in(tournament: Tournament, player: Player) -> bool:
    if tournament.state not in (TournamentState.SCHEDULED, TournamentState.RUNNING):
        return False
    entry = tournament.entries.filter(player=player, withdrawn=False).first()
    if entry is None:
        return False
    played = Match.objects.of(player).filter(stage__tournament=tournament)
    lost = Result.objects.filter(match__in=played, superseded_at=None).exclude(winner=entry)
    return not lost.exists()

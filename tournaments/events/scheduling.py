"""A tournament up to its first call: scheduled, then started or cancelled."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from gin import Refusal
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.club import chance, clock
from tournaments.club.models import Club
from tournaments.events import news, progress, staff_log
from tournaments.events.formats import FORMATS, SINGLE_ELIMINATION
from tournaments.events.models import Entry, Match, Tournament, TournamentState
from tournaments.players.house import house_players
from tournaments.players.models import Player


@transaction.atomic
def schedule(
    tournament: Tournament, house: int = 0, format_name: str = SINGLE_ELIMINATION
) -> Tournament:
    """Save a new tournament, with so many house players entered."""
    # Under the club's lock, so that a form sent twice schedules one tournament.
    Club.lock()
    namesakes = Tournament.objects.filter(name=tournament.name, starts_at=tournament.starts_at)
    if namesakes.filter(state=TournamentState.SCHEDULED).exists():
        raise Refusal(f"{tournament} is scheduled for that time already.")
    tournament.save()
    tournament.stages.create(format=format_name)
    Entry.objects.bulk_create(
        Entry(tournament=tournament, player=player) for player in house_players(house)
    )
    staff_log.record(tournament.director, "scheduled", tournament, tournament.name)
    news.tournament_changed(tournament)
    return tournament


@transaction.atomic
def bring_forward(tournament_id: int, staff: Player) -> None:
    """Make it due now. The job starts it, as it does every other."""
    tournament = _not_yet_started(tournament_id)
    if tournament.entries.count() < 2:
        raise Refusal("A tournament needs at least two players before it can start.")
    tournament.starts_at = clock.wall()
    tournament.save(update_fields=["starts_at"])
    staff_log.record(staff, "started-early", tournament)


@transaction.atomic
def cancel(tournament_id: int, staff: Player) -> None:
    _cancel(_not_yet_started(tournament_id), staff, f"{staff} called it off.")


def due(wall: datetime) -> QuerySet[Tournament]:
    return Tournament.objects.filter(state=TournamentState.SCHEDULED, starts_at__lte=wall)


@transaction.atomic
def start_if_due(tournament_id: int) -> None:
    tournament = Tournament.locked(tournament_id)
    if tournament.state != TournamentState.SCHEDULED or tournament.starts_at > clock.wall():
        return
    entries = list(tournament.entries.all())
    if len(entries) < 2:
        _cancel(tournament, None, "Fewer than two players had joined at the start.")
        return

    chance.source().shuffle(entries)
    for seed, entry in enumerate(entries, start=1):
        entry.seed = seed
    Entry.objects.bulk_update(entries, ["seed"], batch_size=200)

    stage = tournament.stages.get()
    pairings = FORMATS[stage.format](len(entries))
    stage.rounds = pairings[-1].round
    stage.save(update_fields=["rounds"])
    Match.objects.bulk_create(
        Match(stage=stage, number=pairing.number, round=pairing.round) for pairing in pairings
    )
    tournament.state = TournamentState.RUNNING
    tournament.save(update_fields=["state"])
    lines.announce(Kind.NOTICE, "Starting:", f"{tournament}, with {len(entries)} players.")
    progress.advance(tournament)


def _not_yet_started(tournament_id: int) -> Tournament:
    tournament = Tournament.locked(tournament_id)
    if tournament.state != TournamentState.SCHEDULED:
        raise Refusal(f"{tournament} is {tournament.state} already.")
    return tournament


def _cancel(tournament: Tournament, staff: Player | None, reason: str) -> None:
    tournament.state = TournamentState.CANCELLED
    tournament.cancelled_because = reason
    tournament.ended_at = clock.wall()
    tournament.save(update_fields=["state", "cancelled_because", "ended_at"])
    staff_log.record(staff, "cancelled", tournament, reason)
    told = [tournament.director_id] if tournament.director_id else []
    lines.announce(Kind.NOTICE, "Cancelled:", f"{tournament}. {reason}", about=told)
    news.tournament_changed(tournament)

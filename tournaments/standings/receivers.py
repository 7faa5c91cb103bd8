from typing import Any

from django.dispatch import receiver

from tournaments.events import signals as events
from tournaments.events.models import Match, Tournament
from tournaments.players.signals import records_changed
from tournaments.standings.models import Subject
from tournaments.standings.upkeep.rounds import note


@receiver([events.result_stood, events.taken_back])
def note_the_match(match: Match, **signal: Any) -> None:
    note(Subject.MATCH, [match.pk])


@receiver(events.finished)
def note_the_tournament(tournament: Tournament, **signal: Any) -> None:
    note(Subject.TOURNAMENT, [tournament.pk])


@receiver(records_changed)
def note_the_players(player_ids: list[int], **signal: Any) -> None:
    note(Subject.PLAYER, player_ids)

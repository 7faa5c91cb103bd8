"""Which open pages to tell about a change."""

from tournaments.club import broadcast
from tournaments.events.models import Match, Tournament


def group(tournament_id: int) -> str:
    return f"tournament.{tournament_id}"


def tournament_changed(tournament: Tournament) -> None:
    broadcast.changed(group(tournament.pk), "heading", "bracket")
    broadcast.changed(broadcast.LOBBY, "tournaments", "tables", "people")


def match_changed(match: Match) -> None:
    for player_id in match.player_ids:
        broadcast.changed(broadcast.player_group(player_id), "call")

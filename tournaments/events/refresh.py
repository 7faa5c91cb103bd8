"""Which open pages to tell about a change."""

from collections.abc import Iterable

from tournaments.events.models import Match, Tournament
from tournaments.toolkit import broadcast

OF_PLAY = ("bracket", "needs", "matches")
"""The regions, on any of a tournament's pages, that show how its matches stand."""


def group(tournament_id: int) -> str:
    return f"tournament.{tournament_id}"


def tournament_changed(tournament: Tournament) -> None:
    broadcast.hurry(group(tournament.pk), "heading", *OF_PLAY)
    broadcast.hurry(broadcast.LOBBY, "tournaments", "tables", "people")


def match_changed(match: Match) -> None:
    players_changed(match.player_ids)


def players_changed(player_ids: Iterable[int]) -> None:
    broadcast.players_changed(player_ids, "call")

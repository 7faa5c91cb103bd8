"""Calling matches in the lobby. The caller holds the tournament's lock."""

from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.club.models import Club
from tournaments.events import news
from tournaments.events.models import Match, MatchState
from tournaments.tables.play import open_table


def call(ready: list[Match]) -> list[Match]:
    """Call those whose players are free of other tournament matches, and return them."""
    if not ready:
        return []
    # Two tournaments may want one player at the same moment, so they take turns on the club's row.
    Club.lock()
    at_tables = Match.objects.filter(state=MatchState.CALLED)
    busy = {
        each for pair in at_tables.values_list("first__player", "second__player") for each in pair
    }
    free = [
        match
        for match in ready
        if all(entry.player.is_house or entry.player_id not in busy for entry in match.entries)
    ]
    for match in free:
        _call(match)
    return free


def _call(match: Match) -> None:
    first, second = match.entries
    match.table = open_table(match.tournament, match.label, first.player, second.player)
    match.state = MatchState.CALLED
    match.save(update_fields=["table", "state"])
    lines.announce(
        Kind.CALL, "Match called:", f"{match}. {first} sets the table.", about=match.player_ids
    )
    news.match_changed(match)

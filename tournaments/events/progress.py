"""Moves a bracket on as far as its results allow. The caller holds the tournament's lock."""

from django.db import transaction
from django.db.models import QuerySet

from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.club import clock
from tournaments.events import calls, news
from tournaments.events.bracket import Bracket
from tournaments.events.formats.knockout import Pairing, Seed
from tournaments.events.models import Entry, Match, MatchState, Source, Tournament, TournamentState
from tournaments.players.models import Player
from tournaments.tables.models import Ending


def advance(tournament: Tournament) -> None:
    if tournament.state != TournamentState.RUNNING:
        return
    bracket = Bracket(tournament)
    for pairing in bracket.pairings:
        if bracket.matches[pairing.number].state in (MatchState.WAITING, MatchState.READY):
            _fill(bracket, pairing)
    calls.call([match for match in bracket.matches.values() if match.state == MatchState.READY])
    if len(bracket.winners) == len(bracket.pairings):
        _finish(tournament, bracket.winners[bracket.pairings[-1].number])
    news.tournament_changed(tournament)


def with_ready_matches() -> QuerySet[Tournament]:
    return Tournament.objects.filter(stages__matches__state=MatchState.READY)


@transaction.atomic
def call_ready_matches(tournament_id: int) -> None:
    """For matches that waited while a player was in another tournament."""
    tournament = Tournament.locked(tournament_id)
    ready = Match.objects.in_full().filter(stage__tournament=tournament, state=MatchState.READY)
    if calls.call(list(ready)):
        news.tournament_changed(tournament)


def store_result(
    match: Match, winner: Entry | None, ending: str, source: Source, said_by: Player | None = None
) -> None:
    scores = list(match.table.seats.values_list("score", flat=True)) if match.table else [None] * 2
    match.results.create(
        winner=winner,
        ending=ending,
        first_score=scores[0],
        second_score=scores[1],
        source=source,
        said_by=said_by,
    )
    match.state, match.collect_at, match.held_until = MatchState.DONE, None, None
    match.save()
    news.match_changed(match)


def _fill(bracket: Bracket, pairing: Pairing) -> None:
    match = bracket.matches[pairing.number]
    before = match.first, match.second, match.state
    match.first, match.second = map(bracket.occupant, pairing.slots)
    if all(map(bracket.is_decided, pairing.slots)):
        playing = [entry for entry in match.entries if not entry.withdrawn]
        if len(playing) < 2:
            winner = bracket.winners[match.number] = playing[0] if playing else None
            _pass_unplayed(
                match, winner, is_bye=isinstance(pairing.slots[1], Seed) and not match.second
            )
            return
        match.state = MatchState.READY
    if before != (match.first, match.second, match.state):
        match.save(update_fields=["first", "second", "state"])


def _pass_unplayed(match: Match, winner: Entry | None, is_bye: bool) -> None:
    store_result(match, winner, Ending.BYE if is_bye else Ending.WALKOVER, Source.AUTOMATIC)
    if winner:
        heading = "Bye:" if is_bye else "Walkover:"
        text = f"{winner} goes through in {match.tournament}."
        lines.announce(Kind.NOTICE, heading, text, about=[winner.player_id])


def _finish(tournament: Tournament, champion: Entry | None) -> None:
    tournament.state = TournamentState.FINISHED
    tournament.ended_at = clock.wall()
    tournament.champion = champion.player if champion else None
    tournament.save(update_fields=["state", "ended_at", "champion"])
    if champion:
        text = f"{champion} wins {tournament}!"
        lines.announce(Kind.CHAMPION, "Champion:", text, about=[champion.player_id])
    else:
        lines.announce(Kind.NOTICE, "No champion:", f"Nobody won the final of {tournament}.")

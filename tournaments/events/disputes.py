"""A player disputes a result. Only what depends on it waits, and not for ever."""

from datetime import timedelta

from gin import Refusal
from tournaments.audit import log
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.events import claims, endings, progress, results, staff_log
from tournaments.events.models import Match, MatchState, Source
from tournaments.events.results import Outcome
from tournaments.players.models import Player
from tournaments.tables.models import Ending

DECISION_MINUTES = 10


def dispute(match_id: int, player: Player) -> None:
    with endings.locked_match(match_id) as match:
        if player.pk not in match.player_ids:
            raise Refusal("Only its players can dispute a match.")
        endings.check_awaits_report(match)
        if match.disputed_by:
            raise Refusal("That result is disputed already, and the TD has been told.")
        if match.table is None and claims.standing(match)[0].sender == player:
            raise Refusal("That is your own report. Undo it if it is wrong.")
        hold(match, player)


def hold(match: Match, by: Player) -> None:
    tournament, line = match.tournament, in_question(match).line(match)
    results.supersede(match)
    match.disputed_by, match.remind_at = by, None
    match.held_until = tournament.now() + timedelta(minutes=DECISION_MINUTES)
    results.save(match)
    log.record(by, "disputed", match, line)
    lines.announce(
        Kind.NOTICE,
        f"Disputed: {line}",
        f"For the TD: {by} disputes this result in {tournament}. Rule on it from the "
        f"desk within {DECISION_MINUTES} minutes, or it stands.",
        about=match.player_ids + ([tournament.director_id] if tournament.director_id else []),
    )
    progress.advance(tournament)


def in_question(match: Match) -> Outcome:
    """For a match that has ended: the table's result, or elsewhere the first report."""
    if match.table is None:
        return claims.outcome_of(claims.standing(match)[0])
    ending = Ending(match.table.ending)
    return Outcome(match.as_played()[0], ending, endings.winner_first_score(match))


def rule(match_id: int, staff: Player, uphold: bool, reason: str) -> None:
    with endings.locked_match(match_id) as match:
        if staff.pk in match.player_ids:
            raise Refusal("Staff never rule on their own match.")
        if match.state != MatchState.ENDED or not match.disputed_by:
            raise Refusal("That match has no open dispute.")
        staff_log.record(staff, "upheld" if uphold else "overturned", match, reason)
        note = f"{'Upheld' if uphold else 'Awarded'} by {staff}: {reason}"
        if uphold and match.table:
            endings.accept(match, Source.RULED, staff, note)
        else:
            outcome = in_question(match) if uphold else _the_other_way(match)
            claims.accept(match, outcome, Source.RULED, staff, note)


def _the_other_way(match: Match) -> Outcome:
    former = in_question(match).winner
    assert former is not None
    opposite = (each for each in claims.standing(match) if each.winner != former)
    awarded = Outcome(match.opponent_of(former))
    return next(map(claims.outcome_of, opposite), awarded)

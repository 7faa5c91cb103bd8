"""A player disputes a result. Only what depends on it waits, and not for ever."""

from gin import Refusal
from tournaments.audit import log
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.club import wording
from tournaments.events import signals, staff_log
from tournaments.events.models import Entry, Match, MatchState, Source
from tournaments.events.results import claims, endings, storing
from tournaments.events.results.storing import Outcome
from tournaments.events.rounds import progress
from tournaments.players.models import Player
from tournaments.tables.models import Ending


def dispute(match_id: int, player: Player) -> None:
    with endings.locked_match(match_id) as match:
        if player.pk not in match.player_ids:
            raise Refusal("Only its players can dispute a match.")
        if match.state == MatchState.HELD:
            signals.answered.send(Match, match=match, player=player, accepts=False)
            return
        endings.check_awaits_report(match)
        if match.disputed_by:
            raise Refusal("That result is disputed already, and the TD has been told.")
        if match.table is None and claims.standing(match)[0].sender == player:
            raise Refusal("That is your own report. Undo it if it is wrong.")
        hold(match, player)


def hold(match: Match, by: Player) -> None:
    tournament, outcome = match.tournament, in_question(match)
    line = outcome.line(match)
    storing.supersede(match)
    match.disputed_by, match.remind_at = by, None
    match.held_until = tournament.now() + tournament.time_to_rule
    storing.save(match)
    log.record(by, "disputed", match, line)
    lines.announce(
        Kind.NOTICE,
        f"Disputed: {line}",
        f"For the TD: {by} disputes this result in {tournament}. Rule on it from the "
        f"desk within {wording.minutes(tournament.time_to_rule)}, or it stands.",
        about=match.player_ids + ([tournament.director_id] if tournament.director_id else []),
    )
    signals.disputed.send(Match, match=match, player=by, outcome=outcome)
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
        disputed = in_question(match)
        assert disputed.winner is not None
        outcome = disputed if uphold else awarded_to(match, match.opponent_of(disputed.winner))
        verb, before, after = (
            "upheld" if uphold else "overturned",
            disputed.in_words(match),
            outcome.in_words(match),
        )
        staff_log.record(staff, verb, match, reason, before=before, after=after)
        note = f"{'Upheld' if uphold else 'Awarded'} by {staff}: {reason}"
        claims.accept(match, outcome, Source.RULED, staff, note)


def awarded_to(match: Match, winner: Entry) -> Outcome:
    """As that player reported it, if they did. Otherwise it is a win with no score."""
    theirs = (each for each in claims.standing(match) if each.winner == winner)
    return next(map(claims.outcome_of, theirs), Outcome(winner))

"""A player disputes the table's result. Only what depends on it waits, and not for ever."""

from datetime import timedelta

from gin import Refusal
from tournaments.audit import log
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.club import clock
from tournaments.events import endings, news, progress, reports, staff_log
from tournaments.events.models import MatchState, Source
from tournaments.players.models import Player
from tournaments.tables.models import Ending

DECISION_MINUTES = 10


def dispute(match_id: int, player: Player) -> None:
    with endings.locked_match(match_id) as match:
        if player.pk not in match.player_ids:
            raise Refusal("Only its players can dispute a match.")
        reports.check_awaits_report(match)
        if match.disputed_by:
            raise Refusal("That result is disputed already, and the TD has been told.")
        match.disputed_by = player
        match.held_until = clock.now() + timedelta(minutes=DECISION_MINUTES)
        match.save(update_fields=["disputed_by", "held_until"])
        log.record(player, "disputed", match, endings.report_line(match))
        director = match.tournament.director_id
        lines.announce(
            Kind.NOTICE,
            f"Disputed: {endings.report_line(match)}",
            f"For the TD: {player} disputes this result in {match.tournament}. Rule on it from the "
            f"bracket within {DECISION_MINUTES} minutes, or it stands.",
            about=match.player_ids + ([director] if director else []),
        )
        news.match_changed(match)
        news.tournament_changed(match.tournament)


def rule(match_id: int, staff: Player, uphold: bool, reason: str) -> None:
    with endings.locked_match(match_id) as match:
        if staff.pk in match.player_ids:
            raise Refusal("Staff never rule on their own match.")
        if match.state != MatchState.ENDED or not match.disputed_by:
            raise Refusal("That match has no open dispute.")
        staff_log.record(staff, "upheld" if uphold else "overturned", match, reason)
        if uphold:
            endings.accept(match, Source.RULED, staff, f"Upheld by {staff}: {reason}")
            return
        former, awarded = match.as_played()
        progress.store_result(match, awarded, Ending.WALKOVER, Source.RULED, staff)
        heading, text = f"Result: {awarded}/{former}", f"Awarded by {staff}: {reason}"
        lines.announce(Kind.REPORT, heading, text, about=match.player_ids)
        progress.advance(match.tournament)

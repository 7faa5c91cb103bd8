"""A match played elsewhere, from its first report to its result, and the timers on the way.

Upcard has only the players' word for it. The caller holds the tournament's lock.
"""

from datetime import timedelta

from django.urls import reverse

from tournaments.audit import log
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.events import refresh, staff_log
from tournaments.events.models import Entry, Match, MatchState, Report, Source
from tournaments.events.results import storing
from tournaments.events.results.storing import Outcome
from tournaments.events.rounds import progress
from tournaments.players.models import Player
from tournaments.tables.models import Ending

REMIND_AFTER = timedelta(minutes=2)
TELL_THE_TD_AFTER = timedelta(minutes=5)
"""From when the players were asked for their report."""
TD_TOLD = 2
"""`Match.reminders`, once the players and then the TD have been asked."""


def standing(match: Match) -> list[Report]:
    """The reports that have not been undone, first first."""
    reports = match.reports.filter(undone_at=None)
    return list(reports.select_related("sender", "winner__player"))


def outcome_of(report: Report) -> Outcome:
    return Outcome.stored(report.winner, report.ending, report.winner_score, report.nonwinner_score)


def counts_at_once(match: Match, report: Report) -> bool:
    return report.sender != report.winner.player or match.tournament.ruleset.either_may_report


def take_first(match: Match, report: Report) -> None:
    outcome, now = outcome_of(report), match.tournament.now()
    storing.stop_timers(match)
    match.state = MatchState.ENDED
    if counts_at_once(match, report):
        storing.count(match, outcome, Source.REPORTED, report.sender)
        match.collect_at = now + match.tournament.time_to_undo
        _post(match, outcome, "Report", f"Reported by {report.source_in_words}.")
    else:
        wait = match.tournament.time_to_confirm
        match.remind_at, match.collect_at = now + min(REMIND_AFTER, wait / 2), now + wait
    storing.save(match)
    for entry in match.entries:
        _read_back(match, report, entry)
    refresh.tournament_changed(match.tournament)


def accept(
    match: Match, outcome: Outcome, source: Source, said_by: Player | None, note: str
) -> None:
    """Close the match. A result that already counts is kept, and is not posted twice."""
    result = match.results.filter(superseded_at=None).first()
    if result is None or storing.outcome_of(match, result) != outcome:
        reason = note if source is Source.RULED else ""
        result = storing.count(match, outcome, source, said_by, reason)
        _post(match, outcome, "Report" if source is Source.REPORTED else "Result", note)
    storing.close(match, result)
    progress.advance_from(match)


def settle(match: Match) -> None:
    """Act on whichever of its deadlines has passed."""
    now = match.tournament.now()
    if match.state == MatchState.ENDED:
        if (deadline := match.held_until or match.collect_at) and deadline <= now:
            _let_the_first_report_stand(match)
        elif match.remind_at and match.remind_at <= now:
            _ask_again_for_confirmation(match)
    elif match.state == MatchState.CALLED:
        if match.missing and match.missing_until and match.missing_until <= now:
            _forfeit(match, match.missing)
        elif match.remind_at and match.remind_at <= now:
            _ask_for_a_report(match)


def tell(entry: Entry, text: str, offers: list[tuple[str, str]] | None = None) -> None:
    if not entry.player.has_no_login:
        lines.tell(entry.player, text, offers or ())


def _post(match: Match, outcome: Outcome, word: str, note: str) -> None:
    heading = f"{word}: {outcome.line(match)}"
    text = f"{outcome.in_words(match)}. {note}"
    lines.announce(Kind.REPORT, heading, text, about=match.player_ids)


def _read_back(match: Match, report: Report, entry: Entry) -> None:
    words = outcome_of(report).in_words(match)
    if report.sender == entry.player:
        waits = "" if counts_at_once(match, report) else " Your opponent is asked to confirm it."
        undo = "Undo", reverse("undo-report", args=[match.pk])
        tell(entry, f"You reported that {words}.{waits}", [undo])
    else:
        text = f"By the report of {report.source_in_words}, {words}. Is that right?"
        tell(entry, text, _agree_or_dispute(report))


def _agree_or_dispute(report: Report) -> list[tuple[str, str]]:
    return [
        ("That is right", reverse("agree", args=[report.pk])),
        ("Dispute this result", reverse("dispute", args=[report.match_id])),
    ]


def _ask_again_for_confirmation(match: Match) -> None:
    report = standing(match)[0]
    match.remind_at = None
    match.save(update_fields=["remind_at"])
    text = f"Reminder: please confirm that {outcome_of(report).in_words(match)}, or it will stand."
    tell(match.opponent_of(report.winner), text, _agree_or_dispute(report))


def _let_the_first_report_stand(match: Match) -> None:
    report = standing(match)[0]
    outcome, note = outcome_of(report), ""
    if match.disputed_by:
        note = "No ruling came, so the first report stands."
    elif not counts_at_once(match, report):
        note = f"Reported by the winner. {match.opponent_of(report.winner)} did not confirm it."
    if note:
        staff_log.note(match, "accepted", f"{outcome.in_words(match)}. {note}")
    accept(match, outcome, Source.COLLECTED, report.sender, note)


def _ask_for_a_report(match: Match) -> None:
    members = [entry for entry in match.entries if not entry.player.has_no_login]
    if members and not match.reminders:
        match.reminders, match.remind_at = 1, match.tournament.now() + TELL_THE_TD_AFTER
        still_playing = "We are still playing", reverse("still-playing", args=[match.pk])
        for entry in members:
            text = f"No report has come for {match}. If it is over, please report it."
            tell(entry, text, [still_playing])
    else:
        match.reminders, match.remind_at = TD_TOLD, None
        staff_log.tell_the_td(match.tournament, f"No report has come for {match}.")
    match.save(update_fields=["reminders", "remind_at"])
    refresh.match_changed(match)
    refresh.tournament_changed(match.tournament)


def _forfeit(match: Match, absent: Entry) -> None:
    """Only the opponent's word stands behind it, so unlike a no-show on Upcard it is held."""
    outcome = Outcome(match.opponent_of(absent), Ending.NO_SHOW)
    after = outcome.in_words(match)
    log.record(None, Ending.NO_SHOW, match, str(match), before="No result", after=after)
    storing.withdraw_absent(match, absent)
    storing.hold(match, storing.count(match, outcome, Source.AUTOMATIC, None))
    _post(match, outcome, "Result", f"{absent} is withdrawn, and may appeal.")
    progress.advance_from(match)

from typing import Any

from django.dispatch import receiver

from gin import Refusal
from tournaments.events import signals
from tournaments.events.models import Match, Result, Source
from tournaments.events.results import storing
from tournaments.events.results.storing import Outcome
from tournaments.players.models import Player
from tournaments.reviews import appeals, cases
from tournaments.reviews.models import LIVE, Case, CaseKind, CaseState, Decision
from tournaments.tables.models import Ending

_OPEN_A_CASE = (
    *(Ending.DQ, Ending.NO_SHOW, Ending.TIMEOUT),
    *(Ending.BOOTS, Ending.FORFEIT, Ending.DOUBLE_FORFEIT),
)


@receiver(signals.result_stood)
def open_or_close_a_case(match: Match, result: Result, **signal: Any) -> None:
    if result.is_ruling:
        return
    case, outcome = cases.current_of(match), storing.outcome_of(match, result)
    if case and _answers(case, result, outcome):
        return
    # A pool records a double forfeit for two who had both left, and were never called.
    was_called = match.called_at or match.table_id or result.source == Source.RULED
    if result.ending in _OPEN_A_CASE and was_called:
        cases.open_for_result(match, result, outcome)


@receiver(signals.disputed)
def open_a_dispute(match: Match, player: Player, outcome: Outcome, **signal: Any) -> None:
    cases.open_for_dispute(match, player, outcome)


@receiver(signals.answered)
def accept_or_appeal(match: Match, player: Player, accepts: bool, **signal: Any) -> None:
    case = cases.current_of(match)
    party = case and case.party_of(player)
    if not (case and party and party.is_subject):
        raise Refusal("That match has its result already, and needs no report.")
    if accepts:
        appeals.accept(case.pk, player)
    else:
        appeals.appeal(case.pk, player, "")


@receiver(signals.taken_back)
def drop_its_case(match: Match, **signal: Any) -> None:
    cases.overtake(match)


def _answers(case: Case, result: Result, outcome: Outcome) -> bool:
    """Bring the case up to date. False if the result is a new matter, which may need its own."""
    case.match = result.match
    if case.result_id == result.pk:
        _hold_ended(case, is_settled=case.state == CaseState.APPEALABLE)
        return True
    if result.source == Source.RULED and result.said_by and not case.was_resumed:
        return _note_the_desks_word(case, result.said_by, result, outcome)
    if case.kind == CaseKind.DISPUTE and case.state in LIVE:
        _hold_ended(case, is_settled=result.source == Source.REPORTED)
        return True
    return False


def _note_the_desks_word(case: Case, staff: Player, result: Result, outcome: Outcome) -> bool:
    if case.state == CaseState.OPEN and case.is_for_an_admin and not staff.is_admin:
        raise Refusal("That result has been appealed to an admin, so it waits for one.")
    is_same_winner = outcome.winner == cases.outcome_of(case).winner
    decision = Decision.UPHOLD if is_same_winner else Decision.AWARD
    reason = result.reason or "Entered at the desk"
    cases.note_ruling(case, staff, decision, outcome.in_words(case.match), reason)
    return is_same_winner and result.ending == case.ending


def _hold_ended(case: Case, is_settled: bool) -> None:
    """An appeal or a dispute that nobody has decided stays open for an admin."""
    if is_settled:
        cases.close(case)
    else:
        cases.save(case)

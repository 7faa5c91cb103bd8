"""Opening and closing a case. The caller holds the tournament's lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from tournaments.chat import lines
from tournaments.club import clock
from tournaments.events.models import Match, MatchState, Result, Source
from tournaments.events.results import endings
from tournaments.events.results.storing import Outcome
from tournaments.notices.sending import Topic, notify, retract
from tournaments.players.models import Player
from tournaments.reviews import grounds
from tournaments.reviews.models import LIVE, Case, CaseKind, CaseState, Decision, Party, Ruling
from tournaments.tables.models import Ending
from tournaments.tables.staff import resuming
from tournaments.toolkit import broadcast

QUEUE = "reviews"
"""The group of every open queue."""


def group(case_id: int) -> str:
    return f"case.{case_id}"


@contextmanager
def locked(case_id: int) -> Iterator[Case]:
    """With its match's deadlines settled first, so that what comes late loses to them."""
    match_id = Case.objects.values_list("match", flat=True).get(pk=case_id)
    with endings.locked_match(match_id) as match:
        case = Case.objects.prefetch_related("parties__player").get(pk=case_id)
        case.match = match
        if case.appeal_by and case.appeal_by <= clock.now():
            close(case)
        yield case


def current_of(match: Match) -> Case | None:
    return match.cases.filter(is_overtaken=False).first()


def open_for_result(match: Match, result: Result, outcome: Outcome) -> None:
    subjects = [entry.player for entry in match.entries if entry != outcome.winner]
    kind = CaseKind.DQ if outcome.ending == Ending.DQ else CaseKind.FORFEIT
    case = _open(match, kind, outcome, subjects, grounds.of_result(match, result, outcome))
    is_held = match.state == MatchState.HELD
    case.result, case.state = result, CaseState.APPEALABLE
    # A held match has the deadline, since a pause moves it.
    case.appeal_by = None if is_held else clock.now() + match.tournament.time_to_appeal
    told = [party for party in case.parties.all() if _has_a_login(party.player)]
    for party in told:
        party.has_news = party.is_subject or is_held
        party.save(update_fields=["has_news"])
        if party.is_subject:
            lines.tell(party.player, f"{case.summary} You may accept that, or appeal.")
    if result.source == Source.REPORTED and result.said_by in subjects:
        case.parties.filter(player=result.said_by).update(has_accepted=True, has_news=False)
    _tell_subjects(case)
    save(case)
    if everyone_accepts(case):
        close(case)


def open_for_dispute(match: Match, player: Player, outcome: Outcome) -> None:
    summary = f"{player} disputes that {outcome.in_words(match)}."
    save(_open(match, CaseKind.DISPUTE, outcome, [player], summary))


def everyone_accepts(case: Case) -> bool:
    """A house player or a guest has no way to appeal."""
    silent = case.parties.filter(is_subject=True, has_accepted=False).select_related("player")
    return not any(_has_a_login(party.player) for party in silent)


def close(case: Case) -> None:
    """With no ruling. A subject who has not answered is still told, and may appeal late."""
    case.state, case.appeal_by = CaseState.CLOSED, None
    case.parties.filter(is_subject=False).update(has_news=False)
    save(case)
    _unseal(case)


def note_ruling(case: Case, staff: Player, decision: Decision, effect: str, reason: str) -> None:
    ruling = case.rulings.create(
        by=staff, decision=decision, effect=effect[:300], reason=reason, is_final=staff.is_admin
    )
    case.state = CaseState.FINAL if ruling.is_final else CaseState.RULED
    case.appeal_by, case.is_overtaken = None, False
    for party in case.parties.select_related("player"):
        if _has_a_login(party.player):
            party.has_news, party.has_accepted = True, False
            party.save(update_fields=["has_news", "has_accepted"])
            lines.tell(party.player, f"{ruling}. Reason: {reason}")
    _tell_of(ruling, case)
    save(case)
    if decision is not Decision.RESUME:
        _unseal(case)
        Match.objects.filter(pk=case.match_id).update(is_final=ruling.is_final)


def overtake(match: Match) -> None:
    if case := current_of(match):
        if case.state in LIVE:
            case.state, case.appeal_by = CaseState.CLOSED, None
        case.is_overtaken = True
        case.parties.update(has_news=False)
        needs_no_answer(case)
        save(case)


def needs_no_answer(case: Case, player: Player | None = None) -> None:
    """Ends the notice of its opening. With no player named, for both."""
    both = case.parties.values_list("player", flat=True)
    retract([player.pk] if player else both, Topic.RULING, case)


def outcome_of(case: Case) -> Outcome:
    """The result that the case is about."""
    winner = None if case.winner is None else case.match.entries[case.winner]
    return Outcome.stored(winner, case.ending, case.winner_score, case.nonwinner_score)


def save(case: Case) -> None:
    case.revision += 1
    case.save()
    broadcast.changed(QUEUE, "queue", "reviews_count")
    broadcast.changed(group(case.pk), "standing", "statements")
    for player_id in case.parties.values_list("player", flat=True):
        broadcast.changed(broadcast.player_group(player_id), "case")


def _open(
    match: Match, kind: CaseKind, outcome: Outcome, subjects: list[Player], summary: str
) -> Case:
    overtake(match)
    high, low = outcome.score or (None, None)
    case = Case.objects.create(
        match=match,
        table=match.table,
        kind=kind,
        winner=match.entries.index(outcome.winner) if outcome.winner else None,
        ending=outcome.ending,
        winner_score=high,
        nonwinner_score=low,
        summary=summary[:500],
        state=CaseState.OPEN,
    )
    Party.objects.bulk_create(
        Party(case=case, seat=seat, player=entry.player, is_subject=entry.player in subjects)
        for seat, entry in enumerate(match.entries)
    )
    return case


def _tell_subjects(case: Case) -> None:
    silent = case.parties.filter(is_subject=True, has_accepted=False)
    player_ids = list(silent.values_list("player", flat=True))
    # One given at the desk may have just been told as a correction.
    retract(player_ids, Topic.RULING, case.match)
    notify(
        player_ids,
        Topic.RULING,
        "You have been disqualified" if case.kind == CaseKind.DQ else "You have forfeited a match",
        f"{case.match.label}. {case.summary} You may accept that, or appeal.",
        case.get_absolute_url(),
        about=case,
        has_banner=True,
    )


def _tell_of(ruling: Ruling, case: Case) -> None:
    match = case.match
    needs_no_answer(case)
    # A ruling made at the desk has just been told as a correction.
    retract(match.player_ids, Topic.RULING, match)
    notify(
        match.player_ids,
        Topic.RULING,
        "There is a ruling on your match",
        f"{match.label}. {ruling}. Reason: {ruling.reason}",
        case.get_absolute_url(),
        about=match,
        has_banner=True,
    )


def _unseal(case: Case) -> None:
    # A resumed table that was later stopped has its own copy of the hand.
    tables = [
        case.table_id,
        case.match.table_id,
        *case.match.voided_tables.values_list("pk", flat=True),
    ]
    for table_id in sorted(set(filter(None, tables))):
        resuming.unseal(table_id)


def _has_a_login(player: Player) -> bool:
    return not (player.is_house or player.has_no_login)

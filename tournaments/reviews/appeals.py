"""The players' side of a case: accept it, appeal it, or add to the evidence."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet

from gin import Refusal
from tournaments.audit import log
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.events import refresh, staff_log
from tournaments.events.models import MatchState
from tournaments.events.results import storing
from tournaments.events.rounds import progress
from tournaments.players.models import Player
from tournaments.reviews import cases
from tournaments.reviews.images import Picture
from tournaments.reviews.models import Case, CaseState, Party, Screenshot, Statement

MOST_STATEMENTS = 10
MOST_SCREENSHOTS = 6


def accept(case_id: int, player: Player) -> None:
    """Also how a party says that they have read a ruling."""
    with cases.locked(case_id) as case:
        party = _own(case, player)
        party.has_news = False
        party.has_accepted = party.is_subject and case.state != CaseState.OPEN
        party.save(update_fields=["has_news", "has_accepted"])
        cases.needs_no_answer(case, player)
        cases.save(case)
        if case.state == CaseState.APPEALABLE and party.is_subject:
            log.record(player, "accepted-ruling", case.match, case.summary)
            if not cases.everyone_accepts(case):
                return
            if case.match.state == MatchState.HELD:
                progress.release(case.match)
            else:
                cases.close(case)


def appeal(case_id: int, player: Player, text: str, pictures: Sequence[Picture] = ()) -> None:
    """One that comes late is recorded and waits for staff, but holds nothing up."""
    with cases.locked(case_id) as case:
        party, match = _own(case, player), case.match
        if why_not := why_no_appeal(case, party):
            raise Refusal(why_not)
        is_late = case.state == CaseState.CLOSED
        _state(case, player, text, pictures, is_appeal=True, is_late=is_late)
        case.state, case.appeal_by = CaseState.OPEN, None
        party.has_accepted, party.has_news = False, match.state == MatchState.HELD
        party.save(update_fields=["has_accepted", "has_news"])
        cases.needs_no_answer(case, player)
        log.record(player, "appealed-late" if is_late else "appealed", match, case.summary)
        if match.state == MatchState.HELD:
            match.disputed_by = player
            match.held_until = match.tournament.now() + match.tournament.time_to_rule
            storing.save(match)
            text = f"{player} appeals in {match.label}. Only what depends on it waits."
            lines.announce(Kind.NOTICE, "Appeal:", text, about=match.player_ids)
            refresh.tournament_changed(match.tournament)
        staff_log.tell_the_td(match.tournament, f"{player} appeals. It is under Reviews.")
        cases.save(case)


def add_statement(case_id: int, player: Player, text: str, pictures: Sequence[Picture]) -> None:
    with cases.locked(case_id) as case:
        _own(case, player)
        if not takes_statements(case):
            raise Refusal("This case is over, so nothing can be added to it.")
        _state(case, player, text, pictures)
        cases.save(case)


def why_no_appeal(case: Case, party: Party) -> str:
    if case.state == CaseState.FINAL:
        return "An admin has ruled on this case, and that is final."
    if case.is_overtaken:
        return "That match has since been voided or played on, so there is nothing left to appeal."
    if case.state == CaseState.OPEN:
        return "This case is waiting for a ruling already. You can add a statement."
    standing = case.match.results.filter(superseded_at=None).select_related("winner").first()
    has_won = standing and standing.winner and standing.winner.player_id == party.player_id
    return "The result is in your favour, so there is nothing to appeal." if has_won else ""


def takes_statements(case: Case) -> bool:
    return case.state != CaseState.FINAL and not case.is_overtaken


def due(now: datetime) -> QuerySet[Case]:
    """Those that hold nothing up, and whose time to appeal has passed."""
    return Case.objects.filter(appeal_by__lte=now)


def settle(case_id: int) -> None:
    with cases.locked(case_id):
        pass


def _own(case: Case, player: Player) -> Party:
    party = case.party_of(player)
    if party is None:
        raise Refusal("Only the players of that match can answer its case.")
    return party


def _state(
    case: Case, player: Player, text: str, pictures: Sequence[Picture], **flags: bool
) -> None:
    theirs = Statement.objects.filter(case=case, author=player)
    if not flags and theirs.count() >= MOST_STATEMENTS:
        raise Refusal(f"Each side can add at most {MOST_STATEMENTS} statements.")
    if Screenshot.objects.filter(statement__in=theirs).count() + len(pictures) > MOST_SCREENSHOTS:
        raise Refusal(f"Each side can add at most {MOST_SCREENSHOTS} screenshots.")
    statement = case.statements.create(author=player, text=text, **flags)
    for picture in pictures:
        statement.screenshots.create(content_type=picture.content_type, image=picture.content)

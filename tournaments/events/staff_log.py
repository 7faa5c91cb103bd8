"""What staff did in an event, and what Upcard has to tell them."""

from django.db.models import CharField, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat

from tournaments.audit import log
from tournaments.audit.models import Action
from tournaments.chat import lines
from tournaments.events import refresh
from tournaments.events.models import Match, Tournament
from tournaments.players.models import Player

PLAYS_IN_IT = "(Done by a player in this event.)"


def record(
    staff: Player | None,
    verb: str,
    subject: Tournament | Match,
    detail: str = "",
    *,
    why: str | None = None,
    before: str = "",
    after: str = "",
) -> None:
    """Log a staff action, marked if they play in the event, and refresh the event's pages."""
    tournament = subject.tournament if isinstance(subject, Match) else subject
    if why is not None:
        detail = f"{detail}. Reason: {why}" if why else f"{detail}."
    if staff and tournament.entries.filter(player=staff).exists():
        detail = f"{detail} {PLAYS_IN_IT}".strip()
    log.record(staff, verb, subject, detail, before=before, after=after)
    refresh.tournament_changed(tournament)


def note(match: Match, verb: str, text: str) -> None:
    """Put it under "Needs you" until a TD has seen it, and tell the event's own TD."""
    match.note_for_td = text[:200]
    match.save(update_fields=["note_for_td"])
    log.record(None, verb, match, text)
    tell_the_td(match.tournament, text)


def tell_the_td(tournament: Tournament, text: str) -> None:
    if tournament.director:
        lines.tell(tournament.director, f"{tournament}: {text}")


def of_match(match: Match) -> QuerySet[Action]:
    """Newest first."""
    return _newest_first(Q(subject=log.name_of(match)))


def of_tournament(tournament: Tournament) -> QuerySet[Action]:
    """Newest first, with what was done to its matches."""
    subject = Concat(Value(f"{Match._meta.label_lower}:"), Cast("pk", CharField()))
    matches = Match.objects.filter(stage__tournament=tournament).order_by()
    of_matches = Q(subject__in=matches.annotate(subject=subject).values("subject"))
    return _newest_first(Q(subject=log.name_of(tournament)) | of_matches)


def _newest_first(which: Q) -> QuerySet[Action]:
    return Action.objects.filter(which).select_related("actor").order_by("-pk")

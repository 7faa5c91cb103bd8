from tournaments.audit import log
from tournaments.events.models import Match, Tournament
from tournaments.players.models import Player

PLAYS_IN_IT = "(Done by a player in this event.)"


def record(staff: Player | None, verb: str, subject: Tournament | Match, detail: str = "") -> None:
    """Log a staff action on an event, marked if they play in that event."""
    tournament = subject.tournament if isinstance(subject, Match) else subject
    if staff and tournament.entries.filter(player=staff).exists():
        detail = f"{detail} {PLAYS_IN_IT}".strip()
    log.record(staff, verb, subject, detail)

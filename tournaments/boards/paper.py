"""What goes on the printed pages and the projector."""

from dataclasses import dataclass

import segno
from django.utils.safestring import SafeString, mark_safe

from tournaments.events.models import OPEN, Entry, Match, MatchState, Tournament
from tournaments.tables.models import Ending


@dataclass(frozen=True)
class Seating:
    entry: Entry
    match: Match
    opponent: Entry | None


def in_hand(tournament: Tournament) -> list[Match]:
    """Matches that are called, or only wait for their players to be free, by table."""
    matches = Match.objects.in_full().filter(stage__tournament=tournament)
    now = list(matches.filter(state__in=(*OPEN, MatchState.READY)))
    return sorted(now, key=lambda match: (match.table_number is None, match.table_number, match.pk))


def seatings(tournament: Tournament, matches: list[Match]) -> list[Seating]:
    """By name, so that each player can find their table, or that they have this round's bye."""
    found = [
        Seating(entry, match, match.opponent_of(entry))
        for match in matches
        for entry in match.entries
    ]
    seated = {seating.entry for seating in found}
    rounds = {(match.stage_id, match.round) for match in matches}
    byes = Match.objects.in_full().filter(
        stage__tournament=tournament, results__ending=Ending.BYE, results__superseded_at=None
    )
    found += (
        Seating(entry, match, None)
        for match in byes.filter(round__in={number for _, number in rounds})
        for entry in match.entries
        if (match.stage_id, match.round) in rounds and entry not in seated and not entry.withdrawn
    )
    return sorted(found, key=lambda seating: seating.entry.player.name_key)


def qr_code(address: str) -> SafeString:
    # Safe, because the address is drawn as squares and appears nowhere in the markup.
    svg = segno.make_qr(address, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr")
    return mark_safe(svg)

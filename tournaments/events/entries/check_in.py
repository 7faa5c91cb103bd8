"""The window before the start, in which players say that they have really come."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from gin import Refusal
from tournaments.chat import lines
from tournaments.chat.models import Kind
from tournaments.club import clock
from tournaments.events import refresh, staff_log, telling
from tournaments.events.entries import joining
from tournaments.events.models import Entry, Tournament, TournamentState
from tournaments.players.models import Player

_LONGEST_WINDOW = timedelta(days=1)


def to_open(wall: datetime) -> QuerySet[Tournament]:
    soon = _soon(wall).filter(check_in_opened=False)
    return soon.filter(pk__in=[each.pk for each in soon if each.check_in_opens_at <= wall])


@transaction.atomic
def open_window(tournament_id: int) -> None:
    tournament = Tournament.locked(tournament_id)
    if tournament.check_in_opened or not tournament.is_checking_in:
        return
    tournament.check_in_opened = True
    tournament.save(update_fields=["check_in_opened"])
    wanted = list(absentees(tournament).values_list("player", flat=True))
    text = f"{tournament}. Join, press Check in, or say hello here before it starts."
    lines.announce(Kind.CLOCK, "Check-in is open:", text, about=wanted)
    telling.check_in_opened(tournament, wanted)
    refresh.players_changed(wanted)
    refresh.tournament_changed(tournament)


@transaction.atomic
def check_in(tournament_id: int, player: Player) -> None:
    tournament = Tournament.locked(tournament_id)
    if not tournament.is_checking_in:
        raise Refusal(f"Check-in for {tournament} is not open.")
    if not tournament.entries.filter(player=player).update(checked_in=True):
        raise Refusal(f"You have not joined {tournament}.")
    telling.no_need_to_check_in(tournament, [player.pk])
    refresh.players_changed([player.pk])
    refresh.tournament_changed(tournament)


def awaited_by(player: Player) -> list[Tournament]:
    """Those that this player has joined, and should check in for now."""
    joined = _soon(clock.wall()).filter(entries__player=player, entries__checked_in=False)
    return [tournament for tournament in joined.order_by("pk") if tournament.is_checking_in]


def awaited() -> QuerySet[Entry]:
    """The same, for everyone."""
    open_now = [each.pk for each in _soon(clock.wall()) if each.is_checking_in]
    return Entry.objects.filter(tournament__in=open_now, checked_in=False)


def spoke_in_the_lobby(player: Player) -> None:
    for tournament in awaited_by(player):
        # It may have started since it was read, and the chat line must not be refused for that.
        with suppress(Refusal):
            check_in(tournament.pk, player)
            lines.tell(player, f"You are checked in for {tournament}.")


def absentees(tournament: Tournament) -> QuerySet[Entry]:
    if not tournament.check_in_minutes:
        return tournament.entries.none()
    return tournament.entries.filter(checked_in=False, player__is_house=False)


def close(tournament: Tournament) -> None:
    """Drop the absentees, give their places to the waiting list, and let the rest of it go."""
    absent = list(absentees(tournament).select_related("player"))
    if absent:
        staff_log.record(None, "dropped-absentees", tournament, ", ".join(map(str, absent)))
    for entry in absent:
        telling.privately(entry, f"You had not checked in, so {tournament} went ahead without you.")
    joining.strike_off(tournament, absent)
    left_over = list(tournament.entries.filter(waiting=True).select_related("player"))
    for entry in left_over:
        telling.privately(entry, f"No place came free in {tournament}.")
    joining.strike_off(tournament, left_over)


def _soon(wall: datetime) -> QuerySet[Tournament]:
    """Those that are near enough to their start for a check-in to be open."""
    scheduled = Tournament.objects.filter(state=TournamentState.SCHEDULED, check_in_minutes__gt=0)
    return scheduled.filter(starts_at__lte=wall + _LONGEST_WINDOW)

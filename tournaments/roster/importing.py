"""Writes a roster, all or nothing. Roles, passwords and sanctions are never touched."""

from datetime import datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from gin import Refusal
from tournaments.audit import log
from tournaments.club.models import Club
from tournaments.players import roles
from tournaments.players.models import FormerName, Player
from tournaments.players.names import key_of
from tournaments.players.signals import records_changed
from tournaments.roster import plans
from tournaments.roster.plans import Details, NowCalled, Plan, Record
from tournaments.roster.reading.reader import Reading
from tournaments.toolkit import bulk

_NAMES_LOGGED = 100
_NOT_AS_SHOWN = (
    "Nothing was imported, because the members or your choices changed after the preview. "
    "Check it again."
)


class _Roster(NamedTuple):
    """All that a plan depends on, besides the rows that were read."""

    players: list[Record]
    zone: ZoneInfo
    now_called: NowCalled


def _roster() -> _Roster:
    players = Player.objects.order_by("pk").values_list(*Record._fields)
    former = FormerName.objects.values_list("digest", "player__name", "player__left_at")
    now_called = {digest: None if left_at else name for digest, name, left_at in former}
    return _Roster([Record._make(row) for row in players], Club.objects.get().zone, now_called)


def preview(reading: Reading) -> Plan:
    return plans.make(reading, *_roster())


def run(admin: Player | None, reading: Reading, source: str, mark: str | None = None) -> Plan:
    """Does nothing if the plan has problems. `admin` is None at the command line."""
    # Planned before the lock is taken, because on SQLite every table waits while it is held.
    roster = _roster()
    plan = plans.make(reading, *roster)
    is_as_shown = mark is None or mark == plan.mark
    with transaction.atomic():
        Club.lock()
        if admin:
            roles.check_still_admin(admin)
        if (now := _roster()) != roster:
            plan = plans.make(reading, *now)
            is_as_shown = mark is None or mark == plan.mark
        if plan.problems or not (plan.added or plan.changed):
            return plan
        if not is_as_shown:
            raise Refusal(_NOT_AS_SHOWN)
        _write(admin, plan, source, now.zone)
    return plan


def _write(admin: Player | None, plan: Plan, source: str, zone: ZoneInfo) -> None:
    before = Player.objects.members().count()
    _add(plan, zone)
    _change(admin, plan, source, zone)
    log.record(
        admin,
        "imported-roster",
        Club.objects.get(),
        _summary(plan, source),
        before=f"members: {before}",
        after=f"members: {Player.objects.members().count()}",
    )


def _add(plan: Plan, zone: ZoneInfo) -> None:
    # One password for all: it opens nothing, and drawing one for each row is slow.
    usual = Player(password=make_password(None), is_unclaimed=True)
    newcomers = (
        {"name": each.name, "name_key": key_of(each.name)} | _as_fields(plans.given(each), zone)
        for each in plan.added
    )
    try:
        bulk.insert_like(usual, newcomers)
    except IntegrityError:
        # Signing up does not wait for the club's lock.
        raise Refusal(_NOT_AS_SHOWN) from None


def _change(admin: Player | None, plan: Plan, source: str, zone: ZoneInfo) -> None:
    # Only what differs, so as not to undo a password or a rating set meanwhile.
    changes = {each.player.pk: _as_fields(each.differences, zone) for each in plan.changed}
    bulk.update_each(Player, changes)
    logged = ((each.player.pk, *each.for_the_log) for each in plan.changed)
    log.record_each(admin, "changed-by-import", Player, source, logged)
    if rated := [player_id for player_id, fields in changes.items() if "rating" in fields]:
        records_changed.send(Player, player_ids=rated)


def _as_fields(details: Details, zone: ZoneInfo) -> Details:
    fields = dict(details)
    if "joined" in fields:
        # Noon, because a change of the clocks can skip midnight.
        fields["joined_at"] = datetime.combine(fields.pop("joined"), time(12), zone)
    if "guest" in fields:
        del fields["guest"]
        fields |= {"is_guest": False, "is_unclaimed": True}
    return fields


def _summary(plan: Plan, source: str) -> str:
    counts = f"{len(plan.added)} added, {len(plan.changed)} changed, {len(plan.left)} left"
    added = ", ".join(member.name for member in plan.added[:_NAMES_LOGGED])
    more = " and others" if plan.added[_NAMES_LOGGED:] else ""
    return f"From {source}: {counts}." + (f" Added {added}{more}." if added else "")

"""Writes a roster, all or nothing. Roles, passwords and sanctions are never touched."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from gin import Refusal
from tournaments.audit import log
from tournaments.club.models import Club
from tournaments.players import roles
from tournaments.players.models import Player
from tournaments.players.names import key_of
from tournaments.roster import plans
from tournaments.roster.plans import Details, Plan
from tournaments.roster.reading.reader import Reading

_NAMES_LOGGED = 100
_NOT_AS_SHOWN = (
    "Nothing was imported, because the members or your choices changed after the preview. "
    "Check it again."
)


def club_zone() -> ZoneInfo:
    return ZoneInfo(Club.objects.get().time_zone)


def preview(reading: Reading) -> Plan:
    return plans.make(reading, Player.objects.all(), club_zone())


@transaction.atomic
def run(admin: Player | None, reading: Reading, source: str, mark: str | None = None) -> Plan:
    """Does nothing if the plan has problems. `admin` is None at the command line."""
    Club.lock()
    if admin:
        roles.check_still_admin(admin)
    plan, zone = preview(reading), club_zone()
    if plan.problems or not (plan.added or plan.changed):
        return plan
    if mark is not None and mark != plan.mark:
        raise Refusal(_NOT_AS_SHOWN)
    before = Player.objects.members().count()
    _add(plan, zone)
    for change in plan.changed:
        # Only what differs, so as not to undo a password or a rating set meanwhile.
        differs = {name: value for name, value in change.now.items() if value != change.was[name]}
        Player.objects.filter(pk=change.player.pk).update(**_as_fields(differs, zone))
        was, now = change.for_the_log
        log.record(admin, "changed-by-import", change.player, source, before=was, after=now)
    log.record(
        admin,
        "imported-roster",
        Club.objects.get(),
        _summary(plan, source),
        before=f"members: {before}",
        after=f"members: {Player.objects.members().count()}",
    )
    return plan


def _add(plan: Plan, zone: ZoneInfo) -> None:
    # Made once: it opens nothing, and drawing one for each row is slow while the lock is held.
    no_password = make_password(None)
    newcomers = (
        Player(
            name=member.name,
            name_key=key_of(member.name),
            password=no_password,
            is_unclaimed=True,
            **_as_fields(plans.given(member), zone),
        )
        for member in plan.added
    )
    try:
        Player.objects.bulk_create(newcomers, batch_size=500)
    except IntegrityError:
        # Signing up does not wait for the club's lock.
        raise Refusal(_NOT_AS_SHOWN) from None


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

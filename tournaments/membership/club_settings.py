from django.db import transaction

from tournaments.audit import log
from tournaments.club.models import Club
from tournaments.players import roles
from tournaments.players.models import Player


@transaction.atomic
def change(admin: Player, **settings: str) -> None:
    """Those who have asked to join, or been invited, stay so whatever the way of joining."""
    Club.lock()
    roles.check_still_admin(admin)
    before, after = log.difference(Club.objects.values().get(), settings)
    if after:
        Club.objects.update(**settings)
        log.record(admin, "changed-club", Club.objects.get(), before=before, after=after)

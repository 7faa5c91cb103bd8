from django.db import IntegrityError, transaction
from django.forms.models import model_to_dict
from django.utils import timezone

from gin import Refusal
from tournaments.audit import log
from tournaments.club import clock
from tournaments.players import roles
from tournaments.players.models import Player
from tournaments.standings.models import Season


def current() -> Season | None:
    """The one that ends soonest of those under way, else the last that has begun, else any."""
    today = timezone.localdate(clock.wall())
    begun = Season.objects.filter(first_day__lte=today)
    return begun.filter(last_day__gte=today).last() or begun.first() or Season.objects.last()


@transaction.atomic
def save(admin: Player, season: Season) -> None:
    roles.check_still_admin(admin)
    stored = Season.objects.filter(pk=season.pk).first()
    try:
        season.save()
    except IntegrityError:
        raise Refusal(f"There is a season called {season} already.") from None
    before, after = log.difference(_settings(stored) if stored else {}, _settings(season))
    if after:
        verb = "changed-season" if stored else "added-season"
        log.record(admin, verb, season, season.name, before=before if stored else "", after=after)


@transaction.atomic
def remove(admin: Player, season: Season) -> None:
    roles.check_still_admin(admin)
    _, was = log.difference({}, _settings(season))
    log.record(admin, "removed-season", season, season.name, before=was, after="No such season")
    season.delete()


def _settings(season: Season) -> dict[str, object]:
    return model_to_dict(season, exclude=["id"])

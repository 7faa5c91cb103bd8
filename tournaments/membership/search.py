"""Finding people on the roster."""

from django.db.models import Q, QuerySet

from tournaments.club import clock
from tournaments.players import names
from tournaments.players.models import FormerName, Player, Role

FILTERS = {
    "": "All members",
    "active": "Active",
    "lapsed": "Lapsed",
    "guest": "Guests",
    "owing": "Dues run out",
    "no-login": "No login yet",
    "staff": "With a role",
}


def find(wanted: str, show: str = "") -> QuerySet[Player]:
    """With no filter, a search finds guests too."""
    conditions = {
        "active": Q(is_guest=False, is_lapsed=False),
        "lapsed": Q(is_guest=False, is_lapsed=True),
        "guest": Q(is_guest=True),
        "owing": Q(dues_paid_until__lt=clock.today()),
        "no-login": Q(is_unclaimed=True),
        "staff": ~Q(role=Role.MEMBER),
    }
    people = Player.objects.listed().filter(
        conditions.get(show, Q() if wanted else Q(is_guest=False))
    )
    if not wanted:
        return people
    return people.filter(
        Q(name_key__contains=names.key_of(wanted))
        | Q(full_name__icontains=wanted)
        | Q(email__icontains=wanted)
        | Q(member_number__iexact=wanted)
        | Q(pk__in=FormerName.objects.filter(name__icontains=wanted).values("player"))
    )


def alike(player: Player) -> QuerySet[Player]:
    """Records that may be the same person's."""
    likeness = Q(name_key__contains=player.name_key) | Q(full_name__iexact=player.name)
    if player.full_name:
        likeness |= Q(full_name__iexact=player.full_name)
        likeness |= Q(name_key=names.key_of(player.full_name))
    if player.email:
        likeness |= Q(email__iexact=player.email)
    return Player.objects.listed().filter(likeness)

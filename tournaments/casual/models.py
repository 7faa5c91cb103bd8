from django.db import models

from tournaments.club import clock
from tournaments.players import presence
from tournaments.players.models import Player
from tournaments.tables.models import Seat, Terms


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def unexpired(self) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=clock.now())

    def open(self) -> "InvitationQuerySet":
        """Invitations that could be accepted now, because the host is here and not playing."""
        waiting = self.unexpired().filter(declined=False, host__in=presence.here())
        return waiting.exclude(host__in=Seat.objects.in_use().values("player"))


class Invitation(Terms):
    """A casual game that waits for its second player. Accepting it makes the table."""

    host = models.OneToOneField(Player, models.CASCADE, related_name="+")
    guest = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", help_text="Empty for anyone."
    )
    is_rematch = models.BooleanField(default=False)
    declined = models.BooleanField(default=False)
    expires_at = models.DateTimeField(help_text="In club time.")

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invitation from player {self.host_id}"
